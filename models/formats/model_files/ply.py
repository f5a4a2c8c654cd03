"""PLY, binary or text: a header that describes tables, and then their rows.

trimesh is not used here because it refuses a binary file whose faces differ in size, and needs another
library for a file with edges.
"""

import re
import struct
from typing import NamedTuple

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray

from burrwood.models.errors import PuzzleError
from burrwood.models.formats.model_files.contents import MeshFile
from burrwood.models.formats.model_files.polygons import triangulate
from burrwood.models.formats.model_files.refusals import (
    bad_line,
    check_faces,
    cut_short,
    not_of_format,
    unread_feature,
)
from burrwood.models.geometry.voxelising.sampling import Body
from burrwood.models.i18n import _
from burrwood.models.text import decode

# The codes of `struct` and numpy for each of PLY's two sets of type names.
_CODES = {
    **dict(
        zip(("char", "uchar", "short", "ushort", "int", "uint", "float", "double"), "bBhHiIfd", strict=True)
    ),
    **dict(zip(("int8", "uint8", "int16", "uint16", "int32", "uint32"), "bBhHiI", strict=True)),
    "float32": "f",
    "float64": "d",
}
_BINARY_HEADER = re.compile(rb"ply\s.*?^format binary_(big|little)_endian.*?^end_header[^\n]*\n", re.S | re.M)


class _Property(NamedTuple):
    name: str
    code: str
    length_code: str | None  # if it is a list


class _Element(NamedTuple):
    name: str
    rows: int
    properties: list[_Property]


class _TextBody:
    """The numbers after the header, read from front to back."""

    def __init__(self, text: str, first_line: int) -> None:
        self._numbers: list[float] = []
        self._taken = 0
        for line_number, line in enumerate(text.split("\n"), first_line):
            try:
                self._numbers += map(float, line.split())
            except ValueError:
                raise bad_line(line_number) from None

    def take(self, count: int, _code: str) -> tuple[float, ...]:
        self._taken += count
        if self._taken > len(self._numbers):
            raise cut_short()
        return tuple(self._numbers[self._taken - count : self._taken])

    def table(self, rows: int, codes: list[str]) -> NDArray[np.float64]:
        return np.array(self.take(rows * len(codes), "")).reshape(rows, len(codes))


class _BinaryBody:
    """The bytes after the header, read from front to back."""

    def __init__(self, data: bytes, byte_order: str) -> None:
        self._data = data
        self._order = byte_order
        self._taken = 0

    def take(self, count: int, code: str) -> tuple[float, ...]:
        start = self._advance(count * struct.calcsize(code))
        return struct.unpack_from(f"{self._order}{count}{code}", self._data, start)

    def table(self, rows: int, codes: list[str]) -> NDArray[np.float64]:
        row = np.dtype([("", self._order + code) for code in codes])
        records = np.frombuffer(self._data, row, rows, self._advance(rows * row.itemsize))
        return structured_to_unstructured(records, np.float64)

    def _advance(self, length: int) -> int:
        self._taken += length
        if self._taken > len(self._data):
            raise cut_short()
        return self._taken - length


def read_ply(data: bytes) -> MeshFile:
    """Return the model in a file. Raises `PuzzleError`."""
    body: _TextBody | _BinaryBody
    if binary := _BINARY_HEADER.match(data[:100_000]):
        elements = _elements(decode(binary[0]))
        body = _BinaryBody(data[binary.end() :], ">" if binary[1] == b"big" else "<")
    else:
        header, end, rows = decode(data).partition("end_header")
        if not header.lstrip().lower().startswith("ply"):
            raise not_of_format("PLY")
        if not end:
            raise cut_short()
        elements = _elements(header)
        body = _TextBody(rows, header.count("\n") + 1)

    columns: dict[tuple[str, str], NDArray[np.float64]] = {}
    lists: dict[tuple[str, str], list[tuple[float, ...]]] = {}
    for element in elements:
        names = [(element.name, each.name) for each in element.properties]
        if any(each.length_code for each in element.properties):
            lists |= dict(zip(names, _read_lists(element, body), strict=True))
        elif names:
            table = body.table(element.rows, [each.code for each in element.properties])
            columns |= dict(zip(names, table.T, strict=True))
    if any(("vertex", axis) not in columns for axis in "xyz"):
        raise not_of_format("PLY")
    points = np.column_stack([columns["vertex", axis] for axis in "xyz"])
    polygons = lists.get(("face", "vertex_indices")) or lists.get(("face", "vertex_index"), [])
    corners = [corner for polygon in polygons for corner in polygon]
    return MeshFile([Body(triangulate(points, corners, list(map(len, polygons))))])


def _elements(header: str) -> list[_Element]:
    """Return the tables as far as the last that holds vertices or faces."""
    elements: list[_Element] = []
    for line_number, line in enumerate(header.split("\n"), 1):
        match line.split():
            case ["element", "tristrips", _rows]:
                raise unread_feature("tristrips")
            case ["element", name, rows] if re.fullmatch("[0-9]{1,18}", rows):
                elements.append(_Element(name, int(rows), []))
            case ["property", "list", length, item, name] if elements and {length, item} <= _CODES.keys():
                elements[-1].properties.append(_Property(name, _CODES[item], _CODES[length]))
            case ["property", value_type, name] if elements and value_type in _CODES:
                elements[-1].properties.append(_Property(name, _CODES[value_type], None))
            case ["element" | "property", *_rest]:
                raise PuzzleError(_("the header is damaged at line {line}", line=line_number))
    while elements and elements[-1].name not in ("vertex", "face"):
        elements.pop()
    if not any(element.name == "face" and element.rows for element in elements):
        raise PuzzleError(_("the file holds no faces of a mesh"))
    for element in elements:
        check_faces(element.rows if element.name == "face" else element.rows // 3)
    return elements


def _read_lists(element: _Element, body: _TextBody | _BinaryBody) -> list[list[tuple[float, ...]]]:
    """Return the columns of a table whose rows may differ in length."""
    columns: list[list[tuple[float, ...]]] = [[] for _each in element.properties]
    for _row in range(element.rows):
        for column, (_name, code, length_code) in zip(columns, element.properties, strict=True):
            (length,) = body.take(1, length_code) if length_code else (1,)
            if length < 0 or not float(length).is_integer():
                raise not_of_format("PLY")
            column.append(body.take(int(length), code))
    return columns
