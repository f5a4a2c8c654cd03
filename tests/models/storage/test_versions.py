import shutil

import pytest

from burrwood.models import load
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.settings import Settings
from support import ROOT
from support.sessions import resume


def test_version_1_of_every_format_opens_whole(data_dir):
    shutil.copytree(ROOT / "tests" / "fixtures" / "home-1", data_dir)
    profile = Profile(DataDir())
    assert profile.settings == Settings("en", 115, True, "fast", False, True, False, 1000, 700)
    assert profile.progress.bests == {(fingerprint(load("interlock-3")), STANDARD): 4}
    assert profile.progress.lessons == {"interlock"}
    assert list(profile.progress.modes.items())[-1] == ("peg-full", "empty-3-1")
    session = resume()
    assert (session.game.state, session.hints_used, len(session.game.undone)) == ((10, 1, 0), 1, 1)
    assembly = resume(mode=ASSEMBLE)
    assert assembly.game.state == (10, 1, 10)
    assert assembly.was_shown
    assert len(resume("peg-full", mode="empty-3-1").game.state) == 31
    assert not (data_dir / "kept").exists()
    assert not profile.data_dir.notices


@pytest.mark.parametrize(
    ("name", "identity"), [("interlock", "44eb0e0731311322"), ("peg", "eb97c869796277d4")]
)
def test_version_1_puzzle_files_keep_their_identity(name, identity):
    assert fingerprint(load(ROOT / "tests" / "fixtures" / f"{name}-1.toml")) == identity
