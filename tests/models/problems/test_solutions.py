"""The list of a problem's solutions, and playing one of them."""

import pytest

from burrwood.engine import limits
from burrwood.engine.search import GaveUp
from burrwood.models import PuzzleError, analyse, load
from burrwood.models.api.loading import may_need_search, open_source
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.problems import solutions
from burrwood.models.problems.budget import CountBudget
from burrwood.models.problems.ids import PuzzleId, parse_id
from burrwood.models.problems.puzzles import solution_puzzle
from burrwood.models.problems.solutions import Solutions
from support.burrtools import SAMPLE
from support.plain_assemblies import SEARCHES, only
from support.problems import CAGE, SOMA_FILE, problem_text, written

BURR = "burr6:240,416,768,928,960,999"


@pytest.fixture
def cage(tmp_path):
    return written(tmp_path, CAGE)


def test_either_search_lists_and_plays_the_same_solutions():
    found = []
    for search in SEARCHES:
        with only(search):
            listed = Solutions(open_source(BURR).problems)
            listed.count(CountBudget(300))
        numbers = range(1, len(listed) + 1)
        found.append([(listed.dotted_level(n, CountBudget()), listed.assembly(n)) for n in numbers])
    assert found[0] == found[1]
    assert [dotted for dotted, _assembly in found[0][:3]] == ["5", "4.1.2", "4.2"]
    assert [analyse(solution_puzzle(listed, number)).level for number in (1, 2, 7)] == [5, 4, 1]


def test_a_problem_file_plays_its_first_solution_unless_another_is_asked_for(cage):
    assert analyse(load(cage)).level == 2
    assert load(cage, solution=1).id == load(cage).id
    second = load(cage, solution=2)
    assert second.id == f"{cage}@2"
    assert second.name == "Cage, solution 2"
    assert analyse(second).level == 1
    assert fingerprint(load(second.id)) == fingerprint(second)


def test_a_burrtools_file_keeps_its_own_choice_apart_from_its_solutions():
    assert load(SAMPLE).origin.solution is None
    assert load(SAMPLE, solution=1).id == f"{SAMPLE}@1"
    assert load(SAMPLE, 2, 9).id == f"{SAMPLE}#2@9"
    assert fingerprint(load(f"{SAMPLE}#2@9")) == fingerprint(load(SAMPLE, problem=2, solution=9))


def test_an_id_is_not_split_if_a_file_has_that_name(tmp_path):
    assert parse_id("a#b.xml#2@3") == PuzzleId("a#b.xml", 2, 3)
    path = written(tmp_path, CAGE, "cage@2")
    assert parse_id(str(path)) == PuzzleId(str(path))


@pytest.mark.parametrize("solution", [0, -1, 5])
def test_a_solution_that_does_not_exist_is_refused(solution):
    with pytest.raises(PuzzleError, match=f"problem 1: there is no solution {solution}; the last is 4"):
        load(SAMPLE, solution=solution)


def test_only_the_hardest_are_listed_and_all_are_counted(cage, monkeypatch):
    monkeypatch.setattr(limits, "LISTED_SOLUTIONS", 2)
    (problem,) = analyse(cage, list_solutions=True).problems
    assert problem.solutions == 4
    assert [each.level for each in problem.solution_list] == [2, 1]
    with pytest.raises(PuzzleError, match="only the 2 hardest of the 4 solutions"):
        load(cage, solution=3)


def test_a_problem_that_is_locked_can_be_looked_at_but_has_no_solution(tmp_path):
    cube = [["###"] * 3] * 3
    path = written(tmp_path, problem_text(cube, [cube[0], ["###", "#.#", "###"], cube[0]], "#"))
    assert analyse(load(path)).comes_apart is False
    with pytest.raises(PuzzleError, match="there is no solution"):
        load(path, solution=1)


def test_pieces_that_cannot_fill_the_shape_are_told_why(tmp_path):
    path = written(tmp_path, problem_text("####", "#", "##"))
    with pytest.raises(PuzzleError, match="the shape needs 4 voxels, and the pieces have 3"):
        load(path)
    assert analyse(path).problems[0].notes == [
        "Nothing fits, as the shape needs 4 voxels, and the pieces have 3. "
        'If gaps are meant, make those cells optional: in a problem file, draw them as "+".'
    ]


def test_a_count_shows_its_progress_and_can_be_cancelled():
    lines = []

    def watch(budget):
        lines.append(budget.describe())
        if budget.tally.solutions >= 3:
            budget.cancel()

    listed = Solutions(open_source(SOMA_FILE).problems)
    with only("plain"), pytest.raises(GaveUp):
        listed.count(CountBudget(300, watch))
    assert 3 <= len(listed) == listed.tally.solutions < 240
    assert lines[0] == "Fitting the pieces together…"
    assert "solutions, highest level 1 so far" in lines[-1]


def test_a_load_that_runs_out_of_time_says_what_to_do(cage):
    with pytest.raises(PuzzleError, match="analyse --list"):
        load(cage, budget=CountBudget(-1))


def test_a_slow_list_is_kept_and_a_damaged_one_is_found_again(cage, data_dir, monkeypatch):
    expected = fingerprint(load(cage, solution=3))
    assert not data_dir.exists()
    monkeypatch.setattr(solutions, "SLOW_SECONDS", -1)
    analyse(cage, list_solutions=True)
    with monkeypatch.context() as patch:
        patch.delattr(solutions, "count_assemblies")
        assert fingerprint(load(cage, solution=3)) == expected

    (kept,) = (data_dir / "solutions").iterdir()
    kept.write_bytes(kept.read_bytes().replace(b"[1, ", b"[7, "))
    listed = Solutions(open_source(cage).problems)
    listed.find(CountBudget())
    assert listed.level(3) == 1


def test_a_solution_stays_on_the_shelf_when_its_file_has_gone(cage, profile):
    puzzles = [load(cage, solution=2), load(BURR)]
    for puzzle in puzzles:
        profile.shelf.add(puzzle)
    cage.unlink()
    assert [fingerprint(profile.shelf.load(each)) for each in profile.shelf.ids] == list(
        map(fingerprint, puzzles)
    )


def test_the_window_can_tell_which_ids_may_be_slow(cage):
    assert all(map(may_need_search, [BURR, f"{cage}@2", f"{SAMPLE}#2"]))
    assert not any(
        map(may_need_search, ["interlock-3", str(SAMPLE.with_name("interlock-1.toml")), "absent.toml"])
    )
