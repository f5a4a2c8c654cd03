"""Interlocking puzzles in words and as JSON."""

from burrwood.engine import BadMove
from burrwood.engine.interlock.fixed import (
    EndOfTravel,
    Extract,
    FixedAxes,
    Insert,
    Offsets,
    PieceMove,
)
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.tracks import EXIT
from burrwood.engine.interlock.voxels import NoSuchPiece
from burrwood.engine.search import Hint
from burrwood.models.language import _, _n
from burrwood.models.puzzle_file import PIECE_MARKS, plain_text
from burrwood.viewer.wording import Wording, listed


def signed(offset: int) -> str:
    return f"{offset:+}" if offset else "0"


class PieceWording(Wording):
    def __init__(self, rules: FixedAxes) -> None:
        self._rules = rules

    def goal(self) -> str:
        if self._rules.assembling:
            return _("Put it together: slide every piece home to 0.")
        return _("Take it apart: slide every piece right out, to +10 or -10.")

    def size(self) -> str:
        return _n("{count} piece", "{count} pieces", len(self._rules.pieces))

    def notation(self) -> str:
        return _("Type 1+ or 1- for a step, 1+3 for three, 1++ or 1-- to extract, 1= to insert.")

    def picture(self) -> str:
        pieces = self._rules.pieces
        marks = {
            voxel: mark for piece, mark in zip(pieces, PIECE_MARKS, strict=False) for voxel in piece.voxels
        }
        xs, ys, zs = (range(max(column) + 1) for column in zip(*marks, strict=True))
        rows = ("  ".join("".join(marks.get((x, y, z), ".") for x in xs) for z in zs) for y in ys)
        axes = ", ".join(f"{number} {piece.axis}" for number, piece in enumerate(pieces, 1))
        return "\n".join([_("Axes: {axes}", axes=axes), _("Layers, from the bottom (z = 0) up:"), *rows])

    def position(self, state: Offsets) -> str:
        return _("Offsets: {offsets}", offsets=list(state))

    def tally(self, score: int) -> str:
        return _n("{count} move.", "{count} moves.", score)

    def victory(self) -> str:
        return _("Solved: it is whole again!") if self._rules.assembling else _("Solved: every piece is out!")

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

    def bad_move(self, error: BadMove) -> str:
        if isinstance(error, NoSuchPiece):
            text, last = plain_text(error.text[:40]), len(self._rules.pieces)
            return _('"{text}" names no piece: they run from 1 to {last}.', text=text, last=last)
        return super().bad_move(error)

    def blockers(self, obstacle: object) -> list[int]:
        return list(obstacle.blockers) if isinstance(obstacle, Blocked) else []

    def puzzle_data(self) -> dict[str, object]:
        pieces = [{"axis": str(piece.axis), "voxels": sorted(piece.voxels)} for piece in self._rules.pieces]
        return {"rules": "fixed", "pieces": pieces}

    def state_data(self, state: Offsets) -> dict[str, object]:
        return {"offsets": state}

    def hint_data(self, hint: Hint[PieceMove]) -> dict[str, object]:
        return {"remaining": hint.remaining}
