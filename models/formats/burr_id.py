"""Six-piece burrs by their catalogue numbers, such as `burr6:240,416,768,928,960,999`.

The numbering is Jürg von Känel's. A stick is 2 x 2 voxels across and lies along x. Its number is 1 plus a
value for each voxel that is cut from its four middle slices.
"""

import re
from itertools import product

from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.piece_list import with_pieces
from burrwood.models.formats.problem_set import SingleProblem
from burrwood.models.i18n import _
from burrwood.models.puzzle import ListedPiece, NamedProblem
from burrwood.models.text import plain_text, quoted

_LENGTHS = ("6", "8", "10", "12")
_STICKS = 6
_HIGHEST_NUMBER = 65536

# For each row of a stick, as (y, z), the value of its voxel in each of the four middle slices.
_VALUES = {
    (0, 1): (1, 2, 4, 8),
    (1, 1): (16, 32, 64, 128),
    (0, 0): (4096, 256, 512, 8192),
    (1, 0): (16384, 1024, 2048, 32768),
}


def read_burr(text: str) -> SingleProblem:
    """Return the problem that a burr id names. Raises `PuzzleError` if the id is not well formed."""
    label = plain_text(text[:80])
    prefix, _colon, listed = text.partition(":")
    length = prefix.strip().lower().removeprefix("burr").strip()
    if length not in _LENGTHS:
        raise PuzzleError(
            f"{label}: " + _("the sticks' length must be given as burr6, burr8, burr10 or burr12")
        )
    words = re.findall(r"[^\s,;]+", listed)
    for word in words:
        if not re.fullmatch("[0-9]{1,5}", word) or not 1 <= int(word) <= _HIGHEST_NUMBER:
            cause = _(
                "{value} is not a stick's number, from 1 to {limit}",
                value=quoted(word),
                limit=_HIGHEST_NUMBER,
            )
            raise PuzzleError(f"{label}: {cause}")
    if len(words) != _STICKS:
        cause = _("a burr needs six numbers with commas between them, and this has {count}", count=len(words))
        raise PuzzleError(f"{label}: {cause}")

    numbers = [int(word) for word in words]
    sticks = [
        ListedPiece(PieceEntry(dict.fromkeys(stick(number, int(length)), 0)), str(number))
        for number in numbers
    ]
    result, hidden = _assembled(int(length))
    name = _("Burr {numbers}", numbers=", ".join(map(str, numbers)))
    source = with_pieces(NamedProblem(Problem(dict.fromkeys(result, 0), [], hidden), name), sticks)
    return SingleProblem(source, f"burr{length}:{','.join(map(str, numbers))}")


def stick(number: int, length: int) -> set[Voxel]:
    """Return the voxels of the stick that has a catalogue number."""
    first_slice = length // 2 - 2
    cut = {
        (x, y, z)
        for (y, z), values in _VALUES.items()
        for x, value in enumerate(values, first_slice)
        if (number - 1) & value
    }
    return set(product(range(length), range(2), range(2))) - cut


def _assembled(length: int) -> tuple[list[Voxel], frozenset[Voxel]]:
    """Return the voxels of three crossed pairs of sticks, and the 32 hidden ones, where pairs cross."""
    middle = length // 2
    along_x = set(product(range(length), range(middle - 2, middle + 2), range(middle - 1, middle + 1)))
    along_y = {(z, x, y) for x, y, z in along_x}
    along_z = {(y, z, x) for x, y, z in along_x}
    hidden = (along_x & along_y) | (along_y & along_z) | (along_z & along_x)
    return sorted(along_x | along_y | along_z), frozenset(hidden)
