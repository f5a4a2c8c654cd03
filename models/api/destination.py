"""Where a command's output goes. It arrives whole or not at all, and replaces nothing unasked."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from burrwood.models.errors import PuzzleError
from burrwood.models.files import move_file, stamp, sync_path, write_whole
from burrwood.models.formats.record import Contents
from burrwood.models.i18n import _

IsOurs = Callable[[Path], bool]
"""Says whether a file is of a kit that an export wrote."""

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$")
_LONGEST_STEM = 50


def plate_path(path: Path, plate: int) -> Path:
    """Return the file of one plate, counted from 1, when an export to `path` has several."""
    return path.with_name(f"{path.stem}-plate-{plate}{path.suffix}")


def file_stem(title: str) -> str:
    """Return a name for a file that every system allows, however strange the title."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower()))
    stem = "-".join(words)[:_LONGEST_STEM].strip("-") or "puzzle"
    return f"{stem}-puzzle" if _WINDOWS_DEVICE.match(stem) else stem


def unused_path(folder: Path, title: str, ending: str) -> Path:
    """Return a name in `folder` that is made from `title`, and that neither a file nor its plates have."""
    stem = file_stem(title)
    names = (stem + ending if number == 1 else f"{stem}-{number}{ending}" for number in count(1))
    paths = (folder / name for name in names)
    return next(path for path in paths if not os.path.lexists(path) and not _plates_of(path))


def check_target(path: Path, force: bool, is_folder: bool = False, is_ours: IsOurs | None = None) -> None:
    """Raise `PuzzleError` if it is plain, before any work is done, that `path` cannot be written."""
    if not os.path.isdir(path.parent):
        raise PuzzleError(_("there is no folder {path}", path=path.parent))
    if not is_folder:
        _check_free(path, force)
    elif os.path.lexists(path) and not os.path.isdir(path):
        raise PuzzleError(_("{path} is a file, not a folder", path=path))
    _earlier_kit(path, force, is_folder, is_ours)


def write(path: Path, contents: Contents, force: bool, is_ours: IsOurs | None = None) -> list[Path]:
    """Write an output, and return its files. Raises `PuzzleError`, with nothing changed, if that fails.

    A kit gives `is_ours`. It takes the place of all the files of an earlier kit at `path`.
    """
    if isinstance(contents, Mapping):
        return _write_together(path, contents, force, _earlier_kit(path, force, True, is_ours))
    earlier = _earlier_kit(path, force, False, is_ours)
    if not isinstance(contents, bytes):
        plates = {plate_path(path, plate).name: data for plate, data in enumerate(contents, 1)}
        return _write_together(path.parent, plates, force, earlier)
    if set(earlier) - {path.name}:
        return _write_together(path.parent, {path.name: contents}, force, earlier)
    _check_free(path, force)
    with _explained(path):
        write_whole(path, contents)
    return [path]


def make_folder(folder: Path) -> None:
    """Make a folder and those above it. Raises `PuzzleError` if that fails."""
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)


def _listing(folder: Path) -> list[Path]:
    """Return what is in a folder, or nothing if it is not there or cannot be listed."""
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


def _plates_of(path: Path) -> list[Path]:
    """Return the files that are named as plates of an export to `path`."""
    # Windows and macOS ignore case, so the file system is asked which of the numbers are this path's.
    matches = (re.search(r"(?i)-plate-([1-9][0-9]{0,8})\.\w+$", each.name) for each in _listing(path.parent))
    numbers = sorted({int(match[1]) for match in matches if match})
    return [plate_path(path, number) for number in numbers if os.path.lexists(plate_path(path, number))]


def _earlier_kit(path: Path, force: bool, is_folder: bool, is_ours: IsOurs | None) -> list[str]:
    """Return the names of the files of an earlier kit at `path`. Raises `PuzzleError` if they must stay."""
    if is_ours is None:
        return []
    candidates = _listing(path) if is_folder else [path, *_plates_of(path)]
    earlier = [each for each in candidates if is_ours(each)]
    if earlier and not force:
        raise PuzzleError(
            _(
                "{path} is of an earlier kit; give --force to replace that kit, or another name",
                path=earlier[0],
            )
        )
    return [each.name for each in earlier]


def _write_together(
    folder: Path, files: Mapping[str, bytes], force: bool, earlier: Sequence[str]
) -> list[Path]:
    """Put all of `files` in a folder in place of those named `earlier`, or change nothing."""
    for name in files:
        _check_free(folder / name, force)
    is_new = not os.path.isdir(folder)
    drafts = (folder.parent if is_new else folder) / f".burrwood.{stamp()}.part"
    with _explained(folder):
        try:
            drafts.mkdir()
            for name, data in files.items():
                write_whole(drafts / name, data)
            if is_new:
                move_file(drafts, folder)
            else:
                _move_all(drafts, folder, list(files), [name for name in earlier if name not in files])
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
    return [folder / name for name in files]


def _move_all(drafts: Path, folder: Path, names: list[str], leftovers: list[str]) -> None:
    """Move files from `drafts` over those in `folder` and take `leftovers` away. Undo it all if a step fails.

    Windows refuses to replace a file that another program, such as a slicer, has open. So the old files are
    copied first, and those that were already replaced are put back.
    """
    copies = {name: drafts / f"{name}.old" for name in names if os.path.lexists(folder / name)}
    for name, copy in copies.items():
        with _explained(folder / name):
            shutil.copy2(folder / name, copy, follow_symlinks=False)
    changed = []
    try:
        for name in names:
            with _explained(folder / name):
                move_file(drafts / name, folder / name)
            changed.append(name)
        sync_path(folder)
        for name in leftovers:
            with _explained(folder / name):
                copies[name] = move_file(folder / name, drafts / f"{name}.old")
            changed.append(name)
    except BaseException:
        for name in changed:
            if name in copies:
                sync_path(copies[name])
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
