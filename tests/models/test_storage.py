import errno
import json
import os
import random
import shutil
from pathlib import Path

import pytest

from burrwood.engine import Game, limits
from burrwood.models import files, load
from burrwood.models.files import write_whole
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.settings import Settings
from support import ROOT
from support.kills import kill_once, wander
from support.puzzles import GATE, write_puzzle

WIN = ["1++", "2+", "3++", "2++"]


def sit(puzzle="interlock-3", *actions, mode=STANDARD):
    """As a new run of the program would."""
    session = Session(Profile(DataDir()), load(puzzle), mode)
    assert all(session.act(action).accepted for action in actions)
    return session


def only(folder):
    (path,) = folder.iterdir()
    return path


def test_a_game_comes_back_with_its_undo_and_redo():
    sit("interlock-3", "1+3", "1++", "2+", "undo").count_hint()
    session = sit()
    assert (session.game.state, session.hints_used) == ((10, 0, 0), 1)
    assert session.act("redo").accepted and session.game.state == (10, 1, 0)
    assert [sit("interlock-3", "undo").game.state for _ in range(3)] == [(10, 0, 0), (3, 0, 0), (0, 0, 0)]


def test_each_puzzle_and_mode_has_its_own_save():
    sit("interlock-3", "1+")
    sit("interlock-3", "2-", mode=ASSEMBLE)
    sit("peg-full", "3,3-3,1", mode="empty-3-1")
    assert sit().game.state == (1, 0, 0)
    assert sit(mode=ASSEMBLE).game.state == (10, 9, 10)
    assert [len(sit("peg-full", mode=mode).game.state) for mode in (STANDARD, "empty-3-1")] == [32, 31]


def test_old_files_are_tidied_away(data_dir):
    for _ in range(5):
        sit("interlock-3", "1+")
    assert sit().game.state == (5, 0, 0) and only(data_dir / "saves")


def test_version_1_of_every_format_opens_whole(data_dir):
    shutil.copytree(ROOT / "tests" / "fixtures" / "home-1", data_dir)
    profile = Profile(DataDir())
    assert profile.settings == Settings("en", 115, True, "fast", False, True, False, 1000, 700)
    assert profile.progress.bests == {(fingerprint(load("interlock-3")), STANDARD): 4}
    assert profile.progress.lessons == {"interlock"}
    assert list(profile.progress.modes.items())[-1] == ("peg-full", "empty-3-1")
    session = sit()
    assert (session.game.state, session.hints_used, len(session.game.undone)) == ((10, 1, 0), 1, 1)
    assembly = sit(mode=ASSEMBLE)
    assert assembly.game.state == (10, 1, 10) and assembly.was_shown
    assert len(sit("peg-full", mode="empty-3-1").game.state) == 31
    assert not (data_dir / "kept").exists() and not profile.data_dir.notices


@pytest.mark.parametrize(
    ("name", "identity"), [("interlock", "44eb0e0731311322"), ("peg", "eb97c869796277d4")]
)
def test_version_1_puzzle_files_keep_their_identity(name, identity):
    assert fingerprint(load(ROOT / "tests" / "fixtures" / f"{name}-1.toml")) == identity


def test_an_action_cut_short_is_dropped_quietly(data_dir):
    sit("interlock-3", "1+", "1+2")
    path = only(data_dir / "saves")
    path.write_bytes(path.read_bytes()[:-2])
    session = sit("interlock-3", "1+5")
    assert not session.profile.data_dir.notices
    assert sit().game.state == (6, 0, 0)


@pytest.mark.parametrize(
    "resave", [lambda t: ("\ufeff" + t.replace("\n", " \r\n")).encode(), lambda t: t.encode("utf-16")]
)
def test_a_save_that_an_editor_has_saved_still_opens(data_dir, resave):
    sit("interlock-3", "1+", "1+2")
    path = only(data_dir / "saves")
    path.write_bytes(resave(path.read_text()))
    assert sit().game.state == (3, 0, 0)


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:30], "damaged"),
        (lambda data: data + b"\0\0\xff", "damaged"),
        (lambda data: data + b"3++\n", "damaged"),  # would put piece 3 through piece 2
        (lambda data: data + b"fly\n", "damaged"),
        (lambda data: data.replace(b"save 1", b"save 2"), "newer Burrwood"),
    ],
)
def test_a_save_that_cannot_be_used_is_kept_aside_untouched(data_dir, spoil, told):
    sit("interlock-3", "1++")
    path = only(data_dir / "saves")
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    session = sit("interlock-3", "1+")
    (notice,) = session.profile.data_dir.notices
    assert told in notice and str(only(data_dir / "kept")) in notice
    assert only(data_dir / "kept").read_bytes() == spoilt
    assert sit().game.state == (1, 0, 0)


