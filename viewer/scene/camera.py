"""The orbit camera. It knows nothing of the game. Screen points run right and down from the top left."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from burrwood.models.geometry.motion.easing import smooth
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.motion import Eased
from burrwood.viewer.scene.scene import Array, unit

_FOCAL_LENGTH = 2.1  # In picture heights, which makes a lens of 27 degrees.

# The limits of zoom, as shares of the distance at which the subject fits.
_NEAREST = 0.3
_FARTHEST = 2.5

# A still camera is calmer, and lets only part of the picture be redrawn. So it stays while the wood is
# some screen points inside the frame, and the core is this large and this central, as shares of the frame.
_LEAST_MARGIN = 4
_COMFORTABLE_SPAN = 0.6
_MOST_OFF_CENTRE = 0.1

_SMALLEST_SPAN = 0.54  # The share of the frame below which the camera does not let a core shrink.
_CROPPED_SPAN = 0.51  # The share for the sake of which it leaves extras out of the frame.
_BISECTIONS = 7

_HAND_SECONDS = 0.14  # How far the view lags behind a drag.
_COMMAND_SECONDS = 0.45
_FOLLOW_SECONDS = 0.9
_RISE_SECONDS = 0.4
_SPIN_SECONDS = 6.0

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


class Angles(NamedTuple):
    """A direction of view in degrees. Turn 0 looks from -y and 90 from +x; tilt 90 looks straight down."""

    turn: float
    tilt: float

    @property
    def basis(self) -> Array:
        """The unit vectors that point right, up and forward in the picture, as rows."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        x, y = math.sin(turn), -math.cos(turn)
        level, rise = math.cos(tilt), math.sin(tilt)
        return np.array([(-y, x, 0), (-x * rise, -y * rise, level), (-x * level, -y * level, -rise)])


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

    core: Array | None = None
    wood: Array | None = None
    """The points of the subject, and those of everything to be framed, with no room round them. Give both
    to let the camera stay where it is for as long as that shows them well."""

    essentials: Array | None = None
    """The points to keep in the frame at any cost. Given these and a `core`, the camera leaves out as much
    of the other extras as it must to keep the core large."""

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
        self._extras = Eased(_extras_of(self._framing))
        self._height = Eased(np.zeros(1))
        self._frame = Eased(np.array([0, 0, *self.size]))
        self._eased = (self._orbit, self._subject, self._extras, self._height, self._frame)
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
        is_new = size != self.size or not np.array_equal(frame, self._frame.goal)
        at_once = at_once or size != self.size
        was_still = not (self._subject.moving or self._extras.moving)
        self._frame.aim(np.array(frame), 0.35)
        self.size = size
        if is_new and not self._is_adjusted:
            self._aim_at_framing()  # How much fits beside the core depends on the shape of the frame.
        if at_once:
            for eased in (self._frame, self._subject, self._extras) if was_still else (self._frame,):
                eased.advance(math.inf)
            self._cached_view = None

    def follow(self, framing: Framing) -> None:
        """Glide to another framing.

        The camera holds still if its view is good enough, or if the player has zoomed or
        panned to a view that still serves.
        """
        is_new_topic = framing.topic != self._framing.topic
        self._framing = framing
        if is_new_topic:
            self._aim_at_framing()
        elif not self._is_adjusted:
            if not self._still_serves(framing):
                self._aim_at_framing()
        elif framing.needed is not None and not self._is_in_picture(framing.needed).any():
            self._drop_zoom_and_pan()

    def rise_to(self, height: float, at_once: bool = False) -> None:
        """Go up with a subject that has been lifted by `height` from where its framing says."""
        if height != self._height.goal[0]:
            if at_once:
                self._height.shift(height - self._height.goal)
                self._cached_view = None
            else:
                self._height.aim(np.array([height]), _RISE_SECONDS)

    def reveal(self, points: Array) -> None:
        """Give up the player's zoom and pan if they leave any of `points` out of the picture."""
        if not self._is_in_picture(points).all():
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
        if not self._is_adjusted:
            self._aim_at_framing()  # A view that was good enough may not be so from another side.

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
    def _is_adjusted(self) -> bool:
        """Whether the player has zoomed or panned."""
        return not np.array_equal(self._orbit.goal[_ZOOM:], self._default_orbit[_ZOOM:])

    @property
    def _spun(self) -> Array:
        """What the spin adds to the orbit."""
        spun = np.zeros(len(self._default_orbit))
        spun[_TURN] = 360 * smooth((self._spin_seconds or 0) / _SPIN_SECONDS)
        return spun

    def _still_serves(self, framing: Framing) -> bool:
        """Return whether the present view shows all of a framing's wood, with the core large and central."""
        if framing.core is None or framing.wood is None:
            return False
        view = self._view_at_rest()
        lift = np.array([0, 0, self._height.goal[0]])
        core = view.project(framing.core + lift)
        frame_size = np.maximum([view.frame.width, view.frame.height], 1)
        is_large = _span(view, framing.core + lift) >= _COMFORTABLE_SPAN
        off_centre = np.abs((core.min(axis=0) + core.max(axis=0)) / 2 - view.middle) / frame_size
        is_all_shown = view.is_in_frame(framing.wood + lift, _LEAST_MARGIN).all()
        return bool(is_all_shown and is_large and off_centre.max() <= _MOST_OFF_CENTRE)

    def _aim_at_framing(self) -> None:
        """Aim at the latest framing, and come nearer if a slender core would look small from this side."""
        framing = self._framing
        circles, extras = framing.subject, _extras_of(framing)
        if framing.core is not None and framing.wood is not None:
            span = self._span_of_core(circles, extras)
            if span < _SMALLEST_SPAN:
                centre = np.append(_centre_of(circles), 0)
                circles = centre + (circles - centre) * span / _SMALLEST_SPAN
                extras = _extras_of(framing._replace(extras=np.concatenate([extras, framing.wood])))
                extras = self._cropped(circles, extras)
        self._subject.aim(circles, _FOLLOW_SECONDS)
        self._extras.aim(extras, _FOLLOW_SECONDS)

    def _span_of_core(self, circles: Array, extras: Array) -> float:
        """Return the share of the frame that the latest framing's core would span, with no zoom or pan."""
        assert self._framing.core is not None
        orbit = np.concatenate([self._orbit.goal[:_ZOOM], self._default_orbit[_ZOOM:]])
        return _span(self._view(orbit, circles, extras, np.zeros(1), self._frame.goal), self._framing.core)

    def _cropped(self, circles: Array, extras: Array) -> Array:
        """Return `extras`, drawn in toward the essentials until the core is large enough, by bisection."""
        framing = self._framing
        if framing.essentials is None or self._span_of_core(circles, extras) >= _CROPPED_SPAN:
            return extras
        near, far = _extras_of(framing._replace(extras=framing.essentials)), extras
        for _ in range(_BISECTIONS):
            halfway = (near + far) / 2
            if self._span_of_core(circles, halfway) >= _CROPPED_SPAN:
                near = halfway
            else:
                far = halfway
        return near

    def _drop_zoom_and_pan(self) -> None:
        goal = np.concatenate([self._orbit.goal[:_ZOOM], self._default_orbit[_ZOOM:]])
        self._orbit.aim(goal, _COMMAND_SECONDS)
        self._aim_at_framing()

    def _aim_within_reach(self, goal: Array, seconds: float) -> None:
        """Aim at an orbit, with its pan cut short so that the player cannot lose the subject."""
        circles = self._subject.goal
        reach = max(
            np.ptp(circles[:, _HEIGHT]) / 2,
            circles[:, _RADIUS].max(),
            np.ptp(self._extras.goal, axis=0).max() / 2,
        )
        goal[_PAN] *= reach / max(reach, np.linalg.norm(goal[_PAN]))
        self._orbit.aim(goal, seconds)

    def _is_in_picture(self, points: Array) -> Array:
        """Return whether each point, given like those of a framing, will be in the picture at rest."""
        screen = self._view_at_rest().project(points + np.array([0, 0, self._height.goal[0]]))
        return np.asarray(((screen >= 0) & (screen <= self.size)).all(axis=1))

    def _view_at_rest(self) -> View:
        return self._view(*(eased.goal for eased in self._eased))

    def _view(self, orbit: Array, circles: Array, extras: Array, height: Array, frame: Array) -> View:
        """Return the nearest view that has the circles and the extras in the frame, then zoomed and panned.

        Each edge of the frame is a plane through the eye. A point at `up` and `depth` from the centre is
        under the top edge if the eye is at least `up / slope - depth` back, where `slope` is the tangent
        of half the frame's angle. Sliding the eye trades the room at one edge for that at the opposite one.
        """
        angles = Angles(orbit[_TURN], orbit[_TILT])
        centre = _centre_of(circles)
        slopes = np.maximum(frame[2:], 1) / 2 / (self.size[1] * _FOCAL_LENGTH)

        def distances_needed(local: Array) -> Array:
            """Return a row for the right and top edges, and one for the left and bottom edges."""
            lateral, depth = local[:, :2] / slopes, local[:, 2:]
            return np.array([(lateral - depth).max(axis=0), (-lateral - depth).max(axis=0)])

        rims = circles[:, None, _CENTRE] - centre + circles[:, None, _RADIUS:] * _UNIT_CIRCLE
        rims = rims.reshape(-1, 3) @ Angles(0, angles.tilt).basis.T
        everything = np.concatenate([rims, (extras - centre) @ angles.basis.T])
        for_subject = distances_needed(rims)
        for_all = distances_needed(everything)
        distance = max(for_all.mean(axis=0).max(), -1.5 * everything[:, 2].min())
        # The subject is centred, as far as the extras allow.
        centring = (for_subject[0] - for_subject[1]) / 2
        slide = np.clip(centring, for_all[0] - distance, distance - for_all[1]) * slopes
        target = centre + slide @ angles.basis[:2] + orbit[_PAN] + (0, 0, height[0])
        return View(angles, target, distance * orbit[_ZOOM], self.size, Rect(*frame))


