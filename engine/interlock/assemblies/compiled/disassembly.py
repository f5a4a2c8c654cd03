"""The compiled test of whether assemblies come apart, and at what level.

Each split is a breadth-first search over the positions of the pieces. Most assemblies are locked, so the
first search is a cheap one, in which a move is one piece with all that it pushes. That reaches every
position, but may take more moves than need be. Only a solution whose level matters is searched again with
the moves of every set of pieces, which gives its exact level.
"""

import threading
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.compiled.gaps import AXIS_BITS, Solids, solids_of
from burrwood.engine.interlock.assemblies.compiled.graphs import (
    AHEAD,
    ENTRY,
    FORM,
    HASH_MULTIPLIER,
    MOST_PIECES,
    POSITION,
    REVERSED,
    Graphs,
    new_graphs,
    reachable,
    room_ahead,
    untied_pieces,
    update_graphs,
)
from burrwood.engine.interlock.assemblies.compiled.tables import Numbers, PlacementTables
from burrwood.engine.jit import Array, compiled_in_place, count_bits, index, inner

# What is given in place of a level.
LOCKED = 0
UNDECIDED = -1

# The items of `_Workspace.status`.
_WORDS_SEARCHED = 0  # by all searches so far
_STOPPED = 1

# The columns of `_Memory.sets`.
_MOVING = 0
_STILL = 1

# A search that runs out of memory starts again with the next of these sizes, in words of positions.
MEMORY_SIZES = 1 << 16, 1 << 19, 1 << 22, limits.DISASSEMBLY_WORDS
_largest_memory_lock = threading.Lock()  # There is room for only one of those, so threads take turns.


class Pieces(NamedTuple):
    """What the test needs to know of a problem. Threads share it."""

    solids: Solids
    rows: Array  # [row of the cover, FORM or ENTRY or POSITION]
    allowances: Array  # [way, entry]: how many copies may stay locked together


class _Workspace(NamedTuple):
    """What one thread keeps from one assembly to the next."""

    graphs: Graphs
    sides: Array  # a stack of the sets of pieces that are still to be split
    status: Array  # [item named above]


class _Memory(NamedTuple):
    """The tables of one breadth-first search."""

    # The queue. Each record is the number of moves that reach a position, then a word for each piece.
    positions: Array
    # A hash table with open addressing, of where each record starts. Those are counted on from the records
    # of all earlier searches, whose items therefore read as empty, so the table is never cleared.
    seen: Array
    sets: Array  # [n, column named above]: the sets that can slide along one axis


def pieces_of(tables: PlacementTables, row_placements: Numbers) -> Pieces:
    """Return the pieces of a problem, given the placement that each row of its cover stands for."""
    rows = np.empty((len(row_placements), 3), np.int64)
    rows[:, FORM] = tables.form[row_placements]
    rows[:, ENTRY] = tables.entry[row_placements]
    rows[:, POSITION] = tables.corner[row_placements] @ (1 << (AXIS_BITS * np.arange(3)))
    problem = tables.placements.problem
    allowances = np.zeros((len(problem.allowances), len(problem.entries)), np.int64)
    for line, way in zip(allowances, problem.allowances, strict=True):
        line[list(way)] = list(way.values())
    return Pieces(solids_of(tables), rows, allowances)


