"""The fixed-axis rules: each piece slides along one signed axis. Pieces count from 1, as in the notation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from burrwood.engine.interlock.fixed.tracks import EXIT, Tracks
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import HOME, NoSuchPiece, Piece, Voxel
from burrwood.engine.rules import BadMove, Outcome, tidy

Offsets = tuple[int, ...]


@dataclass(frozen=True)
class Slide:
    """A stated, signed distance: accepted whole or refused whole."""

    piece: int
    distance: int

    def __str__(self) -> str:
        length = abs(self.distance)
        return f"{self.piece}{'+' if self.distance > 0 else '-'}{'' if length == 1 else length}"


@dataclass(frozen=True)
class Extract:
    """Toward the exit in `direction` (1 or -1), as far as the piece will go."""

    piece: int
    direction: int

    def __str__(self) -> str:
        return f"{self.piece}{'++' if self.direction > 0 else '--'}"


@dataclass(frozen=True)
class Insert:
    """Toward offset 0, as far as the piece will go."""

    piece: int

    def __str__(self) -> str:
        return f"{self.piece}="


PieceMove = Slide | Extract | Insert


@dataclass(frozen=True)
class EndOfTravel:
    """`piece` is asked to go past `offset`: an exit, or 0 when inserting."""

    piece: int
    offset: int


_NOTATION = re.compile(r"([0-9]{1,4})\s*(?:(=)|(\+\+|--)|([+-])\s*([0-9]{0,6}))")


class FixedAxes:
    """Disassembly from 0 to the exits or, with `assembling`, assembly from +EXIT to 0."""

    def __init__(
        self, pieces: Sequence[Piece], assembling: bool = False, tracks: Tracks | None = None
    ) -> None:
        self.pieces = tuple(pieces)
        self.assembling = assembling
        self.start: Offsets = (EXIT if assembling else 0,) * len(pieces)
        self.tracks = tracks or Tracks(pieces)
        self.shapes = self.tracks.sweep.shapes

    def other_way(self) -> "FixedAxes":
        """The same pieces in the other mode. Check `overlaps` before playing it."""
        return FixedAxes(self.pieces, not self.assembling, self.tracks)

    @property
    def overlaps(self) -> list[tuple[int, int]]:
        """The pairs of pieces that do not fit at the start, as can happen at +EXIT in a large puzzle."""
        return [(first + 1, second + 1) for first, second in self.tracks.overlaps(self.start)]

    def has_arrived(self, offset: int) -> bool:
        """Whether a piece there is where the win needs it."""
        return abs(offset) == (0 if self.assembling else EXIT)

    def won(self, state: Offsets) -> bool:
        return all(map(self.has_arrived, state))

    def apply(self, state: Offsets, move: PieceMove) -> tuple[Offsets, Outcome]:
        if not 1 <= move.piece <= len(state):
            raise NoSuchPiece(str(move))
        index = move.piece - 1
        here = state[index]
        if isinstance(move, Slide):
            wanted = here + move.distance
        else:
            wanted = EXIT * move.direction if isinstance(move, Extract) else 0
        goal = max(-EXIT, min(EXIT, wanted))
        stop, blockers = self.tracks.reach(state, index, goal)
        reached = (*state[:index], stop, *state[index + 1 :])
        obstacle: Blocked | EndOfTravel | None = None
        if blockers:
            numbers = tuple(blocker + 1 for blocker in blockers)
            axis = self.pieces[index].axis
            heading = axis if goal > here else axis.opposite
            obstacle = Blocked((move.piece,), heading, numbers, self.positions(reached), self.tracks.sweep)
        elif stop == here or stop != wanted:
            obstacle = EndOfTravel(move.piece, goal)
        if stop == here or (obstacle and isinstance(move, Slide)):
            return state, Outcome(False, obstacle)
        return reached, Outcome(True, obstacle)

    def positions(self, state: Offsets) -> tuple[Voxel, ...]:
        return tuple(piece.axis.shift(HOME, at) for piece, at in zip(self.pieces, state, strict=True))

    def travel(self, state: Offsets, piece: int) -> range:
        """The offsets that `piece` can slide to, with the one it is at."""
        low, high = (self.tracks.reach(state, piece - 1, goal)[0] for goal in (-EXIT, EXIT))
        return range(low, high + 1)

    def legal_moves(self, state: Offsets) -> Iterator[PieceMove]:
        for piece, here in enumerate(state, 1):
            yield from (Slide(piece, to - here) for to in self.travel(state, piece) if to != here)

    def is_one_move(self, first: Offsets, middle: Offsets, last: Offsets) -> bool:
        return any((b - a) * (c - b) > 0 for a, b, c in zip(first, middle, last, strict=True))

    def parse(self, text: str) -> PieceMove:
        match = _NOTATION.fullmatch(tidy(text))
        if not match:
            raise BadMove(text)
        number, insert, extract, sign, distance = match.groups()
        piece = int(number)
        if not 1 <= piece <= len(self.pieces):
            raise NoSuchPiece(text)
        if insert:
            return Insert(piece)
        if extract:
            return Extract(piece, 1 if extract == "++" else -1)
        if distance and int(distance) == 0:
            raise BadMove(text)
        return Slide(piece, int(sign + (distance or "1")))
