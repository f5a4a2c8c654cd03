"""The two modes of an interlocking puzzle: taking it apart, which is standard, and assembling it."""

from typing import TypeVar

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD, ModeOptions

_PieceRules = TypeVar("_PieceRules", FixedAxes, FreeMoves)


def choose_mode(_rules: FixedAxes | FreeMoves, options: ModeOptions) -> str:
    """Return the mode that `options` ask for. Raises `PuzzleError` for an option of peg solitaire."""
    if options.empty:
        raise PuzzleError(_("only peg boards have an empty hole to choose"))
    if options.finish is not None:
        raise PuzzleError(_("only peg boards have a finish hole to choose"))
    return ASSEMBLE if options.assemble else STANDARD


def rules_in(rules: _PieceRules, mode: str) -> _PieceRules:
    """Return the rules for assembly. Raises `PuzzleError` for any other mode."""
    if mode != ASSEMBLE:
        raise PuzzleError(_("only peg boards have an empty hole to choose"))
    return rules.other_way()
