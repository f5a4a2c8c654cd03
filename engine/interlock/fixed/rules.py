"""The fixed-axis rules, under which each piece slides along one signed axis.

A position is the tuple of the pieces' offsets along their axes. Pieces are counted from 1, as in the
notation. docs/rules.md states the rules for players.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from burrwood.engine.interlock.fixed.tracks import EXIT, Tracks
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import HOME, Axis, NoSuchPiece, Piece, Voxel
from burrwood.engine.rules import BadMove, Outcome, WrongMoveType, tidy
from burrwood.engine.search import Proof

Offsets = tuple[int, ...]


@dataclass(frozen=True)
class Slide:
    """A move by a signed distance, written "2+" or "2-3". It is accepted whole or refused whole."""

    piece: int
    distance: int

    def __str__(self) -> str:
        sign = "+" if self.distance > 0 else "-"
        length = abs(self.distance)
        return f"{self.piece}{sign}{'' if length == 1 else length}"


@dataclass(frozen=True)
class Extract:
    """A move toward the exit in `direction` (1 or -1) as far as the piece can go, written "2++" or "2--"."""

    piece: int
    direction: int

    def __str__(self) -> str:
        return f"{self.piece}{'++' if self.direction > 0 else '--'}"


@dataclass(frozen=True)
class Insert:
    """A move toward offset 0 as far as the piece can go, written "2="."""

    piece: int

    def __str__(self) -> str:
        return f"{self.piece}="


PieceMove = Slide | Extract | Insert


@dataclass(frozen=True)
class EndOfTravel:
    """The obstacle of a move that would take `piece` past `offset`, which is an exit, or 0 for an insert."""

    piece: int
    offset: int


_NOTATION = re.compile(
    r"""(?P<piece>[0-9]{1,4}) \s*
        (?: (?P<insert>=) | (?P<extract>\+\+|--) | (?P<sign>[+-]) \s* (?P<distance>[0-9]{0,6}) )""",
    re.VERBOSE,
)


class FixedProof(Proof):
    """Why a fixed-axis puzzle cannot be won."""

    OVERLAP = "overlap"
    """The pieces overlap at offset +10, where assembly starts."""


class FixedAxes:
    """The rules of one fixed-axis puzzle, which implement the `Rules` protocol.

    Disassembly goes from offset 0 to the exits. With `assembling`, the game goes from +EXIT to 0.
    Pass `tracks` to share the collision masks of other rules for the same pieces.
    """

    def __init__(
        self, pieces: Sequence[Piece], assembling: bool = False, tracks: Tracks | None = None
    ) -> None:
        self.pieces = tuple(pieces)
        self.assembling = assembling
        self.start: Offsets = (EXIT if assembling else 0,) * len(pieces)
        self.tracks = tracks or Tracks(pieces)
        self.shapes = self.tracks.sweep.shapes

    def other_way(self) -> "FixedAxes":
        """Return the rules for the same pieces in the other mode. Check `overlaps` before playing them."""
        return FixedAxes(self.pieces, not self.assembling, self.tracks)

    @property
    def overlaps(self) -> list[tuple[int, int]]:
        """The pairs of pieces that overlap at the start, as can happen at +EXIT in a large puzzle."""
        return [(first + 1, second + 1) for first, second in self.tracks.overlaps(self.start)]

    def has_arrived(self, offset: int) -> bool:
        """Return whether a piece at `offset` is where a win needs it to be."""
        return abs(offset) == (0 if self.assembling else EXIT)

    def won(self, state: Offsets) -> bool:
        """Return whether every piece is out or, in assembly, at offset 0."""
        return all(map(self.has_arrived, state))

    def apply(self, state: Offsets, move: PieceMove | str) -> tuple[Offsets, Outcome]:
        """Return the position after `move` and the outcome, whose obstacle is `Blocked` or `EndOfTravel`.

        Raises `BadMove` if `move` is not a move of this puzzle.
        """
        move = self.as_move(move)
        index = move.piece - 1
        here = state[index]
        if isinstance(move, Slide):
            wanted = here + move.distance
        elif isinstance(move, Extract):
            wanted = EXIT * move.direction
        else:
            wanted = 0
        goal = max(-EXIT, min(EXIT, wanted))
        stop, blockers = self.tracks.reach(state, index, goal)
        reached = (*state[:index], stop, *state[index + 1 :])

        obstacle: Blocked | EndOfTravel | None = None
        if blockers:
            numbers = tuple(blocker + 1 for blocker in blockers)
            axis = self.pieces[index].axis
            heading = axis if goal > here else axis.opposite
            obstacle = Blocked((move.piece,), heading, numbers, self.placements(reached), self.tracks.sweep)
        elif stop == here or stop != wanted:
            obstacle = EndOfTravel(move.piece, goal)

        if stop == here or (obstacle and isinstance(move, Slide)):
            return state, Outcome(False, obstacle)
        return reached, Outcome(True, obstacle)

    def positions(self, state: Offsets) -> tuple[Voxel, ...]:
        """Return each piece's displacement in space from its assembled place."""
        return tuple(piece.axis.shift(HOME, offset) for piece, offset in zip(self.pieces, state, strict=True))

    def placements(self, state: Offsets) -> tuple[Placement, ...]:
        """Return where each piece is in space."""
        return tuple(
            [_placement(piece.axis, offset) for piece, offset in zip(self.pieces, state, strict=True)]
        )

    def travel(self, state: Offsets, piece: int) -> range:
        """Return the offsets that `piece` can slide to, including the one that it is at."""
        low, _ = self.tracks.reach(state, piece - 1, -EXIT)
        high, _ = self.tracks.reach(state, piece - 1, EXIT)
        return range(low, high + 1)

    def legal_moves(self, state: Offsets) -> Iterator[PieceMove]:
        """Yield a `Slide` to every offset that a piece can reach."""
        for piece, here in enumerate(state, 1):
            for offset in self.travel(state, piece):
                if offset != here:
                    yield Slide(piece, offset - here)

    def continuations(self, previous: Offsets, state: Offsets) -> list[Slide]:
        """Return the slides that continue the move from `previous` to `state`, and so cost nothing."""
        return [
            Slide(piece, offset - here)
            for piece, (before, here) in enumerate(zip(previous, state, strict=True), 1)
            if before != here
            for offset in self.travel(state, piece)
            if _same_direction(before, here, offset)
        ]

    def is_one_move(self, first: Offsets, middle: Offsets, last: Offsets) -> bool:
        """Return whether both actions slide the same piece in the same direction."""
        return any(map(_same_direction, first, middle, last))

    def parse(self, text: str) -> PieceMove:
        """Read a move such as "1+", "2-3", "1++" or "1=". Raises `BadMove` for other text."""
        match = _NOTATION.fullmatch(tidy(text))
        if not match:
            raise BadMove(text)
        piece = int(match["piece"])
        if not 1 <= piece <= len(self.pieces):
            raise NoSuchPiece(text)
        if match["insert"]:
            return Insert(piece)
        if match["extract"]:
            return Extract(piece, 1 if match["extract"] == "++" else -1)
        distance = int(match["sign"] + (match["distance"] or "1"))
        if distance == 0:
            raise BadMove(text)
        return Slide(piece, distance)

    def as_move(self, value: object) -> PieceMove:
        """Return `value` if it is a move of this puzzle, or parse it if it is text. Raises `BadMove`."""
        if isinstance(value, PieceMove):
            if not 1 <= value.piece <= len(self.pieces):
                raise NoSuchPiece(str(value))
            return value
        if isinstance(value, str):
            return self.parse(value)
        raise WrongMoveType(value)


@cache
def _placement(axis: Axis, offset: int) -> Placement:
    return Placement(axis.shift(HOME, offset))


def _same_direction(first: int, middle: int, last: int) -> bool:
    """Return whether an offset rises twice or falls twice."""
    return (middle - first) * (last - middle) > 0
