"""Keeps a verdict on the design up to date off the drawing thread, and lays it out."""

from functools import partial
from typing import NamedTuple

from burrwood.models.i18n import _, _n
from burrwood.models.problems.budget import describe_levels
from burrwood.models.studio.design import Design, Voxels
from burrwood.models.studio.verdict import Verdict
from burrwood.models.text import listed
from burrwood.viewer.jobs import JobQueue
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Canvas
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Drawn,
    Item,
    Label,
    Padding,
    Row,
    ShortenedLabel,
    icon,
    note,
)

WIDTH = 204

_JUDGE_SECONDS = 20.0
_COUNT_SECONDS = 300.0
_STALE_SECONDS = 0.1  # The last verdict stays this long, so that a quick answer causes no flicker.
_FIRST_WAIT_SECONDS = 0.008  # Most levels are found within this, and come in the same frame as the edit.


class Line(NamedTuple):
    """One line of the panel."""

    icon: str
    text: str
    colour: Colour = theme.TEXT


class LiveVerdict:
    """Judges each design that it is given, and gives up on the one before."""

    def __init__(self, design: Design, queue: JobQueue) -> None:
        self.latest = Verdict(design)
        self.shown = self.latest
        self._parts_left = 0  # Of the judging and the count.
        self._age = 0.0
        # A count may be slow to stop, while it loads its compiled search. It must not hold up the next level.
        self._judging = queue
        self._counting = queue.sibling()
        self._start()

    @property
    def marked(self) -> dict[int, Voxels]:
        """The voxels of each piece that have come loose, or that meet at a weak neck."""
        return {number: neck.voxels for number, neck in self.shown.weak_necks.items()} | self.shown.stray

    @property
    def due_in(self) -> float | None:
        """The seconds until the verdict on an earlier design is taken down, or None if none is shown."""
        return None if self.shown is self.latest else _STALE_SECONDS - self._age

    def advance(self, design: Design, seconds: float) -> None:
        """Show what has been found, and start again if the design has changed."""
        self._age += seconds
        if design != self.latest.design:
            self.latest = Verdict(design)
            self._start()
            self._judging.wait(_FIRST_WAIT_SECONDS)
        if self.latest.level is not None or not self._parts_left or self._age >= _STALE_SECONDS:
            self.shown = self.latest

    def resume(self) -> None:
        """Start again, if the screen was left before the verdict was whole."""
        if self._parts_left:
            self.latest = Verdict(self.latest.design)
            self._start()

    def contents(self, under: Item | None, is_brief: bool) -> Item:
        """Return what its panel holds, with `under` at its foot. A brief one has the count and warnings."""
        verdict = self.shown
        share = verdict.tally.share_done if verdict.tally and not verdict.is_counted else None
        progress = None
        if share is not None:
            progress = Box(Drawn(partial(widgets.progress_bar, share=share), 4), padding=Padding(top=2))
        said = lines_of(verdict)
        if is_brief:
            said = [line for line in said if line.colour == theme.WARNING or line in _count_lines(verdict)]
        lines = Column(*map(_line, said), progress, gap=6)
        body = Column(Drawn(self._draw_level, 26), lines, under, gap=8)
        return Box(body, width=WIDTH, padding=Padding.all_round(12))

    def _draw_level(self, ui: Canvas, rect: Rect) -> None:
        verdict = self.shown
        is_good = bool(verdict.level and verdict.comes_apart is not False and not verdict.stray)
        headline = _headline(verdict)
        later = (verdict.dotted_level or "").partition(".")[2] if not _has_many_levels(verdict) else ""
        colour = theme.BRASS if is_good else theme.MUTED
        rest = Box(ShortenedLabel(f".{later}" if later else "", theme.LABEL, colour), padding=Padding(top=5))
        rest.width = None  # It takes the room that is left.
        Row(Label(headline, theme.LARGE_HEADING, colour), rest).build(ui, rect)
        tip = _("The level is the fewest moves that free the first piece.")
        if later:
            tip += " " + _("The numbers after it are the moves for each later piece.")
        ui.control("level", rect, tip=tip)

    def _start(self) -> None:
        self._age = 0.0
        self._parts_left = 2
        self._judging.cancel()
        self._counting.cancel()
        self._judging.start(self.latest.judge, self._note_part_done, _JUDGE_SECONDS)
        self._counting.start(self.latest.count, self._note_part_done, _COUNT_SECONDS)

    def _note_part_done(self, _nothing: None) -> None:
        self._parts_left -= 1


def _line(line: Line) -> Item:
    sign = Column(Box(icon(line.icon, line.colour, 16), height=theme.SMALL.line))
    ink = theme.MUTED if line.colour == theme.MUTED else theme.TEXT
    return Row(Box(sign, width=16), note(line.text, ink), gap=8)


