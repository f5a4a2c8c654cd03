"""Finding the tiles that must be drawn again."""

import numpy as np

from burrwood.models.geometry.species import MAPLE, OAK
from burrwood.viewer.gl import damage
from burrwood.viewer.gl.damage import DamageTracker
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.scene import Batch, Ghost, Scene, placed_at
from burrwood.viewer.scene.voxel_mesh import voxel_mesh

CUBE = voxel_mesh({(0, 0, 0)})


def lit_probe():
    probe = np.full((19, 23, 3), 200, dtype=np.uint8)
    probe[..., 2] = 0
    return probe


def test_a_moved_sample_damages_its_tile_and_at_an_edge_the_next_one():
    probe = lit_probe()
    probe[5, 11, 2] = 255
    assert np.argwhere(DamageTracker(lit_probe()).take(probe)).tolist() == [[1, 2], [1, 3]]


def test_a_sharp_change_of_light_at_the_edge_of_a_tile_damages_the_next_one_too():
    probe = lit_probe()
    probe[5, 12, 1] -= 40
    assert np.argwhere(DamageTracker(lit_probe()).take(probe)).tolist() == [[1, 2], [1, 3]]


def test_a_creeping_shadow_is_redrawn_once_it_adds_up():
    tracker = DamageTracker(lit_probe())
    probe = lit_probe()
    damaged = []
    for _ in range(4):
        probe[:4, :4, 0] -= 3
        damaged.append(np.argwhere(tracker.take(probe)).tolist())
    assert damaged == [[], [[0, 0]], [], [[0, 0]]]


def scene(places, wood=MAPLE, ghosts=()):
    materials = np.array([woods.material(wood, 1, np.zeros(3), np.ones(3))] * len(places))
    return Scene(
        [Batch(CUBE, placed_at(np.array(places)), materials)], 0, np.zeros(3), 1, marks.joined([]), ghosts
    )


def moved_places(before, after):
    return [
        place[:, 3].tolist() for _shape, places in damage.moved_instances(before, after) for place in places
    ]


def test_only_what_has_changed_counts_as_moved():
    before = scene([(0, 0, 0), (1, 0, 0)])
    assert moved_places(before, scene([(0, 0, 0), (2, 0, 0)])) == [[1, 0, 0], [2, 0, 0]]
    ghost = Ghost(CUBE, placed_at(np.array([(5, 0, 0)])), (255, 255, 255, 60))
    assert moved_places(before, scene([(0, 0, 0), (1, 0, 0)], ghosts=[ghost])) == [[5, 0, 0]]


def test_a_change_of_wood_is_a_change_of_scene():
    before = scene([(0, 0, 0)])
    after = scene([(0, 0, 0)], OAK)
    assert before.key != after.key
    assert [0, 0, 0] in moved_places(before, after)
