"""The keys of a puzzle file for peg solitaire: `board`, `grid` and `finish`."""

from burrwood.engine import limits
from burrwood.engine.pegs.grid import GRIDS, SQUARE, TRIANGLE, Grid
from burrwood.engine.pegs.rules import EMPTY_MARK, GAP_MARK, PEG_MARK, PegSolitaire
from burrwood.engine.rules import tidy
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.pegs.drawing import compact_rows, read_drawing, staggered_rows, suits_staggered
from burrwood.models.text import quoted

KEYS = frozenset({"board", "grid", "finish"})
_MAX_SPACING = 4  # The most characters that a hole and the spaces after it may take.


def read(document: Document) -> PegSolitaire:
    """Return the rules that a file describes. Raises `PuzzleError` with the line of any mistake."""
    rules = _read_position(document, "board", _read_grid(document))
    if "finish" not in document.values:
        return rules
    if type(number := document.values["finish"]) is int and rules.numbered:
        if not 1 <= number <= len(rules.holes):
            cause = _(
                "the board has no hole {number}, only 1 to {last}", number=number, last=len(rules.holes)
            )
            raise document.error(cause, "finish")
        return rules.with_finish([number])
    finish = _read_position(document, "finish", rules.grid)
    if finish.holes != rules.holes:
        raise document.error(_("finish must have the same holes as board"), "finish")
    return rules.with_finish(finish.start)


def write(rules: PegSolitaire) -> dict[str, object]:
    """Return the keys and values from which `read` makes the same rules."""
    values: dict[str, object] = {}
    is_compact = any((column + 1, row) in rules.holes for column, row in rules.holes)
    if rules.grid != SQUARE or not is_compact:
        values["grid"] = rules.grid.name
    draw = staggered_rows if rules.grid == TRIANGLE and suits_staggered(rules) else compact_rows
    for key, pegs in (("board", rules.start), ("finish", rules.finish)):
        if pegs is not None:
            values[key] = draw(rules, pegs)
    return values


def fingerprint_text(rules: PegSolitaire) -> str:
    """Return a text that changes with whatever bears on play. Saves rely on its exact form."""
    parts = ["/".join(rules.to_rows(rules.start))]
    if rules.grid != SQUARE:
        parts.append(rules.grid.name)
    if rules.finish is not None:
        parts.append("/".join(rules.to_rows(rules.finish)))
    return " ".join(parts)


def _read_grid(document: Document) -> Grid | None:
    if "grid" not in document.values:
        return None
    name = tidy(str(document.values["grid"]))
    if name not in GRIDS:
        cause = _('grid must be "square" or "triangle", not {value}', value=quoted(name))
        raise document.error(cause, "grid")
    return GRIDS[name]


def _read_position(document: Document, key: str, grid: Grid | None) -> PegSolitaire:
    """Return the drawing under `key` as the start of a game."""
    side = limits.BOARD_SIDE
    too_large = _("{key} is larger than the limit of {limit} a side", key=key, limit=side)
    rows = document.rows(key, document.required(key), limits.FILE_BYTES)
    if max(map(len, [rows, *rows])) > _MAX_SPACING * side:
        raise document.error(too_large, key)
    for y, row in enumerate(rows, 1):
        for x, mark in enumerate(row, 1):
            if mark not in (PEG_MARK, PEG_MARK.upper(), EMPTY_MARK, GAP_MARK, " "):
                cause = _('{mark} is not a peg "o", a hole "." or a gap "-"', mark=repr(mark))
                place = _("row {row}, column {column}", row=y, column=x)
                raise document.error(f"{place}: {cause}", key, rows[:y])
    rows = [row.lower() for row in rows]
    if not any(PEG_MARK in row for row in rows):
        raise document.error(_("the board has no peg"), key)
    try:
        marks, grid = read_drawing(rows, grid)
    except PuzzleError as error:
        raise document.error(str(error), key) from None
    if max(map(max, marks)) > side:
        raise document.error(too_large, key)
    holes = [hole for hole, mark in marks.items() if mark != GAP_MARK]
    return PegSolitaire(holes, [hole for hole in holes if marks[hole] == PEG_MARK], grid)
