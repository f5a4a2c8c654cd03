"""The opening screen. Only the cards in sight are loaded, so a long shelf opens as fast as a short one."""

import bisect
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from burrwood.engine.search import Solution
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.kinds import STANDARD, fingerprint, solver_for
from burrwood.models.language import _, later
from burrwood.models.puzzle_file import plain_text
from burrwood.viewer.interface import theme, widgets
from burrwood.viewer.interface.canvas import Canvas, Photo, Scroll
from burrwood.viewer.interface.screen import Host, Screen
from burrwood.viewer.interface.searches import Searches
from burrwood.viewer.interface.theme import Colour, Rect
from burrwood.viewer.interface.thumbnails import ASPECT, Thumbnails
from burrwood.viewer.interface.widgets import Button
from burrwood.viewer.kinds import wording_for

_COLUMNS = 4
_GAP = 16
_CAPTION = 70
_PAR_SECONDS = 2.0
_DIFFICULTIES = (later("Gentle"), later("Easy"), later("Medium"), later("Hard"), later("Fiendish"))
_MOST_MOVES = (4, 8, 16, 32)  # in a shortest win, for each difficulty but the last


@dataclass
class _Card:
    name: str
    puzzle: Puzzle | None = None
    identity: str = ""
    moves: int | None = None  # in the shortest win known
    is_par: bool = False


