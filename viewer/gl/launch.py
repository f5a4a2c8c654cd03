"""The command line's two ways into OpenGL. Each makes its context before it imports what needs one."""

import io
import math
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from burrwood.engine import Game, limits
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.printing import files
from burrwood.viewer.gl import loop
from burrwood.viewer.gl.context import open_window
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.scene.camera import Angles
from burrwood.viewer.scene.environments import environment_for

_OVERSAMPLED_PIXELS = 1_100_000  # a larger picture is sharp enough as it is, and would take too much memory


def open_game(profile: Profile, session: Session | None) -> Any:
    """The `GameWindow`, ready for pyglet's loop."""
    settings = profile.settings
    window = open_window(
        caption="Burrwood",
        resizable=True,
        file_drops=True,
        size=(settings.window_width, settings.window_height),
    )

    from burrwood.viewer.gl.adaptive_renderer import AdaptiveRenderer
    from burrwood.viewer.gl.window import GameWindow
    from burrwood.viewer.screens.app import App

    sys.setswitchinterval(0.0005)  # so that work on another thread holds up this one only briefly
    # On a first run the driver compiles shaders for a second, which is time enough to carve the puzzle.
    with ThreadPoolExecutor(1) as carver:
        app = carver.submit(App, profile, session)
        adaptive_renderer = AdaptiveRenderer()
        if session:
            adaptive_renderer.warm_up(window.get_framebuffer_size())
    return GameWindow(window, app.result(), adaptive_renderer)


def play_in_window(profile: Profile, session: Session | None) -> None:
    game = open_game(profile, session)
    try:
        loop.run(game.window)
    finally:
        game.app.close()
        if not game.window.fullscreen:
            width, height = (
                max(1, round(side / game.window.scale)) for side in game.window.get_framebuffer_size()
            )
            if (width, height) != (profile.settings.window_width, profile.settings.window_height):
                profile.change(window_width=width, window_height=height)
        game.window.close()


def render_to_file(
    game: Game[Any, Any],
    path: Path,
    size: str,
    turn: float | None,
    tilt: float | None,
    zoom: float,
    puzzle_id: str = "",
    **look: Any,
) -> int:
    """Write a PNG of the position or a GIF of the moves. Returns the number of frames."""
    animated = path.suffix.lower() == ".gif"
    if not animated and path.suffix.lower() != ".png":
        raise PuzzleError(_("the picture's name must end in .png or .gif"))
    files.check_target(path, force=True)
    width, height = _picture_size(size)
    presenter = presenter_for(game.rules)
    angles = Angles(
        presenter.default_angles.turn if turn is None else turn,
        presenter.default_angles.tilt if tilt is None else tilt,
    )
    if not (math.isfinite(angles.turn) and presenter.lowest_tilt <= angles.tilt <= 90 and 0.4 <= zoom <= 3):
        cause = _(
            "--turn must be a number, --tilt from {lowest:g} to 90, and --zoom from 0.4 to 3",
            lowest=presenter.lowest_tilt,
        )
        raise PuzzleError(cause)
    if any(value is not None and value is not False for value in look.values()):
        from burrwood.viewer.kinds.interlock.options import inspect

        inspect(presenter, presenter.pose(game.states), **look)

    window = open_window(visible=False)
    from burrwood.viewer.gl import pictures
    from burrwood.viewer.gl.render_resources import RenderResources

    frames = pictures.frames_of(presenter, game.states) if animated else [(presenter.pose(game.states), 0.0)]
    if len(frames) * width * height > limits.GIF_PIXELS:
        raise PuzzleError(
            _("{count} frames of this size are too many for a GIF; give a smaller --size", count=len(frames))
        )
    oversampling = 2 if width * height * (4 if animated else 1) <= _OVERSAMPLED_PIXELS else 1
    poses = [pose for pose, _time in frames]
    scenes, view = pictures.compose(
        presenter, poses, environment_for(puzzle_id), (width, height), angles, zoom
    )
    shots = pictures.photograph(RenderResources(), scenes, view, oversampling)
    file = io.BytesIO()
    if animated:
        first, *rest = pictures.in_one_palette(shots)
        durations = [round(seconds * 1000) for _pose, seconds in frames]
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations if rest else 0, loop=0)
    else:
        (still,) = shots
        still.save(file, "PNG")
    window.close()
    files.write(path, file.getvalue(), force=True)
    return len(frames)


def _picture_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match or not all(16 <= int(side) <= limits.PICTURE_SIDE for side in match.groups()):
        raise PuzzleError(
            _("--size must be like 1280x800, from 16 to {limit} a side", limit=limits.PICTURE_SIDE)
        )
    return int(match[1]), int(match[2])
