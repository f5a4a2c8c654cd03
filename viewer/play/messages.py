"""The engine's data in words and as JSON. Each kind of puzzle fills in its own part."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from burrwood.engine import BadMove
from burrwood.engine.game import HistoryEnd
from burrwood.engine.search import Hint, Proof
from burrwood.models.i18n import N_, _, _n
from burrwood.models.kinds.registry import has_par
from burrwood.models.text import plain_text

if TYPE_CHECKING:
    from burrwood.models.play.session import Session

_PROOFS = {
    Proof.EXHAUSTED: N_("Every way on has been searched."),
    Proof.TABLE: N_("It is not among the positions that can be won, which are all known."),
    Proof.COLOURS: N_("A count of the pegs along the diagonals proves that no jumps can leave just one."),
    Proof.PAGODA: N_("The pegs are spread too thinly ever to come together."),
    Proof.OVERLAP: N_("Its pieces would overlap at +10."),
}


class Messages(ABC):
    """The texts and the JSON of one puzzle in one mode."""

    def __init__(self, rules: Any) -> None:
        self._rules = rules

    @abstractmethod
    def goal(self) -> str: ...

    @abstractmethod
    def size(self) -> str:
        """Such as "3 pieces"."""

    @abstractmethod
    def notation(self) -> str:
        """How to type a move."""

    @abstractmethod
    def picture(self) -> str:
        """The puzzle drawn in characters."""

    @abstractmethod
    def position(self, state: Any) -> str: ...

    @abstractmethod
    def tally(self, score: int) -> str:
        """What a win took."""

    @abstractmethod
    def victory(self) -> str: ...

    @abstractmethod
    def move(self, move: Any) -> str:
        """A move as an instruction."""

    def preview(self, move: Any) -> str:
        """A move that awaits confirmation."""
        return self.move(move)

    @abstractmethod
    def brief(self, move: Any) -> str:
        """A move in a list."""

    @abstractmethod
    def nudge(self, move: Any) -> str:
        """The least that a hint can say of a move."""

    @abstractmethod
    def rule_broken(self, obstacle: Any) -> str: ...

    @abstractmethod
    def puzzle_data(self) -> dict[str, object]: ...

    @abstractmethod
    def state_data(self, state: Any) -> dict[str, object]: ...

    @abstractmethod
    def hint_data(self, hint: Hint[Any]) -> dict[str, object]: ...

    def blockers(self, obstacle: object) -> list[int]:
        return []

    def obstacle(self, obstacle: object) -> str:
        if obstacle is HistoryEnd.NOTHING_TO_UNDO:
            return _("There is nothing to undo.")
        if obstacle is HistoryEnd.NOTHING_TO_REDO:
            return _("There is nothing to redo.")
        return self.rule_broken(obstacle)

    def bad_move(self, error: BadMove) -> str:
        return _('"{text}" is not a move.', text=plain_text(error.text[:40])) + " " + self.notation()

    def stuck(self, state: Any) -> str:
        return _("Nothing can move.")

    def no_assembly(self, proof: Proof | None) -> str:
        return _("Assembly is not offered, as this puzzle cannot be put together from +10.") + because(proof)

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

    def advice(self, hint: Hint[Any], whole: bool = True) -> str:
        """A hint in words: the `whole` move, or only a nudge toward it."""
        if hint.status == "move":
            advice = self.move(hint.move) if whole else self.nudge(hint.move)
            if hint.remaining is None or not has_par(self._rules):
                return advice
            if hint.exact:
                return f"{advice} " + _n(
                    "The shortest win takes {count} more move.",
                    "The shortest win takes {count} more moves.",
                    hint.remaining,
                )
            return f"{advice} " + _n(
                "It can be won in {count} more move.", "It can be won in {count} more moves.", hint.remaining
            )
        if hint.status == "undo":
            return _n(
                "This game can no longer be won. Undo {count} jump to get back on course.",
                "This game can no longer be won. Undo {count} jumps to get back on course.",
                hint.undo,
            )
        if hint.status == "unsolvable":
            return lost_from_start(hint.proof)
        return _("The puzzle is solved.") if hint.status == "won" else no_solution(hint.proof)


def because(proof: Proof | None) -> str:
    return " " + _(_PROOFS[proof]) if proof else ""


def lost_from_start(proof: Proof | None) -> str:
    return _("This puzzle cannot be won from its start.") + because(proof)


def no_solution(proof: Proof | None) -> str:
    """Why a search gave no win: a loss always has a proof, so without one it ran out of time."""
    if proof:
        return _("This position cannot be won.") + because(proof)
    return _("The search reached its limit, so the answer is unknown.")
