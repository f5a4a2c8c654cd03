"""Writing a puzzle as the file that puzzle_file.py reads."""

import json
from collections.abc import Sequence, Set

from burrwood.engine import limits
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Voxel, bounds, detached, minus
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.i18n import _
from burrwood.models.puzzle_file import FORMAT, PIECE_MARKS, Puzzle, PuzzleError, plain_text


def layers_of(shapes: Sequence[Set[Voxel]]) -> list[list[str]]:
    """The rows of each layer, from the lowest corner of the pieces. Those past Z are drawn as "#"."""
    marks = {voxel: (PIECE_MARKS[n:] or "#")[0] for n, shape in enumerate(shapes) for voxel in shape}
    xs, ys, zs = map(range, *bounds(marks))
    return [["".join(marks.get((x, y, z), ".") for x in xs) for y in ys] for z in zs]


def puzzle_text(puzzle: Puzzle) -> str:
    rules = puzzle.rules
    lines = [f"format = {FORMAT}", f"kind = {_toml(puzzle.kind)}", f"name = {_toml(plain_text(puzzle.name))}"]
    rows: Sequence[object]
    if isinstance(rules, PegSolitaire):
        key, rows = "board", rules.to_rows(rules.start)
    elif isinstance(rules, FixedAxes):
        lines.append(f"axes = {_toml([str(piece.axis) for piece in rules.pieces])}")
        key, rows = "layers", layers_of(rules.shapes)
    else:
        assert isinstance(rules, FreeMoves)
        _check_fits(rules)
        lines.append('rules = "free"')
        key, rows = "layers", layers_of(rules.shapes)
    return "\n".join([*lines, f"{key} = [", *(f"  {_toml(row)}," for row in rows), "]", ""])


def _check_fits(rules: FreeMoves) -> None:
    """A BurrTools file can hold more than ours."""
    low, high = rules.extent(rules.whole, rules.everyone)
    too_large = len(rules.shapes) > limits.PIECES or max(minus(high, low)) > limits.GRID_SIDE
    if too_large or rules.bundles or any(map(detached, rules.shapes)):
        raise PuzzleError(
            _(
                "a .toml file holds up to {pieces} solid pieces in {side} voxels a side, and no groups "
                "that stay together; write a .xmpuzzle instead",
                pieces=limits.PIECES,
                side=limits.GRID_SIDE,
            )
        )


def _toml(value: object) -> str:
    """TOML writes plain text, and lists of it, as JSON does."""
    return json.dumps(value, ensure_ascii=False)
