"""The board and its pegs. A pose has a row for each peg: its head's x, y, z, then its lean and heading."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from burrwood.engine.pegs.rules import Hole, Jump, Pegs, PegSolitaire
from burrwood.models.geometry import pegs as turning
from burrwood.models.geometry.pegs import HEAD_HEIGHT, HEAD_RADIUS, PITCH, BoardPlan
from burrwood.viewer.scene import marks, surfaces, woods
from burrwood.viewer.scene.camera import Angles
from burrwood.viewer.scene.motion import smooth
from burrwood.viewer.scene.scene import Array, Batch, Scene, SceneMesh, Surface, placed_at, unit

PEG_BATCH = 0
CLEARING_HEIGHT = 2.0  # lifted this far, a stem passes over the other heads
_RIGHT, _AWAY, _UP = np.eye(3)
_COARSE = 0.4


class PegPresenter:
    default_angles = Angles(-9, 55)
    lowest_tilt = 12.0

    def __init__(self, rules: PegSolitaire) -> None:
        self.plan = BoardPlan(rules.holes)
        self._start = sorted(rules.start)
        self._peg, board = _shapes(rules.holes)
        timber = woods.WALNUT._replace(rings=4.2)
        wood = woods.cut(
            timber, 4, 0 * _UP, unit(_RIGHT + 0.3 * _AWAY), heart=-3.4 * _UP, roughness=0.33, end_grain=0.6
        )
        self._board = Batch(board, placed_at(np.zeros((1, 3))), wood[None])
        self._woods = np.array([_peg_wood(seed) for seed in range(len(self._start))])
        self._subject = np.array([(0, 0, height, self.plan.radius - 0.3) for height in (-0.6, 0.5)])

    def centre(self, hole: Hole) -> Array:
        return np.array([*self.plan.place(*hole), 0])

    def arrangement(self, states: Sequence[Pegs]) -> tuple[dict[Hole, int], list[int]]:
        """Which peg stands in each hole, and those taken, in order. Each keeps its own grain all game."""
        standing = {hole: peg for peg, hole in enumerate(self._start)}
        taken = []
        for before, after in pairwise(states):
            (target,) = after - before
            over, source = sorted(before - after, key=lambda hole: math.dist(hole, target))
            standing[target] = standing.pop(source)
            taken.append(standing.pop(over))
        return standing, taken

    def pose(self, states: Sequence[Pegs]) -> Array:
        standing, taken = self.arrangement(states)
        pose = np.zeros((len(self._start), 5))
        for hole, peg in standing.items():
            pose[peg, :3] = (*self.plan.place(*hole), HEAD_HEIGHT)
        # Taken pegs lie aslant in the groove, from the far side round; a second lap lies on the first.
        radius = self.plan.groove_radius
        slots = int(2 * math.pi * radius / 1.5)
        for order, peg in enumerate(taken):
            lap, slot = divmod(order, slots)
            angle = math.radians(115) - 2 * math.pi * (slot + lap / 2) / slots
            height = HEAD_RADIUS - turning.GROOVE_DEPTH + lap * 0.85
            pose[peg] = radius * math.cos(angle), radius * math.sin(angle), height, 1.72, angle + 0.85
        return pose

    def between(self, start: Array, end: Array, share: float) -> Array:
        """Pegs that travel rise clear, cross and drop. One bound for the groove waits for the jumper."""
        spans = np.linalg.norm((end - start)[:, :2], axis=1)
        shares = np.full(len(start), share)
        if (leaving := end[:, 3] > start[:, 3]).any():
            shares = np.clip(np.where(leaving, (share - 0.4) / 0.6, share / 0.6), 0, 1)
        crossing = np.where(spans > 0.01, np.clip((shares - 0.14) / 0.72, 0, 1), shares)
        pose: Array = start + (end - start) * (crossing * crossing * (3 - 2 * crossing))[:, None]
        pose[:, 4] = np.where(end[:, 3] > 0, end[:, 4], start[:, 4])
        headroom = np.maximum(0, HEAD_HEIGHT + CLEARING_HEIGHT - pose[:, 2]) * np.minimum(1, spans / PITCH)
        pose[:, 2] += headroom * (4 * shares * (1 - shares)) ** 0.7
        return pose

    def seconds(self, start: Array, end: Array) -> float:
        return 0.15 + 0.55 * smooth(float(np.abs(end - start)[:, :2].max()) / 4)

    def subject(self, *poses: Array) -> Array:
        return self._subject

    def corners(self, pose: Array) -> Array:
        standing: Array = pose[pose[:, 3] == 0, :3]
        return standing

    def scene(self, pose: Array, marks_over: Sequence[Array] = ()) -> Scene:
        lean, heading = pose[:, 3], pose[:, 4]
        hinge = np.column_stack([np.sin(heading), -np.cos(heading), 0 * lean])
        skew = np.cross(hinge[:, None], -np.eye(3))
        turns = (
            np.eye(3) + np.sin(lean)[:, None, None] * skew + (1 - np.cos(lean))[:, None, None] * skew @ skew
        )
        origins = pose[:, :3] - turns[:, :, 2] * HEAD_HEIGHT
        pegs = Batch(self._peg, np.concatenate([turns, origins[:, :, None]], axis=2), self._woods)
        return Scene(
            [pegs, self._board], -turning.THICKNESS, 0 * _UP, self.plan.radius, marks.joined(marks_over)
        )

    def jump_arc(self, jump: Jump) -> Array:
        """Points from the top of the jumper, over the taken peg, to just above the landing hole."""
        shares = np.linspace(0.04, 0.9, 18)[:, None]
        start, end = self.centre(jump.source) + _UP * 1.5, self.centre(jump.target)
        arc: Array = start + (end - start) * shares + _UP * 5.5 * shares * (1 - shares)
        return arc


def _peg_wood(seed: int) -> Array:
    random = np.random.default_rng(seed)
    blush = random.uniform(0, 0.35)
    early, late = (
        tuple(np.add(pale, blush * np.subtract(warm, pale)))
        for pale, warm in ((woods.MAPLE.early, woods.CHERRY.early), (woods.MAPLE.late, woods.CHERRY.late))
    )
    along = unit(_UP + random.normal(size=3))
    wood = woods.MAPLE._replace(early=early, late=late)
    return woods.cut(wood, seed, _UP * HEAD_HEIGHT, along, roughness=0.27, end_grain=0.4)


def _pale_dishes(plan: BoardPlan, board: Surface) -> Surface:
    """Lighten the dish round each bore, so that an empty hole shows even in a peg's shadow."""
    middles = board.vertices[board.faces, :3].mean(axis=1)
    is_dish = (np.abs(middles[:, 2] + 0.1) < 0.095) & (np.hypot(*middles[:, :2].T) < plan.field_radius - 0.2)
    return Surface(board.vertices, board.faces[~is_dish]) + surfaces.tinted(board, is_dish)


