"""Free moves in words and as JSON."""

from collections.abc import Iterable

from burrwood.engine.interlock.free.rules import FreeMoves, Layout, NothingStays, NotTogether, Shift
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.search import Proof
from burrwood.models.i18n import _, _n
from burrwood.models.text import listed
from burrwood.viewer.kinds.interlock.directions import brief_direction, direction_words, side_words
from burrwood.viewer.kinds.interlock.messages import PieceMessages, numbers_of


def named(pieces: Iterable[int]) -> str:
    """Return words such as "piece 2" or "pieces 1 and 3". More than six pieces are only counted."""
    numbers = [str(piece) for piece in sorted(pieces)]
    if len(numbers) > 6:
        return _("{count} pieces, from piece {first}", count=len(numbers), first=numbers[0])
    return _n("piece {numbers}", "pieces {numbers}", len(numbers), numbers=listed(numbers))


class FreeMessages(PieceMessages):
    """The texts and the JSON of a free-move puzzle."""

    _rules: FreeMoves

    def goal(self) -> str:
        """Return the goal of assembly or of disassembly."""
        if self._rules.assembling:
            return _("Put it together: bring each piece in and slide it to its place.")
        if self._rules.bundles:
            return _("Take it apart: free every piece that can come out.")
        return _("Take it apart: slide pieces any way until each is on its own.")

    def notation(self) -> str:
        """Return examples of each form of move."""
        return _("Type 2:x+ for a step, 1,3:z-2 to slide a group, 1,3:z-- to go until a block or away.")

    def position(self, state: Layout) -> str:
        """Return each piece's displacement, and the groups if there are several."""
        places = " ".join("{}:({},{},{})".format(n, *at) for n, at in enumerate(state.positions, 1))
        middle, *table = (",".join(map(str, sorted(group))) for group in state.groups)
        lines = [_("Positions: {positions}", positions=places)]
        if table:
            groups = " | ".join(table)
            lines.append(
                _("In the middle: {middle}. On the table: {groups}", middle=middle or "-", groups=groups)
            )
        return "\n".join(lines)

    def victory(self) -> str:
        """Return the sentence that announces a finished assembly or disassembly."""
        return super().victory() if self._rules.assembling else _("Solved: it has come apart!")

    def move(self, move: Shift) -> str:
        """Return `move` as an instruction to the player."""
        pieces = named(move.pieces)
        if move.purpose == "bring":
            return _("Bring {pieces} in {side}.", pieces=pieces, side=self._side(move.axis.opposite))
        if move.purpose == "set down":
            return _("Set {pieces} down on the table for now.", pieces=pieces)
        direction = self._direction(move.axis)
        if move.distance is None:
            return _("Slide {pieces} all the way {direction}.", pieces=pieces, direction=direction)
        return _n(
            "Slide {pieces} {direction} by {count} step.",
            "Slide {pieces} {direction} by {count} steps.",
            move.distance,
            pieces=pieces,
            direction=direction,
        )

    def brief(self, move: Shift) -> str:
        """Return a short label for `move` in the list of moves. One that goes all the way has no distance."""
        numbers = ", ".join(map(str, move.pieces[:3]))
        if len(move.pieces) > 3:
            numbers += ", …"
        direction = brief_direction(move.axis, self.view()) if self.view else move.axis
        return f"{numbers}:  {direction} {move.distance or ''}".rstrip()

    def nudge(self, move: Shift) -> str:
        """Return a hint that names only the pieces."""
        return _("Try {pieces}.", pieces=named(move.pieces))

    def rule_broken(self, obstacle: Blocked | NothingStays | NotTogether) -> str:
        """Return why a move was refused or stopped short."""
        if isinstance(obstacle, Blocked):
            return _n(
                "Piece {others} stops {pieces} from going {direction}.",
                "Pieces {others} stop {pieces} from going {direction}.",
                len(obstacle.blockers),
                direction=self._direction(obstacle.axis),
                pieces=named(obstacle.movers),
                others=numbers_of(obstacle.blockers),
            )
        if isinstance(obstacle, NotTogether):
            return _("Those pieces are not together, so they cannot move as one.")
        if len(obstacle.pieces) == 1:
            return _("Piece {piece} is on its own already.", piece=obstacle.pieces[0])
        return _("That is the whole group: some piece must stay behind.")

    def why_lost(self, proof: Proof | None) -> str:
        """Return what was searched. A real puzzle may yet come apart by turning a piece."""
        if not proof:
            return ""
        return " " + _("Burrwood searches slides only, and no slides do it. The pieces may need to rotate.")

    def no_assembly(self, proof: Proof | None) -> str:
        """Return why the puzzle cannot be played as an assembly."""
        return _("Assembly is not offered, as no slides can put these pieces together.")

    def puzzle_data(self) -> dict[str, object]:
        """Return each piece's voxels, for JSON."""
        pieces = [{"axis": None, "voxels": sorted(shape)} for shape in self._rules.shapes]
        return {"rules": "free", "pieces": pieces}

    def state_data(self, state: Layout) -> dict[str, object]:
        """Return the displacements, the groups and the cells that each piece fills, for JSON."""
        placed = zip(state.placements, self._rules.shapes, strict=True)
        return {
            "positions": state.positions,
            "groups": [sorted(group) for group in state.groups],
            "voxels": [sorted(placement.voxels(shape)) for placement, shape in placed],
        }

    def _direction(self, axis: Axis) -> str:
        return direction_words(axis, self.view()) if self.view else _("toward {axis}", axis=axis)

    def _side(self, side: Axis) -> str:
        return side_words(side, self.view()) if self.view else _("from the {side} side", side=side)
