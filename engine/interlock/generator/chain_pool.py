"""A fixed number of chains, run in rounds of fixed work, so that more cores change only the speed."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass

from burrwood.engine.interlock.generator.annealing import anneal
from burrwood.engine.interlock.generator.chain import Chain
from burrwood.engine.interlock.generator.drafts import AnnealParams, Drafts
from burrwood.engine.interlock.generator.target_shape import TOP_LEVEL, Cut, SplitMix64, TargetShape
from burrwood.engine.interlock.voxels import Piece

CHAINS = 16
_ROUND_WORK = 100_000  # under 10 ms
_PATIENCE = 12  # rounds without a gain, for the worst chain; better ones get more
_LEAD = 36  # rounds after its last gain in which the best chain is worth following
_TEMPERATURES = (170, 200, 230, 260)
_FEW_SHOWN, _ANY_SHOWN, _CREEPING = 20, 35, 60  # the rounds at which the search grows less choosy
_POLISH_TEMPERATURES = (110, 80, 60, 40, 15)
_POLISH_WORK = 300_000  # at each temperature


@dataclass
class _Runner:
    chain: Chain
    cost: int  # its best
    idle: int = 0  # rounds since then


class ChainPool:
    """Building one compiles the loops, if they are not on disk yet."""

    def __init__(self, target_shape: TargetShape, pieces: int, seed: int, threads: Executor) -> None:
        self.level = 0  # of the best design, or 0 while there is none
        self._target_shape, self._pieces, self._threads = target_shape, pieces, threads
        self._rng, self._drafts = SplitMix64(seed), Drafts(target_shape, pieces)
        self._runners: list[_Runner] = []
        self._best: Cut | None = None
        self._target = self._rounds = 0
        self._may_creep = False
        self._runner(None)

    def climb(self, target: int, may_creep: bool) -> Iterator[bool]:
        """Go on from the last climb until `level` is `target`. Each round yields whether it came nearer.

        With `may_creep`, a level that is slow to come may end in a march of pieces taking turns.
        """
        self._target, self._may_creep, self.level = target, may_creep, 0
        if target == TOP_LEVEL:
            self._rounds = _CREEPING
        self._runners = [self._runner(self._drafts.best_cut(runner.chain)) for runner in self._runners]
        self._runners += [self._runner(None) for _ in range(len(self._runners), CHAINS)]
        while self.level != target:
            params, before = self._params(0), self.level
            for runner in self._runners:
                runner.chain["most_shown"], runner.chain["may_creep"] = params.most_shown, params.may_creep
            self._run([runner.chain for runner in self._runners], _ROUND_WORK)
            for runner in self._runners:
                level, cost = int(runner.chain["best_level"]), int(runner.chain["best_cost"])
                runner.cost, runner.idle = cost, 0 if cost < runner.cost else runner.idle + 1
                if level and (not self.level or abs(target - level) < abs(target - self.level)):
                    self._keep(runner.chain)
            self._replace_the_idle()
            self._rounds += 1
            yield self.level != before

    def choose(self, cost: Callable[[tuple[Piece, ...]], int]) -> None:
        """Take as the best the chains' design that costs least, whatever its level."""
        if sound := [runner.chain for runner in self._runners if runner.chain["best_level"]]:
            self._keep(min(sound, key=lambda chain: cost(self._drafts.pieces(self._drafts.best_cut(chain)))))

    def forget(self) -> None:
        """The next climb starts from nothing."""
        self._runners = []

    def polished(self) -> tuple[Piece, ...]:
        """The best design, with as few gaps and seams on its outside as can be had at the same level."""
        assert self._best
        share_cost = max(1, 300 // len(self._target_shape.skin))
        params = self._params(0)._replace(
            level_cost=1 << 20, shown_cost=1500, seam_cost=100, share_cost=share_cost
        )
        chains = [
            self._drafts.chain(self._best, self.level, params, self._rng.below(2**64)) for _ in range(2)
        ]
        for temperature in _POLISH_TEMPERATURES:
            for chain in chains:
                chain["temperature"] = temperature
            self._run(chains, _POLISH_WORK)
        return self._drafts.pieces(self._drafts.best_cut(min(chains, key=lambda chain: chain["best_cost"])))

    def _keep(self, chain: Chain) -> None:
        self.level, self._best = int(chain["best_level"]), self._drafts.best_cut(chain)

    def _params(self, temperature: int) -> AnnealParams:
        gaps = self._target_shape.most_gaps
        shown = 0 if self._rounds < _FEW_SHOWN else gaps // 4 if self._rounds < _ANY_SHOWN else gaps
        return AnnealParams(temperature, self._may_creep and self._rounds >= _CREEPING, shown)

    def _runner(self, cut: Cut | None) -> _Runner:
        cut = cut or self._target_shape.rough_cut(self._pieces, self._rng)
        params = self._params(_TEMPERATURES[self._rng.below(len(_TEMPERATURES))])
        chain = self._drafts.chain(cut, self._target, params, self._rng.below(2**64))
        return _Runner(chain, int(chain["best_cost"]))

    def _replace_the_idle(self) -> None:
        """A chain that has stalled starts afresh or, while the leader is gaining, from the leader's best."""
        self._runners.sort(key=lambda runner: (runner.cost, runner.idle))
        leader = self._runners[0]
        for rank, runner in enumerate(self._runners):
            if runner.idle > _PATIENCE * (CHAINS // (rank + 1)):
                if leader.idle < _LEAD and leader.chain["best_level"] and self._rng.below(2):
                    self._runners[rank] = self._runner(self._drafts.best_cut(leader.chain))
                    self._runners[rank].idle = leader.idle
                else:
                    self._runners[rank] = self._runner(None)

    def _run(self, chains: list[Chain], work: int) -> None:
        list(self._threads.map(anneal, chains, [work] * len(chains)))
