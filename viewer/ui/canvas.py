"""One frame of the interface: what to paint, and what can be pressed.

The interface is immediate-mode. A screen builds a new `Canvas` whenever anything may have changed, the
window paints its `paints`, and the application looks up the pointer and the keys in its `controls`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from PIL import Image

from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.theme import Font

Action = Callable[[], object]

UNTINTED = (255, 255, 255, 255)
"""The colour in which a photo is painted as it is."""

_SHORTEST_SCROLL_THUMB = 30


class Lettering(NamedTuple):
    """One line of text."""

    text: str
    font: Font


class Icon(NamedTuple):
    """One of the icons in `gl/icons.py`."""

    name: str


class Photo(NamedTuple):
    """A puzzle's thumbnail."""

    key: str


@dataclass(frozen=True, eq=False)
class Bitmap:
    """An image in memory. It is known by its identity, so keep it for as long as it is shown."""

    image: Image.Image


Content = Lettering | Icon | Photo | Bitmap


class Paint(NamedTuple):
    """A rounded rectangle in one colour. It is filled, outlined, or holds some content in that colour."""

    rect: Rect
    clip: Rect
    colour: Colour
    content: Content | None = None
    radius: float = 0
    outline: float = 0


@dataclass
class Scroll:
    """The state of an area that scrolls up and down. Its owner keeps it from one frame to the next."""

    offset: float = 0
    window: Rect = Rect(0, 0, 0, 0)  # noqa: RUF009 - A Rect is immutable.
    height: float = 0  # The height of the content.
    headroom: float = 44  # This much is kept in sight above a control that takes the focus.

    def by(self, distance: float) -> None:
        """Scroll down by `distance`, or up if it is negative, stopping at the ends."""
        self.offset = max(0, min(self.offset + distance, self.height - self.window.height))

    def reveal(self, rect: Rect) -> None:
        """Scroll as little as will bring `rect` into sight."""
        above = min(0, rect.y - self.headroom - self.window.y)
        below = max(0, rect.bottom + 12 - self.window.bottom)
        self.by(above + below)


class Clipboard(Protocol):
    """The system's clipboard, as the application offers it."""

    read_clipboard: Callable[[], str]

    def copy(self, text: str) -> None:
        """Put `text` on the clipboard."""


class Field(Protocol):
    """What the keyboard and the pointer can do to a `TextField`."""

    def type(self, text: str) -> None:
        """Take text."""

    def key(self, key: str, clipboard: Clipboard) -> bool:
        """Take a key that is not text, and return whether it was used."""

    def point(self, x: float, clicks: int) -> None:
        """Take a click or a drag."""

    def select_all(self) -> None:
        """Select the whole text."""


class Control(NamedTuple):
    """Something under the pointer. One with no name, such as a panel, only keeps it from the scene."""

    name: str
    rect: Rect
    clip: Rect
    action: Action | None = None
    """What a click, or Enter, does."""

    tip: str = ""
    slide: Callable[[float, float], object] | None = None
    """Called from the press to the release with the pointer's place in `rect`, from 0 to 1 each way."""

    nudge: Callable[[int], None] | None = None
    """Called with -1 or 1 for the left or right arrow key."""

    scroll: Scroll | None = None
    field: Field | None = None
    """What takes the typing while this has the focus."""

    has_own_key: bool = False
    """Whether the focus passes it by, because a key reaches it directly."""

    @property
    def takes_focus(self) -> bool:
        """Whether Tab and the arrow keys stop at it."""
        return bool(self.action or self.nudge or self.field) and not self.has_own_key


@dataclass
class InputState:
    """The names of the controls that are under the pointer, held down, and have the keyboard's focus."""

    hover: str | None = None
    pressed: str | None = None
    focus: str | None = None


