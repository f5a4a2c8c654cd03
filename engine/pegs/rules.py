"""Peg solitaire. A hole is (column, row), from 1 at the top left; a state is the holes with pegs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from burrwood.engine.rules import BadMove, Outcome, tidy

Hole = tuple[int, int]
Pegs = frozenset[Hole]


class Jump(NamedTuple):
    source: Hole
    target: Hole

    def __str__(self) -> str:
        return "{},{}-{},{}".format(*self.source, *self.target)

    @property
    def over(self) -> Hole:
        return (self.source[0] + self.target[0]) // 2, (self.source[1] + self.target[1]) // 2


class Fault(Enum):
    NO_HOLE = auto()
    NO_PEG = auto()
    DIAGONAL = auto()
    TOO_NEAR = auto()
    TOO_FAR = auto()
    OCCUPIED = auto()
    NOTHING_TO_JUMP = auto()


class Illegal(NamedTuple):
    """Why a jump is refused, and the place that shows it."""

    fault: Fault
    hole: Hole


_HOLE = r"\(?\s*(?:([0-9]{1,4})\s*,\s*|([a-z]))([0-9]{1,4})\s*\)?"


def parse_hole(text: str) -> Hole:
    """Read "4,2", "(4, 2)" or "d2"."""
    match = re.fullmatch(_HOLE, tidy(text))
    if not match:
        raise BadMove(text)
    number, letter, row = match.groups()
    return int(number) if number else ord(letter) - ord("a") + 1, int(row)


class PegSolitaire:
    """Any board and any start. One peg in any hole wins."""

    def __init__(self, holes: Iterable[Hole], pegs: Iterable[Hole]) -> None:
        self.holes = frozenset(holes)
        self.start: Pegs = frozenset(pegs)
        self.columns = max(column for column, _ in self.holes)
        self.rows = max(row for _, row in self.holes)

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> "PegSolitaire":
        """A board drawn with "o" for a peg, "." for an empty hole and anything else for no hole."""
        marks = {(x, y): mark for y, row in enumerate(rows, 1) for x, mark in enumerate(row, 1)}
        return cls((h for h in marks if marks[h] in "o."), (h for h in marks if marks[h] == "o"))

    def to_rows(self, state: Pegs) -> list[str]:
        marks = dict.fromkeys(self.holes, ".") | dict.fromkeys(state, "o")
        columns = range(1, self.columns + 1)
        return ["".join(marks.get((x, y), "-") for x in columns) for y in range(1, self.rows + 1)]

    def with_vacancy(self, hole: Hole) -> "PegSolitaire":
        """The same board, full but for `hole`."""
        return PegSolitaire(self.holes, self.holes - {hole})

    def won(self, state: Pegs) -> bool:
        return len(state) == 1

    def apply(self, state: Pegs, move: Jump) -> tuple[Pegs, Outcome]:
        if illegal := self._check(state, move):
            return state, Outcome(False, illegal)
        return state ^ {move.source, move.over, move.target}, Outcome(True)

    def jumps_from(self, state: Pegs, hole: Hole) -> list[Jump]:
        x, y = hole
        jumps = (Jump(hole, target) for target in ((x, y - 2), (x - 2, y), (x + 2, y), (x, y + 2)))
        return [jump for jump in jumps if not self._check(state, jump)]

    def legal_moves(self, state: Pegs) -> Iterator[Jump]:
        for hole in sorted(state, key=lambda hole: hole[::-1]):
            yield from self.jumps_from(state, hole)

    def is_one_move(self, first: Pegs, middle: Pegs, last: Pegs) -> bool:
        return False

    def parse(self, text: str) -> Jump:
        source, _, target = re.sub(r"--?>?|(?<=\))\s*(?=\()", "-", tidy(text)).partition("-")
        try:
            return Jump(parse_hole(source), parse_hole(target))
        except BadMove:
            raise BadMove(text) from None

    def _check(self, state: Pegs, jump: Jump) -> Illegal | None:
        source, target = jump
        for hole in jump:
            if hole not in self.holes:
                return Illegal(Fault.NO_HOLE, hole)
        if source not in state:
            return Illegal(Fault.NO_PEG, source)
        across, down = abs(target[0] - source[0]), abs(target[1] - source[1])
        if across and down:
            return Illegal(Fault.DIAGONAL, target)
        if across + down != 2:
            return Illegal(Fault.TOO_NEAR if across + down < 2 else Fault.TOO_FAR, target)
        if target in state:
            return Illegal(Fault.OCCUPIED, target)
        if jump.over not in state:
            return Illegal(Fault.NOTHING_TO_JUMP, jump.over)
        return None
