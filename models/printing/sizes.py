"""The measures of a print and of a printer, in millimetres. This module loads no slow library."""

import math
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.text import quoted

TEST_CLEARANCES = (0.1, 0.2, 0.3, 0.4, 0.5)  # the test print marks each with a notch for every tenth
INCH = 25.4
_FINEST_FRACTION = 64  # of an inch; other lengths are given in thousandths
_CLEARANCES_A_JOINTED_VOXEL = 6  # with more clearance than a sixth of a voxel, a plug would be a sliver


@dataclass(frozen=True)
class Sizes:
    """The two measures of a print. Raises `PuzzleError` if one is out of range."""

    voxel: float = 10.0
    """The side of a unit cube. The holes of a peg board are one and a half of these apart."""

    clearance: float = 0.2
    """The gap between two faces that slide on each other. Each gives up half of it."""

    in_inches: bool = False
    """Whether lengths are shown in inches."""

    def __post_init__(self) -> None:
        least, most = limits.VOXEL_MM
        if not least <= self.voxel <= most:
            raise PuzzleError(_("the voxel size must be from {least} to {most} mm", least=least, most=most))
        if not 0 <= self.clearance <= self.voxel / 4:
            raise PuzzleError(
                _("the clearance must be from 0 to {most:g} mm, a quarter of a voxel", most=self.voxel / 4)
            )

    @property
    def inset(self) -> float:
        """How far each face moves in, in voxels."""
        return self.clearance / self.voxel / 2

    def number(self, length: float) -> str:
        """Return a length in millimetres as a figure in the unit that is shown, such as "1 1/2"."""
        if not self.in_inches:
            return decimal(length)
        steps = length / INCH * _FINEST_FRACTION
        if abs(steps - round(steps)) > 1e-6:
            return decimal(length / INCH, 3)
        whole, part = divmod(Fraction(round(steps), _FINEST_FRACTION), 1)
        return " ".join(str(each) for each in (whole, part) if each) or "0"

    def text(self, *lengths: float) -> str:
        """Return a length or the sides of a box, given in millimetres, such as "4 1/2 × 3/4 in"."""
        numbers = " × ".join(map(self.number, lengths))
        return _("{lengths} in", lengths=numbers) if self.in_inches else f"{numbers} mm"

    def rounded(self, length: float, millimetres: float) -> float:
        """Return a length to the nearest step of `millimetres` or, in inches, of the finest fraction."""
        step = INCH / _FINEST_FRACTION if self.in_inches else millimetres
        return round(length / step) * step

    def enough_for(self, *voxels: float) -> str:
        """Return the sides of a box, given in voxels, each rounded up to a millimetre or a sixteenth."""
        step = INCH / 16 if self.in_inches else 1
        return self.text(*(math.ceil(side * self.voxel / step) * step for side in voxels))

    def check_room_for_joints(self) -> None:
        """Raise `PuzzleError` if a voxel is too small to hold a plug."""
        least = max(limits.LEAST_JOINTED_VOXEL_MM, round(_CLEARANCES_A_JOINTED_VOXEL * self.clearance, 6))
        if self.voxel < least:
            raise PuzzleError(
                _("at this clearance, joints need a voxel of at least {least}", least=millimetres(least))
            )


class Bed(NamedTuple):
    """The room in a printer."""

    width: float
    depth: float
    height: float | None = None

    def __str__(self) -> str:
        return "x".join(f"{side:g}" for side in self if side is not None)


class TooBig(PuzzleError):
    """A part does not fit on the bed. `voxel` is a voxel size at which all the parts would."""

    def __init__(self, message: str, voxel: float) -> None:
        super().__init__(message)
        self.voxel = voxel


def parse_bed(text: str) -> Bed:
    """Return the bed that a text such as "220x220" or "250 × 210 × 220 mm" gives. Raises `PuzzleError`."""
    sides = [side.strip().removesuffix("mm").strip() for side in re.split("[x×*]", text.lower())]
    if len(sides) not in (2, 3) or not all(re.fullmatch("[0-9]+([.,][0-9]+)?", side) for side in sides):
        raise PuzzleError(
            _("a bed is its width and depth in millimetres, such as 220x220, not {text}", text=quoted(text))
        )
    lengths = [float(side.replace(",", ".")) for side in sides]
    least, most = limits.BED_MM
    if not all(least <= length <= most for length in lengths):
        raise PuzzleError(_("each side of the bed must be from {least} to {most} mm", least=least, most=most))
    return Bed(*lengths)


def parse_inches(given: float | str) -> float:
    """Return the millimetres in a number of inches, such as 0.75, "3/4", '1-1/8"' or "1½ in".

    Raises `PuzzleError`.
    """
    # A space keeps the whole number apart from a fraction that is one character.
    text = unicodedata.normalize("NFKC", re.sub("([¼-¾⅐-⅞])", r" \1", str(given)[:40]))
    text = text.replace("\N{FRACTION SLASH}", "/")
    number = re.sub(r"""\s*(inch(es)?|in\.?|pol\.?|["”]|['\N{PRIME}]{2})$""", "", text.strip().lower())
    if mixed := re.fullmatch(r"(?:([0-9]+)[\s-]+)?([0-9]+)\s*/\s*([1-9][0-9]*)", number):
        return round((int(mixed[1] or 0) + int(mixed[2]) / int(mixed[3])) * INCH, 9)
    if re.fullmatch("[0-9]*[.,]?[0-9]+", number):
        return round(float(number.replace(",", ".")) * INCH, 9)
    raise PuzzleError(
        _("a length in inches is written as 3/4, 1 1/8 or 0.75, not {text}", text=quoted(str(given)))
    )


def decimal(number: float, places: int = 2) -> str:
    """Return a number with at most so many decimals, and the decimal sign of the player's language."""
    whole, _point, part = f"{round(number, places):g}".partition(".")
    return _("{whole}.{part}", whole=whole, part=part) if part else whole


def millimetres(*lengths: float) -> str:
    """Return a length or the sides of a box as text, such as "7.5 × 10 mm"."""
    return " × ".join(map(decimal, lengths)) + " mm"
