"""A player's own model as a shape for the designer: a mesh, voxel art, or the outline of another puzzle."""

import os
from collections.abc import Iterator, Set
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.engine import limits
from burrwood.engine.interlock.generator.target_shape import FREE_SIDE, FREE_VOXELS, SIDE
from burrwood.engine.interlock.voxels import HOME, Voxel, bounds, minus, shifted
from burrwood.models.errors import PuzzleError
from burrwood.models.files import read_given
from burrwood.models.formats.model_files.outline import PUZZLE_FORMATS, read_outline
from burrwood.models.formats.model_files.triangles import GLTF_FORMATS, MESH_FORMATS, read_triangles
from burrwood.models.formats.model_files.vox import read_vox
from burrwood.models.geometry.voxelising.one_solid import fullness, parts_of, solid_shape, voxels_where
from burrwood.models.geometry.voxelising.sampling import Samples, Triangles, inside_and_surface, inside_closed
from burrwood.models.i18n import _

FORMATS = (*MESH_FORMATS, "vox")
FEWEST_VOXELS, MOST_VOXELS = limits.MESH_VOXELS  # the second is what fixed axes get unless asked for more
THINNEST = 3  # voxels; nothing thinner can hold together

_USUAL_FREE_VOXELS = 1_200  # more are allowed, but are slower to design and to play
_SAMPLES = 48  # along each side of a mesh's own box
_PLAIN_SAMPLES = 40  # along the longest side, in `_plain_solid`
_MOST_ART_SAMPLES = 128  # along a side of voxel art
_FLATTEST = 1e-3  # of a mesh's longest side; anything thinner is a sheet, with no solid to speak of
# A slender model is made stouter, by counting ever emptier voxels, until it has room for pieces to lock.
_BODY_SHARES = (0.5, 0.35, 0.2, 0.05)
_AMPLE_VOXELS = 84
_LEAST_LIKENESS = 0.75


class ModelShape(NamedTuple):
    """A model at one resolution."""

    voxels: frozenset[Voxel]  # connected, from the origin, with z up
    side: int  # the resolution: the voxels along the model's longest side
    is_coarse: bool  # whether much of the model's form was lost, and free moves would keep more


