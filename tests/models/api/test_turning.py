import gzip

import pytest

from burrwood.engine import Game
from burrwood.models import PuzzleError, analyse, export, hint, load, solve
from support import ROOT

LATCHKEY = ROOT / "tests" / "fixtures" / "turning" / "latchkey.toml"


def test_a_locked_file_says_that_turns_free_it():
    facts = analyse(LATCHKEY).as_json()
    assert facts.items() >= {"comes_apart": False, "play_needed": 0, "hand_level": 4}.items()
    facts = analyse(LATCHKEY, turns=True).as_json()
    assert facts.items() >= {"comes_apart": True, "level": 4, "turns": 1}.items()
    assert "play_needed" not in facts


def test_solve_and_hint_take_the_options():
    assert solve(LATCHKEY).status == "unsolvable"
    game = Game(load(LATCHKEY))
    game.play("1:y-")
    assert hint(game, turns=True).remaining == 3
    assert len(solve(load(LATCHKEY), play=0.05).moves) <= 4


@pytest.mark.parametrize("play", [None, 0.125])
def test_a_puzzle_under_turns_has_an_id_and_a_file_that_bring_it_back(play, tmp_path):
    puzzle = load("acorn", turns=True, play=play)
    export(puzzle, tmp_path / "copy.toml")
    assert puzzle.id != "acorn"
    assert load(puzzle.id).rules.play == load(tmp_path / "copy.toml").rules.play == (play or 0)


@pytest.mark.parametrize("stored_as", ["solutions>", "solutionsWithRotations>", "nothing>"])
def test_a_problem_is_counted_with_turns_only_when_asked(stored_as, tmp_path):
    path = tmp_path / "twist.xmpuzzle"
    export("turn-taking-turns", path)
    path.write_text(gzip.decompress(path.read_bytes()).decode().replace("solutions>", stored_as))
    by_slides = analyse(path)
    assert (by_slides.problems[0].solutions, by_slides.play_needed) == (0, 0)
    with_turns = analyse(path, turns=True)
    assert (with_turns.problems[0].solutions, with_turns.level, with_turns.turns) == (1, 7, 2)
    assert solve(path, turns=True).status == "solved"


@pytest.mark.parametrize(
    ("puzzle", "play", "cause"),
    [("peg-full", 0, "interlocking"), ("acorn", 0.31, "0 to 0.3"), ("acorn", float("nan"), "0 to 0.3")],
)
def test_bad_options(puzzle, play, cause):
    with pytest.raises(PuzzleError, match=cause):
        load(puzzle, play=play)
