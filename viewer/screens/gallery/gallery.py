"""The opening screen. Only the cards in sight are loaded, so a long shelf opens as fast as a short one."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from burrwood.models import campaign, catalogue, peg_campaign
from burrwood.models.generation import daily
from burrwood.models.generation.shapes import SHAPES
from burrwood.models.i18n import N_, _
from burrwood.viewer.play.searches import Searches
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.gallery import cards
from burrwood.viewer.screens.gallery.cards import CAPTION, MARGIN, Cards
from burrwood.viewer.screens.gallery.library import Library
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.screens.thumbnails import ASPECT, Thumbnails
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import AS_IT_IS, Action, Canvas, Photo, Scroll
from burrwood.viewer.ui.widgets import HEIGHT, Button

_COLUMNS, _CHAPTER_COLUMNS = 4, 3
_GAP = 16
_PAGER = 300  # from the left, past the longest chapter's title
_BAR = 52
_LANDING = _BAR + 8  # where a jump puts a heading
_BAR_FROM = 180  # how far down, which is where the index starts to leave the window


class _Place(NamedTuple):
    """Where a section or a chapter was last laid out."""

    depth: float
    first_card: str | None


class _Section(NamedTuple):
    command: str
    title: str
    icon: str


_SECTIONS = _CLASSICS, _TODAY, _CAMPAIGN, _BOARDS, _SHELF = (
    _Section("section 1", N_("Classics"), "home"),
    _Section("section 2", N_("Today"), "day"),
    _Section("section 3", N_("Campaign"), "lesson"),
    _Section("section 4", N_("More pegs"), "pegs"),
    _Section("section 5", N_("Your shelf"), "shelf"),
)


class Gallery(Screen):
    def __init__(self, host: Host, thumbnails: Thumbnails, library: Library) -> None:
        self._host, self._thumbnails = host, thumbnails
        self._progress = host.profile.progress
        self._progress.refresh()
        self.searches = Searches()
        self._cards = Cards(library, self._progress, thumbnails, self.searches)
        self._scroll = Scroll(headroom=_BAR + 56)
        self._starts: dict[_Section, _Place] = {}
        self._chapters: list[_Place] = []
        self._landing: dict[float, _Section] = {}  # of the last jump, which the page's end may have cut short
        self._column = Rect(0, 0, 0, 0)  # of all the content

    def advance(self, seconds: float) -> None:
        self.searches.deliver()

    @property
    def due_in(self) -> float | None:
        return 0.05 if self.searches.budget else None

    def close(self) -> None:
        self.searches.close()

    def commands(self) -> dict[str, Action]:
        return {section.command: partial(self._go_to, section, True) for section in _SECTIONS}

    def build(self, ui: Canvas) -> None:
        width, run = min(ui.width - 56, 1080), self._host.commands()
        with ui.scrolling(self._scroll, ui.whole) as top:
            has_bar = self._scroll.offset > _BAR_FROM
            ui.clip = Rect(0, _BAR, ui.width, ui.height - _BAR) if has_bar else ui.whole
            self._column = Rect((ui.width - width) / 2, top, width, 0)
            self._starts[_CLASSICS] = _Place(0, "default")
            y = self._header(ui, self._column._replace(y=top + 16, height=64), run)

            *places, index = self._places(self._heading(ui, y, _("Interlocking puzzles")), _COLUMNS)
            y = self._row(ui, catalogue.INTERLOCKING, places)
            self._index(ui, index, run)
            y = self._grid(ui, self._heading(ui, y, _("Peg solitaire")), catalogue.PEG_STARTS[::-1])

            today = [daily.id_of(kind, date.today()) for kind in daily.TITLES]
            self._begin(_TODAY, y, today)
            *places, new, code = self._places(self._heading(ui, y, _("Something new every day")), _COLUMNS)
            y = self._row(ui, today, places)
            self._offers(ui, new, code, run)

            self._begin(_CAMPAIGN, y, campaign.IDS)
            self._chapters = []
            for number, chapter in enumerate(campaign.CHAPTERS, 1):
                y = self._chapter(ui, y, number, chapter)

            self._begin(_BOARDS, y, catalogue.MORE_BOARDS)
            y = self._heading(ui, y, _("More peg boards"))
            columns = _COLUMNS + (width > 1000)
            y = self._row(
                ui, catalogue.MORE_BOARDS, list(self._places(y, len(catalogue.MORE_BOARDS), columns))
            )

            y = self._grid(ui, self._heading(ui, y, _("Triangular boards")), catalogue.TRIANGULAR_BOARDS)
            for problems in peg_campaign.CHAPTERS:
                y = self._peg_chapter(ui, y, problems)

            shelf = self._host.profile.shelf.ids
            self._begin(_SHELF, y, shelf)
            y = self._grid(ui, self._heading(ui, y, _("Your shelf")), shelf, removable=True)
            invitation = _(
                "Your new puzzles are kept here. So is any puzzle file (.toml) or BurrTools file (.xmpuzzle) "
                "that you drop on this window."
            )
            self._scroll.height = (
                ui.paragraph(invitation, self._column.x, y, width, colour=theme.MUTED) + 28 - top
            )
            if has_bar:
                ui.clip = ui.whole
                self._bar(ui, run)

    def _header(self, ui: Canvas, rect: Rect, run: dict[str, Action]) -> float:
        """The name, then the one thing that most players want: to go on, or to begin. Returns its bottom."""
        ui.text("Burrwood", rect.x, rect.y + 20, theme.TITLE, theme.BRASS)
        ui.text(_("Wooden puzzles to turn in the light"), rect.x, rect.y + 50, colour=theme.MUTED)
        last = next(reversed(self._progress.modes), None)
        puzzle_id = last or catalogue.IDS[0]
        name = self._cards.name(puzzle_id)
        label = _("Continue: {name}", name=name) if last else _("Start here: {name}", name=name)
        start = Button(
            "default",
            theme.LABEL.shortened(label, 420),
            partial(self._host.open, puzzle_id),
            "play",
            primary=True,
            tip="Enter",
        )
        corner = [
            Button("settings", _("Settings"), run["settings"], "settings"),
            Button("help", _("Help"), run["help"], "help"),
        ]
        right = rect.right - widgets.row_width(corner)
        beside = right - start.width - 20 > rect.x + 320
        x, y = (right - start.width - 20, rect.y + 14) if beside else (rect.x, rect.bottom + 8)
        widgets.row(ui, [start], x, y)
        widgets.row(ui, corner, right, rect.y + 14)
        return max(rect.bottom, y + HEIGHT) + 6

    def _index(self, ui: Canvas, rect: Rect, run: dict[str, Action]) -> None:
        """What lies below, in the place that the first row leaves free."""
        ui.plate(rect, theme.EDGE, 10, outline=1)
        step = (rect.height - 10) / len(_SECTIONS)
        rows = [self._link(section, "") for section in _SECTIONS[1:]]
        rows.append(
            Button(
                "index new puzzle", _("New puzzle"), run["new puzzle"], "plus", tip=keys.tooltip("new puzzle")
            )
        )
        for index, each in enumerate(rows):
            place = Rect(rect.x + 5, rect.y + 5 + index * step, rect.width - 10, step)
            widgets.button(ui, each, place, flat=True)
            if each.name == _CAMPAIGN.command:
                tally = f"{sum(map(self._cards.is_solved, campaign.IDS))}/{len(campaign.IDS)}"
                ui.text(tally, place.right - 10, place.centre[1], theme.SMALL, theme.MUTED, 1)

    def _bar(self, ui: Canvas, run: dict[str, Action]) -> None:
        """The index again, once that has scrolled away."""
        bar, scroll = Rect(0, 0, ui.width, _BAR), self._scroll
        ui.plate(Rect(0, _BAR - 1, ui.width, 1), theme.EDGE, 0)
        ui.control("", bar)
        passed = [each for each in _SECTIONS if self._starts[each].depth < scroll.offset + ui.height / 4]
        at_end = scroll.offset >= scroll.height - ui.height - 1
        here = self._landing.get(scroll.offset, _SHELF if at_end else passed[-1])
        links = [self._link(section, "bar ")._replace(lit=section == here) for section in _SECTIONS]
        new = Button(
            "bar new puzzle", _("New puzzle"), run["new puzzle"], "plus", tip=keys.tooltip("new puzzle")
        )
        if widgets.row_width([*links, new]) > self._column.width:
            links = [each._replace(icon="") for each in links]
        x = self._column.x
        for each in (*links, new):
            x = self._column.right - new.width if each is new else x
            widgets.button(ui, each, Rect(x, (_BAR - HEIGHT) / 2, each.width, HEIGHT))
            ui.amend(has_own_key=True)
            x += each.width + widgets.GAP

    def _link(self, section: _Section, prefix: str) -> Button:
        tip = keys.with_key(_(section.title), section.command)
        return Button(
            prefix + section.command, _(section.title), partial(self._go_to, section), section.icon, tip=tip
        )

    def _begin(self, section: _Section, y: float, ids: Sequence[str]) -> None:
        self._starts[section] = _Place(y - self._column.y, next(iter(ids), None))

    def _go_to(self, section: _Section, by_key: bool = False, chapter: int | None = None) -> None:
        """The focus goes too, or the next arrow key would scroll back to it."""
        place = self._starts.get(section, _Place(0, None))
        if section == _CAMPAIGN and self._chapters:
            place = self._chapters[self._due_chapter() if chapter is None else chapter]
        self._scroll.by(place.depth - _LANDING - self._scroll.offset)
        self._landing = {self._scroll.offset: section}
        input_state = self._host.input_state
        input_state.focus, input_state.hover = place.first_card if by_key or input_state.focus else None, None

    def _due_chapter(self) -> int:
        """From the head of a chapter, the next one; from elsewhere, the first with a puzzle left to solve."""
        for index, place in enumerate(self._chapters):
            if abs(place.depth - _LANDING - self._scroll.offset) < 1:
                return (index + 1) % len(self._chapters)
        done = [all(self._cards.is_solved(entry.id) for entry in each.entries) for each in campaign.CHAPTERS]
        return done.index(False) if False in done else 0

    def _heading(self, ui: Canvas, y: float, text: str) -> float:
        return ui.paragraph(text, self._column.x, y + 6, self._column.width, theme.HEADING) + 8

    def _places(self, y: float, count: int, columns: int = _COLUMNS, extra: float = 0) -> Iterator[Rect]:
        width = (self._column.width - _GAP * (columns - 1)) / columns
        height = width / ASPECT + CAPTION + extra
        for index in range(count):
            row, column = divmod(index, columns)
            yield Rect(self._column.x + column * (width + _GAP), y + row * (height + _GAP), width, height)

    def _grid(self, ui: Canvas, y: float, ids: Sequence[str], removable: bool = False) -> float:
        return self._row(ui, ids, list(self._places(y, len(ids))), removable) if ids else y

    def _row(self, ui: Canvas, ids: Sequence[str], places: Sequence[Rect], removable: bool = False) -> float:
        """Returns where the next heading goes."""
        for puzzle_id, rect in zip(ids, places, strict=True):
            self._card(ui, puzzle_id, rect)
            if removable and rect.meets(ui.clip):
                remove = partial(self._host.profile.shelf.remove, puzzle_id)
                corner = Rect(rect.right - 36, rect.y + 6, 30, 30)
                ui.plate(corner, theme.PANEL)
                tip = _("Take it off the shelf. The file and its saves stay.")
                widgets.button(ui, Button(f"unshelve {puzzle_id}", "", remove, "close", tip=tip), corner)
        return places[-1].bottom + _GAP

    def _card(self, ui: Canvas, puzzle_id: str, rect: Rect, idea: str = "") -> None:
        if rect.meets(ui.clip):
            self._cards.paint(ui, puzzle_id, rect, idea)
        ui.control(puzzle_id, rect, partial(self._host.open, puzzle_id))

    def _peg_chapter(self, ui: Canvas, y: float, chapter: peg_campaign.Chapter) -> float:
        y = self._heading(ui, y, _("Peg problems: {title}", title=_(chapter.title)))
        return self._cards_with_ideas(ui, y, chapter.entries)

    def _chapter(self, ui: Canvas, y: float, number: int, chapter: campaign.Chapter) -> float:
        entries, column = chapter.entries, self._column
        self._chapters.append(_Place(y - column.y, entries[0].id))
        for index, other in enumerate(campaign.CHAPTERS if -HEIGHT < y < ui.height else ()):
            turn = partial(self._go_to, _CAMPAIGN, chapter=index)
            link = Button(
                f"chapter {number} to {index + 1}",
                str(index + 1),
                turn,
                lit=other is chapter,
                tip=_(other.title),
            )
            widgets.button(ui, link, Rect(column.x + _PAGER + 36 * index, y + 6, 32, 26))
            ui.amend(has_own_key=True)
        solved = sum(self._cards.is_solved(entry.id) for entry in entries)
        tally = _("{solved} of {count} solved", solved=solved, count=len(entries))
        colour = theme.BRASS if solved == len(entries) else theme.MUTED
        ui.text(tally, column.right - 132, y + 20, theme.SMALL, colour, 1)
        widgets.progress_bar(ui, Rect(column.right - 120, y + 17, 120, 6), solved / len(entries))
        y = self._heading(ui, y, _("Chapter {number}: {title}", number=number, title=_(chapter.title)))
        return self._cards_with_ideas(ui, y, entries)

    def _cards_with_ideas(
        self, ui: Canvas, y: float, entries: Sequence[campaign.CampaignPuzzle | peg_campaign.PegProblem]
    ) -> float:
        room = next(self._places(y, 1, _CHAPTER_COLUMNS)).width - 2 * MARGIN
        lines = max(len(theme.wrapped(_(entry.idea), theme.SMALL, room)) for entry in entries)
        places = list(self._places(y, len(entries), _CHAPTER_COLUMNS, lines * theme.SMALL.line + 8))
        for entry, rect in zip(entries, places, strict=True):
            self._card(ui, entry.id, rect, _(entry.idea))
        return places[-1].bottom + _GAP

    def _offers(self, ui: Canvas, new: Rect, code: Rect, run: dict[str, Action]) -> None:
        def offer(command: str, rect: Rect, title: str, text: str) -> Rect:
            picture = cards.frame(ui, command, rect, title)
            ui.paragraph(
                text, rect.x + MARGIN, picture.bottom + 28, rect.width - 2 * MARGIN, theme.SMALL, theme.MUTED
            )
            ui.control(command, rect, run[command])
            return picture

        picture = offer("new puzzle", new, _("New puzzle"), _("An original, in the shape that you choose."))
        (x, y), side = picture.centre, picture.width / 3 - 2
        for place, shape in enumerate(("burr", "tower", "ball")):
            sketch = Photo(self._thumbnails.sketch(SHAPES[shape].voxels))
            ui.content(Rect(x + (place - 1.5) * side, y - side / 2, side, side), sketch, AS_IT_IS)
        ui.plate(badge := Rect(picture.x + 5, picture.y + 5, 22, 22), theme.BRASS, 11)
        ui.icon("plus", *badge.centre, theme.INK, 18)

        x, y = offer("enter code", code, _("Have a code?"), _("Make the puzzle that a friend shared.")).centre
        ui.plate(Rect(x - 70, y - 22, 140, 44), theme.PRESSED)
        for index in (*range(4), *range(5, 9)):
            ui.plate(Rect(x - 56 + 13 * index, y - 4, 8, 8), theme.BRASS, 4)
