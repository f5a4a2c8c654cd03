"""Shows a game move by move, with pause, single steps and a choice of speed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from burrwood.engine.search import Hint
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.play.hint_controller import HintController
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button, Message

_SPEEDS = (1.0, 2.0, 4.0, 0.5)
_SECONDS_BETWEEN_MOVES = 0.9


class Playback:
    """Plays the solver's moves for Show me, or redoes the player's own for Replay.

    Any move that the player makes stops it. It makes none while `is_covered` says that a dialog is open.
    """

    def __init__(self, context: PlayContext, hints: HintController, is_covered: Callable[[], bool]) -> None:
        self.active = False
        self._context = context
        self._hints = hints
        self._is_covered = is_covered
        self._is_paused = False
        self._is_held = False
        self._is_replaying = False
        self._is_making_move = False
        self._speed = _SPEEDS[0]
        self._wait = 0.0  # The seconds until the next move, at normal speed.
        self._steps_asked = 0
        self._caption: Callable[[], str] = str  # It is worded when shown, as directions follow the camera.
        context.events.listen(PositionShown, lambda _event: self._stop_if_player_moved())

    @property
    def pace(self) -> float:
        """How many times faster than usual the pieces should move."""
        return self._speed if self.active else 1.0

    @property
    def due_in(self) -> float | None:
        """The seconds until the next move, or None if none is coming."""
        if not self.active or self._is_held or self._hints.is_consulting:
            return None
        if self._steps_asked:
            return 0
        return None if self._is_paused else max(0.0, self._wait / self._speed)

    def show_solution(self) -> None:
        """Start to play the solver's moves from the present position."""
        self._start(replaying=False)

    def replay(self) -> None:
        """Go back to the start, and begin to redo the player's moves."""
        self._context.go_to(0)
        self._start(replaying=True)

    def stop(self) -> None:
        """Give the game back to the player."""
        if self.active:
            self._hints.forget()
        self.active = False

    def advance(self, seconds: float) -> None:
        """Let time pass, and make the next move if it is due."""
        was_held = self._is_held
        self._is_held = self._is_covered()
        if not self.active or self._is_held or self._hints.is_consulting:
            return
        if not (was_held or self._is_paused or self._context.motion.moving):
            self._wait -= seconds * self._speed
        if self._steps_asked or (not self._is_paused and self._wait <= 0):
            self._steps_asked = max(0, self._steps_asked - 1)
            self._step_on()

    def commands(self) -> dict[str, Action]:
        """Return the commands that control it, of which there are none unless it is active."""
        if not self.active:
            return {}
        return {
            "pause": self._toggle_pause,
            "step back": self._step_back,
            "step on": self._ask_step,
            "speed": self._next_speed,
            "cancel": self.stop,
        }

    def buttons(self) -> list[Button]:
        """Return the buttons that control it while it is active."""
        return [
            Button("step back", "", self._step_back if self._context.game.can_undo else None, "back"),
            Button("pause", "", self._toggle_pause, "play" if self._is_paused else "pause"),
            Button("step on", "", self._ask_step, "forward"),
            Button("speed", "½×" if self._speed < 1 else f"{self._speed:g}×", self._next_speed),
            Button("take over", _("Take over"), self.stop, primary=True),
        ]

    def message(self) -> Message:
        """Return the move that is being shown, in words."""
        caption = self._caption()
        if self._is_paused:
            return Message(f"{_('Paused.')} {caption}".strip(), icon="pause")
        doing = _("Replaying your game.") if self._is_replaying else _("Showing a way to win.")
        return Message(caption or doing, icon="play")

    def _start(self, replaying: bool) -> None:
        self._hints.forget()
        self._context.meet(None)
        self.active = True
        self._is_paused = False
        self._is_replaying = replaying
        self._wait = _SECONDS_BETWEEN_MOVES if replaying else 0.0
        self._steps_asked = 0
        self._caption = str

    def _toggle_pause(self) -> None:
        self._is_paused = not self._is_paused

    def _next_speed(self) -> None:
        self._speed = _SPEEDS[(_SPEEDS.index(self._speed) + 1) % len(_SPEEDS)]

    def _ask_step(self) -> None:
        """Steps are counted, because the search for the last one may not have answered yet."""
        self._is_paused = True
        self._steps_asked += 1

    def _step_back(self) -> None:
        self._is_paused = True
        self._steps_asked = 0
        game = self._context.game
        if game.can_undo:
            self._make_move(lambda: self._context.act("undo"))
            self._hints.controller.point_out(game.history[game.played])
            self._caption = str

    def _step_on(self) -> None:
        self._wait = _SECONDS_BETWEEN_MOVES
        if not self._is_replaying:
            self._hints.consult(self._follow)
            return
        game = self._context.game
        self._caption = (
            partial(self._context.messages.move, game.history[game.played]) if game.can_redo else str
        )
        self._make_move(lambda: self._context.act("redo"))
        self.active = game.can_redo

    def _follow(self, hint: Hint[Any]) -> None:
        if self._is_covered():  # It is asked for again once the dialog has closed.
            return
        context = self._context
        if hint.status in ("move", "undo"):
            context.session.note_shown()
            messages = context.messages
            self._caption = partial(messages.move, hint.move) if hint.move else partial(messages.advice, hint)
            self._make_move(lambda: self._hints.follow(hint))
            self.active = not context.game.won
        else:
            self.active = False
            context.remark = self._hints.describe(hint)

    def _make_move(self, action: Action) -> None:
        self._is_making_move = True
        action()
        self._is_making_move = False

    def _stop_if_player_moved(self) -> None:
        if not self._is_making_move:
            self.active = False
