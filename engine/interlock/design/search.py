"""A fixed number of chains, run in rounds of fixed work, so that the cores change only the speed."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass

from burrwood.engine.interlock.design.annealing import anneal
from burrwood.engine.interlock.design.chain import Chain
from burrwood.engine.interlock.design.drafts import Drafts, Taste
from burrwood.engine.interlock.design.mould import Cut, Dice, Mould
from burrwood.engine.interlock.voxels import Piece
from burrwood.engine.search import Budget

CHAINS = 8
_ROUND_WORK = 150_000
_PATIENCE = 30
_CLIMBING = Taste(1000, 0, 0, 190)
_POLISH = [Taste(1 << 20, 600, 100, heat) for heat in (120, 90, 60, 30)]


@dataclass
class _Runner:
    chain: Chain
    cost: int
    idle: int = 0


class Search:
    def __init__(self, mould: Mould, pieces: int, seed: int, threads: Executor) -> None:
        self._mould, self._pieces, self._threads = mould, pieces, threads
        self._dice, self._drafts = Dice(seed), Drafts(mould, pieces)
        self.level = 0
        self._best: Cut | None = None

    def climb(self, target: int, budget: Budget, progress: Callable[[int], None]) -> None:
        """Returns once `level` is `target`. Raises `GaveUp`."""
        self.level = 0
        runners = [self._fresh(target) for _ in range(CHAINS)]
        while self.level != target:
            budget.spend(0)
            self._round([runner.chain for runner in runners])
            for index, runner in enumerate(runners):
                level, cost = int(runner.chain["best_level"]), int(runner.chain["best_cost"])
                if level and (not self.level or abs(target - level) < abs(target - self.level)):
                    self.level, self._best = level, self._drafts.best_cut(runner.chain)
                    progress(level)
                runner.cost, runner.idle = cost, 0 if cost < runner.cost else runner.idle + 1
                if runner.idle > _PATIENCE:
                    runners[index] = self._fresh(target)

    def polished(self) -> tuple[Piece, ...]:
        assert self._best
        cut = self._best
        for taste in _POLISH:
            chains = [self._drafts.chain(cut, self.level, taste, self._dice.below(2**64)) for _ in range(2)]
            self._round(chains)
            cut = self._drafts.best_cut(min(chains, key=lambda chain: chain["best_cost"]))
        return self._drafts.pieces(cut)

    def _fresh(self, target: int) -> _Runner:
        cut = self._mould.rough_cut(self._pieces, self._dice)
        chain = self._drafts.chain(cut, target, _CLIMBING, self._dice.below(2**64))
        chain["most_shown"] = self._mould.most_gaps
        return _Runner(chain, int(chain["best_cost"]))

    def _round(self, chains: list[Chain]) -> None:
        list(self._threads.map(anneal, chains, [_ROUND_WORK] * len(chains)))
