"""What a player asks the designer for, and the short code that shares it.

A code is a version digit and then one number, in Crockford's base 32. From its lowest bits up, the number
holds a check (10 bits), the shape (5), the pieces (3), the level or grade (8), and the seed. Version 2 has
the rules (1) and the holes (7) below the seed. An order that needs neither keeps its shorter code of
version 1. Both stand for the first edition of the designer. Version 3 stands for the second, and has the
fields of version 2 with 2 bits for the rules. Any change in what an order makes needs a new edition.
"""

import os
import re
import secrets
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from burrwood.engine.interlock.generator.target_shape import PIECES, TOP_LEVEL
from burrwood.models.errors import PuzzleError
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.i18n import N_, _

__all__ = [
    "ALL_OBJECTS",
    "DIFFICULTIES",
    "FIXED",
    "FREE",
    "LONGEST_CODE",
    "PIECES",
    "TOP_LEVEL",
    "TURNING",
    "UP_AXES",
    "Order",
    "fresh_seed",
]

DIFFICULTIES = (N_("Gentle"), N_("Easy"), N_("Tricky"), N_("Hard"), N_("Fiendish"))  # by grade
FIXED = "fixed"
FREE = "free"
TURNING = "turning"
EDITION = 2  # of the designer. From 2 on, pieces keep a maker's limits, and turns give no short cut.
UP_AXES = ("x", "y", "z")
ALL_OBJECTS = "all"
SEEDS = 2**64
LONGEST_CODE = 21  # digits
_SHORTEST_CODE = 5

_RULES = (FIXED, FREE, TURNING)
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # with no I, L, O or U to be misread
_MISREAD = str.maketrans("ILO", "110")
_CHECK_PRIME = 1021  # so that any one wrong digit, or two neighbours swapped, is caught
_CHECK_BITS = 10
_FIELD_BITS = {1: (5, 3, 8), 2: (5, 3, 8, 1, 7), 3: (5, 3, 8, 2, 7)}  # by version, lowest first
_USUAL_HOLES = 127  # in a code. No shape that has a code has room for as many holes as the number below.


def fresh_seed() -> int:
    """Return a random seed that is small enough for a short code."""
    return secrets.randbelow(500_000)


@dataclass(frozen=True)
class LevelReached:
    """The progress that the designer reports: the level of its best puzzle so far."""

    level: int


@dataclass(frozen=True)
class Order:
    """A request for a new puzzle. With neither `level` nor `difficulty` it asks for the highest level.

    Raises `PuzzleError` if a value is out of range.
    """

    shape: str  # a name in SHAPES, or the path of a model
    pieces: int
    seed: int
    level: int | None = None
    difficulty: int | None = None  # a grade, which is an index of DIFFICULTIES
    rules: str = FIXED
    holes: int | None = None  # the most voxels to leave empty, or None for the usual number
    voxels: int | None = None  # along the longest side of a model, or None for the usual number
    up: str | None = None  # the axis of a model's file that points up, or None for its format's
    object: int | str | None = None  # of a model's file: a number or ALL_OBJECTS, or None for the largest
    edition: int = EDITION  # of the designer; an older one makes what it always made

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
        elif self.rules not in _RULES:
            cause = _('the rules must be "fixed", "free" or "turning"')
        elif self.holes is not None and self.holes < 0:
            cause = _("the number of holes must be 0 or more")
        elif self.up not in (None, *UP_AXES):
            cause = _("up must be x, y or z")
        elif self.object < 1 if isinstance(self.object, int) else self.object not in (None, ALL_OBJECTS):
            cause = _('the object must be a number from 1, or "all"')
        elif self.shape in SHAPES and self.object is not None:
            cause = _("an object can be chosen only in a model of your own")
        elif self.shape in SHAPES and (self.voxels is not None or self.up is not None):
            cause = _("the number of voxels and the way up can be chosen only for a model of your own")
        else:
            return
        raise PuzzleError(cause)

    @property
    def code(self) -> str | None:
        """The share code. There is none for a mesh, or for the highest level, which depends on the time."""
        target = self.level if self.difficulty is None else TOP_LEVEL + 1 + self.difficulty
        if target is None or self.shape not in SHAPES:
            return None
        is_plain = self.rules == FIXED and self.holes is None
        version = 1 if self.edition == 1 and is_plain else self.edition + 1
        holes = _USUAL_HOLES if self.holes is None else min(self.holes, _USUAL_HOLES - 1)
        shape = list(SHAPES).index(self.shape)
        fields = shape, PIECES.index(self.pieces), target, _RULES.index(self.rules), holes
        number = self.seed
        for field, bits in reversed(list(zip(fields, _FIELD_BITS[version], strict=False))):
            number = (number << bits) | field
        number = (number << _CHECK_BITS) | _check(number, version)
        digits = [_DIGITS[(number >> shift) & 31] for shift in range(0, number.bit_length(), 5)]
        return "-".join(re.findall(".{1,4}", _DIGITS[version] + "".join(reversed(digits))))

    @classmethod
    def from_code(cls, code: str) -> "Order":
        """Return the order that a code holds. Capitals, spaces, dashes and quotes make no difference.

        Raises `PuzzleError` if it is mistyped, or is from another version.
        """
        typed = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code[:200])))
        typed = typed.upper().translate(_MISREAD)
        mistyped = PuzzleError(_("that is not a puzzle code; check it for a slip"))
        unknown = PuzzleError(_("that code is from another version of Burrwood"))
        if not _SHORTEST_CODE <= len(typed) <= LONGEST_CODE or not set(typed) <= set(_DIGITS):
            raise mistyped
        version, *digits = map(_DIGITS.index, typed)
        whole = sum(digit << (5 * place) for place, digit in enumerate(reversed(digits)))
        number, check = divmod(whole, 1 << _CHECK_BITS)
        if check != _check(number, version):
            raise mistyped
        if version not in _FIELD_BITS:
            raise unknown

        fields = [0, 0, 0, _RULES.index(FIXED), _USUAL_HOLES]
        for place, bits in enumerate(_FIELD_BITS[version]):
            number, fields[place] = divmod(number, 1 << bits)
        shape, pieces, target, rules, holes = fields
        if shape >= len(SHAPES) or rules >= len(_RULES):
            raise unknown
        return cls(
            shape=list(SHAPES)[shape],
            pieces=PIECES[0] + pieces,
            seed=number,
            level=target if target <= TOP_LEVEL else None,
            difficulty=target - TOP_LEVEL - 1 if target > TOP_LEVEL else None,
            rules=_RULES[rules],
            holes=None if holes == _USUAL_HOLES else holes,
            edition=max(1, version - 1),
        )


def _check(number: int, version: int) -> int:
    """Return the check of a code. It covers the version, or a slip there would read as another order."""
    return (number + version - 1) % _CHECK_PRIME
