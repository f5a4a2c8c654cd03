"""What there is to draw, as plain arrays. The renderer knows nothing else of the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Surface(NamedTuple):
    """Triangles to draw. A vertex is a position (3), a normal (3) and a place on the stamp sheet (2)."""

    vertices: Array
    faces: Array

    def __add__(self, other: "Surface") -> "Surface":  # type: ignore[override]
        faces = np.concatenate([self.faces, other.faces + len(self.vertices)])
        return Surface(np.concatenate([self.vertices, other.vertices]), faces)


@dataclass(frozen=True, eq=False)
class SceneMesh:
    """One solid. `coarse` has fewer triangles, for drafts."""

    fine: Surface
    coarse: Surface


class Batch(NamedTuple):
    """Copies of one shape, drawn in one call. Each has a 3 x 4 placement and a row from `woods.cut`."""

    shape: SceneMesh
    placements: Array
    woods: Array
    glass: bool = False


class Scene(NamedTuple):
    batches: Sequence[Batch]
    table: float  # its height
    centre: Array  # of a sphere round everything, for the light
    radius: float
    marks: Array

    @property
    def key(self) -> object:
        """Equal for scenes whose wood looks the same. Marks are drawn over it afresh in each frame."""
        return [(batch.shape, batch.glass, batch.placements.tobytes()) for batch in self.batches], self.table


def placed_at(positions: Array) -> Array:
    """Placements that shift without turning."""
    placements = np.zeros((len(positions), 3, 4))
    placements[:, :, :3] = np.eye(3)
    placements[:, :, 3] = positions
    return placements


def unit(vectors: Array) -> Array:
    lengths: Array = np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return vectors / lengths
