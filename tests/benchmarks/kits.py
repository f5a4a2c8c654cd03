"""Checks the kit of every shipped interlocking puzzle on its files, read back, and counts the parts.

    PYTHONPATH=tests .venv/bin/python tests/benchmarks/kits.py [FOLDER]

With a folder, it takes the first problem of every BurrTools file below it instead.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from burrwood.models import PuzzleError, catalogue, load
from burrwood.models.kinds.registry import kind_of
from burrwood.models.printing.cutting.plan import cut_piece
from support.benchmark import sized
from support.kits import check_kit


def count_cuts(shapes):
    """Return how the pieces of one puzzle are cut."""
    counts = Counter(puzzles=1, pieces=len(shapes))
    for cut in map(cut_piece, map(frozenset, shapes)):
        counts["pieces that are cut"] += len(cut.parts) > 1
        counts["pieces with provably the fewest parts"] += cut.is_fewest
        counts["parts"] += len(cut.parts)
        counts["joints"] += len(cut.joints)
        counts["sideways plugs"] += sum(j.way is not cut.parts[j.plug].down.opposite for j in cut.joints)
    return counts


def main():
    names = (
        sorted(Path(sys.argv[1]).rglob("*.xmpuzzle"))
        if sys.argv[1:]
        else sized(catalogue.IDS, ["interlock-3"])
    )
    counts = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            try:
                puzzle = load(name)
            except PuzzleError:
                counts["files that cannot be played"] += 1
                continue
            if kind_of(puzzle.rules).pieces(puzzle.rules):
                print(name, file=sys.stderr)
                check_kit(puzzle, Path(scratch), bed=(360, 360) if sys.argv[1:] else (220, 220))
                counts.update(count_cuts(puzzle.rules.shapes))
    for what, count in counts.items():
        print(f"{count:5} {what}")


if __name__ == "__main__":
    main()
