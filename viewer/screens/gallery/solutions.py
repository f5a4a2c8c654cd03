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
from burrwood.models.problems.budget import describe_counts, which_problem
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens import thumbnails
from burrwood.viewer.screens.gallery import card_painting
from burrwood.viewer.screens.gallery.opener import Opener
from burrwood.viewer.screens.gallery.page import COLUMNS, GAP, Page
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.screens.solution_orders import Order, order_button
from burrwood.viewer.ui import keys, theme
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.layout import Box, Column, Label, Padding, Row, ShortenedLabel, button_row
from burrwood.viewer.ui.widgets import Button

if TYPE_CHECKING:  # It is slow to load, and most games never need it.
    from burrwood.models.problems.piece_sets import PieceSet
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
    """Lists `solutions`, to which the player came from a game of `puzzle`. `browse` lists another's."""

    kind = "free"

    def __init__(
        self,
        host: Host,
        pictures: thumbnails.Thumbnails,
        opener: Opener,
        export: Callable[[Puzzle], object],
        edit: Callable[[Puzzle], object],
        browse: Callable[[Puzzle], object],
        puzzle: Puzzle,
        solutions: "Solutions",
    ) -> None:
        self._host = host
        self._pictures = pictures
        self._opener = opener
        self._export = export
        self._edit = edit
        self._browse = browse
        self._puzzle = puzzle
        self._identity = fingerprint(puzzle)
        self._solutions = solutions
        self._played = puzzle.origin.solution if puzzle.origin else None
        self._chosen = min(self._played or 1, len(solutions))
        self._has_revealed_chosen = False
        self._numbers: list[int] = []  # of the tiles, in order
        self._sets: dict[int, PieceSet] = {}  # of each solution, while they are grouped
        self._choose_order(Order.BY_SET)
        self._tiles: dict[int, _Tile] = {}
        self._in_sight: list[int] = []
        self._scroll = Scroll(headroom=12)
        self._is_working_out_level = False
        # `solutions` is used by one thread at a time, so all work goes here.
        self._queue = host.jobs.queue(self)

    def close(self) -> None:
        """Stop drawing the tiles' thumbnails."""
        self._pictures.wanted.clear()

    def commands(self) -> dict[str, Action]:
        """Return the commands that act on the chosen solution, and the one that goes back."""
        commands: dict[str, Action] = {
            "cancel": partial(self._opener.carve, self._puzzle),
            "show me": partial(self._with_chosen, lambda puzzle: self._opener.carve(puzzle, self._show)),
            "export": partial(self._with_chosen, self._export),
            "edit": partial(self._with_chosen, self._edit),
        }
        if len(self._solutions.problems.names) > 1:
            commands["problems"] = partial(self._opener.switch_problem, self._puzzle, self._browse)
        return commands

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
        sets, problems = self._solutions.sets, self._solutions.problems
        switches = [order_button(self._order, self._choose_order)] if sets else []
        if switch := self.commands().get("problems"):
            switches.append(Button("problems", _("Problems"), switch, "list"))
            counts = f"{which_problem(self._solutions.number, len(problems.names))}. {counts}"
        if sets and self._order is not Order.BY_LEVEL:
            order = f"{sets.describe()}."
        elif len(self._solutions) < tally.solutions:
            order = _("The {count} hardest are shown.", count=len(self._solutions))
        else:
            order = _("The hardest come first.") if tally.solutions > 1 else ""
        titles = Column(
            ShortenedLabel(self._title, theme.HEADING, theme.BRASS),
            ShortenedLabel(f"{counts}. {order}", theme.SMALL, theme.MUTED, height=20),
        )
        # The focus passes the buttons by, as moving it would change the choice.
        left, right = (
            Box(button_row(each, has_own_keys=True), padding=Padding(top=2)) for each in ([back], switches)
        )
        row = Row(left, titles, right, gap=18)
        row.build(ui, bar.trimmed(top=14).place(Page(ui, 0).width, 46, down=0))
        ui.box(bar.place(bar.width, 1, down=1), theme.EDGE, 0)

    def _choose_order(self, order: Order) -> None:
        self._order = order
        rows = order.rows(self._solutions)
        self._numbers = [row for row in rows if isinstance(row, int)]
        self._sets = {number: row for row in rows if not isinstance(row, int) for number in row.numbers}
        if self._numbers and self._chosen not in self._numbers:
            self._chosen = self._numbers[0]
        self._has_revealed_chosen = False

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
        count = len(self._numbers)
        self._scroll.height = math.ceil(count / COLUMNS) * step + GAP
        if count and not self._has_revealed_chosen:
            self._has_revealed_chosen = True
            self._scroll.offset = self._numbers.index(self._chosen) // COLUMNS * step
        self._pictures.wanted.clear()  # Those that have scrolled away are not worth drawing.
        with ui.scrolling(self._scroll, window) as top:
            first = int(self._scroll.offset // step) * COLUMNS
            last = math.ceil((self._scroll.offset + window.height - GAP) / step) * COLUMNS
            self._in_sight = self._numbers[first:last]
            # One more row at each end gives the arrow keys somewhere to go.
            for index in range(max(0, first - COLUMNS), min(count, last + COLUMNS)):
                rect = page.rest._replace(y=top + GAP).cell(index, COLUMNS, height, GAP)
                number = self._numbers[index]
                if rect.meets(ui.clip):
                    self._paint_tile(ui, number, rect)
                ui.control(f"solution {number}", rect, partial(self._press, number))

    def _paint_tile(self, ui: Canvas, number: int, rect: Rect) -> None:
        name = f"solution {number}"
        picture = card_painting.frame(ui, name, rect, self._level_text(number), number == self._chosen)
        card_painting.subtitle(
            ui, picture, self._pieces_text(number) or _("Solution {number}", number=number)
        )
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
        elif piece_set := self._sets.get(number):
            place = _(
                "{place} of {count}", place=piece_set.numbers.index(number) + 1, count=piece_set.solutions
            )
            card_painting.label(ui, picture, place if piece_set.solutions > 1 else _("Only solution"))

    def _pieces_text(self, number: int) -> str:
        """Return the pieces that a solution uses while the list is grouped by them, or else an empty text."""
        from burrwood.models.problems.piece_sets import describe_pieces  # It is slow to load.

        piece_set = self._sets.get(number)
        return (
            _("Pieces {pieces}", pieces=describe_pieces(self._solutions.pieces_of(piece_set)))
            if piece_set
            else ""
        )

    def _footer(self, ui: Canvas, bar: Rect) -> None:
        commands = self.commands()
        ui.box(bar, theme.DIALOG, 0)
        buttons = [
            Button("edit", _("Edit"), commands["edit"], "edit"),
            Button("export", _("Export"), commands["export"], "export"),
            Button("show me", _("Show me"), commands["show me"], "hint", tip=keys.shortcut("show me")),
            Button("default", _("Play"), self._play, "play", primary=True, tip="Enter"),
        ]
        facts = self._level_text(self._chosen), self._pieces_text(self._chosen)
        titles = Column(
            Label(_("Solution {number}", number=self._chosen), theme.LABEL),
            ShortenedLabel(". ".join(filter(None, facts)), theme.SMALL, theme.MUTED, height=20),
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
            del self._tiles[next(other for other in self._tiles if other not in self._in_sight)]

    def _take_level(self, tile: _Tile, dotted_level: str) -> None:
        tile.dotted_level = dotted_level
        self._is_working_out_level = False
