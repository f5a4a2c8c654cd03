"""The options of `burrwood render` that look inside a puzzle."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from burrwood.engine import Game
from burrwood.engine.interlock.fixed.rules import Extract, FixedAxes
from burrwood.engine.interlock.free.rules import Shift
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Axis
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.puzzle import AnyRules

if TYPE_CHECKING:  # These load numpy, which the terminal does without.
    from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
    from burrwood.viewer.scene.camera import Angles


def inspect(
    presenter: "PiecePresenter",
    game: Game[object, object],
    angles: "Angles",
    obstacle: object,
    alone: int | None,
    glass: int | None,
    grid: bool,
    explode: float | None,
    cut: str | None,
) -> None:
    """Set up the presenter as the options ask. Raises `PuzzleError` for a value that does not fit.

    `obstacle` is what stopped the last move that was tried, if anything did.
    """
    from burrwood.viewer.kinds.interlock.see_through_drawing import SeeThrough  # It loads numpy.

    count = len(presenter.drawing.piece_models)
    if any(piece is not None and not 1 <= piece <= count for piece in (alone, glass)):
        raise PuzzleError(_("--alone and --glass take a piece from 1 to {last}", last=count))
    if not 0 <= (explode or 0) <= 1:
        raise PuzzleError(_("--explode must be from 0 to 1"))
    inspection = presenter.drawing.inspection
    inspection.piece = alone or 1
    inspection.alone = bool(alone)
    inspection.glass = bool(glass)
    if glass:
        inspection.chosen = frozenset({glass})
        is_its_own = isinstance(obstacle, Blocked) and glass in obstacle.movers
        block = obstacle if is_its_own else _least_block(game.rules, game.state, glass)
        if isinstance(block, Blocked):
            inspection.refusal = SeeThrough(block, -angles.basis[2])
    inspection.grid = grid
    inspection.spread = explode or 0
    if cut is not None:
        match = re.fullmatch(r"([xyz])=(-?)([1-9][0-9]{0,2})", cut.strip().lower())
        if not match:
            raise PuzzleError(_("--cut must be like z=3 or x=-2"))
        axis = "xyz".index(match[1])
        side = -1 if match[2] else 1
        places = presenter.cut_places(presenter.pose(game.states), axis, side)
        layers_kept = min(int(match[3]), len(places))
        inspection.saw(axis, places[-layers_kept], side)


def _least_block(rules: AnyRules, state: object, piece: int) -> Blocked | None:
    """Return the block with the fewest faces that `piece` meets if it is pulled each way that it may go."""
    pulls: Sequence[Extract | Shift]
    if isinstance(rules, FixedAxes):
        pulls = [Extract(piece, 1), Extract(piece, -1)]
    else:
        pulls = [Shift((piece,), axis) for axis in Axis]
    obstacles = (rules.apply(state, pull)[1].obstacle for pull in pulls)
    blocks = [obstacle for obstacle in obstacles if isinstance(obstacle, Blocked)]
    return min(blocks, key=lambda block: len(block.contacts), default=None)
