"""Slices every shipped puzzle with automatic supports on, and counts the plates that get any.

It needs PrusaSlicer on the path, as Debian's `prusa-slicer` package puts it:

    .venv/bin/python scripts/check_supports.py [PUZZLE...]

One puzzle is first sliced with its pieces whole, to show that supports are noticed when there are some.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from burrwood.models import catalogue
from burrwood.models.exporting import export

BED = 220
OVERHANGING_PUZZLE = "interlock-4"
# Everything that bears on supports is left at the slicer's defaults. The inside of a part does not,
# and is slow to compute.
SLICER = [
    "prusa-slicer",
    "--export-gcode",
    "--support-material",
    "--support-material-auto",
    "--fill-density=0",
    "--perimeters=1",
    "--top-solid-layers=0",
    "--bottom-solid-layers=0",
    "--dont-arrange",
    f"--bed-shape=0x0,{BED}x0,{BED}x{BED},0x{BED}",
]


def has_supports(plate: str) -> bool:
    """Return whether the slicer adds support material to a 3MF file."""
    gcode = Path(plate).with_suffix(".gcode")
    subprocess.run([*SLICER, "--output", gcode, plate], check=True, capture_output=True)
    text = gcode.read_text(encoding="utf-8")
    if ";TYPE:External perimeter" not in text:
        raise RuntimeError(f"the slicer printed nothing for {plate}")
    return ";TYPE:Support material" in text


def main() -> int:
    """Slice the puzzles that are named, or else all of them. Return 1 if a kit needs supports."""
    puzzles = sys.argv[1:] or catalogue.IDS
    parts = 0
    verdicts = []
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "kit.3mf")
        if not has_supports(export(OVERHANGING_PUZZLE, path, bed=(BED, BED)).file):
            raise RuntimeError("the slicer added no supports to pieces that overhang")
        for puzzle in puzzles:
            result = export(puzzle, path, joints=True, numbers=True, bed=(BED, BED), force=True)
            found = [has_supports(plate) for plate in result.files]
            print(f"{puzzle}: supports on {sum(found)} of {len(found)} plates", flush=True)
            parts += sum(part["copies"] for part in result.parts or [])
            verdicts += found
    print(f"{len(puzzles)} puzzles, {parts} parts: supports on {sum(verdicts)} of {len(verdicts)} plates")
    return int(any(verdicts))


if __name__ == "__main__":
    sys.exit(main())
