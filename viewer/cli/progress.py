"""The progress of long work, printed on standard error."""

import sys
import time
from collections.abc import Callable

import click

from burrwood.engine.search import Budget
from burrwood.models.i18n import _

_FIRST_SECONDS = 1.0
_INTERVAL_SECONDS = 2.0


class ProgressPrinter:
    """Prints a line now and then. Work that ends within a second prints nothing.

    The lines are for a person who is watching, so they are left out when standard error is not a
    terminal. Pass `always` for work that can take so long that a log should show it too.
    """

    def __init__(self, always: bool = False) -> None:
        self._is_wanted = always or bool(sys.stderr and sys.stderr.isatty())
        self._next_time = time.monotonic() + _FIRST_SECONDS

    def update(self, describe: Callable[[], str]) -> None:
        """Print the line that `describe` returns, if one is due. This is cheap enough to call often."""
        if self._is_wanted and time.monotonic() >= self._next_time:
            self._next_time = time.monotonic() + _INTERVAL_SECONDS
            click.echo(describe(), err=True)


def watched_budget(seconds: float) -> Budget:
    """Return a budget that prints how many positions a long search has visited."""
    printer = ProgressPrinter()

    def report(budget: Budget) -> None:
        printer.update(lambda: _("Searching: {count} positions so far…", count=budget.visited))

    return Budget(seconds, report)
