"""A save is a puzzle's identity and its actions, one a line. Loading replays them through the engine.

Each run of the program writes a file of its own, which begins with all that it loaded. So no lock is
needed: two windows never share a file, and a file that is the beginning of another can be dropped.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from burrwood.engine import BadMove, Game, limits
from burrwood.engine.rules import Rules
from burrwood.models.files import stamp
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.data_dir import DataDir, file_key
from burrwood.models.text import decode

FORMAT = 1
HINT, SHOWN = "hint", "shown"  # lines that note a hint, or that the solution was shown; the rest are actions
_HEADER = re.compile(r"burrwood-save 1\npuzzle \S+\nfingerprint ([0-9a-f]{16})\nmode (\S+)\n\n")
_CUT_SHORT = re.compile(r"[a-z0-9,:+=-]{0,500}")


class _Unusable(Exception):
    pass


class _Loaded(NamedTuple):
    path: Path
    lines: list[str]
    played: list[str]  # without the notes: asking for a hint does not make it another game
    game: Game[Any, Any]
    modified: int


class Save:
    """The stored game of one puzzle in one mode. `game` is where it was left, or a new one."""

    def __init__(self, data_dir: DataDir, puzzle: Puzzle, mode: str, rules: Rules[Any, Any]) -> None:
        self._data_dir, self._mode, self._rules = data_dir, mode, rules
        self.fingerprint = fingerprint(puzzle)
        key = file_key(puzzle.id)
        self._header = (
            f"burrwood-save {FORMAT}\npuzzle {key}\nfingerprint {self.fingerprint}\nmode {mode}\n\n"
        )
        self._path = data_dir.path / "saves" / f"{key}.{mode}.{stamp()}.txt"
        self._in_step = False  # whether our file holds all of `lines`
        loaded = self._newest(f"{key}.{mode}.*.txt")
        self.game: Game[Any, Any] = loaded.game if loaded else Game(rules)
        self.lines = loaded.lines if loaded else []
        self.notes: Counter[str] = Counter()  # the HINT and SHOWN lines of the present game
        self._notes_before: Counter[str] | None = None  # the last game's, until the action after a restart
        for line in self.lines:
            self._count(line)

    def _count(self, line: str) -> None:
        """A restart begins a new game, unless it is then redone."""
        if line in (HINT, SHOWN):
            self.notes[line] += 1
        elif line == "restart":
            self._notes_before, self.notes = self.notes, Counter()
        else:
            if line == "redo":
                self.notes.update(self._notes_before)
            self._notes_before = None

    def record(self, line: str) -> None:
        self.lines.append(line)
        self._count(line)
        if not (self._in_step and self._data_dir.append(self._path, f"{line}\n".encode())):
            self._in_step = self._data_dir.write(
                self._path, (self._header + "\n".join(self.lines) + "\n").encode()
            )

    def _newest(self, pattern: str) -> _Loaded | None:
        try:
            paths = sorted(self._path.parent.glob(pattern))
        except OSError:
            return None
        usable = []
        for path in paths:
            try:
                if (data := self._data_dir.read(path, limits.RECORD_BYTES)) is not None:
                    usable.append(self._load(path, data))
            except _Unusable as problem:
                self._data_dir.keep_aside(path, str(problem))
            except FileNotFoundError:  # another window has just tidied it away
                continue
        games: list[_Loaded] = []
        for save in sorted(usable, key=lambda save: (len(save.played), len(save.lines)), reverse=True):
            if any(longer.played[: len(save.played)] == save.played for longer in games):
                self._data_dir.remove(save.path)
            else:
                games.append(save)
        games.sort(key=lambda save: save.modified)
        for save in games[:-1]:
            self._data_dir.keep_aside(save.path, _("Another window left an earlier game of this puzzle."))
        return games[-1] if games else None

    def _load(self, path: Path, data: bytes) -> _Loaded:
        lines, unended = self._lines(data)
        game = self._replay(lines)
        # With no line end, the last was being written when the disk filled, or an editor trimmed the file.
        could_go_on = any(self._is_allowed(game, unended + mark) for mark in "0123456789+-")
        if unended in (HINT, SHOWN) or (not could_go_on and _plays(game, unended)):
            lines.append(unended)
        played = [line for line in lines if line not in (HINT, SHOWN)]
        return _Loaded(path, lines, played, game, path.stat().st_mtime_ns)

    def _is_allowed(self, game: Game[Any, Any], move: str) -> bool:
        try:
            return self._rules.apply(game.state, self._rules.parse(move))[1].accepted
        except BadMove:
            return False

    def _lines(self, data: bytes) -> tuple[list[str], str]:
        """The whole lines, and whatever follows the last line end."""
        text = re.sub(r"(?m)^[ \t]++|(?<![ \t])[ \t]++$", "", decode(data)).lstrip("\n")
        version = re.match(r"burrwood-save ([0-9]{1,9})\b", text)
        if version and int(version[1]) > FORMAT:
            raise _Unusable(_("A save of this puzzle comes from a newer Burrwood."))
        header = _HEADER.match(text)
        end = text.rfind("\n") + 1
        if not header or header[2] != self._mode or not _CUT_SHORT.fullmatch(text, end):
            raise _Unusable(_("A save of this puzzle is damaged."))
        if header[1] != self.fingerprint:
            raise _Unusable(_("The puzzle file has changed, so its save no longer fits."))
        return list(map(sys.intern, text[header.end() : end].lower().split())), text[end:]

    def _replay(self, lines: list[str]) -> Game[Any, Any]:
        game = Game(self._rules)
        if all(line in (HINT, SHOWN) or _plays(game, line) for line in lines):
            return game
        raise _Unusable(_("A save of this puzzle is damaged."))


def _plays(game: Game[Any, Any], action: str) -> bool:
    try:
        return game.play(action).accepted
    except BadMove:
        return False
