"""The modes of a peg board: its own start, or a full board with one chosen hole empty."""

import re

from burrwood.engine import BadMove
from burrwood.engine.pegs.rules import Hole, PegSolitaire, parse_hole
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import STANDARD, ModeOptions


def choose_mode(rules: PegSolitaire, options: ModeOptions) -> str:
    """Return the mode that `options` ask for. Raises `PuzzleError` if they do not suit the board."""
    if options.assemble:
        raise PuzzleError(_("only interlocking puzzles can be assembled"))
    if not options.empty:
        return STANDARD
    try:
        return vacancy_mode(rules, parse_hole(options.empty))
    except BadMove:
        raise PuzzleError(_("--empty takes a hole, such as 4,4")) from None


def vacancy_mode(rules: PegSolitaire, hole: Hole) -> str:
    """Return the mode in which the board of the puzzle's own `rules` is full but for `hole`."""
    mode = "empty-{}-{}".format(*hole)
    return STANDARD if rules_in(rules, mode).start == rules.start else mode


def rules_in(rules: PegSolitaire, mode: str) -> PegSolitaire:
    """Return the rules for a mode. Raises `PuzzleError` if the board has no such mode."""
    vacancy = re.fullmatch(r"empty-([0-9]{1,4})-([0-9]{1,4})", mode)
    if not vacancy:
        raise PuzzleError(_("only interlocking puzzles can be assembled"))
    hole = int(vacancy[1]), int(vacancy[2])
    if hole not in rules.holes or len(rules.holes) == 1:
        raise PuzzleError(
            _("the board has no hole to spare at ({column},{row})", column=hole[0], row=hole[1])
        )
    return rules.with_vacancy(hole)
