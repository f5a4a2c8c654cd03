"""Damage tracking: which tiles of a picture must be drawn again after a move. It calls no OpenGL.

The damage is read from a *probe*, a tiny rendering with a few samples for each tile. Its channels say how
much key light and ambient light reach each sample, and whether something that has moved is in sight there.
"""

import numpy as np

from burrwood.viewer.scene.scene import Array, Scene, SceneMesh

PROBE_SAMPLES = 4  # along each side of a tile

_LIGHT = slice(0, 2)
_MOVED = 2
_VISIBLE_CHANGE = np.array([4, 1])  # in a tile's mean key light and ambient light, out of 255
_SHARP_CHANGE = np.array([60, 30])  # in those of one sample


def moved_instances(before: Scene, after: Scene) -> list[tuple[SceneMesh, Array]]:
    """Return the meshes and placements, of wood and of ghosts, that only one of the two scenes has."""
    old = _instances(before)
    new = _instances(after)
    placements: dict[SceneMesh, list[Array]] = {}
    for key, placement in (old | new).items():
        if key not in old or key not in new:
            placements.setdefault(key[0], []).append(placement)
    return [(shape, np.array(each)) for shape, each in placements.items()]


class DamageTracker:
    """Remembers the light that each tile was last drawn with, starting from a probe of the whole picture.

    One that `is_thorough` also follows single samples, and so catches the corner of a shadow in a tile.
    """

    def __init__(self, probe: Array, is_thorough: bool = True) -> None:
        self._is_thorough = is_thorough
        self._drawn_light = _by_tile(probe[..., _LIGHT]).astype(np.int16)

    def take(self, probe: Array) -> Array:
        """Return the mask of the tiles that a new probe shows to be out of date, and count them as redrawn.

        Changes of light that are too small to see are left until they add up.
        """
        light = _by_tile(probe[..., _LIGHT])
        change = np.abs((light - self._drawn_light).sum(axis=(2, 3))) / PROBE_SAMPLES**2
        rows, columns = probe.shape[:2]
        is_sharp = np.abs(light - self._drawn_light) > _SHARP_CHANGE
        is_relit = np.asarray(is_sharp.any(axis=4)).swapaxes(1, 2)
        is_relit = is_relit.reshape(len(light) * PROBE_SAMPLES, -1)[:rows, :columns] & self._is_thorough
        # A sample stands for the pixels all round it, and a corner may reach a little further still.
        moved = _grown(_grown((probe[..., _MOVED] > 0) | is_relit).T).T
        tiles: Array = (change > _VISIBLE_CHANGE).any(axis=2) | _by_tile(moved).any(axis=(2, 3))
        self._drawn_light[tiles] = light[tiles]
        return tiles


def _instances(scene: Scene) -> dict[tuple[SceneMesh, object, bytes], Array]:
    """Return the placement of everything that is drawn, by a key that is equal if it looks the same."""
    instances: dict[tuple[SceneMesh, object, bytes], Array] = {}
    for batch in scene.batches:
        for index, placement in enumerate(batch.placements):
            instances[batch.shape, batch.woods[index : index + 1].tobytes(), placement.tobytes()] = placement
    for ghost in scene.ghosts:
        for placement in ghost.placements:
            instances[ghost.shape, ghost.colour, placement.tobytes()] = placement
    return instances


def _by_tile(samples: Array) -> Array:
    """Return the samples indexed by the tile's row and column, and then by their place in the tile."""
    side = PROBE_SAMPLES
    padding = [(0, -length % side) for length in samples.shape[:2]] + [(0, 0)] * (samples.ndim - 2)
    padded = np.pad(samples, padding, mode="edge") if np.any(padding) else samples
    return padded.reshape(len(padded) // side, side, -1, side, *samples.shape[2:]).swapaxes(1, 2)


def _grown(mask: Array) -> Array:
    """Return a mask that reaches one row further each way."""
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    return grown
