import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from burrwood.engine.interlock.generator.designer import Designer
from burrwood.engine.interlock.generator.maker_limits import MakerLimits
from burrwood.engine.interlock.necks import weakest_neck
from burrwood.engine.search import Budget
from burrwood.models.generation.built_in_shapes import SHAPES, target_shape_of
from burrwood.models.generation.make import design_space, make
from burrwood.models.generation.orders import LevelReached, Order
from burrwood.models.kinds.registry import fingerprint
from support import budgets
from support.guarantees import check_free_guarantees, check_guarantees


def test_orders_and_the_measure_load_nothing_heavy():
    script = (
        "import sys, burrwood.models.generation.make, burrwood.engine.interlock.generator.difficulty;"
        "assert not {'numpy', 'numba', 'trimesh'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(("index", "shape"), list(enumerate(SHAPES)))
def test_every_shape_keeps_the_guarantees_at_the_level_ordered(index, shape):
    pieces = 3 + index % 6
    level = 1 + index * 3 % 7
    made = make(Order(shape, pieces, index, level), Budget(120))
    facts = check_guarantees(made.puzzle.rules, SHAPES[shape].voxels)
    assert made.reached
    assert len(made.puzzle.rules.pieces) == pieces
    assert facts["level"] == made.level == level
    assert facts["par"] == made.par
    assert target_shape_of(shape, pieces).surface <= frozenset().union(*made.puzzle.rules.shapes)


@pytest.mark.parametrize(
    ("shape", "pieces", "level", "holes"),
    [("cube4", 8, 2, None), ("burr", 6, 3, None), ("gem", 3, 1, 0), ("tower", 5, 4, 1)],
)
def test_free_moves_keep_the_guarantees_at_the_level_ordered(shape, pieces, level, holes):
    made = make(Order(shape, pieces, 1, level, rules="free", holes=holes), Budget(120))
    shapes = made.puzzle.rules.shapes
    facts = check_free_guarantees(made.puzzle.rules, SHAPES[shape].voxels)
    assert made.reached
    assert len(shapes) == pieces
    assert facts["level"] == made.level == level
    assert facts.get("par") == made.par
    assert holes is None or len(SHAPES[shape].voxels.difference(*shapes)) <= holes


@pytest.mark.parametrize("rules", ["fixed", "free"])
def test_no_neck_carries_more_than_it_may(rules):
    shape = target_shape_of("cube5", 3)
    space = design_space(rules, shape, 3, None, edition=1)
    space.keep_to(MakerLimits(most_load=4))
    with ThreadPoolExecutor(2) as threads:
        proved = Designer(space, 1, threads, Budget(120), lambda _level: None).of_level(4)
    assert proved.level == 4
    assert max(weakest_neck(piece).load for piece in proved.rules.shapes) <= 4


def test_holes_are_limited_under_fixed_axes_too():
    made = make(Order("cube4", 3, 1, 3, holes=1), Budget(120))
    assert sum(map(len, made.puzzle.rules.shapes)) == 63


@pytest.mark.parametrize(("pieces", "blocks"), [(3, 12), (6, 6), (8, 12)])
def test_the_burr_looks_like_bars(pieces, blocks):
    shapes = make(Order("burr", pieces, 1, 3), Budget(120)).puzzle.rules.shapes
    owners = [
        number
        for block in target_shape_of("burr", pieces).blocks
        for number, shape in enumerate(shapes)
        if block <= shape
    ]
    assert len(owners) == blocks
    if pieces == 6:
        assert sorted(owners) == list(range(6))


@pytest.mark.parametrize(
    ("code", "cores", "expected"),
    [
        ("1219-1F4", 1, "a178a5daa4e607c6"),
        ("1219-1F4", 7, "a178a5daa4e607c6"),
        ("1413-3F6", 2, "a27f44e831d46316"),
        ("17ZB-838", 3, "7b7c0b2fb3c1169c"),
        ("2ZY1-1044", 1, "4d1cf648c985f431"),
        ("2ZY1-1044", 5, "4d1cf648c985f431"),
        ("210Q-YV3C-7", 3, "2a818a0cc6b0b465"),
        ("31ZW-190F-5", 3, "e49e76e47cf1616a"),
    ],
)
def test_a_code_makes_the_same_puzzle_anywhere(code, cores, expected, monkeypatch):
    """If this fails, codes that players have shared are broken: give them a new version."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _process: range(cores), raising=False)
    order = Order.from_code(code)
    made = make(order, Budget(120))
    assert made.code == code
    assert fingerprint(made.puzzle) == expected
    assert order.difficulty in (None, made.difficulty.grade)


@pytest.mark.parametrize("target", [{"level": 200}, {"difficulty": 4}, {}])
def test_cancelling_gives_the_best_so_far(target):
    budget = budgets.until_level(1)
    made = make(Order("cube4", 3, 1, **target), budget)
    assert made.reached == (not target)
    assert made.code is None
    assert made.level == budget.progress(LevelReached).level or "difficulty" in target
    assert check_guarantees(made.puzzle.rules, SHAPES["cube4"].voxels)["level"] == made.level


def test_cancelling_at_once_gives_nothing():
    budget = Budget()
    budget.cancel()
    assert make(Order("cube5", 4, 1, 5), budget) is None
