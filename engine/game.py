"""A game in progress, for every kind of puzzle: the accepted moves, undo and redo, and the score."""

import reprlib
from collections.abc import Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import Generic, TypeVar, overload

from burrwood.engine.rules import CompoundMove, HasRules, Move, Outcome, Rules, State, Unscored, tidy

_Item = TypeVar("_Item")


class HistoryEnd(Enum):
    """The obstacle in the outcome of an undo, a redo or a return that was refused."""

    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NO_BOOKMARK = auto()


class _PrefixView(Sequence[_Item]):
    """A read-only view of the first `length` items of a list."""

    def __init__(self, items: list[_Item], length: int) -> None:
        self._items = items
        self._indices = range(length)  # Indexing a range resolves negative indices and slices.

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> _Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[_Item]: ...

    def __getitem__(self, index: int | slice) -> _Item | list[_Item]:
        if isinstance(index, slice):
            return [self._items[each] for each in self._indices[index]]
        return self._items[self._indices[index]]


def _rules_of(puzzle: Rules[State, Move] | HasRules[State, Move]) -> Rules[State, Move]:
    """Return the rules that `puzzle` is or carries. Raises `TypeError` if there are none."""
    rules = puzzle.rules if isinstance(puzzle, HasRules) else puzzle
    if isinstance(rules, type) or not isinstance(rules, Rules):
        raise TypeError(
            f"Game needs a puzzle or its rules, not {reprlib.repr(puzzle)}; "
            'load an id or a file first, as in Game(load("interlock-3"))'
        )
    return rules


