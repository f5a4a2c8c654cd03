"""The interface that every kind of puzzle implements.

History, replay, saves and the terminal game are written once, against the `Rules` protocol.
"""

import reprlib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar, runtime_checkable

State = TypeVar("State")
Move = TypeVar("Move")


class BadMove(ValueError):
    """Raised for input that is not a move of this puzzle.

    A move that is well formed but forbidden by the rules raises nothing: it is refused, with an
    `Outcome`. The attribute `text` holds the input as it was given.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return f"{reprlib.repr(self.text)} is not a move of this puzzle; Game.legal_moves lists some that are"


class WrongMoveType(BadMove, TypeError):
    """Raised for an object that is neither text nor a move of this kind of puzzle."""

    def __init__(self, value: object) -> None:
        super().__init__(str(value))
        self.value = value

    def __str__(self) -> str:
        return (
            f"{reprlib.repr(self.value)} ({type(self.value).__name__}) is not a move of this kind of "
            "puzzle; give one move at a time, as text or as an item of Game.legal_moves"
        )


class Outcome(NamedTuple):
    """The result of one action. It is true if the action was accepted and false if it was refused.

    >>> bool(Outcome(accepted=False))
    False
    """

    accepted: bool
    """Whether the action was carried out. A refused action changes nothing."""

    obstacle: object = None
    """What the action ran into, as data for the interface to put into words.

    A refusal always has an obstacle. An accepted move has one if it asked to go as far as possible
    and was stopped by another piece.
    """

    def __bool__(self) -> bool:
        return self.accepted


@dataclass(frozen=True)
class CompoundMove(Generic[Move]):
    """One action that stands for several moves, such as a chain of jumps by one peg.

    `Game.play` accepts it whole or refuses it whole, and records each of its `parts` as a move of its
    own. `Rules.apply` is only ever given the parts.
    """

    parts: tuple[Move, ...]


class Unscored:
    """The base of the moves that add nothing to the score, such as turning a piece in the hand."""


@runtime_checkable
class Rules(Protocol[State, Move]):
    """The rules of one puzzle in one mode.

    States are immutable and hashable. `str(move)` writes a move in the notation that `parse` reads.
    """

    @property
    def start(self) -> State:
        """The position in which a game begins."""

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        """Return the position after `move` and the outcome. A refusal returns `state` unchanged."""

    def legal_moves(self, state: State) -> Iterator[Move]:
        """Yield moves that `apply` accepts in `state`, and none only if there is no such move.

        The moves are worked out lazily, so asking for the first one is cheap.
        """

    def won(self, state: State) -> bool:
        """Return whether `state` is a winning position."""

    def parse(self, text: str) -> Move | CompoundMove[Move]:
        """Read a move from its notation. Raises `BadMove` if `text` is not a move of this puzzle."""

    def as_move(self, value: object) -> Move | CompoundMove[Move]:
        """Return the move that `value` stands for: a move of these rules, or its notation.

        Raises `BadMove` for anything else.
        """

    def is_one_move(self, first: State, middle: State, last: State) -> bool:
        """Return whether the two actions that lead through these positions count once in the score."""


@runtime_checkable
class HasRules(Protocol[State, Move]):
    """Anything that carries a set of rules, such as a loaded puzzle."""

    @property
    def rules(self) -> Rules[State, Move]:
        """The rules to play by."""


_HYPHEN_LOOKALIKES = "−–→\u2010\u2012"
_INVISIBLE = "\ufeff\u200b"
# Word processors turn a typed "--" into an em dash.
_TO_ASCII = str.maketrans(
    dict.fromkeys(_HYPHEN_LOOKALIKES, "-") | {"—": "--"} | dict.fromkeys(_INVISIBLE, "")
)
_MAX_NORMALISED_LENGTH = 1000  # Normalising a long run of accents takes quadratic time.


def tidy(text: str) -> str:
    """Return typed text in lower case, without outer spaces, and with typographic dashes as hyphens."""
    if text.isascii() or len(text) > _MAX_NORMALISED_LENGTH:
        return text.strip().lower()
    return unicodedata.normalize("NFKC", text).translate(_TO_ASCII).strip().lower()
