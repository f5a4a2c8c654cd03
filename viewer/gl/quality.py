"""The qualities at which a picture can be drawn, and the choice between them. It calls no OpenGL."""

import math
import statistics
from typing import NamedTuple

from burrwood.viewer.gl.tiles import Size


class Quality(NamedTuple):
    """The settings of every pass. Its counts of pixels are upper limits."""

    pixels: float  # of the picture
    light_pixels: float  # at which shadows and occlusion are worked out
    shadow_side: int = 1024  # texels
    samples: int = 0  # for multisampling; with none, edges are smoothed afterwards
    fine: bool = True  # whether wood has its fine mesh, all the detail of its grain and bounced light
    fine_shadows: bool = True  # whether shadows and occlusion come from the fine meshes

    @property
    def defines(self) -> tuple[str, ...]:
        """The `#define` lines of the shaders. Fine qualities share theirs, so a change compiles nothing."""
        return ("FINE",) if self.fine else ()

    @property
    def light_step(self) -> int:
        """The pixels of the geometry pass from one sample of the light to the next.

        A draft has that pass at its own size, so that the depths serve again for its shading.
        """
        return 1 if self.fine else 2

    def picture_size(self, size: Size) -> Size:
        """Return the size at which to draw a picture that is shown at `size`."""
        return _reduced(size, self.pixels)

    def geometry_size(self, size: Size) -> Size:
        """Return the size of that picture's geometry pass."""
        return _reduced(self.picture_size(size), self.light_pixels)

    def cost(self, size: Size) -> float:
        """Return roughly how much work that picture is, in finely shaded pixels."""
        shading = math.prod(self.picture_size(size)) * (1.4 if self.samples else 1)
        light = 2 * math.prod(self.geometry_size(size)) / self.light_step**2
        return (shading + light) * (1 if self.fine else 0.7)


def _draft(pixels: float) -> Quality:
    return Quality(pixels, math.inf, 512, fine=False, fine_shadows=False)


# The qualities of motion, from the best down, each with the frames a second below which it is given up.
# Shadows and occlusion go first. Sharp edges go only for 60 frames a second, and fine wood only for 30.
LEVELS = (
    (Quality(math.inf, 520_000, 2048, samples=4), 120),
    (Quality(math.inf, 260_000, samples=4), 120),
    (Quality(math.inf, 260_000), 60),
    (Quality(4_200_000, 260_000), 60),
    (Quality(2_100_000, 260_000), 60),
    (Quality(1_100_000, 260_000), 30),
    *(
        (_draft(pixels), 30)
        for pixels in (1_000_000, 500_000, 360_000, 256_000, 200_000, 150_000, 110_000, 80_000)
    ),
)

PATCH = Quality(math.inf, 260_000, 512, fine_shadows=False)
"""For the damaged tiles of a still. The wood and the light are the same, so that no seam shows."""

STILL = Quality(math.inf, 2_100_000, 2048)
"""For each sample of a photograph."""

MOST_SAMPLES = 16
FEWEST_SAMPLES = 4

_FRAMES_TO_SETTLE = 24  # the work of so many moving frames goes into a photograph
_FEWEST_BAND_PIXELS = 120_000  # each band has a cost of its own
_SOFTWARE_FILE_PIXELS = 8_000_000  # in all the samples of one picture
_SLOW_STILL = PATCH._replace(shadow_side=1024, fine_shadows=True)
_FAST_LEVEL = next(level for level, (quality, _rate) in enumerate(LEVELS) if quality.pixels == 256_000)

# The share of a frame's time that drawing the scene may take. The interface and the flip take the rest.
_GPU_SHARE = 0.7
_SOFTWARE_SHARE = 0.54
_HEADROOM = 0.87  # a better level is tried only if it should take less than this share of its budget

# A GPU takes a moment to raise its clock, so short frames are judged in greater numbers.
_FRAMES_JUDGED = 5, 20
_SECONDS_JUDGED = 0.08


class StillPlan(NamedTuple):
    """How to draw the picture at rest: so many samples, each in so many bands."""

    quality: Quality
    samples: int
    bands: int
    splits_light: bool = True  # this gives truer shadows, which a patch could not match


