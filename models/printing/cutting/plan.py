"""Chooses how to cut a piece: the fewest parts that can be joined, and among those the best joints."""

import math
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.printing.cutting.effort import Effort, OutOfSteps
from burrwood.models.printing.cutting.grid import Grid, HeightField, Mask
from burrwood.models.printing.cutting.joining import Joiner, Joining, joint_cost
from burrwood.models.printing.cutting.partitions import Covers, Greedy, Partition, Sharing

# A step takes about ten microseconds in a piece of the usual size.
_EXACT_STEPS = 30_000  # for each number of parts
_EXACT_TRIES = 3  # numbers of parts that may run out of steps before the exact search is given up
_POLISHING_STEPS = 3_000  # to look for better joints once the number of parts is settled
_GREEDY_STEPS = 300_000
GREEDY_VOXELS = 6_000  # over all the greedy partitions of one piece, so a large piece gets fewer
_ORDER_STEPS = 600  # times the number of parts, to find the order for one partition
_EXACT_VOXELS = 600  # a larger piece is only cut greedily


class CutPart(NamedTuple):
    """Voxels that print as one solid, with the side that lies on the bed."""

    voxels: frozenset[Voxel]
    down: Axis


class Joint(NamedTuple):
    """A plug and its socket, with the push that closes them. Parts are given by their index."""

    plug: int
    socket: int
    voxel: Voxel  # the voxel of the socket's part that the plug enters
    way: Axis  # the way that the plug points
    moving: tuple[int, ...]  # the parts that are pushed, which are already joined to each other
    still: tuple[int, ...]
    push: Axis
    around: tuple[int, ...] = ()  # the other pieces that must be in place before it is closed


class Cut(NamedTuple):
    """The parts of one piece, and its joints in the order in which they are closed."""

    parts: tuple[CutPart, ...]
    joints: tuple[Joint, ...]
    is_fewest: bool  # whether the search ruled out every cut with fewer parts

    @property
    def voxels(self) -> frozenset[Voxel]:
        """The voxels of the whole piece."""
        return frozenset[Voxel]().union(*(part.voxels for part in self.parts))


class _Candidate(NamedTuple):
    cost: int
    parts: Partition
    order: list[Joining]


def cut_piece(
    voxels: frozenset[Voxel], pulse: Callable[[], object] = lambda: None, reserved: Set[Voxel] = frozenset()
) -> Cut | None:
    """Return a cut of a piece into parts with no overhang, or None if no joinable one is found.

    A piece that lies flat comes back as one part. Voxels that are not joined face to face are cut
    separately, and get no joint between them. The `reserved` voxels get no socket. `pulse` is called often,
    and may raise to stop the search.
    """
    grid = Grid(voxels)
    search = _Search(grid, Joiner(grid, grid.mask(reserved)), pulse)
    parts: list[CutPart] = []
    joints: list[Joint] = []
    is_fewest = True
    for body in grid.components(grid.mask(voxels)):
        best, is_proved = search.fewest_parts(body)
        if best is None:
            return None
        best = search.stood_up_better(best)
        joints += (_joint(grid, joining, len(parts)) for joining in best.order)
        parts += (CutPart(frozenset(grid.voxels(part.cells)), part.down) for part in best.parts)
        is_fewest &= is_proved
    return with_plugs_up(Cut(tuple(parts), tuple(joints), is_fewest))


def with_plugs_up(cut: Cut) -> Cut:
    """Return a cut in which each part stands on whichever of its flat sides suits its joints best."""
    grid = Grid(cut.voxels)
    parts = list(cut.parts)

    def cost(downs: list[Axis]) -> float:
        if any(joint.way is downs[joint.plug] for joint in cut.joints):
            return math.inf
        return sum(joint_cost(joint.way, downs[joint.plug], downs[joint.socket]) for joint in cut.joints)

    def turn_one() -> bool:
        downs = [part.down for part in parts]
        for index, part in enumerate(parts):
            for way in grid.ways_to_stand(grid.mask(part.voxels)):
                if cost([*downs[:index], way.down, *downs[index + 1 :]]) < cost(downs):
                    parts[index] = part._replace(down=way.down)
                    return True
        return False

    while turn_one():
        pass
    return cut._replace(parts=tuple(parts))


