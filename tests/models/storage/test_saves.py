import os
import random
import shutil

import pytest

from burrwood.models import load
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from support.kills import kill_once
from support.puzzles import GATE, write_puzzle
from support.sessions import only_file, resume


def test_a_game_comes_back_with_its_undo_and_redo():
    resume("interlock-3", "1+3", "1++", "2+", "undo").count_hint()
    session = resume()
    assert (session.game.state, session.hints_used) == ((10, 0, 0), 1)
    assert session.act("redo").accepted
    assert session.game.state == (10, 1, 0)
    assert [resume("interlock-3", "undo").game.state for _ in range(3)] == [(10, 0, 0), (3, 0, 0), (0, 0, 0)]


def test_each_puzzle_and_mode_has_its_own_save():
    resume("interlock-3", "1+")
    resume("interlock-3", "2-", mode=ASSEMBLE)
    resume("peg-full", "3,3-3,1", mode="empty-3-1")
    assert resume().game.state == (1, 0, 0)
    assert resume(mode=ASSEMBLE).game.state == (10, 9, 10)
    assert [len(resume("peg-full", mode=mode).game.state) for mode in (STANDARD, "empty-3-1")] == [32, 31]


def test_old_files_are_tidied_away(data_dir):
    for _ in range(5):
        resume("interlock-3", "1+")
    assert resume().game.state == (5, 0, 0)
    assert only_file(data_dir / "saves")


def test_an_action_cut_short_is_dropped_quietly(data_dir):
    resume("interlock-3", "1+", "1+2")
    path = only_file(data_dir / "saves")
    path.write_bytes(path.read_bytes()[:-2])
    session = resume("interlock-3", "1+5")
    assert not session.profile.data_dir.notices
    assert resume().game.state == (6, 0, 0)


@pytest.mark.parametrize(
    "resave", [lambda t: ("\ufeff" + t.replace("\n", " \r\n")).encode(), lambda t: t.encode("utf-16")]
)
def test_a_save_that_an_editor_has_saved_still_opens(data_dir, resave):
    resume("interlock-3", "1+", "1+2")
    path = only_file(data_dir / "saves")
    path.write_bytes(resave(path.read_text()))
    assert resume().game.state == (3, 0, 0)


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
    resume("interlock-3", "1++")
    path = only_file(data_dir / "saves")
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    session = resume("interlock-3", "1+")
    (notice,) = session.profile.data_dir.notices
    assert told in notice
    assert str(only_file(data_dir / "kept")) in notice
    assert only_file(data_dir / "kept").read_bytes() == spoilt
    assert resume().game.state == (1, 0, 0)


