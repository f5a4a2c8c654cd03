"""The export of a puzzle with free moves."""

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.models.kinds.interlock.export import InterlockExport


def free_export(rules: FreeMoves) -> InterlockExport:
    """Return the export of the puzzle, which plays in the hand as it does in the game."""
    return InterlockExport(rules, lambda: FreeMotion(rules))
