"""The opening screen. Only the cards in sight are loaded, so a long shelf opens as fast as a short one."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from burrwood.models import Puzzle, catalogue
from burrwood.models.catalogue import CAMPAIGNS, Campaign
from burrwood.models.formats.table import puzzle_endings_text
from burrwood.models.generation import daily
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.registry import kind_of
from burrwood.models.play.daily_streak import solved_days
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.gallery import card_painting, days, tiles
from burrwood.viewer.screens.gallery.cards import Cards
from burrwood.viewer.screens.gallery.library import Library
from burrwood.viewer.screens.gallery.page import COLUMNS, Page
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.layout import Row, Space, button_row
from burrwood.viewer.ui.widgets import HEIGHT, Button

_CHAPTER_COLUMNS = 3
_PAGER_LEFT = 340  # This is past the longest title of a chapter.
_BAR_HEIGHT = 52
_JUMP_MARGIN = _BAR_HEIGHT + 8  # A jump puts a heading this far down the window.
_BAR_FROM = 180  # The bar appears when the page has scrolled this far, as the index starts to leave.
_TODAY_DELAY = 0.15  # The first frame does not wait for the puzzles of the day, or for their dates.


class _Anchor(NamedTuple):
    """Where a section or a chapter was last laid out, and the control that takes the focus there."""

    depth: float
    focus: str | None


class _Section(NamedTuple):
    command: str
    title: str
    icon: str


_CLASSICS = _Section("section 1", N_("Classics"), "home")
_TODAY = _Section("section 2", N_("Today"), "day")
_CAMPAIGNS = _Section("section 3", N_("Campaigns"), "lesson")
_BOARDS = _Section("section 4", N_("More boards"), "pegs")
_SHELF = _Section("section 5", N_("Your shelf"), "shelf")
_SECTIONS = (_CLASSICS, _TODAY, _CAMPAIGNS, _BOARDS, _SHELF)


class Gallery(Screen):
    """The one gallery of a run, so it stays as it was left. Call `enter` each time that it is shown."""

    def __init__(
        self, host: Host, thumbnails: Thumbnails, library: Library, edit: Callable[[Puzzle], object]
    ) -> None:
        self._host = host
        self._edit = edit
        self._thumbnails = thumbnails
        self._library = library
        self._progress = host.profile.progress
        self._cards = Cards(library, self._progress, host.jobs.queue(self))
        self._solved_days: days.SolvedDays = {}
        self._earlier_day: date | None = None  # The day whose puzzles are shown in place of today's.
        self._campaign = CAMPAIGNS[0]
        self._today_in = _TODAY_DELAY
        self._is_making_daily = False

        self._scroll = Scroll(headroom=_BAR_HEIGHT + 56)
        self._size = (1280.0, 800.0)  # That of the last layout.
        self._must_show_campaign = False
        self._anchors: dict[_Section, _Anchor] = {}
        self._chapter_anchors: list[_Anchor] = []
        # The section of the last jump, by the offset that it came to. The page's end may cut a jump short.
        self._jumped_to: dict[float, _Section] = {}

    @property
    def due_in(self) -> float | None:
        """The seconds until the puzzles of the day are shown, or None once they are."""
        return self._today_in if self._today_in > 0 else None

    def enter(self, campaign: Campaign | None = None) -> None:
        """Bring the cards up to date. If `campaign` is given, go to it."""
        self._progress.refresh()
        self._cards = Cards(self._library, self._progress, self._host.jobs.queue(self))
        self._solved_days = solved_days(self._progress)
        self._library.resume()
        if not self._anchors:
            last = self._host.profile.shelf.last_played
            self._campaign = next((each for each in CAMPAIGNS if last in each.ids), self._campaign)
        if campaign:
            self._campaign = campaign
            self._must_show_campaign = True

    def close(self) -> None:
        """Let the work on the puzzle of the day rest."""
        self._library.pause()

    def advance(self, seconds: float) -> None:
        """See that the day's puzzle is on its way."""
        self._today_in -= seconds
        if self._today_in > 0:
            return
        puzzle_id = daily.id_of("interlock", self._day)
        if self._cards[puzzle_id].is_missing:
            self._library.prepare_daily(self._day)
        was_making = self._is_making_daily
        self._is_making_daily = self._library.daily_task(self._day) is not None
        if was_making and not self._is_making_daily:
            self._cards.forget(puzzle_id)

    def commands(self) -> dict[str, Action]:
        """Return the commands that go to each section, and to the calendar."""
        commands: dict[str, Action] = {each.command: partial(self._go_to, each, True) for each in _SECTIONS}
        return commands | {"earlier days": self._open_calendar}

    def build(self, ui: Canvas) -> None:
        """Lay out the whole page. What is out of sight gets its control, but is not painted."""
        self._size = ui.width, ui.height
        if self._must_show_campaign:
            self._must_show_campaign = False
            self._lay_out()
            self._go_to_chapter(0)
        commands = self._host.commands()
        with ui.scrolling(self._scroll, ui.whole) as top:
            has_bar = self._scroll.offset > _BAR_FROM
            if has_bar:
                ui.clip = ui.whole.trimmed(top=_BAR_HEIGHT)
            page = Page(ui, top)
            self._classics(page, commands)
            self._today(page)
            self._campaigns(page)
            self._boards(page)
            self._shelf(page, commands)
            self._scroll.height = page.depth
            if has_bar:
                ui.clip = ui.whole
                self._bar(page, commands)

    @property
    def _day(self) -> date:
        return self._earlier_day or date.today()

    # The sections

    def _classics(self, page: Page, commands: dict[str, Action]) -> None:
        self._anchors[_CLASSICS] = _Anchor(0, "default")
        self._header(page, commands)
        page.heading(_("Interlocking puzzles"))
        *places, index = page.card_places(COLUMNS)
        self._add_cards(page.ui, catalogue.INTERLOCKING, places)
        self._index(page.ui, index, commands)
        page.heading(_("Peg solitaire"))
        self._add_cards(page.ui, catalogue.PEG_STARTS[::-1], page.card_places(len(catalogue.PEG_STARTS)))

    def _today(self, page: Page) -> None:
        ids = [daily.id_of(game, self._day) for game in catalogue.DAILY_TITLES]
        self._anchors[_TODAY] = _Anchor(page.depth, ids[0])
        page.heading(_("Something new every day"))
        *places, third, fourth = page.card_places(COLUMNS)
        if self._today_in > 0:
            for puzzle_id, rect, title in zip(ids, places, catalogue.DAILY_TITLES.values(), strict=True):
                card_painting.frame(page.ui, puzzle_id, rect, _(title))
                page.ui.control(puzzle_id, rect, partial(self._host.open, puzzle_id))
            return
        self._add_cards(page.ui, ids, places)
        panel = third._replace(width=fourth.right - third.x)
        days.week_panel(page.ui, panel, self._solved_days, self._day, self._choose_day, self._open_calendar)

    def _campaigns(self, page: Page) -> None:
        self._anchors[_CAMPAIGNS] = _Anchor(page.depth, self._campaign.ids[0])
        page.heading(_("Campaigns"))
        places = page.places(len(CAMPAIGNS), tiles.TAB_COLUMNS, tiles.TAB_HEIGHT)
        for number, (campaign, rect) in enumerate(zip(CAMPAIGNS, places, strict=True), 1):
            solved = self._count_solved(campaign.ids)
            choose = partial(setattr, self, "_campaign", campaign)
            tiles.campaign_tab(
                page.ui, f"campaign {number}", rect, campaign, solved, campaign is self._campaign, choose
            )
        self._chapter_anchors = []
        for index in range(len(self._campaign.chapters)):
            self._chapter(page, index)

    def _chapter(self, page: Page, index: int) -> None:
        ui = page.ui
        chapter = self._campaign.chapters[index]
        # The first chapter is reached with the tabs in sight above it.
        self._chapter_anchors.append(
            _Anchor(page.depth if index else self._anchors[_CAMPAIGNS].depth, chapter.ids[0])
        )
        if -HEIGHT < page.y < ui.height:
            self._pager(page, index)
            solved = self._count_solved(chapter.ids)
            tally = _("{solved} of {count} solved", solved=solved, count=len(chapter.ids))
            colour = theme.BRASS if solved == len(chapter.ids) else theme.MUTED
            ui.text(tally, page.right, page.y + 20, theme.SMALL, colour, 1)
        page.heading(_("Chapter {number}: {title}", number=index + 1, title=_(chapter.title)))
        self._add_cards(ui, chapter.ids, page.card_places(len(chapter.ids), _CHAPTER_COLUMNS))

    def _pager(self, page: Page, here: int) -> None:
        """Add a link to each chapter, beside the heading of chapter `here`."""
        for index, chapter in enumerate(self._campaign.chapters):
            go = partial(self._go_to_chapter, index)
            link = Button(f"chapter {here + 1} to {index + 1}", str(index + 1), go, lit=index == here)
            rect = page.rest.trimmed(left=_PAGER_LEFT + 36 * index, top=6).place(32, 26, across=0, down=0)
            widgets.button(page.ui, link._replace(tip=_(chapter.title)), rect)
            page.ui.update_last_control(has_own_key=True)

    def _boards(self, page: Page) -> None:
        ids = catalogue.MORE_BOARDS + catalogue.TRIANGULAR_BOARDS
        self._anchors[_BOARDS] = _Anchor(page.depth, ids[0])
        page.heading(_("More peg boards"))
        self._add_cards(page.ui, ids, page.card_places(len(ids)))

    def _shelf(self, page: Page, commands: dict[str, Action]) -> None:
        ui = page.ui
        ids = self._host.profile.shelf.ids
        self._anchors[_SHELF] = _Anchor(page.depth, next(iter(tiles.OFFERS)))
        page.heading(_("Your shelf"))
        places = page.card_places(len(tiles.OFFERS) + len(ids))
        for command, rect in zip(tiles.OFFERS, places, strict=False):
            tiles.offer(ui, command, rect, self._thumbnails, commands[command])
        for puzzle_id, rect in zip(ids, places[len(tiles.OFFERS) :], strict=True):
            self._add_cards(ui, [puzzle_id], [rect])
            if rect.meets(ui.clip):
                self._shelf_buttons(ui, puzzle_id, rect)
        invitation = _(
            "Your new puzzles are kept here. So is any puzzle file ({endings}) that you drop on this window.",
            endings=puzzle_endings_text(),
        )
        page.y = ui.paragraph(invitation, page.x, page.y, page.width, colour=theme.MUTED) + 28

    def _shelf_buttons(self, ui: Canvas, puzzle_id: str, card: Rect) -> None:
        """Add the small buttons in the corner of a card on the shelf."""
        remove = partial(self._host.profile.shelf.remove, puzzle_id)
        tip = _("Take it off the shelf. The file and its saves stay.")
        buttons = [Button(f"unshelve {puzzle_id}", "", remove, "close", tip=tip)]
        puzzle = self._cards[puzzle_id].puzzle
        if puzzle and kind_of(puzzle.rules).pieces(puzzle.rules):
            tip = _("Edit this puzzle in the studio")
            buttons.append(Button(f"edit {puzzle_id}", "", partial(self._edit, puzzle), "edit", tip=tip))
        for index, button in enumerate(buttons):
            corner = card.inset(6).trimmed(right=33 * index).place(30, 30, across=1, down=0)
            ui.box(corner, theme.PANEL)
            widgets.button(ui, button, corner)

    def _add_cards(self, ui: Canvas, ids: Sequence[str], places: Sequence[Rect]) -> None:
        for puzzle_id, rect in zip(ids, places, strict=True):
            tip = ""
            if rect.meets(ui.clip):
                card = self._cards[puzzle_id]
                is_on_its_way = self._is_making_daily and puzzle_id == daily.id_of("interlock", self._day)
                card_painting.paint_card(ui, card, rect, self._thumbnails, is_on_its_way)
                tip = card_painting.tooltip(card)
            ui.control(puzzle_id, rect, partial(self._host.open, puzzle_id), tip)

    def _count_solved(self, ids: Sequence[str]) -> int:
        return sum(map(self._cards.is_solved, ids))

    # The header, the index and the bar

    def _suggestion(self) -> tuple[str, str]:
        """Return the puzzle that Enter opens and its button's label. After a win it is the next unsolved."""
        shelf = self._host.profile.shelf
        last = shelf.last_played
        if last is None:
            return catalogue.IDS[0], _("Start here: {name}", name=self._cards[catalogue.IDS[0]].title)
        standing = self._cards[last].standing
        if standing and standing.is_solved and not standing.is_underway:
            ours = (each for each in shelf.following(last) if each in catalogue.IDS)
            if unsolved := next((each for each in ours if not self._cards.is_solved(each)), None):
                return unsolved, _("Next: {name}", name=self._cards[unsolved].title)
        return last, _("Continue: {name}", name=self._cards[last].title)

    def _header(self, page: Page, commands: dict[str, Action]) -> None:
        """Add the name, and the one thing that most players want: to go on, or to begin."""
        ui = page.ui
        top = page.y + 16
        ui.text("Burrwood", page.x, top + 20, theme.TITLE, theme.BRASS)
        ui.text(_("Wooden puzzles to turn in the light"), page.x, top + 50, colour=theme.MUTED)
        puzzle_id, label = self._suggestion()
        label = theme.LABEL.shortened(label, 420)
        start = Button(
            "default", label, partial(self._host.open, puzzle_id), "play", primary=True, tip="Enter"
        )
        corner = [
            _command_link("header ", "open file", "", "folder", commands),
            Button("settings", _("Settings"), commands["settings"], "settings"),
            Button("help", _("Help"), commands["help"], "help"),
        ]
        corner_x = page.right - widgets.row_width(corner)
        x, y = corner_x - start.width - 14, top + 14
        if x < page.x + 290:  # It would meet the name, so it goes under it.
            x, y = page.x, top + 72
        widgets.row(ui, [start], x, y)
        widgets.row(ui, corner, corner_x, top + 14)
        page.y = max(top + 64, y + HEIGHT) + 6

    def _index(self, ui: Canvas, rect: Rect, commands: dict[str, Action]) -> None:
        """Add links to what lies below, in the place that the first row leaves free."""
        ui.box(rect, theme.EDGE, 10, outline=1)
        links = [self._link(section, "") for section in _SECTIONS[1:]]
        links.append(_command_link("index ", "new puzzle", _("New puzzle"), "plus", commands))
        inside = rect.inset(5)
        for index, link in enumerate(links):
            place = inside.cell(index, 1, inside.height / len(links))
            widgets.button(ui, link, place, flat=True)
            if link.name == _CAMPAIGNS.command:
                ids = [puzzle_id for campaign in CAMPAIGNS for puzzle_id in campaign.ids]
                tally = f"{self._count_solved(ids)}/{len(ids)}"
                ui.text(tally, place.right - 8, place.centre[1], theme.SMALL, theme.MUTED, 1)

    def _bar(self, page: Page, commands: dict[str, Action]) -> None:
        """Add the links again at the top of the window, once the index has scrolled away."""
        ui = page.ui
        scroll = self._scroll
        bar = ui.whole._replace(height=_BAR_HEIGHT)
        ui.box(bar.place(bar.width, 1, down=1), theme.EDGE, 0)
        ui.control("", bar)
        passed = [each for each in _SECTIONS if self._anchors[each].depth < scroll.offset + ui.height / 4]
        is_at_end = scroll.offset >= scroll.height - ui.height - 1
        here = self._jumped_to.get(scroll.offset, _SHELF if is_at_end else passed[-1])
        links = [self._link(section, "bar ")._replace(lit=section == here) for section in _SECTIONS]
        actions = [
            _command_link("bar ", "studio", "", "edit", commands),
            _command_link("bar ", "open file", "", "folder", commands),
            _command_link("bar ", "new puzzle", _("New puzzle"), "plus", commands),
        ]
        if widgets.row_width([*links, *actions]) > page.width:
            links = [each._replace(icon="") for each in links]
        both = Row(button_row(links, has_own_keys=True), Space(), button_row(actions, has_own_keys=True))
        both.build(ui, bar.place(page.width, HEIGHT))

    def _link(self, section: _Section, prefix: str) -> Button:
        title = _(section.title)
        tip = keys.with_key(title, section.command)
        return Button(prefix + section.command, title, partial(self._go_to, section), section.icon, tip=tip)

    # Moving about

    def _go_to(self, section: _Section, by_key: bool = False) -> None:
        if not self._anchors:
            self._lay_out()
        if section != _CAMPAIGNS:
            self._jump(section, self._anchors[section], by_key)
            return
        # From the head of a chapter this goes to the next one, and from the last to the next campaign.
        depths = [round(anchor.depth - _JUMP_MARGIN) for anchor in self._chapter_anchors]
        offset = round(self._scroll.offset)
        if offset == depths[-1]:
            self._campaign = CAMPAIGNS[(CAMPAIGNS.index(self._campaign) + 1) % len(CAMPAIGNS)]
            self._lay_out()
            self._go_to_chapter(0, by_key)
        else:
            self._go_to_chapter(depths.index(offset) + 1 if offset in depths else self._due_chapter(), by_key)

    def _go_to_chapter(self, index: int, by_key: bool = False) -> None:
        self._jump(_CAMPAIGNS, self._chapter_anchors[index], by_key)

    def _due_chapter(self) -> int:
        """Return the index of the first chapter with a puzzle left to solve, or 0 if there is none."""
        chapters = enumerate(self._campaign.chapters)
        return next((index for index, each in chapters if self._count_solved(each.ids) < len(each.ids)), 0)

    def _jump(self, section: _Section, anchor: _Anchor, by_key: bool = False) -> None:
        """Scroll to `anchor`. The focus goes too, or the next arrow key would scroll back to it."""
        self._scroll.by(anchor.depth - _JUMP_MARGIN - self._scroll.offset)
        self._jumped_to = {self._scroll.offset: section}
        input_state = self._host.input_state
        input_state.focus = anchor.focus if by_key or input_state.focus else None
        input_state.hover = None

    def _lay_out(self) -> None:
        """Bring the anchors up to date before the next frame does."""
        self.build(Canvas(self._size, self._host.input_state))

    def _open_calendar(self) -> None:
        def choose(day: date) -> None:
            self._choose_day(day)
            self._lay_out()
            self._go_to(_TODAY, by_key=True)

        self._host.show(
            days.CalendarDialog(self._solved_days, self._day, choose), days.day_control(self._day)
        )

    def _choose_day(self, day: date) -> None:
        self._earlier_day = None if day == date.today() else day
        self._cards.forget(daily.id_of("interlock", day))  # It may have been made since it was last shown.


def _command_link(prefix: str, command: str, label: str, icon: str, commands: dict[str, Action]) -> Button:
    """Return one more button for a command that has a tile. `prefix` gives it a name of its own."""
    return Button(prefix + command, label, commands[command], icon, tip=keys.tooltip(command))
