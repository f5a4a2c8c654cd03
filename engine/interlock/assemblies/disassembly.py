"""The compiled test of whether assemblies come apart, and at what level. A set of pieces is a mask.

Along each axis two graphs join the pieces: who touches whom, and who is somewhere ahead of whom. A set can
slide if no edge of the first leaves it, and can go on for ever if no edge of the second does. From one
position to the next, and from one assembly to the next, only the edges of the pieces that differ change.
"""

import threading
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.gaps import (
    AXIS_BITS,
    FLAGS,
    GAP_BITS,
    NO_GAP,
    Solids,
    gaps_between,
    solids,
)
from burrwood.engine.interlock.assemblies.placements import Numbers, Placements
from burrwood.engine.jit import Array, compiled, count_bits, index, inner, lowest_bit

MOST_PIECES = 63
LOCKED, UNDECIDED = 0, -1

_FORM, _ENTRY, _START, _AT, _SHOWN_FORM, _SHOWN_AT, _SIDES = range(7)  # what is kept for each piece
_KNOWN, _PASSED, _STOPPED = range(3)  # the pieces in the graphs; all positions so far; whether to stop
_AHEAD, _REVERSED = 3, 6  # added to an axis, they number its other graphs
_CACHE_BITS = 16
_MIX = 0x5851F42D4C957F2D
_ROOMS = 1 << 16, 1 << 19, 1 << 22, limits.DISASSEMBLY_WORDS  # for the positions of a search, tried in turn
_LARGEST_ROOM = threading.Lock()  # there is memory for one, so threads take turns


class Pieces(NamedTuple):
    shapes: Solids
    rows: Array  # [row]: its form, entry and position
    allowances: Array  # [way, entry]: how many copies may stay locked together


class _Graphs(NamedTuple):
    slots: Array  # [field, piece]
    gaps: Array  # [piece, other]
    edges: Array  # [graph, piece]: the first six graphs are the flags of the gaps
    cache: Array  # [hash]: two forms, how far apart they are, and their gaps both ways
    notes: Array


class _Room(NamedTuple):
    positions: Array  # each is the moves that reach it, then a word for each piece
    seen: Array  # [hash]: where a position starts, counting on from those of all earlier searches
    sets: Array  # [n]: the pieces that move, and those that do not


def pieces_of(placements: Placements, chosen: Numbers) -> Pieces:
    positions = placements.corner @ (1 << AXIS_BITS * np.arange(3))
    rows = np.column_stack([placements.form, placements.entry, positions])[chosen]
    ways = placements.problem.allowances()
    allowances = np.zeros((len(ways), len(placements.problem.entries)), np.int64)
    for way, allowance in zip(allowances, ways, strict=True):
        way[list(allowance)] = list(allowance.values())
    return Pieces(solids(placements.forms), rows, allowances)


class DisassemblyTester:
    """One thread's workspace."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        shapes = (7, 64), (64, 64), (12, 64), (1 << _CACHE_BITS, 4), 3
        self._graphs = _Graphs(*(np.zeros(shape, np.int64) for shape in shapes))
        self._graphs.cache[:, 0] = -1
        self._room = _room(_ROOMS[0])

    @property
    def effort(self) -> int:
        """The words of all the positions searched so far."""
        return int(self._graphs.notes[_PASSED])

    def stop(self) -> None:
        """From any thread. Whatever needs a search from now on is undecided."""
        self._graphs.notes[_STOPPED] = 1

    def levels(self, assemblies: Array, highest: int = 0) -> Array:
        """Each one's level, `LOCKED` or `UNDECIDED`. Up to `highest`, a level may be overstated."""
        levels = np.empty(len(assemblies), np.int64)
        _test_all(self._pieces, self._graphs, self._room, assemblies, highest, levels)
        for one in np.flatnonzero((levels == UNDECIDED) & (assemblies[:, 0] <= MOST_PIECES)):
            assembly, level = assemblies[one : one + 1], levels[one : one + 1]
            for words in _ROOMS[1:]:
                if level[0] == UNDECIDED and not self._graphs.notes[_STOPPED]:
                    with _LARGEST_ROOM if words == _ROOMS[-1] else nullcontext():
                        _test_all(self._pieces, self._graphs, _room(words), assembly, highest, level)
        return levels


