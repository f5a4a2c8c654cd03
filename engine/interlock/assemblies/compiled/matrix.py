"""From placements to the smallest exact cover matrix that finds each class of assemblies once.

Three things shrink the search. Placements that can be in no assembly are dropped. Cells that the same
placements cover become one column. And symmetry is broken at one column, the leading one: its rows are
numbered first, and only the least of each set of images among them is tried.

`released_search.py` finds the assemblies of old saves only while the rows and columns keep this order.
"""

import numpy as np

from burrwood.engine.interlock.assemblies.compiled.exact_cover import CoverSearch, Matrix
from burrwood.engine.interlock.assemblies.compiled.row_sets import meet, new_words, subtract, width_for
from burrwood.engine.interlock.assemblies.compiled.tables import Flags, Numbers, PlacementTables
from burrwood.engine.interlock.assemblies.problem import Problem, TooLarge
from burrwood.engine.interlock.assemblies.symmetry import NO_IMAGE, Symmetries
from burrwood.engine.jit import Array, compiled_in_place, lowest_bit
from burrwood.engine.search import Budget

_MOST_LISTED_ROWS = 50_000_000  # over all the levels of one search
_MOST_PRUNED = 30_000  # With more placements none is dropped, as that takes time in their number squared.
_PRUNED_AT_ONCE = 500  # between checks of the budget


class Cover:
    """The exact cover of one problem. Row `n` of `matrix` stands for placement `placement[n]`.

    Raises `TooLarge` if a search would need too much memory, and `GaveUp` if the budget ends.
    """

    def __init__(self, tables: PlacementTables, symmetries: Symmetries, budget: Budget) -> None:
        problem = tables.placements.problem
        self.most_pieces = _most_pieces(problem)
        if self.most_pieces * len(tables.form) > _MOST_LISTED_ROWS:
            raise TooLarge
        sizes = np.array([len(entry.cells) for entry in problem.entries])
        least = np.array([entry.least for entry in problem.entries])
        most = np.array([entry.most for entry in problem.entries])
        required = np.array(tables.placements.required)
        entry_numbers = np.arange(len(problem.entries))

        # These tables are [column, placement].
        cell_columns = tables.covers()
        entry_columns = entry_numbers[:, None] == tables.entry
        viable = _viable(cell_columns, required, entry_columns, least, most, budget)

        self.images = tables.images(symmetries)  # [symmetry, placement]
        leading = _leading_column(
            self.images[: symmetries.unconditional],
            entry_columns[(least == 1) & (most == 1)] & viable,
            cell_columns[required] & viable,
        )
        leading_rows = int(leading.sum())
        chosen = np.concatenate([np.flatnonzero(leading), np.flatnonzero(viable & ~leading)])
        self.placement = np.concatenate([[-1], chosen])  # Row 0 places nothing.

        # The extra last item is what an index of NO_IMAGE, which is -1, reads.
        row_of = np.full(len(tables.form) + 1, NO_IMAGE, np.int32)
        row_of[chosen] = np.arange(1, len(chosen) + 1)
        row_images = np.pad(row_of[self.images[:, chosen]], ((0, 0), (1, 0)))
        least_image = row_images[: symmetries.unconditional].min(0)
        rows = np.arange(len(least_image))
        self.first_rows = (least_image == rows) | (rows > leading_rows)  # [row]: whether it is ever tried

        cell_columns, required, cell_counts = _merged(cell_columns.take(chosen, 1), required)
        cell_counts = np.concatenate([np.zeros(1 + len(problem.entries), np.int64), cell_counts])
        digits = np.arange(int(cell_counts.max()).bit_length())
        entry_facts = np.column_stack([entry_numbers + 1, sizes, least, most])
        columns = np.pad(np.vstack([entry_columns[:, chosen], cell_columns]), (1, 0))
        columns[0, 0] = True
        self._columns = _row_sets(columns)
        # The extra last line is what an index of NO_PARTNER, which is -1, reads.
        ranges = np.vstack([np.column_stack([least, most]), [0, 0]])
        self.matrix = Matrix(
            masks=_words(columns.T),
            needed=_words(np.concatenate([[False], least > 0, required])),
            cell_counts=_words(((cell_counts >> digits[:, None]) & 1) > 0),
            facts=np.vstack([[0, 0, 1, 1], entry_facts[tables.entry[chosen]]]),
            images=np.ascontiguousarray(row_images),
            unconditional=symmetries.unconditional,
            least_image=least_image,
            leading_end=leading_rows + 1,
            least_volume=problem.least_volume,
            most_volume=min(int(sizes @ most), len(problem.result)),
            needed_volume=int(sizes @ least),
            has_slack=bool(problem.optional) or not sizes @ least == sizes @ most == len(problem.result),
            mirrored_ranges=np.vstack([[1, 1], ranges[tables.placements.partners]]),
        )

    def search(self) -> CoverSearch:
        """Return a new search of the whole problem."""
        return CoverSearch(self.matrix, self.most_pieces, self._columns, _row_sets(self.first_rows))

    def placements_of(self, found: Array) -> list[int]:
        """Return the placements of an assembly, from the line that `CoverSearch.advance` wrote for it."""
        rows = found[1 : found[0] + 1]
        return sorted(self.placement[rows].tolist())