def swept_circles(points: Array) -> Array:
    """Return the level circles that the outermost of `points` trace as they turn about their middle.

    Each row is the x, y and z of a centre, and a radius. The number of rows is always the same, so one
    set of circles can be eased into another.
    """
    centre = (points[:, :2].min(axis=0) + points[:, :2].max(axis=0)) / 2
    profile = np.column_stack([points[:, 2], np.linalg.norm(points[:, :2] - centre, axis=1)])
    outermost = profile[(profile @ _PROFILE_DIRECTIONS.T).argmax(axis=0)]
    return np.column_stack([np.tile(centre, (len(outermost), 1)), outermost])


def _span(view: View, points: Array) -> float:
    """Return the share of the frame's width or height that `points` span, whichever is more."""
    sides = np.maximum([view.frame.width, view.frame.height], 1)
    return float((np.ptp(view.project(points), axis=0) / sides).max())


def _centre_of(circles: Array) -> Array:
    return np.asarray((circles[:, _CENTRE].min(axis=0) + circles[:, _CENTRE].max(axis=0)) / 2)


def _extras_of(framing: Framing) -> Array:
    """Return the farthest extra point in each of a fixed set of directions, so that they can be eased."""
    points = _centre_of(framing.subject)[None]
    if framing.extras is not None:
        points = np.concatenate([points, framing.extras])
    return np.asarray(points[(points @ _HULL_DIRECTIONS.T).argmax(axis=0)])
