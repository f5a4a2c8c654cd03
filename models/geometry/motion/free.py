"""Pieces under free moves, with what has come away lying round the middle.

A pose has a row for each piece: its position in the engine, how far its group has been carried from there,
whether that lies on the table (0 to 1), and the group's first piece.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from burrwood.engine.interlock.free.rules import FreeMoves, Group, Layout
from burrwood.models.geometry.motion.easing import sliding_seconds, smooth
from burrwood.models.geometry.motion.pieces import Array, PieceMotion
from burrwood.models.geometry.motion.tabletop import Tabletop

POSITION, _CARRIED, _SET_DOWN, GROUP = slice(0, 3), slice(3, 6), 6, 7
_CARRYING_SECONDS = 0.65
_RISING = 0.3  # the share of that time for going up, and again for coming down


class FreeMotion(PieceMotion):
    def __init__(self, rules: FreeMoves) -> None:
        super().__init__(rules.shapes)
        self._rules = rules
        self._whole = self._box(self.bounds)
        sizes = np.ptp(self.bounds, axis=1)[:, :2]
        self._tabletop = Tabletop(np.ptp(self._whole, axis=0)[:2], sizes)

    def pose(self, states: Sequence[Layout]) -> Array:
        state = states[-1]
        pose = np.zeros((len(state.positions), 8))
        pose[:, POSITION] = state.positions
        table = list(state.groups[1:])
        if self._rules.assembling:  # each piece keeps its place throughout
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
            pose[rows, GROUP] = min(group)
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

    def between(self, start: Array, end: Array, share: float) -> Array:
        elapsed = share * self.seconds(start, end)
        for first, last in self._legs(start, end):
            seconds = self._leg_seconds(first, last)
            if elapsed < seconds and share < 1:
                if _is_carrying(first, last):
                    return self._carried(first, last, elapsed / seconds)
                return np.asarray(first + (last - first) * smooth(elapsed / seconds))
            elapsed -= seconds
        return end

    def seconds(self, start: Array, end: Array) -> float:
        return sum(self._leg_seconds(*leg) for leg in self._legs(start, end))

    def _leg_seconds(self, start: Array, end: Array) -> float:
        return _CARRYING_SECONDS if _is_carrying(start, end) else sliding_seconds(np.abs(end - start).max())

    def _legs(self, start: Array, end: Array) -> list[tuple[Array, Array]]:
        """What comes away slides clear before it is carried, and the other way round when that is undone."""
        if np.array_equal(start[:, GROUP], end[:, GROUP]):
            return [(start, end)]
        joined, parted = sorted((start, end), key=lambda pose: len(set(pose[:, GROUP])))
        group = joined[:, GROUP] == joined[(joined[:, GROUP] != parted[:, GROUP]).argmax(), GROUP]
        side = group & (parted[:, GROUP] == joined[:, GROUP])
        boxes = self.bounds + joined[:, None, POSITION]
        (low, high), (other_low, other_high) = self._box(boxes[side]), self._box(boxes[group & ~side])
        clear = joined.copy()
        if (low < other_high).all() and (other_low < high).all():
            clear[:, POSITION] = parted[:, POSITION]
        poses = [joined, clear, self._from_under(clear, parted, group), parted]
        poses = poses if joined is start else poses[::-1]
        return [leg for leg in pairwise(poses) if not np.array_equal(*leg)]

    def _from_under(self, clear: Array, parted: Array, group: Array) -> Array:
        """What has left downward steps aside, so that it can be lifted."""
        boxes, aside = self.bounds + self.places(clear)[:, None], clear.copy()
        for label in set(parted[group, GROUP]):
            side = parted[:, GROUP] == label
            (low, high), (other_low, other_high) = self._box(boxes[side]), self._box(boxes[group & ~side])
            ways = np.array([other_high - low, other_low - high])[:, :2]
            if parted[side, _SET_DOWN].all() and high[2] <= other_low[2] and (ways[0] * ways[1] < 0).all():
                way, dimension = divmod(int(np.abs(ways).argmin()), 2)
                aside[side, _CARRIED.start + dimension] += ways[way, dimension]
        return aside

    def _carried(self, start: Array, end: Array, share: float) -> Array:
        """Up, across and down: over whatever lies between."""
        pose: Array = start + (end - start) * smooth((share - 0.8 * _RISING) / (1 - 1.6 * _RISING))
        pose[:, GROUP] = max(start[:, GROUP], end[:, GROUP], key=lambda labels: len(set(labels)))
        before, now, after = (self.bounds + self.places(each)[:, None] for each in (start, pose, end))
        others, lifted = np.concatenate([before, after]), smooth(min(share, 1 - share) / _RISING)
        for label in set(pose[(before != after)[:, 0, :2].any(axis=1), GROUP]):
            own = pose[:, GROUP] == label
            low, high = self._box(others[np.tile(own, 2)])[:, :2]
            between = ((others[:, 0, :2] < high) & (others[:, 1, :2] > low)).all(axis=1) & ~np.tile(own, 2)
            top = others[between, 1, 2].max(initial=self._whole[0, 2]) + 0.5
            pose[own, _CARRIED.stop - 1] += lifted * max(0, top - now[own, 0, 2].min())
        return pose

    def _plot(self, state: Layout, group: Group) -> Array:
        """The rectangle that a group needs, about its position in the engine."""
        plot = np.array(self._rules.extent(state, group), dtype=float)
        if len(group) > 1:
            # As much as the whole puzzle, so that it stays put as it moves within and as pieces leave it.
            plot = self._box(np.array([plot, self._whole + self._rules.home_of(state, group)]))
        return plot[:, :2]

    @staticmethod
    def _box(boxes: Array) -> Array:
        return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)], dtype=float)


def _is_carrying(start: Array, end: Array) -> bool:
    return not np.array_equal(start[:, _SET_DOWN:], end[:, _SET_DOWN:])
