"""One puzzle being played and saved. Every action of the window and the terminal game comes through here."""

from typing import Any

from burrwood.engine import Outcome
from burrwood.engine.rules import tidy
from burrwood.engine.search import Solution
from burrwood.models import Puzzle
from burrwood.models.i18n import _, use_language
from burrwood.models.kinds import rules_in
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.progress import Progress
from burrwood.models.storage.saves import HINT, SHOWN, Save
from burrwood.models.storage.settings import change_settings, load_settings
from burrwood.viewer.kinds.registry import messages_for


class Profile:
    """Everything that is remembered between runs."""

    def __init__(self, data_dir: DataDir, language: str | None = None) -> None:
        self.data_dir = data_dir
        use_language(language or "system")  # for anything that the settings file has to tell
        self.settings = load_settings(data_dir)
        self.settings.language = language or self.settings.language
        use_language(self.settings.language)
        self.progress = Progress(data_dir)

    def change(self, **settings: object) -> None:
        change_settings(self.data_dir, self.settings, **settings)
        use_language(self.settings.language)


class Session:
    def __init__(self, profile: Profile, puzzle: Puzzle, mode: str) -> None:
        self.profile, self.puzzle, self.mode = profile, puzzle, mode
        self.rules = rules_in(puzzle, mode)
        self.words = messages_for(self.rules)
        self._save = Save(profile.data_dir, puzzle, mode, self.rules)
        self.game = self._save.game
        self.solution: Solution[Any] | None = None  # from the start, once a solver has been asked
        self._identity = self._save.fingerprint
        self._hinted: object = None
        self._best_before = self._best
        profile.progress.shelve(puzzle)
        self._note_progress(judge=(self._identity, mode) not in profile.progress.solved)

    @property
    def par(self) -> int | None:
        solution = self.solution
        return len(solution.moves) if solution and solution.optimal and self.words.has_par else None

    @property
    def hints_used(self) -> int:
        return self._save.notes[HINT]

    @property
    def was_shown(self) -> bool:
        """Such a game counts as solved, but sets no personal best."""
        return SHOWN in self._save.notes

    def act(self, action: Any) -> Outcome:
        """Play a move, its text, "undo", "redo" or "restart"."""
        if isinstance(action, str):
            word = tidy(action)
            action = word if word in ("undo", "redo", "restart") else self.rules.parse(action)
        outcome = self.game.play(action)
        if outcome.accepted:
            if not isinstance(action, str):
                self._best_before = self._best
            self._save.record(str(action))
            # A win reached by redo was judged when it was first played.
            self._note_progress(judge=not isinstance(action, str))
        return outcome

    def would_restart(self, mode: str) -> bool:
        """Whether switching to `mode` leaves a game unfinished, or sends one there back to its start."""
        underway = self.profile.progress.underway
        return any((self._identity, each) in underway for each in (self.mode, mode))

    def switched(self, mode: str) -> "Session":
        """The same puzzle from the start of another mode. Redo still retraces what was played there."""
        session = Session(self.profile, self.puzzle, mode)
        if session.game.can_undo:
            session.act("restart")
        return session

    def count_hint(self) -> None:
        """Asking again at one position is still one hint."""
        if self._hinted != self.game.state or not self.hints_used:
            self._hinted = self.game.state
            self._save.record(HINT)

    def note_shown(self) -> None:
        if not self.was_shown:
            self._save.record(SHOWN)

    def verdict(self) -> str:
        """How a won game went: the moves against par, the hints and the personal best."""
        score, par, hints, best = self.game.score, self.par, self.hints_used, self._best
        parts = [self.words.tally(score)]
        if par is not None:
            parts.append(
                _("That is par, the fewest possible.") if score == par else _("Par is {par}.", par=par)
            )
        if self.was_shown:
            parts.append(_("The solution was shown: restart to do it yourself."))
        else:
            parts.append(_("Hints used: {count}.", count=hints) if hints else _("No hints used."))
        if self.words.has_par and best is not None:
            is_record = self._best_before is not None and best < self._best_before
            parts.append(_("A new personal best!") if is_record else _("Your best: {best}.", best=best))
        return " ".join(parts)

    @property
    def _best(self) -> int | None:
        return self.profile.progress.bests.get((self._identity, self.mode))

    def _note_progress(self, judge: bool) -> None:
        progress, game = self.profile.progress, self.game
        progress.note_position(self.puzzle.id, self._identity, self.mode, game.can_undo and not game.won)
        if game.won and judge:
            progress.note_win(self._identity, self.mode, game.score, self.was_shown)
