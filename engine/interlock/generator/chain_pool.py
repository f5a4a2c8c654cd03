"""A population of annealing chains, in which those that stall are replaced ("go with the winners").

The number of chains is fixed, they run in rounds of fixed work, and every decision is made between rounds.
So more cores change the speed and nothing else.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass

from burrwood.engine.interlock.generator.annealing import UNSOUND
from burrwood.engine.interlock.generator.chain import MOST_PARTS, Chain
from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.generator.space import AnnealParams, DesignSpace
from burrwood.engine.interlock.generator.target_shape import TOP_LEVEL, Cut

# The rounds from which the search allows a few visible gaps, any number of them, and creeping.
_FEW_VISIBLE_ROUND = 20
_ANY_VISIBLE_ROUND = 35
_CREEPING_ROUND = 60
_MOST_REFUSALS = 4  # of one chain's designs as not eligible, before it starts afresh
_FACE_COST = 40
_CORNER_COST = 20
_MERGING_TEMPERATURES = (400, 300, 200, 80)
_MERGING_ROUNDS = 5
_POLISH_TEMPERATURES = (110, 80, 60, 40, 15)
_POLISH_CHAINS = 2
_HOPELESS = 1 << 30  # idle rounds that have a chain replaced at once


@dataclass
class _Member:
    """A chain of the pool, and how it has been doing."""

    chain: Chain
    best_cost: int
    idle_rounds: int = 0  # since `best_cost` last fell
    refusals: int = 0

    @property
    def best_level(self) -> int:
        return int(self.chain["best_level"])


class ChainPool:
    """Searches a design space. `level` is that of the best eligible design, or 0 while there is none."""

    def __init__(self, space: DesignSpace, seed: int, threads: Executor) -> None:
        self.level = 0
        self._space = space
        self._threads = threads
        self._rng = SplitMix64(seed)
        self._members: list[_Member] = []
        self._best: Cut | None = None
        self._target = 0
        self._rounds = 0
        self._may_creep = False
        self._new_member(None)  # It is not used, but share codes depend on the numbers that it draws.

    def climb(self, target: int, may_creep: bool) -> Iterator[bool]:
        """Go on from the last climb until `level` is `target`. Each round yields whether it came nearer.

        With `may_creep`, a fixed-axis level that is slow to come may end with pieces leaving by turns.
        """
        self.level = 0
        self._target = target
        self._may_creep = may_creep
        if target == TOP_LEVEL or not self._space.hides_gaps_first:
            self._rounds = _CREEPING_ROUND
        schedule = self._space.schedule
        self._members = [self._new_member(self._space.best_cut(member.chain)) for member in self._members]
        self._members += [self._new_member(None) for _ in range(len(self._members), schedule.chains)]
        while self.level != target:
            level_before = self.level
            params = self._params(0)
            for member in self._members:
                member.chain["most_visible_gaps"] = params.most_visible_gaps
                member.chain["may_creep"] = params.may_creep
            self._run([member.chain for member in self._members], schedule.round_work)
            for member in self._members:
                best_cost = int(member.chain["best_cost"])
                member.idle_rounds = 0 if best_cost < member.best_cost else member.idle_rounds + 1
                member.best_cost = best_cost
            nearer = [member for member in self._members if self._is_nearer(member.best_level)]
            self._keep_first_eligible(sorted(nearer, key=lambda member: abs(target - member.best_level)))
            self._replace_stalled()
            self._rounds += 1
            yield self.level != level_before

    def choose(self, cost: Callable[[Cut], int]) -> None:
        """Take as the best design that of the chain whose own best costs least, whatever its level."""
        sound = [member for member in self._members if member.best_level]
        self._keep_first_eligible(sorted(sound, key=lambda member: cost(self._space.best_cut(member.chain))))

    def forget(self) -> None:
        """Make the next climb start from nothing."""
        self._members = []

    def polished(self) -> Cut:
        """Return the best design, annealed at its level for few visible gaps, short seams and even shares."""
        assert self._best
        params = self._params(0)._replace(
            level_cost=1 << 20,
            visible_gap_cost=1500,
            seam_cost=100,
            share_cost=max(1, 300 // len(self._space.target_shape.surface)),
        )
        if self._space.limits.is_blocky:
            params = params._replace(face_cost=_FACE_COST, corner_cost=_CORNER_COST)
        chains = self._polish_chains(self._best, params)
        stages: list[Cut] = []
        for temperature in _POLISH_TEMPERATURES:
            for chain in chains:
                chain["temperature"] = temperature
            self._run(chains, self._space.schedule.polish_work)
            if self._space.has_short_cuts:
                stages += map(self._space.best_cut, chains)
        chains.sort(key=lambda chain: chain["best_cost"])
        # Polishing can open a short cut, and then an earlier stage will do.
        for cut in [*map(self._space.best_cut, chains), *stages[::-1]]:
            if self._is_offerable(cut):
                return self._in_fewer_parts(cut)
        return self._in_fewer_parts(self._best)

    def _is_offerable(self, cut: Cut) -> bool:
        return self._space.is_eligible(cut) and not self._space.has_short_cut(cut, self.level)

    def _in_fewer_parts(self, cut: Cut) -> Cut:
        """Return a design of the same level that prints in as few parts as was found, if there is a cutter.

        Each round anneals the design with its parts, and has the result cut afresh, which gives new bases.
        """
        cutter = self._space.limits.cutter
        if cutter is None:
            return cut

        def count(design: Cut) -> int:
            return sum(len(cutter(shape)) or MOST_PARTS for shape in design.shapes())

        best = cut
        params = self._params(0)._replace(
            level_cost=1 << 20,
            visible_gap_cost=6000,
            seam_cost=30,
            face_cost=20,
            corner_cost=10,
            part_cost=8000,
        )
        for _ in range(_MERGING_ROUNDS):
            if count(cut) > MOST_PARTS:
                break
            chains = self._polish_chains(cut, params)
            for chain in chains:
                self._space.divide(chain, list(map(cutter, cut.shapes())))
            for temperature in _MERGING_TEMPERATURES:
                for chain in chains:
                    chain["temperature"] = temperature
                self._run(chains, self._space.schedule.polish_work // len(_MERGING_TEMPERATURES))
            cut = self._space.best_cut(min(chains, key=lambda chain: chain["best_cost"]))
            if count(cut) < count(best) and self._is_offerable(cut):
                best = cut
        return best

    def _polish_chains(self, cut: Cut, params: AnnealParams) -> list[Chain]:
        return [
            self._space.chain(cut, self.level, params, self._rng.below(2**64)) for _ in range(_POLISH_CHAINS)
        ]

    def _is_nearer(self, level: int) -> bool:
        if not level or not self.level:
            return bool(level)
        return abs(self._target - level) < abs(self._target - self.level)

    def _keep_first_eligible(self, members: list[_Member]) -> None:
        """Take the first eligible design as the best. A chain whose design is refused must find another."""
        for member in members:
            cut = self._space.best_cut(member.chain)
            if not self._space.is_eligible(cut):
                member.refusals += 1
            elif self._space.has_short_cut(cut, member.best_level):
                member.idle_rounds = (
                    _HOPELESS  # A short cut usually outlasts the changes that raise the level.
                )
            else:
                self.level = member.best_level
                self._best = cut
                return
            member.chain["best_level"] = 0
            member.chain["best_cost"] = member.best_cost = UNSOUND

    def _params(self, temperature: int) -> AnnealParams:
        visible_gaps = self._space.most_visible_gaps
        if self._rounds < _FEW_VISIBLE_ROUND:
            visible_gaps = 0
        elif self._rounds < _ANY_VISIBLE_ROUND:
            visible_gaps //= 4
        return AnnealParams(temperature, self._may_creep and self._rounds >= _CREEPING_ROUND, visible_gaps)

    def _new_member(self, cut: Cut | None) -> _Member:
        """Start a chain from `cut`, or else afresh."""
        cut = cut or self._space.first_cut(self._rng)
        temperatures = self._space.schedule.temperatures
        params = self._params(temperatures[self._rng.below(len(temperatures))])
        chain = self._space.chain(cut, self._target, params, self._rng.below(2**64), climbs=True)
        return _Member(chain, int(chain["best_cost"]))

    def _replace_stalled(self) -> None:
        """Restart each stalled chain, afresh or, half the time while the leader is gaining, from its best."""
        schedule = self._space.schedule
        self._members.sort(key=lambda member: (member.best_cost, member.idle_rounds))
        leader = self._members[0]
        for rank, member in enumerate(self._members):
            if member.refusals >= _MOST_REFUSALS:
                self._members[rank] = self._new_member(None)
            elif member.idle_rounds > schedule.patience * (schedule.chains // (rank + 1)):
                if leader.idle_rounds < schedule.lead and leader.best_level and self._rng.below(2):
                    self._members[rank] = self._new_member(self._space.best_cut(leader.chain))
                    self._members[rank].idle_rounds = leader.idle_rounds
                else:
                    self._members[rank] = self._new_member(None)

    def _run(self, chains: list[Chain], work: int) -> None:
        list(self._threads.map(self._space.anneal, chains, [work] * len(chains)))
