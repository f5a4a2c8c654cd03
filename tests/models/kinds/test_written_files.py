"""An interlocking puzzle that is written to a file reads back as the same puzzle."""

import random

import pytest

from burrwood.engine.interlock.voxels import AXES, shifted
from burrwood.models import PuzzleError, load
from burrwood.models.formats.toml import puzzle_text
from support.puzzles import write_puzzle


@pytest.mark.parametrize("is_free", [False, True])
def test_any_layers_read_back_with_their_empty_rows_and_layers(tmp_path, is_free):
    rng = random.Random(0)
    count = 0
    for _ in range(150):
        cells = [(x, y, z) for x in range(4) for y in range(4) for z in range(4)]
        marks = {}
        for mark, (x, y, z) in zip("123", rng.sample(cells, 3), strict=True):
            marks |= {(x + step, y, z): mark for step in range(rng.randint(1, 2))}
        layers = [["".join(marks.get((x, y, z), ".") for x in range(5)) for y in range(4)] for z in range(4)]
        keys = {"rules": "free"} if is_free else {"axes": rng.choices(list(AXES), k=3)}
        try:
            puzzle = load(write_puzzle(tmp_path / "typed.toml", layers=layers, **keys))
        except PuzzleError:  # One piece has covered another.
            continue
        count += 1
        (tmp_path / "written.toml").write_text(puzzle_text(puzzle), "utf-8")
        again = load(tmp_path / "written.toml").rules
        corner = [min(each) for each in zip(*marks, strict=True)]  # Empty margins are not written.
        assert [shifted(shape, corner) for shape in again.shapes] == list(puzzle.rules.shapes)
        assert is_free or [str(piece.axis) for piece in again.pieces] == keys["axes"]
    assert count > 100
