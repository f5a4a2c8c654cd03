"""The see-through view shows the last refusal, and no more than that."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.free.rules import FreeMoves, Shift
from burrwood.engine.interlock.orientations import ROTATIONS, Placement
from burrwood.engine.interlock.voxels import HOME, Axis
from burrwood.models import load
from burrwood.viewer.kinds.interlock.inspection import Cut, PieceDrawing, Places
from burrwood.viewer.kinds.interlock.see_through_drawing import SeeThrough
from burrwood.viewer.scene.camera import Angles
from burrwood.viewer.scene.scene import NO_MESH, POSITION, unit
from support.driver import Driver
from support.puzzles import scattered_pieces

X, Y, Z = range(3)
ASSEMBLED = Places.upright(np.zeros((6, 3)))


def wooden(scene):
    return [piece for piece, batch in enumerate(scene.batches, 1) if batch.shape is not NO_MESH]


def badges(scene):
    return sorted(scene.marks["number"][scene.marks["number"] > 0].tolist())


@given(st.integers())
def test_each_blocker_has_a_tooth_of_its_own_wood_that_a_mover_runs_into(seed):
    rng = random.Random(seed)
    solids = [piece.voxels for piece in scattered_pieces(rng, 4, 4)]
    turns = [Placement(HOME, rng.randrange(ROTATIONS)) for _ in solids]
    rules = FreeMoves([turn.inverse().voxels(solid) for turn, solid in zip(turns, solids, strict=True)])
    state = rules.start._replace(placements=tuple(turns))
    movers = tuple(range(1, rng.randint(2, 3)))
    for axis in Axis:
        if block := rules.apply(state, Shift(movers, axis))[1].obstacle:
            teeth = SeeThrough(block, unit(np.array([rng.gauss() for _ in range(3)]))).teeth
            assert sorted(teeth) == list(block.blockers)
            moving = frozenset().union(*map(block.voxels, movers))
            for piece, tooth in teeth.items():
                cells = set(map(tuple, tooth.cells.tolist()))
                assert cells <= rules.shapes[piece - 1]
                assert {
                    axis.shift(voxel, -1) for voxel in block.placements[piece - 1].voxels(cells)
                } <= moving


def test_a_mover_turns_clear_only_while_it_would_hide_the_tooth():
    wall = {(0, y, z) for y in range(5) for z in range(5)}
    rules = FreeMoves([wall, {(1, 2, 2)}])
    view = SeeThrough(rules.apply(rules.start, "1:x+")[1].obstacle, np.array([1.0, 0, 0]))
    assert list(view.lumps) == [2]
    view.look_from(np.array([-1.0, 0, 0]))
    assert view.clear_movers == {1}
    assert view.lumps[1].cells.tolist() == [[0, 2, 2]]


@pytest.fixture
def knot():
    """The Carpenter's Knot, seen through to what stops piece 6 on its way to +."""
    rules = load("interlock-6").rules
    drawing = PieceDrawing(rules.shapes, np.array([piece.axis.value for piece in rules.pieces], dtype=float))
    drawing.inspection.glass = True
    block = rules.apply(rules.start, "6+")[1].obstacle
    drawing.inspection.refusal = SeeThrough(block, -Angles(-60, 25).basis[2])
    return drawing


def test_only_the_piece_and_the_tooth_in_its_way_stay_wood(knot):
    scene = knot.scene(ASSEMBLED, 0)
    assert wooden(scene) == [3, 6]
    assert scene.batches[5].shape is knot.piece_models[5].shape
    assert sorted(np.ptp(scene.batches[2].shape.box_corners, axis=0).round()) == [1, 1, 2]
    assert badges(scene) == [3]


def test_no_grid_line_sticks_out_of_a_cut(knot):
    knot.inspection.glass = False
    knot.inspection.grid = True
    knot.inspection.saw(X, int(knot.piece_models[0].centre[X].round()), 1)
    scene = knot.scene(ASSEMBLED, 0)
    wood = max(batch.shape.box_corners[:, X].max() for batch in scene.batches if batch.shape is not NO_MESH)
    assert scene.marks["end"][:, X].max() == pytest.approx(wood)


def test_the_saw_cuts_the_tooth_and_the_ghosts_too(knot):
    height = int(knot.inspection.refusal.teeth[3].cells[:, Z].max()) + 1
    knot.inspection.cut = Cut(Z, height, 1)
    scene = knot.scene(ASSEMBLED, 0)
    shapes = [each.shape for each in (*scene.batches, *scene.ghosts) if each.shape is not NO_MESH]
    assert max(shape.fine.vertices[:, POSITION][:, Z].max() for shape in shapes) < height - 0.1


def test_a_piece_that_is_out_is_left_as_it_is(knot):
    knot.inspection.spread = 1
    knot.inspection.cut = Cut(Z, 0, 1)
    batch = knot.scene(ASSEMBLED._replace(in_core=np.arange(6) > 0), 0).batches[0]
    assert batch.shape is knot.piece_models[0].shape
    assert not batch.placements[0, :, 3].any()


def test_the_window_shows_only_the_direction_last_tried():
    driver = Driver("interlock-6").keys("6", "g")
    assert "Try to slide a piece" in driver.words
    assert wooden(driver.screen.shot()[0]) == [6]
    for move, blocker in ("6+", 3), ("6-", 4):
        driver.context.act(move)
        assert "edged in orange" in driver.words
        assert wooden(driver.screen.shot()[0]) == [blocker, 6]
    assert "edged in orange" not in driver.keys("g").words


def test_turning_the_view_on_explains_the_refusal_that_is_on_the_screen():
    driver = Driver("hand-half-and-half")
    block = driver.context.act("2,4:x+").obstacle
    said = driver.context.remark.text
    assert said in driver.keys("g").words
    assert badges(driver.screen.shot()[0]) == list(block.blockers)
