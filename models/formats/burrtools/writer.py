"""Writing a BurrTools file: problems, each with an assembly and the moves that take it apart."""

import gzip
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from burrwood.engine.interlock.assemblies.problem import (
    Assembly,
    Cells,
    PieceEntry,
    Problem,
    assembled_problem,
    cells_at,
    place_of,
)
from burrwood.engine.interlock.assemblies.separation import Separation, Separator
from burrwood.engine.interlock.free.blocking import TooManyPositions
from burrwood.engine.interlock.free.rules import Group
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import HOME, Voxel, bounds, minus, shifted
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burrtools.container import NOT_IN_XML
from burrwood.models.formats.palette import colour_pairs, whole_palette
from burrwood.models.formats.record import WholeProblems
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import kind_of
from burrwood.models.puzzle import NamedProblem, Puzzle
from burrwood.models.text import plain_lines, plain_text

_FAR_AWAY = 20_000  # BurrTools marks the pieces that have left by moving them this far.
# Positions times pairs of pieces: some seconds. It is not a time, so that a puzzle always gives one file.
SEPARATION_EFFORT = 1_000_000


class _Place(NamedTuple):
    """Where a stored assembly has a piece: the turn of its shape, and then the shift."""

    number: int  # among all the copies of all the entries, used or not
    position: Voxel
    turn: int


def xmpuzzle_bytes(puzzle: Puzzle) -> bytes:
    """Return a gzipped BurrTools file with one problem. Raises `PuzzleError` if the format cannot hold it.

    A puzzle that came from a problem is written as that problem. Any other is written as the problem of
    building its outer form from its pieces.
    """
    source, assembly = _problem_of(puzzle)
    return problems_bytes(WholeProblems(source.name, [source], [assembly]))


def problems_bytes(whole: WholeProblems) -> bytes:
    """Return a gzipped BurrTools file of some problems. Raises `PuzzleError` if it cannot hold them."""
    sources = whole.sources
    if not all(source.problem.may_flip for source in sources):
        raise PuzzleError(_("BurrTools cannot keep pieces face up, so it would count another problem"))
    root = Element("puzzle", version="2")
    SubElement(root, "gridType", type="0")
    colours = SubElement(root, "colors")
    for red, green, blue in whole_palette(*sources):
        SubElement(colours, "color", red=str(red), green=str(green), blue=str(blue))
    shapes = _SharedShapes(SubElement(root, "shapes"))
    problems = SubElement(root, "problems")
    for source, assembly in zip(sources, whole.assemblies, strict=True):
        name = source.name or (whole.title if len(sources) == 1 else "")
        problems.append(_problem(replace(source, name=name), assembly, shapes))
    SubElement(root, "comment").text = plain_lines(sources[0].comment)
    indent(root)
    return gzip.compress(f'<?xml version="1.0"?>\n{tostring(root, "unicode")}\n'.encode(), mtime=0)


