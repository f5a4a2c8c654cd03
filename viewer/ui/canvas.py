"""One frame of the interface: what to paint, and what can be pressed. Screens build it afresh each time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.theme import Font

Action = Callable[[], object]
AS_IT_IS = (255, 255, 255, 255)  # the colour that leaves a photo unshaded


class Lettering(NamedTuple):
    text: str
    font: Font


class Icon(NamedTuple):
    name: str


class Photo(NamedTuple):
    """A puzzle's thumbnail."""

    key: str


class Paint(NamedTuple):
    """A rounded rectangle, filled or outlined, or else some content in that colour."""

    rect: Rect
    clip: Rect
    colour: Colour
    content: Lettering | Icon | Photo | None = None
    radius: float = 0
    outline: float = 0


@dataclass
class Scroll:
    offset: float = 0
    window: Rect = Rect(0, 0, 0, 0)  # noqa: RUF009 - immutable
    height: float = 0  # of the content
    headroom: float = 44  # kept in sight above a control that takes the focus

    def by(self, distance: float) -> None:
        self.offset = max(0, min(self.offset + distance, self.height - self.window.height))

    def reveal(self, rect: Rect) -> None:
        self.by(
            min(0, rect.y - self.headroom - self.window.y) + max(0, rect.bottom + 12 - self.window.bottom)
        )


class Control(NamedTuple):
    """Something under the pointer. With neither `action` nor `slide` it only shields the scene."""

    name: str
    rect: Rect
    clip: Rect
    action: Action | None = None
    tip: str = ""
    slide: Callable[[float, float], None] | None = None  # takes the pointer's place in `rect`, from 0 to 1
    nudge: Callable[[int], None] | None = None  # a slider's answer to the arrow keys
    scroll: Scroll | None = None
    typed: Callable[[str], bool] | None = None  # a text field's answer to a key: whether it was of use
    has_own_key: bool = False  # so the focus passes it by

    @property
    def takes_focus(self) -> bool:
        return bool(self.action or self.nudge) and not self.has_own_key


@dataclass
class InputState:
    """The names of the controls that the player is on."""

    hover: str | None = None
    pressed: str | None = None
    focus: str | None = None


class Canvas:
    def __init__(self, size: tuple[float, float], input_state: InputState) -> None:
        self.width, self.height = size
        self.input_state = input_state
        self.paints: list[Paint] = []
        self.controls: list[Control] = []
        self.scrolls: list[Scroll] = []
        self.clip = self.whole = Rect(0, 0, *size)
        self._scroll: Scroll | None = None

    def plate(self, rect: Rect, colour: Colour, radius: float = 8, outline: float = 0) -> None:
        if colour[3] and (not self._scroll or rect.meets(self.clip)):
            self.paints.append(Paint(rect, self.clip, colour, None, radius, outline))

    def panel(self, rect: Rect, colour: Colour = theme.PANEL, radius: float = 12) -> None:
        self.plate(rect, colour, radius)
        self.plate(rect, theme.EDGE, radius, outline=1)
        self.control("", rect)

    def content(
        self, rect: Rect, content: Lettering | Icon | Photo, colour: Colour, radius: float = 0
    ) -> None:
        if not self._scroll or rect.meets(self.clip):
            self.paints.append(Paint(rect, self.clip, colour, content, radius))

    def icon(self, name: str, x: float, y: float, colour: Colour = theme.TEXT, size: float = 20) -> None:
        """Centred on (x, y)."""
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
        """One line whose middle is at height `y`. `align` runs from 0 (left) to 1. Returns its width."""
        width = font.width(text)
        if text:
            self.content(
                Rect(x - width * align, y - font.line / 2, width, font.line), Lettering(text, font), colour
            )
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
        """Wrapped from the top left. Returns its bottom."""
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
        slide: Callable[[float, float], None] | None = None,
        nudge: Callable[[int], None] | None = None,
    ) -> None:
        self.controls.append(Control(name, rect, self.clip, action, tip, slide, nudge, self._scroll))
        if name == self.input_state.focus:
            self.plate(rect.inset(-3), theme.CHOSEN, 11, outline=2)

    def amend(self, **changes: Any) -> None:
        """Change the control that was added last."""
        self.controls[-1] = self.controls[-1]._replace(**changes)

    def control_at(self, x: float, y: float) -> Control | None:
        return next((c for c in reversed(self.controls) if c.rect.holds(x, y) and c.clip.holds(x, y)), None)

    def named(self, name: str | None) -> Control | None:
        return next((control for control in self.controls if control.name == name), None) if name else None

    def veil(self) -> None:
        """Dim all that came before, and put it out of reach."""
        self.controls.clear()
        self.scrolls.clear()
        self.plate(self.whole, theme.VEIL, 0)

    @contextmanager
    def scrolling(self, scroll: Scroll, window: Rect) -> Iterator[float]:
        """Gives the top of the content. The caller sets `scroll.height`."""
        scroll.window, self.clip, self._scroll = window, window, scroll
        scroll.by(0)
        self.scrolls.append(scroll)
        yield window.y - scroll.offset
        self.clip, self._scroll = self.whole, None
        if scroll.height > window.height:
            length = max(30, window.height**2 / scroll.height)
            top = window.y + (window.height - length) * scroll.offset / (scroll.height - window.height)
            self.plate(Rect(window.right - 9, top + 2, 5, length - 4), theme.DISABLED, 2.5)
            self.control(
                f"scroll {len(self.scrolls)}",
                Rect(window.right - 14, window.y, 14, window.height),
                slide=lambda _x, y: scroll.by(y * scroll.height - window.height / 2 - scroll.offset),
            )
