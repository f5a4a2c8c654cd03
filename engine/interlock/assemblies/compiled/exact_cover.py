"""The compiled search for assemblies: Knuth's Algorithm X for exact cover, on sets of bits.

A row is a placement. A column is an entry or a set of cells, and is held as the set of the rows that fill it.
Each level of the search has the set of the rows that still fit. Placing a row subtracts its columns from that
set, and the next column to fill is the one with the fewest rows left. A row that has been tried is dropped
for the rest of its branch, so no set of rows is found twice.

Sets are quicker the narrower they are. So when few rows are left they are numbered afresh, in a frame that
serves all the levels below. Frames and levels lie end to end in one array:

    words:  | rows of a frame | its table: a set for each column | fitting | fitting | rows of a frame | ...
                              ^_TABLE                                      ^_FITTING

The whole state is in arrays, so a search can pause, and can hand some of its tries to another thread.
"""

import copy
from typing import NamedTuple

import numpy as np

from burrwood.engine.interlock.assemblies.compiled.row_sets import (
    count_common,
    fold_common,
    meet,
    new_words,
    subtract,
    take_first,
    transpose,
    width_for,
)
from burrwood.engine.jit import Array, compiled_in_place, count_bits, index, inner, lowest_bit

# The columns of `Matrix.facts`.
ENTRY = 0  # the column of the row's entry
SIZE = 1  # the piece's volume
LEAST = 2  # copies of the entry
MOST = 3

# The columns of `_State.levels`.
_TABLE = 0  # where the table of the level's frame is
_WIDTH = 1  # of that frame's sets
_FITTING = 2  # where the set of the rows that still fit is
_COLUMN = 3  # where the set is whose fitting rows are tried
_LEFT = 4  # how many rows are still to be tried
_TRIES = 5  # how many there were
_ROW = 6  # the row that led to this level
_VOLUME = 7  # the volume of the pieces that are placed
_NEEDED_VOLUME = 8  # the volume of the pieces that must still be placed
_LEVEL_COLUMNS = 9

_NO_COLUMN = 0xFFFFFFFF
_FEW = 6  # A rough count of a column's rows is trusted below this.
_TRIES_FOR_FRAME = 3  # With fewer, a new frame seldom repays its making.
_STEP_EFFORT = 10  # Trying a row costs this, and more in a large table. A unit is some nanoseconds.


class Matrix(NamedTuple):
    """An exact cover problem. The entries are its first columns.

    Row 0 places nothing and starts the search. It has an entry of its own, which is column 0.
    """

    masks: Array  # [row, word]: the columns that the row fills, 64 to a word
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
    has_slack: bool  # Otherwise the pieces fill the result exactly, and volumes need no checking.
    mirrored_ranges: Array  # [entry, least or most]: its copies, in an assembly whose mirror images are too


class _State(NamedTuple):
    """All that a search changes, but for its depth."""

    words: Array  # the frames and the sets
    levels: Array  # [depth, column named above]
    needed: Array  # [depth, word]: the columns that must still be filled
    optional: Array  # [depth, word]: the columns of the optional cells that may still be reached
    copies: Array  # [entry]: how many are placed
    starved: Array  # [row]: the column that had no row left when this one last failed