class Canvas:
    """Collects the paints and controls of one frame. Later ones lie over earlier ones."""

    def __init__(self, size: tuple[float, float], input_state: InputState) -> None:
        self.width, self.height = size
        self.input_state = input_state
        self.paints: list[Paint] = []
        self.controls: list[Control] = []
        self.scrolls: list[Scroll] = []
        self.whole = Rect(0, 0, *size)
        self.clip = self.whole
        self._scroll: Scroll | None = None

    def box(self, rect: Rect, colour: Colour, radius: float = 8, outline: float = 0) -> None:
        """Paint a rounded rectangle. It is filled, unless `outline` gives the width of its edge."""
        if colour[3] and self._is_in_sight(rect):
            self.paints.append(Paint(rect, self.clip, colour, None, radius, outline))

    def panel(self, rect: Rect, colour: Colour = theme.PANEL, radius: float = 12) -> None:
        """Paint a background for controls, which also keeps the pointer from the scene behind it."""
        self.box(rect, colour, radius)
        self.box(rect, theme.EDGE, radius, outline=1)
        self.control("", rect)

    def content(self, rect: Rect, content: Content, colour: Colour, radius: float = 0) -> None:
        """Paint text, an icon or an image so that it fills `rect`."""
        if self._is_in_sight(rect):
            self.paints.append(Paint(rect, self.clip, colour, content, radius))

    def image(self, rect: Rect, image: Photo | Bitmap, radius: float = 0) -> None:
        """Paint an image in its own colours, stretched to fill `rect`."""
        self.content(rect, image, UNTINTED, radius)

    def icon(self, name: str, x: float, y: float, colour: Colour = theme.TEXT, size: float = 20) -> None:
        """Paint an icon centred on (x, y)."""
        self.content(Rect(x - size / 2, y - size / 2, size, size), Icon(name), colour)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        font: Font = theme.BODY,
        colour: Colour = theme.TEXT,
        align: float = 0,
    ) -> float:
        """Paint one line whose middle is at height `y`, and return its width.

        `x` is its left end if `align` is 0, its centre if 0.5, and its right end if 1.
        """
        width = font.width(text)
        if text:
            rect = Rect(x - width * align, y - font.line / 2, width, font.line)
            self.content(rect, Lettering(text, font), colour)
        return width

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        font: Font = theme.BODY,
        colour: Colour = theme.TEXT,
    ) -> float:
        """Paint text wrapped to `width` with its top left at (x, y), and return the y of its bottom."""
        for line in theme.wrapped(text, font, width):
            self.text(line, x, y + font.line / 2, font, colour)
            y += font.line
        return y

    def control(
        self,
        name: str,
        rect: Rect,
        action: Action | None = None,
        tip: str = "",
        slide: Callable[[float, float], object] | None = None,
        nudge: Callable[[int], None] | None = None,
    ) -> None:
        """Add a `Control`. It paints nothing but a ring while it has the focus."""
        self.controls.append(Control(name, rect, self.clip, action, tip, slide, nudge, self._scroll))
        if name == self.input_state.focus:
            self.box(rect.inset(-3), theme.CHOSEN, 11, outline=2)

    def update_last_control(self, *, field: Field | None = None, has_own_key: bool = False) -> None:
        """Set the rarer fields of the control that was added last."""
        last = self.controls[-1]
        self.controls[-1] = last._replace(field=field, has_own_key=has_own_key)

    def control_at(self, x: float, y: float) -> Control | None:
        """Return the uppermost control at a point, or None if the scene is there."""
        for control in reversed(self.controls):
            if control.rect.holds(x, y) and control.clip.holds(x, y):
                return control
        return None

    def named(self, name: str | None) -> Control | None:
        """Return the control called `name`, if there is one."""
        if not name:
            return None
        return next((control for control in self.controls if control.name == name), None)

    def cover(self) -> None:
        """Dim all that was added before, and put it out of reach."""
        self.controls.clear()
        self.scrolls.clear()
        self.box(self.whole, theme.BEHIND_DIALOG, 0)

    @contextmanager
    def clipped(self, window: Rect) -> Iterator[None]:
        """Show what is added inside the `with` block only within `window`."""
        outer = self.clip
        left, top = max(window.x, outer.x), max(window.y, outer.y)
        right, bottom = min(window.right, outer.right), min(window.bottom, outer.bottom)
        self.clip = Rect(left, top, max(0, right - left), max(0, bottom - top))
        yield
        self.clip = outer

    @contextmanager
    def scrolling(self, scroll: Scroll, window: Rect) -> Iterator[float]:
        """Clip what is added inside the `with` block to `window`, and give the y of the content's top.

        The caller sets `scroll.height`. A scroll bar is added if that is more than fits.
        """
        scroll.window = window
        scroll.by(0)
        self.scrolls.append(scroll)
        self.clip = window
        self._scroll = scroll
        yield window.y - scroll.offset
        self.clip = self.whole
        self._scroll = None
        if scroll.height > window.height:
            self._scroll_bar(scroll)

    def _scroll_bar(self, scroll: Scroll) -> None:
        window = scroll.window
        length = max(_SHORTEST_SCROLL_THUMB, window.height**2 / scroll.height)
        top = window.y + (window.height - length) * scroll.offset / (scroll.height - window.height)
        self.box(Rect(window.right - 9, top + 2, 5, length - 4), theme.DISABLED, 2.5)

        def centre_on(_across: float, down: float) -> None:
            scroll.by(down * scroll.height - window.height / 2 - scroll.offset)

        track = Rect(window.right - 14, window.y, 14, window.height)
        self.control(f"scroll {len(self.scrolls)}", track, slide=centre_on)

    def _is_in_sight(self, rect: Rect) -> bool:
        return not self._scroll or rect.meets(self.clip)
