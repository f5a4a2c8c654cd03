"""The keys of a puzzle file for free moves: `layers`, with `rules = "free"` or `"turning"` and its `play`."""

from contextlib import suppress

from burrwood.engine import limits
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.turns import MOST_PLAY
from burrwood.engine.interlock.voxels import detached, minus
from burrwood.engine.rules import tidy
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.interlock.layers import layers_of, read_shapes

FREE = "free"
TURNING = "turning"


def read(document: Document) -> FreeMoves:
    """Return the rules that a file describes. Raises `PuzzleError` with the line of any mistake."""
    shapes = read_shapes(document)
    if document.values.get("axes"):
        raise document.error(_('pieces have no axes under rules = "free"; remove one of the two'), "axes")
    if tidy(str(document.values["rules"])) == FREE:
        if "play" in document.values:
            raise document.error(_('play needs rules = "turning"'), "play")
        return FreeMoves(shapes)
    try:
        return FreeMoves(shapes, play=checked_play(document.values.get("play", 0)))
    except PuzzleError as error:
        raise document.error(str(error), "play") from None


def checked_play(value: object) -> float:
    """Return a play, to the thousandth. Raises `PuzzleError` unless `value` is a number within the limits."""
    with suppress(ValueError):
        if 0 <= (play := float(str(value).replace(",", "."))) <= MOST_PLAY:
            return abs(round(play, 3))
    raise PuzzleError(_("the play must be a number from 0 to {most}", most=MOST_PLAY))


def rules_name(rules: FreeMoves) -> str:
    """Return the value of the key `rules`."""
    return FREE if rules.play is None else TURNING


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
    return {
        "rules": rules_name(rules),
        **({"play": rules.play} if rules.play else {}),
        "layers": layers_of(rules.shapes),
    }
