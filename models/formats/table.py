"""The table of file formats. The loader, the export, the dialogs, the help and the messages all follow it.

To add a format, write its module and give it a row in `FORMATS`. Every command reads this table, so a module
that is slow to load is imported inside a function here, where a program that freezes Burrwood can see it.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.models.files import read_start
from burrwood.models.formats import burrwood_file
from burrwood.models.formats.burrtools.detection import starts_as_burrtools
from burrwood.models.formats.record import (
    Contents,
    Format,
    KitWriter,
    PuzzleReader,
    PuzzleWriter,
    Request,
    WholeProblems,
)
from burrwood.models.formats.writers import booklet_pdf, signatures
from burrwood.models.i18n import N_, _

if TYPE_CHECKING:
    from burrwood.models.formats.model_files.contents import ModelFile
    from burrwood.models.formats.problem_set import ProblemSet
    from burrwood.models.printing.options import ExportOptions
    from burrwood.models.printing.plates import Plate
    from burrwood.models.printing.results import ExportResult

_START_BYTES = 256


def _write_3mf(
    title: str, plates: Sequence["Plate"], options: "ExportOptions", result: "ExportResult"
) -> Contents:
    from burrwood.models.formats.writers import kit_3mf

    return kit_3mf.write(title, plates, options, result)


def _write_stl(
    _title: str, plates: Sequence["Plate"], options: "ExportOptions", result: "ExportResult"
) -> Contents:
    from burrwood.models.formats.writers import kit_stl

    return kit_stl.write(plates, options, result)


def _write_glb(request: Request, result: "ExportResult") -> bytes:
    from burrwood.models.formats.writers import animated_glb

    return animated_glb.write(request, result)


def _read_burrtools(path: Path, file_id: str) -> "ProblemSet":
    from burrwood.models.formats.burrtools.reader import BurrToolsFile

    return BurrToolsFile(path, file_id)


def _write_burrtools(request: Request, _result: "ExportResult") -> bytes:
    from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes

    return xmpuzzle_bytes(request.puzzle)


def _write_burrtools_problems(whole: WholeProblems, _result: "ExportResult") -> bytes:
    from burrwood.models.formats.burrtools.writer import problems_bytes

    return problems_bytes(whole)


def _read_3mf(data: bytes) -> "ModelFile":
    from burrwood.models.formats.model_files.three_mf import read_3mf

    return read_3mf(data)


def _read_stl(data: bytes) -> "ModelFile":
    from burrwood.models.formats.model_files.stl import read_stl

    return read_stl(data)


def _read_gltf(data: bytes) -> "ModelFile":
    from burrwood.models.formats.model_files.gltf import read_gltf

    return read_gltf(data)


def _read_obj(data: bytes) -> "ModelFile":
    from burrwood.models.formats.model_files.obj import read_obj

    return read_obj(data)


def _read_ply(data: bytes) -> "ModelFile":
    from burrwood.models.formats.model_files.ply import read_ply

    return read_ply(data)


def _read_off(data: bytes) -> "ModelFile":
    from burrwood.models.formats.model_files.off import read_off

    return read_off(data)


def _read_vox(data: bytes) -> "ModelFile":
    from burrwood.models.formats.model_files.vox import read_vox

    return read_vox(data)


_OWN_READER = PuzzleReader(burrwood_file.read, burrwood_file.may_hold_problem)

# The export dialog offers them in this order.
FORMATS = (
    Format(
        (".3mf",),
        model=_read_3mf,
        writer=KitWriter(
            label="3MF",
            purpose=N_("For a 3D printer: the parts laid out on its bed, in colour."),
            write=_write_3mf,
            is_ours=signatures.is_our_3mf,
        ),
    ),
    Format(
        (".stl",),
        model=_read_stl,
        writer=KitWriter(
            label="STL",
            purpose=N_("For a 3D printer: a folder with a file for each part."),
            write=_write_stl,
            is_ours=signatures.is_our_stl,
            is_folder=True,
        ),
    ),
    Format(
        (".pdf",),
        writer=PuzzleWriter(
            label="PDF",
            purpose=N_("A booklet: the solution in pictures, and plans for making it in wood."),
            write=booklet_pdf.write,
            shows_solution=True,
            has_pages=True,
        ),
    ),
    Format(
        (".glb", ".gltf"),
        model=_read_gltf,
        writer=PuzzleWriter(
            label="GLB",
            purpose=N_("For a 3D viewer: the whole puzzle, with its solution as an animation."),
            write=_write_glb,
            shows_solution=True,
        ),
    ),
    Format(
        (".xmpuzzle", ".xml"),
        reader=PuzzleReader(_read_burrtools, recognises=starts_as_burrtools, holds_several=True),
        writer=PuzzleWriter(
            label="BurrTools",
            purpose=N_("For BurrTools: the pieces and the shape that they make."),
            write=_write_burrtools,
            write_problems=_write_burrtools_problems,
            stores_assemblies=True,
            needs_pieces=True,
        ),
    ),
    Format(
        (burrwood_file.ENDING,),
        reader=_OWN_READER,
        writer=PuzzleWriter(
            label="Burrwood",
            purpose=N_("For a friend with Burrwood: a small text file to drop on the window."),
            write=burrwood_file.write_puzzle,
            write_problems=burrwood_file.write_problems,
        ),
    ),
    Format((".obj",), model=_read_obj),
    Format((".ply",), model=_read_ply),
    Format((".off",), model=_read_off),
    Format((".vox",), model=_read_vox),
)

PUZZLE_ENDINGS = tuple(ending for each in FORMATS if each.reader for ending in each.endings)
MODEL_ENDINGS = tuple(ending for each in FORMATS if each.model for ending in each.endings)


def by_ending(path: Path) -> Format | None:
    """Return the format that a file's name says it has, or None."""
    return next((each for each in FORMATS if path.suffix.lower() in each.endings), None)


def reader_of(path: Path) -> PuzzleReader:
    """Return the reader for a file of puzzles, by its first bytes or its name, or else our own."""
    start = b""
    with suppress(OSError):
        start = read_start(path, _START_BYTES)  # It refuses a pipe, which can be read only once.
    recognised = (each.reader for each in FORMATS if each.reader and each.reader.recognises(start))
    named = by_ending(path)
    return next(recognised, None) or (named and named.reader) or _OWN_READER


def endings_text(is_meant: Callable[[Format], object]) -> str:
    """Return the usual ending of each format that is meant, as a list such as ".pdf, .glb or .toml"."""
    return _alternatives(each.endings[0] for each in FORMATS if is_meant(each))


def puzzle_endings_text() -> str:
    """Return the endings of the files that open as puzzles, for a message."""
    return endings_text(lambda each: each.reader)


def export_endings_text() -> str:
    """Return the endings of the files that an export writes, for a message."""
    return endings_text(lambda each: each.writer and not each.is_folder)


def _alternatives(words: Iterable[str]) -> str:
    *others, last = words
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last
