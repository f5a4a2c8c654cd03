"""What the application asks of a screen, and what a screen may ask of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Scene
from burrwood.viewer.ui.canvas import Action, Canvas, InputState
from burrwood.viewer.ui.dialogs import Dialog, DialogStack


class Host(Protocol):
    profile: Profile
    dialogs: DialogStack
    input_state: InputState
    read_clipboard: Callable[[], str]

    def commands(self) -> dict[str, Action]: ...

    def open(self, puzzle_id: str) -> None: ...

    def show(self, dialog: Dialog, focus: str | None = None) -> None: ...

    def play(self, session: Session) -> None: ...

    def copy(self, text: str) -> None: ...


class Screen(ABC):
    """The pointer's events come here only where no control lies under it."""

    kind = "fixed"  # whose rules the help opens at
    keys_reach_buttons = True  # else Tab, Enter and the arrows play the game until F6 is pressed
    grabbing = False  # whether the pointer is over something to take hold of

    @abstractmethod
    def build(self, ui: Canvas) -> None: ...

    @abstractmethod
    def advance(self, seconds: float) -> None: ...

    @property
    @abstractmethod
    def due_in(self) -> float | None:
        """Seconds until `advance` has work: 0 while anything moves, None at rest."""

    @abstractmethod
    def close(self) -> None: ...

    def commands(self) -> dict[str, Action]:
        return {}

    def shot(self) -> tuple[Scene, View] | None:
        return None

    def point(self, place: tuple[float, float] | None) -> None:
        return

    def press(self, x: float, y: float, pans: bool) -> None:
        return

    def drag(self, x: float, y: float) -> None:
        return

    def release(self) -> None:
        return

    def interrupt(self) -> None:
        """Give up any gesture in progress."""
        return

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        return
