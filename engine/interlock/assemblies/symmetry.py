"""The symmetries of the shape to build, and what they make of placements and assemblies.

Assemblies that a symmetry takes to one another form a class, and count once. A mirror symmetry only joins
two assemblies if the mirrored pieces are among the problem's pieces too.
"""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from burrwood.engine.interlock.assemblies.placements import NO_PARTNER, Placements
from burrwood.engine.interlock.assemblies.problem import Assembly
from burrwood.engine.interlock.orientations import AXIS_SOURCES, ROTATIONS, combined

NO_IMAGE = -1


class Symmetries:
    """The turns that take the result onto itself, keeping its colours and which cells are optional."""

    def __init__(self, placements: Placements) -> None:
        self._placements = placements
        self._images: dict[int, tuple[int, ...]] = {}
        entries = placements.problem.entries
        pairs = [
            (entry, None if partner == NO_PARTNER else entries[partner])
            for entry, partner in zip(entries, placements.partners, strict=True)
        ]
        # A piece that must be used and has no partner rules out every mirror image.
        has_mirror_images = all(partner or not entry.least for entry, partner in pairs)
        candidates = placements.rotations + (placements.mirrorings if has_mirror_images else [])
        grid = _result_grid(placements)
        # In ascending order: the identity, the other rotations, then the turns that mirror.
        self.turns = [turn for turn in candidates if _is_symmetry(placements, grid, turn)]
        self.rotations = bisect_left(self.turns, ROTATIONS)

        # So many of the turns, from the first, take every assembly to an assembly.
        ranges_match = all(
            partner and (entry.least, entry.most) == (partner.least, partner.most) for entry, partner in pairs
        )
        self.unconditional = len(self.turns) if ranges_match else self.rotations

        # If mirror partners are in different groups, one assembly of a class may come apart and another not.
        groups_match = all(not partner or entry.groups == partner.groups for entry, partner in pairs)
        self.keep_solutions = groups_match or self.rotations == len(self.turns)

    def images(self, placement: int) -> tuple[int, ...]:
        """Return the placement that each of `turns` takes this one to, or `NO_IMAGE`."""
        if placement not in self._images:
            self._images[placement] = tuple(self._image(placement, turn) for turn in self.turns)
        return self._images[placement]

    def representative(self, assembly: Sequence[int]) -> tuple[int, ...]:
        """Return the assembly that stands for this one's class: the least of its `equivalents`."""
        return tuple(min(self.equivalents(assembly), default=()))

    def equivalents(self, assembly: Sequence[int]) -> list[list[int]]:
        """Return the sorted placements of each assembly in this one's class.

        Mirror images are left out unless `keep_solutions`, so that each comes apart just as `assembly` does.
        """
        images = [sorted(image) for image in zip(*map(self.images, assembly), strict=True)]
        if not self.keep_solutions:
            del images[self.rotations :]
        return images[: self.unconditional] + list(filter(self._is_assembly, images[self.unconditional :]))

    def class_of(self, assembly: Assembly) -> tuple[int, ...] | None:
        """Return the `representative` of pieces in their places, or None if one does not fit where it is."""
        numbers = [number for number in map(self._placements.number, assembly) if number is not None]
        return self.representative(numbers) if len(numbers) == len(assembly) else None

    def _is_assembly(self, image: list[int]) -> bool:
        """Return whether a mirror image has all its pieces, each in a number that the problem allows."""
        if NO_IMAGE in image:
            return False
        copies = Counter(self._placements.entry[placement] for placement in image)
        entries = self._placements.problem.entries
        return all(entry.least <= copies[number] <= entry.most for number, entry in enumerate(entries))

    def _image(self, placement: int, turn: int) -> int:
        """Return the placement that one symmetry takes this one to, or `NO_IMAGE`."""
        placements = self._placements
        form = placements.forms[placements.form[placement]]
        turned_form = placements.form_number(form.entry, combined(form.turn, turn))
        if turned_form is None:
            return NO_IMAGE
        corner = placements.corner(placement)
        anchor = 0
        for (axis, reverse), stride in zip(AXIS_SOURCES[turn], placements.strides, strict=True):
            low = placements.box[axis] - form.size[axis] - corner[axis] if reverse else corner[axis]
            anchor += low * stride
        image = placements.find(turned_form, anchor)
        return NO_IMAGE if image is None else image


def _result_grid(placements: Placements) -> "array[int]":
    """Return a number for each box cell: 0 outside the result, else one for its colour and its kind."""
    grid = array("H", [0]) * placements.box_volume
    colours = placements.problem.result.values()
    for cell, colour, required in zip(placements.result_cells, colours, placements.required, strict=True):
        grid[cell] = 2 * (colour + 1) + required
    return grid


def _is_symmetry(placements: Placements, grid: "array[int]", turn: int) -> bool:
    """Return whether the turned grid equals the grid. They are compared a line of cells at a time."""
    box = placements.box
    start = 0  # the cell that the turn takes to cell 0
    steps = []  # how far apart the cells are that it takes to neighbours along x, y and z
    for side, (axis, reverse) in zip(box, AXIS_SOURCES[turn], strict=True):
        if box[axis] != side:
            return False
        stride = placements.strides[axis]
        steps.append(-stride if reverse else stride)
        start += (side - 1) * stride if reverse else 0
    width, depth, height = box
    for z in range(height):
        for y in range(depth):
            first = start + y * steps[1] + z * steps[2]
            end = first + width * steps[0]
            cell = placements.box_cell((0, y, z))
            if grid[first : end if end >= 0 else None : steps[0]] != grid[cell : cell + width]:
                return False
    return True
