"""Both searches count as the rules say, and agree on the list of solutions."""

import tracemalloc
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import assume, given, settings, strategies

from burrwood.engine import jit, limits
from burrwood.engine.interlock.assemblies import counting
from burrwood.engine.interlock.assemblies.compiled import disassembly, workers
from burrwood.engine.interlock.assemblies.counting import count_assemblies, prepare_compiled
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import PieceEntry, PlacedPiece, Problem, TooLarge
from burrwood.engine.interlock.assemblies.symmetry import Symmetries
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.orientations import MATRICES
from burrwood.engine.search import Budget, GaveUp
from support.plain_assemblies import (
    CUBE,
    SCREW,
    SEARCHES,
    SOMA,
    box,
    classes,
    counted,
    hint_solver_level,
    moved,
    only,
    partners,
    pinned,
    small_problems,
    tangles,
    totals,
)

each_search = pytest.mark.parametrize("search", SEARCHES)


def hollow(sides, *gaps):
    return {voxel: 0 for voxel in box(*sides) if voxel not in gaps}


@settings(max_examples=80)
@given(small_problems, strategies.integers(1, 3))
def test_small_problems_count_as_the_reference_does(problem, threads):
    expected = classes(problem)
    with mock.patch.object(workers, "TURN_EFFORT", 300):  # Searches then pause and are shared.
        compiled = totals(problem, "compiled", threads=threads)
    assert compiled[0] == len(expected)
    assert totals(problem, "plain") == compiled

    # Where mirror partners are in different groups, the verdict depends on which image is kept.
    groups = [entry.groups for entry in problem.entries]
    if len(expected) < 40 and all(groups[a] == groups[b] for a, b in partners(problem).items()):
        levels = [level for each in expected if (level := hint_solver_level(problem, each))]
        assert compiled[1:] == (len(levels), max(levels, default=None))
        for search in SEARCHES:
            assert counted(problem, search).lowest_level == min(levels, default=None)


@settings(max_examples=40)
@given(small_problems)
def test_pieces_that_stay_face_up_count_as_the_reference_does(problem):
    face_up = replace(problem, may_flip=False)
    for search in SEARCHES:
        assert totals(face_up, search, take_apart=False)[0] == len(classes(face_up))


@settings(max_examples=40)
@given(small_problems | tangles, strategies.sampled_from(SEARCHES))
def test_a_count_names_a_solution_of_the_highest_level(problem, search):
    tally = counted(problem, search, threads=2)
    assembly = Placements(problem, Budget()).assembly(tally.hardest)
    assert hint_solver_level(problem, assembly) == tally.highest_level
    assert tally.is_hardest(assembly) == bool(tally.solutions)


@settings(max_examples=30)
@given(small_problems)
def test_placed_pieces_are_traced_to_their_class(problem):
    placements = Placements(problem, Budget())
    symmetries = Symmetries(placements)
    assemblies = classes(problem)
    found = {symmetries.class_of(assembly) for assembly in assemblies}
    assert None not in found
    assert len(found) == len(assemblies)
    for placement in range(len(placements)):
        (piece,) = placements.assembly([placement])
        assert placements.number(piece) == placement
    outside = PlacedPiece(0, moved(problem.entries[0].cells, MATRICES[0], (-40, 0, 0)))
    assert symmetries.class_of([outside]) is None


@pytest.mark.parametrize("corner", [(1, 0, 0), (2, 0, 0), (-2, 1, 0), (0, 2, 0)])
def test_a_piece_that_sticks_out_of_the_result_has_no_placement(corner):
    domino = box(2, 1, 1)
    placements = Placements(Problem(box(2, 2, 2), [PieceEntry(domino, 4, 4)]), Budget())
    assert placements.number(PlacedPiece(0, moved(domino, MATRICES[0], (0, 1, 0)))) is not None
    assert placements.number(PlacedPiece(0, moved(domino, MATRICES[0], corner))) is None


@settings(max_examples=120)
@given(tangles)
def test_tangles_have_the_level_that_the_hint_solver_gives(problem):
    as_it_lies = [PlacedPiece(number, entry.cells) for number, entry in enumerate(problem.entries)]
    level = hint_solver_level(problem, as_it_lies)
    for search in SEARCHES:
        assert totals(problem, search) == (1, int(bool(level)), level)
        assert counted(problem, search).lowest_level == level


