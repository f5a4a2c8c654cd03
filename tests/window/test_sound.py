import time

import pytest

from support.desktop import TIMEOUT, Desktop
from support.recording import Recording, can_record


@pytest.mark.skipif(not can_record(), reason="OpenAL Soft is not installed")
def test_the_device_opens_at_the_first_input_and_a_blocked_piece_is_heard(display, data_dir, tmp_path):
    recording = Recording(tmp_path)
    with Desktop(display, data_dir, "play", "interlock-3", **recording.variables) as game:
        assert not game.ask("'pyglet.media' in sys.modules")
        game.keys("3")
        game.until("window.audio.is_open")
        assert not recording.bursts()
        # A sound that comes too late is dropped, as one may be on a busy machine.
        deadline = time.monotonic() + TIMEOUT
        while not recording.bursts():
            assert time.monotonic() < deadline
            game.keys("plus")
            time.sleep(0.6)
        assert game.state == [0, 0, 0]
