"""The problems and stored assemblies of a BurrTools file. docs/burrtools.md says what is read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import (
    Assembly,
    Cells,
    PieceEntry,
    PlacedPiece,
    Problem,
)
from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, rotated
from burrwood.engine.interlock.voxels import HOME, Voxel, bounds, minus, plus
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burrtools.container import read_tree
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.i18n import N_, _
from burrwood.models.puzzle import NamedProblem
from burrwood.models.text import plain_lines, plain_text

_OTHER_GRIDS = {
    1: N_("triangular prisms"),
    2: N_("spheres"),
    3: N_("rhombic tetrahedra"),
    4: N_("tetrahedra and octahedra"),
}
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")


class _Shape(NamedTuple):
    """One <voxel> element."""

    size: Voxel
    hotspot: Voxel  # the cell by which a stored position holds the piece
    solid: Cells
    variable: frozenset[Voxel]
    cells: Cells  # of both kinds


class BurrToolsFile(ProblemSet):
    """A BurrTools file. Each problem is read when it is asked for.

    Making one raises `PuzzleError` if the file as a whole cannot be used.
    """

    def __init__(self, path: Path, puzzle_id: str = "") -> None:
        self.id = puzzle_id or str(path)
        self.label = str(path)
        self.title = plain_text(path.stem)[: limits.NAME_LENGTH]
        with self._naming_errors():
            root = read_tree(path)
            self._version = _integer(root, "version")
            if self._version not in (1, 2):
                raise PuzzleError(_("BurrTools format {version} is not known", version=self._version))
            _check_grid(root)
            self._shape_elements = root.findall("shapes/voxel")
            self._problems = root.findall("problems/problem")
            if not self._problems:
                raise PuzzleError(_("the file holds no problem: no shape is marked as one to build"))
            _check_limit(len(self._problems), limits.PROBLEMS, N_("more than {limit} problems"))
        self.names = [_name(problem) for problem in self._problems]
        self._comment = plain_lines(root.findtext("comment", ""))
        self._palette = tuple(map(_colour, root.findall("colors/color")[: limits.COLOURS]))
        self._shapes: dict[int, _Shape | str] = {}  # A faulty shape has its fault here.
        self._voxels_read = 0

    def read(self, number: int) -> NamedProblem:
        """Return one problem. Raises `PuzzleError` if it is faulty, which spoils no other."""
        element = self._problems[number - 1]
        with self._naming_errors(number):
            result = element.find("result")
            if result is None or not 0 <= _integer(result, "id") < len(self._shape_elements):
                raise PuzzleError(_("the problem has no result shape to build"))
            problem = self._problem(element, self._shape(result))
        return NamedProblem(
            problem,
            name=self.names[number - 1],
            comment=self._comment,
            piece_names=tuple(map(self._shape_name, element.iterfind("shapes/shape"))),
            result_name=self._shape_name(result),
            palette=self._palette,
            has_rotations=element.find("solutionsWithRotations") is not None,
        )

    def read_all(self, notices: list[str]) -> dict[int, NamedProblem]:
        """Return every sound problem. Shapes that none uses join the first, as pieces with no copies."""
        sources = super().read_all(notices)
        references = (each for problem in self._problems for each in problem.iterfind(".//*[@id]"))
        used = {each.get("id", "").strip() for each in references}
        number, first = next(iter(sources.items()))
        entries, names = list(first.problem.entries), list(first.piece_names)
        for index, element in enumerate(self._shape_elements):
            if str(index) not in used:
                try:
                    cells = self._shape(Element("shape", id=str(index))).cells
                except PuzzleError as error:
                    notices.append(_("A faulty shape is left out: {cause}", cause=error))
                    continue
                entries.append(PieceEntry(cells, 0, 0))
                names.append(_name(element))
        problem = replace(first.problem, entries=entries)
        return sources | {number: replace(first, problem=problem, piece_names=tuple(names))}

    def stored_assemblies(self, number: int) -> Iterator[Assembly]:
        """Yield the stored assemblies of a problem that has been read, those said to be hardest first.

        They are not checked, except that one that cannot be read is given as empty.
        """
        element = self._problems[number - 1]
        listed = element.findall("shapes/shape")
        shapes = [self._shape(entry) for entry in listed]
        copies = [_range(entry)[1] for entry in listed]
        # A fork of BurrTools stores those that need rotations under another name.
        stored = chain(
            *(element.iterfind(f"{name}/solution") for name in ("solutions", "solutionsWithRotations"))
        )
        solutions = islice(stored, limits.STORED_ASSEMBLIES)
        for solution in sorted(solutions, key=_claimed_level, reverse=True):
            text = solution.findtext("assembly", "")
            try:
                places = list(islice(_places(copies, text), limits.BURRTOOLS_PIECES + 1))
            except ValueError:
                places = []
            voxels = sum(len(shapes[entry].solid) for entry, _position, _turn in places)
            if len(places) > limits.BURRTOOLS_PIECES or voxels > limits.BURRTOOLS_SIDE**3:
                places = []
            yield [self._placed(entry, shapes[entry], position, turn) for entry, position, turn in places]

    @contextmanager
    def _naming_errors(self, number: int | None = None) -> Iterator[None]:
        """Add the path and the problem's number to a `PuzzleError` that gives only a cause."""
        try:
            yield
        except PuzzleError as error:
            raise self.error(str(error), number) from None

    def _problem(self, element: Element, result: _Shape) -> Problem:
        """Return the problem that a <problem> element describes."""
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
        # Pairs count colours from 0, though cells count them from 1.
        colour_pairs = frozenset(
            (_count(pair, "piece") + 1, _count(pair, "result") + 1)
            for pair in element.iterfind("bitmap/pair")
        )
        most_holes = _count(element, "maxHoles") if "maxHoles" in element.attrib else None
        return Problem(result.cells, entries, result.variable, colour_pairs, most_holes)

    def _entry(self, element: Element) -> PieceEntry:
        """Return the entry that a <shape> element of a problem describes."""
        least, most = _range(element)
        cells = self._shape(element).solid
        if most and not cells:
            raise PuzzleError(_("shape S{shape} is a piece with no voxel", shape=_count(element, "id") + 1))
        groups = {_count(each, "group"): _count(each, "count") for each in element.iterfind("group")}
        if group_of_all := _count(element, "group", 0):
            groups = {group_of_all: most}
        groups = {group: count for group, count in groups.items() if group and count}
        return PieceEntry(cells, least, most, groups)

    def _shape(self, reference: Element) -> _Shape:
        """Return the shape that an element names by its `id`. Each is read once."""
        index = _count(reference, "id")
        if index >= len(self._shape_elements):
            raise PuzzleError(_("there is no shape S{shape}", shape=index + 1))
        if index not in self._shapes:
            text = (self._shape_elements[index].text or "").strip()
            self._voxels_read += text.count("#") + text.count("+")
            try:
                _check_limit(self._voxels_read, limits.BURRTOOLS_VOXELS, N_("more than {limit} voxels"))
                self._shapes[index] = _read_shape(self._shape_elements[index], text, index + 1)
            except PuzzleError as error:
                self._shapes[index] = str(error)
        if isinstance(shape := self._shapes[index], str):
            raise PuzzleError(shape)
        return shape

    def _shape_name(self, reference: Element) -> str:
        """Return the name of a shape that has been read."""
        return _name(self._shape_elements[_integer(reference, "id")])

    def _placed(self, entry: int, shape: _Shape, position: Voxel, turn: int) -> PlacedPiece:
        """Return a piece where a stored position and turn put it."""
        # Version 1 holds a piece by the lowest corner of its turned box, and version 2 by its hotspot.
        held = [HOME, minus(shape.size, (1, 1, 1))] if self._version == 1 else [shape.hotspot]
        shift = minus(position, bounds(rotated(MATRICES[turn], held))[0])
        voxels = (plus(voxel, shift) for voxel in rotated(MATRICES[turn], shape.solid))
        return PlacedPiece(entry, dict(zip(voxels, shape.solid.values(), strict=True)))


