"""Turns the group in the hand: by a click or a drag on an arrow, by a swipe beside the wood, or by a key."""

import math
from dataclasses import dataclass
from functools import reduce

import numpy as np

from burrwood.engine.interlock.building.moves import Rotate
from burrwood.engine.interlock.orientations import UPRIGHT, combined, quarter_turn
from burrwood.engine.interlock.voxels import Axis
from burrwood.models.geometry.motion.poses import enclosing
from burrwood.models.i18n import _
from burrwood.viewer.kinds.building.presenter import BuildPresenter
from burrwood.viewer.kinds.interlock.arrows import TURNS, Arrow, arrow_at, arrows_round, axes_in, snapped
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit, pick
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Tag

# The batch of a hit on the hand. Its copy is twice an arrow's index, plus 1 for the forward half, or `_BALL`.
_HANDLES = -1
_BALL = -1
_BALL_SHARE = 0.85  # of the radius in which the group turns
_OVER_WOOD = 12  # Where wood lies behind an arrow, the pointer must be within this many points of it.

_ARROW_COLOUR = (255, 246, 228, 240)
_LABEL_PLACES = {"spin": (0, 46), "tip": (52, 0), "roll": (0, -46)}  # In points from the arrow.
_NOD = math.radians(20)
_SECONDS_TO_NOD = 0.45
_DECIDED = 0.3  # A swipe keeps its axis once it has made this share of a quarter.


@dataclass
class _Drag:
    """A drag that began at `start` with the group in `pose`. It follows the first of `arrows`."""

    arrows: list[Arrow]
    pose: Array
    start: Array | None = None
    quarters: float = 0.0


def is_on_hand(hit: Hit | None) -> bool:
    """Return whether `hit` is one that `Turner.hit_at` gave."""
    return hit is not None and hit.batch == _HANDLES


