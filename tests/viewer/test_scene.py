import math
import random
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from burrwood.engine import limits
from burrwood.models import load
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, Camera
from burrwood.viewer.scene.motion import Eased, Motion
from burrwood.viewer.scene.picking import pick
from burrwood.viewer.scene.woods import wood_of
from support.puzzles import solution

FRAME = Rect(100, 60, 900, 600)


def looking_at(presenter, pose, angles):
    camera = Camera(presenter.default_angles, presenter.lowest_tilt, presenter.subject(pose))
    camera.fit_frame((1280, 800), FRAME, at_once=True)
    camera.look_from(angles)
    camera.advance(math.inf)
    return camera


def game_poses(puzzle):
    rules = load(puzzle).rules
    presenter, states = presenter_for(rules), [rules.start]
    for move in solution(rules):
        states.append(rules.apply(states[-1], move)[0])
    return presenter, [presenter.pose(states[:count]) for count in range(1, len(states) + 1)]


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


@pytest.mark.parametrize(("puzzle", "views"), [("interlock-6", 30), ("peg-after-8", 8)])
def test_picking_agrees_with_the_exact_geometry_from_any_angle_in_mid_move(puzzle, views):
    chance, (presenter, poses), hits = random.Random(2), game_poses(puzzle), 0
    for _ in range(views):
        at = chance.randrange(7)
        pose = presenter.between(poses[at], poses[at + 1], chance.random())
        scene, view = (
            presenter.scene(pose),
            looking_at(presenter, pose, Angles(chance.uniform(0, 360), chance.uniform(-90, 90))).view,
        )
        triangles = list(world_triangles(scene))
        for _ in range(15):
            x, y = chance.gauss(FRAME.centre[0], 130), chance.gauss(FRAME.centre[1], 110)
            found, expected = pick(scene, view, x, y), plain_pick(triangles, view, x, y)
            assert (found and found[:2]) == (expected and expected[1])
            if found:
                hits += 1
                assert np.allclose(found.point, view.eye + view.ray(x, y) * expected[0], atol=1e-4)
    assert hits > 4 * views


@pytest.mark.parametrize("puzzle", ["interlock-3", "interlock-6", "peg-wiegleb"])
def test_the_camera_keeps_every_piece_in_its_frame(puzzle):
    presenter, poses = game_poses(puzzle)
    for pose, turn, tilt in product(poses[::3], (0, 50, 200), (-90, -20, 25, 90)):
        screen = looking_at(presenter, pose, Angles(turn, tilt)).view.project(presenter.corners(pose))
        assert all(FRAME.inset(-2).holds(x, y) for x, y in screen)


def test_no_piece_sinks_into_the_table():
    presenter = presenter_for(load("interlock-6").rules)
    for offset in np.linspace(-10, 10, 23):
        scene = presenter.scene(np.array([0, 0, 0, 0, offset, offset / 2]))
        lowest = min(corners[..., 2].min() for _, corners in world_triangles(scene))
        assert 0 <= lowest - scene.table < 0.02


def test_zoom_keeps_the_point_under_the_pointer_and_reset_comes_home():
    presenter, poses = game_poses("interlock-4")
    camera = looking_at(presenter, poses[0], presenter.default_angles)
    home = camera.view
    point = home.eye + home.ray(620, 300) * home.distance
    camera.zoom(1.8, (620, 300))
    camera.advance(1)
    assert np.allclose(camera.view.project(point), (620, 300)) and camera.view.distance < home.distance
    camera.turn(700, -500)
    camera.pan(1e6, 0)
    camera.advance(1)
    assert camera.view.angles.tilt == -90
    camera.reset()
    camera.advance(1)
    assert np.allclose(camera.view.eye, home.eye)


def test_animation_follows_the_clock_not_the_frames():
    def after(frames):
        eased, motion = Eased(np.zeros(1)), Motion(np.zeros(1), lambda a, b, share: a + (b - a) * share)
        eased.aim(np.ones(1), 0.5)
        for pose in (1, 3):
            motion.add(np.array([pose]), 0.2)
        for _ in range(frames):
            eased.advance(0.3 / frames)
            motion.advance(0.3 / frames)
        return eased.value[0], motion.pose[0]

    assert [*after(2), *after(144)] == pytest.approx([1 - 0.4**3, 2] * 2)


def test_jumping_pegs_pass_through_no_other():
    presenter, poses = game_poses("peg-full")
    for start, end, share in ((a, b, t) for a, b in pairwise(poses) for t in np.linspace(0, 1, 25)):
        heads = presenter.between(start, end, share)[:, :3]
        gaps = np.linalg.norm(heads[:, None] - heads[None], axis=2) + 9 * np.eye(len(heads))
        assert gaps.min() > 1.0


def test_any_number_of_pieces_get_looks_that_differ():
    colours = [wood_of(piece).early for piece in range(1, limits.PIECES + 1)]
    assert min(math.dist(a, b) for a, b in combinations(colours, 2)) > 25
