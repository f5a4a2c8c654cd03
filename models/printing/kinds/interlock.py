"""An interlocking puzzle to be made. Wood and plastic have no fixed axes, so both rules share this."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.voxels import bounds, minus
from burrwood.engine.search import Budget
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.models.i18n import _
from burrwood.models.kinds.interlock.hand_level import hand_level, hand_level_notice
from burrwood.models.printing.kinds.printable import HandLevel, Motion
from burrwood.models.printing.kit import Kit, LetteredCut, cut_pieces, piece_kit, uncut_pieces
from burrwood.models.printing.sizes import Sizes, millimetres

if TYPE_CHECKING:  # It loads reportlab.
    from burrwood.models.printing.booklet.pages import Booklet


class PrintablePieces:
    """The `Printable` of some pieces.

    `in_hand` has them under free moves. `motion` makes their motion in the game, and `level` returns
    their level there, or None where that is the level in the hand.
    """

    def __init__(
        self,
        in_hand: FreeMoves,
        motion: Callable[[], Motion],
        level: Callable[[Budget], int | None] = lambda _budget: None,
    ) -> None:
        self._rules = in_hand
        self._shapes = in_hand.shapes
        self._motion = motion
        self._level = level
        self._cuts: list[LetteredCut] | None = None

    def kit(self, sizes: Sizes, joints: bool, numbers: bool, budget: Budget) -> Kit:
        """Return the pieces, in parts if `joints` asks for that."""
        cuts = self._cut(budget) if joints else uncut_pieces(self._shapes)
        return piece_kit(cuts, sizes, numbers)

    def motion(self) -> Motion:
        """Return how the pieces move in the game."""
        return self._motion()

    def finished_size(self, voxel: float) -> str:
        """Return a line with the sides of the assembled puzzle."""
        low, high = bounds(cell for shape in self._shapes for cell in shape)
        size = millimetres(*(side * voxel for side in minus(high, low)))
        return _("Finished size: {size}", size=size)

    def hand_level(self, budget: Budget) -> HandLevel:
        """Return the level in the hand, and a notice if it is lower than in the game."""
        in_hand = hand_level(self._shapes, budget)
        return HandLevel(in_hand, hand_level_notice(self._level(budget), in_hand) if in_hand else None)

    def draw_booklet(self, booklet: "Booklet", sizes: Sizes, budget: Budget) -> bool:
        """Draw the cover, the pieces, their joints, the assembly under free moves and the plans for wood."""
        from burrwood.models.printing.booklet import interlock, woodwork  # They load reportlab.

        cuts = self._cut(budget)
        level = hand_level(self._shapes, budget)
        solution = FreeSolver(self._rules).solve(self._rules.start, budget)
        game = Game(self._rules)
        for move in solution.moves:
            game.play(move)
        steps = interlock.assembly_steps(game.states, solution.moves)
        interlock.draw_cover(booklet, self._shapes, sizes.voxel, level, len(steps))
        interlock.draw_pieces(booklet, self._shapes, cuts, sizes.voxel)
        interlock.draw_joints(booklet, cuts)
        if steps:
            interlock.draw_assembly(booklet, self._shapes, steps)
        woodwork.draw_plans(booklet, self._shapes, sizes)
        return solution.status == "solved"

    def _cut(self, budget: Budget) -> list[LetteredCut]:
        """Return the cuts, which do not depend on the sizes and so are found once."""
        if self._cuts is None:
            self._cuts = cut_pieces(self._shapes, partial(budget.spend, 0))
        return self._cuts


def printable_free(rules: FreeMoves) -> PrintablePieces:
    """Return the pieces of a puzzle with free moves, which plays in the hand as it does in the game."""
    return PrintablePieces(rules, lambda: FreeMotion(rules))
