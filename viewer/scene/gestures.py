"""Pointer gestures on a 3D scene: clicking, carrying, orbiting, panning and zooming."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from burrwood.viewer.scene.camera import Camera, View
from burrwood.viewer.scene.picking import Hit

DEAD_ZONE = 5.0  # The points that the pointer may wander in a click.
_DEGREES_PER_POINT = 0.36
_DEGREES_PER_SIDEWAYS_NOTCH = 6
_ZOOM_PER_NOTCH = 1.12
_MOST_NOTCHES = 5  # A trackpad may report a great many in one event.
_TURN_SECONDS = 0.14

Picker = Callable[[float, float], Hit | None]


class GestureTarget(Protocol):
    """What a screen does with the things under the pointer. A hit of None means the background."""

    def hover(self, hit: Hit | None) -> bool:
        """Note what the pointer is over, and return whether it can be taken hold of."""

    def click(self, hit: Hit | None) -> None:
        """Answer a press and release in one place."""

    def grab(self, hit: Hit, view: View) -> bool:
        """Begin to carry what was hit. Return False to let the drag turn the camera."""

    def drag(self, x: float, y: float) -> None:
        """Follow the pointer with what is carried."""

    def drop(self, play: bool) -> None:
        """Stop carrying. Keep the result if `play`, or else put things back."""


class _Meaning(Enum):
    CLICK = auto()
    ORBIT = auto()
    PAN = auto()
    CARRY = auto()


@dataclass
class _Gesture:
    start: tuple[float, float]
    last: tuple[float, float]
    hit: Hit | None
    view: View
    meaning: _Meaning


class Gestures:
    """Decides what each press, drag and turn of the wheel means, and passes it to the camera or the target.

    `pick` returns what lies at a point of the window. `on_turn` is called whenever the player turns the view,
    and `on_touch` when the button goes down on the wood.
    """

    def __init__(
        self,
        camera: Camera,
        target: GestureTarget,
        pick: Picker,
        on_turn: Callable[[], None] = lambda: None,
        on_touch: Callable[[Hit], None] = lambda _hit: None,
    ) -> None:
        self.can_grab = False  # Whether the pointer is over something to take hold of.
        self._camera = camera
        self._target = target
        self._pick = pick
        self._on_turn = on_turn
        self._on_touch = on_touch
        self._gesture: _Gesture | None = None
        self._pointer: tuple[float, float] | None = None
        self._hover_is_stale = False

    @property
    def is_carrying(self) -> bool:
        """Whether the target is carrying something."""
        return self._gesture is not None and self._gesture.meaning is _Meaning.CARRY

    @property
    def is_on_wood(self) -> bool:
        """Whether the pointer carries something, or may be about to. The camera must then hold still."""
        gesture = self._gesture
        return self.is_carrying or bool(gesture and gesture.hit and gesture.meaning is _Meaning.CLICK)

    @property
    def is_under_way(self) -> bool:
        """Whether a button is down."""
        return self._gesture is not None

    def point(self, place: tuple[float, float] | None) -> None:
        """Note where the pointer is, or None when it is not over the scene."""
        self._pointer = place
        self._hover_is_stale = True

    def update_hover(self, scene_has_moved: bool) -> None:
        """Tell the target what is under the pointer, if that may have changed. Call this at rest."""
        if (self._hover_is_stale or scene_has_moved) and not self._gesture:
            self.can_grab = self._target.hover(self._pointer and self._pick(*self._pointer))
            self._hover_is_stale = False

    def press(self, x: float, y: float, pans: bool) -> None:
        """Begin a gesture. With `pans` it moves the view sideways, whatever is under the pointer."""
        self._camera.stop_spin()
        meaning = _Meaning.PAN if pans else _Meaning.CLICK
        self._gesture = _Gesture((x, y), (x, y), self._pick(x, y), self._camera.view, meaning)
        if self._gesture.hit and not pans:
            self._on_touch(self._gesture.hit)

    def drag(self, x: float, y: float) -> None:
        """Go on with a gesture. Once it leaves the dead zone, it carries what it hit or orbits."""
        gesture = self._gesture
        if not gesture:
            return
        if gesture.meaning is _Meaning.CLICK:
            if math.dist(gesture.start, (x, y)) <= DEAD_ZONE:
                return
            self._target.hover(None)
            is_grabbed = gesture.hit is not None and self._target.grab(gesture.hit, gesture.view)
            gesture.meaning = _Meaning.CARRY if is_grabbed else _Meaning.ORBIT
        right, down = x - gesture.last[0], y - gesture.last[1]
        gesture.last = self._pointer = x, y
        if gesture.meaning is _Meaning.CARRY:
            self._target.drag(x, y)
        elif gesture.meaning is _Meaning.ORBIT:
            self.turn(right * _DEGREES_PER_POINT, down * _DEGREES_PER_POINT)
        else:
            self._camera.pan(right, down)

    def release(self) -> None:
        """End a gesture, as a click or a drop."""
        gesture = self._gesture
        self._gesture = None
        self._hover_is_stale = True
        if gesture and gesture.meaning is _Meaning.CLICK:
            self._target.click(gesture.hit)
        elif gesture and gesture.meaning is _Meaning.CARRY:
            self._target.drop(play=True)

    def interrupt(self) -> None:
        """Give up the gesture in progress, and put back whatever is carried."""
        if self.is_carrying:
            self._target.drop(play=False)
        self._gesture = None

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        """Zoom toward the pointer, or turn the view for two fingers moved sideways on a trackpad."""
        if self.is_carrying:
            return
        if abs(across) > abs(up):
            self.turn(_DEGREES_PER_SIDEWAYS_NOTCH * across, 0)
        else:
            notches = max(-_MOST_NOTCHES, min(_MOST_NOTCHES, up))
            self._camera.zoom(_ZOOM_PER_NOTCH**notches, (x, y))

    def turn(self, right: float, down: float, seconds: float = _TURN_SECONDS) -> None:
        """Turn the view by degrees. The scene follows the hand, so the camera goes the other way."""
        self._on_turn()
        self._camera.turn(-right, down, seconds)
