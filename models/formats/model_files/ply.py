"""Binary PLY. trimesh reads the text form, but refuses a binary file whose faces differ in size."""

import struct
from typing import Any, NamedTuple

import numpy as np

from burrwood.engine import limits
from burrwood.models.formats.model_files.polygons import triangulate
from burrwood.models.geometry.voxelising.sampling import Triangles

# The codes of `struct` and numpy for each of PLY's two sets of type names.
_CODES = {
    **dict(
        zip(("char", "uchar", "short", "ushort", "int", "uint", "float", "double"), "bBhHiIfd", strict=True)
    ),
    **dict(zip(("int8", "uint8", "int16", "uint16", "int32", "uint32"), "bBhHiI", strict=True)),
    "float32": "f",
    "float64": "d",
}


class _Property(NamedTuple):
    name: str
    code: str
    length_code: str | None  # if it is a list


class _Element(NamedTuple):
    name: str
    rows: int
    properties: list[_Property]


def is_binary_ply(data: bytes) -> bool:
    """Return whether a PLY file says that its body is binary."""
    return b"format binary" in data[:100]


def read_binary_ply(data: bytes) -> Triangles:
    """Return the triangles of a file. Raises one of Python's own errors if it is damaged."""
    header_end = data.index(b"end_header")
    header = data[:header_end].decode("latin-1")
    byte_order = ">" if "binary_big_endian" in header else "<"
    offset = data.index(b"\n", header_end) + 1
    columns: dict[str, dict[str, Any]] = {}
    for element in _elements(header):
        if "vertex" in columns and "face" in columns:
            break
        columns[element.name], offset = _read_element(element, byte_order, data, offset)
    faces = columns.get("face", {})
    polygons = faces.get("vertex_indices", faces.get("vertex_index", []))
    points = np.column_stack([columns["vertex"][axis] for axis in "xyz"])
    return triangulate(points, [corner for each in polygons for corner in each], list(map(len, polygons)))


def _elements(header: str) -> list[_Element]:
    elements: list[_Element] = []
    for line in header.splitlines():
        match line.split():
            case ["element", name, rows]:
                elements.append(_Element(name, int(rows), []))
            case ["property", "list", length_type, item_type, name]:
                elements[-1].properties.append(_Property(name, _CODES[item_type], _CODES[length_type]))
            case ["property", value_type, name]:
                elements[-1].properties.append(_Property(name, _CODES[value_type], None))
    return elements


def _read_element(element: _Element, byte_order: str, data: bytes, offset: int) -> tuple[dict[str, Any], int]:
    """Return an element's columns by name, and the offset at which the next element starts."""
    if not 0 <= element.rows <= 3 * limits.MESH_FACES:
        raise ValueError
    if not any(each.length_code for each in element.properties):
        row_type = np.dtype([(each.name, byte_order + each.code) for each in element.properties])
        table = np.frombuffer(data, row_type, element.rows, offset)
        return {each.name: table[each.name] for each in element.properties}, offset + table.nbytes
    columns: dict[str, Any] = {each.name: [] for each in element.properties}
    for _row in range(element.rows):
        for name, code, length_code in element.properties:
            length = 1
            if length_code:
                (length,) = struct.unpack_from(byte_order + length_code, data, offset)
                offset += struct.calcsize(byte_order + length_code)
            layout = f"{byte_order}{length}{code}"
            values = struct.unpack_from(layout, data, offset)
            offset += struct.calcsize(layout)
            columns[name].append(values if length_code else values[0])
    return columns, offset
