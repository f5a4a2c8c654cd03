"""The search for assemblies in the order of version 0.1.0, which serves only to open that version's saves.

Such a save has just the fingerprint of the first solution that this search found. In a problem with countless
assemblies, no other order would ever come to it. It is compiled only if such a save turns up.

Each level has a list of the rows that still fit, with the rows to try at its front. All the lists lie end to
end in one array.
"""

import numpy as np

from burrwood.engine.interlock.assemblies.compiled.exact_cover import (
    ENTRY,
    LEAST,
    MOST,
    SIZE,
    Matrix,
    is_first_of_its_class,
    valid_symmetries,
    volumes_fit,
)
from burrwood.engine.interlock.assemblies.compiled.matrix import Cover
from burrwood.engine.jit import Array, compiled, index, lowest_bit

# The columns of `levels`, which has a line for each depth of the search.
_NEXT = 0  # where the next row to try is in `lists`
_STOP = 1  # where the rows to try end
_END = 2  # where the level's list ends
_ROW = 3  # the row that led to this level
_VOLUME = 4  # the volume of the pieces that are placed
_NEEDED_VOLUME = 5  # the volume of the pieces that must still be placed
_LEVEL_COLUMNS = 6

_STEP_EFFORT = 16  # Trying a row costs this, and one more for each row of its list.


class ReleasedSearch:
    """A search that is run as a `CoverSearch` is."""

    def __init__(self, cover: Cover) -> None:
        rows = np.flatnonzero(cover.first_rows)
        self._matrix = matrix = cover.matrix
        self._lists = np.zeros((cover.most_pieces + 3) * len(rows), np.int32)
        self._lists[: len(rows)] = rows
        self._levels = np.zeros((cover.most_pieces + 3, _LEVEL_COLUMNS), np.int64)
        self._levels[0, [_STOP, _END, _NEEDED_VOLUME]] = 1, len(rows), matrix.needed_volume
        self._needed = np.tile(matrix.needed, (len(self._levels), 1))
        digits = np.unpackbits(matrix.cell_counts.view(np.uint8), axis=1, bitorder="little")
        self._cells = (1 << np.arange(len(digits))) @ digits
        self._depth = 0

    @property
    def finished(self) -> bool:
        """Whether there is nothing left to try."""
        return self._depth < 0

    def advance(self, found: Array, effort: int) -> tuple[int, int]:
        """Do as `CoverSearch.advance` does."""
        self._depth, count, effort_left = _advance(
            self._matrix, self._cells, self._lists, self._levels, self._needed, self._depth, found, effort
        )
        return count, effort - effort_left


@compiled
def _advance(
    matrix: Matrix,
    cells: Array,
    lists: Array,
    levels: Array,
    needed: Array,
    depth: int,
    found: Array,
    effort: int,
) -> tuple[int, int, int]:
    """Do the work of `ReleasedSearch.advance`. `cells` says how many cells each column is."""
    masks = matrix.masks
    facts = matrix.facts
    scratch = np.empty((2, len(levels)), np.int64)
    closed = np.empty(masks.shape[1], np.int64)
    rows_in = np.empty(len(cells), np.int64)
    used = np.empty(len(matrix.mirrored_ranges), np.int64)
    count = 0
    while depth >= 0 and effort > 0 and count < len(found):
        if levels[depth, _NEXT] == levels[depth, _STOP]:
            depth -= 1
            continue

        # Place the next row.
        child = depth + 1
        row = levels[child, _ROW] = lists[levels[depth, _NEXT]]
        levels[depth, _NEXT] += 1
        entry = facts[row, ENTRY]
        used[:] = 0
        for level in range(1, child + 1):
            used[facts[levels[level, _ROW], ENTRY]] += 1
        copies = used[entry]
        volume = levels[child, _VOLUME] = levels[depth, _VOLUME] + facts[row, SIZE]
        needed_volume = levels[depth, _NEEDED_VOLUME] - facts[row, SIZE] * (copies <= facts[row, LEAST])
        levels[child, _NEEDED_VOLUME] = needed_volume
        for word in range(len(closed)):
            entry_bit = (word == entry >> 6) << (entry & 63)
            closed[word] = masks[row, word] & ~(entry_bit * (copies < facts[row, MOST]))
            filled = masks[row, word] & ~(entry_bit * (copies < facts[row, LEAST]))
            needed[child, word] = needed[depth, word] & ~filled

        # Make the child's list from the rows after this one, and count those of each column.
        start = end = levels[depth, _END]
        effort -= start - levels[depth, _NEXT] + _STEP_EFFORT
        for column in range(len(cells)):
            rows_in[column] = 0
        for at in range(levels[depth, _NEXT], start):
            other = lists[index(at)]
            clashes = row < matrix.leading_end and matrix.least_image[index(other)] < row
            for word in range(len(closed)):
                clashes |= (masks[index(other), index(word)] & closed[index(word)]) != 0
            if not clashes:
                lists[index(end)] = other
                end += 1
                for word in range(len(closed)):
                    rest = masks[index(other), index(word)]
                    while rest:
                        rows_in[index(64 * word + lowest_bit(rest))] += 1
                        rest &= rest - 1

        best = -1
        unfilled = 0
        reachable = 0
        for column in range(len(cells)):
            reachable += cells[column] * (rows_in[column] > 0)
            if (needed[child, column >> 6] >> (column & 63)) & 1:
                unfilled += cells[column]
                best = column if best < 0 or rows_in[column] < rows_in[best] else best
        room = matrix.most_volume - volume
        if not volumes_fit(unfilled, reachable, needed_volume, matrix.least_volume - volume, room):
            continue

        stop = start if best >= 0 else end
        for at in range(stop, end):
            other = lists[at]
            if (masks[other, best >> 6] >> (best & 63)) & 1:
                lists[at] = lists[stop]
                lists[stop] = other
                stop += 1
        if best < 0 and volume >= matrix.least_volume:
            found[count, 0] = depth
            for piece in range(depth):
                found[count, piece + 1] = levels[piece + 2, _ROW]
            valid = valid_symmetries(matrix.mirrored_ranges, used, matrix.unconditional, len(matrix.images))
            count += is_first_of_its_class(matrix.images, valid, found[count], scratch)
        levels[child, _NEXT] = start
        levels[child, _STOP] = stop
        levels[child, _END] = end
        depth = child
    return depth, count, effort
