"""The work of `burrwood render`. It checks its options before it opens an OpenGL context."""

import io
import math
import re
from pathlib import Path
from typing import Any

from burrwood.engine import Game, limits
from burrwood.models import PuzzleError
from burrwood.models.api import destination
from burrwood.models.i18n import _
from burrwood.viewer.gl.context import open_window
from burrwood.viewer.kinds.registry import presenter_for, view_of
from burrwood.viewer.scene.camera import Angles
from burrwood.viewer.scene.environments import environment_for
from burrwood.viewer.scene.presenter import Presenter


def render_to_file(
    game: Game[Any, Any],
    path: Path,
    size: str,
    turn: float | None,
    tilt: float | None,
    zoom: float,
    puzzle_id: str = "",
    force: bool = False,
    obstacle: object = None,
    **inspection: Any,
) -> int:
    """Writes a PNG of the position or a GIF of the moves, and returns the number of frames.

    `obstacle` is what stopped the last move that was tried, if anything did.

    `puzzle_id` chooses the table, and `inspection` holds the options that look inside a puzzle. Raises
    PuzzleError for a bad option or a file that exists without `force`, and NoGraphics if there is no OpenGL.
    """
    is_animated = path.suffix.lower() == ".gif"
    if not is_animated and path.suffix.lower() != ".png":
        raise PuzzleError(_("the picture's name must end in .png or .gif"))
    destination.check_target(path, force)
    width, height = _picture_size(size)
    presenter = presenter_for(game.rules)
    angles = _checked_angles(presenter, turn, tilt, zoom)
    if any(value is not None and value is not False for value in inspection.values()):
        inspect = view_of(game.rules).inspect
        if inspect is None:
            raise PuzzleError(_("only interlocking puzzles have an inside to look at"))
        inspect(presenter, game, angles, obstacle, **inspection)

    window = open_window(visible=False)
    # These load pyglet's OpenGL, which must wait until it is known whether there is a display.
    from burrwood.viewer.gl import pictures
    from burrwood.viewer.gl.render_resources import RenderResources

    frames = pictures.frames_of(presenter, game.states) if is_animated else [(presenter.pose(game.states), 0)]
    if len(frames) * width * height > limits.GIF_PIXELS:
        raise PuzzleError(
            _("{count} frames of this size are too many for a GIF; give a smaller --size", count=len(frames))
        )
    poses = [pose for pose, _seconds in frames]
    scenes, view = pictures.compose(
        presenter, poses, environment_for(puzzle_id), (width, height), angles, zoom
    )
    shots = pictures.photograph(RenderResources(), scenes, view)
    file = io.BytesIO()
    if is_animated:
        first, *rest = pictures.in_one_palette(shots)
        durations = [round(seconds * 1000) for _pose, seconds in frames]
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations if rest else 0, loop=0)
    else:
        (still,) = shots
        still.save(file, "PNG")
    window.close()
    destination.write(path, file.getvalue(), force)
    return len(frames)


def _checked_angles(presenter: Presenter, turn: float | None, tilt: float | None, zoom: float) -> Angles:
    """Returns the camera's angles, with the puzzle's usual ones for any that was not given."""
    usual = presenter.default_angles
    angles = Angles(usual.turn if turn is None else turn, usual.tilt if tilt is None else tilt)
    if not (math.isfinite(angles.turn) and presenter.lowest_tilt <= angles.tilt <= 90 and 0.4 <= zoom <= 3):
        cause = _(
            "--turn must be a number, --tilt from {lowest:g} to 90, and --zoom from 0.4 to 3",
            lowest=presenter.lowest_tilt,
        )
        raise PuzzleError(cause)
    return angles


def _picture_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match or not all(16 <= int(side) <= limits.PICTURE_SIDE for side in match.groups()):
        raise PuzzleError(
            _("--size must be like 1280x800, from 16 to {limit} a side", limit=limits.PICTURE_SIDE)
        )
    return int(match[1]), int(match[2])
