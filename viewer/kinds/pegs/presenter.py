"""The board and its pegs as a 3D scene."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from manifold3d import Manifold

from burrwood.engine.pegs.grid import Grid, Hole
from burrwood.engine.pegs.moves import Jump
from burrwood.engine.pegs.rules import Pegs, PegSolitaire
from burrwood.models.geometry import pegs as geometry
from burrwood.models.geometry.motion.pegs import ROLE, TAKEN, WINNER, PegMotion
from burrwood.models.geometry.pegs import HEAD_HEIGHT, PITCH, BoardPlan
from burrwood.models.geometry.species import CHERRY, MAPLE, WALNUT
from burrwood.viewer.scene import marks, surfaces, woods
from burrwood.viewer.scene.camera import Angles
from burrwood.viewer.scene.presenter import Presenter
from burrwood.viewer.scene.scene import Array, Batch, Scene, SceneMesh, Surface, merged, unit

PEG_BATCH = 0
"""The index of the pegs among the batches of a scene."""

HEAD = np.array([0, 0, HEAD_HEIGHT])
"""The way from a hole to the middle of the head of its peg."""

GRAB_RADIUS = 0.9
"""A drag takes a peg if it begins this near the middle of its head, which is 0.53 in radius."""

_RIGHT, _AWAY, _UP = np.eye(3)
_COARSE = 0.34
_GOAL_COLOUR = (255, 196, 48, 255)
_GOLDEN_WOOD = MAPLE._replace(early=(240, 184, 62), late=(214, 146, 40))


class PegPresenter(PegMotion, Presenter):
    """The `Presenter` of peg solitaire."""

    default_angles = Angles(0, 58)
    lowest_tilt = 12.0

    def __init__(self, rules: PegSolitaire) -> None:
        super().__init__(rules, snug=True)
        self._goal = rules.finish
        self._peg_mesh, self._board_mesh = _meshes(rules.holes, rules.grid)
        timber = WALNUT._replace(rings=4.2)
        along = unit(_RIGHT + 0.3 * _AWAY)
        self._board_wood = woods.material(
            timber, 4, 0 * _UP, along, heart=-3.4 * _UP, roughness=0.33, end_grain=0.6
        )
        self._subject = _framing_circles(self.plan)

    def centre(self, hole: Hole) -> Array:
        """Return the middle of a hole, at the level of the board."""
        return np.array([*self.plan.place(*hole), 0])

    def hole_near(self, point: Array, reach: float) -> Hole | None:
        """Return the hole that is nearest to a point, seen from above, unless it is out of `reach`."""
        hole = self.plan.nearest_hole(point[0], point[1])
        return hole if math.dist(point[:2], self.plan.place(*hole)) <= reach else None

    def show_goal(self, holes: Pegs | None) -> None:
        """Mark `holes` as the goal, or with None the game's own goal."""
        self._goal = self._rules.finish if holes is None else holes

    def subject(self, *poses: Array) -> Array:
        """Return what the camera keeps in its frame, which is the board whatever the pegs do."""
        return self._subject

    def corners(self, pose: Array) -> Array:
        """Return the heads of the pegs in play, which must be in sight after a move."""
        heads: Array = pose[pose[:, ROLE] != TAKEN, :3] + HEAD
        return heads

    def scene(self, pose: Array, marks_over: Sequence[Array] = ()) -> Scene:
        """Return the board with its pegs in `pose`. Taken pegs are darker, and winners are golden."""
        placements = self.placements(pose)
        peg_woods = _peg_woods(tuple(pose[:, ROLE].astype(int).tolist()))
        batches = [
            Batch(self._peg_mesh, placements[:-1], peg_woods, unseen=_grab_ball()),
            Batch(self._board_mesh, placements[-1:], self._board_wood[None]),
        ]
        goal = [
            marks.ring(self.centre(hole), 0.66, _GOAL_COLOUR, 5, hidden=0.45) for hole in self._goal or ()
        ]
        all_marks = marks.joined([*goal, *marks_over])
        return Scene(batches, -geometry.THICKNESS, 0 * _UP, self.plan.radius, all_marks)

    def jump_arc(self, jump: Jump) -> Array:
        """Return points from the top of the jumper, over the taken peg, to just above the landing hole."""
        shares = np.linspace(0.04, 0.9, 18)[:, None]
        start = self.centre(jump.source) + _UP * 1.5
        end = self.centre(jump.target)
        # Seen from the front, an upright arc along a column would be a straight line, so it leans.
        bulge = 5.5 * _UP + 1.1 * abs(end[1] - start[1]) * _RIGHT
        arc: Array = start + (end - start) * shares + bulge * shares * (1 - shares)
        return arc


