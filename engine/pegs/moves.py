"""Jumps and chains of jumps, and the notations in which people write them.

A hole is written as "4,2", "(4, 2)", "d2" or "42", always with its column first. A jump is two
holes joined by a dash, an arrow or "to", and a chain goes on with further holes: "c1-e1-e3".
On a board whose holes are numbered, a bare number is a hole's number instead: "4-1".
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from burrwood.engine.pegs.grid import Hole
from burrwood.engine.rules import BadMove, CompoundMove, tidy
from burrwood.engine.search import Hint


class Jump(NamedTuple):
    """One peg's jump from the hole `source`, over a neighbour, into the hole `target`."""

    source: Hole
    target: Hole

    def __str__(self) -> str:
        return _written(self)

    @property
    def over(self) -> Hole:
        """The hole whose peg is taken. On every grid it lies halfway between the other two."""
        return (self.source[0] + self.target[0]) // 2, (self.source[1] + self.target[1]) // 2


class Chain(CompoundMove[Jump]):
    """A run of jumps by one peg, which the literature counts as one move."""

    def __str__(self) -> str:
        return _written([self.parts[0].source, *(jump.target for jump in self.parts)])


class ChainHint(Hint[Jump]):
    """A hint that aims for the fewest chains. Its `remaining` counts chains, and not jumps."""


class NoSuchHole(BadMove):
    """Raised for a hole's `number` that is not on the board."""

    def __init__(self, text: str, number: int) -> None:
        super().__init__(text)
        self.number = number

    def __str__(self) -> str:
        return f"this board has no hole {self.number}; its holes are numbered from 1, row by row"


def chains_of(jumps: Iterable[Jump]) -> list[Chain]:
    """Group the jumps of a game into chains. A chain lasts for as long as the same peg jumps."""
    runs: list[list[Jump]] = []
    for jump in jumps:
        if runs and runs[-1][-1].target == jump.source:
            runs[-1].append(jump)
        else:
            runs.append([jump])
    return [Chain(tuple(run)) for run in runs]


_HOLE = re.compile(
    r"""\(? \s*+ (?:
        (?P<column>[0-9]{1,4}) \s*+ , \s*+ (?P<row>[0-9]{1,4})
      | (?P<letter>[a-z]) (?P<letter_row>[0-9]{1,4})
      | (?P<digits>[0-9]{1,4})
    ) \s*+ \)?""",
    re.VERBOSE,
)
_BETWEEN_HOLES = re.compile(r"--?>?|>|to|(?<=\))\s*+(?=\()")


def parse_hole(text: str, numbered: Sequence[Hole] = ()) -> Hole:
    """Read a hole written as "4,2", "(4, 2)", "d2" or "42". Raises `BadMove` for anything else.

    If the board's holes are `numbered`, a bare number counts through them from 1.
    """
    match = _HOLE.fullmatch(tidy(text))
    if not match:
        raise BadMove(text)
    if match["letter"]:
        return ord(match["letter"]) - ord("a") + 1, int(match["letter_row"])
    if match["column"]:
        return int(match["column"]), int(match["row"])
    digits = match["digits"]
    if numbered:
        if not 1 <= int(digits) <= len(numbered):
            raise NoSuchHole(text, int(digits))
        return numbered[int(digits) - 1]
    if len(digits) != 2:
        raise BadMove(text)
    return int(digits[0]), int(digits[1])


def parse_move(text: str, numbered: Sequence[Hole] = ()) -> Jump | Chain:
    """Read a jump, or a chain of two or more jumps. Raises `BadMove` if `text` is neither.

    `numbered` is as for `parse_hole`. A move gives either all its holes by number or none, because
    "1,3-1" is more likely to be cut short than to mean hole 1.
    """
    parts = _BETWEEN_HOLES.split(tidy(text))
    matches = [_HOLE.fullmatch(part.strip()) for part in parts]
    are_numbers = {bool(match["digits"]) for match in matches if match}
    if len(parts) < 2 or not all(matches) or (numbered and len(are_numbers) > 1):
        raise BadMove(text)
    try:
        holes = [parse_hole(part, numbered) for part in parts]
    except BadMove as error:
        error.text = text
        raise
    jumps = tuple(Jump(source, target) for source, target in pairwise(holes))
    return jumps[0] if len(jumps) == 1 else Chain(jumps)


# A comma may stand inside a hole or between two moves. The two are told apart by matching whole
# moves, and by letting no move mix bare numbers with other holes: "46-44,65-45" is two moves.
_LONG_HOLE = r"(?: \(\s*+ )? (?: [0-9]{1,4} \s*+ , \s*+ | [a-z] ) [0-9]{1,4} (?: \s*+\) )?"
_NUMBER = r"[0-9]{1,4}"
_DASH = r"(?: \s*+ (?: --?>? | [−–—→\u2010\u2012]>? | > | to ) \s*+ | (?<=\))(?=\() )"
_LIST_ITEM = re.compile(
    rf"""
        (?P<number> [0-9]{{1,3}} [.):] )
      | (?P<move> {_LONG_HOLE} (?: {_DASH} {_LONG_HOLE} )++ | {_NUMBER} (?: {_DASH} {_NUMBER} )++ )
        (?= [\s,;.] | $ )
      | (?P<other> [^\s,;.] [^\s;]*+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def split_moves(text: str) -> list[str]:
    """Split a written list of moves into the text of each.

    Moves may be separated by spaces, line ends, commas or semicolons, and may be numbered. Words
    that are not moves are returned too, so that "undo" works and a mistake can be reported.

    >>> split_moves("1. 46-44, 2. 65-45,57-55.")
    ['46-44', '65-45', '57-55']
    """
    items = []
    for match in _LIST_ITEM.finditer(text):
        if match["move"]:
            items.append("".join(match["move"].split()))
        elif match["other"]:
            items.append(match["other"].rstrip(",."))
    return items


def _written(holes: Iterable[Hole]) -> str:
    return "-".join([f"{column},{row}" for column, row in holes])
