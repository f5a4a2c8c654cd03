import numpy as np
import pytest

from burrwood.models import Puzzle, PuzzleError, load
from burrwood.models.api.generating import NoPuzzleFound, generate
from burrwood.models.kinds.registry import fingerprint


def test_the_result_is_a_puzzle_with_the_json_keys_as_attributes():
    puzzle = generate(shape="cube4", pieces=np.int64(3), rules="free", level=3, seed=1)
    data = puzzle.as_json()
    assert isinstance(puzzle, Puzzle)
    assert data.pop("rules") == "free"
    assert data == {key: getattr(puzzle, key) for key in data}
    assert data.items() >= {"file": None, "pieces": 3, "level": 3, "hand_level": 3, "solutions": 1}.items()


def test_a_puzzle_that_is_written_is_the_one_that_loads(tmp_path):
    puzzle = generate("cube4", 3, level=2, output=tmp_path / "new.toml")
    loaded = load(puzzle.file)
    assert loaded.id == puzzle.id
    assert fingerprint(loaded) == fingerprint(puzzle)


def test_with_no_time_the_error_holds_the_seed():
    with pytest.raises(NoPuzzleFound) as caught:
        generate("cube4", 3, seconds=1e-9, seed=7)
    assert caught.value.seed == 7


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pieces": None}, "give a shape and a number of pieces"),
        ({"pieces": 4.0}, '"pieces" must be a whole number'),
        ({"level": "5"}, '"level" must be a whole number'),
        ({"difficulty": 2}, "gentle, easy"),
        ({"seconds": 0}, "more than 0 seconds"),
    ],
)
def test_a_slip_in_an_argument_is_explained(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        generate(**{"shape": "cube4", "pieces": 4} | options)
