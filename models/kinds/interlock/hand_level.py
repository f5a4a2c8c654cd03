"""The level that an interlocking puzzle has in the hand, where nothing keeps a piece to one axis."""

from collections.abc import Sequence, Set

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.i18n import _

USUAL_SECONDS = 5.0


def hand_level(shapes: Sequence[Set[Voxel]], budget: Budget | None = None) -> int | None:
    """Return the fewest free moves that split these assembled pieces in two.

    Returns None if no slides split them, or if that is not settled within `budget`, which is
    `USUAL_SECONDS` unless given. Twisting is not counted.
    """
    from burrwood.engine.interlock.free.disassembler import Disassembler  # It is slow to load.

    rules = FreeMoves(shapes)
    pace = Pace(budget or Budget(USUAL_SECONDS))
    try:
        first_split = next(Disassembler(rules).splits(rules.whole, pace), ())
    except GaveUp:
        return None
    return len(first_split) or None


def hand_level_notice(level: int | None, in_hand: int | None) -> str | None:
    """Return what to tell a player if the level in the hand is lower than `level`, or else None."""
    if level is None or in_hand is None or in_hand >= level:
        return None
    return _(
        "In the hand, where pieces slide any way, it is only level {level}. "
        "The puzzles of the campaign “In the hand”, and those designed for free moves, keep their level.",
        level=in_hand,
    )
