"""Every place where a piece fits in the shape to build."""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b
from operator import add
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import (
    Assembly,
    Cells,
    PieceEntry,
    PlacedPiece,
    Problem,
    TooLarge,
)
from burrwood.engine.interlock.assemblies.solids import allowed_turns
from burrwood.engine.interlock.orientations import AXIS_SOURCES, MATRICES, ROTATIONS
from burrwood.engine.interlock.voxels import Voxel, bounds, minus, plus
from burrwood.engine.search import Budget

NO_PARTNER = -1

# A cell of a turned piece is coded as four bytes of one integer: from the lowest, its colour, x, y and z.
# Two pieces look the same exactly when their sorted codes are equal.
AXIS_SHIFTS = (8, 16, 24)
BYTE = 255


class Form(NamedTuple):
    """A piece after one rotation, with the low corner of its box at the origin."""

    entry: int
    turn: int
    size: Voxel
    codes: Sequence[int]  # of its cells, sorted

    def cells(self, corner: Voxel = (0, 0, 0)) -> dict[Voxel, int]:
        """Return each voxel with its colour, when the low corner of the box is at `corner`."""
        x, y, z = corner
        return {
            (x + ((code >> 8) & BYTE), y + ((code >> 16) & BYTE), z + (code >> 24)): code & BYTE
            for code in self.codes
        }


