"""The puzzle file, format 1. docs/files.md describes it."""

import difflib
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from burrwood.engine import limits
from burrwood.engine.interlock.fixed import FixedAxes
from burrwood.engine.interlock.voxels import Axis, Piece, Voxel, detached
from burrwood.engine.pegs.solitaire import PegSolitaire
from burrwood.engine.rules import Rules, tidy
from burrwood.models.document import Document, PuzzleError

__all__ = ["Puzzle", "PuzzleError", "read"]

FORMAT = 1
PIECE_MARKS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_AXES = {str(axis): axis for axis in Axis} | {str(axis)[1]: axis for axis in Axis if axis.sign > 0}


@dataclass(frozen=True)
class Puzzle:
    id: str
    kind: str
    name: str
    rules: Rules[Any, Any]


def read(path: Path, puzzle_id: str) -> Puzzle:
    file = Document(path)
    if not file.values:
        raise file.error("the file is empty")
    _check_keys(file, {key for _, keys in _KINDS.values() for key in keys})
    kind = tidy(str(_required(file, "kind")))
    if kind not in _KINDS:
        raise file.error(f'kind must be "interlock" or "peg", not {_quoted(kind)}', "kind")
    read_rules, keys = _KINDS[kind]
    _check_keys(file, keys)
    return Puzzle(puzzle_id, kind, _name(file), read_rules(file))


def _check_keys(file: Document, own_keys: set[str]) -> None:
    # A newer format comes first: its keys are bound to be strange to us.
    version = str(file.values.get("format", FORMAT)).strip().removesuffix(".0")
    if version != str(FORMAT):
        cause = "needs a newer Burrwood" if version.isdecimal() and version > "1" else "is not known"
        raise file.error(f"format {_quoted(version)} {cause}; this one reads format {FORMAT}", "format")
    known = sorted({"format", "kind", "name"} | own_keys)
    for key in file.values:
        if key not in known:
            nearest = difflib.get_close_matches(key[:40], known, n=1, cutoff=0)[0]
            raise file.error(f'unknown key {_quoted(key)}; the nearest known one is "{nearest}"', key)
    if "format" not in file.values:
        raise file.error(f"the line `format = {FORMAT}` is missing")


def _required(file: Document, key: str) -> object:
    if key not in file.values:
        raise file.error(f'the key "{key}" is missing')
    return file.values[key]


def _quoted(value: object) -> str:
    return f'"{plain_text(str(value)[:40])}"'


def plain_text(text: str) -> str:
    """One line that is safe to print: no escape sequences or direction overrides."""
    kept = (" " if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char for char in text)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def _name(file: Document) -> str:
    name = file.values.get("name", "")
    if isinstance(name, list | dict):
        raise file.error("name must be text in quotes", "name")
    name = plain_text(str(name))
    if len(name) > limits.NAME_LENGTH:
        raise file.error(f"the name is longer than the limit of {limits.NAME_LENGTH} characters", "name")
    return name or plain_text(file.path.stem)[: limits.NAME_LENGTH]


def _rows(file: Document, key: str, value: object, limit: int) -> list[str]:
    """Rows given as a list or as one multi-line string."""
    if isinstance(value, str):
        value = value.rstrip().lstrip("\n").split("\n")
    if not isinstance(value, list) or not all(isinstance(row, str) for row in value):
        raise file.error(f"{key} must hold rows of text in quotes", key)
    rows: list[str] = [row.rstrip() for row in value]
    if max(len(rows), max(map(len, rows), default=0) - _margin(rows)) > limit:
        raise file.error(f"{key} is larger than the limit of {limit} a side", key)
    return rows


def _margin(rows: list[str]) -> int:
    """The indentation that all rows share, which is layout and not part of the puzzle."""
    return min((len(row) - len(row.lstrip()) for row in rows if row), default=0)


def _read_interlock(file: Document) -> FixedAxes:
    rules = tidy(str(file.values.get("rules", "fixed")))
    if rules != "fixed":
        raise file.error(f'this version plays only rules = "fixed", not {_quoted(rules)}', "rules")
    shapes = _read_layers(file)
    axes = _required(file, "axes")
    if not isinstance(axes, list):
        raise file.error('axes must be a list, such as ["+x", "-z"]', "axes")
    if len(axes) < len(shapes):
        raise file.error(f"piece {PIECE_MARKS[len(axes)]} has no axis", "axes")
    if len(axes) > len(shapes):
        raise file.error(f"there are {len(axes)} axes, but the layers hold {len(shapes)} pieces", "axes")
    pieces = []
    for voxels, text in zip(shapes, axes, strict=True):
        axis = _AXES.get(tidy(str(text)).replace(" ", ""))
        if axis is None:
            raise file.error(
                f"{_quoted(text)} is not an axis; use +x, -x, +y, -y, +z or -z", "axes", str(text)
            )
        pieces.append(Piece(frozenset(voxels), axis))
    return FixedAxes(pieces)


def _read_layers(file: Document) -> list[set[Voxel]]:
    value = _required(file, "layers")
    if not isinstance(value, list):
        raise file.error("layers must be a list, with the rows of each layer", "layers")
    if len(value) > limits.GRID_SIDE:
        raise file.error(f"there are more layers than the limit of {limits.GRID_SIDE}", "layers")
    layers = [_rows(file, "layers", layer, limits.GRID_SIDE) for layer in value]
    margin = _margin([row for layer in layers for row in layer])

    def error(cause: str, voxel: Voxel) -> PuzzleError:
        x, y, z = voxel
        return file.error(f"layer {z + 1}, row {y + 1}, column {x + 1}: {cause}", "layers", layers[z][y])

    shapes: dict[int, set[Voxel]] = defaultdict(set)
    for z, layer in enumerate(layers):
        for y, row in enumerate(layer):
            for x, mark in enumerate(row[margin:]):
                if mark.isascii() and mark.upper() in PIECE_MARKS:
                    shapes[PIECE_MARKS.index(mark.upper())].add((x, y, z))
                elif mark not in ". ":
                    raise error(f'{mark!r} is not a piece (1-9, A-Z) or "."', (x, y, z))
    if not shapes:
        raise file.error("the layers hold no piece", "layers")
    for index in range(max(shapes) + 1):
        if not shapes[index]:
            raise file.error(f"piece {PIECE_MARKS[index]} is missing; number the pieces in order", "layers")
        if loose := detached(shapes[index]):
            raise error(f"piece {PIECE_MARKS[index]} is in more than one part", min(loose))
    return [shapes[index] for index in sorted(shapes)]


def _read_pegs(file: Document) -> PegSolitaire:
    rows = _rows(file, "board", _required(file, "board"), limits.BOARD_SIDE)
    margin = _margin(rows)
    for y, row in enumerate(rows, 1):
        for x, mark in enumerate(row[margin:], 1):
            if mark not in "oO.- ":
                cause = f'{mark!r} is not a peg "o", a hole "." or a gap "-"'
                raise file.error(f"row {y}, column {x}: {cause}", "board", row)
    rows = [row[margin:].lower() for row in rows]
    if not any("o" in row for row in rows):
        raise file.error("the board has no peg", "board")
    return PegSolitaire.from_rows(rows)


_KINDS: dict[str, tuple[Callable[[Document], Rules[Any, Any]], set[str]]] = {
    "interlock": (_read_interlock, {"rules", "axes", "layers"}),
    "peg": (_read_pegs, {"board"}),
}
