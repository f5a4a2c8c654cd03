"""Drives the real renderer through some scenarios, and pickles what it saw to standard output.

tests/window/test_rendering.py runs this in a process of its own, and judges the results.
"""

import itertools
import pickle
import sys
import time
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from support.rendering import OffScreenGame

# isort: split
from pyglet import gl

from burrwood.models import load
from burrwood.models.geometry.species import MAPLE, PADAUK, WENGE
from burrwood.viewer.gl import passes, pictures
from burrwood.viewer.gl.exposure import expose
from burrwood.viewer.gl.gpu import Framebuffer
from burrwood.viewer.gl.painter import Painter
from burrwood.viewer.gl.quality import LEVELS, PATCH, STILL, QualityGovernor, StillPlan
from burrwood.viewer.gl.render_resources import RenderResources
from burrwood.viewer.gl.render_targets import TargetPool
from burrwood.viewer.gl.stage import Stage
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.environments import CHAPTER_ENVIRONMENTS, STUDIO, environment_for
from burrwood.viewer.scene.scene import Batch, Ghost, Scene, placed_at
from burrwood.viewer.scene.voxel_mesh import voxel_mesh
from burrwood.viewer.ui.canvas import Canvas, InputState

SIZE = (490, 310)  # not a whole number of tiles
SMALL = (96, 96)
ORIGIN = placed_at(np.zeros((1, 3)))


def kind_of_frame(game):
    quality = game.renderer.shown.quality
    return "patch" if quality == PATCH else "whole" if quality.fine else "draft"


@patch.object(QualityGovernor, "record_frame", lambda *_frame: None)  # whatever this machine's speed
def a_move(puzzle):
    """Play the first move in software with a still camera, come to rest, and then turn the camera."""
    game = OffScreenGame(puzzle, SIZE, in_software=True)
    game.rest(game.poses[0])
    seen = {"before": game.pixels(), "frames": [], "qualities": set()}
    for pose in (*game.frames_of_move(0)[::3], game.poses[1]):
        game.show(pose)
        seen["frames"].append(game.pixels())
        seen["qualities"].add(kind_of_frame(game))
    game.rest(game.poses[1])
    seen["after"] = game.pixels()
    game.look(0.01)
    game.show(game.poses[1])
    seen["turning"] = kind_of_frame(game)
    seen["draft"] = game.pixels()
    return seen


def on_a_gpu():
    """Play a move and come to rest by the GPU's path, on a display that makes each frame wait 1,000 s."""
    game = OffScreenGame("interlock-3", (240, 150), in_software=False)
    game.show(game.poses[0])
    seen = {"qualities": set(), "waits": 0}
    clock = SimpleNamespace(lost=0)
    real_clock = time.perf_counter
    with (
        patch.object(time, "perf_counter", lambda: real_clock() + clock.lost),
        patch.object(QualityGovernor, "record_frame") as record_frame,
    ):
        for pose in game.frames_of_move(0)[:3]:
            gl.glFinish()
            clock.lost += 1000
            with patch.object(gl, "glFinish") as finish, patch.object(gl, "glReadPixels") as read:
                game.show(pose)
            seen["waits"] += finish.call_count + read.call_count
            seen["qualities"].add(kind_of_frame(game))
        seen["frame times"] = [call.args[0] for call in record_frame.call_args_list]
        seen["settling"] = game.rest(game.poses[1])
    return seen


def at_each_level(resources):
    """Return a moving frame at each level that differs in a small picture, and the photograph."""
    game = OffScreenGame("interlock-6", (200, 125), solve=False)
    scene = game.presenter.scene(game.poses[0])
    stage = Stage(resources, scene, game.view)
    passes.finish(stage.table.bake())
    frames = []
    with closing(TargetPool()) as pool:
        for quality in (LEVELS[0][0], LEVELS[2][0], LEVELS[1][0]._replace(light_pixels=200 * 125 / 9)):
            targets = pool.targets(game.size, quality)
            passes.finish(passes.run(passes.FRAME, stage, targets))
            frames.append(targets.picture.read())
    return frames, shoot(resources, scene._replace(marks=marks.joined([])), game.view)


def block(wood, low, high):
    """Return a batch of one block of wood that has no grain."""
    voxels = {tuple(np.add(low, cell)) for cell in np.ndindex(*np.subtract(high, low))}
    plain = wood._replace(late=wood.early, pores=0, rays=0)
    return Batch(voxel_mesh(voxels), ORIGIN, woods.material(plain, 1, np.zeros(3), np.eye(3)[0])[None])


