import tracemalloc
from random import Random

import pytest

from burrwood.engine.interlock.assemblies import choice, counting, disassembly
from burrwood.engine.interlock.assemblies.choice import hardest
from burrwood.engine.interlock.assemblies.counting import count_assemblies, first_solution
from burrwood.engine.interlock.assemblies.first_assembly import find_assembly
from burrwood.engine.interlock.assemblies.orientations import TURNS, rotated
from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import PieceEntry, PlacedPiece, Problem, Tally, TooLarge
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget, GaveUp
from support.plain_assemblies import box, classes, flat, moved, partners, small_problem, tangle

CUBE = box(1, 1, 1)
SCREW = {(0, 0, 0): 0, (1, 0, 0): 0, (1, 1, 0): 0, (1, 1, 1): 0}
SHELL = {voxel: 0 for voxel in box(3, 3, 3) if voxel != (1, 1, 1)}
SOMA = [
    *(flat("##", "#."), flat("###", "#.."), flat("###", ".#."), flat("##.", ".##")),
    *(SCREW, moved(SCREW, TURNS[24]), flat("##", "#.") | {(0, 0, 1): 0}),
]


def census(problem, threads=1, take_apart=True):
    tally = Tally()
    count_assemblies(problem, tally, Budget(300), threads, take_apart)
    assert tally.finished and not tally.undecided
    return tally.assemblies, tally.solutions, tally.highest_level


def small_census(problem, threads=1):
    """None if there are too many assemblies for the plain search."""
    return (
        census(problem, threads)
        if sum(entry.most for entry in problem.entries if len(entry.cells) < 3) < 4
        else None
    )


def plain_level(problem, assembly):
    """Unlike play, a count asks the whole to split even when it is all one group."""
    rules = problem.rules(assembly) if len(assembly) > 1 else None
    if rules and rules.is_finished(rules.everyone):
        sides = [rules.everyone - {piece} for piece in rules.everyone]
        rules = FreeMoves(rules.shapes, [((side, len(side)),) for side in sides])
    return rules and level(rules, Budget())


def pinned(pieces, groups=None):
    """A problem whose only assembly is the pieces as they lie, for hardly two voxels share a colour."""
    result = {voxel: 1 + n % 255 for n, voxel in enumerate(v for piece in pieces for v in piece)}
    entries = [
        PieceEntry({voxel: result[voxel] for voxel in piece}, groups=groups[number] if groups else {})
        for number, piece in enumerate(pieces)
    ]
    return Problem(result, entries, colour_pairs=frozenset((colour, colour) for colour in result.values()))


def as_it_lies(problem):
    return [PlacedPiece(number, entry.cells) for number, entry in enumerate(problem.entries)]


def test_turns_are_numbered_as_in_burrtools():
    images = [rotated(turn, [(1, 2, 3)])[0] for turn in TURNS]
    assert len(set(images)) == 48
    assert [images[turn] for turn in (0, 1, 4, 17, 23, 24, 41)] == [
        *((1, 2, 3), (1, -3, 2), (-3, 2, 1), (3, 1, 2), (3, -1, -2), (-1, 2, 3), (3, -1, 2))
    ]


def test_small_problems_count_as_the_plain_rules_say(monkeypatch):
    monkeypatch.setattr(counting, "_EFFORT", 300)  # so that searches pause and are split between threads
    totals = [0, 0]
    for seed in range(120):
        problem = small_problem(Random(seed))
        if not (counts := small_census(problem, threads=1 + seed % 3)):
            continue
        expected = classes(problem)
        assert counts[0] == len(expected), seed
        # Where mirror partners are in different groups, the verdict depends on which image is kept.
        groups = [entry.groups for entry in problem.entries]
        if len(expected) < 40 and all(groups[a] == groups[b] for a, b in partners(problem.entries).items()):
            levels = [found for each in expected if (found := plain_level(problem, each))]
            assert counts[1:] == (len(levels), max(levels, default=None)), seed
        totals = [totals[0] + counts[0], totals[1] + counts[1]]
    assert totals[0] > totals[1] > 500


def test_tangles_have_the_level_that_plain_search_gives():
    levels = set()
    for seed in range(250):
        random = Random(seed)
        pieces = tangle(random)
        problem = pinned(pieces, [{1: 1} if random.random() < 0.3 else {} for _ in pieces])
        expected = plain_level(problem, as_it_lies(problem))
        assert census(problem) == (1, int(bool(expected)), expected), seed
        levels.add(expected)
    assert levels >= {None, 1, 2, 3, 4}


def test_pieces_that_do_not_touch_move_together_in_one_move():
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
    assert census(problem) == (1, 1, 2)


def test_the_soma_cube_has_its_240_assemblies():
    assert census(Problem(box(3, 3, 3), list(map(PieceEntry, SOMA))), 2, take_apart=False) == (240, 0, None)


def test_mirror_images_count_twice_unless_the_mirrored_pieces_are_to_hand():
    left, right = SCREW, moved(SCREW, TURNS[24])

    def count(*entries):
        return census(Problem(box(2, 2, 2), entries))[0]

    assert count(PieceEntry(left, 2, 2)) == 1
    assert count(PieceEntry(left, 0, 2), PieceEntry(right, 0, 2)) == 1
    assert count(PieceEntry(left, 0, 2), PieceEntry(right, 0, 2), PieceEntry(box(2, 2, 1), 0, 2)) == 2
    assert count(PieceEntry(left, 0, 2), PieceEntry(right, 0, 1)) == 1


def test_the_cap_on_holes_counts_only_with_ranges():
    def count(least, most_holes):
        row = box(3, 1, 1)
        return census(Problem(row, [PieceEntry(CUBE, least, 2)], frozenset(row), most_holes=most_holes))[0]

    assert (count(1, None), count(1, 1), count(1, 0), count(2, 0)) == (4, 2, 0, 2)


