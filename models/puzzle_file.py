"""The puzzle file, format 1. docs/files.md describes it."""

import difflib
import re
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from burrwood.engine import limits
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import AXES, Piece, Voxel, detached
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.rules import Rules, tidy
from burrwood.models.document import Document, PuzzleError
from burrwood.models.i18n import _

__all__ = ["Puzzle", "PuzzleError", "read"]

FORMAT = 1
PIECE_MARKS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_JOINERS = {"\u200c", "\u200d"}  # invisible, but emoji and some scripts need them
_NOT_CHARACTERS = {"\ufffe", "\uffff"}  # XML cannot hold them
_AXES = {
    spelling: axis
    for name, axis in AXES.items()
    for spelling in (name, name[::-1], name.removeprefix("+"))  # +x, x+ and x
}


@dataclass(frozen=True)
class Puzzle:
    id: str  # of a puzzle that we ship, or else the file's full path
    kind: str
    name: str
    rules: Rules[Any, Any]
    comment: str = ""  # the designer's, as plain text
    collection: str = ""  # the name of its file, where that says more than `name` does


def read(path: Path, puzzle_id: str) -> Puzzle:
    file = Document(path)
    if not file.values:
        raise file.error(_("the file is empty"))
    _check_format(file)
    _check_keys(file, {key for _reader, keys in _KINDS.values() for key in keys})
    _required(file, "format")
    kind = tidy(str(_required(file, "kind")))
    if kind not in _KINDS:
        raise file.error(_('kind must be "interlock" or "peg", not {value}', value=_quoted(kind)), "kind")
    read_rules, keys = _KINDS[kind]
    _check_keys(file, keys)
    return Puzzle(puzzle_id, kind, _name(file), read_rules(file))


def _check_format(file: Document) -> None:
    version = str(file.values.get("format", FORMAT)).strip().removesuffix(".0")
    if version.isdecimal() and float(version) > FORMAT:
        raise file.error(_("format {value} needs a newer Burrwood", value=version[:40]), "format")
    if version != str(FORMAT):
        raise file.error(
            _("format must be {known}, not {value}", known=FORMAT, value=_quoted(version)), "format"
        )


def _check_keys(file: Document, own_keys: set[str]) -> None:
    known = sorted({"format", "kind", "name"} | own_keys)
    for key in file.values:
        if key not in known:
            nearest = difflib.get_close_matches(key[:40], known, n=1, cutoff=0)[0]
            cause = _(
                'unknown key {key}; the nearest known one is "{nearest}"', key=_quoted(key), nearest=nearest
            )
            raise file.error(cause, key)


def _required(file: Document, key: str) -> object:
    if key not in file.values:
        raise file.error(_('the key "{key}" is missing', key=key))
    return file.values[key]


def _quoted(value: object) -> str:
    return f'"{plain_text(str(value)[:40])}"'


def plain_text(text: str) -> str:
    """One line that is safe to print: no escape sequences or direction overrides."""
    unsafe = {char for char in set(text) if unicodedata.category(char) in ("Cc", "Cf", "Cs")} - _JOINERS
    line = " ".join(text.translate(dict.fromkeys(map(ord, unsafe | _NOT_CHARACTERS), " ")).split())
    # A little at a time, as a long run of accents takes quadratic time.
    return re.sub(r"\S{1,500}", lambda word: unicodedata.normalize("NFC", word[0]), line)


def _name(file: Document) -> str:
    name = file.values.get("name", "")
    if isinstance(name, list | dict):
        raise file.error(_("name must be text in quotes"), "name")
    name = plain_text(str(name))
    if len(name) > limits.NAME_LENGTH:
        raise file.error(
            _("the name is over the limit of {limit} characters", limit=limits.NAME_LENGTH), "name"
        )
    return name or plain_text(file.path.stem)[: limits.NAME_LENGTH]


def _rows(file: Document, key: str, value: object, limit: int) -> list[str]:
    """Rows given as a list, or as one multi-line string, which may be indented."""
    if isinstance(value, str):
        value = textwrap.dedent(value).strip("\n").split("\n")
    if not isinstance(value, list) or not all(isinstance(row, str) for row in value):
        raise file.error(_("{key} must hold rows of text in quotes", key=key), key)
    rows: list[str] = [row.rstrip().replace("…", "...") for row in value]
    if max(map(len, [rows, *rows])) > limit:
        raise file.error(_("{key} is larger than the limit of {limit} a side", key=key, limit=limit), key)
    return rows


