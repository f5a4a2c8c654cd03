"""Steering the search to a level or a grade of difficulty, and proving what it finds."""

import math
from collections.abc import Callable
from concurrent.futures import Executor

from burrwood.engine.interlock.generator.chain_pool import ChainPool
from burrwood.engine.interlock.generator.difficulty import GRADE_SCORES, Difficulty
from burrwood.engine.interlock.generator.proved import Proved
from burrwood.engine.interlock.generator.space import DesignSpace
from burrwood.engine.interlock.generator.target_shape import TOP_LEVEL
from burrwood.engine.search import Budget, GaveUp

_MOST_CREEPING = 6  # pieces; with more, an ending in which they take turns is slow to prove and to hint
_PATIENCE = 16  # rounds without a gain, before a search for a grade looks at what it has
_SCORE_BOUNDS = (10, *GRADE_SCORES, GRADE_SCORES[-1] + 20)  # between which each grade is sought


class Designer:
    """Makes one puzzle. Once the budget is spent, it still polishes and proves the best that it has.

    The space should have been prepared, or the compiler's time is charged to the budget.
    `progress` is called with each level that comes nearer to the one sought. `gave_up` becomes true if the
    budget ends the search, in which case the result depends on the time that there was.
    """

    def __init__(
        self,
        space: DesignSpace,
        seed: int,
        threads: Executor,
        budget: Budget,
        progress: Callable[[int], None],
    ) -> None:
        self.gave_up = False
        self._space = space
        self._budget = budget
        self._progress = progress
        self._pool = ChainPool(space, seed, threads)

    def of_level(self, level: int | None) -> Proved | None:
        """Return a puzzle of this level or the nearest found, if any. None asks for the highest level."""
        proved = None
        while not proved and not self.gave_up:
            self._climb(level or TOP_LEVEL, self._space.pieces <= _MOST_CREEPING, math.inf)
            proved = self._proved()
        return proved

    def of_grade(self, grade: int) -> Proved | None:
        """Return a puzzle of this grade of difficulty or the nearest found, if any.

        A level is guessed, and then corrected by how far the score falls from the middle of the grade.
        """
        wanted_score = (_SCORE_BOUNDS[grade] + _SCORE_BOUNDS[grade + 1]) // 2
        level = max(2, (wanted_score - self._space.pieces) * 2 // 5)
        patience = _PATIENCE
        misses: list[Proved] = []

        def distance(difficulty: Difficulty | None) -> int:
            return abs(wanted_score - difficulty.score) if difficulty else wanted_score

        while not self.gave_up:
            self._climb(level, False, patience)
            if self._pool.level != level:  # a lower level may have choices enough
                self._pool.choose(lambda cut: distance(self._space.difficulty(cut)))
                patience += patience // 4
            if proved := self._proved():
                if proved.difficulty.grade == grade:
                    return proved
                misses.append(proved)
                step = max(1, distance(proved.difficulty) // 6)
                is_too_easy = proved.difficulty.grade < grade
                level = proved.level + step if is_too_easy else max(2, proved.level - step)
        return min(misses, key=lambda miss: distance(miss.difficulty), default=None)

    def _climb(self, level: int, may_creep: bool, patience: float) -> None:
        """Search until the level is reached, the budget is spent, or `patience` rounds gain nothing."""
        idle_rounds = 0
        try:
            self._budget.spend(0)
            for gained in self._pool.climb(level, may_creep):
                if gained:
                    self._progress(self._pool.level)
                idle_rounds = 0 if gained else idle_rounds + 1
                if self._pool.level == level or idle_rounds > patience:
                    return
                self._budget.spend(1)
        except GaveUp:
            self.gave_up = True

    def _proved(self) -> Proved | None:
        """Polish and prove the pool's best design. If the proof fails, the pool starts again."""
        if not self._pool.level:
            return None
        proved = self._space.prove(self._pool.polished())
        if not proved:
            self._pool.forget()
        return proved