class CoverSearch:
    """A search that is run a little at a time. One thread uses it at a time.

    `columns` is the table [column, word] of the sets of rows, and `first_rows` the set of those to use.
    """

    def __init__(self, matrix: Matrix, most_pieces: int, columns: Array, first_rows: Array) -> None:
        rows, mask_words = matrix.masks.shape
        width = len(first_rows)
        depths = most_pieces + 3
        table = 64 * width
        fitting = table + 64 * mask_words * width
        self._matrix = matrix
        self._depth = 0
        self._state = state = _State(
            words=new_words(
                2 * (fitting + width) + depths * width
            ),  # Each frame is at most half of the last.
            levels=np.zeros((depths, _LEVEL_COLUMNS), np.int64),
            needed=np.zeros((depths, mask_words), np.int64),
            optional=np.zeros((depths, mask_words), np.int64),
            copies=np.zeros(len(matrix.mirrored_ranges), np.int64),
            starved=np.zeros(rows, np.int64),
        )
        state.words[:rows] = np.arange(rows)
        state.words[table : table + columns.size] = columns.ravel()
        state.words[fitting : fitting + width] = first_rows
        root = state.levels[0]
        root[[_TABLE, _COLUMN]] = table
        root[_WIDTH] = width
        root[_FITTING] = fitting
        root[[_LEFT, _TRIES]] = 1
        root[_NEEDED_VOLUME] = matrix.needed_volume
        state.needed[0] = matrix.needed
        state.optional[0] = np.bitwise_or.reduce(matrix.cell_counts) & ~matrix.needed

    @property
    def finished(self) -> bool:
        """Whether there is nothing left to try."""
        return self._depth < 0

    @property
    def share_left(self) -> float:
        """The share of the whole problem that is left here, if each try takes as long as its siblings."""
        levels = self._state.levels[: self._depth + 1]
        share_of_one_try = (1 / levels[:, _TRIES]).cumprod()
        return float(levels[:, _LEFT] @ share_of_one_try)

    def advance(self, found: Array, effort: int) -> tuple[int, int]:
        """Search until `found` is full or `effort` is spent. Return the assemblies found and the effort.

        Each assembly is written as a line of `found`: how many rows it has, and then the rows.
        """
        scratch = np.empty((2, len(self._state.levels)), np.int64)
        self._depth, count, effort_left = _advance(
            self._matrix, self._state, self._depth, found, effort, scratch
        )
        return count, effort - effort_left

    def split(self) -> "CoverSearch | None":
        """Return a search that takes over half the untried rows nearest the root, or None if it cannot."""
        words, levels, *others = self._state
        for depth, level in enumerate(levels[: self._depth + 1]):
            kept = level[_LEFT] // 2
            if not (kept or (level[_LEFT] and depth < self._depth)):
                continue
            other = copy.copy(self)
            other._depth = depth
            other._state = _State(new_words(len(words)), levels.copy(), *map(np.copy, others))
            fitting, column, width = level[[_FITTING, _COLUMN, _WIDTH]]
            other._state.words[:fitting] = words[:fitting]
            rows = _flags(words[fitting : fitting + width])
            tries = np.flatnonzero(rows & _flags(words[column : column + width]))
            rows[tries[:kept]] = 0
            other._state.words[fitting : fitting + width] = np.packbits(rows, bitorder="little").view(
                np.int64
            )
            other._state.levels[depth, _LEFT] -= kept
            deeper_rows = levels[depth + 1 : self._depth + 1, _ROW]
            np.subtract.at(other._state.copies, self._matrix.facts[deeper_rows, ENTRY], 1)
            level[_LEFT] = kept
            return other
        return None


def _flags(words: Array) -> Array:
    """Return a 0 or a 1 for each bit of a set."""
    return np.unpackbits(words.view(np.uint8), bitorder="little")