class Placements:
    """The numbered list of the ways to put one piece into the result.

    Cells of the result's bounding box are numbered with x running fastest, then y, then z. Placement `n`
    puts `forms[form[n]]` with its low corner on box cell `anchor[n]`. Placements are sorted by entry, then
    turn, then anchor. The numbers of solutions depend on this order.

    Raises `TooLarge` if there are too many, and `GaveUp` if the budget ends.
    """

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem = problem
        self.origin, far_corner = bounds(problem.result)
        self.box = minus(far_corner, self.origin)
        turned_voxels = sum(len(entry.cells) for entry in problem.entries)
        if turned_voxels > limits.TURNED_VOXELS or max(self.box) > limits.BURRTOOLS_SIDE:
            raise TooLarge
        width, depth, height = self.box
        self.strides = (1, width, width * depth)
        self.box_volume = width * depth * height
        # The box cell of each voxel of the result, and whether it must be filled, in the result's order.
        self.result_cells = [self.box_cell(minus(voxel, self.origin)) for voxel in problem.result]
        self.required = [voxel not in problem.optional for voxel in problem.result]

        self.rotations, self.mirrorings = allowed_turns(problem.may_flip)
        self.forms: list[Form] = []
        self.form: list[int] = []
        self.anchor: list[int] = []
        self._open_cells: dict[int, int] = {}
        self._form_numbers: dict[tuple[int, int], int] = {}  # by entry and look
        # For each entry and turn, a number that is equal for pieces with the same cells and colours.
        self._looks: list[list[int]] = []
        known_looks: dict[bytes, int] = {}
        for number, entry in enumerate(problem.entries):
            self._add_entry(number, entry, known_looks, budget)
        self.entry = [self.forms[form].entry for form in self.form]
        # For each entry, the entry that is its mirror image, which may be itself, or NO_PARTNER.
        self.partners = _mirror_partners(problem.entries, *self._shapes())

    def __len__(self) -> int:
        return len(self.form)

    def box_cell(self, voxel: Voxel) -> int:
        """Return the number of a voxel that is measured from the low corner of the result's box."""
        return voxel[0] + voxel[1] * self.strides[1] + voxel[2] * self.strides[2]

    def corner(self, placement: int) -> Voxel:
        """Return the low corner of a placement, measured from that of the result's box."""
        z, in_layer = divmod(self.anchor[placement], self.strides[2])
        y, x = divmod(in_layer, self.strides[1])
        return x, y, z

    def offsets(self, form: Form) -> list[int]:
        """Return the box cells that a form covers when its anchor is 0."""
        _, row, layer = self.strides
        return [
            ((code >> 8) & BYTE) + ((code >> 16) & BYTE) * row + (code >> 24) * layer for code in form.codes
        ]

    def assembly(self, placements: Sequence[int]) -> Assembly:
        """Return the pieces that these placements put into the result, in the order of their entries."""
        pieces = []
        for placement in sorted(placements):
            form = self.forms[self.form[placement]]
            pieces.append(PlacedPiece(form.entry, form.cells(plus(self.corner(placement), self.origin))))
        return pieces

    def of_form(self, form: int) -> range:
        """Return the placements of a form."""
        return range(bisect_left(self.form, form), bisect_left(self.form, form + 1))

    def find(self, form: int, anchor: int) -> int | None:
        """Return the placement of a form with its low corner on a box cell, or None if there is none."""
        own = self.of_form(form)
        placement = bisect_left(self.anchor, anchor, own.start, own.stop)
        return placement if placement in own and self.anchor[placement] == anchor else None

    def number(self, piece: PlacedPiece) -> int | None:
        """Return the placement that puts a piece where it lies, or None if it does not fit there."""
        low, _high = bounds(piece.cells)
        corner = minus(low, self.origin)
        if not all(0 <= place < side for place, side in zip(corner, self.box, strict=True)):
            return None  # `box_cell` would give the number of another cell.
        for number, form in enumerate(self.forms):
            if form.entry == piece.entry and form.cells(low) == piece.cells:
                return self.find(number, self.box_cell(corner))
        return None

    def form_number(self, entry: int, turn: int) -> int | None:
        """Return the form that a piece of `entry` has after `turn`, or None if that has no placement.

        After a turn that mirrors, the form is one of the entry's mirror partner.
        """
        owner = entry if turn < ROTATIONS else self.partners[entry]
        return self._form_numbers.get((owner, self._looks[entry][turn]))

    def _add_entry(
        self, number: int, entry: PieceEntry, known_looks: dict[bytes, int], budget: Budget
    ) -> None:
        """Record how an entry looks after each turn, and add the placements of each distinct rotation."""
        looks: list[int] = []
        self._looks.append(looks)
        if not entry.most or len(entry.cells) > len(self.result_cells):
            looks += [known_looks.setdefault(b"", len(known_looks))] * len(MATRICES)
            return
        columns = len(self.result_cells) + len(self.problem.entries)
        most_placements = min(limits.PLACEMENTS, limits.PLACEMENT_CELLS // columns)
        piece = _TurnablePiece(entry.cells)
        tried = set()
        for turn in range(len(MATRICES)):
            budget.spend(0)
            size, codes = piece.turned(turn)
            look = known_looks.setdefault(blake2b(codes).digest(), len(known_looks))
            looks.append(look)
            form = Form(number, turn, size, codes)
            if turn not in self.rotations or look in tried:
                continue
            tried.add(look)
            if anchors := self._anchors(form):
                self._form_numbers[number, look] = len(self.forms)
                self.form += [len(self.forms)] * len(anchors)
                self.anchor += anchors
                self.forms.append(form)
                if len(self) > most_placements:
                    raise TooLarge

    def _shapes(self) -> tuple[list[int], list[int]]:
        """Return a number for each entry's shape, however it is turned, and one for its mirror image."""
        shapes = [min(looks[turn] for turn in self.rotations) for looks in self._looks]
        return shapes, [min(looks[turn] for turn in self.mirrorings) for looks in self._looks]

    def _anchors(self, form: Form) -> list[int]:
        """Return the box cells where the low corner of a form may lie.

        All are tested at once, as the bits of one integer. Shifting the mask of the open cells down by a
        voxel's offset gives the anchors from which that voxel lands on an open cell.
        """
        anchors = 1
        for box_side, side, stride in zip(self.box, form.size, self.strides, strict=True):
            anchors = sum(anchors << (step * stride) for step in range(box_side - side + 1))
        if not anchors:
            return []
        for offset, code in zip(self.offsets(form), form.codes, strict=True):
            anchors &= self._cells_open_to(code & BYTE) >> offset
            if not anchors:
                return []
        lowest_first = f"{anchors:b}"[::-1]
        return [match.start() for match in re.finditer("1", lowest_first)]

    def _cells_open_to(self, colour: int) -> int:
        """Return a mask of the box cells on which a voxel of this colour may lie."""
        if colour not in self._open_cells:
            colours = self.problem.result.values()
            allowed = {under for under in set(colours) if self.problem.allows(colour, under)}
            mask = bytearray(self.box_volume // 8 + 1)
            for cell, under in zip(self.result_cells, colours, strict=True):
                if under in allowed:
                    mask[cell // 8] |= 1 << (cell % 8)
            self._open_cells[colour] = int.from_bytes(mask, "little")
        return self._open_cells[colour]


class _TurnablePiece:
    """A piece laid out so that any turn of it takes three additions of lists and a sort."""

    def __init__(self, cells: Cells) -> None:
        self._low, high = bounds(cells)
        self._size = minus(high, self._low)
        self._coordinates = list(zip(*cells, strict=True))
        self._colours = list(cells.values())
        self._fields: dict[tuple[int, bool, int], list[int]] = {}

    def turned(self, turn: int) -> tuple[Voxel, "array[int]"]:
        """Return the size of the box and the sorted codes of the cells after a turn."""
        sources = AXIS_SOURCES[turn]
        width, depth, height = (self._size[axis] for axis, _ in sources)
        if max(self._size) > limits.BURRTOOLS_SIDE:  # It fits nowhere, and may not fit in the codes.
            return (width, depth, height), array("I")
        xs, ys, zs = (self._field(*source, shift) for source, shift in zip(sources, AXIS_SHIFTS, strict=True))
        codes = map(add, map(add, self._colours, xs), map(add, ys, zs))
        return (width, depth, height), array("I", sorted(codes))

    def _field(self, axis: int, reverse: bool, shift: int) -> list[int]:
        """Return each cell's distance from one end of `axis`, shifted to its place in a code."""
        key = axis, reverse, shift
        if key not in self._fields:
            end = self._low[axis] + (self._size[axis] - 1 if reverse else 0)
            self._fields[key] = [abs(value - end) << shift for value in self._coordinates[axis]]
        return self._fields[key]


def _mirror_partners(entries: Sequence[PieceEntry], shapes: list[int], mirrored: list[int]) -> list[int]:
    """Return each entry's mirror partner. Entries with equal ranges are paired first, then any, in order."""
    partners = [number if shapes[number] == mirrored[number] else NO_PARTNER for number in range(len(shapes))]
    for by_range in (True, False):
        unpaired: dict[object, list[int]] = defaultdict(list)
        for number, entry in enumerate(entries):
            if partners[number] != NO_PARTNER:
                continue
            copies = (entry.least, entry.most) if by_range else None
            if candidates := unpaired[mirrored[number], copies]:
                partner = candidates.pop(0)
                partners[number] = partner
                partners[partner] = number
            else:
                unpaired[shapes[number], copies].append(number)
    return partners
