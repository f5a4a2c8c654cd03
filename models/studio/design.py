"""A puzzle as it is being drawn, which may be unfinished or invalid, and the edits that can be made to it."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, product

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import Cells
from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, bounds, minus, plus, shifted
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.palette import Rgb, default_colour
from burrwood.models.i18n import _
from burrwood.models.studio.details import PLAIN, Details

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

    A design may have several problems, each with pieces of its own. Its fields are those of the one that is
    open, and the others wait in `earlier` and `later`. All share the name, the comment and the palette.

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

    details: tuple[Details, ...] = ()
    """Those of the target, and then of each piece. Plain ones at the end are left out."""

    may_flip: bool = True
    """Whether loose pieces may be turned over. Otherwise they turn only about z."""

    colour_pairs: frozenset[tuple[int, int]] = frozenset()
    """A colour of a piece, and a colour of the target that it may lie on."""

    most_holes: int | None = None
    """How many optional voxels may stay empty, where pieces have ranges."""

    problem_name: str = ""
    """What tells this problem from the others."""

    comment: str = ""
    palette: tuple[Rgb, ...] = ()
    earlier: tuple["Design", ...] = ()
    later: tuple["Design", ...] = ()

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

    @property
    def problem_number(self) -> int:
        """The number of the problem that is open, from 1."""
        return len(self.earlier) + 1

    @property
    def problems(self) -> tuple["Design", ...]:
        """Every problem, each without the others and without what they share."""
        alone = replace(self, name="", comment="", palette=(), earlier=(), later=())
        return (*self.earlier, alone, *self.later)

    @property
    def has_own_rules(self) -> bool:
        """Whether the open problem has a rule that a solid design cannot hold."""
        is_plain = all(
            each.least == each.most and not (each.groups or each.colours or each.is_distinct)
            for each in self.details
        )
        return not (is_plain and self.may_flip)

    def with_problems(self, problems: Sequence["Design"], number: int) -> "Design":
        """Replace the problems by others like those of `problems`, and open one."""
        return replace(
            problems[number - 1],
            name=self.name,
            comment=self.comment,
            palette=self.palette,
            earlier=tuple(problems[: number - 1]),
            later=tuple(problems[number:]),
        )

    def with_open(self, number: int) -> "Design":
        """Open one of the problems."""
        return self.with_problems(self.problems, number)

    def with_problem(self, other: "Design") -> "Design":
        """Put the open problem of another design in place of this one's."""
        problem = replace(other.problems[len(other.earlier)], problem_name=self.problem_name)
        return self.with_problems([*self.earlier, problem, *self.later], self.problem_number)

    def with_new_problem(self) -> "Design":
        """Add a copy of the open problem after the last, and open it."""
        problems = self.problems
        copy = replace(problems[len(self.earlier)], problem_name="")
        return self.with_problems([*problems, copy], len(problems) + 1)

    def without_problem(self) -> "Design":
        """Delete the open problem, which must not be the only one."""
        return self.with_problems(self.earlier + self.later, len(self.earlier) or 1)

    def with_details(self, piece: int, details: Details) -> "Design":
        """Change the details of a piece, or of the `TARGET`."""
        listed = self._all_details()
        listed[piece] = details
        return self.with_all_details(listed)

    def with_all_details(self, details: Iterable[Details]) -> "Design":
        """Change the details of the target and of every piece."""
        listed = list(details)
        while listed and listed[-1] == PLAIN:
            listed.pop()
        return replace(self, details=tuple(listed))

    def with_colour(self, piece: int, voxels: Set[Voxel], colour: int) -> "Design":
        """Colour some voxels of a loose piece or of the target. A colour that is new joins the palette."""
        design = self.with_palette_of(colour)
        return design.with_details(
            piece, self.details_of(piece).coloured(self.voxels_of(piece) & voxels, colour)
        )

    def with_palette_of(self, colours: int) -> "Design":
        """Add colours until there are so many. In every problem, each new one may lie on itself."""
        added = range(len(self.palette) + 1, colours + 1)
        if not added:
            return self
        pairs = {(colour, colour) for colour in added}
        problems = [replace(each, colour_pairs=each.colour_pairs | pairs) for each in self.problems]
        design = replace(self, palette=(*self.palette, *map(default_colour, added)))
        return design.with_problems(problems, self.problem_number)

    def voxels_of(self, piece: int) -> Voxels:
        """Return the voxels of a piece, or of the `TARGET`."""
        return self.target if piece == TARGET else self.pieces[piece - 1]

    def details_of(self, piece: int) -> Details:
        """Return the details of a piece, or of the `TARGET`."""
        return self.details[piece] if piece < len(self.details) else PLAIN

    def cells_of(self, piece: int) -> Cells:
        """Return the voxels of a piece or of the `TARGET`, each with its colour."""
        return self.details_of(piece).cells(self.voxels_of(piece))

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
            uncoloured = self.with_colour(piece, voxels, 0)
            return replace(uncoloured, target=self.target - voxels, optional=self.optional - voxels)
        if self.is_loose:
            return self.with_colour(piece, voxels, 0)._with_piece(piece, self.pieces[piece - 1] - voxels)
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
        added = replace(self, pieces=(*self.pieces, copy), axes=self.axes + self.axes[piece - 1 : piece])
        return added.with_details(len(added.pieces), self.details_of(piece)._replace(name=""))

    def with_mirrored(self, piece: int) -> "Design":
        """Replace a piece by its mirror image across x. If that overlaps another, it is set aside."""
        return self._with_image(piece, lambda voxel: (-voxel[0], voxel[1], voxel[2]))

    def with_turned(self, piece: int) -> "Design":
        """Give a piece or the target a quarter turn about z. If it then overlaps another, it is set aside."""
        return self._with_image(piece, lambda voxel: (-voxel[1], voxel[0], voxel[2]))

    def with_tipped(self, piece: int) -> "Design":
        """Do as `with_turned` does, but about x."""
        return self._with_image(piece, lambda voxel: (voxel[0], -voxel[2], voxel[1]))

    def with_block(self, piece: int, size: Voxel) -> "Design":
        """Make a piece or the target a whole block. In a solid it is set aside if it would overlap."""
        voxels = self.voxels_of(piece)
        emptied = self.without_voxels(piece, voxels)
        block = shifted(box_between(HOME, minus(size, (1, 1, 1))), bounds(voxels)[0] if voxels else HOME)
        if not self.is_loose and block & emptied.solid:
            block = _beside(block, emptied.solid)
        return emptied.with_voxels(piece, block)

    def with_layer_copied(self, piece: int, z: int, onto: int) -> "Design":
        """Make layer `onto` like layer `z`, in a whole solid, or in a loose piece or the target."""

        def copied(voxels: Voxels) -> Voxels:
            layer = {(x, y, onto) for x, y, height in voxels if height == z}
            return Voxels(voxel for voxel in voxels if voxel[2] != onto) | layer

        if not self.is_loose:
            return replace(self, pieces=tuple(map(copied, self.pieces)), locked=copied(self.locked))
        details = self.details_of(piece)
        kept = {(voxel, colour) for voxel, colour in details.colours if voxel[2] != onto}
        added = {((x, y, onto), colour) for (x, y, height), colour in details.colours if height == z}
        design = self.with_details(piece, details._replace(colours=frozenset(kept | added)))
        if piece == TARGET:
            return replace(design, target=copied(self.target), optional=copied(self.optional))
        return design._with_piece(piece, copied(self.voxels_of(piece)))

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
        details = self.details[:piece] + self.details[piece + 1 :]
        return replace(emptied, pieces=pieces, axes=axes).with_all_details(details)

    def with_axis(self, piece: int, axis: Axis) -> "Design":
        """Change the axis of a piece, in a design with fixed axes."""
        return replace(self, axes=(*self.axes[: piece - 1], axis, *self.axes[piece:]))

    def with_fixed_axes(self, are_fixed: bool) -> "Design":
        """Choose fixed axes or free moves. Each piece's first axis points away from the solid's middle."""
        return replace(self, axes=tuple(_outward(each, self.solid) for each in self.pieces if are_fixed))

    def check(self) -> None:
        """Raise `PuzzleError` if the design is over a limit, or contradicts itself."""
        problems = self.problems
        if len(problems) > limits.PROBLEMS:
            raise PuzzleError(_("A design can have up to {limit} problems.", limit=limits.PROBLEMS))
        if len(self.palette) > limits.COLOURS:
            raise PuzzleError(_("A design can have up to {limit} colours.", limit=limits.COLOURS))
        if sum(problem._checked_size for problem in problems) > limits.DESIGN_VOXELS:
            raise PuzzleError(_("A design can have up to {limit} voxels.", limit=limits.DESIGN_VOXELS))
        for problem in problems:
            used = (colour for details in problem.details for _voxel, colour in details.colours)
            if max(used, default=0) > len(self.palette):
                raise PuzzleError(_("The design is damaged."))

    @cached_property
    def _checked_size(self) -> int:
        """How many voxels the sets of the open problem hold. Raises `PuzzleError` as `check` does."""
        most_pieces = limits.BURRTOOLS_PIECES if self.is_loose else limits.PIECES
        if len(self.pieces) > most_pieces:
            raise PuzzleError(_("A design can have up to {limit} pieces.", limit=most_pieces))
        spaces = (self.target, *self.pieces) if self.is_loose else (self.solid,)
        for low, high in map(bounds, filter(None, spaces)):
            if max(minus(high, low)) > limits.GRID_SIDE or max(map(abs, low + high)) > _FARTHEST:
                raise PuzzleError(_("A design can be up to {limit} voxels a side.", limit=limits.GRID_SIDE))
        if self.is_loose:
            is_sound = not self.axes and not self.locked
        else:
            is_sound = not (self.target or self.has_own_rules) and len(self.solid) == sum(
                map(len, self.pieces)
            )
        has_axes_to_match = len(self.axes) in (0, len(self.pieces))
        marks_are_on_wood = self.optional <= self.target and self.locked <= self.solid
        details_fit = all(
            0 <= details.least <= details.most <= limits.COPIES
            and dict(details.colours).keys() <= self.voxels_of(piece)
            for piece, details in enumerate(self.details)
        )
        if not (self.pieces and is_sound and has_axes_to_match and marks_are_on_wood and details_fit):
            raise PuzzleError(_("The design is damaged."))
        colours = (details.colours for details in self.details)
        return sum(map(len, [self.target, self.optional, self.locked, *self.pieces, *colours]))

    def _all_details(self) -> list[Details]:
        return [self.details_of(piece) for piece in range(len(self.pieces) + 1)]

    def _with_image(self, piece: int, turn: Callable[[Voxel], Voxel]) -> "Design":
        """Turn or mirror a piece or the target, keeping the low corner of its box where it is."""
        voxels = self.voxels_of(piece)
        if not voxels:
            return self
        back = minus(bounds(voxels)[0], bounds(list(map(turn, voxels)))[0])

        def move(voxel: Voxel) -> Voxel:
            return plus(turn(voxel), back)

        image = Voxels(map(move, voxels))
        design = self.with_details(piece, self.details_of(piece).moved(move))
        if piece == TARGET:
            return replace(design, target=image, optional=Voxels(map(move, self.optional)))
        if not self.is_loose and image & (self.solid - voxels):
            image = _beside(image, self.solid)
        design = replace(design._with_piece(piece, image), locked=self.locked - voxels)
        return design.with_axis(piece, Axis(turn(self.axes[piece - 1].value))) if self.axes else design

    def _with_piece(self, piece: int, voxels: Voxels) -> "Design":
        return replace(self, pieces=(*self.pieces[: piece - 1], voxels, *self.pieces[piece:]))

    def _without_anywhere(self, voxels: Set[Voxel]) -> "Design":
        # A piece that is not touched stays the same object, whose hash the caches of meshes already know.
        pieces = (each if each.isdisjoint(voxels) else each - voxels for each in self.pieces)
        return replace(self, pieces=tuple(pieces))


def box_between(first: Voxel, last: Voxel) -> Voxels:
    """Return the voxels of the box that has two voxels at opposite corners."""
    xs, ys, zs = map(range, *bounds([first, last]))
    return Voxels(product(xs, ys, zs))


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
