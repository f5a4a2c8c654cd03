"""The see-through view tells the truth about what holds a piece, and shows no more than that."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.sweep import FOR_EVER, Sweep
from burrwood.models import load
from burrwood.viewer.kinds.interlock.inspection import Cut, PieceDrawing, Places
from burrwood.viewer.kinds.interlock.see_through import Mechanism
from burrwood.viewer.kinds.interlock.see_through_caption import caption_lines
from burrwood.viewer.scene.scene import NO_MESH, POSITION
from support.driver import Driver

CELLS = list(product(range(4), range(3), range(3)))
FILLINGS = st.lists(st.integers(0, 4), min_size=len(CELLS), max_size=len(CELLS))
X, Y, Z = range(3)


def mechanism(shapes, axes=None):
    voxels = {piece: np.array(sorted(shape)) for piece, shape in enumerate(shapes, 1)}
    return Mechanism(voxels, {piece: [axes[piece - 1]] if axes else [X, Y, Z] for piece in voxels})


@given(FILLINGS, st.sampled_from([X, Y, Z]), st.sampled_from([1, -1]))
def test_a_stop_agrees_with_the_engine(filling, axis, way):
    shapes = [
        {cell for cell, owner in zip(CELLS, filling, strict=True) if owner == piece} for piece in (1, 2, 3)
    ]
    shapes = [
        shape | {(9 + piece, 9 + piece, 9 + piece)} for piece, shape in enumerate(shapes)
    ]  # none is empty
    sweep = Sweep(shapes)
    rooms = {
        other + 1: sweep.room(sweep.form(0), sweep.form(other), axis, (0, 0, 0))[way < 0] for other in (1, 2)
    }
    least = min(rooms.values())

    stop = mechanism(shapes).stop([1], axis, way)

    assert stop.room == (None if least == FOR_EVER else least)
    assert set(stop.holders) == {piece for piece, room in rooms.items() if room == least != FOR_EVER}
    for piece, cells in stop.holders.items():
        arrived = {tuple(cell + (least + 1) * stop.direction) for cell in shapes[0]}
        assert set(map(tuple, cells)) == arrived & shapes[piece - 1]


def test_a_cavity_and_a_tunnel_are_gaps_and_a_notch_is_not():
    cavity = {(1, 1, 1)}
    tunnel = {(3, 1, 0), (3, 1, 1), (3, 1, 2)}
    notch = {(2, 0, 2)}
    block = set(product(range(5), range(3), range(3))) - cavity - tunnel - notch
    assert set(map(tuple, mechanism([block]).gaps())) == cavity | tunnel


def test_the_chain_leads_through_stuck_pieces_to_one_that_can_move():
    bolt = {(0, 0, 0)}
    clamp = {(-1, 0, 0), (1, 0, 0)}
    key = {(1, -1, 0), (1, 1, 0)}
    lock = mechanism([bolt, clamp, key], [X, Y, Z])
    assert lock.chain_to_movable([1], lock.stops(1)) == [2, 3]
    deadlock = mechanism([bolt, clamp], [X, X])
    assert deadlock.chain_to_movable([1], deadlock.stops(1)) == []


@pytest.fixture
def knot():
    """The Carpenter's Knot, seen through to piece 6."""
    rules = load("interlock-6").rules
    drawing = PieceDrawing(rules.shapes, np.array([piece.axis.value for piece in rules.pieces], dtype=float))
    drawing.inspection.glass = True
    drawing.inspection.piece = 6
    return drawing


ASSEMBLED = Places.upright(np.zeros((6, 3)))


def caption(drawing, places):
    return [text for _colour, text in caption_lines(drawing.see_through(places), drawing.axes[5])]


def test_only_the_piece_and_its_holders_stay_wood(knot):
    batches = knot.scene(ASSEMBLED, 0).batches
    assert [piece for piece, batch in enumerate(batches, 1) if batch.shape is not NO_MESH] == [3, 4, 6]
    assert batches[5].shape is knot.piece_models[5].shape
    assert np.ptp(batches[3].shape.box_corners, axis=0).round().tolist() == [1, 1, 1]


def test_each_holder_and_the_piece_that_can_move_has_a_badge_that_wood_cannot_hide(knot):
    drawn = knot.scene(ASSEMBLED, 0).marks
    badges = drawn[drawn["number"] > 0]
    assert badges["number"].tolist() == [3, 4, 3]
    assert (badges["hidden"] == 1).all()


def test_no_grid_line_sticks_out_of_a_cut(knot):
    knot.inspection.glass = False
    knot.inspection.grid = True
    knot.inspection.saw(X, int(knot.piece_models[0].centre[X].round()), 1)
    scene = knot.scene(ASSEMBLED, 0)
    wood = max(batch.shape.box_corners[:, X].max() for batch in scene.batches if batch.shape is not NO_MESH)
    assert scene.marks["end"][:, X].max() == pytest.approx(wood)


def test_the_caption_says_why_and_what_can_move(knot):
    assert caption(knot, ASSEMBLED) == [
        "Toward +: held by piece 3.",
        "Toward −: held by piece 4.",
        "Piece 3 holds it and can move.",
        "Pale blue blocks are hidden gaps.",
    ]


def test_moving_the_piece_that_it_names_gives_room(knot):
    places = ASSEMBLED.shifted(-knot.axes * (np.arange(6) == 2)[:, None])
    assert caption(knot, places)[0].startswith("Toward +: room for")


@pytest.mark.parametrize("lift", [0.3, 0.5, 1.7])
def test_lifting_the_whole_puzzle_lifts_the_gaps_and_changes_nothing_else(knot, lift):
    expected = caption(knot, ASSEMBLED)
    gaps = knot.scene(ASSEMBLED, 0).ghosts[0]
    lifted = ASSEMBLED.shifted(np.array([0, 0, lift]))
    assert caption(knot, lifted) == expected
    rise = knot.scene(lifted, 0).ghosts[0].placements - gaps.placements
    assert rise[0, :, 3].tolist() == pytest.approx([0, 0, lift])


def test_the_saw_cuts_the_holders_and_the_ghosts_too(knot):
    middle = int(knot.piece_models[5].centre[Z].round())
    knot.inspection.cut = Cut(Z, middle, 1)
    scene = knot.scene(ASSEMBLED, 0)
    shapes = [each.shape for each in (*scene.batches, *scene.ghosts) if each.shape is not NO_MESH]
    assert max(shape.fine.vertices[:, POSITION][:, Z].max() for shape in shapes) < middle


def test_a_piece_that_is_out_is_left_as_it_is(knot):
    knot.inspection.spread = 1
    knot.inspection.cut = Cut(Z, 0, 1)
    batch = knot.scene(ASSEMBLED._replace(in_core=np.arange(6) > 0), 0).batches[0]
    assert batch.shape is knot.piece_models[0].shape
    assert not batch.placements[0, :, 3].any()


def test_the_window_captions_the_selected_piece_until_the_view_is_closed():
    driver = Driver("interlock-6").keys("6", "g")
    assert "Piece 3 holds it and can move." in driver.words
    assert "held by" not in driver.keys("g").words
