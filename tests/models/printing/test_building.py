"""Pieces that no slides put together: they are refused whole, and with joints one is glued round the rest."""

import random
from itertools import product

import pytest
from pypdf import PdfReader

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Axis
from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, export, load
from burrwood.models.printing.building import plan_build
from support import ROOT, outside_data
from support.building import check_steps
from support.kits import check_kit

RINGS = ROOT / "tests" / "fixtures" / "linked-rings.toml"
CUBE = set(product(range(3), repeat=3))
CAGED = Puzzle("mine", "interlock", "Caged", FreeMoves([CUBE - {(1, 1, 1)}, {(1, 1, 1)}]))


@pytest.mark.parametrize("name", ["kit.3mf", "kit"])
def test_whole_pieces_that_cannot_be_put_together_are_written_only_if_asked_for(tmp_path, name):
    with pytest.raises(PuzzleError, match=r"No slides put pieces 1 and 2 together.*--joints"):
        export(RINGS, tmp_path / name)
    assert not (tmp_path / name).exists()
    result = export(RINGS, tmp_path / name, allow_locked=True)
    assert len(result.parts) == 2
    assert "cannot be built" in result.warnings[0]


def test_a_kit_that_there_was_no_time_to_check_says_so(tmp_path):
    assert "not time to find out" in export(RINGS, tmp_path / "kit.3mf", seconds=0).warnings[0]


def test_a_model_to_look_at_needs_no_cut(tmp_path):
    assert export(RINGS, tmp_path / "rings.glb").animated_moves == 0


@pytest.mark.parametrize("name", ["rings", "caged", "cube in cage"])
def test_one_piece_is_glued_round_the_others_and_the_booklet_shows_when(tmp_path, name):
    if name == "cube in cage":
        puzzle = load(outside_data("xmpuzzle/burrtools/CubeInCage.xmpuzzle"))
    else:
        puzzle = load(RINGS) if name == "rings" else CAGED
    check_steps(puzzle.rules.shapes, plan_build(puzzle.rules.shapes, Budget()).steps)
    kit = check_kit(puzzle, tmp_path)
    *others, closing = kit.joints
    assert closing["around"]
    assert not any(joint["around"] for joint in others)
    assert kit.warnings[0].startswith(f"Do not glue joint {closing['mark']} ")
    booklet = export(puzzle, tmp_path / "kit.pdf")
    words = " ".join(" ".join(page.extract_text() for page in PdfReader(booklet.file).pages).split())
    assert not booklet.warnings
    assert f"Leave joint {closing['mark']} open." in words
    assert f"Close piece {closing['piece']}: push part {closing['mark']} " in words
    assert "this piece round others" in words


def tangle(seed, side=5, count=3):
    """Return pieces that have grown through each other like roots, until they fill a cube."""
    chance = random.Random(seed)
    free = set(product(range(side), repeat=3))
    pieces = [[voxel] for voxel in chance.sample(sorted(free), count)]
    free -= {piece[0] for piece in pieces}
    while free:
        for piece in pieces:
            beside = (sorted(free & {axis.shift(voxel, 1) for axis in Axis}) for voxel in reversed(piece))
            if choices := next(filter(None, beside), None):
                piece.append(chance.choice(choices))
                free.remove(piece[-1])
    return list(map(frozenset, pieces))


@pytest.mark.parametrize("seed", range(4))
def test_tangled_pieces_get_as_many_lids_as_they_need(tmp_path, seed):
    shapes = tangle(seed, side=4)
    plan = plan_build(shapes, Budget())
    assert plan.lids
    check_steps(shapes, plan.steps)
    check_kit(Puzzle("mine", "interlock", "Tangle", FreeMoves(shapes)), tmp_path)
