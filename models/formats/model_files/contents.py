"""What the readers of 3D models return: what the file's own program would show or print."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from burrwood.models.geometry.voxelising.sampling import Body


class MeshFile(NamedTuple):
    """A model made of faces, in the file's own coordinates.

    It has several bodies only if the file says that they are separate things, as a slicer's plate does.
    """

    bodies: list[Body]
    up: str = "z"

    is_up_certain: bool = False
    """Whether the format's specification fixes `up`. Otherwise that is only the custom."""


class VoxelFile(NamedTuple):
    """A model made of voxels, with z up."""

    voxels: NDArray[np.int32]  # a row for each


ModelFile = MeshFile | VoxelFile