def shadow_edges(resources):
    """Return, for a key light ever lower over a floor, the brightness along and across a wall's shadow."""
    floor = block(MAPLE, (-9, -9, -1), (9, 9, 0))
    view = View(Angles(0, 90), np.array([1, 0, 0]), 16, SMALL, Rect(0, 0, *SMALL))
    seen = {}
    for elevation, foot in ((45, -1), (25, -2), (14, -3)):
        light = STUDIO._replace(key_bearing=-90, key_elevation=elevation)
        batches = [floor, block(MAPLE, (foot - 1, -9, 0), (foot, 9, 1))]
        scene = Scene(batches, -1, np.zeros(3), 13, marks.joined([]), environment=light)
        seen[elevation] = shoot(resources, scene, view)[24:72, 28:, 1]
    return seen


def corners(resources):
    """Return the colour of a pale floor at the foot of a sunlit wall of each wood, and with no wall."""
    floor = block(MAPLE, (-5, -5, -1), (5, 5, 0))
    view = View(Angles(0, 45), np.zeros(3), 12, SMALL, Rect(0, 0, *SMALL))
    light = STUDIO._replace(key_bearing=0)
    seen = {}
    for name, wood in (("red", PADAUK), ("black", WENGE), ("none", None)):
        batches = [floor, block(wood, (-5, 0, 0), (5, 1, 3))] if wood else [floor]
        scene = Scene(batches, -1, np.zeros(3), 8, marks.joined([]), environment=light)
        seen[name] = shoot(resources, scene, view)[50:53, 40:56].mean(axis=(0, 1))
    return seen


def wall(ghosts=(), scene_marks=(), depth=4):
    """Return a scene of a dark block whose front is at y = 0, and a view straight at it."""
    voxels = {(x, y, z) for x in (-1, 0) for y in range(depth) for z in (-1, 0)}
    material = woods.material(WENGE, 1, np.zeros(3), np.ones(3))
    batches = [Batch(voxel_mesh(voxels), ORIGIN, material[None])] if depth else []
    scene = Scene(batches, -1, np.zeros(3), 5, marks.joined(scene_marks), ghosts)
    return scene, View(Angles(0, 0), np.zeros(3), 12, SMALL, Rect(0, 0, *SMALL))


def shoot(resources, scene, view):
    return np.asarray(next(pictures.photograph(resources, [scene], view)), dtype=int)


def middle_of(resources, scene, view):
    return shoot(resources, scene, view)[44:52, 44:52].mean()


def marks_at_depths(resources):
    """Return the brightness of a white patch in front of the block, ever deeper in it, and with none."""
    across, _into, up = np.eye(3)
    patches = [
        marks.patches(np.array([(-0.5, y, -0.5)]), across, up, (255,) * 4, 0.3, 2.5) for y in (-0.1, 0.9, 3)
    ]
    return [middle_of(resources, *wall(scene_marks=each)) for each in (*([patch] for patch in patches), [])]


def ghost_brightness(resources):
    def cubes(*depths):
        return [
            Ghost(voxel_mesh({(x, y, z) for x in (-1, 0) for z in (-1, 0)}), ORIGIN, (255, 255, 255, 90))
            for y in depths
        ]

    return {
        "nothing": middle_of(resources, *wall(depth=0)),
        "one": middle_of(resources, *wall(cubes(0), depth=0)),
        "one behind another": middle_of(resources, *wall(cubes(2, 0), depth=0)),
        "wood": middle_of(resources, *wall()),
        "flush with wood": middle_of(resources, *wall(cubes(0))),
    }


def tables(resources):
    """Return a picture of one bare table of each pattern, by the pattern's name."""
    scene, _view = wall(depth=0)
    view = View(Angles(0, 60), np.zeros(3), 12, SMALL, Rect(0, 0, *SMALL))
    by_pattern = {environment.top.pattern.name: environment for environment in CHAPTER_ENVIRONMENTS}
    return {
        name: (each.top.colour, shoot(resources, scene._replace(environment=each), view))
        for name, each in by_pattern.items()
    }


def pale_ghost_on_each_table(resources):
    """Return for each table a picture of it bare, and one with a pale ghost on it."""
    view = View(Angles(30, 30), np.ones(3), 12, (64, 64), Rect(0, 0, 64, 64))
    ghost = Ghost(voxel_mesh(set(np.ndindex(2, 2, 2))), ORIGIN, (255, 248, 236, 112))
    seen = {}
    with closing(TargetPool()) as pool:
        targets = pool.targets((64, 64), LEVELS[-1][0])
        for environment in (STUDIO, *CHAPTER_ENVIRONMENTS):
            for ghosts in ([], [ghost]):
                scene = Scene([], 0, np.ones(3), 3, marks.joined([]), ghosts, environment)
                passes.finish(passes.run(passes.FRAME, Stage(resources, scene, view), targets))
                seen.setdefault(environment, []).append(targets.picture.read().astype(int))
    return seen


