"""The browser of solutions, and the notice of a harder one."""

import re
import time

import pytest

from burrwood.engine import limits
from burrwood.models import load
from burrwood.models.api.analysing import analyse
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.i18n import languages
from burrwood.models.kinds.registry import fingerprint
from burrwood.viewer.screens.app import SMALLEST, App
from burrwood.viewer.screens.dialogs.export import ExportDialog
from burrwood.viewer.screens.gallery.solutions import SolutionsScreen
from support import ROOT, looking
from support.driver import Driver
from support.layout import check_layout

SOMA = ROOT / "tests" / "fixtures" / "problems" / "soma.toml"


@pytest.fixture
def knot(tmp_path):
    """A BurrTools file whose pieces have several solutions, of different levels."""
    path = tmp_path / "Knot.xmpuzzle"
    path.write_bytes(xmpuzzle_bytes(load("interlock-6")))
    return str(path)


def test_every_solution_is_listed_as_analyse_does_and_any_can_be_played(knot):
    listed = analyse(knot, list_solutions=True).problems[0].solution_list
    driver = Driver(knot).press("solutions")
    shown = re.findall(r"Level ([\d.]+) Solution (\d+)", driver.words)[: len(listed)]
    assert len(listed) > 1
    assert shown == [(each.dotted_level, str(each.solution)) for each in listed]
    assert len(driver.app.thumbnails.wanted) == len(listed)
    puzzle = driver.press("solution 2").press("default").settle().context.session.puzzle
    assert puzzle.id == f"{knot}@2"
    assert fingerprint(puzzle) == fingerprint(load(knot, solution=2))
    assert "On the table" in driver.keys("f5").words


def test_the_keyboard_alone_shows_exports_and_goes_back(knot):
    driver = Driver(knot).keys("f5").settle().keys("right", "right", "ctrl+e").settle()
    assert isinstance(driver.app.dialog, ExportDialog)
    assert "solution 2" in driver.words
    assert driver.keys("escape", "escape").settle().context.session.puzzle.id == knot
    driver.keys("f5").settle().keys("shift+h").settle()
    assert driver.context.session.puzzle.id == f"{knot}@1"
    assert driver.context.session.was_shown
    assert driver.game.won


@pytest.mark.parametrize("language", languages())
def test_a_long_list_lays_out_only_what_is_in_sight(language, monkeypatch):
    monkeypatch.setattr(limits, "LISTED_SOLUTIONS", 200)
    driver = Driver(SOMA, SMALLEST, language).keys("f5").settle()
    assert isinstance(driver.screen, SolutionsScreen)
    assert re.search("240.*200", driver.words)
    driver.app.scroll(400, 300, 0, -1000)
    ui = driver.settle().app.canvas
    check_layout(ui)
    assert ui.named("solution 200")
    assert len(ui.controls) < 30
    assert len(driver.app.thumbnails.wanted) <= 16


def test_a_puzzle_that_is_no_problem_offers_no_solutions():
    assert "solutions" not in Driver("interlock-3").app.commands()


def test_the_window_says_when_a_burrtools_file_has_a_harder_solution(profile, knot, tmp_path):
    levels = [each.level for each in analyse(knot, list_solutions=True).problems[0].solution_list]
    easiest = tmp_path / "easiest.xmpuzzle"
    easiest.write_bytes(xmpuzzle_bytes(load(knot, solution=len(levels))))
    profile.progress.lessons |= {"interlock", "groups"}
    app = App(profile, works_ahead=True)
    app.open(str(easiest))
    deadline = time.monotonic() + 100
    while not app.canvas.named("harder solution") and time.monotonic() < deadline:
        app.advance(0.1)
        time.sleep(0.05)
    assert f"This assembly is level {levels[-1]}" in looking.words(app)
    assert f"level {levels[0]}." in looking.words(app)
    app.close()
