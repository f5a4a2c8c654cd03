"""The hands that turn pieces: a `Lever` holds the wood itself, and a `Dial` one of the curved arrows."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from burrwood.engine.interlock.free.rules import Group, Move
from burrwood.engine.interlock.voxels import Axis
from burrwood.models.geometry.motion.easing import smooth
from burrwood.models.geometry.motion.poses import LIFT
from burrwood.models.geometry.motion.turning import as_drawn
from burrwood.viewer.kinds.free.presenter import FreePresenter
from burrwood.viewer.kinds.free.swings import Swing, Swings
from burrwood.viewer.kinds.interlock.arrows import Arrow
from burrwood.viewer.kinds.interlock.hands import Hand
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array, unit

_ENOUGH = 0.35  # A twist that is let go after this share of its quarter is finished.
_PRESSING = 0.04  # The pointer pushes against a block when it asks for this much more than there is room for.
_GLIDE_SECONDS = 0.3  # For a whole quarter.
_SHARES = np.linspace(0, 1, 46)
_LEAST_ROOM = 0.12  # A lever takes no notice of a turn that is blocked sooner.
_LEAST_ARC = 0.7  # In voxels, as the arc of the grabbed point looks on the screen.
_MOST_DEGREES_OFF = 35
_IF_BLOCKED = 0.3  # Voxels that count against a blocked turn, as if the pointer had missed its arc by them.
_IF_ADVISED = 0.3  # The same in favour of the turn that a hint shows.
_SLACK = 0.06  # A lever that has come back to this share lets the piece slide again.


class Twist(Hand[Move]):
    """Turns pieces as far as the pointer asks and the wood allows. Letting go finishes or undoes the turn."""

    def __init__(self, context: PlayContext, presenter: FreePresenter, pieces: Group, hit: Hit) -> None:
        super().__init__(context, presenter, pieces, hit)
        self.swing: Swing | None = None
        self._turned = partial(presenter.motion.part_turned, self._pose)
        self._asked = 0.0
        self._lift = self._pose[0, LIFT]

    @property
    def is_leaving(self) -> bool:
        """False, as a turn takes nothing out."""
        return False

    @property
    def share(self) -> float:
        """How much of its quarter the turn has made."""
        return min(self._asked, self.swing.room) if self.swing else 0.0

    def moves(self) -> Sequence[Move]:
        """Return the turn, if it is clear and has gone far enough."""
        return [self.swing.turn] if self.swing and not self.swing.block and self.share >= _ENOUGH else []

    def obstacle(self) -> object:
        """Return what the pointer is pushing the pieces against, if anything."""
        return self.swing.block if self.swing and self._asked > self.swing.room + _PRESSING else None

    def let_go(self) -> None:
        """Queue the rest of the turn, or the way back."""
        if self.swing:
            last = 1.0 if self.moves() else 0.0
            glide(self._context, partial(self._turned, self.swing.turn, self.swing.shift), self.share, last)

    def _turn_to(self, swing: Swing | None, asked: float) -> None:
        self.swing = swing
        self._asked = min(1.0, asked)
        pose = self._turned(swing.turn, swing.shift, self.share) if swing else self._pose
        # The view stays fixed on the puzzle, so a piece that swings down takes the table with it.
        self._context.camera.rise(pose[0, LIFT] - self._lift)
        self._lift = pose[0, LIFT]
        self._context.motion.jump(pose)


class Lever(Twist):
    """Turns pieces about whichever pivot carries the grabbed point along the pointer's trail."""

    def __init__(
        self, context: PlayContext, presenter: FreePresenter, pieces: Group, hit: Hit, swings: Swings
    ) -> None:
        super().__init__(context, presenter, pieces, hit)
        view = context.camera.view
        point = self._point_in(self._pose)
        self._points_per_voxel = view.points_per_unit(point)
        self._advised = swings.advised
        self._trail: list[Array] = []
        self._arcs: list[tuple[Swing, Array]] = []
        for swing in (swing for axis in Axis for swing in swings.about(axis) if swing.room >= _LEAST_ROOM):
            arc = view.project(
                arc_of(point, as_drawn(np.divide(swing.turn.pivot, 2), self._pose), swing.turn.axis)
            )
            if math.dist(arc[0], arc[-1]) >= _LEAST_ARC * self._points_per_voxel:
                self._arcs.append((swing, arc))

    @property
    def is_slack(self) -> bool:
        """Whether the pieces are back where they began, or nearly."""
        return self.share < _SLACK

    def catches(self, pointer: Array) -> bool:
        """Return whether the way from the grabbed point to the pointer is the start of some turn."""
        self._trail = [pointer]
        return any(self._is_headed(arc, pointer) for _swing, arc in self._arcs)

    def move_to(self, pointer: Array) -> None:
        """Turn the pieces to the pointer. Until the turn is well under way, it may change its pivot."""
        self._trail.append(pointer)
        trail = np.array(self._trail)

        def miss(choice: tuple[Swing, Array]) -> float:
            swing, arc = choice
            distances = np.linalg.norm(trail[:, None] - arc, axis=2).min(axis=1) / self._points_per_voxel
            return (
                float(distances.mean() + distances[-1])
                + _IF_BLOCKED * bool(swing.block)
                - _IF_ADVISED * (swing.turn == self._advised)
            )

        choices = [
            (swing, arc) for swing, arc in self._arcs if swing == self.swing or self._may_change(arc, pointer)
        ]
        if not choices:
            self._turn_to(None, 0.0)
            return
        swing, arc = min(choices, key=miss)
        self._turn_to(swing, float(_SHARES[np.linalg.norm(arc - pointer, axis=1).argmin()]))

    def _may_change(self, arc: Array, pointer: Array) -> bool:
        return self.share < 2 * _ENOUGH and self._is_headed(arc, pointer)

    def _is_headed(self, arc: Array, pointer: Array) -> bool:
        """Return whether the pointer has set out from the start of `arc` in about the arc's direction."""
        nearest = int(np.linalg.norm(arc - pointer, axis=1).argmin())
        cosine = unit(pointer - arc[0]) @ unit(arc[nearest] - arc[0])
        return bool(_SHARES[nearest] > _SLACK and cosine > math.cos(math.radians(_MOST_DEGREES_OFF)))


