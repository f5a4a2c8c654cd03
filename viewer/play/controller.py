"""What the pointer and the keys mean for one kind of puzzle. It holds interface state, never game state."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from burrwood.models.events import Event
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import Button, Message, Tag


class Step(NamedTuple):
    """A line of a lesson, which stays until an event of the `awaited` type is announced."""

    awaited: type[Event]
    text: Callable[[], str]


class Controller(ABC):
    def __init__(self, context: PlayContext) -> None:
        self.context = context
        self.is_losing = False  # the coach's word on the move that is `considered`

    @abstractmethod
    def commands(self) -> dict[str, Action]: ...

    @abstractmethod
    def buttons(self) -> list[Button]:
        """Those that play a move."""

    @abstractmethod
    def mode_buttons(self) -> list[Button]: ...

    @abstractmethod
    def prompt(self) -> Message:
        """What to do next, when there is no news."""

    @abstractmethod
    def marks(self, view: View, advised: Any) -> list[Array]:
        """What to draw over the wood, with the move that a hint shows."""

    @abstractmethod
    def point_out(self, move: Any) -> None:
        """Select what a move would move."""

    @abstractmethod
    def hover(self, hit: Hit | None) -> bool:
        """Returns whether there is something to take hold of."""

    @abstractmethod
    def click(self, hit: Hit | None) -> None: ...

    @abstractmethod
    def grab(self, hit: Hit, view: View) -> bool:
        """Begin a drag. Where this returns False, the drag turns the camera."""

    @abstractmethod
    def drag(self, x: float, y: float) -> None: ...

    @abstractmethod
    def drop(self, play: bool) -> None:
        """End a drag: play it, or put things back."""

    @property
    def considered(self) -> Any:
        """The move that awaits confirmation."""
        return None

    @property
    def coached(self) -> bool:
        return False

    def tally(self) -> str:
        """A count to show beside the moves."""
        return ""

    def aim(self, move: Any) -> None:
        """Set the controls for a move that is shown or played."""
        return

    def lesson(self) -> list[Step]:
        return []

    def tools(self) -> list[Button]:
        return []

    def after_win(self) -> list[Button]:
        return []

    def tags(self, view: View) -> list[Tag]:
        return []

    def side_panel(self, ui: Canvas, area: Rect) -> float:
        """Build a panel at the left of `area`, and return the width that it took."""
        return 0

    def top_panel(self, ui: Canvas, area: Rect) -> float:
        """Build a panel at the top of `area`, and return the height that it took."""
        return 0
