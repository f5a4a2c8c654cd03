"""The text field, worked through the studio's Rename dialog."""

import random

import pytest

from burrwood.engine import limits
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Lettering
from support.driver import Driver

KEYS = ("left", "right", "word left", "word right", "line start", "line end", "backspace", "delete next")


@pytest.fixture
def driver():
    driver = Driver("interlock-3").keys("y")
    driver.app.commands()["rename"]()
    return driver


def field(driver):
    return driver.app.canvas.named("name").field


def place_of(driver, prefix):
    """Return the point just after the start of the text, as it is painted."""
    shown = [paint for paint in driver.app.canvas.paints if isinstance(paint.content, Lettering)]
    rect = next(paint.rect for paint in shown if paint.content.text == field(driver).text)
    return rect.x + theme.LABEL.width(prefix), rect.centre[1]


@pytest.mark.parametrize(
    "name", ["куб", "鲁班锁", "Maçã do AMOR", "مكعب خشبي", "नमस्ते", "می\u200cرود", "🧩 1+"]
)
def test_a_name_in_any_script_replaces_the_old_one(driver, name):
    assert driver.type(name).keys("enter").screen.editor.design.name == name


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["left", "left"], "old oak kn|ot"),
        (["line start", "word right"], "old| oak knot"),
        (["word left", "word left", "delete next"], "old |ak knot"),
        (["shift+word left"], "old oak |"),
        (["shift+word left", "left"], "old oak |knot"),
        (["word left", "shift+line start", "right"], "old oak |knot"),
        (["delete word", "shift+backspace"], "old oak|"),
        (["ctrl+a", "backspace", "ctrl+z"], "old oak knot|"),
        (["backspace", "backspace", "ctrl+z", "ctrl+z", "ctrl+y"], "old oak kno|"),
    ],
)
def test_keys_move_select_and_erase(driver, keys, expected):
    assert field(driver.type("old oak knot").keys(*keys).type("|")).text == expected


def test_the_mouse_places_the_caret_and_selects(driver):
    driver.type("old oak knot")
    assert field(driver.click(place_of(driver, "old o")).type("-")).text == "old o-ak knot"
    assert field(driver.click(place_of(driver, "old o"))).selected == "o-ak"
    assert field(driver.click(place_of(driver, "old o"))).selected == "old o-ak knot"
    assert field(driver.drag(place_of(driver, "old o-ak k"), place_of(driver, "ol"))).selected == "d o-ak k"
    driver.app.press(*place_of(driver, "old o-ak kno"), pans=True)
    assert field(driver).selected == "no"


def test_the_clipboard_is_cut_to_and_pasted_from_as_one_safe_line(driver):
    driver.type("oak knot").keys("shift+word left", "ctrl+x", "line start")
    assert driver.app.clipboard == "knot"
    driver.app.read_clipboard = lambda: "two\r\nlines\x1b\u202e"
    assert field(driver.keys("ctrl+v")).text == "two linesoak "
    driver.app.read_clipboard = lambda: "W" * 10**6
    text = field(driver.keys("ctrl+v")).text
    assert len(text) == limits.NAME_LENGTH
    assert text.endswith("Woak ")


def test_an_accent_stays_with_its_letter(driver):
    assert field(driver.type("e\u0301x\u0301").keys("left").type("-")).text == "é-x\u0301"


def test_any_keys_leave_the_caret_in_sight_and_undo_goes_back_to_the_start(driver):
    chance = random.Random(1)
    start = field(driver).text
    for _ in range(150):
        if chance.random() < 0.5:
            driver.type(chance.choice(["WWWWWWWW", " ", "я", "\u0301"]))
        else:
            driver.keys(chance.choice(["", "", "shift+"]) + chance.choice(KEYS))
        caret = next(paint for paint in driver.app.canvas.paints if paint.rect.width == 1.5)
        assert caret.clip.holds(*caret.rect.centre)
    assert field(driver.keys(*["ctrl+z"] * 150)).text == start
