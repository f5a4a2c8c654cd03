"""The export dialog, as a player meets it."""

import threading

import pytest
from pypdf import PdfReader

from burrwood.models.api.exporting import Exporter
from burrwood.models.i18n import languages
from burrwood.viewer.screens.app import SMALLEST
from burrwood.viewer.screens.dialogs.waiting import Waiting
from support import ROOT, looking
from support.driver import Driver
from support.layout import check_layout
from support.solids import check_plate, overhang, read_3mf


def finish(driver):
    """Wait for an export, or else for the preview, however long it takes."""
    while isinstance(driver.app.dialog, Waiting):
        driver.app.jobs.wait(driver.app.dialog)
    return driver.settle()


def exported_names(data_dir):
    return sorted(path.name for path in (data_dir / "exports").iterdir())


def test_a_booklet_can_be_in_inches_and_without_plans_for_wood(data_dir):
    driver = Driver("interlock-3").press("export").press("format pdf").press("unit").press("wood")
    assert "3 × 3 × 3 in" in driver.words
    finish(driver.press("default"))
    words = " ".join(page.extract_text() for page in PdfReader(data_dir / "exports" / "crossroads.pdf").pages)
    assert "3/8 in" in words
    assert "Plans for wood" not in words
    assert "10 mm" in driver.press("unit").words


def test_the_dialog_uses_its_sizes_and_never_replaces_a_file(data_dir, monkeypatch):
    driver = Driver("interlock-3").press("export")
    driver.keys("down", "down", "right", "right", "down", "left")
    assert "12 mm" in driver.words
    assert "0.15 mm" in driver.words
    assert "96 × 96 × 96 mm" in driver.words
    for name in (
        "default",
        "default",
        "test print",
        "format pdf",
        "default",
        "format stl",
        "default",
        "copy path",
    ):
        finish(driver.press(name))
    names = ["clearance-test.3mf", "crossroads", "crossroads-2.3mf", "crossroads.3mf", "crossroads.pdf"]
    assert exported_names(data_dir) == names
    assert driver.app.clipboard == str(data_dir / "exports" / "crossroads")
    objects = read_3mf(data_dir / "exports" / "crossroads.3mf")[1]
    assert min(objects[0].mesh.extents) == pytest.approx(3 * 12 - 0.15, abs=1e-3)
    assert not any(overhang(each.mesh) for each in objects)
    monkeypatch.setattr("click.launch", lambda _folder: 1)
    assert "No file manager" in driver.press("open folder").words


def test_the_preview_follows_the_choices_and_the_bed_is_remembered(data_dir):
    driver = Driver("interlock-4").press("export")
    assert "8 parts on 1 plate" in driver.words
    assert "4 parts on 1 plate" in driver.press("joints").words
    driver.app.input_state.focus = "bed"
    driver.keys(*["left"] * 6)
    driver.app.input_state.focus = "voxel"
    assert "4 parts on 4 plates" in driver.keys(*["right"] * 20).words
    finish(driver.press("default"))
    assert exported_names(data_dir) == [f"strongbox-plate-{plate}.3mf" for plate in range(1, 5)]
    check_plate(read_3mf(data_dir / "exports" / "strongbox-plate-4.3mf")[1], (180, 180))
    assert "180 × 180 mm" in Driver("interlock-3").press("export").words


def test_a_board_that_is_too_big_offers_a_size_that_fits():
    driver = Driver("peg-after-24")
    driver.profile.change(printer_bed="120x120")
    assert "too big for a bed of 120 × 120 mm" in driver.press("export").words
    assert "9 parts on" in driver.press("fit").words


def test_linked_pieces_are_explained_before_anything_is_written(data_dir):
    driver = Driver(str(ROOT / "tests" / "fixtures" / "linked-rings.toml")).press("export")
    assert "A kit with joints cuts one open" in driver.words
    assert "3 parts on 1 plate" in driver.words
    assert "Nothing was exported: No slides put" in finish(driver.press("joints").press("default")).words
    assert not (data_dir / "exports").exists()
    assert "Do not glue joint A" in finish(driver.press("use joints").press("default")).words
    assert "cannot be built" in finish(driver.press("joints").press("allow locked").press("default")).words


def test_the_dialog_tells_a_lower_level_in_the_hand():
    assert "it is only level 2" in Driver("tiptoe").press("export").words


def test_an_export_that_fails_or_is_cancelled_writes_nothing(data_dir, monkeypatch):
    driver = Driver("interlock-3").keys("ctrl+e")
    (data_dir / "exports").write_text("in the way")
    assert "Nothing was exported" in finish(driver.keys("enter")).words
    (data_dir / "exports").unlink()
    may_go_on = threading.Event()
    prepare = Exporter.prepare
    monkeypatch.setattr(Exporter, "prepare", lambda *arguments: may_go_on.wait(30) and prepare(*arguments))
    driver.keys("enter")
    driver.keys("escape")
    may_go_on.set()
    looking.join_jobs()
    assert "Voxel size" in driver.words
    assert not (data_dir / "exports").exists()


@pytest.mark.parametrize("language", languages())
def test_no_text_overlaps_or_is_cut_off(language):
    for puzzle, names in (
        ("red-herring", ["export", "test print", "default", "format pdf", "format glb", "format toml"]),
        ("peg-after-24", ["export", "format stl", "default"]),
    ):
        driver = Driver(puzzle, size=SMALLEST, language=language)
        for name in names:
            finish(driver.press(name)).app.move(0, 0)
            check_layout(driver.settle().app.canvas)
