import numpy as np
import pytest

from support import looking
from support.driver import Driver


@pytest.fixture
def driver():
    return Driver("interlock-3")


def test_a_click_that_wanders_only_selects(driver):
    (x, y), _point = looking.piece_hold(driver.app, 1)
    driver.drag((x, y), (x + 3, y + 3))
    assert not driver.game.can_undo
    assert driver.screen.controller.selected == 1
    assert driver.click((200, 600)).screen.controller.selected is None


def ticks(driver):
    return driver.settle().screen.controller._settled


def test_in_assembly_a_tick_means_that_the_piece_need_not_move_again(driver):
    driver.keys("b").play("2=")
    assert driver.game.state == (10, 0, 10)
    assert not ticks(driver)
    assert not ticks(driver.play("2+"))
    assert ticks(driver.play("3=")) == {3}
    assert ticks(driver.play("2=")) == {2, 3}
    assert ticks(driver.play("1=")) == {1, 2, 3}


def test_a_finished_assembly_turns_once_and_comes_to_rest(driver):
    driver.keys("b").play("2-9", "3=", "2=").context.act("1=")
    turns = []
    while driver.app.due_in is not None:
        driver.step(0.25)
        turns.append(driver.context.camera.view.angles.turn)
    assert max(turns) > turns[0] + 300
    assert turns[-1] == turns[0]


def test_a_press_stops_the_turn_of_a_finished_assembly(driver):
    driver.keys("b").play("2-9", "3=", "2=").context.act("1=")
    driver.step(3)
    turn = driver.context.camera.view.angles.turn
    assert turn > 90
    assert driver.click((200, 600)).settle().context.camera.view.angles.turn == turn


def test_with_reduced_motion_a_finished_assembly_stands_still(driver):
    driver.profile.settings.reduce_motion = True
    driver.keys("b").play("2-9", "3=", "2=").context.act("1=")
    driver.step(0.001)
    driver.step(0.001)  # The card of the win has changed the frame.
    assert not driver.context.camera.moving
    assert driver.context.camera.view.angles == driver.context.presenter.default_angles


def test_the_ghost_shows_what_is_missing_and_lights_the_place_of_the_chosen_piece(driver):
    def colours():
        return [ghost.colour for ghost in driver.settle().screen.shot()[0].ghosts]

    assert not colours()
    driver.keys("b")
    assert len(colours()) == 3
    assert len(set(colours())) == 1
    driver.keys("3")
    assert len(set(colours())) == 2
    driver.keys("i")
    assert len(colours()) == 2


def test_a_piece_that_is_out_stays_on_the_table_in_the_exploded_view(driver):
    scene = driver.play("1++").keys("x", *"kkkk").settle().screen.shot()[0]
    assert scene.table < driver.context.presenter.motion.table
    lying = scene.batches[0]
    lowest = (lying.shape.box_corners @ lying.placements[0, 2, :3]).min() + lying.placements[0, 2, 3]
    assert lowest == pytest.approx(scene.table, abs=0.02)


def test_the_camera_never_touches_the_game(driver):
    before = driver.context.camera.view.key
    driver.drag((200, 600), (700, 150)).drag((640, 400), (700, 450), pans=True).keys(
        *"wasdfltz", "shift+a", "left"
    )
    driver.app.scroll(640, 400, 0, 3)
    driver.app.scroll(640, 400, 2, 0)
    assert driver.settle().context.camera.view.key != before
    assert driver.game.states == [(0, 0, 0)]


def test_the_win_stays_announced_after_a_refusal(driver):
    assert "Solved" in driver.play("1++", "2+", "3++", "2++").keys("1", "e").words


def test_a_step_with_nothing_selected_says_what_to_do(driver):
    assert "Select a piece first" in driver.keys("+").words


@pytest.mark.parametrize("keys", ["o", "oq", "g", "xkkj", "ckjjj", "gxcq"])
def test_looking_inside_changes_the_scene_and_not_the_game(driver, keys):
    def seen():
        scene = driver.settle().screen.shot()[0]
        return scene.key, len(scene.marks)

    plain = driver.keys("2") and seen()
    assert driver.keys(*keys)
    assert seen() != plain
    assert driver.keys("escape")
    assert seen() == plain
    assert not driver.game.can_undo


def test_a_piece_alone_turns_in_the_hand(driver):
    driver.keys("3", "o").settle()
    assert len(driver.screen.shot()[0].batches) == 1
    turn = driver.context.camera.view.angles.turn
    driver.drag((640, 380), (760, 380)).settle()
    assert driver.context.camera.view.angles.turn != turn
    assert not driver.game.can_undo


def test_the_cut_goes_layer_by_layer(driver):
    driver.keys("c").press("cut z")
    tops = []
    for _ in range(3):
        batches = driver.keys("k").screen.shot()[0].batches
        tops.append(max(batch.shape.fine.vertices[:, 2].max(initial=0) for batch in batches))
    assert np.diff(tops).tolist() == [-1, -1]


def test_the_win_tells_par_hints_and_best_and_leads_on(driver):
    driver.play("1+2", "1-", "1++", "2+", "3++", "2++")
    assert "6 moves. Par is 4. No hints used." in driver.words
    assert driver.app.canvas.named("undo").action
    driver.keys("r", "h").settle().play("1++", "2+", "3++", "2++")
    assert "That is par" in driver.words
    assert "Hints used: 1. A new personal best!" in driver.words
    driver.press("replay")
    assert driver.game.state == (0, 0, 0)
    assert driver.settle().game.won
    assert len(driver.game.moves) == 4
    assert driver.press("put back").game.rules.assembling
    assert driver.keys("n").context.session.puzzle.id == "interlock-4"


def test_the_move_list_scrubs_and_copies(driver):
    driver.play("1++", "2+", "3++").press("moves").press("move 1")
    assert driver.game.state == (10, 0, 0)
    slider = driver.app.canvas.named("scrub").rect
    driver.drag(slider.centre, (slider.right, slider.y)).press("copy")
    assert driver.app.clipboard == "1++ 2+ 3++"
    assert "Copied" in driver.words


def test_the_pointer_outlines_no_piece_of_a_finished_puzzle(driver):
    driver.play("1++", "2+", "3++", "2++")
    driver.app.move(*looking.piece_hold(driver.app, 2)[0])
    assert not len(driver.settle().screen.shot()[0].marks)


def test_buttons_at_the_edge_of_the_frame_use_the_room_beside_it(driver):
    driver.keys("f").play("1+6").keys("1").settle()
    knob, far = (driver.app.canvas.named(name).rect for name in ("step +", "extract +"))
    assert far.x >= knob.right
