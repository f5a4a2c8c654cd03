"""The export of a fixed-axis puzzle."""

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget
from burrwood.models.geometry.motion.fixed import FixedMotion
from burrwood.models.kinds.interlock.export import InterlockExport


def fixed_export(rules: FixedAxes) -> InterlockExport:
    """Return the export of the puzzle. Its level in the game is that along the axes."""

    def level(budget: Budget) -> int | None:
        found = FixedAxesSolver(rules).analyse(budget)["level"]
        return found if isinstance(found, int) else None

    return InterlockExport(FreeMoves(rules.shapes), lambda: FixedMotion(rules), level)
