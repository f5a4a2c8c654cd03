"""What a kind of puzzle offers so that it can be exported."""

from typing import TYPE_CHECKING, Protocol

from burrwood.engine.search import Budget
from burrwood.models.printing.sizes import Sizes

if TYPE_CHECKING:  # These load numpy and reportlab, which a game can start without.
    from burrwood.models.printing.booklet.pages import Booklet
    from burrwood.models.printing.glb import Motion
    from burrwood.models.printing.kit import Kit


class KindExport(Protocol):
    """The solids and the pages of one puzzle. Slow methods raise `GaveUp` if their budget ends."""

    def kit(self, sizes: Sizes, joints: bool, numbers: bool, budget: Budget) -> "Kit":
        """Return the parts to print. A kind that has no use for `joints` or `numbers` ignores them."""

    def motion(self) -> "Motion":
        """Return how the parts of a kit without joints move in play, in their order."""

    def finished_size(self, voxel: float) -> str:
        """Return a line that says how large the puzzle is with voxels of that many millimetres."""

    def hand_level(self, budget: Budget) -> tuple[int | None, str | None]:
        """Return the level in the hand, and a notice if it is lower than in the game. Either may be None."""

    def draw_booklet(self, booklet: "Booklet", sizes: Sizes, budget: Budget) -> bool:
        """Fill a booklet, and return whether it has a solution."""
