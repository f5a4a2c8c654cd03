"""Whether an assembly holds itself together, or is only packed."""

from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves, Group
from burrwood.engine.interlock.sweep import FOR_EVER
from burrwood.engine.interlock.voxels import Axis


def comes_straight_apart(rules: FreeMoves) -> bool:
    """Return whether the assembled pieces come wholly apart with no move but those that take some away."""
    blocking = Disassembler(rules.with_play(None)).blocking(rules.everyone)
    cores = blocking.cores(blocking.graphs((0,) * len(rules.shapes)))
    return all(map(rules.is_finished, cores))


def has_no_lock(rules: FreeMoves) -> bool:
    """Return whether the pieces come straight apart, and have no key that must be the first to go."""

    def is_free(piece: int) -> bool:
        gaps = (rules.gaps(rules.whole, {piece}, rules.everyone - Group({piece}), axis) for axis in Axis)
        return any(all(gap == FOR_EVER for gap in each.values()) for each in gaps)

    free = filter(is_free, sorted(rules.everyone))
    return bool(next(free, None) and next(free, None)) and comes_straight_apart(rules)
