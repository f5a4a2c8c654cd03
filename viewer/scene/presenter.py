"""What each kind of puzzle offers so that it can be shown, in the window or in a picture."""

from collections.abc import Sequence
from typing import Any, Protocol

from burrwood.viewer.scene.camera import Angles
from burrwood.viewer.scene.scene import Array, Scene


class Presenter(Protocol):
    """A pose is an array that says where each moving part is. It is drawing state, never game state."""

    default_angles: Angles
    lowest_tilt: float

    def pose(self, states: Sequence[Any]) -> Array:
        """The pose at rest after `states`, which run from the start of the game."""

    def between(self, start: Array, end: Array, share: float) -> Array: ...

    def seconds(self, start: Array, end: Array) -> float: ...

    def subject(self, *poses: Array) -> Array:
        """The `swept_circles` that the camera must keep in its frame."""

    def corners(self, pose: Array) -> Array:
        """Points that must be in sight after a move, whatever the zoom was."""

    def scene(self, pose: Array, marks_over: Sequence[Array] = ()) -> Scene: ...
