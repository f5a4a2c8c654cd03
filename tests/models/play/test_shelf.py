"""The shelf of the player's own puzzles."""

import os
import threading

import pytest

from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from support.puzzles import GATE, write_puzzle
from support.sessions import only_file, resume


def test_a_shelved_puzzle_outlives_its_file(tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    puzzle_id = resume(path, "2+").puzzle.id
    path.unlink()
    profile = Profile(DataDir())
    assert Session(profile, profile.shelf.load(puzzle_id), STANDARD).game.state == (0, 1)


def test_the_last_copy_of_a_puzzle_survives_leaving_the_shelf(data_dir, tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    session, text = resume(path), path.read_text()
    path.unlink()
    session.profile.shelf.remove(session.puzzle.id)
    assert only_file(data_dir / "kept").read_text() == text


def test_a_renamed_file_is_on_the_shelf_once(tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    resume(path)
    session = resume(path.rename(tmp_path / "other.toml"))
    assert session.profile.shelf.ids == [session.puzzle.id]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system keeps no pipes among its files")
def test_a_puzzle_from_a_pipe_stays_off_the_shelf(tmp_path):
    data = write_puzzle(tmp_path / "mine.toml", **GATE).read_bytes()
    os.mkfifo(pipe := tmp_path / "pipe.toml")
    threading.Thread(target=pipe.write_bytes, args=[data], daemon=True).start()
    profile = resume(pipe, "2+").profile
    assert profile.shelf.ids == []
    assert profile.data_dir.notices == []
    assert Profile(DataDir()).shelf.last_played is None