class DisassemblyTester:
    """Tests assemblies of one problem. Each thread needs its own."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self._workspace = _Workspace(new_graphs(), np.zeros(64, np.int64), np.zeros(2, np.int64))
        self._memory = _new_memory(MEMORY_SIZES[0])

    @property
    def effort(self) -> int:
        """The words of all the positions that have been searched."""
        return int(self._workspace.status[_WORDS_SEARCHED])

    def stop(self) -> None:
        """Make whatever still needs a search undecided. Any thread may call it."""
        self._workspace.status[_STOPPED] = 1

    def levels(self, assemblies: Array, exact_above: int, only_highest: bool) -> Array:
        """Return the level of each assembly, or `LOCKED`, or `UNDECIDED` if it has too many pieces or moves.

        `assemblies` are lines as `CoverSearch.advance` writes them. A level up to `exact_above` may be
        overstated, and with `only_highest`, so may any that is not above all those before it.
        """
        levels = np.empty(len(assemblies), np.int64)

        def test(memory: _Memory, lines: slice) -> None:
            arguments = assemblies[lines], exact_above, only_highest, levels[lines]
            _test_assemblies(self._pieces, self._workspace, memory, *arguments)

        test(self._memory, slice(None))
        for line in np.flatnonzero((levels == UNDECIDED) & (assemblies[:, 0] <= MOST_PIECES)):
            for words in MEMORY_SIZES[1:]:
                if levels[line] == UNDECIDED and not self._workspace.status[_STOPPED]:
                    with _largest_memory_lock if words == MEMORY_SIZES[-1] else nullcontext():
                        test(_new_memory(words), slice(line, line + 1))
        return levels


def _new_memory(words: int) -> _Memory:
    """Return the tables for a search. A record has at least three words, so `seen` never fills."""
    return _Memory(
        positions=np.empty(words, np.int64),
        seen=np.zeros(words // 2, np.int64),
        sets=np.empty((words // 16, 2), np.int64),
    )


@compiled_in_place
def _test_assemblies(
    pieces: Pieces,
    workspace: _Workspace,
    memory: _Memory,
    assemblies: Array,
    exact_above: int,
    only_highest: bool,
    levels: Array,
) -> None:
    """Write into `levels` what `DisassemblyTester.levels` returns, as far as `memory` allows.

    Taking pieces away never makes the rest harder, so any order of splitting gives the same verdict.
    """
    graphs, sides, _ = workspace
    current = graphs.pieces
    for line in range(len(assemblies)):
        count = assemblies[line, 0]
        if not 2 <= count <= MOST_PIECES:
            levels[line] = LOCKED if count < 2 else UNDECIDED
            continue
        for piece in range(count):
            row = assemblies[line, piece + 1]
            current[FORM, piece] = pieces.rows[row, FORM]
            current[ENTRY, piece] = pieces.rows[row, ENTRY]
            current[POSITION, piece] = pieces.rows[row, POSITION]
        everyone = (1 << count) - 1
        sides[0] = everyone
        waiting = 1
        level = 0
        exact = False
        while waiting:
            waiting -= 1
            side = sides[waiting]
            if side != everyone and _is_finished(current, pieces.allowances, side):
                moves, leaving = 1, 0
            else:
                moves, leaving = _split(pieces.solids, workspace, memory, count, side, exact)
            if side == everyone or moves <= 0:
                level = moves
            if moves <= 0 or exact:
                break
            if leaving:
                sides[waiting] = side ^ leaving
                sides[waiting + 1] = leaving
                waiting += 2
            elif not waiting and level > 1 and level > exact_above:  # It is a solution whose level matters.
                for piece in range(count):
                    current[POSITION, piece] = pieces.rows[assemblies[line, piece + 1], POSITION]
                sides[0] = everyone
                waiting = 1
                exact = True
        levels[line] = level
        if only_highest and level > exact_above:
            exact_above = level


@inner
def _is_finished(current: Array, allowances: Array, side: int) -> bool:
    """Return whether `side` is one piece, or pieces that may stay locked together."""
    for way in range(len(allowances)):
        allowed = 0
        for piece in range(MOST_PIECES):
            if (side >> piece) & 1:
                earlier_copies = 0
                for other in range(piece):
                    earlier_copies += (side >> other) & (current[ENTRY, other] == current[ENTRY, piece])
                allowed += earlier_copies < allowances[way, current[ENTRY, piece]]
        if allowed == count_bits(side):
            return True
    return count_bits(side) == 1


@inner
def _split(
    solids: Solids, workspace: _Workspace, memory: _Memory, count: int, side: int, exact: bool
) -> tuple[int, int]:
    """Search for a split of `side`, and leave the pieces where they are just before it.

    Returns the number of moves, or `LOCKED` or `UNDECIDED`, and the pieces on one side of the split.
    """
    graphs, _, status = workspace
    current = graphs.pieces
    edges = graphs.edges
    positions, seen, sets = memory
    first_piece = side & -side  # It never moves, so that each position is written in one way only.
    width = count + 1  # of a record
    base = status[_WORDS_SEARCHED] + 1
    positions[0] = 0
    for piece in range(count):
        positions[piece + 1] = current[POSITION, piece]
    here = 0
    moves = LOCKED
    leaving = 0
    end = _keep_if_new(positions, seen, base, here, width)
    while here < end and moves == LOCKED:
        for piece in range(count):
            current[POSITION, index(piece)] = positions[index(here + piece + 1)]
        update_graphs(solids, graphs, side)
        for axis in range(3):
            if not untied_pieces(edges, axis, side):
                continue
            leaving = untied_pieces(edges, AHEAD + axis, side)
            if leaving:
                moves = positions[here] + 1
                break
            listed = _list_sliding_sets(edges, axis, side, exact, sets)
            if not listed or status[_STOPPED]:
                moves = UNDECIDED
            for at in range(listed):
                movers = sets[at, _MOVING]
                step = 1 << (AXIS_BITS * axis)
                room = room_ahead(graphs, axis, side, movers)
                if movers & first_piece:
                    movers ^= side
                    step = -step
                for distance in range(room if movers else 0, 0, -1):
                    if end + width > len(positions):
                        moves = UNDECIDED
                        break
                    positions[end] = positions[here] + 1
                    for piece in range(count):
                        shift = ((movers >> piece) & 1) * distance * step
                        positions[index(end + piece + 1)] = current[POSITION, index(piece)] + shift
                    end = _keep_if_new(positions, seen, base, end, width)
        here += width
    status[_WORDS_SEARCHED] += end
    return moves, leaving


@inner
def _list_sliding_sets(edges: Array, axis: int, side: int, exact: bool, sets: Array) -> int:
    """List in `sets` the sets that can slide toward +. Returns how many, or 0 if there are too many.

    A set that slides toward - is listed as the rest. With `exact` every such set is listed, and otherwise
    only what each piece pushes in either direction. The list may include the empty set and the whole.
    """
    listed = 1 if exact else 0
    sets[0, _MOVING] = 0
    sets[0, _STILL] = 0
    unvisited = side
    while unvisited:
        if 2 * listed + 2 > len(sets):
            return 0
        piece = unvisited & -unvisited
        pushed = reachable(edges, axis, piece, side)
        pushing = reachable(edges, REVERSED + axis, piece, side)
        unvisited &= ~(pushed & pushing)  # Those are strongly connected to it, and give the same sets.
        if exact:
            # Each set that has not settled this piece becomes two: it moves with all that it pushes, or it
            # stays with all that would push it.
            for at in range(listed):
                if not (sets[at, _MOVING] | sets[at, _STILL]) & piece:
                    sets[listed, _MOVING] = sets[at, _MOVING] | pushed
                    sets[listed, _STILL] = sets[at, _STILL]
                    sets[at, _STILL] |= pushing
                    listed += 1
        else:
            for movers in (pushed, side ^ pushing):
                sets[listed, _MOVING] = movers  # It ends the search below, and stays if it is new.
                at = 0
                while sets[at, _MOVING] != movers:
                    at += 1
                listed += at == listed
    return listed


@inner
def _keep_if_new(positions: Array, seen: Array, base: int, end: int, width: int) -> int:
    """Keep the record that was just written at `end` if its position is new. Returns the queue's new end.

    Items of `seen` below `base` are left from earlier searches.
    """
    hashed = 0
    for word in range(1, width):
        turned = (hashed << 7) | ((hashed >> 57) & 127)  # a rotation, so that the order of words counts
        hashed = turned + positions[index(end + word)] * HASH_MULTIPLIER
    slot = ((hashed ^ (hashed >> 32)) * HASH_MULTIPLIER) >> 32
    while True:
        slot = (slot + 1) & (len(seen) - 1)  # The length is a power of two.
        other = seen[index(slot)] - base
        if other < 0:
            seen[index(slot)] = base + end
            return end + width
        word = 1
        while word < width and positions[index(other + word)] == positions[index(end + word)]:
            word += 1
        if word == width:
            return end
