"""Reading the problem file: loose pieces and shapes to build, in TOML. docs/problems.md describes it."""

import copy
import re
import string
from collections.abc import Mapping, Set
from dataclasses import replace
from itertools import chain

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.rules import tidy
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.palette import Rgb, parse_colour, whole_palette
from burrwood.models.formats.piece_list import with_pieces
from burrwood.models.formats.problem_set import ProblemList
from burrwood.models.formats.toml import COMMON_KEYS, check_format, read_name
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.interlock.layers import read_layers
from burrwood.models.puzzle import ListedPiece, NamedProblem
from burrwood.models.text import plain_lines, plain_text, quoted

FORMAT = 2
"""It adds every key but `target`, and a piece's `layers`, `count` and `name`."""

COLOUR_MARKS = "123456789" + string.ascii_lowercase + string.ascii_uppercase + "@%"

_FILE_KEYS = COMMON_KEYS | {"comment", "palette"}
_PROBLEM_KEYS = frozenset(
    {"name", "target", "target_name", "target_colours", "colour_pairs", "max_holes", "flip", "piece"}
)
_PIECE_KEYS = frozenset({"layers", "colours", "count", "min", "max", "name", "group", "groups", "distinct"})
# TOML puts whatever follows a [[piece]] into it, though the writer meant these keys for the problem.
_STRAY_KEYS = frozenset({"target", "target_name", "target_colours", "colour_pairs", "max_holes"})
_HEADER = r"""(?im)^[ \t]*\[\[?[ \t"']*{}[ \t"']*\]"""
_PROBLEM_HEADER = re.compile(_HEADER.format("problem"))
_PIECE_HEADER = re.compile(_HEADER.format(r"(?:problem\.)?piece"))
_NOT_IN_TARGET = N_('{mark} is not "#" (filled), "+" (may be filled) or "." (empty)')
_NOT_IN_PIECE = N_('{mark} is not "#" (filled) or "." (empty)')
_NOT_A_COLOUR = N_('{mark} is not a colour (1-9, a-z, A-Z) or "."')


def parse_problems(document: Document, puzzle_id: str) -> ProblemList:
    """Return the problems that a document describes. Raises `PuzzleError` with the line and the cause."""
    check_format(document, FORMAT)
    document.check_keys(_FILE_KEYS | _PROBLEM_KEYS | {"problem"})
    document.required("format")
    if tidy(str(kind := document.required("kind"))) != "problem":
        cause = _('a file of loose pieces needs kind = "problem", not {value}', value=quoted(kind))
        raise document.error(cause, "kind")
    title = read_name(document)
    comment = document.values.get("comment", "")
    if isinstance(comment, list | dict):
        raise document.error(_("{key} must be text in quotes", key="comment"), "comment")
    shared = NamedProblem(Problem({}, []), title, plain_lines(str(comment)), palette=_read_palette(document))
    if "problem" in document.values:
        tables = _problem_tables(document)
        sources = [_read_problem(table, replace(shared, name=_read_text(table, "name"))) for table in tables]
    else:
        sources = [_read_problem(document, shared)]
    return ProblemList(sources, title, puzzle_id, str(document.path))


def _read_problem(document: Document, shared: NamedProblem) -> NamedProblem:
    """Return one problem, which takes its name, its comment and its palette from `shared`."""
    tables = _piece_tables(document)
    target = _read_drawing(document, "target", "#+", _NOT_IN_TARGET)
    if not target:
        raise document.error(_("the result shape is empty"), "target")
    pieces = [_read_piece(table, number) for number, table in enumerate(tables, 1)]
    if not any(piece.entry.most for piece in pieces):
        raise document.error(_("the problem has no pieces"), "piece")
    if sum(piece.entry.least for piece in pieces) > limits.BURRTOOLS_PIECES:
        raise _over_limit(document, N_("more than {limit} pieces"), limits.BURRTOOLS_PIECES)
    if len({group for piece in pieces for group in piece.entry.groups}) > limits.GROUPS:
        raise _over_limit(document, N_("more than {limit} groups"), limits.GROUPS)
    if sum(len(piece.entry.cells) for piece in pieces) > limits.TURNED_VOXELS:
        raise document.error(_("the pieces fit in too many places to search"))

    problem = Problem(
        _read_colours(document, "target_colours", target.keys()),
        [],
        frozenset(voxel for voxel, mark in target.items() if mark == "+"),
        most_holes=_read_number(document, "max_holes", 0) if "max_holes" in document.values else None,
        may_flip=_read_switch(document, "flip", True),
    )
    named = replace(shared, problem=problem, result_name=_read_text(document, "target_name"))
    source = with_pieces(named, pieces)
    if "colour_pairs" in document.values:
        pairs = _read_pairs(document, "colour_pairs", limits.COLOURS)
    else:
        pairs = [(colour, colour) for colour in range(1, len(whole_palette(source)) + 1)]
    return replace(source, problem=replace(source.problem, colour_pairs=frozenset(pairs)))


