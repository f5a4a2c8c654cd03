"""A hand that holds pieces: it shows them following the pointer, and says what letting go would play.

A `Pull` begins on a piece in the puzzle, and a `Carry` on one that lies on the table.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Generic, NamedTuple

import numpy as np

from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.rules import Move, State
from burrwood.models.geometry.motion.glides import by_way_of, glide_seconds, in_hand, waypoints_between
from burrwood.models.geometry.motion.poses import (
    LIFT,
    box_corners,
    enclosing,
    is_held,
    overlapping,
    rows_of,
)
from burrwood.viewer.kinds.interlock.inspection import transformed
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.kinds.interlock.stroke import Stroke
from burrwood.viewer.kinds.interlock.ways import Aim, Entrance, Pieces, Spot, Ways
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array

# A piece that has come clear leaves its rail when the pointer is this many voxels from it, and finds it
# again when the pointer is this near.
_OFF_THE_RAIL = 1.2
_BACK_ON_THE_RAIL = 0.8

_OFF_THE_PLOT = 1.0  # A piece finds no rail until it has been carried this many voxels.
_GIVE = 0.13  # In voxels.
_SECONDS_TO_GIVE = 0.16


class _Look(NamedTuple):
    """How the held pieces are shown."""

    way: Sequence[Array]
    """The poses on their way in from the open air, up to the present one."""

    rail: Hashable
    """They go straight from one look to another with the same rail. It is None in the open air."""


class Hand(ABC, Generic[Move]):
    """Holds `pieces` by the point of the wood that was `hit`."""

    def __init__(self, context: PlayContext, presenter: PiecePresenter, pieces: Pieces, hit: Hit) -> None:
        self.pieces = pieces
        self.hit = hit
        self._context = context
        self._motion = presenter.motion
        self._pose = presenter.pose(context.game.past)
        self._row = hit.batch
        matrix = presenter.drawing.placements(presenter.places(context.motion.pose))[hit.batch]
        self._grabbed = (hit.point - matrix[:, 3]) @ matrix[:, :3]  # As the piece is assembled.
        self._presenter = presenter
        self._shown = self._wanted = _Look([self._pose], "at rest")
        self._is_gliding = False

    @property
    def point(self) -> Array:
        """Where the grabbed point is drawn."""
        return self._point_in(self._context.motion.pose)

    @property
    @abstractmethod
    def is_leaving(self) -> bool:
        """Whether the pieces go to the table if they are let go."""

    @abstractmethod
    def move_to(self, pointer: Array) -> None:
        """Make the pieces follow the pointer."""

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Return the moves that letting go would play."""

    @abstractmethod
    def obstacle(self) -> object:
        """Return what the pointer is pushing the pieces against, if anything."""

    def open_axes(self) -> list[Axis]:
        """Return the directions in which the pieces can slide from where they are."""
        return []

    def let_go(self) -> None:
        """Queue whatever has yet to be shown."""
        if self._wanted.rail != self._shown.rail:
            self._glide()

    def take_hold(self) -> None:
        """Skip whatever animation is still playing, so that the pieces are where the hand expects them."""
        self._context.motion.jump(self._pose)

    def _rows(self, pieces: Pieces) -> Array:
        return rows_of(self._pose, pieces)

    def _point_in(self, pose: Array) -> Array:
        matrix = self._presenter.drawing.placements(self._presenter.places(pose))[self._row]
        return transformed(self._grabbed, matrix)

    def _in_hand(self, pose: Array, rows: Array, pointer: Array, depth: float) -> _Look:
        """Return the look of `rows` of `pose` in the open air, with the grabbed point under the pointer."""
        view = self._context.camera.view
        point = self._point_in(pose)
        return _Look([in_hand(self._motion, pose, rows, view.eye - point, view.ray(*pointer), depth)], None)

    def _depth_in(self, pose: Array) -> float:
        view = self._context.camera.view
        return float((self._point_in(pose) - view.eye) @ view.basis[2])

    def _show(self, look: _Look) -> None:
        """Show `look` at once, or glide to it if it is on another rail. One glide ends before the next."""
        self._wanted = look
        if look.rail == self._shown.rail:
            self._shown = look
            self._context.motion.follow(look.way[-1])
        elif not self._is_gliding:
            self._glide()

    def _glide(self) -> None:
        waypoints = waypoints_between(self._motion, self._shown.way, self._wanted.way)
        self._shown = self._wanted
        self._is_gliding = True
        seconds = glide_seconds(waypoints)
        self._context.motion.glide(waypoints[-1], seconds, partial(by_way_of, waypoints[1:-1]))
        self._context.on_arrival(self._end_glide)

    def _end_glide(self) -> None:
        self._is_gliding = False
        if self._wanted.rail != self._shown.rail:
            self._glide()


