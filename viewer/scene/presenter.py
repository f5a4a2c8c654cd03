"""What each kind of puzzle offers so that it can be shown, in the window or in a picture."""

from collections.abc import Sequence
from typing import Any, Protocol

from burrwood.viewer.scene.camera import Angles, Framing
from burrwood.viewer.scene.scene import Array, Scene


class Presenter(Protocol):
    """Turns the engine's states into poses, and poses into scenes.

    A pose is an array that says where each moving part is. It is drawing state, never game state.
    The methods that have a body suit a puzzle that stays in one place. Inherit them, or replace them.
    """

    default_angles: Angles
    lowest_tilt: float

    def pose(self, states: Sequence[Any]) -> Array:
        """Return the pose at rest after `states`, which run from the start of the game."""

    def between(self, start: Array, end: Array, share: float) -> Array:
        """Return the pose when `share` (0 to 1) of the time from `start` to `end` has passed."""

    def seconds(self, start: Array, end: Array) -> float:
        """Return how long the animation from `start` to `end` takes."""

    def subject(self, *poses: Array) -> Array:
        """Return the `swept_circles` of everything that a picture of these poses must hold."""

    def corners(self, pose: Array) -> Array:
        """Return the points that must all be in sight after a move, whatever the player's zoom was."""

    def scene(self, pose: Array, marks_over: Sequence[Array] = ()) -> Scene:
        """Return what there is to draw for `pose`, with `marks_over` added."""

    def arrival(self, start: Array, end: Array) -> float:
        """Return how many seconds into an animation the move itself is over, and only tidying remains."""
        return self.seconds(start, end)

    def framing(self, pose: Array, on_the_way: Sequence[Array]) -> Framing:
        """Return what the camera shows as the parts pass through some poses, and come to rest in `pose`."""
        return Framing(self.subject(pose))

    def stay_in_one_view(self) -> None:
        """Keep all later poses close together, for a camera that does not follow them."""
        return

    def rubbing(self, before: Array, after: Array) -> dict[int, float]:
        """Return how far each piece slid against wood between two frames. Pieces are numbered from 1."""
        return {}

    def landed(self, before: Array, after: Array) -> tuple[int, ...]:
        """Return the pieces that touched down on the table between two frames."""
        return ()
