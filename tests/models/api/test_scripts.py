"""What a script or a notebook does with puzzles and problems in memory."""

import io
from itertools import product

import numpy as np
import pytest
from PIL import Image

from burrwood.models import (
    PuzzleError,
    analyse,
    export,
    from_voxels,
    generate,
    load,
    make_harder,
    problem_from_voxels,
    solve,
)

CORNER = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
SLAB = list(product(range(-3, 0), range(2), [5]))


def test_a_puzzle_is_made_again_from_its_voxels():
    puzzle = load("interlock-6")
    assert list(from_voxels(puzzle.voxels).rules.shapes) == list(puzzle.rules.shapes)
    assert load("peg-full").voxels == []


@pytest.mark.parametrize("name", ["out.toml", "out.xmpuzzle"])
def test_a_problem_in_memory_is_counted_loaded_and_exported(tmp_path, name):
    problem = problem_from_voxels([CORNER, np.array(CORNER) + 7], SLAB)
    assert analyse(problem).problems[0].solutions == 1
    assert sorted(cell for piece in load(problem).voxels for cell in piece) == SLAB
    assert solve(problem).status == "solved"
    written = export(problem, tmp_path / name).file
    assert analyse(written).problems[0].solutions == 1
    assert len(load(written).voxels) == 2


def test_optional_cells_may_be_in_the_target_or_beside_it():
    spare = [(0, 0, 5), (0, 1, 5)]
    beside, within = (problem_from_voxels([CORNER] * 2, target, spare) for target in (SLAB, SLAB + spare))
    assert analyse(beside).problems[0].assemblies == analyse(within).problems[0].assemblies == 1


@pytest.mark.parametrize("puzzle_id", ["interlock-6", "peg-full"])
def test_a_notebook_gets_a_picture(puzzle_id):
    picture = Image.open(io.BytesIO(load(puzzle_id)._repr_png_()))
    assert picture.getpixel((0, 0))[3] == 0
    assert picture.getpixel((picture.width // 2, picture.height // 2))[3] == 255


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda puzzle: generate(shape=puzzle), "use make_harder"),
        (lambda puzzle: generate(shape=puzzle.voxels, pieces=3), "shape takes"),
        (lambda puzzle: analyse(puzzle.voxels), "not a list; from_voxels"),
        (lambda puzzle: from_voxels(puzzle), "a puzzle's voxels"),
        (lambda puzzle: export("out.toml", puzzle), "the puzzle first"),
        (lambda puzzle: problem_from_voxels(puzzle.voxels, puzzle), "target must be a list of cells"),
        (lambda puzzle: problem_from_voxels(puzzle.voxels, SLAB, counts=[(2, 1)] * 3), "counts must"),
        (lambda _puzzle: make_harder("peg-full"), "Only interlocking"),
    ],
)
def test_a_slip_explains_itself(slip, advice):
    with pytest.raises(PuzzleError, match=advice):
        slip(load(load("interlock-3")))
