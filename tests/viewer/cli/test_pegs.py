"""Chains, finishes and triangular boards on the command line and in the text game."""

import io
import json
import sys

import pytest

from burrwood.models import analyse
from burrwood.viewer.cli.main import main

OPENING = "46-44, 65-45, 57-55, 54-56, 52-54, 73-53, 43-63, 75-73-53"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main(list(arguments))
        out = capsys.readouterr().out
        return status, json.loads(out) if "--json" in arguments and out else out

    return run


@pytest.mark.parametrize("moves", [[OPENING], OPENING.split()])
def test_a_published_list_is_replayed_and_its_chains_counted(run, moves):
    status, data = run("replay", "peg-full", *moves, "--json")
    assert status == 0
    assert data["score"] == 9
    assert data["chains"] == 8


def test_a_chain_is_refused_whole(run):
    status, data = run("replay", "peg-full", "d2-d4-d6", "--json")
    assert status == 1
    assert data["pegs"] == 32


def test_the_fewest_chains_are_listed_as_chains(run):
    _status, solution = run("solve", "peg-after-16", "--fewest-chains", "--json")
    assert solution["optimal"]
    assert len(solution["moves"]) == 9
    _status, replayed = run("replay", "peg-after-16", *solution["moves"], "--json")
    assert replayed["won"]
    assert replayed["chains"] == 9


def test_a_hint_can_aim_for_the_fewest_chains(run):
    assert "The best win takes 10 more chains." in run("hint", "peg-triangle", "--fewest-chains")[1]


def test_only_pegs_have_chains(run):
    assert run("solve", "interlock-3", "--fewest-chains")[0] == 2


def test_a_solution_ends_in_the_finish_hole(run):
    _status, solution = run("solve", "peg-full", "--finish", "1,4", "--json")
    assert solution["moves"][-1].endswith("-1,4")
    assert not run("replay", "peg-full", *solution["moves"], "--finish", "4,4", "--json")[1]["won"]


def test_the_text_game_draws_the_triangle_and_its_goal(run):
    _status, text = run("play", "peg-triangle", "--finish", "1,1", "--text", typed="1,3-1,1\n")
    assert text.splitlines()[-8:-2] == [
        "  1           [o]",
        "  2          .   o",
        "  3        .   o   o",
        "  4      o   o   o   o",
        "  5    o   o   o   o   o",
        "     1   2   3   4   5",
    ]


def test_the_text_game_plays_a_pasted_list_up_to_a_refusal(run):
    _status, data = run("play", "peg-full", "--json", typed="d2-d4, f3-d3, d1-d3, e1-e3\n")
    assert [move["accepted"] for move in data["moves"]] == [True, True, False]


def test_the_text_game_checks_a_chain(run):
    _status, text = run("play", "peg-long-run", "--text", typed="check a5-c5-c3\n")
    assert "(1,5) jumps over (2,5) into (3,5). (3,5) jumps over (3,4) into (3,3)." in text


BY_NUMBER = "15-13, 12-14, 6-13, 14-12, 11-13, 1-6, 10-3, 2-9, 13-6, 7-2, 6-1, 1-4, 4-13"


def test_the_holes_of_a_triangle_go_by_number(run):
    assert run("analyse", "peg-triangle", "--finish", "13", "--json")[1]["winnable"]
    assert analyse("peg-triangle", empty=1, finish=13).winnable
    status, data = run("replay", "peg-triangle", "--empty", "13", BY_NUMBER, "--json")
    assert (status, data["won"], data["board"][-1]) == (0, True, "..o..")
    assert "Solved" in run("play", "peg-triangle", "--text", "--empty", "13", typed=BY_NUMBER)[1]


@pytest.mark.parametrize("arguments", [["--finish", "16"], ["--empty", "16"], ["16-1"]])
def test_a_number_past_the_last_hole_is_refused(capsys, arguments):
    assert main(["replay", "peg-triangle", *arguments]) == 2
    assert "no hole 16, only 1 to 15" in capsys.readouterr().err
