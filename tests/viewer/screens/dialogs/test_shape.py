"""Choosing the rules of a new puzzle, and adjusting one's own model before it is cut."""

import re

import pytest
import trimesh

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import bounds
from burrwood.models.generation.orders import Order
from burrwood.models.i18n import languages
from burrwood.viewer.screens.app import SMALLEST
from burrwood.viewer.screens.dialogs.waiting import Waiting
from burrwood.viewer.ui.canvas import Bitmap
from support.driver import Driver
from support.layout import check_layout


def finish(driver):
    while isinstance(driver.app.dialog, Waiting):
        driver.app.jobs.wait(driver.app.dialog)
    return driver.settle()


def dropped(mesh, folder, **options):
    mesh.export(folder / "model.stl")
    driver = Driver(**options)
    driver.app.drop(str(folder / "model.stl"))
    return finish(driver)


def picture(driver):
    contents = [paint.content for paint in driver.settle().app.canvas.paints]
    return next(content for content in contents if isinstance(content, Bitmap)).image.tobytes()


def test_free_moves_are_ordered_by_mouse_and_their_code_says_so():
    driver = Driver().keys("n").press("rules free")
    assert "as in the hand" in driver.words
    finish(driver.press("shape cube4").press("pieces 3").press("grade 0").press("default"))
    assert isinstance(driver.game.rules, FreeMoves)
    assert Order.from_code(driver.press("copy code").app.clipboard).rules == "free"


def test_a_model_is_turned_sized_and_stood_up_before_the_search(tmp_path):
    driver = dropped(trimesh.creation.box((4, 8, 4)), tmp_path)
    assert "4 × 8 × 4, 128 voxels" in driver.words
    before = picture(driver)
    x, y = driver.app.canvas.named("model").rect.centre
    assert picture(driver.drag((x, y), (x + 80, y))) != before
    assert picture(driver.drag((x + 80, y), (x, y))) == before

    driver.press("rules free").settle().app.canvas.named("detail").slide(0.2, 0)
    size = tuple(map(int, re.search(r"(\d+) × (\d+) × (\d+)", driver.press("up y").words).groups()))
    driver.press("default").press("pieces 3").press("grade 0")
    finish(driver.press("default"))
    assert size[2] > size[0]
    assert bounds(frozenset().union(*driver.game.rules.shapes))[1] == size


@pytest.mark.parametrize("language", languages())
def test_a_model_that_fixed_axes_would_spoil_starts_with_free_moves(language, tmp_path):
    driver = dropped(trimesh.creation.annulus(0.9, 1, 2), tmp_path, size=SMALLEST, language=language)
    check_layout(driver.app.canvas)
    free_words = driver.words
    assert driver.press("rules free").words == free_words
    assert driver.press("rules fixed").words != free_words
    check_layout(driver.app.canvas)
    check_layout(driver.press("default").settle().app.canvas)
    assert driver.press("shape mesh").settle().app.canvas.named("detail")
