"""Sizes, counts and groups as a designer types them. Each reader raises `PuzzleError` with an example."""

import re

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.studio.details import Details

_NUMBER = r"\s*([0-9]{1,6})\s*"


def read_size(text: str, least: Voxel = (1, 1, 1)) -> Voxel:
    """Return a size such as "6x2x2"."""
    words = re.split(r"[\s,;x×*]+", text.strip().lower())
    if len(words) != 3 or not all(re.fullmatch(_NUMBER, word) for word in words):
        raise PuzzleError(_("Type a width, a depth and a height, such as 6x2x2."))
    x, y, z = map(int, words)
    if not all(low <= side <= limits.GRID_SIDE for low, side in zip(least, (x, y, z), strict=True)):
        most = (limits.GRID_SIDE,) * 3
        raise PuzzleError(
            _("The size must be from {least} to {most}.", least=size_text(least), most=size_text(most))
        )
    return x, y, z


def size_text(size: tuple[int, ...]) -> str:
    """Return a size as `read_size` reads it."""
    return " × ".join(map(str, size))


def read_range(text: str) -> tuple[int, int]:
    """Return the least and the most copies, from a text such as "2" or "0-3"."""
    if match := re.fullmatch(rf"{_NUMBER}(?:(?:[-–—]|\.\.+|…|to|a){_NUMBER})?", text):
        least, most = int(match[1]), int(match[2] or match[1])
        if least <= most <= limits.COPIES and least <= limits.BURRTOOLS_PIECES:
            return least, most
    raise PuzzleError(
        _("Type a number of copies up to {limit}, or a range such as 0-3.", limit=limits.BURRTOOLS_PIECES)
    )


def range_text(details: Details) -> str:
    """Return a piece's number of copies as `read_range` reads it."""
    return str(details.most) if details.least == details.most else f"{details.least}–{details.most}"


def read_groups(text: str, copies: int) -> tuple[tuple[int, int], ...]:
    """Return the groups in a text such as "1" or "1:2, 2:1". A group with no count takes all the `copies`."""
    groups = {}
    for part in filter(str.strip, text.split(",")):
        match = re.fullmatch(f"{_NUMBER}(?::{_NUMBER})?", part)
        if not match or not 0 < int(match[1]) <= limits.COPIES:
            raise PuzzleError(_("Type a group's number from 1, or 1:2 to put only two copies in group 1."))
        groups[int(match[1])] = min(int(match[2] or copies), limits.COPIES)
    return tuple(sorted(each for each in groups.items() if each[1]))


def groups_text(details: Details) -> str:
    """Return a piece's groups as `read_groups` reads them."""
    return ", ".join(
        str(group) if count == details.most else f"{group}:{count}" for group, count in details.groups
    )


def read_cap(text: str) -> int | None:
    """Return a whole number, or None for an empty text."""
    if text.strip() and not re.fullmatch(_NUMBER, text):
        raise PuzzleError(_("Type a whole number, or nothing for no limit."))
    return int(text) if text.strip() else None
