"""One history for every kind of puzzle: a list of accepted moves and a cursor."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Generic

from burrwood.engine.rules import Move, Outcome, Rules, State, tidy


class HistoryEnd(Enum):
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()


class _Beginning(Sequence[State]):
    """The first `length` of `items`, with no copy made."""

    def __init__(self, items: list[State], length: int) -> None:
        self._items, self._places = items, range(length)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self._items[place] for place in self._places[index]]
        return self._items[self._places[index]]


class Game(Generic[State, Move]):
    """A puzzle being played, with unlimited undo and redo."""

    def __init__(self, rules: Rules[State, Move]) -> None:
        self.rules = rules
        self._states = [rules.start]
        self._scores = [0]
        self._moves: list[Move] = []
        self._cursor = 0

    def __repr__(self) -> str:
        return f"<Game at {self.state!r}, score {self.score}>"

    @property
    def state(self) -> State:
        return self._states[self._cursor]

    @property
    def states(self) -> list[State]:
        """Every position from the start to the present one."""
        return self._states[: self._cursor + 1]

    @property
    def past(self) -> Sequence[State]:
        """`states` at no cost however long the game, but good only until the next move."""
        return _Beginning(self._states, self._cursor + 1)

    @property
    def history(self) -> Sequence[Move]:
        """`moves` and then `undone`, on the same terms as `past`."""
        return _Beginning(self._moves, len(self._moves))

    @property
    def played(self) -> int:
        """How many of `history` stand."""
        return self._cursor

    @property
    def moves(self) -> list[Move]:
        """The accepted actions that led here."""
        return self._moves[: self._cursor]

    @property
    def undone(self) -> list[Move]:
        """The actions that redo would play, in order."""
        return self._moves[self._cursor :]

    @property
    def score(self) -> int:
        """Moves so far, counted as par is."""
        return self._scores[self._cursor]

    @property
    def legal_moves(self) -> list[Move]:
        return list(self.rules.legal_moves(self.state))

    @property
    def won(self) -> bool:
        return self.rules.won(self.state)

    @property
    def stuck(self) -> bool:
        return not self.won and next(self.rules.legal_moves(self.state), None) is None

    @property
    def can_undo(self) -> bool:
        return self._cursor > 0

    @property
    def can_redo(self) -> bool:
        return self._cursor < len(self._moves)

    def play(self, action: Move | str) -> Outcome:
        """Try a move, or the text of one, or "undo", "redo" or "restart". A refusal changes nothing."""
        if not isinstance(action, str):
            return self._push(action)
        match tidy(action):
            case "undo":
                return self.undo()
            case "redo":
                return self.redo()
            case "restart":
                return self.restart()
        return self._push(self.rules.parse(action))

    def undo(self) -> Outcome:
        if not self.can_undo:
            return Outcome(False, HistoryEnd.NOTHING_TO_UNDO)
        self._cursor -= 1
        return Outcome(True)

    def redo(self) -> Outcome:
        if not self.can_redo:
            return Outcome(False, HistoryEnd.NOTHING_TO_REDO)
        self._cursor += 1
        return Outcome(True)

    def restart(self) -> Outcome:
        """Go back to the start. Redo still retraces the game, so a slip loses nothing."""
        self._cursor = 0
        return Outcome(True)

    def _push(self, move: Move) -> Outcome:
        state, outcome = self.rules.apply(self.state, move)
        if outcome.accepted:
            at = self._cursor
            goes_on = at > 0 and self.rules.is_one_move(self._states[at - 1], self.state, state)
            self._scores[at + 1 :] = [self.score + (not goes_on)]
            self._states[at + 1 :] = [state]
            self._moves[at:] = [move]
            self._cursor += 1
        return outcome
