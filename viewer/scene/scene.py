"""What there is to draw, as plain arrays. The renderer knows nothing else of the game.

Lengths are in voxels, and z points up. A placement is a 3 x 4 matrix: a rotation, then a translation in the
last column.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene.environments import STUDIO, Environment

Array = NDArray[Any]

# The columns of a surface's vertices. A vertex whose stamp place is (0, 0) has no ink on it.
POSITION = slice(0, 3)
NORMAL = slice(3, 6)
STAMP_PLACE = slice(6, 8)
VERTEX_COLUMNS = 8


class Surface(NamedTuple):
    """Triangles to draw.

    `vertices` has the columns POSITION, NORMAL and STAMP_PLACE. Each row of `faces` holds three indices into
    it, anticlockwise as seen from outside.
    """

    vertices: Array
    faces: Array

    def __add__(self, other: "Surface") -> "Surface":  # type: ignore[override]
        """Returns one surface with the triangles of both."""
        return merged([self, other])


def merged(surfaces: Sequence[Surface]) -> Surface:
    """Return one surface with the triangles of all of `surfaces`, of which there must be at least one."""
    firsts = np.cumsum([0] + [len(surface.vertices) for surface in surfaces])
    faces = [surface.faces + first for surface, first in zip(surfaces, firsts, strict=False)]
    vertices = np.concatenate([surface.vertices for surface in surfaces], dtype=np.float32)
    return Surface(vertices, np.concatenate(faces))


@dataclass(frozen=True, eq=False)
class SceneMesh:
    """One solid at two levels of detail. `coarse` may have fewer triangles, and is used in drafts.

    Meshes are compared by identity, and each is sent to the GPU once. Keep a mesh from frame to frame
    rather than making an equal one.
    """

    fine: Surface
    coarse: Surface

    @cached_property
    def box_corners(self) -> Array:
        """The eight corners of the mesh's bounding box."""
        points = self.fine.vertices[:, POSITION] if len(self.fine.vertices) else np.zeros((1, 3))
        return np.array(list(product(*zip(points.min(axis=0), points.max(axis=0), strict=True))))


_NO_SURFACE = Surface(np.zeros((0, VERTEX_COLUMNS), np.float32), np.zeros((0, 3), int))
NO_MESH = SceneMesh(_NO_SURFACE, _NO_SURFACE)


class Batch(NamedTuple):
    """Wooden instances of one mesh, drawn in one call. Each has a placement and a `woods.material`."""

    shape: SceneMesh
    placements: Array
    woods: Array
    unseen: SceneMesh | None = None  # more of the same part: not drawn, and picked where there is no wood


class Ghost(NamedTuple):
    """Translucent instances of one mesh. They cast no shadow and cannot be picked.

    Only a ghost's nearest surface is drawn, so it reads as one solid however tangled it is. Consecutive
    ghosts of one colour count as one. To show a ghost inside another, list the inner one first.
    Wood that lies flush with a ghost hides it.
    """

    shape: SceneMesh
    placements: Array
    colour: Colour  # an opacity of 60 to 120 suits most uses


class Scene(NamedTuple):
    """Everything in one picture, apart from the camera and the interface."""

    batches: Sequence[Batch]
    table: float  # the height of the table's top
    centre: Array  # with `radius`, a sphere round all the wood; shadows are cast only from within it
    radius: float
    marks: Array  # made by the functions of marks.py
    ghosts: Sequence[Ghost] = ()
    environment: Environment = STUDIO
    table_brightness: float = 1.0

    @property
    def key(self) -> object:
        """A value that is equal for scenes that look the same but for their marks."""
        batches = [(each.shape, each.placements.tobytes(), each.woods.tobytes()) for each in self.batches]
        ghosts = [(ghost.shape, ghost.colour, ghost.placements.tobytes()) for ghost in self.ghosts]
        return batches, ghosts, self.backdrop_key

    @property
    def backdrop_key(self) -> object:
        """A value that is equal for scenes whose table and lights are the same."""
        return self.table, self.environment, self.table_brightness


def placed_at(positions: Array) -> Array:
    """Return placements that move to `positions` without turning."""
    placements = np.zeros((len(positions), 3, 4))
    placements[:, :, :3] = np.eye(3)
    placements[:, :, 3] = positions
    return placements


def unit(vectors: Array) -> Array:
    """Return the vectors along the last axis scaled to length 1. A zero vector stays zero."""
    lengths: Array = np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return vectors / lengths
