"""What is to be built and from which pieces, and whether some pieces build it."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import (
    Assembly,
    Cells,
    PlacedPiece,
    Problem,
    cells_at,
)
from burrwood.engine.interlock.assemblies.solids import allowed_turns
from burrwood.engine.interlock.orientations import AXIS_SOURCES, UPRIGHT, Placement
from burrwood.engine.interlock.voxels import HOME, Voxel, bounds, minus

_CONTAINER_RATIO = 2.5  # A tray or a box has at least this many times the wood of any other piece.


class LoosePiece(NamedTuple):
    """A copy of a problem's `entry`, whose cells become `cells` after the `turn` and a shift."""

    entry: int
    turn: int
    cells: Cells


class Goal:
    """A problem, its pieces as they lie at the start, and one assembly of it that is `known`.

    `pieces` depend on the problem alone, so the same moves build it whichever assembly is known. With
    `keeps_order`, they are numbered as the known assembly has them. `listed` may hold the placements of every
    solution, in the order in which they are numbered.

    `container` is the number of the tray or box that stands in the outline from the start, or None.
    """

    def __init__(
        self,
        problem: Problem,
        known: Assembly,
        keeps_order: bool = False,
        listed: Sequence[Sequence[int]] = (),
    ) -> None:
        self.problem = problem
        self.known = known
        self.listed = listed
        self.low, self.high = bounds(problem.result)
        self.turns = allowed_turns(problem.may_flip)[0]
        entries = [piece.entry for piece in known] if keeps_order else self._entries_on_offer()
        container = None if keeps_order else self._container(entries)
        lying = {entry: self._lying(entry) for entry in set(entries)}
        if container:
            lying[container.entry] = container
        self.pieces = [lying[entry] for entry in entries]
        self.container = entries.index(container.entry) + 1 if container else None

    def built_by(self, pieces: Assembly) -> Assembly | None:
        """Return `pieces`, turned and shifted into the outline, if they build it. Otherwise return None."""
        problem = self.problem
        voxels = [voxel for piece in pieces for voxel in piece.cells]
        if not voxels or not 0 <= len(problem.result) - len(voxels) <= len(problem.optional):
            return None
        low, high = bounds(voxels)
        size = minus(high, low)
        for turn in self.turns:
            turned_size = (size[axis] for axis, _is_reversed in AXIS_SOURCES[turn])
            corners = [
                range(start, end - side + 1)
                for start, end, side in zip(self.low, self.high, turned_size, strict=True)
            ]
            turned_low, _high = bounds(Placement(HOME, turn).voxels([low, minus(high, (1, 1, 1))]))
            for x, y, z in product(*corners):
                frame = Placement(minus((x, y, z), turned_low), turn)
                moved = [PlacedPiece(entry, cells_at(cells, frame)) for entry, cells in pieces]
                if problem.is_built_by(moved):
                    return moved
        return None

    def _entries_on_offer(self) -> list[int]:
        """Return the entry of each piece. Of a range, there are as many copies as could be of use."""
        problem = self.problem
        used = Counter(piece.entry for piece in self.known)
        spare = len(problem.result) - sum(entry.least * len(entry.cells) for entry in problem.entries)
        counts = [min(entry.most, entry.least + spare // len(entry.cells)) for entry in problem.entries]
        if sum(counts) > limits.BURRTOOLS_PIECES:
            counts = [used[number] for number in range(len(counts))]
        return [number for number, count in enumerate(counts) for _copy in range(count)]

    def _container(self, entries: Sequence[int]) -> LoosePiece | None:
        """Return in its place a piece that dwarfs the others, and is the shape's floor or flat frame."""
        problem = self.problem
        *others, largest = sorted(entries, key=lambda entry: len(problem.entries[entry].cells))
        entry = problem.entries[largest]
        if not others or not entry.least or entry.groups:
            return None
        if len(entry.cells) < _CONTAINER_RATIO * len(problem.entries[others[-1]].cells):
            return None
        floor = {voxel for voxel in problem.result if voxel[2] == self.low[2]}
        for turn in self.turns:
            cells = _turned(entry.cells, turn, self.low)
            fits = all(
                voxel in problem.result and problem.allows(colour, problem.result[voxel])
                for voxel, colour in cells.items()
            )
            is_base = floor <= cells.keys() or self.high[2] - self.low[2] == 1
            if fits and is_base and bounds(cells)[1][:2] == self.high[:2]:
                return LoosePiece(largest, turn, cells)
        return None

    def _lying(self, entry: int) -> LoosePiece:
        """Return a piece low and on a broad side, in a way that depends on its shape alone."""
        cells = self.problem.entries[entry].cells
        low, high = bounds(cells)
        size = minus(high, low)

        def height_and_depth(turn: int) -> tuple[int, int]:
            _across, (depth, _), (height, _) = AXIS_SOURCES[turn]
            return size[height], size[depth]

        lowest = min(map(height_and_depth, self.turns))
        forms = {turn: _turned(cells, turn) for turn in self.turns if height_and_depth(turn) == lowest}
        turn = min(
            forms,
            key=lambda turn: (sum(z for _x, _y, z in forms[turn]), sorted(forms[turn].items())),
            default=UPRIGHT,
        )
        return LoosePiece(entry, turn, forms[turn])


def _turned(cells: Cells, turn: int, corner: Voxel = HOME) -> Cells:
    """Return `cells` after a turn, with the low corner of their box at `corner`."""
    turned = cells_at(cells, Placement(HOME, turn))
    return cells_at(turned, Placement(minus(corner, bounds(turned)[0])))
