"""The compiled search for assemblies: Knuth's Algorithm X for exact cover, on bit masks.

A row is a placement. A column is an entry or a set of cells, and a row's mask has a bit for each column
that it fills. Instead of dancing links, each level of the search has a list of the rows that still fit,
which it makes by filtering its parent's. All the lists lie end to end in one array:

    lists:  | level 0 | level 1: tried, to try, others | level 2 ...
                                       ^_NEXT  ^_STOP  ^_END

The rows to try, which are those of the column with the fewest, come first in a list. Each try sees only
the rows after itself, so no set of rows is found twice. The whole state is in arrays, so a search can
pause, and can hand some of its tries to another thread.
"""

from typing import NamedTuple

import numpy as np

from burrwood.engine.jit import Array, compiled, count_bits, index, inner, lowest_bit

# The columns of `levels`, which has a line for each depth of the search.
_NEXT = 0  # where the next row to try is in `lists`
_STOP = 1  # where the rows to try end
_END = 2  # where the level's list ends
_ROW = 3  # the row that led to this level
_VOLUME = 4  # the volume of the pieces that are placed
_NEEDED_VOLUME = 5  # the volume of the pieces that must still be placed
_TRIES = 6  # how many rows there were to try
_LEVEL_COLUMNS = 7

# The columns of `Matrix.facts`.
_ENTRY = 0
_SIZE = 1  # the piece's volume
_LEAST = 2  # copies of the entry
_MOST = 3

_MANY = 32  # The quick count of a column's rows stops here.
_STEP_EFFORT = 16  # Trying a row costs this, and one more for each row of its list.


class Matrix(NamedTuple):
    """An exact cover problem. Row 0 places nothing and starts the search. Entries are the first columns."""

    masks: Array  # [word, row]: the columns that the row fills, 64 to a word
    needed: Array  # [word]: the columns that must be filled
    cell_counts: Array  # [binary digit, word]: that digit of the number of cells that each column stands for
    facts: Array  # [row, column named above]
    images: Array  # [symmetry, row]: the row that it becomes, or -1; the first symmetry is the identity
    unconditional: int  # so many of the symmetries, from the first, take every assembly to an assembly
    least_image: Array  # [row]: its lowest image under those
    leading_end: int  # the rows below this fill the column at which symmetry is broken
    least_volume: int  # of an assembly
    most_volume: int
    needed_volume: int  # of the least number of copies of every entry
    needed_entries: int  # how many entries must be used


