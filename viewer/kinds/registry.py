"""The list of the kinds of puzzle that the viewer can show."""

from typing import TYPE_CHECKING, Any

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.rules import Rules
from burrwood.models.kinds.registry import kind_of
from burrwood.viewer.kinds.building.view import BUILD_VIEW
from burrwood.viewer.kinds.fixed.view import FIXED_VIEW
from burrwood.viewer.kinds.free.view import FREE_VIEW, TURNING_VIEW
from burrwood.viewer.kinds.pegs.view import PEG_VIEW
from burrwood.viewer.kinds.view import KindView
from burrwood.viewer.play.messages import Messages

if TYPE_CHECKING:  # It loads numpy, which the terminal does without.
    from burrwood.viewer.scene.presenter import Presenter

VIEWS = (
    FIXED_VIEW,
    FREE_VIEW,
    TURNING_VIEW,
    BUILD_VIEW,
    PEG_VIEW,
)


def view_of(rules: Rules[Any, Any]) -> KindView:
    """Return the viewer's record of the kind of puzzle that `rules` belong to."""
    if isinstance(rules, FreeMoves) and rules.is_building:
        return BUILD_VIEW
    if isinstance(rules, FreeMoves) and rules.play is not None:
        return TURNING_VIEW
    name = kind_of(rules).name
    return next(view for view in VIEWS if view.name == name)


def messages_for(rules: Rules[Any, Any]) -> Messages:
    """Return what puts this puzzle into words and JSON."""
    return view_of(rules).messages(rules)


def presenter_for(rules: Rules[Any, Any]) -> "Presenter":
    """Return what turns this puzzle's states into a 3D scene. Making one builds the pieces' meshes."""
    return view_of(rules).presenter(rules)
