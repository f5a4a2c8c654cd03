"""The orbit camera. It knows nothing of the game. Screen points run right and down from the top left."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from burrwood.models.geometry.motion.angles import Angles as Angles
from burrwood.models.geometry.motion.easing import smooth
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.motion import Eased
from burrwood.viewer.scene.scene import Array, unit

_FOCAL_LENGTH = 2.1  # In picture heights, which makes a lens of 27 degrees.

# The limits of zoom, as shares of the distance at which the subject fits.
_NEAREST = 0.3
_FARTHEST = 2.5

_HAND_SECONDS = 0.14  # How far the view lags behind a drag.
_COMMAND_SECONDS = 0.45
_FOLLOW_SECONDS = 0.9
_MAKING_ROOM_SECONDS = 0.4
_SPIN_SECONDS = 6.0

_PASSING_MARGIN = 20  # The screen points that stay between a moving piece and the edge of the picture.

# The columns of the orbit, which is all that the player controls.
_TURN = 0
_TILT = 1
_ZOOM = 2
_PAN = slice(3, 6)

# The columns of a swept circle.
_CENTRE = slice(0, 3)
_HEIGHT = 2
_RADIUS = 3

_UNIT_CIRCLE = np.array([(math.cos(angle), math.sin(angle), 0) for angle in np.radians(range(0, 360, 10))])
_PROFILE_DIRECTIONS = np.array([(math.sin(tilt), math.cos(tilt)) for tilt in np.radians(range(-85, 86, 17))])
_HULL_DIRECTIONS = np.array([way for way in product((-2, -1, 0, 1, 2), repeat=3) if 2 in map(abs, way)])


class View:
    """The camera at one instant, looking through the middle of `frame` in a picture of `size`.

    `focal` is the focal length in screen points. Views with an equal `key` give the same picture.
    """

    def __init__(
        self, angles: Angles, target: Array, distance: float, size: tuple[float, float], frame: Rect
    ):
        self.angles = angles
        self.distance = distance
        self.size = size
        self.frame = frame
        self.basis = angles.basis
        self.eye = target - self.basis[2] * distance
        self.focal = size[1] * _FOCAL_LENGTH
        self.middle = np.array(frame.centre)
        self.key = (angles, self.eye.tobytes(), size, frame.centre)

    def project(self, points: Array) -> Array:
        """Return where points of the world fall on the screen."""
        local = (points - self.eye) @ self.basis.T
        depths = np.maximum(local[..., 2:], 0.01)
        screen: Array = self.middle + local[..., :2] * (self.focal, -self.focal) / depths
        return screen

    def is_in_frame(self, points: Array, margin: float = 0.0) -> Array:
        """Return whether each point of the world shows at least `margin` screen points inside the frame."""
        reach = np.array([self.frame.width, self.frame.height]) / 2 - margin
        return np.asarray((np.abs(self.project(points) - self.middle) <= reach).all(axis=-1))

    def points_per_unit(self, point: Array) -> float:
        """Return how many screen points a unit of the world spans at the depth of `point`."""
        return self.focal / max(float((point - self.eye) @ self.basis[2]), 0.01)

    def ray(self, x: float, y: float) -> Array:
        """Return the direction from the eye through a screen point, scaled to go one unit forward."""
        across, down = ((x, y) - self.middle) / self.focal
        direction: Array = np.array([across, -down, 1]) @ self.basis
        return direction

    def on_level(self, x: float, y: float, height: float) -> Array:
        """Return where a screen point falls on a level plane below the eye."""
        ray = unit(self.ray(x, y))
        point: Array = self.eye + ray * (height - self.eye[2]) / min(ray[2], -0.02)
        return point

    def matrix(self, near: float, far: float) -> Array:
        """Return the matrix from the world to OpenGL's clip space."""
        width, height = self.size
        x, y = self.middle
        lens = [
            (2 * self.focal / width, 0, 2 * x / width - 1, 0),
            (0, 2 * self.focal / height, 1 - 2 * y / height, 0),
            (0, 0, (far + near) / (far - near), -2 * far * near / (far - near)),
            (0, 0, 1, 0),
        ]
        world = np.eye(4)
        world[:3, :3] = self.basis
        world[:3, 3] = -self.basis @ self.eye
        matrix: Array = lens @ world
        return matrix


