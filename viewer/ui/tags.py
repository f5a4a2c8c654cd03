"""Places what floats over the 3D scene: labels, and the buttons at the ends of the selection's arrow."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Canvas
from burrwood.viewer.ui.widgets import Button, Tag

_LABEL_HEIGHT = 26
_BAR_HEIGHT = 34
_KNOB_MARGIN = 3
_TURNING_PENALTY = 44  # A bar would rather shift this far than lie over the wood.
_ICON_DEGREES = 15  # The icon turns in steps, so that few pictures of it are needed.

# The shifts to try when a tag's own place is taken, the shortest first.
_SHIFTS = sorted(
    ((across, down) for across in range(-120, 121, 20) for down in range(-120, 121, 20)),
    key=lambda shift: math.hypot(1.2 * shift[0], shift[1]),
)


class _Bar(NamedTuple):
    """A round knob that takes one step, joined to a button that goes all the way."""

    rect: Rect
    is_knob_on_left: bool
    degrees: int  # The way that the arrow points on screen, clockwise from the right.


class TagLayer:
    """Adds the tags to each frame, clear of panels and of each other.

    An arrow's buttons hold still while the pointer is on them, so that Step can be clicked again
    although the piece has moved.
    """

    def __init__(self) -> None:
        self.handles: list[tuple[Rect, Tag]] = []  # Where the last frame put the knobs.
        self._bars: dict[tuple[int, int], _Bar] = {}  # By the handle's batch and way.

    def build(
        self,
        ui: Canvas,
        tags: Sequence[Tag],
        area: Rect,
        keep_clear: Sequence[Rect],
        buttons_for: Callable[[int], Sequence[Button]],
    ) -> None:
        """Add `tags` inside `area`. `buttons_for` gives the buttons of the handle that goes a given way.

        A label is left out if there is no room for it, but a handle never is.
        """
        panels = [control.rect.inset(-4) for control in ui.controls if not control.name]
        taken = [*panels, *keep_clear]
        earlier_bars = self._bars
        self._bars = {}
        self.handles = []
        ends = [tag for tag in tags if tag.handle]
        for tag in sorted(tags, key=lambda tag: tag.handle is None):
            if tag.handle and (buttons := buttons_for(tag.handle.way)):
                step, far = buttons
                key = tag.handle.batch, tag.handle.way
                bar = earlier_bars.get(key)
                if bar is None or ui.input_state.hover not in (step.name, far.name):
                    bar = _lay_out_bar(tag, ends, far.label, area, taken)
                self._bars[key] = bar
                taken.append(bar.rect.inset(-2))
                self.handles.append((_add_bar(ui, bar, tag, step, far), tag))
            elif rect := _add_label(ui, tag, area, taken):
                taken.append(rect.inset(-2))
                if tag.handle:
                    self.handles.append((rect, tag))

    def handle_at(self, x: float, y: float) -> Hit | None:
        """Return the handle whose knob was at a point in the last frame, if any."""
        return next((tag.handle for rect, tag in self.handles if rect.inset(-2).holds(x, y)), None)


def _inside(rect: Rect, area: Rect) -> Rect:
    x = max(area.x, min(rect.x, area.right - rect.width))
    y = max(area.y, min(rect.y, area.bottom - rect.height))
    return Rect(x, y, rect.width, rect.height)


def _free_place(wanted: Rect, area: Rect, taken: Sequence[Rect]) -> Rect | None:
    """Return the place in `area` nearest to `wanted` that meets nothing in `taken`, if one is near."""
    wanted = _inside(wanted, area)
    for across, down in _SHIFTS:
        place = _inside(Rect(wanted.x + across, wanted.y + down, wanted.width, wanted.height), area)
        if not any(map(place.meets, taken)):
            return place
    return None


def _add_label(ui: Canvas, tag: Tag, area: Rect, taken: Sequence[Rect]) -> Rect | None:
    width = max(_LABEL_HEIGHT, theme.LABEL.width(tag.text) + 18)
    wanted = Rect(tag.x - width / 2, tag.y - _LABEL_HEIGHT / 2, width, _LABEL_HEIGHT)
    rect = _free_place(wanted, area, taken)
    if rect:
        ui.box(rect, tag.colour, _LABEL_HEIGHT / 2)
        ui.text(tag.text, *rect.centre, theme.LABEL, theme.INK, align=0.5)
    return rect


def _lay_out_bar(tag: Tag, ends: Sequence[Tag], label: str, area: Rect, taken: Sequence[Rect]) -> _Bar:
    """Put the knob at the arrow's end, with the rest of the bar leading away from the wood."""
    other = next((end for end in ends if end is not tag), tag)
    across, down = tag.x - other.x, tag.y - other.y
    is_steep = abs(across) < 0.4 * abs(down)
    leads_right = tag.x > area.centre[0] - 8 if is_steep else across > 0
    width = _BAR_HEIGHT + round(theme.LABEL.width(label)) + 40
    degrees = round(math.degrees(math.atan2(down, across)) / _ICON_DEGREES) * _ICON_DEGREES % 360

    # The bar turns round if that keeps its knob much nearer to the arrow, as at the edge of the frame.
    choices = []
    for is_knob_on_left, penalty in ((leads_right, 0), (not leads_right, _TURNING_PENALTY)):
        left = tag.x - _BAR_HEIGHT / 2 if is_knob_on_left else tag.x + _BAR_HEIGHT / 2 - width
        wanted = Rect(left, tag.y - _BAR_HEIGHT / 2, width, _BAR_HEIGHT)
        if place := _free_place(wanted, area, taken):
            cost = math.dist(place.centre, wanted.centre) + penalty
            choices.append((cost, _Bar(place, is_knob_on_left, degrees)))
    return min(choices)[1] if choices else _Bar(_inside(wanted, area), is_knob_on_left, degrees)


def _add_bar(ui: Canvas, bar: _Bar, tag: Tag, step: Button, far: Button) -> Rect:
    """Add the two buttons of a bar, and return the place of its knob."""
    rect = bar.rect
    radius = _BAR_HEIGHT / 2
    middle = rect.centre[1]
    knob = rect._replace(width=_BAR_HEIGHT)
    rest = rect._replace(width=rect.width - _BAR_HEIGHT)
    if bar.is_knob_on_left:
        rest = rest._replace(x=knob.right)
        text_x, icon_x = rest.x + 5, rest.right - 19
    else:
        knob = knob._replace(x=rest.right)
        text_x, icon_x = rest.x + 34, rest.x + 19

    is_hovered, is_pressed = widgets.pointer_state(ui, far)
    ui.box(rect, theme.PANEL, radius)
    if is_hovered:
        ui.box(rect, theme.PRESSED if is_pressed else theme.HOVER, radius)
    ui.box(rect, theme.BRASS if far.primary else theme.faded(tag.colour, 0.45), radius, outline=1)
    ui.text(far.label, text_x, middle, theme.LABEL, theme.BRASS if far.primary else theme.TEXT)
    ui.icon(f"arrow@{bar.degrees}", icon_x, middle, theme.BRASS if far.primary else tag.colour, 18)
    ui.control(far.name, rest, far.action, far.tip)

    is_hovered, is_pressed = widgets.pointer_state(ui, step)
    disc = knob.inset(_KNOB_MARGIN)
    ui.box(disc, theme.TEXT if is_hovered and not is_pressed else tag.colour, disc.height / 2)
    ui.icon(step.icon, *disc.centre, theme.INK, 18)
    ui.control(step.name, knob, step.action, step.tip)
    ui.update_last_control(is_handle=True)
    return knob
