"""Finds the notches that make a piece from one stick."""

from collections.abc import Iterator, Set
from itertools import groupby
from typing import NamedTuple

from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, rotated
from burrwood.engine.interlock.stock import SLENDERNESS, sections, stock_of
from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, bounds, detached, minus, shifted
from burrwood.models.printing.cutting.blocks import glue_blocks

FACES = (Axis.PLUS_Z, Axis.MINUS_Y, Axis.MINUS_Z, Axis.PLUS_Y)
"""The top, front, bottom and back of a stick that lies along x, in the order in which rolling shows them."""

_LEAST_KEPT = 0.5  # of the stick; a piece that wastes more is better glued
_MOST_CHISELLED = 6  # notches


class Notch(NamedTuple):
    """A box that is cut into one face of a stick. `high` is just beyond it."""

    face: Axis
    low: Voxel
    high: Voxel
    is_sawn: bool  # whether it goes right across the face; any other needs a chisel

    @property
    def depth(self) -> int:
        """How far it goes in from its face."""
        return minus(self.high, self.low)[self.face.dimension]

    @property
    def width(self) -> int:
        """How far it goes across its face."""
        return minus(self.high, self.low)[3 - self.face.dimension]


class Stick(NamedTuple):
    """A piece that lies along x from the origin, and its notches, the sawn ones first."""

    voxels: frozenset[Voxel]
    notches: tuple[Notch, ...]


def as_stick(piece: Set[Voxel]) -> Stick | None:
    """Return a piece as a notched stick, or None if it is better glued. Equal pieces give equal sticks."""
    length, width, thickness = sorted(_sides(piece), reverse=True)
    if length < SLENDERNESS * width or len(piece) < _LEAST_KEPT * length * width * thickness:
        return None
    if detached(piece):
        return None
    turned = (rotated(matrix, piece) for matrix in MATRICES[:ROTATIONS])
    poses = {shifted(voxels, minus(HOME, bounds(voxels)[0])) for voxels in turned}
    sticks = [_notched(pose) for pose in poses if _sides(pose) == (length, width, thickness)]

    def rank(stick: Stick) -> tuple[int, int, list[Voxel]]:
        faces = sum(FACES.index(notch.face) for notch in stick.notches)
        return len(stick.notches), faces, sorted(stick.voxels)

    return min(filter(None, sticks), key=rank, default=None)


def _notched(voxels: frozenset[Voxel]) -> Stick | None:
    """Saw each section down to the rectangle round it, and chisel out what is left over."""
    sides = _sides(voxels)
    by_place = sections(voxels, 0)
    rectangles = [stock_of(by_place[x]) for x in range(sides[0])]
    notches = [notch for face in FACES for notch in _sawn(face, rectangles, sides)]
    left_over = frozenset[Voxel]().union(*rectangles) - voxels
    blocks = glue_blocks(left_over) if left_over else []
    if len(blocks) > _MOST_CHISELLED:
        return None
    for block in sorted(blocks, key=min):
        reaching = (_opened_to(face, *bounds(block), sides) for face in FACES)
        clear = [notch for notch in reaching if voxels.isdisjoint(voxels_of(notch))]
        if not clear:
            return None
        notches.append(min(clear, key=lambda notch: notch.depth))
    return Stick(voxels, tuple(notches))


def voxels_of(notch: Notch) -> frozenset[Voxel]:
    """Return the voxels that a notch leaves empty."""
    return stock_of({notch.low, minus(notch.high, (1, 1, 1))})


def _sawn(face: Axis, rectangles: list[frozenset[Voxel]], sides: Voxel) -> Iterator[Notch]:
    """Yield a notch for each run of sections that lie equally far below a face."""
    dimension = face.dimension

    def depth_at(x: int) -> int:
        low, high = bounds(rectangles[x])
        return sides[dimension] - high[dimension] if face.sign > 0 else low[dimension]

    for depth, places in groupby(range(sides[0]), depth_at):
        run = list(places)
        if depth:
            low, high = (run[0], 0, 0), (run[-1] + 1, sides[1], sides[2])
            if face.sign > 0:
                low = face.shift(low, sides[dimension] - depth)
            else:
                high = face.shift(high, sides[dimension] - depth)
            yield Notch(face, low, high, is_sawn=True)


def _opened_to(face: Axis, low: Voxel, high: Voxel, sides: Voxel) -> Notch:
    """Return the chiselled notch that reaches a box from a face."""
    dimension = face.dimension
    if face.sign > 0:
        return Notch(face, low, face.shift(high, sides[dimension] - high[dimension]), is_sawn=False)
    return Notch(face, face.shift(low, low[dimension]), high, is_sawn=False)


def _sides(voxels: Set[Voxel]) -> Voxel:
    low, high = bounds(voxels)
    return minus(high, low)
