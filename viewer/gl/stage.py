"""A scene made ready for the passes to draw."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from burrwood.viewer.gl import tiles
from burrwood.viewer.gl.gpu import Framebuffer
from burrwood.viewer.gl.lighting import ONLY_SAMPLE, Sample, frame_uniforms
from burrwood.viewer.gl.render_resources import INSTANCE, BakedTable, RenderResources
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import NO_MESH, Array, Scene, SceneMesh

_TRIANGLES_A_STEP = 20_000
_PLACEMENT_FLOATS = 12


class Instances(NamedTuple):
    """A mesh, and for each of its instances a row of floats in the layout of INSTANCE."""

    shape: SceneMesh
    rows: Array

    @classmethod
    def of(cls, shape: SceneMesh, placements: Array, materials: Array | None = None) -> "Instances":
        """Return the instances at `placements`."""
        rows = np.zeros((len(placements), INSTANCE.itemsize // 4), np.float32)
        rows[:, :_PLACEMENT_FLOATS] = placements.reshape(-1, _PLACEMENT_FLOATS)
        if materials is not None and len(materials):
            rows[:, _PLACEMENT_FLOATS:] = np.frombuffer(materials.tobytes(), np.float32).reshape(
                len(materials), -1
            )
        return cls(shape, rows)

    @property
    def placements(self) -> Array:
        """Where each instance is."""
        return self.rows[:, :_PLACEMENT_FLOATS].reshape(-1, 3, 4)

    def triangles(self, fine: bool) -> int:
        """Return how many triangles all the instances have."""
        return len((self.shape.fine if fine else self.shape.coarse).faces) * len(self.rows)


class Stage:
    """One scene, seen in one view, for one sample. Making a stage is cheap, and each frame has its own."""

    def __init__(
        self, resources: RenderResources, scene: Scene, view: View, sample: Sample = ONLY_SAMPLE
    ) -> None:
        self.resources = resources
        self.scene = scene
        self.view = view
        self.solids = [
            Instances.of(batch.shape, batch.placements, batch.woods)
            for batch in scene.batches
            if batch.shape is not NO_MESH
        ]
        self._uniforms = frame_uniforms(scene, view, sample)
        resources.keep_meshes({each.shape for each in self.solids} | {each.shape for each in scene.ghosts})

    @property
    def table(self) -> BakedTable:
        """The texture of the scene's table."""
        return self.resources.table(self.scene.environment.top)

    def use(self, *sources: Framebuffer) -> None:
        """Give the shaders this stage's uniforms and the textures of `sources`."""
        self.resources.frame_uniforms.fill(self._uniforms)
        for source in sources:
            source.bind_textures()

    def draw(self, meshes: Sequence[Instances], fine: bool) -> None:
        """Draw meshes with the current program."""
        for shape, rows in meshes:
            self.resources.mesh(shape, fine).draw(rows)

    def solids_in(self, region: tiles.Region) -> list[Instances]:
        """Return the instances of wood that may show in a region."""
        if region.is_whole:
            return self.solids
        solids = []
        for (shape, rows), boxes in zip(self.solids, self.screen_boxes, strict=True):
            overlaps = (boxes[:, None, :2] < region.shares[:, 2:]) & (
                boxes[:, None, 2:] > region.shares[:, :2]
            )
            shows = np.asarray(overlaps.all(axis=2)).any(axis=1)
            if shows.any():
                solids.append(Instances(shape, rows if shows.all() else rows[shows]))
        return solids

    @cached_property
    def screen_boxes(self) -> list[Array]:
        """For each of `solids`, the box round each instance, in shares of the picture."""
        return [tiles.screen_boxes(each.shape, each.placements, self.view) for each in self.solids]


def in_steps(meshes: Sequence[Instances], fine: bool) -> Iterator[list[Instances]]:
    """Split meshes into groups that have few enough triangles to be drawn in one step."""
    group: list[Instances] = []
    triangles = 0
    for mesh in meshes:
        if triangles > _TRIANGLES_A_STEP:
            yield group
            group = []
            triangles = 0
        group.append(mesh)
        triangles += mesh.triangles(fine)
    yield group