class Model:
    """A model that has been read from a file, and can be turned into voxels at any resolution.

    Raises `PuzzleError` if the file cannot be used. No file or address that it names is opened.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._form = path.suffix[1:].lower()
        self.usual_up = "y" if self._form in GLTF_FORMATS else "z"
        self._triangles: Triangles | None = None
        self._own_side: int | None = None  # of a model that is made of voxels already
        self._samples: tuple[Samples, Samples] | None = None
        self._plain: set[Voxel] | None = None
        outline = read_outline(path) if self._form in PUZZLE_FORMATS else None
        with self._naming_the_file():
            contents = self._read() if outline is None else np.array(sorted(outline))
            if not len(contents):
                raise PuzzleError(_("the file holds no faces of a mesh"))
            if self._form in MESH_FORMATS:
                self._take_triangles(contents)
            else:
                self._take_voxels(contents)

    def shape(self, free_moves: bool = False, side: int | None = None, up: str | None = None) -> ModelShape:
        """Return the model as voxels, with `side` along its longest side or as many as suit the rules.

        `up` is "x", "y" or "z" in the file's coordinates. Raises `PuzzleError` if `side` gives too many
        voxels for the rules, or too few for a puzzle.
        """
        side, voxels = self.voxelise(free_moves, side)
        is_coarse = not free_moves and self._likeness(voxels) < _LEAST_LIKENESS
        return ModelShape(self.stand_up(voxels, up), side, is_coarse)

    def voxelise(self, free_moves: bool, side: int | None = None) -> tuple[int, frozenset[Voxel]]:
        """Return just the resolution and the voxels that `shape` gives, standing the usual way up."""
        with self._naming_the_file():
            side, voxels = self._usual(free_moves) if side is None else (side, self._at(side, free_moves))
        return side, self.stand_up(voxels, None)

    def stand_up(self, voxels: Set[Voxel], up: str | None) -> frozenset[Voxel]:
        """Turn voxels that stand the usual way so that the file's axis `up` points up, at the origin."""
        if up is not None:
            in_file = {(x, z, -y) for x, y, z in voxels} if self.usual_up == "y" else voxels
            voxels = {{"x": (-z, y, x), "y": (x, -z, y), "z": (x, y, z)}[up] for x, y, z in in_file}
        return shifted(voxels, minus(HOME, bounds(voxels)[0]))

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            raise PuzzleError(f"{self.path}: {error}") from None

    def _read(self) -> NDArray[np.generic]:
        """Return the file's triangles, or its voxels."""
        if os.path.isdir(self.path) or self._form not in FORMATS:
            known = ", ".join(f".{each}" for each in (*FORMATS, *PUZZLE_FORMATS[:2]))
            raise PuzzleError(_("a mesh file's name must end in one of {known}", known=known))
        data = read_given(self.path, limits.MESH_BYTES)
        if not data:
            raise PuzzleError(_("the file is empty"))
        try:
            with np.errstate(all="ignore"):
                return read_vox(data) if self._form == "vox" else read_triangles(data, self._form)
        except PuzzleError:
            raise
        except Exception:  # Each reader fails in its own ways.
            raise _damaged() from None

    def _take_triangles(self, triangles: NDArray[np.generic]) -> None:
        """Keep a mesh with z up, centred, and scaled so that its longest side is 1."""
        points = triangles.reshape(-1, 3).astype(float)
        with np.errstate(all="ignore"):
            if self.usual_up == "y":
                points = points[:, [0, 2, 1]] * (1, -1, 1)
            extents = np.ptp(points, axis=0)
        if not np.isfinite(extents).all():
            raise _damaged()
        if extents.min() <= _FLATTEST * extents.max():
            raise _too_thin(FREE_SIDE)
        self._triangles = ((points - points.min(axis=0) - extents / 2) / extents.max()).reshape(-1, 3, 3)
        self._extents = extents / extents.max()

    def _take_voxels(self, voxels: NDArray[np.generic]) -> None:
        cells = voxels.astype(np.int64)
        cells -= cells.min(axis=0)
        cells //= 1 + cells.max() // _MOST_ART_SAMPLES
        filled = np.zeros(cells.max(axis=0) + 1, bool)
        filled[tuple(cells.T)] = True
        self._samples = filled, filled
        self._own_side = max(filled.shape)
        self._extents = np.divide(filled.shape, self._own_side)

    def _sampled(self) -> tuple[Samples, Samples]:
        """Return which samples of the model's own box are inside it, and which are inside or on it."""
        if self._samples is None:
            assert self._triangles is not None
            with np.errstate(all="ignore"):
                inside, surface = inside_and_surface(self._triangles / self._extents, _SAMPLES)
            self._samples = inside, inside | surface
        return self._samples

    def _usual(self, free_moves: bool) -> tuple[int, set[Voxel]]:
        """Return the resolution to use when none is asked for, and the voxels at it."""
        longest, most = _limits(free_moves)
        if self._own_side:  # Voxel art is kept as it is, or enlarged a whole number of times, if that fits.
            for side in range(self._own_side, longest + 1, self._own_side):
                if FEWEST_VOXELS <= len(voxels := self._solid(side)) <= most:
                    return side, voxels
        if not free_moves and (plain := self._plain_solid()):
            low, high = bounds(plain)
            return max(minus(high, low)), plain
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
        counts = np.maximum(THINNEST, np.rint(side * self._extents)).astype(int)
        filled, touched = (_shares(samples, counts) for samples in self._sampled())
        voxels: set[Voxel] = set()
        for least_share in _BODY_SHARES:
            voxels = solid_shape(filled if least_share == _BODY_SHARES[0] else touched, touched, least_share)
            if len(voxels) >= _AMPLE_VOXELS and _thickness(voxels) >= THINNEST:
                break
        return voxels if voxels and _thickness(voxels) >= THINNEST else set()

    def _plain_solid(self) -> set[Voxel]:
        """Return the largest part of the half-filled voxels of a closed, stout mesh, or else nothing.

        Fixed axes use this where it works, so that a seed goes on giving the same puzzle from such a mesh.
        """
        if self._plain is None:
            self._plain = set()
            if self._triangles is None or self._extents.min() <= 1 / SIDE:
                return self._plain
            with np.errstate(all="ignore"):
                inside = inside_closed(self._triangles, _PLAIN_SAMPLES)
            if inside is None or not inside.any():
                return self._plain
            for side in range(SIDE, 0, -1):
                walls = [_centred_walls(along, _PLAIN_SAMPLES / side) for along in np.nonzero(inside)]
                largest = next(iter(parts_of(voxels_where(fullness(inside, walls) >= 0.5))), set())
                if len(largest) <= MOST_VOXELS:
                    break
            if len(largest) >= FEWEST_VOXELS and _thickness(largest) >= THINNEST:
                self._plain = largest
        return self._plain

    def _likeness(self, voxels: Set[Voxel]) -> float:
        """Return the volume that the voxels share with the model, over that of both, once they are fitted."""
        cells = np.array(sorted(voxels))
        chosen = np.zeros(cells.max(axis=0) + 1, bool)
        chosen[tuple(cells.T)] = True
        model = _shares(self._sampled()[1], chosen.shape)
        return float(model[chosen].sum() / (chosen.sum() + model[~chosen].sum()))


def voxels_of(path: Path, free_moves: bool = False) -> frozenset[Voxel]:
    """Return a model's voxels at the usual resolution for the rules. Raises `PuzzleError`."""
    return Model(path).voxelise(free_moves)[1]


def _limits(free_moves: bool) -> tuple[int, int]:
    """Return the longest side and the most voxels that the designer takes."""
    return (FREE_SIDE, FREE_VOXELS) if free_moves else (SIDE, SIDE**3)


def _shares(samples: Samples, counts: NDArray[np.int_] | tuple[int, ...]) -> NDArray[np.float64]:
    """Return how full each voxel is, when the samples are divided into so many along each axis."""
    walls = [np.linspace(0, length, count + 1) for length, count in zip(samples.shape, counts, strict=True)]
    return fullness(samples, walls)


def _centred_walls(filled: NDArray[np.int_], pitch: float) -> NDArray[np.float64]:
    """Return the boundaries of a row of voxels `pitch` samples long, centred on the filled samples."""
    low = filled.min()
    high = filled.max() + 1
    count = max(1, round((high - low) / pitch))
    return np.asarray((low + high - count * pitch) / 2 + pitch * np.arange(count + 1))


def _thickness(voxels: set[Voxel]) -> int:
    low, high = bounds(voxels)
    return min(minus(high, low))


def _damaged() -> PuzzleError:
    return PuzzleError(_("the mesh is damaged, or needs another file"))


def _too_thin(side: int) -> PuzzleError:
    return PuzzleError(_("the mesh is too flat or thin for a puzzle of {side} voxels a side", side=side))
