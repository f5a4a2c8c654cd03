"""Steps and drags pieces along their fixed axes."""

from functools import partial
from typing import Any

import numpy as np

from burrwood.engine.interlock.fixed.rules import Extract, FixedAxes, Insert, Offsets, PieceMove, Slide
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.search import Budget, Solver
from burrwood.models.geometry.motion.poses import is_held, overlapping
from burrwood.models.i18n import _
from burrwood.viewer.kinds.fixed.lessons import assembly_lesson, disassembly_lesson
from burrwood.viewer.kinds.fixed.messages import signed
from burrwood.viewer.kinds.fixed.presenter import FixedPresenter
from burrwood.viewer.kinds.interlock.controller import Course, PieceController
from burrwood.viewer.kinds.interlock.grip import PUSH, Grip
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui.widgets import Button, Message

# A drag is across the axis when it is this many screen points off it, and no better aligned than this.
_STRAY_POINTS = 14
_STRAY_ALIGNMENT = 0.5


class FixedController(PieceController):
    """The controller of a fixed-axis puzzle."""

    _rules: FixedAxes
    _presenter: FixedPresenter

    def __init__(self, context: PlayContext) -> None:
        self._grip: Grip | None = None
        self._nudge: Message | None = None  # The remark about a drag across the axis.
        self._finishing: Extract | None = None  # The extraction that is offered.
        super().__init__(context)

    def grab(self, hit: Hit, view: View) -> bool:
        """Take hold of a piece. One that lies on the table only rises to its rail."""
        if self._presenter.inspection.alone:
            return False
        piece = self._presenter.shown[hit.batch]
        self.is_holding = self._can_drag(piece)
        self._grip = Grip(view, hit.point, self._axis(piece)) if self.is_holding else None
        self.select(piece)
        return True

    def drag(self, x: float, y: float) -> None:
        """Slide the piece as far as the engine says that it can go. A pull across its axis nudges it."""
        piece, grip = self.selected, self._grip
        if not piece or not grip:
            return
        context = self.context
        state = context.game.state
        travel = self._rules.travel(state, piece)
        wanted = state[piece - 1] + grip.pull(x, y)
        reached = max(travel[0], min(travel[-1], wanted))

        stray = np.linalg.norm(grip.stray(x, y))
        if stray > _STRAY_POINTS and grip.alignment(x, y) < _STRAY_ALIGNMENT:
            context.say(_("Piece {piece} slides only along its rail. Drag it that way.", piece=piece))
            self._nudge = context.remark
        elif abs(wanted - reached) > PUSH:
            pushing = Extract(piece, 1 if wanted > reached else -1)
            context.meet(self._rules.apply(state, pushing)[1].obstacle)
        else:
            context.meet(None)

        displacements = np.zeros((len(state), 3))
        displacements[piece - 1] = self._axis(piece) * (reached - state[piece - 1])
        lean = grip.lean(x, y) * (1 - grip.alignment(x, y))
        motion = self._presenter.motion
        context.motion.jump(motion.dragged(motion.pose([state]), displacements, lean))

    def drop(self, play: bool) -> None:
        """Let the piece settle at the nearest whole offset, as one action, or put it back."""
        piece = self.selected
        if not piece or not self._grip:
            return
        context = self.context
        block = context.obstacle if play and isinstance(context.obstacle, Blocked) else None
        nudge = context.remark if play and self._is_nudged else None
        distance = self._drawn_offset(piece) - context.game.state[piece - 1]
        if play and distance:
            self._play(Slide(piece, distance))
        self._grip = None
        self.is_holding = False
        context.meet(block, is_news=False)
        context.remark = nudge or context.remark

    def handle_buttons(self, way: int) -> list[Button]:
        """Return the buttons for one end of the arrow, or none if the rail ends there."""
        if self.selected and self.context.game.state[self.selected - 1] == way * EXIT:
            return []
        return super().handle_buttons(way)

    def prompt(self) -> Message | None:
        """Return the offer to finish an extraction, or a tip on what to do next."""
        if self._presenter.inspection.alone:
            return super().prompt()
        move = self._finishing
        if move and not self.is_holding and not self.context.motion.moving:
            text = _("Piece {piece} is clear, but it counts as out only at +10 or -10.", piece=move.piece)
            return Message(text, buttons=[Button("finish", _("Extract it"), partial(self._play, move))])
        if self._rules.assembling and (not self.selected or self._way_home(self.selected) is None):
            return Message(_("Choose a piece on the table. Blue shows where it belongs."), tip="choose piece")
        if not self.selected:
            return Message(
                _("Drag a piece to slide it. Drag the background to look around."), tip="drag piece"
            )
        text = _("Drag piece {piece} along its arrow, or use the buttons at its ends.", piece=self.selected)
        return Message(text, tip="use arrow")

    @property
    def lesson_name(self) -> str | None:
        """The lesson for assembly is given on any puzzle, and the first lesson only on the first."""
        return "assembly" if self._rules.assembling else super().lesson_name

    def lesson(self) -> list[Step]:
        """Return the lesson for this mode."""
        if self._rules.assembling:
            return assembly_lesson(self.context, lambda: self.selected)
        return disassembly_lesson(self.context, self._rules, lambda: self.selected)

    @property
    def _is_nudged(self) -> bool:
        return self._nudge is not None and self._nudge is self.context.remark

    def _drawn_offset(self, piece: int) -> int:
        return round(float(self._presenter.motion.offsets(self.context.motion.pose)[piece - 1]))

    def _look_ahead(self) -> None:
        """Also find a piece that only looks out, and whose extraction the solver says costs no move."""
        super()._look_ahead()
        rules = self._rules
        state, previous = self.context.game.state, self.context.game.previous_state
        candidates = self._extractions_of_clear_pieces()

        def continues(move: Extract) -> bool:
            return previous is not None and rules.is_one_move(previous, state, rules.apply(state, move)[0])

        def harmless_one(solver: Solver[Any, Any], budget: Budget) -> Extract | None:
            def moves_left(position: Offsets, before: Offsets | None) -> int | None:
                solution = solver.solve(position, budget, before)
                return len(solution.moves) - solution.continues if solution.optimal else None

            fewest = moves_left(state, previous)
            for move in sorted(candidates, key=continues, reverse=True):
                after = moves_left(rules.apply(state, move)[0], state)
                if fewest is not None and after is not None and after + (not continues(move)) <= fewest:
                    return move
            return None

        self._finishing = None
        if candidates:
            self._ask_solver(harmless_one, partial(setattr, self, "_finishing"))

    def _extractions_of_clear_pieces(self) -> list[Extract]:
        """Return the unblocked extractions of the pieces that have moved and touch no other."""
        state = self.context.game.state
        if self._rules.assembling:
            return []
        pose = self.context.motion.goal
        boxes = self._presenter.motion.boxes(pose)
        neighbours = (overlapping(boxes[:, None], boxes) & is_held(pose)).sum(axis=1) - 1
        moves = [
            Extract(piece, 1 if offset > 0 else -1)
            for piece, offset in enumerate(state, 1)
            if 0 < abs(offset) < EXIT and not neighbours[piece - 1]
        ]
        return [move for move in moves if self._rules.apply(state, move)[1].obstacle is None]

    def _slide(self, way: int, far: bool) -> None:
        assert self.selected
        self._play(Extract(self.selected, way) if far else Slide(self.selected, way))

    def _insert(self) -> None:
        assert self.selected
        self._play(Insert(self.selected))

    def _play(self, move: PieceMove) -> None:
        self._inspector.leave_alone()
        if move.piece != self.selected:
            self.select(move.piece)
        self.context.act(move)

    def _axis(self, piece: int) -> Array:
        axis: Array = self._presenter.axes[piece - 1]
        return axis

    @staticmethod
    def _movers(move: PieceMove) -> tuple[int, ...]:
        return (move.piece,)

    def _course(self, move: PieceMove) -> Course:
        state = self.context.game.state
        end = self._rules.apply(state, move)[0][move.piece - 1]
        distance = end - state[move.piece - 1]
        heading = self._axis(move.piece) * (1 if distance > 0 else -1)
        return Course((move.piece,), heading, abs(distance), leaves=abs(end) == EXIT)

    def _way_home(self, piece: int) -> Array | None:
        offset = self.context.game.state[piece - 1]
        return self._axis(piece) * -offset if self._rules.assembling and offset else None

    def _is_out(self, piece: int) -> bool:
        return bool(abs(self.context.game.state[piece - 1]) == EXIT)

    def _has_left(self, piece: int, before: Offsets) -> bool:
        has_moved = before[piece - 1] != self.context.game.state[piece - 1]
        return self._is_out(piece) and (has_moved or self.context.game.won)

    def _pick_up(self) -> None:
        self._presenter.motion.raised = self._chosen | self._blockers

    def _rail_lengths(self, piece: int) -> tuple[float, float]:
        is_in_use = self.is_holding or self._is_out(piece)
        if self._is_nudged or (is_in_use and not self._rules.assembling):
            offset = self._drawn_offset(piece)
            return EXIT + offset, EXIT - offset
        return super()._rail_lengths(piece)

    def _label(self, piece: int) -> str:
        return _("Piece {piece} at {offset}", piece=piece, offset=signed(self._drawn_offset(piece)))

    def _chip_words(self, piece: int) -> tuple[str, str]:
        axis = self._rules.pieces[piece - 1].axis
        return signed(self.context.game.state[piece - 1]), _("axis {axis}", axis=axis)