class Framing(NamedTuple):
    """What the camera is to show."""

    subject: Array
    """The `swept_circles` of what the camera turns about. So it keeps its size on screen as it turns."""

    extras: Array | None = None
    """More points to keep in the frame. The camera makes room for them only as far as it must."""

    backdrop: Array | None = None
    """Points to keep in the frame that turn with the camera, so that they never make it move. Each is how
    far to the right, up and forward it is from the middle of the subject."""

    passing: Array | None = None
    """Points through which something is about to move. They need only be in the picture, and the camera
    backs straight away if they are not."""

    needed: Array | None = None
    """The player's zoom and pan are given up if they show none of these points."""

    topic: object = None
    """What kind of picture this is. While that stays the same, a view that the player has zoomed or
    panned holds still."""


class Camera:
    """Fits a subject into the frame. The player's zoom and pan start from that fit."""

    def __init__(self, default_angles: Angles, lowest_tilt: float, subject: Array) -> None:
        self.size = (1280.0, 800.0)
        self._default_orbit = np.array([*default_angles, 1, 0, 0, 0])
        self._lowest_tilt = lowest_tilt
        self._framing = Framing(subject)
        self._orbit = Eased(self._default_orbit)
        self._subject = Eased(subject)
        self._extras = Eased(_outermost(None, centre_of(subject)))
        self._backdrop = Eased(_outermost(None, np.zeros(3)))
        self._backing = Eased(np.ones(1))
        self._present: Array | None = None
        self._height = Eased(np.zeros(1))
        self._frame = Eased(np.array([0, 0, *self.size]))
        self._fit = (self._subject, self._extras, self._backdrop, self._backing)
        self._eased = (self._orbit, *self._fit, self._height, self._frame)
        self._spin_seconds: float | None = None  # Since the spin began. It is negative during the delay.
        self._cached_view: View | None = None

    @property
    def moving(self) -> bool:
        """Whether the view is still changing."""
        return self._spin_seconds is not None or any(eased.moving for eased in self._eased)

    @property
    def view(self) -> View:
        """The view at this instant."""
        if self._cached_view is None:
            orbit, *rest = (eased.value for eased in self._eased)
            self._cached_view = self._view(orbit + self._spun, *rest)
        return self._cached_view

    @property
    def is_adjusted(self) -> bool:
        """Whether the player has zoomed or panned."""
        return not np.array_equal(self._orbit.goal[_ZOOM:], self._default_orbit[_ZOOM:])

    @property
    def turn_at_rest(self) -> float:
        """The turn, in degrees, at which the camera will come to rest."""
        return float(self._orbit.goal[_TURN])

    def advance(self, seconds: float) -> None:
        """Let time pass. An infinite time brings the camera to rest."""
        if self.moving:
            self._cached_view = None
        for eased in self._eased:
            eased.advance(seconds)
        if self._spin_seconds is not None:
            self._spin_seconds += seconds
            if self._spin_seconds >= _SPIN_SECONDS:
                self._spin_seconds = None

    def fit_frame(self, size: tuple[float, float], frame: Rect, at_once: bool = False) -> None:
        """Set the size of the picture, and the `frame` within it that the interface leaves free."""
        self._frame.aim(np.array(frame), 0.35)
        if at_once or size != self.size:
            self._frame.advance(math.inf)
            self._cached_view = None
        self.size = size

    def follow(self, framing: Framing, present: Array | None = None) -> None:
        """Glide to another framing, unless the player has zoomed or panned to a view that still serves.

        `present` holds the points that are passing as they are now. The camera does not back away for what
        the player has already dragged out of the picture.
        """
        self._present = present
        is_new_topic = framing.topic != self._framing.topic
        self._framing = framing
        self._height.aim(np.zeros(1), _FOLLOW_SECONDS)
        if is_new_topic or not self.is_adjusted:
            before = self._view_at_rest()
            was_still = not any(eased.moving for eased in self._fit)
            self._aim_at_framing()
            if was_still and np.allclose(before.eye, self._view_at_rest().eye):
                for eased in self._fit:
                    eased.advance(math.inf)
        elif framing.needed is not None and not self._is_in_picture(framing.needed).any():
            self._drop_zoom_and_pan()

    def rise(self, by: float) -> None:
        """Go up at once with a subject that has been lifted, until the next call of `follow`."""
        self._height.shift(np.array([by]))
        self._cached_view = None

    def reveal(self, points: Array) -> None:
        """Give up the player's zoom and pan if they leave any of `points` out of the frame."""
        if self.is_adjusted and not self._view_at_rest().is_in_frame(points).all():
            self._drop_zoom_and_pan()

    def spin(self, delay: float) -> None:
        """After `delay` seconds, go slowly once round the subject. Any use of the camera stops that."""
        self.stop_spin()
        self._spin_seconds = -delay

    def stop_spin(self) -> None:
        """Stay where the spin has come to, if there is one."""
        if self._spin_seconds is not None:
            self._orbit.shift(self._spun)
            self._spin_seconds = None

    def turn(self, turn: float, tilt: float, seconds: float = _HAND_SECONDS) -> None:
        """Orbit by so many degrees."""
        self.stop_spin()
        goal = self._orbit.goal.copy()
        goal[_TURN] += turn
        goal[_TILT] = min(90, max(self._lowest_tilt, goal[_TILT] + tilt))
        self._orbit.aim(goal, seconds)

    def look_from(self, angles: Angles) -> None:
        """Orbit to `angles` by the shorter way."""
        self.stop_spin()
        turn, tilt = self._orbit.goal[:_ZOOM]
        self.turn((angles.turn - turn + 180) % 360 - 180, angles.tilt - tilt, _COMMAND_SECONDS)

    def reset(self) -> None:
        """Go back to the default angles, with no zoom or pan."""
        self.look_from(Angles(*self._default_orbit[:_ZOOM]))
        self._drop_zoom_and_pan()

    def pan(self, right: float, down: float) -> None:
        """Carry the subject so many screen points."""
        self.stop_spin()
        view = self.view
        goal = self._orbit.goal.copy()
        goal[_PAN] += np.array([-right, down]) @ view.basis[:2] * view.distance / view.focal
        self._aim_within_reach(goal, _HAND_SECONDS)

    def zoom(self, factor: float, toward: tuple[float, float] | None = None) -> None:
        """Come `factor` times nearer, keeping what is under the screen point `toward` in its place."""
        self.stop_spin()
        view = self._view_at_rest()
        goal = self._orbit.goal.copy()
        zoom = min(_FARTHEST, max(_NEAREST, goal[_ZOOM] / factor))
        if toward:
            goal[_PAN] += (view.ray(*toward) - view.basis[2]) * view.distance * (1 - zoom / goal[_ZOOM])
        goal[_ZOOM] = zoom
        self._aim_within_reach(goal, 0.25)

    @property
    def _unadjusted_orbit(self) -> Array:
        """The orbit at rest, without the player's zoom and pan."""
        return np.concatenate([self._orbit.goal[:_ZOOM], self._default_orbit[_ZOOM:]])

    @property
    def _spun(self) -> Array:
        """What the spin adds to the orbit."""
        spun = np.zeros(len(self._default_orbit))
        spun[_TURN] = 360 * smooth((self._spin_seconds or 0) / _SPIN_SECONDS)
        return spun

    def _aim_at_framing(self) -> None:
        framing = self._framing
        self._subject.aim(framing.subject, _FOLLOW_SECONDS)
        self._extras.aim(_outermost(framing.extras, centre_of(framing.subject)), _FOLLOW_SECONDS)
        self._backdrop.aim(_outermost(framing.backdrop, np.zeros(3)), _FOLLOW_SECONDS)
        if framing.passing is None:
            self._backing.aim(np.ones(1), _FOLLOW_SECONDS)
        else:
            accepted = 1 if self._present is None else self._backing_for(self._present)
            backing = max(1, self._backing_for(framing.passing) / accepted)
            self._backing.aim(np.array([backing]), _MAKING_ROOM_SECONDS)

    def _backing_for(self, points: Array) -> float:
        """Return by what factor the camera must back away from its fit to have `points` in the picture."""
        fit = self._subject.goal, self._extras.goal, self._backdrop.goal
        view = self._view(self._unadjusted_orbit, *fit, np.ones(1), np.zeros(1), self._frame.goal)
        local = (points - view.eye) @ view.basis.T * (1, -1, 1)
        room = np.where(local[:, :2] < 0, view.middle, self.size - view.middle) - _PASSING_MARGIN
        shortfalls = np.abs(local[:, :2]) * view.focal / np.maximum(room, 1) - local[:, 2:]
        return float(1 + shortfalls.max(initial=0) / view.distance)

    def _drop_zoom_and_pan(self) -> None:
        self._orbit.aim(self._unadjusted_orbit, _COMMAND_SECONDS)
        self._aim_at_framing()

    def _aim_within_reach(self, goal: Array, seconds: float) -> None:
        """Aim at an orbit, with its pan cut short so that the player cannot lose the subject."""
        circles = self._subject.goal
        reach = max(
            np.ptp(circles[:, _HEIGHT]) / 2,
            circles[:, _RADIUS].max(),
            np.ptp(self._extras.goal, axis=0).max() / 2,
            np.abs(self._backdrop.goal).max(),
        )
        goal[_PAN] *= reach / max(reach, np.linalg.norm(goal[_PAN]))
        self._orbit.aim(goal, seconds)

    def _is_in_picture(self, points: Array) -> Array:
        """Return whether each point will be in the picture at rest."""
        screen = self._view_at_rest().project(points)
        return np.asarray(((screen >= 0) & (screen <= self.size)).all(axis=1))

    def _view_at_rest(self) -> View:
        return self._view(*(eased.goal for eased in self._eased))

    def _view(
        self,
        orbit: Array,
        circles: Array,
        extras: Array,
        backdrop: Array,
        backing: Array,
        height: Array,
        frame: Array,
    ) -> View:
        """Return the nearest view that has the circles and all the points in the frame, zoomed and panned.

        Each edge of the frame is a plane through the eye. A point at `up` and `depth` from the centre is
        under the top edge if the eye is at least `up / slope - depth` back, where `slope` is the tangent
        of half the frame's angle. Sliding the eye trades the room at one edge for that at the opposite one.
        """
        angles = Angles(orbit[_TURN], orbit[_TILT])
        centre = centre_of(circles)
        slopes = np.maximum(frame[2:], 1) / 2 / (self.size[1] * _FOCAL_LENGTH)

        def distances_needed(local: Array) -> Array:
            """Return a row for the right and top edges, and one for the left and bottom edges."""
            lateral, depth = local[:, :2] / slopes, local[:, 2:]
            return np.array([(lateral - depth).max(axis=0), (-lateral - depth).max(axis=0)])

        rims = circles[:, None, _CENTRE] - centre + circles[:, None, _RADIUS:] * _UNIT_CIRCLE
        rims = rims.reshape(-1, 3) @ Angles(0, angles.tilt).basis.T
        everything = np.concatenate([rims, (extras - centre) @ angles.basis.T, backdrop])
        for_subject = distances_needed(rims)
        for_all = distances_needed(everything)
        distance = max(for_all.mean(axis=0).max(), -1.5 * everything[:, 2].min())
        # The subject is centred, as far as the extras allow.
        centring = (for_subject[0] - for_subject[1]) / 2
        slide = np.clip(centring, for_all[0] - distance, distance - for_all[1]) * slopes
        target = centre + slide @ angles.basis[:2] + orbit[_PAN] + (0, 0, height[0])
        return View(angles, target, distance * backing[0] * orbit[_ZOOM], self.size, Rect(*frame))


def swept_circles(points: Array) -> Array:
    """Return the level circles that the outermost of `points` trace as they turn about their middle.

    Each row is the x, y and z of a centre, and a radius. The number of rows is always the same, so one
    set of circles can be eased into another.
    """
    centre = (points[:, :2].min(axis=0) + points[:, :2].max(axis=0)) / 2
    profile = np.column_stack([points[:, 2], np.linalg.norm(points[:, :2] - centre, axis=1)])
    outermost = profile[(profile @ _PROFILE_DIRECTIONS.T).argmax(axis=0)]
    return np.column_stack([np.tile(centre, (len(outermost), 1)), outermost])


def centre_of(circles: Array) -> Array:
    """Return the point that the camera turns about, given the `swept_circles` of its subject."""
    return np.asarray((circles[:, _CENTRE].min(axis=0) + circles[:, _CENTRE].max(axis=0)) / 2)


def _outermost(points: Array | None, centre: Array) -> Array:
    """Return the farthest point in each of a fixed set of directions, so that they can be eased."""
    points = centre[None] if points is None else np.concatenate([centre[None], points])
    return np.asarray(points[(points @ _HULL_DIRECTIONS.T).argmax(axis=0)])
