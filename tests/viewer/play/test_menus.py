from dataclasses import replace

import pytest

from burrwood.models import load
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.i18n import languages
from burrwood.viewer.screens.app import SMALLEST
from support import looking
from support.driver import Driver
from support.layout import check_layout

# The mouse does these in the scene, in Settings or in the window's frame.
IN_THE_SCENE = (
    "piece",
    "next piece",
    "previous piece",
    "turn",
    "pan",
    "cursor",
    "next peg",
    "choose",
    "cancel",
)
WITHOUT_BUTTON = (*IN_THE_SCENE, "focus", "full screen", "quit")


@pytest.fixture(params=["interlock-3", "peg-full", "free"])
def puzzle(request, tmp_path):
    if request.param != "free":
        return request.param
    path = tmp_path / "free.xmpuzzle"
    path.write_bytes(xmpuzzle_bytes(replace(load("interlock-3"), comment="Enjoy")))
    return path


def test_the_mouse_alone_reaches_every_command(puzzle):
    driver = Driver(puzzle).keys("1").press("view panel").settle()
    reached = set(looking.buttons(driver.app))
    reached |= set(looking.buttons(driver.press("menu").press("more rows").app))
    assert {name for name in driver.app.commands() if not name.startswith(WITHOUT_BUTTON)} <= reached


def test_the_keyboard_alone_reaches_every_row(puzzle):
    driver = Driver(puzzle).keys("f4")
    rows = {control.name for control in driver.app.canvas.controls if control.action}
    assert {driver.keys("down").app.input_state.focus for _ in rows} == rows
    assert "About this puzzle" not in driver.words
    assert "About this puzzle" in driver.keys("enter").words
    assert "Common mistake" in driver.keys("up", "enter").words


@pytest.mark.parametrize("language", languages())
def test_the_menu_fits_the_smallest_window(puzzle, language):
    check_layout(Driver(puzzle, SMALLEST, language, lessons=True).keys("f4").press("more rows").app.canvas)


@pytest.mark.parametrize("key", ["escape", "f4", "m"])
def test_a_key_closes_the_menu(key):
    driver = Driver("interlock-3").keys("f4", key)
    assert not driver.app.dialog
    assert ("Copy as text" in driver.words) == (key == "m")


def test_escape_closes_the_view_panel_before_it_drops_the_selection():
    driver = Driver("interlock-3").keys("1", "v")
    assert "Reset view" not in driver.keys("escape").words
    assert driver.screen.controller.selected == 1
    assert driver.keys("escape").screen.controller.selected is None


def test_a_click_outside_closes_the_menu_and_does_nothing_else():
    driver = Driver("interlock-3")
    on_piece, _point = looking.piece_hold(driver.app, 1)
    driver.press("menu").click(on_piece)
    assert not driver.app.dialog
    assert driver.screen.controller.selected is None
