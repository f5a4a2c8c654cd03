"""One puzzle being played and saved. Every action of the window and of the text game comes through here."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from burrwood.engine import Outcome
from burrwood.engine.rules import tidy
from burrwood.engine.search import Budget, Solution
from burrwood.models.events import (
    Bookmarked,
    Event,
    EventEmitter,
    Moved,
    Redone,
    Refused,
    Restarted,
    Returned,
    Undone,
    Won,
)
from burrwood.models.kinds.kind import Attempt
from burrwood.models.kinds.modes import BUILD
from burrwood.models.kinds.registry import has_par, kind_of, rules_in, solver_for
from burrwood.models.play.profile import Profile
from burrwood.models.play.repeats import Repeats
from burrwood.models.puzzle import Puzzle
from burrwood.models.storage.progress import Star
from burrwood.models.storage.saves import HINT, SHOWN, Save

if TYPE_CHECKING:  # It is slow to load.
    from burrwood.models.play.found import Found

_CHAINS_LESSON = "chains"  # The card of a first win explains them.
_HISTORY_EVENTS: dict[str, Event] = {
    "undo": Undone(),
    "redo": Redone(),
    "restart": Restarted(),
    "bookmark": Bookmarked(),
    "return": Returned(),
}


class Session:
    """A game of `puzzle` in `mode`, resumed from its save and stored after every action.

    `game` is the engine's game. Read it freely, but change it only through `act`, which stores the
    action and announces it on `events`. Making a session raises `PuzzleError` if the puzzle has no
    such mode.
    """

    def __init__(self, profile: Profile, puzzle: Puzzle, mode: str) -> None:
        self.profile = profile
        self.puzzle = puzzle
        self.mode = mode
        self.rules = rules_in(puzzle, mode)
        self.kind = kind_of(self.rules)
        self.events = EventEmitter()
        self.solution: Solution[object] | None = None  # The caller stores the answer of `solve_from_start`.
        self.fewest_chains = self.kind.chains.known_fewest(self.rules) if self.kind.chains else None
        self.aims_for_chains = False  # Whether hints aim for the fewest chains.
        self._save = Save(profile.data_dir, puzzle, mode, self.rules)
        self.game = self._save.game
        # In building, it matters how a piece on the table is turned, and where the work stands.
        self.repeats = Repeats(self.game, (lambda state: state) if mode == BUILD else self.kind.position_key)
        self._found: dict[object, Found] = {}  # By the position that builds it.
        self.fingerprint = self._save.fingerprint
        self._hinted_state: object = None
        self._best_before = self.best
        profile.shelf.add(puzzle)
        self._note_position()
        # The last run may have been killed between the winning move and its record.
        if self.game.won and (self.fingerprint, mode) not in profile.progress.solved:
            self._note_win()

    @property
    def par(self) -> int | None:
        """The fewest moves that win, or None if that is not proved yet or the game has no par."""
        if self.solution and self.solution.optimal and has_par(self.rules):
            return len(self.solution.moves)
        return None

    @property
    def chains(self) -> int | None:
        """The number of chains played, or None in a game that has no chains."""
        return self.kind.chains.count_in(self.game.moves) if self.kind.chains else None

    @property
    def knows_chains(self) -> bool:
        """Whether the player has won a game that has chains. Until then they are not mentioned."""
        progress = self.profile.progress
        if _CHAINS_LESSON in progress.lessons:
            return True
        # Version 0.1.0 recorded only the wins.
        won = {identity for identity, _mode in progress.solved}
        return any(
            identity in won and name.startswith(("peg-", "daily-peg-"))
            for name, identity in progress.identities.items()
        )

    @property
    def best(self) -> int | None:
        """The player's fewest moves in a win of this puzzle and mode, if there has been one."""
        return self.profile.progress.bests.get((self.fingerprint, self.mode))

    @property
    def fewest_left(self) -> int | None:
        """The best count of a lost game of this puzzle and mode, if there has been one."""
        return self.profile.progress.fewest_left.get((self.fingerprint, self.mode))

    @property
    def is_new_best(self) -> bool:
        """Whether the last move won in fewer moves than an earlier win."""
        return self.best is not None and self._best_before is not None and self.best < self._best_before

    @property
    def hints_used(self) -> int:
        """The number of hints given since the game last started."""
        return self._save.notes[HINT]

    @property
    def was_shown(self) -> bool:
        """Whether the solution was shown since the game last started. Such a win earns nothing."""
        return SHOWN in self._save.notes

    @property
    def possible_stars(self) -> list[Star]:
        """The stars that this game is known to offer, in the order in which they are shown."""
        targets = {Star.PAR: self.par, Star.CHAINS: self.fewest_chains}
        return [Star.SOLVED, Star.NO_HINTS, *(star for star in targets if targets[star] is not None)]

    @property
    def stars(self) -> set[Star]:
        """The stars that the present game has earned. It has none until it is won."""
        if not self.game.won or self.was_shown:
            return set()
        earned = {
            Star.SOLVED: True,
            Star.NO_HINTS: not self.hints_used,
            Star.PAR: self.game.score == self.par,
            Star.CHAINS: self.fewest_chains is not None and self.chains == self.fewest_chains,
        }
        return {star for star, is_earned in earned.items() if is_earned}

    def solve_from_start(self, budget: Budget) -> Solution[object]:
        """Return a solution from the start, which gives `par`. This is safe to call on another thread."""
        return solver_for(self.rules).solve(self.rules.start, budget)

    @property
    def found(self) -> "Found | None":
        """The solution that the present position builds, once `note_found` has been told."""
        return self._found.get(self.game.state)

    @property
    def solutions_found(self) -> int:
        """How many different solutions of this problem the player has built, once `found` is known."""
        return len(self.profile.progress.found.get(self.found.problem, ())) if self.found else 0

    def identification(self, seconds: float) -> "Callable[[Budget], Found | None]":
        """Return the search, safe on any thread, for the solution that has been built. It counts so long."""
        from burrwood.models.play.found import identify  # It is slow to load.

        rules, state = self.rules, self.game.state
        return lambda budget: identify(rules, state, budget, seconds)

    def note_found(self, found: "Found | None") -> None:
        """Take the answer of `identification` for the present position. One that was shown is not counted."""
        if found:
            self._found[self.game.state] = found
            if not self.was_shown:
                self.profile.progress.note_found(found.problem, found.solution)

    def note_fewest_chains(self, count: int) -> None:
        """Take the fewest chains that a search has proved. A win that came first still gets its star."""
        self.fewest_chains = count
        if self.game.won:
            self._note_win()

    def act(self, action: object) -> Outcome:
        """Try a move, the text of a move, or a word that `Game.play` knows, and return the verdict.

        Raises `BadMove` for text that is none of these.
        """
        if not isinstance(action, str):
            return self._play(action)
        word = tidy(action)
        if word not in _HISTORY_EVENTS:
            return self._play(self.rules.parse(action))
        outcome = self.game.play(word)
        if outcome.accepted:
            # A win that is reached by redo was recorded when it was first played.
            self._save.record(word)
            self._note_position()
        self.events.emit(_HISTORY_EVENTS[word] if outcome.accepted else Refused(outcome.obstacle))
        return outcome

    def is_underway_in(self, mode: str) -> bool:
        """Return whether the player has an unfinished game of this puzzle in `mode`."""
        return (self.fingerprint, mode) in self.profile.progress.underway

    def would_restart(self, mode: str) -> bool:
        """Return whether switching to `mode` leaves a game unfinished, or sends one back to its start."""
        if self.kind.resumes_modes or mode == BUILD:
            return False
        return self.is_underway_in(self.mode) or self.is_underway_in(mode)

    def switched(self, mode: str) -> "Session":
        """Return a session in another mode. Building goes on where it was, as may any mode of some kinds.

        Others start again. After a restart, redo still retraces what was played there.
        """
        session = Session(self.profile, self.puzzle, mode)
        if session.game.can_undo and (session.game.won or not (self.kind.resumes_modes or mode == BUILD)):
            session.act("restart")
        return session

    def count_hint(self) -> None:
        """Record that a hint was given. Asking again in the same position is still one hint."""
        if self._hinted_state != self.game.state or not self.hints_used:
            self._hinted_state = self.game.state
            self._save.record(HINT)

    def note_shown(self) -> None:
        """Record that the solution was shown."""
        if not self.was_shown:
            self._save.record(SHOWN)

    def _play(self, move: object) -> Outcome:
        before = self.game.state
        outcome = self.game.play(move)
        has_won = outcome.accepted and self.game.won
        if outcome.accepted:
            self._best_before = self.best
            self._save.record(str(move))
            self._note_position()
        if has_won:
            self._note_win()
        self.events.emit(Moved(move) if outcome.accepted else Refused(outcome.obstacle))
        for event in self.kind.events(self.rules, Attempt(before, move, outcome, self.game.state)):
            self.events.emit(event)
        if has_won:
            self.events.emit(Won())
        return outcome

    def _note_position(self) -> None:
        is_underway = self.game.can_undo and not self.game.won
        self.profile.progress.note_position(self.puzzle.id, self.fingerprint, self.mode, is_underway)
        left = self.kind.left_over(self.rules, self.game.state)
        if left is not None and is_underway and self.game.stuck and not self.was_shown:
            self.profile.progress.note_loss(self.fingerprint, self.mode, left)

    def _note_win(self) -> None:
        if self.kind.chains and not self.knows_chains:
            self.profile.progress.note_lesson(_CHAINS_LESSON)
        if not self.was_shown:
            self.profile.progress.note_win(self.fingerprint, self.mode, self.game.score, self.stars)
