import math
import random

import numpy as np
import pytest

from burrwood.models import load
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, Camera
from burrwood.viewer.scene.picking import pick
from burrwood.viewer.scene.scene import NO_MESH
from support.motion import resting_poses
from support.puzzles import solution

FRAME = Rect(100, 60, 900, 600)


def view_of(presenter, pose, angles):
    camera = Camera(presenter.default_angles, presenter.lowest_tilt, presenter.subject(pose))
    camera.fit_frame((1280, 800), FRAME, at_once=True)
    camera.look_from(angles)
    camera.advance(math.inf)
    return camera.view


def world_triangles(scene):
    for index, batch in enumerate(scene.batches):
        corners = batch.shape.fine.vertices[batch.shape.fine.faces, :3]
        for copy, placement in enumerate(batch.placements):
            yield (index, copy), corners @ placement[:, :3].T + placement[:, 3]


def plain_pick(triangles, view, x, y):
    """Solve for the ray's meeting with every triangle of the scene."""
    ray, hits = view.ray(x, y), []
    for owner, corners in triangles:
        first, second, origin = (
            corners[:, 1] - corners[:, 0],
            corners[:, 2] - corners[:, 0],
            view.eye - corners[:, 0],
        )
        with np.errstate(all="ignore"):
            volume = (np.cross(ray, second) * first).sum(axis=1)
            u = (np.cross(ray, second) * origin).sum(axis=1) / volume
            v = np.cross(origin, first) @ ray / volume
            depth = (np.cross(origin, first) * second).sum(axis=1) / volume
            hits += [(each, owner) for each in depth[(u >= 0) & (v >= 0) & (u + v <= 1) & (depth > 0)]]
    return min(hits, default=None)


@pytest.mark.parametrize(("puzzle", "views"), [("interlock-6", 20), ("peg-after-8", 6)])
def test_picking_agrees_with_the_exact_geometry_from_any_angle_in_mid_move(puzzle, views):
    chance = random.Random(2)
    rules = load(puzzle).rules
    presenter = presenter_for(rules)
    poses = resting_poses(presenter, rules, solution(rules)[:7])
    hits = 0
    for _ in range(views):
        move = chance.randrange(7)
        pose = presenter.between(poses[move], poses[move + 1], chance.random())
        scene = presenter.scene(pose)
        scene = scene._replace(batches=[batch._replace(unseen=None) for batch in scene.batches])  # Wood only.
        view = view_of(presenter, pose, Angles(chance.uniform(0, 360), chance.uniform(-90, 90)))
        triangles = list(world_triangles(scene))
        for _ in range(15):
            x, y = chance.gauss(FRAME.centre[0], 130), chance.gauss(FRAME.centre[1], 110)
            found = pick(scene, view, x, y)
            expected = plain_pick(triangles, view, x, y)
            assert (found and found[:2]) == (expected and expected[1])
            if found:
                hits += 1
                assert np.allclose(found.point, view.eye + view.ray(x, y) * expected[0], atol=1e-4)
    assert hits > 3 * views


def test_an_unseen_part_is_picked_only_where_there_is_no_wood():
    rules = load("interlock-3").rules
    presenter = presenter_for(rules)
    pose = presenter.pose([rules.start])
    scene = presenter.scene(pose)
    view = view_of(presenter, pose, presenter.default_angles)
    unseen = [batch._replace(shape=NO_MESH, unseen=batch.shape) for batch in scene.batches]
    nearest = pick(scene, view, *FRAME.centre).batch
    assert pick(scene._replace(batches=unseen), view, *FRAME.centre).batch == nearest

    only_nearest_unseen = [*scene.batches[:nearest], unseen[nearest], *scene.batches[nearest + 1 :]]
    assert pick(scene._replace(batches=only_nearest_unseen), view, *FRAME.centre).batch != nearest
