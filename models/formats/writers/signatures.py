"""How the files of a kit are known again, so that a new kit removes those of an old one and nothing else."""

import re
import zlib
from pathlib import Path

from burrwood.models.files import read_start

MODEL_ENTRY = "3D/3dmodel.model"
APPLICATION = '<metadata name="Application">Burrwood</metadata>'
STL_HEADER = b"Burrwood".ljust(80, b"\0")

_RELEASED_STL_HEADER = bytes(80)  # of the kits of version 0.1.0
_PART_STEM = re.compile(r"piece-\d+(-part-\d+)?|board|peg|gauge|key|plug|socket")
_METADATA_BYTES = 4096


def is_our_3mf(path: Path) -> bool:
    """Return whether a 3MF names Burrwood as its maker. One that a slicer has saved again does not."""
    import zipfile  # It is slow to load.

    try:
        read_start(path, 0)  # It refuses a pipe, which may never answer.
        with zipfile.ZipFile(path) as package, package.open(MODEL_ENTRY) as model:
            return APPLICATION.encode() in model.read(_METADATA_BYTES)
    except (OSError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return False


def is_our_stl(path: Path) -> bool:
    """Return whether a file has both the name and the header of a part. A renamed copy is the user's own."""
    if path.suffix != ".stl" or not _PART_STEM.fullmatch(path.stem):
        return False
    try:
        return read_start(path, len(STL_HEADER)) in (STL_HEADER, _RELEASED_STL_HEADER)
    except OSError:
        return False
