"""What holds on every screen: the layout, the keys, the focus and the notices."""

from dataclasses import replace
from itertools import combinations

import pytest

from burrwood.models import load
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.i18n import languages
from burrwood.viewer.screens.app import SMALLEST, pixels_per_point
from burrwood.viewer.ui import keys
from support import looking
from support.driver import Driver
from support.layout import check_layout
from support.problems import PROBLEMS
from support.puzzles import SHORTEST_DEAD_END, many_pieces, write_puzzle


@pytest.mark.parametrize("size", [SMALLEST, (960, 600), (1280, 800)])
@pytest.mark.parametrize("language", languages())
def test_no_text_overlaps_or_is_cut_off(tmp_path, language, size):
    driver = Driver(size=size, language=language, lessons=True)

    def through(*steps):
        for step in steps:
            driver.keys(*step.split())
            driver.app.leave()
            check_layout(driver.settle().app.canvas)

    through("f2", "f1")
    for tab in ("pegs", "free", "keys"):
        driver.press(f"tab {tab}")
        through("")
    driver.app.open("interlock-3")
    through("", "left 1", "+", "3 e", "m", "x c", "h", "h", "escape b", "escape shift+h space", "space", "m")
    driver.app.open("peg-french")
    through("", "b", "enter", "escape tab enter", "c tab enter", "m", "enter")
    driver.app.open("peg-full")
    through("", "tab enter", "tab enter", "escape escape")
    driver.play(*SHORTEST_DEAD_END)
    through("", "h", "m")
    driver.app.open(str(write_puzzle(tmp_path / "many.toml", **many_pieces(35), name="Mine " * 16)))
    through("", "1", "m x c", "shift+h", "ctrl+e", "escape f3")


@pytest.mark.parametrize(
    ("pixels", "density", "text_size", "scale"),
    [
        ((800, 600), 1, 130, 1),
        ((1280, 800), 1, 130, 1.3),
        ((2560, 1600), 2, 100, 2),
        ((3840, 2160), 1, 100, 2.4),
    ],
)
def test_the_interface_scales_with_the_screen(pixels, density, text_size, scale):
    assert pixels_per_point(pixels, density, text_size) == pytest.approx(scale)


def test_every_key_in_the_help_does_something_somewhere(tmp_path):
    offered = set()
    commented = tmp_path / "commented.xmpuzzle"
    commented.write_bytes(xmpuzzle_bytes(replace(load("interlock-3"), comment="Enjoy")))
    loose_design = Driver("interlock-3").keys("y")
    loose_design.app.commands()["take apart"]()
    loose_pair = tmp_path / "pair.toml"
    loose_pair.write_text('format = 1\nkind = "interlock"\nrules = "turning"\nlayers = [["111"], ["22."]]')
    drivers = [
        Driver(),
        Driver(commented),
        Driver("interlock-6").keys("x"),
        Driver("interlock-3").keys("y"),
        Driver("interlock-3").play("1+").keys("ctrl+b").play("1+"),
        loose_design,
        Driver(PROBLEMS / "every-key.toml").keys("y", "g", "shift+b", "q"),
        Driver(loose_pair).keys("2", "j"),
        Driver("pack-first-fit").keys("1", "i").settle().keys("2", "i").settle().keys("escape"),
        Driver("peg-full"),
        Driver("peg-full").keys("e"),
        Driver("peg-full").keys("shift+h", "space"),
    ]
    every_key = {key for binding in keys.BINDINGS.values() for key in binding.keys}
    for driver in drivers:
        commands = driver.app.commands()
        for key in every_key:
            offered.add(next((name for name in keys.commands_for(key) if name in commands), None))
    assert set(keys.BINDINGS) - offered == {"piece 7", "piece 8", "piece 9"}


def test_buttons_show_hover_press_focus_and_a_tooltip_with_the_key():
    driver = Driver("interlock-3")
    place = looking.control_place(driver.app, "hint")
    looks = [driver.app.canvas.paints]
    driver.app.move(*place)
    looks.append(driver.app.canvas.paints)
    assert "Hint: ask again for more · H" in driver.words
    driver.app.press(*place)
    looks.append(driver.app.canvas.paints)
    driver.app.release(600, 20)
    looks.append(driver.keys("f6").app.canvas.paints)
    assert all(a != b for a, b in combinations(looks, 2))
    assert not driver.context.session.hints_used


@pytest.mark.parametrize(
    ("puzzle", "setup"),
    [
        (None, []),
        (None, ["f2"]),
        (None, ["n"]),
        ("peg-full", ["ctrl+e"]),
        (None, ["d"]),
        ("interlock-6", ["1", "+", "x", "c", "m", "f6"]),
    ],
)
def test_tab_reaches_every_control(puzzle, setup):
    driver = Driver(puzzle).keys(*setup)
    names = {control.name for control in driver.app.canvas.controls if control.takes_focus}
    assert {driver.keys("tab").app.input_state.focus for _ in names} == names


def test_a_broken_file_and_a_damaged_save_are_told_in_the_window(tmp_path, data_dir):
    driver = Driver("interlock-3").play("1+")
    driver.app.open(str(write_puzzle(tmp_path / "bad.toml", board=["oxo"])))
    assert "line 4: row 1, column 2" in driver.words
    driver.app.open("interlock-3")
    assert "line 4: row 1, column 2" in driver.words
    assert driver.keys("enter").game.state == (1, 0, 0)
    assert not driver.app.dialog
    next((data_dir / "saves").iterdir()).write_text("?")
    assert "is damaged. It is kept untouched" in Driver("interlock-3").words


def test_the_language_setting_applies_at_once_and_is_remembered():
    assert "Resta Um" in Driver().keys("f2").press("language pt-BR").words
    assert "Resta Um" in Driver().words
    assert "Peg solitaire" in Driver(language="en").words
