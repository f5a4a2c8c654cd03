from dataclasses import replace

import pytest

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Axis
from burrwood.models import PuzzleError, analyse, catalogue, load
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio import starts
from burrwood.models.studio.design import TARGET, Design
from burrwood.models.studio.opening import open_draft
from burrwood.models.studio.puzzles import file_text, puzzle_of
from support.studio import maze_cube

CORNER = frozenset({(0, 0, 0), (1, 0, 0), (0, 1, 0)})
PAIR = Design(pieces=(CORNER, frozenset({(1, 1, 0)})))
BURR = "burr6:240,416,768,928,960,999"


def test_in_a_solid_a_voxel_changes_owner():
    assert PAIR.with_voxels(2, {(1, 0, 0)}).pieces == ({(0, 0, 0), (0, 1, 0)}, {(1, 1, 0), (1, 0, 0)})


def test_loose_pieces_do_not_affect_each_other():
    loose = starts.taken_apart(PAIR).with_voxels(2, {(1, 0, 0)}).without_voxels(2, {(0, 0, 0)})
    assert loose.pieces[0] == CORNER


def test_marks_go_with_their_voxels():
    assert not PAIR.with_locked(CORNER, True).without_piece(1).locked
    loose = starts.taken_apart(PAIR).with_optional(CORNER, True)
    assert not loose.without_voxels(TARGET, CORNER).optional


def test_a_copy_stands_clear_and_keeps_its_axis():
    copied = PAIR.with_fixed_axes(True).with_axis(1, Axis.MINUS_Z).with_copy(1)
    assert copied.pieces[2] == {(3, 0, 0), (4, 0, 0), (3, 1, 0)}
    assert copied.axes[2] is Axis.MINUS_Z


def test_a_mirror_image_never_takes_wood_from_another_piece():
    assert starts.taken_apart(PAIR).with_mirrored(1).pieces[0] == {(0, 0, 0), (1, 0, 0), (1, 1, 0)}
    assert PAIR.with_mirrored(1).pieces == ({(3, 0, 0), (4, 0, 0), (4, 1, 0)}, {(1, 1, 0)})


def test_a_piece_steps_over_what_is_in_its_way():
    assert PAIR.with_moved(2, (-1, 0, 0)) is None
    assert PAIR.with_stepped(2, Axis.MINUS_X).pieces[1] == {(-1, 1, 0)}


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        (PAIR.with_voxels(1, {(limits.GRID_SIDE, 0, 0)}), "32 voxels a side"),
        (replace(PAIR, pieces=(frozenset(),) * (limits.PIECES + 1)), "35 pieces"),
        (replace(PAIR, pieces=(CORNER, CORNER)), "damaged"),
        (replace(PAIR, axes=(Axis.PLUS_X,)), "damaged"),
    ],
)
def test_check_names_the_fault(design, cause):
    with pytest.raises(PuzzleError, match=cause):
        design.check()


@pytest.mark.parametrize("puzzle_id", catalogue.INTERLOCKING)
def test_a_copy_of_a_puzzle_is_the_same_puzzle(puzzle_id):
    original = load(puzzle_id)
    assert fingerprint(puzzle_of(starts.solid_of(original))) == fingerprint(original)


def test_empty_pieces_are_left_out_of_the_puzzle():
    design = PAIR.with_new_piece().with_copy(1).with_fixed_axes(True).with_axis(4, Axis.MINUS_Y)
    assert [piece.axis for piece in puzzle_of(design).rules.pieces][2:] == [Axis.MINUS_Y]


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        (starts.from_shape(CORNER, False), "two pieces"),
        (starts.from_shape(frozenset(), True), "Draw the shape"),
        (PAIR.with_voxels(2, {(5, 5, 5)}), "Piece 2 is in several parts"),
    ],
)
def test_an_unfinished_design_says_what_it_lacks(design, cause):
    with pytest.raises(PuzzleError, match=cause):
        file_text(design)


def test_a_problem_opens_as_loose_pieces_and_is_written_back_whole(tmp_path):
    design = replace(open_draft(DataDir(), BURR).design, name='A "burr" \\ maçã')
    assert design.is_loose
    path = tmp_path / "burr.toml"
    path.write_text(file_text(design), "utf-8")
    assert open_draft(DataDir(), str(path)).design == design
    assert analyse(path).problems[0].highest_level == 5


def test_a_solution_opens_as_a_solid():
    design = open_draft(DataDir(), BURR, solution=2).design
    assert not design.is_loose
    assert analyse(puzzle_of(design)).level == 4


def test_a_model_opens_as_one_piece(tmp_path):
    import trimesh

    trimesh.creation.box((3, 3, 3)).export(tmp_path / "block.stl")
    design = open_draft(DataDir(), str(tmp_path / "block.stl")).design
    assert design.name == "block"
    assert list(design.drawn) == [1]


def test_a_solid_taken_apart_assembles_again():
    assert analyse(puzzle_of(starts.taken_apart(maze_cube()))).level == 4


def test_a_design_is_never_saved_as_a_file_too_large_to_be_read():
    pieces = tuple(
        frozenset({(0, 0, 0), (31, 31, 31), (1, number % 32, number // 32)}) for number in range(35)
    )
    with pytest.raises(PuzzleError, match="too large"):
        file_text(Design("", True, pieces, target=pieces[0]))
