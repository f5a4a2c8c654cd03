"""The first lesson of each kind: a line at a time, until the player has done it. It forbids nothing."""

from burrwood.models import catalogue
from burrwood.models.events import Event
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import STANDARD
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller
from burrwood.viewer.play.events import PositionShown, Selected, ViewTurned
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Button, Message

_TEACHING_PUZZLES = (catalogue.INTERLOCKING[0], *catalogue.PEG_STARTS)


class Tutorial:
    def __init__(self, context: PlayContext, controller: Controller) -> None:
        self._context = context
        session = context.session
        is_due = session.puzzle.kind not in session.profile.progress.lessons
        suits = session.puzzle.id in _TEACHING_PUZZLES and session.mode == STANDARD
        self._steps = controller.lesson() if is_due and suits else []
        self._done = 0
        self._seen: set[type[Event]] = set()
        context.events.listen(Event, lambda event: self._seen.add(type(event)))
        self.is_offered = bool(self._steps)
        self.farewell: Message | None = None  # until the next move
        context.events.listen(PositionShown, lambda _event: setattr(self, "farewell", None))

    @property
    def active(self) -> bool:
        return self._done < len(self._steps)

    def advance(self) -> None:
        if self.active:
            while self.active and self._steps[self._done].awaited in self._seen:
                self._done += 1
            if not self.active or self._context.game.won:
                self._finish()
                self.farewell = Message(
                    _("Now it is yours to solve. If you get stuck, ask for a hint."), theme.CHOSEN, "check"
                )
        self._context.is_teaching = self.active
        # Turning and selecting stay done; the rest count only when their line is showing.
        self._seen &= {ViewTurned, Selected}

    def message(self) -> Message | None:
        if not self.active:
            return None
        text = f"{self._done + 1}/{len(self._steps)} · {self._steps[self._done].text()}"
        return Message(text, theme.CHOSEN, "lesson", [Button("skip", _("Skip lesson"), self._finish)])

    def _finish(self) -> None:
        self._done = len(self._steps)
        self._context.session.profile.progress.note_lesson(self._context.session.puzzle.kind)
