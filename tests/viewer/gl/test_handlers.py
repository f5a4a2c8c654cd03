"""Our event handlers, driven with what pyglet's Cocoa, Win32 and X11 back ends send.

The symbols come from pyglet's own key tables. The order of the events is that of its source:
`PygletTextView.keyDown_` and `getSymbol` for Cocoa, and `_event_key` and `_event_char` for Win32.
"""

import string
from pathlib import Path
from unittest import mock

import pytest

import burrwood.viewer.gl.context  # noqa: F401 - it sets pyglet's options
from burrwood.viewer.ui.keys import BINDINGS
from support.driver import Driver

key = pytest.importorskip("pyglet.window.key", exc_type=ImportError)

from pyglet.window import mouse  # noqa: E402

from burrwood.viewer.gl.handlers import InputHandlers  # noqa: E402

LIBRARIES = Path(key.__file__).parents[1] / "libs"


def pyglet_table(path, *siblings):
    """Run one of pyglet's key tables alone, as its package would load that system's libraries."""
    names = {}
    for sibling in siblings:
        source = (LIBRARIES / sibling).read_text("utf-8")
        with mock.patch(
            "sys.getwindowsversion", create=True, return_value=mock.MagicMock(build=0)
        ) as version:
            version.return_value.__ge__ = version.return_value.__gt__ = lambda *_versions: True
            exec(source, names)
    source = (LIBRARIES / path).read_text("utf-8").replace("from .constants import *", "")
    exec(source, names)
    return names


QUARTZ = pyglet_table("darwin/quartzkey.py")
WIN32 = pyglet_table("win32/winkey.py", "win32/constants.py")
NO_KEY_CODE = 0x21  # It is in no table of pyglet's, like the codes of all the printable keys.


def on_cocoa(handlers, text="", unshifted="", modifiers=0, code=NO_KEY_CODE):
    if text and not modifiers & key.MOD_COMMAND:
        handlers.on_text(text)
    symbol = QUARTZ["keymap"].get(code) or QUARTZ["charmap"].get((unshifted or text)[:1].upper())
    handlers.on_key_press(symbol, modifiers)


def on_win32(handlers, virtual_key, text="", modifiers=0, unshifted=""):
    symbol = WIN32["keymap"].get(virtual_key) or WIN32["chmap"].get(ord(unshifted or "\0"))
    handlers.on_key_press(symbol or key.user_key(virtual_key), modifiers)
    if text:
        handlers.on_text(text)


def recording(platform):
    app = mock.Mock(is_typing=False, size=(800, 600))
    return InputHandlers(lambda: app, platform), app


def keys_sent(app):
    return [call.args[0] for call in app.key.call_args_list]


def test_dead_and_accented_keys_of_a_brazilian_mac_do_nothing_and_the_game_goes_on():
    driver = Driver("interlock-3")
    handlers = InputHandlers(lambda: driver.app, "darwin")
    on_cocoa(handlers)  # A dead key has no characters.
    on_cocoa(handlers, "é", "e")
    on_cocoa(handlers, "ç")
    on_cocoa(handlers, "Ç", modifiers=key.MOD_SHIFT)
    on_cocoa(handlers, "ç", modifiers=key.MOD_COMMAND)
    assert driver.game.state == (0, 0, 0)
    on_cocoa(handlers, "1")
    on_cocoa(handlers, "e")
    assert driver.game.state == (10, 0, 0)
    on_cocoa(handlers, "z", modifiers=key.MOD_COMMAND)
    assert driver.game.state == (0, 0, 0)


def test_shift_counts_on_a_mac_though_it_is_reported_after_the_text():
    handlers, app = recording("darwin")
    on_cocoa(handlers, "E", modifiers=key.MOD_SHIFT)
    on_cocoa(handlers, "E", modifiers=key.MOD_CAPSLOCK)
    on_cocoa(handlers, "Z", modifiers=key.MOD_COMMAND | key.MOD_SHIFT)
    on_cocoa(handlers, modifiers=key.MOD_SHIFT, code=QUARTZ["QZ_TAB"])
    assert keys_sent(app) == ["shift+e", "e", "ctrl+shift+z", "shift+tab"]


def test_a_held_key_repeats_on_a_mac_with_no_key_press():
    handlers, app = recording("darwin")
    on_cocoa(handlers, "=")
    handlers.on_text("=")
    handlers.keyboard.flush()
    assert keys_sent(app) == ["=", "="]


def test_a_brazilian_keyboard_on_windows_types_with_altgr_and_dead_keys():
    handlers, app = recording("win32")
    on_win32(handlers, ord("W"), "?", key.MOD_CTRL | key.MOD_ALT)
    on_win32(handlers, ord("Q"), "/", key.MOD_CTRL | key.MOD_ALT)  # This must not be taken for Ctrl+Q.
    on_win32(handlers, WIN32["VK_OEM_4"])
    on_win32(handlers, WIN32["VK_OEM_1"], "ç", unshifted="ç")
    assert keys_sent(app) == ["?", "/", "ç"]


