"""Asks the solver, in the background, about the position that the player has reached."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from burrwood.engine.search import Budget, Solver
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.play.context import PlayContext

Answer = TypeVar("Answer")

_SECONDS = 3.0


class Outlook(Generic[Answer]):
    """Holds the `answer` to the latest question. An earlier question is given up, and its answer dropped."""

    def __init__(self, context: PlayContext, answer: Answer) -> None:
        self.answer = answer
        self._context = context
        self._latest: object = None
        self._running: Budget | None = None

    @cached_property
    def _solver(self) -> Solver[Any, Any]:
        return solver_for(self._context.session.rules)

    def settle(self, answer: Answer) -> None:
        """Give up any question, and take `answer` without a search."""
        self.answer = answer
        self._latest = None
        if self._running:
            self._running.cancel()

    def ask(self, question: Callable[[Solver[Any, Any], Budget], Answer], meanwhile: Answer) -> None:
        """Put `question` to the solver on another thread. The answer is `meanwhile` until it is back."""
        self.settle(meanwhile)
        self._latest = question

        def search(budget: Budget) -> Answer:
            self._running = budget
            return question(self._solver, budget) if self._latest is question else meanwhile

        def receive(answer: Answer) -> None:
            if self._latest is question:
                self.answer = answer

        self._context.background.ask(search, receive, _SECONDS)
