"""The commands that move a camera, for any screen that shows a 3D scene."""

from functools import partial

from burrwood.viewer.scene.camera import Angles, Camera
from burrwood.viewer.scene.gestures import Gestures
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.keys import ARROWS

_ZOOM_STEP = 1.2
_TURN_DEGREES = 15
_TURN_SECONDS = 0.25
_PAN_POINTS = 40


def camera_commands(camera: Camera, gestures: Gestures) -> dict[str, Action]:
    """Return the actions that turn, pan and zoom, under their names in `keys.BINDINGS`."""
    commands: dict[str, Action] = {
        "zoom in": partial(camera.zoom, _ZOOM_STEP),
        "zoom out": partial(camera.zoom, 1 / _ZOOM_STEP),
        "reset view": camera.reset,
        "front": partial(camera.look_from, Angles(0, 0)),
        "side": partial(camera.look_from, Angles(90, 0)),
        "top": partial(camera.look_from, Angles(0, 90)),
    }
    for direction, (right, down) in ARROWS.items():
        turn = partial(gestures.turn, _TURN_DEGREES * right, _TURN_DEGREES * down, _TURN_SECONDS)
        commands[f"turn {direction}"] = turn
        commands[f"pan {direction}"] = partial(camera.pan, _PAN_POINTS * right, _PAN_POINTS * down)
    return commands
