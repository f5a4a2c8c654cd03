from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.engine.interlock.fixed.cohesion import cohesion
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.generator.annealing import UNSOUND
from burrwood.engine.interlock.generator.chain import GAP
from burrwood.engine.interlock.generator.fixed.chain import HOME
from burrwood.engine.interlock.generator.fixed.proof import drift, prove
from burrwood.engine.interlock.generator.fixed.space import FixedAxesSpace
from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.generator.space import AnnealParams
from burrwood.engine.interlock.generator.target_shape import Cut
from burrwood.engine.interlock.voxels import AXES, Piece, along, detached
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from support.guarantees import box, check_guarantees, farthest_drift
from support.plain_search import fewest_moves


def annealed(space, seed, work, may_creep=True):
    """Return a chain after some work, and the design that it stands at."""
    rng = SplitMix64(seed)
    start = space.target_shape.rough_cut(space.pieces, rng)
    chain = space.chain(start, 250, AnnealParams(250, may_creep, 99), rng.below(2**64))
    space.anneal(chain, work)
    chain["best_owner"] = chain["owner"]
    return chain, space.best_cut(chain)


@settings(max_examples=12)
@given(st.sampled_from([(4, 4, 4), (8, 8, 3), (3, 8, 8), (8, 3, 8)]), st.integers(3, 8), st.integers(0, 999))
def test_the_running_tables_are_those_of_the_sweep(sides, count, seed):
    space = FixedAxesSpace(box(*sides), count)
    chain, cut = annealed(space, seed, 100_000)
    pieces = [Piece(shape, along(axis, 1)) for shape, axis in zip(cut.shapes(), cut.dimensions, strict=True)]
    assert not any(detached(piece.voxels) for piece in pieces)
    assert chain["size"][GAP] == len(space.target_shape.voxels) - len(cut.owners) <= space.most_gaps
    assert chain["visible_gaps"] == len(space.target_shape.surface - set(cut.owners))
    assert (chain["loose"] == 0) == (cohesion(FixedAxes(pieces), Pace(Budget())) == (True, None))
    tracks = FixedAxes(pieces).tracks
    for (mover, other), offset in product(permutations(range(count), 2), range(-4, 5)):
        lane = (chain["hits"][other, HOME + offset, mover // 4] >> (16 * (mover % 4))) & 0xFFFF
        swept = (tracks.collisions(mover, other, offset) >> 3) & 0x7FFF
        if cut.dimensions[mover] != cut.dimensions[other]:
            assert lane == swept
            continue
        for way in (range(HOME + offset, 14), range(HOME + offset, 0, -1)):  # only the nearest is kept
            assert [at for at in way if (lane >> at) & 1][:1] == [at for at in way if (swept >> at) & 1][:1]


@pytest.mark.parametrize("may_creep", [False, True])
def test_whatever_a_chain_calls_sound_keeps_every_guarantee(may_creep):
    levels = set()
    for seed in range(12):
        space = FixedAxesSpace(box(4, 4, 5) if seed % 2 else box(5, 5, 5), 3 + seed % 4)
        chain, cut = annealed(space, seed, 300_000, may_creep)
        if chain["cost"] < UNSOUND:
            rules = FixedAxes(space.pieces_of(cut))
            level = fewest_moves(rules, rules.start, lambda state: 10 in map(abs, state))
            assert chain["level"] == level == check_guarantees(rules, space.target_shape.voxels)["level"]
            assert drift(rules) == farthest_drift(rules)
            levels.add(level)
    assert len(levels) > 3


def test_the_proof_gives_the_level_and_par():
    proved = prove(catalogue.load("interlock-4").rules.pieces, Budget())
    assert proved.level == 4
    assert proved.par == 8


def test_the_proof_refuses_wrong_axes():
    pieces = catalogue.load("interlock-4").rules.pieces
    assert not prove([piece._replace(axis=AXES["+x"]) for piece in pieces], Budget())
    assert not prove([piece._replace(axis=piece.axis.opposite) for piece in pieces], Budget())


def test_the_proof_refuses_what_falls_apart_in_the_hand():
    slabs = [Piece(frozenset(product(range(3), range(3), [z])), along(z, 1)) for z in range(3)]
    assert not prove(slabs, Budget())


@pytest.mark.parametrize(("height", "is_fair"), [(4, False), (5, True), (7, False)])
def test_a_fair_cut_fills_enough_of_the_shape_and_no_more(height, is_fair):
    shapes = catalogue.load("interlock-4").rules.shapes
    cut = Cut({voxel: piece for piece, shape in enumerate(shapes) for voxel in shape}, (0, 1, 2, 0))
    assert FixedAxesSpace(box(5, 5, height), 4).is_fair(cut) == is_fair


def test_drift_counts_a_slide_that_leads_nowhere():
    tube = frozenset(product(range(8), range(3), range(3))) - set(product(range(1, 7), [1], [1]))
    assert drift(FixedAxes([Piece(tube, AXES["+y"]), Piece(frozenset({(1, 1, 1)}), AXES["+x"])])) == 5
