"""The keys of a puzzle file for free moves: `layers`, with `rules = "free"`."""

from burrwood.engine import limits
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import detached, minus
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.interlock.layers import layers_of, read_shapes


def read(document: Document) -> FreeMoves:
    """Return the rules that a file describes. Raises `PuzzleError` with the line of any mistake."""
    shapes = read_shapes(document)
    if document.values.get("axes"):
        raise document.error(_('pieces have no axes under rules = "free"; remove one of the two'), "axes")
    return FreeMoves(shapes)


def write(rules: FreeMoves) -> dict[str, object]:
    """Return the keys and values from which `read` makes the same rules.

    Raises `PuzzleError` for a puzzle from a BurrTools file that is more than our format can hold.
    """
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
    return {"rules": "free", "layers": layers_of(rules.shapes)}
