import json
from dataclasses import asdict, replace

import pytest

from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.settings import Settings, change_settings, load_settings

CHOSEN = Settings("pt-BR", 115, True, "fast", False, True, True, 1000, 700, "180x180", 30, True)


def store(data_dir, entries):
    data_dir.mkdir()
    text = json.dumps({"format": 1} | entries)
    (data_dir / "settings.json").write_text(text)
    return text


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *((key, None) for key in asdict(CHOSEN)),
        ("text_size", 7),
        ("volume", 101),
        ("volume", True),
        ("muted", []),
    ],
)
def test_one_bad_value_resets_that_setting_alone_and_is_reported_once(data_dir, key, value):
    original = store(data_dir, asdict(CHOSEN) | {key: value})
    expected = replace(CHOSEN, **{key: getattr(Settings, key)})
    first_run = DataDir()
    assert load_settings(first_run) == expected
    (notice,) = first_run.notices
    assert f"bad value for {key}." in notice
    assert [path.read_text() for path in (data_dir / "kept").iterdir()] == [original]

    second_run = DataDir()
    assert load_settings(second_run) == expected
    assert not second_run.notices


def test_a_read_only_run_uses_the_good_values_and_leaves_the_file_alone(data_dir):
    original = store(data_dir, {"coach": True, "volume": "loud"})
    assert load_settings(DataDir(read_only=True)) == Settings(coach=True)
    assert (data_dir / "settings.json").read_text() == original


def test_a_change_keeps_the_settings_of_a_later_version(data_dir):
    store(data_dir, {"novelty": 3})
    change_settings(DataDir(), Settings(), muted=True)
    assert json.loads((data_dir / "settings.json").read_text()) == {"format": 1, "novelty": 3, "muted": True}


def test_a_slip_in_the_syntax_is_reported_with_its_line(data_dir):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text('{\n"format": 1,\n"coach": yes\n}')
    folder = DataDir()
    assert load_settings(folder) == Settings()
    assert "at or before line 3" in folder.notices[0]
