"""The two moves that building adds to free moves, and their notation."""

import re
from dataclasses import dataclass
from functools import reduce

from burrwood.engine.interlock.orientations import UPRIGHT, combined, quarter_turn
from burrwood.engine.interlock.voxels import AXES, Axis, Voxel
from burrwood.engine.rules import Unscored

WAYS_IN = (Axis.MINUS_Z, Axis.PLUS_Y, Axis.MINUS_X, Axis.PLUS_X, Axis.MINUS_Y, Axis.PLUS_Z)
"""The directions in which a piece is brought, the most natural first. From below is the last resort."""


_QUARTERS = {letter: quarter_turn(AXES["+" + letter]) for letter in "zxy"}


def _shortest_words() -> dict[int, str]:
    words = {UPRIGHT: ""}
    queue = [UPRIGHT]
    for turn in queue:
        for letter, quarter in _QUARTERS.items():
            if (further := combined(turn, quarter)) not in words:
                words[further] = words[turn] + letter
                queue.append(further)
    return words


WORDS = _shortest_words()
"""For each orientation, the axes of the fewest anticlockwise quarter turns that make it."""


@dataclass(frozen=True)
class Rotate(Unscored):
    """A turn of `pieces` in the hand by the orientation `turn`, written "3:hxxz".

    Each letter is a quarter turn about that axis, anticlockwise as seen from its positive end.
    """

    pieces: tuple[int, ...]
    turn: int

    def __str__(self) -> str:
        return f"{','.join(map(str, self.pieces))}:h{WORDS[self.turn] or 'zzzz'}"


@dataclass(frozen=True)
class Bring:
    """A move of `pieces` from the table, along `axis` from afar, written "3:z-=1,0,2".

    They stop with the low corner of their box at `corner`.
    """

    pieces: tuple[int, ...]
    axis: Axis
    corner: Voxel

    def __str__(self) -> str:
        sign, letter = tuple(str(self.axis))
        return f"{','.join(map(str, self.pieces))}:{letter}{sign}={','.join(map(str, self.corner))}"


_NOTATION = re.compile(
    r"""(?P<pieces>[0-9]{1,4} (?:,[0-9]{1,4})*) :
        (?: h (?P<word>[xyz]{1,12})
          | (?P<dimension>[xyz]) (?P<sign>[+-]) = \(? (?P<corner>-?[0-9]{1,4} (?:,-?[0-9]{1,4}){2}) \)? )""",
    re.VERBOSE,
)


def read_move(text: str) -> Rotate | Bring | None:
    """Return the move that `text` stands for, or None. The text is in lower case, with no spaces."""
    match = _NOTATION.fullmatch(text)
    if not match:
        return None
    pieces = tuple(sorted(set(map(int, match["pieces"].split(",")))))
    if match["word"]:
        return Rotate(pieces, reduce(combined, map(_QUARTERS.__getitem__, match["word"])))
    x, y, z = map(int, match["corner"].split(","))
    return Bring(pieces, AXES[match["sign"] + match["dimension"]], (x, y, z))
