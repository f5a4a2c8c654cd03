"""Swept collision detection between voxel pieces, which judges every slide under both sets of rules.

A piece in one orientation is a *form*. Each form has a bitboard: one big integer in which voxel (x, y, z),
measured from the low corner of its bounding box, is bit `x + y * width + z * width * depth`. Moving a
piece is then a shift, and two pieces overlap if their bitboards have a bit in common.

Whether two forms overlap depends only on their outlines and on how far apart they are. The answers for all
the positions on one line are therefore worked out together, and cached as a mask. Copies of a piece share
their masks, and so do the orientations in which a piece looks the same.
"""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from burrwood.engine.interlock.orientations import MATRICES, UPRIGHT, Placement, rotated
from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, minus, plus, shifted

FOR_EVER = 1 << 30
"""The distance that a piece can slide when nothing is in its way."""

_ACROSS = (1, 2), (0, 2), (0, 1)  # For each dimension, the other two.


@dataclass(frozen=True, eq=False, slots=True)
class Form:
    """A piece in one orientation, before it is displaced. Only the `Sweep` that made it can use it."""

    voxels: frozenset[Voxel]
    low: Voxel
    high: Voxel

    outline: int
    """A number that two forms share exactly when one is the other shifted."""


class Sweep:
    """Answers collision questions about pairs of forms.

    Pieces are indexed from 0. The argument `apart` is always the position of `mover` minus the
    position of `other`. The attribute `shapes` holds each piece's voxels as assembled, and
    `bounds` the corners of its bounding box.
    """

    def __init__(self, shapes: Sequence[Set[Voxel]] = ()) -> None:
        self.shapes = tuple(map(frozenset, shapes))
        self.bounds = [bounds(shape) for shape in shapes]
        self._strides = (1, 1, 1)
        self._examples: list[Form] = []  # The first form with each outline.
        self._bitboards: list[int] = []  # By outline.
        self._outlines: dict[int, int] = {}  # By bitboard.
        self._lines: dict[tuple[int, ...], int] = {}
        self._make_room_for(self.bounds)
        self._forms = [
            {UPRIGHT: self._new_form(shape, *box)}
            for shape, box in zip(self.shapes, self.bounds, strict=True)
        ]

    def form(self, piece: int, orientation: int = UPRIGHT) -> Form:
        """Return the form of one of `shapes` in an orientation."""
        forms = self._forms[piece]
        if orientation not in forms:
            forms[orientation] = self.form_of(rotated(MATRICES[orientation], self.shapes[piece]))
        return forms[orientation]

    def form_of(self, voxels: Iterable[Voxel]) -> Form:
        """Return a new form of any voxels."""
        voxels = frozenset(voxels)
        box = bounds(voxels)
        self._make_room_for([box])
        return self._new_form(voxels, *box)

    def line(self, mover: Form, other: Form, dimension: int, apart: Voxel) -> tuple[int, int]:
        """Return where `mover` would overlap `other` as it slides along `dimension`.

        The result is a mask with a bit for each step, and the index of the bit for the present
        position. Bit 0 is the first step at which the two bounding boxes meet, so the index is
        negative if `mover` has not come that far. If the boxes never meet, the result is (0, 0).
        """
        low, high = mover.low, mover.high
        other_low, other_high = other.low, other.high
        sideways_shift = 0
        for across in _ACROSS[dimension]:
            offset = apart[across]
            corner = low[across] + offset
            if corner >= other_high[across] or high[across] + offset <= other_low[across]:
                return 0, 0
            sideways_shift += (corner - other_low[across]) * self._strides[across]
        key = mover.outline, other.outline, dimension, sideways_shift
        mask = self._lines.get(key)
        if mask is None:
            mask = self._lines[key] = self._overlaps_along(mover, other, dimension, sideways_shift)
        return mask, apart[dimension] + high[dimension] - 1 - other_low[dimension]

    def room(self, mover: Form, other: Form, dimension: int, apart: Voxel) -> tuple[int, int]:
        """Return how far `mover` can slide toward + and toward - before it touches `other`.

        A distance is `FOR_EVER` if the pieces never touch in that direction.
        """
        mask, here = self.line(mover, other, dimension, apart)
        if not mask:
            return FOR_EVER, FOR_EVER
        ahead = (mask >> here) << here if here > 0 else mask
        behind = mask ^ ahead
        # In two's complement, `x & -x` is the lowest set bit of x.
        nearest_ahead = (ahead & -ahead).bit_length() - 1
        nearest_behind = behind.bit_length() - 1
        return (
            nearest_ahead - here - 1 if ahead else FOR_EVER,
            here - nearest_behind - 1 if behind else FOR_EVER,
        )

    def _overlaps_along(self, mover: Form, other: Form, dimension: int, sideways_shift: int) -> int:
        """Work out the mask of `line`, by trying every step at which the bounding boxes meet."""
        moving = self._bitboards[mover.outline]
        still = self._bitboards[other.outline]
        stride = self._strides[dimension]
        length = mover.high[dimension] - mover.low[dimension]
        steps = range(1 - length, other.high[dimension] - other.low[dimension])
        mask = 0
        for bit, step in enumerate(steps):
            shift = sideways_shift + step * stride
            # Whichever lies behind is shifted down, as that makes a shorter integer.
            if (still >> shift) & moving if shift > 0 else (moving >> -shift) & still:
                mask |= 1 << bit
        return mask

    def _new_form(self, voxels: frozenset[Voxel], low: Voxel, high: Voxel) -> Form:
        bitboard = self._bitboard(voxels, low)
        form = Form(voxels, low, high, self._outlines.setdefault(bitboard, len(self._examples)))
        if form.outline == len(self._examples):
            self._examples.append(form)
            self._bitboards.append(bitboard)
        return form

    def _make_room_for(self, boxes: Iterable[tuple[Voxel, Voxel]]) -> None:
        """Lay the bitboards out again if their rows or layers are too short for forms with these boxes."""
        # Forms are compared only where their bounding boxes meet. With rows twice as long as the
        # largest form, a shift then never wraps a voxel round onto the other form's next row.
        _, width, layer = self._strides
        depth = layer // width
        for low, high in boxes:
            width = max(width, 2 * (high[0] - low[0]))
            depth = max(depth, 2 * (high[1] - low[1]))
        if self._strides != (1, width, width * depth):
            self._strides = (1, width, width * depth)
            self._bitboards = [self._bitboard(form.voxels, form.low) for form in self._examples]
            self._outlines = {bitboard: outline for outline, bitboard in enumerate(self._bitboards)}
            self._lines.clear()

    def _bitboard(self, shape: Set[Voxel], low: Voxel) -> int:
        _, row, layer = self._strides
        cells = [(x - low[0]) + (y - low[1]) * row + (z - low[2]) * layer for x, y, z in shape]
        # Setting bits in a big integer would copy it each time, so they are set in bytes.
        octets = bytearray(max(cells) // 8 + 1)
        for cell in cells:
            octets[cell // 8] |= 1 << (cell % 8)
        return int.from_bytes(octets, "little")


class Contact(NamedTuple):
    """A face at which a moving piece touches the piece that blocks it."""

    blocker: int
    """The number of the blocking piece, counted from 1."""

    voxel: Voxel
    """The voxel of the moving piece."""

    ahead: Voxel
    """The voxel of the blocking piece, just ahead of `voxel`."""


@dataclass(frozen=True)
class Blocked:
    """The obstacle of a slide that ran into other pieces. Pieces are counted from 1."""

    movers: tuple[int, ...]
    """The pieces that were to slide."""

    axis: Axis
    """The direction in which they were going."""

    blockers: tuple[int, ...]
    """The pieces that stop them."""

    placements: tuple[Placement, ...]
    """Where every piece is at the moment of contact, even if the slide was refused."""

    _sweep: Sweep = field(repr=False, compare=False)

    @cached_property
    def positions(self) -> tuple[Voxel, ...]:
        """The position of every piece at the moment of contact."""
        return tuple(placement.position for placement in self.placements)

    def voxels(self, piece: int) -> frozenset[Voxel]:
        """Return the voxels that `piece` fills at the moment of contact."""
        return self.placements[piece - 1].voxels(self._sweep.shapes[piece - 1])

    @cached_property
    def contacts(self) -> list[Contact]:
        """Every face at which the movers touch a blocker, in order of blocker and then of voxel."""
        contacts = []
        for blocker, mover in product(self.blockers, self.movers):
            moving, still = (
                self._sweep.form(piece - 1, self.placements[piece - 1].orientation).voxels
                for piece in (mover, blocker)
            )
            # Only the mover is shifted, into the blocker's own coordinates and one unit on.
            ahead = self.axis.shift(minus(self.positions[mover - 1], self.positions[blocker - 1]), 1)
            for touched in shifted(moving, ahead) & still:
                voxel = plus(touched, self.positions[blocker - 1])
                contacts.append(Contact(blocker, self.axis.shift(voxel, -1), voxel))
        return sorted(contacts)
