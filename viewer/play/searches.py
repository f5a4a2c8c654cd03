"""Runs solvers off the drawing thread, and hands their answers back to it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, NamedTuple, TypeVar

from burrwood.engine import limits
from burrwood.engine.search import Budget

Answer = TypeVar("Answer")

# The window holds this while it draws. Each OpenGL call lets go of Python's interpreter lock, and a
# search that took its turn every time would slow a frame a hundredfold.
DRAWING = threading.RLock()


def _give_way(_budget: Budget) -> None:
    with DRAWING:
        pass


class _Search(NamedTuple):
    budget: Budget
    future: Future[Any]
    then: Callable[[Any], object]


def _run(earlier: threading.Thread | None, question: Callable[[Budget], Any], search: _Search) -> None:
    if earlier:
        earlier.join()
    if search.future.set_running_or_notify_cancel():
        try:
            search.future.set_result(question(search.budget))
        except BaseException as error:
            search.future.set_exception(error)


class Searches:
    """One at a time, in order, so that they can share a solver.

    They run on daemon threads: a compilation cannot be cancelled, and must not hold up leaving.
    """

    def __init__(self) -> None:
        self._latest: threading.Thread | None = None
        self._open: list[_Search] = []

    @property
    def budget(self) -> Budget | None:
        """That of the search in hand, if there is one."""
        return self._open[0].budget if self._open else None

    def ask(
        self,
        question: Callable[[Budget], Answer],
        then: Callable[[Answer], object],
        seconds: float = limits.SEARCH_SECONDS,
    ) -> None:
        # The clock starts now, so each is allowed for those ahead of it as well.
        budget = Budget(seconds + (self._open[-1].budget.seconds if self._open else 0), _give_way)
        self._open.append(search := _Search(budget, Future(), then))
        self._latest = threading.Thread(None, _run, "search", (self._latest, question, search), daemon=True)
        self._latest.start()

    def deliver(self) -> None:
        while self._open and self._open[0].future.done():
            search = self._open.pop(0)
            search.then(search.future.result())

    def wait(self, seconds: float | None = None) -> None:
        wait([search.future for search in self._open], seconds)
        self.deliver()

    def cancel(self) -> None:
        for search in self._open:
            search.future.cancel()
            search.budget.cancel()
        self._open.clear()

    close = cancel
