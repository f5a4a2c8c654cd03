"""How an assembly comes apart, as the tree of splits that BurrTools calls a separation.

Each split comes from the free-move solver's search. What that learns about a pair of pieces is kept from
one assembly to the next, which saves most of the work when a problem has many.
"""

from collections.abc import Callable, Sequence, Set
from functools import partial
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.free.blocking import (
    Arrangement,
    Blocking,
    PairCache,
    Tick,
    packed,
    sub_arrangement,
)
from burrwood.engine.interlock.free.disassembler import Disassembler, find_split
from burrwood.engine.interlock.free.rules import FreeMoves, Group, Move
from burrwood.engine.interlock.sweep import Form, Sweep
from burrwood.engine.interlock.voxels import Voxel

_MOST_PAIRS = 100_000  # of pieces in given forms, that are remembered between assemblies


class Separation(NamedTuple):
    """One split of a group in two, and the splits of each side. Pieces are counted from 1."""

    group: Group
    moves: tuple[Move, ...]  # The last one takes some pieces away.
    left: "Separation | None" = None  # of the pieces that stay, unless they need no splitting
    removed: "Separation | None" = None  # the same for those that leave

    @property
    def level(self) -> int:
        """The number of moves up to and including the one that splits the pieces."""
        return len(self.moves)

    @property
    def dotted_level(self) -> str:
        """The moves of each split, such as "5.2.2". A side whose splits all take one move is left out."""
        sides = [side.dotted_level for side in (self.left, self.removed) if side]
        return ".".join([str(self.level), *(side for side in sides if side != "1")])


class Separator:
    """Takes apart any number of assemblies whose pieces come from one list of shapes.

    `shape` returns the voxels of a shape by its number. Unless `play` is None, the pieces may turn.
    """

    def __init__(self, shape: Callable[[int], Set[Voxel]], tick: Tick, play: float | None = None) -> None:
        self._play = play
        self._shape = shape
        self._tick = tick
        self._forget()

    def separate(
        self, shapes: Sequence[int], positions: Sequence[Voxel], may_stay_locked: Callable[[Group], bool]
    ) -> Separation | None:
        """Return how the pieces come wholly apart, or None if they do not or if there is only one.

        Piece `n + 1` is shape `shapes[n]` shifted by `positions[n]`. A side for which `may_stay_locked` is
        true is not split further. Taking pieces away never makes the rest harder, so no second choice of a
        split is ever needed. Raises `TooManyPositions`.
        """
        if len(self._pairs) > _MOST_PAIRS:
            self._forget()
        forms = [self._form(shape) for shape in shapes]
        blocking: Callable[[Group], Blocking] = partial(Blocking, forms, pairs=self._pairs)
        if self._play is not None and forms:
            blocking = Disassembler(FreeMoves([form.voxels for form in forms], play=self._play)).blocking

        def split(group: Group, start: Arrangement) -> Separation | None:
            route = find_split(blocking(group), start, self._tick)
            if not route.moves:
                return None
            leaving = Group(route.moves[-1].pieces)
            sides = []
            for side in group - leaving, leaving:
                separation = None
                if len(side) > 1 and not may_stay_locked(side):
                    separation = split(side, sub_arrangement(group, route.end, side))
                    if not separation:
                        return None
                sides.append(separation)
            return Separation(group, route.moves, *sides)

        return split(Group(range(1, len(shapes) + 1)), packed(positions)) if len(shapes) > 1 else None

    def _form(self, shape: int) -> Form:
        if shape not in self._forms:
            self._forms[shape] = self._sweep.form_of(self._shape(shape))
        return self._forms[shape]

    def _forget(self) -> None:
        self._sweep = Sweep()
        self._forms: dict[int, Form] = {}
        self._pairs = PairCache(self._sweep)


class PlacementSeparator:
    """Takes apart assemblies that are given by their placements.

    `on_step` is called at every step of a search, and may end it by raising.
    """

    def __init__(
        self, placements: Placements, on_step: Callable[[], None], play: float | None = None
    ) -> None:
        self._placements = placements
        self._separator = Separator(
            lambda form: placements.forms[form].cells().keys(), lambda _examined: on_step(), play
        )

    def separate(self, assembly: Sequence[int]) -> Separation | None:
        """Return how an assembly comes apart, or None if it does not. Raises `TooManyPositions`."""
        placements = self._placements
        entries = [placements.entry[placement] for placement in assembly]
        return self._separator.separate(
            [placements.form[placement] for placement in assembly],
            [placements.corner(placement) for placement in assembly],
            lambda side: placements.problem.may_stay_locked(entries[piece - 1] for piece in side),
        )
