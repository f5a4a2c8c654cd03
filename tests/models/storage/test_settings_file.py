import json

import pytest

from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.settings import Settings
from support.sessions import only_file


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        '{"format": 2}',
        json.dumps({"format": 1, "text_size": 7}),
        '{"format": 1, "coach": "no"}',
        '{"format": 1, "a": [[]]}',
    ],
)
def test_bad_settings_are_kept_aside(data_dir, stored):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text(stored)
    profile = Profile(DataDir())
    assert profile.settings == Settings()
    assert len(profile.data_dir.notices) == 1
    assert only_file(data_dir / "kept").read_text() == stored


def test_settings_that_would_outgrow_the_limit_when_written_back_lose_no_change(data_dir):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text('{"format": 1, "' + "é" * 200_000 + '": 1}', "utf-8")
    Profile(DataDir()).change(coach=True)
    assert Profile(DataDir()).settings.coach


def test_settings_may_have_whole_numbers_with_a_point(data_dir):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text('{"format": 1.0, "text_size": 115.0}')
    assert Profile(DataDir()).settings.text_size == 115