class Dial(Twist):
    """Turns pieces about the axis of an arrow, by as much as the pointer has gone along it."""

    def __init__(
        self,
        context: PlayContext,
        presenter: FreePresenter,
        hit: Hit,
        pieces: Group,
        swings: Swings,
        arrow: Arrow,
    ) -> None:
        super().__init__(context, presenter, pieces, hit)
        self._arrow = arrow
        self._swings = swings
        self._start: Array | None = None

    @property
    def alternatives(self) -> list[Swing]:
        """The present swing, and then the others about the same axis."""
        return self._swings.about(self.swing.turn.axis) if self.swing else []

    def move_to(self, pointer: Array) -> None:
        """Turn the pieces forward or back."""
        self._start = pointer if self._start is None else self._start
        quarters = self._arrow.quarters(self._context.camera.view, pointer - self._start)
        axis = self._arrow.axis if quarters > 0 else self._arrow.axis.opposite
        self._turn_to(self._swings.about(axis)[0] if quarters else None, abs(quarters))


def glide(context: PlayContext, pose_at: Callable[[float], Array], first: float, last: float) -> None:
    """Queue the part of a turn from one share to another."""

    def between(_start: Array, _end: Array, time: float) -> Array:
        return pose_at(first + (last - first) * smooth(time))

    context.motion.glide(pose_at(last), _GLIDE_SECONDS * math.sqrt(abs(last - first) + 0.01), between)


def arc_of(point: Array, pivot: Array, axis: Axis) -> Array:
    """Return the places of a point on its way through a quarter turn."""
    onward = np.cross(axis.value, point - pivot)
    outward = np.cross(onward, axis.value)
    angles = _SHARES[:, None] * math.pi / 2
    return np.asarray(point + outward * (np.cos(angles) - 1) + onward * np.sin(angles))
