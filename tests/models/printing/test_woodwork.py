"""Notched sticks, inches, and what the booklet says to a woodworker."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.orientations import MATRICES, ROTATIONS, rotated
from burrwood.engine.interlock.stock import is_sawn_along, stock_of
from burrwood.engine.interlock.voxels import Axis, bounds, detached
from burrwood.models import Puzzle, PuzzleError, export, load
from burrwood.models.printing.booklet.pages import Booklet, Box
from burrwood.models.printing.booklet.pictures import VIEW, Body, Picture
from burrwood.models.printing.building import Slide, step_that_resumes
from burrwood.models.printing.cutting.notches import as_stick, voxels_of
from burrwood.models.printing.sizes import Sizes, parse_inches
from support.booklets import read

BAR = frozenset(product(range(8), range(2), range(2)))
BURR = "burr6:1,256,824,928,975,1024"


@given(
    st.sets(st.sampled_from(sorted(v for v in BAR if 1 < v[0] < 6)), max_size=10),
    st.integers(0, ROTATIONS - 1),
)
def test_the_notches_leave_exactly_the_piece_whichever_way_it_lies(removed, turn):
    piece = BAR - removed
    stick = as_stick(frozenset(rotated(MATRICES[turn], piece)))
    assert stick == as_stick(piece)
    if detached(piece):
        assert stick is None
        return
    assert stock_of(stick.voxels).difference(*map(voxels_of, stick.notches)) == stick.voxels
    assert all(notch.is_sawn for notch in stick.notches) == is_sawn_along(piece, 0)
    assert all(notch.width == 2 for notch in stick.notches if notch.is_sawn)
    turns = [frozenset(rotated(matrix, stick.voxels)) for matrix in MATRICES[:ROTATIONS]]
    assert any({tuple(np.subtract(v, bounds(each)[0])) for v in each} == piece for each in turns)


def test_a_frame_and_a_bar_with_a_closed_hollow_are_glued():
    assert (
        as_stick(set(product(range(6), range(6), [0])) - set(product(range(1, 5), range(1, 5), [0]))) is None
    )
    assert as_stick(set(product(range(6), range(3), range(3))) - {(2, 1, 1)}) is None


def test_a_six_piece_burr_is_six_sticks_measured_in_inches(tmp_path):
    words = read(export(BURR, tmp_path / "a.pdf", voxel_in="3/8"))[1]
    assert "The whole puzzle takes 6 sticks. 6 × 2 1/4 × 3/4 × 3/4 in" in words
    assert "1 Top face 3/8 in 1 7/8 in 3/8 in Right across Saw" in words
    assert " mm" not in words
    assert "block" not in words


@pytest.mark.parametrize(
    "text", ["1 1/8", "1-1/8", "9/8", '1 1/8"', "1⅛ in", "1 ⅛″", "1,125 pol", " 1.125 ", 1.125]
)
def test_inches_are_read_as_people_write_them(text):
    assert Sizes(parse_inches(text), in_inches=True).text(parse_inches(text)) == "1 1/8 in"


@pytest.mark.parametrize("text", ["", "1/0", "3/4 mm", "-1", "1 1", "nan", "1/2/3", "2'"])
def test_what_is_not_inches_is_refused(text):
    with pytest.raises(PuzzleError, match="inches"):
        parse_inches(text)


def test_a_length_is_given_in_one_unit(tmp_path):
    with pytest.raises(PuzzleError, match="not both"):
        export(BURR, tmp_path / "a.pdf", voxel_in=1, voxel_mm=10)


def test_plans_for_wood_are_a_choice_and_off_for_a_figure(tmp_path):
    ball = {(x, y, z) for x, y, z in product(range(-4, 5), repeat=3) if x * x + y * y + z * z <= 17}
    halves = FreeMoves([{v for v in ball if v[2] < 0}, {v for v in ball if v[2] >= 0}])

    def has_plans(puzzle, **options):
        return "Plans for wood" in read(export(puzzle, tmp_path / "a.pdf", force=True, **options))[1]

    figure = Puzzle("mine", "interlock", "Ball", halves)
    assert not has_plans(figure)
    assert has_plans(figure, wood=True)
    assert not has_plans("interlock-3", wood=False)


def test_the_cover_has_the_comment_and_a_long_one_is_whole_at_the_end(tmp_path):
    comment = "Designed by <A. Maker>\n" + "".join(f"Line {number}.\n" for number in range(90))
    puzzle = replace(load("interlock-3"), id="mine", comment=comment)
    reader, words = read(export(puzzle, tmp_path / "a.pdf"))
    assert "Designed by <A. Maker>" in reader.pages[0].extract_text()
    assert "The designer's comment (continued)" in reader.pages[-1].extract_text()
    assert all(f"Line {number}." in words for number in range(90))


def test_pieces_are_set_aside_while_others_are_joined():
    steps = [Slide(dict.fromkeys(pieces), (), Axis.PLUS_X, 1, True) for pieces in ("12", "12", "34", "1234")]
    assert [step_that_resumes(steps, number) for number in (1, 2, 3, 4)] == [None, 4, None, None]


@pytest.mark.parametrize("way", Axis)
def test_badges_and_arrows_keep_off_the_moving_piece(way):
    drawn = []

    class Recording(Booklet):
        def badge(self, text, at, is_dark=False):
            drawn.append(at)

        def arrow(self, tail, tip):
            drawn.extend(np.linspace(tail, tip, 8))

    shapes = load("interlock-3").rules.shapes
    bodies = [Body(shape, (0.5, 0.5, 0.5), str(n), n == 0) for n, shape in enumerate(shapes)]
    picture = Picture(Recording("a"), Box(20, 20, 130, 110), bodies)
    picture.label_move(way, Box(0, 0, 170, 150))
    faces = picture.on_page(VIEW.faces([shapes[0]]).corners)
    sides = np.roll(faces, -1, axis=1) - faces
    assert len(drawn) > 8
    for point in drawn:
        to_point = point - faces
        turns = np.sign(sides[..., 0] * to_point[..., 1] - sides[..., 1] * to_point[..., 0])
        assert (np.abs(turns.sum(axis=1)) < 4).all()
