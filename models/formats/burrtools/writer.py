"""Writing an interlocking puzzle as a BurrTools file, with its assembly."""

import gzip
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from burrwood.engine.interlock.assemblies.orientations import ROTATIONS, TURNS, rotated
from burrwood.engine.interlock.free.rules import Bundle
from burrwood.engine.interlock.voxels import HOME, Voxel, bounds, minus, shifted
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burrtools.container import NOT_IN_XML, plain_lines
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import kind_of
from burrwood.models.puzzle import Puzzle
from burrwood.models.text import plain_text


class _Entry(NamedTuple):
    voxels: frozenset[Voxel]
    parts: dict[int, tuple[frozenset[int], int]]  # by group: the pieces that share a count, and the count
    places: list[tuple[int, ...]]  # of each copy: x, y, z and turn


def xmpuzzle_bytes(puzzle: Puzzle) -> bytes:
    pieces = kind_of(puzzle.rules).pieces(puzzle.rules)
    if pieces is None:
        raise PuzzleError(_("only interlocking puzzles can be written for BurrTools"))
    whole = frozenset().union(*pieces.shapes)
    back = minus(HOME, bounds(whole)[0])
    shapes = [shifted(shape, back) for shape in pieces.shapes]
    entries = _entries(shapes, pieces.bundles)

    root = Element("puzzle", version="2")
    SubElement(root, "gridType", type="0")
    SubElement(root, "colors")
    SubElement(root, "shapes").extend(map(_voxel, [shifted(whole, back), *(each.voxels for each in entries)]))
    name = NOT_IN_XML.sub("", plain_text(puzzle.name))
    # State 3 says that the solutions are not those of a whole search.
    problem = SubElement(SubElement(root, "problems"), "problem", name=name, state="3")
    SubElement(problem, "shapes").extend(_listed(index, entry) for index, entry in enumerate(entries, 1))
    SubElement(problem, "result", id="0")
    SubElement(problem, "bitmap")
    assembly = SubElement(SubElement(SubElement(problem, "solutions"), "solution"), "assembly")
    assembly.text = " ".join(str(number) for entry in entries for place in entry.places for number in place)
    SubElement(root, "comment").text = plain_lines(puzzle.comment)
    indent(root)
    return gzip.compress(f'<?xml version="1.0"?>\n{tostring(root, "unicode")}\n'.encode(), mtime=0)


def _entries(shapes: Sequence[Set[Voxel]], bundles: Sequence[Bundle]) -> list[_Entry]:
    """Like pieces that follow each other become copies, so every piece keeps its number."""
    entries: list[_Entry] = []
    for piece, shape in enumerate(shapes, 1):
        parts = {n: part for n, bundle in enumerate(bundles, 1) for part in bundle if piece in part[0]}
        place = entries and entries[-1].parts == parts and _place(entries[-1].voxels, shape)
        if place:
            entries[-1].places.append(place)
        else:
            low = bounds(shape)[0]
            entries.append(_Entry(shifted(shape, minus(HOME, low)), parts, [(*low, 0)]))
    return entries


def _place(voxels: Set[Voxel], target: Set[Voxel]) -> tuple[int, ...] | None:
    for turn in range(ROTATIONS if len(voxels) == len(target) else 0):
        moved = rotated(TURNS[turn], voxels)
        shift = minus(min(target), min(moved))
        if shifted(moved, shift) == target:
            return *shift, turn
    return None


def _voxel(voxels: Iterable[Voxel]) -> Element:
    solid = set(voxels)
    width, depth, height = bounds(solid)[1]
    element = Element("voxel", x=str(width), y=str(depth), z=str(height), type="0")
    box = ((x, y, z) for z in range(height) for y in range(depth) for x in range(width))
    element.text = "".join("#" if voxel in solid else "_" for voxel in box)
    return element


def _listed(index: int, entry: _Entry) -> Element:
    copies = len(entry.places)
    element = Element("shape", id=str(index), count=str(copies))
    counts = {group: min(most, copies) for group, (_pieces, most) in entry.parts.items()}
    if list(counts.values()) == [copies]:
        element.set("group", str(*counts))
    else:
        element.extend(Element("group", group=str(group), count=str(n)) for group, n in counts.items())
    return element
