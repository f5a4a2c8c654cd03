"""Redraws only the tiles that a move has damaged, which keeps a software renderer's moves sharp."""

import math

from pyglet import gl

from burrwood.viewer.gl import damage, passes
from burrwood.viewer.gl.gpu import begin_overlay
from burrwood.viewer.gl.quality import QualityGovernor
from burrwood.viewer.gl.render_targets import RenderTargets, TargetPool
from burrwood.viewer.gl.stage import Instances, Stage
from burrwood.viewer.gl.tiles import TILE, Region
from burrwood.viewer.scene.scene import Array, Scene

_MOST_THOROUGH_TRIANGLES = 8_000  # with more, as on a peg board, a frame has no time for further tiles
_MOST_NEW_TRIANGLES = 5_000  # a patch shades fine meshes, and a large puzzle that is cut has more


class Patcher:
    """Keeps up to date a full-size picture that now shows `stage`, for as long as the camera is still."""

    def __init__(self, stage: Stage, targets: RenderTargets, pool: TargetPool) -> None:
        self.targets = targets
        width, height = (math.ceil(side * damage.PROBE_SAMPLES / TILE) for side in targets.size)
        self.probe = pool.probe((width, height))
        self._scene = stage.scene
        is_thorough = sum(each.triangles(fine=True) for each in stage.solids) < _MOST_THOROUGH_TRIANGLES
        self._tracker = damage.DamageTracker(self._survey(stage), is_thorough)

    def patch(self, stage: Stage, governor: QualityGovernor) -> bool:
        """Draw what differs in a new stage, if that is quick. Return whether it was."""
        if _new_triangles(self._scene, stage) > _MOST_NEW_TRIANGLES:
            return False
        mask = self._tracker.take(self._survey(stage))
        if not governor.can_patch(int(mask.sum()) * TILE**2):
            return False
        if mask.any():
            region = Region(mask, self.targets.size)
            passes.finish(passes.run((*passes.SHADING, passes.resolve), stage, self.targets, region))
        self._scene = stage.scene
        return True

    def _survey(self, stage: Stage) -> Array:
        """Run the passes that cover the whole scene, and return the probe that damage.py describes."""
        targets = self.targets
        passes.finish(passes.run(passes.SURVEY, stage, targets))
        stage.use(targets.shadow_map, targets.geometry)
        self.probe.bind()
        begin_overlay(blend=False)
        step = TILE / damage.PROBE_SAMPLES * targets.geometry.size[0] / targets.size[0]
        stage.resources.cover("visibility.frag", sampleStep=step)

        gl.glColorMask(False, False, True, True)  # the light stays in red and green
        gl.glClearColor(0, 0, 0, 0)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_CULL_FACE)
        stage.resources.program("mesh.vert", "moved.frag").use(targetSize=self.probe.size)
        moved = damage.moved_instances(self._scene, stage.scene)
        stage.draw([Instances.of(shape, placements) for shape, placements in moved], fine=False)
        gl.glColorMask(True, True, True, True)
        return self.probe.read()[::-1]


def _new_triangles(before: Scene, stage: Stage) -> int:
    known = {batch.shape for batch in before.batches}
    return sum(each.triangles(fine=True) for each in stage.solids if each.shape not in known)
