"""All that each release stored for a player opens whole today."""

import json
import os
from pathlib import Path

import pytest

from burrwood.models import generate
from burrwood.models.generation.kept_puzzles import code_of
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio.draft import Draft, stored_drafts

from . import folders
from .comparison import differences

COMMITS = ("255c457", "73b9704")


@pytest.fixture(params=COMMITS)
def expected(request, tmp_path):
    """Puts a release's folder in the player's place, and gives what that release read from it."""
    folders.copy_folder(
        folders.FIXTURES / request.param, folders.NEUTRAL, tmp_path, os.path.realpath(tmp_path)
    )
    yield json.loads((tmp_path / folders.EXPECTED).read_text())
    assert not (tmp_path / "home" / "kept").exists()


def resumed_games(profile, expected):
    for stored in expected["games"]:
        puzzle = profile.shelf.load(stored["puzzle"])
        session = Session(profile, puzzle, stored["mode"])
        yield stored, session


def assert_games_are_resumed(expected):
    profile = Profile(DataDir())
    for stored, session in resumed_games(profile, expected):
        game = folders.describe_game(session, fingerprint(session.puzzle))
        assert {"puzzle": session.puzzle.id, "mode": session.mode, **game} == stored
    assert not profile.data_dir.notices


def test_the_settings_and_the_progress_are_read_whole(expected, profile):
    assert list(differences(expected["profile"], folders.describe_profile(profile, profile.shelf.ids))) == []
    assert not profile.data_dir.notices


def test_every_save_is_resumed(expected, data_dir):
    assert len(list(data_dir.glob("saves/*"))) == len(expected["games"])
    assert_games_are_resumed(expected)


def test_a_game_of_a_file_that_has_gone_is_resumed_from_the_shelf(expected, tmp_path):
    for own_file in [*tmp_path.glob("*.toml"), *tmp_path.glob("*.xmpuzzle")]:
        own_file.unlink()
    assert_games_are_resumed(expected)


def test_every_save_can_be_played_on(expected):
    moves = []
    for stored, session in resumed_games(Profile(DataDir()), expected):
        assert session.act("redo" if stored["undone"] else "undo").accepted
        moves.append(session.game.moves)
    assert [session.game.moves for _stored, session in resumed_games(Profile(DataDir()), expected)] == moves


def test_every_design_opens_with_its_whole_history(expected):
    data_dir = DataDir()
    drafts = [Draft.open(data_dir, path) for path in stored_drafts(data_dir)]
    assert {draft.path.name: folders.describe_history(draft) for draft in drafts} == expected["designs"]
    assert not data_dir.notices


def test_made_puzzles_keep_their_codes_and_the_codes_make_them_again(expected, profile):
    made = [profile.shelf.load(each) for each in profile.shelf.ids if Path(each).parent.name == "made"]
    assert {code_of(puzzle): fingerprint(puzzle) for puzzle in made} == expected["codes"]
    assert {code: fingerprint(generate(code=code)) for code in expected["codes"]} == expected["codes"]
