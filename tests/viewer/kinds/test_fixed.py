import numpy as np
import pytest

from support import looking
from support.driver import Driver
from support.puzzles import CLASH, GATE, write_puzzle


@pytest.fixture
def driver():
    return Driver("interlock-3")


def test_a_click_that_wanders_only_selects(driver):
    (x, y), _point = looking.piece_hold(driver.app, 1)
    driver.drag((x, y), (x + 3, y + 3))
    assert not driver.game.can_undo and "Piece 1 at 0" in driver.words
    assert driver.click((200, 600)).screen.controller.selected is None


def test_the_camera_never_touches_the_game(driver):
    before = driver.context.camera.view.key
    driver.drag((200, 600), (700, 150)).drag((640, 400), (700, 450), pans=True).keys(
        *"wasdfltz", "shift+a", "left"
    )
    driver.app.scroll(640, 400, 0, 3)
    driver.app.scroll(640, 400, 2, 0)
    assert driver.settle().context.camera.view.key != before
    assert driver.game.states == [(0, 0, 0)]


@pytest.mark.parametrize("turn", [0, 32, 140, 215, 320])
@pytest.mark.parametrize("tilt", [-50, 10, 80])
def test_a_dragged_piece_follows_the_pointer_and_settles_in_one_action(driver, turn, tilt):
    driver.context.camera.turn(turn - 32, tilt - 25)
    driver.slide(1, 2.3, let_go=False)
    assert driver.context.motion.pose[0] == pytest.approx(2.3, abs=0.01) and not driver.game.can_undo
    driver.app.release(*driver.app._pointer)
    assert driver.settle().game.states == [(0, 0, 0), (2, 0, 0)] and driver.context.motion.pose.tolist() == [
        2,
        0,
        0,
    ]


def test_a_piece_seen_end_on_comes_toward_the_eye_when_pulled_down(driver):
    (x, y), _point = looking.piece_hold(driver.keys("l").settle().app, 1)
    assert driver.drag((x, y), (x, y + 120)).game.state[0] >= 2


def test_a_drag_stops_dead_at_a_block_and_lights_the_faces(driver):
    driver.slide(2, 4, let_go=False)
    assert driver.context.motion.pose.tolist() == [0, 1, 0]
    patches = [mark for mark in driver.screen.shot()[0].marks if mark[3] == 0]
    assert len(patches) == len(driver.context.obstacle.contacts) > 0 and all(mark[11] > 0 for mark in patches)
    driver.app.release(*driver.app._pointer)
    assert "Piece 2 is blocked at +1 by piece 3." in driver.words and "Piece 3 blocks" in driver.words


def test_the_ends_of_the_arrow_step_when_clicked_and_slide_when_dragged(driver):
    def handle(sign):
        return next(rect.centre for rect, tag in driver.settle().screen.hud.placed_tags if tag.text == sign)

    driver.keys("1").click(handle("+")).click(handle("+")).click(handle("−"))
    assert driver.game.state == (1, 0, 0)
    x, y = handle("+")
    assert driver.drag((x, y), (x + 110, y + 20)).game.state[0] > 1


def test_a_piece_that_only_looks_out_is_pointed_out(driver):
    assert "is clear" not in driver.play("1+").words
    assert "Piece 1 is clear" in driver.play("1+6").words
    assert driver.press("finish").game.state == (10, 0, 0) and driver.game.score == 1


def test_the_win_stays_announced_after_a_refusal(driver):
    assert "Solved" in driver.play("1++", "2+", "3++", "2++").keys("1", "e").words


def test_escape_gives_up_a_drag(driver):
    driver.slide(1, 3, let_go=False).keys("escape").app.release(900, 400)
    assert driver.settle().context.motion.pose.tolist() == [0, 0, 0] and not driver.game.can_undo


def test_input_during_animation_is_kept_and_pieces_never_pass_through_each_other(driver):
    driver.keys("1", "e", "2", "+", "3", "e", "2", "e", "r", "ctrl+y")
    assert driver.game.state == (10, 0, 0)
    rules, seen = driver.game.rules, 0
    while driver.context.motion.moving:
        driver.step(0.004)
        pose, seen = driver.context.motion.pose, seen + 1
        assert (pose != pose.round()).sum() <= 1
        assert not rules.tracks.overlaps(np.floor(pose).astype(int).tolist())
        assert not rules.tracks.overlaps(np.ceil(pose).astype(int).tolist())
    assert seen > 50 and driver.context.motion.pose.tolist() == [10, 0, 0]


def test_reduced_motion_arrives_in_one_frame(driver):
    driver.keys("f2").press("reduce_motion True").keys("escape", "1", "e", "t").step(0.001)
    assert driver.context.motion.pose[0] == 10 and not driver.context.camera.moving