def _framing_circles(plan: BoardPlan) -> Array:
    """Return level circles (x, y, z, radius) that cover the board, one about each corner of its core."""
    radius = plan.edge_offset - 0.2
    return np.array([(x, y, height, radius) for x, y in plan.core for height in (-0.6, 0.3)])


@lru_cache(maxsize=4)
def _peg_woods(roles: tuple[int, ...]) -> Array:
    """Return the materials of pegs in these roles, which stay the same from one jump to the next."""
    return np.array([_peg_wood(peg, role) for peg, role in enumerate(roles)])


@cache
def _peg_wood(peg: int, role: int) -> Array:
    """Return maple with the peg's own grain and share of cherry's colour, in the finish for its role."""
    random = np.random.default_rng(peg)
    blush = random.uniform(0, 0.35)
    along = unit(_UP + random.normal(size=3))
    if role == WINNER:
        return woods.material(_GOLDEN_WOOD, peg, HEAD, along, roughness=0.18, end_grain=0.2)
    shade = 0.74 if role == TAKEN else 1
    early, late = (
        tuple(shade * np.add(pale, blush * np.subtract(warm, pale)))
        for pale, warm in ((MAPLE.early, CHERRY.early), (MAPLE.late, CHERRY.late))
    )
    wood = MAPLE._replace(early=early, late=late)
    return woods.material(wood, peg, HEAD, along, roughness=0.27, end_grain=0.4)


@cache
def _grab_ball() -> SceneMesh:
    """Return a ball round a peg's head, which catches a near miss where the board is not behind it."""
    ball = surfaces.smooth_shaded(Manifold.sphere(GRAB_RADIUS, 12).translate(tuple(HEAD)), 60)
    return SceneMesh(ball, ball)


@lru_cache(maxsize=2)
def _meshes(holes: frozenset[Hole], grid: Grid) -> tuple[SceneMesh, SceneMesh]:
    """Return a peg, and the board with its inlay."""
    plan = BoardPlan(holes, grid, snug=True)
    inlay = _inlay(plan, grid)
    peg = SceneMesh(*(surfaces.smooth_shaded(geometry.peg_mesh(detail), 60) for detail in (1, _COARSE)))
    fine, coarse = (
        _with_pale_dishes(plan, surfaces.smooth_shaded(geometry.board_mesh(plan, detail), 30)) + inlay
        for detail in (1, _COARSE)
    )
    return peg, SceneMesh(fine, coarse)


def _inlay(plan: BoardPlan, grid: Grid) -> Surface:
    """Return the board's numbers, and the lines between neighbours that show which ways jumps go."""
    size = geometry.NUMBER_SIZE
    stamps = [
        surfaces.stamp(number, (x, y, 0), _RIGHT * size, _AWAY * size) for number, (x, y) in plan.numbers
    ]
    length = PITCH - 2 * geometry.DISH_RADIUS - 0.06
    for hole in sorted(plan.holes):
        for neighbour in grid.neighbours(hole):
            if neighbour > hole and neighbour in plan.holes:
                start, end = (np.array([*plan.place(*each), 0]) for each in (hole, neighbour))
                along = unit(end - start)
                across = np.cross(_UP, along)
                stamps.append(
                    surfaces.stamp(surfaces.RULED_LINE, (start + end) / 2, along * length, across * 0.4)
                )
    return merged(stamps)


def _with_pale_dishes(plan: BoardPlan, board: Surface) -> Surface:
    """Return the board with a paler dish round each bore, so that an empty hole shows even in shadow."""
    middles = board.vertices[board.faces, :3].mean(axis=1)
    is_dish = np.abs(middles[:, 2] + 0.1) < 0.095
    nearest = np.full(is_dish.sum(), np.inf)
    for hole in plan.holes:
        nearest = np.minimum(nearest, np.hypot(*(middles[is_dish, :2] - plan.place(*hole)).T))
    is_dish[is_dish] = nearest < geometry.DISH_RADIUS
    return Surface(board.vertices, board.faces[~is_dish]) + surfaces.tinted(board, is_dish)
