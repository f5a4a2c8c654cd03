"""What a hand asks of the rules. Each set of rules answers in its own folder, from its engine."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from itertools import product
from typing import Generic, NamedTuple

from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.sweep import Sweep
from burrwood.engine.interlock.voxels import Axis, minus
from burrwood.engine.rules import Move, State
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array

Pieces = frozenset[int]
"""The numbers of some pieces, counted from 1."""


class UnitSlide(NamedTuple, Generic[State]):
    """A slide of one voxel that the engine accepts, and the position `after` it."""

    movers: Pieces
    axis: Axis
    after: State


class Spot(NamedTuple, Generic[Move]):
    """A place in the puzzle to which a carried piece can be brought."""

    corners: Array
    """The points of its way there, from outside. Each is a displacement from the piece's own place."""

    moves: Sequence[Move]
    """What is played if it is let go there."""

    obstacle: object = None
    """What keeps it from going farther, if the pointer asks for that."""

    slides_on: bool = False
    """Whether the moves take it on from there, toward its own place."""


class Aim(NamedTuple):
    """Where the pointer is as it carries a piece."""

    view: View
    pointer: Array
    point: Array
    """Where the grabbed point would be if the piece were in its own place."""

    to_middle: Array
    """The way from that point to the middle of the piece."""

    is_over_puzzle: bool

    def voxels_from(self, displacement: Array) -> float:
        """Return how far the pointer looks from where the point would be after a `displacement`."""
        point = self.point + displacement
        return math.dist(self.view.project(point), self.pointer) / self.view.points_per_unit(point)


class Entrance(ABC, Generic[Move]):
    """The ways by which some pieces can come from the table into the puzzle as it stands.

    `placements` holds that of every piece, with these in their own place.
    """

    placements: Sequence[Placement]

    @abstractmethod
    def spot(self, aim: Aim, present: Spot[Move] | None) -> Spot[Move] | None:
        """Return where the pieces go for `aim`, or None if they stay in the hand. They are at `present`."""

    def obstacle(self) -> object:
        """Return what keeps the pieces out of the puzzle altogether, if anything."""
        return None


class Ways(ABC, Generic[State, Move]):
    """Turns pushes and pulls into the moves of one set of rules. It changes no game."""

    @abstractmethod
    def axes(self, piece: int) -> Sequence[Axis]:
        """Return the directions in which `piece` may ever slide."""

    @abstractmethod
    def push(self, state: State, held: Pieces, axis: Axis) -> UnitSlide[State] | None:
        """Return the slide that a push of `held` makes, with all that it takes along, or None."""

    @abstractmethod
    def obstacle(self, state: State, held: Pieces, axis: Axis) -> object:
        """Return the engine's reason why `held` cannot slide along `axis`."""

    @abstractmethod
    def slide(self, movers: Pieces, axis: Axis, distance: int) -> Move:
        """Return the move that slides `movers` so far."""

    @abstractmethod
    def way_out(self, state: State, movers: Pieces, axis: Axis) -> Move | None:
        """Return the move that takes `movers` out along `axis`, unless the puzzle is in the way."""

    @abstractmethod
    def is_well_clear(self, state: State, movers: Pieces, pulled: int) -> bool:
        """Return whether `movers`, which a stroke has `pulled` so many voxels, look as if they are out."""

    @abstractmethod
    def entrance(self, state: State, pieces: Pieces, view: View) -> Entrance[Move]:
        """Return the ways in for `pieces`, which are on the table."""


def is_touching(sweep: Sweep, placements: Sequence[Placement], movers: Set[int], others: Set[int]) -> bool:
    """Return whether a face of any of `movers` lies against one of `others`."""
    forms = {piece: sweep.form(piece - 1, placements[piece - 1].orientation) for piece in movers | others}
    return any(
        0 in sweep.room(forms[mover], forms[other], dimension, apart)
        for mover, other in product(movers, others)
        for apart in [minus(placements[mover - 1].position, placements[other - 1].position)]
        for dimension in range(3)
    )