class _Search:
    """The searches for a cut of one piece."""

    def __init__(self, grid: Grid, joiner: Joiner, pulse: Callable[[], object]) -> None:
        self._grid = grid
        self._joiner = joiner
        self._pulse = pulse

    def fewest_parts(self, body: Mask) -> tuple[_Candidate | None, bool]:
        """Return a cut found by iterative deepening or else greedily, and whether none has fewer parts."""
        if ways := self._grid.ways_to_stand(body):
            return _Candidate(_shape_cost(self._grid, ways[:1]), ways[:1], []), True
        if body.bit_count() > _EXACT_VOXELS:
            return self._greedy(body), False
        covers = Covers(self._grid, body)
        sharing = Sharing(self._grid, body)
        greedy = None
        unsettled = 0
        for count in range(max(2, covers.lower_bound(body)), body.bit_count() + 1):
            found = []
            try:
                # One at a time, so that those found before the steps run out are kept.
                for candidate in self._exact(covers, sharing, count):
                    found.append(candidate)
            except OutOfSteps:
                unsettled += not found
            if found:
                return min(found, key=lambda candidate: candidate.cost), not unsettled
            if unsettled:
                greedy = greedy or self._greedy(body)
                if unsettled == _EXACT_TRIES or (greedy and len(greedy.parts) <= count + 1):
                    break
        return greedy, False

    def stood_up_better(self, best: _Candidate) -> _Candidate:
        """Try each part on its other flat sides with a new order, and keep what lowers the cost."""
        effort = Effort(_POLISHING_STEPS, self._pulse)
        with suppress(OutOfSteps):
            for index in range(len(best.parts)):
                for way in self._grid.ways_to_stand(best.parts[index].cells):
                    other = self._candidate([*best.parts[:index], way, *best.parts[index + 1 :]], effort)
                    if other and other.cost < best.cost:
                        best = other
        return best

    def _exact(self, covers: Covers, sharing: Sharing, count: int) -> Iterator[_Candidate]:
        """Yield a joinable cut of `count` parts for each cover. Raises `OutOfSteps` soon after the first."""
        effort = Effort(_EXACT_STEPS, self._pulse)
        for cover in covers.of_size(count, effort):
            joinable = (self._candidate(parts, effort) for parts in sharing.partitions(cover, effort))
            for candidate in islice(filter(None, joinable), 1):
                effort.left = min(effort.left, _POLISHING_STEPS)
                yield candidate

    def _greedy(self, body: Mask) -> _Candidate | None:
        """Return the joinable cut with the fewest parts among some greedy partitions."""
        effort = Effort(_GREEDY_STEPS, self._pulse)
        greedy = Greedy(self._grid, effort)
        found = []
        with suppress(OutOfSteps):
            for variant in range(max(2, GREEDY_VOXELS // max(body.bit_count(), 100))):
                found.append(greedy.partition(body, variant))
        for parts, hints in sorted(found, key=lambda each: len(each[0])):
            with suppress(OutOfSteps):
                if candidate := self._candidate(parts, Effort(_ORDER_STEPS * len(parts), self._pulse), hints):
                    return candidate
        return None

    def _candidate(self, parts: Partition, effort: Effort, hints: Sequence[Mask] = ()) -> _Candidate | None:
        """Return the parts, largest first, with their order and its cost, or None if they do not join."""
        parts = sorted(parts, key=lambda part: -part.cells.bit_count())
        order = self._joiner.order(parts, effort, hints)
        if order is None:
            return None
        joints_cost = sum(joining.push.cost for joining in order)
        return _Candidate(joints_cost * 4 + _shape_cost(self._grid, parts), parts, order)


def _shape_cost(grid: Grid, parts: list[HeightField]) -> int:
    """Return a cost that grows with the length of the seams and with the voxels that stand off the bed."""
    whole = sum(part.cells for part in parts)
    seams = sum((grid.neighbours(part.cells) & whole & ~part.cells).bit_count() for part in parts)
    raised = sum((part.cells & ~part.layer).bit_count() for part in parts)
    return seams + raised


def _joint(grid: Grid, joining: Joining, first: int) -> Joint:
    """Return a joint in voxels, for parts that are numbered from `first`."""
    push = joining.push
    return Joint(
        plug=first + push.plug,
        socket=first + push.socket,
        voxel=grid.voxels(joining.cell)[0],
        way=push.axis if push.plug in push.moving else push.axis.opposite,
        moving=tuple(first + part for part in push.moving),
        still=tuple(first + part for part in push.still),
        push=push.axis,
    )
