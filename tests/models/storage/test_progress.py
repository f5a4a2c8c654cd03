import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.progress import Progress, Star
from support.sessions import WIN, only_file, resume


def test_two_windows_keep_each_others_progress_and_settings():
    first, second = resume("interlock-3"), resume("interlock-4")
    for action in WIN:
        first.act(action)
        second.act("1+")
    first.profile.change(coach=True)
    second.profile.change(text_size=130)
    later = Profile(DataDir())
    assert (later.settings.coach, later.settings.text_size) == (True, 130)
    assert list(later.progress.bests.values()) == [4]
    assert resume("interlock-3").game.won
    assert resume("interlock-4").game.state == second.game.state


@pytest.mark.parametrize("line", [b"{not json", b'{"format": 2, "event": "won"}', b"[" * 100_000], ids=len)
def test_a_bad_line_of_progress_costs_nothing_else(data_dir, line):
    resume("interlock-3", *WIN)
    path = data_dir / "progress.jsonl"
    path.write_bytes(spoilt := line + b"\n" + path.read_bytes())
    profile = Profile(DataDir())
    assert list(profile.progress.bests.values()) == [4]
    assert len(profile.data_dir.notices) == 1
    assert only_file(data_dir / "kept").read_bytes() == spoilt
    later = Profile(DataDir())
    assert list(later.progress.bests.values()) == [4]
    assert not later.data_dir.notices


def test_progress_that_an_editor_saved_as_utf16_can_still_be_added_to(data_dir):
    resume("interlock-3", *WIN)
    path = data_dir / "progress.jsonl"
    path.write_bytes(path.read_text().encode("utf-16"))
    Profile(DataDir()).progress.note_lesson("peg")
    later = Profile(DataDir())
    assert later.progress.lessons == {"peg"}
    assert later.progress.bests
    assert not later.data_dir.notices


def test_progress_that_only_looks_like_utf16_can_still_be_added_to(data_dir):
    data_dir.mkdir()
    (data_dir / "progress.jsonl").write_bytes(b"{\0\0\0")
    Profile(DataDir()).progress.note_lesson("peg")
    assert Profile(DataDir()).progress.lessons == {"peg"}


def described(progress):
    stars = {game: progress.stars(*game) for game in progress.solved}
    ordered = [list(progress.modes.items()), list(progress.shelved)]
    return [progress.bests, stars, set(progress.played), progress.underway, progress.lessons, *ordered]


def records_of(event, **fields):
    return st.fixed_dictionaries({"event": st.just(event), **fields})


NAMES = st.sampled_from(["a", "b", "c"])
STARS = st.lists(st.sampled_from([star.value for star in Star]))
RECORDS = st.one_of(
    records_of("played", puzzle=NAMES, fingerprint=NAMES, mode=NAMES, underway=st.booleans()),
    records_of("won", fingerprint=NAMES, mode=NAMES, moves=st.integers(1, 9), shown=st.booleans()),
    records_of("won", fingerprint=NAMES, mode=NAMES, moves=st.integers(1, 9), stars=STARS),
    records_of("lesson", kind=NAMES),
    records_of("shelved", puzzle=NAMES),
    records_of("unshelved", puzzle=NAMES),
)


def write_log(data_dir, records):
    data_dir.mkdir(exist_ok=True)
    path = data_dir / "progress.jsonl"
    path.write_bytes("".join(json.dumps({"format": 1} | record) + "\n" for record in records).encode())
    return path


@given(records=st.lists(RECORDS, min_size=10, max_size=60))
def test_compacting_changes_nothing_that_the_log_says(data_dir, records):
    lesson = {"event": "lesson", "kind": "a"}
    write_log(data_dir, [lesson, *records])
    before = described(Progress(DataDir()))
    path = write_log(data_dir, [lesson] * 1000 + records)
    assert described(Progress(DataDir())) == before
    assert len(path.read_text().splitlines()) <= len(records) + 1
    assert described(Progress(DataDir())) == before


def test_a_log_of_over_eight_megabytes_keeps_its_wins(data_dir):
    won = {"event": "won", "fingerprint": "f", "mode": STANDARD, "moves": 4, "shown": False}
    played = {"event": "played", "puzzle": "p" * 400, "fingerprint": "f", "mode": STANDARD, "underway": True}
    path = write_log(data_dir, [won] + [played] * 17_000)
    assert path.stat().st_size > 8_000_000
    profile = Profile(DataDir())
    assert profile.progress.bests == {("f", STANDARD): 4}
    assert not profile.data_dir.notices
    assert path.stat().st_size < 1000


def test_no_win_is_lost_while_two_windows_write_and_compact(data_dir, monkeypatch):
    monkeypatch.setattr("burrwood.models.storage.progress.SPARE_LINES", -(10**6))  # Every refresh compacts.
    data_dir.mkdir()

    def play(window):
        progress = Progress(DataDir())
        for game in range(40):
            progress.note_win(f"{window}{game}", STANDARD, 1, {Star.SOLVED})
            progress.refresh()

    with ThreadPoolExecutor(2) as windows:
        list(windows.map(play, "ab"))
    assert len(Progress(DataDir()).bests) == 80


def test_a_last_record_with_no_line_end_counts(data_dir):
    path = write_log(data_dir, [{"event": "lesson", "kind": "peg"}])
    path.write_bytes(path.read_text().strip().encode("utf-16"))
    assert Progress(DataDir()).lessons == {"peg"}
    assert Progress(DataDir()).lessons == {"peg"}


def test_a_win_from_the_first_release_keeps_its_stars(data_dir):
    shown = {"event": "won", "fingerprint": "shown", "mode": STANDARD, "moves": 4, "shown": True}
    write_log(data_dir, [shown, shown | {"fingerprint": "own", "shown": False}])
    progress = Progress(DataDir())
    assert progress.stars("shown", STANDARD, par=4) == {Star.SOLVED}
    assert progress.stars("own", STANDARD, par=4) == {Star.SOLVED, Star.PAR}
