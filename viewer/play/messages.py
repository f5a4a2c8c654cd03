"""Puts the engine's data into words and into JSON. Each kind of puzzle has a subclass of `Messages`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from burrwood.engine import BadMove
from burrwood.engine.game import HistoryEnd
from burrwood.engine.search import Hint, Proof, SearchProof
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.registry import has_par
from burrwood.models.text import plain_text

if TYPE_CHECKING:
    from burrwood.models.play.session import Session
    from burrwood.viewer.scene.camera import View


class Messages(ABC):
    """The texts and the JSON of one puzzle in one mode.

    The window sets `view` to a function that returns the camera's present view. Directions are then said as
    the player sees them, and otherwise in the notation.
    """

    def __init__(self, rules: Any) -> None:
        self._rules = rules
        self.view: Callable[[], View] | None = None

    @abstractmethod
    def goal(self) -> str:
        """Return a sentence that tells the player what to achieve."""

    @abstractmethod
    def size(self) -> str:
        """Return the size of the puzzle in a few words, such as "3 pieces"."""

    @abstractmethod
    def notation(self) -> str:
        """Return a sentence that explains how to type a move."""

    @abstractmethod
    def picture(self) -> str:
        """Return the puzzle drawn in characters."""

    @abstractmethod
    def position(self, state: Any) -> str:
        """Return a description of `state` for the terminal."""

    @abstractmethod
    def tally(self, score: int) -> str:
        """Return a sentence that gives a score, such as the number of moves of a win."""

    @abstractmethod
    def victory(self) -> str:
        """Return the sentence that announces a win."""

    @abstractmethod
    def move(self, move: Any) -> str:
        """Return `move` as an instruction to the player."""

    def preview(self, move: Any) -> str:
        """Return a description of a move that awaits confirmation."""
        return self.move(move)

    @abstractmethod
    def brief(self, move: Any) -> str:
        """Return a short label for `move` in the list of moves."""

    @abstractmethod
    def nudge(self, move: Any) -> str:
        """Return the first step of a hint, which says what to move but not where."""

    @abstractmethod
    def rule_broken(self, obstacle: Any) -> str:
        """Return a sentence that explains an obstacle which these rules reported."""

    @abstractmethod
    def puzzle_data(self) -> dict[str, object]:
        """Return the JSON keys that describe the puzzle."""

    @abstractmethod
    def state_data(self, state: Any) -> dict[str, object]:
        """Return the JSON keys that describe `state`."""

    def blockers(self, obstacle: object) -> list[int]:
        """Return the numbers of the pieces that `obstacle` names as being in the way."""
        return []

    def obstacle(self, obstacle: object) -> str:
        """Return a sentence that explains the obstacle of any outcome, including that of an undo or redo."""
        if obstacle is HistoryEnd.NOTHING_TO_UNDO:
            return _("There is nothing to undo.")
        if obstacle is HistoryEnd.NOTHING_TO_REDO:
            return _("There is nothing to redo.")
        if obstacle is HistoryEnd.NO_BOOKMARK:
            return _("No bookmark has been set.")
        return self.rule_broken(obstacle)

    def bad_move(self, error: BadMove) -> str:
        """Return the reply to text that is not a move."""
        return _('"{text}" is not a move.', text=plain_text(error.text[:40])) + " " + self.notation()

    def stuck(self, state: Any) -> str:
        """Return the sentence for a position in which no move is left."""
        return _("Nothing can move.")

    def no_assembly(self, proof: Proof | None) -> str:
        """Return why the puzzle cannot be played as an assembly, in a kind that has those."""
        return self.lost_from_start(proof)

    def cannot_start(self) -> str:
        """Return why the start is not a possible position, for rules of which that can be so."""
        return self.lost_from_start(None)

    def why_lost(self, proof: Proof | None) -> str:
        """Return a space and a sentence that explains `proof` under these rules, or nothing."""
        return " " + _("Every way on has been searched.") if proof is SearchProof.EXHAUSTED else ""

    def undo_label(self, count: int) -> str:
        """Return the label of a button that takes back `count` moves."""
        return _("Undo")

    def reason(self, hint: Hint[object], whole: bool) -> str:
        """Return a sentence that gives the reason for a hint, or nothing. `whole` is as for `advice`."""
        return ""

    def lost_from_start(self, proof: Proof | None) -> str:
        """Return the message for a puzzle that no undoing can make winnable."""
        return _("This puzzle cannot be won from its start.") + self.why_lost(proof)

    def no_solution(self, proof: Proof | None) -> str:
        """Return why a search found no win. A loss always has a proof, so without one it ran out of time."""
        if proof:
            return _("This position cannot be won.") + self.why_lost(proof)
        return _("The search reached its limit, so the answer is unknown.")

    def verdict(self, session: "Session") -> str:
        """Return how a won game went: the moves against par, the hints and the personal best."""
        score = session.game.score
        parts = [self.tally(score)]
        if session.par == score:
            parts.append(_("That is par, the fewest possible."))
        elif session.par is not None:
            parts.append(_("Par is {par}.", par=session.par))
        if session.was_shown:
            parts.append(_("The solution was shown: restart to do it yourself."))
        elif session.hints_used:
            parts.append(_("Hints used: {count}.", count=session.hints_used))
        else:
            parts.append(_("No hints used."))
        if session.is_new_best:
            parts.append(_("A new personal best!"))
        elif has_par(self._rules) and session.best is not None:
            parts.append(_("Your best: {best}.", best=session.best))
        return " ".join(parts)

    def advice(self, hint: Hint[object], whole: bool = True) -> str:
        """Return a hint in words. Unless `whole` is true, it only nudges the player toward the move."""
        if hint.status == "move":
            advice = self.move(hint.move) if whole else self.nudge(hint.move)
            if reason := self.reason(hint, whole):
                advice += " " + reason
            if hint.remaining is None or not has_par(self._rules):
                return advice
            if whole and hint.continues:
                advice += " " + _("That continues your last move, at no cost.")
            return f"{advice} {_moves_left(hint.remaining, hint.exact)}"
        if hint.status == "unsolvable":
            return self.lost_from_start(hint.proof)
        return _("The puzzle is solved.") if hint.status == "won" else self.no_solution(hint.proof)


def _moves_left(count: int, is_least: bool) -> str:
    """Return how long a win is from here, calling it the shortest only if that is proved."""
    if is_least:
        return _n(
            "The shortest win takes {count} more move.", "The shortest win takes {count} more moves.", count
        )
    return _n("It can be won in {count} more move.", "It can be won in {count} more moves.", count)


def best_of_losses(count: int) -> str:
    """Return a label for the least that the player has left in a lost game."""
    return _n("Best: {count} left", "Best: {count} left", count)
