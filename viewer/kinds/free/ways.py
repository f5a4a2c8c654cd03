"""What a hand can do under free moves, where a push takes along whatever it meets."""

from collections.abc import Sequence

from burrwood.engine.interlock.free.rules import FreeMoves, Layout, Shift
from burrwood.engine.interlock.sweep import FOR_EVER
from burrwood.engine.interlock.voxels import Axis
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.viewer.kinds.free.entrances import AmongPieces, IntoEmptyMiddle
from burrwood.viewer.kinds.interlock.ways import Pieces, UnitSlide, Ways, is_touching
from burrwood.viewer.scene.camera import View

_ROOM_TO_TURN = 7  # In voxels.
_CAGE_RATIO = 1.8  # A cage is a piece with this many times the wood of any other.


class FreeWays(Ways[Layout, Shift]):
    """The pushes and pulls of one puzzle. `motion` knows where the pieces of an assembly belong."""

    def __init__(self, rules: FreeMoves, motion: FreeMotion) -> None:
        self._rules = rules
        self._motion = motion
        *others, (size, largest) = sorted((len(shape), piece) for piece, shape in enumerate(rules.shapes, 1))
        self._cage = largest if others and size >= _CAGE_RATIO * others[-1][0] else None

    def axes(self, piece: int) -> Sequence[Axis]:
        """Return all six directions."""
        return list(Axis)

    def pushed(self, state: Layout, held: Pieces, axis: Axis) -> Pieces | None:
        """Return the pieces that a push of `held` along `axis` moves, or None if it meets a block.

        A push never takes along a cage, or all but one piece, because a player who drags a bar means that
        bar to move against the rest. Such a move is played by pushing the other piece the other way.
        """
        slides = self._rules.pushes(state, held, axis)
        if not slides:
            return None
        movers = Pieces(slides[0].pieces)
        group = state.group_of(min(held))
        takes_cage = self._cage in movers - held
        leaves_one = movers != held and len(group - movers) == 1 and len(group) > 3
        return None if takes_cage or leaves_one else movers

    def push(self, state: Layout, held: Pieces, axis: Axis) -> UnitSlide[Layout] | None:
        """Return a step of `held` and of what it pushes, unless that would part them from the rest."""
        movers = self.pushed(state, held, axis)
        if not movers:
            return None
        after = self._rules.apply(state, self.slide(movers, axis, 1))[0]
        return UnitSlide(movers, axis, after) if after.groups == state.groups else None

    def obstacle(self, state: Layout, held: Pieces, axis: Axis) -> object:
        """Return why the engine refuses a step of `held` alone."""
        return self._rules.apply(state, self.slide(held, axis, 1))[1].obstacle

    def slide(self, movers: Pieces, axis: Axis, distance: int) -> Shift:
        """Return the move that slides `movers` so far."""
        return Shift(tuple(sorted(movers)), axis, distance)

    def way_out(self, state: Layout, movers: Pieces, axis: Axis) -> Shift | None:
        """Return the move that parts `movers` from the rest, if nothing is ever in their way."""
        gaps = self._rules.gaps(state, movers, state.group_of(min(movers)) - movers, axis)
        return Shift(tuple(sorted(movers)), axis) if min(gaps.values()) >= FOR_EVER else None

    def is_well_clear(self, state: Layout, movers: Pieces, pulled: int) -> bool:
        """Return whether `movers` touch nothing. An assembly is looser, so there they must go farther."""
        others = state.group_of(min(movers)) - movers
        is_far_enough = pulled > (2 if self._rules.assembling else 1)
        if self._rules.assembling and self._rules.play is not None:  # There they need room to be turned.
            is_far_enough = min(self._rules.clearing(state, movers, axis) for axis in Axis) < -_ROOM_TO_TURN
        return is_far_enough and not is_touching(self._rules.sweep, state.placements, movers, others)

    def entrance(self, state: Layout, pieces: Pieces, view: View) -> AmongPieces | IntoEmptyMiddle:
        """Return the ways in for a group on the table. Those that are in sight from `view` come first."""
        if state.groups[0]:
            return AmongPieces(
                self._rules, _Alone(self._rules, self._motion), state, pieces, self._motion.anchor, view
            )
        entry = self.slide(pieces, Axis.MINUS_Z, 1)
        return IntoEmptyMiddle(self._rules.apply(state, entry)[0], [entry])


class _Alone(FreeWays):
    """The ways of pieces that are being brought in, which slide until wood stops them and push nothing."""

    def pushed(self, state: Layout, held: Pieces, axis: Axis) -> Pieces | None:
        """Return `held` if they can move by themselves."""
        return None if self.obstacle(state, held, axis) else held