def file_plan(size: Size, in_software: bool, is_animated: bool = False) -> StillPlan:
    """Return how to draw a picture for a file. Software takes fewer samples of a large one, or of many."""
    if not in_software:
        return StillPlan(STILL, MOST_SAMPLES, 1)
    if is_animated:
        return StillPlan(_SLOW_STILL, FEWEST_SAMPLES, 1)
    return StillPlan(STILL, _samples(_SOFTWARE_FILE_PIXELS / math.prod(size)), 1)


class QualityGovernor:
    """Chooses how well to draw, from how long drawing has taken.

    Its methods take the picture's `size`, and the player's `setting`: "auto", "best" or "fast".
    """

    def __init__(self, in_software: bool) -> None:
        self.display_rate = 60.0
        self._level = _FAST_LEVEL if in_software else 0
        self._share = _SOFTWARE_SHARE if in_software else _GPU_SHARE
        self._frame_times: list[float] = []
        self._has_just_risen = False
        self._failed_rises = 0
        self._wait = 0  # judgements until a better level may be tried

    def motion(self, setting: str) -> Quality:
        """Return the quality of a moving frame."""
        level = {"best": 0, "fast": max(self._level, _FAST_LEVEL)}.get(setting, self._level)
        return LEVELS[level][0]

    def still(self, size: Size, setting: str) -> StillPlan:
        """Return a plan whose every band is about as much work as a moving frame."""
        affordable = LEVELS[self._level][0]
        light_pixels = min(STILL.light_pixels, 3 * affordable.light_pixels)
        if setting == "best":
            quality = STILL
        elif affordable.samples:
            quality = STILL._replace(light_pixels=light_pixels)
        else:
            quality = _SLOW_STILL
        frames = quality.cost(size) / affordable.cost(size)
        samples = MOST_SAMPLES if setting == "best" else _samples(_FRAMES_TO_SETTLE / frames)
        bands = max(1, int(min(frames, math.prod(size) / _FEWEST_BAND_PIXELS)))
        return StillPlan(quality, samples, bands, splits_light=quality != _SLOW_STILL)

    def can_patch(self, pixels: int) -> bool:
        """Return whether so many pixels can be patched in a frame: as many as a draft has.

        The limit does not shrink with the drafts on a slow machine, or every step would blur the picture.
        """
        return pixels <= LEVELS[min(self._level, _FAST_LEVEL)][0].pixels

    def record_frame(self, seconds: float, quality: Quality, size: Size) -> None:
        """Learn from a whole frame of motion, without any wait for the display. A stall or two is ignored."""
        if quality != LEVELS[self._level][0]:
            return
        times = self._frame_times
        times.append(seconds)
        fewest, most = _FRAMES_JUDGED
        if len(times) < fewest or (len(times) < most and sum(times) < _SECONDS_JUDGED):
            return
        self._choose(statistics.median(times) / quality.cost(size), size)
        times.clear()

    def _choose(self, seconds_a_cost: float, size: Size) -> None:
        """Go to the best level that should keep up. Each rise that fails doubles the wait for the next."""

        def fits(level: int) -> bool:
            quality, rate = LEVELS[level]
            budget = self._share / min(rate, self.display_rate)
            return quality.cost(size) * seconds_a_cost <= budget * (_HEADROOM if level < self._level else 1)

        self._wait -= 1
        candidates = range(self._level if self._wait > 0 else 0, len(LEVELS))
        level = next(filter(fits, candidates), len(LEVELS) - 1)
        if level > self._level and self._has_just_risen:
            self._failed_rises += 1
            self._wait = 8 * 2**self._failed_rises
        self._has_just_risen = level < self._level
        self._level = level


def _samples(affordable: float) -> int:
    return min(max(round(affordable), FEWEST_SAMPLES), MOST_SAMPLES)


def _reduced(size: Size, pixels: float) -> Size:
    shrink = min(1, math.sqrt(pixels / math.prod(size)))
    return math.ceil(size[0] * shrink), math.ceil(size[1] * shrink)
