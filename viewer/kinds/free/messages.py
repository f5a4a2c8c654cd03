"""Free moves in words and as JSON."""

from collections.abc import Iterable

from burrwood.engine import BadMove
from burrwood.engine.interlock.free.rules import FreeMoves, Layout, Move, NothingStays, NotTogether
from burrwood.engine.interlock.free.turns import NoTurns, PivotOutside, Turn, TurnBlocked
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.search import Proof
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.free.file import rules_name
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.models.text import listed
from burrwood.viewer.kinds.interlock.directions import (
    brief_direction,
    direction_words,
    side_words,
    turning_words,
)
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
        if self._rules.play is not None:
            return _("Take it apart: slide and turn pieces until each is on its own.")
        return _("Take it apart: slide pieces any way until each is on its own.")

    def notation(self) -> str:
        """Return examples of each form of move."""
        slides = _("Type 2:x+ for a step, 1,3:z-2 to slide a group, 1,3:z-- to go until a block or away.")
        turns = _(
            "2:rz+@1,3 turns piece 2 a quarter about z, anticlockwise from above, round the cell corner at "
            "x = 1, y = 3. Use halves for a cell's centre."
        )
        return slides if self._rules.play is None else f"{slides} {turns}"

    def bad_move(self, error: BadMove) -> str:
        """Return the reply to text that is not a move of these rules."""
        if isinstance(error, NoTurns):
            return _("The pieces of this puzzle only slide. Give --turns to let them turn.")
        return super().bad_move(error)

    def position(self, state: Layout) -> str:
        """Return each piece's displacement, and the groups if there are several."""
        places = " ".join("{}:({},{},{})".format(n, *at) for n, at in enumerate(state.positions, 1))
        middle, *table = (",".join(map(str, sorted(group))) for group in state.groups)
        lines = [_("Positions: {positions}", positions=places)]
        if self._rules.play is not None:
            lines = self._pictures(state)
        if table:
            groups = " | ".join(table)
            lines.append(
                _("In the middle: {middle}. On the table: {groups}", middle=middle or "-", groups=groups)
            )
        return "\n".join(lines)

    def victory(self) -> str:
        """Return the sentence that announces a finished assembly or disassembly."""
        return super().victory() if self._rules.assembling else _("Solved: it has come apart!")

    def move(self, move: Move) -> str:
        """Return `move` as an instruction to the player."""
        pieces = named(move.pieces)
        if isinstance(move, Turn):
            return _("Turn {pieces} a quarter, {way}.", pieces=pieces, way=self._turning(move.axis))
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

    def brief(self, move: Move) -> str:
        """Return a short label for `move` in the list of moves. One that goes all the way has no distance."""
        numbers = ", ".join(map(str, move.pieces[:3]))
        if len(move.pieces) > 3:
            numbers += ", …"
        if isinstance(move, Turn):
            return _("{pieces}:  turn", pieces=numbers)
        direction = brief_direction(move.axis, self.view()) if self.view else move.axis
        return f"{numbers}:  {direction} {move.distance or ''}".rstrip()

    def nudge(self, move: Move) -> str:
        """Return a hint that names only the pieces."""
        return _("Try {pieces}.", pieces=named(move.pieces))

    def rule_broken(self, obstacle: Blocked | TurnBlocked | PivotOutside | NothingStays | NotTogether) -> str:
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
        if isinstance(obstacle, TurnBlocked):
            return _n(
                "Piece {others} stops the turn of {pieces}.",
                "Pieces {others} stop the turn of {pieces}.",
                len(obstacle.blockers),
                pieces=named(obstacle.movers),
                others=numbers_of(obstacle.blockers),
            )
        if isinstance(obstacle, PivotOutside):
            return _("The line of a turn must pass through or touch the box round its pieces.")
        if isinstance(obstacle, NotTogether):
            return _("Those pieces are not together, so they cannot move as one.")
        if len(obstacle.pieces) == 1:
            return _("Piece {piece} is on its own already.", piece=obstacle.pieces[0])
        return _("That is the whole group: some piece must stay behind.")

    def why_lost(self, proof: Proof | None) -> str:
        """Return what was searched. A real puzzle may yet come apart by turning a piece."""
        if not proof:
            return ""
        if self._rules.play is not None:
            return " " + _("No slides and quarter turns do it. It may need more play, or another motion.")
        return " " + _("These rules have slides only, and no slides do it. The pieces may need to turn.")

    def no_assembly(self, proof: Proof | None) -> str:
        """Return why the puzzle cannot be played as an assembly."""
        return _("Assembly is not offered, as no slides can put these pieces together.")

    def puzzle_data(self) -> dict[str, object]:
        """Return each piece's voxels, for JSON."""
        pieces = [{"axis": None, "voxels": sorted(shape)} for shape in self._rules.shapes]
        return {
            "rules": rules_name(self._rules),
            **({"play": self._rules.play} if self._rules.play else {}),
            "pieces": pieces,
        }

    def state_data(self, state: Layout) -> dict[str, object]:
        """Return the displacements, the groups and the cells that each piece fills, for JSON."""
        placed = zip(state.placements, self._rules.shapes, strict=True)
        return {
            "positions": state.positions,
            "groups": [sorted(group) for group in state.groups],
            "voxels": [sorted(placement.voxels(shape)) for placement, shape in placed],
        }

    def _pictures(self, state: Layout) -> list[str]:
        """Return each group drawn in layers, as a displacement says little about a piece that has turned."""
        lines = []
        for group in (group for group in state.groups if len(group) > 1):
            x, y, z = self._rules.extent(state, group)[0]
            lines.append(
                _("Layers from z = {z} up, each from x = {x} and y = {y} at its top left:", x=x, y=y, z=z)
            )
            placed = [
                self._rules.voxels(state, piece) if piece in group else set()
                for piece in sorted(self._rules.everyone)
            ]
            lines += map("  ".join, zip(*layers_of(placed), strict=True))
        return lines

    def _turning(self, axis: Axis) -> str:
        return turning_words(axis, self.view()) if self.view else _("about {axis}", axis=axis)

    def _direction(self, axis: Axis) -> str:
        return direction_words(axis, self.view()) if self.view else _("toward {axis}", axis=axis)

    def _side(self, side: Axis) -> str:
        return side_words(side, self.view()) if self.view else _("from the {side} side", side=side)
