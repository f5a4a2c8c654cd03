"""Places the labels that float over the 3D scene."""

import math
from collections.abc import Sequence

from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Canvas
from burrwood.viewer.ui.widgets import Tag

_LABEL_HEIGHT = 26
_HALO = ((-1, -1), (1, -1), (-1, 1), (1, 1))

# The shifts to try when a tag's own place is taken, the shortest first.
_SHIFTS = sorted(
    ((across, down) for across in range(-120, 121, 20) for down in range(-120, 121, 20)),
    key=lambda shift: math.hypot(1.2 * shift[0], shift[1]),
)


def add_tags(ui: Canvas, tags: Sequence[Tag], area: Rect, keep_clear: Sequence[Rect]) -> None:
    """Add `tags` inside `area`, clear of panels and of each other. One that finds no room is left out."""
    taken = [*(control.rect.inset(-4) for control in ui.controls if not control.name), *keep_clear]
    for tag in tags:
        if rect := _add_label(ui, tag, area, taken):
            taken.append(rect.inset(-2))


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
    if rect and tag.icon:
        x, y = rect.centre
        for across, down in _HALO:
            ui.icon(tag.icon, x + across, y + down, theme.INK, _LABEL_HEIGHT)
        ui.icon(tag.icon, x, y, tag.colour, _LABEL_HEIGHT)
    elif rect:
        ui.box(rect, tag.colour, _LABEL_HEIGHT / 2)
        ui.text(tag.text, *rect.centre, theme.LABEL, theme.INK, align=0.5)
    return rect