def test_a_piece_that_leaves_a_zoomed_view_brings_the_camera_back(driver):
    driver.keys(*"zzzzz", "1", "e").settle()
    screen = driver.context.camera.view.project(driver.context.presenter.corners(driver.context.motion.pose))
    assert (screen > 0).all() and (screen < (1280, 800)).all()


def test_a_step_with_nothing_selected_says_what_to_do(driver):
    assert "Select a piece first" in driver.keys("+").words


@pytest.mark.parametrize("keys", ["o", "oq", "g", "xkkj", "ckjjj", "gxcq"])
def test_looking_inside_changes_the_scene_and_not_the_game(driver, keys):
    def seen():
        scene = driver.settle().screen.shot()[0]
        return scene.key, len(scene.marks)

    plain = driver.keys("2") and seen()
    assert driver.keys(*keys) and seen() != plain
    assert driver.keys("escape") and seen() == plain and not driver.game.can_undo


def test_a_piece_alone_turns_in_the_hand(driver):
    driver.keys("3", "o").settle()
    assert len(driver.screen.shot()[0].batches) == 1
    turn = driver.context.camera.view.angles.turn
    driver.drag((640, 380), (760, 380)).settle()
    assert driver.context.camera.view.angles.turn != turn and not driver.game.can_undo


def test_the_cut_goes_layer_by_layer(driver):
    driver.keys("c").press("cut z")
    tops = []
    for _ in range(3):
        batches = driver.keys("k").screen.shot()[0].batches
        tops.append(max(batch.shape.fine.vertices[:, 2].max(initial=0) for batch in batches))
    assert np.diff(tops).tolist() == [-1, -1]


def test_switching_to_assembly_is_confirmed_only_after_a_move(driver):
    assert driver.press("assembly").game.state == (10, 10, 10)
    driver.keys("1", "-").press("assembly")
    assert "Switch to the usual start?" in driver.words
    assert driver.press("no").game.state == (9, 10, 10)
    assert driver.press("assembly").press("default").game.state == (0, 0, 0)
    assert driver.press("assembly").press("default").game.state == (10, 10, 10)


def test_the_game_says_why_assembly_is_not_offered(tmp_path):
    driver = Driver(write_puzzle(tmp_path / "clash.toml", **CLASH))
    assert driver.app.canvas.named("assembly").action is None
    assert "would overlap at +10" in driver.keys("b").words and driver.game.state == (0, 0)


def test_the_win_tells_par_hints_and_best_and_leads_on(driver):
    driver.play("1+2", "1-", "1++", "2+", "3++", "2++")
    assert "6 moves. Par is 4. No hints used." in driver.words
    assert driver.app.canvas.named("undo").action
    driver.keys("r", "h").settle().play("1++", "2+", "3++", "2++")
    assert "That is par" in driver.words and "Hints used: 1. A new personal best!" in driver.words
    driver.press("replay")
    assert driver.game.state == (0, 0, 0)
    assert driver.settle().game.won and len(driver.game.moves) == 4
    assert driver.press("put back").game.rules.assembling
    assert driver.keys("n").context.session.puzzle.id == "interlock-4"


def test_the_move_list_scrubs_and_copies(driver):
    driver.play("1++", "2+", "3++").press("moves").press("move 1")
    assert driver.game.state == (10, 0, 0)
    slider = driver.app.canvas.named("scrub").rect
    driver.drag(slider.centre, (slider.right, slider.y)).press("copy")
    assert driver.app.clipboard == "1++ 2+ 3++" and "Copied" in driver.words


def test_the_lesson_moves_on_as_each_thing_is_done():
    driver = Driver("interlock-3", lessons=True)
    for number, keys in enumerate((["left"], ["1"], ["+"], ["3", "e"], ["1", "e"], ["u"]), 1):
        assert f"{number}/6" in driver.words
        driver.keys(*keys)
    assert "Skip lesson" not in driver.words
    assert "Skip lesson" not in Driver("interlock-3", lessons=True).words


def test_a_handle_that_has_just_gone_is_not_picked(driver):
    driver.profile.settings.reduce_motion = True
    driver.app.move(*driver.keys("2").settle().screen.hud.placed_tags[1][0].centre)
    driver.keys("o").app.advance(0.01)
    assert driver.context.presenter.shown == [2]


def test_switching_asks_before_it_restarts_the_other_mode(driver):
    driver.keys("b", "1", "-", "b", "enter").press("assembly")
    assert "A game is under way" in driver.words


def test_an_edited_file_does_not_reopen_in_a_mode_that_it_has_lost(tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    assert Driver(path).keys("b").game.state == (10, 10)
    assert Driver(write_puzzle(path, **CLASH)).game.state == (0, 0)