class Pull(Hand[Move], Generic[State, Move]):
    """Slides pieces of the puzzle along a stroke. Once they are clear, it carries them anywhere."""

    def __init__(
        self,
        context: PlayContext,
        presenter: PiecePresenter,
        pieces: Pieces,
        hit: Hit,
        ways: Ways[State, Move],
    ) -> None:
        super().__init__(context, presenter, pieces, hit)
        state = context.game.state
        self.stroke = Stroke(ways, state, pieces, context.camera.view, self._point_in(self._pose))
        self._slid = self._pose
        self._is_in_the_air = False
        self._farthest_away = 0.0  # From the rail, since the pieces left it.
        self._shown = self._wanted = _Look([self._pose], "stroke")

    @property
    def is_leaving(self) -> bool:
        """Whether the pieces go to the table if they are let go."""
        return self.stroke.way_out() is not None

    def give(self) -> None:
        """Show the pieces giving a little in each direction in which they can move."""
        waypoints = []
        for slide in self.stroke.first_slides():
            displacements = np.outer(self._rows(slide.movers), slide.axis.value) * _GIVE
            waypoints += [self._motion.dragged(self._pose, displacements), self._pose]
        if waypoints and not self._context.motion.moving:
            seconds = _SECONDS_TO_GIVE * math.sqrt(2 * len(waypoints)) / 2
            self._context.motion.glide(self._pose, seconds, partial(by_way_of, waypoints[:-1]))

    def move_to(self, pointer: Array) -> None:
        """Lead the stroke on or, while the pieces are in the air, carry them."""
        if self._is_in_the_air:
            voxels_away = self._voxels_from(pointer)
            self._farthest_away = max(self._farthest_away, voxels_away)
            if voxels_away < min(_BACK_ON_THE_RAIL, self._farthest_away / 2):
                self._is_in_the_air = False
                self.stroke.resume_at(pointer)
        else:
            self._farthest_away = 0.0
        if not self._is_in_the_air:
            self.stroke.lead_to(pointer)
            lift = self._slid[0, LIFT]
            self._slid = self._motion.dragged(self._pose, self.stroke.displacements(len(self._pose)))
            # The view stays fixed on the puzzle, so a piece that is pulled down takes the table with it.
            self._context.camera.rise(self._slid[0, LIFT] - lift)
            self._is_in_the_air = self._leaves_rail(pointer)
        if not self._is_in_the_air:
            self._show(_Look([self._slid], "stroke"))
            return
        last = self.stroke.path.slides[-1]
        rows = self._rows(last.movers)
        if self._shown.rail:
            heading = np.array(last.axis.value)
            onward = np.outer(rows, heading) * self._motion.distance_to_clear(self._slid, rows, heading)
            self._shown = _Look([self._motion.dragged(self._slid, onward), self._shown.way[-1]], "stroke")
        self._show(self._in_hand(self._slid, rows, pointer, self._depth_in(self._slid)))

    def moves(self) -> Sequence[Move]:
        """Return the moves of the stroke."""
        return self.stroke.moves()

    def obstacle(self) -> object:
        """Return what the pointer is pushing the pieces against, if anything."""
        return None if self.is_leaving else self.stroke.obstacle()

    def open_axes(self) -> list[Axis]:
        """Return the directions in which the pieces can slide from where they are."""
        return [] if self.is_leaving else self.stroke.open_axes()

    def _voxels_from(self, pointer: Array) -> float:
        """Return how far the pointer is from the grabbed point on its rail, as it looks on the screen."""
        view = self._context.camera.view
        point = self._point_in(self._slid)
        return math.dist(view.project(point), pointer) / view.points_per_unit(point)

    def _leaves_rail(self, pointer: Array) -> bool:
        """Return whether pieces that are free to go have been led aside, or would run into the rack."""
        way_out = self.stroke.way_out()
        if not way_out:
            return False
        if len({slide.axis for slide in self.stroke.path.rounded()[way_out.after :]}) > 1:
            return True
        boxes, held = self._motion.boxes(self._slid), is_held(self._slid)
        meets_rack = bool(overlapping(boxes[held, None], boxes[~held]).any())
        return meets_rack or self.stroke.is_led_aside or self._voxels_from(pointer) > _OFF_THE_RAIL