class CoverSearch:
    """A search that is run a little at a time. One thread uses it at a time."""

    def __init__(self, matrix: Matrix, most_pieces: int) -> None:
        words, rows = matrix.masks.shape
        self._matrix = matrix
        self._most_pieces = most_pieces
        self._lists = np.empty((most_pieces + 3) * rows, np.uint32)
        self._levels = np.zeros((most_pieces + 2, _LEVEL_COLUMNS), np.int64)
        self._needed = np.zeros((most_pieces + 2, words), np.int64)  # the columns that each level must fill
        self._depth = 0

    def begin(self, rows: Array) -> None:
        """Set the search to look for assemblies among `rows`, of which the first is row 0."""
        self._lists[: len(rows)] = rows
        root = self._levels[0]
        root[_STOP] = 1
        root[_END] = len(rows)
        root[_NEEDED_VOLUME] = self._matrix.needed_volume
        root[_TRIES] = 1
        self._needed[0] = self._matrix.needed

    @property
    def finished(self) -> bool:
        """Whether there is nothing left to try."""
        return self._depth < 0

    @property
    def share_left(self) -> float:
        """The share of the whole problem that is left here, if each try takes as long as its siblings."""
        levels = self._levels[: self._depth + 1]
        share_of_one_try = (1 / levels[:, _TRIES]).cumprod()
        return float((levels[:, _STOP] - levels[:, _NEXT]) @ share_of_one_try)

    def advance(self, found: Array, effort: int) -> tuple[int, int]:
        """Search until `found` is full or `effort` is spent. Returns the assemblies found and the effort.

        Each assembly is written as a line of `found`: how many rows it has, and then the rows.
        """
        scratch = np.empty((2, len(self._levels)), np.int64)
        self._depth, count, effort_left = _advance(
            self._matrix, self._lists, self._levels, self._needed, self._depth, found, effort, scratch
        )
        return count, effort - effort_left

    def split(self) -> "CoverSearch | None":
        """Return a search that takes over the untried rows nearest the root, or None if there are none."""
        for depth, level in enumerate(self._levels[: max(0, self._depth)]):
            if level[_NEXT] < level[_STOP]:
                other = CoverSearch(self._matrix, self._most_pieces)
                other._lists[: level[_END]] = self._lists[: level[_END]]
                other._levels[:] = self._levels
                other._needed[:] = self._needed
                other._depth = depth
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
    """Do the work of `CoverSearch.advance`. Returns the new depth, the number found and the effort left."""
    masks = matrix.masks
    facts = matrix.facts
    least_image = matrix.least_image
    count = 0
    while depth >= 0 and effort > 0 and count < len(found):
        if levels[depth, _NEXT] == levels[depth, _STOP]:
            depth -= 1
            continue

        # Place the next row.
        row = lists[levels[depth, _NEXT]]
        levels[depth, _NEXT] += 1
        child = depth + 1
        entry = facts[row, _ENTRY]
        copies = 1
        if facts[row, _MOST] > 1:
            for level in range(2, child):  # Level 1 is that of row 0.
                copies += facts[levels[level, _ROW], _ENTRY] == entry
        volume = levels[depth, _VOLUME] + facts[row, _SIZE]
        needed_volume = levels[depth, _NEEDED_VOLUME] - facts[row, _SIZE] * (copies <= facts[row, _LEAST])
        levels[child, _ROW] = row
        levels[child, _VOLUME] = volume
        levels[child, _NEEDED_VOLUME] = needed_volume

        # Make the child's list, at `start`, from the rows between `first` and `end`.
        first = levels[depth, _NEXT]
        end = levels[depth, _END]
        start = end
        effort -= end - first + _STEP_EFFORT
        if row < matrix.leading_end:
            # A row with an image before this one belongs to an assembly that an earlier try has found.
            kept = start
            for at in range(first, end):
                other = lists[index(at)]
                lists[index(kept)] = other
                kept += least_image[other] >= row
            first = start
            end = kept
        for word in range(len(masks)):
            closed = masks[word, row]  # the columns that no other row may fill
            filled = closed
            if word == entry >> 6:  # An entry's column stays open, or needed, until it has enough copies.
                closed &= ~((copies < facts[row, _MOST]) << (entry & 63))
                filled &= ~((copies < facts[row, _LEAST]) << (entry & 63))
            needed[child, word] = needed[depth, word] & ~filled
            if closed:
                end = copy_clear_rows(masks, word, closed, lists, first, end, start)
                first = start

        # Give up on the child if a column cannot be filled, or if the volumes cannot come out right.
        column, fewest, reachable, unfilled = _survey(
            masks, matrix.cell_counts, needed, child, lists, start, end
        )
        if not fewest or reachable < needed_volume or reachable < matrix.least_volume - volume:
            continue
        room = matrix.most_volume - volume
        if unfilled > room or needed_volume > room:
            continue

        stop = end
        if column >= 0:
            if fewest == _MANY:
                column = _scarcest_column(masks, needed, child, lists, start, end)
            stop = _move_to_front(masks, column, lists, start, end)
        elif volume >= matrix.least_volume:  # This is an assembly, though optional pieces may be added.
            found[count, 0] = depth
            for piece in range(depth):
                found[count, piece + 1] = levels[piece + 2, _ROW]
            count += _is_first_of_its_class(matrix, found[count, 1:child], scratch)
        levels[child, _NEXT] = start
        levels[child, _STOP] = stop
        levels[child, _END] = end
        levels[child, _TRIES] = max(1, stop - start)
        depth = child
    return depth, count, effort


@inner
def copy_clear_rows(
    masks: Array, word: int, columns: int, lists: Array, first: int, end: int, to: int
) -> int:
    """Copy to `lists[to:]` those of `lists[first:end]` that fill none of `columns`. Returns the new end.

    Every row is written, and the place only advances for one that is kept, so the loop has no branch.
    """
    for at in range(first, end):
        row = lists[index(at)]
        lists[index(to)] = row
        to += (masks[index(word), row] & columns) == 0
    return to


