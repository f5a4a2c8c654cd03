"""Shows interlocking pieces. It joins their motion, their drawing and their framing."""

from collections.abc import Sequence, Set
from typing import Any

import numpy as np

from burrwood.engine.interlock.orientations import UPRIGHT
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.motion.pieces import PieceMotion
from burrwood.models.geometry.motion.poses import (
    LIFT,
    PLACE,
    ROTATION,
    STATUS,
    Status,
    box_corners,
    is_held,
    is_lying,
    rows_of,
)
from burrwood.models.geometry.motion.solids import QUATERNIONS
from burrwood.viewer.kinds.interlock import framing
from burrwood.viewer.kinds.interlock.inspection import Inspection, PieceDrawing, Places
from burrwood.viewer.kinds.interlock.piece_model import PieceModel
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene.camera import Angles, Framing, swept_circles
from burrwood.viewer.scene.presenter import Presenter
from burrwood.viewer.scene.scene import NO_MESH, Array, Scene, placed_at, unit
from burrwood.viewer.ui import theme

_GOAL_COLOUR = (255, 248, 236, 112)
_PLACE_COLOUR = theme.faded(theme.CHOSEN, 0.75)


class PiecePresenter(Presenter):
    """The presenter of both kinds of interlocking puzzle. `motion/poses.py` describes its poses.

    `axes` has a row for each piece: the direction of its fixed axis, or zeros under free moves. The
    controller sets `attended` to the selected pieces, whose places in an assembly are lit, and `preview` to
    the pose that a hint shows, for which the camera makes room.
    """

    default_angles = Angles(32, 25)
    lowest_tilt = -90.0

    def __init__(
        self,
        shapes: Sequence[Set[Voxel]],
        motion: PieceMotion,
        axes: Array,
        models: Sequence[PieceModel] = (),
    ) -> None:
        self.motion = motion
        self.axes = axes
        self.drawing = PieceDrawing(shapes, axes, models)
        self.attended: Set[int] = frozenset()
        self.preview: Array | None = None

    @property
    def inspection(self) -> Inspection:
        """The view that looks inside, if any."""
        return self.drawing.inspection

    @property
    def shown(self) -> list[int]:
        """The numbers of the pieces in the scene, in the order of its batches."""
        return self.drawing.shown

    def pose(self, states: Sequence[Any]) -> Array:
        """Return the pose at rest in the last of `states`."""
        return self.motion.pose(states)

    def between(self, start: Array, end: Array, share: float) -> Array:
        """Return the pose when `share` (0 to 1) of the time from `start` to `end` has passed."""
        return self.motion.between(start, end, share)

    def seconds(self, start: Array, end: Array) -> float:
        """Return how long the animation from `start` to `end` takes."""
        return self.motion.seconds(start, end)

    def arrival(self, start: Array, end: Array) -> float:
        """Return how many seconds into that animation the slide ends."""
        return self.motion.arrival(start, end)

    def stay_in_one_view(self) -> None:
        """Do without the row after a win, which lies well in front of the puzzle."""
        self.motion.lays_rows = False

    def rubbing(self, before: Array, after: Array) -> dict[int, float]:
        """Return how far each piece slid against wood between two frames."""
        return self.motion.rubbing(before, after)

    def landed(self, before: Array, after: Array) -> tuple[int, ...]:
        """Return the pieces that touched down on the table between two frames."""
        return self.motion.landed(before, after)

    def places(self, pose: Array) -> Places:
        """Return where the pieces of `pose` are.

        An exploded puzzle needs more room and a lower table, so the other pieces move out and down.
        """
        motion = self.motion
        held = is_held(pose)
        places = Places(motion.placements(pose), pose[:, PLACE], held)
        if not self.inspection.spread or not held.any():
            return places
        exploded = motion.bounds + self.drawing.shifts(places)[:, None]
        outward = unit((exploded.mean(axis=1) - motion.assembled.mean(axis=0)) * (1, 1, 0))
        making_room = outward * self.inspection.spread * np.ptp(motion.assembled, axis=0).max()
        making_room[:, 2] = min(0.0, exploded[held, 0, 2].min() - motion.table)
        return places.shifted(making_room * ~held[:, None])

    def home(self, pose: Array) -> Array:
        """Return the place at which every piece of an assembly belongs."""
        return np.array([0, 0, pose[0, LIFT]])

    def subject(self, *poses: Array) -> Array:
        """Return circles round every piece in all of `poses`, and round the ghost of an assembly."""
        corners = [self.drawing.corners(self.places(pose)) for pose in poses]
        if self.motion.assembling and not self.inspection.alone:
            corners += [model.corners for model in self.drawing.piece_models]
        return swept_circles(framing.with_air(np.concatenate(corners)))

    def at_home(self, pose: Array) -> Array:
        """Return `pose` with every piece in its own place in an assembly."""
        home = pose.copy()
        home[:, PLACE] = self.home(pose)
        home[:, ROTATION] = QUATERNIONS[UPRIGHT]
        home[:, STATUS] = Status.HELD
        return home

    def framing(self, pose: Array, on_the_way: Sequence[Array]) -> Framing:
        """Return a close view of what is looked into or finished, and otherwise room to work in."""
        inspection = self.inspection
        held = is_held(pose)
        if inspection.alone:
            return framing.close_up(self._corners(pose), inspection.piece)
        moving = [self._corners(each, ~is_lying(each)) for each in on_the_way]
        passing = np.concatenate(moving) if moving else None
        if not (held.any() or self.motion.assembling):
            return framing.spread_out(self.motion, self._corners(pose), passing)
        is_whole = self.motion.assembling and held.all() and not np.ptp(pose[:, PLACE], axis=0).any()
        if held.any() and (is_whole or inspection.spread or inspection.glass or inspection.cut):
            return framing.close_up(self._corners(pose, held), ("inside", inspection.spread), passing)
        wood = [self._corners(each, is_held(each)) for each in (pose, self.preview) if each is not None]
        attended = self._corners(pose, rows_of(pose, self.attended))
        needed = attended if len(attended) else box_corners(self.motion.assembled)
        return framing.at_work(self.motion, pose, np.concatenate(wood), passing, needed)

    def corners(self, pose: Array) -> Array:
        """Return the corners of a piece that is shown alone, or of all the pieces once they are apart."""
        if self.inspection.alone or not (is_held(pose).any() or self.motion.assembling):
            return self._corners(pose)
        return np.zeros((0, 3))

    def scene(self, pose: Array, marks_over: Sequence[Array] = ()) -> Scene:
        """Return the scene of `pose`. In assembly, a ghost stands where each missing piece belongs."""
        places = self.places(pose)
        ghosts = self._ghost_of_goal(pose) if self.motion.assembling else []
        faded = [] if self.inspection.alone else np.flatnonzero(pose[:, STATUS] == Status.FADED).tolist()
        ghosts += [(row + 1, places.matrices[row], None) for row in faded]
        scene = self.drawing.scene(places, self.motion.table, marks_over, ghosts)
        batches = [
            batch._replace(shape=NO_MESH) if row in faded else batch
            for row, batch in enumerate(scene.batches)
        ]
        return scene._replace(batches=batches)

    def cut_places(self, pose: Array, axis: int, side: int) -> range:
        """Return where the saw can go, from cutting nothing off to leaving one layer."""
        return self.drawing.cut_places(self.places(pose), axis, side)

    def _corners(self, pose: Array, only: Array | None = None) -> Array:
        return self.drawing.corners(self.places(pose), only)

    def _ghost_of_goal(self, pose: Array) -> list[tuple[int, Array, Colour | None]]:
        """Return the ghosts of the pieces that are not at home, with the lit ones first."""
        inspection = self.inspection
        if inspection.glass or inspection.spread or inspection.cut:
            return []
        home = self.home(pose)
        missing = (np.flatnonzero(np.abs(pose[:, PLACE] - home).max(axis=1) > 0.01) + 1).tolist()
        [matrix] = placed_at(home[None])
        lit = [(piece, matrix, _PLACE_COLOUR) for piece in missing if piece in self.attended]
        return [*lit, *((piece, matrix, _GOAL_COLOUR) for piece in missing if piece not in self.attended)]
