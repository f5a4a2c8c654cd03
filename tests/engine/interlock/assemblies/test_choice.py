"""Which assembly is played."""

from hypothesis import given

from burrwood.engine.interlock.assemblies import choice
from burrwood.engine.interlock.assemblies.choice import find_assembly, hardest_stored
from burrwood.engine.interlock.assemblies.compiled.workers import first_assemblies
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import PieceEntry, PlacedPiece, Problem
from burrwood.engine.search import Budget
from support.plain_assemblies import CUBE, SOMA, box, hint_solver_level, small_problems, totals


@given(small_problems)
def test_a_found_assembly_fits_and_comes_apart_if_any_does(problem):
    assemblies, solutions, _ = totals(problem, "compiled")
    placements = Placements(problem, Budget())
    compiled = [None, *(first_assemblies(placements, Budget()) if len(placements) else ())][-1]
    for found in find_assembly(problem, Budget()), compiled:
        if found:
            assert problem.is_built_by(found)
        else:  # Only the assembly of no pieces may have been passed over.
            assert assemblies == problem.is_built_by([])
        if solutions and not problem.allowances:
            assert hint_solver_level(problem, found)


def test_the_compiled_search_takes_over_when_the_plain_effort_ends(monkeypatch):
    monkeypatch.setattr(choice, "EFFORT", 100)
    assert find_assembly(SOMA, Budget()) == list(first_assemblies(Placements(SOMA, Budget()), Budget()))[-1]


def test_the_hardest_stored_assembly_is_chosen_as_far_as_the_effort_goes(monkeypatch):
    inside = [(1, 1, 1), (2, 1, 1), (4, 0, 0)]
    cage = {voxel: 0 for voxel in box(5, 3, 3) if voxel not in [*inside, (2, 1, 2)]}
    problem = Problem(
        cage | dict.fromkeys(inside, 0), [PieceEntry(cage), PieceEntry(CUBE)], frozenset(inside)
    )
    overlapping, in_the_corner, hardest, under_the_hole = stored = [
        [PlacedPiece(0, cage), PlacedPiece(1, {bead: 0})]
        for bead in [(0, 0, 0), (4, 0, 0), (1, 1, 1), (2, 1, 1)]
    ]
    assert hardest_stored(problem, stored) == hardest
    assert hardest_stored(problem, [overlapping]) is None
    assert hardest_stored(problem, [under_the_hole, in_the_corner]) == under_the_hole
    monkeypatch.setattr(choice, "EFFORT", 600)
    assert hardest_stored(problem, stored) == in_the_corner