@inner
def _survey(
    masks: Array, cell_counts: Array, needed: Array, level: int, lists: Array, start: int, end: int
) -> tuple[int, int, int, int]:
    """Counts, for each needed column, the rows of `lists[start:end]` that fill it.

    Returns the column with the fewest, or -1 if none is needed; how many it has, up to `_MANY`; how many
    cells the rows can reach; and how many required cells are empty.

    The 64 counts of a word are kept as bit slices: `ones` holds the lowest binary digit of each, `twos` the
    next, and so on. Adding a row's mask is then a ripple of half adders, which serves all 64 at once.
    """
    column = -1
    fewest = _MANY + 1
    reachable = 0
    unfilled = 0
    for word in range(len(masks)):
        wanted = needed[level, word]
        ones = twos = fours = eights = sixteens = many = 0
        if wanted and fewest > 1:
            for at in range(start, end):
                carry = masks[index(word), lists[index(at)]]
                ones, carry = ones ^ carry, ones & carry
                twos, carry = twos ^ carry, twos & carry
                fours, carry = fours ^ carry, fours & carry
                eights, carry = eights ^ carry, eights & carry
                sixteens, carry = sixteens ^ carry, sixteens & carry
                many |= carry
            # Find the least count a digit at a time, from the highest: keep the columns with a 0, if any.
            least = 0
            candidates = wanted
            for digit in (many, sixteens, eights, fours, twos, ones):
                with_zero = candidates & ~digit
                least = 2 * least + (with_zero == 0)
                candidates = with_zero or candidates
            least = min(least, _MANY)
            if least < fewest:
                column = 64 * word + lowest_bit(candidates)
                fewest = least
        else:  # No column here can be better, so it is enough to know which have any row.
            for at in range(start, end):
                ones |= masks[index(word), lists[index(at)]]
        with_rows = ones | twos | fours | eights | sixteens | many
        if wanted & ~with_rows:
            return column, 0, reachable, unfilled
        for power in range(len(cell_counts)):
            reachable += count_bits(with_rows & cell_counts[power, word]) << power
            unfilled += count_bits(wanted & cell_counts[power, word]) << power
    return column, fewest, reachable, unfilled


@inner
def _scarcest_column(masks: Array, needed: Array, level: int, lists: Array, start: int, end: int) -> int:
    """Return the needed column with the fewest rows, by a full count, for when all have `_MANY` or more."""
    best = 0
    fewest = end - start + 1
    for column in range(64 * len(masks)):
        word = column >> 6
        bit = column & 63
        if (needed[level, word] >> bit) & 1:
            count = 0
            for at in range(start, end):
                count += (masks[index(word), lists[index(at)]] >> bit) & 1
            if count < fewest:
                best = column
                fewest = count
    return best


@inner
def _move_to_front(masks: Array, column: int, lists: Array, start: int, end: int) -> int:
    """Move the rows that fill `column` to the front of `lists[start:end]`, and return where they end."""
    stop = start
    for at in range(start, end):
        row = lists[index(at)]
        if (masks[index(column >> 6), row] >> (column & 63)) & 1:
            lists[index(at)] = lists[index(stop)]
            lists[index(stop)] = row
            stop += 1
    return stop


@inner
def _is_first_of_its_class(matrix: Matrix, rows: Array, scratch: Array) -> bool:
    """Return whether no image of an assembly that is an assembly too has sorted rows that come earlier.

    Line 0 of `scratch` gets the assembly's own sorted rows, and line 1 those of each image in turn.
    """
    images = matrix.images
    count = len(rows)
    for symmetry in range(len(images)):
        line = min(symmetry, 1)
        lowest = images.shape[1]
        for row in rows:
            if images[symmetry, row] < lowest:
                lowest = images[symmetry, row]
        if lowest < 0 or (line and lowest > scratch[0, 0]):  # It is no assembly, or plainly comes later.
            continue
        for placed in range(count):  # an insertion sort
            image = images[symmetry, rows[placed]]
            at = placed
            while at and scratch[line, at - 1] > image:
                scratch[line, at] = scratch[line, at - 1]
                at -= 1
            scratch[line, at] = image
        at = 0
        while at < count and scratch[line, at] == scratch[0, at]:
            at += 1
        is_earlier = at < count and scratch[1, at] < scratch[0, at]
        if is_earlier and (
            symmetry < matrix.unconditional or _has_allowed_copies(matrix, scratch[1, :count])
        ):
            return False
    return True


@inner
def _has_allowed_copies(matrix: Matrix, rows: Array) -> bool:
    """Return whether `rows` use every entry a number of times that is within its range."""
    facts = matrix.facts
    needed_entries = 0
    for piece in range(len(rows)):
        row = rows[piece]
        copies = 0
        earlier_copies = 0
        for other in range(len(rows)):
            if facts[rows[other], _ENTRY] == facts[row, _ENTRY]:
                copies += 1
                earlier_copies += other < piece
        if not facts[row, _LEAST] <= copies <= facts[row, _MOST]:
            return False
        needed_entries += facts[row, _LEAST] > 0 and not earlier_copies
    return needed_entries == matrix.needed_entries
