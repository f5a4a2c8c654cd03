import pytest

from burrwood.viewer.screens.app import SMALLEST
from support import looking
from support.driver import Driver
from support.layout import check_layout
from support.puzzles import SHORTEST_DEAD_END, solution, write_puzzle

FREE = {"rules": "free", "layers": [["1122", "1332", "1442"], ["1..2", ".33.", "1..2"], ["1..2"] * 3]}
ALWAYS = ["gallery", "view panel", "menu", "undo", "hint"]
# Keys for each state in turn: selected, moved, blocked, undone, the stages of a hint, and a paused Show me.
PIECE_STATES = ["", "1", "+", "2 e", "u", "h", "h", "h", "enter", "escape", "shift+h space .", "escape r"]
PIECE_STATES += ["1 c x", "escape g", "escape o", "escape"]  # These look inside.
PEG_STATES = ["", "tab enter", "tab enter", "c", "enter", "u", "h", "h", "b", "escape", "shift+h space ."]
PEG_STATES += ["escape g", "escape e", "space", "escape"]  # These choose a goal and set up a position.


def open_game(kind, tmp_path, **options):
    puzzle = {"fixed": "interlock-3", "pegs": "peg-after-24"}.get(kind.split()[0])
    driver = Driver(puzzle or write_puzzle(tmp_path / "free.toml", **FREE), **options)
    driver.profile.settings.reduce_motion = True
    return driver.keys("b").settle() if "assembly" in kind else driver


def check_quiet(driver):
    driver.settle().app.leave()
    assert len(looking.buttons(driver.app)) <= 10, looking.buttons(driver.app)
    check_layout(driver.app.canvas)


@pytest.mark.parametrize(("language", "lessons"), [("en", True), ("pt-BR", True), ("pt-BR", False)])
@pytest.mark.parametrize("kind", ["fixed", "fixed assembly", "free", "free assembly", "pegs"])
def test_every_state_has_ten_buttons_at_most_and_fits_the_smallest_window(kind, language, lessons, tmp_path):
    driver = open_game(kind, tmp_path, lessons=lessons, size=SMALLEST, language=language)
    for keys in PEG_STATES if kind == "pegs" else PIECE_STATES:
        check_quiet(driver.keys(*keys.split()))
    driver.keys("escape", "r")
    for move in solution(driver.game.rules):
        check_quiet(driver.play(move))
    assert "next puzzle" in looking.buttons(driver.app)


def test_a_game_opens_with_five_buttons():
    assert looking.buttons(Driver("interlock-6").app) == ALWAYS
    assert looking.buttons(Driver("peg-full").app) == ALWAYS


def test_a_lost_peg_game_is_quiet_too():
    driver = Driver("peg-full").play(*SHORTEST_DEAD_END)
    assert "undo stuck" in looking.buttons(driver.app)
    check_quiet(driver)


@pytest.mark.parametrize("turn", [0, 180])
def test_step_and_extract_are_one_click_away_below_the_wood_on_the_side_that_they_go(turn):
    driver = Driver("interlock-3").keys("1")
    driver.context.camera.turn(turn, 0)
    names = ["extract -", "step -", "step +", "extract +"]
    rects = [driver.settle().app.canvas.named(name).rect for name in (names[::-1] if turn else names)]
    assert sorted(rects) == rects
    assert all(rect.y > driver.context.camera.view.frame.bottom for rect in rects)
    assert driver.click(looking.control_place(driver.app, "extract +")).game.state == (10, 0, 0)


def test_step_can_be_clicked_again_without_moving_the_pointer():
    driver = Driver("interlock-3").keys("1").settle()
    place = looking.control_place(driver.app, "step +")
    for _ in range(4):
        driver.click(place).settle()
    assert driver.game.state == (4, 0, 0)


def test_redo_appears_once_there_is_something_to_redo():
    driver = Driver("interlock-3").play("1+")
    assert "redo" not in looking.buttons(driver.app)
    assert "redo" in looking.buttons(driver.press("undo").settle().app)
    assert driver.press("redo").game.state == (1, 0, 0)


def test_a_message_does_not_move_the_puzzle():
    driver = Driver("interlock-3", size=SMALLEST, language="pt-BR")
    frames = {
        driver.keys(key).settle().screen.hud.build(driver.app.canvas, driver.app.commands()) for key in "3ehh"
    }
    assert len(frames) == 1


def test_the_view_panel_and_the_move_list_take_turns_and_fold_away():
    driver = Driver("interlock-3").press("view panel")
    assert {"glass", "explode", "front", "zoom in"} <= set(looking.buttons(driver.app))
    assert "glass" not in looking.buttons(driver.keys("m").app)
    assert looking.buttons(driver.press("close moves").app) == ALWAYS


def test_building_the_interface_does_not_look_for_legal_moves_again(tmp_path, monkeypatch):
    driver = open_game("free", tmp_path)
    driver.play(solution(driver.game.rules)[0])
    monkeypatch.delattr(type(driver.game.rules), "legal_moves")
    for x in range(0, 1280, 40):
        driver.app.move(x, 400)
        driver.step(0.01)
    assert driver.game.played == 1


def test_the_room_of_a_lesson_stays_after_it_but_is_given_back_at_the_win():
    driver = Driver("interlock-3", lessons=True)

    def top_of_frame():
        return driver.settle().screen.hud.build(driver.app.canvas, driver.app.commands()).y

    during_lesson = top_of_frame()
    driver.press("skip")
    assert top_of_frame() == during_lesson
    driver.play(*solution(driver.game.rules))
    assert top_of_frame() < during_lesson


def test_the_pointer_crosses_buttons_without_a_rebuild_and_the_next_frame_lights_the_last(monkeypatch):
    driver = Driver("interlock-6")
    places = [driver.app.canvas.named(name).rect.centre for name in ("piece 1", "piece 2", "hint")]
    unlit = driver.app.canvas.paints
    with monkeypatch.context() as patch:
        patch.setattr(driver.screen, "build", lambda _ui: pytest.fail("the interface was rebuilt"))
        for place in places:
            driver.app.move(*place)
    assert driver.app.input_state.hover == "hint"
    assert driver.app.canvas.paints != unlit
