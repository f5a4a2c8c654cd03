"""The orbit camera. It knows nothing of the game. Screen points run right and down from the top left."""

import math
from typing import NamedTuple

import numpy as np

from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.motion import Eased
from burrwood.viewer.scene.scene import Array, unit

_FOCAL_LENGTH = 2.1  # in picture heights: a 27 degree lens
_NEAREST, _FARTHEST = 0.3, 2.5  # zoom, as a share of the distance that fits everything in
_TURN, _TILT, _ZOOM, _PAN = 0, 1, 2, slice(3, 6)
_CIRCLE = np.array([(math.cos(a), math.sin(a), 0) for a in np.radians(range(0, 360, 10))])
_OUTWARD = np.array([(math.sin(a), math.cos(a)) for a in np.radians(range(-85, 86, 17))]).T


class Angles(NamedTuple):
    """Degrees. Turn 0 looks from -y and 90 from +x; tilt 90 looks straight down."""

    turn: float
    tilt: float

    @property
    def basis(self) -> Array:
        """Rows: right, up, forward."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        x, y, level, rise = math.sin(turn), -math.cos(turn), math.cos(tilt), math.sin(tilt)
        return np.array([(-y, x, 0), (-x * rise, -y * rise, level), (-x * level, -y * level, -rise)])


class View:
    """The camera at one instant, looking through the middle of `frame` in a picture of `size`."""

    def __init__(
        self, angles: Angles, target: Array, distance: float, size: tuple[float, float], frame: Rect
    ):
        self.angles, self.distance, self.size = angles, distance, size
        self.basis = angles.basis
        self.eye = target - self.basis[2] * distance
        self.focal = size[1] * _FOCAL_LENGTH
        self.middle = np.array(frame.centre)
        self.key = (angles, self.eye.tobytes(), size, frame.centre)

    def project(self, points: Array) -> Array:
        local = (points - self.eye) @ self.basis.T
        screen: Array = self.middle + local[..., :2] * (self.focal, -self.focal) / np.maximum(
            local[..., 2:], 0.01
        )
        return screen

    def ray(self, x: float, y: float) -> Array:
        """The direction from the eye through a screen point, scaled to go one unit forward."""
        across, down = ((x, y) - self.middle) / self.focal
        direction: Array = np.array([across, -down, 1]) @ self.basis
        return direction

    def on_level(self, x: float, y: float, height: float) -> Array:
        """Where a screen point falls on a level plane below the eye."""
        ray = unit(self.ray(x, y))
        point: Array = self.eye + ray * (height - self.eye[2]) / min(ray[2], -0.02)
        return point

    def matrix(self, near: float, far: float) -> Array:
        """From the world to OpenGL's clip space."""
        (width, height), (x, y) = self.size, self.middle
        lens = [
            (2 * self.focal / width, 0, 2 * x / width - 1, 0),
            (0, 2 * self.focal / height, 1 - 2 * y / height, 0),
            (0, 0, (far + near) / (far - near), -2 * far * near / (far - near)),
            (0, 0, 1, 0),
        ]
        world = np.eye(4)
        world[:3, :3], world[:3, 3] = self.basis, -self.basis @ self.eye
        matrix: Array = lens @ world
        return matrix


