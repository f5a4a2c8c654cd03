"""Fixed axes in words and as JSON."""

from burrwood.engine.interlock.fixed.rules import (
    EndOfTravel,
    Extract,
    FixedAxes,
    Insert,
    Offsets,
    PieceMove,
)
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.sweep import Blocked
from burrwood.models.i18n import _, _n
from burrwood.models.text import listed
from burrwood.viewer.kinds.interlock.messages import PieceMessages


def signed(offset: int) -> str:
    return f"{offset:+}" if offset else "0"


class FixedMessages(PieceMessages):
    _rules: FixedAxes

    def goal(self) -> str:
        if self._rules.assembling:
            return _("Put it together: slide every piece home to 0.")
        return _("Take it apart: slide every piece right out, to +10 or -10.")

    def notation(self) -> str:
        return _("Type 1+ or 1- for a step, 1+3 for three, 1++ or 1-- to extract, 1= to insert.")

    def picture(self) -> str:
        axes = ", ".join(f"{number} {piece.axis}" for number, piece in enumerate(self._rules.pieces, 1))
        return _("Axes: {axes}", axes=axes) + "\n" + super().picture()

    def position(self, state: Offsets) -> str:
        return _("Offsets: {offsets}", offsets=list(state))

    def move(self, move: PieceMove) -> str:
        if isinstance(move, Insert):
            return _("Insert piece {piece}.", piece=move.piece)
        if isinstance(move, Extract):
            return _(
                "Extract piece {piece} toward {end}.", piece=move.piece, end=signed(EXIT * move.direction)
            )
        return _n(
            "Slide piece {piece} by {count} step toward {sign}.",
            "Slide piece {piece} by {count} steps toward {sign}.",
            abs(move.distance),
            piece=move.piece,
            sign="(+)" if move.distance > 0 else "(-)",
        )

    def brief(self, move: PieceMove) -> str:
        if isinstance(move, Insert):
            action = _("Insert")
        elif isinstance(move, Extract):
            action = _("Extract +") if move.direction > 0 else _("Extract −")
        else:
            action = signed(move.distance)
        return _("Piece {piece}: {action}", piece=move.piece, action=action)

    def nudge(self, move: PieceMove) -> str:
        return _("Try piece {piece}.", piece=move.piece)

    def rule_broken(self, obstacle: Blocked | EndOfTravel) -> str:
        if isinstance(obstacle, Blocked):
            (piece,) = obstacle.movers
            offset = sum(obstacle.positions[piece - 1]) * self._rules.pieces[piece - 1].axis.sign
            return _n(
                "Piece {piece} is blocked at {offset} by piece {others}.",
                "Piece {piece} is blocked at {offset} by pieces {others}.",
                len(obstacle.blockers),
                piece=piece,
                offset=signed(offset),
                others=listed([str(blocker) for blocker in obstacle.blockers]),
            )
        if obstacle.offset == 0:
            return _("Piece {piece} is already home.", piece=obstacle.piece)
        return _(
            "Piece {piece} goes no further than {end}.", piece=obstacle.piece, end=signed(obstacle.offset)
        )

    def puzzle_data(self) -> dict[str, object]:
        pieces = [{"axis": str(piece.axis), "voxels": sorted(piece.voxels)} for piece in self._rules.pieces]
        return {"rules": "fixed", "pieces": pieces}

    def state_data(self, state: Offsets) -> dict[str, object]:
        return {"offsets": state}
