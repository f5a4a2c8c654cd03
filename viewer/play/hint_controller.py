"""Hints and the coach. All advice comes from the solver."""

from collections.abc import Callable
from typing import Any

from burrwood.engine.search import Hint
from burrwood.models.i18n import _, _n
from burrwood.models.play.hints import HintLadder, HintStep
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.play.searches import Searches
from burrwood.viewer.ui import keys, theme
from burrwood.viewer.ui.widgets import Button, Message

_PATIENCE = 0.25  # seconds of searching before progress is shown
_COACH_SECONDS = 10.0


class HintController:
    """Each ask gives away a little more: the piece, then the move, and then it is played."""

    def __init__(self, context: PlayContext, controller: Controller) -> None:
        self._context, self.controller = context, controller
        self._ladder = HintLadder(context.session)
        self.searches = Searches()
        self._verdict: Hint[Any] | None = None  # the coach's, on `_watched`
        self._watched: object = None
        self.is_consulting = False  # the coach waits for this, as they share a solver
        context.events.listen(PositionShown, lambda _event: self.forget())

    @property
    def advised(self) -> Any:
        """The move to draw."""
        hint = self._ladder.hint
        return hint.move if hint and self._ladder.step is not HintStep.NUDGE else None

    def forget(self) -> None:
        self.searches.cancel()
        self._ladder.reset()
        self._verdict = self._watched = None
        self.is_consulting = False

    def consult(self, then: Callable[[Hint[Any]], object]) -> None:
        def answer(hint: Hint[Any]) -> None:
            self.is_consulting = False
            then(hint)

        self.searches.cancel()
        self._watched, self.is_consulting = None, True
        self.searches.ask(self._ladder.search(), answer)

    def ask(self) -> None:
        self._ladder.ask()
        self._context.meet(None)
        if self._ladder.hint and not self._ladder.needs_search:
            self._reveal(self._ladder.hint)
        elif not self.is_consulting:
            self.consult(self._reveal)

    def follow(self, hint: Hint[Any]) -> None:
        if hint.status == "undo":
            self._context.go_to(self._context.game.played - hint.undo)
        else:
            self.controller.point_out(hint.move)
            self.controller.aim(hint.move)
            self._context.act(hint.move)
            self._context.meet(None)

    def advance(self) -> None:
        self.searches.deliver()
        game, move = self._context.game, self.controller.considered
        if self.controller.coached and self._watched != (game.state, move) and not self.is_consulting:
            self.searches.cancel()
            self._watched, self._verdict = (game.state, move), None
            self.searches.ask(
                self._ladder.search(after=move),
                lambda verdict: setattr(self, "_verdict", verdict),
                _COACH_SECONDS,
            )
        self.controller.is_losing = self._foresees_loss

    def message(self) -> Message | None:
        budget, move = self.searches.budget, self.controller.considered
        if budget and budget.elapsed > _PATIENCE:
            text = _("Searching: {count} positions so far…", count=budget.visited)
            return Message(text, theme.ADVICE, "hint")
        if move:
            return self._mark(move) if self.controller.coached else None
        if self._ladder.hint:
            return self.tell(self._ladder.hint)
        return self.tell(self._verdict) if self._verdict and self._foresees_loss else None

    @property
    def _foresees_loss(self) -> bool:
        """A verdict with a proof is a loss, even where the way back is unknown."""
        return bool(self.controller.coached and self._verdict and self._verdict.proof)

    def tell(self, hint: Hint[Any]) -> Message:
        is_whole = self._ladder.step is not HintStep.NUDGE
        text = self._context.messages.advice(hint, whole=is_whole)
        if hint.status == "move":
            label = _("Play it") if is_whole else _("Show the move")
            more = Button("more hint", keys.with_key(label, "hint"), self.ask)
            return Message(text, theme.ADVICE, "hint", [more])
        if hint.status == "undo":
            label = _n("Undo {count} jump", "Undo {count} jumps", hint.undo)
            return Message(
                text, theme.WARNING, "blocked", [Button("go back", label, lambda: self.follow(hint), "undo")]
            )
        return Message(text, theme.WARNING, "info")

    def _mark(self, move: Any) -> Message | None:
        if not self._verdict:
            return None
        jump = self._context.messages.preview(move)
        if self._verdict.status in ("move", "won"):
            return Message(f"{jump} " + _("Safe: you can still win."), theme.CHOSEN, "check")
        if not self._foresees_loss:
            return Message(f"{jump} " + _("The coach could not tell in time."), theme.TEXT, "info")
        return Message(f"{jump} " + _("Losing: after it you cannot win."), theme.WARNING, "blocked")

    def _reveal(self, hint: Hint[Any]) -> None:
        self._ladder.answer(hint)
        if self._ladder.step is HintStep.PLAY:
            self.follow(hint)
        elif hint.status == "move":
            self.controller.point_out(hint.move)
            if self.advised:
                self.controller.aim(hint.move)
