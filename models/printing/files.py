"""Where an export goes. It arrives whole or not at all, and replaces nothing unasked."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from burrwood.models.errors import PuzzleError
from burrwood.models.files import move_file, stamp, write_whole
from burrwood.models.i18n import _

STL_FOLDER = "stl"
FOR_PRINTER = ("3mf", STL_FOLDER)
FORMATS = (*FOR_PRINTER, "pdf", "glb", "xmpuzzle", "toml")

Contents = bytes | Sequence[bytes] | Mapping[str, bytes]
"""The bytes of one file, of a file for each of several plates, or of the files in a folder by name."""

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$")
_LONGEST_STEM = 50


def format_of(name: str) -> str:
    """Return the format that a path asks for by its ending, as it was typed. One with no ending is a folder.

    Raises `PuzzleError` for any other ending.
    """
    ending = Path(name).suffix.lower()[1:]
    if not name.strip():
        raise PuzzleError(_("the name of the output is empty"))
    if name.endswith(("/", os.sep)):
        return STL_FOLDER
    if ending in FORMATS and ending != STL_FOLDER:
        return ending
    if os.path.isdir(name) or not re.search("[a-z]", ending):
        return STL_FOLDER
    raise PuzzleError(
        _("the name must end in .3mf, .pdf, .glb, .xmpuzzle or .toml, or be a folder for STL files")
    )


def plate_path(path: Path, plate: int) -> Path:
    """Return the file of one plate, counted from 1, when an export to `path` has several."""
    return path.with_name(f"{path.stem}-plate-{plate}{path.suffix}")


def file_stem(title: str) -> str:
    """Return a name for a file that every system allows, however strange the title."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower()))
    stem = "-".join(words)[:_LONGEST_STEM].strip("-") or "puzzle"
    return f"{stem}-puzzle" if _WINDOWS_DEVICE.match(stem) else stem


def unused_path(folder: Path, title: str, form: str, plates: int = 1) -> Path:
    """Return a name in `folder` that is made from `title` and is not in use."""
    stem = file_stem(title)
    ending = "" if form == STL_FOLDER else f".{form}"

    def is_free(path: Path) -> bool:
        return not any(map(os.path.lexists, [path, *(plate_path(path, n + 1) for n in range(plates))]))

    names = (stem + ending if number == 1 else f"{stem}-{number}{ending}" for number in count(1))
    return next(folder / name for name in names if is_free(folder / name))


def check_target(path: Path, force: bool, is_folder: bool = False) -> None:
    """Raise `PuzzleError` if it is plain, before any work is done, that `path` cannot be written."""
    if not os.path.isdir(path.parent):
        raise PuzzleError(_("there is no folder {path}", path=path.parent))
    if not is_folder:
        _check_free(path, force)
    elif os.path.lexists(path) and not os.path.isdir(path):
        raise PuzzleError(_("{path} is a file, not a folder", path=path))


def write(path: Path, contents: Contents, force: bool) -> list[Path]:
    """Write an export, and return its files. Raises `PuzzleError`, with nothing changed, if that fails."""
    if isinstance(contents, bytes):
        _check_free(path, force)
        with _explained(path):
            write_whole(path, contents)
        return [path]
    if isinstance(contents, Mapping):
        return _write_together(path, contents, force)
    plates = {plate_path(path, plate).name: data for plate, data in enumerate(contents, 1)}
    return _write_together(path.parent, plates, force)


def make_folder(folder: Path) -> None:
    """Make a folder and those above it. Raises `PuzzleError` if that fails."""
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)


def _write_together(folder: Path, files: Mapping[str, bytes], force: bool) -> list[Path]:
    """Put all of `files` in a folder or none of them. Whatever else is in the folder stays."""
    for name in files:
        _check_free(folder / name, force)
    is_new = not os.path.isdir(folder)
    drafts = (folder.parent if is_new else folder) / f".burrwood.{stamp()}.part"
    with _explained(folder):
        try:
            drafts.mkdir()
            for name, data in files.items():
                (drafts / name).write_bytes(data)
            if is_new:
                move_file(drafts, folder)
            else:
                _move_all(drafts, folder, list(files))
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
    return [folder / name for name in files]


def _move_all(drafts: Path, folder: Path, names: list[str]) -> None:
    """Move files from `drafts` over those in `folder`, and undo that if one cannot be moved.

    Windows refuses to replace a file that another program, such as a slicer, has open. So the old files are
    copied first, and those that were already replaced are put back.
    """
    copies = {name: drafts / f"{name}.old" for name in names if os.path.lexists(folder / name)}
    for name, copy in copies.items():
        with _explained(folder / name):
            shutil.copy2(folder / name, copy, follow_symlinks=False)
    moved = []
    try:
        for name in names:
            with _explained(folder / name):
                move_file(drafts / name, folder / name)
            moved.append(name)
    except BaseException:
        for name in moved:
            if name in copies:
                move_file(copies[name], folder / name)
            else:
                (folder / name).unlink()
        raise


def _check_free(path: Path, force: bool) -> None:
    if os.path.isdir(path):
        raise PuzzleError(_("{path} is a folder, not a file", path=path))
    if os.path.lexists(path) and not force:
        raise PuzzleError(_("{path} already exists; give --force to replace it", path=path))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn an `OSError` into a `PuzzleError` that names `path`."""
    try:
        yield
    except OSError as error:
        raise PuzzleError(_("{path} cannot be written ({cause})", path=path, cause=error.strerror)) from None
