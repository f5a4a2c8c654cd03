"""Starting the bundled program from a desktop, where no terminal shows what it prints.

A desktop gives a program no arguments, or the whole paths of the files that it is to open.
"""

import os
import sys
from pathlib import Path


def is_from_desktop(arguments: list[str]) -> bool:
    """Return whether this is the bundled program, started by a click and not by a typed command."""
    has_desktop = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    has_terminal = bool(sys.stdin and sys.stdin.isatty())
    are_paths = all(Path(argument).is_absolute() for argument in arguments)
    return hasattr(sys, "frozen") and has_desktop and are_paths and not has_terminal


def play(paths: list[str]) -> int:
    """Open the game as if the last of `paths` were dropped on its window, and return the exit status."""
    from burrwood.models.play.profile import Profile
    from burrwood.models.storage.data_dir import DataDir
    from burrwood.viewer.gl.context import NoGraphics
    from burrwood.viewer.gl.launch import play_in_window

    try:
        play_in_window(Profile(DataDir()), None, lambda app: app.drop(paths[-1]) if paths else None)
    except NoGraphics as missing:
        from burrwood.viewer.cli import output
        from burrwood.viewer.gl.message_box import show_error

        output.warn(str(missing))
        show_error(str(missing))
        return output.BAD_INPUT
    return 0
