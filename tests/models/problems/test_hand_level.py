from burrwood.models import analyse, export, load
from burrwood.models.problems import report

BURR = "burr6:240,416,768,928,960,999"


def test_a_problem_has_the_level_of_its_first_solution():
    report = analyse(BURR).as_json()
    assert report["hand_level"] == 5
    assert report["problems"][0]["hand_level"] == 5


def test_a_burrtools_file_has_the_level_of_the_assembly_that_it_stores(tmp_path):
    path = tmp_path / "second.xmpuzzle"
    export(load(BURR, solution=2), path)
    report = analyse(path)
    assert report.problems[0].highest_level == 5
    assert report.hand_level == 4


def test_a_stored_solution_that_the_count_found_hardest_is_not_searched_again(tmp_path, monkeypatch):
    path = tmp_path / "first.xmpuzzle"
    export(load(BURR, solution=1), path)
    monkeypatch.delattr(report, "hardest_stored")
    analysis = analyse(path)
    assert analysis.problems[0].solutions > 1
    assert analysis.hand_level == 5


def test_a_count_of_assemblies_alone_has_none():
    assert analyse(BURR, assemblies_only=True).hand_level is None
