"""Divides a connected piece into height fields: in every way with a given number, or greedily."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis
from burrwood.models.printing.cutting.effort import Effort
from burrwood.models.printing.cutting.grid import AXES, UP, Grid, HeightField, Mask, lowest_cell, single_cells

Partition = list[HeightField]

_GREEDY_CHOICES = 8  # the largest height fields, among which each greedy step chooses
_CELLS_A_STEP = 100  # testing a field takes a step for each so many cells of its fragment
_REMEMBERED = 512  # answers of each kind, for each layer and way up
_NOISE = 0.6  # the most by which chance raises the worth of a field


class Covers:
    """Solves set cover for a piece and its maximal height fields, by branch and bound.

    Each part of a partition lies in a maximal height field, so every partition into `count` parts is found by
    `Sharing` in one of the covers of that many fields.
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


class _Deductions(NamedTuple):
    """What follows from the share of a part that stands on one layer, one way up."""

    certain: Callable[[Mask, Mask], Mask]  # the cells that no other part can have, and all those under them
    possible: Callable[[Mask, Mask], Mask]  # those that stand on the layer and join the certain ones, or none


class Sharing:
    """Shares out the cells where the fields of a cover overlap, by backtracking with constraint propagation.

    A share is the set of cells that a field's part may still have. A choice changes few of them, so what
    follows from each share is remembered.
    """

    def __init__(self, grid: Grid, piece: Mask) -> None:
        self._grid = grid
        self._piece = piece
        self._deductions = cache(self._deductions_for)

    def partitions(self, cover: Sequence[HeightField], effort: Effort) -> Iterator[Partition]:
        """Yield each partition that lies in `cover`. Raises `OutOfSteps`.

        Earlier fields are offered a cell first, which tends to give flat seams.
        """
        deductions = [self._deductions(field.layer, field.down) for field in cover]
        waiting = [[field.cells for field in cover]]
        while waiting:
            effort.spend(len(cover))
            shares = self._propagate(waiting.pop(), deductions)
            if shares is None:
                continue
            contested = lowest_cell(_shared_cells(shares))
            if not contested:
                yield [field._replace(cells=share) for field, share in zip(cover, shares, strict=True)]
                continue
            for winner in reversed(range(len(shares))):
                if shares[winner] & contested:
                    choice = [share & ~contested for share in shares]
                    choice[winner] |= contested
                    waiting.append(choice)

    def _deductions_for(self, layer: Mask, down: Axis) -> _Deductions:
        grid = self._grid
        up = UP[down]

        def certain(share: Mask, alone: Mask) -> Mask:
            return grid.columns(alone, up, share)

        def possible(share: Mask, own: Mask) -> Mask:
            cells = grid.columns(share & layer, down, share)
            if own & cells:
                cells = grid.component(cells, own & cells)
            return 0 if own & ~cells else cells

        return _Deductions(lru_cache(_REMEMBERED)(certain), lru_cache(_REMEMBERED)(possible))

    def _propagate(self, shares: list[Mask], deductions: Sequence[_Deductions]) -> list[Mask] | None:
        """Take from each share the cells that its part cannot have. Return None if no partition is left."""
        while True:
            unshared = ~_shared_cells(shares)
            certain = []
            taken = 0
            for share, deduce in zip(shares, deductions, strict=True):
                own = deduce.certain(share, share & unshared)
                if own & taken:
                    return None
                certain.append(own)
                taken |= own
            untaken = ~taken
            narrowed = []
            covered = 0
            for share, own, deduce in zip(shares, certain, deductions, strict=True):
                cells = deduce.possible(share & untaken | own, own)
                if not cells:
                    return None
                narrowed.append(cells)
                covered |= cells
            if covered != self._piece:
                return None
            if narrowed == shares:
                return shares
            shares = narrowed


def _shared_cells(shares: Sequence[Mask]) -> Mask:
    """Return the cells that are in more than one share."""
    once = 0
    twice = 0
    for share in shares:
        twice |= once & share
        once |= share
    return twice


class Greedy:
    """Takes a large height field again and again, preferring those that can be slid away from the rest."""

    def __init__(self, grid: Grid, effort: Effort) -> None:
        self._grid = grid
        self._effort = effort
        self._choices = cache(self._find_choices)  # Many variants meet the same fragments.

    def partition(self, piece: Mask, variant: int) -> tuple[Partition, list[Mask]]:
        """Return the parts, and the loose sets that came off in turn. Raises `OutOfSteps`.

        Each `variant` weighs the fields with different noise, and so ends differently.
        """
        noise = random.Random(variant)
        parts: Partition = []
        fragments = [piece]
        came_off: list[Mask] = []
        while fragments:
            fragment = fragments.pop()
            field, _worth = max(
                self._choices(fragment), key=lambda each: each[1] * (1 + _NOISE * noise.random())
            )
            parts.append(field)
            loose = sorted(self._grid.components(fragment & ~field.cells), key=int.bit_count)
            fragments += loose
            came_off += loose
        return parts, came_off

    def _find_choices(self, fragment: Mask) -> list[tuple[HeightField, float]]:
        """Return the fields that might be taken from `fragment`, each with what it gains."""
        grid, effort = self._grid, self._effort
        fields = _largest_first(grid.maximal_height_fields(fragment))
        choices = _separable(grid, fragment, fields, effort)
        choices = choices or _separable(grid, fragment, _largest_first(_lowered(grid, fields)), effort)
        return [(field, _gain(grid, fragment, field)) for field in choices or fields[:1]]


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
