"""A save is a puzzle's identity and its actions, one a line. Loading replays them through the engine.

Each run of the program writes a file of its own, which begins with all that it loaded. So no lock is
needed: two windows never share a file, and a file that is the beginning of another can be dropped.
"""

import os
import re
import time
from pathlib import Path
from typing import Any, NamedTuple

from burrwood.engine import BadMove, Game
from burrwood.engine.rules import Rules
from burrwood.models.document import decode
from burrwood.models.kinds import fingerprint
from burrwood.models.language import _
from burrwood.models.puzzle_file import Puzzle
from burrwood.models.storage.home import Home, file_key

FORMAT = 1
HINT, SHOWN = "hint", "shown"  # lines that note a hint, or that the solution was shown; the rest are actions
_HEADER = re.compile(r"burrwood-save 1\npuzzle \S+\nfingerprint ([0-9a-f]{16})\nmode (\S+)\n\n")
_CUT_SHORT = re.compile(r"[a-z0-9,+=-]{0,12}")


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

    def __init__(self, home: Home, puzzle: Puzzle, mode: str, rules: Rules[Any, Any]) -> None:
        self._home, self._mode, self._rules = home, mode, rules
        self.fingerprint = fingerprint(puzzle)
        key = file_key(puzzle.id)
        self._header = (
            f"burrwood-save {FORMAT}\npuzzle {key}\nfingerprint {self.fingerprint}\nmode {mode}\n\n"
        )
        self._path = home.path / "saves" / f"{key}.{mode}.{time.time_ns():x}-{os.getpid()}.txt"
        self._in_step = False  # whether our file holds all of `lines`
        loaded = self._newest(f"{key}.{mode}.*.txt")
        self.game: Game[Any, Any] = loaded.game if loaded else Game(rules)
        self.lines = loaded.lines if loaded else []

    def record(self, line: str) -> None:
        self.lines.append(line)
        if not (self._in_step and self._home.append(self._path, f"{line}\n".encode())):
            self._in_step = self._home.write(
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
                if (data := self._home.read(path)) is not None:
                    lines = self._lines(data)
                    played = [line for line in lines if line not in (HINT, SHOWN)]
                    usable.append(_Loaded(path, lines, played, self._replay(played), path.stat().st_mtime_ns))
            except _Unusable as problem:
                self._home.keep_aside(path, str(problem))
            except FileNotFoundError:  # another window has just tidied it away
                continue
        games: list[_Loaded] = []
        for save in sorted(usable, key=lambda save: (len(save.played), len(save.lines)), reverse=True):
            if any(longer.played[: len(save.played)] == save.played for longer in games):
                self._home.remove(save.path)
            else:
                games.append(save)
        games.sort(key=lambda save: save.modified)
        for save in games[:-1]:
            self._home.keep_aside(save.path, _("Another window left an earlier game of this puzzle."))
        return games[-1] if games else None

    def _lines(self, data: bytes) -> list[str]:
        text = "\n".join(line.strip(" \t") for line in decode(data).split("\n"))
        version = re.match(r"burrwood-save ([0-9]{1,9})\b", text)
        if version and int(version[1]) > FORMAT:
            raise _Unusable(_("A save of this puzzle comes from a newer Burrwood."))
        header = _HEADER.match(text)
        # A last line with no end is the action that was being written when the program stopped.
        end = text.rfind("\n") + 1
        if not header or header[2] != self._mode or not _CUT_SHORT.fullmatch(text, end):
            raise _Unusable(_("A save of this puzzle is damaged."))
        if header[1] != self.fingerprint:
            raise _Unusable(_("The puzzle file has changed, so its save no longer fits."))
        return text[header.end() : end].split()

    def _replay(self, actions: list[str]) -> Game[Any, Any]:
        game = Game(self._rules)
        try:
            if all(game.play(action).accepted for action in actions):
                return game
        except BadMove:
            pass
        raise _Unusable(_("A save of this puzzle is damaged."))