def _read_interlock(file: Document) -> FixedAxes | FreeMoves:
    rules = tidy(str(file.values.get("rules", "fixed")))
    if rules not in ("fixed", "free"):
        raise file.error(_('rules must be "fixed" or "free", not {value}', value=_quoted(rules)), "rules")
    shapes = _read_layers(file)
    if rules == "free":
        if file.values.get("axes"):
            raise file.error(_('pieces have no axes under rules = "free"; remove one of the two'), "axes")
        return FreeMoves(shapes)
    axes = _required(file, "axes")
    if not isinstance(axes, list):
        raise file.error(_('axes must be a list, such as ["+x", "-z"]'), "axes")
    if len(axes) < len(shapes):
        raise file.error(_("piece {piece} has no axis", piece=PIECE_MARKS[len(axes)]), "axes")
    if len(axes) > len(shapes):
        raise file.error(
            _("there are more axes ({axes}) than pieces ({pieces})", axes=len(axes), pieces=len(shapes)),
            "axes",
        )
    pieces = []
    for count, (voxels, text) in enumerate(zip(shapes, axes, strict=True), 1):
        axis = _AXES.get(tidy(str(text)).replace(" ", ""))
        if axis is None:
            raise file.error(
                _("{value} is not an axis; use +x, -x, +y, -y, +z or -z", value=_quoted(text)),
                "axes",
                list(map(str, axes[:count])),
            )
        pieces.append(Piece(frozenset(voxels), axis))
    return FixedAxes(pieces)


def _read_layers(file: Document) -> list[set[Voxel]]:
    value = _required(file, "layers")
    if isinstance(value, str) and "\n" in value:  # all in one, with blank lines between the layers
        value = re.split(r"\n\n+", textwrap.dedent(value).strip("\n"))
    if not isinstance(value, list):
        raise file.error(_("layers must be a list, with the rows of each layer"), "layers")
    if len(value) > limits.GRID_SIDE:
        raise file.error(
            _("there are more layers than the limit of {limit}", limit=limits.GRID_SIDE), "layers"
        )
    layers = [_rows(file, "layers", layer, limits.GRID_SIDE) for layer in value]

    def error(cause: str, voxel: Voxel) -> PuzzleError:
        x, y, z = voxel
        place = _("layer {layer}, row {row}, column {column}", layer=z + 1, row=y + 1, column=x + 1)
        return file.error(f"{place}: {cause}", "layers", [*chain(*layers[:z]), *layers[z][: y + 1]])

    shapes: dict[int, set[Voxel]] = defaultdict(set)
    for z, layer in enumerate(layers):
        for y, row in enumerate(layer):
            for x, mark in enumerate(row):
                if mark.isascii() and mark.upper() in PIECE_MARKS:
                    shapes[PIECE_MARKS.index(mark.upper())].add((x, y, z))
                elif mark != ".":
                    raise error(_('{mark} is not a piece (1-9, A-Z) or "."', mark=repr(mark)), (x, y, z))
    if not shapes:
        raise file.error(_("the layers hold no piece"), "layers")
    for index in range(max(shapes) + 1):
        if not shapes[index]:
            raise file.error(
                _("piece {piece} is missing; number the pieces in order", piece=PIECE_MARKS[index]), "layers"
            )
        if loose := detached(shapes[index]):
            raise error(_("piece {piece} is in more than one part", piece=PIECE_MARKS[index]), min(loose))
    return [shapes[index] for index in sorted(shapes)]


def _read_pegs(file: Document) -> PegSolitaire:
    rows = _rows(file, "board", _required(file, "board"), limits.BOARD_SIDE)
    for y, row in enumerate(rows, 1):
        for x, mark in enumerate(row, 1):
            if mark not in "oO.- ":
                cause = _('{mark} is not a peg "o", a hole "." or a gap "-"', mark=repr(mark))
                place = _("row {row}, column {column}", row=y, column=x)
                raise file.error(f"{place}: {cause}", "board", rows[:y])
    rows = [row.lower() for row in rows]
    if not any("o" in row for row in rows):
        raise file.error(_("the board has no peg"), "board")
    return PegSolitaire.from_rows(rows)


_KINDS: dict[str, tuple[Callable[[Document], Rules[Any, Any]], set[str]]] = {
    "interlock": (_read_interlock, {"rules", "axes", "layers"}),
    "peg": (_read_pegs, {"board"}),
}
