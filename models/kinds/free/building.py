"""From a free-move puzzle to the rules for building it."""

from burrwood.engine.interlock.assemblies.problem import assembled_problem
from burrwood.engine.interlock.building.goal import Goal
from burrwood.engine.interlock.building.rules import Building
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models.puzzle import Origin


def building_rules(rules: FreeMoves, origin: Origin | None) -> Building:
    """Return the rules for building the problem that a puzzle came from, or else the puzzle's outer form."""
    if origin:
        return Building(rules, Goal(origin.source.problem, origin.assembly, listed=origin.source.solutions))
    problem, assembly = assembled_problem(rules.shapes, rules.bundles)
    in_order = sorted(assembly, key=lambda piece: rules.shapes.index(frozenset(piece.cells)))
    return Building(rules, Goal(problem, in_order, keeps_order=True))
