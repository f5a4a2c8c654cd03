"""The solids of a puzzle and of the test print, in millimetres, with z up."""

from collections.abc import Callable, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
import trimesh
from manifold3d import Manifold
from numpy.typing import NDArray

from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.geometry.pegs import BoardPlan, printed_board, printed_peg
from burrwood.models.geometry.pieces import piece_mesh
from burrwood.models.i18n import _
from burrwood.models.printing.orientation import UPRIGHT, least_support
from burrwood.models.printing.sizes import TEST_CLEARANCES, Sizes

Array = NDArray[Any]


class Material(NamedTuple):
    name: str
    colour: tuple[int, int, int]  # sRGB


class Part(NamedTuple):
    name: str
    file_stem: str  # the same in every language
    mesh: trimesh.Trimesh  # as it lies in the assembled puzzle
    material: Material
    turn: Array = UPRIGHT  # to the way that it is printed
    copies: int = 1

    def names(self) -> list[str]:
        return [self.name] if self.copies == 1 else [f"{self.name} {n + 1}" for n in range(self.copies)]

    def laid_flat(self) -> trimesh.Trimesh:
        """Turned for the printer, with the low corner of its box at the origin."""
        vertices = self.mesh.vertices @ self.turn.T
        return trimesh.Trimesh(vertices - vertices.min(axis=0), self.mesh.faces, process=False)


def piece_parts(
    shapes: Sequence[Set[Voxel]], sizes: Sizes, material_of: Callable[[int], Material]
) -> list[Part]:
    return [
        Part(
            _("Piece {piece}", piece=number),
            f"piece-{number:0{len(str(len(shapes)))}}",
            _scaled(piece_mesh(voxels, sizes.clearance / sizes.voxel / 2), sizes.voxel),
            material_of(number),
            least_support(voxels),
        )
        for number, voxels in enumerate(shapes, 1)
    ]


def peg_parts(rules: PegSolitaire, sizes: Sizes, pegs: Material, board: Material) -> list[Part]:
    clearance = sizes.clearance / sizes.voxel
    return [
        Part(_("Peg"), "peg", _scaled(printed_peg(clearance), sizes.voxel), pegs, copies=len(rules.start)),
        Part(
            _("Board"), "board", _scaled(printed_board(BoardPlan(rules.holes), clearance), sizes.voxel), board
        ),
    ]


def gauge_parts(key: Material, gauge: Material) -> list[Part]:
    """The test print: a square key, and a bar of sockets that leave it each clearance on every side."""
    side, pitch, height, flare = 8.0, 12.0, 6.0, 0.5
    bar = Manifold.cube((pitch * len(TEST_CLEARANCES) + 2, 17, height))
    for index, clearance in enumerate(TEST_CLEARANCES):
        x, width = 7 + index * pitch, side + 2 * clearance
        # The mouths flare, so that a squashed first layer does not decide the fit.
        mouth = Manifold.extrude(
            Manifold.cube((width, width, 1), center=True).project(),
            2 * flare,
            scale_top=(1 + 3 * flare / width,) * 2,
        ).translate((0, 0, height / 2 - flare))
        socket = Manifold.cube((width, width, height), center=True) + mouth + mouth.mirror((0, 0, 1))
        bar -= socket.translate((x, 10, height / 2))
        pips = round(10 * clearance)
        for pip in range(pips):
            bar -= Manifold.cube((1, 2.2, 2), center=True).translate(
                (x + 1.8 * (pip - (pips - 1) / 2), 2.6, height)
            )
    solid = bar.to_mesh()
    return [
        Part(
            _("Gauge"), "gauge", trimesh.Trimesh(solid.vert_properties, solid.tri_verts, process=False), gauge
        ),
        Part(_("Test key"), "key", _scaled(piece_mesh({(x, 0, 0) for x in range(3)}, 0), side), key),
    ]


def _scaled(mesh: trimesh.Trimesh, factor: float) -> trimesh.Trimesh:
    return trimesh.Trimesh(np.asarray(mesh.vertices) * factor, mesh.faces, process=False)
