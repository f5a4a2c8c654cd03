"""Full screen, which pyglet provides on Windows and X11, and which is left to the system on macOS."""

from typing import Any

from burrwood.models.play.profile import Profile

_COCOA_STYLE_FULL_SCREEN = 1 << 14  # NSWindowStyleMaskFullScreen
_COCOA_CAN_FILL_SCREEN = 1 << 7  # NSWindowCollectionBehaviorFullScreenPrimary


def screen_of(window: Any) -> Any:
    """Return the screen that holds the window's middle. pyglet's `window.screen` does not follow it."""
    left, top = window.get_location()
    x, y = left + window.width // 2, top + window.height // 2
    for screen in window.display.get_screens():
        if screen.x <= x < screen.x + screen.width and screen.y <= y < screen.y + screen.height:
            return screen
    return window.screen


class PygletFullScreen:
    """Full screen on the monitor that the window is on."""

    def __init__(self, window: Any, profile: Profile) -> None:
        self._window = window
        self._profile = profile

    @property
    def is_on(self) -> bool:
        """Whether the window fills its screen."""
        return bool(self._window.fullscreen)

    def follow_setting(self) -> bool:
        """Enter or leave full screen if the setting has changed. Return whether the window was made anew."""
        wanted = self._profile.settings.full_screen
        if wanted == self.is_on:
            return False
        self._window.set_fullscreen(wanted, screen=screen_of(self._window) if wanted else None)
        return True


class CocoaFullScreen:
    """The full screen of macOS itself. pyglet's would capture the display, which turns off Cmd+Tab.

    The system changes over in its own time, and the player may also use the window's green button.
    """

    def __init__(self, window: Any, profile: Profile) -> None:
        self._native = window._nswindow
        self._native.setCollectionBehavior_(self._native.collectionBehavior() | _COCOA_CAN_FILL_SCREEN)
        self._profile = profile
        self._was_on = False
        self._was_wanted = False

    @property
    def is_on(self) -> bool:
        """Whether the window fills its screen."""
        return bool(self._native.styleMask() & _COCOA_STYLE_FULL_SCREEN)

    def follow_setting(self) -> bool:
        """Make the window or the setting follow whichever has changed. Return False: the window stays."""
        wanted = self._profile.settings.full_screen
        is_on = self.is_on
        if wanted != is_on:
            if wanted != self._was_wanted:
                self._native.toggleFullScreen_(None)
            elif is_on != self._was_on:
                self._profile.change(full_screen=is_on)
        self._was_on = is_on
        self._was_wanted = self._profile.settings.full_screen
        return False