def far_and_near(resources):
    """Return the brightness of a block in the middle of the light, and of one far behind it."""
    view = View(Angles(0, 20), np.zeros(3), 30, SMALL, Rect(0, 0, *SMALL))
    seen = []
    for y in (0, 28):
        scene = Scene([block(MAPLE, (-3, y, 0), (3, y + 1, 3))], 0, np.zeros(3), 30, marks.joined([]))
        column, row = view.project(np.array([0, y, 1.5])).astype(int)
        seen.append(shoot(resources, scene, view)[row, column].mean())
    return seen


def in_bands_and_whole(resources):
    scene, view = wall()
    results = []
    for bands in (3, 1):
        with closing(TargetPool()) as pool:
            targets = pool.targets(SMALL, STILL)
            plan = StillPlan(STILL, 2, bands)
            passes.finish(expose(Stage(resources, scene, view), plan, targets, pool.mean(SMALL)))
            results.append(targets.picture.read().astype(int))
    return results


def with_sample_limit(resources, limit):
    """Return the most samples that are asked of a driver with this limit, and the picture."""
    with (
        patch.object(gl, "glGetIntegerv", lambda _name, result: setattr(result, "value", limit)),
        patch.object(
            gl, "glRenderbufferStorageMultisample", wraps=gl.glRenderbufferStorageMultisample
        ) as store,
        closing(TargetPool()) as pool,
    ):
        targets = pool.targets(SMALL, LEVELS[0][0])
        passes.finish(passes.run(passes.FRAME, Stage(resources, *wall()), targets))
        return max(call.args[1] for call in store.call_args_list), targets.picture.read()


def thumbnail(resources):
    """Return the number of steps that a thumbnail takes after one was cancelled, it, and a photograph."""
    puzzle = load("interlock-3")
    store = SimpleNamespace(wanted={"key": puzzle})
    store.supply = lambda key, picture: (store.wanted.pop(key), setattr(store, "picture", picture))
    renderer = pictures.ThumbnailRenderer(store, lambda: resources)
    renderer.advance()
    renderer.cancel()
    steps = 0
    with patch.object(time, "perf_counter", itertools.count().__next__):  # as on a very slow machine
        while store.wanted:
            renderer.advance()
            steps += 1
    presenter = presenter_for(puzzle.rules)
    poses = [presenter.pose([puzzle.rules.start])]
    (scene,), view = pictures.compose(presenter, poses, environment_for(puzzle.id), (288, 180))
    return steps, store.picture.reduce(2), shoot(resources, scene, view)


def much_new_text():
    """Return one interface, each frame while a slow machine rasters another, and that drawn at once."""
    screen = Framebuffer(SMALL)
    canvases = [Canvas(SMALL, InputState()) for _ in range(2)]
    canvases[0].text("old", 4, 10)
    for line in range(4):
        canvases[1].text(f"new {line}", 4, 10 + 20 * line)

    def draw(painter, canvas, may_lag):
        screen.bind()
        gl.glClearColor(0, 0, 0, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        painter.draw(canvas.paints, SMALL, 1, may_lag)
        return screen.read()

    painter = Painter(photo=None)
    with patch.object(time, "perf_counter", itertools.count(step=0.003).__next__):
        first = draw(painter, canvases[0], may_lag=True)
        frames = [draw(painter, canvases[1], may_lag=True)]
        while painter.is_behind:
            frames.append(draw(painter, canvases[1], may_lag=True))
        return first, frames, draw(Painter(photo=None), canvases[1], may_lag=False)


def main():
    has_attribute = []
    real_draw = gl.glDrawElementsInstanced

    def draw(*arguments):
        enabled = gl.GLint()
        divisor = gl.GLint()
        gl.glGetVertexAttribiv(0, gl.GL_VERTEX_ATTRIB_ARRAY_ENABLED, enabled)
        gl.glGetVertexAttribiv(0, gl.GL_VERTEX_ATTRIB_ARRAY_DIVISOR, divisor)
        has_attribute.append(bool(enabled.value) and not divisor.value)
        real_draw(*arguments)

    gl.glDrawElementsInstanced = draw
    results = {puzzle: a_move(puzzle) for puzzle in ("interlock-6", "peg-after-24")}
    results["gpu"] = on_a_gpu()
    resources = RenderResources()
    results["levels"] = at_each_level(resources)
    results["shadow edges"] = shadow_edges(resources)
    results["corners"] = corners(resources)
    results["marks"] = marks_at_depths(resources)
    results["ghosts"] = ghost_brightness(resources)
    results["pale ghosts"] = pale_ghost_on_each_table(resources)
    results["far and near"] = far_and_near(resources)
    results["text"] = much_new_text()
    results["bands"] = in_bands_and_whole(resources)
    results["sample limits"] = {limit: with_sample_limit(resources, limit) for limit in (0, 1, 8)}
    results["thumbnail"] = thumbnail(resources)
    results["tables"] = tables(resources)
    results["has attribute"] = has_attribute
    pickle.dump(results, sys.stdout.buffer)


if __name__ == "__main__":
    main()
