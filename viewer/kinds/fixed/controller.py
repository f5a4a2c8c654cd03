"""Steps and drags pieces along their fixed axes."""

from functools import partial
from typing import Any

import numpy as np

from burrwood.engine.interlock.fixed.rules import Extract, FixedAxes, Insert, Offsets, PieceMove, Slide
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.search import Budget, Solver
from burrwood.models.geometry.motion.poses import is_held, overlapping
from burrwood.models.i18n import _
from burrwood.viewer.kinds.fixed.lessons import assembly_lesson, disassembly_lesson
from burrwood.viewer.kinds.fixed.messages import signed
from burrwood.viewer.kinds.fixed.presenter import FixedPresenter
from burrwood.viewer.kinds.fixed.ways import FixedWays
from burrwood.viewer.kinds.interlock.controller import Course, PieceController
from burrwood.viewer.kinds.interlock.hands import Carry, Hand, Pull
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Step
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui.widgets import Button, Message

# A drag is across the axis when it is this many degrees and screen points off it.
_STRAY = (60, 14)
_RAIL_SHOWN = 4  # In voxels, at each end of the arrow.


class FixedController(PieceController):
    """The controller of a fixed-axis puzzle."""

    _rules: FixedAxes
    _presenter: FixedPresenter

    def __init__(self, context: PlayContext) -> None:
        self._nudge: Message | None = None  # The remark about a drag across the axis.
        self._finishing: Extract | None = None  # The extraction that is offered.
        super().__init__(context)
        self._ways = FixedWays(self._rules)

    def click(self, hit: Hit | None) -> None:
        """Select a piece. The last one in the puzzle goes out at a touch."""
        last = self._last_extraction
        if last and hit and not self._presenter.inspection.alone and hit.batch + 1 == last.piece:
            self._play(last)
        else:
            super().click(hit)

    def drag(self, x: float, y: float) -> None:
        """Follow the pointer. A pull across the piece's axis is answered by showing its rail."""
        super().drag(x, y)
        hand, context = self._hand, self.context
        if isinstance(hand, Pull) and not hand.is_leaving and np.greater(hand.stroke.stray, _STRAY).all():
            context.say(_("Piece {piece} slides only along its rail. Drag it that way.", piece=self.selected))
            self._nudge = context.remark

    def drop(self, play: bool) -> None:
        """Let the piece settle at the nearest whole offset or leave, as one action, or put it back."""
        nudge = self.context.remark if play and self._is_nudged else None
        super().drop(play)
        self.context.remark = nudge or self.context.remark

    def prompt(self) -> Message | None:
        """Return the offer to finish an extraction, or a tip on what to do next."""
        if self._presenter.inspection.alone:
            return super().prompt()
        if self.is_holding:
            return None
        if move := self._last_extraction:
            take_out = Button("finish", _("Take it out"), partial(self._play, move), primary=True)
            return Message(
                _("Only piece {piece} is left. Click it to finish.", piece=move.piece), buttons=[take_out]
            )
        move = self._finishing
        if move and not self.context.motion.moving:
            text = _("Piece {piece} is clear, but it counts as out only at +10 or -10.", piece=move.piece)
            return Message(text, buttons=[Button("finish", _("Extract it"), partial(self._play, move))])
        if self._rules.assembling:
            return Message(
                _("Drag a piece from the table to its place, which turns blue."), tip="choose piece"
            )
        if not self.selected:
            return Message(
                _("Drag a piece to slide it. Drag the background to look around."), tip="drag piece"
            )
        text = _(
            "Drag piece {piece} along its arrow. Pull it well clear to take it out.", piece=self.selected
        )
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

    @property
    def _last_extraction(self) -> Extract | None:
        """The move that wins a disassembly, if one piece is left. It goes on the way that it was going."""
        game = self.context.game
        left = [piece for piece in self._pieces if not self._is_out(piece)]
        if self._rules.assembling or len(left) != 1:
            return None
        [piece] = left
        offset = game.state[piece - 1]
        last_slide = offset - (game.previous_state or game.state)[piece - 1]
        way = -1 if (last_slide or offset) < 0 else 1
        moves = Extract(piece, way), Extract(piece, -way)
        return next((move for move in moves if self._rules.won(self._rules.apply(game.state, move)[0])), None)

    def _take(self, hit: Hit) -> Hand[PieceMove] | None:
        context, piece = self.context, hit.batch + 1
        if self._is_out(piece):
            entrance = self._ways.entrance(context.game.state, self._chosen, context.camera.view)
            return Carry(context, self._presenter, self._chosen, hit, entrance)
        return (
            Pull(context, self._presenter, self._chosen, hit, self._ways)
            if self._is_in_puzzle(piece)
            else None
        )

    def _ways_to_slide(self, piece: int) -> list[int]:
        return [way for way in (-1, 1) if self.context.game.state[piece - 1] != way * EXIT]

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

    def _play(self, *moves: PieceMove) -> None:
        if moves and moves[0].piece != self.selected:
            self.select(moves[0].piece)
        super()._play(*moves)

    def _axis(self, piece: int) -> Axis:
        return self._rules.pieces[piece - 1].axis

    @staticmethod
    def _movers(move: PieceMove) -> tuple[int, ...]:
        return (move.piece,)

    def _course(self, move: PieceMove) -> Course:
        state = self.context.game.state
        after = self._rules.apply(state, move)[0]
        end = after[move.piece - 1]
        axis = self._axis(move.piece) if end > state[move.piece - 1] else self._axis(move.piece).opposite
        return Course((move.piece,), axis, None if abs(end) == EXIT else self._rules.placements(after))

    def _way_home(self, piece: int) -> Array | None:
        offset = self.context.game.state[piece - 1]
        return np.multiply(self._axis(piece).value, -offset) if self._rules.assembling and offset else None

    def _is_out(self, piece: int) -> bool:
        return bool(abs(self.context.game.state[piece - 1]) == EXIT)

    def _has_left(self, piece: int, before: Offsets) -> bool:
        has_moved = before[piece - 1] != self.context.game.state[piece - 1]
        return self._is_out(piece) and (has_moved or self.context.game.won)

    def _pick_up(self, obstacle: object) -> None:
        self._presenter.motion.raised = (
            {*obstacle.movers, *obstacle.blockers} if isinstance(obstacle, Blocked) else set()
        )

    def _rail_lengths(self, piece: int) -> tuple[float, float]:
        if not is_held(self.context.motion.pose)[piece - 1]:
            return (0, _RAIL_SHOWN) if self.context.game.state[piece - 1] > 0 else (_RAIL_SHOWN, 0)
        if self._is_nudged or (self.is_holding and not self._rules.assembling):
            offset = self._drawn_offset(piece)
            return min(_RAIL_SHOWN, EXIT + offset), min(_RAIL_SHOWN, EXIT - offset)
        return super()._rail_lengths(piece)

    def _label(self, hand: Hand[Any]) -> str:
        [piece] = hand.pieces
        if isinstance(hand, Carry) and hand.slides_on:
            return _("Let go to slide it in")
        if hand.is_leaving or not is_held(self.context.motion.goal)[piece - 1]:
            return super()._label(hand)
        return _("Piece {piece} at {offset}", piece=piece, offset=signed(self._drawn_offset(piece)))

    def _chip_words(self, piece: int) -> tuple[str, str]:
        return signed(self.context.game.state[piece - 1]), ""