class Camera:
    """Fits its subject into the frame; zoom and pan start from that fit.

    The subject is given as `swept_circles`, so that it keeps its size on screen as it turns.
    """

    def __init__(self, default_angles: Angles, lowest_tilt: float, subject: Array) -> None:
        self._default = np.array([*default_angles, 1, 0, 0, 0])
        self._lowest_tilt = lowest_tilt
        self._orbit = Eased(self._default)
        self._subject = Eased(subject)
        self.size = (1280.0, 800.0)
        self._frame = Eased(np.array([0, 0, *self.size]))
        self._present: View | None = None

    @property
    def moving(self) -> bool:
        return self._orbit.moving or self._subject.moving or self._frame.moving

    @property
    def view(self) -> View:
        if self._present is None:
            self._present = self._view(self._orbit.value, self._subject.value, self._frame.value)
        return self._present

    def advance(self, seconds: float) -> None:
        self._present = None if self.moving else self._present
        for eased in (self._orbit, self._subject, self._frame):
            eased.advance(seconds)

    def fit_frame(self, size: tuple[float, float], frame: Rect, at_once: bool = False) -> None:
        """`frame` is the part of the picture that the interface leaves free."""
        self._frame.aim(np.array(frame), 0.35)
        if at_once or size != self.size:
            self._frame.advance(math.inf)
            self.size, self._present = size, None

    def follow(self, subject: Array) -> None:
        self._subject.aim(subject, 0.45)

    def reveal(self, points: Array) -> None:
        """Give up the player's zoom and pan if they leave any of `points` out of the picture."""
        screen = self._view(self._orbit.goal, self._subject.goal, self._frame.goal).project(points)
        if (screen < 0).any() or (screen > self.size).any():
            self._drop_zoom_and_pan()

    def turn(self, turn: float, tilt: float, seconds: float = 0.14) -> None:
        goal = self._orbit.goal.copy()
        goal[_TURN] += turn
        goal[_TILT] = min(90, max(self._lowest_tilt, goal[_TILT] + tilt))
        self._orbit.aim(goal, seconds)

    def look_from(self, angles: Angles) -> None:
        turn, tilt = self._orbit.goal[:2]
        self.turn((angles.turn - turn + 180) % 360 - 180, angles.tilt - tilt, 0.45)

    def reset(self) -> None:
        self.look_from(Angles(*self._default[:2]))
        self._drop_zoom_and_pan()

    def pan(self, right: float, down: float) -> None:
        """Carry the subject so many screen points."""
        view, goal = self.view, self._orbit.goal.copy()
        goal[_PAN] += np.array([-right, down]) @ view.basis[:2] * view.distance / view.focal
        self._aim_within_reach(goal, 0.14)

    def zoom(self, factor: float, toward: tuple[float, float] | None = None) -> None:
        """Come `factor` times nearer, keeping what is under the screen point `toward` in its place."""
        goal = self._orbit.goal.copy()
        view = self._view(goal, self._subject.goal, self._frame.goal)
        zoom = min(_FARTHEST, max(_NEAREST, goal[_ZOOM] / factor))
        if toward:
            goal[_PAN] += (view.ray(*toward) - view.basis[2]) * view.distance * (1 - zoom / goal[_ZOOM])
        goal[_ZOOM] = zoom
        self._aim_within_reach(goal, 0.25)

    def _drop_zoom_and_pan(self) -> None:
        self._orbit.aim(np.concatenate([self._orbit.goal[:2], self._default[2:]]), 0.45)

    def _aim_within_reach(self, goal: Array, seconds: float) -> None:
        circles = self._subject.goal
        reach = max(np.ptp(circles[:, 2]) / 2, circles[:, 3].max())
        goal[_PAN] *= reach / max(reach, np.linalg.norm(goal[_PAN]))
        self._orbit.aim(goal, seconds)

    def _view(self, orbit: Array, circles: Array, frame: Array) -> View:
        angles = Angles(orbit[_TURN], orbit[_TILT])
        centre = (circles[:, :3].min(axis=0) + circles[:, :3].max(axis=0)) / 2
        points = (circles[:, None, :3] - centre + circles[:, None, 3:] * _CIRCLE).reshape(-1, 3)
        right, up, depth = Angles(0, angles.tilt).basis @ points.T
        wide, tall = np.maximum(frame[2:], 1) / 2 / (self.size[1] * _FOCAL_LENGTH)
        # How far back the eye must be for each edge of the frame to clear every point.
        above, below = (up / tall - depth).max(), (-up / tall - depth).max()
        distance = max((above + below) / 2, (right / wide - depth).max(), -1.5 * depth.min())
        target = centre + angles.basis[1] * tall * (above - below) / 2 + orbit[_PAN]
        return View(angles, target, distance * orbit[_ZOOM], self.size, Rect(*frame))


def swept_circles(points: Array) -> Array:
    """The level circles (x, y, z, radius) that the outermost of `points` trace as they turn."""
    centre = (points[:, :2].min(axis=0) + points[:, :2].max(axis=0)) / 2
    profile = np.column_stack([points[:, 2], np.linalg.norm(points[:, :2] - centre, axis=1)])
    outermost = profile[(profile @ _OUTWARD).argmax(axis=0)]
    return np.column_stack([np.tile(centre, (len(outermost), 1)), outermost])
