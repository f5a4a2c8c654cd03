"""Steering the search to a level or a grade of difficulty, and proving what it finds."""

from collections.abc import Callable
from concurrent.futures import Executor

from burrwood.engine.interlock.design.difficulty import GRADE_SCORES
from burrwood.engine.interlock.design.mould import TOP_LEVEL, Mould
from burrwood.engine.interlock.design.proof import Proved, prove
from burrwood.engine.interlock.design.search import Search
from burrwood.engine.search import Budget, GaveUp

_COMPILING_SECONDS = 2.0  # a start as slow as this was the compiler's, and is not taken from the search
_SCORE_BOUNDS = (10, *GRADE_SCORES, GRADE_SCORES[-1] + 20)


class Designer:
    """Makes one puzzle. Once the budget is gone it still polishes and proves the best that it has."""

    def __init__(
        self,
        mould: Mould,
        pieces: int,
        seed: int,
        threads: Executor,
        budget: Budget,
        progress: Callable[[int], None],
    ) -> None:
        self.gave_up = False  # if so, the result depends on the time that there was
        self._mould, self._pieces, self._budget, self._progress = mould, pieces, budget, progress
        began = budget.elapsed
        self._search = Search(mould, pieces, seed, threads)
        if budget.elapsed - began > _COMPILING_SECONDS:
            budget.seconds += budget.elapsed - began

    def of_level(self, level: int | None) -> Proved | None:
        """For None, the highest that can be found."""
        return self._attempt(level or TOP_LEVEL, may_creep=True)

    def of_grade(self, grade: int) -> Proved | None:
        """Guess a level, and correct it by how far the score falls from the middle of the grade."""
        wanted = (_SCORE_BOUNDS[grade] + _SCORE_BOUNDS[grade + 1]) // 2
        level, nearest = max(2, (wanted - self._pieces) * 2 // 5), None
        while (proved := self._attempt(level, may_creep=False)) and proved.difficulty.grade != grade:
            nearest = min(nearest or proved, proved, key=lambda each: abs(wanted - each.difficulty.score))
            if self.gave_up:
                return nearest
            step = max(1, abs(wanted - proved.difficulty.score) // 6)
            level = level + step if proved.difficulty.grade < grade else max(2, level - step)
        return proved or nearest

    def _attempt(self, level: int, may_creep: bool) -> Proved | None:
        while True:
            try:
                self._search.climb(level, may_creep, self._budget, self._progress)
            except GaveUp:
                self.gave_up = True
            if not self._search.level:
                return None
            proved = prove(self._search.polished(), self._mould, Budget())
            if proved or self.gave_up:
                return proved
            self._search.forget()
