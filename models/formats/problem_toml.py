"""The problem file: loose pieces and a shape to build, in TOML. docs/problems.md describes it."""

import copy
import re
from collections.abc import Mapping, Sequence, Set
from itertools import chain, groupby

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import Problem, entries_for
from burrwood.engine.interlock.voxels import Voxel, bounds
from burrwood.engine.rules import tidy
from burrwood.models.formats.problem_set import SingleProblem
from burrwood.models.formats.toml import COMMON_KEYS, FORMAT, check_format, read_name, toml_text
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.interlock.layers import read_layers
from burrwood.models.puzzle import NamedProblem
from burrwood.models.text import plain_text, quoted

_KEYS = COMMON_KEYS | {"target", "piece", "flip"}
_PIECE_KEYS = frozenset({"layers", "count", "name"})
_PIECE_HEADER = re.compile(r"""(?im)^[ \t]*\[\[?[ \t"']*piece[ \t"']*\]""")
_NOT_IN_TARGET = N_('{mark} is not "#" (filled), "+" (may be filled) or "." (empty)')
_NOT_IN_PIECE = N_('{mark} is not "#" (filled) or "." (empty)')


def parse_problem(document: Document, puzzle_id: str) -> SingleProblem:
    """Return the problem that a document describes. Raises `PuzzleError` with the line and the cause."""
    check_format(document)
    document.check_keys(_KEYS)
    document.required("format")
    if tidy(str(kind := document.required("kind"))) != "problem":
        cause = _('a file of loose pieces needs kind = "problem", not {value}', value=quoted(kind))
        raise document.error(cause, "kind")
    tables = _piece_tables(document)

    target = _read_drawing(document, "target", "#+", _NOT_IN_TARGET)
    if not target:
        raise document.error(_("the result shape is empty"), "target")
    pieces = [(_read_piece(table, number), _read_count(table)) for number, table in enumerate(tables, 1)]
    if sum(count for _voxels, count in pieces) > limits.BURRTOOLS_PIECES:
        raise _too_many_pieces(document)
    if sum(len(voxels) for voxels, _count in pieces) > limits.TURNED_VOXELS:
        raise document.error(_("the pieces fit in too many places to search"))

    may_flip = _read_flip(document)
    names = list(map(_read_piece_name, tables))
    entries, places = entries_for(pieces, may_flip)
    optional = frozenset(voxel for voxel, mark in target.items() if mark == "+")
    source = NamedProblem(
        Problem(dict.fromkeys(target, 0), entries, optional, may_flip=may_flip),
        name=read_name(document),
        piece_names=tuple(names[first] for first, *_others in places),
        copy_names=tuple(
            tuple(names[at] for at in each for _copy in range(pieces[at][1])) for each in places
        ),
        piece_numbers=tuple(first + 1 for first, *_others in places),
    )
    return SingleProblem(source, puzzle_id, str(document.path))


def problem_text(source: NamedProblem) -> str:
    """Return the file of a problem that has no ranges, colours or groups."""
    problem = source.problem
    pieces = [
        (name, entry.cells.keys())
        for number, entry in enumerate(problem.entries)
        for name in source.names_of_copies(number)
    ]
    return loose_pieces_text(source.name, problem.result.keys(), problem.optional, pieces, problem.may_flip)


def loose_pieces_text(
    name: str,
    target: Set[Voxel],
    optional: Set[Voxel],
    pieces: Sequence[tuple[str, Set[Voxel]]],
    may_flip: bool,
) -> str:
    """Return a problem file. `optional` is the part of `target` that may stay empty.

    Each piece is given with its name, which may be empty. Equal pieces in a row are written once.
    """
    top: dict[str, object] = {"format": FORMAT, "kind": "problem", "name": name}
    if not may_flip:
        top["flip"] = False
    top["target"] = _layers({voxel: "+" if voxel in optional else "#" for voxel in target})
    tables = [toml_text(top)]
    for (piece_name, voxels), copies in groupby(pieces):
        values: dict[str, object] = {"name": piece_name} if piece_name else {}
        values["layers"] = _layers(dict.fromkeys(voxels, "#"))
        if (count := len(list(copies))) > 1:
            values["count"] = count
        tables.append("[[piece]]\n" + toml_text(values))
    return "\n".join(tables)


