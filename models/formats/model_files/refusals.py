"""The limits and the errors that the readers of 3D models share."""

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _


def check_faces(count: int) -> None:
    """Raise `PuzzleError` if a mesh has more triangles than the limit."""
    if count > limits.MESH_FACES:
        raise PuzzleError(_("the mesh has more faces than the limit of {limit}", limit=limits.MESH_FACES))


def check_placements(count: int) -> None:
    """Raise `PuzzleError` if a scene places more than the limit, which also ends a ring of nodes."""
    if count > limits.MODEL_PLACEMENTS:
        raise PuzzleError(
            _(
                "the scene has more parts than the limit of {limit}, or a part that holds itself",
                limit=limits.MODEL_PLACEMENTS,
            )
        )


def cut_short() -> PuzzleError:
    """Return the error for a file that ends before all that it announces."""
    return PuzzleError(_("the file is cut short"))


def bad_line(number: int) -> PuzzleError:
    """Return the error for a line of a text file that lacks the numbers that it should have."""
    return PuzzleError(_("line {line} has a missing or wrong number", line=number))


def bad_scene() -> PuzzleError:
    """Return the error for a scene whose parts are not as its format requires, or name what is not there."""
    return PuzzleError(_("the file's description of its scene is damaged"))


def not_of_format(name: str) -> PuzzleError:
    """Return the error for a file that is not what its ending says."""
    return PuzzleError(_("this is not a file in the {format} format", format=name))


def unread_feature(name: str) -> PuzzleError:
    """Return the error for a sound file whose shape depends on something that we do not read."""
    return PuzzleError(
        _("the model uses {feature}, which Burrwood does not read; export it without that", feature=name)
    )
