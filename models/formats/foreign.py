"""Files that people give as puzzles by mistake: what each seems to be, and what to do with it."""

import re
from pathlib import Path
from typing import NamedTuple

from burrwood.models.files import read_start
from burrwood.models.formats import burrwood_file, table
from burrwood.models.i18n import N_, _


class _ForeignFormat(NamedTuple):
    endings: tuple[str, ...]
    start: bytes  # A pattern for its first bytes.
    advice: str  # It may name the {endings} of the files that do open.


_MESH = _ForeignFormat(
    table.MODEL_ENDINGS,
    rb"solid |ply\s|OFF\s|glTF|VOX ",
    N_(
        "this seems to be a 3D model, not a puzzle. To make a puzzle in its shape, drop it on the window, "
        "or give it to `burrwood generate --shape`"
    ),
)
_FORMATS = (
    _MESH,
    _ForeignFormat(
        (".puz",),
        rb"PIECE \d",
        N_(
            "this seems to be a Puzzle Solver 3D file. Import it into BurrTools, save it as .xmpuzzle, "
            "and open that"
        ),
    ),
    _ForeignFormat(
        (".scad",),
        rb"(include|use) *<",
        N_(
            "this seems to be an OpenSCAD or puzzlecad program. Open the puzzle's BurrTools file "
            "(.xmpuzzle) if it has one, or type its pieces into a .toml file"
        ),
    ),
    _ForeignFormat(
        (".json", ".jsonl"),
        rb'\{\s*"|\[\s*\{',
        N_(
            "this seems to be JSON, which Burrwood does not read as a puzzle. Open a {endings} file, "
            "which `burrwood export` can write"
        ),
    ),
    _ForeignFormat(
        (".zip", ".7z", ".rar"),
        rb"PK\x03\x04",
        N_("this seems to be an archive. Unpack it, and open the {endings} file inside"),
    ),
    _ForeignFormat(
        (".pdf", ".png", ".jpg", ".jpeg", ".gif"),
        rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8",
        N_("this seems to be a picture or a document, not a puzzle. Open a {endings} file"),
    ),
)
_OUR_KEY = re.compile(rb"(?im)^\s*kind\s*=\s*[\"']")


def advice_on(path: Path) -> str | None:
    """Return what a file that failed to open seems to be and what to do, or None if we cannot tell."""
    try:
        start = read_start(path, 4096)
    except OSError:
        return None
    if _OUR_KEY.search(start):  # It is a puzzle file with an odd name, and has a mistake of its own.
        return None
    if table.reader_of(path).read is not burrwood_file.read:  # Its own reader knows the cause best.
        return None
    by_name = [each for each in _FORMATS if path.suffix.lower() in each.endings]
    by_content = [each for each in _FORMATS if re.match(each.start, start.lstrip())]
    return next((_(each.advice, endings=table.puzzle_endings_text()) for each in by_name + by_content), None)
