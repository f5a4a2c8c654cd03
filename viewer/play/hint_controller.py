"""Hints and the coach, in the window. All their advice comes from the solver."""

from collections.abc import Callable

from burrwood.engine.rules import Unscored
from burrwood.engine.search import Hint
from burrwood.models.i18n import _
from burrwood.models.play.hints import HintLadder, HintStep
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_SECONDS_BEFORE_PROGRESS = 0.25
_COACH_SECONDS = 10.0


class HintController:
    """Runs the searches for hints and for the coach, and puts their answers on the screen.

    Each request for a hint gives away a little more: first the piece, then the move, and then it is played.
    """

    def __init__(self, context: PlayContext, controller: Controller) -> None:
        self.controller = controller
        self._searches = context.background.sibling()
        self.is_consulting = False  # Whether a hint is being sought. The coach waits, as they share a solver.
        self._context = context
        self._ladder = HintLadder(context.session)
        self._coached: object = None  # The state and the move that the coach was last asked about.
        self._verdict: Hint[object] | None = None  # The coach's answer.
        context.events.listen(PositionShown, lambda _event: self.forget())

    @property
    def advised(self) -> object:
        """The move that the hint shows, or None if it shows none yet."""
        hint = self._ladder.hint
        return hint.move if hint and self._ladder.step is not HintStep.NUDGE else None

    def ask(self) -> None:
        """Give the next stage of the hint, now or when the search answers."""
        self._ladder.ask()
        self._context.meet(None)
        if self._ladder.hint and not self._ladder.needs_search:
            self._reveal(self._ladder.hint)
        elif not self.is_consulting:
            self.consult(self._reveal)

    def consult(self, then: Callable[[Hint[object]], object]) -> None:
        """Search for the best move. Call `then` with the answer when it comes."""

        def answer(hint: Hint[object]) -> None:
            self.is_consulting = False
            then(hint)

        self._searches.cancel()
        self._coached = None
        self.is_consulting = True
        self._searches.start(self._ladder.search(), answer)

    def follow(self, hint: Hint[object]) -> None:
        """Do what a hint says: play its move, or undo as far as it advises."""
        if hint.status == "undo":
            self._context.go_to(self._context.game.played - hint.undo)
        else:
            self.controller.point_out(hint.move)
            self.controller.aim(hint.move)
            self._context.act(hint.move)
            self._context.meet(None)

    def forget(self) -> None:
        """Cancel any search, and take the hint and the coach's verdict off the screen."""
        self._searches.cancel()
        self._ladder.reset()
        self._coached = None
        self._verdict = None
        self.is_consulting = False

    def advance(self) -> None:
        """Ask the coach about any new position or move."""
        move = self.controller.considered
        question = self._context.game.state, move
        is_coaching = self.controller.coached and not self.controller.is_editing
        if is_coaching and self._coached != question and not self.is_consulting:
            self._searches.cancel()
            self._coached = question
            self._verdict = None
            self._searches.start(
                self._ladder.search(after=move, for_coach=True), self._take_verdict, _COACH_SECONDS
            )
        self.controller.is_losing = self._foresees_loss

    def button(self, action: Action) -> Button:
        """Return the Hint button, whose label says what the next press will give."""
        hint = self._ladder.hint
        if hint is None or hint.status != "move":
            return Button("hint", _("Hint"), action, "hint")
        label = _("Show the move") if self._ladder.step is HintStep.NUDGE else _("Play it")
        if isinstance(hint.move, Unscored):
            label = _("Turn it for me")
        return Button("hint", label, action, "hint", primary=True)

    def message(self) -> Message | None:
        """Return the progress of a long search, the coach's verdict or the hint, if there is any."""
        budget = self._searches.budget
        if budget and budget.elapsed > _SECONDS_BEFORE_PROGRESS:
            text = _("Searching: {count} positions so far…", count=budget.visited)
            return Message(text, theme.ADVICE, "hint")
        if move := self.controller.considered:
            return self._judgement(move) if self.controller.coached else None
        if self._ladder.hint:
            return self.describe(self._ladder.hint)
        if not (self._verdict and self._foresees_loss):
            return None
        if self._verdict.move:  # The coach only warns. Which piece is wrong is for a hint to say.
            return Message(self._context.messages.no_solution(self._verdict.proof), theme.WARNING, "blocked")
        return self.describe(self._verdict)

    def describe(self, hint: Hint[object]) -> Message:
        """Return `hint` in words, giving away no more than the player has asked for."""
        text = self._context.messages.advice(hint, whole=self._ladder.step is not HintStep.NUDGE)
        if hint.status == "move":
            return Message(text, theme.ADVICE, "hint")
        if hint.status == "undo":
            label = self._context.messages.undo_label(hint.undo)
            go_back = Button("go back", label, lambda: self.follow(hint), "undo")
            return Message(text, theme.WARNING, "blocked", [go_back])
        return Message(text, theme.WARNING, "info")

    @property
    def _foresees_loss(self) -> bool:
        """A verdict with a proof is a loss, even where the way back is unknown."""
        return bool(self.controller.coached and self._verdict and self._verdict.proof)

    def _take_verdict(self, verdict: Hint[object]) -> None:
        self._verdict = verdict

    def _judgement(self, move: object) -> Message | None:
        if not self._verdict:
            return None
        preview = self._context.messages.preview(move)
        if self._verdict.status in ("move", "won"):
            return Message(f"{preview} " + _("Safe: you can still win."), theme.CHOSEN, "check")
        if not self._foresees_loss:
            return Message(f"{preview} " + _("The coach could not tell in time."), theme.TEXT, "info")
        return Message(f"{preview} " + _("Losing: after it you cannot win."), theme.WARNING, "blocked")

    def _reveal(self, hint: Hint[object]) -> None:
        self._ladder.answer(hint)
        if self._ladder.step is HintStep.PLAY:
            self.follow(hint)
            if isinstance(hint.move, Unscored):  # A piece that has been turned goes on to show its place.
                self.ask()
        elif hint.status == "move":
            self.controller.point_out(hint.move)
            if self.advised:
                self.controller.aim(hint.move)
