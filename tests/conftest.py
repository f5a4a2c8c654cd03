import pytest

from burrwood.models.language import use_language
from burrwood.models.storage.home import Home
from burrwood.viewer.session import Player


def pytest_addoption(parser):
    parser.addoption("--redraw", action="store_true", help="write the reference pictures again")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real player's folder, or depends on the system's language."""
    monkeypatch.setenv("BURRWOOD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("BURRWOOD_TRACEBACK", "1")
    use_language("en")
    return tmp_path / "home"


@pytest.fixture
def player():
    return Player(Home())