@pytest.mark.parametrize(
    ("shell", "beads", "solved"),
    [
        ({}, {}, False),
        ({1: 1}, {1: 2}, True),
        ({1: 1}, {2: 2}, False),
        ({1: 1}, {1: 1}, True),  # naming one group alone is enough, whatever the count
        ({1: 1}, {1: 1, 2: 1}, False),
        ({1: 1, 3: 1}, {1: 2, 2: 1}, True),
    ],
)
def test_pieces_of_a_group_may_stay_locked(shell, beads, solved):
    cage = {voxel: 0 for voxel in box(4, 3, 3) if voxel not in [(1, 1, 1), (2, 1, 1)]}
    entries = [PieceEntry(cage, groups=shell), PieceEntry(CUBE, 2, 2, beads), PieceEntry(box(1, 3, 3))]
    problem = Problem(box(5, 3, 3), entries)
    assert census(problem) == (1, solved, 1 if solved else None)
    assert bool(level(problem.rules(find_assembly(problem, Budget())), Budget())) == solved


def test_a_group_that_is_everything_must_still_split():
    assert census(
        Problem(box(3, 3, 3), [PieceEntry(SHELL, groups={1: 1}), PieceEntry(CUBE, groups={1: 1})])
    ) == (
        1,
        0,
        None,
    )


def test_more_pieces_than_a_mask_holds_and_the_longest_piece():
    assert census(Problem(box(5, 13, 1), [PieceEntry(CUBE, 65, 65)])) == (1, 1, 1)
    trough = {voxel: 0 for voxel in box(64, 3, 3) if not 0 < voxel[0] < 63 or voxel[1:] != (1, 1)}
    del trough[62, 1, 2]
    assert census(Problem(trough | {(1, 1, 1): 0}, [PieceEntry(trough), PieceEntry(CUBE)])) == (1, 1, 2)


def test_a_search_outgrows_its_room_and_at_last_is_undecided(monkeypatch):
    cage = {voxel: 0 for voxel in box(8, 3, 3) if not 0 < voxel[0] < 7 or voxel[1:] != (1, 1)}
    problem = Problem(cage | {(x, 1, 1): 0 for x in (1, 2, 3)}, [PieceEntry(cage), PieceEntry(CUBE, 3, 3)])
    monkeypatch.setattr(disassembly, "_ROOMS", (64, 1024))
    assert census(problem) == (1, 0, None)
    monkeypatch.setattr(disassembly, "_ROOMS", (32, 64))
    count_assemblies(problem, tally := Tally(), Budget())
    assert (tally.assemblies, tally.solutions, tally.undecided) == (1, 0, 1)


def test_a_cancelled_census_keeps_its_counts_in_flat_memory():
    tally, peaks = Tally(), {}

    def watch(budget):
        if tally.assemblies > 2_000:
            peaks[tally.assemblies] = tracemalloc.get_traced_memory()[0]
        if len(peaks) > 1 and tally.assemblies > min(peaks) + 30_000:
            budget.cancel()

    census(Problem(CUBE, [PieceEntry(CUBE)]))  # compiling is slow when traced
    tracemalloc.start()
    try:
        with pytest.raises(GaveUp):
            count_assemblies(
                Problem(box(6, 6, 4), [PieceEntry(box(2, 1, 1), 72, 72)]), tally, Budget(60, watch), 2, False
            )
    finally:
        tracemalloc.stop()
    assert not tally.finished and 0 <= tally.share_done < 0.5
    assert peaks[max(peaks)] < peaks[min(peaks)] + 300_000


def test_too_many_placements_are_refused():
    with pytest.raises(TooLarge):
        census(Problem(box(30, 30, 30), [PieceEntry(SCREW)]))


def test_a_found_assembly_fits_and_comes_apart_if_any_does():
    for seed in range(40):
        problem = small_problem(Random(seed))
        assemblies, solutions, _ = census(problem)
        placements = Placements(problem, Budget())
        for found in (
            find_assembly(problem, Budget()),
            len(placements) and first_solution(placements, Budget()),
        ):
            assert problem.is_built_by(found) if found else assemblies == problem.is_built_by([]), seed
            if solutions and not any(entry.groups for entry in problem.entries):
                assert plain_level(problem, found), seed


def test_the_compiled_search_takes_over_when_plain_effort_ends(monkeypatch):
    monkeypatch.setattr(choice, "_EFFORT", 100)
    problem = Problem(box(3, 3, 3), list(map(PieceEntry, SOMA)))
    found = find_assembly(problem, Budget())
    assert problem.is_built_by(found) and found == find_assembly(problem, Budget())


def test_the_hardest_assembly_is_chosen_as_far_as_effort_goes(monkeypatch):
    cage = {voxel: 0 for voxel in box(5, 3, 3) if voxel not in [(1, 1, 1), (2, 1, 1), (2, 1, 2)]}
    del cage[4, 0, 0]
    inside = [(1, 1, 1), (2, 1, 1), (4, 0, 0)]
    problem = Problem(
        cage | dict.fromkeys(inside, 0), [PieceEntry(cage), PieceEntry(CUBE)], frozenset(inside)
    )
    stored = [
        [PlacedPiece(0, cage), PlacedPiece(1, {at: 0})] for at in [(0, 0, 0), (4, 0, 0), (1, 1, 1), (2, 1, 1)]
    ]
    assert hardest(problem, stored).shapes[1] == {(1, 1, 1)}
    assert hardest(problem, stored[:1]) is None
    monkeypatch.setattr(choice, "_EFFORT", 600)
    assert hardest(problem, stored).shapes[1] == {(4, 0, 0)}
