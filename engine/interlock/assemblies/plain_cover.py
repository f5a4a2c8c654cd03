"""The search for assemblies in plain Python: Knuth's Algorithm X for exact cover, on big integers.

A row is a placement, and a set of rows is one integer with a bit for each. There is a column for each cell
of the result and for each entry, which is held as the set of rows that fill it. The search always branches
on the column with the fewest rows left. A row that has been tried is dropped for the rest of its branch,
so copies of a piece are never swapped.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.symmetry import Symmetries


@dataclass(slots=True)
class _Branch:
    """One level of the search."""

    untried: int  # the rows that are still to be tried here
    fitting: int  # the rows that may still be added
    unfilled: list[int]  # the columns of the required cells that are empty
    choices: int  # how many rows there were to try


class PlainCover:
    """The exact cover of one problem.

    `on_step` is called often while it is being built, and may end that by raising.
    """

    def __init__(self, placements: Placements, on_step: Callable[[], None]) -> None:
        self._placements = placements
        self._entries = placements.problem.entries
        columns = _cell_columns(placements, on_step)
        # Cells that the same rows cover make one column.
        self._cells = list(dict.fromkeys(columns))
        required = (column for column, needed in zip(columns, placements.required, strict=True) if needed)
        self._required = list(dict.fromkeys(required))
        self._entry_rows = [0] * len(self._entries)
        first = 0
        for number in range(len(self._entries)):
            end = bisect_right(placements.entry, number)
            self._entry_rows[number] = (1 << end) - (1 << first)
            first = end
        self._overlapping: dict[int, int] = {}
        self._branches: list[_Branch] = []
        self.all_rows = (1 << len(placements)) - 1

    def share_done(self) -> float:
        """Return how much of the search is over, or under way, if each branch is as long as its siblings."""
        share_left = 0.0
        weight = 1.0
        for branch in self._branches:
            weight /= branch.choices or 1
            share_left += weight * branch.untried.bit_count()
        return max(0.0, 1 - share_left)

    def rows_up_to_rotation(self, symmetries: Symmetries) -> int:
        """Return rows that are enough to find at least one assembly of each class.

        Any assembly can be rotated so that a chosen piece has the least of the placements that rotations
        give it, so that piece needs no others. The piece chosen is the one that loses the largest share.
        """
        if symmetries.rotations == 1:
            return self.all_rows
        best_rows = self.all_rows
        best_score = (1, 0)
        for entry, rows in zip(self._entries, self._entry_rows, strict=True):
            if not (rows and entry.least == entry.most == 1):
                continue
            kept = 0
            unseen = rows
            while unseen:
                lowest = unseen & -unseen
                kept |= lowest
                for image in symmetries.images(lowest.bit_length() - 1)[: symmetries.rotations]:
                    unseen &= ~(1 << image)
            score = round(rows.bit_count() / kept.bit_count()), -kept.bit_count()
            if score > best_score:
                best_score = score
                best_rows = (self.all_rows & ~rows) | kept
        return best_rows

    def rows_with(self, chosen: Collection[int]) -> int:
        """Return the rows that can be in an assembly with all of `chosen`, and those too."""
        rows = self.all_rows
        copies = Counter(self._placements.entry[placement] for placement in chosen)
        for entry, count in copies.items():
            if count >= self._entries[entry].most:
                rows &= ~self._entry_rows[entry]
        for placement in chosen:
            rows &= ~self._rows_overlapping(placement)
        return rows | sum(1 << placement for placement in chosen)

    def search(self, rows: int, most_pieces: int, on_step: Callable[[], None]) -> Iterator[list[int]]:
        """Yield the placements of each assembly that is made of `rows`, ignoring the cap on holes.

        `on_step` is called once for each partial assembly, and may end the search by raising.
        """
        entry_of = self._placements.entry
        copies = [0] * len(self._entries)
        chosen: list[int] = []
        branches = self._branches = []
        fitting = rows
        unfilled = self._required
        while True:
            on_step()
            needed = unfilled + [
                entry_rows
                for entry, entry_rows, used in zip(self._entries, self._entry_rows, copies, strict=True)
                if used < entry.least
            ]
            if not needed:  # This is an assembly, though optional pieces may still be added to it.
                yield list(chosen)
            untried = min([fitting & column for column in needed], key=int.bit_count, default=fitting)
            if len(chosen) >= most_pieces:
                untried = 0
            branches.append(_Branch(untried, fitting, unfilled, untried.bit_count()))

            while not branches[-1].untried:
                branches.pop()
                if not branches:
                    return
                copies[entry_of[chosen.pop()]] -= 1

            branch = branches[-1]
            bit = branch.untried & -branch.untried  # Negating flips all the bits above the lowest one.
            branch.untried ^= bit
            branch.fitting ^= bit
            placement = bit.bit_length() - 1
            entry = entry_of[placement]
            chosen.append(placement)
            copies[entry] += 1
            fitting = branch.fitting & ~self._rows_overlapping(placement)
            if copies[entry] == self._entries[entry].most:
                fitting &= ~self._entry_rows[entry]
            unfilled = [column for column in branch.unfilled if not column & bit]

    def _rows_overlapping(self, placement: int) -> int:
        """Return the rows that share a cell with a placement."""
        if placement not in self._overlapping:
            bit = 1 << placement
            rows = 0
            for column in self._cells:
                if column & bit:
                    rows |= column
            self._overlapping[placement] = rows
        return self._overlapping[placement]


def _cell_columns(placements: Placements, on_step: Callable[[], None]) -> list[int]:
    """Return, for each voxel of the result, the set of the placements that cover it."""
    columns = {cell: bytearray(len(placements) // 8 + 1) for cell in placements.result_cells}
    offsets: list[int] = []
    last_form = None
    for placement, (form, anchor) in enumerate(zip(placements.form, placements.anchor, strict=True)):
        if form != last_form:
            on_step()
            offsets = placements.offsets(placements.forms[form])
            last_form = form
        byte = placement // 8
        bit = 1 << (placement % 8)
        for offset in offsets:
            columns[anchor + offset][byte] |= bit
    return [int.from_bytes(column, "little") for column in columns.values()]
