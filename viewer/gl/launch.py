"""Starting the game in a window. The context is made before the modules that need one are imported."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.viewer.gl import loop
from burrwood.viewer.gl.context import open_window

if TYPE_CHECKING:
    from burrwood.viewer.gl.window import GameWindow
    from burrwood.viewer.screens.app import App

# The longest that work on another thread holds up this one. Windows rounds the wait down to whole
# milliseconds, and with a wait of none the threads would interrupt each other without pause.
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0005


def open_game(profile: Profile, session: Session | None) -> "GameWindow":
    """Return the game's window, at `session` or else at the gallery. Raises `NoGraphics`."""
    settings = profile.settings
    window = open_window(
        caption="Burrwood",
        resizable=True,
        file_drops=True,
        size=(settings.window_width, settings.window_height),
    )

    from burrwood.viewer.gl.adaptive_renderer import AdaptiveRenderer
    from burrwood.viewer.gl.passes import finish
    from burrwood.viewer.gl.window import GameWindow
    from burrwood.viewer.screens.app import App

    gc.freeze()  # A full collection would otherwise search every loaded module, for a frame or two.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # On a first run the driver compiles shaders for a second, which is time enough to carve the puzzle.
    with ThreadPoolExecutor(1) as carver:
        app = carver.submit(App, profile, session, works_ahead=True)
        carver.submit(__import__, "numpy.ma")  # `np.unique` would import it in the midst of the first move
        adaptive_renderer = AdaptiveRenderer()
        if session:
            finish(adaptive_renderer.warm_up(window.get_framebuffer_size(), settings.quality))
    return GameWindow(window, app.result(), adaptive_renderer)


def play_in_window(
    profile: Profile, session: Session | None, on_start: Callable[["App"], object] = lambda _app: None
) -> None:
    """Open the window, call `on_start`, and return when the player closes it. Raises `NoGraphics`."""
    game = open_game(profile, session)
    try:
        on_start(game.app)
        loop.run(game.window)
    finally:
        game.close()
