"""The buttons that move interlocking pieces."""

from collections.abc import Mapping

from burrwood.models.i18n import _
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button


def arrow_end_buttons(commands: Mapping[str, Action], way: int, leads_home: bool) -> list[Button]:
    """Return the two buttons for the + end (1) or the - end (-1) of the selection's arrow.

    The first takes one step, and the second goes all the way. That is Insert if the arrow `leads_home`
    to the piece's place in an assembly, and otherwise Extract.
    """
    sign = "+" if way > 0 else "-"
    step = Button(f"step {sign}", "", commands[f"step {sign}"], "plus" if way > 0 else "minus")
    if leads_home:
        return [step, Button("insert", _("Insert"), commands["insert"], primary=True)]
    return [step, Button(f"extract {sign}", _("Extract"), commands[f"extract {sign}"])]


def axis_button(commands: Mapping[str, Action], dimension: int) -> Button:
    """Return the button that names the axis of free moves, and goes on to the next one."""
    return Button("next axis", _("Axis: {axis}", axis="xyz"[dimension]), commands["next axis"], "axes")


def group_button(commands: Mapping[str, Action], is_grouping: bool) -> Button:
    """Return the button that starts or ends the picking of several pieces to move together."""
    return Button("group", _("Group"), commands["group"], "group", lit=is_grouping)


def insert_button(commands: Mapping[str, Action], has_selection: bool) -> Button:
    """Return the row of the menu that slides the selection toward its place."""
    return Button("insert", _("Insert"), commands.get("insert") if has_selection else None, "insert")
