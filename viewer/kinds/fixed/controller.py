"""Stepping and dragging pieces along their fixed axes, and the first lesson."""

from functools import partial

from burrwood.engine.interlock.fixed.rules import Extract, FixedAxes, Insert, PieceMove, Slide
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.sweep import Blocked
from burrwood.models.events import Moved, PiecesBlocked, PiecesFreed, Undone
from burrwood.models.i18n import _
from burrwood.viewer.kinds.fixed.messages import signed
from burrwood.viewer.kinds.fixed.presenter import FixedPresenter
from burrwood.viewer.kinds.interlock.controller import PieceController
from burrwood.viewer.kinds.interlock.grip import PUSH, Grip
from burrwood.viewer.play.controller import Step
from burrwood.viewer.play.events import Selected, ViewTurned
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array, unit
from burrwood.viewer.ui.widgets import Button, Message


class FixedController(PieceController):
    _rules: FixedAxes
    _presenter: FixedPresenter
    _grip: Grip

    def grab(self, hit: Hit, view: View) -> bool:
        if self._presenter.inspection.alone:
            return False
        piece = self._presenter.shown[hit.batch]
        self.select(piece)
        self._grip, self.is_holding = Grip(view, hit.point, self._axis(piece)), True
        return True

    def drag(self, x: float, y: float) -> None:
        """The piece follows as far as the engine says that it can go."""
        assert self.selected
        context, piece, state = self.context, self.selected, self.context.game.state
        free = self._rules.travel(state, piece)
        wanted = state[piece - 1] + self._grip.pull(x, y)
        pose = self._presenter.pose([state])
        pose[piece - 1] = reached = max(free[0], min(free[-1], wanted))
        context.motion.jump(pose)
        pushing = Extract(piece, 1 if wanted > reached else -1)
        context.meet(self._rules.apply(state, pushing)[1].obstacle if abs(wanted - reached) > PUSH else None)

    def drop(self, play: bool) -> None:
        assert self.selected
        context, piece, self.is_holding = self.context, self.selected, False
        distance = round(float(context.motion.pose[piece - 1])) - context.game.state[piece - 1]
        block = context.obstacle if play and isinstance(context.obstacle, Blocked) else None
        if play and distance:
            self._play(Slide(piece, distance))
        context.show(self._presenter.pose([context.game.state]))
        context.meet(block)

    def prompt(self) -> Message:
        if self._presenter.inspection.alone:
            return super().prompt()
        if move := self._unfinished():
            text = _("Piece {piece} is clear, but it counts as out only at +10 or -10.", piece=move.piece)
            finish = Button("finish", _("Extract it"), partial(self._play, move))
            return Message(text, buttons=[finish])
        if not self.selected:
            return Message(_("Drag a piece to slide it. Drag the background to look around."))
        return Message(
            _("Drag piece {piece} along its arrow, or use the buttons below.", piece=self.selected)
        )

    def lesson(self) -> list[Step]:
        def meet_a_block() -> str:
            state, pieces = self.context.game.state, range(self._count, 0, -1)
            stuck = next((n for n in pieces if self._rules.travel(state, n)[-1] < EXIT), None)
            if stuck is None:
                return _("Press Undo. Any move can be taken back, so try what you like.")
            return _(
                "Select piece {piece} and press Extract + (E). Orange shows what blocks it.", piece=stuck
            )

        def select() -> str:
            return _("Click piece 1, the pale one, or press 1. Each piece slides along one line only.")

        def slide() -> str:
            return (
                _("Drag piece 1 a little way along its arrow, or press +.")
                if self.selected == 1
                else select()
            )

        return [
            Step(
                ViewTurned,
                lambda: _(
                    "Your aim is to take this apart. First look around: drag the table, or use the arrows."
                ),
            ),
            Step(Selected, select),
            Step(Moved, slide),
            Step(PiecesBlocked, meet_a_block),
            Step(
                PiecesFreed,
                lambda: _(
                    "Piece 1 is free. Select it and press Extract + (E) to slide it right out, to +10."
                ),
            ),
            Step(Undone, lambda: _("Press Undo. Any move can be taken back, so try what you like.")),
        ]

    def _unfinished(self) -> Extract | None:
        """The extraction of a piece that already looks out."""
        state = self.context.game.state
        if self._rules.assembling or self.is_holding or self.context.motion.moving or not any(state):
            return None
        for piece in self._presenter.clear_pieces(self.context.motion.pose):
            move = Extract(piece, -1 if state[piece - 1] < 0 else 1)
            if self._rules.apply(state, move)[1] == (True, None):
                return move
        return None

    def _slide(self, way: int, far: bool) -> None:
        assert self.selected
        self._play((Extract if far else Slide)(self.selected, way))

    def _insert(self) -> None:
        assert self.selected
        self._play(Insert(self.selected))

    def _play(self, move: PieceMove) -> None:
        self.point_out(move)
        self.context.act(move)

    def _axis(self, piece: int) -> Array:
        axis: Array = self._presenter.axes[piece - 1]
        return axis

    def _movers(self, move: PieceMove) -> tuple[int, ...]:
        return (move.piece,)

    def _course(self, move: PieceMove) -> tuple[Array, Array]:
        state, index = self.context.game.state, move.piece - 1
        way = self._axis(move.piece) * (self._rules.apply(state, move)[0][index] - state[index])
        return way, unit(way)

    def _belongs(self, piece: int) -> Array | None:
        offset = self.context.game.state[piece - 1]
        return self._axis(piece) * -offset if self._rules.assembling and offset else None

    def _label(self, piece: int) -> str:
        offset = round(float(self.context.motion.pose[piece - 1]))
        return _("Piece {piece} at {offset}", piece=piece, offset=signed(offset))

    def _chip(self, piece: int) -> tuple[str, bool, str]:
        offset, axis = self.context.game.state[piece - 1], self._rules.pieces[piece - 1].axis
        return signed(offset), self._rules.has_arrived(offset), _("axis {axis}", axis=axis)
