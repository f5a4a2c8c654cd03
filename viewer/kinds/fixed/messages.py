"""Fixed axes in words and as JSON."""

from burrwood.engine.interlock.fixed.rules import (
    EndOfTravel,
    Extract,
    FixedAxes,
    FixedProof,
    Insert,
    Offsets,
    PieceMove,
)
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.search import Proof
from burrwood.models.i18n import _, _n
from burrwood.models.text import listed
from burrwood.viewer.kinds.interlock.messages import PieceMessages


def signed(offset: int) -> str:
    """Return an offset with its sign, such as "+3", or a bare "0"."""
    return f"{offset:+}" if offset else "0"


class FixedMessages(PieceMessages):
    """The texts and the JSON of a fixed-axis puzzle."""

    _rules: FixedAxes

    def goal(self) -> str:
        """Return the goal of assembly or of disassembly."""
        if self._rules.assembling:
            return _("Put it together: slide every piece home to 0.")
        return _("Take it apart: slide every piece right out, to +10 or -10.")

    def notation(self) -> str:
        """Return examples of each form of move."""
        return _("Type 1+ or 1- for a step, 1+3 for three, 1++ or 1-- to extract, 1= to insert.")

    def picture(self) -> str:
        """Return each piece's axis, and then the layers."""
        axes = ", ".join(f"{number} {piece.axis}" for number, piece in enumerate(self._rules.pieces, 1))
        return _("Axes: {axes}", axes=axes) + "\n" + super().picture()

    def position(self, state: Offsets) -> str:
        """Return the offsets of the pieces."""
        return _("Offsets: {offsets}", offsets=list(state))

    def move(self, move: PieceMove) -> str:
        """Return `move` as an instruction to the player."""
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
        """Return a short label for `move` in the list of moves."""
        if isinstance(move, Insert):
            action = _("Insert")
        elif isinstance(move, Extract):
            action = _("Extract +") if move.direction > 0 else _("Extract −")
        else:
            action = signed(move.distance)
        return _("Piece {piece}: {action}", piece=move.piece, action=action)

    def nudge(self, move: PieceMove) -> str:
        """Return a hint that names only the piece."""
        return _("Try piece {piece}.", piece=move.piece)

    def rule_broken(self, obstacle: Blocked | EndOfTravel) -> str:
        """Return why a move was refused or stopped short."""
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

    def why_lost(self, proof: Proof | None) -> str:
        """Return a space and a sentence that explains `proof`, or nothing."""
        if proof is FixedProof.OVERLAP:
            return " " + _("Its pieces would overlap at +10.")
        return super().why_lost(proof)

    def no_assembly(self, proof: Proof | None) -> str:
        """Return why the puzzle cannot be played as an assembly."""
        text = _("Assembly is not offered, as this puzzle cannot be put together from +10.")
        return text + self.why_lost(proof)

    def cannot_start(self) -> str:
        """Return why an assembly cannot even begin."""
        return self.no_assembly(FixedProof.OVERLAP)

    def puzzle_data(self) -> dict[str, object]:
        """Return each piece's axis and voxels, for JSON."""
        pieces = [{"axis": str(piece.axis), "voxels": sorted(piece.voxels)} for piece in self._rules.pieces]
        return {"rules": "fixed", "pieces": pieces}

    def state_data(self, state: Offsets) -> dict[str, object]:
        """Return the offsets, for JSON."""
        return {"offsets": state}
