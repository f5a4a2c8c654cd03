"""A player's own model as a shape for the designer: a mesh, voxel art, or the outline of another puzzle."""

import os
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from burrwood.engine import limits
from burrwood.engine.interlock.generator.target_shape import FREE_SIDE, FREE_VOXELS, SIDE
from burrwood.engine.interlock.voxels import HOME, Voxel, bounds, minus, shifted
from burrwood.models.errors import PuzzleError
from burrwood.models.files import read_given
from burrwood.models.formats import table
from burrwood.models.formats.model_files.contents import MeshFile, ModelFile, VoxelFile
from burrwood.models.generation.left_out import left_out_notice
from burrwood.models.generation.outline import read_outline
from burrwood.models.generation.way_up import way_up
from burrwood.models.geometry.voxelising import objects
from burrwood.models.geometry.voxelising.objects import ModelObject
from burrwood.models.geometry.voxelising.one_solid import fullness, solid_shape
from burrwood.models.geometry.voxelising.sampling import Body, Samples
from burrwood.models.i18n import _
from burrwood.models.text import plain_text

FEWEST_VOXELS, MOST_VOXELS = limits.MESH_VOXELS  # the second is what fixed axes get unless asked for more
THINNEST = 3  # voxels; nothing thinner can hold together

_USUAL_FREE_VOXELS = 1_200  # more are allowed, but are slower to design and to play
_FARTHEST = 1e30  # of any coordinate, so that no area or volume overflows
_FLATTEST = 1e-3  # of a mesh's longest side; anything thinner is a sheet, with no solid to speak of
# A slender model is made stouter, by counting ever emptier voxels, until it has room for pieces to lock.
_BODY_SHARES = (0.5, 0.35, 0.2, 0.05)
_AMPLE_VOXELS = 84
_LEAST_LIKENESS = 0.75
_NAME_LENGTH = 30  # of an object


class ModelShape(NamedTuple):
    """A model at one resolution."""

    voxels: frozenset[Voxel]  # connected, from the origin, with z up
    side: int  # the resolution: the voxels along the model's longest side
    is_coarse: bool  # whether much of the model's form was lost, and free moves would keep more


class Model:
    """One object of a file, which can be turned into voxels at any resolution.

    `choice` is its number, counting from 1 at the largest, or the word for all of them together. `objects`
    describes each, and `left_out` those not taken. Raises `PuzzleError` if the file cannot be used. No file
    or address that it names is opened.
    """

    def __init__(self, path: Path, choice: int | str = 1) -> None:
        self.path = path
        self.left_out: list[str] = []
        outline = read_outline(path) if path.suffix.lower() in table.PUZZLE_ENDINGS else None
        with self._naming_the_file():
            contents = _read(path) if outline is None else VoxelFile(np.array(sorted(outline), np.int32))
            found, all_together = _objects_of(contents)
            self.usual_up = "z"
            if isinstance(contents, MeshFile):
                self.usual_up = (
                    contents.up if contents.is_up_certain else way_up(contents.bodies, contents.up)
                )
            if outline is not None:
                found = [all_together()]
            self.objects = [_description(number, each) for number, each in enumerate(found, 1)]
            if isinstance(choice, str):
                self._object = all_together()
            elif choice <= len(found):
                self._object = found[choice - 1]
                self.left_out = self.objects[: choice - 1] + self.objects[choice:]
            else:
                raise PuzzleError(
                    _("there is no object {number}; the file holds {count}", number=choice, count=len(found))
                )
            if not self._object.is_voxels and min(self._object.size) <= _FLATTEST * max(self._object.size):
                raise PuzzleError(_("the mesh is flat, so it has no solid to make a puzzle of"))

    def shape(self, free_moves: bool = False, side: int | None = None, up: str | None = None) -> ModelShape:
        """Return the model as voxels, with `side` along its longest side or as many as suit the rules.

        `up` is "x", "y" or "z" in the file's coordinates. Raises `PuzzleError` if `side` gives too many
        voxels for the rules, or too few for a puzzle.
        """
        with self._naming_the_file():
            side, solid = self._usual(free_moves) if side is None else (side, self._at(side, free_moves))
        voxels = self.stand_up(solid, None)
        is_coarse = not free_moves and self._likeness(voxels) < _LEAST_LIKENESS
        return ModelShape(self.stand_up(voxels, up), side, is_coarse)

    def stand_up(self, voxels: Set[Voxel], up: str | None) -> frozenset[Voxel]:
        """Turn voxels that stand the usual way so that the file's axis `up` points up, at the origin."""
        if up is not None:
            in_file = {(x, z, -y) for x, y, z in voxels} if self.usual_up == "y" else voxels
            voxels = {{"x": (-z, y, x), "y": (x, -z, y), "z": (x, y, z)}[up] for x, y, z in in_file}
        return shifted(voxels, minus(HOME, bounds(voxels)[0]))

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            with np.errstate(all="ignore"):  # A file may hold any numbers, and faces with no area.
                yield
        except PuzzleError as error:
            others = f". {left_out_notice(self.left_out)}" if self.left_out else ""
            raise PuzzleError(f"{self.path}: {error}{others}") from None

    @cached_property
    def _samples(self) -> tuple[Samples, Samples]:
        """Which samples of the object's own box are inside it, and which are inside or on it, with z up."""
        filled, touched = self._object.sample()
        if self.usual_up == "y":
            return np.rot90(filled, axes=(1, 2)), np.rot90(touched, axes=(1, 2))
        return filled, touched

    @cached_property
    def _proportions(self) -> list[float]:
        """The sides of the object's box with z up, as shares of the longest."""
        x, y, z = self._samples[0].shape if self._object.is_voxels else self._object.size
        return [side / max(x, y, z) for side in ((x, z, y) if self.usual_up == "y" else (x, y, z))]

    def _usual(self, free_moves: bool) -> tuple[int, set[Voxel]]:
        """Return the resolution to use when none is asked for, and the voxels at it."""
        longest, most = _limits(free_moves)
        if self._object.is_voxels:  # It is kept as it is, or enlarged a whole number of times, if that fits.
            own_side = max(self._samples[0].shape)
            for side in range(own_side, longest + 1, own_side):
                if FEWEST_VOXELS <= len(voxels := self._solid(side)) <= most:
                    return side, voxels
        for side in range(longest, THINNEST, -1):
            voxels = self._solid(side)
            if len(voxels) <= (_USUAL_FREE_VOXELS if free_moves else MOST_VOXELS):
                break
        if len(voxels) < FEWEST_VOXELS:
            raise _too_thin(side)
        return side, voxels

    def _at(self, side: int, free_moves: bool) -> set[Voxel]:
        longest, most = _limits(free_moves)
        if not THINNEST < side <= longest:
            raise PuzzleError(
                _(
                    "a model can have {least} to {fixed} voxels a side, or up to {free} under free moves",
                    least=THINNEST + 1,
                    fixed=SIDE,
                    free=FREE_SIDE,
                )
            )
        voxels = self._solid(side)
        if len(voxels) > most:
            fitting = next(each for each in range(side, 0, -1) if len(self._solid(each)) <= most)
            raise PuzzleError(
                _(
                    "{side} a side makes {count} voxels, over the limit of {limit}; at most {most} fit",
                    side=side,
                    count=len(voxels),
                    limit=most,
                    most=fitting,
                )
            )
        if len(voxels) < FEWEST_VOXELS:
            raise _too_thin(side)
        return voxels

    def _solid(self, side: int) -> set[Voxel]:
        """Return the voxels of a grid that just covers the model, which is stretched where it is too thin."""
        counts = [max(THINNEST, round(side * share)) for share in self._proportions]
        filled, touched = (fullness(samples, counts) for samples in self._samples)
        voxels: set[Voxel] = set()
        for least_share in _BODY_SHARES:
            voxels = solid_shape(filled if least_share == _BODY_SHARES[0] else touched, touched, least_share)
            if len(voxels) >= _AMPLE_VOXELS and _thickness(voxels) >= THINNEST:
                break
        return voxels if voxels and _thickness(voxels) >= THINNEST else set()

    def _likeness(self, voxels: Set[Voxel]) -> float:
        """Return the volume that the voxels share with the model, over that of both, once they are fitted."""
        cells = np.array(sorted(voxels))
        chosen = np.zeros(cells.max(axis=0) + 1, bool)
        chosen[tuple(cells.T)] = True
        model = fullness(self._samples[1], chosen.shape)
        return float(model[chosen].sum() / (chosen.sum() + model[~chosen].sum()))


