"""Adds quarter turns to the controller of free moves: by the wood itself, by curved arrows and by keys."""

from functools import partial

import numpy as np

from burrwood.engine.interlock.free.rules import Layout, Move
from burrwood.engine.interlock.free.turns import Turn, TurnBlocked
from burrwood.engine.interlock.voxels import Axis
from burrwood.models.events import PiecesBlocked
from burrwood.models.geometry.axles import arc_round, axle
from burrwood.models.geometry.motion.poses import enclosing, is_held
from burrwood.models.geometry.motion.turning import as_drawn
from burrwood.models.i18n import _
from burrwood.viewer.kinds.free.controller import FreeController
from burrwood.viewer.kinds.free.lessons import turning_lesson
from burrwood.viewer.kinds.free.swings import Swings
from burrwood.viewer.kinds.free.turning_offer import TurningOffer
from burrwood.viewer.kinds.free.twists import Dial, Lever, Twist, glide
from burrwood.viewer.kinds.interlock.arrows import TURNS, Arrow, arrow_at, arrows_round, axes_in
from burrwood.viewer.kinds.interlock.hands import Pull
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import keys, theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_HANDLE = (
    -2
)  # The batch of a hit on an arrow. Its copy is twice the arrow's index, plus 1 for the forward half.
_ARROW_COLOUR = (255, 246, 228, 210)
_LEVERING = 0.25  # A pull of this many voxels that slides nothing may become a twist.
_AXLE_OVERHANG = 1.0
_FRAME_MARGIN = 14  # In screen points.


