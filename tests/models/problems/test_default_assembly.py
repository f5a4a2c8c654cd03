"""The assembly at which a problem opens, and the save that keeps it."""

import json
import shutil

import pytest

from burrwood.engine import limits
from burrwood.models import analyse, export, load
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.problems import solutions
from burrwood.models.storage.data_dir import file_key
from support.burrtools import SAMPLE
from support.plain_assemblies import only
from support.problems import CAGE, PROBLEMS, written
from support.sessions import only_file, resume

BURR = "burr6:240,416,768,928,960,999"


@pytest.fixture
def folder(tmp_path):
    """A copy of the problems that the released versions played."""
    folder = shutil.copytree(PROBLEMS, tmp_path / "puzzles").resolve()
    shutil.copy(SAMPLE, folder / "stored.xmpuzzle")
    return folder


@pytest.fixture
def hurried(monkeypatch):
    """Counts stop at their first solution, as those of large problems do."""
    monkeypatch.setattr(limits, "OPENING_SECONDS", -1)
    with only("plain"):
        yield


def as_played_in(release, folder, data_dir):
    """Install what a release stored, as if its puzzles had been in `folder`. Return each id's save."""
    stored = PROBLEMS / f"played-in-{release}"
    progress = (stored / "progress.jsonl").read_text("utf-8")
    progress = progress.replace('"/puzzles/', json.dumps(str(folder / "x"))[:-2])
    (data_dir / "saves").mkdir(parents=True)
    (data_dir / "progress.jsonl").write_text(progress, "utf-8")
    saves = {}
    for record in map(json.loads, filter(None, progress.splitlines())):
        if record["event"] == "played":
            (path,) = (path for path in stored.glob("saves/*") if record["fingerprint"] in path.read_text())
            name = f"{file_key(record['puzzle'])}.{path.name.partition('.')[2]}"
            shutil.copy(path, data_dir / "saves" / name)
            saves[record["puzzle"]] = record["fingerprint"], path.read_text().partition("\n\n")[2].split()
    return saves


@pytest.mark.parametrize(("release", "count"), [("255c457", 3), ("73b9704", 7)])
def test_the_saves_of_a_release_find_their_assemblies_and_keep_their_stars(
    release, count, folder, data_dir, monkeypatch
):
    monkeypatch.setattr(limits, "OPENING_SECONDS", -1)
    saves = as_played_in(release, folder, data_dir)
    assert len(saves) == count
    for puzzle_id, (identity, moves) in saves.items():
        session = resume(puzzle_id)
        assert session.fingerprint == identity
        assert list(map(str, session.game.moves)) == moves
        assert bool(session.profile.progress.stars(identity, STANDARD)) == session.game.won
        assert session.best == (len(moves) if session.game.won else None)
        assert fingerprint(load(puzzle_id)) == identity
    assert not (data_dir / "kept").exists()


@pytest.mark.parametrize("name", ["box-pack.xmpuzzle", "box-pack.toml"])
def test_stars_keep_their_assembly_when_the_save_has_gone(name, folder, data_dir, hurried):
    saves = as_played_in("73b9704", folder, data_dir)
    shutil.rmtree(data_dir / "saves")
    assert fingerprint(load(folder / name)) == saves[str(folder / name)][0]


@pytest.mark.parametrize("name", ["box-pack.xmpuzzle", "box-pack.toml"])
def test_a_problem_that_is_quickly_counted_opens_at_its_hardest(name, monkeypatch):
    monkeypatch.setattr(limits, "OPENING_SECONDS", 300)
    assert analyse(load(PROBLEMS / name)).level == 4


def test_a_problem_with_countless_solutions_opens_and_gives_the_same_one_again(monkeypatch):
    puzzle = load(PROBLEMS / "many-dominoes.toml")
    assert len(puzzle.rules.shapes) == 36
    assert puzzle.origin.by_chance

    monkeypatch.delattr(solutions, "count_assemblies")
    assert fingerprint(load(PROBLEMS / "many-dominoes.toml")) == fingerprint(puzzle)


def test_a_save_keeps_an_assembly_that_was_found_by_chance(folder, data_dir, hurried, monkeypatch):
    path = folder / "box-pack.toml"
    session = resume(path)
    assert session.puzzle.origin.by_chance
    assert only_file(data_dir / "saves").read_text().startswith("burrwood-save 2\n")
    hardest = load(path, solution=1)
    assert fingerprint(hardest) != session.fingerprint
    assert hardest.id == f"{path}@1"

    monkeypatch.delattr(solutions, "count_assemblies")
    assert resume(path).fingerprint == session.fingerprint
    assert resume(path.rename(folder / "moved.toml")).fingerprint == session.fingerprint
    assert not (data_dir / "kept").exists()


def test_a_saved_game_opens_with_no_search(tmp_path, monkeypatch):
    path = written(tmp_path, CAGE)
    played = resume(path, "2:x+")
    monkeypatch.delattr(solutions, "count_assemblies")
    again = resume(path)
    assert again.game.state == played.game.state
    assert again.puzzle.origin.solution == 1


def test_a_problem_that_has_changed_is_searched_afresh(folder, data_dir, hurried):
    path = folder / "box-pack.toml"
    resume(path)
    path.write_text(CAGE)
    assert len(resume(path).puzzle.rules.shapes) == 2
    assert not (data_dir / "kept").exists()  # Nothing had been played.


@pytest.mark.parametrize(("old", "new"), [(" 2:0:", " 9:0:"), (" 2:0:", " 2:77:"), (" 2:0:1,", " 2:0:2,")])
def test_a_damaged_assembly_is_found_again(tmp_path, data_dir, old, new):
    path = written(tmp_path, CAGE)
    played = resume(path, "2:x+")
    save = only_file(data_dir / "saves")
    assert old in save.read_text()
    save.write_text(save.read_text().replace(old, new))
    assert resume(path).game.state == played.game.state


def test_a_file_that_stores_another_assembly_now_opens_at_that(tmp_path):
    path = tmp_path / "burr.xmpuzzle"
    export(load(BURR, solution=2), path)
    resume(path).count_hint()
    export(load(BURR, solution=1), path, force=True)
    assert analyse(load(path)).level == 5
