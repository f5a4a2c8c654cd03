"""The separate objects of a model, such as those on a slicer's plate, from the largest down.

Things are one object if they touch, nearly touch, or lie one inside the other. Size is that of the box.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.models.geometry.voxelising.sampling import (
    SIDE,
    Body,
    Box,
    Points,
    Samples,
    Triangles,
    sample,
    scatter,
)

_Numbers = NDArray[np.int_]

# Things that are closer than these shares of the largest one's length are one object, and things that are
# twice as far apart are not.
_SHELL_GAP = 1 / 50  # between the shells of one mesh, such as a teapot and its lid
_BODY_GAP = 1 / 250  # between things that the file itself keeps apart
_LEAST_GAP = 1 / 1000  # of the whole model, whose faces may all be loose
_VOXEL_GAP = 2  # voxels, from centre to centre
_MOST_STUDIED = 12  # objects whose insides are sampled to see what they hold and what cutting leaves
_MOST_ART_SAMPLES = 128  # along a side of voxel art
_KEY_DIGITS = 1 << (21 * np.arange(3))  # pack the three coordinates of a cell into one number


class ModelObject(NamedTuple):
    """Something that can become a puzzle. Sampling it takes a moment."""

    name: str  # if the file gives one
    size: tuple[float, ...]  # along the file's axes, in its units
    sample: Callable[[], tuple[Samples, Samples]]  # of its own box: what is inside, and what inside or on it
    is_voxels: bool = False  # in which case each sample is one voxel, or a block of them


def whole_mesh(bodies: Sequence[Body]) -> ModelObject:
    """Return meshes as one object. Its size is 0 if nothing is left when they are cut."""
    box = _box_of_all(bodies)
    if any(len(body.cutters) for body in bodies):
        box = _box_of_what_is_left(bodies, box)
    return _object_in(box, bodies)


def mesh_objects(bodies: Sequence[Body]) -> list[ModelObject]:
    """Return the objects among several bodies, or among the shells of one."""
    if len(bodies) > 1:
        triangles = np.concatenate([body.triangles for body in bodies])
        lengths = np.array([len(body.triangles) for body in bodies])
        group_of_face = _near_groups(triangles, np.repeat(np.arange(len(bodies)), lengths), _BODY_GAP)
        group_of_body = group_of_face[lengths.cumsum() - lengths]
        groups = [[bodies[member] for member in members] for members in _members(group_of_body)]
    else:
        triangles, cutters, _name = bodies[0]
        group_of_face = _near_groups(triangles, _shells(triangles), _SHELL_GAP)
        if not group_of_face.any():
            return [whole_mesh(bodies)]
        group_of_face = _with_what_they_hold(triangles, group_of_face)
        groups = [[Body(triangles[faces], cutters)] for faces in _members(group_of_face)]

    objects = [_object_in(_box_of_all(group), group) for group in groups]
    for place in sorted(range(len(objects)), key=lambda each: _largest_first(objects[each]))[:_MOST_STUDIED]:
        objects[place] = whole_mesh(groups[place])
    return sorted(objects, key=_largest_first)


def whole_art(voxels: NDArray[np.int32]) -> ModelObject:
    """Return voxels as one object."""
    size = tuple(int(np.ptp(along)) + 1 for along in voxels.T)

    def sample_art() -> tuple[Samples, Samples]:
        filled, _cells = _reduced(voxels, 1 + (max(size) - 1) // _MOST_ART_SAMPLES)
        return filled, filled

    return ModelObject("", size, sample_art, is_voxels=True)


def art_objects(voxels: NDArray[np.int32]) -> list[ModelObject]:
    """Return the objects of voxel art. Each is looked at again, more closely, until it stays whole."""
    whole = whole_art(voxels)
    if max(whole.size) <= 2 * _VOXEL_GAP:
        return [whole]
    filled, cells = _reduced(voxels, max(_VOXEL_GAP, round(max(whole.size) * _SHELL_GAP)))
    blocks = np.argwhere(filled)
    group_of_block = _touching_groups(blocks, np.arange(len(blocks)))
    if not group_of_block.any():
        return [whole]
    group_at = np.zeros(filled.shape, np.int32)
    group_at[filled] = group_of_block
    objects = [each for rows in _members(group_at[cells]) for each in art_objects(voxels[rows])]
    return sorted(objects, key=_largest_first)


def _largest_first(each: ModelObject) -> tuple[float, float]:
    """Return a sort key. It is rounded, so that copies keep the order that they have in the file."""
    return -float(f"{np.prod(each.size):.4g}"), -float(f"{max(each.size):.4g}")


def _reduced(voxels: NDArray[np.int32], step: int) -> tuple[Samples, tuple[NDArray[np.int32], ...]]:
    """Return which blocks of `step` voxels a side hold any, and the index of each voxel's block."""
    cells = tuple((along - along.min()) // step for along in voxels.T)
    filled = np.zeros([along.max() + 1 for along in cells], bool)
    filled[cells] = True
    return filled, cells


def _box(triangles: Triangles) -> Box:
    return np.array([(along.min(), along.max()) for along in triangles.reshape(-1, 3).T]).T


def _box_of_all(bodies: Sequence[Body]) -> Box:
    return _box(np.concatenate([body.triangles for body in bodies]))


def _object_in(box: Box, bodies: Sequence[Body]) -> ModelObject:
    return ModelObject(bodies[0].name, tuple((box[1] - box[0]).tolist()), partial(sample, bodies, box))


def _box_of_what_is_left(bodies: Sequence[Body], box: Box, looks: int = 2) -> Box:
    """Return the box of cut bodies, after a second and closer look if little is left."""
    low, high = box
    if not (high > low).all():
        return box
    cells = np.argwhere(sample(bodies, box)[1])
    if not len(cells):
        return np.array([low, low])
    left = np.asarray(low + np.array([cells.min(axis=0), cells.max(axis=0) + 1]) * (high - low) / SIDE)
    is_roughly_known = (np.ptp(cells, axis=0) < SIDE // 4).any()
    return _box_of_what_is_left(bodies, left, looks - 1) if is_roughly_known and looks > 1 else left


def _boxes(triangles: Triangles, group_of_face: _Numbers) -> tuple[Points, Points]:
    """Return the low corner and the high corner of each group of faces."""
    order = group_of_face.argsort(kind="stable")
    starts = 3 * np.flatnonzero(np.diff(group_of_face[order], prepend=-1))
    points = triangles[order].reshape(-1, 3)
    return np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)


def _shells(triangles: Triangles) -> _Numbers:
    """Return the number of each face's shell. Faces that share a corner are in one shell."""
    low, high = _box(triangles)
    places = np.rint((triangles - low) / (high - low).max() * (1 << 20)).astype(np.int64) @ _KEY_DIGITS
    return _linked(np.repeat(np.arange(len(triangles)), 3), places.ravel())


def _near_groups(triangles: Triangles, thing_of_face: _Numbers, gap_share: float) -> _Numbers:
    """Return the number of each face's group, when things that come near each other are grouped."""
    if not thing_of_face.any():
        return thing_of_face
    lows, highs = _boxes(triangles, thing_of_face)
    low = lows.min(axis=0)
    gap = max(gap_share * (highs - lows).max(), _LEAST_GAP * (highs.max(axis=0) - low).max())
    in_cells = (triangles - low) / gap
    points, faces = scatter(in_cells, density=4)
    cells = np.concatenate([points, in_cells.reshape(-1, 3)]).astype(np.int64)
    things = np.concatenate([thing_of_face[faces], np.repeat(thing_of_face, 3)])
    return _touching_groups(cells, things)[thing_of_face]


def _touching_groups(cells: _Numbers, things: _Numbers) -> _Numbers:
    """Return the group of each thing, when things in cells that share a corner are grouped."""
    keys = cells @ _KEY_DIGITS
    distinct, first = np.unique(keys, return_index=True)
    corners = distinct + (np.array(list(product((0, 1), repeat=3))) @ _KEY_DIGITS)[:, None]
    # A thing holds the first corner of each of its cells, and one thing of each cell holds all eight.
    return _linked(np.concatenate([things, np.tile(things[first], 8)]), np.concatenate([keys, *corners]))


def _with_what_they_hold(triangles: Triangles, group_of_face: _Numbers) -> _Numbers:
    """Return the groups again, with each cavity or inner part in the group that surrounds it."""
    lows, highs = _boxes(triangles, group_of_face)
    a_point_of = triangles[np.unique(group_of_face, return_index=True)[1], 0]
    holder = np.arange(len(lows))
    for outer in np.argsort(-np.prod(highs - lows, axis=1))[:_MOST_STUDIED]:
        low, high = lows[outer], highs[outer]
        inner = np.flatnonzero(((low < lows) & (highs < high)).all(axis=1))
        if len(inner) and holder[outer] == outer:
            inside, _touched = sample([Body(triangles[group_of_face == outer])], np.array([low, high]))
            cells = ((a_point_of[inner] - low) / (high - low) * SIDE).astype(int).clip(0, SIDE - 1)
            holder[inner[inside[tuple(cells.T)]]] = outer
    return holder[group_of_face]


def _linked(things: _Numbers, keys: _Numbers) -> _Numbers:
    """Return the group of each thing, counting from 0, when things that hold the same key are grouped.

    This is union-find on whole arrays: each root is hung from the least root that it is linked to.
    """
    order = keys.argsort()
    is_link = np.diff(keys[order]) == 0
    one, other = things[order[:-1][is_link]], things[order[1:][is_link]]
    root = np.arange(things.max() + 1)
    while (is_apart := one != other).any():
        one, other = one[is_apart], other[is_apart]
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while ((higher := root[root]) != root).any():
            root = higher
        one, other = root[one], root[other]
    return np.unique(root, return_inverse=True)[1]


def _members(groups: NDArray[np.integer]) -> list[_Numbers]:
    """Return the indices that have each value."""
    order = groups.argsort(kind="stable")
    return np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
