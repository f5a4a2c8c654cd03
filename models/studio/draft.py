"""A design with its history, saved as it is edited.

A draft's file is a journal in JSON Lines. The first line gives the version of the format, the second is the
change from nothing to the starting design, and each later one is a change, "undo" or "redo". An edit appends
one line in one system call, so a kill can lose that line and no more.
"""

import json
import os
from contextlib import suppress
from pathlib import Path

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.files import read_given, stamp
from burrwood.models.i18n import _
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio.changes import (
    Change,
    applied,
    change_as_json,
    change_between,
    change_from_json,
)
from burrwood.models.studio.design import Design
from burrwood.models.studio.outlines import fits_format_1
from burrwood.models.text import decode

FORMAT = 2  # It adds details, colours, the comment and more problems. A history with none is written as 1.
ENDING = ".jsonl"

_FORMAT_KEY = "burrwood-design"
_UNDO = "undo"
_REDO = "redo"
_SPARE_BYTES = 2_000_000


class Draft:
    """A design that begins as `start`. Nothing is written until it is first edited, or `keep` is called.

    Making one raises `PuzzleError` if the design is over a limit.
    """

    def __init__(self, data_dir: DataDir, start: Design) -> None:
        start.check()
        self.design = start
        self.path = _new_path(data_dir)
        self._data_dir = data_dir
        self._changes = [change_between(Design(), start)]
        self._done = 1  # How many of the changes are applied. The first is never undone.
        self._size: int | None = None  # Of the file as this draft left it, or None if there is no file.
        self._append_up_to = 0  # The size past which the file is written anew, and not added to.

    @classmethod
    def open(cls, data_dir: DataDir, path: Path) -> "Draft":
        """Return a stored draft with its history. Raises `PuzzleError` if none of it can be read.

        A damaged file is kept aside, with a notice, and the draft has the edits that came before the damage.
        """
        data, text = _read(data_dir, path)
        changes, done, is_damaged = _replay(text)
        draft = cls(data_dir, applied(Design(), changes[:done]))
        draft._changes = changes
        draft._done = done
        path = Path(os.path.realpath(path))
        is_ours = _is_ours(data_dir, path)  # A file from elsewhere is copied, and never changed.
        notice = _("Part of a design's file is damaged, so its last edits are missing.")
        if is_damaged and is_ours:
            data_dir.keep_aside(path, notice)
            draft.keep()
        elif is_damaged:
            data_dir.notices.append(notice)
        elif is_ours:
            draft.path = path
            draft._size = len(data)
            if text.encode() == data and text.endswith("\n"):
                draft._append_up_to = _size_to_rewrite_at(len(data))
        return draft

    @property
    def is_unsaved(self) -> bool:
        """Whether the disk has refused the latest edits, and they wait in memory."""
        return self._data_dir.unsaved(self.path) is not None

    @property
    def can_undo(self) -> bool:
        """Whether there is an edit to undo."""
        return self._done > 1

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone edit to make again."""
        return self._done < len(self._changes)

    def edit(self, design: Design) -> None:
        """Go on to `design` as one step of the history. Raises `PuzzleError` if it is over a limit."""
        if design == self.design:
            return
        design.check()
        change = change_between(self.design, design)
        self._changes[self._done :] = [change]
        if fits_format_1(change.before) and not fits_format_1(change.after):
            self._append_up_to = 0  # The file's first line must give the later version.
        self._go_to(design, self._done + 1, change_as_json(change))

    def undo(self) -> None:
        """Take back the last edit, if there is one. Raises `PuzzleError` if the stored history is damaged."""
        if self.can_undo:
            design = applied(self.design, [self._changes[self._done - 1]], backward=True)
            design.check()
            self._go_to(design, self._done - 1, _UNDO)

    def redo(self) -> None:
        """Make the last undone edit again, if there is one. Raises `PuzzleError` as `undo` does."""
        if self.can_redo:
            design = applied(self.design, [self._changes[self._done]])
            design.check()
            self._go_to(design, self._done + 1, _REDO)

    def keep(self) -> None:
        """Write the whole draft. If another window has changed its file, it goes to a new one."""
        if self._data_dir.size(self.path) != self._size:
            self.path = _new_path(self._data_dir)
        lines = self._lines_that_fit()
        undone = _line(_UNDO) * (len(self._changes) - self._done)
        version = 1 if all(fits_format_1(change.after) for change in self._changes) else FORMAT
        data = b"".join([_line({_FORMAT_KEY: version}), *lines, undone])
        self._data_dir.write(self.path, data)
        self._size = self._data_dir.size(self.path)
        self._append_up_to = _size_to_rewrite_at(len(data))

    def _go_to(self, design: Design, done: int, record: object) -> None:
        self.design = design
        self._done = done
        line = _line(record)
        size = self._data_dir.size(self.path)
        has_room = size is not None and size == self._size and size + len(line) <= self._append_up_to
        if has_room and self._data_dir.append(self.path, line):
            self._size = self._data_dir.size(self.path)
        else:
            self.keep()

    def _lines_that_fit(self) -> list[bytes]:
        """Return the changes as lines, after forgetting those that would take more than half a journal.

        The oldest go first, and then the last of those that are undone. The starting design is not counted:
        the largest that there can be takes less than the other half.
        """
        lines = [_line(change_as_json(change)) for change in self._changes]
        sizes = [len(line) + len(_line(_UNDO)) for line in lines]
        first, end = 1, len(lines)
        excess = sum(sizes[first:]) - limits.JOURNAL_BYTES // 2
        while excess > 0 and first < self._done:
            excess -= sizes[first]
            first += 1
        while excess > 0:
            end -= 1
            excess -= sizes[end]
        start = self._changes[0]
        if first > 1:
            start = change_between(Design(), applied(Design(), self._changes[:first]))
        self._changes = [start, *self._changes[first:end]]
        self._done -= first - 1
        return [_line(change_as_json(start)), *lines[first:end]]


def stored_drafts(data_dir: DataDir) -> list[Path]:
    """Return the files of the player's drafts, the last edited first."""
    edited = {}
    for path in data_dir.files(_folder(data_dir), f"*{ENDING}"):
        with suppress(OSError):
            edited[path] = data_dir.modified(path)
    return sorted(edited, key=lambda path: (edited[path], path), reverse=True)


