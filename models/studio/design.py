"""A puzzle as it is being drawn, which may be unfinished or invalid, and the edits that can be made to it."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, minus, shifted
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _

Voxels = frozenset[Voxel]

TARGET = 0
"""Stands for the shape to build wherever the number of a piece is expected."""

_FARTHEST = 1000  # from the origin; the scene's coordinates lose precision far away
_GAP = 1  # between a solid and a piece that is set down beside it


@dataclass(frozen=True)
class Design:
    """An immutable design. Every edit returns a new one, which `check` holds to the limits.

    In a solid design the pieces lie in their assembled places and share no voxel. In a loose design each
    piece is drawn by itself, and `target` is the shape that they must build. Pieces are numbered from 1,
    and may be empty or in several parts.

    >>> Design(pieces=(frozenset(),)).with_voxels(1, {(0, 0, 0)}).pieces
    (frozenset({(0, 0, 0)}),)
    """

    name: str = ""
    is_loose: bool = False
    pieces: tuple[Voxels, ...] = ()

    axes: tuple[Axis, ...] = ()
    """The axis of each piece of a solid design, or nothing under free moves."""

    target: Voxels = frozenset()

    optional: Voxels = frozenset()
    """The voxels of `target` that may stay empty."""

    locked: Voxels = frozenset()
    """The voxels of a solid design that the designer must leave as they are."""

    piece_names: tuple[str, ...] = ()
    """The names that a problem gave its pieces. Later pieces may be left out."""

    may_flip: bool = True
    """Whether loose pieces may be turned over. Otherwise they turn only about z."""

    @cached_property
    def solid(self) -> Voxels:
        """The voxels of the whole puzzle: those of the target, or else those of all the pieces."""
        return self.target if self.is_loose else Voxels().union(*self.pieces)

    @property
    def drawn(self) -> dict[int, Voxels]:
        """The pieces that have any voxels, by their numbers."""
        return {number: voxels for number, voxels in enumerate(self.pieces, 1) if voxels}

    @property
    def title(self) -> str:
        """The name to show."""
        return self.name or _("Untitled")

    def voxels_of(self, piece: int) -> Voxels:
        """Return the voxels of a piece, or of the `TARGET`."""
        return self.target if piece == TARGET else self.pieces[piece - 1]

    def name_of(self, piece: int) -> str:
        """Return a piece's name, or an empty text."""
        return self.piece_names[piece - 1] if piece <= len(self.piece_names) else ""

    def space_of(self, piece: int) -> Voxels:
        """Return all the voxels that are drawn together with a piece's."""
        return self.voxels_of(piece) if self.is_loose else self.solid

    def with_voxels(self, piece: int, voxels: Set[Voxel]) -> "Design":
        """Give `voxels` to a piece. In a solid design they are taken from whichever piece had them."""
        if piece == TARGET:
            return replace(self, target=self.target | voxels)
        cleared = self if self.is_loose else self._without_anywhere(voxels)
        return cleared._with_piece(piece, self.pieces[piece - 1] | voxels)

    def without_voxels(self, piece: int, voxels: Set[Voxel]) -> "Design":
        """Take `voxels` from a piece. In a solid design they are taken from every piece."""
        if piece == TARGET:
            return replace(self, target=self.target - voxels, optional=self.optional - voxels)
        if self.is_loose:
            return self._with_piece(piece, self.pieces[piece - 1] - voxels)
        return replace(self._without_anywhere(voxels), locked=self.locked - voxels)

    def with_optional(self, voxels: Set[Voxel], is_optional: bool) -> "Design":
        """Say whether some voxels of the target may stay empty."""
        return replace(self, optional=_switched(self.optional, self.target & voxels, is_optional))

    def with_locked(self, voxels: Set[Voxel], is_locked: bool) -> "Design":
        """Lock or unlock some voxels of a solid design."""
        return replace(self, locked=_switched(self.locked, self.solid & voxels, is_locked))

    def with_new_piece(self) -> "Design":
        """Add an empty piece after the last."""
        axes = (*self.axes, Axis.PLUS_Z) if self.axes else ()
        return replace(self, pieces=(*self.pieces, Voxels()), axes=axes)

    def with_copy(self, piece: int) -> "Design":
        """Add a copy of a piece after the last. In a solid design it is set down beside the others."""
        voxels = self.pieces[piece - 1]
        copy = voxels if self.is_loose else _beside(voxels, self.solid)
        return replace(self, pieces=(*self.pieces, copy), axes=self.axes + self.axes[piece - 1 : piece])

    def with_mirrored(self, piece: int) -> "Design":
        """Replace a piece by its mirror image across x. If that overlaps another, it is set aside."""
        voxels = self.pieces[piece - 1]
        if not voxels:
            return self
        low, high = bounds(voxels)
        image = Voxels((low[0] + high[0] - 1 - x, y, z) for x, y, z in voxels)
        if not self.is_loose and image & (self.solid - voxels):
            image = _beside(image, self.solid)
        mirrored = replace(self._with_piece(piece, image), locked=self.locked - voxels)
        if self.axes and self.axes[piece - 1].dimension == 0:
            return mirrored.with_axis(piece, self.axes[piece - 1].opposite)
        return mirrored

    def with_moved(self, piece: int, by: Voxel) -> "Design | None":
        """Move a piece of a solid design by a vector. Return None if it would overlap another."""
        voxels = self.pieces[piece - 1]
        moved = shifted(voxels, by)
        if moved & (self.solid - voxels):
            return None
        locked = (self.locked - voxels) | shifted(self.locked & voxels, by)
        return replace(self._with_piece(piece, moved), locked=locked)

    def with_stepped(self, piece: int, direction: Axis) -> "Design":
        """Move a piece of a solid design to the nearest free place in a direction."""
        places = (self.with_moved(piece, direction.shift((0, 0, 0), steps)) for steps in count(1))
        return next(filter(None, places))

    def without_piece(self, piece: int) -> "Design":
        """Delete a piece, so that the later ones move up a number. The only piece is just emptied."""
        emptied = self.without_voxels(piece, self.pieces[piece - 1])
        if len(self.pieces) == 1:
            return emptied
        pieces = self.pieces[: piece - 1] + self.pieces[piece:]
        axes = self.axes[: piece - 1] + self.axes[piece:]
        names = self.piece_names[: piece - 1] + self.piece_names[piece:]
        return replace(emptied, pieces=pieces, axes=axes, piece_names=names)

    def with_axis(self, piece: int, axis: Axis) -> "Design":
        """Change the axis of a piece, in a design with fixed axes."""
        return replace(self, axes=(*self.axes[: piece - 1], axis, *self.axes[piece:]))

    def with_fixed_axes(self, are_fixed: bool) -> "Design":
        """Choose fixed axes or free moves. Each piece's first axis points away from the solid's middle."""
        return replace(self, axes=tuple(_outward(each, self.solid) for each in self.pieces if are_fixed))

    def check(self) -> None:
        """Raise `PuzzleError` if the design is over a limit, or contradicts itself."""
        if len(self.pieces) > limits.PIECES:
            raise PuzzleError(_("A design can have up to {limit} pieces.", limit=limits.PIECES))
        spaces = (self.target, *self.pieces) if self.is_loose else (self.solid,)
        for low, high in map(bounds, filter(None, spaces)):
            if max(minus(high, low)) > limits.GRID_SIDE or max(map(abs, low + high)) > _FARTHEST:
                raise PuzzleError(_("A design can be up to {limit} voxels a side.", limit=limits.GRID_SIDE))
        if self.is_loose:
            is_sound = not self.axes and not self.locked
        else:
            is_sound = not self.target and len(self.solid) == sum(map(len, self.pieces))
        has_axes_to_match = len(self.axes) in (0, len(self.pieces))
        marks_are_on_wood = self.optional <= self.target and self.locked <= self.solid
        if not (self.pieces and is_sound and has_axes_to_match and marks_are_on_wood):
            raise PuzzleError(_("The design is damaged."))

    def _with_piece(self, piece: int, voxels: Voxels) -> "Design":
        return replace(self, pieces=(*self.pieces[: piece - 1], voxels, *self.pieces[piece:]))

    def _without_anywhere(self, voxels: Set[Voxel]) -> "Design":
        # A piece that is not touched stays the same object, whose hash the caches of meshes already know.
        pieces = (each if each.isdisjoint(voxels) else each - voxels for each in self.pieces)
        return replace(self, pieces=tuple(pieces))


def _switched(marked: Voxels, voxels: Voxels, is_on: bool) -> Voxels:
    return marked | voxels if is_on else marked - voxels


def _beside(voxels: Voxels, solid: Voxels) -> Voxels:
    """Return `voxels` moved along x until they are clear of the box round `solid`."""
    if not voxels:
        return voxels
    return shifted(voxels, (bounds(solid)[1][0] + _GAP - bounds(voxels)[0][0], 0, 0))


def _outward(voxels: Voxels, solid: Voxels) -> Axis:
    """Return the direction in which a piece lies farthest from the middle of the solid."""
    if not voxels:
        return Axis.PLUS_Z
    return max(Axis, key=lambda axis: _mean_along(voxels, axis) - _mean_along(solid, axis))


def _mean_along(voxels: Iterable[Voxel], axis: Axis) -> float:
    places = [voxel[axis.dimension] * axis.sign for voxel in voxels]
    return sum(places) / len(places)
