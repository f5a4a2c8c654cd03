"""The player's folder. Nothing here raises for a bad disk: the game goes on, and the player is told once."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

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


class DataDir:
    """The folder at `path`, or at $BURRWOOD_HOME, or in the system's usual place for a program's data.

    `notices` collects what the player should be told about it. Whoever shows a notice removes it.
    """

    def __init__(self, path: Path | None = None, read_only: bool = False) -> None:
        default = os.environ.get("BURRWOOD_HOME") or platformdirs.user_data_dir("Burrwood", appauthor=False)
        self.path = path or user_path(default)
        self.read_only = read_only
        self.notices: list[str] = []
        self._has_warned = False

    def read(self, path: Path, limit: int = limits.BURRTOOLS_BYTES) -> bytes | None:
        """Return a file's contents, or None if it is absent, unreadable or over `limit` bytes.

        A file in this folder that is over the limit is kept aside.
        """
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
        """Replace a file in one step, and return whether that worked."""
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
        """Add to the end of a file, and return whether that worked. Only with `create` may it be absent.

        The data goes in one system call, so a kill cannot split it.
        """
        if self.read_only:
            return False
        flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
        try:
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
                flags |= os.O_CREAT | getattr(os, "O_NONBLOCK", 0)  # A pipe in its place must not hang.
            with os.fdopen(os.open(path, flags, 0o666), "wb") as file:
                file.write(data)
        except OSError as error:
            if create or not isinstance(error, FileNotFoundError):
                self._warn(error)
            return False
        return True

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

    def _warn(self, error: OSError) -> None:
        if not self._has_warned:
            self._has_warned = True
            warning = _(
                "Progress cannot be saved in {path} ({cause}). You can go on playing.",
                path=self.path,
                cause=error.strerror,
            )
            self.notices.append(warning)
