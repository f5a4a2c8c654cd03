from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.generator.free.space import FreeMovesSpace
from burrwood.engine.interlock.generator.rng import SplitMix64
from burrwood.engine.interlock.generator.space import AnnealParams
from burrwood.engine.interlock.generator.target_shape import Cut
from burrwood.engine.interlock.generator.turning.space import TurningSpace
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.generation.built_in_shapes import target_shape_of
from burrwood.models.generation.make import make
from burrwood.models.generation.orders import Order
from support.guarantees import check_turning_guarantees


def cut_of(puzzle_id):
    shapes = load(puzzle_id).rules.shapes
    return Cut({voxel: piece for piece, shape in enumerate(shapes) for voxel in shape}, (0,) * len(shapes))


def test_the_compiled_search_finds_the_levels_that_the_solver_does():
    space = TurningSpace(target_shape_of("cube4", 4), 4)
    space.prepare(Budget())
    chain = space.chain(
        cut_of("turn-weathervane"), 14, AnnealParams(3000, False, 16), SplitMix64(1).below(2**64)
    )
    levels = []
    for _ in range(25):
        chain["best_cost"] = chain["cost"] + 10**6  # The next design that is accepted becomes the best.
        space.anneal(chain, 100_000)
        levels.append(chain["best_level"])
        assert level(FreeMoves(space.best_cut(chain).shapes(), play=0.0), Budget()) == levels[-1]
    assert len(set(levels)) > 2


def test_a_new_turning_puzzle_keeps_its_guarantees():
    made = make(Order("cube4", 3, 1, level=4, rules="turning"), Budget(120))
    assert check_turning_guarantees(made.puzzle.rules)["level"] == 4
    assert Order.from_code(made.code).rules == "turning"


def test_a_free_design_is_refused_for_a_short_cut_that_needs_the_play_of_a_print():
    space = FreeMovesSpace(target_shape_of("cube4", 5), 5)
    assert space.has_short_cut(cut_of("hand-piggyback"), 9)
    assert not space.has_short_cut(cut_of("hand-latecomer"), 9)
