"""The meshes and the marks of the see-through view of one refusal."""

from collections.abc import Iterable

import numpy as np

from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.meshing import occupancy
from burrwood.viewer.kinds.interlock.piece_model import voxel_lines
from burrwood.viewer.kinds.interlock.see_through import Obstruction
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.scene.voxel_mesh import voxel_mesh
from burrwood.viewer.ui import theme

_AXES = np.eye(3, dtype=int)
_CONTACT_INSET = 0.07
_CONTACT_RIM = (255, 236, 214, 255)
_CONTACT_FADE_DEPTH = 2.5  # voxels of wood
_ARROW_SHAFT = (1.25, 0.45)  # how far behind the contact it begins and ends
_ARROWHEAD = 0.4


class Lump:
    """Some voxels of one piece that are shown in wood, in the coordinates of the assembled puzzle."""

    def __init__(self, block: Blocked, piece: int, voxels: Iterable[Voxel]) -> None:
        self.cells = np.array(sorted(block.placements[piece - 1].inverse().voxels(voxels)))
        self.shape = voxel_mesh(self.cells)
        self.edges, _grid_lines = voxel_lines(*occupancy(self.cells))


class SeeThrough:
    """What is shown in wood of a refusal. `toward_eye` is a unit vector from the puzzle to the camera."""

    def __init__(self, block: Blocked, toward_eye: Array) -> None:
        self.block = block
        self._obstruction = Obstruction(block, toward_eye)
        teeth = self._obstruction.teeth
        self.teeth = {tooth.blocker: Lump(block, tooth.blocker, tooth.voxels) for tooth in teeth}
        """The tooth of each blocker."""

        self._pointers = {}  # By blocker: the middles of a voxel of its tooth, and of the one behind.
        for tooth in teeth:
            ahead = self._obstruction.plainest_voxel(tooth, toward_eye)
            back = block.placements[tooth.blocker - 1].inverse()
            ends = [min(back.voxels([voxel])) for voxel in (ahead, block.axis.shift(ahead, -1))]
            self._pointers[tooth.blocker] = np.array(ends) + 0.5
        self._notches = {}
        for mover in {tooth.mover for tooth in teeth}:
            met = (voxel for tooth in teeth if tooth.mover == mover for voxel in tooth.voxels)
            self._notches[mover] = Lump(block, mover, (block.axis.shift(voxel, -1) for voxel in met))
        self.toward_eye = np.zeros(3)
        self.clear_movers: frozenset[int] = frozenset()
        self.lumps: dict[int, Lump] = {}
        """What is left in wood of each piece that is otherwise clear."""
        self.look_from(toward_eye)

    def look_from(self, toward_eye: Array) -> None:
        """Follow the camera. A moving piece that would hide a tooth turns clear, but for where it touches."""
        if np.array_equal(toward_eye, self.toward_eye):
            return
        self.toward_eye = toward_eye
        self.clear_movers = self._obstruction.hiding(toward_eye)
        self.lumps = self.teeth | {
            piece: notch for piece, notch in self._notches.items() if piece in self.clear_movers
        }

    def marks(self, placements: Array) -> list[Array]:
        """Return each tooth's edges and number, and an arrow into the nearest. Each piece has a matrix."""
        edges: list[Array] = []
        arrows: list[Array] = []
        badges: list[Array] = []
        for piece, tooth in self.teeth.items():
            rotation, shift = placements[piece - 1, :, :3], placements[piece - 1, :, 3]
            middle, behind = self._pointers[piece] @ rotation.T + shift
            heading = middle - behind
            edges.append(marks.lines(tooth.edges @ rotation.T + shift, theme.WARNING, 2.5))
            badges.append(marks.badge(middle + 0.2 * heading, piece, theme.WARNING))
            if not arrows:
                contact = middle - 0.5 * heading
                shaft = contact - np.outer(_ARROW_SHAFT, heading)
                arrows.append(marks.arrow(shaft, theme.TEXT, _ARROWHEAD, width=6))
        return edges + arrows + badges


def contact_marks(corners: Array, axis: int, colour: Colour, hidden: float) -> Array:
    """Return lit voxel faces across `axis`, given by their low corners.

    They are bright where they are in sight, and dimmer the more wood lies in front, down to `hidden`.
    """
    first, second = np.delete(_AXES, axis, axis=0) * (1 - 2 * _CONTACT_INSET)
    corners = corners + (1 - _AXES[axis]) * _CONTACT_INSET
    square = np.array([0 * first, first, first + second, second, 0 * first])
    rims = np.concatenate([corners[:, None] + square[side : side + 2] for side in range(4)])
    return marks.joined(
        [
            marks.patches(corners, first, second, theme.faded(colour, 0.95), hidden, _CONTACT_FADE_DEPTH),
            marks.lines(rims, _CONTACT_RIM, 1.4, hidden, _CONTACT_FADE_DEPTH),
        ]
    )
