"""The problems and stored assemblies of a BurrTools file. docs/burrtools.md says what is read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.orientations import ROTATIONS, TURNS, rotated
from burrwood.engine.interlock.assemblies.problem import (
    Assembly,
    Cells,
    PieceEntry,
    PlacedPiece,
    Problem,
    TooLarge,
)
from burrwood.engine.interlock.voxels import HOME, Voxel, bounds, minus, plus
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burrtools.container import plain_lines, read_tree
from burrwood.models.i18n import N_, _
from burrwood.models.text import plain_text

_OTHER_GRIDS = {
    1: N_("triangular prisms"),
    2: N_("spheres"),
    3: N_("rhombic tetrahedra"),
    4: N_("tetrahedra and octahedra"),
}
_COLOURS = 63
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")


class _Shape(NamedTuple):
    size: Voxel
    hotspot: Voxel
    solid: Cells
    variable: frozenset[Voxel]
    cells: Cells  # of both kinds


class BurrToolsFile:
    """Problems count from 1. Each is read when it is asked for, so a faulty one spoils no other."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._blamed():
            root = read_tree(path)
            self._version = _integer(root, "version")
            if self._version not in (1, 2):
                raise PuzzleError(_("BurrTools format {version} is not known", version=self._version))
            _check_grid(root)
            self._voxels = root.findall("shapes/voxel")
            self._problems = root.findall("problems/problem")
            if not self._problems:
                raise PuzzleError(_("the file holds no problem: no shape is marked as one to build"))
            _check_limit(len(self._problems), limits.PROBLEMS, N_("more than {limit} problems"))
        self._shapes: dict[int, _Shape | str] = {}  # or what is wrong with it
        self._voxels_read = 0
        self.comment = plain_lines(root.findtext("comment", ""))
        self.names = [_label(problem) for problem in self._problems]  # empty where the designer gave none

    def numbers(self, chosen: int | None) -> list[int]:
        """The chosen problem, or else all."""
        count = len(self._problems)
        if chosen is not None and not 1 <= chosen <= count:
            raise self.error(
                _("there is no problem {number}; the last is {count}", number=chosen, count=count)
            )
        return [chosen] if chosen else list(range(1, count + 1))

    def error(self, cause: str, number: int | None = None) -> PuzzleError:
        if number is None or len(self._problems) == 1:
            return PuzzleError(f"{self.path}: {cause}")
        return PuzzleError(_("{path}, problem {number}: {cause}", path=self.path, number=number, cause=cause))

    def problem(self, number: int) -> Problem:
        element = self._problems[number - 1]
        with self._blamed(number):
            named = element.find("result")
            if named is None or not 0 <= _integer(named, "id") < len(self._voxels):
                raise PuzzleError(_("the problem has no result shape to build"))
            result = self._shape(named)
            if not result.cells:
                raise PuzzleError(_("the result shape is empty"))
            listed = element.findall("shapes/shape")
            _check_limit(len(listed), limits.KINDS_OF_PIECE, N_("more than {limit} kinds of piece"))
            entries = [self._entry(each) for each in listed]
            if not any(entry.most for entry in entries):
                raise PuzzleError(_("the problem has no pieces"))
            fewest = sum(entry.least for entry in entries)
            _check_limit(fewest, limits.BURRTOOLS_PIECES, N_("more than {limit} pieces"))
            groups = {group for entry in entries for group in entry.groups}
            _check_limit(len(groups), limits.GROUPS, N_("more than {limit} groups"))
            pairs = element.iterfind("bitmap/pair")
            return Problem(
                result.cells,
                entries,
                result.variable,
                frozenset((_count(pair, "piece") + 1, _count(pair, "result") + 1) for pair in pairs),
                _count(element, "maxHoles") if "maxHoles" in element.attrib else None,
            )

    def piece_names(self, number: int) -> list[str]:
        """Those that the designer gave. Call it only for a problem that has been read."""
        listed = self._problems[number - 1].iterfind("shapes/shape")
        return [name for each in listed if (name := _label(self._voxels[_integer(each, "id")]))]

    def stored(self, number: int) -> Iterator[Assembly]:
        """The stored assemblies, unchecked, those said to be hardest first. An unreadable one is empty."""
        element = self._problems[number - 1]
        listed = element.findall("shapes/shape")
        shapes, copies = list(map(self._shape, listed)), [_range(each)[1] for each in listed]
        solutions = islice(element.iterfind("solutions/solution"), limits.STORED_ASSEMBLIES)
        for solution in sorted(solutions, key=_claimed_level, reverse=True):
            try:
                places = list(
                    islice(_places(copies, solution.findtext("assembly", "")), limits.BURRTOOLS_PIECES + 1)
                )
            except ValueError:
                places = []
            voxels = sum(len(shapes[entry].solid) for entry, *_place in places)
            possible = len(places) <= limits.BURRTOOLS_PIECES and voxels <= limits.BURRTOOLS_SIDE**3
            yield [self._placed(entry, shapes[entry], at, turn) for entry, at, turn in places if possible]

    @contextmanager
    def refusing_too_large(self, number: int) -> Iterator[None]:
        try:
            yield
        except TooLarge:
            raise self.error(_("the pieces fit in too many places to search"), number) from None

    @contextmanager
    def _blamed(self, number: int | None = None) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            raise self.error(str(error), number) from None

    def _entry(self, element: Element) -> PieceEntry:
        least, most = _range(element)
        cells = self._shape(element).solid
        if most and not cells:
            raise PuzzleError(_("shape S{shape} is a piece with no voxel", shape=_count(element, "id") + 1))
        groups = {_count(each, "group"): _count(each, "count") for each in element.iterfind("group")}
        if whole := _count(element, "group", 0):
            groups = {whole: most}
        return PieceEntry(
            cells, least, most, {group: count for group, count in groups.items() if group and count}
        )

    def _shape(self, reference: Element) -> _Shape:
        index = _count(reference, "id")
        if index >= len(self._voxels):
            raise PuzzleError(_("there is no shape S{shape}", shape=index + 1))
        if index not in self._shapes:
            text = (self._voxels[index].text or "").strip()
            self._voxels_read += text.count("#") + text.count("+")
            try:
                _check_limit(self._voxels_read, limits.BURRTOOLS_VOXELS, N_("more than {limit} voxels"))
                self._shapes[index] = _read_shape(self._voxels[index], text, index + 1)
            except PuzzleError as error:
                self._shapes[index] = str(error)
        if isinstance(shape := self._shapes[index], str):
            raise PuzzleError(shape)
        return shape

    def _placed(self, entry: int, shape: _Shape, position: Voxel, turn: int) -> PlacedPiece:
        # Version 1 holds a piece by the lowest corner of its turned box.
        held = [HOME, minus(shape.size, (1, 1, 1))] if self._version == 1 else [shape.hotspot]
        shift = minus(position, bounds(rotated(TURNS[turn], held))[0])
        voxels = (plus(voxel, shift) for voxel in rotated(TURNS[turn], shape.solid))
        return PlacedPiece(entry, dict(zip(voxels, shape.solid.values(), strict=True)))


