"""The dialog that opens a file."""

import os
import sys

import pytest

from burrwood.models.i18n import languages
from burrwood.viewer.screens.app import SMALLEST
from burrwood.viewer.screens.dialogs.open_file import list_folder
from support.driver import Driver
from support.layout import check_layout
from support.puzzles import GATE, write_puzzle


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home folder with a puzzle in "Meus jogos"."""
    home = tmp_path / "player"
    (home / "Meus jogos").mkdir(parents=True)
    (home / "Fotos").mkdir()
    for name in ("Maçã.toml", "Banana.TOML"):
        write_puzzle(home / "Meus jogos" / name, **GATE)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    return home


def opened(driver):
    return os.path.basename(driver.settle().context.session.puzzle.id)  # noqa: PTH119


def test_the_mouse_alone_opens_a_file_and_a_later_run_starts_in_its_folder():
    driver = Driver().press("header open file").press("entry 1")
    assert "There are no puzzles here." in driver.words
    assert opened(driver.press("folder above").press("entry 2").press("entry 2")) == "Maçã.toml"
    assert "Banana.TOML Maçã.toml" in Driver().press("section 5").press("open file").words


def test_the_keyboard_alone_opens_a_file_and_typing_ignores_case_and_accents():
    driver = Driver().keys("ctrl+o").settle().keys("down", "enter").settle()
    assert "Nothing here has that" in driver.type("z").words
    driver.keys("backspace", "backspace").settle().keys("enter").settle()  # Up, and into the same one again.
    assert opened(driver.type("aCa").keys("enter")) == "Maçã.toml"


def test_a_pasted_path_is_opened_with_or_without_quotes(home):
    driver = Driver()
    driver.app.read_clipboard = lambda: f'"{home / "Meus jogos" / "Banana.TOML"}"\n'
    assert opened(driver.keys("ctrl+o", "ctrl+v")) == "Banana.TOML"


def test_a_folder_that_has_gone_is_explained(home):
    driver = Driver().keys("ctrl+o").settle()
    (home / "Fotos").rmdir()
    assert "This folder cannot be read" in driver.keys("enter").words
    assert "Meus jogos" in driver.keys("backspace").words


@pytest.mark.skipif(sys.platform == "win32", reason="a dot hides nothing there")
def test_only_folders_and_files_that_can_be_opened_are_listed(home):
    for name in ("notes.txt", ".hidden.toml", "a.xmpuzzle", "Z.stl"):
        (home / name).touch()
    assert [entry.name for entry in list_folder(home)] == ["Fotos", "Meus jogos", "a.xmpuzzle", "Z.stl"]


@pytest.mark.parametrize("language", languages())
def test_a_long_folder_scrolls_to_the_choice_in_the_smallest_window(home, language):
    for number in range(200):
        (home / f"{number:03}.toml").touch()
    driver = Driver(size=SMALLEST, language=language).keys("ctrl+o").settle()
    assert "199.toml" in driver.keys(*["pagedown"] * 30).words
    ui = driver.app.canvas
    assert len(ui.controls) < 30
    ui.paints[:] = [each for each in ui.paints if not getattr(each.content, "text", "").endswith("player")]
    check_layout(ui)


def test_a_double_click_on_a_folder_opens_nothing_in_it():
    driver = Driver().keys("ctrl+o").settle()
    place = driver.app.canvas.named("entry 2").rect.centre
    driver.click(place).app.jobs.wait(driver.app.dialog)
    assert "Banana.TOML Maçã.toml" in driver.click(place).words
