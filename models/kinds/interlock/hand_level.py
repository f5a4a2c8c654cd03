"""The level that an interlocking puzzle has in the hand, where pieces slide any way and may turn."""

from collections.abc import Sequence, Set

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.i18n import _

USUAL_SECONDS = 5.0

STORED_HAND_LEVELS = {"interlock-6": 5}
"""This spares an introductory puzzle the loading of the search for turns. A test proves it."""


def hand_level(shapes: Sequence[Set[Voxel]], budget: Budget | None = None) -> int | None:
    """Return the fewest slides and quarter turns, with no play, that split these assembled pieces in two.

    Return None if none do, or if that is not settled within `budget`, which is `USUAL_SECONDS` unless given.
    """
    return first_split_level(FreeMoves(shapes, play=0.0), budget or Budget(USUAL_SECONDS))


def first_split_level(rules: FreeMoves, budget: Budget) -> int | None:
    """Return the fewest moves that split the assembled puzzle, or None if none do or that is not settled."""
    from burrwood.engine.interlock.free.disassembler import Disassembler  # It is slow to load.

    try:
        first_split = next(Disassembler(rules).splits(rules.whole, Pace(budget)), ())
    except GaveUp:
        return None
    return len(first_split) or None


def hand_level_notice(level: int | None, in_hand: int | None) -> str | None:
    """Return what to tell a player if the level in the hand is lower than `level`, or else None."""
    if level is None or in_hand is None or in_hand >= level:
        return None
    return _(
        "In the hand, where pieces slide any way and may turn, it is only level {level}. The puzzles of the "
        "campaign “In the hand”, and those that are now designed for free moves, keep their level.",
        level=in_hand,
    )
