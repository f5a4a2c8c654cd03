from concurrent.futures import ThreadPoolExecutor
from itertools import permutations, product

import pytest

from burrwood.engine.interlock.cohesion import cohesion
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.generator import designer
from burrwood.engine.interlock.generator.annealing import UNSOUND, anneal
from burrwood.engine.interlock.generator.chain import GAP, HOME
from burrwood.engine.interlock.generator.difficulty import Difficulty, measure
from burrwood.engine.interlock.generator.drafts import AnnealParams, Drafts
from burrwood.engine.interlock.generator.proof import drift, prove
from burrwood.engine.interlock.generator.target_shape import SplitMix64, TargetShape
from burrwood.engine.interlock.voxels import AXES, Piece, detached
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from support.guarantees import check_guarantees, farthest_drift
from support.plain_search import fewest_moves


def box(*sides):
    return TargetShape(frozenset(product(*map(range, sides))))


def annealed(target_shape, pieces, seed, work, may_creep=True):
    """A chain, with the design that it stands at as its best."""
    drafts, rng = Drafts(target_shape, pieces), SplitMix64(seed)
    chain = drafts.chain(
        target_shape.rough_cut(pieces, rng), 250, AnnealParams(250, may_creep, 99), rng.below(2**64)
    )
    anneal(chain, work)
    chain["best_owner"] = chain["owner"]
    return chain, drafts


def test_the_dice_are_splitmix64():
    assert SplitMix64(0).below(2**64) == 0xE220A8397B1DCDAF


@pytest.mark.parametrize("seed", range(12))
def test_the_running_tables_are_those_of_the_sweep(seed):
    target_shape, count = [box(4, 4, 4), box(8, 8, 3), box(3, 8, 8), box(8, 3, 8)][seed % 4], 3 + seed // 2
    chain, drafts = annealed(target_shape, count, seed, 100_000)
    owners, dimensions = drafts.best_cut(chain)
    pieces = [
        Piece(frozenset(voxel for voxel in owners if owners[voxel] == n), AXES["+" + "xyz"[dimension]])
        for n, dimension in enumerate(dimensions)
    ]
    assert not any(detached(piece.voxels) for piece in pieces)
    assert chain["size"][GAP] == len(target_shape.voxels) - len(owners) <= target_shape.most_gaps
    assert chain["shown"] == len(target_shape.skin - set(owners))
    assert (chain["loose"] == 0) == (cohesion(pieces, Pace(Budget())) == (True, None))
    tracks = FixedAxes(pieces).tracks
    for (mover, other), offset in product(permutations(range(count), 2), range(-4, 5)):
        lane = chain["hits"][other, HOME + offset, mover // 4] >> 16 * (mover % 4) & 0xFFFF
        swept = tracks.collisions(mover, other, offset) >> 3 & 0x7FFF
        if dimensions[mover] != dimensions[other]:
            assert lane == swept
            continue
        for way in (range(HOME + offset, 14), range(HOME + offset, 0, -1)):  # the nearest is all that is kept
            assert [at for at in way if lane >> at & 1][:1] == [at for at in way if swept >> at & 1][:1]


@pytest.mark.parametrize("may_creep", [False, True])
def test_whatever_a_chain_calls_sound_keeps_every_guarantee(may_creep):
    levels = set()
    for seed in range(12):
        target_shape = box(4, 4, 5) if seed % 2 else box(5, 5, 5)
        chain, drafts = annealed(target_shape, 3 + seed % 4, seed, 300_000, may_creep)
        if chain["cost"] < UNSOUND:
            rules = FixedAxes(drafts.pieces(drafts.best_cut(chain)))
            level = fewest_moves(rules, rules.start, lambda state: 10 in map(abs, state))
            assert chain["level"] == level == check_guarantees(rules, target_shape.voxels)["level"]
            assert drift(rules) == farthest_drift(rules)
            levels.add(level)
    assert len(levels) > 3


def test_the_proof_refuses_each_broken_guarantee():
    pieces, target_shape = catalogue.load("interlock-4").rules.pieces, box(5, 5, 5)
    assert prove(pieces, target_shape, Budget())[1:3] == (4, 8)
    assert not prove(pieces, box(5, 5, 7), Budget())
    assert not prove(pieces, box(5, 5, 4), Budget())
    assert not prove([piece._replace(axis=AXES["+x"]) for piece in pieces], target_shape, Budget())
    assert not prove([piece._replace(axis=piece.axis.opposite) for piece in pieces], target_shape, Budget())
    slabs = [
        Piece(frozenset(product(range(3), range(3), [z])), AXES[axis])
        for z, axis in enumerate(["+x", "+y", "+z"])
    ]
    assert not prove(slabs, box(3, 3, 3), Budget())  # it falls apart in the hand


def test_drift_counts_a_slide_that_leads_nowhere():
    cage = Piece(
        frozenset(product(range(8), range(3), range(3))) - set(product(range(1, 7), [1], [1])), AXES["+y"]
    )
    assert drift(FixedAxes([cage, Piece(frozenset({(1, 1, 1)}), AXES["+x"])])) == 5


def test_a_design_that_fails_its_proof_is_never_offered(monkeypatch):
    offered = []
    monkeypatch.setattr(
        designer, "prove", lambda *given: prove(*given) if offered.append(given[0]) or offered[1:] else None
    )
    with ThreadPoolExecutor(1) as threads:
        proved = designer.Designer(box(5, 5, 5), 3, 1, threads, Budget(), lambda _level: None).of_level(3)
    assert proved.rules.pieces == offered[1] != offered[0]


def test_the_first_three_are_gentle_and_rise():
    measured = [measure(catalogue.load(each).rules, Budget()) for each in catalogue.INTERLOCKING]
    assert measured == [(4, 0, 0, 0), (8, 2, 2, 1), (12, 2, 4, 3)]
    assert [(each.score, each.grade) for each in measured] == [(4, 0), (14, 0), (20, 0)]


def test_a_maze_is_harder_than_a_march_as_long():
    assert Difficulty(30, 0, 0, 0).grade == 1 and Difficulty(30, 20, 20, 25).grade == 4


def test_there_is_no_measure_of_what_cannot_be_won_or_once_cancelled():
    cage = Piece(frozenset(product(range(3), repeat=3)) - {(1, 1, 1)}, AXES["+y"])
    assert measure(FixedAxes([cage, Piece(frozenset({(1, 1, 1)}), AXES["+x"])]), Budget()) is None
    budget = Budget()
    budget.cancel()
    assert measure(catalogue.load("interlock-3").rules, budget) is None
