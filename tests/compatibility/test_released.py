"""Today's answers are compared with those that the first release, commit 255c457, gave."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from . import surface
from .comparison import changed_answers, differences
from .program import fingerprint, sandbox

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def working_folder(data_dir):
    with sandbox():
        yield


def assert_unchanged(lines):
    lines = list(lines)
    assert not lines, "\n".join(lines)


@pytest.mark.parametrize("scenario", RELEASED["commands"])
def test_commands_give_the_same_answers(scenario):
    assert_unchanged(changed_answers(RELEASED["commands"][scenario]))


@pytest.mark.parametrize("command", RELEASED["options"])
def test_commands_keep_their_options_and_defaults(command):
    assert_unchanged(differences(RELEASED["options"][command], surface.command_options(command)))


def test_the_viewer_runs_as_a_module():
    command = [sys.executable, "-m", "burrwood.viewer", "replay", "interlock-3", "undo", "--json"]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert process.returncode == 1
    assert json.loads(process.stdout)["offsets"] == [0, 0, 0]


@pytest.mark.parametrize("puzzle", RELEASED["python games"])
def test_games_played_from_python_go_the_same_way(puzzle):
    game = RELEASED["python games"][puzzle]
    assert_unchanged(differences(game["result"], surface.python_game(puzzle, game["actions"])))


def test_puzzles_keep_their_fingerprints():
    assert {puzzle: fingerprint(puzzle) for puzzle in RELEASED["fingerprints"]} == RELEASED["fingerprints"]