@lru_cache(maxsize=2)
def _shapes(holes: frozenset[Hole]) -> tuple[SceneMesh, SceneMesh]:
    """A peg, and the board with its numbers and the lines that show which way jumps go."""
    plan = BoardPlan(holes)
    stamps = [
        surfaces.stamp(number, (*place, 0), _RIGHT * 0.8, _AWAY * 0.8) for number, place in plan.numbers
    ]
    for column, row in sorted(holes):
        for (across, down), along, aside in (((1, 0), _RIGHT, _AWAY), ((0, 1), _AWAY, -_RIGHT)):
            if (column + across, row + down) in holes:
                middle = (*plan.place(column + across / 2, row + down / 2), 0)
                length = PITCH - 2 * turning.DISH_RADIUS - 0.06
                stamps.append(surfaces.stamp(surfaces.RULED_LINE, middle, along * length, aside * 0.4))
    inlay = sum(stamps[1:], stamps[0])
    return (
        SceneMesh(*(surfaces.turned(turning.peg_mesh(detail), 60) for detail in (1, _COARSE))),
        SceneMesh(
            *(
                _pale_dishes(plan, surfaces.turned(turning.board_mesh(plan, d), crease)) + inlay
                for d, crease in ((1, 30), (_COARSE, 55))
            )
        ),
    )
