"""Moves pieces under free moves. The pointer chooses the axis, and a piece takes along what it pushes."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Axis, along
from burrwood.models.geometry.motion.poses import ANCHOR, LIFT, PLACE, is_lying, with_held_moved
from burrwood.models.i18n import _
from burrwood.viewer.kinds.free.lessons import assembly_lesson, group_lesson
from burrwood.viewer.kinds.free.messages import named
from burrwood.viewer.kinds.free.presenter import FreePresenter
from burrwood.viewer.kinds.free.pushing import best_entry, slides_for_push
from burrwood.viewer.kinds.interlock.buttons import axis_button, group_button
from burrwood.viewer.kinds.interlock.controller import Course, PieceController
from burrwood.viewer.kinds.interlock.grip import PUSH, Grip
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import keys
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_COMMITTED = 0.5  # Until a piece has gone this many voxels, the pointer may still choose another axis.
_OPEN_WAY_BONUS = 0.2  # What is added to the alignment of an axis along which the piece can move.
_OVERSHOOT = 6  # How many voxels a piece follows the pointer once it is clear.


class FreeController(PieceController):
    """The controller of a free-move puzzle.

    In assembly, a group that is chosen on the table waits beside the puzzle, where its entry would put
    it. The entry is played only when the player first moves it.
    """

    _rules: FreeMoves
    _presenter: FreePresenter

    def __init__(self, context: PlayContext) -> None:
        self._dimension = 0  # The axis of the keys and the buttons.
        self._picked = Group()  # The pieces that move with the selected one.
        self._is_picking = False
        self._entry: Shift | None = None
        self._grips: dict[int, Grip] = {}  # By dimension.
        self._pull = 0.0
        self._pointer = (0.0, 0.0)
        self._is_making_way = False  # Whether a piece on the table is being carried out of a drag's way.
        super().__init__(context)

    # Input

    def commands(self) -> dict[str, Action]:
        """Return the shared commands, with those for the axis and for picking a group."""
        commands = super().commands()
        if not self._rules.assembling:
            del commands["insert"]
        return commands | {"next axis": self._next_axis, "group": self._toggle_picking}

    def select(self, piece: int | None) -> None:
        """Select a piece or, while a group is being picked, add it to the group or leave it out."""
        if self._is_picking and piece and self.selected and piece in self._state.group_of(self.selected):
            self._picked = self._chosen ^ {piece}
            piece = piece if piece in self._picked else min(self._picked, default=None)
        else:
            self._picked = Group()
            self._is_picking = self._is_picking and bool(piece)
        super().select(piece)

    def point_out(self, move: Shift) -> None:
        """Select all the pieces of `move`."""
        self._is_picking = False
        super().point_out(move)
        self._picked = Group(move.pieces)
        self._restage()

    def aim(self, move: Shift) -> None:
        """Choose the axis of `move`, and its side if it brings a group in."""
        self._dimension = move.axis.dimension
        if self._entry and self._entry.pieces == move.pieces:
            self._entry = replace(self._entry, axis=move.axis)
        super().aim(move)

    def grab(self, hit: Hit, view: View) -> bool:
        """Take hold of a piece. One that lies on the table is only picked up, unless it is finished."""
        piece = hit.batch + 1
        if self._presenter.inspection.alone or (not self._rules.assembling and self._is_out(piece)):
            return False
        self._is_picking = False
        self.is_holding = self._can_drag(piece)
        if piece not in self._chosen:
            self.select(piece)
        dimensions = [self._dimension] if hit.way or self._is_first_entry else range(3)
        self._grips = {each: Grip(view, hit.point, np.eye(3)[each]) for each in dimensions}
        self._pull = 0.0
        self._is_making_way = False
        return True

    def drag(self, x: float, y: float) -> None:
        """Slide the chosen pieces along the axis that suits the pointer best, as far as the engine allows."""
        self._pointer = x, y
        if not self.is_holding or (self._is_making_way and self.context.motion.moving):
            return

        def suitability(dimension: int) -> float:
            grip = self._grips[dimension]
            is_open = bool(self._slides(along(dimension, grip.pull(x, y))))
            return grip.alignment(x, y) + _OPEN_WAY_BONUS * is_open

        if abs(self._pull) < _COMMITTED:
            self._dimension = max(self._grips, key=suitability)
        wanted = self._grips[self._dimension].pull(x, y)
        axis = along(self._dimension, wanted)
        state = start = self._state_after_entry
        displacements = np.zeros((len(self._pieces), 3))
        movers = tuple(sorted(self._chosen))
        gone = 0.0
        for slide in self._slides(axis):
            movers = slide.pieces
            step = min(abs(wanted) - gone, slide.distance or self._reach(state, slide))
            displacements[np.array(movers) - 1] += np.multiply(axis.value, step)
            state = self._rules.apply(state, slide)[0]
            gone += step
        self._pull = gone * axis.sign

        is_stopped = abs(wanted) - gone > PUSH and state.groups == start.groups and not self._is_first_entry
        self.context.meet(
            self._rules.apply(state, Shift(movers, axis, 1))[1].obstacle if is_stopped else None
        )
        motion = self._presenter.motion
        self._show_dragged(motion.dragged(motion.pose([self._state], displacements), displacements))

    def _show_dragged(self, pose: Array) -> None:
        """Show a pose of the drag. If a piece on the table must make way, the drag waits while it does."""
        shown = self.context.motion.goal
        makes_way = is_lying(shown) & is_lying(pose) & (shown[:, PLACE] != pose[:, PLACE]).any(axis=1)
        self._is_making_way = bool(makes_way.any())
        if self._is_making_way:
            self.context.show(
                np.where(makes_way[:, None], with_held_moved(pose, shown[0, ANCHOR], shown[0, LIFT]), shown)
            )
            self.context.on_arrival(lambda: self.drag(*self._pointer))
        else:
            self.context.motion.jump(pose)

    def drop(self, play: bool) -> None:
        """Play a move for each set of pieces that the drag pushed, or put them back."""
        if not self.is_holding:
            return
        context = self.context
        while self._is_making_way and context.motion.moving:
            context.motion.advance(math.inf)  # The drag catches up with the pointer before it is played.
        dragged = context.motion.pose
        block = context.obstacle if play and isinstance(context.obstacle, Blocked) else None
        left = round(abs(self._pull)) if play else 0
        slides = [] if self._is_first_entry else self._slides(along(self._dimension, self._pull))
        if left and self._entry:
            self._play(self._entry)
        for slide in slides:
            if step := min(left, slide.distance or left):
                self._play(self._part_of(slide, step))
                left -= step
        # The pieces are nearly there already, so the animations of those moves are skipped.
        context.motion.jump(dragged)
        self.is_holding = False
        context.meet(block, is_news=False)

    # Buttons and words

    def buttons(self) -> list[Button]:
        """Return the button for the axis if something is selected, and otherwise Group where that helps."""
        if self._is_picking:
            return []
        commands = self.commands()
        is_group_lesson = self.context.is_teaching and not self._rules.assembling
        if self.selected and not is_group_lesson:
            return [axis_button(commands, self._dimension)]
        return [group_button(commands, False)] if len(self._state.groups[0]) > 2 or is_group_lesson else []

    def handle_buttons(self, way: int) -> list[Button]:
        """Return the buttons for one end of the arrow. A waiting group can go round to the other side."""
        if self._is_picking or not self.selected:
            return []
        step, far = super().handle_buttons(way)
        if self._entry and self._entry.axis.sign != way:
            go_round = partial(self._wait_at, self._entry.axis.opposite)
            return [step._replace(action=go_round), Button("other side", _("Other side"), go_round)]
        return [step, far]

    def mode_buttons(self) -> list[Button]:
        """Return the shared rows of the menu, and Group."""
        return [*super().mode_buttons(), group_button(self.commands(), self._is_picking)]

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
        if self._entry:
            text = _("Drag it in, or press Insert. Change the axis to come from another side.")
            return Message(text, tip="bring in")
        if self._rules.assembling and (not self.selected or self._way_home(self.selected) is None):
            return Message(_("Choose a piece on the table. Blue shows where it belongs."), tip="choose piece")
        return Message(_("Drag a piece along x, y or z. It can push other pieces along."), tip="push pieces")

    @property
    def lesson_name(self) -> str | None:
        """Each mode has a lesson, which is given on any puzzle that is large enough to have groups."""
        if self._rules.assembling:
            return "free assembly"
        return "groups" if len(self._pieces) > 2 else None

    def lesson(self) -> list[Step]:
        """Return the lesson for this mode."""
        return assembly_lesson(self.context) if self._rules.assembling else group_lesson(lambda: self._chosen)

    # The selection

    @property
    def _state(self) -> Layout:
        state: Layout = self.context.game.state
        return state

    @property
    def _state_after_entry(self) -> Layout:
        """The position that the picture shows, in which a waiting group has come in."""
        return self._rules.apply(self._state, self._entry)[0] if self._entry else self._state

    @property
    def _is_first_entry(self) -> bool:
        """Whether a group is waiting to come into an empty middle, where it goes straight to its place."""
        return self._entry is not None and not self._state.groups[0]

    @property
    def _chosen(self) -> Group:
        if not self.selected:
            return Group()
        group = self._state.group_of(self.selected)
        if self._rules.assembling and group != self._state.groups[0]:
            return group
        return (self._picked & group) | {self.selected}

    def _toggle_picking(self) -> None:
        self._is_picking = not self._is_picking
        self.context.meet(None)

    def _next_axis(self) -> None:
        self._dimension = (self._dimension + 1) % 3
        if self._entry:
            axes = [along(self._dimension, way) for way in (1, -1)]
            self._entry = self._best_entry(axes)
        self.context.meet(None)

    def _best_entry(self, axes: list[Axis]) -> Shift:
        return best_entry(self._rules, self._state, self._chosen, axes, self.context.camera.turn_at_rest)

    def _wait_at(self, axis: Axis) -> None:
        """Take the waiting group to the side from which it comes in along `axis`."""
        self._entry = Shift(tuple(sorted(self._chosen)), axis, 1)
        self.context.meet(None)

    def _pick_up(self) -> None:
        chosen = self._chosen
        if not (self._rules.assembling and chosen in self._state.groups[1:]):
            self._entry = None
        elif not self._entry or Group(self._entry.pieces) != chosen:
            self._entry = self._best_entry(list(Axis))
            self._dimension = self._entry.axis.dimension
        self._presenter.motion.entry = self._entry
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

    def _slides(self, axis: Axis) -> list[Shift]:
        """Return the slides that a push of the selection along `axis` would play, after any entry."""
        if self._entry and self._is_first_entry:
            home = self._way_home(self._entry.pieces[0])
            if axis is not self._entry.axis or home is None:
                return []
            return [replace(self._entry, distance=round(np.abs(home).max()))]
        return slides_for_push(self._rules, self._state_after_entry, self._chosen, axis)

    def _reach(self, state: Layout, slide: Shift) -> int:
        """Return how far to follow the pointer on a slide that nothing ends."""
        return max(0, self._rules.clearing(state, Group(slide.pieces), slide.axis)) + _OVERSHOOT

    def _part_of(self, slide: Shift, distance: int) -> Shift:
        """Return the first `distance` of a slide.

        Pieces that it leaves clear are set down, though in assembly only if they are pulled well away.
        """
        if slide.distance is None:
            enough = self._reach(self._state, slide) - (0 if self._rules.assembling else _OVERSHOOT)
            if distance >= enough:
                return slide
        return replace(slide, distance=distance)

    def _slide(self, way: int, far: bool) -> None:
        axis = along(self._dimension, way)
        pieces = tuple(sorted(self._chosen))
        if self._entry:
            goes_on = axis is self._entry.axis and not self._is_first_entry
            self._play(Shift(pieces, axis, 1))
            if not goes_on:
                return
        slide = next(iter(self._slides(axis)), Shift(pieces, axis, 1))
        self._play(replace(slide, distance=None) if far else self._part_of(slide, 1))

    def _insert(self) -> None:
        """Play any entry, and slide the selection toward its place: across first, then inward."""
        pieces = tuple(sorted(self._chosen))
        entry = self._entry
        if entry:
            self._play(entry)
        way = self._way_home(pieces[0])
        if way is None:
            if not entry:
                self.context.say(_("Piece {piece} is already home.", piece=self.selected))
            return
        dimension = min(np.flatnonzero(way).tolist(), key=lambda each: abs(way[each]))
        whole_way = Shift(pieces, along(dimension, way[dimension]), round(abs(way[dimension])))
        fits = self._rules.apply(self._state, whole_way)[1].accepted
        self._play(whole_way if fits else replace(whole_way, distance=None))

    def _play(self, move: Shift) -> None:
        """Play `move`. A piece that was only pushed does not become chosen."""
        self._inspector.leave_alone()
        self._picked = self._chosen
        self._is_picking = False
        self._dimension = move.axis.dimension
        self.context.act(move)

    def _axis(self, piece: int) -> Array:
        return np.asarray(np.eye(3)[self._dimension])

    @staticmethod
    def _movers(move: Shift) -> tuple[int, ...]:
        return move.pieces

    def _course(self, move: Shift) -> Course:
        before = self._state
        after = self._rules.apply(before, move)[0]
        heading = np.array(move.axis.value, dtype=float)
        if Group(move.pieces) in before.groups:  # It is brought in or set down, and does not slide.
            return Course(move.pieces, heading, 0, leaves=True)
        row = move.pieces[0] - 1
        distance = np.subtract(after.positions[row], before.positions[row]) @ heading
        return Course(move.pieces, heading, distance, leaves=len(after.groups) > len(before.groups))

    def _way_home(self, piece: int) -> Array | None:
        if not self._rules.assembling:
            return None
        # During a drag the motion's goal is the dragged pose, so the pose at rest is asked for.
        pose = self._presenter.pose([self._state]) if self.is_holding else self.context.motion.goal
        way: Array = self._presenter.home(pose) - pose[piece - 1, PLACE]
        return way if way.any() else None

    def _label(self, piece: int) -> str:
        words = named(self._chosen) if len(self._chosen) > 1 else _("Piece {piece}", piece=piece)
        return f"{words[0].upper()}{words[1:]} · {'xyz'[self._dimension]}"