def _layers(marks: Mapping[Voxel, str]) -> list[list[str]]:
    """Return the rows of each layer of a drawing, from its lowest corner."""
    xs, ys, zs = map(range, *bounds(marks))
    return [["".join(marks.get((x, y, z), ".") for x in xs) for y in ys] for z in zs]


def _piece_tables(document: Document) -> list[Document]:
    """Return each [[piece]] table as a document of its own, whose errors point below its header."""
    listed = document.values.get("piece")
    if isinstance(listed, dict):  # It is written as [piece].
        listed = [listed]
    if not listed or not isinstance(listed, list) or not all(isinstance(item, dict) for item in listed):
        raise document.error(_("each piece needs a line [[piece]], and then its layers"), "piece")
    if len(listed) > limits.BURRTOOLS_PIECES:
        raise _too_many_pieces(document)

    starts = [header.start() for header in _PIECE_HEADER.finditer(document.text)]
    tables = []
    for number, values in enumerate(listed):
        table = copy.copy(document)
        if len(starts) == len(listed):
            table.text = "\n" * document.text.count("\n", 0, starts[number]) + document.text[starts[number] :]
        table.values = {}
        for key, value in values.items():
            # TOML puts whatever follows a [[piece]] into it, though the writer meant the target for the file.
            if key.lower() == "flip":  # It could be meant for this piece alone, so it is not moved.
                raise table.error(_("flip is for all the pieces, so it goes above the first [[piece]]"), key)
            owner = document if key.lower() == "target" else table
            if key.lower() in owner.values:
                raise table.error(_('the key "{key}" is given twice', key=key.lower()), key)
            owner.values[key.lower()] = value
        table.check_keys(_PIECE_KEYS)
        tables.append(table)
    return tables


def _read_drawing(document: Document, key: str, marks: str, complaint: str) -> dict[Voxel, str]:
    """Return the voxels that hold one of `marks`. Raises `PuzzleError` for any other character but "."."""
    layers = read_layers(document, key)
    drawing = {}
    for z, layer in enumerate(layers):
        for y, row in enumerate(layer):
            for x, mark in enumerate(row):
                if mark in marks:
                    drawing[x, y, z] = mark
                elif mark != ".":
                    place = _(
                        "layer {layer}, row {row}, column {column}", layer=z + 1, row=y + 1, column=x + 1
                    )
                    rows_so_far = [*chain(*layers[:z]), *layer[: y + 1]]
                    raise document.error(f"{place}: {_(complaint, mark=repr(mark))}", key, rows_so_far)
    return drawing


def _read_piece(table: Document, number: int) -> set[Voxel]:
    """Return the voxels of one piece, which need not be joined."""
    voxels = set(_read_drawing(table, "layers", "#", _NOT_IN_PIECE)) if "layers" in table.values else set()
    if not voxels:
        raise table.error(_('piece {piece} needs layers with at least one "#"', piece=number), "piece")
    return voxels


def _read_count(table: Document) -> int:
    """Return how many copies there are of a piece."""
    value = table.values.get("count", 1)
    text = str(value).strip().removesuffix(".0")
    if not re.fullmatch("[0-9]{1,9}", text) or not int(text):
        raise table.error(_("count must be a whole number from 1, not {value}", value=quoted(value)), "count")
    return int(text)


def _read_flip(document: Document) -> bool:
    """Return whether pieces may be turned over."""
    value = document.values.get("flip", True)
    text = str(value).strip().lower()
    if text not in ("true", "false"):
        raise document.error(_("flip must be true or false, not {value}", value=quoted(value)), "flip")
    return text == "true"


def _read_piece_name(table: Document) -> str:
    """Return a piece's name, or an empty text."""
    return read_name(table) if plain_text(str(table.values.get("name", ""))) else ""


def _too_many_pieces(document: Document) -> Exception:
    """Return the error for a problem with more pieces than can be played."""
    excess = _("more than {limit} pieces", limit=limits.BURRTOOLS_PIECES)
    return document.error(_("the puzzle is over a limit: {excess}", excess=excess))
