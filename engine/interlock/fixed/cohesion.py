"""Whether an assembled fixed-axis puzzle would hold together in the hand, where nothing fixes the axes."""

from typing import NamedTuple

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.blocking import Blocking, PairCache
from burrwood.engine.interlock.free.rules import Group
from burrwood.engine.pace import Pace


class Cohesion(NamedTuple):
    """The result of `cohesion`."""

    holds_together: bool
    """Whether nothing can be pulled straight off, except perhaps a key piece."""

    key_piece: int | None = None
    """The one piece, counted from 1, that slides straight out along its own axis, if there is one."""


def cohesion(rules: FixedAxes, pace: Pace) -> Cohesion:
    """Return whether the assembled pieces hold together. Raises `GaveUp` if the budget runs out."""
    sweep = rules.tracks.sweep
    count = len(rules.pieces)
    forms = [sweep.form(piece) for piece in range(count)]
    everyone = Group(range(1, count + 1))
    pairs = PairCache(sweep)
    pace.tick()
    whole = Blocking(forms, everyone, pairs)
    graphs = whole.graphs((0,) * count)
    loose = [dimension for dimension in range(3) if whole.can_split(graphs, dimension)]
    if not loose:
        return Cohesion(True)
    for key, piece in enumerate(rules.pieces, 1):
        pace.tick()
        dimension = piece.axis.dimension
        # Something comes off. If the other pieces cannot be split, it is this piece alone.
        if loose == [dimension] and not Blocking(forms, everyone - {key}, pairs).can_split(graphs, dimension):
            return Cohesion(True, key)
    return Cohesion(False)
