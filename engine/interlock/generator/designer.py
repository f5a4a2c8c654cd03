"""Steering the search to a level or a grade of difficulty, and proving what it finds."""

import math
from collections.abc import Callable
from concurrent.futures import Executor

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.generator.chain_pool import ChainPool
from burrwood.engine.interlock.generator.difficulty import GRADE_SCORES, Difficulty, measure
from burrwood.engine.interlock.generator.proof import Proved, prove
from burrwood.engine.interlock.generator.target_shape import TOP_LEVEL, TargetShape
from burrwood.engine.search import Budget, GaveUp

_COMPILING_SECONDS = 2.0  # a start as slow as this was the compiler's, and is not taken from the search
_MOST_CREEPING = 6  # pieces; with more, an ending in which they take turns is slow to prove and to hint
_PATIENCE = 16  # rounds without a gain, before a search for a grade looks at what it has
_SCORE_BOUNDS = (10, *GRADE_SCORES, GRADE_SCORES[-1] + 20)


class Designer:
    """Makes one puzzle. Once the budget is gone it still polishes and proves the best that it has."""

    def __init__(
        self,
        target_shape: TargetShape,
        pieces: int,
        seed: int,
        threads: Executor,
        budget: Budget,
        progress: Callable[[int], None],
    ) -> None:
        self.gave_up = False  # if so, the result depends on the time that there was
        self._target_shape, self._pieces, self._budget, self._progress = (
            target_shape,
            pieces,
            budget,
            progress,
        )
        began = budget.elapsed
        self._search = ChainPool(target_shape, pieces, seed, threads)
        if budget.elapsed - began > _COMPILING_SECONDS:
            budget.seconds += budget.elapsed - began

    def of_level(self, level: int | None) -> Proved | None:
        """For None, the highest that can be found."""
        proved = None
        while not proved and not self.gave_up:
            self._climb(level or TOP_LEVEL, self._pieces <= _MOST_CREEPING, math.inf)
            proved = self._proved()
        return proved

    def of_grade(self, grade: int) -> Proved | None:
        """Guess a level, and correct it by how far the score falls from the middle of the grade."""
        wanted = (_SCORE_BOUNDS[grade] + _SCORE_BOUNDS[grade + 1]) // 2
        level, patience = max(2, (wanted - self._pieces) * 2 // 5), _PATIENCE
        misses: list[Proved] = []

        def distance(difficulty: Difficulty | None) -> int:
            return abs(wanted - difficulty.score) if difficulty else wanted

        while not self.gave_up:
            self._climb(level, False, patience)
            if self._search.level != level:  # a lower level may have choices enough
                self._search.choose(lambda pieces: distance(measure(FixedAxes(pieces), Budget())))
                patience += patience // 4
            if proved := self._proved():
                if proved.difficulty.grade == grade:
                    return proved
                misses.append(proved)
                step = max(1, distance(proved.difficulty) // 6)
                level = (
                    proved.level + step if proved.difficulty.grade < grade else max(2, proved.level - step)
                )
        return min(misses, key=lambda miss: distance(miss.difficulty), default=None)

    def _climb(self, level: int, may_creep: bool, patience: float) -> None:
        """Until the level is reached, the budget is gone, or `patience` rounds in a row gain nothing."""
        idle = 0
        try:
            self._budget.spend(0)
            for gained in self._search.climb(level, may_creep):
                if gained:
                    self._progress(self._search.level)
                idle = 0 if gained else idle + 1
                if self._search.level == level or idle > patience:
                    return
                self._budget.spend(1)
        except GaveUp:
            self.gave_up = True

    def _proved(self) -> Proved | None:
        if not self._search.level:
            return None
        proved = prove(self._search.polished(), self._target_shape, Budget())
        if not proved:
            self._search.forget()
        return proved
