"""Lets a benchmark run at a tiny size, as the tests run each one so that none goes stale."""

import json
import os

VARIABLE = "BURRWOOD_TINY_BENCHMARK"

IS_TINY = bool(os.environ.get(VARIABLE))
"""Whether this run only shows that the benchmark works. Its figures then mean nothing."""


def sized(full, tiny):
    """Return the `full` count, size or list of cases for a real run, and `tiny` for the tests."""
    return tiny if IS_TINY else full


def player_folder(path):
    """Return `path` as the player's folder for a window. In a tiny run, its settings draw little."""
    if IS_TINY:
        path.mkdir(parents=True, exist_ok=True)
        settings = {"window_width": 800, "window_height": 600, "quality": "fast", "reduce_motion": True}
        (path / "settings.json").write_text(json.dumps({"format": 1, **settings}))
    return path
