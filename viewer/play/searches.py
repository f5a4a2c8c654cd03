"""Runs solvers off the drawing thread, and hands their answers back to it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, NamedTuple, TypeVar

from burrwood.engine import limits
from burrwood.engine.search import Budget

Answer = TypeVar("Answer")

DRAWING = threading.RLock()
"""The window holds this lock while it draws, and searches pause until it is free.

Each OpenGL call releases Python's interpreter lock. A search that took its turn every time would slow a
frame a hundredfold.
"""


class _Search(NamedTuple):
    budget: Budget
    future: Future[Any]
    then: Callable[[Any], object]


class Searches:
    """A queue of searches that run one at a time and in order, so that they can share a solver.

    They run on daemon threads, not in an executor, because a compilation cannot be cancelled and must not
    delay quitting.
    """

    def __init__(self) -> None:
        self._latest: threading.Thread | None = None
        self._pending: list[_Search] = []

    @property
    def budget(self) -> Budget | None:
        """The budget of the oldest search that has not been delivered, or None if there is none."""
        return self._pending[0].budget if self._pending else None

    def ask(
        self,
        question: Callable[[Budget], Answer],
        then: Callable[[Answer], object],
        seconds: float = limits.SEARCH_SECONDS,
    ) -> None:
        """Queue `question` with a budget of `seconds`. A later `deliver` calls `then` with its answer."""
        # The budget's clock starts now, so it must also cover the searches that are ahead in the queue.
        ahead = self._pending[-1].budget.seconds if self._pending else 0
        search = _Search(Budget(seconds + ahead, _wait_for_drawing), Future(), then)
        self._pending.append(search)
        arguments = self._latest, question, search
        self._latest = threading.Thread(target=_run, name="search", args=arguments, daemon=True)
        self._latest.start()

    def deliver(self) -> None:
        """Pass on the answers that are ready, on the calling thread. This raises whatever a search raised."""
        while self._pending and self._pending[0].future.done():
            search = self._pending.pop(0)
            search.then(search.future.result())

    def wait(self, seconds: float | None = None) -> None:
        """Wait up to `seconds` for every search to finish, and then `deliver`."""
        wait([search.future for search in self._pending], seconds)
        self.deliver()

    def cancel(self) -> None:
        """Stop every search. None of their answers will be delivered."""
        for search in self._pending:
            search.future.cancel()
            search.budget.cancel()
        self._pending.clear()


def _wait_for_drawing(_budget: Budget) -> None:
    with DRAWING:
        pass


def _run(earlier: threading.Thread | None, question: Callable[[Budget], Any], search: _Search) -> None:
    if earlier:
        earlier.join()
    if search.future.set_running_or_notify_cancel():
        try:
            search.future.set_result(question(search.budget))
        except BaseException as error:
            search.future.set_exception(error)