def test_a_changed_puzzle_file_sets_its_save_aside_but_a_new_name_does_not(data_dir, tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    sit(path, "2+")
    assert sit(write_puzzle(path, **GATE, name="Renamed")).game.state == (0, 1)
    session = sit(write_puzzle(path, **GATE | {"axes": ["+x", "+z"]}))
    assert session.game.state == (0, 0) and "has changed" in session.profile.data_dir.notices[0]
    assert only(data_dir / "kept").read_text().endswith("2+\n")


def test_a_folder_that_cannot_be_written_gives_one_warning(data_dir):
    data_dir.write_text("a file is in the way")
    session = sit("interlock-3", *WIN)
    session.profile.change(coach=True)
    (notice,) = session.profile.data_dir.notices
    assert "cannot be saved" in notice and session.game.won and session.profile.settings.coach


def test_a_full_disk_gives_one_warning_and_saving_resumes(monkeypatch):
    session = sit("interlock-3", "1+")

    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "open", full)
        disk.setattr(Path, "write_bytes", full)
        assert session.act("1+").accepted and session.act("1+").accepted
    assert ["No space left" in notice for notice in session.profile.data_dir.notices] == [True]
    assert sit().game.state == (1, 0, 0)
    session.act("1+")
    assert sit().game.state == (4, 0, 0)


def test_two_windows_keep_each_others_progress_and_settings():
    first, second = sit("interlock-3"), sit("interlock-4")
    for action in WIN:
        first.act(action)
        second.act("1+")
    first.profile.change(coach=True)
    second.profile.change(text_size=130)
    later = Profile(DataDir())
    assert (later.settings.coach, later.settings.text_size) == (True, 130)
    assert list(later.progress.bests.values()) == [4]
    assert sit("interlock-3").game.won and sit("interlock-4").game.state == second.game.state


def test_two_windows_on_one_puzzle_lose_neither_game(data_dir):
    first, second = sit(), sit()
    first.act("1+3")
    os.utime(only(data_dir / "saves"), (1, 1))
    second.act("2+")
    third = sit()
    assert third.game.state == (0, 1, 0) and "Another window" in third.profile.data_dir.notices[0]
    assert only(data_dir / "kept").read_text().endswith("\n1+3\n")
    first.act("1+")
    assert any(path.read_text().endswith("\n1+3\n1+\n") for path in (data_dir / "saves").iterdir())


def test_killing_the_game_loses_no_action_that_it_announced(data_dir):
    chance = random.Random(0)
    assert [kill_once(data_dir, chance)[1] for _ in range(5)] == [0] * 5
    assert any((data_dir / "saves").iterdir())


@pytest.mark.parametrize("line", [b"{not json", b'{"format": 2, "event": "won"}', b"[" * 100_000], ids=len)
def test_a_bad_line_of_progress_costs_nothing_else(data_dir, line):
    sit("interlock-3", *WIN)
    path = data_dir / "progress.jsonl"
    path.write_bytes(spoilt := line + b"\n" + path.read_bytes())
    profile = Profile(DataDir())
    assert list(profile.progress.bests.values()) == [4] and len(profile.data_dir.notices) == 1
    assert only(data_dir / "kept").read_bytes() == spoilt
    later = Profile(DataDir())
    assert list(later.progress.bests.values()) == [4] and not later.data_dir.notices


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        '{"format": 2}',
        json.dumps({"format": 1, "text_size": 7}),
        '{"format": 1, "coach": "no"}',
        '{"format": 1, "a": [[]]}',
    ],
)
def test_bad_settings_are_kept_aside(data_dir, stored):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text(stored)
    profile = Profile(DataDir())
    assert profile.settings == Settings() and len(profile.data_dir.notices) == 1
    assert only(data_dir / "kept").read_text() == stored


