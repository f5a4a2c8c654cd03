from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.engine.interlock.generator.chain import LOAD, ROUGH_SECTIONS
from burrwood.engine.interlock.generator.free.space import FreeMovesSpace
from burrwood.engine.interlock.generator.maker_limits import MakerLimits, Stock
from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.generator.space import AnnealParams
from burrwood.engine.interlock.generator.target_shape import Cut
from burrwood.engine.interlock.necks import weakest_neck
from burrwood.engine.interlock.stock import is_sawn_along, sections, stock_of
from burrwood.engine.interlock.voxels import Axis, detached
from burrwood.models.printing.cutting.grid import Grid
from burrwood.models.printing.cutting.plan import cut_piece
from support.guarantees import box


def current_shapes(space, chain):
    chain["best_owner"] = chain["owner"]
    return space.best_cut(chain).shapes()


def load_by_cutting_each_face(voxels):
    def reached(start, cut):
        found, waiting = {start}, [start]
        while waiting:
            here = waiting.pop()
            beside = {axis.shift(here, 1) for axis in Axis} & voxels - found
            waiting += (new := [each for each in beside if {here, each} != cut])
            found.update(new)
        return len(found)

    faces = [(a, b) for a in voxels for axis in Axis if (b := axis.shift(a, 1)) in voxels]
    sides = [reached(a, {a, b}) for a, b in faces]
    return max((min(side, len(voxels) - side) for side in sides), default=0)


@given(st.sets(st.tuples(*[st.integers(0, 2)] * 3), min_size=12))
def test_the_weakest_neck_is_the_worst_face_to_cut(voxels):
    voxels -= detached(voxels)
    assert weakest_neck(voxels).load == load_by_cutting_each_face(voxels)


def test_a_chain_knows_whether_a_neck_is_overloaded_though_it_skips_most_searches():
    verdicts = set()

    @settings(max_examples=8)
    @given(st.integers(0, 999), st.integers(2, 6))
    def check(seed, most_load):
        space = FreeMovesSpace(box(5, 5, 4), 3)
        space.keep_to(MakerLimits(most_load))
        cut = space.target_shape.rough_cut(3, SplitMix64(seed))
        chain = space.chain(cut, 250, AnnealParams(3000, False, 0), seed)
        for _ in range(40):
            space.anneal(chain, 3_000)
            loads = [weakest_neck(shape).load for shape in current_shapes(space, chain)]
            for load, bound in zip(loads, chain["measures"][:, LOAD], strict=False):
                assert load <= bound <= max(load, most_load)
            verdicts.add(max(loads) > most_load)
            assert bool(chain["flaws"]) == (max(loads) > most_load)

    check()
    assert verdicts == {True, False}


def test_the_parts_of_a_chain_stay_printable_and_the_large_gain():
    space = FreeMovesSpace(box(5, 5, 5), 3)
    climbing = space.chain(space.target_shape.rough_cut(3, SplitMix64(1)), 3, AnnealParams(160, False, 0), 1)
    space.anneal(climbing, 2_000_000)
    cut = space.best_cut(climbing)
    level = climbing["best_level"]
    chain = space.chain(cut, level, AnnealParams(300, False, 0, level_cost=1 << 20, part_cost=8000), 1)
    space.divide(chain, [cut_piece(shape).parts for shape in cut.shapes()])
    at_first = chain["part_size"].clip(1).prod()
    space.anneal(chain, 500_000)
    shapes = current_shapes(space, chain)
    voxels = sorted(space.target_shape.voxels)
    part_of = dict(zip(voxels, chain["part_at"][chain["grid_address"]].tolist(), strict=False))
    grid = Grid(space.target_shape.voxels)
    assert {voxel for voxel in voxels if part_of[voxel]} == set().union(*shapes)
    for part in set(part_of.values()) - {0}:
        own = {voxel for voxel in voxels if part_of[voxel] == part}
        assert own <= shapes[chain["part_piece"][part]]
        assert not detached(own)
        assert list(Axis)[chain["part_down"][part]] in [
            way.down for way in grid.ways_to_stand(grid.mask(own))
        ]
    assert chain["level"] == level > 0
    assert chain["part_size"].clip(1).prod() < at_first


def test_a_chain_keeps_to_the_stocks_and_counts_the_sections_that_no_saw_makes():
    stocks = [frozenset(product(range(6), range(4), layers)) for layers in ((0, 1, 2), (1, 2, 3))]
    space = FreeMovesSpace(box(6, 4, 4), 2)
    start = Cut({voxel: voxel[2] // 2 for voxel in box(6, 4, 4).voxels}, (0, 0))
    space.start_from(start)
    space.keep_to(MakerLimits(stocks=tuple(Stock(stock, 0) for stock in stocks)))
    chain = space.chain(start, 250, AnnealParams(160, False, 0), 1)
    counts = set()
    for _ in range(300):
        space.anneal(chain, 200)
        for piece, shape in enumerate(current_shapes(space, chain)):
            rough = sum(section != stock_of(section) for section in sections(shape, 0).values())
            assert shape <= stocks[piece]
            assert chain["measures"][piece, ROUGH_SECTIONS] == rough
            assert is_sawn_along(shape, 0) == (not rough)
            counts.add(rough)
    assert counts >= {0, 1}
