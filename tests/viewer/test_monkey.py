import pytest

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import load
from support.menu_tour import MODES, MenuTour
from support.monkey import check_fits, run_monkey, watched


def test_random_events_break_nothing_and_leave_the_drawing_true(tmp_path):
    monkey = run_monkey(800, 0, tmp_path)
    assert monkey.rests
    assert {"Gallery", "PlayScreen"} < set(monkey.seen)


# Rows that only some modes have. Finding them shows that the tour goes into the folds.
RARE_ROWS = {
    "lesson": {"skip"},
    "pegs, bookmarked": {"to bookmark", "redo"},
    "pegs, set up": {"aim", "goal", "paste moves"},
    "pegs, own goal": {"usual game"},
    "fixed axes": {"assembly", "edit", "cut", "bookmark"},
    "problem": {"solutions"},
}


@pytest.mark.parametrize("mode", MODES)
def test_every_menu_row_is_pressed_in_every_mode(tmp_path, mode):
    with watched(MenuTour, 0, tmp_path) as monkey:
        monkey.tour(MODES[mode])
    assert monkey.chosen >= monkey.listed | {"help", "export", "top"} | RARE_ROWS.get(mode, set())


def test_the_monkey_sees_an_overlap_but_only_within_a_group():
    fixed = load("interlock-3").rules
    free = FreeMoves(fixed.shapes)
    clashing = free.start._replace(placements=fixed.placements((0, 0, 1)))
    check_fits(free, clashing._replace(groups=(frozenset({1, 2}), frozenset({3}))))
    for rules, state in ((fixed, (0, 0, 1)), (free, clashing)):
        with pytest.raises(AssertionError, match="overlap"):
            check_fits(rules, state)
