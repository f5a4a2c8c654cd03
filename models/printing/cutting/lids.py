"""Opens pieces that no slides can part, by cutting a lid off one of them.

A lid is one flat part that lifts straight off its piece, past all the others. The maker puts the open piece
together with the others, and then glues the lid on. It carries the plug, so nothing stands out of the open
piece while that slides.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves, Group
from burrwood.engine.interlock.voxels import HOME, Axis, Voxel, minus, plus, shifted
from burrwood.models.printing.cutting.grid import AXES, UP, Grid, HeightField, Mask
from burrwood.models.printing.cutting.joining import middle_cell
from burrwood.models.printing.cutting.plan import Cut, CutPart, Joint


class Lid(NamedTuple):
    """A part that closes a piece round others. Its voxels are where they lie in the assembled puzzle."""

    piece: int
    part: CutPart
    socket: Voxel  # the voxel that its plug enters
    push: Axis
    around: tuple[int, ...]


class _Opening(NamedTuple):
    """A lid in the grid of a group."""

    piece: int
    field: HeightField
    contact: Mask
    push: Axis
    leaves_flat: bool


def best_lid(
    shapes: Sequence[Set[Voxel]],
    positions: Mapping[int, Voxel],
    earlier: Sequence[Lid],
    pulse: Callable[[], object],
) -> Lid | None:
    """Return the lid that frees the most of the pieces at `positions`, or None if nothing lifts off them.

    `shapes` are all the pieces, without the `earlier` lids. Of equally good lids, it prefers in turn: the
    smaller half of its piece, a plug that prints upward, a rest that prints in one part, and the largest.
    """
    placed = {piece: shifted(shapes[piece - 1], at) for piece, at in positions.items()}
    grid = Grid(set[Voxel]().union(*placed.values()))
    bodies = {piece: grid.mask(voxels) for piece, voxels in placed.items()}
    sockets = grid.mask(
        plus(lid.socket, positions[lid.piece])
        for lid in earlier
        if lid.piece in positions and lid.socket in shapes[lid.piece - 1]
    )

    def rank(opening: _Opening) -> tuple[bool, bool, bool, int]:
        size = opening.field.cells.bit_count()
        is_plug_up = opening.field.down is UP[opening.push]
        return 2 * size <= len(placed[opening.piece]), is_plug_up, opening.leaves_flat, size

    best = None
    fewest_locked = len(bodies) + 1
    for opening in sorted(_openings(grid, bodies, sockets, pulse), key=rank, reverse=True):
        pulse()
        opened = {**placed, opening.piece: placed[opening.piece] - set(grid.voxels(opening.field.cells))}
        rules = FreeMoves(list(opened.values()))
        locked = _count_locked(Disassembler(rules), rules.everyone)
        if locked < fewest_locked:
            best, fewest_locked = opening, locked
        if not locked:
            break
    if best is None:
        return None
    to_assembled = minus(HOME, positions[best.piece])
    part = CutPart(shifted(grid.voxels(best.field.cells), to_assembled), best.field.down)
    socket = plus(grid.voxels(middle_cell(grid, best.contact))[0], to_assembled)
    return Lid(best.piece, part, socket, best.push, tuple(sorted(positions.keys() - {best.piece})))


def with_lid(cut: Cut, lid: Lid) -> Cut:
    """Return the cut of an open piece with a lid as its last part and its last joint."""
    index = len(cut.parts)
    socket = next(number for number, part in enumerate(cut.parts) if lid.socket in part.voxels)
    joint = Joint(index, socket, lid.socket, lid.push, (index,), tuple(range(index)), lid.push, lid.around)
    return Cut((*cut.parts, lid.part), (*cut.joints, joint), is_fewest=False)


def _openings(
    grid: Grid, bodies: Mapping[int, Mask], sockets: Mask, pulse: Callable[[], object]
) -> Iterator[_Opening]:
    """Yield each flat part that lies beyond some plane, lifts off, and leaves its piece holding together."""
    whole = sum(bodies.values())
    for piece, body in bodies.items():
        body_count = len(list(grid.components(body)))
        for push in AXES:
            pulse()
            lift = UP[push]
            uncovered = body & ~grid.sweep(whole ^ body, push)
            beyond_planes = (uncovered & grid.sweep(layer, lift) for layer in grid.layers(push))
            for cells in dict.fromkeys(
                cells for beyond in beyond_planes for cells in grid.components(beyond)
            ):
                rest = body ^ cells
                contact = grid.step(cells, push) & rest & ~sockets
                if not contact or grid.sweep(cells, lift) & rest:
                    continue
                ways = [way for way in grid.ways_to_stand(cells) if way.down is not push]
                if ways and len(list(grid.components(rest))) == body_count:
                    field = max(ways, key=lambda way: way.down is lift)
                    yield _Opening(piece, field, contact, push, bool(grid.ways_to_stand(rest)))


def _count_locked(disassembler: Disassembler, group: Group) -> int:
    """Return how many pieces still hold each other when all that can has been pulled straight off."""
    if len(group) == 1:
        return 0
    move = disassembler.straight_off(group)
    if move is None:
        return len(group)
    leaving = Group(move.pieces)
    return _count_locked(disassembler, leaving) + _count_locked(disassembler, group - leaving)
