"""The studio's list of solutions, which puts the chosen one on the table and follows it through edits."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from burrwood.engine.search import Budget, GaveUp
from burrwood.models.i18n import _, _n
from burrwood.models.problems.piece_sets import PieceSet, describe_pieces, describe_solutions
from burrwood.models.problems.solutions import Solutions
from burrwood.models.studio.comparison import Comparer, Comparison
from burrwood.models.studio.verdict import Verdict
from burrwood.models.text import listed
from burrwood.viewer.jobs import JobQueue
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.solution_orders import Order, order_button
from burrwood.viewer.screens.studio.editor import Editor
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Canvas, Scroll
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Item,
    Label,
    LongList,
    Padding,
    Row,
    Scrolling,
    ShortenedLabel,
    filling_button,
    icon,
    note,
)
from burrwood.viewer.ui.widgets import Button, Message

_ROW = 30
_FOLDED_ROWS = 3  # of a set's solutions, so that a large set does not bury the next
_DOTTED_LEVEL_SECONDS = 10.0


class _Found(NamedTuple):
    """What became of the intended solution and of the one on the table, in a new count."""

    comparer: Comparer
    intended: Comparison
    shown: Comparison | None

    is_stand_in: bool
    """Whether the intended solution was not found, so that the hardest serves for it."""


class SolutionList:
    """Lists the solutions of each verdict that it is given, while it `is_open`."""

    def __init__(self, editor: Editor, queue: JobQueue) -> None:
        self.is_open = False
        self._editor = editor
        self._queue = queue  # A verdict's solutions are used by one thread at a time, so all work goes here.
        self._verdict: Verdict | None = None
        self._comparer: Comparer | None = None
        self._intended: Comparison | None = None
        self._kept: dict[int, Comparison] = {}  # The intended solution of each problem, as last seen.
        self._has_lost_intended = False
        self._order = Order.BY_SET
        self._rows: list[int | PieceSet] = []
        self._unfolded: PieceSet | None = None
        self._dotted_levels: dict[int, str] = {}
        self._unlevelled: list[int] = []
        self._scroll = Scroll()

    @property
    def chosen(self) -> Comparison | None:
        """The solution to play or export: the one on the table, or else the intended one."""
        kept = self._kept.get(self._editor.design.problem_number)
        return self._editor.shown or (None if kept and kept.number and self._has_lost_intended else kept)

    def toggle(self) -> None:
        """Open the list, or close it and go back to the design as it is drawn."""
        self.is_open = not self.is_open
        if not self.is_open:
            self._editor.show(None)

    def begin_at(self, assembly: Comparison) -> None:
        """Open the list with an assembly on the table, which is the intended one."""
        self.is_open = True
        self._kept[self._editor.design.problem_number] = assembly
        self._editor.show(assembly)

    def resume(self) -> None:
        """Take up the verdict again, as leaving the screen stopped the work on it."""
        self._verdict = None

    def advance(self, verdict: Verdict) -> None:
        """Take up a new verdict once it is counted, and work out the dotted levels that are in sight."""
        if self._editor.stroke or not (self.is_open or self._kept):
            return
        if verdict is not self._verdict:
            self._queue.cancel()
            self._comparer = None
            self._unlevelled = []
            if verdict.is_listed:
                self._verdict = verdict
                self._dotted_levels = {}
                work = partial(
                    _find, verdict, self._kept.get(verdict.design.problem_number), self._editor.shown
                )
                self._queue.start(work, self._take)
        elif self._unlevelled and verdict.solutions and not self._queue.is_busy:
            number = self._unlevelled.pop(0)
            keep = partial(self._dotted_levels.__setitem__, number)
            self._queue.start(partial(_dotted_level, verdict.solutions, number), keep, _DOTTED_LEVEL_SECONDS)

    @property
    def is_behind(self) -> bool:
        """Whether `advance` has work to start."""
        return bool(self.is_open and self._unlevelled and self._comparer and not self._queue.is_busy)

    def contents(self, tallest: float) -> Item | None:
        """Return the list, or None while there is nothing in it."""
        self._unlevelled = []
        solutions = self._solutions
        if not (self.is_open and solutions):
            return None
        orders = None
        if solutions.sets:
            button = order_button(self._order, self._choose_order)
            orders = Column(note(f"{solutions.sets.describe()}."), filling_button(button, _ROW), gap=6)
        rows = Scrolling(self._scroll, LongList(len(self._rows), _ROW, self._draw_row), tallest)
        return Column(orders, Box(rows, padding=Padding(left=-4, right=6)), gap=6)

    def message(self) -> Message | None:
        """Return what the card says of the solution on the table, if there is one."""
        editor = self._editor
        if not (editor.shown and editor.shown.number):
            return None
        number, differing = editor.shown.number, editor.shown.differing
        if self._intended and number == self._intended.number:
            return Message(
                _("Solution {number} is the intended one. The tools work on it in place.", number=number),
                icon="star",
            )
        text = (
            _n(
                "Solution {number} differs in piece {pieces}.",
                "Solution {number} differs in pieces {pieces}.",
                len(differing),
                number=number,
                pieces=listed(list(map(str, differing))),
            )
            if differing
            else _("Solution {number} leaves out some of the intended pieces.", number=number)
        )
        show_all = partial(setattr, editor, "shows_all_pieces", not editor.shows_all_pieces)
        buttons = [Button("all pieces", _("All pieces"), show_all, lit=editor.shows_all_pieces)]
        if editor.design.is_loose and self._comparer:
            buttons.append(Button("intend", _("Intend this one"), self._intend, "star"))
        return Message(text, theme.WARNING, "glass", buttons)

    @property
    def _solutions(self) -> Solutions | None:
        return self._verdict.solutions if self._verdict and self._comparer else None

    def _take(self, found: _Found | None) -> None:
        editor = self._editor
        assert self._verdict
        verdict = self._verdict
        self._comparer, self._intended, shown, is_lost = found or (None, None, None, True)
        kept = self._kept.get(verdict.design.problem_number)
        if self._intended and not is_lost:
            self._kept[verdict.design.problem_number] = self._intended
        if (
            is_lost
            and not self._has_lost_intended
            and kept
            and kept.number
            and verdict.lists_all
            and self.is_open
        ):
            text = _("The intended solution no longer works. Undo brings it back.")
            editor.remark = Message(text, theme.WARNING, "blocked")
        self._has_lost_intended = is_lost
        if editor.shown and not shown and not is_lost and verdict.lists_all:
            editor.show(self._intended)
            editor.remark = Message(
                _("That solution is gone. This is the intended one."), theme.BRASS, "check"
            )
        elif editor.shown:
            editor.show(shown or editor.shown._replace(number=0))
        self._choose_order(self._order)

    def _choose_order(self, order: Order) -> None:
        self._order = order
        solutions = self._solutions
        self._rows = order.rows(solutions) if solutions else []
        folded = {
            number
            for row in self._rows
            if isinstance(row, PieceSet) and row is not self._unfolded
            for number in row.numbers[_FOLDED_ROWS:]
        }
        folded -= {each.number for each in (self._intended, self._editor.shown) if each}
        self._rows = [row for row in self._rows if isinstance(row, PieceSet) or row not in folded]

    def _unfold(self, piece_set: PieceSet) -> None:
        self._unfolded = None if piece_set is self._unfolded else piece_set
        self._choose_order(self._order)

    def _choose(self, number: int) -> None:
        comparer, intended = self._comparer, self._intended
        if not comparer:  # The row was clicked just as an edit replaced the list.
            return
        self._editor.remark = None
        self._queue.cancel()
        self._queue.start(lambda _budget: comparer.compare(number, intended), self._editor.show)

    def _intend(self) -> None:
        shown = self._editor.shown
        assert shown
        self._intended = shown._replace(copies=tuple(copy._replace(differs=False) for copy in shown.copies))
        self._kept[self._editor.design.problem_number] = self._intended
        self._editor.show(self._intended)

    def _draw_set(self, piece_set: PieceSet, solutions: Solutions, ui: Canvas, rect: Rect) -> None:
        pieces = _("Pieces {pieces}", pieces=describe_pieces(solutions.pieces_of(piece_set)))
        counts = describe_solutions(piece_set.solutions, piece_set.lowest_level, piece_set.highest_level)
        unfold = partial(self._unfold, piece_set) if len(piece_set.numbers) > _FOLDED_ROWS else None
        button = Button(f"set {piece_set.numbers[0]}", "", unfold, tip=f"{pieces}: {counts}")
        widgets.button(ui, button, rect, flat=True)
        sign = icon("minus" if piece_set is self._unfolded else "plus", theme.MUTED, 12) if unfold else None
        total = Label(str(piece_set.solutions), theme.SMALL, theme.MUTED) if unfold else None
        title = Column(ShortenedLabel(pieces, theme.SMALL_BOLD, theme.BRASS, height=_ROW))
        Row(title, total, sign, gap=3).build(ui, rect.trimmed(left=4, right=4))

    def _draw_row(self, index: int, ui: Canvas, rect: Rect) -> None:
        row, solutions = self._rows[index], self._solutions
        assert solutions
        if isinstance(row, PieceSet):
            self._draw_set(row, solutions, ui, rect)
            return
        middle = rect.centre[1]
        is_intended = self._intended is not None and row == self._intended.number
        if is_intended and self._verdict and self._verdict.dotted_level and not self._verdict.design.is_loose:
            self._dotted_levels[row] = self._verdict.dotted_level  # Another search may break ties otherwise.
        if row not in self._dotted_levels:
            self._unlevelled.append(row)
        is_shown = self._editor.shown is not None and row == self._editor.shown.number
        tip = _("The intended solution") if is_intended else ""
        widgets.button(
            ui,
            Button(f"solution {row}", "", partial(self._choose, row), lit=is_shown, tip=tip),
            rect,
            flat=True,
        )
        level = _("Level {level}", level=self._dotted_levels.get(row) or solutions.level(row))
        ui.text(str(row), rect.x + 32, middle, theme.SMALL, theme.MUTED, align=1)
        ui.text(theme.SMALL_BOLD.shortened(level, rect.width - 64), rect.x + 40, middle, theme.SMALL_BOLD)
        if is_intended:
            ui.icon("star", rect.right - 13, middle, theme.BRASS, 14)


def _find(
    verdict: Verdict, kept: Comparison | None, shown: Comparison | None, _budget: Budget
) -> _Found | None:
    """Look for earlier solutions in a new count. Return None if it has no solution.

    Until the designer says otherwise, the intended solution is the design as drawn, or else the hardest.
    """
    if not verdict.solutions:
        return None
    comparer = Comparer(verdict.design, verdict.solutions)
    if not verdict.design.is_loose:
        found: Comparison | None = comparer.as_drawn()
    elif kept:
        found = comparer.found_again(kept.copies)
    else:
        found = drawn if (drawn := comparer.as_drawn()).number else comparer.compare(1, None)
    intended = found or comparer.compare(1, None)
    again = comparer.found_again(shown.copies) if shown else None
    return _Found(comparer, intended, comparer.compare(again.number, intended) if again else None, not found)


def _dotted_level(solutions: Solutions, number: int, budget: Budget) -> str:
    """Return a solution's dotted level, or an empty text if it cannot be worked out."""
    with suppress(GaveUp):
        return solutions.dotted_level(number, budget) or ""
    return ""
