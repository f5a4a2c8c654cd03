"""Free moves in the hand: the pointer chooses the axis, and a piece takes along what it pushes."""

from dataclasses import replace

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout, Shift
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Axis, along, minus
from burrwood.models.geometry.motion.free import POSITION
from burrwood.models.i18n import _
from burrwood.viewer.kinds.free.messages import named
from burrwood.viewer.kinds.free.presenter import FreePresenter
from burrwood.viewer.kinds.interlock.buttons import axis_button, group_button
from burrwood.viewer.kinds.interlock.controller import PieceController
from burrwood.viewer.kinds.interlock.grip import PUSH, Grip
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import keys
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_COMMITTED = 0.5  # voxels: until a piece has gone so far, the pointer may still choose another axis
_OPEN_WAY = 0.2  # the favour given to an axis along which the piece can move
_LEASH = 6  # how far a piece follows the pointer once it is clear


class FreeController(PieceController):
    _rules: FreeMoves
    _presenter: FreePresenter

    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        self._dimension = 0
        self._picked = Group()  # those that move with the selected piece
        self._picking = False
        self._grips: dict[int, Grip] = {}  # by dimension
        self._pull = 0.0
        context.events.listen(PositionShown, lambda _event: self._let_go_of_what_left())

    def commands(self) -> dict[str, Action]:
        commands = super().commands()
        if not self._rules.assembling:
            del commands["insert"]
        return commands | {
            "next axis": lambda: self._turn_to((self._dimension + 1) % 3),
            "group": self._toggle_picking,
        }

    def select(self, piece: int | None) -> None:
        chosen = self._chosen
        if self._picking and piece and self.selected and piece in self._state.group_of(self.selected):
            self._picked = chosen ^ {piece}
            piece = piece if piece in self._picked else min(self._picked, default=None)
        else:
            self._picked, self._picking = Group(), self._picking and bool(piece)
        super().select(piece)

    def point_out(self, move: Shift) -> None:
        self._picking = False
        super().point_out(move)
        self._picked = Group(move.pieces)

    def aim(self, move: Shift) -> None:
        self._dimension = move.axis.dimension

    def grab(self, hit: Hit, view: View) -> bool:
        piece = hit.batch + 1
        is_out = not self._rules.assembling and len(self._state.group_of(piece)) == 1
        if self._presenter.inspection.alone or is_out:
            return False
        self._picking = False
        if piece not in self._chosen:
            self.select(piece)
        dimensions = [self._dimension] if hit.way else range(3)
        self._grips = {each: Grip(view, hit.point, np.eye(3)[each]) for each in dimensions}
        self._pull, self.is_holding = 0.0, True
        return True

    def drag(self, x: float, y: float) -> None:
        def suitability(dimension: int) -> float:
            grip = self._grips[dimension]
            is_open = bool(self._slides(along(dimension, grip.pull(x, y))))
            return grip.alignment(x, y) + _OPEN_WAY * is_open

        if abs(self._pull) < _COMMITTED:
            self._dimension = max(self._grips, key=suitability)
        wanted = self._grips[self._dimension].pull(x, y)
        axis, state, gone = along(self._dimension, wanted), self._state, 0.0
        pose, movers = self._presenter.pose([state]), tuple(sorted(self._chosen))
        for slide in self._slides(axis):
            movers, step = slide.pieces, min(abs(wanted) - gone, slide.distance or self._leash(state, slide))
            pose[np.array(movers) - 1, POSITION] += np.multiply(axis.value, step)
            state, gone = self._rules.apply(state, slide)[0], gone + step
        self._pull = gone * axis.sign
        self.context.motion.jump(pose)
        stopped = abs(wanted) - gone > PUSH and state.groups == self._state.groups
        self.context.meet(self._rules.apply(state, Shift(movers, axis, 1))[1].obstacle if stopped else None)

    def drop(self, play: bool) -> None:
        context, held, self.is_holding = self.context, self.context.motion.pose, False
        block = context.obstacle if play and isinstance(context.obstacle, Blocked) else None
        left = round(abs(self._pull)) * play
        for slide in self._slides(along(self._dimension, self._pull)):
            if step := min(left, slide.distance or left):
                self._play(self._so_far(slide, step))
                left -= step
        context.motion.jump(held)
        context.show(self._presenter.pose([self._state]))
        context.meet(block)

    def buttons(self) -> list[Button]:
        if self._picking or self._is_on_table:
            return []
        commands = self.commands()
        return [axis_button(commands, self._dimension) if self.selected else group_button(commands, False)]

    def handle_buttons(self, way: int) -> list[Button]:
        return [] if self._picking or self._is_on_table else super().handle_buttons(way)

    def mode_buttons(self) -> list[Button]:
        return [*super().mode_buttons(), group_button(self.commands(), self._picking)]

    def tally(self) -> str:
        solution = self.context.session.solution
        if not solution or solution.level is None:
            return ""
        return _("Level: {level}", level=solution.level)

    def prompt(self) -> Message:
        if self._presenter.inspection.alone:
            return super().prompt()
        if self._picking:
            done = Button("picked", keys.with_key(_("Done"), "group"), self._toggle_picking)
            return Message(_("Click pieces to add them to the group, or to leave them out."), buttons=[done])
        if self._is_on_table:
            bring = Button("bring", keys.with_key(_("Bring in"), "insert"), self._insert)
            text = _(
                "Drag {pieces} toward the middle, to come in from that side.", pieces=named(self._chosen)
            )
            return Message(text, buttons=[bring])
        if self._rules.assembling and not self.selected:
            return Message(_("Choose a piece on the table. An outline shows where it belongs."))
        if (
            self._rules.assembling
            and len(self._state.groups) > 1
            and self._belongs(min(self._chosen)) is None
        ):
            return Message(_("That is in its place. Choose the next piece on the table."))
        return Message(_("Drag a piece along x, y or z. Whatever it pushes goes with it."))

    @property
    def _state(self) -> Layout:
        state: Layout = self.context.game.state
        return state

    @property
    def _chosen(self) -> Group:
        if not self.selected:
            return Group()
        group = self._state.group_of(self.selected)
        if self._rules.assembling and group != self._state.groups[0] and not (self._picked or self._picking):
            return group
        return self._picked & group | {self.selected}

    @property
    def _is_on_table(self) -> bool:
        """Whether the choice is a whole group that waits to be brought in."""
        return self._rules.assembling and self._chosen in self._state.groups[1:]

    def _slides(self, axis: Axis) -> list[Shift]:
        if self._is_on_table:
            return [Shift(tuple(sorted(self._chosen)), axis)]
        return self._rules.pushes(self._state, self._chosen, axis)

    def _leash(self, state: Layout, slide: Shift) -> int:
        """How far to follow the pointer on a slide that nothing ends."""
        if self._is_on_table:
            return 2 * _LEASH
        return max(0, self._rules.clearing(state, Group(slide.pieces), slide.axis)) + _LEASH

    def _so_far(self, slide: Shift, distance: int) -> Shift:
        """Part of a slide. What it leaves clear is set down, though in assembly only if pulled well away."""
        if slide.distance is None:
            far = self._leash(self._state, slide) - (0 if self._rules.assembling else _LEASH)
            if distance >= far and not self._is_on_table:
                return slide
        return replace(slide, distance=distance)

    def _slide(self, way: int, far: bool) -> None:
        axis = along(self._dimension, way)
        slide = next(iter(self._slides(axis)), Shift(tuple(sorted(self._chosen)), axis, 1))
        self._play(replace(slide, distance=None) if far else self._so_far(slide, 1))

    def _insert(self) -> None:
        """Bring in from the side where it belongs, or slide toward its place: across first, then inward."""
        chosen, state = self._chosen, self._state
        pieces, way = tuple(sorted(chosen)), self._belongs(min(chosen))
        if self._is_on_table:
            own, whole = (
                self._rules.extent(self._rules.whole, each) for each in (chosen, self._rules.everyone)
            )
            inward = np.sum(whole, axis=0) - np.sum(own, axis=0) - (0, 0, 0.5)
            dimension = int(np.abs(inward).argmax())
            self._play(Shift(pieces, along(dimension, inward[dimension]), 1))
        elif way is None:
            self.context.say(_("Piece {piece} is already home.", piece=self.selected))
        else:
            dimension = min(np.flatnonzero(way).tolist(), key=lambda each: abs(way[each]))
            whole_way = Shift(pieces, along(dimension, way[dimension]), round(abs(way[dimension])))
            fits = self._rules.apply(state, whole_way)[1].accepted
            self._play(whole_way if fits else replace(whole_way, distance=None))

    def _play(self, move: Shift) -> None:
        """What was only pushed does not stay chosen."""
        self._inspector.leave_alone()
        self._picked, self._picking = self._chosen, False
        self.aim(move)
        self.context.act(move)

    def _let_go_of_what_left(self) -> None:
        if self.selected and not self._rules.assembling:
            group = self._state.group_of(self.selected)
            if self._chosen == group:  # it has come away
                self._picked = Group()
                self.selected = None if self._rules.is_finished(group) else self.selected

    def _toggle_picking(self) -> None:
        self._picking = not self._picking
        self.context.meet(None)

    def _turn_to(self, dimension: int) -> None:
        self._dimension = dimension
        self.context.meet(None)

    def _axis(self, piece: int) -> Array:
        return np.asarray(np.eye(3)[self._dimension])

    def _movers(self, move: Shift) -> tuple[int, ...]:
        return move.pieces

    def _course(self, move: Shift) -> tuple[Array, Array]:
        before, after = self._state, self._rules.apply(self._state, move)[0]
        index, presenter = move.pieces[0] - 1, self._presenter
        if Group(move.pieces) in before.groups:
            way = (presenter.places(presenter.pose([after])) - presenter.places(presenter.pose([before])))[
                index
            ]
        else:
            way = np.subtract(after.positions[index], before.positions[index])
        return way, np.array(move.axis.value, dtype=float)

    def _belongs(self, piece: int) -> Array | None:
        state, presenter = self._state, self._presenter
        middle = state.groups[0]
        if not self._rules.assembling:
            return None
        if piece in middle:
            others = middle - self._chosen or middle
            way = np.array(minus(self._rules.home_of(state, others), state.positions[piece - 1]), dtype=float)
        else:
            places, home = presenter.places(presenter.pose([state])), self._rules.home_of(state, middle)
            fitted = [places[n - 1] for n in middle if state.positions[n - 1] == home]
            way = (fitted[0] if fitted else 0) - places[piece - 1]
        return way if way.any() else None

    def _label(self, piece: int) -> str:
        words = named(self._chosen) if len(self._chosen) > 1 else _("Piece {piece}", piece=piece)
        return f"{words[0].upper()}{words[1:]} · {'xyz'[self._dimension]}"

    def _chip(self, piece: int) -> tuple[str, bool, str]:
        state = self._state
        if self._rules.assembling:
            middle = state.groups[0]
            done = piece in middle and state.positions[piece - 1] == self._rules.home_of(state, middle)
        else:
            done = self._rules.is_finished(state.group_of(piece))
        return "", done, ""
