"""Peg boards as people type them, and as the game writes them."""

import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings

from burrwood.engine.pegs.grid import SQUARE, TRIANGLE
from burrwood.models import Puzzle, PuzzleError, load
from burrwood.models.formats.toml import puzzle_text
from burrwood.models.kinds.pegs.file import fingerprint_text
from support import ROOT
from support.plain_pegs import small_games, triangle
from support.puzzles import write_puzzle

FIXTURES = ROOT / "tests" / "fixtures" / "pegs"


@pytest.fixture
def read(tmp_path):
    def read(board, **keys):
        return load(write_puzzle(tmp_path / "mine.toml", board=board.split("/"), **keys)).rules

    return read


def test_the_spaced_cross_is_the_standard_game():
    rules = load(FIXTURES / "spaced-cross.toml").rules
    assert fingerprint_text(rules) == fingerprint_text(load("peg-full").rules)


def test_the_staggered_triangle_is_the_triangle():
    assert fingerprint_text(load(FIXTURES / "triangle.toml").rules) == fingerprint_text(triangle(5, (1, 1)))


@pytest.mark.parametrize(
    ("board", "keys", "grid", "rows"),
    [
        ("o o .", {}, SQUARE, "oo."),
        ("o  o  .  o", {}, SQUARE, "oo.o"),
        ("- o -/o o ./- o -", {}, SQUARE, "-o-/oo./-o-"),
        ("o o   ./o o o o", {}, SQUARE, "oo-./oooo"),
        ("o o .//o o o", {}, SQUARE, "oo./ooo"),
        ("  o/  o/  .", {}, SQUARE, "--o/--o/--."),
        ("o-o/o-o/.-.", {}, SQUARE, "o-o/o-o/.-."),
        ("o-o-./o-o-o", {"grid": "square"}, SQUARE, "o-o-./o-o-o"),
        ("o o ./oo", {}, SQUARE, "o-o-./oo---"),
        ("./oo/ooo", {}, SQUARE, ".--/oo-/ooo"),
        ("./o o/o o o", {"grid": "square"}, SQUARE, ".--/oo-/ooo"),
        ("./o o/o o o", {"grid": "Triangle"}, TRIANGLE, ".--/oo-/ooo"),
        ("./oo/ooo", {"grid": "triangle"}, TRIANGLE, ".--/oo-/ooo"),
        ("  ./ oo/ooo", {"grid": "triangle"}, TRIANGLE, ".--/oo-/ooo"),
        (".--/oo-/ooo", {"grid": "triangle"}, TRIANGLE, ".--/oo-/ooo"),
        ("--.--/-o-o-/o-o-o", {}, TRIANGLE, ".--/oo-/ooo"),
        ("    ./  o   o/o   o   o", {}, TRIANGLE, ".--/oo-/ooo"),
        ("o o o/ o o/  .", {}, TRIANGLE, "ooo/-oo/--."),
        (" o o/o . o/ o o", {}, TRIANGLE, "oo-/o.o/-oo"),
        ("oo/o.o/oo", {"grid": "triangle"}, TRIANGLE, "oo-/o.o/-oo"),
        (" ".join("o" * 25 + "."), {}, SQUARE, "o" * 25 + "."),
    ],
)
def test_a_layout_is_read_as_it_is_meant(read, board, keys, grid, rows):
    rules = read(board, **keys)
    assert rules.grid == grid
    assert rules.to_rows(rules.start) == rows.split("/")


@pytest.mark.parametrize(
    ("board", "keys", "cause"),
    [
        ("./o o/o o o", {}, 'line 4: this board could lie on either grid. Add grid = "triangle"'),
        ("o-o-./o-o-o", {}, 'add grid = "square"'),
        (" o o/ o o/o o . o", {}, "the rows do not line up"),
        ("  ./ o o/o o o", {"grid": "square"}, 'for grid = "triangle"'),
        ("oo.", {"grid": "hexagon"}, 'grid must be "square" or "triangle", not "hexagon"'),
        ("oo.", {"finish": ["..o."]}, "line 5: finish must have the same holes as board"),
        ("oo.", {"finish": ["..."]}, "line 5: the board has no peg"),
        ("oo.", {"finish": "3,1"}, "line 5: row 1, column 1: '3' is not a peg"),
        (" ".join("o" * 27), {}, "limit of 26 a side"),
        ("o" * 5000, {}, "limit of 26 a side"),
    ],
)
def test_a_layout_that_is_unclear_is_refused_with_the_remedy(read, board, keys, cause):
    with pytest.raises(PuzzleError) as error:
        read(board, **keys)
    assert cause in str(error.value)


def test_a_finish_may_be_written_in_another_layout_than_its_board(read):
    assert read("  ./ o o/o o o", finish=["o", "..", "..o"]).finish == {(1, 1), (3, 3)}


def test_the_grid_and_the_finish_change_the_fingerprint(read):
    games = [read("oo."), read("oo.", grid="triangle"), read("oo.", finish=["..o"])]
    assert len(set(map(fingerprint_text, games))) == 3


def _written_and_read(rules):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "written.toml"
        path.write_text(puzzle_text(Puzzle("", "peg", "Mine", rules)), "utf-8")
        return load(path).rules


def _facts(rules):
    return rules.holes, rules.start, rules.grid, rules.finish


@settings(max_examples=50)
@given(small_games())
def test_a_written_game_reads_back(game):
    assert _facts(_written_and_read(game.rules)) == _facts(game.rules)


def test_a_triangular_board_with_an_empty_row_reads_back(read):
    rules = read("-o-/---/.oo", grid="triangle")
    assert _written_and_read(rules).holes == {(2, 1), (1, 3), (2, 3), (3, 3)}


def test_whatever_drawing_is_read_is_written_so_as_to_read_the_same(read):
    rng = random.Random(0)
    count = 0
    for _ in range(700):
        marks = rng.choice(["oo.-", "o.----", "o.    ", "o.- "])
        rows = ["".join(rng.choices(marks, k=rng.randint(0, 6))) for _ in range(rng.randint(1, 5))]
        board = "/".join(rows)
        keys = rng.choice([{}, {"grid": "square"}, {"grid": "triangle"}, {"grid": "triangle"}])
        if rng.random() < 0.3:
            keys = keys | {"finish": board.replace(".", "o").split("/")}
        try:
            rules = read(board, **keys)
        except PuzzleError:
            continue
        count += 1
        assert _facts(_written_and_read(rules)) == _facts(rules), (board, keys)
    assert count > 300


def test_the_finish_of_a_triangular_board_may_be_the_number_of_a_hole(read):
    assert read("./oo/ooo", grid="triangle", finish=5).finish == {(2, 3)}
    with pytest.raises(PuzzleError, match="no hole 7, only 1 to 6"):
        read("./oo/ooo", grid="triangle", finish=7)
