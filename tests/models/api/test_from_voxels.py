import numpy as np
import pytest

import burrwood.models
from burrwood.models import PuzzleError, analyse, export, from_voxels, load, solve
from burrwood.models.kinds.registry import fingerprint

CUBE = [(0, 0, 0)]


@pytest.mark.parametrize(
    "as_given", [sorted, lambda cells: np.array(sorted(cells)), lambda cells: np.array(sorted(cells), float)]
)
def test_lists_and_arrays_build_the_same_puzzle_as_its_file(as_given):
    knot = load("interlock-6")
    pieces = knot.rules.pieces
    built = from_voxels([as_given(piece.voxels) for piece in pieces], [str(piece.axis) for piece in pieces])
    assert fingerprint(built) == fingerprint(knot)


def test_a_built_puzzle_is_solved_analysed_and_exported_wherever_it_lies(tmp_path):
    shapes = [[(x - 50, y + 7, z - 3) for x, y, z in shape] for shape in load("interlock-3").rules.shapes]
    puzzle = from_voxels(shapes, name="Moved")
    assert solve(puzzle).status == "solved"
    export(puzzle, tmp_path / "moved.toml")
    again = load(tmp_path / "moved.toml")
    assert again.name == "Moved"
    assert analyse(again).level == analyse(puzzle).level


@pytest.mark.parametrize(
    ("pieces", "axes", "told"),
    [
        ([], None, "from 1 to 35 pieces"),
        ([CUBE, []], None, "piece 2 has no cells"),
        (CUBE, None, "piece 1 must be a list of cells"),
        ([[(0, 0)]], None, "three whole numbers"),
        ([[(0, 0, 0.5)]], None, "three whole numbers"),
        ([["123"]], None, "three whole numbers"),
        ([np.ones((3, 3, 3), bool)], None, "three whole numbers"),
        ([np.ones((3, 3), bool)], None, "three whole numbers"),
        ([[(0, 0, 0), (2, 0, 0)]], None, "more than one part"),
        ([CUBE, CUBE], None, r"pieces 1 and 2 share the cell \(0, 0, 0\)"),
        ([CUBE, [(32, 0, 0)]], None, "limit of 32 voxels"),
        ([CUBE], ["up"], '"up" is not an axis'),
        ([CUBE], ["x", "y"], "differ in number"),
    ],
)
def test_a_mistake_is_explained(pieces, axes, told):
    with pytest.raises(PuzzleError, match=told):
        from_voxels(pieces, axes)


def test_every_public_name_is_there_and_documented():
    for name in burrwood.models.__all__:
        assert getattr(burrwood.models, name).__doc__, name
    assert not hasattr(burrwood.models, "no_such_name")