class Gallery(Screen):
    def __init__(self, host: Host, thumbnails: Thumbnails) -> None:
        self._host, self._thumbnails = host, thumbnails
        self._progress = host.player.progress
        self._progress.refresh()
        self._cards: dict[str, _Card] = {}
        self._scroll = Scroll()
        self.searches = Searches()

    def advance(self, seconds: float) -> None:
        self.searches.deliver()

    @property
    def due_in(self) -> float | None:
        return 0.05 if self.searches.budget else None

    def close(self) -> None:
        self.searches.close()

    def build(self, ui: Canvas) -> None:
        width = min(ui.width - 56, 1080)
        left = (ui.width - width) / 2
        with ui.scrolling(self._scroll, ui.whole) as top:
            y = self._header(ui, Rect(left, top + 16, width, 64))
            card = (width - _GAP * (_COLUMNS - 1)) / _COLUMNS
            height = card / ASPECT + _CAPTION
            for heading, ids in (
                (_("Interlocking puzzles"), catalogue.INTERLOCKING),
                (_("Peg solitaire"), catalogue.PEG_STARTS[::-1]),
                (_("More peg boards"), catalogue.MORE_BOARDS),
                (_("Your shelf"), self._progress.shelf),
            ):
                y = ui.paragraph(heading, left, y + 6, width, theme.HEADING) + 8
                for index, puzzle_id in enumerate(ids):
                    row, column = divmod(index, _COLUMNS)
                    self._card(
                        ui,
                        puzzle_id,
                        Rect(left + column * (card + _GAP), y + row * (height + _GAP), card, height),
                    )
                y += -(-len(ids) // _COLUMNS) * (height + _GAP)
            invitation = _(
                "Drop a puzzle file (.toml) on this window, or run `burrwood play FILE`, to keep it here."
            )
            self._scroll.height = ui.paragraph(invitation, left, y, width, colour=theme.MUTED) + 28 - top

    def _header(self, ui: Canvas, rect: Rect) -> float:
        """The name, then the one thing that most players want: to go on, or to begin. Returns its bottom."""
        ui.text("Burrwood", rect.x, rect.y + 20, theme.TITLE, theme.BRASS)
        ui.text(_("Wooden puzzles to turn in the light"), rect.x, rect.y + 50, colour=theme.MUTED)
        last = next(reversed(self._progress.modes), None)
        puzzle_id = last or catalogue.IDS[0]
        name = self._card_for(puzzle_id).name
        label = _("Continue: {name}", name=name) if last else _("Start here: {name}", name=name)
        start = Button(
            "default",
            theme.LABEL.shortened(label, 420),
            partial(self._host.open, puzzle_id),
            "play",
            primary=True,
            tip="Enter",
        )
        run = self._host.commands()
        corner = [
            Button("settings", _("Settings"), run["settings"], "settings"),
            Button("help", _("Help"), run["help"], "help"),
        ]
        right = rect.right - widgets.row_width(corner)
        beside = right - start.width - 20 > rect.x + 320
        x, y = (right - start.width - 20, rect.y + 14) if beside else (rect.x, rect.bottom + 8)
        widgets.row(ui, [start], x, y)
        widgets.row(ui, corner, right, rect.y + 14)
        return max(rect.bottom, y + widgets.HEIGHT) + 6

    def _card(self, ui: Canvas, puzzle_id: str, rect: Rect) -> None:
        if rect.meets(ui.clip):
            self._paint_card(ui, puzzle_id, rect)
        ui.control(puzzle_id, rect, partial(self._host.open, puzzle_id))
        if puzzle_id not in catalogue.IDS and rect.meets(ui.clip):
            remove = partial(self._progress.unshelve, puzzle_id)
            corner = Rect(rect.right - 36, rect.y + 6, 30, 30)
            ui.plate(corner, theme.PANEL)
            tip = _("Take it off the shelf. The file and its saves stay.")
            widgets.button(ui, Button(f"unshelve {puzzle_id}", "", remove, "close", tip=tip), corner)

    def _paint_card(self, ui: Canvas, puzzle_id: str, rect: Rect) -> None:
        card = self._card_for(puzzle_id)
        hover = ui.attention.hover == puzzle_id
        ui.plate(rect, theme.SHEET, 10)
        picture = Rect(rect.x + 5, rect.y + 5, rect.width - 10, (rect.width - 10) / ASPECT)
        if card.puzzle and self._thumbnails.request(card.identity, card.puzzle):
            shade = 200 if hover and ui.attention.pressed == puzzle_id else 255 if hover else 238
            ui.content(picture, Photo(card.identity), (shade, shade, shade, 255), 6)
        ui.plate(rect, theme.BRASS if hover else theme.EDGE, 10, outline=2 if hover else 1)

        x, y, room = rect.x + 12, picture.bottom + 17, rect.width - 24
        ui.text(theme.LABEL.shortened(card.name, room), x, y, theme.LABEL)
        if not card.puzzle:
            ui.text(_("Cannot be read"), x, y + 20, theme.SMALL, theme.WARNING)
            return
        facts = [wording_for(card.puzzle.rules).size()]
        if card.moves is not None:
            difficulty = bisect.bisect_left(_MOST_MOVES, card.moves)
            facts.append(_(_DIFFICULTIES[difficulty]))
            for dot in range(len(_DIFFICULTIES)):
                colour = theme.BRASS if dot <= difficulty else theme.HOVER
                ui.plate(Rect(x + room - 39 + dot * 8, y + 17, 6, 6), colour, 3)
        ui.text(theme.SMALL.shortened(" · ".join(facts), room - 42), x, y + 20, theme.SMALL, theme.MUTED)
        state, icon, colour = self._state(card)
        ui.icon(icon, x + 7, y + 39, colour, 15)
        ui.text(state, x + 20, y + 39, theme.SMALL_BOLD, colour)

    def _state(self, card: _Card) -> tuple[str, str, Colour]:
        progress = self._progress
        best = progress.bests.get((card.identity, STANDARD))
        if card.is_par and best == card.moves:
            return _("Solved at par"), "star", theme.BRASS
        if any(identity == card.identity for identity, _mode in progress.solved):
            return _("Solved"), "check", theme.BRASS
        if any(identity == card.identity for identity, _mode in progress.underway):
            return _("In progress"), "play", theme.CHOSEN
        return _("New"), "new", theme.MUTED

    def _card_for(self, puzzle_id: str) -> _Card:
        if puzzle_id not in self._cards:
            self._cards[puzzle_id] = self._load(puzzle_id)
        card = self._cards[puzzle_id]
        if card.puzzle:
            card.name = catalogue.title(card.puzzle)
        return card

    def _load(self, puzzle_id: str) -> _Card:
        try:
            puzzle = self._progress.load(puzzle_id)
        except PuzzleError:
            return _Card(plain_text(Path(puzzle_id).name))
        rules = puzzle.rules
        card = _Card(puzzle.name, puzzle, fingerprint(puzzle), moves=wording_for(rules).fixed_length())

        def rate(solution: Solution[Any]) -> None:
            if solution.status == "solved":
                card.moves, card.is_par = len(solution.moves), solution.optimal

        if card.moves is None:
            self.searches.ask(lambda budget: solver_for(rules).solve(rules.start, budget), rate, _PAR_SECONDS)
        return card