def _places(copies: list[int], text: str) -> Iterator[tuple[int, Voxel, int]]:
    """The entry, position and turn of each piece that an assembly uses. Raises `ValueError`."""
    words = iter(text.split(maxsplit=4 * sum(copies)))
    for entry, count in enumerate(copies):
        for _copy in range(count):
            if (first := next(words, "")) != "x":
                x, y, z, turn = int(first), *(int(next(words, "")) for _word in range(3))
                if not 0 <= turn < ROTATIONS:
                    raise ValueError(turn)
                yield entry, (x, y, z), turn
    if next(words, ""):
        raise ValueError(text)


def _check_grid(root: Element) -> None:
    named = root.find("gridType")
    grid = 0 if named is None else _integer(named, "type")
    if grid in _OTHER_GRIDS:
        raise PuzzleError(_("this puzzle is made of {grid}; only cubes are read", grid=_(_OTHER_GRIDS[grid])))
    if grid:
        raise PuzzleError(_("grid type {grid} is not known", grid=grid))


def _check_limit(count: int, limit: int, excess: str) -> None:
    if count > limit:
        raise PuzzleError(_("the puzzle is over a limit: {excess}", excess=_(excess, limit=limit)))


def _read_shape(element: Element, text: str, number: int) -> _Shape:
    width, depth, height = size = _count(element, "x"), _count(element, "y"), _count(element, "z")
    _check_limit(max(size), limits.BURRTOOLS_SIDE, N_("more than {limit} voxels a side"))
    if sum(map(text.count, "#+_")) != width * depth * height:
        raise PuzzleError(_("the voxels of shape S{shape} do not match its size", shape=number))
    if re.search(r"[^#+_0-9]|_[0-9]|^[0-9]|[0-9]{3}", text):
        raise PuzzleError(_("the voxels of shape S{shape} cannot be read", shape=number))
    cells: dict[str, dict[Voxel, int]] = {"#": {}, "+": {}}
    digits = 0
    for match in re.finditer(r"([#+])([0-9]*)", text):
        mark, colour = match.groups()
        place = match.start() - digits
        digits += len(colour)
        cells[mark][place % width, place // width % depth, place // (width * depth)] = int(colour or 0)
    for kind in cells.values():
        _check_limit(max(kind.values(), default=0), _COLOURS, N_("more than {limit} colours"))
    hotspot = _integer(element, "hx", 0), _integer(element, "hy", 0), _integer(element, "hz", 0)
    return _Shape(size, hotspot, cells["#"], frozenset(cells["+"]), cells["#"] | cells["+"])


def _range(entry: Element) -> tuple[int, int]:
    if "count" in entry.attrib or not {"min", "max"} <= entry.attrib.keys():
        least = most = _count(entry, "count", 1)
    else:
        least, most = _count(entry, "min"), _count(entry, "max")
    if least > most:
        raise PuzzleError(
            _("a piece's least count, {least}, is above its most, {most}", least=least, most=most)
        )
    _check_limit(least, limits.BURRTOOLS_PIECES, N_("more than {limit} pieces"))
    _check_limit(most, limits.COPIES, N_("more than {limit} pieces"))
    return least, most


def _claimed_level(solution: Element) -> int:
    first = re.match(r"\s*([0-9]{1,9})", solution.findtext("separationInfo", ""))
    return int(first[1]) if first else len(solution.findall("separation/state"))


def _label(element: Element) -> str:
    return plain_text(element.get("name", "")[: 10 * limits.NAME_LENGTH])[: limits.NAME_LENGTH].strip()


def _integer(element: Element, name: str, default: int | None = None) -> int:
    text = element.get(name, "").strip()
    if _INTEGER.fullmatch(text):
        return int(text)
    if text or default is None:
        raise PuzzleError(_("<{tag}> needs a whole number for {name}", tag=element.tag, name=name))
    return default


def _count(element: Element, name: str, default: int | None = None) -> int:
    count = _integer(element, name, default)
    if count < 0:
        raise PuzzleError(_("<{tag}> has a negative {name}", tag=element.tag, name=name))
    return count
