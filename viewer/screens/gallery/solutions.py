"""The browser of a problem's solutions, hardest first.

Only the rows in sight are laid out, so a thousand scroll as smoothly as ten. Each tile has its level at
once. A sketch and the dotted level follow from another thread, and then the window draws its thumbnail.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from burrwood.engine.search import Budget, GaveUp
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.geometry.sketches import sketch_pieces
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.kinds.registry import fingerprint, kind_of
from burrwood.models.play.session import Session
from burrwood.models.problems.budget import describe_counts
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens import thumbnails
from burrwood.viewer.screens.gallery import card_painting
from burrwood.viewer.screens.gallery.opener import Opener
from burrwood.viewer.screens.gallery.page import COLUMNS, GAP, Page
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.ui import keys, theme
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.layout import Box, Column, Label, Padding, Row, ShortenedLabel, button_row
from burrwood.viewer.ui.widgets import Button

if TYPE_CHECKING:  # It is slow to load, and most games never need it.
    from burrwood.models.problems.solutions import Solutions

_HEADER_HEIGHT = 76
_FOOTER_HEIGHT = 60
_CAPTION = 50
_DOTTED_LEVEL_SECONDS = 10.0
_MOST_KEPT = 120


class _Loaded(NamedTuple):
    puzzle: Puzzle
    identity: str
    sketch: bytes


@dataclass
class _Tile:
    """What is known of one solution. `loaded` stays None if it has too many pieces to be played."""

    loaded: _Loaded | None
    dotted_level: str | None = None  # It is empty if it could not be worked out.


class SolutionsScreen(Screen):
    """Lists `solutions`, to which the player came from a game of `puzzle`."""

    kind = "free"

    def __init__(
        self,
        host: Host,
        pictures: thumbnails.Thumbnails,
        opener: Opener,
        export: Callable[[Puzzle], object],
        edit: Callable[[Puzzle], object],
        puzzle: Puzzle,
        solutions: "Solutions",
    ) -> None:
        self._host = host
        self._pictures = pictures
        self._opener = opener
        self._export = export
        self._edit = edit
        self._puzzle = puzzle
        self._identity = fingerprint(puzzle)
        self._solutions = solutions
        self._played = puzzle.origin.solution if puzzle.origin else None
        self._chosen = min(self._played or 1, len(solutions))
        self._has_revealed_chosen = False
        self._tiles: dict[int, _Tile] = {}
        self._in_sight = range(0)
        self._scroll = Scroll(headroom=12)
        self._is_working_out_level = False
        # `solutions` is used by one thread at a time, so all work goes here.
        self._queue = host.jobs.queue(self)

    def close(self) -> None:
        """Stop drawing the tiles' thumbnails."""
        self._pictures.wanted.clear()

    def commands(self) -> dict[str, Action]:
        """Return the commands that act on the chosen solution, and the one that goes back."""
        return {
            "cancel": partial(self._opener.carve, self._puzzle),
            "show me": partial(self._with_chosen, lambda puzzle: self._opener.carve(puzzle, self._show)),
            "export": partial(self._with_chosen, self._export),
            "edit": partial(self._with_chosen, self._edit),
        }

    def build(self, ui: Canvas) -> None:
        """Lay out the header, the tiles in sight, and the bar with the chosen solution's buttons."""
        name, _space, number = (ui.input_state.focus or "").partition(" ")
        if name == "solution":  # The choice follows the keyboard's focus.
            self._chosen = int(number)
        self._header(ui, ui.whole._replace(height=_HEADER_HEIGHT))
        self._grid(ui, ui.whole.trimmed(top=_HEADER_HEIGHT, bottom=_FOOTER_HEIGHT))
        self._footer(ui, ui.whole.place(ui.width, _FOOTER_HEIGHT, down=1))
        self._work_on_tiles()  # Only the layout knows which are in sight.

    def _header(self, ui: Canvas, bar: Rect) -> None:
        back = Button("back", _("Back"), self.commands()["cancel"], "undo", tip="Esc")
        tally = self._solutions.tally
        counts = describe_counts(tally.assemblies, tally.solutions, None, None)
        if len(self._solutions) < tally.solutions:
            order = _("The {count} hardest are shown.", count=len(self._solutions))
        else:
            order = _("The hardest come first.") if tally.solutions > 1 else ""
        titles = Column(
            ShortenedLabel(self._title, theme.HEADING, theme.BRASS),
            Label(f"{counts}. {order}", theme.SMALL, theme.MUTED, height=20),
        )
        # The focus passes the buttons by, as moving it would change the choice.
        row = Row(Box(button_row([back], has_own_keys=True), padding=Padding(top=2)), titles, gap=18)
        row.build(ui, bar.trimmed(top=14).place(Page(ui, 0).width, 46, down=0))
        ui.box(bar.place(bar.width, 1, down=1), theme.EDGE, 0)

    @property
    def _title(self) -> str:
        """The title of the problem, which names no solution."""
        problems = self._solutions.problems
        name = self._solutions.source.name or problems.title
        return catalogue.title(replace(self._puzzle, name=name, origin=None))

    def _grid(self, ui: Canvas, window: Rect) -> None:
        page = Page(ui, 0)
        height = page.card_width() / thumbnails.ASPECT + _CAPTION
        step = height + GAP
        count = len(self._solutions)
        self._scroll.height = math.ceil(count / COLUMNS) * step + GAP
        if not self._has_revealed_chosen:
            self._has_revealed_chosen = True
            self._scroll.offset = (self._chosen - 1) // COLUMNS * step
        self._pictures.wanted.clear()  # Those that have scrolled away are not worth drawing.
        with ui.scrolling(self._scroll, window) as top:
            first = int(self._scroll.offset // step) * COLUMNS
            last = math.ceil((self._scroll.offset + window.height - GAP) / step) * COLUMNS
            self._in_sight = range(first + 1, min(last, count) + 1)
            # One more row at each end gives the arrow keys somewhere to go.
            for index in range(max(0, first - COLUMNS), min(count, last + COLUMNS)):
                rect = page.rest._replace(y=top + GAP).cell(index, COLUMNS, height, GAP)
                if rect.meets(ui.clip):
                    self._paint_tile(ui, index + 1, rect)
                ui.control(f"solution {index + 1}", rect, partial(self._press, index + 1))

    def _paint_tile(self, ui: Canvas, number: int, rect: Rect) -> None:
        name = f"solution {number}"
        picture = card_painting.frame(ui, name, rect, self._level_text(number), number == self._chosen)
        card_painting.subtitle(ui, picture, _("Solution {number}", number=number))
        tile = self._tiles.get(number)
        if not (tile and tile.loaded):
            ui.icon("cube", *picture.centre, theme.DISABLED, 40)
            return
        key = tile.loaded.identity
        if not self._pictures.request(key, tile.loaded.puzzle, store=False):
            key = f"sketch {key}"
            if not self._pictures.has(key):
                self._pictures.remember(key, tile.loaded.sketch)
        card_painting.photo(ui, name, picture, self._pictures, key)
        if number == self._played or tile.loaded.identity == self._identity:
            card_painting.label(ui, picture, _("On the table"))

    def _footer(self, ui: Canvas, bar: Rect) -> None:
        commands = self.commands()
        ui.box(bar, theme.DIALOG, 0)
        buttons = [
            Button("edit", _("Edit"), commands["edit"], "edit"),
            Button("export", _("Export"), commands["export"], "export"),
            Button("show me", _("Show me"), commands["show me"], "hint", tip=keys.shortcut("show me")),
            Button("default", _("Play"), self._play, "play", primary=True, tip="Enter"),
        ]
        titles = Column(
            Label(_("Solution {number}", number=self._chosen), theme.LABEL),
            ShortenedLabel(self._level_text(self._chosen), theme.SMALL, theme.MUTED, height=20),
        )
        Row(titles, button_row(buttons, has_own_keys=True), gap=12).build(
            ui, bar.place(Page(ui, 0).width, 40)
        )

    def _level_text(self, number: int) -> str:
        tile = self._tiles.get(number)
        return _("Level {level}", level=(tile and tile.dotted_level) or self._solutions.level(number))

    # Acting on a solution

    def _press(self, number: int) -> None:
        """Choose a solution, or play it if it was chosen already. So a double click plays it."""
        if number == self._chosen:
            self._play()
        self._chosen = number

    def _play(self) -> None:
        self._with_chosen(self._opener.carve)

    def _show(self, puzzle: Puzzle) -> None:
        session = Session(self._host.profile, puzzle, STANDARD)
        if session.game.won:
            session.act("restart")
        self._host.play(session)
        if show_me := self._host.commands().get("show me"):
            show_me()

    def _with_chosen(self, action: Callable[[Puzzle], object]) -> None:
        """Call `action` with the chosen solution's puzzle, as soon as there is one."""
        tile = self._tiles.get(self._chosen)
        if tile and tile.loaded:
            action(tile.loaded.puzzle)
            return

        def take(answer: Puzzle | PuzzleError) -> None:
            if isinstance(answer, PuzzleError):
                self._host.profile.data_dir.notices.append(str(answer))
            else:
                action(answer)

        self._stop_work()
        self._queue.start(partial(self._solution_puzzle, self._chosen), take)

    # Work on the other thread

    def _work_on_tiles(self) -> None:
        """Start on the next thing that a tile in sight lacks."""
        if self._is_working_out_level and self._next_to_load():
            self._stop_work()
        if self._queue.is_busy:
            return
        if numbers := self._next_to_load():
            for number in numbers:
                self._queue.start(partial(self._load, number), partial(self._take_tile, number))
        elif lacking := self._next_to_level():
            self._is_working_out_level = True
            take = partial(self._take_level, self._tiles[lacking])
            self._queue.start(partial(self._dotted_level, lacking), take, _DOTTED_LEVEL_SECONDS)

    def _next_to_load(self) -> list[int]:
        """Return a row's worth of the solutions in sight that have no tile yet."""
        return [number for number in self._in_sight if number not in self._tiles][:COLUMNS]

    def _next_to_level(self) -> int | None:
        lacking = (
            each for each in self._in_sight if each in self._tiles and self._tiles[each].dotted_level is None
        )
        return next(lacking, None)

    def _stop_work(self) -> None:
        self._queue.cancel()
        self._is_working_out_level = False

    def _solution_puzzle(self, number: int, _budget: Budget) -> Puzzle | PuzzleError:
        from burrwood.models.problems.puzzles import solution_puzzle  # It is slow to load.

        try:
            return solution_puzzle(self._solutions, number)
        except PuzzleError as error:
            return error

    def _load(self, number: int, budget: Budget) -> _Tile:
        puzzle = self._solution_puzzle(number, budget)
        if isinstance(puzzle, PuzzleError):
            return _Tile(None)
        pieces = kind_of(puzzle.rules).pieces(puzzle.rules)
        assert pieces
        sketch = sketch_pieces(pieces.shapes, thumbnails.SIZE, card_painting.BLANK[:3])
        return _Tile(_Loaded(puzzle, fingerprint(puzzle), thumbnails.encode(sketch)))

    def _dotted_level(self, number: int, budget: Budget) -> str:
        try:
            return self._solutions.dotted_level(number, budget) or ""
        except GaveUp:
            return ""

    def _take_tile(self, number: int, tile: _Tile) -> None:
        self._tiles[number] = tile
        if len(self._tiles) > _MOST_KEPT:
            del self._tiles[max(self._tiles, key=lambda other: abs(other - number))]

    def _take_level(self, tile: _Tile, dotted_level: str) -> None:
        tile.dotted_level = dotted_level
        self._is_working_out_level = False
