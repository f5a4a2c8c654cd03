"""The two measures of a print, in millimetres."""

from dataclasses import dataclass

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _

TEST_CLEARANCES = (0.1, 0.2, 0.3, 0.4, 0.5)  # the test print marks each with a pip for every tenth


@dataclass(frozen=True)
class Sizes:
    voxel: float = 10.0  # the side of a unit cube; the holes of a peg board are one and a half apart
    clearance: float = 0.2  # between two faces that slide on each other; each gives up half

    def __post_init__(self) -> None:
        least, most = limits.VOXEL_MM
        if not least <= self.voxel <= most:
            raise PuzzleError(_("the voxel size must be from {least} to {most} mm", least=least, most=most))
        if not 0 <= self.clearance <= self.voxel / 4:
            raise PuzzleError(
                _("the clearance must be from 0 to {most:g} mm, a quarter of a voxel", most=self.voxel / 4)
            )