class Turner:
    """`names` are the turns that are allowed, which are all three unless pieces must stay face up."""

    def __init__(self, context: PlayContext, presenter: BuildPresenter, may_flip: bool) -> None:
        self.names = list(TURNS)[: None if may_flip else 1]
        self._context = context
        self._presenter = presenter
        self._motion = presenter.motion
        self._may_flip = may_flip
        self._lit: tuple[int, int] | None = None  # The arrow under the pointer, and 1 or -1 for its half.
        self._drag: _Drag | None = None

    @property
    def is_dragging(self) -> bool:
        """Whether the pointer is turning the group."""
        return self._drag is not None

    def arrows(self, view: View) -> list[Arrow]:
        """Return the arrows round the group, or none if the hand is empty."""
        ball = self._ball()
        return arrows_round(*ball, view, self._may_flip) if ball else []

    def hit_at(self, x: float, y: float, view: View) -> Hit | None:
        """Return a hit on an arrow, or on the air between the arrows where there is no wood."""
        if not (ball := self._ball()):
            return None
        arrows, pointer = self.arrows(view), np.array([x, y])
        is_on_wood = pick(self._presenter.scene(self._context.motion.pose), view, x, y)
        if (
            found := arrow_at(arrows, view, pointer, _OVER_WOOD)
            if is_on_wood
            else arrow_at(arrows, view, pointer)
        ):
            return Hit(_HANDLES, 2 * found[0] + (found[1] > 0), view.eye)
        centre, radius = ball
        is_in_ball = math.dist(view.project(centre), pointer) < _BALL_SHARE * radius * view.points_per_unit(
            centre
        )
        return Hit(_HANDLES, _BALL, centre) if is_in_ball and not is_on_wood else None

    def hover(self, hit: Hit | None) -> None:
        """Light the half of an arrow under the pointer, and let the group nod the way that it would turn."""
        lit, self._lit = self._lit, _half_of(hit)
        if not self._lit or self._lit == lit or self._context.motion.moving:
            return
        index, way = self._lit
        axis = np.array(axes_in(self._context.camera.view)[self.names[index]].value)
        rows = self._motion.rows(self._motion.in_hand)

        def nodding(_start: Array, end: Array, share: float) -> Array:
            return self._motion.turned(end, rows, axis, way * _NOD * math.sin(math.pi * share) ** 2)

        self._context.motion.glide(self._context.motion.pose, _SECONDS_TO_NOD, nodding)

    def click(self, hit: Hit) -> None:
        """Turn by a quarter, toward the nearer head of the arrow that was clicked."""
        if half := _half_of(hit):
            self.turn(self.names[half[0]], half[1])

    def turn(self, name: str, quarters: int) -> None:
        """Make one of the turns in `names`, or with a negative number make it backward."""
        self._rotate(axes_in(self._context.camera.view)[name], quarters)

    def grab(self, hit: Hit, view: View) -> None:
        """Begin a drag. One on no arrow spins if it goes across, and tips if it goes up or down."""
        motion = self._context.motion
        motion.jump(motion.goal)
        arrows = self.arrows(view)
        half = _half_of(hit)
        self._drag = _Drag([arrows[half[0]]] if half else arrows[:2], motion.pose)

    def drag(self, pointer: Array) -> None:
        """Make the group follow the pointer, about one axis."""
        drag, view = self._drag, self._context.camera.view
        assert drag
        drag.start = pointer if drag.start is None else drag.start
        travel = pointer - drag.start
        drag.arrows.sort(key=lambda arrow: -abs(arrow.quarters(view, travel)))
        drag.quarters = drag.arrows[0].quarters(view, travel)
        if abs(drag.quarters) > _DECIDED:
            del drag.arrows[1:]
        rows, axis = self._motion.rows(self._motion.in_hand), np.array(drag.arrows[0].axis.value)
        self._context.motion.jump(self._motion.turned(drag.pose, rows, axis, drag.quarters * math.pi / 2))

    def drop(self, play: bool) -> None:
        """End a drag at the nearest quarter or, unless `play`, where it began."""
        drag, self._drag = self._drag, None
        assert drag
        self._rotate(drag.arrows[0].axis, snapped(drag.quarters) if play else 0)
        self._context.show_position()

    def marks(self, view: View) -> list[Array]:
        """Return the arrows. During a drag, only the one that it follows is drawn."""
        if drag := self._drag:
            return [drag.arrows[0].marks(view, _ARROW_COLOUR, 1 if drag.quarters > 0 else -1, theme.CHOSEN)]
        lit, way = self._lit or (None, 0)
        arrows = enumerate(self.arrows(view))
        return [
            arrow.marks(view, _ARROW_COLOUR, way * (index == lit), theme.CHOSEN) for index, arrow in arrows
        ]

    def tags(self, view: View) -> list[Tag]:
        """Return the name of the arrow that is under the pointer."""
        if not (self._lit and (arrows := self.arrows(view))):
            return []
        arrow = arrows[self._lit[0]]
        x, y = (view.project(arrow.points.mean(axis=0)) + _LABEL_PLACES[arrow.name]).tolist()
        return [Tag(_(TURNS[arrow.name]), x, y, theme.CHOSEN)]

    def _ball(self) -> tuple[Array, float] | None:
        motion = self._motion
        if not motion.in_hand or self._presenter.inspection.alone:
            return None
        pose = self._drag.pose if self._drag else self._context.motion.goal
        return motion.hand(enclosing(motion.boxes(pose)[motion.rows(motion.in_hand)]))

    def _rotate(self, axis: Axis, quarters: int) -> None:
        turn = reduce(combined, [quarter_turn(axis)] * (quarters % 4), UPRIGHT)
        if turn != UPRIGHT:
            self._context.act(Rotate(tuple(sorted(self._motion.in_hand)), turn))


def _half_of(hit: Hit | None) -> tuple[int, int] | None:
    """Return the index of the arrow that was hit, and 1 or -1 for its forward or its backward half."""
    if not hit or hit.batch != _HANDLES or hit.copy == _BALL:
        return None
    return hit.copy // 2, 1 if hit.copy % 2 else -1
