"""Buttons, sliders, message cards and tooltips, which look the same on every screen."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.ui import keys, theme
from burrwood.viewer.ui.canvas import Action, Canvas, InputState, Paint

HEIGHT = 36
"""The height of a button."""

GAP = 6
"""The space between buttons."""

PADDING = 8
"""The space between the edge of a panel and what is in it."""

_WIDEST_CARD = 760
_WIDEST_TOOLTIP = 340


class Button(NamedTuple):
    """A button, which is disabled if it has no action. If `name` is a command, the tooltip gives its key."""

    name: str
    label: str
    action: Action | None
    icon: str = ""
    lit: bool = False  # Whether it is a switch that is on.
    primary: bool = False  # Whether it is what the player most likely wants next.
    tip: str = ""
    is_rare: bool = False  # Whether a menu keeps it under More.

    @property
    def width(self) -> float:
        """The width that its icon and label need."""
        return _button_width(self.label, self.icon)


class Message(NamedTuple):
    """Something to tell the player on a `card`. The colour is that of its icon and its edge."""

    text: str
    colour: Colour = theme.TEXT
    icon: str = ""
    buttons: Sequence[Button] = ()
    tip: str = ""  # If this names the message, it is a tip, and stops once the player has learnt it.


class Tag(NamedTuple):
    """A label that floats at a point of the scene. `tags.py` finds it a place."""

    text: str
    x: float
    y: float
    colour: Colour
    icon: str = ""  # It is shown bare in place of the text. On a disc it would be taken for a button.


class _Look(NamedTuple):
    """All that decides how a button is painted."""

    label: str
    icon: str
    is_enabled: bool
    is_lit: bool
    is_primary: bool
    is_hovered: bool
    is_pressed: bool
    is_flat: bool


def pointer_state(ui: Canvas, spec: Button) -> tuple[bool, bool]:
    """Return whether the pointer is over an enabled button, and whether it is also holding it down."""
    is_hovered = spec.action is not None and ui.input_state.hover == spec.name
    return is_hovered, is_hovered and ui.input_state.pressed == spec.name


def button(ui: Canvas, spec: Button, rect: Rect, flat: bool = False) -> None:
    """Add a button. A `flat` one has a background only under the pointer, and its label is on the left."""
    is_hovered, is_pressed = pointer_state(ui, spec)
    is_enabled = spec.action is not None
    look = _Look(spec.label, spec.icon, is_enabled, spec.lit, spec.primary, is_hovered, is_pressed, flat)
    ui.paints += _button_paints(rect, ui.clip, look)
    ui.control(spec.name, rect, spec.action, spec.tip)


@lru_cache(maxsize=512)  # Most of every frame is buttons, and they seldom change.
def _button_paints(rect: Rect, clip: Rect, look: _Look) -> list[Paint]:
    background, ink = _button_colours(look)
    ui = Canvas((0, 0), InputState())
    ui.clip = clip
    ui.box(rect, background)
    if look.is_lit:
        ui.box(rect, theme.BRASS, outline=1.5)
    x, y = rect.centre
    left = rect.x if look.is_flat and look.label else x - _button_width(look.label, look.icon) / 2
    if look.icon:
        ui.icon(look.icon, left + (19 if look.label else HEIGHT / 2), y, ink)
    ui.text(look.label, left + (34 if look.icon else 12), y, theme.LABEL, ink)
    return ui.paints


def _button_colours(look: _Look) -> tuple[Colour, Colour]:
    """Return the colours of a button's background and of its label."""
    at_rest = theme.CLEAR if look.is_flat else theme.RAISED
    if not look.is_enabled:
        return at_rest, theme.DISABLED
    if look.is_primary:
        backgrounds = theme.BRASS, theme.BRIGHT_BRASS, theme.DULL_BRASS
        ink = theme.INK
    else:
        backgrounds = at_rest, theme.HOVER, theme.PRESSED
        ink = theme.BRASS if look.is_lit else theme.TEXT
    return backgrounds[2 if look.is_pressed else 1 if look.is_hovered else 0], ink


@lru_cache(maxsize=512)
def _button_width(label: str, icon: str) -> float:
    if not label:
        return HEIGHT
    return round(theme.LABEL.width(label)) + (46 if icon else 24)


def row_width(buttons: Sequence[Button]) -> float:
    """Return the width that `row` gives these buttons."""
    return sum(each.width + GAP for each in buttons) - GAP if buttons else 0


def row(ui: Canvas, buttons: Sequence[Button], x: float, y: float, has_own_keys: bool = False) -> None:
    """Add buttons side by side from (x, y), their top left. With `has_own_keys` the focus passes them by."""
    for each in buttons:
        button(ui, each, Rect(x, y, each.width, HEIGHT))
        if has_own_keys:
            ui.update_last_control(has_own_key=True)
        x += each.width + GAP


