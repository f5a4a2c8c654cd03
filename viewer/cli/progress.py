"""The progress of long work, printed on standard error."""

import sys
import time
from collections.abc import Callable

import click

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models.problems.budget import describe_progress

_FIRST_SECONDS = 1.0
_INTERVAL_SECONDS = 2.0


def progress_printer(
    always: bool = False, describe: Callable[[Budget], str] = describe_progress
) -> Callable[[Budget], None]:
    """Return a pulse for a budget, which prints its progress now and then after the first second.

    The lines are for a person who is watching, so they are left out when standard error is not a
    terminal. Pass `always` for work that can take so long that a log should show it too.
    """
    is_wanted = always or bool(sys.stderr and sys.stderr.isatty())
    next_time = time.monotonic() + _FIRST_SECONDS

    def print_if_due(budget: Budget) -> None:
        nonlocal next_time
        if is_wanted and time.monotonic() >= next_time:
            next_time = time.monotonic() + _INTERVAL_SECONDS
            click.echo(describe(budget), err=True)

    return print_if_due


def watched_budget(seconds: float = limits.SEARCH_SECONDS, always: bool = False) -> Budget:
    """Return a budget that prints its progress. `always` is as for `progress_printer`."""
    return Budget(seconds, progress_printer(always))
