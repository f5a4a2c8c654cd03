import numpy as np
import pytest

from support import looking
from support.hand import Hand
from support.puzzles import CLASH, GATE, write_puzzle


@pytest.fixture
def hand():
    return Hand("interlock-3")


def test_a_click_that_wanders_only_selects(hand):
    (x, y), _point = looking.piece_hold(hand.app, 1)
    hand.drag((x, y), (x + 3, y + 3))
    assert not hand.game.can_undo and "Piece 1 at 0" in hand.words
    assert hand.click((200, 600)).screen.hands.selected is None


def test_the_camera_never_touches_the_game(hand):
    before = hand.bench.camera.view.key
    hand.drag((200, 600), (700, 150)).drag((640, 400), (700, 450), pans=True).keys(
        *"wasdfltz", "shift+a", "left"
    )
    hand.app.scroll(640, 400, 0, 3)
    hand.app.scroll(640, 400, 2, 0)
    assert hand.settle().bench.camera.view.key != before
    assert hand.game.states == [(0, 0, 0)]


@pytest.mark.parametrize("turn", [0, 32, 140, 215, 320])
@pytest.mark.parametrize("tilt", [-50, 10, 80])
def test_a_dragged_piece_follows_the_pointer_and_settles_in_one_action(hand, turn, tilt):
    hand.bench.camera.turn(turn - 32, tilt - 25)
    hand.slide(1, 2.3, let_go=False)
    assert hand.bench.motion.pose[0] == pytest.approx(2.3, abs=0.01) and not hand.game.can_undo
    hand.app.release(*hand.app._pointer)
    assert hand.settle().game.states == [(0, 0, 0), (2, 0, 0)] and hand.bench.motion.pose.tolist() == [
        2,
        0,
        0,
    ]


def test_a_piece_seen_end_on_comes_toward_the_eye_when_pulled_down(hand):
    (x, y), _point = looking.piece_hold(hand.keys("l").settle().app, 1)
    assert hand.drag((x, y), (x, y + 120)).game.state[0] >= 2


def test_a_drag_stops_dead_at_a_block_and_lights_the_faces(hand):
    hand.slide(2, 4, let_go=False)
    assert hand.bench.motion.pose.tolist() == [0, 1, 0]
    patches = [mark for mark in hand.screen.shot()[0].marks if mark[3] == 0]
    assert len(patches) == len(hand.bench.obstacle.contacts) > 0 and all(mark[11] > 0 for mark in patches)
    hand.app.release(*hand.app._pointer)
    assert "Piece 2 is blocked at +1 by piece 3." in hand.words and "Piece 3 blocks" in hand.words


def test_the_ends_of_the_arrow_step_when_clicked_and_slide_when_dragged(hand):
    def handle(sign):
        return next(rect.centre for rect, tag in hand.settle().screen.hud.placed_tags if tag.text == sign)

    hand.keys("1").click(handle("+")).click(handle("+")).click(handle("−"))
    assert hand.game.state == (1, 0, 0)
    x, y = handle("+")
    assert hand.drag((x, y), (x + 110, y + 20)).game.state[0] > 1


def test_a_piece_that_only_looks_out_is_pointed_out(hand):
    assert "is clear" not in hand.play("1+").words
    assert "Piece 1 is clear" in hand.play("1+6").words
    assert hand.press("finish").game.state == (10, 0, 0) and hand.game.score == 1


def test_the_win_stays_announced_after_a_refusal(hand):
    assert "Solved" in hand.play("1++", "2+", "3++", "2++").keys("1", "e").words


def test_escape_gives_up_a_drag(hand):
    hand.slide(1, 3, let_go=False).keys("escape").app.release(900, 400)
    assert hand.settle().bench.motion.pose.tolist() == [0, 0, 0] and not hand.game.can_undo


def test_input_during_animation_is_kept_and_pieces_never_pass_through_each_other(hand):
    hand.keys("1", "e", "2", "+", "3", "e", "2", "e", "r", "ctrl+y")
    assert hand.game.state == (10, 0, 0)
    rules, seen = hand.game.rules, 0
    while hand.bench.motion.moving:
        hand.step(0.004)
        pose, seen = hand.bench.motion.pose, seen + 1
        assert (pose != pose.round()).sum() <= 1
        assert not rules.tracks.overlaps(np.floor(pose).astype(int).tolist())
        assert not rules.tracks.overlaps(np.ceil(pose).astype(int).tolist())
    assert seen > 50 and hand.bench.motion.pose.tolist() == [10, 0, 0]


def test_reduced_motion_arrives_in_one_frame(hand):
    hand.keys("f2").press("reduce_motion True").keys("escape", "1", "e", "t").step(0.001)
    assert hand.bench.motion.pose[0] == 10 and not hand.bench.camera.moving