def _read(path: Path) -> ModelFile:
    named = table.by_ending(path)
    if not (named and named.model) or os.path.isdir(path):
        known = table.endings_text(lambda each: each.model or each.reader)
        raise PuzzleError(_("a mesh file's name must end in one of {known}", known=known))
    data = read_given(path, limits.MESH_BYTES)
    if not data:
        raise PuzzleError(_("the file is empty"))
    return named.model(data)


def _objects_of(contents: ModelFile) -> tuple[list[ModelObject], Callable[[], ModelObject]]:
    """Return a file's separate objects, and a function that makes one object of them all."""
    if isinstance(contents, VoxelFile):
        return objects.art_objects(contents.voxels), partial(objects.whole_art, contents.voxels)
    _check_meshes(contents.bodies)
    found = [each for each in objects.mesh_objects(contents.bodies) if any(each.size)]
    if not found:
        raise PuzzleError(_("the negative parts cut all of the model away"))
    return found, partial(objects.whole_mesh, contents.bodies)


def _check_meshes(bodies: Sequence[Body]) -> None:
    meshes = (mesh for body in bodies for mesh in (body.triangles, body.cutters))
    if not all((np.abs(mesh) < _FARTHEST).all() for mesh in meshes):
        raise PuzzleError(_("a coordinate of the mesh is not a number, or is far too large"))
    if not any((body.triangles != body.triangles[:, :1]).any() for body in bodies):
        raise PuzzleError(_("the file holds no faces of a mesh"))


def _description(number: int, each: ModelObject) -> str:
    """Return an object's number, name and size, such as "2: lid (40 × 40 × 5)"."""
    size = " × ".join(f"{float(f'{side:.3g}'):g}" for side in each.size)
    name = plain_text(each.name[:_NAME_LENGTH])
    return f"{number}: {name} ({size})" if name else f"{number} ({size})"


def _limits(free_moves: bool) -> tuple[int, int]:
    """Return the longest side and the most voxels that the designer takes."""
    return (FREE_SIDE, FREE_VOXELS) if free_moves else (SIDE, SIDE**3)


def _thickness(voxels: set[Voxel]) -> int:
    low, high = bounds(voxels)
    return min(minus(high, low))


def _too_thin(side: int) -> PuzzleError:
    return PuzzleError(_("the model is too thin for a puzzle of {side} voxels a side", side=side))
