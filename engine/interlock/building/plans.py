"""An order in which one assembly can really be put together, keeping what the player has joined.

The assembly is taken apart in the mind, by splits that leave each *kept* group whole. Taking pieces away
never makes the rest harder, so the first such split is as good as any. A kept piece may slide to make room,
but only toward wood that would stop it: a slide along its own way out counts as taking it out.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from burrwood.engine.interlock.building.completions import Target
from burrwood.engine.interlock.free.blocking import (
    Arrangement,
    Blocking,
    PairCache,
    SlidingSet,
    Tick,
    packed,
)
from burrwood.engine.interlock.free.rules import Group, Shift
from burrwood.engine.interlock.sweep import Form, Sweep
from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.pace import Pace

# Once a group could fall apart, its pieces can rattle in very many ways. A search tries only so many more.
_MOST_LOOSE_ARRANGEMENTS = 400
_MOST_LOOSE_PARTS = 8

Positions = dict[int, Voxel]


class Plan(NamedTuple):
    """How a group is joined from two `sides`. A single piece or a kept group has none."""

    positions: Positions
    """Where its pieces are when it is ready to join its parent."""

    slides: tuple[Shift, ...] = ()
    """The slides that lead from there to where the sides part."""

    sides: tuple["Plan", ...] = ()

    @property
    def group(self) -> Group:
        """The numbers of its pieces."""
        return Group(self.positions)


class _StoppedSlides(Blocking):
    """Lists only the slides that would meet wood. With `fused`, it lists those of one other piece alone."""

    def __init__(
        self, forms: Sequence[Form], group: Group, pairs: PairCache, fused: Collection[Group] | None
    ) -> None:
        super().__init__(forms, group, pairs)
        self._fused = fused
        self.was_too_loose = False

    def sliding_sets(self, graphs: int, tick: Tick) -> list[SlidingSet]:
        """Return the sets that can slide, and cannot slide for ever."""
        if self._fused is not None:
            masks = (sum(1 << (piece - 1) for piece in group) & self._everyone for group in self._fused)
            links = sum(self._rows_of(mask) * mask for mask in masks)
            graphs |= sum(links << (dimension * self._graph_bits) for dimension in range(3))
        if len(self._members) > _MOST_LOOSE_PARTS and self.loose_parts(graphs) > _MOST_LOOSE_PARTS:
            self.was_too_loose = True
            return []
        distant = graphs >> (3 * self._graph_bits)
        sets = [each for each in super().sliding_sets(graphs, tick) if each.stoppers & distant]
        if self._fused is None:
            return sets
        loose = {member + 1 for member in self._members}.difference(*self._fused)
        everyone = {member + 1 for member in self._members}
        return [
            each
            for each in sets
            if any(len(side) == 1 and side <= loose for side in ({*each.pieces}, everyone - {*each.pieces}))
        ]

    def uncovered(self, graphs: int) -> Group:
        """Return the pieces that have no wood above them."""
        above = self._rows(graphs >> (5 * self._graph_bits))
        return Group(member + 1 for member, row in zip(self._members, above, strict=True) if not row)


class Planner:
    """Makes plans for the pieces of one `Sweep`. Unless `may_slide`, joined pieces never move to make room.

    `is_exact` is cleared whenever a search stops before it has tried everything.
    """

    def __init__(self, sweep: Sweep, may_slide: bool) -> None:
        self._sweep = sweep
        self._pairs = PairCache(sweep)
        self._may_slide = may_slide
        self.is_exact = True

    def plan(self, target: Target, kept: Collection[Group], pace: Pace) -> Plan | None:
        """Return how to reach `target` without parting any of `kept`, or None. Raises `GaveUp`."""
        forms = self.forms({piece: placement.orientation for piece, placement in target.items()})
        positions = {piece: placement.position for piece, placement in target.items()}
        return self._plan(forms, positions, kept, pace)

    def forms(self, orientations: dict[int, int]) -> list[Form]:
        """Return the form of every piece, with those that are not in `orientations` upright."""
        count = len(self._sweep.shapes)
        return [self._sweep.form(index, orientations.get(index + 1, 0)) for index in range(count)]

    def blocking(self, forms: Sequence[Form], group: Group) -> Blocking:
        """Return a generator of all the moves of `group`."""
        return Blocking(forms, group, self._pairs)

    def slides_back(
        self, forms: Sequence[Form], wanted: Positions, present: Positions, pace: Pace
    ) -> list[Shift] | None:
        """Return slides from `present` to `wanted`, if a plan could have led the other way, or else None."""
        blocking = _StoppedSlides(forms, Group(wanted), self._pairs, None)
        goal = arrangement_of(present)
        slides = self._search(blocking, arrangement_of(wanted), lambda here, _graphs: here == goal, pace)
        return None if slides is None else backward(slides)

    def _plan(
        self, forms: Sequence[Form], positions: Positions, kept: Collection[Group], pace: Pace
    ) -> Plan | None:
        group = Group(positions)
        if len(group) == 1 or group in kept:
            return Plan(positions)
        blocking = _StoppedSlides(forms, group, self._pairs, None if self._may_slide else kept)
        slides = self._search(
            blocking,
            arrangement_of(positions),
            lambda _here, graphs: bool(blocking.way_out(graphs, kept)),
            pace,
        )
        if slides is None:
            return None
        parting = slid(positions, slides)
        graphs = blocking.graphs(arrangement_of(parting))
        # Taking pieces from the top means that they are put in from the bottom, each on those before it.
        on_top = blocking.uncovered(graphs) - Group().union(*kept)
        if on_top:
            leaving = Group(
                {max(on_top, key=lambda piece: (forms[piece - 1].low[2] + parting[piece][2], piece))}
            )
        else:
            split = blocking.way_out(graphs, kept)
            assert split
            leaving = Group(split.pieces)
        sides = []
        for side in group - leaving, leaving:
            plan = self._plan(forms, {piece: parting[piece] for piece in side}, kept, pace)
            if plan is None:
                return None
            sides.append(plan)
        return Plan(positions, tuple(slides), tuple(sides))

    def _search(
        self,
        blocking: _StoppedSlides,
        start: Arrangement,
        is_goal: Callable[[Arrangement, int], bool],
        pace: Pace,
    ) -> list[Shift] | None:
        """Return the fewest slides to an arrangement that, with its graphs, `is_goal`, or else None."""
        came_from: dict[Arrangement, tuple[Arrangement, Shift]] = {}
        graphs = {start: blocking.graphs(start)}
        queue = deque([start])
        loose_left = _MOST_LOOSE_ARRANGEMENTS
        while queue and loose_left:
            here = queue.popleft()
            pace.tick(1)
            if is_goal(here, graphs[here]):
                slides = []
                while here in came_from:
                    here, slide = came_from[here]
                    slides.append(slide)
                return slides[::-1]
            if loose_left < _MOST_LOOSE_ARRANGEMENTS or blocking.way_out(graphs[here]):
                loose_left -= 1
            for sliding, reached in blocking.successors(here, graphs, pace.tick):
                for there, distance in reversed(reached):
                    came_from[there] = here, sliding.shift(distance)
                    queue.append(there)
        self.is_exact &= not (queue or blocking.was_too_loose)
        return None


def arrangement_of(positions: Positions) -> Arrangement:
    """Return the arrangement of the pieces that have these positions."""
    return packed([positions[piece] for piece in sorted(positions)])


def slid(positions: Positions, slides: Iterable[Shift]) -> Positions:
    """Return `positions` after slides of stated distances. Other pieces that slide are passed over."""
    positions = dict(positions)
    for slide in slides:
        for piece in positions.keys() & slide.pieces:
            positions[piece] = slide.axis.shift(positions[piece], slide.distance or 0)
    return positions


def backward(slides: Sequence[Shift]) -> list[Shift]:
    """Return the slides that undo `slides`."""
    return [Shift(slide.pieces, slide.axis.opposite, slide.distance) for slide in reversed(slides)]
