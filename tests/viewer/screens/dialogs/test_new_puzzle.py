"""New puzzles, as a player meets them in the window."""

import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import trimesh

from burrwood.engine.interlock.voxels import bounds
from burrwood.models.generation import make, own_model
from burrwood.models.generation.orders import Order
from burrwood.models.i18n import languages
from burrwood.models.kinds.registry import fingerprint
from burrwood.viewer.screens.app import SMALLEST
from burrwood.viewer.screens.dialogs.general import Reading
from burrwood.viewer.screens.dialogs.new_puzzle import NewPuzzleDialog
from burrwood.viewer.screens.dialogs.waiting import Waiting
from support import looking
from support.driver import Driver
from support.layout import check_layout

CODE = Order("cube4", 3, 7, level=3).code


def finish(driver):
    """Wait for the work in hand, however long it takes, as it may have to be compiled."""
    while isinstance(driver.app.dialog, Waiting):
        driver.app.jobs.wait(driver.app.dialog)
    return driver.settle()


def press_now(driver, name):
    """Click a control without waiting for the work in hand."""
    return driver.click(looking.control_place(driver.app, name))


def hold(monkeypatch, module, name):
    """Makes a function wait, as a long search would, until the event that is returned is set."""
    gate, function = threading.Event(), getattr(module, name)

    def held(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        assert gate.wait(30)
        return function(*arguments)

    monkeypatch.setattr(module, name, held)
    return gate


def test_a_puzzle_ordered_by_mouse_is_shelved_and_its_code_makes_it_again(data_dir, tmp_path, monkeypatch):
    driver = Driver()
    for name in ("index new puzzle", "shape cube4", "pieces 3", "grade 0", "default"):
        driver.press(name)
    assert "Your puzzle is ready Gentle: level" in finish(driver).words
    puzzle, code = driver.context.session.puzzle, driver.press("copy code").app.clipboard
    assert code in driver.words
    assert len(puzzle.rules.shapes) == 3
    assert driver.profile.shelf.ids == [puzzle.id]
    assert Path(puzzle.id).parent == data_dir / "made"
    assert code in Driver(puzzle.id).press("about").words

    monkeypatch.setenv("BURRWOOD_HOME", str(tmp_path / "friend"))
    friend = Driver()
    friend.app.read_clipboard = lambda: f"Try this one: {code.lower()}. It's good!"
    finish(friend.keys("ctrl+v", "enter"))
    assert fingerprint(friend.context.session.puzzle) == fingerprint(puzzle)


def test_a_code_is_typed_and_corrected_by_keyboard_and_keeps_one_saved_game(data_dir):
    def order():
        driver = Driver().keys("5", "right", "right", "enter").type(CODE.lower() + "x").keys("enter")
        assert "not a puzzle code" in driver.words
        assert "the very puzzle" in driver.keys("backspace").words
        return finish(driver.keys("enter")).keys("enter")

    first = order()
    first.play(first.game.legal_moves[0])
    assert "Small cube, level 3" in first.words
    assert order().game.moves == first.game.moves
    (file,) = (data_dir / "made").iterdir()
    file.write_text(
        re.sub(r'axes = \["(.)', lambda sign: 'axes = ["' + "+-"[sign[1] == "+"], file.read_text())
    )
    assert CODE not in Driver(file).keys("f3").words


def test_cancelling_makes_nothing_and_returns_to_the_choices(data_dir, monkeypatch):
    gate = hold(monkeypatch, make, "make")
    driver = Driver().keys("n", "enter", "f1")
    assert "it is compiled for this computer" in looking.words(driver.app)
    assert driver.app.due_in
    press_now(driver, "no")
    gate.set()
    looking.join_jobs()
    assert isinstance(driver.settle().app.dialog, NewPuzzleDialog)
    assert not (data_dir / "made").exists()


def test_the_best_so_far_can_be_taken_and_is_said_to_be_less():
    driver = Driver().keys("n").press("shape cube4").press("pieces 3").press("grade None").press("level")
    driver.keys("enter")
    while not driver.app.canvas.named("settle"):
        driver.app.advance(0.1)
    assert re.search(r"Level \d+ so far, of 3\d", looking.words(driver.app))
    assert "not what you asked for" in finish(press_now(driver, "settle")).words
    assert not driver.app.canvas.named("copy code")


def test_a_dropped_mesh_becomes_the_shape_and_a_bad_one_is_explained(tmp_path):
    driver = Driver("interlock-3")
    (tmp_path / "bad.obj").write_text("")
    driver.app.drop(str(tmp_path / "bad.obj"))
    assert "bad.obj: the file is empty" in finish(driver).words
    trimesh.creation.box((3, 4, 4)).export(tmp_path / "Brick.STL", "stl")
    driver.app.drop(str(tmp_path / "Brick.STL"))
    finish(driver).press("default")  # Use this shape
    assert "No code makes this one again" in finish(driver.press("grade 0").press("default")).words
    assert set().union(*driver.game.rules.shapes) <= own_model.Model(tmp_path / "Brick.STL").shape().voxels


@pytest.mark.parametrize("language", languages())
def test_one_of_a_plate_s_objects_is_chosen_and_the_others_are_named(language, tmp_path):
    blocks = [trimesh.creation.box((40 - n, 40 - n, 20)).apply_translation((60 * n, 0, 0)) for n in range(11)]
    tower = trimesh.creation.box((4, 4, 8)).apply_translation((0, 60, 0))
    trimesh.util.concatenate([tower, *blocks]).export(tmp_path / "plate.stl")
    driver = Driver(size=SMALLEST, language=language)
    driver.app.drop(str(tmp_path / "plate.stl"))
    assert "2 (39 × 39 × 20), 3 (38 × 38 × 20), 4 (37 × 37 × 20)" in finish(driver).words
    check_layout(driver.app.canvas)
    finish(finish(driver.press("object 9")).press("object 12"))
    assert "4 × 4 × 8, 128 voxels" in driver.words
    finish(driver.press("default").press("grade 0").press("default"))
    assert bounds(set().union(*driver.game.rules.shapes))[1] == (4, 4, 8)


def test_leaving_does_not_wait_for_work_that_cannot_be_cancelled():
    script = (
        "import threading; from burrwood.viewer.jobs import Jobs;"
        "Jobs().queue(None).start(lambda budget: threading.Event().wait(), print)"
    )
    subprocess.run([sys.executable, "-c", script], timeout=30, check=True)


def test_a_long_comment_keeps_its_lines_and_scrolls_to_its_end():
    driver = Driver(size=SMALLEST)
    driver.app.show(
        Reading("Mine " * 40, "First\n\n\x1b[2JSecond\n" + "word " * 3000 + "x" * 4000 + "\nLast")
    )
    assert "First [2JSecond word" in driver.words
    assert "Last" not in driver.words
    first, second = (p.rect.y for p in driver.app.canvas.paints if "First" in str(p) or "Second" in str(p))
    check_layout(driver.app.canvas)
    assert second - first == 42
    assert "Last" in driver.keys(*["pagedown"] * 20).words


@pytest.mark.parametrize("language", languages())
def test_no_dialog_of_the_designer_has_text_that_overlaps_or_is_cut_off(language, monkeypatch):
    driver = Driver(size=SMALLEST, language=language).keys("n")

    def through(*names):
        for name in names:
            finish(driver.press(name))
            driver.app.advance(0)
            check_layout(driver.app.canvas)

    through("rules free", "rules fixed", *(f"grade {grade}" for grade in (*range(5), None)), "paste", "code")
    driver.type("w" * 30)
    through("default", "clear", "code")
    gate = hold(monkeypatch, make, "make")
    check_layout(driver.type(CODE.lower()).keys("enter").app.canvas)
    gate.set()
    finish(driver)
    through("copy code", "default")
