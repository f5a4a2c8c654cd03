"""Today's answers are compared with those that the released version gave."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from . import stored, surface
from .comparison import changed_answers, differences
from .program import fingerprint, placeholders, replace_texts, restore_files, run, sandbox, stored_files

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))
FOLDER = RELEASED["folder"]


@pytest.fixture(autouse=True)
def working_folder(data_dir):
    with sandbox():
        yield


@pytest.fixture
def released_folder(working_folder):
    """Fill the data folder with the files that the released version stored."""
    restore_files(FOLDER["files"])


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


def test_python_names_keep_their_members_and_signatures():
    assert_unchanged(differences(RELEASED["python"], surface.python_names()))


@pytest.mark.parametrize("puzzle", RELEASED["python games"])
def test_games_played_from_python_go_the_same_way(puzzle):
    game = RELEASED["python games"][puzzle]
    assert_unchanged(differences(game["result"], surface.python_game(puzzle, game["actions"])))


def test_puzzles_keep_their_fingerprints():
    assert {puzzle: fingerprint(puzzle) for puzzle in RELEASED["fingerprints"]} == RELEASED["fingerprints"]


def test_games_in_the_terminal_go_the_same_way_and_can_be_resumed():
    assert_unchanged(changed_answers(FOLDER["played"] + FOLDER["resumed"]))


def test_released_saves_are_resumed(released_folder):
    assert_unchanged(changed_answers(FOLDER["resumed"]))


def test_released_settings_and_progress_are_read_whole(released_folder, profile):
    assert_unchanged(differences(FOLDER["profile"], stored.describe(profile)))


def test_playing_on_sets_no_released_file_aside(released_folder):
    assert run("play interlock-4 --json < redo").json["score"] == 3
    assert [name for name in stored_files() if name.startswith("kept/")] == []


@pytest.mark.parametrize("is_deleted", [False, True], ids=["from its file", "from the shelf"])
def test_a_released_game_of_a_players_own_puzzle_is_resumed(is_deleted):
    path = Path("ring.toml").resolve()
    restore_files(replace_texts(RELEASED["own puzzle"], placeholders(path)))
    if is_deleted:
        path.unlink()
    assert run(f"play {shlex.quote(str(path))} --json").json["positions"] == [[0, 0, 0], [0, 0, 1]]
