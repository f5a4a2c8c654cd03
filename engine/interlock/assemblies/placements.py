"""Every place where a piece fits in the result, and what the result's symmetries make of each."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.orientations import ROTATIONS, TURNS
from burrwood.engine.interlock.assemblies.problem import Cells, PieceEntry, PlacedPiece, Problem, TooLarge
from burrwood.engine.search import Budget

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

_FIELDS = np.array([8, 16, 24])  # a code has a byte each for the colour, x, y and z
_MATRICES = np.array(TURNS, np.int32)
_NUMBERS = {matrix.tobytes(): number for number, matrix in enumerate(_MATRICES)}
_AFTER = np.array([[_NUMBERS[both.tobytes()] for both in then @ _MATRICES] for then in _MATRICES])


class Form(NamedTuple):
    """A piece turned one way, with the low corner of its box at the origin."""

    entry: int
    turn: int
    voxels: Numbers
    colours: Numbers


class Placements:
    """Placement `n` is `forms[form[n]]` with its low corner at `corner[n]` in the result's box."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        if sum(len(entry.cells) for entry in problem.entries) > limits.TURNED_VOXELS:
            raise TooLarge
        self.problem = problem
        voxels = np.array(list(problem.result))
        self._origin = voxels.min(0)
        voxels -= self._origin
        self._box = voxels.max(0) + 1
        self._strides = np.array([1, self._box[0], self._box[0] * self._box[1]])
        self._voxels, self._colours = voxels, np.array(list(problem.result.values()))
        self.required = np.array([voxel not in problem.optional for voxel in problem.result])
        self._open_to: dict[int, int] = {}

        self.forms: list[Form] = []
        looks: list[list[int]] = []  # of each entry under each turn: equal numbers for equal pieces
        known: dict[bytes, int] = {}
        form_of: dict[tuple[int, int], int] = {}
        places: list[Numbers] = [np.zeros(0, np.int64)]
        room = min(limits.PLACEMENTS, limits.PLACEMENT_CELLS // (len(voxels) + len(problem.entries)))
        for index, entry in enumerate(problem.entries):
            usable = entry.most and len(entry.cells) <= len(voxels)
            turns = _turned(entry.cells) if usable else np.zeros((len(TURNS), 0), np.int64)
            looks.append([known.setdefault(blake2b(codes.tobytes()).digest(), len(known)) for codes in turns])
            for turn, look in enumerate(looks[-1][:ROTATIONS] if usable else ()):
                if looks[-1].index(look) == turn:
                    budget.spend(0)
                    form = Form(index, turn, turns[turn, :, None] >> _FIELDS & 255, turns[turn] & 255)
                    if len(fits := self._fits(form)):
                        form_of[index, look] = len(self.forms)
                        places.append(len(self.forms) * self._box.prod() + fits)
                        self.forms.append(form)
                        room -= len(fits)
                        if room < 0:
                            raise TooLarge
        self._keys = np.concatenate(places)
        self.form, self._anchor = np.divmod(self._keys, self._box.prod())
        self.corner = self._anchor[:, None] // self._strides % self._box
        self.entry = np.array([form.entry for form in self.forms], np.int64)[self.form]
        self.partners = _mirror_partners(problem.entries, looks)
        self._becomes = np.array(  # for each entry and turn, the form that results
            [
                [
                    form_of.get((index if turn < ROTATIONS else partner, look), -1)
                    for turn, look in enumerate(row)
                ]
                for index, (row, partner) in enumerate(zip(looks, self.partners, strict=True))
            ]
        )

    def __len__(self) -> int:
        return len(self.form)

    def placed(self, placement: int) -> PlacedPiece:
        form = self.forms[self.form[placement]]
        voxels = (form.voxels + self.corner[placement] + self._origin).tolist()
        return PlacedPiece(form.entry, dict(zip(map(tuple, voxels), form.colours.tolist(), strict=True)))

    def covers(self) -> Flags:
        """For each cell of the result, the placements that lie on it."""
        cell_at = np.zeros(self._box.prod(), np.int64)
        cell_at[self._voxels @ self._strides] = np.arange(len(self._voxels))
        table = np.zeros((len(self._voxels), len(self)), np.bool_)
        starts = np.searchsorted(self.form, range(len(self.forms) + 1))
        for form, start, stop in zip(self.forms, starts, starts[1:], strict=False):
            cells = cell_at[(form.voxels @ self._strides)[:, None] + self._anchor[start:stop]]
            table[cells, np.arange(start, stop)] = True
        return table

    def images(self) -> dict[int, Numbers]:
        """For each turn that is a symmetry of the result, where it takes each placement; -1 is nowhere."""
        grid = np.zeros(self._box, np.int16)
        grid[*self._voxels.T] = 2 * (self._colours + 1) + self.required
        entries, turns = np.array([form[:2] for form in self.forms]).T
        far = self.corner + np.array([form.voxels.max(0) for form in self.forms])[self.form]
        images = {}
        for turn, matrix in enumerate(_MATRICES):
            axes, flipped = abs(matrix).argmax(1), matrix.sum(1) < 0
            if np.array_equal(np.flip(grid.transpose(axes), tuple(np.flatnonzero(flipped))), grid):
                form = self._becomes[entries, _AFTER[turn, turns]][self.form]
                corner = np.where(flipped, self._box - 1 - far[:, axes], self.corner[:, axes])
                found = np.searchsorted(self._keys, form * self._box.prod() + corner @ self._strides)
                images[turn] = np.where(form < 0, -1, found)
        return images

    def _fits(self, form: Form) -> Numbers:
        """The cells of the box where its low corner may lie. Each is one bit of a big integer meanwhile."""
        slack = (self._box - form.voxels.max(0)).tolist()
        if min(slack) < 1:
            return np.zeros(0, np.int64)
        fits = 1
        for count, stride in zip(slack, self._strides.tolist(), strict=True):
            fits = sum(fits << step * stride for step in range(count))
        for offset, colour in zip((form.voxels @ self._strides).tolist(), form.colours.tolist(), strict=True):
            fits &= self._cells_open_to(colour) >> offset
            if not fits:
                break
        octets = np.frombuffer(fits.to_bytes(fits.bit_length() // 8 + 1, "little"), np.uint8)
        return np.flatnonzero(np.unpackbits(octets, bitorder="little"))

    def _cells_open_to(self, colour: int) -> int:
        if colour not in self._open_to:
            allowed = [under for under in set(self._colours.tolist()) if self.problem.allows(colour, under)]
            cells = np.zeros(self._box.prod(), np.bool_)
            cells[self._voxels @ self._strides] = np.isin(self._colours, allowed)
            self._open_to[colour] = as_integer(cells)
        return self._open_to[colour]


def as_integer(flags: Flags) -> int:
    """With a bit for each flag."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _turned(cells: Cells) -> NDArray[Any]:
    """The sorted codes of the cells after each turn, so that equal pieces have equal rows."""
    voxels = _MATRICES @ np.array(list(cells), np.int32).T
    voxels -= voxels.min(2, keepdims=True)
    return np.sort((1 << _FIELDS).astype(np.int32) @ voxels + np.array(list(cells.values()), np.int32))


def _mirror_partners(entries: Sequence[PieceEntry], looks: list[list[int]]) -> list[int]:
    """The entry that is the mirror image of each, or -1. Equal ranges pair first, then any in order."""
    kinds = [(min(row[:ROTATIONS]), min(row[ROTATIONS:])) for row in looks]
    partners = [index if kind == mirrored else -1 for index, (kind, mirrored) in enumerate(kinds)]
    for by_range in (True, False):
        waiting: dict[object, list[int]] = defaultdict(list)
        for index, (entry, (kind, mirrored)) in enumerate(zip(entries, kinds, strict=True)):
            if partners[index] < 0:
                span = (entry.least, entry.most) if by_range else None
                if waiting[mirrored, span]:
                    other = waiting[mirrored, span].pop(0)
                    partners[index], partners[other] = other, index
                else:
                    waiting[kind, span].append(index)
    return partners
