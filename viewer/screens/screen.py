"""What the application asks of a screen, and what a screen may ask of the application."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.viewer.jobs import Jobs
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Scene
from burrwood.viewer.sound.sounds import Sound
from burrwood.viewer.ui.canvas import Action, Canvas, InputState
from burrwood.viewer.ui.dialogs import Dialog, DialogStack


class Host(Protocol):
    """The application, as a screen or a dialog sees it."""

    profile: Profile
    dialogs: DialogStack
    jobs: Jobs
    input_state: InputState
    read_clipboard: Callable[[], str]

    def commands(self) -> dict[str, Action]:
        """Return every command that can be given now: the application's and the screen's."""

    def open(self, puzzle_id: str) -> None:
        """Open a puzzle, given by its id or its path, where the player left it."""

    def show(self, dialog: Dialog, focus: str | None = None) -> None:
        """Open a dialog, with the keyboard's focus on the control named `focus`."""

    def play(self, session: Session) -> None:
        """Go to the playing screen for `session`."""

    def copy(self, text: str) -> None:
        """Put `text` on the clipboard."""

    def play_sound(self, sound: Sound) -> None:
        """Play `sound` with the next frame, unless the sound is off."""


class Screen(ABC):
    """What fills the window. The pointer's events reach it only where no control lies under the pointer."""

    kind = "fixed"
    """The kind of puzzle at whose rules the help opens."""

    keys_reach_buttons = True
    """Whether Tab, Enter and the arrows work the buttons. If not, they play the game until F6 is pressed."""

    grabbing = False
    """Whether the pointer is over something in the scene that can be taken hold of."""

    @abstractmethod
    def build(self, ui: Canvas) -> None:
        """Lay out the interface on `ui`."""

    def advance(self, seconds: float) -> None:
        """Let time pass. This is called before each frame, after the answers of any jobs."""
        return

    @property
    def due_in(self) -> float | None:
        """The seconds until `advance` has work. This is 0 while anything moves, and None at rest."""
        return None

    def close(self) -> None:
        """Tidy up, because the screen is being left. Its jobs are cancelled for it."""
        return

    def commands(self) -> dict[str, Action]:
        """Return the commands that the screen answers now, under their names in `keys.BINDINGS`."""
        return {}

    def shot(self) -> tuple[Scene, View] | None:
        """Return the 3D scene to draw behind the interface and the view of it, or None if there is none."""
        return None

    def point(self, place: tuple[float, float] | None) -> None:
        """Note where the pointer is, or None if it is not over the scene."""
        return

    def press(self, x: float, y: float, pans: bool) -> None:
        """Begin a gesture. With `pans` it moves the view sideways."""
        return

    def drag(self, x: float, y: float) -> None:
        """Go on with the gesture that `press` began."""
        return

    def release(self) -> None:
        """End the gesture that `press` began."""
        return

    def interrupt(self) -> None:
        """Give up any gesture in progress."""
        return

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        """Handle a turn of the wheel, in notches, with the pointer at (x, y)."""
        return
