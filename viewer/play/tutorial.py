"""Lessons and tips, which teach the game and then keep quiet. Neither ever forbids a move."""

from collections import Counter

from burrwood.models.events import Event, Moved
from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller, Step
from burrwood.viewer.play.events import PositionShown, Selected, ViewTurned
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Message

# A player who has done one of these early is not asked to do it again. Other events count only
# while their step is showing.
_LASTING_EVENTS = (ViewTurned, Selected)

MOVES_TO_LEARN = 3
"""How many moves the player makes after seeing a tip before it is taken as learnt."""


class Tutorial:
    """Shows the controller's lesson one step at a time, unless the player has had it before."""

    def __init__(self, context: PlayContext, controller: Controller) -> None:
        self._context = context
        self._progress = context.session.profile.progress
        self._name = controller.lesson_name
        is_due = self._name is not None and self._name not in self._progress.lessons
        self._steps = controller.lesson() if is_due else []
        self._steps_done = 0
        self._heard: list[Event] = []
        self.is_offered = bool(self._steps)  # This stays true after the lesson has ended.
        self.farewell: Message | None = None  # It is shown from the end of the lesson to the next move.
        context.events.listen(Event, self._hear)

    @property
    def active(self) -> bool:
        """Whether a lesson is under way."""
        return self._steps_done < len(self._steps)

    def advance(self) -> None:
        """Go past every step that the player has done since the last call."""
        if self.active:
            while self.active and self._is_done(self._steps[self._steps_done]):
                self._steps_done += 1
            if not self.active or self._context.game.won:
                self.finish()
                text = _("Now it is yours to solve. If you get stuck, ask for a hint.")
                self.farewell = Message(text, theme.CHOSEN, "check")
        self._context.is_teaching = self.active
        self._heard = list({event for event in self._heard if isinstance(event, _LASTING_EVENTS)})

    def message(self) -> Message | None:
        """Return the present step of the lesson, or None if there is none."""
        if not self.active:
            return None
        text = self._steps[self._steps_done].text()
        return Message(f"{self._steps_done + 1}/{len(self._steps)} · {text}", theme.CHOSEN, "lesson")

    def finish(self) -> None:
        """End the lesson, and record that it need not be given again."""
        self._steps_done = len(self._steps)
        if self._name:
            self._progress.note_lesson(self._name)

    def _is_done(self, step: Step) -> bool:
        return any(isinstance(event, step.awaited) and step.accepts(event) for event in self._heard)

    def _hear(self, event: Event) -> None:
        if self.active:
            self._heard.append(event)
        if isinstance(event, PositionShown):
            self.farewell = None


class Tips:
    """Hides each tip for good once the player has made a few moves after seeing it.

    A tip is a `Message` whose `tip` field names it. Those that are learnt are stored among the lessons.
    """

    def __init__(self, context: PlayContext) -> None:
        self._progress = context.session.profile.progress
        self._seen: set[str] = set()  # Since the last move.
        self._moves_after: Counter[str] = Counter()
        context.events.listen(Moved, lambda _event: self._count_move())

    def unless_learnt(self, message: Message | None) -> Message | None:
        """Return `message`, noting that it is seen, or None if it is a tip that the player has learnt."""
        if message is None or not message.tip:
            return message
        name = f"tip: {message.tip}"
        if name in self._progress.lessons:
            return None
        self._seen.add(name)
        return message

    def _count_move(self) -> None:
        self._moves_after.update(self._seen)
        for name in sorted(self._seen):
            if self._moves_after[name] == MOVES_TO_LEARN:
                self._progress.note_lesson(name)
        self._seen.clear()
