"""The compiled search for assemblies: an exact cover that can pause, and hand half its work to another.

Each level of the search holds a list of the rows that still fit. The rows to try come first in it, and
each try sees only the rows after itself, so no set of rows is found twice.
"""

from typing import NamedTuple

import numpy as np

from burrwood.engine.jit import Array, compiled, count_bits, index, inner, lowest_bit

# The fields of a level: where its list has the next try, the last try's end and its own end; the row that
# led to it; the volume placed; the volume of the pieces that must still be placed; and how many tries it had.
_NEXT, _STOP, _END, _ROW, _VOLUME, _OWED, _TRIES = range(7)
_ENTRY, _SIZE, _LEAST, _MOST = range(4)  # the fields of a row's facts
_MANY = 32  # where the quick count of a column's rows stops


class Matrix(NamedTuple):
    """A row is a placement; row 0 places nothing and starts the search. A column is an entry or cells."""

    masks: Array  # [word, row]: a bit for each column; the entries are first
    needed: Array  # [word]: the columns that must be filled
    weights: Array  # [bit, word]: how many cells each column stands for
    facts: Array  # [row, field]
    images: Array  # [symmetry, row]: another row, or -1
    sure: int  # so many symmetries, which come first, always take an assembly to an assembly
    earliest: Array  # [row]: its lowest image by those
    leading: int  # rows below this fill the one column by which symmetry is broken
    least_volume: int
    most_volume: int
    owed: int  # the volume of the least count of every entry
    entries_owed: int  # how many entries have a least count


class CoverState:
    def __init__(self, matrix: Matrix, most_pieces: int) -> None:
        words, rows = matrix.masks.shape
        self._matrix = matrix
        self._lists = np.empty((most_pieces + 3) * rows, np.uint32)
        self._levels = np.zeros((most_pieces + 2, 7), np.int64)
        self._needed = np.zeros((most_pieces + 2, words), np.int64)
        self._depth = 0

    def begin(self, rows: Array) -> None:
        self._lists[: len(rows)] = rows
        self._levels[0] = 0, 1, len(rows), 0, 0, self._matrix.owed, 1
        self._needed[0] = self._matrix.needed

    @property
    def finished(self) -> bool:
        return self._depth < 0

    @property
    def share_left(self) -> float:
        """Of the whole problem, if every try at a level took as long as the others."""
        levels = self._levels[: self._depth + 1]
        return float((levels[:, _STOP] - levels[:, _NEXT]) @ (1 / levels[:, _TRIES]).cumprod())

    def advance(self, found: Array, effort: int) -> tuple[int, int]:
        """Go on until `found` is full or `effort` is spent. Gives the assemblies found and the effort used.

        Each assembly is a line of `found`: how many rows it has, then the rows.
        """
        scratch = np.empty((2, len(self._levels)), np.int64)
        self._depth, count, left = _advance(
            self._matrix, self._lists, self._levels, self._needed, self._depth, found, effort, scratch
        )
        return count, effort - left

    def split(self) -> "CoverState | None":
        """A search that takes over the tries that are left nearest the root."""
        for depth, level in enumerate(self._levels[: max(0, self._depth)]):
            if level[_NEXT] < level[_STOP]:
                other = CoverState(self._matrix, len(self._levels) - 2)
                other._lists[: level[_END]] = self._lists[: level[_END]]
                other._levels[:], other._needed[:], other._depth = self._levels, self._needed, depth
                level[_STOP] = level[_NEXT]
                return other
        return None


