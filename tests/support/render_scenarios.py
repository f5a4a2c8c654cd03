"""Drives the real renderer through some scenarios, and pickles what it saw to standard output.

tests/window/test_rendering.py runs this in a process of its own, and judges the results.
"""

import math
import pickle
import sys
import time
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from support.rendering import OffScreenGame

# isort: split
from pyglet import gl

from burrwood.models import load
from burrwood.models.geometry.species import WENGE
from burrwood.viewer.gl import pictures
from burrwood.viewer.gl.quality import DRAFT, FINE, PATCH, QualityGovernor
from burrwood.viewer.gl.render_resources import RenderResources
from burrwood.viewer.gl.render_targets import RenderTargets
from burrwood.viewer.gl.renderer import Renderer, finish
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.environments import CHAPTER_ENVIRONMENTS
from burrwood.viewer.scene.scene import Batch, Ghost, Scene, placed_at
from burrwood.viewer.scene.voxel_mesh import voxel_mesh

SIZE = (490, 310)  # not a whole number of tiles
SMALL = (96, 96)
NAMES = {DRAFT: "draft", PATCH: "patch", FINE: "fine"}
ORIGIN = placed_at(np.zeros((1, 3)))


def a_move(puzzle):
    """Plays the first move with a still camera, comes to rest, and then turns the camera."""
    game = OffScreenGame(puzzle, SIZE)
    game.rest(game.poses[0])
    seen = {"before": game.pixels(), "frames": [], "qualities": set()}
    for pose in (*game.frames_of_move(0)[::3], game.poses[1]):
        game.show(pose)
        seen["frames"].append(game.pixels())
        seen["qualities"].add(NAMES[game.renderer.shown.quality])
    game.rest(game.poses[1])
    seen["after"] = game.pixels()
    game.look(0.01)
    game.show(game.poses[1])
    seen["turning"] = NAMES[game.renderer.shown.quality]
    seen["draft"] = game.pixels()
    return seen


def frame_times_on_a_slow_display():
    """Returns the times that the governor is given when each frame first waits 1,000 s for the display."""
    game = OffScreenGame("interlock-3", SMALL, solve=False)
    clock = SimpleNamespace(lost=0, is_waiting=False)
    real_clock = time.perf_counter
    real_finish = gl.glFinish

    def finish_after_the_display():
        clock.lost += 1000 * clock.is_waiting
        clock.is_waiting = False
        real_finish()

    with (
        patch.object(time, "perf_counter", lambda: real_clock() + clock.lost),
        patch.object(gl, "glFinish", finish_after_the_display),
        patch.object(QualityGovernor, "record_frame") as record_frame,
    ):
        for turn in range(3):
            clock.is_waiting = True
            game.look(turn)
            game.show(game.poses[0])
    return [call.args[0] for call in record_frame.call_args_list]


def wall(ghosts=(), scene_marks=(), depth=4):
    """Returns a scene of a dark block whose front is at y = 0, and a view straight at it."""
    voxels = {(x, y, z) for x in (-1, 0) for y in range(depth) for z in (-1, 0)}
    material = woods.material(WENGE, 1, np.zeros(3), np.ones(3))
    batches = [Batch(voxel_mesh(voxels), ORIGIN, material[None])] if depth else []
    scene = Scene(batches, -1, np.zeros(3), 5, marks.joined(scene_marks), ghosts)
    return scene, View(Angles(0, 0), np.zeros(3), 12, SMALL, Rect(0, 0, *SMALL))


def shoot(resources, scene, view):
    return np.asarray(next(pictures.photograph(resources, [scene], view, oversampling=1)), dtype=int)


def middle_of(resources, scene, view):
    return shoot(resources, scene, view)[44:52, 44:52].mean()


def marks_at_depths(resources):
    """Returns the brightness of a white patch in front of the block, ever deeper in it, and with none."""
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
    """Returns a picture of one bare table of each pattern, by the pattern's name."""
    scene, _view = wall(depth=0)
    view = View(Angles(0, 60), np.zeros(3), 12, SMALL, Rect(0, 0, *SMALL))
    by_pattern = {environment.top.pattern.name: environment for environment in CHAPTER_ENVIRONMENTS}
    return {
        name: (each.top.colour, shoot(resources, scene._replace(environment=each), view))
        for name, each in by_pattern.items()
    }


def in_bands_and_whole(resources):
    scene, view = wall()
    results = []
    for band_pixels in (1, math.inf):
        targets = RenderTargets(SMALL, FINE, band_pixels)
        finish(Renderer(resources, scene, view).draw(targets))
        results.append(targets.picture.read().astype(int))
        targets.delete()
    return results


def with_sample_limit(resources, limit):
    """Returns the most samples that are asked of a driver with this limit, and the picture."""
    with (
        patch.object(gl, "glGetIntegerv", lambda _name, result: setattr(result, "value", limit)),
        patch.object(
            gl, "glRenderbufferStorageMultisample", wraps=gl.glRenderbufferStorageMultisample
        ) as store,
    ):
        picture = shoot(resources, *wall())
    return max(call.args[1] for call in store.call_args_list), picture


def thumbnail(resources):
    """Returns the number of steps that a thumbnail takes after one was cancelled, and the picture."""
    store = SimpleNamespace(wanted={"key": load("interlock-3")})
    store.supply = lambda key, picture: (store.wanted.pop(key), setattr(store, "picture", picture))
    renderer = pictures.ThumbnailRenderer(store, lambda: resources)
    renderer.advance()
    renderer.cancel()
    steps = 0
    while store.wanted:
        renderer.advance()
        steps += 1
    return steps, store.picture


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
    results["frame times"] = frame_times_on_a_slow_display()
    resources = RenderResources()
    results["marks"] = marks_at_depths(resources)
    results["ghosts"] = ghost_brightness(resources)
    results["bands"] = in_bands_and_whole(resources)
    results["sample limits"] = {limit: with_sample_limit(resources, limit) for limit in (0, 1, 8)}
    results["thumbnail"] = thumbnail(resources)
    results["tables"] = tables(resources)
    results["has attribute"] = has_attribute
    pickle.dump(results, sys.stdout.buffer)


if __name__ == "__main__":
    main()
