"""What the tests and benchmarks share."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_OUTSIDE_DATA = ROOT.parent / "shared" / "data"


def outside_data(name):
    """A file of independently computed answers. They are not ours to ship, so tests skip without them."""
    path = _OUTSIDE_DATA / name
    if not path.exists():
        import pytest  # late, so that it is not counted in the memory of a game under measurement

        pytest.skip(f"the outside data ../shared/data/{name} is absent")
    return path
