"""The qualities at which a picture can be drawn, and the choice between them. It calls no OpenGL."""

import math
import statistics
from typing import NamedTuple


class Quality(NamedTuple):
    """The settings of every pass."""

    fine: bool  # whether wood has its fine mesh and all the detail of its grain
    samples: int  # for multisampling; with none, edges are smoothed afterwards
    shadow_side: int  # texels
    geometry_step: int  # pixels of the picture for each pixel of the geometry pass, along a side
    sample_step: int  # pixels of the geometry pass for each visibility sample, along a side
    pattern: int  # the side of a block of interleaved samples
    shadow_taps: int
    occlusion_taps: int  # in each of four directions

    @property
    def is_upsampled(self) -> bool:
        """Whether there are fewer visibility samples than pixels."""
        return self.geometry_step * self.sample_step > 1

    @property
    def defines(self) -> tuple[str, ...]:
        """The `#define` lines of the shaders."""
        taps = f"SHADOW_TAPS {self.shadow_taps}", f"OCCLUSION_TAPS {self.occlusion_taps}"
        return (f"PATTERN {self.pattern}", *taps, *["FINE"] * self.fine)


# For stills, and for every frame on a GPU.
FINE = Quality(True, 4, 1536, geometry_step=1, sample_step=1, pattern=4, shadow_taps=8, occlusion_taps=4)
# For the damaged tiles of a fine picture. The wood and the light are the same, so that no seam shows.
PATCH = FINE._replace(samples=0, shadow_side=512, geometry_step=2)
# For whole pictures at a reduced size.
DRAFT = Quality(False, 0, 512, geometry_step=1, sample_step=2, pattern=3, shadow_taps=3, occlusion_taps=2)

STEP_PIXELS = 120_000  # of a fine picture, that a software renderer draws before it attends to input

# The most pixels in a draft at each level. Level 0 draws no drafts.
_DRAFT_PIXELS = (math.inf, 1_000_000, 500_000, 360_000, 256_000, 200_000, 150_000, 110_000, 80_000)
_FIRST_SOFTWARE_LEVEL = 4
_FRAMES_JUDGED = 5

# Seconds that drawing the scene may take at 30 frames a second. In software, putting it on screen with the
# interface takes the rest of a frame.
_SOFTWARE_BUDGET = 0.018
_GPU_BUDGET = 0.028
_FAR_OVER = 1.3  # over this share of the budget, one level down would not be enough
_HEADROOM = 0.87  # a better level is tried only if it should take less than this share of the budget


class QualityGovernor:
    """Chooses how well to draw motion, from how long drawing has taken.

    The times that it is given must not include any wait for the display.
    """

    def __init__(self, in_software: bool) -> None:
        self._level = _FIRST_SOFTWARE_LEVEL if in_software else 0
        self._budget = _SOFTWARE_BUDGET if in_software else _GPU_BUDGET
        self._frame_times: list[float] = []

    def draft_size(self, size: tuple[int, int], setting: str) -> tuple[int, int] | None:
        """Returns the size of the drafts for a picture of `size`, or None if every frame can be fine.

        `setting` is the player's choice: "auto", "best" or "fast".
        """
        level = {"best": 0, "fast": max(self._level, _FIRST_SOFTWARE_LEVEL)}.get(setting, self._level)
        if level == 0:
            return None
        shrink = min(1, math.sqrt(_DRAFT_PIXELS[level] / (size[0] * size[1])))
        return math.ceil(size[0] * shrink), math.ceil(size[1] * shrink)

    def can_patch(self, pixels: int) -> bool:
        """Returns whether so many pixels can be patched in a frame: as many as a draft has.

        The limit does not shrink with the drafts on a slow machine, or every step would blur the picture.
        """
        return pixels <= _DRAFT_PIXELS[min(self._level, _FIRST_SOFTWARE_LEVEL)]

    def record_frame(self, seconds: float) -> None:
        """Learns from a whole frame of motion at the present level. The median ignores the odd stall."""
        self._frame_times.append(seconds)
        if len(self._frame_times) < _FRAMES_JUDGED:
            return
        typical = statistics.median(self._frame_times)
        self._frame_times.clear()
        if typical > self._budget:
            steps = 2 if self._level and typical > _FAR_OVER * self._budget else 1
            self._level = min(self._level + steps, len(_DRAFT_PIXELS) - 1)
        elif self._level > 1:
            growth = _DRAFT_PIXELS[self._level - 1] / _DRAFT_PIXELS[self._level]
            if typical * growth**0.7 < self._budget * _HEADROOM:  # part of a frame's cost is fixed
                self._level -= 1

    def record_still(self, seconds: float) -> None:
        """Learns from a fine still. If one takes less than a frame, there is no more need of drafts."""
        if seconds < self._budget * _HEADROOM:
            self._level = 0
            self._frame_times.clear()
