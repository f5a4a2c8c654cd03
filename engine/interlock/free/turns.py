"""The quarter turn, which turning rules add to free moves: the move, its notation and its obstacles."""

import re
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from burrwood.engine.interlock.orientations import MATRICES, Placement, quarter_turn, rotated
from burrwood.engine.interlock.voxels import AXES, Axis, Voxel, minus, plus
from burrwood.engine.rules import BadMove

Point = tuple[float, float, float]

MOST_PLAY = 0.3
"""The largest tolerance that turning rules take."""

PRINT_PLAY = 0.08
"""The play at a corner of our default print, with its clearance and its chamfer."""

_ONES = (1, 1, 1)
_NUMBER = r"-?[0-9]{1,6}(?:\.[05]0*)?"
NOTATION = re.compile(
    rf"""(?P<pieces>[0-9]{{1,4}} (?:,[0-9]{{1,4}})*) : r (?P<dimension>[xyz]) (?P<sign>[+-])
         @ (?P<first>{_NUMBER}) , (?P<second>{_NUMBER})""",
    re.VERBOSE,
)


class NoTurns(BadMove):
    """Raised for a turn in a puzzle whose pieces only slide."""

    def __str__(self) -> str:
        return f"{self.text!r} is a turn, and the pieces of this puzzle only slide"


@dataclass(frozen=True)
class Turn:
    """A quarter turn of `pieces` together, anticlockwise as seen from the end that `axis` points to.

    It is written "1,3:rz+@2,1". The numbers after "@" are the other two coordinates of the line that the
    pieces turn about, in the order x, y, z. Both are whole at a cell's corner, and both halves at its centre.
    """

    pieces: tuple[int, ...]
    axis: Axis

    pivot: Voxel
    """A point of the line, in half voxels. Its coordinate along `axis` is 0."""

    distance: ClassVar[int] = 1
    """A turn is always one quarter. Like a slide of a stated distance, it never parts a group."""

    def __str__(self) -> str:
        sign, letter = tuple(str(self.axis))
        across = [
            f"{halves / 2:.1f}".removesuffix(".0")
            for dimension, halves in enumerate(self.pivot)
            if dimension != self.axis.dimension
        ]
        return f"{','.join(map(str, self.pieces))}:r{letter}{sign}@{','.join(across)}"

    @classmethod
    def about(cls, pieces: tuple[int, ...], axis: Axis, point: Voxel) -> "Turn":
        """Return the turn about the line through any `point`, which is in half voxels."""
        return cls(pieces, axis, axis.shift(point, -axis.sign * point[axis.dimension]))

    @classmethod
    def written(cls, pieces: tuple[int, ...], match: re.Match[str]) -> "Turn":
        """Return the turn for a match of `NOTATION`."""
        axis = AXES[match["sign"] + match["dimension"]]
        pivot = [round(2 * float(match[name])) for name in ("first", "second")]
        pivot.insert(axis.dimension, 0)
        x, y, z = pivot
        return cls(pieces, axis, (x, y, z))

    @property
    def is_on_grid(self) -> bool:
        """Whether the pivot is a cell's centre or corner. No other turn lands the pieces on the grid."""
        return self.pivot[self.axis.dimension] == 0 and sum(self.pivot) % 2 == 0

    @property
    def inverse(self) -> "Turn":
        """The turn that undoes this one."""
        return Turn(self.pieces, self.axis.opposite, self.pivot)

    @property
    def motion(self) -> Placement:
        """What the turn does to a piece: `placement.then(turn.motion)` is where it ends."""
        orientation = quarter_turn(self.axis)
        from_pivot = minus(_ONES, self.pivot)  # The middle of voxel (0, 0, 0), in halves.
        [turned] = rotated(MATRICES[orientation], [from_pivot])
        x, y, z = minus(turned, from_pivot)
        return Placement((x // 2, y // 2, z // 2), orientation)

    def transformed(self, frame: Placement) -> "Turn":
        """Return the same turn of pieces that have all been carried by `frame`."""
        direction, pivot = rotated(MATRICES[frame.orientation], [self.axis.value, minus(self.pivot, _ONES)])
        doubled = plus(frame.position, frame.position)
        return Turn.about(self.pieces, Axis(direction), plus(plus(pivot, _ONES), doubled))

    def is_within(self, low: Voxel, high: Voxel) -> bool:
        """Return whether the line passes through or touches the box with these corners."""
        across = (self.axis.dimension - 1, self.axis.dimension - 2)
        return all(2 * low[each] <= self.pivot[each] <= 2 * high[each] for each in across)


def turn_between(before: tuple[Placement, ...], after: tuple[Placement, ...]) -> Turn | None:
    """Return the turn that leads from some placements to others, or None if no single turn does."""
    pieces = tuple(piece for piece, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new)
    motions = {before[piece - 1].inverse().then(after[piece - 1]) for piece in pieces}
    if len(motions) != 1:
        return None
    [motion] = motions
    for axis in Axis:
        if quarter_turn(axis) == motion.orientation:
            # The pivot is the corner of a square whose diagonal is the path of the middle of voxel (0, 0, 0).
            [sideways] = rotated(MATRICES[motion.orientation], [motion.position])
            turn = Turn.about(pieces, axis, plus(_ONES, plus(motion.position, sideways)))
            return turn if turn.motion == motion else None
    return None


@dataclass(frozen=True)
class PivotOutside:
    """The obstacle of a turn about a line that misses the box round its pieces."""

    turn: Turn


class TurnContact(NamedTuple):
    """A place at which a turning piece meets another."""

    blocker: int
    """The number of the blocking piece, counted from 1."""

    voxel: Voxel
    """The voxel of the turning piece, where it was before the turn."""

    ahead: Voxel
    """The voxel of the blocking piece."""

    point: Point
    """Where they touch, in the middle of their layer."""


@dataclass(frozen=True)
class TurnBlocked:
    """The obstacle of a turn that runs into other pieces."""

    turn: Turn

    share: float
    """How much of the quarter is clear, from 0 to 1, to within a quarter of a degree."""

    contacts: tuple[TurnContact, ...]
    """The places that touch first."""

    @property
    def movers(self) -> tuple[int, ...]:
        """The pieces that were to turn."""
        return self.turn.pieces

    @property
    def blockers(self) -> tuple[int, ...]:
        """The pieces that stop the turn."""
        return tuple(sorted({contact.blocker for contact in self.contacts}))
