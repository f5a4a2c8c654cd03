"""Moves pieces under free moves. The pointer chooses the axis, and a piece takes along what it pushes."""

from dataclasses import replace

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Move, Shift
from burrwood.engine.interlock.voxels import Axis, along, minus
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import BUILD
from burrwood.viewer.kinds.free.entrances import IntoEmptyMiddle
from burrwood.viewer.kinds.free.lessons import assembly_lesson, disassembly_lesson
from burrwood.viewer.kinds.free.presenter import FreePresenter
from burrwood.viewer.kinds.free.ways import FreeWays
from burrwood.viewer.kinds.interlock.buttons import axis_button, group_button, insert_button
from burrwood.viewer.kinds.interlock.controller import Course, PieceController
from burrwood.viewer.kinds.interlock.hands import Carry, Hand, Pull
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import keys
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_TEARING_OFF = 2.5  # In assembly, a pull of this many voxels on a locked piece lifts all that is built.


class FreeController(PieceController):
    """The controller of a free-move puzzle."""

    _rules: FreeMoves
    _presenter: FreePresenter
    _ways: FreeWays

    def __init__(self, context: PlayContext) -> None:
        self._dimension = 0  # The axis of the keys and the buttons.
        self._picked = Group()  # The pieces that move with the selected one.
        self._is_picking = False
        self._is_by_hand = False  # Whether the selection was last moved by dragging.
        super().__init__(context)
        self._ways = FreeWays(self._rules, self._presenter.motion)

    # Input

    def commands(self) -> dict[str, Action]:
        """Return the shared commands, with those for the axis and for picking a group."""
        commands = super().commands()
        if not self._rules.assembling:
            del commands["insert"]
        return commands | {"next axis": self._next_axis, "group": self._toggle_picking, "build": self._build}

    def select(self, piece: int | None) -> None:
        """Select a piece or, while a group is being picked, add it to the group or leave it out."""
        if self._is_picking and piece and self.selected and piece in self._state.group_of(self.selected):
            self._picked = self._chosen ^ {piece}
            piece = piece if piece in self._picked else min(self._picked, default=None)
        else:
            self._picked = Group()
            self._is_by_hand = False
            self._is_picking = self._is_picking and bool(piece)
        super().select(piece)

    def point_out(self, move: Move) -> None:
        """Select all the pieces of `move`."""
        self._is_picking = False
        super().point_out(move)
        self._picked = Group(move.pieces)
        self._restage()

    def aim(self, move: Move) -> None:
        """Choose the axis of `move`."""
        self._dimension = move.axis.dimension
        super().aim(move)

    def grab(self, hit: Hit, view: View) -> bool:
        """Take hold of a piece, unless it is finished with."""
        if not self._rules.assembling and self._is_out(hit.batch + 1):
            return False
        self._is_picking = False
        return super().grab(hit, view)

    def drag(self, x: float, y: float) -> None:
        """Follow the pointer. In assembly, a long pull that moves no piece picks all of them up."""
        hand = self._hand
        is_stuck = (
            isinstance(hand, Pull) and not hand.stroke.path.slides and hand.stroke.overshoot > _TEARING_OFF
        )
        if hand and is_stuck and self._rules.assembling and not self.context.game.won:
            self._hold(self._lift_middle(hand.hit))
        super().drag(x, y)

    # Buttons and words

    def buttons(self) -> list[Button]:
        """Return the button for the axis if something is selected, and otherwise Group where that helps."""
        if self._is_picking:
            return []
        commands = self.commands()
        if self.selected:
            return [axis_button(commands, self._axis(self.selected), self.context.camera.view)]
        return [group_button(commands, False)] if len(self._state.groups[0]) > 3 else []

    def move_buttons(self, view: View) -> list[Button]:
        """Return the shared buttons or, for a group on the table, one that brings it in."""
        if self._is_picking:
            return []
        if self._is_on_table:
            return [insert_button(self.commands(), True)._replace(primary=True)]
        return super().move_buttons(view)

    def mode_buttons(self) -> list[Button]:
        """Return the shared rows of the menu, with building and Group."""
        return [
            *super().mode_buttons(),
            self._build_button("build"),
            group_button(self.commands(), self._is_picking),
        ]

    def after_win(self) -> list[Button]:
        """Return the button that leads on to assembly or, after that, to building."""
        return (
            [self._build_button("build next")._replace(icon="")]
            if self._rules.assembling
            else super().after_win()
        )

    def tally(self) -> str:
        """Return the puzzle's level, once the solver has found it."""
        solution = self.context.session.solution
        if not solution or solution.level is None:
            return ""
        return _("Level: {level}", level=solution.level)

    def prompt(self) -> Message | None:
        """Return how to pick a group while that goes on, and otherwise a tip on what to do next."""
        if self._presenter.inspection.alone:
            return super().prompt()
        if self._is_picking:
            done = Button("picked", keys.with_key(_("Done"), "group"), self._toggle_picking)
            return Message(_("Click pieces to add them to the group, or to leave them out."), buttons=[done])
        if self.is_holding:
            return None
        if self._rules.assembling:
            return Message(
                _("Drag a piece from the table to its place, which turns blue."), tip="choose piece"
            )
        text = _("Drag a piece any way that it gives, even round a corner. It can push others along.")
        return Message(text, tip="push pieces")

    @property
    def lesson_name(self) -> str | None:
        """Each mode has a lesson, which is given on any puzzle that has more than two pieces."""
        if self._rules.assembling:
            return "free assembly"
        return "groups" if len(self._pieces) > 2 else None

    def lesson(self) -> list[Step]:
        """Return the lesson for this mode."""
        return assembly_lesson(self.context) if self._rules.assembling else disassembly_lesson()

    # The selection

    @property
    def _state(self) -> Layout:
        state: Layout = self.context.game.state
        return state

    @property
    def _is_on_table(self) -> bool:
        """Whether the selection has yet to come into an assembly."""
        return self._rules.assembling and self._chosen in self._state.groups[1:]

    @property
    def _with_arrow(self) -> int | None:
        """The arrow shows the axis of the keys, which means nothing to a hand."""
        return None if self.is_holding or self._is_by_hand else super()._with_arrow

    @property
    def _chosen(self) -> Group:
        if not self.selected:
            return Group()
        group = self._state.group_of(self.selected)
        if self._rules.assembling and group != self._state.groups[0]:
            return group
        return (self._picked & group) | {self.selected}

    def _build(self) -> None:
        self.context.switch(BUILD)

    def _build_button(self, name: str) -> Button:
        tip = _("Start from loose pieces, and find where each one goes.")
        return Button(name, _("Find where pieces go"), self._build, "spin", tip=tip)

    def _toggle_picking(self) -> None:
        self._is_picking = not self._is_picking
        self.context.meet(None)

    def _next_axis(self) -> None:
        self._dimension = (self._dimension + 1) % 3
        self._is_by_hand = False
        self.context.meet(None)

    def _pick_up(self, obstacle: object) -> None:
        self._presenter.motion.chosen = self.selected

    def _is_out(self, piece: int) -> bool:
        if self._rules.assembling:
            return piece not in self._state.groups[0]
        return self._rules.is_finished(self._state.group_of(piece))

    def _has_left(self, piece: int, before: Layout) -> bool:
        group = self._state.group_of(piece)
        if self._rules.assembling:
            return self._is_out(piece) and piece in before.groups[0]
        return group < before.group_of(piece) and (self._is_out(piece) or group == self._state.groups[-1])

    # Moves

    def _take(self, hit: Hit) -> Hand[Shift] | None:
        """Another group of a disassembly is only brought to the middle."""
        context, chosen = self.context, self._chosen
        self._is_by_hand = True
        if self._is_on_table:
            entrance = self._ways.entrance(self._state, chosen, context.camera.view)
            return Carry(context, self._presenter, chosen, hit, entrance)
        if not self._is_in_puzzle(hit.batch + 1):
            return None
        if self._rules.assembling and chosen == self._state.groups[0]:
            return self._lift_middle(hit)
        return Pull(context, self._presenter, chosen, hit, self._ways)

    def _lift_middle(self, hit: Hit) -> Hand[Shift]:
        """Return a hand that holds all that has been built, to set it down and build another part."""
        middle = self._state.groups[0]
        setting_down = Shift(tuple(sorted(middle)), Axis.PLUS_Z)
        return Carry(
            self.context, self._presenter, middle, hit, IntoEmptyMiddle(self._state, []), [setting_down]
        )

    def _slide(self, way: int, far: bool) -> None:
        axis = along(self._dimension, way)
        chosen = self._chosen
        self._is_by_hand = False
        if self._is_on_table:
            self._play(self._ways.slide(chosen, axis, 1))
            if not far or chosen == self._state.groups[0]:
                return
        movers = self._ways.pushed(self._state, chosen, axis) or chosen
        step = self._ways.slide(movers, axis, 1)
        # A step that takes pieces past the last of the wood sets them down, unless they are being assembled.
        is_last_step = (
            movers != self._state.group_of(min(movers))
            and self._rules.clearing(self._state, movers, axis) <= 1
        )
        leaves = is_last_step and not self._rules.assembling and self._ways.way_out(self._state, movers, axis)
        self._play(replace(step, distance=None) if far or leaves else step)

    def _insert(self) -> None:
        """Bring the selection in until wood stops it, or slide it on: across, then inward."""
        pieces = tuple(sorted(self._chosen))
        if self._is_on_table:
            spot = self._ways.entrance(self._state, self._chosen, self.context.camera.view).seat
            self._play(*spot.moves)
            self._meet(spot.obstacle)
            return
        way = self._way_home(pieces[0])
        if way is None:
            self.context.say(_("Piece {piece} is already home.", piece=self.selected))
            return
        dimension = min(np.flatnonzero(way).tolist(), key=lambda each: abs(way[each]))
        whole_way = Shift(pieces, along(dimension, way[dimension]), round(abs(way[dimension])))
        fits = self._rules.apply(self._state, whole_way)[1].accepted
        self._play(whole_way if fits else replace(whole_way, distance=None))

    def _play(self, *moves: Move) -> None:
        """Play `moves`. A piece that was only pushed or carried along does not become chosen."""
        self._picked = Group() if isinstance(self._hand, Carry) else self._chosen
        self._is_picking = False
        if moves:
            self._dimension = moves[-1].axis.dimension
        super()._play(*moves)

    def _axis(self, piece: int) -> Axis:
        return along(self._dimension, 1)

    @staticmethod
    def _movers(move: Move) -> tuple[int, ...]:
        return move.pieces

    def _course(self, move: Move) -> Course:
        before = self._state
        after = self._rules.apply(before, move)[0]
        leaves = len(after.groups) > len(before.groups) or not after.groups[0]
        return Course(move.pieces, move.axis, None if leaves else after.placements)

    def _way_home(self, piece: int) -> Array | None:
        if not self._rules.assembling:
            return None
        way = minus(self._presenter.motion.anchor, self._state.placements[piece - 1].position)
        return np.array(way) if any(way) or self._is_out(piece) else None
