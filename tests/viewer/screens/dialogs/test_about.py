"""The dialog about the puzzle on the table."""

from dataclasses import replace

import pytest

from burrwood.models import catalogue, load
from burrwood.models.catalogue import interlock_campaigns
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.i18n import languages
from burrwood.viewer.screens.app import SMALLEST
from support import ROOT
from support.driver import Driver
from support.layout import check_layout


def test_a_lower_level_in_the_hand_is_given_with_the_way_to_puzzles_that_keep_theirs():
    entry = interlock_campaigns.ENTRIES["firewood"]
    driver = Driver(entry.id).press("about")
    assert entry.idea not in driver.words
    assert f"{entry.level} Level {entry.par} Par 2 Level in the hand" in driver.words
    assert "Side Step" in driver.press("in the hand").words


@pytest.mark.parametrize("puzzle_id", [catalogue.IN_THE_HAND.ids[0], "peg-full"])
def test_nothing_is_said_of_the_hand_where_it_changes_nothing(puzzle_id):
    driver = Driver(puzzle_id).keys("f3")
    assert driver.settle().app.canvas.named("close")
    assert "in the hand" not in driver.words.lower()


def test_a_problem_gives_its_solutions_and_their_levels():
    driver = Driver(ROOT / "tests" / "fixtures" / "problems" / "box-pack.toml").keys("f3").settle()
    assert "223 solutions, levels 1 to 4" in driver.words


@pytest.mark.parametrize("language", languages())
def test_it_fits_the_smallest_window(language):
    check_layout(Driver("firewood", SMALLEST, language).keys("f3").settle().app.canvas)


def test_a_long_comment_is_begun_and_can_be_read_to_its_end(tmp_path):
    path = tmp_path / "mine.xmpuzzle"
    path.write_bytes(xmpuzzle_bytes(replace(load("interlock-3"), comment="First\n" + "more\n" * 10 + "Last")))
    driver = Driver(path).keys("f3")
    assert "First more" in driver.words
    assert "Last" not in driver.words
    assert "Last" in driver.press("read all").words
