"""The interface that every solver implements, its results, and the budget that limits a search."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import Generic, Literal, Protocol, TypeVar

from burrwood.engine import limits
from burrwood.engine.rules import Move

_State = TypeVar("_State", contravariant=True)
_Move = TypeVar("_Move", covariant=True)
_Position = TypeVar("_Position")
_Progress = TypeVar("_Progress")


class GaveUp(Exception):
    """Raised inside a search that is out of time or memory, or was cancelled.

    Solvers catch it and answer with the status "unknown".
    """


@dataclass(frozen=True)
class Compiling:
    """The progress that a search reports while it waits for the compiler."""


class Budget:
    """The time that some work may take, counted from the budget's creation, and how far the work has got.

    The work calls `spend` every few milliseconds, and may `report` its progress. Both call `pulse` with the
    budget, on the working thread. Any thread may `cancel` the work, and read its `progress` and `visited`,
    the number of positions examined so far.
    """

    def __init__(
        self, seconds: float = limits.SEARCH_SECONDS, pulse: Callable[["Budget"], None] | None = None
    ) -> None:
        self.seconds = seconds
        self.visited = 0
        self._began = time.perf_counter()  # On Windows, `monotonic` may tick only every 16 ms.
        self._pulse = pulse
        self._cancelled = False
        self._parent: Budget | None = None
        self._visited_in_parent = 0
        self._progress: dict[type, object] = {}
        self._uncharged_seconds = 0.0
        self._uncharged_since: float | None = None

    @property
    def elapsed(self) -> float:
        """The seconds that have passed since the budget was created."""
        return time.perf_counter() - self._began

    @property
    def seconds_left(self) -> float:
        """The seconds of this budget that are not yet spent. A parent may have fewer."""
        since = self._uncharged_since
        return self.seconds + self._uncharged_seconds - (self.elapsed if since is None else since)

    def child(self, seconds: float = math.inf, pulse: Callable[["Budget"], None] | None = None) -> "Budget":
        """Return a budget for a part of the work, which ends after `seconds` or when this one does.

        Its positions and its progress show here too. Cancelling it leaves this budget running.
        """
        child = Budget(seconds, pulse)
        child._parent = self
        return child

    def cancel(self) -> None:
        """Make the work stop at its next call of `spend`. Any thread may call this."""
        self._cancelled = True

    def spend(self, positions: int) -> None:
        """Add `positions` to `visited`. Raise `GaveUp` if the time is up or the work was cancelled."""
        self.visited += positions
        if self._pulse:
            self._pulse(self)
        if self._parent:
            # `Pace` adds to `visited` directly, so there may be more than `positions` to pass on.
            unseen = self.visited - self._visited_in_parent
            self._visited_in_parent += unseen
            self._parent.spend(unseen)
        if self._cancelled or self.seconds_left < 0:
            raise GaveUp

    @contextmanager
    def uncharged(self) -> Iterator[None]:
        """Stop the clock of this budget and of its parents, for a wait that is no part of the work."""
        running = [budget for budget in self._lineage() if budget._uncharged_since is None]
        stopped_at = [budget.elapsed for budget in running]
        for budget, since in zip(running, stopped_at, strict=True):
            budget._uncharged_since = since
        try:
            yield
        finally:
            for budget, since in zip(running, stopped_at, strict=True):
                budget._uncharged_seconds += budget.elapsed - since
                budget._uncharged_since = None

    def report(self, progress: object) -> None:
        """Say how far the work has got. This replaces any earlier `progress` of the same class."""
        self._set_progress(type(progress), progress)

    def withdraw(self, kind: type) -> None:
        """Take back the progress of this class, as that stage of the work is over."""
        self._set_progress(kind, None)

    def progress(self, kind: type[_Progress]) -> _Progress | None:
        """Return the progress of this class that the work has reported, or None if there is none."""
        latest = self._progress.get(kind)
        return latest if isinstance(latest, kind) else None

    def _set_progress(self, kind: type, progress: object) -> None:
        for budget in self._lineage():
            if budget._progress.get(kind) is not progress:
                budget._progress[kind] = progress
                if budget._pulse:
                    budget._pulse(budget)

    def _lineage(self) -> list["Budget"]:
        """Return this budget and its parents."""
        return [self, *self._parent._lineage()] if self._parent else [self]


class Proof(Enum):
    """The reason why a position cannot be won. A kind of puzzle lists its own in a subclass.

    The values appear in JSON output.
    """


class SearchProof(Proof):
    """The proof that serves for any kind of puzzle."""

    EXHAUSTED = "exhausted"
    """Every reachable position was searched."""


@dataclass(frozen=True, kw_only=True)
class Facts:
    """What a solver finds out about a puzzle. Each kind has a subclass, whose fields are keys of the JSON."""

    unknown: tuple[str, ...] = ()
    """The names of the fields that the budget did not settle. Those fields are None."""

    def as_json(self) -> dict[str, object]:
        """Return the facts as data that can be written as JSON, with "unknown" only if anything is."""
        facts = {name: value for name, value in vars(self).items() if name != "unknown"}
        return facts | {"unknown": list(self.unknown)} if self.unknown else facts


@dataclass(frozen=True)
class Solution(Generic[_Move]):
    """A solver's answer to the question of how to win from a position."""

    status: Literal["solved", "unsolvable", "unknown"]
    """Whether a win was found, was proved impossible, or neither within the budget."""

    moves: tuple[_Move, ...] = ()
    """The moves that win, if the status is "solved"."""

    optimal: bool = False
    """Whether it is proved that no solution has fewer moves or ends in a better score."""

    proof: Proof | None = None
    """Why there is no win, if the status is "unsolvable"."""

    continues: bool = False
    """Whether the first move continues the player's last one, and so adds nothing to the score."""

    level: int | None = None
    """The level of a puzzle that is solved from its start, if the solver found that on the way.

    A shortest solution may take longer than that over its first stage.
    """


