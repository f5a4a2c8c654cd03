"""The window's size and full screen, on a stand-in that behaves as pyglet's windows do on each system."""

from unittest import mock

import pytest

from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.gl import loop, window_frame
from burrwood.viewer.gl.context import place_in
from burrwood.viewer.gl.window_frame import WindowFrame
from burrwood.viewer.primitives import Rect


class RetinaWindow:
    """Like `CocoaWindow`, it is sized in points, and remembers its size in pixels for leaving full screen."""

    scale = 2.0

    def __init__(self):
        self.points = 1000, 700
        self.fullscreen = False
        self.minimum_size = self.icons = self.remembered = None
        self.context = mock.Mock()
        self.screen = mock.Mock(**{"get_mode.return_value.rate": 60})

    def get_framebuffer_size(self):
        return self.points[0] * 2, self.points[1] * 2

    def set_fullscreen(self, fullscreen, width=None, height=None):
        if fullscreen:
            self.remembered = self.get_framebuffer_size()
        self.points = (
            (1440, 900) if fullscreen else (width or self.remembered[0], height or self.remembered[1])
        )
        self.fullscreen = fullscreen
        self.minimum_size = self.icons = None  # X11 loses these with the old window.

    def set_minimum_size(self, *size):
        self.minimum_size = size

    def set_icon(self, *icons):
        self.icons = icons


@pytest.fixture(autouse=True)
def no_opengl(monkeypatch):
    monkeypatch.setattr(window_frame, "_icon", str)


def test_full_screen_twice_gives_the_window_back_as_it_was(profile):
    window = RetinaWindow()
    frame = WindowFrame(window, profile, "darwin")
    for full_screen in (True, False):
        profile.change(full_screen=full_screen)
        assert frame.update()
        assert not frame.update()
    assert window.points == (1000, 700)
    assert window.minimum_size == (800, 600)
    assert window.icons
    assert frame.due_in is None


def test_a_new_size_is_stored_without_waiting_for_the_window_to_close(profile, monkeypatch):
    monkeypatch.setattr(window_frame, "_STORE_DELAY_SECONDS", 0)
    window = RetinaWindow()
    frame = WindowFrame(window, profile, "darwin")
    window.points = 900, 640
    frame.update()
    stored = Profile(DataDir()).settings
    assert (stored.window_width, stored.window_height) == (900, 640)


@pytest.mark.parametrize(("rate", "frames_a_second"), [(60, 60), (144, 144), (1, 60)])
def test_frames_keep_to_the_display_on_windows(profile, rate, frames_a_second):
    window = RetinaWindow()
    window.screen.get_mode().rate = rate
    assert 1 / WindowFrame(window, profile, "win32").frame_seconds == pytest.approx(frames_a_second, rel=0.06)
    window.context.set_vsync.assert_called_with(True)


@pytest.mark.parametrize(
    ("work_area", "density"),
    [(Rect(0, 0, 1366, 728), 1), (Rect(0, 0, 1920, 1008), 1.5), (Rect(62, 0, 2498, 1440), 1)],
)
def test_the_first_window_and_its_title_bar_fit_beside_the_task_bar(work_area, density):
    place = place_in(work_area, (1280, 800), density)
    assert work_area.holds(place.x, place.y - 31 * density)
    assert work_area.holds(place.right, place.bottom)
    assert place.height >= min(800 * density, 0.9 * work_area.height)


def test_pyglet_never_flips_a_buffer_that_we_have_not_drawn(monkeypatch):
    window = mock.Mock()
    window.draw = window.flip  # As in pyglet, whose timer calls `draw` while a window is dragged on Windows.
    monkeypatch.setattr(loop, "pyglet", mock.Mock(**{"app.run": lambda _interval: window.draw(0.01)}))
    loop.run(window)
    window.flip.assert_not_called()
