"""Divides a connected piece into height fields: in every way with a given number, or greedily."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement

from burrwood.models.printing.cutting.effort import Effort
from burrwood.models.printing.cutting.grid import AXES, UP, Grid, HeightField, Mask, lowest_cell, single_cells

Partition = list[HeightField]

_GREEDY_CHOICES = 8  # the largest height fields, among which each greedy step chooses
_CELLS_A_STEP = 100  # testing a field takes a step for each so many cells of its fragment
_NOISE = 0.6  # the most by which chance raises the worth of a field


class Covers:
    """Solves set cover for a piece and its maximal height fields, by branch and bound.

    Each part of a partition lies in a maximal height field, so every partition into `count` parts is found by
    `partitions` in one of the covers of that many fields.
    """

    def __init__(self, grid: Grid, piece: Mask) -> None:
        self._piece = piece
        self._fields = _largest_first(grid.maximal_height_fields(piece))
        holders: dict[Mask, list[int]] = {cell: [] for cell in single_cells(piece)}
        for index, field in enumerate(self._fields):
            for cell in single_cells(field.cells):
                holders[cell].append(index)
        # For each cell: the fields that hold it, and all the cells that share one of them with it.
        self._cells: list[tuple[Mask, list[int], Mask]] = []
        for cell, indices in holders.items():
            companions = 0
            for index in indices:
                companions |= self._fields[index].cells
            self._cells.append((cell, indices, companions))
        self._cells.sort(key=lambda row: row[2].bit_count())

    def lower_bound(self, uncovered: Mask) -> int:
        """Count cells of which no two share a field, as each of them needs a field of its own."""
        count = 0
        for cell, _holders, companions in self._cells:
            if cell & uncovered:
                uncovered &= ~companions
                count += 1
                if not uncovered:
                    break
        return count

    def of_size(self, count: int, effort: Effort) -> Iterator[list[HeightField]]:
        """Yield the covers of `count` fields, in which a field may stand twice. Raises `OutOfSteps`.

        A smaller cover that is filled up with spare fields is seldom of use, so those come last.
        """
        smaller = []
        for cover in self._search(self._piece, count, 0, effort):
            if len(cover) == count:
                yield cover
            else:
                smaller.append(cover)
        for cover in smaller:
            for spare in combinations_with_replacement(self._fields, count - len(cover)):
                yield [*cover, *spare]

    def _search(self, uncovered: Mask, most: int, passed: int, effort: Effort) -> Iterator[list[HeightField]]:
        """Branch on the hardest cell. `passed` has a bit for each field that an earlier branch dealt with."""
        if not uncovered:
            yield []
            return
        effort.spend()
        if self.lower_bound(uncovered) > most:
            return
        holders = next(holders for cell, holders, _companions in self._cells if cell & uncovered)
        for index in sorted(holders, key=lambda index: (uncovered & ~self._fields[index].cells).bit_count()):
            field = self._fields[index]
            left = uncovered & ~field.cells
            if left and most == 1:
                break
            if not (passed >> index) & 1:
                for rest in self._search(left, most - 1, passed, effort):
                    yield [field, *rest]
                passed |= 1 << index


def partitions(grid: Grid, piece: Mask, cover: Sequence[HeightField], effort: Effort) -> Iterator[Partition]:
    """Yield each way to share the cells where the fields of `cover` overlap. Raises `OutOfSteps`.

    This is backtracking with constraint propagation, and each field is the set of cells that its part may
    still have. Earlier fields are offered a cell first, which tends to give flat seams.
    """
    effort.spend(len(cover))
    narrowed = _propagate(grid, piece, list(cover))
    if narrowed is None:
        return
    contested = lowest_cell(_shared_cells(narrowed))
    if not contested:
        yield narrowed
        return
    for winner, field in enumerate(narrowed):
        if field.cells & contested:
            choice = [
                other if index == winner else other._replace(cells=other.cells & ~contested)
                for index, other in enumerate(narrowed)
            ]
            yield from partitions(grid, piece, choice, effort)


def _shared_cells(fields: Sequence[HeightField]) -> Mask:
    """Return the cells that are in more than one field."""
    once = 0
    twice = 0
    for field in fields:
        twice |= once & field.cells
        once |= field.cells
    return twice


def _propagate(grid: Grid, piece: Mask, fields: list[HeightField]) -> list[HeightField] | None:
    """Take from each field the cells that its part cannot have. Return None if no partition is left."""
    while True:
        shared = _shared_cells(fields)
        # A part has the cells that no other can have, and so all the cells under them.
        certain = [grid.columns(field.cells & ~shared, UP[field.down], field.cells) for field in fields]
        taken = 0
        for own in certain:
            if own & taken:
                return None
            taken |= own
        narrowed = []
        covered = 0
        for field, own in zip(fields, certain, strict=True):
            cells = (field.cells & ~taken) | own
            cells = grid.columns(cells & field.layer, field.down, cells)
            if own & cells:
                cells = grid.component(cells, own & cells)
            if not cells or own & ~cells:
                return None
            covered |= cells
            narrowed.append(field._replace(cells=cells))
        if covered != piece:
            return None
        if narrowed == fields:
            return fields
        fields = narrowed


def greedy_partition(grid: Grid, piece: Mask, variant: int, effort: Effort) -> tuple[Partition, list[Mask]]:
    """Take a large height field again and again. Return the parts, and the loose sets that came off in turn.

    Fields that can be slid away from what they leave are preferred, as the parts must be joined later. Each
    `variant` weighs the fields with different noise, and so ends differently. Raises `OutOfSteps`.
    """
    noise = random.Random(variant)
    parts: Partition = []
    fragments = [piece]
    came_off: list[Mask] = []
    while fragments:
        fragment = fragments.pop()
        fields = _largest_first(grid.maximal_height_fields(fragment))
        choices = _separable(grid, fragment, fields, effort)
        choices = choices or _separable(grid, fragment, _largest_first(_lowered(grid, fields)), effort)
        choices = choices or fields[:1]
        field = max(choices, key=lambda field: _gain(grid, fragment, field) * (1 + _NOISE * noise.random()))
        parts.append(field)
        loose = sorted(grid.components(fragment & ~field.cells), key=int.bit_count)
        fragments += loose
        came_off += loose
    return parts, came_off


def _largest_first(fields: Iterable[HeightField]) -> list[HeightField]:
    return sorted(fields, key=lambda field: -field.cells.bit_count())


def _lowered(grid: Grid, fields: Iterable[HeightField]) -> Iterator[HeightField]:
    """Yield each field with its top cut off at every height, which gives it flat faces for a joint."""
    for field in fields:
        kept = 0
        layer = field.cells & field.layer
        while (kept | layer) != field.cells:
            kept |= layer
            yield field._replace(cells=kept)
            layer = grid.step(layer, UP[field.down]) & field.cells


def _separable(grid: Grid, fragment: Mask, fields: list[HeightField], effort: Effort) -> list[HeightField]:
    """Return the first few of `fields` that can be separated from the rest of `fragment`."""
    found = []
    for field in fields:
        effort.spend(1 + fragment.bit_count() // _CELLS_A_STEP)
        if _is_separable(grid, fragment, field):
            found.append(field)
            if len(found) == _GREEDY_CHOICES:
                break
    return found


def _is_separable(grid: Grid, fragment: Mask, field: HeightField) -> bool:
    """Return whether what `field` leaves of `fragment` can be pulled off it, one loose set at a time."""
    together = fragment
    for rest in sorted(grid.components(fragment & ~field.cells), key=int.bit_count):
        together ^= rest
        if not any(
            grid.step(field.cells, away) & rest and not grid.sweep(rest, away) & together
            for away in AXES
            if away is not field.down
        ):
            return False
    return True


def _gain(grid: Grid, fragment: Mask, field: HeightField) -> float:
    """Return the cells that `field` takes from `fragment`, discounted for each loose set that it leaves."""
    loose = sum(1 for _each in grid.components(fragment & ~field.cells))
    return field.cells.bit_count() / (1 + loose)
