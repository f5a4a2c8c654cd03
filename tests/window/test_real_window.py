"""The real game on an X server. Every move here is made with real mouse and key events."""

import json
import os
import signal
import subprocess
import sys
from datetime import date

import numpy as np
import pytest

from burrwood.engine.interlock.fixed.rules import Extract, Insert
from burrwood.models import catalogue, load
from burrwood.models.kinds.registry import fingerprint
from burrwood.viewer.gl.quality import LEVELS
from support import ROOT
from support.desktop import Desktop, x_display
from support.puzzles import GATE, solution, write_puzzle

ANIMATED = ("interlock-3", "peg-after-24")


def prepare(data_dir, puzzle):
    """Leave the processor to the game. The window is small, and only the shortest games are animated."""
    (data_dir / "daily").mkdir(parents=True)
    write_puzzle(data_dir / "daily" / f"{date.today()}.toml", **GATE)
    settings = {
        "format": 1,
        "reduce_motion": puzzle not in ANIMATED,
        "window_width": 800,
        "window_height": 600,
    }
    (data_dir / "settings.json").write_text(json.dumps(settings))


def by_keys(game, move):
    if isinstance(move, Extract | Insert):
        game.keys(move.piece, "i" if isinstance(move, Insert) else "e" if move.direction > 0 else "shift+e")
    else:
        game.keys(move.piece, *["plus" if move.distance > 0 else "KP_Subtract"] * abs(move.distance))


def by_mouse(game, move):
    game.still()
    if isinstance(move, Extract):
        game.click(game.ask(f"piece_hold(app, {move.piece})")[0])
        if not game.ask("app.screen.context.game.won"):  # The last piece goes at the click.
            game.press("extract +" if move.direction > 0 else "extract -")
    else:
        game.drag(*game.ask(f"slide_places(app, {move.piece}, {move.distance})"))


@pytest.mark.parametrize("puzzle", catalogue.INTERLOCKING)
def test_taken_apart_by_mouse_and_put_together_by_keys(display, data_dir, puzzle):
    rules = load(puzzle).rules
    prepare(data_dir, puzzle)
    with Desktop(display, data_dir) as game:
        game.press(puzzle)
        for move in solution(rules):
            by_mouse(game, move)
        assert {abs(offset) for offset in game.state} == {10}
        assert "That is par" in game.words
        game.press("put back")
        for move in solution(rules.other_way()):
            by_keys(game, move)
        assert set(game.state) == {0}
        assert "it is whole again" in game.words


@pytest.mark.parametrize("puzzle", catalogue.PEG_STARTS)
def test_pegs_are_won_by_click_drag_and_keys(display, data_dir, puzzle):
    prepare(data_dir, puzzle)
    with Desktop(display, data_dir) as game:
        game.press(puzzle)
        for number, jump in enumerate(solution(load(puzzle).rules)):
            game.still()
            if number % 3 == 0:
                game.click_hole(jump.source)
                game.click_hole(jump.target)
                game.press("choose")
            elif number % 3 == 1:
                game.drag(*(game.ask(f"hole_place(app, {hole})") for hole in jump))
                game.keys("Return")
            else:
                for hole in jump:
                    game.still()
                    column, row = game.ask("app.screen.controller.cursor")
                    across = ["Right"] * (4 - column) + ["Left"] * (column - 4)
                    down = ["Down"] * (hole[1] - row) + ["Up"] * (row - hole[1])
                    game.keys(*across, *down, *["Right"] * (hole[0] - 4), *["Left"] * (4 - hole[0]), "Return")
                game.keys("Return")
            assert game.state
            assert game.ask("app.screen.context.game.moves[-1]") == [list(hole) for hole in jump]
        assert len(game.state) == 1
        assert "one peg remains" in game.words


def test_turning_the_camera_changes_no_state_and_allows_no_diagonal_jump(display, data_dir, tmp_path):
    path = write_puzzle(tmp_path / "corner.toml", board=["oo.", ".o.", "..."])
    with Desktop(display, data_dir, "play", path) as game:
        start, before = game.state, np.asarray(game.screenshot(), dtype=int)
        game.drag((200, 400), (75, 420))  # This is an eighth of a turn.
        game.drag((150, 400), (170, 410), button=3)
        game.xdotool("click", 5)
        assert np.abs(np.asarray(game.screenshot()) - before).mean() > 5
        (source_x, source_y), (target_x, target_y) = game.ask("[hole_place(app, (n, n)) for n in (1, 3)]")
        # The diagonal now runs straight down the screen.
        assert abs(source_x - target_x) < 0.15 * abs(source_y - target_y)
        game.click_hole((1, 1))
        game.click_hole((3, 3))
        assert "never diagonally" in game.words
        game.keys("Return", "Return")
        assert sorted(game.state) == sorted(start)


def test_the_keys_of_the_contract(display, data_dir):
    prepare(data_dir, "interlock-3")
    with Desktop(display, data_dir, "play", "interlock-3") as game:
        for keys, state in (
            (["Tab", "KP_Add", "plus", "minus"], [1, 0, 0]),
            (["ctrl+z", "u"], [1, 0, 0]),
            (["ctrl+y"], [2, 0, 0]),
            (["Caps_Lock", "e", "Caps_Lock"], [10, 0, 0]),
            (["Tab", "Tab", "shift+Tab", "e"], [10, 1, 0]),
            (["h", "h", "h"], [10, 1, 10]),
        ):
            game.keys(*keys)
            assert game.state == state
        for key in ("F1", "question"):
            game.keys(key)
            assert "Common mistake" in game.words
            game.keys("Escape")
        game.keys("ctrl+q")
        assert game.process.wait(20) == 0
    with Desktop(display, data_dir) as game:
        game.keys("Return")
        assert game.state == [10, 1, 10]


