"""The six directions in the words of a player who is looking at the puzzle."""

from typing import TYPE_CHECKING

from burrwood.engine.interlock.voxels import Axis, along
from burrwood.models.i18n import N_, _

if TYPE_CHECKING:
    from burrwood.viewer.scene.camera import View

_WORDS = {
    Axis.PLUS_X: N_("to the right"),
    Axis.MINUS_X: N_("to the left"),
    Axis.PLUS_Y: N_("away from you"),
    Axis.MINUS_Y: N_("toward you"),
    Axis.PLUS_Z: N_("upward"),
    Axis.MINUS_Z: N_("downward"),
}


def as_seen(axis: Axis, view: "View") -> Axis:
    """Return what `axis` would be called if x ran to the right in `view`, and y away from the player.

    No two directions get the same answer. Up and down are those of the table, however the view is tilted.
    """
    if axis.dimension == 2:
        return axis
    right_x, right_y, _right_z = view.basis[0]
    across = 0 if abs(right_x) >= abs(right_y) else 1
    if axis.dimension == across:
        return along(0, axis.sign * (right_x, right_y)[across])
    return along(1, axis.sign * (-right_y, right_x)[axis.dimension])


def direction_words(axis: Axis, view: "View") -> str:
    """Return words such as "to the left" or "toward you" for `axis`, as it is seen in `view`."""
    return _(_WORDS[as_seen(axis, view)])