@compiled_in_place
def _advance(
    matrix: Matrix, state: _State, depth: int, found: Array, effort: int, scratch: Array
) -> tuple[int, int, int]:
    """Do the work of `CoverSearch.advance`. Return the new depth, the number found and the effort left."""
    words, levels, needed, optional, copies, starved = state
    masks = matrix.masks
    facts = matrix.facts
    mask_words = len(matrix.needed)
    count = 0
    while depth >= 0 and effort > 0 and count < len(found):
        here = index(depth)
        child = index(depth + 1)
        if not levels[here, _LEFT]:
            copies[index(facts[index(levels[here, _ROW]), ENTRY])] -= 1
            depth -= 1
            continue

        # Place the next row, and find the rows that still fit.
        levels[here, _LEFT] -= 1
        table = levels[here, _TABLE]
        width = levels[here, _WIDTH]
        before = levels[here, _FITTING]
        fitting = before + width
        number = words[index(table - 64 * width + take_first(words, before, levels[here, _COLUMN]))]
        row = index(number)
        entry = facts[row, ENTRY]
        placed = copies[index(entry)] + 1
        effort -= _STEP_EFFORT + (width * mask_words >> 1)
        for word in range(mask_words):
            closed = masks[row, index(word)]  # the columns that no other row may fill
            filled = closed
            if word == entry >> 6:  # An entry's column stays open, or needed, until it has enough copies.
                closed &= ~((placed < facts[row, MOST]) << (entry & 63))
                filled &= ~((placed < facts[row, LEAST]) << (entry & 63))
            needed[child, index(word)] = needed[here, index(word)] & ~filled
            while closed:
                subtract(words, fitting, before, table + (64 * word + lowest_bit(closed)) * width, width)
                before = fitting
                closed &= closed - 1  # This clears the lowest bit that is set.

        # Most tries leave a column with no row, and often the same one as last time.
        column = starved[row]
        is_needed = (needed[child, index(column >> 6)] >> (column & 63)) & 1
        if is_needed and not meet(words, fitting, table + column * width, width):
            continue
        if number < matrix.leading_end:
            _drop_earlier_images(words, table, width, fitting, matrix.least_image, number)
        volume = levels[here, _VOLUME] + facts[row, SIZE]
        needed_volume = levels[here, _NEEDED_VOLUME] - facts[row, SIZE] * (placed <= facts[row, LEAST])
        least_volume = matrix.least_volume - volume
        must_weigh = matrix.has_slack
        while True:
            column, tries = _scarcest_column(words, table, width, fitting, needed, depth + 1)
            is_viable = column == _NO_COLUMN or tries > 0
            if not (is_viable and must_weigh):
                break
            must_weigh = False
            unfilled = 0  # required cells
            reachable = 0  # optional cells
            for word in range(mask_words):
                reached = optional[here, index(word)]
                if tries != 1:  # A forced move is quicker to make than to test.
                    reached = _reached_columns(words, table + 64 * word * width, width, fitting, reached)
                optional[child, index(word)] = reached
                power = 0
                while power < len(matrix.cell_counts):
                    cells = matrix.cell_counts[index(power), index(word)]
                    unfilled += count_bits(needed[child, index(word)] & cells) << power
                    reachable += count_bits(reached & cells) << power
                    power += 1
            room = matrix.most_volume - volume
            is_viable = volumes_fit(unfilled, unfilled + reachable, needed_volume, least_volume, room)
            has_cells_to_spare = (unfilled + reachable > needed_volume) & (
                unfilled + reachable > least_volume
            )
            if has_cells_to_spare or not (is_viable and reachable):
                break
            # No more cells may stay empty, so the optional ones are needed too, and one may be the scarcest.
            for word in range(mask_words):
                needed[child, index(word)] |= optional[child, index(word)]
                optional[child, index(word)] = 0
        if not is_viable:
            if column != _NO_COLUMN:
                starved[row] = column
            continue

        copies[index(entry)] = placed
        levels[child, _ROW] = number
        levels[child, _VOLUME] = volume
        levels[child, _NEEDED_VOLUME] = needed_volume
        if column == _NO_COLUMN:  # This may be an assembly, and any row that fits may be added to it.
            tries = count_common(words, fitting, fitting, width)
            levels[child, _COLUMN] = fitting
            line = found[count]
            line[0] = piece = depth
            while piece:
                line[index(piece)] = levels[index(piece + 1), _ROW]
                piece -= 1
            if volume >= matrix.least_volume:
                valid = valid_symmetries(
                    matrix.mirrored_ranges, copies, matrix.unconditional, len(matrix.images)
                )
                count += is_first_of_its_class(matrix.images, valid, line, scratch)
        else:
            if tries >= _TRIES_FOR_FRAME:
                table, width, fitting = _narrowed(words, masks, table, width, fitting)
            levels[child, _COLUMN] = table + column * width
        levels[child, _TABLE] = table
        levels[child, _WIDTH] = width
        levels[child, _FITTING] = fitting
        levels[child, _LEFT] = tries
        levels[child, _TRIES] = tries or 1
        depth += 1
    return depth, count, effort


@inner
def _scarcest_column(
    words: Array, table: int, width: int, fitting: int, needed: Array, level: int
) -> tuple[int, int]:
    """Return a needed column with the fewest fitting rows, or `_NO_COLUMN`, and how many it has.

    It first folds each column's rows into one word and counts the bits of that. This misses rows that fall
    on one bit, which is rare while they are few, and it is never wrong about whether there are any.
    """
    best = (64 << 32) | _NO_COLUMN  # the count and the column, so that one comparison serves for both
    for word in range(needed.shape[1]):
        rest = needed[index(level), index(word)]
        while rest:
            column = 64 * word + lowest_bit(rest)
            rest &= rest - 1
            folded = fold_common(words, fitting, table + column * width, width)
            if not folded:
                return column, 0
            score = (count_bits(folded) << 32) | column
            best = score if score < best else best
    column = best & _NO_COLUMN
    if column == _NO_COLUMN:
        return column, 0
    fewest = count_common(words, fitting, table + column * width, width)
    for word in range(needed.shape[1] if fewest >= _FEW else 0):
        rest = needed[index(level), index(word)]
        while rest:
            other = 64 * word + lowest_bit(rest)
            rest &= rest - 1
            rows = count_common(words, fitting, table + other * width, width)
            if rows < fewest:
                column = other
                fewest = rows
    return column, fewest


