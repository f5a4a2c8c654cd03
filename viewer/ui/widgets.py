"""Buttons, sliders, cards and tags, drawn the same way on every screen."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas, InputState, Paint

HEIGHT = 36
GAP = 6
PADDING = 8


class Button(NamedTuple):
    """Without an action it is disabled. If `name` is a command, the tooltip gives its key."""

    name: str
    label: str
    action: Action | None
    icon: str = ""
    lit: bool = False  # a switch that is on
    primary: bool = False
    tip: str = ""

    @property
    def width(self) -> float:
        return _width(self.label, self.icon)


class Message(NamedTuple):
    text: str
    colour: Colour = theme.TEXT
    icon: str = ""
    buttons: Sequence[Button] = ()
    title: str = ""
    tip: str = ""  # If this names the message, it is a tip, and stops once the player has learnt it.


def button(ui: Canvas, spec: Button, rect: Rect, flat: bool = False) -> None:
    """A `flat` button shows its plate only under the pointer, and has its label on the left."""
    hover = bool(spec.action) and ui.input_state.hover == spec.name
    pressed = hover and ui.input_state.pressed == spec.name
    look = spec.label, bool(spec.action), spec.icon, spec.lit, spec.primary, hover, pressed, flat
    ui.paints += _button_paints(rect, ui.clip, *look)
    ui.control(spec.name, rect, spec.action, spec.tip)


@lru_cache(maxsize=512)  # most of every frame is buttons, and they seldom change
def _button_paints(
    rect: Rect,
    clip: Rect,
    label: str,
    enabled: bool,
    icon: str,
    lit: bool,
    primary: bool,
    hover: bool,
    pressed: bool,
    flat: bool,
) -> list[Paint]:
    if primary and enabled:
        fill = theme.DULL_BRASS if pressed else theme.BRIGHT_BRASS if hover else theme.BRASS
        ink = theme.INK
    else:
        fill = theme.PRESSED if pressed else theme.HOVER if hover else theme.CLEAR if flat else theme.RAISED
        ink = theme.DISABLED if not enabled else theme.BRASS if lit else theme.TEXT
    ui = Canvas((0, 0), InputState())
    ui.clip = clip
    ui.plate(rect, fill)
    if lit:
        ui.plate(rect, theme.BRASS, outline=1.5)
    x, y = rect.centre
    left = rect.x if flat and label else x - _width(label, icon) / 2
    if icon:
        ui.icon(icon, left + (19 if label else HEIGHT / 2), y, ink)
    ui.text(label, left + (34 if icon else 12), y, theme.LABEL, ink)
    return ui.paints


@lru_cache(maxsize=512)
def _width(label: str, icon: str) -> float:
    return round(theme.LABEL.width(label)) + (46 if icon else 24) if label else HEIGHT


def row_width(buttons: Sequence[Button]) -> float:
    return sum(each.width + GAP for each in buttons) - GAP if buttons else 0


def row(ui: Canvas, buttons: Sequence[Button], x: float, y: float) -> None:
    for each in buttons:
        button(ui, each, Rect(x, y, each.width, HEIGHT))
        x += each.width + GAP


def slider(
    ui: Canvas, name: str, rect: Rect, value: int, steps: int, change: Callable[[int], object]
) -> None:
    """`value` runs from 0 to `steps`."""
    track = Rect(rect.x + 9, rect.centre[1] - 2, rect.width - 18, 4)
    knob = track.x + track.width * value / max(steps, 1)
    ui.plate(track, theme.HOVER, 2)
    ui.plate(track._replace(width=knob - track.x), theme.BRASS, 2)
    active = name in (ui.input_state.hover, ui.input_state.pressed)
    ui.plate(Rect(knob - 8, track.y - 6, 16, 16), theme.BRIGHT_BRASS if active else theme.BRASS, 8)

    def set_to(wanted: int) -> None:
        change(max(0, min(steps, wanted)))

    ui.control(
        name,
        rect,
        slide=lambda x, _y: set_to(round((x * rect.width - 9) / track.width * steps)),
        nudge=lambda way: set_to(value + way),
    )


def progress_bar(ui: Canvas, rect: Rect, share: float, start: float = 0) -> None:
    ui.plate(rect, theme.HOVER, rect.height / 2)
    if share > start:
        width = max(rect.height, rect.width * (min(share, 1) - start))
        ui.plate(
            rect._replace(x=min(rect.x + rect.width * start, rect.right - width), width=width),
            theme.BRASS,
            rect.height / 2,
        )


def field(ui: Canvas, name: str, rect: Rect, text: str, prompt: str, typed: Callable[[str], bool]) -> None:
    """A short line of text, typed at its end."""
    input_state, (x, y) = ui.input_state, (rect.x + 12, rect.centre[1])
    ui.plate(rect, theme.PRESSED)
    ui.plate(rect, theme.HOVER if input_state.hover == name else theme.EDGE, outline=1)
    end = x + ui.text(text, x, y, theme.LABEL)
    if not text:
        ui.text(prompt, x + 4, y, colour=theme.DISABLED)
    if input_state.focus == name:
        ui.plate(Rect(end + 1, y - 9, 1.5, 18), theme.TEXT, 0)
    ui.control(name, rect, lambda: setattr(input_state, "focus", name))
    ui.amend(typed=typed)


def card(ui: Canvas, message: Message, area: Rect, at_top: bool = False) -> Rect:
    """A message, centred against the bottom or the top of `area`. Its buttons go beside it if they fit."""
    icon_size = 34 if message.title else 20
    indent = 16 + (icon_size + 10 if message.icon else 0)
    buttons = row_width(message.buttons)
    room = min(area.width, 760) - indent - 16
    beside = not message.title and room - buttons > min(theme.BODY.width(message.text) + 12, 330)
    lines = theme.wrapped(message.text, theme.BODY, room - (buttons + 12 if beside and buttons else 0))
    words = max(theme.HEADING.width(message.title), *map(theme.BODY.width, lines))
    text_height = len(lines) * theme.BODY.line + (theme.HEADING.line if message.title else 0)
    if not buttons:
        width, height = indent + words + 16, text_height + 18
    elif beside:
        width, height = indent + words + 12 + buttons + GAP, max(text_height + 18, HEIGHT + 2 * GAP)
    else:
        width, height = max(indent + words + 16, buttons + 24), text_height + HEIGHT + 34
    rect = Rect(area.centre[0] - width / 2, area.y if at_top else area.bottom - height, width, height)

    ui.panel(rect)
    if message.colour != theme.TEXT:
        ui.plate(rect, theme.faded(message.colour, 0.75), 12, outline=1.5)
    y = rect.y + (12 if buttons and not beside else (height - text_height) / 2)
    if message.icon:
        ui.icon(message.icon, rect.x + 14 + icon_size / 2, y + text_height / 2, message.colour, icon_size)
    if message.title:
        y = ui.paragraph(message.title, rect.x + indent, y, room, theme.HEADING, message.colour)
    for index, line in enumerate(lines):
        ui.text(line, rect.x + indent, y + (index + 0.5) * theme.BODY.line)
    if beside:
        row(ui, message.buttons, rect.right - GAP - buttons, rect.centre[1] - HEIGHT / 2)
    else:
        row(ui, message.buttons, rect.centre[0] - buttons / 2, rect.bottom - 12 - HEIGHT)
    return rect


class Tag(NamedTuple):
    """A label that floats at a point of the scene."""

    text: str
    x: float
    y: float
    colour: Colour
    handle: Hit | None = None  # what the pointer takes hold of here


def tags(ui: Canvas, wanted: Sequence[Tag], area: Rect) -> list[tuple[Rect, Tag]]:
    """Each stays in `area` and steps aside from panels and earlier tags. One with no room is left out."""
    taken = [control.rect for control in ui.controls if not control.name]
    placed = []
    for tag in wanted:
        text, x, y, colour, _handle = tag
        width = max(26, theme.LABEL.width(text) + 18)
        left = max(area.x, min(x - width / 2, area.right - width))
        top = max(area.y, min(y - 13, area.bottom - 26))
        places = (Rect(left, top + shift, width, 26) for shift in (0, -30, 30, -60, 60))
        if rect := next(
            (p for p in places if ui.whole.holds(p.x, p.y) and not any(map(p.meets, taken))), None
        ):
            taken.append(rect)
            placed.append((rect, tag))
            ui.plate(rect, colour, 13)
            ui.text(text, *rect.centre, theme.LABEL, theme.INK, align=0.5)
    return placed


def tooltip(ui: Canvas, text: str, owner: Rect) -> None:
    lines = theme.wrapped(text, theme.SMALL, 340)
    width, height = max(map(theme.SMALL.width, lines)) + 20, len(lines) * theme.SMALL.line + 10
    x = max(6, min(owner.centre[0] - width / 2, ui.width - width - 6))
    y = owner.y - height - 8 if owner.y > ui.height / 2 else owner.bottom + 8
    ui.plate(Rect(x, y, width, height), theme.TEXT, 6)
    ui.paragraph(text, x + 10, y + 5, 340, theme.SMALL, theme.INK)
