"""What every solver offers, and the budget that bounds and cancels a search."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Generic, Literal, Protocol, TypeVar

from burrwood.engine import limits
from burrwood.engine.rules import Move

_State = TypeVar("_State", contravariant=True)


class GaveUp(Exception):
    """The budget ran out or was cancelled. Solvers catch this and answer "unknown"."""


class Budget:
    """The time that one question may take. Another thread may cancel it and read its progress."""

    def __init__(
        self, seconds: float = limits.SEARCH_SECONDS, pulse: Callable[["Budget"], None] | None = None
    ) -> None:
        self.seconds = seconds
        self.visited = 0
        self._began = time.monotonic()
        self._pulse = pulse
        self._cancelled = False

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._began

    def cancel(self) -> None:
        self._cancelled = True

    def spend(self, positions: int) -> None:
        """Count work done. Searches call this every few milliseconds, which is where they stop."""
        self.visited += positions
        if self._pulse:
            self._pulse(self)
        if self._cancelled or self.elapsed > self.seconds:
            raise GaveUp


class Proof(Enum):
    """Why a position cannot be won."""

    EXHAUSTED = "exhausted"  # every line was searched
    TABLE = "table"  # reachable from the standard start, and not among its winnable positions
    COLOURS = "colours"  # no single peg has this position's colour class
    PAGODA = "pagoda"  # a weighting that no jump raises is already too low
    OVERLAP = "overlap"  # the pieces do not fit at +10, where assembly starts


@dataclass(frozen=True)
class Solution(Generic[Move]):
    status: Literal["solved", "unsolvable", "unknown"]
    moves: tuple[Move, ...] = ()
    optimal: bool = False
    proof: Proof | None = None


@dataclass(frozen=True)
class Hint(Generic[Move]):
    status: Literal["move", "undo", "won", "unsolvable", "unknown"]
    move: Move | None = None
    undo: int = 0  # with status "undo": how many reach a position that can be won
    remaining: int | None = None  # moves left, along the line that `move` begins
    winning: tuple[Move, ...] = ()  # pegs: the jumps that keep the game winnable
    # False: time ran out before `undo` or `remaining` was proved least, or `winning` whole.
    exact: bool = True
    proof: Proof | None = None


def hint_from(solution: Solution[Move]) -> Hint[Move]:
    """For a game that is never lost: the first move of a solution."""
    if solution.status != "solved":
        return Hint(solution.status, exact=solution.status != "unknown", proof=solution.proof)
    if not solution.moves:
        return Hint("won", remaining=0)
    return Hint("move", solution.moves[0], remaining=len(solution.moves), exact=solution.optimal)


class Solver(Protocol[_State, Move]):
    """Answers for one set of rules. It may remember earlier answers; one thread uses it at a time."""

    def solve(self, state: _State, budget: Budget) -> Solution[Move]: ...

    def hint(self, states: Sequence[_State], budget: Budget, thorough: bool = True) -> Hint[Move]:
        """Advice for the last of `states`, which run from the start of the game.

        Without `thorough`, a solver may stop at the first advice that is sure to be right.
        """

    def analyse(self, budget: Budget) -> Mapping[str, object]:
        """Facts about the puzzle as plain data. Keys that time did not settle are listed under "unknown"."""
