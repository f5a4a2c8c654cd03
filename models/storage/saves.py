"""Saved games. A save is a header, which names the puzzle, and then the actions, one on each line.

Loading a save replays its actions through the engine. Each run of the program writes a file of its
own, which begins with all that it loaded. So no lock is needed: two windows never share a file, and
a file that is the beginning of another can be deleted.
"""

import hashlib
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from burrwood.engine import BadMove, Game, limits
from burrwood.engine.rules import Rules
from burrwood.models.files import read_start, stamp, sync_path
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.data_dir import DataDir, file_key
from burrwood.models.storage.save_header import MOST_BYTES, Header, SavedAssembly, split_header
from burrwood.models.text import decode

# These lines note that a hint was given or the solution was shown. All other lines are actions.
HINT = "hint"
SHOWN = "shown"

_LONGEST_MODE_IN_NAME = 40  # File systems limit a name to 255 bytes, and Windows a whole path to 260.
_PART_OF_ACTION = re.compile(r"[a-z0-9,:+=-]{0,500}")


class _UnusableSave(Exception):
    """A save cannot be resumed. The message tells the player why."""


class _EmptySave(_UnusableSave):
    """A save is for a puzzle that has changed since, and nothing was played in it."""


class _StoredGame(NamedTuple):
    path: Path
    header: Header
    lines: list[str]
    game: Game[Any, Any]
    modified: int

    @property
    def actions(self) -> list[str]:
        """The lines without the notes, since asking for a hint does not make it another game."""
        return [line for line in self.lines if line not in (HINT, SHOWN)]

    @property
    def extent(self) -> tuple[int, int, int]:
        """The key that sorts games by how much they hold, and equal ones by their age."""
        return len(self.actions), len(self.lines), self.modified

    def continues(self, other: "_StoredGame") -> bool:
        """Return whether this game begins with all the actions of `other`."""
        beginning = other.actions
        return self.actions[: len(beginning)] == beginning


