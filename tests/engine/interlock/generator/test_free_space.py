from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.generator.annealing import UNSOUND
from burrwood.engine.interlock.generator.free import proof
from burrwood.engine.interlock.generator.free.chain import COUNT
from burrwood.engine.interlock.generator.free.space import FreeMovesSpace
from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.generator.space import AnnealParams
from burrwood.engine.interlock.generator.target_shape import Cut, TargetShape
from burrwood.engine.interlock.voxels import detached, shifted
from burrwood.engine.search import Budget, GaveUp
from support.guarantees import box

SIDES = st.sampled_from([(4, 4, 4), (5, 5, 5), (3, 4, 7), (20, 3, 3)])
CAGE = frozenset(product(range(3), repeat=3)) - {(1, 1, 1)}
# A box with a blind hole two deep, and the peg that fills it.
PEG = frozenset({(1, 1, 1), (1, 1, 2)})
SOCKET = frozenset(product(range(3), repeat=3)) - PEG


def new_chain(space, seed):
    rng = SplitMix64(seed)
    start = space.target_shape.rough_cut(space.pieces, rng)
    return space.chain(start, 250, AnnealParams(160, False, 0), rng.below(2**64))


def current_cut(space, chain):
    chain["best_owner"] = chain["owner"]
    return space.best_cut(chain)


@settings(max_examples=8)
@given(SIDES, st.integers(3, 8), st.integers(0, 999))
def test_the_running_overlaps_are_those_of_the_pieces(sides, pieces, seed):
    space = FreeMovesSpace(box(*sides), pieces)
    chain = new_chain(space, seed)
    space.anneal(chain, 100_000)
    shapes = current_cut(space, chain).shapes()
    for (first, second), offset in product(combinations(range(pieces), 2), product((-2, 0, 1), repeat=3)):
        entry = chain["pair_entry"][8 * first + second] + chain["stride"] @ offset
        assert chain["overlaps"][entry] & COUNT == len(shifted(shapes[first], offset) & shapes[second])


def test_a_chain_knows_its_level_though_it_skips_most_searches():
    levels = set()

    @settings(max_examples=12)
    @given(SIDES, st.integers(3, 8), st.integers(0, 999), st.integers(1, 6))
    def check(sides, pieces, seed, gaps):
        space = FreeMovesSpace(box(*sides), pieces, gaps)
        chain = new_chain(space, seed)
        for _ in range(6):
            space.anneal(chain, 200_000)
            cut = current_cut(space, chain)
            assert not any(detached(shape) for shape in cut.shapes())
            if chain["cost"] < UNSOUND:
                assert space.is_fair(cut)
                assert chain["level"] == level(FreeMoves(cut.shapes()), Budget())
                levels.add(int(chain["level"]))

    check()
    assert len(levels) > 6


def test_the_largest_shape_can_be_cut():
    space = FreeMovesSpace(box(20, 10, 10), 8)
    chain = new_chain(space, 1)
    space.anneal(chain, 200_000)
    assert space.is_fair(current_cut(space, chain))


def test_the_longest_sides_can_be_cut():
    arms = [voxel for voxel in product(range(20), repeat=3) if sorted(voxel)[1] < 3]
    space = FreeMovesSpace(TargetShape(frozenset(arms)), 8)
    chain = new_chain(space, 1)
    space.anneal(chain, 200_000)
    assert not any(detached(shape) for shape in current_cut(space, chain).shapes())


@pytest.mark.parametrize("sides", [(21, 3, 3), (13, 13, 12)])
def test_a_larger_shape_is_refused(sides):
    with pytest.raises(ValueError, match="2000 voxels"):
        FreeMovesSpace(box(*sides), 4)


@pytest.mark.parametrize(("side", "asked", "most"), [(4, None, 2), (6, None, 8), (4, 50, 8), (5, 0, 0)])
def test_gaps_are_limited_to_the_hidden_voxels(side, asked, most):
    assert FreeMovesSpace(box(side, side, side), 4, asked).most_gaps == most


@pytest.mark.parametrize(
    ("change", "is_fair"),
    [
        ({}, True),
        ({(1, 1, 1): None}, True),
        ({(0, 0, 0): None}, False),  # a gap that shows
        ({(1, 1, 1): None, (2, 2, 2): None}, False),  # a gap too many
        ({(0, 0, 3): 0}, False),  # a piece in two parts
        (dict.fromkeys(product(range(3), range(3), [0]), 1), False),  # a piece too small
    ],
)
def test_what_makes_a_cut_fair(change, is_fair):
    owners = {voxel: voxel[2] for voxel in box(4, 4, 4).voxels} | change
    cut = Cut({voxel: piece for voxel, piece in owners.items() if piece is not None}, (0, 1, 2, 0))
    assert FreeMovesSpace(box(4, 4, 4), 4, 1).is_fair(cut) == is_fair


def test_a_peg_in_its_socket_has_one_solution():
    assert proof.has_one_solution([SOCKET, PEG])


def test_slabs_that_stack_in_several_orders_do_not():
    layers = [(0,), (1, 2), (3, 4, 5)]
    assert not proof.has_one_solution([set(product(range(2), range(4), each)) for each in layers])


def test_pieces_that_could_change_places_do_not():
    assert not proof.has_one_solution([set(product(range(2), range(3), [z])) for z in range(2)])


def test_what_does_not_come_apart_has_no_solution_and_no_proof():
    assert not proof.has_one_solution([CAGE, {(1, 1, 1)}])
    assert proof.prove([CAGE, {(1, 1, 1)}], Budget()) is None


def test_too_many_assemblies_are_refused_without_a_verdict(monkeypatch):
    monkeypatch.setattr(proof, "MOST_ASSEMBLIES", 0)
    assert not proof.has_one_solution([SOCKET, PEG])


def test_a_count_that_runs_out_of_time_is_noted(monkeypatch):
    def give_up(*_arguments, **_options):
        raise GaveUp

    monkeypatch.setattr(proof, "count_assemblies", give_up)
    space = FreeMovesSpace(box(3, 3, 3), 3)
    assert not space.is_eligible(Cut(dict.fromkeys(SOCKET, 0) | dict.fromkeys(PEG, 1), (0, 1)))
    assert space.timed_out
