"""Reading and writing whole files, within limits, without hanging and without leaving half a file."""

import errno
import os
import select
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _

# Seconds to wait between attempts to move a file that another program has open.
_MOVE_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2)
_last_stamp = 0


def user_path(name: str) -> Path:
    """Return a path as the player typed it, with "~" expanded, which Windows shells leave to the program."""
    # pathlib's own method raises for a name such as "~draft.toml".
    return Path(os.path.expanduser(name))  # noqa: PTH111


def read_start(path: Path, count: int) -> bytes:
    """Return at most `count` bytes from the start of an ordinary file.

    Raises `OSError` if it cannot be read, and also for a pipe or a device, which may never answer.
    """
    try:
        mode = path.stat().st_mode
    except ValueError:  # No file can have this name.
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT)) from None
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
        raise OSError(errno.EINVAL, _("it is a pipe or a device"))
    with path.open("rb") as file:
        return file.read(count)


def read_given(path: Path, limit: int) -> bytes:
    """Return the whole of a file or pipe that the player has named.

    Raises `PuzzleError` if it cannot be read or has more than `limit` bytes. The message gives the
    cause without the path, which the caller adds.
    """
    try:
        if os.path.isdir(path):
            raise PuzzleError(_("this is a folder, not a puzzle file"))
        is_pipe = sys.platform != "win32" and os.path.exists(path) and path.is_fifo()
        data = _read_pipe(path, limit + 1) if is_pipe else read_start(path, limit + 1)
    except FileNotFoundError:
        raise PuzzleError(_("there is no such file")) from None
    except OSError as error:
        raise PuzzleError(_("the file cannot be read ({cause})", cause=error.strerror)) from None
    if len(data) > limit:
        raise PuzzleError(_("the file is larger than the limit of {limit} bytes", limit=limit))
    return data


def _read_pipe(path: Path, count: int) -> bytes:
    """Return at most `count` bytes from a pipe. Raises `OSError` if its writer is too slow."""
    deadline = time.monotonic() + limits.PIPE_SECONDS
    data = bytearray()
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as pipe:
        while (seconds := deadline - time.monotonic()) > 0 and select.select([pipe], [], [], seconds)[0]:
            more = pipe.read(count - len(data)) or b""
            data += more
            if not more or len(data) == count:
                return bytes(data)
    raise OSError(errno.ETIMEDOUT, _("the pipe did not bring it in time"))


def stamp() -> str:
    """Return a part of a file name that no other has, even where the clock ticks slowly, as on Windows."""
    global _last_stamp
    _last_stamp = max(time.time_ns(), _last_stamp + 1)
    return f"{_last_stamp:x}-{os.getpid()}"


def write_whole(path: Path, data: bytes, is_durable: bool = True) -> None:
    """Replace a file in one step. Raise `OSError`, and leave the file as it was, if that fails.

    The new file reaches the disk before the old one goes, so a power cut leaves one of them. A cache, whose
    reader notices damage, need not wait for that and so is not `is_durable`.
    """
    draft = path.parent / f".{path.name[:30]}.{stamp()}.part"
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            if is_durable:
                _sync(file.fileno())
        move_file(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    if is_durable:
        sync_path(path.parent)  # The caller may go on to delete what this file supersedes.


def move_file(source: Path, target: Path) -> Path:
    """Move a file over `target`, and return `target`.

    Windows refuses while a virus scanner or another window has either file open, so there it is
    tried several times before `PermissionError` is raised.
    """
    for pause in _MOVE_PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)


def sync_path(path: Path) -> None:
    """Wait until a file, or the names in a folder, have reached the disk, where the system allows that."""
    with suppress(OSError):  # Windows opens no folder, and syncs only what is open for writing.
        descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY | os.O_NONBLOCK)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    """Wait until an open file has reached the disk. Raise `OSError` if the disk does not take it."""
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Not every file system has this call.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Some shared folders cannot be synced.
            raise