@compiled
def _advance(
    matrix: Matrix,
    lists: Array,
    levels: Array,
    needed: Array,
    depth: int,
    found: Array,
    effort: int,
    scratch: Array,
) -> tuple[int, int, int]:
    masks, facts, weights, earliest = matrix.masks, matrix.facts, matrix.weights, matrix.earliest
    count = 0
    while depth >= 0 and effort > 0 and count < len(found):
        if levels[depth, _NEXT] == levels[depth, _STOP]:
            depth -= 1
            continue
        row = lists[levels[depth, _NEXT]]
        levels[depth, _NEXT] += 1
        entry, copies, below = facts[row, _ENTRY], 1, depth + 1
        if facts[row, _MOST] > 1:
            for level in range(2, below):
                copies += facts[levels[level, _ROW], _ENTRY] == entry
        volume = levels[depth, _VOLUME] + facts[row, _SIZE]
        owed = levels[depth, _OWED] - facts[row, _SIZE] * (copies <= facts[row, _LEAST])
        levels[below, _ROW], levels[below, _VOLUME], levels[below, _OWED] = row, volume, owed

        # Keep the rows that still fit, a word at a time.
        first, last, start = levels[depth, _NEXT], levels[depth, _END], levels[depth, _END]
        effort -= last - first + 16
        if row < matrix.leading:
            end = start
            for at in range(first, last):
                other = lists[index(at)]
                lists[index(end)] = other
                end += earliest[other] >= row
            first, last = start, end
        for word in range(len(masks)):
            taken = filled = masks[word, row]
            if word == entry >> 6:
                taken &= ~((copies < facts[row, _MOST]) << (entry & 63))
                filled &= ~((copies < facts[row, _LEAST]) << (entry & 63))
            needed[below, word] = needed[depth, word] & ~filled
            if taken:
                first, last = start, keep_clear(masks, word, taken, lists, first, last, start)

        # Count the rows of 64 columns at once, with a word for each binary digit.
        column, fewest, reachable, bare = -1, _MANY + 1, 0, 0
        for word in range(len(masks)):
            wanted = needed[below, word]
            ones = twos = fours = eights = sixteens = many = 0
            if wanted and fewest > 1:
                for at in range(start, last):
                    carry = masks[index(word), lists[index(at)]]
                    ones, carry = ones ^ carry, ones & carry
                    twos, carry = twos ^ carry, twos & carry
                    fours, carry = fours ^ carry, fours & carry
                    eights, carry = eights ^ carry, eights & carry
                    sixteens, many = sixteens ^ carry, many | sixteens & carry
                least, best = 0, wanted
                for digit in (many, sixteens, eights, fours, twos, ones):
                    least = 2 * least + (best & ~digit == 0)
                    best = best & ~digit or best
                if min(least, _MANY) < fewest:
                    column, fewest = 64 * word + lowest_bit(best), min(least, _MANY)
            else:
                for at in range(start, last):
                    ones |= masks[index(word), lists[index(at)]]
            within_reach = ones | twos | fours | eights | sixteens | many
            if wanted & ~within_reach:
                fewest = 0
                break
            for digit in range(len(weights)):
                reachable += count_bits(within_reach & weights[digit, word]) << digit
                bare += count_bits(wanted & weights[digit, word]) << digit
        if not fewest or reachable < max(owed, matrix.least_volume - volume):
            continue
        if max(bare, owed) > matrix.most_volume - volume:
            continue

        stop = last
        if column >= 0:
            if fewest == _MANY:
                column = _scarcest(masks, needed[below], lists[start:last])
            stop = start
            for at in range(start, last):
                other = lists[index(at)]
                if masks[index(column >> 6), other] >> (column & 63) & 1:
                    lists[index(at)], lists[index(stop)] = lists[index(stop)], other
                    stop += 1
        elif volume >= matrix.least_volume:  # an assembly, to which optional pieces may still be added
            found[count, 0] = depth
            for piece in range(depth):
                found[count, piece + 1] = levels[piece + 2, _ROW]
            count += _is_first(matrix, found[count, 1:below], scratch)
        levels[below, _NEXT], levels[below, _STOP], levels[below, _END] = start, stop, last
        levels[below, _TRIES] = max(1, stop - start)
        depth = below
    return depth, count, effort


@inner
def keep_clear(masks: Array, word: int, taken: int, lists: Array, first: int, last: int, end: int) -> int:
    """Copies to `end` those rows from `first` to `last` that have no column of `taken`. Gives the new end."""
    for at in range(first, last):
        row = lists[index(at)]
        lists[index(end)] = row
        end += masks[index(word), row] & taken == 0
    return end


@inner
def _scarcest(masks: Array, needed: Array, rows: Array) -> int:
    column, fewest = 0, len(rows) + 1
    for candidate in range(64 * len(needed)):
        word, bit = candidate >> 6, candidate & 63
        if needed[word] >> bit & 1:
            count = 0
            for row in rows:
                count += masks[word, row] >> bit & 1
            if count < fewest:
                column, fewest = candidate, count
    return column


@inner
def _is_first(matrix: Matrix, rows: Array, scratch: Array) -> bool:
    """Whether no image of an assembly, that is an assembly too, comes before it with their rows sorted."""
    images, count = matrix.images, len(rows)
    for symmetry in range(len(images)):  # the first is the identity
        side = min(symmetry, 1)
        lowest = images.shape[1]
        for row in rows:
            lowest = min(lowest, images[symmetry, row])
        if lowest < 0 or (side and lowest > scratch[0, 0]):
            continue
        for placed in range(count):
            image, at = images[symmetry, rows[placed]], placed
            while at and scratch[side, at - 1] > image:
                scratch[side, at] = scratch[side, at - 1]
                at -= 1
            scratch[side, at] = image
        at = 0
        while at < count and scratch[side, at] == scratch[0, at]:
            at += 1
        is_earlier = at < count and scratch[1, at] < scratch[0, at]
        if is_earlier and (symmetry < matrix.sure or _is_in_range(matrix, scratch[1, :count])):
            return False
    return True


@inner
def _is_in_range(matrix: Matrix, rows: Array) -> bool:
    facts, entries = matrix.facts, 0
    for one in range(len(rows)):
        row, copies, earlier = rows[one], 0, 0
        for other in range(len(rows)):
            if facts[rows[other], _ENTRY] == facts[row, _ENTRY]:
                copies, earlier = copies + 1, earlier + (other < one)
        if not facts[row, _LEAST] <= copies <= facts[row, _MOST]:
            return False
        entries += facts[row, _LEAST] > 0 and not earlier
    return entries == matrix.entries_owed