@settings(max_examples=50)
@given(small_problems, strategies.integers(1, 6))
def test_both_searches_keep_the_same_first_solutions(problem, keep):
    whole = counted(problem, "plain", keep=100_000)
    assume(whole.solutions)
    solutions = whole.ranking.solutions()
    assert len(set(solutions)) == whole.solutions
    assert counted(problem, "compiled", keep=keep, threads=2).ranking.solutions() == solutions[:keep]
    placements = Placements(problem, Budget())
    for level, chosen in solutions[:keep]:
        assert problem.is_built_by(placements.assembly(chosen))
        assert hint_solver_level(problem, placements.assembly(chosen)) == level


@each_search
def test_solutions_are_ranked_by_their_exact_levels(search):
    tunnel = [(1, 1, 1), (2, 1, 1), (2, 1, 2), (4, 0, 0)]
    problem = Problem(
        box(5, 3, 3), [PieceEntry(hollow((5, 3, 3), *tunnel)), PieceEntry(CUBE)], frozenset(tunnel)
    )
    assert [each.level for each in counted(problem, search, keep=9).ranking.solutions()] == [2, 1, 1, 1]
    assert [each.level for each in counted(problem, search, keep=2).ranking.solutions()] == [2, 1]


@each_search
def test_pieces_that_do_not_touch_move_together_in_one_move(search):
    """Pins 3 and 4 must both rise to free the bar, while 5 and 6 must not."""
    side_view = [
        "1111111111",
        "11.1.11111",
        "1131411111",
        "12324.....",
        "12222.....",
        "1111115161",
        "1111115161",
        "1111115161",
        "1111111111",
    ]
    marks = {(x, 1, -z): mark for z, row in enumerate(side_view) for x, mark in enumerate(row)}
    marks |= {(x, y, z): "1" for x, _, z in marks for y in (0, 2)}
    pieces = [{voxel: 0 for voxel in marks if marks[voxel] == piece} for piece in "123456"]
    problem = pinned(pieces, [{1: 1}, {}, {}, {}, {1: 1}, {1: 1}])
    assert totals(problem, search) == (1, 1, 2)
    assert counted(problem, search, keep=1).ranking.solutions()[0].level == 2


@each_search
def test_the_soma_cube_has_its_240_assemblies(search):
    assert totals(SOMA, search, threads=2, take_apart=False) == (240, 0, None)


@each_search
def test_a_count_ends_once_it_has_enough_solutions(search):
    tally = counted(SOMA, search, enough=2)
    assert 2 <= tally.solutions < 20
    assert not tally.finished
    assert counted(Problem(box(2, 1, 1), [PieceEntry(CUBE, 2, 2)]), search, enough=2).finished


@each_search
def test_mirror_images_count_twice_unless_the_mirrored_pieces_are_to_hand(search):
    left = SCREW
    right = moved(SCREW, MATRICES[24])

    def count(*entries):
        return totals(Problem(box(2, 2, 2), entries), search)[0]

    assert count(PieceEntry(left, 2, 2)) == 1
    assert count(PieceEntry(left, 0, 2), PieceEntry(right, 0, 2)) == 1
    assert count(PieceEntry(left, 0, 2), PieceEntry(right, 0, 2), PieceEntry(box(2, 2, 1), 0, 2)) == 2
    assert count(PieceEntry(left, 0, 2), PieceEntry(right, 0, 1)) == 1


@each_search
@pytest.mark.parametrize(
    ("least", "most_holes", "assemblies"), [(1, None, 4), (1, 1, 2), (1, 0, 0), (2, 0, 2)]
)
def test_the_cap_on_holes_counts_only_with_ranges(search, least, most_holes, assemblies):
    row = box(3, 1, 1)
    problem = Problem(row, [PieceEntry(CUBE, least, 2)], frozenset(row), most_holes=most_holes)
    assert totals(problem, search)[0] == assemblies


@each_search
@pytest.mark.parametrize(
    ("cage_groups", "bead_groups", "solved"),
    [
        ({}, {}, False),
        ({1: 1}, {1: 2}, True),
        ({1: 1}, {2: 2}, False),
        ({1: 1}, {1: 1}, True),  # Naming one group alone is enough, whatever the count.
        ({1: 1}, {1: 1, 2: 1}, False),
        ({1: 1, 3: 1}, {1: 2, 2: 1}, True),
    ],
)
def test_pieces_of_a_group_may_stay_locked(search, cage_groups, bead_groups, solved):
    cage = PieceEntry(hollow((4, 3, 3), (1, 1, 1), (2, 1, 1)), groups=cage_groups)
    problem = Problem(box(5, 3, 3), [cage, PieceEntry(CUBE, 2, 2, bead_groups), PieceEntry(box(1, 3, 3))])
    assert totals(problem, search) == (1, solved, 1 if solved else None)
    assert bool(hint_solver_level(problem, classes(problem)[0])) == solved


