"""The card that is shown after a win, on which the stars arrive one by one with the notes of a chord."""

import math
from collections.abc import Sequence

from burrwood.models import catalogue
from burrwood.models.events import StateChanged, Won
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.registry import first_mode
from burrwood.models.storage.progress import Star
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import SoundMade
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.sound.sounds import Effect, Sound
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Canvas
from burrwood.viewer.ui.layout import Box, Column, Drawn, Item, Label, Padding, Row, Space, button_row
from burrwood.viewer.ui.theme import Font
from burrwood.viewer.ui.widgets import Button

# By the names of the members of `Star`.
_STAR_LABELS = {
    "SOLVED": N_("Solved"),
    "NO_HINTS": N_("No hints"),
    "PAR": N_("Fewest moves"),
    "CHAINS": N_("Fewest chains"),
}

_FIRST_STAR_SECONDS = 0.25
_SECONDS_BETWEEN_STARS = 0.32
_ARRIVAL_SECONDS = 0.55

_USUAL_WIDTH = 440
_PADDING = 16
_STAR_SIZE = 46
_STAR_SPACING = 118
_STARS_Y, _LABELS_Y = 20, 57  # From the top of their row.
_SPARKS = 10


class Victory:
    """Times and draws the stars. A win that is resumed or redone shows them without a celebration."""

    def __init__(self, context: PlayContext) -> None:
        self._context = context
        self._seconds = math.inf  # Since the card appeared, or infinity if there is nothing to celebrate.
        self._has_appeared = context.game.won
        self._notes_played = 0
        context.events.listen(StateChanged, lambda _event: self._reset(celebrate=False))
        context.events.listen(Won, lambda _event: self._reset(celebrate=True))

    @property
    def is_showing(self) -> bool:
        """Whether the card is in sight. It waits for the winning move to finish."""
        return self._context.game.won and (self._has_appeared or not self._context.motion.moving)

    @property
    def is_animating(self) -> bool:
        """Whether stars are still arriving."""
        return math.isfinite(self._seconds)

    def advance(self, seconds: float) -> None:
        """Let time pass, and sound the note of each star that arrives."""
        if not self.is_showing:
            return
        if self._has_appeared:  # The time before this frame belongs to the winning move.
            self._seconds += seconds
        self._has_appeared = True
        if not self.is_animating:
            return
        count = len(self._context.session.stars)
        if not count:
            self._finish(Sound(Effect.NOTE, strength=0.7))
        elif self._context.settings.reduce_motion:
            self._finish(Sound(Effect.CHORD))
        else:
            self._play_notes(count)

    def size(self, buttons: Sequence[Button], room: float) -> tuple[float, float]:
        """Return the width and the height of the card. It is no wider than `room` unless it has to be."""
        title = theme.LARGE_HEADING.width(self._context.messages.victory())
        width = max(min(_USUAL_WIDTH, room), max(title, widgets.row_width(buttons)) + 2 * _PADDING)
        return width, self._contents(buttons, width).height(width)

    def build(self, ui: Canvas, rect: Rect, buttons: Sequence[Button]) -> None:
        """Add the card, in a `rect` of the size that `size` gave."""
        ui.panel(rect, radius=16)
        ui.box(rect, theme.faded(theme.BRASS, 0.75), 16, outline=1.5)
        self._contents(buttons, rect.width).build(ui, rect)

    def _contents(self, buttons: Sequence[Button], width: float) -> Item:
        context = self._context
        session = context.session

        def lines(text: str, font: Font, colour: Colour) -> Item:
            balanced = theme.balanced(text, font, width - 2 * _PADDING)
            return Column(*(Label(line, font, colour, align=0.5) for line in balanced))

        # An idea tells how the puzzle is solved from its usual start, so this is where it is first seen.
        idea = catalogue.IDEAS.get(session.puzzle.id) if session.mode == first_mode(session.puzzle) else None
        return Column(
            Label(context.messages.victory(), theme.LARGE_HEADING, theme.BRASS, align=0.5, height=56),
            Box(lines(_(idea), theme.BODY, theme.TEXT), padding=Padding(top=-10, bottom=12))
            if idea
            else None,
            Drawn(self._draw_stars, 72),
            lines(context.messages.verdict(session), theme.SMALL, theme.MUTED),
            Space(10),
            Row(Space(), button_row(buttons), Space()),
            Space(14),
        )

    def _draw_stars(self, ui: Canvas, rect: Rect) -> None:
        session = self._context.session
        possible = session.possible_stars
        earned = [star for star in possible if star in session.stars]
        for index, star in enumerate(possible):
            x = rect.centre[0] + (index - (len(possible) - 1) / 2) * _STAR_SPACING
            age = self._seconds - _arrival_time(earned.index(star)) if star in earned else -1
            _add_star(ui, star, x, rect.y, min(age / _ARRIVAL_SECONDS, 1))

    def _reset(self, celebrate: bool) -> None:
        self._seconds = 0.0 if celebrate else math.inf
        self._has_appeared = False
        self._notes_played = 0

    def _play_notes(self, count: int) -> None:
        """Each star brings a higher note, and the last brings the whole chord."""
        arrived = sum(self._seconds >= _arrival_time(order) for order in range(count))
        if arrived > self._notes_played:
            self._notes_played = arrived
            sound = Sound(Effect.CHORD) if arrived == count else Sound(Effect.NOTE, note=arrived - 1)
            self._context.events.emit(SoundMade(sound))
        if self._seconds >= _arrival_time(count - 1) + _ARRIVAL_SECONDS:
            self._seconds = math.inf

    def _finish(self, sound: Sound) -> None:
        self._seconds = math.inf
        self._context.events.emit(SoundMade(sound))


def _arrival_time(order: int) -> float:
    return _FIRST_STAR_SECONDS + order * _SECONDS_BETWEEN_STARS


def _add_star(ui: Canvas, star: Star, x: float, top: float, progress: float) -> None:
    """Paint a star and its label. `progress` is negative before it arrives, and 1 once it has settled."""
    y = top + _STARS_Y
    has_arrived = progress >= 0
    label = _(_STAR_LABELS[star.name])
    ink = theme.TEXT if has_arrived else theme.faded(theme.MUTED, 0.7)
    ui.text(label, x, top + _LABELS_Y, theme.SMALL_BOLD, ink, align=0.5)
    if not has_arrived:
        ui.icon("big star", x, y, theme.EDGE, _STAR_SIZE)
        return
    # It lands large, shrinks into its place and throws a ring of sparks.
    left = (1 - progress) ** 3
    size = 2 * round(_STAR_SIZE * (1 + 0.4 * left) / 2)
    ui.icon("big star", x, y, theme.BRIGHT_BRASS, size)
    if progress < 1:
        reach = _STAR_SIZE * (0.9 - 0.35 * left)
        colour = theme.faded(theme.ADVICE, 1 - progress)
        for spark in range(_SPARKS):
            angle = 2 * math.pi * (spark + 0.5) / _SPARKS
            centre = Rect(x + reach * math.sin(angle), y + 0.66 * reach * math.cos(angle), 0, 0)
            ui.box(centre.inset(-2.5), colour, 2.5)
