"""What a drag on the peg board does: it carries a peg, paints holes in the editor, or is a slipped click."""

import math
from collections.abc import Callable
from typing import Protocol

import numpy as np

from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.moves import Jump
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.geometry.motion.pegs import CLEARING_HEIGHT
from burrwood.models.geometry.pegs import DISH_RADIUS, PITCH
from burrwood.viewer.kinds.pegs.editors import PositionEditor
from burrwood.viewer.kinds.pegs.presenter import GRAB_RADIUS, HEAD, PegPresenter
from burrwood.viewer.kinds.pegs.selection import PegSelection
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array, unit

_AIMING_HEIGHT = 0.3  # The pointer is aimed between a hole and the head of a peg in it.
_FARTHEST_CARRY = 4  # In radii of the board. Near the horizon the pointer is endlessly far away.


class Drag(Protocol):
    """A drag in progress."""

    def follow(self, x: float, y: float) -> Hole | None:
        """Follow the pointer, and return the hole that it is aimed at."""

    def end(self, hole: Hole | None) -> None:
        """End the drag on `hole`, or with None put things back."""


class Carry:
    """Carries the selected peg above the others. `grip` runs from its collar to the point that is held."""

    def __init__(
        self, context: PlayContext, presenter: PegPresenter, selection: PegSelection, view: View, grip: Array
    ) -> None:
        self._context = context
        self._presenter = presenter
        self._selection = selection
        self._view = view
        self._grip = grip

    def follow(self, x: float, y: float) -> Hole | None:
        """Keep the point that is held under the pointer."""
        place = self._view.on_level(x, y, CLEARING_HEIGHT + self._grip[2]) - self._grip
        farthest = _FARTHEST_CARRY * self._presenter.plan.radius
        place[:2] *= farthest / max(math.hypot(*place[:2]), farthest)
        place[2] = CLEARING_HEIGHT
        self._context.motion.jump(self._selection.pose_with_peg_at(place))
        return self._presenter.hole_near(self._view.on_level(x, y, _AIMING_HEIGHT), PITCH)

    def end(self, hole: Hole | None) -> None:
        """Propose the jump to `hole`, or put the peg back over its own."""
        if not (peg := self._selection.peg):
            return
        if hole and hole != peg:
            self._selection.propose(Jump(peg, hole), carried=True)
        else:
            self._selection.select(peg)


class Paint:
    """Fills every hole that the pointer passes in the editor, or empties them if the first was full."""

    def __init__(
        self, presenter: PegPresenter, editor: PositionEditor, view: View, first: Hole | None
    ) -> None:
        self._presenter = presenter
        self._editor = editor
        self._view = view
        self._fills: bool | None = None
        self._paint(first)

    def follow(self, x: float, y: float) -> Hole | None:
        """Paint the hole under the pointer."""
        hole = self._presenter.hole_near(self._view.on_level(x, y, _AIMING_HEIGHT), 0.45 * PITCH)
        self._paint(hole)
        return hole

    def end(self, hole: Hole | None) -> None:
        """Do nothing, as the holes were painted on the way."""

    def _paint(self, hole: Hole | None) -> None:
        if hole:
            if self._fills is None:
                self._fills = hole not in self._editor.edited
            self._editor.paint(hole, self._fills)


class Slip:
    """A drag that holds nothing. If it ends on the hole where it began, it was meant as a click."""

    def __init__(
        self, presenter: PegPresenter, view: View, first: Hole | None, choose: Callable[[Hole], None]
    ) -> None:
        self._presenter = presenter
        self._view = view
        self._first = first
        self._choose = choose

    def follow(self, x: float, y: float) -> Hole | None:
        """Return the hole where the drag began, for as long as the pointer is on it."""
        hole = self._presenter.hole_near(self._view.on_level(x, y, _AIMING_HEIGHT), PITCH / 2)
        return hole if hole == self._first else None

    def end(self, hole: Hole | None) -> None:
        """Choose the hole, if the pointer is still on it."""
        if hole:
            self._choose(hole)


def peg_just_missed(presenter: PegPresenter, rules: PegSolitaire, hit: Hit, view: View) -> Hole | None:
    """Return the peg that a press on the board was meant for, among the `start` of `rules`, if any.

    Between two pegs, one that can jump is preferred. A press in an empty hole is meant for that hole.
    """
    pegs = rules.start
    if hole := presenter.hole_near(hit.point, DISH_RADIUS):
        return hole if hole in pegs else None
    ray = unit(hit.point - view.eye)
    misses = {
        peg: min(
            float(np.linalg.norm(np.cross(presenter.centre(peg) + HEAD - view.eye, ray))),
            math.dist(presenter.centre(peg), hit.point),
        )
        for peg in sorted(pegs)
    }
    near = [peg for peg in misses if misses[peg] <= GRAB_RADIUS]
    return min(near, key=lambda peg: (not rules.jumps_from(pegs, peg), misses[peg]), default=None)
