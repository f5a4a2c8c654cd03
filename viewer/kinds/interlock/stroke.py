"""Reads one stroke of the pointer as a path through the free positions of the pieces that it holds.

The pointer's trail is cut into straight legs. The direction of a leg chooses the axis, and the place of the
pointer says how far to go. The last leg is read afresh at each event, so a doubtful start does no harm.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Generic, NamedTuple

import numpy as np

from burrwood.engine.interlock.voxels import HOME, Axis, Voxel
from burrwood.engine.rules import Move, State
from burrwood.viewer.kinds.interlock.grip import PUSH, Grip
from burrwood.viewer.kinds.interlock.ways import Pieces, UnitSlide, Ways
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array

# The trail has turned a corner once it is this far from straight, in screen points or in voxels.
_CORNER_POINTS = 6.5
_CORNER_VOXELS = 0.1

# The axis that lies nearest to a leg wins, once these degrees are added.
_IF_BLOCKED = 17
_IF_PAST_A_CORNER = 5
_IF_END_ON = 25

_NEAR_MISS = 0.4  # A leg is read from the corner of the path if it begins within this many voxels of it.
_SETTLED = 1.3  # A leg keeps its axis once it has gone this many voxels.
_FUNNEL = 0.25  # A piece finds an opening from this far along the voxel before or after it.
_CATCHING_UP = 0.3  # The share of its travel by which a piece makes up for having lagged behind the pointer.
_NEARLY = 0.75  # The share of a voxel that counts as all of it, for coming clear.
_ASIDE = 35  # In degrees.
_CHANGE_OF_MIND = 0.35  # In voxels.
_WINDOW_EDGE = 44  # A pointer this many points from the edge of the window has no more room to pull.


class Path(NamedTuple, Generic[State]):
    """Slides of one voxel each, of which the last has been made only by a `share`."""

    slides: tuple[UnitSlide[State], ...] = ()
    share: float = 1.0

    @property
    def length(self) -> float:
        """The voxels travelled."""
        return len(self.slides) - 1 + self.share

    def rounded(self, least_share: float = 0.5) -> tuple[UnitSlide[State], ...]:
        """Return the slides, without the last if less than `least_share` of it has been made."""
        return self.slides if self.share >= least_share else self.slides[:-1]


class _Reading(NamedTuple, Generic[State]):
    """What the stroke means up to the end of a leg."""

    path: Path[State]
    axis: Axis | None = None
    overshoot: float = 0.0  # How many voxels the pointer has gone along `axis` that the pieces could not.


class WayOut(NamedTuple, Generic[Move]):
    """The `move` that takes pieces out, and the number of slides of the path that lead up to it."""

    move: Move
    after: int


class Stroke(Generic[State, Move]):
    """A stroke that begins at a `point` of the wood of `held`, in the position `state`."""

    def __init__(self, ways: Ways[State, Move], state: State, held: Pieces, view: View, point: Array) -> None:
        self._ways = ways
        self._start = state
        self._held = held
        self._view = view
        self._point = point
        self._axes = ways.axes(min(held))
        self._push = cache(ways.push)
        self._grip = cache(self._new_grip)
        self._points_per_voxel = view.points_per_unit(point)
        self._tolerance = max(_CORNER_POINTS, _CORNER_VOXELS * self._points_per_voxel)
        self._leg = [view.project(point)]
        self._before_leg = self._reading = _Reading[State](Path())
        self._settled_axis: Axis | None = None
        self._heading: Axis | None = None  # The way that the pointer is going, wherever it is.
        self._is_going_back = False
        self._is_coming_back = False  # Whether the last leg is the end of a way back from the open air.
        self._farthest = 0.0  # The length of the path when the pointer last went forward.

    @property
    def path(self) -> Path[State]:
        """The way that the pieces have come."""
        return self._reading.path

    @property
    def state(self) -> State:
        """The position that is nearest to where the pieces are."""
        return self._state_after(self.path.rounded())

    @property
    def overshoot(self) -> float:
        """How many voxels the pointer has gone on since the pieces stopped."""
        return self._reading.overshoot

    @property
    def stray(self) -> tuple[float, float]:
        """How many degrees and screen points the whole stroke is off the nearest of its axes."""
        grips = [self._grip(HOME, axis) for axis in self._axes]
        travel = self._leg[-1] - grips[0].start
        degrees = min(grip.degrees_off(travel) for grip in grips)
        return degrees, math.hypot(*travel) * math.sin(math.radians(degrees))

    @property
    def is_led_aside(self) -> bool:
        """Whether the pointer has turned well away from the line along which the pieces last slid."""
        travel = self._leg[-1] - self._leg[0]
        if not self.path.slides or self._is_coming_back or math.hypot(*travel) < 2 * self._tolerance:
            return False
        return (
            abs(self._grip_after(self.path.slides, self.path.slides[-1].axis).degrees_off(travel) - 90)
            < 90 - _ASIDE
        )

    def lead_to(self, pointer: Array) -> None:
        """Take the pointer's new place."""
        self._leg.append(pointer)
        corner = _corner_of(np.array(self._leg), self._tolerance)
        if corner is not None:
            self._turn_at(corner)
        self._reading = self._read(self._leg[0], pointer)
        gone = abs(self.path.length - self._before_leg.path.length)
        if self.overshoot and gone > 0:
            self._turn_at(len(self._leg) - 1)  # A stop is a corner, however gently the pointer turns there.
        elif gone >= _SETTLED:
            self._settled_axis = self._reading.axis

        slides = self.path.slides
        is_backward = bool(slides) and self._heading is slides[-1].axis.opposite and not self.is_led_aside
        if not is_backward:
            self._farthest = self.path.length
        self._is_going_back = self._farthest - self.path.length > _CHANGE_OF_MIND

    def resume_at(self, pointer: Array) -> None:
        """Begin a new leg, after the pointer has been away."""
        self._before_leg = self._reading
        self._leg = [pointer]
        self._is_coming_back = True
        self._settled_axis = None

    def displacements(self, count: int) -> Array:
        """Return how far each of `count` pieces has been moved."""
        displacements = np.zeros((count, 3))
        for number, slide in enumerate(self.path.slides, 1):
            share = self.path.share if number == len(self.path.slides) else 1
            displacements[[piece - 1 for piece in slide.movers]] += np.multiply(slide.axis.value, share)
        return displacements

    def obstacle(self) -> object:
        """Return what the pointer is pushing the pieces against, if anything."""
        axis = self._reading.axis
        if not axis or self.overshoot <= PUSH:
            return None
        slides = self.path.rounded()
        return self._ways.obstacle(self._state_after(slides), self._movers_after(slides), axis)

    def open_axes(self) -> list[Axis]:
        """Return the directions in which the pieces can go from where they are."""
        return [axis for axis in self._axes if self._can_go(self.path.rounded(), axis)]

    def first_slides(self) -> list[UnitSlide[State]]:
        """Return each slide with which the stroke could begin."""
        return [slide for axis in self._axes if (slide := self._next_slide((), axis))]

    def way_out(self) -> WayOut[Move] | None:
        """Return how the pieces would leave, if they have been pulled well clear or as far as there is room.

        It starts where their way first lay open, so that wandering in the open air costs no moves.
        """
        x, y = self._leg[-1]
        width, height = self._view.size
        is_at_edge = min(x, y, width - x, height - y) < _WINDOW_EDGE
        slides = self.path.rounded(_NEARLY)
        if not slides or self._is_going_back:
            return None
        last = slides[-1]
        if not (is_at_edge or self._ways.is_well_clear(last.after, last.movers, len(slides))):
            return None
        found = None
        for count in range(len(slides), 0, -1):
            slide = slides[count - 1]
            move = self._ways.way_out(slide.after, slide.movers, slide.axis)
            if slide.movers != last.movers or not (move or found):
                break
            found = WayOut(move, count - 1) if move else found
        return found

    def moves(self) -> list[Move]:
        """Return the moves that letting go would play."""
        way_out = self.way_out()
        slides: list[UnitSlide[State]] = []
        for slide in self.path.slides[: way_out.after] if way_out else self.path.rounded():
            states = [self._start, *(each.after for each in slides)]
            slides = slides[: states.index(slide.after)] if slide.after in states else [*slides, slide]
        runs = groupby(slides, key=lambda slide: (slide.movers, slide.axis))
        moves = [self._ways.slide(movers, axis, len(list(run))) for (movers, axis), run in runs]
        return [*moves, way_out.move] if way_out else moves

    def _turn_at(self, index: int) -> None:
        """End the last leg at one of its points, and begin another there."""
        self._before_leg = self._read(self._leg[0], self._leg[index])
        self._leg = self._leg[index:]
        self._is_coming_back = False
        self._settled_axis = None

    def _read(self, start: Array, end: Array) -> _Reading[State]:
        """Return what the stroke means if its last leg goes from `start` to `end`."""
        before = self._before_leg
        slides, axis = self._choose(start, end)
        grip = self._grip_after(slides, axis)
        distance = grip.pull(end)
        if before.axis and before.axis.dimension != axis.dimension:
            # The pointer may have run ahead on the last leg, and the piece must not jump to make up for it.
            travelled = max(0.0, distance - grip.pull(self._steadied(start, grip)))
            distance = float(np.clip(distance, *travelled * (1 + _CATCHING_UP * np.array([-1, 1]))))
        self._heading = axis
        if distance < 0:
            axis, distance = axis.opposite, -distance
        if self._can_go(slides, axis) or before.path.share == 1 or _is_along(before.path, axis):
            return self._walk(slides, axis, distance)
        # The way is shut, and the pieces are part way through a voxel. They go on to its nearer end.
        path = before.path
        if _FUNNEL < path.share < 1 - _FUNNEL:
            share = self._grip_after(path.slides[:-1], path.slides[-1].axis).pull(end)
            path = path._replace(share=min(1.0, max(0.0, share)))
        return _Reading(path, axis, distance)

    def _choose(self, start: Array, end: Array) -> tuple[tuple[UnitSlide[State], ...], Axis]:
        """Return the slides up to the corner at which a leg begins, and the axis along which it goes."""
        before = self._before_leg
        axes = [self._settled_axis] if self._settled_axis else self._axes
        if before.axis and math.dist(start, end) < self._tolerance:
            axes = [before.axis]

        def cost(choice: tuple[tuple[UnitSlide[State], ...], Axis]) -> float:
            slides, axis = choice
            grip = self._grip_after(slides, axis)
            is_open = self._can_go(slides, axis) or (before.path.share < 1 and _is_along(before.path, axis))
            is_far_corner = not _is_along(before.path, axis) and len(slides) != len(before.path.rounded())
            return (
                grip.degrees_off(end - self._steadied(start, grip))
                + _IF_BLOCKED * (not is_open)
                + _IF_PAST_A_CORNER * is_far_corner
                + _IF_END_ON * grip.is_end_on
            )

        return min(((slides, axis) for axis in axes for slides in self._corners(axis)), key=cost)

    def _steadied(self, start: Array, grip: Grip) -> Array:
        """Return the start of a leg, moved toward the corner of the path at which it is meant to be."""
        miss = start - grip.start
        forgiven = np.clip(2 - math.hypot(*miss) / (_NEAR_MISS * self._points_per_voxel), 0, 1)
        return np.asarray(start - miss * forgiven)

    def _corners(self, axis: Axis) -> Iterator[tuple[UnitSlide[State], ...]]:
        """Yield the slides up to each position from which the last leg could set out along `axis`."""
        path = self._before_leg.path
        if path.share < 1 and _is_along(path, axis):
            yield path.slides[:-1]
            return
        if path.share >= _FUNNEL:
            yield path.slides
        if path.share <= 1 - _FUNNEL:
            yield path.slides[:-1]

    def _walk(self, slides: tuple[UnitSlide[State], ...], axis: Axis, distance: float) -> _Reading[State]:
        """Go on from `slides` as far as the engine allows. Going back over a slide takes it back."""
        while distance > 0:
            if slides and slides[-1].axis is axis.opposite:
                if distance < 1:
                    return _Reading(Path(slides, 1 - distance), axis)
                slides = slides[:-1]
            elif slide := self._next_slide(slides, axis):
                slides = (*slides, slide)
                if distance < 1:
                    return _Reading(Path(slides, distance), axis)
            else:
                break
            distance -= 1
        return _Reading(Path(slides), axis, distance)

    def _can_go(self, slides: tuple[UnitSlide[State], ...], axis: Axis) -> bool:
        return bool(slides and slides[-1].axis is axis.opposite) or bool(self._next_slide(slides, axis))

    def _next_slide(self, slides: tuple[UnitSlide[State], ...], axis: Axis) -> UnitSlide[State] | None:
        """What has been pushed stays with the held pieces round a corner, unless it cannot follow them."""
        state = self._state_after(slides)
        return self._push(state, self._movers_after(slides), axis) or self._push(state, self._held, axis)

    def _state_after(self, slides: tuple[UnitSlide[State], ...]) -> State:
        return slides[-1].after if slides else self._start

    def _movers_after(self, slides: tuple[UnitSlide[State], ...]) -> Pieces:
        return slides[-1].movers if slides else self._held

    def _grip_after(self, slides: tuple[UnitSlide[State], ...], axis: Axis) -> Grip:
        displacement = HOME
        for slide in slides:
            displacement = slide.axis.shift(displacement, 1)
        return self._grip(displacement, axis)

    def _new_grip(self, displacement: Voxel, axis: Axis) -> Grip:
        return Grip(self._view, self._point + displacement, np.array(axis.value))


def _is_along(path: Path[State], axis: Axis) -> bool:
    """Return whether the last slide of `path` goes along `axis`, either way."""
    return bool(path.slides) and path.slides[-1].axis.dimension == axis.dimension


def _corner_of(trail: Array, tolerance: float) -> int | None:
    """Return the index of the point farthest from the straight way between a trail's ends, if it is far."""
    from_start = trail - trail[0]
    chord = from_start[-1]
    shares = np.clip(from_start @ chord / max(chord @ chord, 1e-9), 0, 1)
    distances = np.linalg.norm(from_start - np.outer(shares, chord), axis=1)
    return int(distances.argmax()) if distances.max() > tolerance else None