def stored_design(data_dir: DataDir, path: Path) -> Design | None:
    """Return the design in a draft's file, or None if it cannot be opened. This changes nothing."""
    try:
        changes, done, _is_damaged = _replay(_read(data_dir, path)[1])
        design = applied(Design(), changes[:done])
        design.check()
    except PuzzleError:
        return None
    return design


def _read(data_dir: DataDir, path: Path) -> tuple[bytes, str]:
    """Return a file's bytes and its text. Raise `PuzzleError` if it cannot be read."""
    limit = limits.JOURNAL_BYTES
    if _is_ours(data_dir, path):  # Version 0.1.0 let a journal grow past any limit.
        limit = max(limit, data_dir.size(path) or 0)
    try:
        data = data_dir.unsaved(path) or read_given(path, limit)
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None
    return data, decode(data)


def _size_to_rewrite_at(size: int) -> int:
    """Return how far a journal may grow from `size`. Writing it anew drops the edits that were given up."""
    return min(2 * size + _SPARE_BYTES, limits.JOURNAL_BYTES)


def _replay(text: str) -> tuple[list[Change], int, bool]:
    """Return a journal's changes, how many are applied, and whether it stopped at a damaged line.

    A last line that is cut short is the work of a kill or a full disk, and does not count as damage. Raises
    `PuzzleError` if the text is not a journal in a known format.
    """
    header, *lines = text.lstrip().split("\n")
    _check_header(header)
    changes: list[Change] = []
    done = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if record == _UNDO and done > 1:
                done -= 1
            elif record == _REDO and done < len(changes):
                done += 1
            else:
                changes[done:] = [change_from_json(record, changes[done - 1].after if done else Design())]
                done += 1
        except (ValueError, RecursionError):
            if not changes:
                raise _damaged_at(number + 1) from None
            return changes, done, number < len(lines)
    return changes, done, False


def _check_header(line: str) -> None:
    try:
        version = json.loads(line)[_FORMAT_KEY]
    except (ValueError, RecursionError, TypeError, KeyError):
        version = None
    if isinstance(version, int) and version > FORMAT:
        raise PuzzleError(_("The design was made by a newer Burrwood."))
    if version not in (1, FORMAT):
        raise _damaged_at(1)


def _damaged_at(line: int) -> PuzzleError:
    return PuzzleError(_("The design's file is damaged at line {line}.", line=line))


def _line(record: object) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def _folder(data_dir: DataDir) -> Path:
    return Path(os.path.realpath(data_dir.path / "designs"))


def _is_ours(data_dir: DataDir, path: Path) -> bool:
    return Path(os.path.realpath(path)).parent == _folder(data_dir)


def _new_path(data_dir: DataDir) -> Path:
    return _folder(data_dir) / f"{stamp()}{ENDING}"
