"""The days of the daily puzzles: the panel with the streak and the last week, and the calendar behind it."""

import calendar
from collections.abc import Callable, Mapping, Set
from datetime import date
from functools import partial

from burrwood.models import catalogue
from burrwood.models.catalogue import dates
from burrwood.models.i18n import _, _n
from burrwood.models.play.daily_streak import ONE_DAY, streak
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Grid, Item, Label, Row, Space, button_row
from burrwood.viewer.ui.widgets import HEIGHT, Button

SolvedDays = Mapping[date, Set[str]]
"""The answer of `daily_streak.solved_days`."""

_WEEK = 7
_MOST_WEEKS = 6  # that a month touches
_CELL = 46
_PADDING = 16


def day_control(day: date) -> str:
    """Return the name of a day's button."""
    return f"day {day.isoformat()}"


def week_panel(
    ui: Canvas, rect: Rect, solved: SolvedDays, chosen: date, choose: Callable[[date], object], more: Action
) -> None:
    """Add the streak, a button for each of the last seven days, and one that calls `more`."""
    today = date.today()
    ui.box(rect, theme.EDGE, 10, outline=1)
    inside = rect.inset(_PADDING)
    earlier = Button("earlier days", _("Earlier days"), more, "day", tip=keys.tooltip("earlier days"))
    y = inside.bottom - HEIGHT
    widgets.row(ui, [earlier], inside.right - earlier.width, y)
    if not rect.meets(ui.clip):
        return

    length = streak(solved, today)
    if length:
        heading = _n("A streak of {count} day", "A streak of {count} days", length)
        ui.text(heading, inside.x, inside.y + 10, theme.HEADING, theme.BRASS)
    else:
        ui.text(_("Solve one to start a streak"), inside.x, inside.y + 10, theme.HEADING)
    ui.text(dates.format_date(chosen), inside.x, y + HEIGHT / 2, theme.SMALL, theme.MUTED)

    side = 2 * (min(inside.width / _WEEK - 8, 48) // 2)
    week = inside.trimmed(top=24, bottom=HEIGHT).place(inside.width, 22 + side)
    for index in range(_WEEK):
        day = today - (_WEEK - 1 - index) * ONE_DAY
        cell = week.cell(index, _WEEK, week.height)
        _weekday(day).build(ui, cell._replace(height=16))
        _day_button(ui, cell.place(side, side, down=1), day, solved, chosen, partial(choose, day))


class CalendarDialog(Dialog):
    """A month at a time, from which the player picks any day up to today."""

    def __init__(self, solved: SolvedDays, chosen: date, choose: Callable[[date], object]) -> None:
        self._solved = solved
        self._chosen = chosen
        self._choose = choose
        self._month = chosen.replace(day=1)

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the month, with a button at each side of its name to turn to another."""

        def pick(day: date) -> None:
            close()
            self._choose(day)

        today = date.today()
        month = self._month
        title = dates.format_date(month, dates.MONTH_AND_YEAR)
        turn_on = partial(self._turn, 31) if month < today.replace(day=1) else None
        before = Button("month before", "", partial(self._turn, -1), "back", tip=_("The month before"))
        after = Button("month after", "", turn_on, "forward", tip=_("The month after"))
        name = Label(title[0].upper() + title[1:], theme.LABEL, align=0.5)

        def draw_day(day: date, ui: Canvas, cell: Rect) -> None:
            if day.month == month.month:
                action = partial(pick, day) if day <= today else None
                _day_button(ui, cell.place(40, 40, down=0), day, self._solved, self._chosen, action)

        # The week starts on Monday, as the puzzles get harder from then to Sunday.
        days = list(calendar.Calendar().itermonthdates(month.year, month.month))
        weeks = Grid([partial(draw_day, day) for day in days], _WEEK, _CELL, gap=0)
        legend = _("A ring is one puzzle solved, and a full circle is both.")
        body = Column(
            Row(button_row([before]), Space(), name, Space(), button_row([after])),
            Space(6),
            Grid([_weekday(day).build for day in days[:_WEEK]], _WEEK, 36, gap=0),
            Box(weeks, height=_MOST_WEEKS * _CELL + 12),
            Label(legend, theme.SMALL, theme.MUTED, 0.5, height=16),
        )
        dialog_panel(ui, _("Earlier days"), 440, body, close)

    def _turn(self, days: int) -> None:
        self._month = (self._month + days * ONE_DAY).replace(day=1)


def _weekday(day: date) -> Item:
    return Label(dates.format_date(day, dates.SHORT_WEEKDAY), theme.SMALL, theme.MUTED, 0.5)


def _day_button(
    ui: Canvas, rect: Rect, day: date, solved: SolvedDays, chosen: date, action: Action | None
) -> None:
    """Add a round button, which is ringed if one of the day's puzzles is solved and filled if all are."""
    name = day_control(day)
    count = len(solved.get(day, ()))
    radius = rect.width / 2
    ink = theme.TEXT if action else theme.DISABLED
    if count == len(catalogue.DAILY_TITLES):
        ui.box(rect, theme.BRIGHT_BRASS if ui.input_state.hover == name else theme.BRASS, radius)
        ink = theme.INK
    elif action:
        ui.box(rect, theme.HOVER if ui.input_state.hover == name else theme.RAISED, radius)
        if count:
            ui.box(rect, theme.BRASS, radius, outline=2.5)
            ink = theme.BRASS
    ui.text(str(day.day), *rect.centre, theme.LABEL, ink, 0.5)
    if day == chosen:
        ui.box(rect.trimmed(top=22).place(16, 2), ink, 1)
    ui.control(name, rect, action)
