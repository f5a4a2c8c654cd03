"""Wins, lessons and the player's shelf, as a log that is only ever added to, so windows can share it."""

import json
import os
from enum import Enum

from burrwood.engine import limits
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.text import decode

FORMAT = 1


class Star(Enum):
    """What a win can earn. The values are stored."""

    SOLVED = "solved"
    NO_HINTS = "no hints"
    PAR = "par"


class Progress:
    """Records are by fingerprint, so those of a puzzle file that has been edited do not carry over."""

    def __init__(self, data_dir: DataDir) -> None:
        self._data_dir = data_dir
        self._path = data_dir.path / "progress.jsonl"
        self.bests: dict[tuple[str, str], int] = {}  # by fingerprint and mode
        self.solved: set[tuple[str, str]] = set()  # those too that were shown, and set no best
        self.played: set[tuple[str, str]] = set()
        self.underway: set[tuple[str, str]] = set()
        self.modes: dict[str, str] = {}  # the last one played of each puzzle id, the latest last
        self.lessons: set[str] = set()
        self.shelved: dict[str, None] = {}  # a set that keeps its order
        self._stars: dict[tuple[str, str], set[Star]] = {}
        self._lines_read = 0
        self.refresh()

    def refresh(self) -> None:
        """Take in what has been added, by us or by another window."""
        lines = decode(self._data_dir.read(self._path, limits.RECORD_BYTES) or b"").split("\n")[:-1]
        unread = [line for line in lines[self._lines_read :] if line.strip()]
        self._lines_read = len(lines)
        if not all([self._take(line) for line in unread]):  # noqa: C419 - every line must be taken
            self._set_aside([line for line in lines if self._take(line)])

    def note_position(self, puzzle_id: str, identity: str, mode: str, underway: bool) -> None:
        is_latest = next(reversed(self.modes.items()), None) == (puzzle_id, mode)
        is_latest &= (identity, mode) in self.played
        if not is_latest or underway != ((identity, mode) in self.underway):
            self._add("played", puzzle=puzzle_id, fingerprint=identity, mode=mode, underway=underway)

    def note_win(self, identity: str, mode: str, moves: int, stars: set[Star]) -> None:
        key = identity, mode
        if moves < self.bests.get(key, moves + 1) or not stars <= self.stars(identity, mode):
            names = sorted(star.value for star in stars)
            self._add("won", fingerprint=identity, mode=mode, moves=moves, shown=False, stars=names)

    def note_lesson(self, kind: str) -> None:
        self._add("lesson", kind=kind)

    def note_shelved(self, puzzle_id: str) -> None:
        self._add("shelved", puzzle=puzzle_id)

    def note_unshelved(self, puzzle_id: str) -> None:
        self._add("unshelved", puzzle=puzzle_id)

    def stars(self, identity: str, mode: str, par: int | None = None) -> set[Star]:
        """Return the stars that any win of a puzzle in `mode` has earned.

        Pass the `par`, if it is known, to count a best that was recorded before par was proved.
        """
        key = identity, mode
        stars = set(self._stars.get(key, ()))
        if par is not None and self.bests.get(key) == par:
            stars.add(Star.PAR)
        return stars

    def last_mode(self, puzzle: Puzzle) -> str:
        """A file that has been edited since may no longer allow it, so that starts as standard."""
        mode = self.modes.get(puzzle.id, STANDARD)
        return mode if (fingerprint(puzzle), mode) in self.played else STANDARD

    def _add(self, event: str, **facts: object) -> None:
        line = json.dumps({"format": FORMAT, "event": event, **facts})
        self._take(line)
        # The first line end closes whatever a full disk may have left unfinished.
        self._data_dir.append(self._path, f"\n{line}\n".encode(), create=True)

    def _set_aside(self, good_lines: list[str]) -> None:
        self._data_dir.keep_aside(
            self._path, _("Part of the progress file is damaged, or from a newer Burrwood.")
        )
        if not os.path.exists(self._path):
            self._data_dir.append(
                self._path, "".join(f"{line}\n" for line in good_lines).encode(), create=True
            )
            self._lines_read = 0

    def _take(self, line: str) -> bool:
        if '"event"' not in line:  # spares the parser a file of rubbish
            return False
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            return False
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            return False
        match record:
            case {"event": "played", "puzzle": str(puzzle), "fingerprint": str(identity), "mode": str(mode)}:
                self.modes.pop(puzzle, None)
                self.modes[puzzle] = mode
                self.played.add((identity, mode))
                (self.underway.add if record.get("underway") else self.underway.discard)((identity, mode))
            case {"event": "won", "fingerprint": str(identity), "mode": str(mode), "moves": int(moves)}:
                self.solved.add((identity, mode))
                named = record["stars"] if isinstance(record.get("stars"), list) else []
                earned = {Star.SOLVED, *(star for star in Star if star.value in named)}
                self._stars.setdefault((identity, mode), set()).update(earned)
                if not record.get("shown"):
                    self.bests[identity, mode] = min(moves, self.bests.get((identity, mode), moves))
            case {"event": "lesson", "kind": str(kind)}:
                self.lessons.add(kind)
            case {"event": "shelved", "puzzle": str(puzzle)} if "\0" not in puzzle:
                self.shelved[puzzle] = None
            case {"event": "unshelved", "puzzle": str(puzzle)}:
                self.shelved.pop(puzzle, None)
                self.modes.pop(puzzle, None)
            case _:
                return False
        return True
