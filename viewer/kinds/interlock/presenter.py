"""Interlocking pieces on the table."""

from collections.abc import Sequence, Set
from typing import Any

import numpy as np

from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.motion.pieces import PieceMotion
from burrwood.viewer.kinds.interlock.inspection import Inspection, PieceDrawing
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene.camera import Angles, View, swept_circles
from burrwood.viewer.scene.picking import pick
from burrwood.viewer.scene.scene import Array, Scene, unit

__all__ = ["Inspection", "PiecePresenter"]

_AIR = 0.8


class PiecePresenter:
    default_angles = Angles(32, 25)
    lowest_tilt = -90.0

    def __init__(self, shapes: Sequence[Set[Voxel]], motion: PieceMotion, leanings: Array) -> None:
        self.motion = motion
        self.drawing = PieceDrawing(shapes, leanings)
        self.piece_models = self.drawing.piece_models
        self.kept_in_view: list[Array] = []  # the pose that is the goal of an assembly
        self.bounds = motion.bounds

    @property
    def inspection(self) -> Inspection:
        return self.drawing.inspection

    @inspection.setter
    def inspection(self, inspection: Inspection) -> None:
        self.drawing.inspection = inspection

    @property
    def shown(self) -> list[int]:
        return self.drawing.shown

    def pose(self, states: Sequence[Any]) -> Array:
        return self.motion.pose(states)

    def between(self, start: Array, end: Array, share: float) -> Array:
        return self.motion.between(start, end, share)

    def seconds(self, start: Array, end: Array) -> float:
        return self.motion.seconds(start, end)

    def places(self, pose: Array) -> Array:
        return self.motion.places(pose)

    def shifts(self, pose: Array) -> Array:
        return self.drawing.shifts(self.places(pose))

    def corners(self, pose: Array) -> Array:
        return self.drawing.corners(self.places(pose))

    def subject(self, *poses: Array) -> Array:
        corners = np.concatenate(
            [
                self.drawing.corners(self.places(pose))
                for pose in (poses if self.inspection.alone else (*poses, *self.kept_in_view))
            ]
        )
        # A little air all round leaves room for the arrow.
        return swept_circles(corners + _AIR * unit(corners - corners.mean(axis=0)))

    def scene(self, pose: Array, marks_over: Sequence[Array] = ()) -> Scene:
        places = self.places(pose)
        return self.drawing.scene(places, (self.bounds[:, 0, 2] + places[:, 2]).min(), marks_over)

    def outline(
        self,
        pose: Array,
        piece: int,
        colour: Colour,
        width: float = 2.0,
        hidden: float = 0.0,
        by: Array | int = 0,
    ) -> Array:
        return self.drawing.outline(self.places(pose), piece, colour, width, hidden, by)

    def axis_line(self, view: View, pose: Array, piece: int, axis: Array) -> Array:
        """From - to + along an axis. It passes the piece's number, so it is plainly that piece's."""
        piece_model = self.piece_models[piece - 1]
        place, outward = piece_model.landmark(view.basis[2])
        beyond = np.sort((piece_model.bounds - place) @ axis) + np.array([-0.6, 0.5])
        if abs(outward @ axis) < 0.5:  # the arrow lies along the face, so it can be short
            place, beyond = place + 0.3 * outward, np.clip(beyond, -2, 2)
        return np.asarray(place + np.outer(beyond, axis) + self.shifts(pose)[piece - 1])

    def number_in_sight(self, view: View, pose: Array, piece: int) -> tuple[float, float] | None:
        """Where on screen a piece's stamped number can be seen, if anywhere."""
        scene = self.scene(pose)
        scene = scene._replace(batches=[batch._replace(glass=False) for batch in scene.batches])
        stamps = self.piece_models[piece - 1].landmarks
        for x, y in view.project(
            stamps[stamps[:, 3:6] @ view.basis[2] < 0, :3] + self.shifts(pose)[piece - 1]
        ):
            if (hit := pick(scene, view, x, y)) and hit.batch == piece - 1:
                return x, y
        return None

    def cut_places(self, pose: Array, dimension: int, side: int) -> range:
        return self.drawing.cut_places(self.places(pose), dimension, side)

    def contact_faces(self, pose: Array, block: Blocked, colour: Colour) -> Array:
        return self.drawing.contact_faces(self.places(pose), block, colour)
