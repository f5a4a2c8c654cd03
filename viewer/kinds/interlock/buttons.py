"""The buttons that move interlocking pieces."""

from collections.abc import Callable, Mapping
from functools import partial

from burrwood.models.i18n import _
from burrwood.viewer.ui import keys
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Button


def slide_buttons(commands: Mapping[str, Action], assembling: bool) -> list[Button]:
    """Return the buttons that slide the selection. One whose command is missing is disabled."""
    return [
        Button("extract -", _("Extract −"), commands.get("extract -")),
        Button("step -", _("Step −"), commands.get("step -")),
        Button("step +", _("Step +"), commands.get("step +")),
        Button("extract +", _("Extract +"), commands.get("extract +")),
        Button("insert", _("Insert"), commands.get("insert"), primary=assembling),
    ]


def free_move_buttons(
    commands: Mapping[str, Action],
    assembling: bool,
    dimension: int,
    choose_dimension: Callable[[int], None],
    is_grouping: bool,
    toggle_grouping: Action,
) -> list[Button]:
    """Return the buttons for free moves: the choice of axis, the slides, and Group."""
    tip = _("The axis of the buttons and keys") + f"  ·  {keys.key_name('space')}"
    axes = [
        Button(f"axis {name}", name, partial(choose_dimension, index), lit=index == dimension, tip=tip)
        for index, name in enumerate("xyz")
    ]
    *slides, insert = slide_buttons(commands, assembling)
    group = Button("group", _("Group"), toggle_grouping, lit=is_grouping)
    return [*axes, *slides, *[insert] * assembling, group]
