"""Every way in which the real window can end leaves the save, and nothing else."""

import json
import signal

import pytest

from burrwood.viewer.cli.main import main
from support.desktop import Desktop

# As the window manager asks when its close button is pressed.
CLOSE_BUTTON = "window.window.dispatch_event('on_close')"
IN_A_SEARCH = "bool(app.jobs.queue(app.screen).start(lambda budget: 1 / 0, print))"
# macOS and Windows call every handler like this.
THROUGH_CTYPES = "__import__('ctypes').CFUNCTYPE(None)(lambda: 1 / 0)()"
ENDLESS = "bool(app.jobs.queue(app.screen).start(lambda b: any(iter(lambda: b.spend(1), 1)), print, 999))"


@pytest.mark.parametrize(
    ("ending", "status"),
    [(CLOSE_BUTTON, 0), (signal.SIGINT, 130), (signal.SIGTERM, 143), (IN_A_SEARCH, 70), (THROUGH_CTYPES, 70)],
    ids=["close", "ctrl+c", "terminate", "fault in a search", "fault in a callback"],
)
def test_the_window_ends_cleanly_during_a_search(display, data_dir, capfd, ending, status):
    data_dir.mkdir()
    (data_dir / "settings.json").write_text('{"format": 1, "window_width": 800, "window_height": 600}')
    with Desktop(display, data_dir, "play", "interlock-3", BURRWOOD_TRACEBACK="") as game:
        game.keys("1", "e")
        game.ask(ENDLESS)
        if isinstance(ending, str):
            game.ask(ending)
        else:
            game.process.send_signal(ending)
        assert game.process.wait(30) == status
    said, logs = capfd.readouterr().err.strip(), list(data_dir.glob("logs/*"))
    if status == 70:
        assert "\n" not in said
        assert said.endswith(str(logs[0]))
        assert "ZeroDivisionError" in logs[0].read_text()
        assert "window:\n    version" in logs[0].read_text()
    else:
        assert not said
        assert not logs
    assert not list(data_dir.rglob("*.part"))
    assert main(["replay", "interlock-3", "--saved", "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["offsets"] == [10, 0, 0]
