import os
import sys

import pytest

from burrwood.engine import limits
from burrwood.models import load
from burrwood.models.files import write_whole
from burrwood.models.generation.kept_puzzles import keep
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from support.full_disk import full_disk
from support.sessions import WIN, only_file, resume


def test_a_folder_that_cannot_be_written_gives_one_warning(data_dir):
    data_dir.write_text("a file is in the way")
    session = resume("interlock-3", *WIN)
    session.profile.change(coach=True)
    (notice,) = session.profile.data_dir.notices
    assert "cannot be saved" in notice
    assert session.game.won
    assert session.profile.settings.coach


def test_a_full_disk_gives_one_warning_and_saving_resumes():
    session = resume("interlock-3", "1+")
    with full_disk():
        assert session.act("1+").accepted
        assert session.act("1+").accepted
    assert ["cannot be saved" in notice for notice in session.profile.data_dir.notices] == [True]
    assert resume().game.state == (1, 0, 0)
    session.act("1+")
    assert resume().game.state == (4, 0, 0)


@pytest.mark.parametrize("cuts_a_line", [False, True])
def test_all_that_a_full_disk_refused_is_stored_once_there_is_room(data_dir, cuts_a_line):
    first = resume("interlock-3", WIN[0])
    profile = first.profile
    with full_disk(room=cuts_a_line * ((data_dir / "progress.jsonl").stat().st_size + 9)):
        first.act(WIN[1])
        session = Session(profile, first.puzzle, first.mode)
        assert session.game.state == first.game.state
        for move in WIN[2:]:
            assert session.act(move).accepted
        profile.change(coach=True)
        profile.change(volume=5)
        made = keep(load("interlock-4"), None, profile.data_dir)
        profile.shelf.add(made)
        assert not profile.data_dir.save_unsaved()
    assert profile.data_dir.save_unsaved()

    later = resume()
    assert later.game.won
    assert later.profile.progress.solved
    assert (later.profile.settings.coach, later.profile.settings.volume) == (True, 5)
    assert later.profile.shelf.ids == [made.id]
    assert fingerprint(later.profile.shelf.load(made.id)) == fingerprint(made)
    assert not later.profile.data_dir.notices


def test_a_late_write_keeps_what_another_window_wrote_meanwhile(data_dir):
    path = data_dir / "file.txt"
    ours = DataDir()
    with full_disk():
        ours.write(path, b"ours")
    DataDir().write(path, b"theirs")
    assert ours.save_unsaved()
    assert (path.read_bytes(), only_file(data_dir / "kept").read_bytes()) == (b"ours", b"theirs")


def test_a_new_file_is_on_the_disk_before_the_old_one_goes(tmp_path, monkeypatch):
    path = tmp_path / "file.txt"
    path.write_bytes(b"old")
    synced = []
    monkeypatch.setattr("sys.platform", "linux" if sys.platform == "darwin" else sys.platform)
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_size, path.read_bytes())))
    write_whole(path, b"newer")
    assert synced[0] == (len(b"newer"), b"old")
    assert path.read_bytes() == b"newer"


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("settings.json", limits.FILE_BYTES),
        ("saves/interlock-3.standard.0.txt", limits.RECORD_BYTES),
        ("progress.jsonl", limits.PROGRESS_BYTES),
    ],
)
def test_a_stored_file_past_its_limit_is_kept_aside(data_dir, name, limit):
    (data_dir / "saves").mkdir(parents=True)
    with (data_dir / name).open("wb") as file:
        file.truncate(limit + 1)
    (notice,) = resume().profile.data_dir.notices
    assert "larger than the limit" in notice
    assert only_file(data_dir / "kept").stat().st_size == limit + 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system keeps no pipes among its files")
@pytest.mark.parametrize("name", ["settings.json", "progress.jsonl", "saves/interlock-3.standard.0.txt"])
def test_a_pipe_among_the_stored_files_is_not_waited_for(data_dir, name):
    (data_dir / "saves").mkdir(parents=True)
    os.mkfifo(data_dir / name)
    assert "a pipe or a device" in resume("interlock-3", *WIN).profile.data_dir.notices[0]
