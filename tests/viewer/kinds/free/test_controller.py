import json
import random

import numpy as np
import pytest

from burrwood.models import load
from burrwood.models.geometry.motion.poses import is_lying
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.viewer.cli.main import main
from support import looking
from support.driver import Driver
from support.motion import clash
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
    assert trough.context.presenter.places(trough.context.motion.pose).shifts[:, 0].tolist() == [0, 3, 2]
    assert not trough.game.can_undo
    assert "Piece 1 stops pieces 2 and 3 from going to the right." in trough.words


def test_a_drag_on_a_bar_does_not_carry_off_its_cage(tmp_path):
    # Bar 2 is against the left wall of its cage. Only bar 3 would stay if the cage went with it.
    layers = [["1111111"], ["12...31"], ["111.111"]]
    driver = Driver(write_puzzle(tmp_path / "cage.toml", rules="free", layers=layers))
    driver.play("3:x-2")
    assert driver.game.rules.apply(driver.game.state, "1,2:x-")[1].accepted
    assert played(pull(driver, 2, (-2, 0, 0))) == ["3:x-2"]
    assert "Piece 1 stops piece 2 from going" in driver.words
    assert played(driver.keys("enter", "1", "enter", "-"))[-1] == "1,2:x-"


def test_a_drag_that_pushes_is_a_move_for_each_set(trough):
    assert played(pull(trough, 2, (2.2, 0, 0))) == ["2:x+", "2,3:x+"]
    assert (trough.settle().context.motion.pose == trough.context.presenter.pose(trough.game.states)).all()


def test_keys_alone_pick_a_group_set_it_down_and_take_it_apart_there(trough):
    trough.keys("2", "enter", "3", "enter", "space", "space", "e")
    assert played(trough) == ["2,3:z++"]
    assert not trough.game.won
    assert "Solved" in trough.keys("3", "e").words


def test_buttons_alone_put_it_together(trough):
    trough.press("assembly")
    for piece in (1, 3, 2):
        trough.press(f"piece {piece}").press("insert")
    assert trough.game.won
    assert "whole again" in trough.words


def test_keys_bring_a_piece_in_from_the_side_that_they_choose(trough):
    trough.press("assembly").keys("1", "i", "2").settle()
    assert is_lying(trough.context.motion.pose)[1]
    while "Near, far" not in trough.words:
        trough.keys("space")
    assert played(trough.keys("+", "+"))[1:] == ["2:y+", "2:y+"]


def test_the_lesson_asks_only_for_what_every_puzzle_needs():
    driver = Driver("hand-side-step", lessons=True)
    assert "1/3" in driver.words
    assert "2/3" in driver.click(looking.piece_hold(driver.app, 3)[0]).words
    assert "3/3" in pull(driver, 1, (0, 0, 1)).words
    assert played(pull(driver, 1, (6, 0, 0))) == ["1:z+", "1:x++"]
    assert not driver.settle().screen.tutorial.active


def test_the_lesson_for_assembly_moves_on_as_each_thing_is_done(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "trough.toml", rules="free", layers=TROUGH), lessons=True).keys(
        "b"
    )
    for number, keys in enumerate(["1", "i", "2i"], 1):
        assert f"{number}/3" in driver.words
        driver.keys(*keys)
    assert not driver.settle().screen.tutorial.active


@pytest.mark.parametrize("mode", [[], ["b"]])
def test_show_me_wins_and_the_save_resumes(knot, mode):
    driver = Driver(knot).keys(*mode).settle().keys("shift+h").settle()
    assert driver.game.won
    assert Driver(knot).game.states == driver.game.states


def test_random_drags_never_put_wood_through_wood(knot):
    chance = random.Random(3)
    driver = Driver(knot)
    driver.play(*solution(driver.game.rules)[:6])
    context = driver.context
    for _ in range(12):
        piece = chance.randint(1, 6)
        if looking.piece_hold(driver.settle().app, piece):
            pull(driver, piece, np.eye(3)[chance.randrange(3)] * chance.uniform(-5, 5))
        while context.motion.moving:
            context.motion.advance(0.03)
            assert not clash(context.presenter.motion, driver.game.rules.shapes, context.motion.pose)
    assert driver.game.score > 6


def test_the_command_line_solves_replays_and_refuses(knot, capsys):
    def run(*arguments):
        status = main([*map(str, arguments), "--json"])
        return status, json.loads(capsys.readouterr().out)

    for mode in [], ["--assemble"]:
        assert run("replay", knot, *run("solve", knot, *mode)[1]["moves"], *mode)[1]["won"]
    status, replayed = run("replay", knot, "1:z+")
    assert (status, replayed["positions"]) == (1, [[0, 0, 0]] * 6)
    assert replayed["moves"][0]["blocked_by"]
    assert run("show", knot)[1]["rules"] == "free"
