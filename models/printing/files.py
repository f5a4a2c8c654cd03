"""Where an export goes. It arrives whole or not at all, and replaces nothing unasked."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from burrwood.models.errors import PuzzleError
from burrwood.models.files import write_whole
from burrwood.models.i18n import _

STL_FOLDER = "stl"
FOR_PRINTER = ("3mf", STL_FOLDER)
FORMATS = (*FOR_PRINTER, "glb", "xmpuzzle", "toml")
Contents = bytes | Mapping[str, bytes]  # of a file, or of a folder by name
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$")


def format_of(name: str) -> str:
    """By the ending of a path as it was typed. One with no ending is a folder."""
    ending = Path(name).suffix.lower()[1:]
    if not name.strip():
        raise PuzzleError(_("the name of the output is empty"))
    if name.endswith(("/", os.sep)):
        return STL_FOLDER
    if ending in FORMATS and ending != STL_FOLDER:
        return ending
    if os.path.isdir(name) or not re.search("[a-z]", ending):
        return STL_FOLDER
    raise PuzzleError(_("the name must end in .3mf, .glb, .xmpuzzle or .toml, or be a folder for STL files"))


def unused_path(folder: Path, title: str, form: str) -> Path:
    """A new name in `folder` that every system allows, however strange the title."""
    stem = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower())))[:50].strip("-") or "puzzle"
    stem = f"{stem}-puzzle" if _WINDOWS_DEVICE.match(stem) else stem
    ending = "" if form == STL_FOLDER else f".{form}"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{ending}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def check_target(path: Path, force: bool, is_folder: bool = False) -> None:
    """What can be known before the work is done."""
    if not os.path.isdir(path.parent):
        raise PuzzleError(_("there is no folder {path}", path=path.parent))
    if not is_folder:
        _check_free(path, force)
    elif os.path.lexists(path) and not os.path.isdir(path):
        raise PuzzleError(_("{path} is a file, not a folder", path=path))


def write(path: Path, contents: Contents, force: bool) -> list[Path]:
    """Returns the files written."""
    if not isinstance(contents, bytes):
        return _write_folder(path, contents, force)
    _check_free(path, force)
    with _explained(path):
        write_whole(path, contents)
    return [path]


def _write_folder(folder: Path, files: Mapping[str, bytes], force: bool) -> list[Path]:
    """Whatever else is in the folder stays."""
    for name in files:
        _check_free(folder / name, force)
    is_new = not os.path.isdir(folder)
    draft = (folder.parent if is_new else folder) / f".burrwood.{os.getpid()}.part"
    with _explained(folder):
        try:
            draft.mkdir()
            for name, data in files.items():
                (draft / name).write_bytes(data)
            if is_new:
                draft.rename(folder)
            else:
                for name in files:
                    (draft / name).replace(folder / name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return [folder / name for name in files]


def make_folder(folder: Path) -> None:
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)


def _check_free(path: Path, force: bool) -> None:
    if os.path.isdir(path):
        raise PuzzleError(_("{path} is a folder, not a file", path=path))
    if os.path.lexists(path) and not force:
        raise PuzzleError(_("{path} already exists; give --force to replace it", path=path))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PuzzleError(_("{path} cannot be written ({cause})", path=path, cause=error.strerror)) from None
