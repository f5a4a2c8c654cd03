"""The six directions in the words of a player who is looking at the puzzle."""

from typing import TYPE_CHECKING, NamedTuple

from burrwood.engine.interlock.voxels import Axis, along
from burrwood.models.i18n import N_, _

if TYPE_CHECKING:
    from burrwood.viewer.scene.camera import View


class _Words(NamedTuple):
    going: str
    brief: str
    coming: str  # from the side that lies this way


_WORDS = {
    Axis.PLUS_X: _Words(N_("to the right"), N_("right"), N_("from the right")),
    Axis.MINUS_X: _Words(N_("to the left"), N_("left"), N_("from the left")),
    Axis.PLUS_Y: _Words(N_("away from you"), N_("away"), N_("from the back")),
    Axis.MINUS_Y: _Words(N_("toward you"), N_("closer"), N_("from the front")),
    Axis.PLUS_Z: _Words(N_("up"), N_("up"), N_("from above")),
    Axis.MINUS_Z: _Words(N_("down"), N_("down"), N_("from below")),
}

_TURNING = {
    Axis.PLUS_X: N_("tipping the top toward you"),
    Axis.MINUS_X: N_("tipping the top away from you"),
    Axis.PLUS_Y: N_("rolling the top to the right"),
    Axis.MINUS_Y: N_("rolling the top to the left"),
    Axis.PLUS_Z: N_("spinning the front to the right"),
    Axis.MINUS_Z: N_("spinning the front to the left"),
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
    return _(_WORDS[as_seen(axis, view)].going)


def turning_words(axis: Axis, view: "View") -> str:
    """Return words such as "rolling the top to the left" for a turn about `axis`, as it is seen in `view`."""
    return _(_TURNING[as_seen(axis, view)])


def brief_direction(axis: Axis, view: "View") -> str:
    """Return one word for `axis`, such as "left", for where there is little room."""
    return _(_WORDS[as_seen(axis, view)].brief)


def side_words(side: Axis, view: "View") -> str:
    """Return words such as "from the left" for coming in from the side that lies toward `side`."""
    return _(_WORDS[as_seen(side, view)].coming)
