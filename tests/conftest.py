import gc
import signal

import hypothesis
import pytest

from burrwood.models.i18n import use_language
from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir

# Property tests draw the same few examples on every run, so a failure can always be repeated.
hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(hypothesis.HealthCheck),
)
hypothesis.settings.load_profile("seeded")


# A job in the background inherits Ctrl+C as ignored, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--redraw", action="store_true", help="write the reference pictures again")


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test touches the real player's folder, depends on the system's language, or makes a noise."""
    monkeypatch.setenv("BURRWOOD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("BURRWOOD_TRACEBACK", "1")
    monkeypatch.setenv("PYGLET_AUDIO", "silent")
    use_language("en")
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="module")
def short_garbage_collections():
    """Each change of screen collects garbage, which need not search all that earlier tests have loaded."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def profile():
    return Profile(DataDir())
