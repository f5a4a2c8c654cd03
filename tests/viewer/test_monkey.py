import pytest

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import load
from support.monkey import check_fits, run_monkey


def test_random_events_break_nothing_and_leave_the_drawing_true(tmp_path):
    monkey = run_monkey(800, 0, tmp_path)
    assert monkey.rests
    assert {"Gallery", "PlayScreen"} < set(monkey.seen)


def test_the_monkey_sees_an_overlap_but_only_within_a_group():
    fixed = load("interlock-3").rules
    free = FreeMoves(fixed.shapes)
    clashing = free.start._replace(placements=fixed.placements((0, 0, 1)))
    check_fits(free, clashing._replace(groups=(frozenset({1, 2}), frozenset({3}))))
    for rules, state in ((fixed, (0, 0, 1)), (free, clashing)):
        with pytest.raises(AssertionError, match="overlap"):
            check_fits(rules, state)
