"""The dialog about the puzzle on the table: its idea or comment, its levels, and its share code."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from burrwood.engine.search import Budget, GaveUp
from burrwood.models import Puzzle, catalogue
from burrwood.models.generation.kept_puzzles import code_of
from burrwood.models.i18n import _
from burrwood.models.kinds.interlock.hand_level import hand_level_notice
from burrwood.models.kinds.registry import fingerprint, first_mode, kind_of
from burrwood.models.text import plain_text
from burrwood.viewer.kinds.registry import messages_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.general import Reading
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import DIALOG_PADDING, Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Grid, Item, Label, Padding, button_bar, note
from burrwood.viewer.ui.widgets import Button

if TYPE_CHECKING:  # They are slow to load.
    from burrwood.models.api.analysing import Analysis
    from burrwood.models.problems.level_range import LevelRange

_WIDTH = 620
_ROOM = _WIDTH - 2 * DIALOG_PADDING
_MOST_LINES = 6  # of a comment; a longer one has a dialog of its own
_MOST_CHARACTERS = 2000  # This is more than those lines can hold.
_ANALYSIS_SECONDS = 10.0


class AboutDialog(Dialog):
    """The figures are worked out on another thread, and appear when they are known."""

    def __init__(
        self, host: Host, puzzle: Puzzle, show_campaign: Callable[[catalogue.Campaign], object]
    ) -> None:
        self._host = host
        self._puzzle = puzzle
        self._show_campaign = show_campaign
        self._code = code_of(puzzle)
        self._is_copied = False
        self._pieces = kind_of(puzzle.rules).pieces(puzzle.rules)
        self._analysis: Analysis | None = None
        self._queue = host.jobs.queue(self)
        if self._pieces:
            self._queue.start(self._analyse, partial(setattr, self, "_analysis"), _ANALYSIS_SECONDS)
        self._range: LevelRange | None = None
        if puzzle.origin:  # It has a queue of its own, as the search for par may take all its time.
            self._queue.sibling().start(self._count, partial(setattr, self, "_range"), _ANALYSIS_SECONDS)

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the text, the figures, any note on the level in the hand, and the buttons."""
        lines = self._text_lines()
        analysis = self._analysis
        notice = hand_level_notice(analysis.level, analysis.hand_level) if analysis else None
        remark = notice or ""
        if self._code:
            remark += " " + _(
                "Anyone who enters the code {code} under New puzzle gets the same puzzle.", code=self._code
            )
        buttons = self._buttons(len(lines) > _MOST_LINES, bool(notice))
        body = Column(
            Column(*map(Label, lines[:_MOST_LINES])),
            self._figures(bool(notice)) if self._pieces else None,
            Label(self._range.describe()) if self._range else None,
            note(remark) if remark else None,
            button_bar(buttons) if buttons else None,
            gap=16,
        )
        dialog_panel(ui, catalogue.title(self._puzzle), _WIDTH, body, close)

    def _text_lines(self) -> list[str]:
        """Return the first lines of the designer's comment, or else the puzzle's idea or its goal."""
        puzzle = self._puzzle
        text = puzzle.comment.strip()[:_MOST_CHARACTERS]
        if not text:
            messages = messages_for(puzzle.rules)
            text = f"{messages.size()}. {messages.goal()}"
            # An idea gives the solution away, so it waits for a win.
            solved = self._host.profile.progress.solved
            if puzzle.id in catalogue.IDEAS and (fingerprint(puzzle), first_mode(puzzle)) in solved:
                text = _(catalogue.IDEAS[puzzle.id])
        paragraphs = (plain_text(paragraph) for paragraph in text.splitlines())
        return [line for paragraph in paragraphs for line in theme.wrapped(paragraph, theme.BODY, _ROOM)]

    def _figures(self, is_lower_in_hand: bool) -> Item:
        assert self._pieces
        analysis = self._analysis
        figures = [
            (_("Pieces"), len(self._pieces.shapes), ""),
            (_("Level"), analysis and analysis.level, _("The fewest moves that free the first piece.")),
            (_("Par"), analysis and analysis.par, _("Par is the fewest moves that can win.")),
        ]
        if analysis and is_lower_in_hand:
            figures.append((_("Level in the hand"), analysis.hand_level, ""))
        unknown = "· · ·" if self._queue.is_busy else "?"
        cells = [
            partial(_figure, f"figure {number}", label, str(value or unknown), tip)
            for number, (label, value, tip) in enumerate(figures, 1)
        ]
        return Grid(cells, len(cells), 66)

    def _buttons(self, has_more_text: bool, is_lower_in_hand: bool) -> list[Button]:
        host = self._host
        buttons = []
        if has_more_text:
            reading = partial(Reading, catalogue.title(self._puzzle), self._puzzle.comment)
            buttons.append(Button("read all", _("Read it all"), lambda: host.show(reading()), "list"))
        if browse := host.commands().get("solutions"):
            buttons.append(Button("solutions", _("Solutions"), browse, "gallery"))
        if self._code:
            label, icon = (_("Copied"), "check") if self._is_copied else (_("Copy the code"), "copy")
            buttons.append(Button("copy code", label, self._copy_code, icon))
        if is_lower_in_hand:
            go = partial(self._show_campaign, catalogue.IN_THE_HAND)
            buttons.append(Button("in the hand", _("See “In the hand”"), go, "lesson"))
        return buttons

    def _copy_code(self) -> None:
        self._host.copy(self._code or "")
        self._is_copied = True

    def _analyse(self, budget: Budget) -> "Analysis | None":
        from burrwood.models.api.analysing import analyse  # It is slow to load.

        try:
            return analyse(self._puzzle, budget=budget)
        except GaveUp:
            return None

    def _count(self, budget: Budget) -> "LevelRange | None":
        from burrwood.models.problems.level_range import level_range  # It is slow to load.

        return level_range(self._puzzle, budget)


def _figure(name: str, label: str, value: str, tip: str, ui: Canvas, rect: Rect) -> None:
    lines = Column(
        Label(value, theme.LARGE_HEADING, theme.BRASS, 0.5, height=32),
        Label(label, theme.SMALL, theme.MUTED, 0.5, height=20),
    )
    Box(lines, padding=Padding(top=8), colour=theme.PRESSED).build(ui, rect)
    ui.control(name, rect, tip=tip)
