import errno
import os
from pathlib import Path

import pytest

from burrwood.engine import limits
from support.sessions import WIN, only_file, resume


def test_a_folder_that_cannot_be_written_gives_one_warning(data_dir):
    data_dir.write_text("a file is in the way")
    session = resume("interlock-3", *WIN)
    session.profile.change(coach=True)
    (notice,) = session.profile.data_dir.notices
    assert "cannot be saved" in notice
    assert session.game.won
    assert session.profile.settings.coach


def test_a_full_disk_gives_one_warning_and_saving_resumes(monkeypatch):
    session = resume("interlock-3", "1+")

    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "open", full)
        disk.setattr(Path, "write_bytes", full)
        assert session.act("1+").accepted
        assert session.act("1+").accepted
    assert ["No space left" in notice for notice in session.profile.data_dir.notices] == [True]
    assert resume().game.state == (1, 0, 0)
    session.act("1+")
    assert resume().game.state == (4, 0, 0)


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