def _places(copies: list[int], text: str) -> Iterator[tuple[int, Voxel, int]]:
    """Yield the entry, position and turn of each piece that an assembly uses. Raises `ValueError`.

    The text has four numbers for each copy of each entry, or an "x" for a copy that is not used.
    """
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
    """Raise `PuzzleError` unless the puzzle is made of cubes."""
    named = root.find("gridType")
    grid = 0 if named is None else _integer(named, "type")
    if grid in _OTHER_GRIDS:
        raise PuzzleError(_("this puzzle is made of {grid}; only cubes are read", grid=_(_OTHER_GRIDS[grid])))
    if grid:
        raise PuzzleError(_("grid type {grid} is not known", grid=grid))


def _check_limit(count: int, limit: int, excess: str) -> None:
    """Raise `PuzzleError` if `count` is over `limit`. `excess` is the untranslated text that says so."""
    if count > limit:
        raise PuzzleError(_("the puzzle is over a limit: {excess}", excess=_(excess, limit=limit)))


def _read_shape(element: Element, text: str, number: int) -> _Shape:
    """Return a shape from its text: "#", "+" or "_" for each cell, x fastest, and then any colour."""
    width, depth, height = size = _count(element, "x"), _count(element, "y"), _count(element, "z")
    _check_limit(max(size), limits.BURRTOOLS_SIDE, N_("more than {limit} voxels a side"))
    if sum(map(text.count, "#+_")) != width * depth * height:
        raise PuzzleError(_("the voxels of shape S{shape} do not match its size", shape=number))
    if re.search(r"[^#+_0-9]|_[0-9]|^[0-9]|[0-9]{3}", text):
        raise PuzzleError(_("the voxels of shape S{shape} cannot be read", shape=number))
    cells: dict[str, dict[Voxel, int]] = {"#": {}, "+": {}}
    digits = 0  # so far, which take up no cell
    for match in re.finditer(r"([#+])([0-9]*)", text):
        mark, colour = match.groups()
        place = match.start() - digits
        digits += len(colour)
        cells[mark][place % width, place // width % depth, place // (width * depth)] = int(colour or 0)
    for kind in cells.values():
        _check_limit(max(kind.values(), default=0), limits.COLOURS, N_("more than {limit} colours"))
    hotspot = _integer(element, "hx", 0), _integer(element, "hy", 0), _integer(element, "hz", 0)
    return _Shape(size, hotspot, cells["#"], frozenset(cells["+"]), cells["#"] | cells["+"])


def _range(entry: Element) -> tuple[int, int]:
    """Return the least and the most copies of an entry. A count wins over a range."""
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
    """Return how many states the file gives for a solution's first split, or 0 if it gives none."""
    first = re.match(r"\s*([0-9]{1,9})", solution.findtext("separationInfo", ""))
    return int(first[1]) if first else len(solution.findall("separation/state"))


def _colour(element: Element) -> tuple[int, int, int]:
    """Return a colour's red, green and blue. They bear on no count, so a faulty one is taken as 0."""
    texts = (element.get(channel, "").strip() for channel in ("red", "green", "blue"))
    red, green, blue = (min(255, max(0, int(text))) if _INTEGER.fullmatch(text) else 0 for text in texts)
    return red, green, blue


def _name(element: Element) -> str:
    """Return an element's name as plain text, or an empty text."""
    return plain_text(element.get("name", "")[: 10 * limits.NAME_LENGTH])[: limits.NAME_LENGTH].strip()


def _integer(element: Element, name: str, default: int | None = None) -> int:
    """Return an attribute as a number. Raises `PuzzleError` if it is not one, or is needed and missing."""
    text = element.get(name, "").strip()
    if _INTEGER.fullmatch(text):
        return int(text)
    if text or default is None:
        raise PuzzleError(_("<{tag}> needs a whole number for {name}", tag=element.tag, name=name))
    return default


def _count(element: Element, name: str, default: int | None = None) -> int:
    """Return an attribute as `_integer` does, and raise `PuzzleError` too if it is negative."""
    count = _integer(element, name, default)
    if count < 0:
        raise PuzzleError(_("<{tag}> has a negative {name}", tag=element.tag, name=name))
    return count
