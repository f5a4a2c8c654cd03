"""What a hand can do with a piece on a fixed axis. The piece's rail is the line along which it slides."""

from collections.abc import Sequence

import numpy as np

from burrwood.engine.interlock.fixed.rules import Extract, FixedAxes, Insert, Offsets, PieceMove, Slide
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import Axis
from burrwood.viewer.kinds.interlock.grip import PUSH, Grip
from burrwood.viewer.kinds.interlock.ways import Aim, Entrance, Pieces, Spot, UnitSlide, Ways, is_touching
from burrwood.viewer.scene.camera import View

_WORKING_OFFSET = 4  # Up to this offset a piece counts as part of an assembly, whatever it touches.
_MOUTH = 6  # The offset from which a carried piece is drawn to its rail.
_REACH = 1.3  # How many voxels from its rail the pointer finds it, and how many more it takes to lose it.
_HOLD = 0.7
_NEARLY_HOME = 1.5
_ON_THE_PLACE = 0.8


class FixedWays(Ways[Offsets, PieceMove]):
    """Each push is a move of one piece, which takes no other along."""

    def __init__(self, rules: FixedAxes) -> None:
        self._rules = rules

    def axes(self, piece: int) -> Sequence[Axis]:
        """Return the two directions of the piece's rail."""
        axis = self._rules.pieces[piece - 1].axis
        return axis, axis.opposite

    def push(self, state: Offsets, held: Pieces, axis: Axis) -> UnitSlide[Offsets] | None:
        """Return a step of the piece, if the engine accepts it."""
        after, outcome = self._rules.apply(state, self.slide(held, axis, 1))
        return UnitSlide(held, axis, after) if outcome else None

    def obstacle(self, state: Offsets, held: Pieces, axis: Axis) -> object:
        """Return why the engine refuses a step."""
        return self._rules.apply(state, self.slide(held, axis, 1))[1].obstacle

    def slide(self, movers: Pieces, axis: Axis, distance: int) -> Slide:
        """Return the move that slides the piece so far."""
        [piece] = movers
        return Slide(piece, distance if axis is self._rules.pieces[piece - 1].axis else -distance)

    def way_out(self, state: Offsets, movers: Pieces, axis: Axis) -> PieceMove | None:
        """Return the extraction of a piece that is going outward, unless a piece in the puzzle blocks it."""
        step = self.slide(movers, axis, 1)
        move = Extract(step.piece, step.distance)
        obstacle = self._rules.apply(state, move)[1].obstacle
        blockers = obstacle.blockers if isinstance(obstacle, Blocked) else ()
        is_open = all(abs(state[blocker - 1]) == EXIT for blocker in blockers)
        return move if is_open and state[step.piece - 1] * step.distance > 0 else None

    def is_well_clear(self, state: Offsets, movers: Pieces, pulled: int) -> bool:
        """Return whether the piece touches none that is in the puzzle. In assembly it must be far out too."""
        [piece] = movers
        others = {other for other, offset in enumerate(state, 1) if abs(offset) < EXIT} - movers
        if self._rules.assembling and abs(state[piece - 1]) <= _WORKING_OFFSET:
            return False
        placements = self._rules.placements(state)
        return not others or (
            pulled > 1 and not is_touching(self._rules.tracks.sweep, placements, movers, others)
        )

    def entrance(self, state: Offsets, pieces: Pieces, view: View) -> Entrance[PieceMove]:
        """Return the piece's rail."""
        [piece] = pieces
        return _Rail(self._rules, state, piece)


class _Rail(Entrance[PieceMove]):
    """The way in for a `piece` that is at an end of its rail. Offsets here are positive toward that end."""

    def __init__(self, rules: FixedAxes, state: Offsets, piece: int) -> None:
        self._piece = piece
        self._side = state[piece - 1] // EXIT
        self._outward = np.array(rules.pieces[piece - 1].axis.value) * self._side
        reached, outcome = rules.apply(state, Extract(piece, -self._side))
        self._stop = reached[piece - 1] * self._side
        self._block = outcome.obstacle
        # Another piece on the table is still solid at the end of its own rail.
        blockers = self._block.blockers if isinstance(self._block, Blocked) else ()
        self._is_shut = self._stop > _WORKING_OFFSET and any(
            abs(state[each - 1]) == EXIT for each in blockers
        )
        self._is_shut |= self._stop == EXIT
        self.placements = [*rules.placements(state)]
        self.placements[piece - 1] = Placement()

    def spot(self, aim: Aim, present: Spot[PieceMove] | None) -> Spot[PieceMove] | None:
        """Return the place on the rail that is nearest to the pointer, once that is near it or the puzzle."""
        wanted = Grip(aim.view, aim.point, self._outward).pull(aim.pointer)
        voxels_away = aim.voxels_from(self._outward * min(_MOUTH, max(-_WORKING_OFFSET, wanted)))
        if self._is_shut or not (aim.is_over_puzzle or voxels_away < _REACH + _HOLD * bool(present)):
            return None
        offset = max(self._stop, min(EXIT - 1, max(1 - EXIT, wanted)))
        move = Slide(self._piece, (round(offset) - EXIT) * self._side)
        # A long piece that is held by its end is far from home with the pointer in the middle of its place.
        is_pointed_home = abs(offset) > _NEARLY_HOME and aim.voxels_from(aim.to_middle) < _ON_THE_PLACE
        slides_on = (is_pointed_home or abs(round(offset)) > _WORKING_OFFSET) and offset > self._stop
        block = self._block if wanted < self._stop - PUSH else None
        return Spot(
            np.outer([EXIT, offset], self._outward),
            [Insert(self._piece) if slides_on else move],
            block,
            slides_on,
        )

    def obstacle(self) -> object:
        """Return the block by a piece that has to come in first."""
        return self._block if self._is_shut else None
