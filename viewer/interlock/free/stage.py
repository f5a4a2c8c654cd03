"""Pieces under free moves, with what has come away lying round the middle.

A pose has a row for each piece: its position in the engine, how far its group has been carried from there,
whether that lies on the table (0 to 1), and the group's first piece.
"""

import math
from collections.abc import Sequence

import numpy as np

from burrwood.engine.interlock.free import FreeMoves, Group, Layout
from burrwood.viewer.interlock.free.tabletop import Tabletop
from burrwood.viewer.interlock.stage import PieceStage, sliding_seconds
from burrwood.viewer.space.camera import Angles
from burrwood.viewer.space.motion import smooth
from burrwood.viewer.space.scene import Array

POSITION, _CARRIED, _SET_DOWN, _GROUP = slice(0, 3), slice(3, 6), 6, 7
_ELBOW_ROOM = 2  # round a group on the table, so that its first moves do not send it elsewhere
_CARRYING_SECONDS = 0.5


class FreeStage(PieceStage):
    home = Angles(32, 30)

    def __init__(self, rules: FreeMoves) -> None:
        super().__init__(rules.shapes, np.zeros((len(rules.shapes), 3)))
        self._rules = rules
        self._whole = self._box(self.bounds)
        sizes = np.ptp(self.bounds, axis=1)[:, :2]
        self._tabletop = Tabletop(np.ptp(self._whole, axis=0)[:2], sizes, self.home)
        self.kept_in_view = [self.pose([rules.whole])] if rules.assembling else []

    def pose(self, states: Sequence[Layout]) -> Array:
        state = states[-1]
        pose = np.zeros((len(state.positions), 8))
        pose[:, POSITION] = state.positions
        # Single pieces go first, so they never have to make room. In assembly each keeps its place.
        table = sorted(state.groups[1:], key=lambda group: len(group) > 1)
        if self._rules.assembling:
            table = list(dict.fromkeys([*self._rules.start.groups[1:], *table]))
        plots = {
            group: self._plot(state if group in state.groups else self._rules.start, group) for group in table
        }
        origin = self._whole[:, :2].mean(axis=0)
        in_hand = (self.bounds + pose[:, None, POSITION])[[piece - 1 for piece in state.groups[0]], :, :2]
        sizes = [np.ptp(plot, axis=0) for plot in plots.values()]
        spots = dict(zip(table, self._tabletop.lay_out(sizes, in_hand - origin), strict=True))
        for group in filter(None, state.groups):
            rows = [piece - 1 for piece in group]
            drop = self._whole[0, 2] - (self.bounds[rows, 0, 2] + pose[rows, 2]).min()
            pose[rows, _GROUP] = min(group)
            if group != state.groups[0]:
                spot = spots[group] + origin
                pose[rows, _CARRIED], pose[rows, _SET_DOWN] = (*(spot - plots[group].mean(axis=0)), drop), 1
            else:
                pose[rows, _CARRIED] = 0, 0, min(0, drop)
        return pose

    def places(self, pose: Array) -> Array:
        places: Array = pose[:, POSITION] + pose[:, _CARRIED]
        # The table stays under a piece that slides down, and what lies on it goes too.
        below = (self.bounds[:, 0, 2] + places[:, 2] - self._whole[0, 2]) * (1 - pose[:, _SET_DOWN])
        places[:, 2] += pose[:, _SET_DOWN] * min(0, below.min())
        return places

    def corners(self, pose: Array) -> Array:
        """A player who has zoomed in on a group is not pulled back for the sake of pieces that are out."""
        groups = pose[:, _GROUP]
        in_play = (groups[:, None] == groups).sum(axis=1) > 1
        if self.inspection.alone or not in_play.any():
            return super().corners(pose)
        return np.asarray((self.bounds + self.shifts(pose)[:, None])[in_play].reshape(-1, 3))

    def between(self, start: Array, end: Array, share: float) -> Array:
        elapsed = share * self.seconds(start, end)
        for first, last in self._legs(start, end):
            seconds = self._leg_seconds(first, last)
            if elapsed < seconds and share < 1:
                along = smooth(elapsed / seconds)
                pose: Array = first + (last - first) * along
                pose[:, _GROUP] = first[:, _GROUP]
                if _is_carrying(first, last):  # in an arc, over what lies between
                    way = np.linalg.norm((self.places(last) - self.places(first))[:, :2], axis=1)
                    pose[:, 5] += np.minimum(0.4 * way, np.ptp(self._whole[:, 2])) * math.sin(math.pi * along)
                return pose
            elapsed -= seconds
        return end

    def seconds(self, start: Array, end: Array) -> float:
        return sum(self._leg_seconds(*leg) for leg in self._legs(start, end))

    def _leg_seconds(self, start: Array, end: Array) -> float:
        return _CARRYING_SECONDS if _is_carrying(start, end) else sliding_seconds(np.abs(end - start).max())

    def _legs(self, start: Array, end: Array) -> list[tuple[Array, Array]]:
        """What comes away slides clear before it is carried, and the other way round when that is undone."""
        if np.array_equal(start[:, _GROUP], end[:, _GROUP]):
            return [(start, end)]
        joined, parted = sorted((start, end), key=lambda pose: len(set(pose[:, _GROUP])))
        group = joined[:, _GROUP] == joined[(joined[:, _GROUP] != parted[:, _GROUP]).argmax(), _GROUP]
        side = group & (parted[:, _GROUP] == joined[:, _GROUP])
        boxes = self.bounds + joined[:, None, POSITION]
        (low, high), (other_low, other_high) = self._box(boxes[side]), self._box(boxes[group & ~side])
        if (low >= other_high).any() or (other_low >= high).any():
            return [(start, end)]
        clear = joined.copy()
        clear[:, POSITION] = parted[:, POSITION]
        return [(start, clear), (clear, end)]

    def _plot(self, state: Layout, group: Group) -> Array:
        """The rectangle that a group needs, about its position in the engine."""
        plot = np.array(self._rules.extent(state, group), dtype=float)
        if len(group) > 1:
            whole = np.add(self._rules.extent(self._rules.whole, group), self._rules.home_of(state, group))
            plot = self._box(np.array([plot, whole + np.array([[-_ELBOW_ROOM], [_ELBOW_ROOM]])]))
        return plot[:, :2]

    @staticmethod
    def _box(boxes: Array) -> Array:
        return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)], dtype=float)


def _is_carrying(start: Array, end: Array) -> bool:
    return not np.array_equal(start[:, _SET_DOWN:], end[:, _SET_DOWN:])
