"""The assemblies that agree with the pieces that a player has put together.

An assembly is a list of *rows*, which are the numbers that `Placements` gives. The assemblies that are known
come first, in every way that the shape's symmetries can turn them. If those are not all, a search follows.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, reduce
from operator import and_, or_
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.plain_cover import PlainCover
from burrwood.engine.interlock.assemblies.symmetry import Symmetries
from burrwood.engine.interlock.building.moves import WORDS
from burrwood.engine.interlock.building.rules import Building, carried
from burrwood.engine.interlock.free.rules import Group, Layout
from burrwood.engine.interlock.orientations import Placement, combined, inverse
from burrwood.engine.interlock.voxels import HOME, minus, plus
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget

_GROUPS_KEPT = 16

Target = dict[int, Placement]
"""Where each piece that is used ends up, by its number."""


class Demand(NamedTuple):
    """What an assembly must hold for some pieces. Each dictionary is by the piece's number."""

    orientations: dict[int, int]

    rows: dict[int, int]
    """The places of those pieces that are in them already. The others only have their orientations."""

    def __or__(self, other: "Demand") -> "Demand":
        return Demand(self.orientations | other.orientations, self.rows | other.rows)


class Completions:
    """Finds the assemblies of one goal. Making one raises `TooLarge`, and `GaveUp` if the budget ends."""

    def __init__(self, rules: Building, budget: Budget) -> None:
        self.may_search = True  # Otherwise only the assemblies that are known are offered.
        self._rules = rules
        self._goal = goal = rules.goal
        self.placements = Placements(goal.problem, budget)
        self.symmetries = Symmetries(self.placements)
        known = [row for row in map(self.placements.number, goal.known) if row is not None]
        self._known = [known, *goal.listed]
        self._cover: PlainCover | None = None
        turns = self.symmetries.turns[: self.symmetries.unconditional]
        self._turned_back = [turns.index(inverse(turn)) for turn in turns]
        self._images_with = cache(self._find_images_with)
        self._images_with_form = cache(self._find_images_with_form)
        self._last_ways: dict[object, list[Demand]] = {}

    def row_of(self, piece: int, placement: Placement) -> int | None:
        """Return the row of a piece that has `placement`, or None if it does not fit the outline there."""
        form = self._form(piece, placement.orientation)
        low = plus(self._rules.sweep.form(piece - 1, placement.orientation).low, placement.position)
        corner = minus(low, self.placements.origin)
        if form is None or not all(
            0 <= at < side for at, side in zip(corner, self.placements.box, strict=True)
        ):
            return None
        return self.placements.find(form, self.placements.box_cell(corner))

    def in_place(self, state: Layout, group: Group) -> Demand | None:
        """Return the demand that `group` stay just where it is, or None if it does not fit the outline."""
        rows = {}
        for piece in group:
            if (row := self.row_of(piece, state.placements[piece - 1])) is None:
                return None
            rows[piece] = row
        return self.as_turned(state, group)._replace(rows=rows)

    def as_turned(self, state: Layout, group: Group) -> Demand:
        """Return the demand that the pieces of `group` keep their orientations."""
        return Demand({piece: state.placements[piece - 1].orientation for piece in group}, {})

    def anywhere(self, state: Layout, group: Group, may_slide: bool) -> list[Demand]:
        """Return a demand for each way to lay `group` in the outline or, if it `may_slide`, to turn it."""
        key = may_slide, *((piece, state.placements[piece - 1]) for piece in sorted(group))
        if key not in self._last_ways:
            if len(self._last_ways) > _GROUPS_KEPT:
                self._last_ways.clear()
            self._last_ways[key] = list(self._ways_to_lay(state, group, may_slide))
        return self._last_ways[key]

    def _ways_to_lay(self, state: Layout, group: Group, may_slide: bool) -> Iterator[Demand]:
        largest = max(sorted(group), key=lambda piece: len(self._rules.shapes[piece - 1]))
        for turn in sorted(self._goal.turns, key=lambda turn: len(WORDS[turn])):
            turned = carried(state, group, Placement(HOME, turn))
            if may_slide:
                yield self.as_turned(turned, group)
                continue
            position, orientation = turned.placements[largest - 1]
            for row in self._rows_of_form(self._form(largest, orientation)):
                shift = minus(self._placement(largest, orientation, row).position, position)
                if demand := self.in_place(carried(turned, group, Placement(shift)), group):
                    yield demand

    def targets(self, state: Layout, demand: Demand, pace: Pace) -> Iterator[Target]:
        """Yield where every piece goes, for each assembly that meets `demand`. Raises `GaveUp`."""
        loose = demand.orientations.keys() - demand.rows.keys()
        forms = Counter(self._form(piece, demand.orientations[piece]) for piece in loose)
        fixed = set(demand.rows.values())
        if None in forms or len(fixed) < len(demand.rows):
            return
        seen = set()
        for rows in self._assemblies(fixed, forms, demand, pace):
            pace.tick(1)
            rest = rows - fixed
            if (
                rows not in seen
                and fixed <= rows
                and forms <= Counter(self.placements.form[row] for row in rest)
            ):
                seen.add(rows)
                yield self._target(state, demand, sorted(rest))

    def class_of(self, target: Target) -> tuple[int, ...]:
        """Return a value that is equal for two targets if one only turns or mirrors the other."""
        rows = (self.row_of(piece, placement) for piece, placement in target.items())
        return self.symmetries.representative([row for row in rows if row is not None])

    def _assemblies(
        self, fixed: set[int], forms: Iterable[int | None], demand: Demand, pace: Pace
    ) -> Iterator[frozenset[int]]:
        """Yield every assembly that meets `demand`, among others, and some of them more than once."""
        count = len(self._known)
        masks = [*map(self._images_with, fixed), *map(self._images_with_form, forms)]
        found = reduce(and_, masks, (1 << (count * len(self._turned_back))) - 1)
        while found:
            lowest = found & -found
            found ^= lowest
            symmetry, index = divmod(lowest.bit_length() - 1, count)
            yield frozenset(self.symmetries.images(row)[symmetry] for row in self._known[index])
        if self.may_search and not self._goal.listed:
            self._cover = cover = self._cover or PlainCover(self.placements, pace.tick)
            rows = cover.rows_with(fixed) & ~self._rows_ruled_out(demand)
            yield from map(frozenset, cover.search(rows, limits.BURRTOOLS_PIECES, lambda: pace.tick(1)))

    def _rows_ruled_out(self, demand: Demand) -> int:
        """Return, as a mask, the rows of other forms for each entry whose every copy has its orientation."""
        pieces = list(enumerate(self._goal.pieces, 1))
        settled = {loose.entry for _piece, loose in pieces}
        settled -= {loose.entry for piece, loose in pieces if piece not in demand.orientations}
        wanted = {self._form(piece, orientation) for piece, orientation in demand.orientations.items()}
        return sum(mask for form, entry, mask in self._form_masks if entry in settled and form not in wanted)

    def _target(self, state: Layout, demand: Demand, rest: list[int]) -> Target:
        """Give each of the rows `rest` to the piece that is nearest to it, or needs the least turning."""
        placements = self.placements
        target = {
            piece: self._placement(piece, demand.orientations[piece], row)
            for piece, row in demand.rows.items()
        }
        for piece in sorted(demand.orientations.keys() - target.keys()):
            orientation = demand.orientations[piece]
            places = {
                row: self._placement(piece, orientation, row)
                for row in rest
                if placements.form[row] == self._form(piece, orientation)
            }
            here = state.placements[piece - 1].position
            row = min(places, key=lambda row: sum(map(abs, minus(places[row].position, here))))
            target[piece] = places[row]
            rest.remove(row)
        for piece, loose in enumerate(self._goal.pieces, 1):
            if piece in target:
                continue
            rows = {placements.form[row]: row for row in rest if placements.entry[row] == loose.entry}
            for turn in WORDS if rows else ():  # The shortest turns come first.
                orientation = combined(state.placements[piece - 1].orientation, turn)
                if turn in self._goal.turns and (form := self._form(piece, orientation)) in rows:
                    target[piece] = self._placement(piece, orientation, rows[form])
                    rest.remove(rows[form])
                    break
        return target

    def _form(self, piece: int, orientation: int) -> int | None:
        loose = self._goal.pieces[piece - 1]
        return self.placements.form_number(loose.entry, combined(loose.turn, orientation))

    def _rows_of_form(self, form: int | None) -> range:
        return range(0) if form is None else self.placements.of_form(form)

    def _placement(self, piece: int, orientation: int, row: int) -> Placement:
        corner = plus(self.placements.corner(row), self.placements.origin)
        return Placement(minus(corner, self._rules.sweep.form(piece - 1, orientation).low), orientation)

    def _find_images_with(self, row: int) -> int:
        """Return a mask of the turned assemblies that have `row`: all the known ones for each symmetry."""
        images = self.symmetries.images(row)
        masks = (self._holders.get(images[back], 0) for back in self._turned_back)
        return sum(mask << (symmetry * len(self._known)) for symmetry, mask in enumerate(masks))

    def _find_images_with_form(self, form: int | None) -> int:
        return reduce(or_, map(self._images_with, self._rows_of_form(form)), 0)

    @cached_property
    def _form_masks(self) -> list[tuple[int, int, int]]:
        """Each form's number, with its entry and a mask of its rows."""
        forms = [
            (number, form.entry, self._rows_of_form(number))
            for number, form in enumerate(self.placements.forms)
        ]
        return [(number, entry, (1 << rows.stop) - (1 << rows.start)) for number, entry, rows in forms]

    @cached_property
    def _holders(self) -> dict[int, int]:
        """For each row, a mask of the known assemblies that have it."""
        holders: dict[int, int] = {}
        for index, rows in enumerate(self._known):
            bit = 1 << index
            for row in rows:
                holders[row] = holders.get(row, 0) | bit
        return holders