@dataclass(frozen=True)
class Hint(Generic[_Move]):
    """A solver's advice on what to do next."""

    status: Literal["move", "undo", "won", "unsolvable", "unknown"]
    """The kind of advice. "unsolvable" means that undoing would not help either."""

    move: _Move | None = None
    """The move to play, if the status is "move"."""

    undo: int = 0
    """How many actions to undo to reach a position that can be won, if the status is "undo"."""

    remaining: int | None = None
    """The number of moves in the solution that begins with `move`, counting `move` itself."""

    winning: tuple[_Move, ...] = ()
    """In a game that can be lost, the moves after which it can still be won."""

    exact: bool = True
    """Whether `undo` or `remaining` is proved least, `move` best for the score, and `winning` complete."""

    proof: Proof | None = None
    """Why the present position cannot be won, if that is proved."""

    continues: bool = False
    """Whether `move` continues the player's last one, and so adds nothing to the score."""

    reason: object = None
    """What `move` is good for, if the solver can tell, as data for the interface to put into words."""


def hint_from(solution: Solution[Move], reason: object = None) -> Hint[Move]:
    """Return the first move of `solution` as a hint. This suits games in which undo is never needed."""
    if solution.status != "solved":
        return Hint(solution.status, exact=solution.status != "unknown", proof=solution.proof)
    if not solution.moves:
        return Hint("won", remaining=0)
    return Hint(
        "move",
        solution.moves[0],
        remaining=len(solution.moves),
        exact=solution.optimal,
        continues=solution.continues,
        reason=reason,
    )


def previous_of(states: Sequence[_Position]) -> _Position | None:
    """Return the position before the last of `states`, or None at the start of a game."""
    return states[-2] if len(states) > 1 else None


class Solver(Protocol[_State, _Move]):
    """Finds solutions, hints and facts for one puzzle in one mode.

    A solver may remember its earlier answers, so only one thread may use it at a time.
    """

    def solve(self, state: _State, budget: Budget, previous: _State | None = None) -> Solution[_Move]:
        """Return moves that win from `state`.

        For a game under way, pass `Game.previous_state` as `previous`. Continuing the move that led
        from there adds nothing to the score, so the solution does that whenever it saves a move.
        """

    def hint(self, states: Sequence[_State], budget: Budget, thorough: bool = True) -> Hint[_Move]:
        """Return advice for the last of `states`, which are a game's positions from its start.

        If `thorough` is false, the solver may stop at the first advice that is sure to be right.
        """

    def analyse(self, budget: Budget) -> Facts:
        """Return the facts about the puzzle that the budget can settle."""
