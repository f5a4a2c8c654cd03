"""`burrwood analyse`."""

import json
import re
import signal
import subprocess
import sys

import pytest

from burrwood.models.problems.budget import describe_progress
from burrwood.viewer.cli import progress
from burrwood.viewer.cli.main import main
from support.burrtools import SAMPLE, edited
from support.problems import CAGE, problem_text, written
from support.puzzles import LOCKED, write_puzzle

# Dominoes fill this box in more ways than could ever be counted.
ENDLESS = [
    ('x="4" y="1" z="1" type="0">#1##+2', f'x="6" y="5" z="4" type="0">{"#" * 120}'),
    ('<shape id="4" count="1"', '<shape id="4" count="60"'),
]


@pytest.fixture
def analyse(capsys):
    def analyse(*arguments):
        status = main(["analyse", *map(str, arguments)])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments and out else out, err

    return analyse


def counts(report):
    keys = "problem", "assemblies", "solutions", "highest_level", "complete"
    return [tuple(problem[key] for key in keys) for problem in report["problems"]]


def test_every_problem_is_counted_afresh(analyse):
    status, report, _err = analyse(SAMPLE, "--json")
    assert status == 0
    assert report["complete"]
    assert counts(report) == [(1, 4, 4, 2, True), (2, 9, 9, 1, True)]
    assert analyse(SAMPLE)[1].startswith(
        "Problem 1 (Café & cage): 4 assemblies, 4 solutions, levels 1 to 2\n"
    )


def test_one_problem_and_assemblies_alone_can_be_asked_for(analyse):
    assert counts(analyse(SAMPLE, "--problem", 2, "--assemblies-only", "--json")[1]) == [
        (2, 9, None, None, True)
    ]
    assert analyse(f"{SAMPLE}#2", "--assemblies-only")[1] == "Problem 2: 9 assemblies\n"


def test_a_faulty_problem_spoils_no_other(analyse, tmp_path):
    path = edited(tmp_path, ('<result id="0"/>', ""))
    status, report, _err = analyse(path, "--json")
    assert status == 0
    assert counts(report) == [(1, None, None, None, False), (2, 9, 9, 1, True)]
    assert "no result shape" in report["problems"][0]["error"]
    assert "no result shape" in analyse(path)[1]
    assert analyse(path, "--problem", 1)[:2] == (2, "")


def test_options_that_do_not_apply_are_refused(analyse):
    for arguments, cause in [
        ((SAMPLE, "--problem", 3), "no problem 3"),
        ((SAMPLE, "--empty", "4,4"), "only peg boards"),
        (("interlock-3", "--assemblies-only"), "for BurrTools files"),
        (("interlock-3", "--list"), "for BurrTools files"),
        (("interlock-3", "--solution", 2), "a list of solutions"),
        ((SAMPLE, "--list", "--assemblies-only"), "cannot go with"),
        ((SAMPLE, "--finish", "4,4"), "only peg boards"),
        ((SAMPLE, "--fewest-chains"), "only peg solitaire"),
    ]:
        status, _out, err = analyse(*arguments)
        assert status == 2
        assert cause in err


def test_a_time_limit_leaves_the_count_incomplete(analyse, tmp_path):
    status, out, _err = analyse(edited(tmp_path, *ENDLESS), "--problem", 2, "--seconds", 0.2)
    assert status == 3
    assert out.endswith("(incomplete)\n")


def test_ctrl_c_reports_what_is_counted_so_far(analyse, tmp_path, monkeypatch):
    lines = []

    def interrupt(budget):
        lines.append(describe_progress(budget))
        if (
            re.search(r"Problem 2: \d{3,} assemblies", lines[-1])
            and signal.getsignal(signal.SIGINT) is not usual
        ):
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(progress, "progress_printer", lambda _always: interrupt)
    usual = signal.getsignal(signal.SIGINT)
    status, report, _err = analyse(edited(tmp_path, *ENDLESS), "--json")
    first, second = counts(report)
    assert status == 3
    assert not report["complete"]
    assert "so far" in lines[-1]
    assert first == (1, 4, 4, 2, True)
    assert second[1] >= 100
    assert not second[4]
    assert signal.getsignal(signal.SIGINT) is usual


def test_a_free_move_puzzle_of_ours_gives_its_level(analyse, tmp_path):
    path = write_puzzle(tmp_path / "ring.toml", rules="free", layers=LOCKED["layers"])
    assert analyse(path, "--json")[1] == {
        "level": 1,
        "hand_level": 1,
        "par": 1,
        "holds_together": False,
        "comes_apart": True,
        "moves": 1,
    }
    assert analyse(path)[1] == "Level: 1\nPar: 1\nComes apart: yes\nMoves: 1\nHolds together: no\n"


def test_solutions_are_listed_hardest_first(analyse, tmp_path):
    path = written(tmp_path, CAGE)
    (problem,) = analyse(path, "--list", "--json")[1]["problems"]
    assert problem["solution_list"][:2] == [
        {"solution": 1, "level": 2, "dotted_level": "2"},
        {"solution": 2, "level": 1, "dotted_level": "1"},
    ]
    assert analyse(path, "--list")[1].splitlines()[:2] == [
        "Problem 1 (Cage): 4 assemblies, 4 solutions, levels 1 to 2",
        "  Solution 1: level 2",
    ]
    assert "solution_list" not in analyse(path, "--json")[1]["problems"][0]


def test_a_list_that_was_cut_short_says_so(analyse, tmp_path):
    status, out, _err = analyse(edited(tmp_path, *ENDLESS), "--problem", 2, "--seconds", 0.1, "--list")
    assert status == 3
    assert "(incomplete)" in out


@pytest.mark.parametrize(("solution", "moves"), [(1, 2), (2, 1)])
def test_other_commands_take_a_solution_by_its_number(tmp_path, capsys, solution, moves):
    assert main(["solve", str(written(tmp_path, CAGE)), "--solution", str(solution), "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["moves"]) == moves


def test_a_piece_in_several_parts_is_named(analyse, tmp_path):
    path = written(tmp_path, problem_text("###", "#", "#.#"))
    assert "\n  Piece 2 is in several parts.\n" in analyse(path)[1]
    assert analyse(path, "--json")[1]["problems"][0]["disconnected"] == [2]
    assert analyse(path, "--solution", 1)[1].endswith("\nPiece 2 is in several parts.\n")


def test_small_puzzles_and_problems_need_neither_numba_nor_numpy(tmp_path):
    code = """
import sys
from burrwood.viewer.cli.main import main
for pieces in 3, 4, 6:
    assert main(["analyse", f"interlock-{pieces}"]) == 0
for path in sys.argv[1:]:
    assert main(["show", path]) == 0
assert "numpy" not in sys.modules  # The search for turns loads it.
for path in sys.argv[1:]:
    assert main(["analyse", path, "--list"]) == 0
assert main(["analyse", "peg-after-24"]) == 0
assert "numba" not in sys.modules
"""
    paths = written(tmp_path, CAGE), f"{SAMPLE}#2"
    subprocess.run([sys.executable, "-c", code, *paths], check=True, capture_output=True)
