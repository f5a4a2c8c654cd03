"""How many threads a search should run."""

import os


def usable_cores() -> int:
    """Return how many cores this process may use, which in a container may be fewer than the machine has."""
    allowed = getattr(os, "sched_getaffinity", None)  # Only Linux has it.
    return len(allowed(0)) if allowed else os.cpu_count() or 1
