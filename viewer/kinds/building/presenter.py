"""Shows a puzzle that is being built: the outline, the pieces, and the shadow of where one will rest."""

from collections.abc import Sequence

import numpy as np

from burrwood.engine.interlock.building.rules import Building
from burrwood.engine.interlock.free.rules import Layout
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models.geometry.motion.building import BuildMotion
from burrwood.models.geometry.motion.poses import STATUS, Status, box_corners, is_held, is_lying
from burrwood.models.geometry.species import MAPLE
from burrwood.viewer.kinds.building.outline import Outline, colour_spots, placed_marks
from burrwood.viewer.kinds.free.presenter import FreePresenter
from burrwood.viewer.kinds.interlock import framing
from burrwood.viewer.kinds.interlock.piece_model import PieceModel
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.primitives import Colour
from burrwood.viewer.scene import marks, woods
from burrwood.viewer.scene.camera import Angles, Framing, swept_circles
from burrwood.viewer.scene.scene import NO_MESH, Array, Ghost, Scene, placed_at
from burrwood.viewer.scene.voxel_mesh import voxel_mesh
from burrwood.viewer.ui import theme

_EMPTY_COLOUR = (255, 248, 236, 105)
_MUST_COLOUR = (255, 248, 236, 50)  # Fainter, so that the pieces inside keep their colours.
_MAY_COLOUR = (255, 248, 236, 20)
_SHADOW_OPACITY = 0.7
_GLASS_COLOUR = (190, 150, 100, 46)
_LID_COLOUR = (168, 128, 84, 165)
_GLASS_EDGES = (48, 30, 16, 200)
_CONTAINER_WOOD = MAPLE._replace(early=(164, 146, 124), late=(130, 112, 92))
_TILT_OVER_TRAY = 46
_NOWHERE = np.full((2, 3), np.inf)  # No side of a piece is on this box, so every side gets its number.


class BuildPresenter(FreePresenter):
    """The presenter of building. `shadow` is a pose with the chosen pieces where they would rest, or None."""

    motion: BuildMotion

    def __init__(self, rules: Building) -> None:
        goal = rules.goal
        models = [PieceModel(number, shape, _NOWHERE) for number, shape in enumerate(rules.shapes, 1)]
        if goal.container:
            _make_plain(models[goal.container - 1])
        PiecePresenter.__init__(self, rules.shapes, BuildMotion(rules), np.zeros((len(models), 3)), models)
        self.outline = Outline(goal)
        self.shadow: Array | None = None
        self.shadow_colour = theme.CHOSEN
        self.is_flat = len({z for _x, _y, z in self.outline.cells}) == 1
        if self.is_flat or goal.container:
            self.default_angles = Angles(20 if self.is_flat else self.default_angles.turn, _TILT_OVER_TRAY)
        self.motion.tabletop.look_from(*self.default_angles)
        self.seen_from = self.default_angles  # The controller keeps this up to date.
        self.motion.bearing = self.default_angles.turn
        self._rules = rules
        self._box = goal.container or 0
        walls = goal.pieces[self._box - 1].cells if self._box else {}
        self._has_lid = any((x, y, z + 1) in walls for x, y, z in self.outline.cells)
        self._floor, self._lid = (
            voxel_mesh(np.array(layer)) if self._has_lid and layer else NO_MESH
            for layer in ([cell for cell in walls if cell[2] == z] for z in (goal.low[2], goal.high[2] - 1))
        )
        self._filled = frozenset[Voxel]()
        self._spots = [colour_spots(piece.cells) for piece in goal.pieces]

    def pose(self, states: Sequence[Layout]) -> Array:
        """Return the pose at rest in the last of `states`."""
        state = states[-1]
        self._filled = frozenset[Voxel]().union(
            *(state.placements[piece - 1].voxels(self._rules.shapes[piece - 1]) for piece in state.groups[0])
        )
        return super().pose(states)

    def subject(self, *poses: Array) -> Array:
        """Return circles round every piece in all of `poses`, and round the outline."""
        corners = [box_corners(self.motion.assembled), *map(self._corners, poses)]
        return swept_circles(framing.with_air(np.concatenate(corners)))

    def framing(self, pose: Array, on_the_way: Sequence[Array]) -> Framing:
        """Return a close view of what is finished or looked into, or else of the work and the hand."""
        inspection, motion = self.inspection, self.motion
        held = is_held(pose)
        if inspection.alone:
            return super().framing(pose, on_the_way)
        if held.any() and (motion.is_won or inspection.spread or inspection.glass or inspection.cut):
            return framing.close_up(self._corners(pose, held), ("inside", inspection.spread))
        wood = np.concatenate([self._corners(pose, ~is_lying(pose)), motion.hand_room(pose)])
        return framing.at_work(motion, pose, wood, np.zeros((0, 3)), box_corners(motion.assembled))

    def scene(self, pose: Array, marks_over: Sequence[Array] = ()) -> Scene:
        """Return the scene of `pose`, with what is left of the outline."""
        inspection = self.inspection
        matrices = self.drawing.placements(self.places(pose))
        spots = [placed_marks(self._spots[piece - 1], matrices[piece - 1]) for piece in self.shown]
        is_finished = self.motion.is_won and not (pose[:, STATUS] == Status.CARRIED).any()
        if is_finished or inspection.alone or inspection.glass or inspection.spread or inspection.cut:
            return super().scene(pose, [*spots, *marks_over])
        home = placed_at(self.home(pose)[None])
        scene = super().scene(
            pose, [placed_marks(self.outline.lines(self.seen_from), home[0]), *spots, *marks_over]
        )
        if self._has_lid and is_held(pose)[self._box - 1]:
            scene = self._with_glass_box(scene, pose)
        must = _MUST_COLOUR if self._filled else _EMPTY_COLOUR
        meshes = zip(self.outline.unfilled(self._filled), (must, _MAY_COLOUR), strict=True)
        ghosts = [Ghost(mesh, home, colour) for mesh, colour in meshes if mesh]
        return scene._replace(ghosts=[*scene.ghosts, *ghosts])

    def _with_glass_box(self, scene: Scene, pose: Array) -> Scene:
        """Return `scene` with the box as glass but for its floor, so that what is in it can be held."""
        batches = list(scene.batches)
        box = batches[self._box - 1]
        batches[self._box - 1] = box._replace(shape=self._floor)
        edges = self.drawing.outline(self.places(pose), self._box, _GLASS_EDGES, 1.6, 0.25)
        lid = Ghost(self._lid, box.placements, _LID_COLOUR)
        ghosts = [*scene.ghosts, lid, Ghost(box.shape, box.placements, _GLASS_COLOUR)]
        return scene._replace(batches=batches, ghosts=ghosts, marks=marks.joined([edges, scene.marks]))

    def _ghost_of_goal(self, pose: Array) -> list[tuple[int, Array, Colour | None]]:
        if self.shadow is None:
            return []
        matrices = self.motion.placements(self.shadow)
        return [
            (piece, matrices[piece - 1], theme.faded(self.shadow_colour, _SHADOW_OPACITY))
            for piece in sorted(self.attended)
        ]


def _make_plain(model: PieceModel) -> None:
    """Give a tray or a box a quiet wood and no number, so that it is not taken for a piece to place."""
    model.shape = voxel_mesh(model.cells)
    model.wood = woods.material(_CONTAINER_WOOD, model.number, model.centre, np.eye(3)[0])[None]
