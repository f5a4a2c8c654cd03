import json
import random
from itertools import combinations

import numpy as np
import pytest

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import shifted
from burrwood.models import load
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.viewer.cli.main import main
from burrwood.viewer.kinds.registry import presenter_for
from support import looking
from support.driver import Driver
from support.puzzles import solution, write_puzzle

# Two blocks in a trough with a wall at each end. A gap lies between them, and another beyond the second.
TROUGH = [["1111111"], ["12.3..1"]]


@pytest.fixture
def trough(tmp_path):
    return Driver(write_puzzle(tmp_path / "trough.toml", rules="free", layers=TROUGH))


@pytest.fixture
def knot(tmp_path):
    return write_puzzle(
        tmp_path / "knot.toml", rules="free", layers=layers_of(load("interlock-6").rules.shapes)
    )


def pull(driver, piece, way, let_go=True):
    start, point = looking.piece_hold(driver.settle().app, piece)
    return driver.drag(start, driver.context.camera.view.project(np.add(point, way)).tolist(), let_go)


def played(driver):
    return list(map(str, driver.game.moves))


@pytest.mark.parametrize(("way", "move"), [((1, 0, 0), "2:x+"), ((0, -2, 0), "2:y--"), ((0, 0, 2), "2:z++")])
def test_the_pointer_chooses_the_axis(trough, way, move):
    assert played(pull(trough, 2, way)) == [move]


def test_a_drag_pushes_what_it_meets_and_stops_when_nothing_would_stay(trough):
    pull(trough, 2, (9, 0, 0), let_go=False)
    assert trough.context.motion.pose[:, 0].tolist() == [0, 3, 2] and not trough.game.can_undo
    assert "blocked by piece 1" in trough.words


def test_a_drag_that_pushes_is_a_move_for_each_set(trough):
    assert played(pull(trough, 2, (2.2, 0, 0))) == ["2:x+", "2,3:x+"]
    assert (trough.settle().context.motion.pose == trough.context.presenter.pose(trough.game.states)).all()


def test_keys_alone_pick_a_group_set_it_down_and_take_it_apart_there(trough):
    trough.keys("2", "enter", "3", "enter", "space", "space", "e")
    assert played(trough) == ["2,3:z++"] and not trough.game.won
    assert "Solved" in trough.keys("3", "e").words


def test_buttons_alone_put_it_together(trough):
    trough.press("assembly").press("piece 1").press("bring")
    for piece in (3, 2):
        trough.press(f"piece {piece}").press("axis z").press("step -").press("insert")
    assert trough.game.won and "whole again" in trough.words


def test_a_piece_dragged_off_the_table_comes_in_from_that_side(trough):
    trough.press("assembly").keys("1", "i")
    assert played(pull(trough, 2, (3, 0, 0)))[-1] == "2:x+3"
    assert trough.game.state.positions[1] == (-3, 0, 0)


@pytest.mark.parametrize("mode", [[], ["b"]])
def test_show_me_wins_and_the_save_resumes(knot, mode):
    driver = Driver(knot).keys(*mode).settle().keys("shift+h").settle()
    assert driver.game.won and Driver(knot).game.states == driver.game.states


@pytest.mark.parametrize("assembling", [False, True])
def test_what_is_set_down_rests_on_the_table_clear_of_everything(knot, assembling):
    rules = FreeMoves(load(knot).rules.shapes, assembling=assembling)
    game, presenter = Game(rules), presenter_for(rules)
    for move in solution(rules):
        start = presenter.pose(game.states)
        game.play(move)
        pose = presenter.pose(game.states)
        assert (
            np.allclose(presenter.places(presenter.between(start, pose, 0)), presenter.places(start))
            and (presenter.between(start, pose, 1) == pose).all()
        )
        for share in np.linspace(0, 1, 30):
            places = presenter.places(presenter.between(start, pose, share))
            solids = [
                np.array(list(shape)) + place for shape, place in zip(rules.shapes, places, strict=True)
            ]
            for one, other in combinations(solids, 2):
                assert np.abs(one[:, None] - other).max(axis=2).min() > 0.9, f"{move} goes through wood"
        boxes = presenter.bounds + presenter.places(pose)[:, None]
        groups = [[piece - 1 for piece in group] for group in game.state.groups if group]
        ends = [(boxes[rows, 0].min(axis=0), boxes[rows, 1].max(axis=0)) for rows in groups]
        assert np.allclose([low[2] for low, _ in ends], presenter.scene(pose).table)
        for (low, high), (other_low, other_high) in combinations(ends, 2):
            assert (low >= other_high).any() or (other_low >= high).any()


def test_a_piece_on_the_table_gives_way_to_one_in_the_hand(trough):
    presenter = trough.play("3:z++", "2:z+3").context.presenter
    x, y, _z = (
        presenter.bounds[2, 0] + presenter.places(trough.context.motion.pose)[2] - presenter.bounds[1, 0]
    ).round()
    trough.play(f"2:x{x:+.0f}", f"2:y{y:+.0f}")
    held, lying = (presenter.bounds + presenter.places(trough.context.motion.pose)[:, None])[1:, 0, :2]
    assert np.abs(held - lying).max() > 1


def test_random_drags_never_put_wood_through_wood(knot):
    chance, driver = random.Random(3), Driver(knot)
    for _ in range(20):
        piece = chance.randint(1, 6)
        if looking.piece_hold(driver.settle().app, piece):
            pull(driver, piece, [chance.uniform(-3, 3) for _ in "xyz"])
        state, shapes = driver.game.state, driver.game.rules.shapes
        for one, other in (pair for group in state.groups for pair in combinations(group, 2)):
            solids = (shifted(shapes[n - 1], state.positions[n - 1]) for n in (one, other))
            assert not frozenset.intersection(*solids)
    assert driver.game.score > 2


def test_the_command_line_solves_replays_and_refuses(knot, capsys):
    def run(*arguments):
        status = main([*map(str, arguments), "--json"])
        return status, json.loads(capsys.readouterr().out)

    for mode in [], ["--assemble"]:
        assert run("replay", knot, *run("solve", knot, *mode)[1]["moves"], *mode)[1]["won"]
    status, replayed = run("replay", knot, "1:z+")
    assert (status, replayed["positions"]) == (1, [[0, 0, 0]] * 6) and replayed["moves"][0]["blocked_by"]
    assert run("show", knot)[1]["rules"] == "free"
