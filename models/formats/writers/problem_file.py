"""Writing problems as a Burrwood problem file, which `problem_toml.py` reads."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.problem import Cells
from burrwood.engine.interlock.voxels import Voxel, bounds
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.palette import colour_pairs, colour_text, whole_palette
from burrwood.models.formats.piece_list import listed_pieces
from burrwood.models.formats.problem_toml import COLOUR_MARKS, FORMAT, parse_problems
from burrwood.models.formats.toml import toml_text
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.puzzle import ListedPiece, NamedProblem

_FORMAT_1_KEYS = frozenset({"format", "kind", "name", "target", "layers", "count"})

_Table = tuple[str, dict[str, object]]  # a header, and the keys under it


def problems_text(title: str, sources: Sequence[NamedProblem]) -> str:
    """Return the file of some problems, in the oldest format that holds them.

    Raises `PuzzleError` if they are over a limit of the file.
    """
    palette = whole_palette(*sources)
    top: dict[str, object] = {"format": 1, "kind": "problem", "name": title}
    top |= _given(comment=sources[0].comment, palette=list(map(colour_text, palette)))
    tables: list[_Table] = [("", top)]
    if len(sources) == 1:
        top |= _problem_keys(sources[0], len(palette))
        tables += _piece_tables(sources[0], "[[piece]]\n")
    else:
        for source in sources:
            tables.append(("[[problem]]\n", _problem_keys(source, len(palette))))
            tables += _piece_tables(source, "[[problem.piece]]\n")
    if len(sources) > 1 or any(values.keys() - _FORMAT_1_KEYS for _header, values in tables):
        top["format"] = FORMAT
    text = "\n".join(header + toml_text(values) for header, values in tables)
    if len(text.encode()) > limits.FILE_BYTES:
        raise PuzzleError(_("The pieces are too large for a file of {limit} bytes.", limit=limits.FILE_BYTES))
    try:  # The reader knows the other limits, and whatever we write must open again.
        parse_problems(Document(Path(".toml"), text), "")
    except PuzzleError as error:
        cause = _("a .toml file cannot hold this problem; write a .xmpuzzle ({cause})", cause=error)
        raise PuzzleError(cause) from None
    return text


def _problem_keys(source: NamedProblem, colours: int) -> dict[str, object]:
    problem = source.problem
    values = _given(name=source.name)
    if not problem.may_flip:
        values["flip"] = False
    if problem.most_holes is not None:
        values["max_holes"] = problem.most_holes
    if (pairs := colour_pairs(source)) != [(colour, colour) for colour in range(1, colours + 1)]:
        values["colour_pairs"] = pairs
    return values | _given(
        target_name=source.result_name,
        target=_shape_layers(problem.result, problem.optional),
        target_colours=_colour_layers(problem.result),
    )


def _piece_tables(source: NamedProblem, header: str) -> list[_Table]:
    """Return a table for each piece. Equal pieces in a row are written once, where that is the same."""
    tables = []
    pieces = (piece._replace(number=0) for piece in listed_pieces(source) if piece.entry.cells)
    for piece, copies in groupby(pieces):
        count = len(list(copies))
        entry = piece.entry
        if piece.is_distinct or entry.groups:
            tables += [(header, _piece_keys(piece))] * count
        else:
            all_copies = replace(entry, least=entry.least * count, most=entry.most * count)
            tables.append((header, _piece_keys(piece._replace(entry=all_copies))))
    return tables


def _piece_keys(piece: ListedPiece) -> dict[str, object]:
    entry = piece.entry
    values = _given(name=piece.name, layers=_shape_layers(entry.cells), colours=_colour_layers(entry.cells))
    if entry.least != entry.most or not entry.most:
        values |= {"min": entry.least, "max": entry.most}
    elif entry.most > 1:
        values["count"] = entry.most
    if list(entry.groups.values()) == [entry.most]:
        values["group"] = min(entry.groups)
    elif entry.groups:
        values["groups"] = sorted(entry.groups.items())
    return values | _given(distinct=piece.is_distinct)


def _given(**values: object) -> dict[str, object]:
    """Return the keys whose values are not empty."""
    return {key: value for key, value in values.items() if value}


def _shape_layers(cells: Cells, optional: Set[Voxel] = frozenset()) -> list[list[str]]:
    return _layers({voxel: "+" if voxel in optional else "#" for voxel in cells})


def _colour_layers(cells: Cells) -> list[list[str]]:
    """Return the drawing of a shape's colours, or nothing if it has none."""
    marks = {voxel: COLOUR_MARKS[colour - 1] if colour else "#" for voxel, colour in cells.items()}
    return _layers(marks) if any(cells.values()) else []


def _layers(marks: Mapping[Voxel, str]) -> list[list[str]]:
    """Return the rows of each layer of a drawing, from its lowest corner."""
    xs, ys, zs = map(range, *bounds(marks))
    return [["".join(marks.get((x, y, z), ".") for x in xs) for y in ys] for z in zs]
