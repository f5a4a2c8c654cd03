"""The timing that all animations share."""

import math


def smooth(share: float) -> float:
    """Return the smoothstep of `share`, which starts and ends at rest. Values outside 0 to 1 are clamped."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)


def sliding_seconds(distance: float) -> float:
    """Return how long a slide of `distance` voxels takes. A long slide is faster than a short one."""
    return 0.17 * math.pow(distance, 0.55)
