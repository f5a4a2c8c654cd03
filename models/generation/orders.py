"""What a player asks the designer for, and the short code that shares it."""

import os
import re
import secrets
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from burrwood.engine.interlock.generator.target_shape import PIECES, TOP_LEVEL
from burrwood.models.errors import PuzzleError
from burrwood.models.generation.shapes import SHAPES
from burrwood.models.i18n import N_, _

__all__ = ["DIFFICULTIES", "PIECES", "TOP_LEVEL", "Order", "fresh_seed"]

DIFFICULTIES = (N_("Gentle"), N_("Easy"), N_("Tricky"), N_("Hard"), N_("Fiendish"))  # by grade
SEEDS = 2**64

# A code is its version, the order and two check digits. A change in what orders make needs a new version.
_VERSION = "1"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, with no I, L, O or U to be misread
_MISREAD = str.maketrans("ILO", "110")
_CHECK = 1021  # a prime, so that any one wrong digit, or two neighbours swapped, is caught
_LONGEST_CODE = 19


def fresh_seed() -> int:
    """A random seed, small enough for a short code."""
    return secrets.randbelow(500_000)


@dataclass(frozen=True)
class Order:
    """With neither `level` nor `difficulty` it asks for the highest level. A bad one raises `PuzzleError`."""

    shape: str  # a name in SHAPES, or the path of a mesh
    pieces: int
    seed: int
    level: int | None = None
    difficulty: int | None = None  # a grade: an index of DIFFICULTIES

    def __post_init__(self) -> None:
        if self.shape not in SHAPES and not Path(self.shape).suffix and not os.path.exists(self.shape):
            cause = _(
                'there is no shape "{name}"; give a mesh file or one of {known}',
                name=self.shape[:40],
                known=", ".join(SHAPES),
            )
        elif self.pieces not in PIECES:
            cause = _("a new puzzle has {least} to {most} pieces", least=PIECES[0], most=PIECES[-1])
        elif not 0 <= self.seed < SEEDS:
            cause = _("the seed must be from 0 to {most}", most=SEEDS - 1)
        elif self.level is not None and self.difficulty is not None:
            cause = _("ask for a level or a difficulty, not both")
        elif self.level is not None and not 1 <= self.level <= TOP_LEVEL:
            cause = _("the level must be from 1 to {most}", most=TOP_LEVEL)
        elif self.difficulty is not None and self.difficulty not in range(len(DIFFICULTIES)):
            cause = _(
                "the difficulty must be one of {known}",
                known=", ".join(_(each).lower() for each in DIFFICULTIES),
            )
        else:
            return
        raise PuzzleError(cause)

    @property
    def code(self) -> str | None:
        """None for a mesh, and for the highest level, which depends on the time given."""
        target = self.level if self.difficulty is None else TOP_LEVEL + 1 + self.difficulty
        if target is None or self.shape not in SHAPES:
            return None
        number = ((self.seed * 256 + target) * 8 + PIECES.index(self.pieces)) * 32 + list(SHAPES).index(
            self.shape
        )
        number = number * 1024 + number % _CHECK
        digits = "".join(_DIGITS[number >> shift & 31] for shift in range(0, number.bit_length(), 5))
        return "-".join(re.findall(".{1,4}", _VERSION + digits[::-1]))

    @classmethod
    def from_code(cls, code: str) -> "Order":
        """Capitals, spaces, dashes and quotes make no difference."""
        typed = (
            "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code[:200])))
            .upper()
            .translate(_MISREAD)
        )
        mistyped = PuzzleError(_("that is not a puzzle code; check it for a slip"))
        if not 5 < len(typed) <= _LONGEST_CODE or not set(typed) <= set(_DIGITS):
            raise mistyped
        whole = sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(typed[:0:-1]))
        number, check = divmod(whole, 1024)
        if number % _CHECK != check:
            raise mistyped
        shape, pieces, target, seed = number & 31, number >> 5 & 7, number >> 8 & 255, number >> 16
        if typed[0] != _VERSION or shape >= len(SHAPES):
            raise PuzzleError(_("that code is from another version of Burrwood"))
        level, grade = (target, None) if target <= TOP_LEVEL else (None, target - TOP_LEVEL - 1)
        return cls(list(SHAPES)[shape], PIECES[0] + pieces, seed, level, grade)
