from burrwood.viewer.ui import keys


def test_commands_with_one_meaning_share_a_row_of_the_help():
    rows = {meaning: names for group in keys.GROUPS for names, meaning in keys.help_rows(group)}
    assert rows["Select a piece"] == "1 … 9"
    assert rows["Pan"] == "Shift+W A S D"
    assert rows["Zoom in"] == "Z / PgUp"


def test_a_tooltip_gives_the_meaning_and_the_first_key():
    assert keys.tooltip("mute") == "Turn the sound off or on  ·  Shift+M"
    assert keys.tooltip("no such command") == ""
