"""What the gallery knows of each puzzle. A puzzle is loaded only when its card is first asked for."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.api import loading
from burrwood.models.generation import daily
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import BUILD, STANDARD
from burrwood.models.kinds.registry import fingerprint, rules_in
from burrwood.models.play.rating import Rating, known_rating, rate
from burrwood.models.play.standing import Standing, standing_of
from burrwood.models.storage.progress import Progress
from burrwood.models.text import plain_text
from burrwood.viewer.jobs import JobQueue
from burrwood.viewer.kinds.registry import messages_for
from burrwood.viewer.play.messages import Messages
from burrwood.viewer.screens.gallery.library import Library

_RATING_SECONDS = 2.0


@dataclass
class Card:
    """One puzzle as the gallery shows it. The fields are filled in as they become known."""

    id: str
    puzzle: Puzzle | None = None
    identity: str = ""  # The puzzle's fingerprint.
    messages: Messages | None = None
    rating: Rating = field(default_factory=Rating)
    standing: Standing | None = None

    is_missing: bool = False
    """Whether its file cannot be read, or it is a puzzle of the day that has yet to be made."""

    @property
    def title(self) -> str:
        """Its name. That of a puzzle of the day leaves out the date."""
        if day := daily.parse(self.id):
            return _(catalogue.DAILY_TITLES[day[0]])
        return catalogue.title(self.puzzle) if self.puzzle else plain_text(Path(self.id).name)


class Cards:
    """The cards of one visit to the gallery. Only the puzzles that ship are loaded on the drawing thread."""

    def __init__(self, library: Library, progress: Progress, queue: JobQueue) -> None:
        self._library = library
        self._progress = progress
        self._cards: dict[str, Card] = {}
        # There are two queues, so that no card that is quick to read waits for another's search.
        self._readings = queue
        self._searches = queue.sibling()

    def __len__(self) -> int:
        """Return how many cards have been asked for."""
        return len(self._cards)

    def __getitem__(self, puzzle_id: str) -> Card:
        """Return a puzzle's card, and start to load it if this is the first time."""
        if puzzle_id not in self._cards:
            card = self._cards[puzzle_id] = Card(puzzle_id)
            if puzzle_id in catalogue.IDS:
                self._fill(card, _with_identity(catalogue.load(puzzle_id)))
            else:
                queue = self._searches if loading.may_need_search(puzzle_id) else self._readings
                queue.start(partial(self._load, puzzle_id), partial(self._fill, card))
        return self._cards[puzzle_id]

    def forget(self, puzzle_id: str) -> None:
        """Make the next request for a card load it again."""
        self._cards.pop(puzzle_id, None)

    def is_solved(self, puzzle_id: str) -> bool:
        """Return whether one of our puzzles is solved. It is loaded only where the records leave a doubt."""
        identity = self._progress.identities.get(puzzle_id)
        if (
            identity is None
            or (identity, BUILD if puzzle_id in catalogue.PACKING.ids else STANDARD) in self._progress.solved
        ):
            return identity is not None
        standing = self[puzzle_id].standing
        return bool(standing and standing.is_solved)

    def _load(self, puzzle_id: str, budget: Budget) -> tuple[Puzzle, str] | None:
        try:
            day = daily.parse(puzzle_id)
            puzzle = self._library.stored_daily(*day) if day else self._library.load(puzzle_id, budget)
        except PuzzleError:
            return None
        return _with_identity(puzzle) if puzzle else None

    def _fill(self, card: Card, loaded: tuple[Puzzle, str] | None) -> None:
        if not loaded:
            card.is_missing = True
            return
        puzzle, card.identity = loaded
        card.puzzle = puzzle
        is_packing = card.id in catalogue.PACKING.ids  # Its tray or box is not counted.
        card.messages = messages_for(rules_in(puzzle, BUILD) if is_packing else puzzle.rules)
        rating = known_rating(puzzle)
        self._set_rating(card, rating or Rating())
        # The cards of the day are in sight at the start, so their par waits until there are stars to show.
        if not rating and (not daily.parse(card.id) or self.is_solved(card.id)):
            self._searches.start(
                partial(rate, puzzle.rules), partial(self._set_rating, card), _RATING_SECONDS
            )

    def _set_rating(self, card: Card, rating: Rating) -> None:
        assert card.puzzle
        card.rating = rating
        card.standing = standing_of(card.puzzle, card.identity, self._progress, rating.par)


def _with_identity(puzzle: Puzzle) -> tuple[Puzzle, str]:
    return puzzle, fingerprint(puzzle)
