"""Wins, losses, lessons and the list of shelved puzzles, stored as a log with one JSON record on each line.

Several windows may share the log. Each adds its records to the end, and reads what the others have
added. When most of the lines have been superseded, the log is compacted: it is replaced in one step
by the records that still matter. A lock keeps another window from adding a line in the meantime.
"""

import json
import os
from enum import Enum
from typing import TypeVar

from burrwood.engine import limits
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import fingerprint, first_mode
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.text import decode

FORMAT = 1
SPARE_LINES = 500  # A log is compacted when it has this many lines more than twice what it needs.

GameKey = tuple[str, str]
"""A puzzle's fingerprint and a mode."""

Record = dict[str, object]
"""One line of the log."""

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Star(Enum):
    """What a win can earn. The values are stored."""

    SOLVED = "solved"
    NO_HINTS = "no hints"
    PAR = "par"
    CHAINS = "chains"


class Progress:
    """What the player has done. Read its attributes freely, and change them only with the `note_` methods.

    Games are known by fingerprint, so a renamed file keeps its records and an edited one does not.
    """

    def __init__(self, data_dir: DataDir) -> None:
        self.bests: dict[GameKey, int] = {}  # The fewest moves in a win.
        self.fewest_left: dict[GameKey, int] = {}  # The best count of a lost game.
        self.solved: set[GameKey] = set()
        self.played: dict[GameKey, None] = {}  # An ordered set, with the latest last.
        self.underway: set[GameKey] = set()
        self.modes: dict[str, str] = {}  # The last mode played of each puzzle id, with the latest last.
        self.identities: dict[str, str] = {}  # The fingerprint that each puzzle id had when last played.
        self.found: dict[str, set[str]] = {}  # The solutions that were built, by the hash of their problem.
        self.lessons: set[str] = set()
        self.shelved: dict[str, None] = {}  # An ordered set of puzzle ids.
        self._stars: dict[GameKey, set[Star]] = {}
        self._data_dir = data_dir
        self._path = data_dir.path / "progress.jsonl"
        # The records that still matter, in order, each under what a later record would supersede it by.
        self._records: dict[tuple[str, ...], Record] = {}
        self._text = ""  # The whole lines of the file, as they were last read.
        self._is_ours = True  # Whether the file is in our encoding, and so can be added to.
        self.refresh()

    def stars(self, identity: str, mode: str, par: int | None = None) -> set[Star]:
        """Return the stars that any win has earned in the puzzle with the fingerprint `identity`.

        Pass the `par`, if it is known, to count a best that was recorded before par was proved.
        """
        key = identity, mode
        stars = set(self._stars.get(key, ()))
        if par is not None and self.bests.get(key) == par:
            stars.add(Star.PAR)
        return stars

    def last_mode(self, puzzle: Puzzle) -> str:
        """Return the mode in which a puzzle was last played, or that in which it opens if it never was."""
        identity = fingerprint(puzzle)
        modes = [mode for each, mode in self.played if each == identity]
        if self.modes.get(puzzle.id) in modes:
            return self.modes[puzzle.id]
        return modes[-1] if modes else first_mode(puzzle)

    def note_position(self, puzzle_id: str, identity: str, mode: str, underway: bool) -> None:
        """Record which game is being played, and whether it is begun but not won."""
        key = identity, mode
        is_latest = key in self.played and next(reversed(self.modes.items()), None) == (puzzle_id, mode)
        if not is_latest or underway != (key in self.underway):
            self._add("played", puzzle=puzzle_id, fingerprint=identity, mode=mode, underway=underway)

    def note_win(self, identity: str, mode: str, moves: int, stars: set[Star]) -> None:
        """Record a win, if it is the first, the shortest, or earns a new star."""
        is_best = moves < self.bests.get((identity, mode), moves + 1)
        if is_best or not stars <= self.stars(identity, mode):
            self._add("won", fingerprint=identity, mode=mode, moves=moves, shown=False, stars=_names(stars))

    def note_loss(self, identity: str, mode: str, left: int) -> None:
        """Record how much a lost game has left, if that is the least so far."""
        if left < self.fewest_left.get((identity, mode), left + 1):
            self._add("lost", fingerprint=identity, mode=mode, left=left)

    def note_found(self, problem: str, solution: str) -> None:
        """Record that a solution of a problem was built, if it is a new one. Both are given as hashes."""
        if solution not in self.found.get(problem, ()):
            self._add("found", problem=problem, solution=solution)

    def note_lesson(self, kind: str) -> None:
        """Record that a lesson was finished or skipped."""
        self._add("lesson", kind=kind)

    def note_shelved(self, puzzle_id: str) -> None:
        """Record that a puzzle is on the shelf."""
        self._add("shelved", puzzle=puzzle_id)

    def note_unshelved(self, puzzle_id: str) -> None:
        """Record that a puzzle has left the shelf."""
        self._add("unshelved", puzzle=puzzle_id)

    def refresh(self) -> None:
        """Take in what other windows have added, and rewrite the file if it is damaged or too long."""
        is_sound = self._read()
        is_long = self._text.count("}\n") > 2 * len(self._records) + SPARE_LINES
        if is_sound and self._is_ours and not is_long:
            return
        with self._data_dir.locked(self._path) as is_locked:
            is_sound &= self._read()
            if not is_sound and os.path.exists(self._path):
                cause = _("Part of the progress file is damaged, or from a newer Burrwood.")
                self._data_dir.keep_aside(self._path, cause)
                if not os.path.exists(self._path):
                    self._data_dir.add_to_log(self._path, self._compacted().encode())
            elif is_locked or not self._is_ours:
                self._data_dir.try_to_write(self._path, self._compacted().encode())

    def _read(self) -> bool:
        """Apply the lines that are new since the last reading. Return whether all of them were sound."""
        data = self._data_dir.read(self._path, limits.PROGRESS_BYTES)
        if data is None:
            return True
        text = decode(data)
        self._is_ours = text.encode() == data
        ended, _line_end, last_line = text.rpartition("\n")
        # A last line with no line end is still being written, unless an editor has only trimmed the file.
        text = f"{text}\n" if _parse(last_line) else f"{ended}\n"
        if not text.startswith(self._text):  # It has been rewritten, so the order may have changed.
            self._text = ""
            self.modes.clear()
            self.shelved.clear()
            self._records.clear()
        lines = text[len(self._text) :].split("\n")
        self._text = text
        # A long log repeats a few lines many times, so each is parsed once.
        records = {line: _parse(line) for line in set(lines) if line.strip()}
        applied = [self._apply(records[line]) for line in lines if line in records]
        return all(applied)

    def _compacted(self) -> str:
        return "".join(json.dumps(record) + "\n" for record in self._records.values())

    def _add(self, event: str, **facts: object) -> None:
        record = {"format": FORMAT, "event": event, **facts}
        self._apply(record)
        with self._data_dir.locked(self._path):
            # The first line end closes whatever a power cut may have left unfinished.
            self._data_dir.add_to_log(self._path, f"\n{json.dumps(record)}\n".encode())

    def _apply(self, record: Record) -> bool:
        """Bring the attributes up to date with one record. Return whether it is one that we know."""
        match record:
            case {"event": "played", "puzzle": str(puzzle), "fingerprint": str(identity), "mode": str(mode)}:
                self._apply_played(puzzle, (identity, mode), bool(record.get("underway")))
                _put_last(self._records, ("played", puzzle, identity, mode), record)
            case {"event": "won", "fingerprint": str(identity), "mode": str(mode), "moves": int(moves)}:
                self._apply_won((identity, mode), moves, record)
            case {"event": "lost", "fingerprint": str(identity), "mode": str(mode), "left": int(left)}:
                if left <= self.fewest_left.get((identity, mode), left):
                    self.fewest_left[identity, mode] = left
                    self._records["lost", identity, mode] = record
            case {"event": "found", "problem": str(problem), "solution": str(solution)}:
                self.found.setdefault(problem, set()).add(solution)
                self._records["found", problem, solution] = record
            case {"event": "lesson", "kind": str(kind)}:
                self.lessons.add(kind)
                self._records["lesson", kind] = record
            case {"event": "shelved", "puzzle": str(puzzle)} if "\0" not in puzzle:
                self.shelved[puzzle] = None
                self._records["shelved", puzzle] = record
            case {"event": "unshelved", "puzzle": str(puzzle)}:
                self.shelved.pop(puzzle, None)
                self.modes.pop(puzzle, None)
                self._records.pop(("shelved", puzzle), None)
                _put_last(self._records, ("unshelved", puzzle), record)
            case _:
                return False
        return True

    def _apply_played(self, puzzle_id: str, key: GameKey, is_underway: bool) -> None:
        _put_last(self.modes, puzzle_id, key[1])
        _put_last(self.played, key, None)
        self.identities[puzzle_id] = key[0]
        if is_underway:
            self.underway.add(key)
        else:
            self.underway.discard(key)

    def _apply_won(self, key: GameKey, moves: int, record: Record) -> None:
        """A win with `shown` comes from the first release. It counts as solved, but sets no best."""
        self.solved.add(key)
        if not record.get("shown"):
            self.bests[key] = min(moves, self.bests.get(key, moves))
        names = record.get("stars")
        stars = self._stars.setdefault(key, {Star.SOLVED})
        if isinstance(names, list):
            stars.update(star for star in Star if star.value in names)
        summary: Record = {"moves": self.bests.get(key, moves), "shown": key not in self.bests}
        self._records[("won", *key)] = record | summary | {"stars": _names(stars)}


def _parse(line: str) -> Record:
    """Return the record on a line, or an empty one if it is damaged or of another format."""
    if '"event"' not in line:  # This spares the parser a file of rubbish.
        return {}
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) and record.get("format") == FORMAT else {}


def _names(stars: set[Star]) -> list[str]:
    return sorted(star.value for star in stars)


def _put_last(ordered: dict[_Key, _Value], key: _Key, value: _Value) -> None:
    ordered.pop(key, None)
    ordered[key] = value
