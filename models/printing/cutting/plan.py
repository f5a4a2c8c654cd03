"""Chooses how to cut a piece: the fewest parts that can be joined, and among those the best joints."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.models.printing.cutting.effort import Effort, OutOfSteps
from burrwood.models.printing.cutting.grid import Grid, HeightField, Mask
from burrwood.models.printing.cutting.joining import Joining, join_order
from burrwood.models.printing.cutting.partitions import Covers, Partition, greedy_partition, partitions

# A step takes some tens of microseconds in a piece of the usual size.
_EXACT_STEPS = 30_000  # for each number of parts
_EXACT_TRIES = 3  # numbers of parts that may run out of steps before the exact search is given up
_POLISHING_STEPS = 3_000  # to look for better joints once the number of parts is settled
_GREEDY_STEPS = 300_000
_GREEDY_VOXELS = 6_000  # over all the greedy partitions of one piece, so a large piece gets fewer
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


def cut_piece(voxels: frozenset[Voxel], pulse: Callable[[], object] = lambda: None) -> Cut | None:
    """Return a cut of a piece into parts with no overhang, or None if no joinable one is found.

    A piece that lies flat comes back as one part. Voxels that are not joined face to face are cut
    separately, and get no joint between them. `pulse` is called often, and may raise to stop the search.
    """
    grid = Grid(voxels)
    parts: list[CutPart] = []
    joints: list[Joint] = []
    is_fewest = True
    for body in grid.components(grid.mask(voxels)):
        best, is_proved = _fewest_parts(grid, body, pulse)
        if best is None:
            return None
        best = _stood_up_better(grid, best, pulse)
        joints += (_joint(grid, joining, len(parts)) for joining in best.order)
        parts += (CutPart(frozenset(grid.voxels(part.cells)), part.down) for part in best.parts)
        is_fewest &= is_proved
    return Cut(tuple(parts), tuple(joints), is_fewest)


def _fewest_parts(grid: Grid, body: Mask, pulse: Callable[[], object]) -> tuple[_Candidate | None, bool]:
    """Return a cut found by iterative deepening or else greedily, and whether none has fewer parts."""
    if ways := grid.ways_to_stand(body):
        return _Candidate(_shape_cost(grid, ways[:1]), ways[:1], []), True
    if body.bit_count() > _EXACT_VOXELS:
        return _greedy(grid, body, pulse), False
    covers = Covers(grid, body)
    greedy = None
    unsettled = 0
    for count in range(max(2, covers.lower_bound(body)), body.bit_count() + 1):
        found = []
        try:
            # One at a time, so that those found before the steps run out are kept.
            for candidate in _exact(grid, body, covers, count, Effort(_EXACT_STEPS, pulse)):
                found.append(candidate)
        except OutOfSteps:
            unsettled += not found
        if found:
            return min(found, key=lambda candidate: candidate.cost), not unsettled
        if unsettled:
            greedy = greedy or _greedy(grid, body, pulse)
            if unsettled == _EXACT_TRIES or (greedy and len(greedy.parts) <= count + 1):
                break
    return greedy, False


def _exact(grid: Grid, body: Mask, covers: Covers, count: int, effort: Effort) -> Iterator[_Candidate]:
    """Yield joinable cuts of `count` parts, one for each cover. Raises `OutOfSteps` soon after the first."""
    for cover in covers.of_size(count, effort):
        joinable = (_candidate(grid, parts, effort) for parts in partitions(grid, body, cover, effort))
        for candidate in islice(filter(None, joinable), 1):
            effort.left = min(effort.left, _POLISHING_STEPS)
            yield candidate


def _greedy(grid: Grid, body: Mask, pulse: Callable[[], object]) -> _Candidate | None:
    """Return the joinable cut with the fewest parts among some greedy partitions."""
    effort = Effort(_GREEDY_STEPS, pulse)
    found = []
    with suppress(OutOfSteps):
        for variant in range(max(2, _GREEDY_VOXELS // max(body.bit_count(), 100))):
            found.append(greedy_partition(grid, body, variant, effort))
    for parts, hints in sorted(found, key=lambda each: len(each[0])):
        with suppress(OutOfSteps):
            if candidate := _candidate(grid, parts, Effort(_ORDER_STEPS * len(parts), pulse), hints):
                return candidate
    return None


def _candidate(grid: Grid, parts: Partition, effort: Effort, hints: Sequence[Mask] = ()) -> _Candidate | None:
    """Return the parts, largest first, with their order and its cost, or None if they cannot be joined."""
    parts = sorted(parts, key=lambda part: -part.cells.bit_count())
    order = join_order(grid, parts, effort, hints)
    if order is None:
        return None
    return _Candidate(
        sum(joining.push.cost for joining in order) * 4 + _shape_cost(grid, parts), parts, order
    )


def _shape_cost(grid: Grid, parts: list[HeightField]) -> int:
    """Return a cost that grows with the length of the seams and with the voxels that stand off the bed."""
    whole = sum(part.cells for part in parts)
    seams = sum((grid.neighbours(part.cells) & whole & ~part.cells).bit_count() for part in parts)
    raised = sum((part.cells & ~part.layer).bit_count() for part in parts)
    return seams + raised


def _stood_up_better(grid: Grid, best: _Candidate, pulse: Callable[[], object]) -> _Candidate:
    """Try each part on its other flat sides, and keep every change that lowers the cost."""
    effort = Effort(_POLISHING_STEPS, pulse)
    with suppress(OutOfSteps):
        for index in range(len(best.parts)):
            for way in grid.ways_to_stand(best.parts[index].cells):
                other = _candidate(grid, [*best.parts[:index], way, *best.parts[index + 1 :]], effort)
                if other and other.cost < best.cost:
                    best = other
    return best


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
