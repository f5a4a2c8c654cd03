"""The buttons that move interlocking pieces."""

import math
from collections.abc import Mapping

from burrwood.engine.interlock.voxels import Axis
from burrwood.models.i18n import N_, _
from burrwood.viewer.kinds.interlock.directions import as_seen
from burrwood.viewer.scene.camera import View
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button

_ICON_DEGREES = 15  # An arrow turns in steps, so that few pictures of it are needed.
_LINES = (N_("Left, right"), N_("Near, far"), N_("Up, down"))


def slide_buttons(
    commands: Mapping[str, Action], way: int, axis: Axis, view: View, leads_home: bool
) -> list[Button]:
    """Return the two buttons that slide the selection toward + (1) or - (-1), which is along `axis`.

    The first takes one step, and the second goes all the way. That is Insert if the way `leads_home` to the
    piece's place in an assembly, and otherwise Extract.
    """
    sign = "+" if way > 0 else "-"
    right, up = view.basis[:2] @ axis.value
    arrow = f"arrow@{round(math.degrees(math.atan2(-up, right)) / _ICON_DEGREES) * _ICON_DEGREES % 360}"
    step = Button(f"step {sign}", "", commands[f"step {sign}"], "plus" if way > 0 else "minus")
    if leads_home:
        return [step, Button("insert", _("Insert"), commands["insert"], arrow, primary=True)]
    return [step, Button(f"extract {sign}", _("Extract"), commands[f"extract {sign}"], arrow)]


def axis_button(commands: Mapping[str, Action], axis: Axis, view: View) -> Button:
    """Return the button that says along which line the keys and buttons slide, and goes on to the next."""
    return Button("next axis", _(_LINES[as_seen(axis, view).dimension]), commands["next axis"], "axes")


def group_button(commands: Mapping[str, Action], is_grouping: bool) -> Button:
    """Return the button that starts or ends the picking of several pieces to move together."""
    return Button("group", _("Group"), commands["group"], "group", lit=is_grouping)


def insert_button(commands: Mapping[str, Action], has_selection: bool) -> Button:
    """Return the row of the menu that slides the selection toward its place."""
    return Button("insert", _("Insert"), commands.get("insert") if has_selection else None, "insert")
