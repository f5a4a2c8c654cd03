"""Problems with so many placements that the compiled search numbers their rows afresh on the way down."""

from unittest import mock

import pytest

from burrwood.engine.interlock.assemblies.compiled import workers
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.orientations import MATRICES
from burrwood.engine.search import Budget
from support.plain_assemblies import SCREW, box, flat, moved, totals
from support.problems import PENTOMINO_ROWS

PENTOMINOES = [flat(*rows.split("/")) for rows in PENTOMINO_ROWS]
SMALL = [SCREW, moved(SCREW, MATRICES[24]), flat("###", ".#."), flat("##.", ".##")]


@pytest.mark.parametrize(("sides", "assemblies"), [((20, 3, 1), 2), ((15, 4, 1), 368), ((10, 3, 2), 12)])
@pytest.mark.parametrize("threads", [1, 5])
def test_the_pentominoes_have_their_known_counts(sides, assemblies, threads):
    problem = Problem(box(*sides), list(map(PieceEntry, PENTOMINOES)))
    with mock.patch.object(workers, "TURN_EFFORT", 20_000):
        assert totals(problem, "compiled", threads=threads, take_apart=False)[0] == assemblies


def test_ranges_and_holes_count_as_in_the_plain_search():
    result = box(4, 3, 2)
    entries = [PieceEntry(cells, 0, 1) for cells in [*PENTOMINOES[:7], *SMALL]] + [
        PieceEntry(flat("###", "#.."), 1, 2)
    ]
    problem = Problem(result, entries, frozenset(voxel for voxel in result if voxel[:2] == (1, 1)))
    assert len(Placements(problem, Budget())) > 512
    plain = totals(problem, "plain", take_apart=False)
    assert plain[0] > 100
    assert totals(problem, "compiled", threads=3, take_apart=False) == plain
