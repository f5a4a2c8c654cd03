"""The options of `burrwood render` that look inside a puzzle."""

import re
from typing import TYPE_CHECKING

from burrwood.models import PuzzleError
from burrwood.models.i18n import _

if TYPE_CHECKING:  # These load numpy, which the terminal does without.
    from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
    from burrwood.viewer.scene.scene import Array


def inspect(
    presenter: "PiecePresenter",
    pose: "Array",
    alone: int | None,
    glass: int | None,
    grid: bool,
    explode: float | None,
    cut: str | None,
) -> None:
    """Sets up the presenter as the options ask. Raises PuzzleError for a value that does not fit."""
    count = len(presenter.drawing.piece_models)
    if any(piece is not None and not 1 <= piece <= count for piece in (alone, glass)):
        raise PuzzleError(_("--alone and --glass take a piece from 1 to {last}", last=count))
    if not 0 <= (explode or 0) <= 1:
        raise PuzzleError(_("--explode must be from 0 to 1"))
    inspection = presenter.drawing.inspection
    inspection.piece = alone or glass or 1
    inspection.alone = bool(alone)
    inspection.glass = bool(glass)
    inspection.grid = grid
    inspection.spread = explode or 0
    if cut is not None:
        match = re.fullmatch(r"([xyz])=(-?)([1-9][0-9]{0,2})", cut.strip().lower())
        if not match:
            raise PuzzleError(_("--cut must be like z=3 or x=-2"))
        axis = "xyz".index(match[1])
        side = -1 if match[2] else 1
        places = presenter.cut_places(pose, axis, side)
        layers_kept = min(int(match[3]), len(places))
        inspection.saw(axis, places[-layers_kept], side)
