"""The options of `burrwood render` that look inside a puzzle."""

import re

from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.viewer.kinds.interlock.presenter import Inspection, PiecePresenter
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
    if not isinstance(presenter, PiecePresenter):
        raise PuzzleError(_("only interlocking puzzles have an inside to look at"))
    if any(piece is not None and not 1 <= piece <= len(pose) for piece in (alone, glass)):
        raise PuzzleError(_("--alone and --glass take a piece from 1 to {last}", last=len(pose)))
    if not 0 <= (explode or 0) <= 1:
        raise PuzzleError(_("--explode must be from 0 to 1"))
    presenter.inspection = Inspection(alone or glass or 1, bool(alone), bool(glass), grid, explode or 0)
    if cut is not None:
        match = re.fullmatch(r"([xyz])=(-?)([1-9][0-9]{0,2})", cut.strip().lower())
        if not match:
            raise PuzzleError(_("--cut must be like z=3 or x=-2"))
        dimension, side = "xyz".index(match[1]), -1 if match[2] else 1
        places = presenter.cut_places(pose, dimension, side)
        presenter.inspection.cut = dimension, places[-min(int(match[3]), len(places))], side
