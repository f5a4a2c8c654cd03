"""The ways of one rigid group among pieces that stay still, searched on a grid of all its places at once.

A move reaches every cell of a *run*, which is a line of free cells along one axis.
"""

from collections.abc import Sequence

import numpy as np

from burrwood.viewer.scene.scene import Array


def shared_voxels(still: Array, moving: Array, shape: Array) -> Array:
    """Return how many voxels two sets share at each displacement of `moving`, on a grid of `shape`.

    No coordinate may be negative. This is a correlation, which is done by Fourier transform.
    """
    padded, axes = tuple(shape + moving.max(axis=0)), (0, 1, 2)
    grids = np.zeros((2, *padded))
    grids[0, *still.T] = grids[1, *moving.T] = 1
    spectrum = np.fft.rfftn(grids[0]) * np.fft.rfftn(grids[1]).conj()
    return np.asarray(np.fft.irfftn(spectrum, padded, axes)[: shape[0], : shape[1], : shape[2]].round())


def runs_along(is_blocked: Array, dimension: int) -> Array:
    """Return a number for each cell, which free cells share if one can slide to the other along an axis."""
    starts = np.moveaxis(is_blocked, dimension, -1).copy()
    starts[..., 0] = True
    return np.moveaxis(starts.cumsum().reshape(starts.shape), -1, dimension)


def spread(moves: Array, runs: Sequence[Array], is_blocked: Array) -> None:
    """Fill in the fewest `moves` that reach each free cell, from the cells that have a number already."""
    while True:
        earlier = moves.copy()
        for numbers in runs:
            fewest = np.full(numbers.max() + 1, np.inf)
            np.minimum.at(fewest, numbers.ravel(), moves.ravel())
            np.minimum(moves, fewest[numbers] + 1, out=moves, where=~is_blocked)
        if np.array_equal(moves, earlier):
            return


def traced_back(cell: Array, moves: Array, runs: Sequence[Array]) -> list[Array]:
    """Return the corners of the way to `cell`, from a cell that one move reaches."""
    cells = [cell]
    while moves[tuple(cells[0])] >= 2:
        in_line = np.any([numbers == numbers[tuple(cells[0])] for numbers in runs], axis=0)
        earlier = np.where(in_line, moves, np.inf).argmin()
        cells.insert(0, np.array(np.unravel_index(earlier, moves.shape)))
    return cells