class Save:
    """The stored game of one puzzle in one mode.

    `game` is the game as it was left, or a new one. `notes` counts the `HINT` and `SHOWN` lines since
    it last started. A file that cannot be used is kept aside, with a notice in `data_dir`.
    """

    def __init__(self, data_dir: DataDir, puzzle: Puzzle, mode: str, rules: Rules[Any, Any]) -> None:
        self.fingerprint = fingerprint(puzzle)
        self._data_dir = data_dir
        self._mode = mode
        self._rules = rules
        self._key = file_key(puzzle.id)
        self._path = data_dir.path / "saves" / f"{self._key}.{_mode_in_name(mode)}.{stamp()}.txt"
        assembly = SavedAssembly.of(puzzle.origin) if puzzle.origin else None
        self._header = Header(self._key, self.fingerprint, mode, assembly)
        self._is_written = False  # Whether our file holds all of `lines`.

        stored = self._own_game()
        stored = self._game_under_another_name(stored) or stored
        self.game: Game[Any, Any] = stored.game if stored else Game(rules)
        self.lines = stored.lines if stored else []
        self.notes: Counter[str] = Counter()
        self._notes_before_restart: Counter[str] | None = None
        self._notes_at_bookmark: Counter[str] = Counter()
        for line in self.lines:
            self._count_notes(line)
        if puzzle.origin and puzzle.origin.by_chance and not (stored and stored.header == self._header):
            self._write()

    def record(self, line: str) -> None:
        """Store an action that the game has accepted, or `HINT` or `SHOWN`."""
        self.lines.append(line)
        self._count_notes(line)
        if not (self._is_written and self._data_dir.append(self._path, f"{line}\n".encode())):
            self._write()

    def _write(self) -> None:
        text = str(self._header) + "".join(f"{line}\n" for line in self.lines)
        self._is_written = self._data_dir.write(self._path, text.encode())

    def _count_notes(self, line: str) -> None:
        """A restart begins a new game with no notes, unless a redo or the bookmark leads back."""
        if line in (HINT, SHOWN):
            self.notes[line] += 1
        elif line == "bookmark":
            self._notes_at_bookmark = self.notes.copy()
        elif line == "restart":
            self._notes_before_restart = self.notes
            self.notes = Counter()
        else:
            if line == "redo":
                self.notes.update(self._notes_before_restart)
            elif line == "return":
                self.notes |= self._notes_at_bookmark
            self._notes_before_restart = None

    def _paths(self, key: str) -> list[Path]:
        names = {_mode_in_name(self._mode), self._mode}  # Version 0.1.0 wrote out a mode of any length.
        folder = self._path.parent
        return sorted(path for name in names for path in self._data_dir.files(folder, f"{key}.{name}.*.txt"))

    def _own_game(self) -> _StoredGame | None:
        """Return the latest game that is stored under this puzzle's id, and tidy the others away."""
        usable = []
        for path in self._paths(self._key):
            try:
                if (data := self._data_dir.read(path, limits.RECORD_BYTES)) is not None:
                    usable.append(self._load(path, data))
            except _EmptySave:
                self._data_dir.remove(path)
            except _UnusableSave as problem:
                self._data_dir.keep_aside(path, str(problem))
            except FileNotFoundError:  # Another window has just tidied it away.
                continue
        distinct: list[_StoredGame] = []
        for stored in sorted(usable, key=lambda each: each.extent, reverse=True):
            longer = next((each for each in distinct if each.continues(stored)), None)
            if longer is None:
                distinct.append(stored)
            elif self._data_dir.unsaved(longer.path) is None:
                sync_path(longer.path)
                self._data_dir.remove(stored.path)
        distinct.sort(key=lambda each: each.modified)
        for stored in distinct[:-1]:
            self._data_dir.keep_aside(stored.path, _("Another window left an earlier game of this puzzle."))
        return distinct[-1] if distinct else None

    def _game_under_another_name(self, own: _StoredGame | None) -> _StoredGame | None:
        """Return the latest game of the same puzzle from a file that has since been renamed or moved.

        It must go on from the `own` game, if there is one. Its save is only read, and stays in place.
        """
        if not self._key.startswith("file-"):
            return None
        found = []
        for path in self._paths("file-*"):
            with suppress(OSError, _UnusableSave):
                is_other = not path.name.startswith(self._key)
                if is_other and self.fingerprint.encode() in read_start(path, MOST_BYTES):
                    found.append(self._load(path, read_start(path, limits.RECORD_BYTES)))
        if own:
            found = [each for each in found if each.continues(own) and len(each.lines) > len(own.lines)]
        return max(found, key=lambda each: (each.modified, len(each.lines)), default=None)

    def _load(self, path: Path, data: bytes) -> _StoredGame:
        header, lines, unended = self._split(data)
        game = Game(self._rules)
        if not all(line in (HINT, SHOWN) or _plays(game, line) for line in lines):
            raise _UnusableSave(_("A save of this puzzle is damaged."))
        # A last line with no line end was cut short by a full disk, or trimmed by an editor. It counts
        # only if it cannot be the beginning of a longer move.
        could_go_on = any(self._is_allowed(game, unended + mark) for mark in "0123456789+-")
        if unended in (HINT, SHOWN) or (not could_go_on and _plays(game, unended)):
            lines.append(unended)
        return _StoredGame(path, header, lines, game, self._data_dir.modified(path))

    def _is_allowed(self, game: Game[Any, Any], move: str) -> bool:
        try:
            return self._rules.apply(game.state, self._rules.parse(move))[1].accepted
        except BadMove:
            return False

    def _split(self, data: bytes) -> tuple[Header, list[str], str]:
        """Return the checked header, the whole lines after it, and whatever follows the last line end."""
        text = _text_of(data)
        version = re.match(r"burrwood-save ([0-9]{1,9})\b", text)
        if version and int(version[1]) > self._header.format:
            raise _UnusableSave(_("A save of this puzzle comes from a newer Burrwood."))
        header, text = split_header(text)
        end = text.rfind("\n") + 1
        if not header or header.mode != self._mode or not _PART_OF_ACTION.fullmatch(text, end):
            raise _UnusableSave(_("A save of this puzzle is damaged."))
        if header.fingerprint != self.fingerprint:
            if header.assembly and not text:
                raise _EmptySave
            raise _UnusableSave(_("The puzzle file has changed, so its save no longer fits."))
        # A long game repeats a few actions many times, and interning stores each text once.
        return header, list(map(sys.intern, text[:end].lower().split())), text[end:]


def file_headers(data_dir: DataDir) -> list[Header]:
    """Return the sound headers of the saves of all puzzles that are not our own, the latest first."""
    dated = []
    with suppress(OSError):
        for path in (data_dir.path / "saves").glob("file-*.txt"):
            with suppress(OSError):
                header, _actions = split_header(_text_of(read_start(path, MOST_BYTES)))
                if header:  # The name says whose save it is, as it does for `Save`.
                    dated.append((path.stat().st_mtime_ns, header._replace(key=path.name.partition(".")[0])))
    return [header for _modified, header in sorted(dated, key=lambda each: each[0], reverse=True)]


def _text_of(data: bytes) -> str:
    """Return a save as text, without the spaces and first empty lines that an editor may have added."""
    return "\n".join(line.strip(" \t") for line in decode(data).split("\n")).lstrip("\n")


def _mode_in_name(mode: str) -> str:
    """Return what stands for a mode in a file's name: the mode itself, or a hash of a long one."""
    if len(mode) <= _LONGEST_MODE_IN_NAME:
        return mode
    return "mode-" + hashlib.sha256(mode.encode()).hexdigest()[:16]


def _plays(game: Game[Any, Any], action: str) -> bool:
    """Play an action, and return whether it was accepted."""
    try:
        return game.play(action).accepted
    except BadMove:
        return False
