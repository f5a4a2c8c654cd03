"""Putting any interlocking puzzle under turning rules, and finding out whether that frees it."""

from dataclasses import replace
from typing import NamedTuple

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.problems.ids import parse_id
from burrwood.models.puzzle import Puzzle


def under_turns(puzzle: Puzzle, play: float | None = None) -> Puzzle:
    """Return `puzzle` under turning rules, with an id and so a save of its own.

    With no `play`, a puzzle that already turns is left as it is, and any other gets none. Raises
    `PuzzleError` for a peg board.
    """
    rules = puzzle.rules
    if isinstance(rules, FixedAxes):
        rules = FreeMoves(rules.shapes)
    if not isinstance(rules, FreeMoves):
        raise PuzzleError(_("only the pieces of an interlocking puzzle can turn"))
    if rules.play is not None and play in (None, rules.play):
        return puzzle
    puzzle_id = puzzle.id and str(parse_id(puzzle.id)._replace(play=play or 0.0))
    return replace(puzzle, id=puzzle_id, rules=rules.with_play(play or 0.0))


class Freeing(NamedTuple):
    """Whether turns take apart a puzzle that is locked under its own rules."""

    play: float | None
    """The least play that is enough, or None if there is none or that was not settled."""

    is_settled: bool = True

    def describe(self) -> str:
        """Return the answer as a sentence."""
        if not self.is_settled:
            return _("It is locked as it is. There was not time to find out whether turns free it.")
        if self.play is None:
            return _("It is locked, and quarter turns do not free it, even with play.")
        if self.play == 0:
            return _("No slides take it apart, but it comes apart if its pieces may turn.")
        return _("It comes apart if its pieces may turn with a play of {play:.2f}.", play=self.play)


def freeing_by_turns(rules: FreeMoves, budget: Budget) -> Freeing:
    """Return whether turns take the pieces of `rules` wholly apart."""
    from burrwood.engine.interlock.free.tolerance import play_needed  # It is slow to load.

    try:
        return Freeing(play_needed(rules, Pace(budget)))
    except GaveUp:
        return Freeing(None, is_settled=False)