def _room(words: int) -> _Room:
    return _Room(
        np.empty(words, np.int64), np.zeros(words // 2, np.int64), np.empty((words // 16, 2), np.int64)
    )


@compiled
def _test_all(
    pieces: Pieces, graphs: _Graphs, room: _Room, assemblies: Array, highest: int, levels: Array
) -> None:
    """Taking pieces away never makes the rest harder, so any order of splitting gives the same verdict."""
    slots, allowances = graphs.slots, pieces.allowances
    for number in range(len(assemblies)):
        count = assemblies[number, 0]
        if not 2 <= count <= MOST_PIECES:
            levels[number] = LOCKED if count < 2 else UNDECIDED
            continue
        for piece in range(count):
            row = assemblies[number, piece + 1]
            slots[_FORM, piece], slots[_ENTRY, piece] = pieces.rows[row, 0], pieces.rows[row, 1]
            slots[_START, piece] = slots[_AT, piece] = pieces.rows[row, 2]
        everyone = slots[_SIDES, 0] = (1 << count) - 1
        level, waiting, exact = 0, 1, False
        while waiting:
            waiting -= 1
            side = slots[_SIDES, waiting]
            if side != everyone and _is_finished(slots, allowances, side):
                moves, leaving = 1, 0
            else:
                moves, leaving = _part(pieces.shapes, graphs, room, count, side, exact)
            if side == everyone or moves <= 0:
                level = moves
            if moves <= 0 or exact:
                break
            if leaving:
                slots[_SIDES, waiting], slots[_SIDES, waiting + 1] = side ^ leaving, leaving
                waiting += 2
            elif not waiting and level > max(highest, 1):  # a solution that may be the hardest yet
                for piece in range(count):
                    slots[_AT, piece] = slots[_START, piece]
                slots[_SIDES, 0], waiting, exact = everyone, 1, True
        levels[number] = level
        highest = max(highest, level)


@inner
def _is_finished(slots: Array, allowances: Array, side: int) -> bool:
    for way in range(len(allowances)):
        fitting = 0
        for piece in range(MOST_PIECES):
            if side >> piece & 1:
                earlier = 0
                for other in range(piece):
                    earlier += side >> other & (slots[_ENTRY, other] == slots[_ENTRY, piece])
                fitting += earlier < allowances[way, slots[_ENTRY, piece]]
        if fitting == count_bits(side):
            return True
    return count_bits(side) == 1


@inner
def _part(
    shapes: Solids, graphs: _Graphs, room: _Room, count: int, side: int, exact: bool
) -> tuple[int, int]:
    """Breadth-first search for a split of `side`. Gives the moves and who leaves, and leaves them there.

    Unless `exact`, a move is one piece and all that it pushes. That reaches every position, but may take
    more moves than with any sets together.
    """
    slots, edges, notes = graphs.slots, graphs.edges, graphs.notes
    positions, seen, sets = room
    anchor, width, passed = side & -side, count + 1, notes[_PASSED] + 1
    positions[0] = 0
    for piece in range(count):
        positions[piece + 1] = slots[_AT, piece]
    here, moves, leaving = 0, LOCKED, 0
    end = _remember(positions, seen, passed, here, width)
    while here < end and moves == LOCKED:
        for piece in range(count):
            slots[_AT, index(piece)] = positions[index(here + piece + 1)]
        _show(shapes, graphs, side)
        for axis in range(3):
            if not _loose(edges, axis, side):
                continue
            leaving = _loose(edges, _AHEAD + axis, side)
            if leaving:
                moves = positions[here] + 1
                break
            listed = _list_movers(edges, axis, side, exact, sets)
            if not listed or notes[_STOPPED]:
                moves = UNDECIDED
            for at in range(listed):
                movers, step = sets[at, 0], 1 << AXIS_BITS * axis
                slack = _slack(graphs, axis, side, movers)
                if movers & anchor:  # it stays where it is, so that each position is written one way only
                    movers, step = side ^ movers, -step
                for distance in range(slack if movers else 0, 0, -1):
                    if end + width > len(positions):
                        moves = UNDECIDED
                        break
                    positions[end] = positions[here] + 1
                    for piece in range(count):
                        shift = (movers >> piece & 1) * distance * step
                        positions[index(end + piece + 1)] = slots[_AT, index(piece)] + shift
                    end = _remember(positions, seen, passed, end, width)
        here += width
    notes[_PASSED] += end
    return moves, leaving


@inner
def _loose(edges: Array, graph: int, side: int) -> int:
    """Some pieces that the graph does not tie to the rest: none if it is strongly connected."""
    one = side & -side
    return side ^ _reach(edges, graph, one, side) or side ^ _reach(edges, _REVERSED + graph, one, side)


@inner
def _list_movers(edges: Array, axis: int, side: int, exact: bool, sets: Array) -> int:
    """Lists sets that can slide toward +. A set that goes toward - is listed as the rest. 0 is too many."""
    listed, left = int(exact), side
    sets[0, 0] = sets[0, 1] = 0
    while left:
        if 2 * listed + 2 > len(sets):
            return 0
        one = left & -left
        ahead, behind = _reach(edges, axis, one, side), _reach(edges, _REVERSED + axis, one, side)
        left &= ~(ahead & behind)
        if exact:  # it moves with all that it pushes, or stays with all that would push it
            for at in range(listed):
                if not (sets[at, 0] | sets[at, 1]) & one:
                    sets[listed, 0], sets[listed, 1] = sets[at, 0] | ahead, sets[at, 1]
                    sets[at, 1] |= behind
                    listed += 1
        else:
            for movers in (ahead, side ^ behind):
                at, sets[listed, 0] = 0, movers
                while sets[at, 0] != movers:
                    at += 1
                listed += at == listed
    return listed


@inner
def _slack(graphs: _Graphs, axis: int, side: int, movers: int) -> int:
    slack, rest = NO_GAP, movers
    while rest:
        piece = index(lowest_bit(rest))
        rest &= rest - 1
        ahead = graphs.edges[index(_AHEAD + axis), piece] & side & ~movers
        while ahead:
            slack = min(slack, graphs.gaps[piece, index(lowest_bit(ahead))] >> GAP_BITS * axis & NO_GAP)
            ahead &= ahead - 1
    return slack


@inner
def _remember(positions: Array, seen: Array, passed: int, end: int, width: int) -> int:
    """Keeps the position just written at `end` if it is new. Gives the new end."""
    mixed = 0
    for word in range(1, width):
        mixed = (mixed << 7 | mixed >> 57 & 127) + positions[index(end + word)] * _MIX
    slot = (mixed ^ mixed >> 32) * _MIX >> 32
    while True:
        slot = slot + 1 & len(seen) - 1
        other = seen[index(slot)] - passed
        if other < 0:
            seen[index(slot)] = passed + end
            return end + width
        word = 1
        while word < width and positions[index(other + word)] == positions[index(end + word)]:
            word += 1
        if word == width:
            return end


@inner
def _reach(edges: Array, graph: int, start: int, side: int) -> int:
    reached = fresh = start
    while fresh and reached != side:
        further = 0
        while fresh:
            further |= edges[index(graph), index(lowest_bit(fresh))]
            fresh &= fresh - 1
        fresh = further & side & ~reached
        reached |= fresh
    return reached


@inner
def _show(shapes: Solids, graphs: _Graphs, side: int) -> None:
    """Brings the gaps and the edges up to date with where the pieces of `side` are."""
    slots, gaps, edges, cache, notes = graphs
    common, votes, rest = 0, 0, side  # the shift that most pieces made, which changes nothing among them
    while rest:
        piece = index(lowest_bit(rest))
        rest &= rest - 1
        shift = slots[_AT, piece] - slots[_SHOWN_AT, piece]
        common = common if votes else shift
        votes += 1 if shift == common else -1
    changed, rest = side & ~notes[_KNOWN], side
    while rest:
        one, piece = rest & -rest, index(lowest_bit(rest))
        rest ^= one
        shift = slots[_AT, piece] - slots[_SHOWN_AT, piece]
        changed |= one * ((shift != common) | (slots[_FORM, piece] != slots[_SHOWN_FORM, piece]))
        slots[_SHOWN_AT, piece], slots[_SHOWN_FORM, piece] = slots[_AT, piece], slots[_FORM, piece]
    notes[_KNOWN] = side

    while changed:
        one, piece = changed & -changed, index(lowest_bit(changed))
        changed ^= one
        side ^= one
        rest = side
        while rest:
            two, other = rest & -rest, index(lowest_bit(rest))
            rest ^= two
            form, other_form = slots[_FORM, piece], slots[_FORM, other]
            forms, apart = form << 32 | other_form, slots[_AT, piece] - slots[_AT, other]
            line = index((forms * _MIX + apart) * _MIX >> 64 - _CACHE_BITS & (1 << _CACHE_BITS) - 1)
            if cache[line, 0] != forms or cache[line, 1] != apart:
                cache[line, 0], cache[line, 1] = forms, apart
                cache[line, 2] = gaps_between(shapes, form, other_form, apart)
                cache[line, 3] = gaps_between(shapes, other_form, form, -apart)
            flipped = (gaps[piece, other] ^ cache[line, 2]) >> FLAGS
            flipped |= (gaps[other, piece] ^ cache[line, 3]) >> FLAGS << _REVERSED
            gaps[piece, other], gaps[other, piece] = cache[line, 2], cache[line, 3]
            while flipped:
                graph = lowest_bit(flipped)
                flipped &= flipped - 1
                edges[index(graph), piece] ^= two
                edges[index(graph + (_REVERSED if graph < _REVERSED else -_REVERSED)), other] ^= one
