"""A limit on search that counts steps, so that every machine cuts a piece in the same way."""

from collections.abc import Callable


class OutOfSteps(Exception):
    """The search has taken all the steps that it was given."""


class Effort:
    """The steps that a search may still take. `pulse` is called at each, and may raise to cancel."""

    def __init__(self, steps: int, pulse: Callable[[], object]) -> None:
        self.left = steps
        self._pulse = pulse

    def spend(self, steps: int = 1) -> None:
        """Count work done. Raises `OutOfSteps` when none is left."""
        self._pulse()
        self.left -= steps
        if self.left < 0:
            raise OutOfSteps