@inner
def _reached_columns(words: Array, table: int, width: int, fitting: int, columns: int) -> int:
    """Return those of 64 columns, whose sets begin at `table`, that have a fitting row."""
    reached = 0
    while columns:
        bit = lowest_bit(columns)
        columns &= columns - 1
        reached |= (fold_common(words, fitting, table + bit * width, width) != 0) << bit
    return reached


@inner
def volumes_fit(unfilled: int, reachable: int, needed_volume: int, least_volume: int, room: int) -> bool:
    """Return whether the cells that must and can be filled suit the volumes that must and may be added."""
    return (
        (reachable >= needed_volume)
        & (reachable >= least_volume)
        & (unfilled <= room)
        & (needed_volume <= room)
    )


@inner
def _drop_earlier_images(
    words: Array, table: int, width: int, fitting: int, least_image: Array, leading_row: int
) -> None:
    """Drop each row with an image before the leading row, as its assemblies are found by an earlier try."""
    for at in range(width):
        rest = words[fitting + at]
        while rest:
            row = words[table - 64 * width + 64 * at + lowest_bit(rest)]
            if least_image[row] < leading_row:
                words[fitting + at] ^= rest & -rest
            rest &= rest - 1


@inner
def _narrowed(words: Array, masks: Array, table: int, width: int, fitting: int) -> tuple[int, int, int]:
    """Return the table, the width and the fitting rows of a new frame, or the same if that gains little."""
    narrow = width_for(count_common(words, fitting, fitting, width))
    if 2 * narrow > width:
        return table, width, fitting
    rows = fitting + width
    new_table = rows + 64 * narrow
    new_fitting = new_table + 64 * masks.shape[1] * narrow
    at = new_table
    while at < new_fitting + narrow:
        words[index(at)] = 0
        at += 1
    place = 0
    for at in range(width):
        rest = words[index(fitting + at)]
        while rest:
            row = words[index(table - 64 * width + 64 * at + lowest_bit(rest))]
            rest &= rest - 1
            words[index(rows + place)] = row
            words[index(new_fitting + (place >> 6))] |= 1 << (place & 63)
            word = 0
            while (
                word < masks.shape[1]
            ):  # Each word of the mask goes where transposing makes it a bit of 64 sets.
                words[index(new_table + (64 * word + (place & 63)) * narrow + (place >> 6))] = masks[
                    index(row), index(word)
                ]
                word += 1
            place += 1
    transpose(words, new_table, new_fitting, narrow)
    return new_table, narrow, new_fitting


@inner
def valid_symmetries(mirrored_ranges: Array, copies: Array, unconditional: int, symmetries: int) -> int:
    """Return how many of the symmetries, from the first, take an assembly with these `copies` to another."""
    entry = 1
    while entry < len(mirrored_ranges):
        if not mirrored_ranges[entry, 0] <= copies[entry] <= mirrored_ranges[entry, 1]:
            return unconditional
        entry += 1
    return symmetries


@inner
def is_first_of_its_class(images: Array, symmetries: int, line: Array, scratch: Array) -> bool:
    """Return whether none of the first images of an assembly has sorted rows that come before its own.

    `line` is a line of `found`. Line 0 of `scratch` gets the assembly's own sorted rows, and line 1 those of
    each image in turn.
    """
    count = line[0]
    for symmetry in range(symmetries):
        sorted_to = 1 if symmetry else 0
        lowest = images.shape[1]
        placed = 0
        while placed < count:
            placed += 1
            image = images[symmetry, line[placed]]
            lowest = image if image < lowest else lowest
        if lowest < 0 or (symmetry and lowest > scratch[0, 0]):  # It is no assembly, or plainly comes later.
            continue
        placed = 0
        while placed < count:  # an insertion sort
            image = images[symmetry, line[placed + 1]]
            at = placed
            while at and scratch[sorted_to, at - 1] > image:
                scratch[sorted_to, at] = scratch[sorted_to, at - 1]
                at -= 1
            scratch[sorted_to, at] = image
            placed += 1
        at = 0
        while at < count and scratch[sorted_to, at] == scratch[0, at]:
            at += 1
        if at < count and scratch[1, at] < scratch[0, at]:
            return False
    return True
