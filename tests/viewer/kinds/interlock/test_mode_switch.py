import pytest

from support.driver import Driver
from support.puzzles import CLASH, GATE, write_puzzle


@pytest.fixture
def driver():
    return Driver("interlock-3")


def test_switching_to_assembly_is_confirmed_only_after_a_move(driver):
    assert driver.press("assembly").game.state == (10, 10, 10)
    assert driver.keys("1", "-").press("assembly").game.state == (0, 0, 0)
    assert "Switch to assembly?" in driver.press("assembly").words
    assert driver.press("no").game.state == (0, 0, 0)
    assert driver.press("assembly").press("default").game.state == (10, 10, 10)


def test_the_game_says_why_assembly_is_not_offered(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "clash.toml", **CLASH))
    assert driver.reveal("assembly").app.canvas.named("assembly").action is None
    assert "would overlap at +10" in driver.keys("b").words
    assert driver.game.state == (0, 0)


def test_switching_asks_before_it_restarts_the_other_mode(driver):
    driver.keys("b", "1", "-", "b").press("assembly")
    assert "A game is under way" in driver.words


def test_an_edited_file_does_not_reopen_in_a_mode_that_it_has_lost(tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    assert Driver(path).keys("b").game.state == (10, 10)
    assert Driver(write_puzzle(path, **CLASH)).game.state == (0, 0)
