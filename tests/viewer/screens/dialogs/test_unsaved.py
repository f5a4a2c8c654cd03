"""Working and quitting while the disk is full."""

import pytest

from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio.draft import stored_design, stored_drafts
from burrwood.viewer.cli.main import main
from support.full_disk import full_disk
from support.layout import check_layout
from support.sessions import resume
from support.studio import StudioDriver


def stored_designs():
    return [stored_design(DataDir(), path) for path in stored_drafts(DataDir())]


def edit_and_dismiss_the_notice(driver):
    driver.press("add piece")
    assert "cannot be saved" in driver.words
    driver.keys("enter")


def test_the_studio_says_that_a_design_is_unsaved_until_it_has_saved_it_by_itself():
    driver = StudioDriver("start cube4")
    with full_disk():
        edit_and_dismiss_the_notice(driver)
        driver.step(10)
        assert "This design is not saved" in driver.words
    assert stored_designs() == []
    driver.step(driver.app.due_in)
    assert stored_designs() == [driver.design]
    assert "not saved" not in driver.words
    assert driver.app.due_in is None


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_quitting_asks_first_and_enter_loses_nothing(language):
    driver = StudioDriver("start cube4", language=language, size=(800, 600))
    app = driver.app
    with full_disk():
        driver.press("add piece").settle().keys("enter")
        design = driver.design
        app.show_gallery()
        app.quit()
        check_layout(app.canvas)
        driver.keys("enter")
        assert not app.quitting
    driver.keys("enter")
    assert app.quitting
    assert stored_designs() == [design]


def test_an_unsaved_design_can_be_resumed_or_given_up():
    driver = StudioDriver("start cube4")
    with full_disk():
        edit_and_dismiss_the_notice(driver)
        design = driver.design
        assert driver.press("gallery").keys("ctrl+n").press("design 1").settle().design == design
        driver.app.quit()
        assert driver.press("quit anyway").app.quitting


def test_the_text_game_asks_before_it_quits_unsaved(monkeypatch, capsys):
    def typing():
        with full_disk():
            yield "1+"
            yield "quit"
            yield "show"
        yield "quit"

    lines = typing()
    monkeypatch.setattr("burrwood.viewer.cli.text_game.read_line", lambda _prompt: next(lines))
    assert main(["play", "interlock-3", "--text"]) == 0
    assert "the game is not saved" in capsys.readouterr().err
    assert resume().game.state == (1, 0, 0)
