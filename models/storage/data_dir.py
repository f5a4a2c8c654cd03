"""The player's folder. Nothing here raises for a bad disk: the game goes on, and the player is told once."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from burrwood.engine import limits
from burrwood.models.catalogue import IDS
from burrwood.models.files import move_file, read_start, stamp, write_whole
from burrwood.models.i18n import _
from burrwood.models.text import decode, is_utf16


def file_key(puzzle_id: str) -> str:
    """A safe file name for a puzzle."""
    try:
        name = os.fsencode(puzzle_id)
    except UnicodeError:  # from another system's progress file
        name = puzzle_id.encode(errors="replace")
    return puzzle_id if puzzle_id in IDS else "file-" + hashlib.sha256(name).hexdigest()[:16]


@contextmanager
def _turn_to_append(descriptor: int) -> Iterator[None]:
    """Windows appends by a seek and then a write, so writers queue for a byte that no reader reaches."""
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, 2**30, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
        try:
            yield
        finally:
            os.lseek(descriptor, 2**30, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
    else:
        yield


class DataDir:
    def __init__(self, path: Path | None = None, read_only: bool = False) -> None:
        default = os.environ.get("BURRWOOD_HOME") or platformdirs.user_data_dir("Burrwood", appauthor=False)
        self.path = path or Path(os.path.expanduser(default))  # noqa: PTH111 - pathlib raises for an unknown ~user
        self.read_only = read_only
        self.notices: list[str] = []  # for the player; whoever shows one removes it
        self._warned = False

    def read(self, path: Path, limit: int = limits.BURRTOOLS_BYTES) -> bytes | None:
        """None if there is no such file to be had. One of ours that is over `limit` bytes is kept aside."""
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
        if self.read_only:
            return False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
        except OSError as error:
            self._warn(error)
            return False
        return True

    def append(self, path: Path, data: bytes, create: bool = False) -> bool:
        """One system call, so that neither a kill nor a second writer can split it."""
        if self.read_only:
            return False
        try:
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
                if path.exists() and is_utf16(read_start(path, 2)):  # as an editor saved it, and we add UTF-8
                    write_whole(path, decode(path.read_bytes()).encode("utf-8-sig"))
            flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0) | (os.O_CREAT if create else 0)
            with os.fdopen(os.open(path, flags, 0o666), "wb") as file, _turn_to_append(file.fileno()):
                file.write(data)
                file.flush()
        except OSError as error:
            if create or not isinstance(error, FileNotFoundError):
                self._warn(error)
            return False
        return True

    def remove(self, path: Path) -> None:
        if not self.read_only:
            with suppress(OSError):
                path.unlink()

    def keep_aside(self, path: Path, why: str) -> None:
        """Move a file that we cannot use out of the way, untouched, and say so."""
        kept = self.path / "kept" / f"{path.stem}.{stamp()}{path.suffix}"
        if not self.read_only:
            with suppress(OSError):
                kept.parent.mkdir(exist_ok=True)
                path = move_file(path, kept)
        self.notices.append(f"{why} " + _("It is kept untouched at {path}", path=path))

    def _warn(self, error: OSError) -> None:
        if not self._warned:
            self._warned = True
            warning = _(
                "Progress cannot be saved in {path} ({cause}). You can go on playing.",
                path=self.path,
                cause=error.strerror,
            )
            self.notices.append(warning)