class Carry(Hand[Move]):
    """Carries pieces through the air, and brings them in by an `entrance` when the pointer nears it.

    `setting_down` is played if they are let go in the air, which is nothing for pieces from the table.
    """

    def __init__(
        self,
        context: PlayContext,
        presenter: PiecePresenter,
        pieces: Pieces,
        hit: Hit,
        entrance: Entrance[Move],
        setting_down: Sequence[Move] = (),
    ) -> None:
        super().__init__(context, presenter, pieces, hit)
        self._entrance = entrance
        self._setting_down = setting_down
        self._spot: Spot[Move] | None = None
        self._is_over_puzzle = False
        self._carried = self._rows(pieces)
        self._home = self._motion.brought_in(self._pose, self._carried, entrance.placements)
        view = context.camera.view
        outline = view.project(box_corners(self._motion.assembled) + presenter.home(self._pose))
        self._puzzle_on_screen = outline.mean(axis=0), np.ptp(outline, axis=0) / 2
        self._middle = enclosing(self._motion.boxes(self._home)[self._carried]).mean(axis=0)
        self._ends = [self._point_in(pose) for pose in (self._pose, self._home)]

    @property
    def is_leaving(self) -> bool:
        """Whether pieces from the puzzle go to the table if they are let go."""
        return self._spot is None and bool(self._setting_down)

    @property
    def slides_on(self) -> bool:
        """Whether the pieces slide on toward their own place if they are let go."""
        return bool(self._spot and self._spot.slides_on)

    def move_to(self, pointer: Array) -> None:
        """Carry the pieces, which come nearer to the eye as they come from the table to the puzzle."""
        view = self._context.camera.view
        start, home = self._ends
        from_start, from_home = (math.dist(pointer, place) for place in view.project(np.array(self._ends)))
        middle, half_size = self._puzzle_on_screen
        self._is_over_puzzle = bool(np.linalg.norm((pointer - middle) / half_size) < 0.85)
        is_off_plot = self._setting_down or from_start > _OFF_THE_PLOT * view.points_per_unit(start)
        aim = Aim(view, pointer, home, self._middle - home, self._is_over_puzzle)
        self._spot = self._entrance.spot(aim, self._spot) if is_off_plot else None
        if self._spot:
            self._show(_Look(self._way_in(self._spot.corners), "in"))
            return
        share = from_start / (from_start + from_home)
        depth = float((start + (home - start) * share - view.eye) @ view.basis[2])
        self._show(self._in_hand(self._home, self._carried, pointer, depth))

    def moves(self) -> Sequence[Move]:
        """Return the moves that bring the pieces to where they are."""
        return self._spot.moves if self._spot else self._setting_down

    def obstacle(self) -> object:
        """Return what stops the pieces on their way in, if the pointer asks for more."""
        if self._spot:
            return self._spot.obstacle
        return self._entrance.obstacle() if self._is_over_puzzle else None

    def _way_in(self, corners: Array) -> list[Array]:
        """Return the poses at `corners`, beginning only just before the pieces first come near wood."""
        rows = self._carried
        poses = [self._motion.dragged(self._home, np.outer(rows, corner)) for corner in corners]
        for index, pose in enumerate(poses[1:], 1):
            backward = np.sign(corners[index - 1] - corners[index])
            if backward.any() and (distance := self._motion.distance_to_clear(pose, rows, backward)):
                mouth = corners[index] + backward * distance
                return [self._motion.dragged(self._home, np.outer(rows, mouth)), *poses[index:]]
        return poses[-1:]
