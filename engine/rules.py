"""What every game offers, so that history, replay and the terminal game are written once."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple, Protocol, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")


class BadMove(ValueError):
    """Text that is no move of this puzzle. A move that the rules forbid is refused instead."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class Outcome(NamedTuple):
    """The engine's verdict on one action.

    `obstacle` is data for the viewer to put in words. A refusal always has one; so has an
    accepted extraction that stopped at a block.
    """

    accepted: bool
    obstacle: object = None


class Rules(Protocol[State, Move]):
    """One puzzle in one mode. States are immutable and hashable; `str(move)` writes a move."""

    @property
    def start(self) -> State: ...

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        """Judge a move. A refusal returns the state unchanged."""

    def legal_moves(self, state: State) -> Iterator[Move]: ...

    def won(self, state: State) -> bool: ...

    def parse(self, text: str) -> Move:
        """Read a move, or raise `BadMove`."""

    def is_one_move(self, first: State, middle: State, last: State) -> bool:
        """Whether two actions in a row count once in the score."""


_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("−–→\u2010\u2012", "-") | {"—": "--"} | dict.fromkeys("\ufeff\u200b", "")
)
_LONGEST_TYPED = 1000  # characters; normalising a long run of accents takes quadratic time


def tidy(text: str) -> str:
    """A typed move with the capitals, outer spaces and typographic dashes evened out."""
    if text.isascii() or len(text) > _LONGEST_TYPED:
        return text.strip().lower()
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS).strip().lower()
