"""The wood follows the hand: one pull takes a piece out, a drag turns corners, a piece is carried home."""

import numpy as np
import pytest

from burrwood.models.geometry.motion.poses import PLACE, POSITION, is_held, is_lying
from burrwood.viewer.scene.picking import pick
from support import looking
from support.driver import Driver
from support.hand import Hand
from support.motion import clash
from support.puzzles import solution, write_puzzle


class Stroke:
    """The pointer, pressed on a piece. `by` leads the grabbed point through some displacements."""

    def __init__(self, driver, piece, place=None):
        self.driver = driver.settle()
        self.place, self.point = looking.piece_hold(driver.app, piece)
        self.view = driver.context.camera.view
        if place:
            self.place, self.point = place, pick(*driver.screen.shot(), *place).point
        self.piece = piece
        matrix = self.matrix
        self.grabbed = (self.point - matrix[:, 3]) @ matrix[:, :3]
        driver.app.press(*self.place)

    @property
    def matrix(self):
        context = self.driver.context
        return context.presenter.motion.placements(context.motion.pose)[self.piece - 1]

    @property
    def lag(self):
        """How many points the grabbed point is from the pointer."""
        point = self.matrix @ np.append(self.grabbed, 1)
        return np.linalg.norm(self.driver.context.camera.view.project(point) - self.place)

    def to(self, place, each=lambda: None):
        for next_place in np.linspace(self.place, place, 13)[1:].tolist():
            self.place = next_place
            self.driver.app.move(*self.place)
            self.driver.screen.advance(0.03)
            each()
        self.driver.screen.advance(1)
        return self

    def by(self, *ways):
        for way in ways:
            self.to(self.view.project(np.add(self.point, way)))
        return self

    def to_home(self, way=(0, 0, 0), each=lambda: None):
        return self.to(self.view.project(self.grabbed + way), each)

    def let_go(self):
        self.driver.app.release(*self.place)
        return list(map(str, self.driver.settle().game.moves))


@pytest.mark.parametrize("puzzle", ["interlock-4", "interlock-6", "hand-side-step", "hand-half-and-half"])
@pytest.mark.parametrize(("mode", "view"), [("", None), ("b", None), ("", (235, 20)), ("b", (140, 35))])
def test_the_test_hand_wins_with_one_stroke_for_each_run_of_moves(puzzle, mode, view):
    driver = Driver(puzzle).keys(*mode).settle()
    hand = Hand(driver, seed=1)
    if view:
        hand.look_from(view)
    moves = solution(driver.game.rules)
    assert not hand.play(moves).misses
    assert driver.game.won
    assert driver.game.score <= len(moves)


def test_one_pull_to_the_top_of_the_window_takes_a_piece_out():
    driver = Driver("interlock-4").play("1+", "4+", "3+")
    stroke = Stroke(driver, 4)
    eye = stroke.view.eye
    stroke.to((stroke.place[0], 20))
    assert "Let go to take it out" in looking.words(driver.app)
    assert np.array_equal(driver.context.camera.view.eye, eye)
    assert stroke.let_go()[3:] == ["4++"]
    assert is_lying(driver.context.motion.pose)[3]


def test_a_piece_that_is_pulled_clear_and_then_a_little_back_is_parked():
    assert Stroke(Driver("interlock-3"), 1).by((7.8, 0, 0), (7, 0, 0)).let_go() == ["1+7"]
    assert Stroke(Driver("interlock-3").keys("r"), 1).by((7, 0, 0)).let_go() == ["1++"]


def test_a_piece_that_has_come_clear_follows_the_pointer_anywhere_and_can_go_back():
    stroke = Stroke(Driver("interlock-3"), 1).by((7, 0, 0)).to((900, 160)).to((300, 160))
    assert stroke.lag < 1
    assert stroke.to((900, 160)).by((7, 0, 0), (2, 0, 0)).let_go() == ["1+2"]


def test_one_stroke_goes_up_and_then_right():
    assert Stroke(Driver("hand-side-step"), 1).by((0, 0, 1), (5, 0, 1)).let_go() == ["1:z+", "1:x++"]


@pytest.mark.parametrize(
    "ways",
    [
        [(0, 0, 2.5), (4, 0, 2.5)],  # It is pushed hard against the stop first.
        [(0, 0, 0.55), (0.2, 0, 0.85), (0.6, 0, 1), (5, 0, 1)],  # The corner is cut.
    ],
)
def test_a_careless_corner_is_found_too(ways):
    assert Stroke(Driver("hand-side-step"), 1).by(*ways).let_go() == ["1:z+", "1:x++"]


def test_going_back_along_a_stroke_takes_its_moves_back():
    stroke = Stroke(Driver("hand-side-step"), 1).by((0, 0, 1), (1, 0, 1))
    assert stroke.lag < 2
    assert stroke.by((0, 0, 1), (0, 0, 0)).let_go() == []


