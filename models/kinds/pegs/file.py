"""The keys of a puzzle file for peg solitaire."""

from burrwood.engine import limits
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.document import Document
from burrwood.models.i18n import _


def read(document: Document) -> PegSolitaire:
    """Return the rules that a file describes. Raises `PuzzleError` with the line of any mistake."""
    rows = document.rows("board", document.required("board"), limits.BOARD_SIDE)
    for y, row in enumerate(rows, 1):
        for x, mark in enumerate(row, 1):
            if mark not in "oO.- ":
                cause = _('{mark} is not a peg "o", a hole "." or a gap "-"', mark=repr(mark))
                place = _("row {row}, column {column}", row=y, column=x)
                raise document.error(f"{place}: {cause}", "board", rows[:y])
    rows = [row.lower() for row in rows]
    if not any("o" in row for row in rows):
        raise document.error(_("the board has no peg"), "board")
    return PegSolitaire.from_rows(rows)


def write(rules: PegSolitaire) -> dict[str, object]:
    """Return the keys and values from which `read` makes the same rules."""
    return {"board": rules.to_rows(rules.start)}
