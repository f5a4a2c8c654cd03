"""The options of `burrwood render` that look inside a puzzle."""

import re

from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.viewer.kinds.interlock.inspection import Cut, Inspection
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.scene.presenter import Presenter
from burrwood.viewer.scene.scene import Array


def inspect(
    presenter: Presenter,
    pose: Array,
    alone: int | None,
    glass: int | None,
    grid: bool,
    explode: float | None,
    cut: str | None,
) -> None:
    """Sets up the presenter as the options ask. Raises PuzzleError for a value that does not fit."""
    if not isinstance(presenter, PiecePresenter):
        raise PuzzleError(_("only interlocking puzzles have an inside to look at"))
    count = len(presenter.drawing.piece_models)
    if any(piece is not None and not 1 <= piece <= count for piece in (alone, glass)):
        raise PuzzleError(_("--alone and --glass take a piece from 1 to {last}", last=count))
    if not 0 <= (explode or 0) <= 1:
        raise PuzzleError(_("--explode must be from 0 to 1"))
    inspection = Inspection(alone or glass or 1, bool(alone), bool(glass), grid, spread=explode or 0)
    presenter.drawing.inspection = inspection
    if cut is not None:
        match = re.fullmatch(r"([xyz])=(-?)([1-9][0-9]{0,2})", cut.strip().lower())
        if not match:
            raise PuzzleError(_("--cut must be like z=3 or x=-2"))
        axis = "xyz".index(match[1])
        side = -1 if match[2] else 1
        places = presenter.cut_places(pose, axis, side)
        layers_kept = min(int(match[3]), len(places))
        inspection.cut = Cut(axis, places[-layers_kept], side)
