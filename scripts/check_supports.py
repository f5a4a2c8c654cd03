"""Slices every shipped puzzle with automatic supports on, and counts the plates that get any.

It needs PrusaSlicer on the path, as Debian's `prusa-slicer` package puts it:

    .venv/bin/python scripts/check_supports.py [PUZZLE...]

One puzzle is first sliced with its pieces whole, to show that supports are noticed when there are some.
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from burrwood.models import catalogue
from burrwood.models.api.exporting import export
from burrwood.models.printing.results import ExportResult
from burrwood.models.printing.sizes import TooBig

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


def meshes_on(plate: str) -> set[bytes]:
    """Return the distinct meshes in a 3MF file."""
    with zipfile.ZipFile(plate) as package:
        meshes = set(re.findall(rb"(?s)<mesh>.*?</mesh>", package.read("3D/3dmodel.model")))
    if not meshes:
        raise RuntimeError(f"no mesh was found in {plate}")
    return meshes


def export_kit(puzzle: str, path: Path, voxel_mm: float = 10) -> ExportResult:
    """Export a kit at the usual size, or at the size that is offered if that is too big for the bed."""
    try:
        return export(puzzle, path, voxel_mm=voxel_mm, joints=True, numbers=True, bed=(BED, BED), force=True)
    except TooBig as error:
        return export_kit(puzzle, path, error.voxel)


def main() -> int:
    """Slice the puzzles that are named, or else all of them. Return 1 if a kit needs supports."""
    puzzles = sys.argv[1:] or catalogue.IDS
    parts = 0
    verdicts = []
    cleared: set[bytes] = set()  # Many peg puzzles have the same board and peg, which are slow to slice.
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "kit.3mf")
        if not has_supports(export(OVERHANGING_PUZZLE, path, bed=(BED, BED)).file):
            raise RuntimeError("the slicer added no supports to pieces that overhang")
        for puzzle in puzzles:
            result = export_kit(puzzle, path)
            found = []
            for plate in result.files:
                meshes = meshes_on(plate)
                found.append(not meshes <= cleared and has_supports(plate))
                if not found[-1]:
                    cleared |= meshes
            print(f"{puzzle}: supports on {sum(found)} of {len(found)} plates", flush=True)
            parts += sum(part["copies"] for part in result.parts or [])
            verdicts += found
    print(f"{len(puzzles)} puzzles, {parts} parts: supports on {sum(verdicts)} of {len(verdicts)} plates")
    return int(any(verdicts))


if __name__ == "__main__":
    sys.exit(main())
