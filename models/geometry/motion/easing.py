"""The timing that all animations share."""

import math

_LONGEST_SLIDE_SECONDS = 1.0


def smooth(share: float) -> float:
    """Return the smoothstep of `share`, which starts and ends at rest. Values outside 0 to 1 are clamped."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


def sliding_seconds(distance: float) -> float:
    """Return how long a slide of `distance` voxels takes. A long slide is faster than a short one."""
    return min(_LONGEST_SLIDE_SECONDS, 0.17 * math.pow(distance, 0.5))


def carrying_seconds(distance: float) -> float:
    """Return how long it takes to carry a piece through the air, along a route of `distance` voxels."""
    return min(0.7, 0.3 + 0.012 * distance)