def test_a_shelved_puzzle_outlives_its_file(tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    puzzle_id = sit(path, "2+").puzzle.id
    path.unlink()
    profile = Profile(DataDir())
    assert Session(profile, profile.shelf.load(puzzle_id), STANDARD).game.state == (0, 1)


def test_the_last_copy_of_a_puzzle_survives_leaving_the_shelf(data_dir, tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    session, text = sit(path), path.read_text()
    path.unlink()
    session.profile.shelf.remove(session.puzzle.id)
    assert only(data_dir / "kept").read_text() == text


def test_a_hint_in_an_idle_window_displaces_no_game():
    idle = sit()
    sit("interlock-3", "1++", "2+")
    idle.count_hint()
    assert sit().game.state == (10, 1, 0)


def test_a_kept_game_resumes_when_it_is_copied_back(data_dir):
    first, second = sit(), sit()
    first.act("1+3")
    os.utime(only(data_dir / "saves"), (1, 1))
    second.act("2+")
    sit()
    os.utime(only(data_dir / "saves"), (2, 2))
    shutil.copy(only(data_dir / "kept"), data_dir / "saves")
    assert sit().game.state == (3, 0, 0)


@pytest.mark.parametrize(
    ("puzzle", "actions"),
    [("interlock-3", ["1++"]), ("interlock-3", ["1+", "undo"]), ("peg-full", ["d2-d4"])],
)
def test_a_last_action_with_no_line_end_counts_if_it_must_be_whole(data_dir, puzzle, actions):
    state = sit(puzzle, *actions).game.state
    path = only(data_dir / "saves")
    path.write_bytes(path.read_bytes().rstrip())
    assert sit(puzzle).game.state == state


def test_progress_that_an_editor_saved_as_utf16_can_still_be_added_to(data_dir):
    sit("interlock-3", *WIN)
    path = data_dir / "progress.jsonl"
    path.write_bytes(path.read_text().encode("utf-16"))
    Profile(DataDir()).progress.note_lesson("peg")
    later = Profile(DataDir())
    assert later.progress.lessons == {"peg"} and later.progress.bests and not later.data_dir.notices


def test_progress_that_only_looks_like_utf16_can_still_be_added_to(data_dir):
    data_dir.mkdir()
    (data_dir / "progress.jsonl").write_bytes(b"{\0\0\0")
    Profile(DataDir()).progress.note_lesson("peg")
    assert Profile(DataDir()).progress.lessons == {"peg"}


def test_settings_that_would_outgrow_the_limit_when_written_back_lose_no_change(data_dir):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text('{"format": 1, "' + "é" * 200_000 + '": 1}', "utf-8")
    Profile(DataDir()).change(coach=True)
    assert Profile(DataDir()).settings.coach


def test_settings_may_have_whole_numbers_with_a_point(data_dir):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text('{"format": 1.0, "text_size": 115.0}')
    assert Profile(DataDir()).settings.text_size == 115


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("settings.json", limits.FILE_BYTES),
        ("saves/interlock-3.standard.0.txt", limits.RECORD_BYTES),
        ("progress.jsonl", limits.RECORD_BYTES),
    ],
)
def test_a_stored_file_past_its_limit_is_kept_aside(data_dir, name, limit):
    (data_dir / "saves").mkdir(parents=True)
    with (data_dir / name).open("wb") as file:
        file.truncate(limit + 1)
    (notice,) = sit().profile.data_dir.notices
    assert "larger than the limit" in notice and only(data_dir / "kept").stat().st_size == limit + 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system keeps no pipes among its files")
@pytest.mark.parametrize("name", ["settings.json", "progress.jsonl", "saves/interlock-3.standard.0.txt"])
def test_a_pipe_among_the_stored_files_is_not_waited_for(data_dir, name):
    (data_dir / "saves").mkdir(parents=True)
    os.mkfifo(data_dir / name)
    assert "a pipe or a device" in sit("interlock-3", *WIN).profile.data_dir.notices[0]


def test_a_file_that_another_program_holds_open_is_replaced_once_it_is_let_go(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def as_on_windows(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files, "_MOVE_PAUSES", (0, 0))
    write_whole(tmp_path / "file", b"new")
    assert only(tmp_path).read_bytes() == b"new"


def test_saves_begun_in_one_tick_of_the_clock_do_not_share_a_file(data_dir, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 0)
    first, second = sit(), sit()
    assert first.act("1+").accepted and second.act("2+").accepted
    assert len(list((data_dir / "saves").iterdir())) == 2


@pytest.mark.parametrize(
    ("after", "still_counts"),
    [
        (["undo", "1+"], True),
        (["restart"], False),
        (["restart", "redo"], True),
        (["restart", "restart", "redo"], False),
        (["restart", "2+", "undo", "redo"], False),
    ],
)
def test_help_counts_until_a_restart_that_is_not_redone(after, still_counts):
    session = sit("interlock-3", "1+")
    session.count_hint()
    session.note_shown()
    assert all(session.act(action).accepted for action in after)
    assert {(each.hints_used, each.was_shown) for each in (session, sit())} == {(still_counts, still_counts)}


def test_the_views_of_a_long_game_agree_with_its_lists():
    actions = wander(Game(load("interlock-3").rules), random.Random(0), 300)
    sit("interlock-3", *actions, "undo")
    game = sit().game
    assert (list(game.past), game.past[-1], game.past[-2:]) == (game.states, game.state, game.states[-2:])
    assert (game.history[: game.played], game.history[game.played :]) == (game.moves, game.undone)
