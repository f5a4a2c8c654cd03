"""From a fine grid of samples to the coarser voxels of one connected solid."""

import heapq
import math
from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from burrwood.engine.interlock.assemblies.solids import hidden_cells
from burrwood.engine.interlock.voxels import Axis, Voxel, detached
from burrwood.models.geometry.voxelising.sampling import Samples

Shares = NDArray[np.float64]  # by voxel, from 0 to 1

_LEAST_SHEET = 0.12  # the share of a voxel that a thin sheet must take to be kept
_EMPTY_COST = 10.0  # of a joining voxel where the model has nothing; one that it fills costs 1


def fullness(samples: Samples, counts: Sequence[int]) -> Shares:
    """Return how full each voxel is, when the samples are divided into so many along each axis."""
    overlaps = []
    for length, count in zip(samples.shape, counts, strict=True):
        walls = np.linspace(0, length, count + 1)
        overlaps.append(np.diff(np.clip(walls[:, None] - np.arange(length), 0, 1), axis=0) * count / length)
    shares: Shares = np.einsum("ai,bj,ck,ijk->abc", *overlaps, samples.astype(float), optimize=True)
    return shares.round(6)


def _voxels_where(mask: NDArray[np.bool_]) -> set[Voxel]:
    """Return the coordinates at which an array is true."""
    return {(x, y, z) for x, y, z in np.argwhere(mask).tolist()}


def _parts_of(voxels: set[Voxel]) -> list[set[Voxel]]:
    """Return the parts that are joined face to face, the largest first."""
    parts = []
    while voxels:
        rest = detached(voxels)
        parts.append(voxels - rest)
        voxels = rest
    return sorted(parts, key=len, reverse=True)


def solid_shape(filled: Shares, touched: Shares, least_share: float) -> set[Voxel]:
    """Return one connected solid with no cavity, which keeps the model's thin parts.

    `filled` is the share of each voxel inside the model, and `touched` counts its surface as well. The body
    is the voxels that are filled to `least_share`.
    """
    body = filled >= least_share
    voxels = _joined(_voxels_where(body | _thin_parts(body, touched)), touched)
    return voxels | hidden_cells(voxels) if voxels else voxels


def _thin_parts(body: NDArray[np.bool_], touched: Shares) -> NDArray[np.bool_]:
    """Return the voxels along the middle of legs, wings and handles that are too thin to fill any voxel.

    This is non-maximum suppression. A voxel is on a ridge along an axis if it holds more of the model than
    its two neighbours there. A sheet is a ridge along one axis, and a rod along two. A ridge beside the body
    is only a bulge of it, unless a thin part goes on from there.
    """
    ridges = np.zeros(body.shape, int)
    for axis in range(3):
        before, after = _neighbours(touched, axis)
        ridges += (touched > before) & (touched >= after)
    is_thin = ~body & ((ridges >= 2) | ((ridges == 1) & (touched >= _LEAST_SHEET)))
    clear_of_body = is_thin & ~_is_beside(body)
    return np.asarray(clear_of_body | (is_thin & _is_beside(clear_of_body)))


def _neighbours(values: NDArray[np.generic], axis: int) -> tuple[Shares, Shares]:
    """Return each voxel's neighbours before and after it along an axis, with 0 outside the grid."""
    padded = np.pad(values.astype(float), [(int(each == axis),) * 2 for each in range(3)])
    count = values.shape[axis]
    return padded.take(range(count), axis), padded.take(range(2, count + 2), axis)


def _is_beside(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(np.any([side for axis in range(3) for side in _neighbours(mask, axis)], axis=0))


def _joined(voxels: set[Voxel], touched: Shares) -> set[Voxel]:
    """Join each part to the largest by the path that keeps closest to the model.

    Dijkstra's algorithm grows from the largest part. Each part that it reaches joins the solid with the
    path to it, and the search goes on from them too.
    """
    parts = _parts_of(voxels)
    if len(parts) < 2:
        return voxels
    part_of = {voxel: part for part in parts for voxel in part}
    step_costs = np.where(touched > 0, 3 - 2 * touched, _EMPTY_COST)
    step_cost = dict(zip(product(*map(range, touched.shape)), step_costs.ravel().tolist(), strict=True))
    solid = set(parts[0])
    cost = dict.fromkeys(solid, 0.0)
    came_from: dict[Voxel, Voxel] = {}
    queue = [(0.0, voxel) for voxel in sorted(solid)]
    while queue and not voxels <= solid:
        so_far, here = heapq.heappop(queue)
        if so_far > cost[here]:
            continue
        if here in part_of and here not in solid:
            added = set(part_of[here])
            while (here := came_from[here]) not in solid:
                added.add(here)
            solid |= added
            for voxel in added:
                cost[voxel] = 0.0
                heapq.heappush(queue, (0.0, voxel))
            continue
        for axis in Axis:
            beside = axis.shift(here, 1)
            if beside in step_cost and so_far + step_cost[beside] < cost.get(beside, math.inf):
                cost[beside] = so_far + step_cost[beside]
                came_from[beside] = here
                heapq.heappush(queue, (cost[beside], beside))
    return solid