def _problem_tables(document: Document) -> list[Document]:
    """Return each [[problem]] table as a document of its own."""
    if misplaced := [key for key in document.values if key in _PROBLEM_KEYS - {"name"}]:
        cause = _(
            "with [[problem]], each problem has its own {key}, and each piece begins with [[problem.piece]]",
            key=misplaced[0],
        )
        raise document.error(cause, misplaced[0])
    tables = _tables(document, "problem", _PROBLEM_HEADER, limits.PROBLEMS, N_("more than {limit} problems"))
    if not tables:
        raise document.error(_("each problem needs a line [[problem]], and then its target"), "problem")
    for table in tables:
        table.check_keys(_PROBLEM_KEYS)
    return tables


def _piece_tables(document: Document) -> list[Document]:
    """Return each [[piece]] table as a document of its own, having moved out the keys of the problem."""
    excess = N_("more than {limit} pieces")
    tables = _tables(document, "piece", _PIECE_HEADER, limits.BURRTOOLS_PIECES, excess)
    if not tables:
        raise document.error(_("each piece needs a line [[piece]], and then its layers"), "piece")
    for table in tables:
        if "flip" in table.values:  # It could be meant for this piece alone, so it is not moved.
            raise table.error(_("flip is for all the pieces, so it goes above the first [[piece]]"), "flip")
        for key in sorted(_STRAY_KEYS & table.values.keys()):
            if key in document.values:
                raise table.error(_('the key "{key}" is given twice', key=key), key)
            document.values[key] = table.values.pop(key)
        if misplaced := sorted({"comment", "palette"} & table.values.keys()):
            raise table.error(_("{key} goes at the top of the file", key=misplaced[0]), misplaced[0])
        table.check_keys(_PIECE_KEYS)
    return tables


def _tables(document: Document, key: str, header: re.Pattern[str], limit: int, excess: str) -> list[Document]:
    """Return the tables under `key`, if that is what it holds. The errors of each point below its header."""
    listed = document.values.get(key)
    if isinstance(listed, dict):  # It is written with single brackets.
        listed = [listed]
    if not isinstance(listed, list) or not all(isinstance(item, dict) for item in listed):
        return []
    if len(listed) > limit:
        raise _over_limit(document, excess, limit)

    text = document.text
    starts = [*(found.start() for found in header.finditer(text)), len(text)]
    tables = []
    for number, values in enumerate(listed):
        table = copy.copy(document)
        if len(starts) == len(listed) + 1:
            table.text = (
                "\n" * text.count("\n", 0, starts[number]) + text[starts[number] : starts[number + 1]]
            )
        table.values = {}
        for name, value in values.items():
            if name.lower() in table.values:
                raise table.error(_('the key "{key}" is given twice', key=name.lower()), name)
            table.values[name.lower()] = value
        tables.append(table)
    return tables


def _read_piece(table: Document, number: int) -> ListedPiece:
    """Return one piece, whose voxels need not be joined."""
    voxels = _read_drawing(table, "layers", "#", _NOT_IN_PIECE) if "layers" in table.values else {}
    if not voxels:
        raise table.error(_('piece {piece} needs layers with at least one "#"', piece=number), "piece")
    least, most = _read_range(table)
    if {"group", "groups"} <= table.values.keys():
        raise table.error(_("give either group or groups"), "groups")
    groups = dict(_read_pairs(table, "groups", limits.COPIES)) if "groups" in table.values else {}
    if "group" in table.values and most:
        groups = {_read_number(table, "group", 1): most}
    entry = PieceEntry(_read_colours(table, "colours", voxels.keys()), least, most, groups)
    return ListedPiece(entry, _read_text(table, "name"), _read_switch(table, "distinct", False))