def test_a_push_in_a_shut_direction_moves_nothing_and_names_the_block():
    driver = Driver("hand-side-step")
    stroke = Stroke(driver, 1).by((2, 0, 0))
    assert not driver.context.motion.pose[:, POSITION].any()
    assert stroke.let_go() == []
    assert "from going to the right" in driver.words


@pytest.mark.parametrize(
    ("puzzle", "piece", "ways"), [("hand-side-step", 1, {(0, 0, 1)}), ("interlock-3", 3, set())]
)
def test_a_piece_gives_under_the_pointer_only_where_it_has_room(puzzle, piece, ways):
    driver = Driver(puzzle)
    Stroke(driver, piece)
    seen = set()
    while driver.context.motion.moving:
        driver.screen.advance(0.01)
        slid = driver.context.motion.pose[piece - 1, POSITION]
        assert np.abs(slid).max() < 0.2
        seen.add(tuple(np.sign(slid)))
    assert seen - {(0, 0, 0)} == ways
    assert not driver.context.motion.pose[:, POSITION].any()


def test_a_carried_piece_stays_under_the_pointer_and_out_of_the_wood_and_slides_home():
    driver = Driver("interlock-4").keys("b").play("1=", "3-9")
    motion = driver.context.presenter.motion

    def check():
        assert not clash(motion, driver.game.rules.shapes, driver.context.motion.pose)

    stroke = Stroke(driver, 2)
    for place in [(230, 330), (230, 620)]:
        assert stroke.to(place, check).lag < 1
        assert not is_held(driver.context.motion.pose)[1]
    assert stroke.to_home(each=check).lag < 1
    assert stroke.let_go()[2:] == ["2-10"]


def test_a_carried_piece_slides_in_until_wood_stops_it():
    driver = Driver("interlock-3").keys("b").play("2=")
    stroke = Stroke(driver, 3).to_home()
    assert 0 < driver.context.motion.pose[2, PLACE][2] < 10
    stroke.let_go()
    assert "blocked" in driver.words
    assert not driver.game.play("3-")


def test_a_piece_that_is_let_go_in_the_air_goes_back_to_its_plot():
    driver = Driver("interlock-4").keys("b").settle()
    before = driver.context.motion.pose
    assert Stroke(driver, 2).to((200, 600)).let_go() == []
    assert np.array_equal(driver.context.motion.pose, before)


def test_a_piece_that_must_wait_for_another_on_the_table_stays_in_the_hand_and_says_why(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "line.toml", axes=["+x", "+x"], layers=[["1122"] * 2] * 2)).keys(
        "b"
    )
    stroke = Stroke(driver, 2).to_home()
    assert stroke.lag < 1
    assert stroke.let_go() == []
    assert "by piece 1" in driver.words


def test_a_long_piece_goes_home_when_the_pointer_is_let_go_on_the_middle_of_its_place():
    driver = Driver("interlock-6").keys("b")
    motion = driver.settle().context.presenter.motion
    middle = motion.bounds[4].mean(axis=0)
    last_voxel = np.add(max(driver.game.rules.shapes[4], key=lambda voxel: voxel[2]), 0.5)
    near_end = motion.placements(driver.context.motion.pose)[4] @ np.append(last_voxel, 1)
    stroke = Stroke(driver, 5, driver.context.camera.view.project(near_end).tolist())
    assert abs(stroke.grabbed - middle).max() > 2
    stroke.to(stroke.view.project(middle))
    assert "Let go to slide it in" in looking.words(driver.app)
    assert stroke.let_go() == ["5="]


def test_under_free_moves_a_carried_piece_slides_in_until_wood_stops_it_and_the_corner_is_the_players():
    driver = Driver("hand-side-step").keys("b")
    Stroke(driver, 2).to_home().let_go()
    Stroke(driver, 3).to_home().let_go()
    assert driver.game.state.positions[2] == (0, -1, 0)
    assert "piece 3 from going" in driver.words
    Stroke(driver, 3).by((0, 1, 0)).let_go()
    Stroke(driver, 1).to_home((0, 0, 1)).to_home().let_go()
    assert driver.game.won


def test_the_only_piece_of_an_assembly_can_be_carried_back_to_the_table():
    driver = Driver("hand-side-step").keys("b", "2", "i")
    Stroke(driver, 2).to((200, 600)).let_go()
    assert not driver.game.state.groups[0]


def test_the_camera_waits_while_the_pointer_is_on_the_wood():
    driver = Driver("interlock-4").play("1+", "4+", "3+")
    driver.context.act("4++")
    driver.context.motion.advance(np.inf)
    place, _point = looking.piece_hold(driver.app, 1)
    driver.app.press(*place)
    driver.step(0.5)
    scene, view = driver.screen.shot()
    assert driver.context.camera.moving
    assert pick(scene, view, *place).batch == 0
