"""The gallery's cards: what is known of each puzzle, and how it is shown."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.generation import daily
from burrwood.models.generation.orders import DIFFICULTIES
from burrwood.models.generation.shapes import SHAPES
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.kinds.registry import fingerprint, kind_of
from burrwood.models.play.rating import Rating, known_rating, rate
from burrwood.models.storage.progress import Progress
from burrwood.models.text import plain_text
from burrwood.viewer.kinds.registry import messages_for
from burrwood.viewer.play.searches import Searches
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.screens.gallery.library import Library
from burrwood.viewer.screens.thumbnails import ASPECT, Thumbnails
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import AS_IT_IS, Canvas, Photo

CAPTION = 70
MARGIN = 12  # beside the words
_RATING_SECONDS = 2.0
_BLANK = (62, 53, 46, 255)
_BOARD, _HOLE, _PEG = (134, 94, 56, 255), (70, 46, 26, 255), (236, 206, 156, 255)


@dataclass
class _Card:
    puzzle: Puzzle | None = None
    identity: str = ""
    rating: Rating = Rating()  # noqa: RUF009 - immutable
    is_broken: bool = False


class Cards:
    """A puzzle is loaded when it is first asked about; one that needs a search, off the drawing thread."""

    def __init__(
        self, library: Library, progress: Progress, thumbnails: Thumbnails, searches: Searches
    ) -> None:
        self._library, self._progress, self._thumbnails, self._searches = (
            library,
            progress,
            thumbnails,
            searches,
        )
        self._cards: dict[str, _Card] = {}

    def __len__(self) -> int:
        return len(self._cards)

    def name(self, puzzle_id: str) -> str:
        if day := daily.parse(puzzle_id):
            return _(daily.TITLES[day[0]])
        puzzle = self._card(puzzle_id).puzzle
        return catalogue.title(puzzle) if puzzle else plain_text(Path(puzzle_id).name)

    def is_solved(self, puzzle_id: str) -> bool:
        """One that has never been opened is not loaded to find out."""
        return puzzle_id in self._progress.modes and self._is_among(
            self._card(puzzle_id), self._progress.solved
        )

    def paint(self, ui: Canvas, puzzle_id: str, rect: Rect, idea: str = "") -> None:
        card, day = self._card(puzzle_id), daily.parse(puzzle_id)
        picture = frame(ui, puzzle_id, rect, self.name(puzzle_id))
        x, y, room = rect.x + MARGIN, picture.bottom + 37, rect.width - 2 * MARGIN
        grade = card.rating.grade
        # Today's are only sketched: they are in sight at the start, which must not wait for the renderer.
        if day and day[0] == "interlock":
            order = daily.order_for(day[1])
            size, grade = _n("{count} piece", "{count} pieces", order.pieces), order.difficulty
            sketch = Photo(self._thumbnails.sketch(SHAPES[order.shape].voxels))
            ui.content(_square_in(picture), sketch, AS_IT_IS)
        elif card.puzzle:
            size = messages_for(card.puzzle.rules).size()
            if day and isinstance(card.puzzle.rules, PegSolitaire):
                _sketch_board(ui, _square_in(picture), card.puzzle.rules)
            elif self._thumbnails.request(card.identity, card.puzzle):
                hover = ui.input_state.hover == puzzle_id
                shade = 200 if hover and ui.input_state.pressed == puzzle_id else 255 if hover else 238
                ui.content(picture, Photo(card.identity), (shade, shade, shade, 255), 6)
        else:
            text = _("Cannot be read") if card.is_broken else _("Fitting the pieces")
            ui.icon("blocked" if card.is_broken else "cube", *picture.centre, theme.DISABLED, 40)
            ui.text(text, x, y, theme.SMALL, theme.WARNING if card.is_broken else theme.MUTED)
            return
        if grade is not None:
            size += f" · {_(DIFFICULTIES[grade])}"
            _dots(ui, picture.x + 5, picture.y + 5, grade)
        ui.text(theme.SMALL.shortened(size, room), x, y, theme.SMALL, theme.MUTED)
        ui.paragraph(idea, x, y + 12, room, theme.SMALL)
        state, icon, colour = self._state(card)
        y = rect.bottom - 13
        ui.icon(icon, x + 7, y, colour, 15)
        ui.text(state, x + 20, y, theme.SMALL_BOLD, colour)

    def _state(self, card: _Card) -> tuple[str, str, Colour]:
        progress = self._progress
        if card.rating.par and progress.bests.get((card.identity, STANDARD)) == card.rating.par:
            return _("Solved at par"), "star", theme.BRASS
        if self._is_among(card, progress.solved):
            return _("Solved"), "check", theme.BRASS
        if self._is_among(card, progress.underway):
            return _("In progress"), "play", theme.CHOSEN
        return _("New"), "new", theme.MUTED

    @staticmethod
    def _is_among(card: _Card, games: set[tuple[str, str]]) -> bool:
        if not card.puzzle:
            return False
        rules = card.puzzle.rules
        modes = [mode for identity, mode in games if identity == card.identity]
        return not all(kind_of(rules).is_practice(rules, mode) for mode in modes)

    def _card(self, puzzle_id: str) -> _Card:
        if puzzle_id not in self._cards:
            self._cards[puzzle_id] = card = _Card()
            try:
                if puzzle := self._library.at_hand(puzzle_id):
                    self._fill(card, puzzle)
                elif not daily.parse(puzzle_id):
                    self._searches.ask(partial(self._load, puzzle_id), partial(self._fill, card))
            except PuzzleError:
                card.is_broken = True
        return self._cards[puzzle_id]

    def _load(self, puzzle_id: str, budget: Budget) -> Puzzle | None:
        try:
            return self._library.load(puzzle_id, budget)
        except PuzzleError:
            return None

    def _fill(self, card: _Card, puzzle: Puzzle | None) -> None:
        if not puzzle:
            card.is_broken = True
            return
        card.puzzle, card.identity = puzzle, fingerprint(puzzle)
        if rating := known_rating(puzzle):
            card.rating = rating
        elif not daily.parse(puzzle.id) or self._is_among(card, self._progress.solved):
            self._searches.ask(partial(rate, puzzle.rules), partial(setattr, card, "rating"), _RATING_SECONDS)


def frame(ui: Canvas, name: str, rect: Rect, title: str) -> Rect:
    """An empty card. Returns the place for its picture."""
    hover = ui.input_state.hover == name
    picture = Rect(rect.x + 5, rect.y + 5, rect.width - 10, (rect.width - 10) / ASPECT)
    ui.plate(rect, theme.SHEET, 10)
    ui.plate(picture, _BLANK, 6)
    ui.plate(rect, theme.BRASS if hover else theme.EDGE, 10, outline=2 if hover else 1)
    title = theme.LABEL.shortened(title, rect.width - 2 * MARGIN)
    ui.text(title, rect.x + MARGIN, picture.bottom + 17, theme.LABEL)
    return picture


def _dots(ui: Canvas, x: float, y: float, grade: int) -> None:
    ui.plate(Rect(x, y, 8 * len(DIFFICULTIES) + 8, 14), theme.PANEL, 7)
    for dot in range(len(DIFFICULTIES)):
        ui.plate(Rect(x + 5 + dot * 8, y + 4, 6, 6), theme.BRASS if dot <= grade else theme.HOVER, 3)


def _square_in(picture: Rect) -> Rect:
    side = picture.height - 14
    return Rect(picture.centre[0] - side / 2, picture.y + 7, side, side)


def _sketch_board(ui: Canvas, square: Rect, rules: PegSolitaire) -> None:
    ui.plate(square, _BOARD, square.width / 2)
    ui.plate(square.inset(3), _HOLE, square.width / 2 - 3, outline=1)
    # In whole points, or some would be rounded to ovals.
    pitch, (x, y) = int(square.width / (rules.columns + 1.8)), map(round, square.centre)
    for column, row in rules.holes:
        share, colour = (0.42, _PEG) if (column, row) in rules.start else (0.18, _HOLE)
        middle = Rect(
            x + (column - (rules.columns + 1) / 2) * pitch, y + (row - (rules.rows + 1) / 2) * pitch, 0, 0
        )
        ui.plate(middle.inset(-round(share * pitch)), colour, round(share * pitch))
