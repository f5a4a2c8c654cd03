"""The campaign of packing puzzles, as plain data.

scripts/packings.py designs them, and a test proves their figures. Titles and ideas are translated when they
are shown.
"""

from bisect import bisect_right
from typing import NamedTuple

from burrwood.models.i18n import N_

_LEAST_TRIES = (15, 50, 200, 800)  # for each grade but the first


class Packing(NamedTuple):
    """One puzzle of the campaign."""

    id: str
    idea: str  # a sentence on what sets it apart
    tries: int  # see engine/interlock/building/effort.py

    @property
    def grade(self) -> int:
        """An index of `generation.orders.DIFFICULTIES`."""
        return bisect_right(_LEAST_TRIES, self.tries)


class Chapter(NamedTuple):
    """Some puzzles of the campaign, in the order in which they are offered."""

    title: str
    entries: tuple[Packing, ...]


CHAPTERS = (
    Chapter(
        N_("Trays"),
        (
            Packing("pack-first-fit", N_("Three pieces, and one way to lay them."), 6),
            Packing("pack-tea-tray", N_("The corners decide it: try those first."), 10),
            Packing("pack-sunny-side-up", N_("No piece may be turned over."), 18),
            Packing("pack-courtyard", N_("The pieces must close round the post in the middle."), 71),
            Packing("pack-pentominoes", N_("Every shape that five squares can make, each used once."), 396),
            Packing("pack-parquet", N_("Eight pieces, and only one floor that they can lay."), 792),
        ),
    ),
    Chapter(
        N_("Cubes"),
        (
            Packing("pack-sugar-lump", N_("Now the pieces stand up, as well as lying down."), 4),
            Packing("pack-brick", N_("Two layers, which the pieces must share."), 12),
            Packing("pack-soma", N_("Every bent shape of three or four cubes, each used once."), 30),
            Packing("pack-ice-cube", N_("Fewer pieces than the Soma cube, but only one way."), 73),
            Packing(
                "pack-cornerstone", N_("Six small pieces that fit almost anywhere, until the last."), 242
            ),
        ),
    ),
    Chapter(
        N_("Figures"),
        (
            Packing("pack-doorstep", N_("Few pieces can reach the top step."), 12),
            Packing("pack-armchair", N_("Thin arms leave less choice than a solid block."), 46),
            Packing("pack-archway", N_("Begin with the feet, and meet in the middle."), 93),
            Packing("pack-ziggurat", N_("One piece must climb to the summit."), 622),
        ),
    ),
    Chapter(
        N_("Boxes"),
        (
            Packing("pack-letterbox", N_("Fitting is not enough: the order matters too."), 19),
            Packing("pack-piggy-bank", N_("A piece goes in, and then slides under the lid."), 104),
            Packing("pack-bottleneck", N_("Every piece has to pass one small opening."), 450),
        ),
    ),
)
ENTRIES = {entry.id: entry for chapter in CHAPTERS for entry in chapter.entries}

CREDITS = {
    "pack-soma": N_("A traditional set. Piet Hein devised the Soma cube in the 1930s."),
    "pack-pentominoes": N_("A traditional set. Solomon Golomb named the pentominoes in the 1950s."),
}
"""The comments of the puzzles that are not ours."""
