import json
import signal
import subprocess
import sys

import pytest

from burrwood.viewer.cli import assembly_report
from burrwood.viewer.cli.main import main
from support.burrtools import SAMPLE, edited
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
    assert status == 0 and report["complete"]
    assert counts(report) == [(1, 4, 4, 2, True), (2, 9, 9, 1, True)]
    assert analyse(SAMPLE)[1].startswith(
        "Problem 1 (Café & cage): 4 assemblies, 4 solutions, highest level 2\n"
    )


def test_one_problem_and_assemblies_alone_can_be_asked_for(analyse):
    assert counts(analyse(SAMPLE, "--problem", 2, "--assemblies-only", "--json")[1]) == [
        (2, 9, None, None, True)
    ]
    assert analyse(f"{SAMPLE}#2", "--assemblies-only")[1] == "Problem 2: 9 assemblies\n"


def test_a_faulty_problem_spoils_no_other(analyse, tmp_path):
    path = edited(tmp_path, ('<result id="0"/>', ""))
    status, report, _err = analyse(path, "--json")
    assert status == 0 and counts(report) == [(1, None, None, None, False), (2, 9, 9, 1, True)]
    assert "no result shape" in report["problems"][0]["error"] and "no result shape" in analyse(path)[1]
    assert analyse(path, "--problem", 1)[:2] == (2, "")


def test_options_that_do_not_apply_are_refused(analyse):
    for arguments, cause in [
        ((SAMPLE, "--problem", 3), "no problem 3"),
        ((SAMPLE, "--empty", "4,4"), "only peg boards"),
        (("interlock-3", "--assemblies-only"), "for BurrTools files"),
    ]:
        status, _out, err = analyse(*arguments)
        assert status == 2 and cause in err


def test_a_time_limit_leaves_the_count_incomplete(analyse, tmp_path):
    status, out, _err = analyse(edited(tmp_path, *ENDLESS), "--problem", 2, "--seconds", 0.2)
    assert status == 3 and out.endswith("(incomplete)\n")


def test_ctrl_c_reports_what_is_counted_so_far(analyse, tmp_path, monkeypatch):
    show = assembly_report._Run._show_progress

    def interrupt(run, budget):
        assert budget.seconds == float("inf")
        if run.tallies[2].assemblies > 100:
            run._next_report = 0
            show(run, budget)
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(assembly_report._Run, "_show_progress", interrupt)
    usual = signal.getsignal(signal.SIGINT)
    status, report, err = analyse(edited(tmp_path, *ENDLESS), "--json")
    first, second = counts(report)
    assert status == 3 and not report["complete"] and "Problem 2: " in err and "so far" in err
    assert first == (1, 4, 4, 2, True) and second[1] > 100 and not second[4]
    assert signal.getsignal(signal.SIGINT) is usual


def test_a_free_move_puzzle_of_ours_gives_its_level(analyse, tmp_path):
    path = write_puzzle(tmp_path / "ring.toml", rules="free", layers=LOCKED["layers"])
    assert analyse(path, "--json")[1] == {
        "level": 1,
        "holds_together": False,
        "comes_apart": True,
        "moves": 1,
    }
    assert analyse(path)[1] == "Level: 1\nComes apart: yes\nMoves: 1\nHolds together: no\n"


def test_our_own_puzzles_are_analysed_without_the_compiler():
    code = """
import sys
from burrwood.viewer.cli.main import main
sys.exit(main(["analyse", "interlock-3"]) or main(["analyse", "peg-after-24"]) or "numba" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
