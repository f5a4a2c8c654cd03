"""The tables that puzzles stand on, each with its own light. Every chapter of a campaign has one."""

from enum import Enum
from itertools import cycle
from typing import NamedTuple

from burrwood.models import catalogue
from burrwood.models.geometry.species import Rgb

Light = tuple[float, float, float]  # linear RGB


class Pattern(Enum):
    """What a table's top is made of. shaders/table_top.frag draws each."""

    PLANKS = 0
    STRIPS = 1  # a workbench of narrow, glued strips
    CLOTH = 2
    STONE = 3
    LEATHER = 4


class TableTop(NamedTuple):
    """The surface of a table. Its colours are sRGB."""

    pattern: Pattern
    colour: Rgb
    accent: Rgb  # of the latewood, the cross threads, the veins or the creases
    roughness: float = 0.5
    shine: float = 0.7  # the strength of its reflections, from 0 to 1


class Environment(NamedTuple):
    """A table and the light on it. The lights are tinted only a little, so that woods keep their colours."""

    name: str
    top: TableTop
    key_colour: Light = (1.95, 1.82, 1.64)  # the main light, which casts the shadows
    key_bearing: float = -80  # degrees round from the camera; less than 0 is to its left
    key_elevation: float = 46  # degrees
    ambient: Light = (1.0, 1.0, 1.0)  # scales the light from all other directions
    spill: float = 0.25  # the brightness far from the puzzle: near 0 under a lamp, near 1 in daylight
    room: Light = (0.085, 0.072, 0.060)  # what the table fades into with distance


STUDIO = Environment("studio", TableTop(Pattern.PLANKS, (152, 140, 127), (126, 114, 102)))

