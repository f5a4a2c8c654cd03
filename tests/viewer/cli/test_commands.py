import io
import json
import subprocess
import sys

import pytest

from burrwood.models import catalogue
from burrwood.viewer.cli.main import main
from support import outside_data
from support.puzzles import CLASH, GATE, LOCKED, SHORTEST_DEAD_END, write_puzzle

SEVEN = [
    "interlock-3",
    "interlock-4",
    "interlock-6",
    "peg-full",
    "peg-after-8",
    "peg-after-16",
    "peg-after-24",
]


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments and out else out, err

    return run


def test_the_seven_are_listed_first(run):
    status, puzzles, _err = run("list", "--json")
    assert status == 0
    assert [each["id"] for each in puzzles[:7]] == SEVEN
    assert puzzles[0] == {"id": "interlock-3", "kind": "interlock", "name": "Crossroads"}


def test_listing_and_replaying_load_nothing_heavy():
    script = (
        "import sys; from burrwood.viewer.cli.main import main; main(['list']);"
        "main(['hint', 'interlock-3', '1+']);"
        "assert not {'numpy', 'pyglet', 'trimesh', 'PIL'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_show(run, tmp_path):
    pieces = [{"axis": "+x", "voxels": [[0, 0, 0]]}, {"axis": "+y", "voxels": [[2, 0, 0]]}]
    path = write_puzzle(tmp_path / "gate.toml", **GATE)
    assert run("show", path, "--json")[1] == {
        "kind": "interlock",
        "name": "Mine",
        "rules": "fixed",
        "pieces": pieces,
    }
    assert "1.2" in run("show", path)[1]
    shown = run("show", "peg-full", "--json")[1]
    assert (shown["pegs"], shown["board"][0], shown["board"][3]) == (32, "--ooo--", "ooo.ooo")


def test_replay_goes_on_after_a_refusal(run):
    status, result, _err = run("replay", "interlock-3", "3+", "--json", "2++", "1++ undo", "redo")
    assert (status, result["won"], result["offsets"]) == (1, False, [10, 1, 0])
    assert result["moves"][:3] == [
        {"move": "3+", "accepted": False, "blocked_by": [1, 2]},
        {"move": "2++", "accepted": True, "blocked_by": [3]},
        {"move": "1++", "accepted": True, "blocked_by": []},
    ]


def test_replay_of_pegs(run):
    status, result, _err = run("replay", "peg-full", "(4, 2) -> (4, 4)", "--json")
    assert (status, result["pegs"], result["board"][1:4]) == (0, 31, ["--o.o--", "ooo.ooo", "ooooooo"])
    assert "No jump is left, and 26 pegs remain" in run("replay", "peg-full", *SHORTEST_DEAD_END)[1]


@pytest.mark.parametrize(
    "puzzle",
    [*([each] for each in catalogue.IDS), *([each, "--assemble"] for each in SEVEN[:3])],
    ids=" ".join,
)
def test_what_solve_gives_replay_wins(run, puzzle):
    status, found, _err = run("solve", *puzzle, "--json")
    assert (status, found["status"], found["optimal"]) == (0, "solved", True)
    status, result, _err = run("replay", *puzzle, *found["moves"], "--json")
    assert (status, result["won"], result["score"]) == (0, True, len(found["moves"]))
    assert run("hint", *puzzle, *found["moves"], "--json")[1]["status"] == "won"


def test_hints(run):
    assert (
        run("hint", "interlock-3", "1++", "--json")[1].items()
        >= {"status": "move", "move": "2+", "remaining": 3}.items()
    )
    assert set(run("hint", "peg-full", "--json")[1]["winning_jumps"]) == {
        "4,2-4,4",
        "2,4-4,4",
        "6,4-4,4",
        "4,6-4,4",
    }
    status, lost, _err = run("hint", "peg-full", *SHORTEST_DEAD_END, "--json")
    assert (status, lost["status"], lost["winning_jumps"]) == (0, "undo", [])
    statuses = [
        run("hint", "peg-full", *SHORTEST_DEAD_END, *["undo"] * n, "--json")[1]["status"]
        for n in (lost["undo"] - 1, lost["undo"])
    ]
    assert statuses == ["undo", "move"]


def test_no_and_gave_up_have_their_statuses(run, tmp_path):
    locked = write_puzzle(tmp_path / "locked.toml", **LOCKED)
    for command in ("hint", "solve"):
        for arguments, expected in (
            ([locked], (1, "unsolvable")),
            ([write_puzzle(tmp_path / "clash.toml", **CLASH), "--assemble"], (1, "unsolvable")),
            (["peg-french", "--empty", "4,4"], (1, "unsolvable")),
            (["peg-diamond", "--seconds", "1e-9"], (3, "unknown")),
        ):
            status, result, _err = run(command, *arguments, "--json")
            assert (status, result["status"]) == expected
    assert (
        run("analyse", locked, "--json")[1].items()
        >= {"level": None, "par": None, "assembly_par": None}.items()
    )
    assert "Level: 5\nPar: 12\nAssembly par: 12\nHolds together: yes" in run("analyse", "interlock-6")[1]


def test_the_outside_positions_are_reached_and_judged_alike(run):
    answers = outside_data("interlock/answers.json")
    for name, answer in json.loads(answers.read_text()).items():
        for position in answer["positions"]:
            arguments = answers.parent / name, position["moves"], "--json"
            assert run("replay", *arguments)[1]["offsets"] == position["offsets"]
            assert run("hint", *arguments)[1]["remaining"] == position["distance"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show peg-ful", "The nearest is peg-full"),
        ("play nowhere.toml", "nowhere.toml: there is no such file"),
        ("show .", "folder"),
        ("show strongbox", "The nearest is interlock-4"),
        ("replay interlock-3 1+ 1*", '"1*" is not a move'),
        ("replay interlock-3 7+", "from 1 to 3"),
        ("hint peg-full 1+", "4,2-4,4"),
        ("replay peg-full --assemble", "only interlocking"),
        ("replay peg-full --empty 1,1", "(1,1)"),
        ("replay peg-full --empty middle", "such as 4,4"),
        ("replay interlock-3 --empty 4,4", "only peg boards"),
        ("solve peg-full --seconds nan", "--seconds"),
        ("list --lang xx", "choose from en, pt-BR"),
        ("list --colour", "no option --colour"),
        ("lst", "The nearest is list"),
        ("list 1", "too many arguments: 1"),
        ("list --lang", "--lang has a value missing"),
        ("replay", "PUZZLE"),
        ("render interlock-3", "--output"),
        (f"render interlock-3 -o {'a' * 300}/a.png", "no folder"),
        ("render interlock-3 -o a.jpg", ".png or .gif"),
        ("render interlock-3 -o nowhere/a.png", "no folder"),
        ("render interlock-3 -o a.png --size 99999x10", "4096"),
        ("render interlock-3 -o a.png --tilt 91", "--tilt"),
        ("render interlock-3 -o a.png --alone 0", "from 1 to 3"),
        ("render interlock-3 -o a.png --cut w=1", "z=3"),
        ("render peg-full -o a.png --explode 1", "only interlocking"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_words_are_translated_and_json_is_not(run):
    assert "Encruzilhada" in run("list", "--lang", "pt-BR")[1]
    assert "Encruzilhada" in run("--lang", "pt", "list")[1]
    assert "O mais parecido" in run("show", "peg", "--lang", "pt-BR")[2]
    assert "Lista os quebra-cabeças" in run("--lang", "pt-BR", "--help")[1]
    for command in (["list"], ["show", "interlock-3"], ["hint", "peg-after-24"], ["analyse", "interlock-4"]):
        assert run(*command, "--json", "--lang", "pt-BR") == run(*command, "--json")


def test_the_terminal_game_plays_to_the_win_and_is_saved(run, data_dir):
    status, out, _err = run(
        "play", "interlock-3", "--text", typed="3+\nnonsense\n\n1++\n2+\n3++\nundo\nredo\n2++\n"
    )
    assert status == 0
    for line in ("by pieces 1 and 2", "is not a move", "Offsets: [10, 0, 0]", "Solved", "That is par"):
        assert line in out
    before = {path: path.read_bytes() for path in data_dir.rglob("*") if path.is_file()}
    assert run("replay", "interlock-3", "--saved", "--json")[1]["won"]
    assert run("replay", "interlock-3", "--saved", "undo", "--json")[1]["offsets"] == [10, 1, 10]
    assert before == {path: path.read_bytes() for path in data_dir.rglob("*") if path.is_file()}


def test_only_playing_stores_anything(run, data_dir):
    for command in ("show", "replay", "hint", "solve", "analyse"):
        run(command, "interlock-3")
    assert not data_dir.exists()


def test_terminal_hints_give_away_one_thing_at_a_time(run):
    once, twice = (run("play", "interlock-3", "--text", typed="hint\n" * n)[1] for n in (1, 2))
    assert "Try piece 1" in once
    assert "Extract piece 1" not in once
    assert "Extract piece 1" in twice
    assert run("play", "peg-after-24", "--json", typed="hint\n" * 21)[1]["won"]


def test_the_terminal_game_speaks_portuguese(run):
    out = run(
        "play", "peg-full", "--text", "--lang", "pt-BR", typed="4,2-4,4\ndesfazer\najuda\nsair\n4,2-4,4"
    )[1]
    assert out.count("Restam 31 pinos\n") == 1
    assert "desfazer: feito" in out
    assert "Erro comum" in out


def test_switching_after_a_move_is_confirmed(run):
    assert run("play", "interlock-3", "--json", typed="1+\nassemble\nno\n")[1]["offsets"] == [1, 0, 0]
    assert run("play", "interlock-3", "--json", typed="assemble\nyes\n")[1]["offsets"] == [10, 10, 10]


def test_a_puzzle_that_cannot_be_assembled_plays_as_disassembly(run, tmp_path):
    path = write_puzzle(tmp_path / "clash.toml", **CLASH)
    status, result, err = run("play", path, "--assemble", "--json", typed="1--\n2--\n")
    assert (status, result["won"]) == (0, True)
    assert "would overlap" in err
    assert run("replay", path, "--assemble")[0] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize("arguments", [[], ["play", "interlock-3"]])
def test_with_no_display_the_game_goes_on_in_the_terminal(run, monkeypatch, arguments):
    monkeypatch.delenv("DISPLAY", raising=False)
    status, out, err = run(*arguments, typed="1\n1++\n")
    assert status == 0
    assert "no display" in err
    assert "Offsets: [10, 0, 0]" in out


def test_closed_input_ends_the_terminal_game(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["play", "interlock-3", "--text"]) == 0


def test_a_move_can_be_checked_in_the_terminal_without_playing_it(run):
    _status, result, said = run("play", "peg-full", "--json", typed="check 4,2-4,4\ncheck 3,3-4,4\ncheck x\n")
    assert result["pegs"] == 32
    assert "(4,2) jumps over (4,3)" in said
    assert "never diagonally" in said
    assert "is not a move" in said