def test_a_changed_puzzle_file_sets_its_save_aside_but_a_new_name_does_not(data_dir, tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    resume(path, "2+")
    assert resume(write_puzzle(path, **GATE, name="Renamed")).game.state == (0, 1)
    session = resume(write_puzzle(path, **GATE | {"axes": ["+x", "+z"]}))
    assert session.game.state == (0, 0)
    assert "has changed" in session.profile.data_dir.notices[0]
    assert only_file(data_dir / "kept").read_text().endswith("2+\n")


def test_two_windows_on_one_puzzle_lose_neither_game(data_dir):
    first, second = resume(), resume()
    first.act("1+3")
    os.utime(only_file(data_dir / "saves"), (1, 1))
    second.act("2+")
    third = resume()
    assert third.game.state == (0, 1, 0)
    assert "Another window" in third.profile.data_dir.notices[0]
    assert only_file(data_dir / "kept").read_text().endswith("\n1+3\n")
    first.act("1+")
    assert any(path.read_text().endswith("\n1+3\n1+\n") for path in (data_dir / "saves").iterdir())


def test_killing_the_game_loses_no_action_that_it_announced(data_dir):
    chance = random.Random(0)
    assert [kill_once(data_dir, chance)[1] for _ in range(5)] == [0] * 5
    assert any((data_dir / "saves").iterdir())


def test_a_hint_in_an_idle_window_displaces_no_game():
    idle = resume()
    resume("interlock-3", "1++", "2+")
    idle.count_hint()
    assert resume().game.state == (10, 1, 0)


def test_a_kept_game_resumes_when_it_is_copied_back(data_dir):
    first, second = resume(), resume()
    first.act("1+3")
    os.utime(only_file(data_dir / "saves"), (1, 1))
    second.act("2+")
    resume()
    os.utime(only_file(data_dir / "saves"), (2, 2))
    shutil.copy(only_file(data_dir / "kept"), data_dir / "saves")
    assert resume().game.state == (3, 0, 0)


@pytest.mark.parametrize(
    ("puzzle", "actions"),
    [("interlock-3", ["1++"]), ("interlock-3", ["1+", "undo"]), ("peg-full", ["d2-d4"])],
)
def test_a_last_action_with_no_line_end_counts_if_it_must_be_whole(data_dir, puzzle, actions):
    state = resume(puzzle, *actions).game.state
    path = only_file(data_dir / "saves")
    path.write_bytes(path.read_bytes().rstrip())
    assert resume(puzzle).game.state == state


def test_saves_begun_in_one_tick_of_the_clock_do_not_share_a_file(data_dir, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 0)
    first, second = resume(), resume()
    assert first.act("1+").accepted
    assert second.act("2+").accepted
    assert len(list((data_dir / "saves").iterdir())) == 2


def test_a_renamed_puzzle_file_goes_on_with_its_game_and_mode(tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    resume(path, "2+")
    renamed = path.rename(tmp_path / "other.toml")
    assert resume(renamed, "2+").game.state == (0, 2)
    resume(renamed, "2-", mode=ASSEMBLE)
    renamed.rename(path)
    assert Profile(DataDir()).progress.last_mode(load(shutil.copy(path, tmp_path / "third.toml"))) == ASSEMBLE
    session = resume(path)
    assert session.game.state == (0, 2)
    assert not session.profile.data_dir.notices


def test_two_copies_of_a_puzzle_keep_games_that_have_parted(tmp_path):
    first, second = (write_puzzle(tmp_path / name, **GATE) for name in ("first.toml", "second.toml"))
    sessions = resume(first), resume(second)
    sessions[0].act("2+")
    sessions[1].act("2+3")
    assert resume(first).game.state == (0, 1)
    assert resume(second).game.state == (0, 3)


def _set_up_on_a_square(tmp_path, side):
    """Return a full square board's file, and a mode with a start and a pattern to leave on it."""
    path = str(write_puzzle(tmp_path / "square.toml", board=["o" * side] * side))
    everywhere = 2 ** (side * side) - 1
    return path, f"setup-{everywhere - 0b10100:x}_leave-{everywhere - 0b10011:x}"


def test_a_set_up_with_a_pattern_is_saved_on_the_largest_board(tmp_path):
    path, mode = _set_up_on_a_square(tmp_path, 26)
    session = resume(path, "1,1-3,1", mode=mode)
    assert not session.profile.data_dir.notices
    assert resume(path, mode=mode).game.won
    assert not resume(path, mode=mode[:-1] + "0").game.can_undo


def test_a_save_with_a_long_mode_in_its_name_still_opens(tmp_path, data_dir):
    path, mode = _set_up_on_a_square(tmp_path, 12)
    resume(path, "1,1-3,1", mode=mode)
    saved = only_file(data_dir / "saves")
    key, _hash, ending = saved.name.split(".", 2)
    saved.rename(saved.with_name(f"{key}.{mode}.{ending}"))
    assert resume(path, "undo", mode=mode).game.can_redo
    assert not resume(path, mode=mode).game.can_undo
    assert only_file(data_dir / "saves")


def test_a_triangle_is_saved_by_columns_and_rows_and_a_cut_jump_is_not_read_by_number(data_dir):
    resume("peg-triangle", "4-1", "undo")
    path = only_file(data_dir / "saves")
    assert path.read_text().endswith("\n\n1,3-1,1\nundo\n")
    path.write_text(path.read_text() + "3,3-1")  # A jump from (3,3) to hole 1 would be legal.
    assert resume("peg-triangle").game.played == 0