# In the order of the chapters of all the campaigns. If there are more chapters, the list starts again.
CHAPTER_ENVIRONMENTS = (
    Environment(
        "workbench",
        TableTop(Pattern.STRIPS, (160, 146, 126), (134, 118, 98), 0.6, 0.4),
        key_colour=(1.9, 1.84, 1.72),
        key_bearing=-66,
        key_elevation=52,
        ambient=(1.02, 1.08, 1.18),
        spill=0.42,
        room=(0.17, 0.15, 0.125),
    ),
    Environment(
        "painted boards",
        TableTop(Pattern.PLANKS, (116, 138, 146), (94, 114, 124), 0.55, 0.5),
        key_colour=(2.05, 1.86, 1.58),
        key_bearing=-74,
        key_elevation=40,
        ambient=(0.95, 1.02, 1.12),
        spill=0.35,
        room=(0.06, 0.08, 0.095),
    ),
    Environment(
        "linen",
        TableTop(Pattern.CLOTH, (176, 171, 160), (146, 140, 128), 0.8, 0.1),
        key_colour=(1.8, 1.76, 1.7),
        key_bearing=-58,
        key_elevation=44,
        ambient=(1.05, 1.08, 1.14),
        spill=0.4,
        room=(0.15, 0.145, 0.135),
    ),
    Environment(
        "green leather",
        TableTop(Pattern.LEATHER, (72, 100, 88), (48, 72, 62), 0.45, 0.55),
        key_colour=(2.2, 1.95, 1.58),
        key_bearing=-62,
        key_elevation=55,
        ambient=(1.02, 0.98, 0.92),
        spill=0.1,
        room=(0.016, 0.026, 0.02),
    ),
    Environment(
        "slate",
        TableTop(Pattern.STONE, (88, 95, 106), (128, 134, 142), 0.42, 0.6),
        key_colour=(2.25, 2.0, 1.68),
        key_bearing=-72,
        key_elevation=42,
        ambient=(0.9, 0.98, 1.16),
        spill=0.08,
        room=(0.016, 0.02, 0.03),
    ),
    Environment(
        "marble",
        TableTop(Pattern.STONE, (190, 188, 184), (128, 128, 132), 0.3, 0.9),
        key_colour=(1.8, 1.76, 1.68),
        key_bearing=-70,
        key_elevation=50,
        ambient=(1.04, 1.08, 1.16),
        spill=0.36,
        room=(0.15, 0.15, 0.16),
    ),
    Environment(
        "indigo cloth",
        TableTop(Pattern.CLOTH, (78, 94, 128), (56, 68, 98), 0.8, 0.1),
        key_colour=(2.15, 1.95, 1.66),
        key_bearing=-64,
        key_elevation=50,
        spill=0.14,
        room=(0.018, 0.024, 0.045),
    ),
    Environment(
        "sandstone",
        TableTop(Pattern.STONE, (166, 152, 138), (134, 116, 100), 0.7, 0.2),
        key_colour=(2.2, 1.9, 1.5),
        key_bearing=-68,
        key_elevation=35,
        ambient=(0.98, 1.0, 1.16),
        spill=0.35,
        room=(0.13, 0.095, 0.075),
    ),
    Environment(
        "sage boards",
        TableTop(Pattern.PLANKS, (138, 148, 130), (114, 124, 106), 0.55, 0.5),
        key_colour=(1.92, 1.86, 1.7),
        key_bearing=-60,
        key_elevation=48,
        spill=0.35,
        room=(0.075, 0.088, 0.07),
    ),
    Environment(
        "plum leather",
        TableTop(Pattern.LEATHER, (104, 84, 98), (72, 56, 70), 0.45, 0.55),
        key_colour=(2.2, 1.98, 1.66),
        key_bearing=-66,
        key_elevation=54,
        spill=0.1,
        room=(0.026, 0.018, 0.026),
    ),
    Environment(
        "teal cloth",
        TableTop(Pattern.CLOTH, (76, 118, 124), (56, 90, 96), 0.8, 0.1),
        key_colour=(2.05, 1.92, 1.7),
        key_bearing=-70,
        key_elevation=47,
        spill=0.2,
        room=(0.02, 0.042, 0.046),
    ),
    Environment(
        "black marble",
        TableTop(Pattern.STONE, (54, 56, 62), (92, 94, 100), 0.34, 0.5),
        key_colour=(2.3, 2.05, 1.68),
        key_bearing=-76,
        key_elevation=50,
        spill=0.12,
        room=(0.012, 0.012, 0.014),
    ),
    # These are neither dark nor pale, so that both dark wood and a white outline show on them.
    Environment(
        "moss cloth",
        TableTop(Pattern.CLOTH, (96, 118, 98), (74, 94, 78), 0.8, 0.1),
        key_colour=(2.1, 1.95, 1.7),
        key_bearing=-66,
        key_elevation=52,
        spill=0.22,
        room=(0.03, 0.044, 0.032),
    ),
    Environment(
        "blue boards",
        TableTop(Pattern.PLANKS, (98, 118, 138), (80, 98, 118), 0.55, 0.5),
        key_colour=(2.1, 1.95, 1.7),
        key_bearing=-70,
        key_elevation=46,
        spill=0.22,
        room=(0.034, 0.046, 0.066),
    ),
    Environment(
        "grey felt",
        TableTop(Pattern.CLOTH, (112, 114, 120), (90, 92, 98), 0.85, 0.1),
        key_colour=(2.1, 1.95, 1.7),
        key_bearing=-62,
        key_elevation=48,
        spill=0.22,
        room=(0.04, 0.042, 0.048),
    ),
    Environment(
        "dove leather",
        TableTop(Pattern.LEATHER, (104, 116, 124), (78, 88, 96), 0.45, 0.55),
        key_colour=(2.1, 1.95, 1.7),
        key_bearing=-68,
        key_elevation=54,
        spill=0.22,
        room=(0.032, 0.04, 0.046),
    ),
    Environment(
        "sea-green cloth",
        TableTop(Pattern.CLOTH, (62, 104, 108), (46, 82, 86), 0.8, 0.1),
        key_colour=(2.15, 1.97, 1.7),
        key_bearing=-72,
        key_elevation=48,
        spill=0.2,
        room=(0.02, 0.036, 0.038),
    ),
    Environment(
        "heather slate",
        TableTop(Pattern.STONE, (88, 82, 102), (116, 108, 128), 0.5, 0.4),
        key_colour=(2.15, 1.97, 1.7),
        key_bearing=-64,
        key_elevation=50,
        spill=0.2,
        room=(0.03, 0.026, 0.04),
    ),
    Environment(
        "navy leather",
        TableTop(Pattern.LEATHER, (52, 64, 96), (38, 46, 72), 0.45, 0.55),
        key_colour=(2.15, 1.97, 1.7),
        key_bearing=-78,
        key_elevation=52,
        spill=0.2,
        room=(0.014, 0.018, 0.034),
    ),
)


_BY_PUZZLE = {
    puzzle_id: environment
    for chapter, environment in zip(
        (chapter for campaign in catalogue.CAMPAIGNS for chapter in campaign.chapters),
        cycle(CHAPTER_ENVIRONMENTS),
    )
    for puzzle_id in chapter.ids
}


def environment_for(puzzle_id: str) -> Environment:
    """Return the environment of the puzzle's chapter, or STUDIO for a puzzle outside the campaigns."""
    return _BY_PUZZLE.get(puzzle_id, STUDIO)