def test_a_piece_that_leaves_a_zoomed_view_brings_the_camera_back(hand):
    hand.keys(*"zzzzz", "1", "e").settle()
    screen = hand.bench.camera.view.project(hand.bench.stage.corners(hand.bench.motion.pose))
    assert (screen > 0).all() and (screen < (1280, 800)).all()


def test_a_step_with_nothing_selected_says_what_to_do(hand):
    assert "Select a piece first" in hand.keys("+").words


@pytest.mark.parametrize("keys", ["o", "oq", "g", "xkkj", "ckjjj", "gxcq"])
def test_looking_inside_changes_the_scene_and_not_the_game(hand, keys):
    def seen():
        scene = hand.settle().screen.shot()[0]
        return scene.key, len(scene.marks)

    plain = hand.keys("2") and seen()
    assert hand.keys(*keys) and seen() != plain
    assert hand.keys("escape") and seen() == plain and not hand.game.can_undo


def test_a_piece_alone_turns_in_the_hand(hand):
    hand.keys("3", "o").settle()
    assert len(hand.screen.shot()[0].batches) == 1
    turn = hand.bench.camera.view.angles.turn
    hand.drag((640, 380), (760, 380)).settle()
    assert hand.bench.camera.view.angles.turn != turn and not hand.game.can_undo


def test_the_cut_goes_layer_by_layer(hand):
    hand.keys("c").press("cut z")
    tops = []
    for _ in range(3):
        batches = hand.keys("k").screen.shot()[0].batches
        tops.append(max(batch.shape.fine.vertices[:, 2].max(initial=0) for batch in batches))
    assert np.diff(tops).tolist() == [-1, -1]


def test_switching_to_assembly_is_confirmed_only_after_a_move(hand):
    assert hand.press("assembly").game.state == (10, 10, 10)
    hand.keys("1", "-").press("assembly")
    assert "Switch to the usual start?" in hand.words
    assert hand.press("no").game.state == (9, 10, 10)
    assert hand.press("assembly").press("default").game.state == (0, 0, 0)
    assert hand.press("assembly").press("default").game.state == (10, 10, 10)


def test_the_game_says_why_assembly_is_not_offered(tmp_path):
    hand = Hand(write_puzzle(tmp_path / "clash.toml", **CLASH))
    assert hand.app.canvas.named("assembly").action is None
    assert "would overlap at +10" in hand.keys("b").words and hand.game.state == (0, 0)


def test_the_win_tells_par_hints_and_best_and_leads_on(hand):
    hand.play("1+2", "1-", "1++", "2+", "3++", "2++")
    assert "6 moves. Par is 4. No hints used." in hand.words
    assert hand.app.canvas.named("undo").action
    hand.keys("r", "h").settle().play("1++", "2+", "3++", "2++")
    assert "That is par" in hand.words and "Hints used: 1. A new personal best!" in hand.words
    hand.press("replay")
    assert hand.game.state == (0, 0, 0)
    assert hand.settle().game.won and len(hand.game.moves) == 4
    assert hand.press("put back").game.rules.assembling
    assert hand.keys("n").bench.session.puzzle.id == "interlock-4"


def test_the_move_list_scrubs_and_copies(hand):
    hand.play("1++", "2+", "3++").press("moves").press("move 1")
    assert hand.game.state == (10, 0, 0)
    slider = hand.app.canvas.named("scrub").rect
    hand.drag(slider.centre, (slider.right, slider.y)).press("copy")
    assert hand.app.clipboard == "1++ 2+ 3++" and "Copied" in hand.words


def test_the_lesson_moves_on_as_each_thing_is_done():
    hand = Hand("interlock-3", lessons=True)
    for number, keys in enumerate((["left"], ["1"], ["+"], ["3", "e"], ["1", "e"], ["u"]), 1):
        assert f"{number}/6" in hand.words
        hand.keys(*keys)
    assert "Skip lesson" not in hand.words
    assert "Skip lesson" not in Hand("interlock-3", lessons=True).words


def test_a_handle_that_has_just_gone_is_not_picked(hand):
    hand.player.settings.reduce_motion = True
    hand.app.move(*hand.keys("2").settle().screen.hud.placed_tags[1][0].centre)
    hand.keys("o").app.advance(0.01)
    assert hand.bench.stage.shown == [2]


def test_switching_asks_before_it_restarts_the_other_mode(hand):
    hand.keys("b", "1", "-", "b", "enter").press("assembly")
    assert "A game is under way" in hand.words


def test_an_edited_file_does_not_reopen_in_a_mode_that_it_has_lost(tmp_path):
    path = write_puzzle(tmp_path / "mine.toml", **GATE)
    assert Hand(path).keys("b").game.state == (10, 10)
    assert Hand(write_puzzle(path, **CLASH)).game.state == (0, 0)
