"""Whether an assembled puzzle would stay in one piece in the hand."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Piece
from burrwood.engine.pace import Pace

_Arrows = set[tuple[int, int]]


class Cohesion(NamedTuple):
    holds_together: bool
    key_piece: int | None = None  # counted from 1


def cohesion(pieces: Sequence[Piece], pace: Pace) -> Cohesion:
    """Nothing may pull straight off in any direction, but for one key piece along its own axis."""
    everyone = set(range(len(pieces)))
    graphs = {dimension: _in_the_way(pieces, dimension, pace) for dimension in range(3)}
    loose = [dimension for dimension, arrows in graphs.items() if not _inseparable(everyone, arrows)]
    if not loose:
        return Cohesion(True)
    for key, piece in enumerate(pieces):
        pace.tick()
        if loose == [piece.axis.dimension] and _is_key(key, everyone - {key}, graphs[loose[0]]):
            return Cohesion(True, key + 1)
    return Cohesion(False)


def _in_the_way(pieces: Sequence[Piece], dimension: int, pace: Pace) -> _Arrows:
    """The pairs (behind, ahead) that follow each other in a row of cells, however far apart."""
    rows = defaultdict(list)
    for index, piece in enumerate(pieces):
        for voxel in piece.voxels:
            pace.tick()
            rows[voxel[:dimension] + voxel[dimension + 1 :]].append((voxel[dimension], index))
    arrows = set()
    for row in rows.values():
        pace.tick()
        arrows |= {(behind, ahead) for (_, behind), (_, ahead) in pairwise(sorted(row))}
    return arrows


def _is_key(key: int, rest: set[int], arrows: _Arrows) -> bool:
    """Given that something comes off: if the rest cannot be split, it is `key` alone."""
    return _inseparable(rest, {arrow for arrow in arrows if key not in arrow})


def _inseparable(group: set[int], arrows: _Arrows) -> bool:
    """Whether the graph is strongly connected: pushing any piece either way pushes them all."""
    for pushes in arrows, {(ahead, behind) for behind, ahead in arrows}:
        pushed = {min(group)}
        while more := {target for source, target in pushes if source in pushed} - pushed:
            pushed |= more
        if pushed != group:
            return False
    return True