class Game(Generic[State, Move]):
    """A puzzle being played, with unlimited undo and redo.

    `rules` is a loaded puzzle or its rules, so `Game(load("peg-full"))` starts a game, and
    `Game(puzzle.rules.other_way())` starts an assembly. Anything else raises `TypeError`.

    The history is a list of accepted moves with a cursor. Undo and redo only move the cursor, and a
    new move replaces everything after it.
    """

    rules: Rules[State, Move]
    """The rules that judge every move."""

    bookmark: tuple[Move, ...] | None
    """The moves that lead from the start to the bookmark, or None if none has been set."""

    def __init__(self, rules: Rules[State, Move] | HasRules[State, Move]) -> None:
        self.rules = _rules_of(rules)
        # _states[n] and _scores[n] are the position and the score after the first n of _moves.
        self._moves: list[Move] = []
        self._states = [self.rules.start]
        self._scores = [0]
        self._cursor = 0
        self._reached = [self.rules.start]
        self.bookmark = None
        self._last_stuck_check: tuple[State, bool] | None = None

    def __repr__(self) -> str:
        return f"<Game at {self.state!r}, score {self.score}>"

    @property
    def state(self) -> State:
        """The present position. It is immutable and hashable, and its type depends on the rules."""
        return self._states[self._cursor]

    @property
    def previous_state(self) -> State | None:
        """The position that `undo` would return to, or None at the start."""
        return self._states[self._cursor - 1] if self._cursor else None

    @property
    def states(self) -> list[State]:
        """A new list of every position from the start to the present one."""
        return self._states[: self._cursor + 1]

    @property
    def past(self) -> Sequence[State]:
        """The same positions as `states`, as a view that copies nothing and is valid until the next move."""
        return _PrefixView(self._states, self._cursor + 1)

    @property
    def reached(self) -> Sequence[State]:
        """The start, and then the position after each move ever played, even those that were replaced."""
        return _PrefixView(self._reached, len(self._reached))

    @property
    def history(self) -> Sequence[Move]:
        """The played moves followed by the undone ones, as a view that is valid until the next move."""
        return _PrefixView(self._moves, len(self._moves))

    @property
    def history_states(self) -> Sequence[State]:
        """The start and the position after each move of `history`, as a view of the same kind."""
        return _PrefixView(self._states, len(self._states))

    @property
    def played(self) -> int:
        """The number of moves in `history` that have been played and not undone."""
        return self._cursor

    @property
    def moves(self) -> list[Move]:
        """A new list of the moves that lead from the start to the present position."""
        return self._moves[: self._cursor]

    @property
    def undone(self) -> list[Move]:
        """A new list of the moves that `redo` would play, in order."""
        return self._moves[self._cursor :]

    @property
    def score(self) -> int:
        """The number of moves so far, counted as par is.

        Consecutive slides of the same pieces in one direction count once, so the score can be lower
        than `len(moves)`.
        """
        return self._scores[self._cursor]

    @property
    def legal_moves(self) -> list[Move]:
        """A new list of moves that `play` would accept.

        Under free moves it has those of each piece with whatever that piece pushes. Unions of such
        sets can move too, but there may be too many to list.
        """
        return list(self.rules.legal_moves(self.state))

    @property
    def won(self) -> bool:
        """Whether the present position wins. Moves, undo and redo still work after a win."""
        return self.rules.won(self.state)

    @property
    def stuck(self) -> bool:
        """Whether the game is not won and no move is possible."""
        # An interface asks this whenever it redraws, so the answer is kept until the position changes.
        state = self.state
        if self._last_stuck_check is None or self._last_stuck_check[0] is not state:
            is_stuck = not self.won and next(self.rules.legal_moves(state), None) is None
            self._last_stuck_check = state, is_stuck
        return self._last_stuck_check[1]

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._cursor > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        return self._cursor < len(self._moves)

    def play(self, action: Move | CompoundMove[Move] | str) -> Outcome:
        """Try an action and return its outcome, which is false if the rules refuse it.

        The action is a move, the notation of one (as in `game.play("1++")`), or one of the words
        "undo", "redo", "restart", "bookmark" and "return". A refusal changes nothing. An accepted move
        discards the moves that were undone. A chain of jumps is accepted whole or refused whole, and
        enters the history jump by jump.

        Raises `BadMove` if `action` is not a move of this puzzle at all.
        """
        if isinstance(action, str):
            match tidy(action):
                case "undo":
                    return self.undo()
                case "redo":
                    return self.redo()
                case "restart":
                    return self.restart()
                case "bookmark":
                    return self.set_bookmark()
                case "return":
                    return self.return_to_bookmark()
        move = self.rules.as_move(action)
        if isinstance(move, CompoundMove):
            return self._play_all(move.parts)
        return self._play_move(move)

    def undo(self) -> Outcome:
        """Take back the last move. At the start this is refused with `HistoryEnd.NOTHING_TO_UNDO`."""
        if not self.can_undo:
            return Outcome(False, HistoryEnd.NOTHING_TO_UNDO)
        self._cursor -= 1
        return Outcome(True)

    def redo(self) -> Outcome:
        """Play the next undone move. With none, this is refused with `HistoryEnd.NOTHING_TO_REDO`."""
        if not self.can_redo:
            return Outcome(False, HistoryEnd.NOTHING_TO_REDO)
        self._cursor += 1
        return Outcome(True)

    def restart(self) -> Outcome:
        """Undo every move. This is always accepted, and `redo` can still retrace the game."""
        self._cursor = 0
        return Outcome(True)

    def set_bookmark(self) -> Outcome:
        """Put the bookmark on the present position. This is always accepted."""
        self.bookmark = tuple(self.moves)
        return Outcome(True)

    def return_to_bookmark(self) -> Outcome:
        """Go to the bookmark. Without one, this is refused with `HistoryEnd.NO_BOOKMARK`.

        If the history still leads there, only the cursor moves. Otherwise the bookmark's moves are
        played again from where the two part.
        """
        if self.bookmark is None:
            return Outcome(False, HistoryEnd.NO_BOOKMARK)
        self._cursor = self.shared_with_bookmark
        return self._play_all(self.bookmark[self._cursor :])

    @property
    def shared_with_bookmark(self) -> int:
        """The number of moves with which both `history` and `bookmark` begin."""
        pairs = zip(self._moves, self.bookmark or (), strict=False)
        return sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def _play_all(self, moves: Sequence[Move]) -> Outcome:
        """Play every one of `moves`, or none of them if one would be refused."""
        state = self.state
        outcome = Outcome(True)
        for move in moves:
            state, outcome = self.rules.apply(state, move)
            if not outcome.accepted:
                return outcome
        for move in moves:
            self._play_move(move)
        return outcome

    def _play_move(self, move: Move) -> Outcome:
        before = self.state
        after, outcome = self.rules.apply(before, move)
        if outcome.accepted:
            cursor = self._cursor
            continues = cursor > 0 and self.rules.is_one_move(self._states[cursor - 1], before, after)
            self._scores[cursor + 1 :] = [self.score + (0 if continues or isinstance(move, Unscored) else 1)]
            self._states[cursor + 1 :] = [after]
            self._moves[cursor:] = [move]
            self._reached.append(after)
            self._cursor += 1
        return outcome
