"""The rules of peg solitaire. A position is the frozen set of the holes that have pegs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache
from numbers import Integral
from typing import NamedTuple

from burrwood.engine.pegs.grid import SQUARE, Grid, Hole, reading_order
from burrwood.engine.pegs.moves import Chain, Jump, parse_hole, parse_move
from burrwood.engine.rules import Outcome, WrongMoveType
from burrwood.engine.search import Proof

__all__ = ["Fault", "Hole", "Illegal", "Jump", "PegSolitaire", "Pegs", "jump_between"]

Pegs = frozenset[Hole]

PEG_MARK = "o"
EMPTY_MARK = "."
GAP_MARK = "-"


class Fault(Enum):
    """The rule that a refused jump breaks."""

    NO_HOLE = auto()
    NO_PEG = auto()
    DIAGONAL = auto()  # No line of the grid joins the two holes.
    TOO_NEAR = auto()
    TOO_FAR = auto()
    OCCUPIED = auto()
    NOTHING_TO_JUMP = auto()


class Illegal(NamedTuple):
    """The obstacle of a refused jump: the rule that it breaks, and the hole that shows it."""

    fault: Fault
    hole: Hole


class PegProof(Proof):
    """Why a position of pegs cannot be won."""

    TABLE = "table"
    """The pegs can be reached from the standard start, and are not in its table of winnable positions."""

    COLOURS = "colours"
    """No winning position has the same colour class as these pegs."""

    PAGODA = "pagoda"
    """A weighting of the holes that no jump can raise is already too low for a win."""


class PegSolitaire:
    """A game of peg solitaire on any board, from any start.

    The game is won by leaving one peg in any hole or, if `finish` is given, by leaving pegs in
    exactly those holes.

    >>> rules = PegSolitaire.from_rows(["oo."])
    >>> [str(jump) for jump in rules.legal_moves(rules.start)]
    ['1,1-3,1']
    """

    def __init__(
        self,
        holes: Iterable[Hole],
        pegs: Iterable[Hole],
        grid: Grid = SQUARE,
        finish: Iterable[Hole] | None = None,
    ) -> None:
        self.holes = frozenset(holes)
        self.start: Pegs = frozenset(pegs)
        self.grid = grid
        self.finish: Pegs | None = None if finish is None else frozenset(finish)
        self.columns = max(column for column, _ in self.holes)
        self.rows = max(row for _, row in self.holes)

    @classmethod
    def from_rows(cls, rows: Sequence[str], grid: Grid = SQUARE) -> "PegSolitaire":
        """Return the game drawn in `rows`, which have one character for each column.

        "o" is a peg, "." is an empty hole, and any other character is a place with no hole.
        """
        marks = {(x, y): mark for y, row in enumerate(rows, 1) for x, mark in enumerate(row, 1)}
        holes = [hole for hole, mark in marks.items() if mark in (PEG_MARK, EMPTY_MARK)]
        pegs = [hole for hole in holes if marks[hole] == PEG_MARK]
        return cls(holes, pegs, grid)

    def to_rows(self, state: Pegs) -> list[str]:
        """Return a position drawn as `from_rows` reads it, with "-" where there is no hole."""
        marks = dict.fromkeys(self.holes, EMPTY_MARK) | dict.fromkeys(state, PEG_MARK)
        columns = range(1, self.columns + 1)
        return ["".join(marks.get((x, y), GAP_MARK) for x in columns) for y in range(1, self.rows + 1)]

    def with_start(self, pegs: Iterable[Hole | int]) -> "PegSolitaire":
        """Return the same board and goal with another starting position."""
        return PegSolitaire(self.holes, map(self._as_hole, pegs), self.grid, self.finish)

    def with_vacancy(self, hole: Hole | int) -> "PegSolitaire":
        """Return the same board and goal, starting with a peg in every hole but `hole`."""
        return self.with_start(self.holes - {self._as_hole(hole)})

    def with_finish(self, finish: Iterable[Hole | int] | None) -> "PegSolitaire":
        """Return the same board and start with another goal. None means one peg in any hole."""
        holes = None if finish is None else map(self._as_hole, finish)
        return PegSolitaire(self.holes, self.start, self.grid, holes)

    @property
    def pegs_to_leave(self) -> int:
        """The number of pegs in a winning position."""
        return 1 if self.finish is None else len(self.finish)

    @cached_property
    def numbered(self) -> Sequence[Hole]:
        """The holes that the numbers 1, 2, 3 and so on name. It is empty on the square grid."""
        return sorted(self.holes, key=reading_order) if self.grid.numbers_holes else []

    @cached_property
    def jumps(self) -> Mapping[Hole, tuple[Jump, ...]]:
        """The table of jumps: for each hole, those from it that the board has the holes for.

        The holes, and the targets of each, are in reading order. Every solver works from this table.
        """
        return _jump_table(self.holes, self.grid)

    def won(self, state: Pegs) -> bool:
        """Return whether `state` meets the goal."""
        return len(state) == 1 if self.finish is None else state == self.finish

    def apply(self, state: Pegs, move: Jump) -> tuple[Pegs, Outcome]:
        """Return the position after a move, and the outcome. A refusal's obstacle is an `Illegal`.

        Anything that `as_move` takes will do for `move`. A chain is played whole or refused whole.
        """
        if not isinstance(move, Jump):
            return self._apply_all(state, self.as_move(move))
        if illegal := self._check(state, move):
            return state, Outcome(False, illegal)
        return state ^ {move.source, move.over, move.target}, Outcome(True)

    def jumps_from(self, state: Pegs, hole: Hole) -> list[Jump]:
        """Return the legal jumps of the peg in `hole`, which are none if the hole has no peg."""
        if hole not in state:
            return []
        return [jump for jump in self.jumps[hole] if jump.target not in state and jump.over in state]

    def legal_moves(self, state: Pegs) -> Iterator[Jump]:
        """Yield every legal jump, in the reading order of the pegs that jump."""
        for hole in sorted(state, key=reading_order):
            yield from self.jumps_from(state, hole)

    def is_one_move(self, first: Pegs, middle: Pegs, last: Pegs) -> bool:
        """Return False: the score counts every jump, even within a chain."""
        return False

    def parse(self, text: str) -> Jump | Chain:
        """Read a jump or a chain of jumps. Raises `BadMove` if `text` is neither."""
        return parse_move(text, self.numbered)

    def as_move(self, value: object) -> Jump | Chain:
        """Return `value` as a move. It may be a move already, its text, or a pair of holes.

        On the triangular grid, a pair of numbers is a pair of holes too.

        Raises `BadMove` for text that is no move, and `WrongMoveType` for any other object.
        """
        match value:
            case Jump() | Chain():
                return value
            case str():
                return self.parse(value)
            case [[Integral() as x, Integral() as y], [Integral() as to_x, Integral() as to_y]]:
                return Jump((int(x), int(y)), (int(to_x), int(to_y)))
            case [Integral() as source, Integral() as target] if self.numbered:
                return self.parse(f"{source:d}-{target:d}")
        raise WrongMoveType(value)

    def _as_hole(self, hole: Hole | int) -> Hole:
        """Return a hole that is given as (column, row), or as a number that is read as in a move."""
        return hole if isinstance(hole, tuple) else parse_hole(str(hole), self.numbered)

    def _apply_all(self, state: Pegs, move: Jump | Chain) -> tuple[Pegs, Outcome]:
        after = state
        for jump in move.parts if isinstance(move, Chain) else [move]:
            after, outcome = self.apply(after, jump)
            if not outcome:
                return state, outcome
        return after, Outcome(True)

    def _check(self, state: Pegs, jump: Jump) -> Illegal | None:
        source, target = jump
        for hole in jump:
            if hole not in self.holes:
                return Illegal(Fault.NO_HOLE, hole)
        if source not in state:
            return Illegal(Fault.NO_PEG, source)
        if jump not in self.jumps[source]:
            steps = self.grid.steps_between(source, target)
            if steps is None:
                return Illegal(Fault.DIAGONAL, target)
            if steps != 2:
                return Illegal(Fault.TOO_NEAR if steps < 2 else Fault.TOO_FAR, target)
        if target in state:
            return Illegal(Fault.OCCUPIED, target)
        if jump.over not in state:
            return Illegal(Fault.NOTHING_TO_JUMP, jump.over)
        return None


def jump_between(before: Pegs, after: Pegs) -> Jump:
    """Return the jump that leads from one position of a game to the next."""
    (target,) = after - before
    first, second = before - after
    jump = Jump(first, target)
    return jump if jump.over == second else Jump(second, target)


@lru_cache(maxsize=16)
def _jump_table(holes: frozenset[Hole], grid: Grid) -> dict[Hole, tuple[Jump, ...]]:
    table = {}
    for x, y in sorted(holes, key=reading_order):
        jumps = [Jump((x, y), (x + 2 * across, y + 2 * down)) for across, down in grid.steps]
        table[x, y] = tuple(jump for jump in jumps if jump.over in holes and jump.target in holes)
    return table
