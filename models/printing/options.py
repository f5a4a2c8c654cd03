"""How a puzzle is to be made."""

from dataclasses import dataclass

from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.printing.sizes import Bed, Sizes

PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class ExportOptions:
    """The options of an export. Raises `PuzzleError` for an unknown paper."""

    sizes: Sizes
    joints: bool = False
    numbers: bool = False
    bed: Bed | None = None
    paper: str | None = None
    allow_locked: bool = False
    """Whether to write whole pieces that no slides put together, as some puzzles go together by turning."""

    wood: bool | None = None
    """Whether a booklet has plans for wood. If this is None, it has them unless the puzzle is a figure."""

    def __post_init__(self) -> None:
        if self.paper is not None and self.paper.lower() not in PAPERS:
            raise PuzzleError(_("the paper must be a4 or letter"))
