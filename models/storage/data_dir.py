"""The player's folder. Nothing here raises for a bad disk: the game goes on, and the player is told once.

What cannot be written is held in memory, where it reads as if it had been, until `save_unsaved` stores it.
"""

import hashlib
import io
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from burrwood.engine import limits
from burrwood.models import catalogue
from burrwood.models.files import move_file, read_start, stamp, user_path, write_whole
from burrwood.models.i18n import _

_LOCK_SECONDS = 2.0


def file_key(puzzle_id: str) -> str:
    """Return a safe file name for a puzzle: the id of one of ours, or else "file-" and a hash of its id."""
    if puzzle_id in catalogue.IDS:
        return puzzle_id
    try:
        name = os.fsencode(puzzle_id)
    except UnicodeError:  # The id comes from another system's progress file.
        name = puzzle_id.encode(errors="replace")
    return "file-" + hashlib.sha256(name).hexdigest()[:16]


class _Unsaved(NamedTuple):
    data: bytes
    modified: int  # in nanoseconds, as the system gives it for a file
    over: tuple[int, int] | None  # the `_version` of the file that it is to replace


class DataDir:
    """The folder at `path`, or at $BURRWOOD_HOME, or in the system's usual place for a program's data.

    `notices` collects what the player should be told about it. Whoever shows a notice removes it.
    """

    def __init__(self, path: Path | None = None, read_only: bool = False) -> None:
        default = os.environ.get("BURRWOOD_HOME") or platformdirs.user_data_dir("Burrwood", appauthor=False)
        self.path = path or user_path(default)
        self.read_only = read_only
        self.notices: list[str] = []
        self.trouble = ""
        """The system's words for the latest failure."""
        self._has_warned = False
        self._unsaved_files: dict[Path, _Unsaved] = {}
        self._unsaved_lines: dict[Path, bytes] = {}

    @property
    def has_unsaved(self) -> bool:
        """Whether anything would be lost if the program ended now."""
        return bool(self._unsaved_files or self._unsaved_lines)

    def unsaved(self, path: Path) -> bytes | None:
        """Return what is waiting to be written to a file, or None if nothing is."""
        held = self._held(path)
        return held.data if held else None

    def files(self, folder: Path, pattern: str) -> list[Path]:
        """Return the files in a folder whose names fit a glob `pattern`, with those that are unsaved."""
        names = {
            path.name for path in self._unsaved_files if path.parent == _real(folder) and path.match(pattern)
        }
        with suppress(OSError):
            names.update(path.name for path in folder.glob(pattern))
        return [folder / name for name in sorted(names)]

    def size(self, path: Path) -> int | None:
        """Return the size of a file, or None if there is no such file."""
        if held := self._held(path):
            return len(held.data)
        version = _version(path)
        return version[0] if version else None

    def modified(self, path: Path) -> int:
        """Return when a file was last changed, in nanoseconds. Raise `OSError` if there is no such file."""
        held = self._held(path)
        return held.modified if held else path.stat().st_mtime_ns

    def read(self, path: Path, limit: int = limits.BURRTOOLS_BYTES) -> bytes | None:
        """Return a file's contents, or None if it is absent, unreadable or over `limit` bytes.

        A file in this folder that is over the limit is kept aside.
        """
        if held := self._held(path):
            return held.data
        try:
            data = read_start(path, limit + 1)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            self._warn(error)
            return None
        if len(data) <= limit:
            return data
        if path.is_relative_to(self.path):
            self.keep_aside(path, _("A stored file is larger than the limit of {limit} bytes.", limit=limit))
        return None

    def write(self, path: Path, data: bytes) -> bool:
        """Replace a file in one step, and return whether that worked. If not, it is held as unsaved."""
        if self.read_only:
            return False
        held = self._held(path)
        if held and _version(path) not in (held.over, None):
            self.keep_aside(path, _("Another window changed a file while this one could not save it."))
        is_written = self.try_to_write(path, data)
        if not is_written:
            self._unsaved_files[_real(path)] = _Unsaved(data, time.time_ns(), _version(path))
        elif held:
            del self._unsaved_files[_real(path)]
        return is_written

    def try_to_write(self, path: Path, data: bytes, is_durable: bool = True) -> bool:
        """Replace a file in one step, and return whether that worked. If not, the data is dropped."""
        if self.read_only:
            return False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data, is_durable)
        except OSError as error:
            self._warn(error)
            return False
        return True

    def write_cache(self, path: Path, data: bytes) -> None:
        """Write a file that can be made again, and so is neither waited for nor held as unsaved."""
        self.try_to_write(path, data, is_durable=False)

    def append(self, path: Path, data: bytes) -> bool:
        """Add to the end of a file, and return whether that worked. If not, `write` the whole of it.

        The data goes in one system call, so a kill cannot split it.
        """
        return self.unsaved(path) is None and self._append(path, data, create=False)

    def add_to_log(self, path: Path, data: bytes) -> None:
        """Add to the end of a file that other windows add to as well, or else hold the data as unsaved.

        The caller must have the file `locked`.
        """
        data = self._unsaved_lines.pop(path, b"") + data
        if not self._append(path, data, create=True) and not self.read_only:
            self._unsaved_lines[path] = data

    def save_unsaved(self) -> bool:
        """Try again to store all that is unsaved, and return whether nothing is left."""
        if not self.has_unsaved:
            return True
        for path, held in list(self._unsaved_files.items()):
            self.write(path, held.data)
        for path in list(self._unsaved_lines):
            with self.locked(path):
                self.add_to_log(path, b"")
        self._has_warned = self.has_unsaved  # The next trouble is news again.
        return not self.has_unsaved

    @contextmanager
    def locked(self, path: Path) -> Iterator[bool]:
        """Keep other windows from changing a file within the block. Yields whether the lock was taken."""
        import filelock  # It is slow to load, and most commands write nothing.

        with ExitStack() as stack:
            is_locked = False
            if not self.read_only:
                with suppress(OSError, NotImplementedError):  # Some network disks have no locks.
                    stack.enter_context(filelock.FileLock(f"{path}.lock", timeout=_LOCK_SECONDS))
                    is_locked = True
            yield is_locked

    def remove(self, path: Path) -> None:
        """Delete a file, if that is possible."""
        if not self.read_only:
            self._unsaved_files.pop(_real(path), None)
            with suppress(OSError):
                path.unlink()

    def keep_aside(self, path: Path, why: str) -> None:
        """Move a file that we cannot use into the folder kept/, untouched, and tell the player `why`."""
        kept = self.path / "kept" / f"{path.stem}.{stamp()}{path.suffix}"
        if not self.read_only:
            with suppress(OSError):
                kept.parent.mkdir(exist_ok=True)
                path = move_file(path, kept)
        self.notices.append(f"{why} " + _("It is kept untouched at {path}", path=path))

    def _held(self, path: Path) -> _Unsaved | None:
        return self._unsaved_files.get(_real(path)) if self._unsaved_files else None

    def _append(self, path: Path, data: bytes, create: bool) -> bool:
        if self.read_only:
            return False
        flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
        try:
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
                flags |= os.O_CREAT | getattr(os, "O_NONBLOCK", 0)  # A pipe in its place must not hang.
            with os.fdopen(os.open(path, flags, 0o666), "wb", buffering=0) as file:
                _write_all_or_nothing(file, data)
        except OSError as error:
            if create or not isinstance(error, FileNotFoundError):
                self._warn(error)
            return False
        return True

    def _warn(self, error: OSError) -> None:
        self.trouble = error.strerror or ""
        if not self._has_warned:
            self._has_warned = True
            warning = _(
                "Your work cannot be saved in {path} ({cause}). You can go on; Burrwood will keep trying.",
                path=self.path,
                cause=error.strerror,
            )
            self.notices.append(warning)


def _write_all_or_nothing(file: io.FileIO, data: bytes) -> None:
    """Add `data` to the end of a file, or raise `OSError`. Half a line would later be taken for damage."""
    written = 0
    try:
        while written < len(data):
            written += os.write(file.fileno(), data[written:])
    except OSError:
        if written:
            file.truncate(file.tell() - written)
        raise


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _version(path: Path) -> tuple[int, int] | None:
    """Return the size and the time of a file on the disk, or None if there is none."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