def _has_many_levels(verdict: Verdict) -> bool:
    tally = verdict.tally if verdict.design.is_loose else None
    return bool(tally and tally.solutions and tally.lowest_level != tally.highest_level)


def _headline(verdict: Verdict) -> str:
    """Return the level of a solid design, or the range of the levels of a loose one's solutions."""
    if (tally := verdict.tally) and _has_many_levels(verdict):
        return _("Levels {lowest}–{highest}", lowest=tally.lowest_level, highest=tally.highest_level)
    is_final = verdict.is_counted if verdict.design.is_loose else verdict.is_judged
    return _("Level {level}", level=verdict.level or ("–" if is_final else "…"))


def lines_of(verdict: Verdict) -> list[Line]:
    """Return what the panel says under the level."""
    lines = []
    if len(verdict.stray) == 1:
        text = _("Piece {piece} is in several parts.", piece=min(verdict.stray))
        lines.append(Line("blocked", text, theme.WARNING))
    elif verdict.stray:
        numbers = list(map(str, verdict.stray))
        text = _("Pieces {pieces} are in several parts.", pieces=listed(numbers))
        lines.append(Line("blocked", text, theme.WARNING))
    if verdict.weak_necks:
        piece, neck = max(verdict.weak_necks.items(), key=lambda each: each[1].load)
        text = _(
            "Piece {piece} hangs {count} voxels on one face, and may break.", piece=piece, count=neck.load
        )
        lines.append(Line("info", text, theme.WARNING))
    if verdict.holds_together:
        lines.append(Line("check", _("It holds together."), theme.BRASS))
    elif verdict.holds_together is False:
        lines.append(Line("info", _("Something pulls straight off."), theme.MUTED))
    if verdict.comes_apart:
        lines.append(Line("check", _("It comes apart."), theme.BRASS))
    elif verdict.comes_apart is False:
        text = _("Some pieces stay locked.") if verdict.level else _("It does not come apart.")
        lines.append(Line("blocked", text, theme.WARNING))
    elif verdict.is_judged and verdict.holds_together is not None and not verdict.design.is_loose:
        lines.append(Line("help", _("The search could not settle if it comes apart."), theme.MUTED))
    if short_cut := verdict.short_cut:
        level, play = short_cut
        text = (
            _("With turns, a print is level {level}.", level=level)
            if play
            else _("With turns it is level {level}.", level=level)
        )
        lines.append(Line("info", text, theme.WARNING))
    elif verdict.hand_level and verdict.hand_level < (verdict.level or 0):
        lines.append(
            Line("info", _("In the hand it is level {level}.", level=verdict.hand_level), theme.MUTED)
        )
    if "." in (verdict.dotted_level or "") and _has_many_levels(verdict):
        lines.append(
            Line("info", _("The hardest is level {level}.", level=verdict.dotted_level), theme.MUTED)
        )
    if not verdict.design.may_flip:
        lines.append(Line("info", _("Every piece stays face up."), theme.MUTED))
    return lines + _count_lines(verdict)


def _count_lines(verdict: Verdict) -> list[Line]:
    tally = verdict.tally
    if verdict.obstacle:
        return [Line("info", verdict.obstacle, theme.MUTED)]
    if verdict.is_compiling:
        return [Line("gallery", _("Compiling the search, which is needed only once…"), theme.MUTED)]
    if not tally or not (tally.assemblies or verdict.is_counted):
        return [Line("gallery", _("Counting the solutions…"), theme.MUTED)]
    if tally.finished and not tally.assemblies:
        return [Line("blocked", _("The pieces cannot make the shape."), theme.WARNING)]

    solutions = _n("{count} solution", "{count} solutions", tally.solutions)
    assemblies = _n("{count} assembly", "{count} assemblies", tally.assemblies)
    if tally.solutions > 1 and tally.lowest_level and tally.highest_level:
        levels = describe_levels(tally.lowest_level, tally.highest_level)
        text = _(
            "{solutions}, {levels}, in {assemblies}",
            solutions=solutions,
            levels=levels,
            assemblies=assemblies,
        )
    else:
        text = _("{solutions} in {assemblies}", solutions=solutions, assemblies=assemblies)
    is_exact = tally.finished and not tally.undecided
    if not is_exact:
        text = (
            _("At least {counts}", counts=text) if verdict.is_counted else _("{counts} so far…", counts=text)
        )
    if verdict.design.axes:
        text = _("With free moves: {counts}", counts=text)
    lines = [Line("check", text, theme.BRASS) if is_exact and tally.solutions == 1 else Line("gallery", text)]
    is_comparable = not verdict.design.is_loose and not verdict.design.axes
    if is_comparable and verdict.is_judged and (tally.highest_level or 0) > (verdict.level or 0):
        text = _("Another assembly is level {level}.", level=tally.highest_level)
        lines.append(Line("info", text, theme.MUTED))
    return lines
