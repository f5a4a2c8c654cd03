"""The progress that the work on a problem reports to its budget, and how it is put into words."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from burrwood.engine import limits
from burrwood.engine.search import Budget, Compiling
from burrwood.models.i18n import _, _n

if TYPE_CHECKING:  # Every command makes a budget, and few need the modules of the count.
    from burrwood.engine.interlock.assemblies.tally import Tally


class Counting(NamedTuple):
    """A problem is being counted into `tally`, which grows meanwhile."""

    tally: "Tally"

    subject: str = ""
    """What the problem is called, if the work is a report on it."""


class Listing(NamedTuple):
    """The dotted levels of a problem's solutions are being worked out."""

    done: int
    total: int


class CountBudget(Budget):
    """A budget for scripts, which offers the progress of loading or analysing a puzzle ready for use.

    `on_progress` is called often, on the thread that does the work.
    """

    def __init__(
        self,
        seconds: float = limits.SEARCH_SECONDS,
        on_progress: Callable[["CountBudget"], None] | None = None,
    ) -> None:
        super().__init__(seconds, (lambda _budget: on_progress(self)) if on_progress else None)

    @property
    def tally(self) -> "Tally | None":
        """The totals so far of the problem that is being counted."""
        counting = self.progress(Counting)
        return counting.tally if counting else None

    def describe(self) -> str:
        """Return one line about the progress, in the player's language."""
        return describe_progress(self)


def describe_progress(budget: Budget) -> str:
    """Return one line about the progress of a search or a count, in the player's language."""
    if budget.progress(Compiling):
        return _("Compiling the search, which is needed only once…")
    if listing := budget.progress(Listing):
        return _("Working out the levels: {done} of {count}…", done=listing.done, count=listing.total)
    counting = budget.progress(Counting)
    if not counting:
        return _("Searching: {count} positions so far…", count=budget.visited)
    tally, subject = counting
    if not tally.assemblies and not tally.share_done:
        return _("Fitting the pieces together…")
    counts = describe_counts(
        tally.assemblies, tally.solutions or None, tally.lowest_level, tally.highest_level
    )
    counts = f"{subject}: {counts}" if subject else counts
    return _("{counts} so far, roughly {percent}% done…", counts=counts, percent=_percent(tally.share_done))


def describe_counts(assemblies: int, solutions: int | None, lowest: int | None, highest: int | None) -> str:
    """Return a text such as "12 assemblies, 1 solution, highest level 98", or "…, levels 1 to 4"."""
    parts = [_n("{count} assembly", "{count} assemblies", assemblies)]
    if solutions is not None:
        parts.append(_n("{count} solution", "{count} solutions", solutions))
    if lowest and highest and highest > 1 and solutions != 1:
        parts.append(describe_levels(lowest, highest))
    elif highest:
        parts.append(_("highest level {level}", level=highest))
    return ", ".join(parts)


def describe_levels(lowest: int, highest: int) -> str:
    """Return the range of the levels of several solutions, such as "levels 1 to 4"."""
    if lowest == highest:
        return _("all of level {level}", level=lowest)
    return _("levels {lowest} to {highest}", lowest=lowest, highest=highest)


def problem_title(number: int, name: str) -> str:
    """Return what a report calls a problem."""
    return _("Problem {number}", number=number) + (f" ({name})" if name else "")


def which_problem(number: int, count: int, name: str = "") -> str:
    """Return a text such as "Problem 2 of 3: Key at the top"."""
    return _("Problem {number} of {count}", number=number, count=count) + (f": {name}" if name else "")


def _percent(share: float) -> int:
    """Return a share of unfinished work as a percentage, which never reaches 100."""
    return min(99, int(100 * share))
