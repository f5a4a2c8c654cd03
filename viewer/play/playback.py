"""Showing a game move by move, with pause, steps and speed."""

from typing import Any

from burrwood.engine.search import Hint
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.play.hint_controller import HintController
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message


class Playback:
    """Plays the solver's moves, or redoes the player's own, at a pace that can be followed."""

    SPEEDS = (1.0, 2.0, 4.0, 0.5)
    _REST = 0.9  # seconds between moves

    def __init__(self, context: PlayContext, hints: HintController) -> None:
        self._context, self._hints = context, hints
        self.active = self._paused = self._replaying = self._moving_it = False
        self._speed = self._wait = 1.0
        self._caption, self._steps_asked = "", 0
        context.events.listen(PositionShown, lambda _event: self._taken_over())

    @property
    def pace(self) -> float:
        return self._speed if self.active else 1.0

    @property
    def due_in(self) -> float | None:
        if self.active and self._steps_asked:
            return 0
        return max(0.0, self._wait / self._speed) if self.active and not self._paused else None

    def show_solution(self) -> None:
        self._start(replaying=False)

    def replay(self) -> None:
        self._context.go_to(0)
        self._start(replaying=True)

    def stop(self) -> None:
        if self.active:
            self._hints.forget()
        self.active = False

    def advance(self, seconds: float) -> None:
        if not self.active or self._hints.is_consulting:
            return
        if not self._paused and not self._context.motion.moving:
            self._wait -= seconds * self._speed
        if self._steps_asked or (not self._paused and self._wait <= 0):
            self._steps_asked = max(0, self._steps_asked - 1)
            self._step_on()

    def commands(self) -> dict[str, Action]:
        if not self.active:
            return {}
        return {
            "pause": lambda: setattr(self, "_paused", not self._paused),
            "step back": self._step_back,
            "step on": self._ask_step,
            "speed": lambda: setattr(self, "_speed", self.SPEEDS[self.SPEEDS.index(self._speed) - 3]),
            "cancel": self.stop,
        }

    def buttons(self) -> list[Button]:
        run = self.commands()
        return [
            Button("step back", "", run["step back"] if self._context.game.can_undo else None, "back"),
            Button("pause", "", run["pause"], "play" if self._paused else "pause"),
            Button("step on", "", run["step on"], "forward"),
            Button("speed", "½×" if self._speed < 1 else f"{self._speed:g}×", run["speed"]),
            Button("take over", _("Take over"), self.stop, primary=True),
        ]

    def message(self) -> Message:
        if self._paused:
            return Message(f"{_('Paused.')} {self._caption}".strip(), icon="pause")
        doing = _("Replaying your game.") if self._replaying else _("Showing a way to win.")
        return Message(self._caption or doing, icon="play")

    def _start(self, replaying: bool) -> None:
        self._hints.forget()
        self._context.meet(None)
        self.active, self._paused, self._replaying = True, False, replaying
        self._wait = self._REST if replaying else 0.0
        self._caption, self._steps_asked = "", 0

    def _ask_step(self) -> None:
        """Counted, as the last step's search may not have answered yet."""
        self._paused, self._steps_asked = True, self._steps_asked + 1

    def _step_back(self) -> None:
        self._paused, self._steps_asked = True, 0
        if self._context.game.can_undo:
            self._move(lambda: self._context.act("undo"))
            self._hints.controller.point_out(self._context.game.history[self._context.game.played])
            self._caption = ""

    def _step_on(self) -> None:
        self._wait = self._REST
        if self._replaying:
            game = self._context.game
            self._caption = self._context.messages.move(game.history[game.played]) if game.can_redo else ""
            self._move(lambda: self._context.act("redo"))
            self.active = self._context.game.can_redo
        else:
            self._hints.consult(self._follow)

    def _follow(self, hint: Hint[Any]) -> None:
        if hint.status in ("move", "undo"):
            self._context.session.note_shown()
            self._caption = (
                self._context.messages.move(hint.move) if hint.move else self._context.messages.advice(hint)
            )
            self._move(lambda: self._hints.follow(hint))
            self.active = not self._context.game.won
        else:
            self.active = False
            self._context.remark = self._hints.tell(hint)

    def _move(self, action: Action) -> None:
        self._moving_it = True
        action()
        self._moving_it = False

    def _taken_over(self) -> None:
        self.active = self.active and self._moving_it
