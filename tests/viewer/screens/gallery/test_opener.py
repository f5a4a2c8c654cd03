"""Opening files and puzzles of the day, which never holds up the drawing thread."""

import gzip
import threading
from datetime import date
from itertools import product
from xml.etree import ElementTree

from burrwood.engine.search import Compiling
from burrwood.models import from_voxels, load
from burrwood.models.api import loading
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.generation import daily
from burrwood.models.kinds.modes import ASSEMBLE
from burrwood.models.play.session import Session
from burrwood.viewer.screens import app
from burrwood.viewer.screens.app import SMALLEST
from burrwood.viewer.screens.dialogs.general import Choice
from burrwood.viewer.screens.gallery import opener
from burrwood.viewer.screens.gallery.gallery import Gallery
from support import looking
from support.driver import Driver
from support.layout import check_layout
from support.puzzles import GATE, write_puzzle


def hold(monkeypatch, module, name):
    """Make a function wait, as long work would, until the event that is returned is set."""
    gate = threading.Event()
    function = getattr(module, name)

    def held(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        assert gate.wait(30)
        return function(*arguments)

    monkeypatch.setattr(module, name, held)
    return gate


def wait_for_words(interface, text):
    for _ in range(2000):
        interface.advance(0.25)
        if text in looking.words(interface):
            return
    raise AssertionError(f"{text!r} never appears")


def burrtools_file(path, problems=1):
    """Write a file with no assembly stored, and return its path."""
    root = ElementTree.fromstring(gzip.decompress(xmpuzzle_bytes(load("interlock-3"))))
    (problem,) = listed = root.find("problems")
    for stored in problem.findall("solutions"):
        problem.remove(stored)
    listed[:] = [ElementTree.fromstring(ElementTree.tostring(problem)) for _ in range(problems)]
    for number, each in enumerate(listed, 1):
        each.set("name", f"Mine {number}")
    path.write_bytes(ElementTree.tostring(root))
    return str(path)


def test_a_file_with_several_problems_asks_which_but_its_card_does_not(tmp_path):
    path = burrtools_file(tmp_path / "many.xmpuzzle", 30)
    driver = Driver(size=SMALLEST)
    driver.app.open(path)
    assert isinstance(driver.settle().app.dialog, Choice)
    check_layout(driver.keys(*["down"] * 24).app.canvas)
    assert driver.keys("enter").settle().context.session.puzzle.id == f"{path}#25"
    driver.app.drop(path)
    assert driver.press("option 1").settle().context.session.puzzle.name == "Mine 1"
    assert driver.keys("p", "5", "pagedown").press(path).settle().context.session.puzzle.id == path


def test_a_file_that_needs_a_search_freezes_neither_its_opening_nor_its_card(tmp_path, monkeypatch):
    path = burrtools_file(tmp_path / "one.xmpuzzle")
    driver = Driver()
    driver.profile.shelf.add(load(path))
    gate = hold(monkeypatch, loading, "open_file")
    assert "one.xmpuzzle Loading" in looking.words(driver.keys("5", "pagedown").app)
    driver.click(looking.control_place(driver.app, path))
    wait_for_words(driver.app, "Reading the file.")
    assert isinstance(driver.screen, Gallery)
    gate.set()
    assert driver.settle().context.session.puzzle.name == "Mine 1"


def test_pieces_are_carved_off_the_drawing_thread_and_cancelling_opens_nothing(tmp_path, monkeypatch):
    driver = Driver()
    gate = hold(monkeypatch, opener, "presenter_for")
    driver.app.drop(str(write_puzzle(tmp_path / "mine.toml", **GATE)))
    assert driver.app.canvas.controls == []  # Input is held back, but no dialog flashes up yet.
    wait_for_words(driver.app, "Carving the pieces.")
    driver.keys("escape")
    gate.set()
    assert isinstance(driver.settle().screen, Gallery)
    assert driver.profile.shelf.ids == []


def test_a_puzzle_of_the_day_that_must_be_compiled_says_so(monkeypatch):
    gate = threading.Event()

    def make(_game, _day, _data_dir, budget):
        budget.report(Compiling())
        assert gate.wait(30)
        return load("interlock-3")

    monkeypatch.setattr(daily, "load", make)
    driver = Driver().press("section 2").press(daily.id_of("interlock", date.today()))
    wait_for_words(driver.app, "Getting the designer ready")
    gate.set()
    assert driver.settle().context.session.puzzle.id == "interlock-3"


def test_a_large_puzzle_from_the_command_line_is_carved_behind_the_dialog_too(profile, monkeypatch):
    slabs = [list(product(range(12), range(12), layers)) for layers in (range(4), range(4, 8))]
    gate = hold(monkeypatch, opener, "presenter_for")
    session = Session(profile, from_voxels(slabs), ASSEMBLE)
    driver = Driver()
    driver.app = app.App(profile, session)
    wait_for_words(driver.app, "Carving the pieces.")
    gate.set()
    assert driver.settle().context.session is session
