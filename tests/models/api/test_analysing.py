"""`analyse` as a Python function."""

import json

import pytest

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import Puzzle, analyse, load
from burrwood.viewer.cli.main import main
from support.burrtools import SAMPLE


@pytest.mark.parametrize("puzzle", ["interlock-3", "peg-after-24"])
def test_the_result_has_the_json_keys_as_attributes(capsys, puzzle):
    main(["analyse", puzzle, "--json"])
    printed = json.loads(capsys.readouterr().out)
    analysis = analyse(load(puzzle))
    assert {key: getattr(analysis, key) for key in printed} == printed
    assert analysis == analyse(puzzle)


def test_a_key_that_does_not_apply_is_none_and_is_not_printed():
    analysis = analyse("interlock-3")
    assert analysis.winnable is None
    assert repr(analysis).startswith("Analysis(level=")
    assert "winnable" not in repr(analysis)


def test_a_fixed_axis_puzzle_has_its_level_in_the_hand_too():
    shapes = load("interlock-6").rules.shapes
    assert (
        analyse("interlock-6").hand_level
        == analyse(Puzzle("id", "interlock", "", FreeMoves(shapes))).level
        == 5
    )


def test_a_file_gives_its_problems():
    analysis = analyse(SAMPLE, list_solutions=True)
    assert analysis.complete
    assert [problem.solutions for problem in analysis.problems] == [4, 9]
    assert analysis.problems[0].solution_list[0].dotted_level == "2"


def test_what_time_did_not_settle_is_marked():
    assert "par" in analyse("interlock-6", seconds=1e-9).unknown
    assert analyse(SAMPLE, seconds=1e-9).complete is False
