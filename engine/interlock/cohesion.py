"""Whether an assembled fixed-axis puzzle would hold together in the hand, where nothing fixes the axes.

The test uses directional blocking graphs, from assembly planning. Along one dimension, the graph has
an edge from each piece to every piece that lies ahead of it. A set of pieces can be pulled straight
off if no edge leaves it, so nothing comes off exactly when the graph is strongly connected.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Piece
from burrwood.engine.pace import Pace

_Edges = set[tuple[int, int]]


class Cohesion(NamedTuple):
    """The result of `cohesion`. The names of the fields are keys in JSON output."""

    holds_together: bool
    """Whether nothing can be pulled straight off, except perhaps a key piece."""

    key_piece: int | None = None
    """The one piece, counted from 1, that slides straight out along its own axis, if there is one."""


def cohesion(pieces: Sequence[Piece], pace: Pace) -> Cohesion:
    """Return whether the assembled `pieces` hold together. Raises `GaveUp` if the budget runs out."""
    everyone = set(range(len(pieces)))
    graphs = [_blocking_graph(pieces, dimension, pace) for dimension in range(3)]
    loose = [dimension for dimension in range(3) if not _strongly_connected(everyone, graphs[dimension])]
    if not loose:
        return Cohesion(True)
    for key, piece in enumerate(pieces):
        pace.tick()
        if loose == [piece.axis.dimension]:
            # Something comes off. If the other pieces cannot be split, it is this piece alone.
            other_edges = {edge for edge in graphs[piece.axis.dimension] if key not in edge}
            if _strongly_connected(everyone - {key}, other_edges):
                return Cohesion(True, key + 1)
    return Cohesion(False)


def _blocking_graph(pieces: Sequence[Piece], dimension: int, pace: Pace) -> _Edges:
    """Return the pairs (behind, ahead) of pieces that follow each other in a row, however far apart."""
    rows = defaultdict(list)
    for index, piece in enumerate(pieces):
        for voxel in piece.voxels:
            pace.tick()
            rows[voxel[:dimension] + voxel[dimension + 1 :]].append((voxel[dimension], index))
    edges = set()
    for row in rows.values():
        pace.tick()
        edges |= {(behind, ahead) for (_, behind), (_, ahead) in pairwise(sorted(row))}
    return edges


def _strongly_connected(nodes: set[int], edges: _Edges) -> bool:
    """Return whether one node reaches all the others both along the edges and against them."""
    reversed_edges = {(target, source) for source, target in edges}
    for graph in edges, reversed_edges:
        reached = {min(nodes)}
        while more := {target for source, target in graph if source in reached} - reached:
            reached |= more
        if reached != nodes:
            return False
    return True
