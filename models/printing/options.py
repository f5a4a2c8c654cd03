"""What is asked of an export."""

from dataclasses import dataclass

from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.printing import files
from burrwood.models.printing.sizes import Bed, Sizes

PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class ExportOptions:
    """A format and its options. Raises `PuzzleError` if an option does not suit the format."""

    form: str
    sizes: Sizes
    joints: bool = False
    numbers: bool = False
    bed: Bed | None = None
    paper: str | None = None

    def __post_init__(self) -> None:
        # A booklet takes the kit's options, so that one command line serves for both. They change nothing
        # in it.
        if (self.joints or self.numbers or self.bed) and self.form not in (*files.FOR_PRINTER, "pdf"):
            raise PuzzleError(_("--joints, --numbers and --bed are for a .3mf file or a folder"))
        if self.paper is not None and self.form != "pdf":
            raise PuzzleError(_("--paper is for a .pdf file"))
        if self.paper is not None and self.paper.lower() not in PAPERS:
            raise PuzzleError(_("the paper must be a4 or letter"))