class _SharedShapes:
    """The <shapes> element. Problems share a shape that is the same in each, as a designer would have it."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._ids: dict[tuple[bytes, int], int] = {}

    def ids_of(self, shapes: Iterable[Element]) -> list[int]:
        """Add the shapes of one problem, and return their ids, which all differ."""
        seen: Counter[bytes] = Counter()
        ids = []
        for shape in shapes:
            text = tostring(shape)
            seen[text] += 1
            if (key := (text, seen[text])) not in self._ids:
                self._ids[key] = len(self._element)
                self._element.append(shape)
            ids.append(self._ids[key])
        return ids


def _problem(source: NamedProblem, assembly: Assembly | None, shapes: _SharedShapes) -> Element:
    """Return the <problem> element of a problem, having added its shapes."""
    problem = source.problem
    corner = [min(0, low) for low in bounds(problem.result)[0]]  # The format has no negative coordinates.
    to_box = Placement((-corner[0], -corner[1], -corner[2]))
    result = _shape(cells_at(problem.result, to_box), source.result_name, to_box.voxels(problem.optional))
    pieces = [_at_origin(entry.cells) for entry in problem.entries]
    piece_shapes = [_shape(cells, source.piece_name(entry)) for entry, cells in enumerate(pieces)]
    result_id, *piece_ids = shapes.ids_of([result, *piece_shapes])

    # State 3 says that the solutions are not those of a whole search, and 0 that there has been none.
    element = Element("problem", name=_xml_line(source.name), state="3" if assembly else "0")
    if problem.most_holes is not None:
        element.set("maxHoles", str(problem.most_holes))
    entries = zip(piece_ids, problem.entries, strict=True)
    SubElement(element, "shapes").extend([_entry(shape, entry) for shape, entry in entries if entry.most])
    SubElement(element, "result", id=str(result_id))
    bitmap = SubElement(element, "bitmap")
    for piece_colour, result_colour in colour_pairs(source):
        SubElement(bitmap, "pair", piece=str(piece_colour - 1), result=str(result_colour - 1))
    if assembly:
        in_box = [piece._replace(cells=cells_at(piece.cells, to_box)) for piece in assembly]
        SubElement(element, "solutions").append(_solution(problem, pieces, in_box))
    return element


def _problem_of(puzzle: Puzzle) -> tuple[NamedProblem, Assembly]:
    """Return the problem to write, and the puzzle as an assembly of it."""
    pieces = kind_of(puzzle.rules).pieces(puzzle.rules)
    if not pieces:
        raise PuzzleError(_("only interlocking puzzles can be written for BurrTools"))
    origin = puzzle.origin
    if origin and [piece.cells.keys() for piece in origin.assembly] == list(pieces.shapes):
        return replace(origin.source, name=origin.source.name or puzzle.name), origin.assembly
    to_origin = minus(HOME, bounds(frozenset().union(*pieces.shapes))[0])
    problem, assembly = assembled_problem(
        [shifted(shape, to_origin) for shape in pieces.shapes], pieces.bundles
    )
    return NamedProblem(problem, puzzle.name, puzzle.comment), assembly


def _at_origin(cells: Cells) -> Cells:
    """Return the cells with the low corner of their box at the origin."""
    low = bounds(cells)[0] if cells else HOME
    return {minus(voxel, low): colour for voxel, colour in cells.items()}


def _xml_line(text: str) -> str:
    """Return a name as one line that XML can hold."""
    return NOT_IN_XML.sub("", plain_text(text))


def _shape(cells: Cells, name: str, variable: Set[Voxel] = frozenset()) -> Element:
    """Return the <voxel> element of a shape that has no negative coordinate."""
    width, depth, height = bounds(cells or [HOME])[1]
    element = Element("voxel", x=str(width), y=str(depth), z=str(height), type="0")
    if name:
        element.set("name", _xml_line(name))

    def mark(voxel: Voxel) -> str:
        if voxel not in cells:
            return "_"
        return ("+" if voxel in variable else "#") + str(cells[voxel] or "")

    element.text = "".join(mark((x, y, z)) for z in range(height) for y in range(depth) for x in range(width))
    return element


def _entry(shape: int, entry: PieceEntry) -> Element:
    """Return the <shape> element that lists one entry in a problem."""
    element = Element("shape", id=str(shape))
    if entry.least == entry.most:
        element.set("count", str(entry.most))
    else:
        element.attrib |= {"min": str(entry.least), "max": str(entry.most)}
    if list(entry.groups.values()) == [entry.most]:
        element.set("group", str(*entry.groups))
    else:
        for group, count in entry.groups.items():
            SubElement(element, "group", group=str(group), count=str(count))
    return element


def _solution(problem: Problem, pieces: Sequence[Cells], assembly: Assembly) -> Element:
    """Return the <solution> element of an assembly whose pieces are in the order of their entries."""
    places: list[_Place] = []
    items: list[str] = []
    for number, entry in enumerate(problem.entries):
        used = [piece.cells for piece in assembly if piece.entry == number]
        for cells in used:
            place = _Place(len(items), *place_of(pieces[number], cells))
            places.append(place)
            items.append(_numbers([*place.position, place.turn]))
        items += ["x"] * (entry.most - len(used))
    element = Element("solution")
    SubElement(element, "assembly").text = " ".join(items)
    if separation := _separate(problem, assembly):
        element.append(_separation(separation, places, [place.position for place in places]))
    return element


def _separate(problem: Problem, assembly: Assembly) -> Separation | None:
    """Return how the assembly comes apart, or None if it does not or if finding that takes too long."""
    count = len(assembly)
    effort_left = SEPARATION_EFFORT

    def spend(arrangements: int) -> None:
        nonlocal effort_left
        effort_left -= arrangements * (10 + count * (count - 1) // 2)
        if effort_left < 0:
            raise TooManyPositions

    def may_stay_locked(side: Group) -> bool:
        return problem.may_stay_locked(assembly[piece - 1].entry for piece in side)

    separator = Separator(lambda piece: assembly[piece].cells.keys(), spend)
    try:
        return separator.separate(range(count), [HOME] * count, may_stay_locked)
    except TooManyPositions:
        return None


def _separation(separation: Separation, places: Sequence[_Place], start: list[Voxel]) -> Element:
    """Return the <separation> element of one split and its two sides, given where every piece starts."""
    element = Element("separation")
    pieces = sorted(separation.group)
    numbers = _numbers(places[piece - 1].number for piece in pieces)
    SubElement(element, "pieces", count=str(len(pieces))).text = numbers
    path = [start]
    for move in separation.moves:
        path.append(
            [
                move.axis.shift(position, move.distance or _FAR_AWAY) if piece in move.pieces else position
                for piece, position in enumerate(path[-1], 1)
            ]
        )
    for positions in path:
        state = SubElement(element, "state")
        for dimension, tag in enumerate(("dx", "dy", "dz")):
            SubElement(state, tag).text = _numbers(positions[piece - 1][dimension] for piece in pieces)
    for name, side in ("removed", separation.removed), ("left", separation.left):
        if side:
            element.append(child := _separation(side, places, path[-2]))
            child.set("type", name)
    return element


def _numbers(numbers: Iterable[int]) -> str:
    """Return a list of numbers as BurrTools reads it, with single spaces."""
    return " ".join(map(str, numbers))