# By position. In France the digits need Shift, and Z is where an English keyboard has W.
@pytest.mark.parametrize(
    ("layout", "keys"), [("fr", "shift+10 shift+21 26 ctrl+25"), ("ru", "10 shift+21 26 ctrl+52")]
)
def test_other_keyboard_layouts_play_too(data_dir, layout, keys):
    with x_display() as display:
        subprocess.run(["setxkbmap", "-display", display, layout], check=True)
        with Desktop(display, data_dir, "play", "interlock-3") as game:
            game.keys(*keys.split())
            assert game.state == [1, 0, 0]
            assert game.ask("len(app.screen.context.game.undone)") == 1


def test_nothing_is_drawn_at_rest_and_changing_puzzle_leaks_no_gl_object(display, data_dir):
    with Desktop(display, data_dir, "play", "peg-after-24", BURRWOOD_DEBUG_GL="1") as game:
        assert game.ask("meter.take()[0][-1].revision == window.adaptive_renderer.revision")
        game.move((300, 30))
        game.settle()
        assert game.ask("meter.take()[0]") == []
        counts = []
        for _ in range(2):
            game.ask("meter.visit(['interlock-6', 'peg-full', 'interlock-3', 'peg-after-24'])")
            game.settle()
            counts.append(game.ask("meter.gl_objects()"))
        assert counts[0] == counts[1]
        few = game.ask("meter.draw_calls()")
        game.ask("meter.visit(['peg-full'])")
        assert game.ask("meter.draw_calls()") <= few


def test_a_slow_gpu_gives_up_quality_in_motion_and_still_ends_on_a_photograph(data_dir):
    prepare(data_dir, "interlock-3")
    as_a_gpu = {"LIBGL_ALWAYS_SOFTWARE": "1", "force_gl_renderer": "A GPU", "BURRWOOD_DEBUG_GL": "1"}
    with x_display((800, 600)) as display, Desktop(display, data_dir, **as_a_gpu) as game:
        game.ask("meter.visit(['interlock-3'])")
        first = game.ask("window.adaptive_renderer.shown.quality._asdict()")
        game.ask("meter.turn(12)")
        later = game.ask("window.adaptive_renderer.governor.motion('auto')._asdict()")
        assert first["fine"]
        assert later["light_pixels"] < LEVELS[0][0].light_pixels or not later["fine"]
        game.settle()
        assert game.ask("window.adaptive_renderer.shown.size") == [800, 600]
        assert game.ask("meter.take()[0][-1].revision == window.adaptive_renderer.revision")


def test_a_dropped_file_plays_and_gets_its_picture_on_the_shelf(data_dir, tmp_path):
    path = write_puzzle(tmp_path / "meu quebra-cabeça.toml", **GATE)
    with x_display((1400, 800)) as display, Desktop(display, data_dir) as game:
        environment = os.environ | {"DISPLAY": display, "DRAGGED": str(path), "LC_ALL": "C.UTF-8"}
        command = ["wish", ROOT / "tests" / "support" / "drag_source.tcl"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as source:
            try:
                assert source.stdout.readline() == b"ready\n"
                sweep = [word for x in range(1350, 900, -15) for word in ("mousemove", x, 50, "sleep", 0.05)]
                game.xdotool("mousemove", 1390, 50, "mousedown", 1, *sweep)
                game.until("window.window._xdnd_format is not None")
                game.xdotool("mousemove", 890, 50, "sleep", 0.5, "mouseup", 1)
                game.until("app.screen.shot() is not None")
            finally:
                source.kill()
        assert game.state == [0, 0]
        game.keys("p", "5")
        game.settle()
        assert "Mine 2 pieces" in game.words
        assert (data_dir / "thumbnails" / f"{fingerprint(load(path))}.jpg").exists()


def test_the_window_remembers_its_size_and_copies_moves(display, data_dir):
    with Desktop(display, data_dir, "play", "interlock-3") as game:
        game.keys("1", "e", "m")
        game.xdotool("windowsize", game.ask("window.window._window"), 900, 640)
        game.until("app.size == (900, 640)")
        game.press("copy")
        game.until("window.window.get_clipboard_text() == '1++'")
        game.process.send_signal(signal.SIGINT)
        assert game.process.wait(20) == 130
    assert json.loads((data_dir / "settings.json").read_text())["window_width"] == 900
    with Desktop(display, data_dir) as game:
        assert game.ask("app.size") == [900, 640]


def test_clicks_land_on_a_4k_screen(data_dir):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text('{"format": 1, "window_width": 3840, "window_height": 2160}')
    with x_display((3840, 2160)) as display, Desktop(display, data_dir) as game:
        assert game.ask("window.handlers.scale") == 2.4
        game.press("interlock-3")
        by_mouse(game, Extract(1, 1))
        assert game.state == [10, 0, 0]


def test_without_opengl_33_the_game_says_so_and_goes_on_in_the_terminal(display):
    old_driver = os.environ | {"DISPLAY": display, "MESA_GL_VERSION_OVERRIDE": "2.1"}
    command = [sys.executable, "-m", "burrwood.viewer", "play", "interlock-3"]
    result = subprocess.run(
        command, env=old_driver, input="1++\n", capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 0
    assert "[10, 0, 0]" in result.stdout
    assert "OpenGL 3.3 is not available" in result.stderr
    assert "Traceback" not in result.stderr
