import json

from burrwood.viewer.ui import keys
from support import ROOT


def test_commands_with_one_meaning_share_a_row_of_the_help():
    rows = {meaning: names for group in keys.GROUPS for names, meaning in keys.help_rows(group)}
    assert rows["Select a piece"] == "1 … 9"
    assert rows["Pan"] == "Shift+W A S D"
    assert rows["Zoom in"] == "Z / PgUp"


def test_a_tooltip_gives_the_meaning_and_the_first_key():
    assert keys.tooltip("mute") == "Turn the sound off or on  ·  Shift+M"
    assert keys.tooltip("no such command") == ""


def test_every_key_of_the_first_release_keeps_its_command():
    released = json.loads((ROOT / "tests" / "viewer" / "ui" / "released_keys.json").read_text())
    for key, commands in released.items():
        assert [each for each in keys.commands_for(key) if each in commands] == commands
