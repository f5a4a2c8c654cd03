"""Work in another process."""

from datetime import date

from burrwood.models.generation import daily
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.screens.gallery.work_ahead import AheadTask

MONDAY = date(2027, 1, 4)
PATIENCE = 600  # seconds; the designer may have to be compiled


def test_a_puzzle_of_the_day_is_made_only_while_the_task_may_run_and_is_everyones(tmp_path):
    data_dir = DataDir(tmp_path / "elsewhere")
    task = AheadTask(data_dir, "daily", MONDAY.isoformat(), delay=0.2)
    task.pause()
    assert not task.ended.wait(0.4)
    assert task.process is None
    task.resume()
    assert task.ended.wait(PATIENCE)
    assert fingerprint(daily.ready("interlock", MONDAY, data_dir)) == "b4b2298a178859d4"


def test_a_task_that_is_stopped_before_it_is_due_never_starts():
    task = AheadTask(DataDir(), "daily", MONDAY.isoformat(), delay=PATIENCE)
    task.stop()
    assert task.ended.wait(PATIENCE)
    assert task.process is None


def test_a_paused_process_ends_when_the_game_does():
    task = AheadTask(DataDir(), "daily", MONDAY.isoformat())
    while task.process is None:
        assert not task.ended.wait(0.01)
    task.pause()
    task.process.stdin.close()  # The system does this when the game's process ends.
    assert task.ended.wait(PATIENCE)
    assert daily.ready("interlock", MONDAY, DataDir()) is None


def test_a_task_that_fails_just_ends():
    task = AheadTask(DataDir(), "harder solution", "no such file.xmpuzzle")
    assert task.ended.wait(PATIENCE)
    assert task.report == {}
