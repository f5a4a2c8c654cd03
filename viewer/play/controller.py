"""The base class of controllers, which say what the pointer and the keys mean for one kind of puzzle."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from burrwood.models import catalogue
from burrwood.models.events import Event
from burrwood.models.kinds.modes import STANDARD
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import Button, Message, Tag

_TEACHING_PUZZLES = (catalogue.INTERLOCKING[0], *catalogue.PEG_STARTS)


class Step(NamedTuple):
    """One step of a lesson. It stays until an event of the `awaited` type that it `accepts` is announced."""

    awaited: type[Event]
    text: Callable[[], str]
    accepts: Callable[[Any], bool] = lambda _event: True


class Controller(ABC):
    """Turns input into moves, and tells the interface what to offer. It never holds game state.

    The playing screen shows at most ten buttons at once, and five of those are its own. So a controller
    sorts its buttons by urgency: `move_buttons` and `buttons` are in sight, while `mode_buttons` and
    `tools` fold away.
    """

    def __init__(self, context: PlayContext) -> None:
        self.context = context
        self.is_losing = False  # Whether the coach says that the `considered` move loses.
        self.read_clipboard: Callable[[], str] = str  # The playing screen puts the window's here.

    # Input

    @abstractmethod
    def commands(self) -> dict[str, Action]:
        """Return the commands that can be given now, under their names in `keys.BINDINGS`."""

    @abstractmethod
    def hover(self, hit: Hit | None) -> bool:
        """Note what the pointer is over, and return whether it can be clicked or dragged."""

    @abstractmethod
    def click(self, hit: Hit | None) -> None:
        """Handle a click on the wood, or on the background if `hit` is None."""

    def handle_at(self, x: float, y: float, view: View) -> Hit | None:
        """Return a hit on a handle that the controller draws over the wood, if one is at this point."""
        return None

    def touch(self, hit: Hit) -> None:
        """Answer a press on the wood, before it is known whether that is a click or a drag."""
        return

    @abstractmethod
    def grab(self, hit: Hit, view: View) -> bool:
        """Begin a drag and return True, or return False to let the drag turn the camera."""

    @abstractmethod
    def drag(self, x: float, y: float) -> None:
        """Make whatever was grabbed follow the pointer."""

    @abstractmethod
    def drop(self, play: bool) -> None:
        """End a drag. Play it as a move if `play` is true, and otherwise put things back."""

    def come_to_rest(self) -> None:
        """Tidy up, now that nothing moves and no button is down."""
        return

    @property
    def is_editing(self) -> bool:
        """Whether the player is setting up a position. The screen then shows only `prompt` and `buttons`."""
        return False

    # Hints

    @abstractmethod
    def point_out(self, move: Any) -> None:
        """Select whatever `move` would move."""

    def aim(self, move: Any) -> None:
        """Set the controls, such as the chosen axis, to suit a move that is shown or played."""
        return

    @property
    def considered(self) -> Any:
        """The move that awaits the player's confirmation, or None."""
        return None

    @property
    def coached(self) -> bool:
        """Whether the coach should judge each move."""
        return False

    # Buttons

    @abstractmethod
    def buttons(self) -> list[Button]:
        """Return the few buttons that matter at this moment. They stand beside Hint.

        While a move is `considered`, they stand on its message instead. Otherwise they may be left out
        for lack of room, so they belong among the `mode_buttons` too.
        """

    @abstractmethod
    def mode_buttons(self) -> list[Button]:
        """Return the rows that this kind of puzzle adds to the menu."""

    def move_buttons(self, view: View) -> list[Button]:
        """Return the buttons that move the selection, from left to right. They are never left out."""
        return []

    def tools(self) -> list[Button]:
        """Return the rows that this kind of puzzle adds to the View panel."""
        return []

    def after_win(self) -> list[Button]:
        """Return up to two more buttons for the card that is shown after a win."""
        return []

    @property
    def ends_spread_out(self) -> bool:
        """Whether a win leaves the parts spread across the table, so that they need the window's width."""
        return False

    # Words

    @abstractmethod
    def prompt(self) -> Message | None:
        """Return what to do next. It is shown when there is no other message."""

    def tally(self) -> str:
        """Return a short count to show beside the moves, such as the pegs that are left."""
        return ""

    @property
    def lesson_name(self) -> str | None:
        """The name of the lesson that suits this game, if any. It is stored once the lesson is over."""
        session = self.context.session
        suits = session.puzzle.id in _TEACHING_PUZZLES and session.mode == STANDARD
        return session.puzzle.kind if suits else None

    def lesson(self) -> list[Step]:
        """Return the steps of the lesson called `lesson_name`."""
        return []

    # Drawing

    @abstractmethod
    def marks(self, view: View, advised: Any) -> list[Array]:
        """Return what to draw over the wood. `advised` is the move that a hint shows, or None."""

    def tags(self, view: View) -> list[Tag]:
        """Return the labels that float over the scene, the most important first."""
        return []

    def keep_clear(self, view: View) -> list[Rect]:
        """Return the parts of the screen that no tag may cover, such as the numbers on the pieces."""
        return []

    def side_panel(self, ui: Canvas, area: Rect) -> float:
        """Build a panel at the left of `area`, and return the width that it took."""
        return 0

    def top_panel(self, ui: Canvas, area: Rect) -> float:
        """Build a panel at the top of `area`, and return the height that it took."""
        return 0
