"""The player's folder. Nothing here raises for a bad disk: the game goes on, and the player is told once."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from burrwood.models.catalogue import IDS
from burrwood.models.language import _


def file_key(puzzle_id: str) -> str:
    """A safe file name for a puzzle."""
    return (
        puzzle_id if puzzle_id in IDS else "file-" + hashlib.sha256(os.fsencode(puzzle_id)).hexdigest()[:16]
    )


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file whole, or leave it as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


class Home:
    def __init__(self, path: Path | None = None, read_only: bool = False) -> None:
        default = os.environ.get("BURRWOOD_HOME") or platformdirs.user_data_dir("Burrwood", appauthor=False)
        self.path = path or Path(default).expanduser()
        self.read_only = read_only
        self.notices: list[str] = []  # for the player; whoever shows one removes it
        self._warned = False

    def read(self, path: Path) -> bytes | None:
        try:
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            self._warn(error)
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
            flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0) | (os.O_CREAT if create else 0)
            with os.fdopen(os.open(path, flags, 0o666), "wb") as file:
                file.write(data)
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
        kept = self.path / "kept" / f"{path.stem}.{time.time_ns():x}{path.suffix}"
        if not self.read_only:
            with suppress(OSError):
                kept.parent.mkdir(exist_ok=True)
                path = path.rename(kept)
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
