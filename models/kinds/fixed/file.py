"""The keys of a puzzle file for fixed axes: `layers`, and one of `axes` for each piece."""

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.voxels import AXES, Axis, Piece
from burrwood.engine.rules import tidy
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.interlock.layers import PIECE_MARKS, layers_of, read_shapes
from burrwood.models.text import quoted

# An axis may be spelt "+x", "x+" or "x".
_AXIS_SPELLINGS = {
    spelling: axis for name, axis in AXES.items() for spelling in (name, name[::-1], name.removeprefix("+"))
}


def parse_axis(text: str) -> Axis | None:
    """Return the axis that `text` names, or None if it names none."""
    return _AXIS_SPELLINGS.get(tidy(text).replace(" ", ""))


def read(document: Document) -> FixedAxes:
    """Return the rules that a file describes. Raises `PuzzleError` with the line of any mistake."""
    shapes = read_shapes(document)
    axes = document.required("axes")
    if not isinstance(axes, list):
        raise document.error(_('axes must be a list, such as ["+x", "-z"]'), "axes")
    if len(axes) < len(shapes):
        raise document.error(_("piece {piece} has no axis", piece=PIECE_MARKS[len(axes)]), "axes")
    if len(axes) > len(shapes):
        cause = _("there are more axes ({axes}) than pieces ({pieces})", axes=len(axes), pieces=len(shapes))
        raise document.error(cause, "axes")
    pieces = []
    for number, (voxels, text) in enumerate(zip(shapes, axes, strict=True), 1):
        axis = parse_axis(str(text))
        if axis is None:
            cause = _("{value} is not an axis; use +x, -x, +y, -y, +z or -z", value=quoted(text))
            raise document.error(cause, "axes", list(map(str, axes[:number])))
        pieces.append(Piece(frozenset(voxels), axis))
    return FixedAxes(pieces)


def write(rules: FixedAxes) -> dict[str, object]:
    """Return the keys and values from which `read` makes the same rules."""
    return {"axes": [str(piece.axis) for piece in rules.pieces], "layers": layers_of(rules.shapes)}
