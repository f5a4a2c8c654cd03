"""Boards drawn in characters, in the layouts that people type.

    compact     spaced        staggered
    -o-           o               o
    oo.         o o .            o o
    -o-           o             o o .

A drawing with two holes side by side anywhere is compact: each character is one column. In any
other, spaces may only separate the holes. Its rows either line up, as on a square grid, or are
staggered, as on a triangular one.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from burrwood.engine.pegs.grid import SQUARE, TRIANGLE, Grid, Hole
from burrwood.engine.pegs.rules import GAP_MARK, Pegs, PegSolitaire
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _

Marks = Mapping[Hole, str]
"""The characters other than spaces, by column and row."""


def read_drawing(rows: Sequence[str], grid: Grid | None) -> tuple[Marks, Grid]:
    """Return the marks of a drawing by their holes, and its grid. `grid` is the file's, if it names one.

    Raises `PuzzleError` if the drawing could mean two boards, or none.
    """
    marks = _marks(rows)
    if not _has_run(_holes(marks), 1, 2):
        if not _has_run(set(marks), 1, 2) or _looks_staggered(_holes(marks)):
            return _read_spaced(rows, grid)
        if grid is None and _has_run(_holes(marks), 2, 3):
            raise PuzzleError(
                _(
                    'the dashes between the holes could be gaps or lines. For gaps, add grid = "square"; '
                    "for lines, write spaces instead"
                )
            )
    return _centred(marks) if grid == TRIANGLE and _is_staircase(marks) else marks, grid or SQUARE


def staggered_rows(rules: PegSolitaire, state: Pegs) -> list[str]:
    """Return a position on the triangular grid as it looks, with a space between the holes of a row."""
    rows = [
        " " * (rules.rows - number) + " ".join(row.replace(GAP_MARK, " "))
        for number, row in enumerate(rules.to_rows(state), 1)
    ]
    indent = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    return [row[indent:].rstrip() for row in rows]


def compact_rows(rules: PegSolitaire, state: Pegs) -> list[str]:
    """Return a position with one character for each column."""
    # On the triangular grid, a lone column would be read as a spaced drawing.
    width = 2 if rules.grid == TRIANGLE else 1
    return [row.ljust(width, GAP_MARK) for row in rules.to_rows(state)]


def suits_staggered(rules: PegSolitaire) -> bool:
    """Return whether a board on the triangular grid is better written staggered than compact.

    It is if the staggered drawing is read as the same holes, which it may not be if a row or the first
    column has none. It is also if the compact drawing would be taken for a staggered one.
    """
    if _looks_staggered(set(rules.holes)):
        return True
    marks, _grid = read_drawing(staggered_rows(rules, rules.start), TRIANGLE)
    return _holes(marks) == rules.holes


def _read_spaced(rows: Sequence[str], grid: Grid | None) -> tuple[Marks, Grid]:
    """Read a drawing in which no two holes are side by side."""
    marks = _marks(rows)
    has_dashes_between = _has_run(set(marks), 1, 2)
    if grid == SQUARE and has_dashes_between:
        return marks, SQUARE
    if len({y for _x, y in marks}) == len(marks) and grid != TRIANGLE:
        return marks, SQUARE  # With one mark to a row there are no spaces between holes.
    if not any(rows[1::2]):
        marks = _marks(rows[::2])  # The rows are spaced out too.

    left = min(x for x, _y in marks)
    spacing = math.gcd(*(x - left for x, _y in marks)) or 1
    closed_up = {((x - left) // spacing + 1, y): mark for (x, y), mark in marks.items()}
    holes = _holes(closed_up)
    if holes and len({(x + y) % 2 for x, y in holes}) == 1 and grid != SQUARE:
        return _from_column_one({((x + y) // 2, y): closed_up[x, y] for x, y in holes}), TRIANGLE
    if spacing == 1 and len({x for x, _y in marks}) > 1:
        raise PuzzleError(
            _(
                'the rows do not line up. Put the holes in columns for grid = "square", or start each row '
                'half a hole from the last for grid = "triangle"'
            )
        )
    if grid is None and _is_staircase(closed_up):
        raise PuzzleError(
            _('this board could lie on either grid. Add grid = "triangle" or grid = "square" to say which')
        )
    return _centred(closed_up) if grid == TRIANGLE and _is_staircase(closed_up) else closed_up, grid or SQUARE


def _marks(rows: Sequence[str]) -> Marks:
    return {(x, y): mark for y, row in enumerate(rows, 1) for x, mark in enumerate(row, 1) if mark != " "}


def _holes(marks: Marks) -> set[Hole]:
    return {place for place, mark in marks.items() if mark != GAP_MARK}


def _has_run(places: set[Hole], step: int, length: int) -> bool:
    """Return whether some row has `length` of the places, each `step` columns after the last."""
    return any(all((x + step * count, y) in places for count in range(1, length)) for x, y in places)


def _looks_staggered(holes: set[Hole]) -> bool:
    """Return whether the holes lie like one colour of a chessboard, on two rows or more."""
    is_chequered = len({(x + y) % 2 for x, y in holes}) == 1
    return is_chequered and len({y % 2 for _x, y in holes}) == 2 and _has_run(holes, 2, 2)


def _row_columns(marks: Marks) -> list[list[int]]:
    """Return the columns of the marks in each row, from the first row that has any to the last."""
    numbers = [y for _x, y in marks]
    return [sorted(x for x, y in marks if y == row) for row in range(min(numbers), max(numbers) + 1)]


def _is_staircase(marks: Marks) -> bool:
    """Return whether there are three or more unbroken rows, each one hole longer or shorter than the last.

    That is how a triangle or a hexagon comes out when its rows are typed with no regard to the margin.
    """
    rows = _row_columns(marks)
    if len(rows) < 3 or GAP_MARK in marks.values():
        return False
    are_unbroken = all(row and row[-1] - row[0] + 1 == len(row) for row in rows)
    return are_unbroken and all(abs(len(above) - len(below)) == 1 for above, below in pairwise(rows))


def _centred(marks: Marks) -> Marks:
    """Return the marks of a staircase on the triangular grid, with each row centred under the last."""
    rows = _row_columns(marks)
    top = min(y for _x, y in marks)
    centred: dict[Hole, str] = {}
    for down, columns in enumerate(rows):
        first = (len(rows[0]) - len(columns) + down) // 2
        centred |= {(first + count, top + down): marks[x, top + down] for count, x in enumerate(columns)}
    return _from_column_one(centred)


def _from_column_one(marks: Marks) -> Marks:
    left = min(x for x, _y in marks)
    return {(x - left + 1, y): mark for (x, y), mark in marks.items()}