def renaming(platform):
    driver = Driver("interlock-3").keys("y")
    driver.app.commands()["rename"]()
    return InputHandlers(lambda: driver.app, platform), driver


def test_a_field_on_windows_gets_the_text_of_any_layout_and_of_an_input_method():
    handlers, driver = renaming("win32")
    on_win32(handlers, ord("R"), "Ж", key.MOD_CAPSLOCK)
    on_win32(handlers, ord("W"), "?", key.MOD_CTRL | key.MOD_ALT)
    on_win32(handlers, WIN32["VK_OEM_4"])
    on_win32(handlers, ord("E"), "é")
    on_win32(handlers, WIN32["VK_PROCESSKEY"], "锁")
    handlers.on_text("\ud842")
    handlers.on_text("\udfb7")
    on_win32(handlers, WIN32["VK_RETURN"], "\r")
    assert driver.screen.editor.design.name == "Ж?é锁\U00020bb7"


def test_the_enter_that_confirms_a_word_on_a_mac_leaves_the_dialog_open():
    handlers, driver = renaming("darwin")
    on_cocoa(handlers, "組み木", code=QUARTZ["QZ_RETURN"])
    on_cocoa(handlers, modifiers=key.MOD_COMMAND, code=QUARTZ["QZ_LEFT"])
    on_cocoa(handlers, "é", "e")
    on_cocoa(handlers, "\r", code=QUARTZ["QZ_RETURN"])
    assert driver.screen.editor.design.name == "é組み木"


def test_enter_on_windows_counts_once_though_it_also_comes_as_text():
    handlers, app = recording("win32")
    on_win32(handlers, WIN32["VK_RETURN"], "\r")
    assert keys_sent(app) == ["enter"]


def test_letters_of_another_alphabet_go_by_their_place():
    windows, windows_app = recording("win32")
    on_win32(windows, ord("H"), "\N{CYRILLIC SMALL LETTER ER}")
    linux, linux_app = recording("linux")
    linux.on_key_press(key.user_key(43), 0)
    linux.on_text("\N{CYRILLIC SMALL LETTER ER}")
    assert keys_sent(windows_app) == keys_sent(linux_app) == ["h"]


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_every_key_that_the_game_binds_can_be_typed(platform):
    handlers, app = recording(platform)
    shortcut = key.MOD_COMMAND if platform == "darwin" else key.MOD_CTRL
    for modifiers in (0, key.MOD_SHIFT, shortcut, shortcut | key.MOD_SHIFT, shortcut | key.MOD_CTRL):
        for character in string.ascii_lowercase + string.digits + string.punctuation + " ":
            text = character.upper() if modifiers & key.MOD_SHIFT else character
            if platform == "darwin":
                on_cocoa(handlers, text, character, modifiers)
            else:
                virtual_key = ord(character.upper()) if character.isalnum() else 0xFF
                on_win32(handlers, virtual_key, "" if modifiers & shortcut else text, modifiers, character)
        for code in QUARTZ["keymap"] if platform == "darwin" else ():
            on_cocoa(handlers, modifiers=modifiers, code=code)
        for virtual_key in WIN32["keymap"] if platform == "win32" else ():
            on_win32(handlers, virtual_key, modifiers=modifiers)
    for name in ("LEFT", "RIGHT", "UP", "DOWN", "PREVIOUS_PAGE", "NEXT_PAGE", "BACKSPACE"):
        handlers.on_text_motion(getattr(key, f"MOTION_{name}"))
    untyped = {name for binding in BINDINGS.values() for name in binding.keys} - set(keys_sent(app))
    assert untyped <= (set() if platform == "darwin" else {"control+ctrl+f"})


@pytest.mark.parametrize(
    ("platform", "reported", "pans"),
    [("darwin", (2, -1), True), ("win32", (-2, 1), False), ("linux", (-2, 1), False)],
)
def test_the_pointer_and_wheel_mean_the_same_on_a_dense_screen(platform, reported, pans):
    handlers, app = recording(platform)
    handlers.scale = 2.0
    handlers.on_mouse_scroll(199.5, 999.5, *reported)
    app.scroll.assert_called_once_with(100, 100, 2, 1)
    handlers.on_mouse_press(199.5, 999.5, mouse.LEFT, key.MOD_CTRL)
    app.press.assert_called_once_with(100, 100, pans=pans)


def test_control_counts_beside_cmd_on_a_mac():
    handlers, app = recording("darwin")
    on_cocoa(handlers, "f", modifiers=key.MOD_COMMAND | key.MOD_CTRL)
    assert keys_sent(app) == ["control+ctrl+f"]
