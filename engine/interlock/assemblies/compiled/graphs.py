"""The blocking graphs of an assembly, kept up to date as its pieces move. A set of pieces is a 64-bit mask.

Along each axis two directed graphs join the pieces: who touches whom on the + side, and who is somewhere
ahead of whom. These are Wilson's directional blocking graphs. A set can slide if no edge of the first
leaves it, and can go on for ever if no edge of the second does. So if a graph is strongly connected,
nothing can. From one position to the next, and from one assembly to the next, only the edges of the pieces
that differ are looked up again.
"""

from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.assemblies.compiled.gaps import (
    FLAGS_SHIFT,
    GAP_BITS,
    NO_GAP,
    Solids,
    gaps_between,
)
from burrwood.engine.jit import Array, index, inner, lowest_bit

MOST_PIECES = 63

# The lines of `Graphs.pieces`.
FORM = 0
ENTRY = 1
POSITION = 2
_GRAPHED_FORM = 3  # the form and the position that the graphs were last made for
_GRAPHED_POSITION = 4
_PIECE_LINES = 5

# Graphs 0 to 2 are those of touching along x, y and z. Adding these to one gives the others.
AHEAD = 3
REVERSED = 6
_GRAPHS = 12

# The columns of `Graphs.cache`.
_FORMS = 0  # the first form in the high half, and the second in the low half
_APART = 1
_GAPS_FORWARD = 2
_GAPS_BACKWARD = 3
_CACHE_COLUMNS = 4

_CACHE_BITS = 16
_CACHE_MASK = (1 << _CACHE_BITS) - 1
HASH_MULTIPLIER = 0x5851F42D4C957F2D  # Odd and irregular, so the high bits of a product depend on all bits.


class Graphs(NamedTuple):
    """One thread's view of the assembly that it is testing."""

    pieces: Array  # [line named above, piece]
    gaps: Array  # [mover, other]: packed as in gaps.py
    edges: Array  # [graph, piece]: the pieces that it has an edge to; graphs 0 to 5 are the gaps' flags
    cache: Array  # [hash, column named above]: a new pair replaces the old one with its hash
    graphed: Array  # one item: the set of the pieces whose edges are valid


def new_graphs() -> Graphs:
    """Return graphs with no pieces in them."""
    cache = np.zeros((1 << _CACHE_BITS, _CACHE_COLUMNS), np.int64)
    cache[:, _FORMS] = -1
    return Graphs(
        pieces=np.zeros((_PIECE_LINES, 64), np.int64),
        gaps=np.zeros((64, 64), np.int64),
        edges=np.zeros((_GRAPHS, 64), np.int64),
        cache=cache,
        graphed=np.zeros(1, np.int64),
    )


@inner
def update_graphs(solids: Solids, graphs: Graphs, side: int) -> None:
    """Bring the gaps and the edges among the pieces of `side` up to date with their forms and positions."""
    pieces, gaps, edges, cache, graphed = graphs

    # Pieces that all made one shift keep their edges. The Boyer-Moore vote finds the shift that most made.
    common_shift = 0
    votes = 0
    rest = side
    while rest:
        piece = index(lowest_bit(rest))
        rest &= rest - 1  # This clears the lowest bit that is set.
        shift = pieces[POSITION, piece] - pieces[_GRAPHED_POSITION, piece]
        common_shift = common_shift if votes else shift
        votes += 1 if shift == common_shift else -1

    changed = side & ~graphed[0]
    rest = side
    while rest:
        bit = rest & -rest  # This keeps only the lowest bit that is set.
        piece = index(lowest_bit(rest))
        rest ^= bit
        shift = pieces[POSITION, piece] - pieces[_GRAPHED_POSITION, piece]
        changed |= bit * ((shift != common_shift) | (pieces[FORM, piece] != pieces[_GRAPHED_FORM, piece]))
        pieces[_GRAPHED_POSITION, piece] = pieces[POSITION, piece]
        pieces[_GRAPHED_FORM, piece] = pieces[FORM, piece]
    graphed[0] = side

    while changed:
        bit = changed & -changed
        piece = index(lowest_bit(changed))
        changed ^= bit
        side ^= bit  # so that a pair of changed pieces is looked up once
        rest = side
        while rest:
            other_bit = rest & -rest
            other = index(lowest_bit(rest))
            rest ^= other_bit
            form = pieces[FORM, piece]
            other_form = pieces[FORM, other]
            forms = (form << 32) | other_form
            apart = pieces[POSITION, piece] - pieces[POSITION, other]
            hashed = (forms * HASH_MULTIPLIER + apart) * HASH_MULTIPLIER
            slot = index((hashed >> (64 - _CACHE_BITS)) & _CACHE_MASK)
            if cache[slot, _FORMS] != forms or cache[slot, _APART] != apart:
                cache[slot, _FORMS] = forms
                cache[slot, _APART] = apart
                cache[slot, _GAPS_FORWARD] = gaps_between(solids, form, other_form, apart)
                cache[slot, _GAPS_BACKWARD] = gaps_between(solids, other_form, form, -apart)

            # Each flag that differs from before flips an edge in one graph, and in that graph's reverse.
            flipped = (gaps[piece, other] ^ cache[slot, _GAPS_FORWARD]) >> FLAGS_SHIFT
            flipped |= ((gaps[other, piece] ^ cache[slot, _GAPS_BACKWARD]) >> FLAGS_SHIFT) << REVERSED
            gaps[piece, other] = cache[slot, _GAPS_FORWARD]
            gaps[other, piece] = cache[slot, _GAPS_BACKWARD]
            while flipped:
                graph = lowest_bit(flipped)
                flipped &= flipped - 1
                reverse = graph + REVERSED if graph < REVERSED else graph - REVERSED
                edges[index(graph), piece] ^= other_bit
                edges[index(reverse), other] ^= bit


@inner
def reachable(edges: Array, graph: int, start: int, side: int) -> int:
    """Return the pieces of `side` that a graph leads to from the set `start`, including that set."""
    reached = start
    frontier = start
    while frontier and reached != side:
        further = 0
        while frontier:
            further |= edges[index(graph), index(lowest_bit(frontier))]
            frontier &= frontier - 1
        frontier = further & side & ~reached
        reached |= frontier
    return reached


@inner
def untied_pieces(edges: Array, graph: int, side: int) -> int:
    """Return some pieces of `side` that a graph does not tie in, or 0 if it is strongly connected."""
    first = side & -side
    unreached = side ^ reachable(edges, graph, first, side)
    return unreached or side ^ reachable(edges, REVERSED + graph, first, side)


@inner
def room_ahead(graphs: Graphs, axis: int, side: int, movers: int) -> int:
    """Return how far `movers` can slide toward + before they meet the rest of `side`."""
    room = NO_GAP
    rest = movers
    while rest:
        piece = index(lowest_bit(rest))
        rest &= rest - 1
        ahead = graphs.edges[index(AHEAD + axis), piece] & side & ~movers
        while ahead:
            gaps = graphs.gaps[piece, index(lowest_bit(ahead))]
            room = min(room, (gaps >> (GAP_BITS * axis)) & NO_GAP)
            ahead &= ahead - 1
    return room
