"""What a kind of puzzle offers so that it can be made, or shown as a model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from burrwood.engine.search import Budget
from burrwood.models.errors import PuzzleError
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.sizes import Sizes

if TYPE_CHECKING:  # These load numpy and reportlab, which a game can start without.
    from burrwood.models.printing.booklet.pages import Booklet
    from burrwood.models.printing.kit import Kit
    from burrwood.models.printing.parts import Array


class Motion(Protocol):
    """How the solids of a puzzle move between its states. A pose is an array that says where they all are."""

    def pose(self, states: Sequence[Any]) -> "Array":
        """Return the pose at rest after `states`, which run from the start of the game."""

    def between(self, start: "Array", end: "Array", share: float) -> "Array":
        """Return the pose when `share` of a move's time has passed."""

    def seconds(self, start: "Array", end: "Array") -> float:
        """Return how long a move takes in the game."""

    def placements(self, pose: "Array") -> "Array":
        """Return a 3 × 4 matrix, in voxels, for each copy of each part."""


class HandLevel(NamedTuple):
    """How hard a puzzle is in the hand, where its pieces slide any way."""

    level: int | None = None
    notice: str | None = None
    """What to tell the maker if that is lower than in the game."""


class Locked(PuzzleError):
    """The printed pieces could not be put together. `reason` says so without naming a command's options."""

    def __init__(self, reason: str, advice: str) -> None:
        super().__init__(f"{reason} {advice}")
        self.reason = reason


class Printable(Protocol):
    """The solids and the pages of one puzzle. Slow methods raise `GaveUp` if their budget ends."""

    def kit(self, options: ExportOptions, budget: Budget) -> "Kit":
        """Return the parts to print, ignoring options that do not apply. Raises `Locked`."""

    def model(self, sizes: Sizes) -> "Kit":
        """Return the whole solids, to be looked at."""

    def motion(self) -> Motion:
        """Return how the parts of `model` move in play, in their order."""

    def finished_size(self, sizes: Sizes) -> str:
        """Return a line that says how large the puzzle is."""

    def suits_wood(self) -> bool:
        """Return whether its booklet has plans for wood unless the maker says otherwise."""

    def hand_level(self, budget: Budget) -> HandLevel:
        """Return the level in the hand, if the kind has one and it is settled within `budget`."""

    def lock_notice(self, budget: Budget) -> str | None:
        """Return what to know before printing if some pieces must be glued round others."""

    def draw_booklet(self, booklet: "Booklet", options: ExportOptions, budget: Budget) -> bool:
        """Fill a booklet, and return whether it has a solution."""