class TwistingController(FreeController):
    """The controller of a puzzle under turning rules. Under free moves it only offers those, if locked.

    The arrows are the same in every position, so they never say where a turn is possible.
    """

    def __init__(self, context: PlayContext) -> None:
        self._lit_half: tuple[int, int] | None = None  # An arrow's index, and 1 or -1 for its half.
        self._advised_turn: Turn | None = None
        self._lever: Lever | None = None  # What the present pull would become.
        self._other_pivots: tuple[Layout, list[Turn]] | None = None  # For the turn that led to a position.
        super().__init__(context)
        self._offer = TurningOffer(context, self._rules)

    # Input

    def commands(self) -> dict[str, Action]:
        """Return the commands of free moves, and those that turn the selection."""
        commands = super().commands()
        if self._rules.play is None or not self.selected or self._is_on_table:
            return commands
        for name in TURNS:
            commands[name] = partial(self._turn_by_key, name, 1)
            commands[f"{name} back"] = partial(self._turn_by_key, name, -1)
        if self._other_pivots and self._other_pivots[0] == self._state:
            commands["other pivot"] = partial(self._turn_instead, self._other_pivots[1])
        return commands

    def handle_at(self, x: float, y: float, view: View) -> Hit | None:
        """Return a hit on one of the arrows round the selection."""
        found = arrow_at(self.turning_arrows(view), view, np.array([x, y]))
        return Hit(_HANDLE, 2 * found[0] + (found[1] > 0), view.eye) if found else None

    def hover(self, hit: Hit | None) -> bool:
        """Light the half of an arrow, or outline the piece, that is under the pointer."""
        self._lit_half = _half_of(hit)
        return super().hover(None if self._lit_half else hit) or bool(self._lit_half)

    def click(self, hit: Hit | None) -> None:
        """Turn the selection by a quarter, or select a piece or nothing."""
        if half := _half_of(hit):
            self._turn_by_key(list(TURNS)[half[0]], half[1])
        else:
            super().click(hit)

    def touch(self, hit: Hit) -> None:
        """Let a piece give under the pointer wherever it can slide."""
        if hit.batch != _HANDLE:
            super().touch(hit)

    def grab(self, hit: Hit, view: View) -> bool:
        """Take hold of an arrow or a piece."""
        self._lever = None
        half = _half_of(hit)
        if not half:
            return super().grab(hit, view)
        if arrows := self.turning_arrows(view):
            self._is_by_hand = True
            hit = self._hit_on_selection()
            self._hold(
                Dial(self.context, self._presenter, hit, self._chosen, self._swings(), arrows[half[0]])
            )
        return bool(arrows)

    def drag(self, x: float, y: float) -> None:
        """Follow the pointer. A piece that cannot slide that way turns, if that takes it there."""
        hand = self._hand
        if isinstance(hand, Pull) and self._can_turn and not hand.stroke.path.slides:
            if hand.stroke.overshoot > _LEVERING:
                self._lever = self._lever or Lever(
                    self.context, self._presenter, hand.pieces, hand.hit, self._swings()
                )
                if self._lever.catches(np.array([x, y])):
                    self._hand = self._lever
        elif isinstance(hand, Lever) and hand.is_slack:
            hand.take_hold()
            self._hand = Pull(self.context, self._presenter, hand.pieces, hand.hit, self._ways)
        super().drag(x, y)

    def drop(self, play: bool) -> None:
        """Play what the hand has done. What stopped a turn stays in sight."""
        hand, obstacle = self._hand, self.context.obstacle
        super().drop(play)
        if play and isinstance(obstacle, TurnBlocked):
            self.context.meet(obstacle)
        elif play and isinstance(hand, Dial) and hand.swing and hand.moves():
            self._offer_other_pivots([each.turn for each in hand.alternatives])

    def aim(self, move: Move) -> None:
        """Choose the axis of a slide, or the pivot of a turn."""
        self._advised_turn = move if isinstance(move, Turn) else None
        super().aim(move)

    # Words

    def prompt(self) -> Message | None:
        """Return the offer to play with turns, or a tip on turning, or else what free moves would say."""
        usual = super().prompt()
        if usual and usual.tip == "push pieces" and self._rules.play is not None:
            text = _("Drag a piece to slide it or swing it round. The curved arrows turn the selected piece.")
            return Message(text, tip="twist pieces")
        return self._offer.message or usual

    @property
    def lesson_name(self) -> str | None:
        """Turning has a lesson of its own, which is given on the first puzzle that is taken apart so."""
        return super().lesson_name if self._rules.play is None or self._rules.assembling else "turning"

    def lesson(self) -> list[Step]:
        """Return the lesson called `lesson_name`."""
        return turning_lesson() if self.lesson_name == "turning" else super().lesson()

    # Drawing

    def marks(self, view: View, advised: Move | None) -> list[Array]:
        """Return the marks of free moves, with the arrows, the axle of a twist, its contact, and its hint."""
        drawn = super().marks(view, None if isinstance(advised, Turn) else advised)
        if self._presenter.inspection.alone:
            return drawn
        hand, block = self._hand, self.context.obstacle
        pose = self.context.motion.pose
        for index, arrow in enumerate([] if isinstance(advised, Turn) else self.turning_arrows(view)):
            lit = self._lit_half[1] if self._lit_half and self._lit_half[0] == index else 0
            drawn.append(arrow.marks(view, _ARROW_COLOUR, lit, theme.CHOSEN))
        if isinstance(hand, Twist) and hand.swing:
            drawn += self._axle_marks(view, hand.swing.turn, theme.CHOSEN)
        if isinstance(block, TurnBlocked) and is_held(pose)[block.movers[0] - 1]:
            drawn += self._contact_marks(block)
        if isinstance(advised, Turn) and (preview := self._preview(self._course(advised))) is not None:
            places = self._presenter.places(preview)
            outline = self._presenter.drawing.outline
            drawn += [outline(places, piece, theme.ADVICE, 2.0, 0.25) for piece in advised.pieces]
            drawn += self._axle_marks(view, advised, theme.ADVICE)
        return drawn

    def _axle_marks(self, view: View, turn: Turn, colour: Colour) -> list[Array]:
        """Return the line that `turn` is about, with an arrow that curves round its nearer end."""
        low, high = self._rules.extent(self._state, self._state.group_of(turn.pieces[0]))
        dimension = turn.axis.dimension
        ends = axle(turn, low[dimension] - _AXLE_OVERHANG, high[dimension] + _AXLE_OVERHANG)
        ends = as_drawn(ends, self.context.motion.pose)
        nearer = ends[(ends @ view.basis[2]).argmin()]
        return [
            marks.with_halo(marks.path(ends, colour, 3.5, hidden=0.45)),
            marks.arrow(arc_round(nearer, turn.axis, 0.7), colour, 0.4, 4.5),
        ]

    def _contact_marks(self, block: TurnBlocked) -> list[Array]:
        """Return the outlines of the blockers, and the edges along which the turning pieces meet them."""
        pose = self.context.motion.pose
        places = self._presenter.places(pose)
        points = as_drawn(np.array([contact.point for contact in block.contacts]), pose)
        edges = points[:, None] + np.outer([-0.5, 0.5], block.turn.axis.value)
        return [
            *(self._presenter.drawing.outline(places, piece, theme.WARNING, 2.5) for piece in block.blockers),
            marks.with_halo(marks.lines(edges, theme.WARNING, 6.0, hidden=0.55)),
        ]

    def turning_arrows(self, view: View) -> list[Arrow]:
        """Return the arrows that turn the selection. They stand round its whole group, clear of the wood."""
        if not self._can_turn or self.is_holding or self._is_picking or self._presenter.inspection.alone:
            return []
        pose = self.context.motion.goal
        box = enclosing(self._presenter.motion.boxes(pose)[is_held(pose)])
        centre = box.mean(axis=0)
        arrows = arrows_round(centre, 0.56 * float(np.linalg.norm(np.ptp(box, axis=0))), view, True)
        return [_within_frame(arrow, centre, view) for arrow in arrows]

    @property
    def _with_arrow(self) -> int | None:
        return None if self._advised_turn else super()._with_arrow

    # Moves

    @property
    def _can_turn(self) -> bool:
        """Whether the rules have turns, and the selection is in the middle with something to turn against."""
        if self._rules.play is None or not self.selected or self.context.game.won:
            return False
        return self._is_in_puzzle(self.selected) and self._chosen < self._state.group_of(self.selected)

    def _swings(self) -> Swings:
        return Swings(self._rules, self._state, self._chosen, self._advised_turn)

    def _hit_on_selection(self) -> Hit:
        row = min(self._chosen) - 1
        return Hit(row, 0, self._presenter.motion.boxes(self.context.motion.pose)[row].mean(axis=0))

    def _turn_by_key(self, name: str, way: int) -> None:
        """Turn the selection about an axis of the view, or as far as it goes and back."""
        axis: Axis = axes_in(self.context.camera.view)[name]
        axis = axis if way > 0 else axis.opposite
        if self._chosen == self._state.group_of(min(self._chosen)):
            self._play(Turn(tuple(sorted(self._chosen)), axis, (0, 0, 0)))  # The engine says why not.
            return
        swing, *others = self._swings().about(axis)
        if swing.block and self._can_turn:
            pose_at = partial(
                self._presenter.motion.part_turned, self.context.motion.goal, swing.turn, swing.shift
            )
            glide(self.context, pose_at, 0.0, swing.room)
            self.context.events.emit(PiecesBlocked(swing.block))
            self.context.events.emit(PositionShown())  # The knock waits for the step that was queued last.
            glide(self.context, pose_at, swing.room, 0.0)
            self.context.meet(swing.block)
            return
        self._play(swing.turn)
        self._offer_other_pivots([each.turn for each in (swing, *others)])

    def _offer_other_pivots(self, turns: list[Turn]) -> None:
        """Say so if the first of `turns`, which has just been played, is not the only one."""
        if len(turns) > 1:
            self._other_pivots = self._state, [*turns[1:], turns[0]]
            label = keys.with_key(_("Another pivot"), "other pivot")
            button = Button("other pivot", label, self.commands()["other pivot"])
            self.context.remark = Message(
                _("It can make that turn about another line too."), buttons=[button]
            )

    def _turn_instead(self, turns: list[Turn]) -> None:
        self.context.act("undo")
        self._play(turns[0])
        self._offer_other_pivots(turns)

    def _meet(self, obstacle: object) -> None:
        if isinstance(obstacle, TurnBlocked) and obstacle != self.context.obstacle:
            self.context.events.emit(PiecesBlocked(obstacle))
        super()._meet(obstacle)

    def _on_state_changed(self) -> None:
        self._advised_turn = None
        super()._on_state_changed()


def _within_frame(arrow: Arrow, centre: Array, view: View) -> Arrow:
    """Return `arrow`, moved toward `centre` if it would otherwise be under the interface."""
    inward = centre - arrow.points.mean(axis=0)
    for share in np.linspace(0, 0.6, 13):
        points = arrow.points + share * inward
        if view.is_in_frame(points, _FRAME_MARGIN).all():
            break
    return arrow._replace(points=points)


def _half_of(hit: Hit | None) -> tuple[int, int] | None:
    """Return the index of the arrow that was hit, and 1 or -1 for its forward or its backward half."""
    return (hit.copy // 2, 1 if hit.copy % 2 else -1) if hit and hit.batch == _HANDLE else None