def _most_pieces(problem: Problem) -> int:
    """Return the most pieces that an assembly could have, by filling the result with the smallest."""
    pieces = 0
    room = len(problem.result)
    for entry in sorted(problem.entries, key=lambda entry: len(entry.cells)):
        if entry.most:
            copies = min(entry.most, room // len(entry.cells))
            pieces += copies
            room -= copies * len(entry.cells)
    return pieces


def _viable(
    cells: Flags, required: Flags, entries: Flags, least: Numbers, most: Numbers, budget: Budget
) -> Flags:
    """Return a flag for each placement, which is False if it leaves no way to fill some needed column."""
    total = cells.shape[1]
    if total > _MOST_PRUNED:
        return np.ones(total, np.bool_)
    cells, required, _ = _merged(cells, required)
    columns = np.vstack([cells, entries])
    masks = _words(columns.T)
    exclusive = _words(np.concatenate([np.ones_like(required), most == 1]))
    needed = _words(np.concatenate([required, least > 0]))
    sets = _row_sets(np.vstack([np.ones((2, total), np.bool_), columns]))
    words = new_words(sets.size)
    words[:] = sets.ravel()
    width = sets.shape[1]
    dropped = True
    while dropped:  # Only when nothing more can go is what is left as symmetric as the result.
        dropped = False
        for first in range(0, total, _PRUNED_AT_ONCE):
            budget.spend(0)
            end = min(total, first + _PRUNED_AT_ONCE)
            dropped |= _prune(words, width, masks, exclusive, needed, first, end)
    return np.unpackbits(words[:width].view(np.uint8), count=total, bitorder="little") > 0


@compiled_in_place
def _prune(
    words: Array, width: int, masks: Array, exclusive: Array, needed: Array, first: int, end: int
) -> bool:
    """Test the rows from `first` to `end`, drop those that fail, and return whether any did.

    A row fails if it and the rows that do not clash with it cannot between them fill every needed column.
    `words` holds the set of the rows that are left, a set to work in, and then the set of each column.
    """
    dropped = False
    fitting = width
    for row in range(first, end):
        bit = words[row >> 6] & (1 << (row & 63))
        before = 0
        for word in range(masks.shape[1] if bit else 0):
            rest = masks[row, word] & exclusive[word]
            while rest:
                subtract(words, fitting, before, (2 + 64 * word + lowest_bit(rest)) * width, width)
                before = fitting
                rest &= rest - 1
        for word in range(masks.shape[1]):
            rest = needed[word] & ~masks[row, word]
            while rest and bit:
                if not meet(words, fitting, (2 + 64 * word + lowest_bit(rest)) * width, width):
                    words[row >> 6] ^= bit
                    bit = 0
                    dropped = True
                rest &= rest - 1
    return dropped


def _leading_column(images: Numbers, entries: Flags, cells: Flags) -> Flags:
    """Return the column, among these that are filled exactly once, where breaking symmetry gains most."""
    best = np.zeros(images.shape[1], np.bool_)
    if len(images) == 1:
        return best
    best_score = (1, 0)
    distinct_images = len(images) / (images == images[0]).sum(0)
    for number, column in enumerate([*entries, *cells]):
        if number == len(entries) and best_score[0] > round(len(images) / 2):
            break  # No cell can gain as much.
        rows = np.flatnonzero(column)
        if not len(rows):
            continue
        row_images = images[:, rows]
        least_in_column = np.where(column[row_images], row_images, rows).min(0)
        classes = int((least_in_column == rows).sum())
        # An assembly has one row of an entry, but has rows on several images of a cell, which gains less.
        gain = len(rows) / classes if number < len(entries) else distinct_images[rows].mean() / 2
        score = round(gain), -classes
        if gain > 1 and score > best_score:
            best = column
            best_score = score
    return best


def _merged(cells: Flags, required: Flags) -> tuple[Flags, Flags, Numbers]:
    """Merge equal columns. Returns those left, whether each is required, and how many cells each is."""
    alike: dict[bytes, list[int]] = {}
    packed = np.packbits(cells, axis=1)
    for cell in np.argsort(~required, kind="stable").tolist():  # A required cell then speaks for its set.
        alike.setdefault(packed[cell].tobytes(), []).append(cell)
    kept = [group[0] for group in alike.values()]
    return cells[kept], required[kept], np.array([len(group) for group in alike.values()])


def _row_sets(flags: Flags) -> Array:
    """Pack the last axis of `flags`, which is the rows, into sets of whole blocks."""
    return _words(flags, width_for(flags.shape[-1]))


def _words(flags: Flags, least_words: int = 0) -> Array:
    """Pack the last axis of `flags` into 64-bit words, lowest bit first."""
    packed = np.packbits(np.ascontiguousarray(flags), axis=-1, bitorder="little")
    length = packed.shape[-1]
    padded = np.zeros((*packed.shape[:-1], max(least_words, (length + 7) // 8) * 8), np.uint8)
    padded[..., :length] = packed
    return padded.view(np.int64)
