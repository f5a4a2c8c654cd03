"""The `layers` of a puzzle file: the pieces drawn in characters, one layer of voxels after another."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Sequence, Set
from itertools import chain

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Voxel, bounds, detached
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document

PIECE_MARKS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def layers_of(shapes: Sequence[Set[Voxel]]) -> list[list[str]]:
    """Return the rows of each layer, from the lowest corner. Pieces after Z are drawn as "#"."""
    marks: dict[Voxel, str] = {}
    for index, shape in enumerate(shapes):
        marks |= dict.fromkeys(shape, PIECE_MARKS[index] if index < len(PIECE_MARKS) else "#")
    xs, ys, zs = map(range, *bounds(marks))
    return [["".join(marks.get((x, y, z), ".") for x in xs) for y in ys] for z in zs]


def read_shapes(document: Document) -> list[set[Voxel]]:
    """Return the voxels of each piece in a file's `layers`.

    Raises `PuzzleError` for an unknown character, a gap in the numbering, or a piece in several parts.
    """
    layers = read_layers(document, "layers")

    def error_at(voxel: Voxel, cause: str) -> PuzzleError:
        x, y, z = voxel
        place = _("layer {layer}, row {row}, column {column}", layer=z + 1, row=y + 1, column=x + 1)
        return document.error(f"{place}: {cause}", "layers", [*chain(*layers[:z]), *layers[z][: y + 1]])

    shapes: dict[int, set[Voxel]] = defaultdict(set)
    for z, layer in enumerate(layers):
        for y, row in enumerate(layer):
            for x, mark in enumerate(row):
                if mark.isascii() and mark.upper() in PIECE_MARKS:
                    shapes[PIECE_MARKS.index(mark.upper())].add((x, y, z))
                elif mark != ".":
                    raise error_at((x, y, z), _('{mark} is not a piece (1-9, A-Z) or "."', mark=repr(mark)))
    if not shapes:
        raise document.error(_("the layers hold no piece"), "layers")
    for index in range(max(shapes) + 1):
        mark = PIECE_MARKS[index]
        if not shapes[index]:
            cause = _("piece {piece} is missing; number the pieces in order", piece=mark)
            raise document.error(cause, "layers")
        if loose := detached(shapes[index]):
            raise error_at(min(loose), _("piece {piece} is in more than one part", piece=mark))
    return [shapes[index] for index in sorted(shapes)]


def read_layers(document: Document, key: str) -> list[list[str]]:
    """Return the rows of each layer of the drawing under `key`. Raises `PuzzleError` if it is not one."""
    value = document.required(key)
    if isinstance(value, str) and "\n" in value:  # They are all in one string, with blank lines between.
        value = re.split(r"\n\n+", textwrap.dedent(value).strip("\n"))
    if not isinstance(value, list):
        raise document.error(_("{key} must be a list, with the rows of each layer", key=key), key)
    if len(value) > limits.GRID_SIDE:
        cause = _("there are more layers than the limit of {limit}", limit=limits.GRID_SIDE)
        raise document.error(cause, key)
    return [document.rows(key, layer, limits.GRID_SIDE) for layer in value]
