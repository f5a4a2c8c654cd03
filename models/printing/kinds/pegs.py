"""A peg board to be made."""

from typing import TYPE_CHECKING

from burrwood.engine import Game
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.search import Budget
from burrwood.models.geometry import species
from burrwood.models.geometry.motion.pegs import PegMotion
from burrwood.models.geometry.pegs import PITCH, BoardPlan, printed_board, printed_peg
from burrwood.models.i18n import _
from burrwood.models.kinds.registry import solver_for
from burrwood.models.printing.kinds.printable import HandLevel, Motion
from burrwood.models.printing.kit import Kit, material_of
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.parts import Part, scaled
from burrwood.models.printing.sizes import Sizes

if TYPE_CHECKING:  # It loads reportlab.
    from burrwood.models.printing.booklet.pages import Booklet


class PrintableBoard:
    """The `Printable` of a board and the pegs that it starts with."""

    def __init__(self, rules: PegSolitaire) -> None:
        self._rules = rules
        self._plan = BoardPlan(rules.holes, rules.grid)

    def kit(self, options: ExportOptions, budget: Budget) -> Kit:
        """Return the pegs and the board. They print without supports as they are, and need no numbers."""
        return self.model(options.sizes)

    def model(self, sizes: Sizes) -> Kit:
        """Return the pegs and the board."""
        clearance = sizes.clearance / sizes.voxel
        peg = scaled(printed_peg(clearance), sizes.voxel)
        board = scaled(printed_board(self._plan, clearance), sizes.voxel)
        return Kit(
            [
                Part(_("Peg"), "peg", peg, material_of(species.MAPLE), 1, copies=len(self._rules.start)),
                Part(_("Board"), "board", board, material_of(species.WALNUT), 2),
            ]
        )

    def motion(self) -> Motion:
        """Return how the pegs move in the game."""
        return PegMotion(self._rules)

    def finished_size(self, sizes: Sizes) -> str:
        """Return a line with the size of the board and the distance between its holes."""
        return _(
            "Board: {size}, holes {pitch} apart",
            size=sizes.enough_for(*self._plan.size),
            pitch=sizes.text(PITCH * sizes.voxel),
        )

    def suits_wood(self) -> bool:
        """Return True, as any board can be drilled."""
        return True

    def hand_level(self, budget: Budget) -> HandLevel:
        """Return no level, as a peg board has none."""
        return HandLevel()

    def lock_notice(self, budget: Budget) -> str | None:
        """Return nothing, as no peg is locked in."""
        return None

    def draw_booklet(self, booklet: "Booklet", options: ExportOptions, budget: Budget) -> bool:
        """Draw the cover, the drilling template and a solution."""
        from burrwood.models.printing.booklet import pegs  # It loads reportlab.

        pegs.draw_cover(booklet, self._rules, self._plan, options.sizes)
        if options.wood is not False:
            pegs.draw_template(booklet, self._plan, options.sizes)
        solution = solver_for(self._rules).solve(self._rules.start, budget)
        game = Game(self._rules)
        for jump in solution.moves:
            game.play(jump)
        if solution.moves:
            pegs.draw_solution(booklet, self._plan, game.states, solution.moves)
        return solution.status == "solved"
