from dataclasses import replace

import pytest

from burrwood.models import PuzzleError, catalogue, load
from support.puzzles import GATE, write_puzzle


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("burr.puz", b"PIECE 2,2,6\n", "Puzzle Solver 3D file. Import it into BurrTools"),
        ("burr.scad", b"$burr_scale = 17;\nburr_plate([]);\n", "puzzlecad program"),
        ("burr.JSON", b"[1, 2]", "seems to be JSON"),
        ("burr.toml", b'{\n "kind": "peg"}', "seems to be JSON"),
        ("bunny.obj", b"v 0 0 0\n", "3D model.*generate --shape"),
        ("bunny.stl", b"\0" * 2_000_000, "3D model"),
        ("bunny", b"solid bunny\nendsolid\n", "3D model"),
        ("puzzles.zip", b"PK\x03\x04", "Unpack it"),
        ("burr.png", b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        ("mine.json", b'format = 1\nkind = "peg"\n', 'the key "board" is missing'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_named_with_what_to_do(tmp_path, name, content, told):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PuzzleError, match=told):
        load(tmp_path / name)


def test_a_puzzle_file_opens_whatever_its_name_ends_in(tmp_path):
    assert load(write_puzzle(tmp_path / "mine.json", **GATE)).kind == "interlock"


def test_a_tilde_means_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    assert load("~/mine.toml").id == load(path).id


def test_loading_writes_nothing(tmp_path, data_dir):
    for puzzle in ("interlock-3", "daily-peg", write_puzzle(tmp_path / "mine.toml", **GATE)):
        load(puzzle)
    assert not data_dir.exists()


@pytest.mark.parametrize(
    ("file", "collection", "name", "title"),
    [
        ("SwanBurr.xmpuzzle", "SwanBurr", "Problem", "Swan Burr"),
        ("SwanBurr.xmpuzzle", "", "SwanBurr", "Swan Burr"),
        ("Swan_Burr.xmpuzzle#2", "Swan_Burr", "swan burr", "Swan Burr"),
        ("TwoSwans.xmpuzzle#2", "TwoSwans", "McCoy", "Two Swans: McCoy"),
        ("mine.toml", "", "SwanBurr_2", "SwanBurr_2"),
    ],
)
def test_an_imported_puzzle_gets_a_readable_title(file, collection, name, title):
    puzzle = replace(load("interlock-3"), id=file, collection=collection, name=name)
    assert catalogue.title(puzzle) == title
