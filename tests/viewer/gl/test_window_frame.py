"""The window's size and full screen, on a stand-in that behaves as pyglet's windows do on each system."""

import itertools
from unittest import mock

import pytest

from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.gl import loop, window_frame
from burrwood.viewer.gl.context import place_in
from burrwood.viewer.gl.window_frame import WindowFrame
from burrwood.viewer.primitives import Rect


def monitor(x, rate):
    return mock.Mock(x=x, y=0, width=1920, height=1080, **{"get_mode.return_value.rate": rate})


class Window:
    """Like pyglet's, it loses its icon and least size with full screen, and its `screen` stays the first."""

    scale = 2.0

    def __init__(self, rate=60):
        self.width, self.height = 2000, 1400
        self.location = 100, 100
        self.fullscreen = False
        self.minimum_size = self.icons = None
        self.context = mock.Mock()
        self.screens = [monitor(0, rate), monitor(1920, 240)]
        self.screen = self.screens[0]
        self.display = mock.Mock(get_screens=lambda: self.screens)
        self._nswindow = self.native = mock.Mock(**{"styleMask.return_value": 15})
        self.native.collectionBehavior.return_value = 0

    def get_framebuffer_size(self):
        return (self.screen.width, self.screen.height) if self.fullscreen else (self.width, self.height)

    def get_location(self):
        return self.location

    def set_fullscreen(self, fullscreen, screen=None):
        self.fullscreen = fullscreen
        self.screen = screen or self.screen
        self.minimum_size = self.icons = None

    def set_minimum_size(self, *size):
        self.minimum_size = size

    def set_icon(self, *icons):
        self.icons = icons

    def finish_cocoa_animation(self, is_full):
        self.native.styleMask.return_value = 15 | is_full << 14
        self.width, self.height = (2880, 1800) if is_full else (2000, 1400)


@pytest.fixture(autouse=True)
def no_opengl(monkeypatch):
    monkeypatch.setattr(window_frame, "pyglet", mock.Mock())


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_full_screen_is_on_the_window_s_monitor_and_gives_the_window_back(profile, platform):
    window = Window()
    frame = WindowFrame(window, profile, platform)
    window.location = 1500, 0
    for full_screen in (True, False):
        profile.change(full_screen=full_screen)
        assert frame.update()
        assert not frame.update()
        assert window.screen is window.screens[1]
    assert window.minimum_size == (800, 600)
    assert window.icons
    assert frame.due_in is None


def test_a_mac_is_asked_once_for_its_own_full_screen(profile):
    window = Window()
    frame = WindowFrame(window, profile, "darwin")
    for toggles, full_screen in enumerate((True, False), 1):
        profile.change(full_screen=full_screen)
        frame.update()
        frame.update()
        window.finish_cocoa_animation(full_screen)
        frame.update()
        assert window.native.toggleFullScreen_.call_count == toggles
        assert profile.settings.full_screen == full_screen
        assert not window.fullscreen
        assert frame.due_in is None


def test_the_setting_follows_the_green_button_of_a_mac(profile):
    window = Window()
    frame = WindowFrame(window, profile, "darwin")
    for full_screen in (True, False):
        window.finish_cocoa_animation(full_screen)
        frame.update()
        frame.update()
        assert profile.settings.full_screen == full_screen
    window.native.toggleFullScreen_.assert_not_called()


def test_a_new_size_is_stored_without_waiting_for_the_window_to_close(profile, monkeypatch):
    monkeypatch.setattr(window_frame, "time", mock.Mock(monotonic=itertools.count().__next__))
    window = Window()
    frame = WindowFrame(window, profile, "darwin")
    window.width, window.height = 1800, 1280
    frame.update()
    stored = Profile(DataDir()).settings
    assert (stored.window_width, stored.window_height) == (900, 640)


@pytest.mark.parametrize(("rate", "frames_a_second"), [(60, 60), (144, 144), (1, 60)])
def test_frames_keep_to_the_window_s_monitor_on_windows(profile, rate, frames_a_second):
    window = Window(rate)
    frame = WindowFrame(window, profile, "win32")
    frame.update()
    assert 1 / frame.frame_seconds == pytest.approx(frames_a_second, rel=0.06)
    window.context.set_vsync.assert_called_with(True)
    window.location = 2000, 0
    frame.keep_to_display()
    assert frame.display_rate == 240
    assert 1 / frame.frame_seconds == pytest.approx(240, rel=0.06)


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
