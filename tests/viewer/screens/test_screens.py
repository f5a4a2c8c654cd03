from dataclasses import replace
from itertools import combinations

import pytest

from burrwood.engine.search import Budget
from burrwood.models import campaign, catalogue, load
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.i18n import languages
from burrwood.models.play import rating
from burrwood.viewer.screens.app import SMALLEST, pixels_per_point
from burrwood.viewer.screens.gallery import cards
from burrwood.viewer.ui import keys
from support import looking
from support.driver import Driver
from support.layout import check_layout
from support.puzzles import GATE, SHORTEST_DEAD_END, many_pieces, solution, write_puzzle


@pytest.mark.parametrize("size", [SMALLEST, (960, 600), (1280, 800)])
@pytest.mark.parametrize("language", languages())
def test_no_text_overlaps_or_is_cut_off(tmp_path, language, size):
    driver = Driver(size=size, language=language, lessons=True)

    def through(*steps):
        for step in steps:
            driver.keys(*step.split())
            driver.app.leave()
            driver.app._tooltip_in = float("inf")
            check_layout(driver.settle().app.canvas)

    through("", *["pagedown"] * 12, "2", "3", "4", "5", "f2", "f1")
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
    through("", "1", "m x c", "shift+h", "ctrl+e", "escape p", "5")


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
    offered, commented = set(), tmp_path / "commented.xmpuzzle"
    commented.write_bytes(xmpuzzle_bytes(replace(load("interlock-3"), comment="Enjoy")))
    for puzzle, setup in (
        (None, []),
        (commented, []),
        ("interlock-6", ["x"]),
        ("peg-full", []),
        ("peg-full", ["e"]),
        ("peg-full", ["shift+h", "space"]),
    ):
        commands = Driver(puzzle).keys(*setup).app.commands()
        every_key = {key for binding in keys.BINDINGS.values() for key in binding.keys}
        offered |= {
            next((name for name in keys.commands_for(key) if name in commands), None) for key in every_key
        }
    assert set(keys.BINDINGS) - offered == {"piece 7", "piece 8", "piece 9"}


def test_buttons_show_hover_press_focus_and_a_tooltip_with_the_key():
    driver = Driver("interlock-3")
    place, looks = looking.control_place(driver.app, "hint"), [driver.app.canvas.paints]
    driver.app.move(*place)
    looks.append(driver.app.canvas.paints)
    assert "Hint: ask again for more · H" in driver.words
    driver.app.press(*place)
    looks.append(driver.app.canvas.paints)
    driver.app.release(600, 20)
    looks.append(driver.keys("f6").app.canvas.paints)
    assert all(a != b for a, b in combinations(looks, 2)) and not driver.context.session.hints_used


@pytest.mark.parametrize(
    ("puzzle", "setup"),
    [
        (None, []),
        (None, ["f2"]),
        (None, ["n"]),
        ("peg-full", ["ctrl+e"]),
        ("interlock-6", ["1", "+", "x", "c", "m", "f6"]),
    ],
)
def test_tab_reaches_every_control(puzzle, setup):
    driver = Driver(puzzle).keys(*setup)
    names = {control.name for control in driver.app.canvas.controls if control.takes_focus}
    assert {driver.keys("tab").app.input_state.focus for _ in names} == names


def test_the_gallery_tells_how_each_puzzle_stands_and_continue_comes_first():
    assert "Start here: Crossroads" in Driver().words
    for puzzle, detour in (("interlock-3", []), ("interlock-4", ["1+", "1-"]), ("peg-after-24", [])):
        driver = Driver(puzzle)
        driver.play(*detour, *solution(driver.game.rules))
    Driver("peg-full").play("4,2-4,4")
    driver = Driver()
    for card in (
        "Crossroads 3 pieces · Gentle Solved at par",
        "Strongbox 4 pieces · Gentle Solved Carpenter",
        "Knot 6 pieces · Gentle New",
        "Full board 32 pegs · Hard In progress",
        "8 pegs · Easy Solved After",
    ):
        assert card in driver.words
    assert "Continue: Full board" in driver.words
    assert driver.keys("tab").app.input_state.focus == "default"
    assert len(driver.keys("enter").game.state) == 31


def test_the_stored_ratings_are_the_measured_ones_so_the_gallery_solves_nothing_of_ours(monkeypatch):
    for puzzle in (*catalogue.INTERLOCKING, *campaign.IDS[::10]):
        assert rating.rate(load(puzzle).rules, Budget()) == rating.STORED_RATINGS[puzzle]
    monkeypatch.delattr(cards, "rate")
    driver = Driver()
    seen = " ".join(driver.keys("pagedown").words for _ in range(12))
    assert all(entry.idea in seen for entry in campaign.ENTRIES.values()) and not driver.app.thumbnails.wanted


def test_the_campaign_opens_at_the_chapter_that_is_due_and_each_is_a_step_away():
    first, second, third, _fourth, last = campaign.CHAPTERS
    for entry in (*first.entries, second.entries[0]):
        driver = Driver(entry.id)
        driver.play(*solution(driver.game.rules))
    assert entry.idea in driver.press("about").words
    driver = Driver()
    assert "Campaign 7/30" in driver.words
    assert "1 of 6 solved Chapter 2" in driver.press("section 3").words and "Solved at par" in driver.words
    assert driver.keys("3").app.input_state.focus == third.entries[0].id
    assert (
        driver.press("chapter 3 to 5").press(last.entries[1].id).context.session.puzzle.id
        == last.entries[1].id
    )
    assert driver.keys("p", "4", "right", "enter").context.session.puzzle.id == catalogue.MORE_BOARDS[1]


@pytest.mark.parametrize("size", [SMALLEST, (1280, 800)])
def test_a_long_shelf_neither_hides_the_seven_nor_is_loaded_until_seen(tmp_path, size):
    shelf = Driver().profile.shelf
    for number in range(100):
        shelf.add(load(write_puzzle(tmp_path / f"{number}.toml", **GATE, name=f"Mine {number}")))
    driver = Driver(size=size)
    assert all(driver.app.canvas.named(each).rect.bottom < size[1] for each in catalogue.IDS[:7])
    assert len(driver.screen._cards) < 13 and not driver.app.thumbnails.wanted
    assert "Mine 99" in driver.keys(*["pagedown"] * 40).words and driver.app.thumbnails.wanted
    assert "Mine 99" not in driver.press(f"unshelve {shelf.ids[-1]}").words


def test_a_broken_file_and_a_damaged_save_are_told_in_the_window(tmp_path, data_dir):
    driver = Driver("interlock-3").play("1+")
    driver.app.open(str(write_puzzle(tmp_path / "bad.toml", board=["oxo"])))
    assert "line 4: row 1, column 2" in driver.words
    driver.app.open("interlock-3")
    assert "line 4: row 1, column 2" in driver.words
    assert driver.keys("enter").game.state == (1, 0, 0) and not driver.app.dialog
    next((data_dir / "saves").iterdir()).write_text("?")
    assert "is damaged. It is kept untouched" in Driver("interlock-3").words


def test_the_language_setting_applies_at_once_and_is_remembered():
    assert "Resta Um" in Driver().keys("f2").press("language pt-BR").words
    assert "Resta Um" in Driver().words and "Peg solitaire" in Driver(language="en").words
