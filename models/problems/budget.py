"""A budget that can say how far the work on a problem has got."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models.i18n import _, _n

if TYPE_CHECKING:  # Every command makes a budget, and few need the modules of the count.
    from burrwood.engine.interlock.assemblies.tally import Tally


class CountBudget(Budget):
    """The time for loading or analysing a puzzle, and the progress of that work.

    `on_progress` is called often, on the thread that does the work. Any thread may read the progress, or
    call `cancel`.
    """

    def __init__(
        self,
        seconds: float = limits.SEARCH_SECONDS,
        on_progress: Callable[["CountBudget"], None] | None = None,
    ) -> None:
        super().__init__(seconds, (lambda _budget: on_progress(self)) if on_progress else None)
        self.tally: Tally | None = None
        """The totals so far of the problem that is being counted."""
        self.subject = ""
        """What that problem is called, if the work is a report on it."""
        self.listed: tuple[int, int] | None = None
        """While dotted levels are worked out: how many are done, and how many there are."""

    def describe(self) -> str:
        """Return one line about the progress, in the player's language."""
        tally = self.tally
        if tally and (share := tally.share_compiled) is not None:
            return _("Compiling the search, which is needed only once: {percent}%…", percent=_percent(share))
        if listed := self.listed:
            return _("Working out the levels: {done} of {count}…", done=listed[0], count=listed[1])
        if not tally:
            return _("Searching: {count} positions so far…", count=self.visited)
        if not tally.assemblies and not tally.share_done:
            return _("Fitting the pieces together…")
        counts = describe_counts(tally.assemblies, tally.solutions or None, tally.highest_level)
        counts = f"{self.subject}: {counts}" if self.subject else counts
        return _(
            "{counts} so far, roughly {percent}% done…", counts=counts, percent=_percent(tally.share_done)
        )


def describe_counts(assemblies: int, solutions: int | None, highest_level: int | None) -> str:
    """Return a text such as "12 assemblies, 1 solution, highest level 98"."""
    parts = [_n("{count} assembly", "{count} assemblies", assemblies)]
    if solutions is not None:
        parts.append(_n("{count} solution", "{count} solutions", solutions))
    if highest_level:
        parts.append(_("highest level {level}", level=highest_level))
    return ", ".join(parts)


def problem_title(number: int, name: str) -> str:
    """Return what a report calls a problem."""
    return _("Problem {number}", number=number) + (f" ({name})" if name else "")


def _percent(share: float) -> int:
    """Return a share of unfinished work as a percentage, which never reaches 100."""
    return min(99, int(100 * share))