def _read_range(table: Document) -> tuple[int, int]:
    """Return the fewest and the most copies of a piece. With `max` alone, the piece may be left out."""
    given = table.values
    if "min" not in given and "max" not in given:
        count = _read_number(table, "count", 1) if "count" in given else 1
        return count, count
    if "count" in given:
        raise table.error(_("give either count, or min and max"), "count")
    if "max" not in given:
        raise table.error(_("min needs a max"), "min")
    least = _read_number(table, "min", 0) if "min" in given else 0
    most = _read_number(table, "max", 0)
    if least > most:
        cause = _("a piece's least count, {least}, is above its most, {most}", least=least, most=most)
        raise table.error(cause, "min")
    if most > limits.COPIES:
        raise _over_limit(table, N_("more than {limit} pieces"), limits.COPIES, "max")
    return least, most


def _read_drawing(document: Document, key: str, marks: str, complaint: str) -> dict[Voxel, str]:
    """Return the voxels that hold one of `marks`. Raises `PuzzleError` for any other character but "."."""
    drawing = {}
    for z, layer in enumerate(read_layers(document, key)):
        for y, row in enumerate(layer):
            for x, mark in enumerate(row):
                if mark in marks:
                    drawing[x, y, z] = mark
                elif mark != ".":
                    raise _error_at(document, key, (x, y, z), _(complaint, mark=repr(mark)))
    return drawing


def _read_colours(document: Document, key: str, voxels: Set[Voxel]) -> Mapping[Voxel, int]:
    """Return the colour of each voxel of a shape. Its own marks may stand in the drawing for no colour."""
    cells = dict.fromkeys(voxels, 0)
    drawing = (
        _read_drawing(document, key, COLOUR_MARKS + "#+", _NOT_A_COLOUR) if key in document.values else {}
    )
    for voxel, mark in drawing.items():
        if voxel not in cells:
            raise _error_at(document, key, voxel, _("the shape has no voxel here to colour"))
        cells[voxel] = COLOUR_MARKS.find(mark) + 1
    return cells


def _error_at(document: Document, key: str, voxel: Voxel, cause: str) -> PuzzleError:
    """Return an error that points at one character of a drawing."""
    x, y, z = voxel
    layers = read_layers(document, key)
    place = _("layer {layer}, row {row}, column {column}", layer=z + 1, row=y + 1, column=x + 1)
    return document.error(f"{place}: {cause}", key, [*chain(*layers[:z]), *layers[z][: y + 1]])


def _read_palette(document: Document) -> tuple[Rgb, ...]:
    listed = document.values.get("palette", [])
    colours = [parse_colour(str(text)) for text in (listed if isinstance(listed, list) else [listed])]
    if len(colours) > limits.COLOURS:
        raise _over_limit(document, N_("more than {limit} colours"), limits.COLOURS, "palette")
    if None in colours:
        raise document.error(_('palette must list colours such as "#d63031"'), "palette")
    return tuple(filter(None, colours))


def _read_pairs(document: Document, key: str, highest: int) -> list[tuple[int, int]]:
    """Return a list of pairs of whole numbers, each from 1 to `highest`."""
    listed = document.values[key]
    pairs = []
    for pair in listed if isinstance(listed, list) else [listed]:
        match [_whole_number(each) for each in pair] if isinstance(pair, list) else None:
            case [int(first), int(second)] if 0 < first <= highest and 0 < second <= highest:
                pairs.append((first, second))
            case _:
                cause = _(
                    "{key} must list pairs of numbers from 1 to {limit}, such as [[1, 2]]",
                    key=key,
                    limit=highest,
                )
                raise document.error(cause, key)
    return pairs


def _read_number(document: Document, key: str, lowest: int) -> int:
    number = _whole_number(value := document.values[key])
    if number is None or number < lowest:
        cause = _(
            "{key} must be a whole number from {lowest}, not {value}",
            key=key,
            lowest=lowest,
            value=quoted(value),
        )
        raise document.error(cause, key)
    return number


def _whole_number(value: object) -> int | None:
    text = str(value).strip().removesuffix(".0")
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def _read_switch(document: Document, key: str, default: bool) -> bool:
    value = document.values.get(key, default)
    text = str(value).strip().lower()
    if text not in ("true", "false"):
        raise document.error(_("{key} must be true or false, not {value}", key=key, value=quoted(value)), key)
    return text == "true"


def _read_text(document: Document, key: str) -> str:
    """Return a name, or an empty text."""
    return read_name(document, key) if plain_text(str(document.values.get(key, ""))) else ""


def _over_limit(document: Document, excess: str, limit: int, key: str = "") -> PuzzleError:
    """Return the error for a count that is over `limit`. `excess` is the untranslated text that says so."""
    return document.error(_("the puzzle is over a limit: {excess}", excess=_(excess, limit=limit)), key)
