import io
import json
import sys

import pytest

from burrwood.viewer.cli.desktop_start import is_from_desktop
from burrwood.viewer.cli.main import main
from burrwood.viewer.gl.context import NoGraphics
from support import ROOT

PUZZLE = str(ROOT / "tests" / "fixtures" / "interlock-1.toml")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def boxes(monkeypatch, tmp_path):
    """Makes this the bundled program on a desktop, and gives the texts of the message boxes that it shows."""
    shown = []
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "stdin", None)
    monkeypatch.setenv("DISPLAY", ":unused")
    monkeypatch.setenv("NUMBA_CACHE_DIR", "")
    monkeypatch.setattr("burrwood.viewer.gl.message_box.show_error", shown.append)
    return shown


def fail_to_open(monkeypatch, error):
    def fail(*_arguments):
        raise error

    monkeypatch.setattr("burrwood.viewer.gl.launch.play_in_window", fail)


def test_only_a_click_on_the_bundled_program_counts(boxes, monkeypatch):
    assert is_from_desktop([])
    assert is_from_desktop([PUZZLE])
    assert not is_from_desktop(["play", PUZZLE])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", Terminal())
        assert not is_from_desktop([])
    monkeypatch.delattr(sys, "frozen")
    assert not is_from_desktop([])


def test_missing_opengl_is_shown_in_a_box_and_no_game_waits_in_a_terminal(boxes, monkeypatch, capsys):
    fail_to_open(monkeypatch, NoGraphics("no OpenGL"))
    assert main([]) == 2
    assert boxes == ["no OpenGL"]
    assert capsys.readouterr().out == ""


def test_an_unforeseen_error_is_shown_with_its_log(boxes, monkeypatch, data_dir):
    monkeypatch.delenv("BURRWOOD_TRACEBACK")
    monkeypatch.setattr("burrwood.viewer.cli.diagnosis.facts", dict)
    fail_to_open(monkeypatch, KeyError("odd"))
    assert main([PUZZLE]) == 70
    (log,) = (data_dir / "logs").iterdir()
    (text,) = boxes
    assert text.endswith(str(log))


def test_a_file_in_place_of_a_command_is_played(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert main([PUZZLE, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["offsets"] == [0, 0]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list").touch()
    assert main(["list"]) == 0
    assert "interlock-3" in capsys.readouterr().out
