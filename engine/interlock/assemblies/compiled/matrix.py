"""From placements to the smallest exact cover matrix that finds each class of assemblies once.

Three things shrink the search. Placements that can be in no assembly are dropped. Cells that the same
placements cover become one column. And symmetry is broken at one column, the leading one: its rows are
numbered first, and only the least of each set of images among them is tried.
"""

import numpy as np

from burrwood.engine.interlock.assemblies.compiled.exact_cover import CoverSearch, Matrix, copy_clear_rows
from burrwood.engine.interlock.assemblies.compiled.tables import Flags, Numbers, PlacementTables
from burrwood.engine.interlock.assemblies.problem import Problem, TooLarge
from burrwood.engine.interlock.assemblies.symmetry import NO_IMAGE, Symmetries
from burrwood.engine.jit import Array, compiled, index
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
        viable = _viable(cell_columns, required, entry_columns[most == 1], entry_columns[least > 0], budget)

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
        row_images = _with_row_zero(row_of[self.images[:, chosen]])
        least_image = row_images[: symmetries.unconditional].min(0)
        rows = np.arange(len(least_image))
        self._first_rows = rows[(least_image == rows) | (rows > leading_rows)]

        cell_columns, required, cell_counts = _merged(cell_columns[:, chosen], required)
        cell_counts = np.concatenate([np.zeros(len(problem.entries), np.int64), cell_counts])
        digits = np.arange(int(cell_counts.max()).bit_length())
        entry_facts = np.column_stack([entry_numbers, sizes, least, most])
        self.matrix = Matrix(
            masks=_row_masks(_with_row_zero(np.vstack([entry_columns[:, chosen], cell_columns]))),
            needed=_words(np.concatenate([least > 0, required])),
            cell_counts=_words(((cell_counts >> digits[:, None]) & 1) > 0),
            facts=np.vstack([[-1, 0, 0, 0], entry_facts[tables.entry[chosen]]]),
            images=np.ascontiguousarray(row_images),
            unconditional=symmetries.unconditional,
            least_image=least_image,
            leading_end=leading_rows + 1,
            least_volume=problem.least_volume,
            most_volume=min(int(sizes @ most), len(problem.result)),
            needed_volume=int(sizes @ least),
            needed_entries=int((least > 0).sum()),
        )

    def search(self) -> CoverSearch:
        """Return a new search of the whole problem."""
        search = CoverSearch(self.matrix, self.most_pieces)
        search.begin(self._first_rows)
        return search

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
    cells: Flags, required: Flags, single_entries: Flags, needed_entries: Flags, budget: Budget
) -> Flags:
    """Return a flag for each placement, which is False if it leaves no way to fill some needed column."""
    total = cells.shape[1]
    if total > _MOST_PRUNED:
        return np.ones(total, np.bool_)
    cells, required, _ = _merged(cells, required)
    exclusive = _row_masks(np.vstack([cells, single_entries]))
    needed = np.vstack([cells[required], needed_entries])
    fills = _row_masks(needed)
    all_needed = _words(np.ones(len(needed), np.bool_))
    rows = np.arange(2 * total, dtype=np.uint32)  # the rows that are left, and as much working space
    count = total
    before = -1
    while count != before:  # Only when nothing more can go is what is left as symmetric as the result.
        before = count
        for top in range(count, 0, -_PRUNED_AT_ONCE):
            budget.spend(0)
            count = _prune(exclusive, fills, all_needed, rows, count, top, max(0, top - _PRUNED_AT_ONCE))
    return np.bincount(rows[:count], minlength=total) > 0


@compiled
def _prune(
    exclusive: Array, fills: Array, needed: Array, rows: Array, count: int, top: int, bottom: int
) -> int:
    """Test `rows[bottom:top]`, drop those that fail from the first `count`, and return the new count.

    A row fails if it and the rows that do not clash with it cannot between them fill every needed column.
    `exclusive` and `fills` are [word, row] masks of the columns that may and must be filled once.
    """
    for tested in range(top - 1, bottom - 1, -1):
        row = rows[tested]
        start = 0
        end = count
        for word in range(len(exclusive)):
            if exclusive[word, row]:
                end = copy_clear_rows(exclusive, word, exclusive[word, row], rows, start, end, count)
                start = count
        for word in range(len(fills)):
            unfilled = needed[word] & ~fills[word, row]
            at = start
            while unfilled and at < end:
                unfilled &= ~fills[index(word), rows[index(at)]]
                at += 1
            if unfilled:
                count -= 1
                rows[tested] = rows[count]
                break
    return count


def _leading_column(images: Numbers, entries: Flags, cells: Flags) -> Flags:
    """Return the column, among these that are filled exactly once, where breaking symmetry gains most."""
    best = np.zeros(images.shape[1], np.bool_)
    if len(images) == 1:
        return best
    best_score = (1, 0)
    distinct_images = len(images) / (images == images[0]).sum(0)
    for number, column in enumerate([*entries, *cells]):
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


def _with_row_zero(table: Array) -> Array:
    """Return a table whose last axis is the rows, with zeros put in front for row 0."""
    return np.pad(table, ((0, 0), (1, 0)))


def _row_masks(columns: Flags) -> Array:
    """Turn a table [column, row] of flags into a table [word, row] with 64 columns to a word."""
    return _words(columns.T).T.copy()


def _words(flags: Flags) -> Array:
    """Pack the last axis of `flags` into 64-bit words, lowest bit first."""
    packed = np.packbits(flags, axis=-1, bitorder="little")
    length = packed.shape[-1]
    padded = np.zeros((*packed.shape[:-1], (length + 7) // 8 * 8), np.uint8)
    padded[..., :length] = packed
    return padded.view(np.int64)