def menu(ui: Canvas, groups: Sequence[Sequence[Button]], area: Rect, colour: Colour = theme.PANEL) -> Rect:
    """Add a panel at the top right of `area` with a row for each button and its key, and return it.

    A line divides each group from the next. The rows close up if `area` is too low for them.
    """
    groups = [group for group in groups if group]
    buttons = [each for group in groups for each in group]
    shortcuts = {each.name: keys.shortcut(each.name) for each in buttons}
    width = max(each.width + theme.SMALL.width(shortcuts[each.name]) for each in buttons) + 32
    margins = 12 + 9 * (len(groups) - 1)
    row_height = min(HEIGHT - 2, (area.height - margins) // len(buttons))
    panel = area.place(round(width), len(buttons) * row_height + margins, across=1, down=0)
    ui.panel(panel, colour)
    rect = panel.inset(6)._replace(height=row_height)
    for index, group in enumerate(groups):
        if index:
            ui.box(rect.trimmed(6, 4, 6)._replace(height=1), theme.EDGE, 0)
            rect = rect._replace(y=rect.y + 9)
        for each in group:
            button(ui, each, rect, flat=True)
            ink = theme.faded(theme.MUTED, 0.8) if each.action else theme.DISABLED
            ui.text(shortcuts[each.name], rect.right - 10, rect.centre[1], theme.SMALL, ink, align=1)
            rect = rect._replace(y=rect.bottom)
    return panel


def slider(
    ui: Canvas, name: str, rect: Rect, value: int, steps: int, change: Callable[[int], object]
) -> None:
    """Add a slider whose `value` runs from 0 to `steps`. It calls `change` with each new value."""
    track = Rect(rect.x + 9, rect.centre[1] - 2, rect.width - 18, 4)
    knob = track.x + track.width * value / max(steps, 1)
    ui.box(track, theme.HOVER, 2)
    ui.box(track._replace(width=knob - track.x), theme.BRASS, 2)
    is_active = name in (ui.input_state.hover, ui.input_state.pressed)
    ui.box(Rect(knob - 8, track.y - 6, 16, 16), theme.BRIGHT_BRASS if is_active else theme.BRASS, 8)

    def set_to(wanted: int) -> None:
        change(max(0, min(steps, wanted)))

    def follow_pointer(across: float, _down: float) -> None:
        set_to(round((rect.x + across * rect.width - track.x) / track.width * steps))

    ui.control(name, rect, slide=follow_pointer, nudge=lambda way: set_to(value + way))


def progress_bar(ui: Canvas, rect: Rect, share: float, start: float = 0) -> None:
    """Paint a bar that is filled from `start` to `share`, each of which runs from 0 to 1."""
    radius = rect.height / 2
    ui.box(rect, theme.HOVER, radius)
    if share > start:
        width = max(rect.height, rect.width * (min(share, 1) - start))
        left = min(rect.x + rect.width * start, rect.right - width)
        ui.box(rect._replace(x=left, width=width), theme.BRASS, radius)


class CardLayout(NamedTuple):
    """The size of a message's card, and how its parts are arranged."""

    width: float
    height: float
    indent: float  # From the left edge to the text.
    lines: tuple[str, ...]
    has_buttons_below: bool


def lay_out_card(message: Message, widest: float) -> CardLayout:
    """Return the layout of a card no wider than `widest`. Its buttons go beside the text if they fit."""
    indent = 46 if message.icon else 16
    buttons = row_width(message.buttons)
    room = min(widest, _WIDEST_CARD) - indent - 16
    fit_beside = bool(buttons) and room - buttons > min(theme.BODY.width(message.text) + 12, 260)
    lines = theme.balanced(message.text, theme.BODY, room - buttons - 12 if fit_beside else room)
    text_width = max(map(theme.BODY.width, lines), default=0)
    text_height = len(lines) * theme.BODY.line
    if fit_beside:
        width = indent + text_width + 12 + buttons + GAP
        height = max(text_height + 18, HEIGHT + 2 * GAP)
    elif buttons:
        width = max(indent + text_width + 16, buttons + 24)
        height = text_height + HEIGHT + 34
    else:
        width = indent + text_width + 16
        height = text_height + 18
    return CardLayout(width, height, indent, lines, bool(buttons) and not fit_beside)


def card(ui: Canvas, message: Message, layout: CardLayout, x: float, y: float) -> None:
    """Add a message's card with its top left at (x, y)."""
    rect = Rect(x, y, layout.width, layout.height)
    ui.panel(rect)
    if message.colour != theme.TEXT:
        ui.box(rect, theme.faded(message.colour, 0.75), 12, outline=1.5)
    text_height = len(layout.lines) * theme.BODY.line
    top = y + (12 if layout.has_buttons_below else (rect.height - text_height) / 2)
    if message.icon:
        ui.icon(message.icon, x + 24, top + text_height / 2, message.colour)
    for index, line in enumerate(layout.lines):
        ui.text(line, x + layout.indent, top + (index + 0.5) * theme.BODY.line)
    buttons = row_width(message.buttons)
    if layout.has_buttons_below:
        row(ui, message.buttons, rect.centre[0] - buttons / 2, rect.bottom - 12 - HEIGHT)
    else:
        row(ui, message.buttons, rect.right - GAP - buttons, rect.centre[1] - HEIGHT / 2)


def tooltip(ui: Canvas, text: str, owner: Rect) -> None:
    """Paint a tooltip by `owner`. That of a row in a side panel goes beside it, to hide no other row."""
    lines = theme.wrapped(text, theme.SMALL, _WIDEST_TOOLTIP)
    width = max(map(theme.SMALL.width, lines)) + 20
    height = len(lines) * theme.SMALL.line + 10
    is_between_bars = 64 < owner.y < ui.height - 64
    if is_between_bars and owner.right > ui.width - 24:
        x, y = owner.x - width - 12, owner.centre[1] - height / 2
    elif is_between_bars and owner.x < 16:
        x, y = owner.right + 10, owner.centre[1] - height / 2
    elif owner.y > ui.height / 2:
        x, y = owner.centre[0] - width / 2, owner.y - height - 8
    else:
        x, y = owner.centre[0] - width / 2, owner.bottom + 8
    x = max(6, min(x, ui.width - width - 6))
    ui.box(Rect(x, y, width, height), theme.TEXT, 6)
    ui.paragraph(text, x + 10, y + 5, _WIDEST_TOOLTIP, theme.SMALL, theme.INK)
