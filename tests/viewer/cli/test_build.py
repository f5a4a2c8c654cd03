"""The commands with --build."""

import io
import json
import sys

import pytest

from burrwood.viewer.cli.main import main

TRAY = 'format = 1\nkind = "problem"\ntarget = [["##", "##"]]\n[[piece]]\nlayers = [["##"]]\ncount = 2\n'


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in arguments else (status, out + err)

    return run


def test_the_moves_of_any_solution_win_and_replay_says_which(run):
    moves = run("solve", "pack-piggy-bank", "--build", "--solution", 2, "--json")["moves"]
    result = run("replay", "pack-piggy-bank", "--build", *moves, "--json")
    assert (result["won"], result["solution"], result["solutions"]) == (True, 2, 2)
    cells = [tuple(cell) for piece in result["voxels"] for cell in piece]
    assert len(cells) == len(set(cells)) == 94


def test_a_hint_from_a_dead_end_has_its_proof(run):
    result = run("hint", "pack-first-fit", "--build", "3:z-=2,2,1", "--json")
    assert (result["move"], result["proof"], result["exact"]) == ("3:z++", "no fit", True)


def test_a_problem_with_no_lock_opens_for_building_and_is_saved(run, tmp_path):
    path = tmp_path / "tray.toml"
    path.write_text(TRAY)
    assert "Build it" in run("play", path, "--text", typed="1:hz 1:z-=0,0,0")[1]
    assert run("hint", path, "--build", "--saved", "--json")["move"] == "2:hz"
    assert "Take it apart" in run("play", path, "--text", "--solution", 1)[1]
    assert "Take it apart" in run("play", "hand-side-step", "--text")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["interlock-3"], "can be built"),
        (["peg-full"], "can be built"),
        (["hand-relay", "--assemble"], "two modes"),
    ],
)
def test_what_cannot_be_built_says_why(run, arguments, cause):
    status, text = run("solve", *arguments, "--build")
    assert status == 2
    assert cause in text