@each_search
def test_a_group_that_is_everything_must_still_split(search):
    entries = [PieceEntry(hollow((3, 3, 3), (1, 1, 1)), groups={1: 1}), PieceEntry(CUBE, groups={1: 1})]
    assert totals(Problem(box(3, 3, 3), entries), search) == (1, 0, None)


@each_search
def test_more_pieces_than_a_mask_holds_are_taken_apart(search):
    assert totals(Problem(box(5, 13, 1), [PieceEntry(CUBE, 65, 65)]), search) == (1, 1, 1)


@each_search
def test_a_piece_may_be_as_long_as_a_mask(search):
    trough = hollow((64, 3, 3), (62, 1, 2), *((x, 1, 1) for x in range(1, 63)))
    problem = Problem(trough | {(1, 1, 1): 0}, [PieceEntry(trough), PieceEntry(CUBE)])
    assert totals(problem, search) == (1, 1, 2)


def test_a_search_outgrows_its_memory_and_at_last_is_undecided(monkeypatch):
    cage = hollow((8, 3, 3), *((x, 1, 1) for x in range(1, 7)))
    problem = Problem(cage | {(x, 1, 1): 0 for x in (1, 2, 3)}, [PieceEntry(cage), PieceEntry(CUBE, 3, 3)])
    monkeypatch.setattr(limits, "FREE_SEARCH_BYTES", 1000)
    monkeypatch.setattr(disassembly, "MEMORY_SIZES", (64, 1024))
    assert totals(problem, "plain") == (1, 0, None)
    monkeypatch.setattr(disassembly, "MEMORY_SIZES", (32, 64))
    tally = counted(problem, "plain")
    assert (tally.assemblies, tally.solutions, tally.undecided) == (1, 0, 1)


def test_a_count_that_changes_to_the_compiled_search_starts_afresh(monkeypatch):
    tally = Tally()
    changes = []

    def try_within(_seconds, _budget):
        changes.append(tally.assemblies > 20)
        return changes[-1]

    monkeypatch.setattr(counting.compiled_start, "try_within", try_within)
    count_assemblies(SOMA, tally, Budget(300), keep=500)
    assert changes[-1]
    assert (tally.assemblies, tally.solutions) == (240, 240)
    assert len(tally.ranking.solutions()) == 240


@pytest.mark.parametrize("is_on_disk", [True, False])
def test_the_compiled_search_starts_when_the_plain_one_would_take_longer(monkeypatch, is_on_disk):
    load_cached = mock.Mock(return_value=is_on_disk)
    monkeypatch.setattr(jit, "load_cached", load_cached)
    start = counting.CompiledStart()
    assert not start.try_within(0.1, Budget())
    assert not load_cached.called
    assert start.try_within(1, Budget()) == is_on_disk
    assert start.try_within(0.1, Budget()) == is_on_disk
    assert start.try_within(60, Budget())
    assert load_cached.call_count == 1


def test_a_cancelled_count_keeps_its_totals_in_flat_memory():
    tally = Tally()
    memory = {}

    def watch(budget):
        if tally.assemblies > 2_000:
            memory[tally.assemblies] = tracemalloc.get_traced_memory()[0]
        if len(memory) > 1 and tally.assemblies > min(memory) + 10_000:
            budget.cancel()

    dominoes = Problem(box(6, 4, 3), [PieceEntry(box(2, 1, 1), 36, 36)])
    prepare_compiled(Budget())  # Compiling is slow when it is traced.
    tracemalloc.start()
    try:
        with only("compiled"), pytest.raises(GaveUp):
            count_assemblies(dominoes, tally, Budget(60, watch), 2, keep=10)
    finally:
        tracemalloc.stop()
    assert not tally.finished
    assert len(tally.ranking.solutions()) == 10
    assert memory[max(memory)] < memory[min(memory)] + 1_500_000


def test_too_many_placements_are_refused():
    with pytest.raises(TooLarge):
        count_assemblies(Problem(box(30, 30, 30), [PieceEntry(SCREW)]), Tally(), Budget())
