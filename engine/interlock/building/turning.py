"""Solutions and hints for building a puzzle whose pieces lock, and may turn among each other.

The solver of assemblies finds the way to the known solution, and its moves are rewritten for building.
No other solution is looked for, so a hint here proves nothing about what is placed.
"""

from collections.abc import Iterator, Sequence

from burrwood.engine.interlock.assemblies.problem import place_of
from burrwood.engine.interlock.building.moves import WAYS_IN, Bring, Rotate
from burrwood.engine.interlock.building.rules import Building, BuildMove
from burrwood.engine.interlock.free.rules import Group, Layout, Move
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.orientations import UPRIGHT, Placement, combined, inverse
from burrwood.engine.rules import Unscored
from burrwood.engine.search import Budget, Facts, Hint, Solution


class TurningBuildSolver:
    """The `Solver` for such a puzzle, whose goal must have just the pieces of its known assembly."""

    def __init__(self, rules: Building) -> None:
        self.rules = rules
        self._assembly = rules.assembled.other_way()
        self._solver = FreeSolver(self._assembly)
        pairs = zip(rules.goal.pieces, rules.goal.known, strict=False)
        self._homes = [place_of(loose.cells, placed.cells) for loose, placed in pairs]

    def solve(self, state: Layout, budget: Budget, previous: Layout | None = None) -> Solution[BuildMove]:
        """Return moves that win from `state`."""
        if self.rules.won(state):
            return Solution("solved")
        start = self._as_assembly(state)
        solution = self._solver.solve(start, budget)
        if solution.status != "solved":
            return Solution("unknown")
        return Solution("solved", tuple(self._as_building(state, start, list(solution.moves))))

    def hint(self, states: Sequence[Layout], budget: Budget, thorough: bool = True) -> Hint[BuildMove]:
        """Return the first move of the solution from the last of `states`."""
        solution = self.solve(states[-1], budget)
        if not solution.moves:
            return Hint("won", remaining=0) if solution.status == "solved" else Hint("unknown", exact=False)
        remaining = sum(not isinstance(move, Unscored) for move in solution.moves)
        return Hint("move", solution.moves[0], remaining=remaining, exact=False)

    def analyse(self, budget: Budget) -> Facts:
        """Return the facts about taking the known assembly apart."""
        return FreeSolver(self.rules.assembled).analyse(budget)

    def _as_assembly(self, state: Layout) -> Layout:
        """Return the same position in an assembly, in which a single piece on the table is upright."""
        placements = [
            Placement() if Group({piece}) in state.groups[1:] else home.inverse().then(placement)
            for piece, (home, placement) in enumerate(zip(self._homes, state.placements, strict=True), 1)
        ]
        return state._replace(placements=tuple(placements))

    def _as_building(self, state: Layout, position: Layout, moves: list[Move]) -> Iterator[BuildMove]:
        """Yield `moves`, played from `position`. What a group does in the open air becomes one turn."""
        while moves and not self.rules.won(state):
            move = moves.pop(0)
            is_brought = Group(move.pieces) in position.groups[1:]
            position, _outcome = self._assembly.apply(position, move)
            steps: Sequence[BuildMove] = (
                self._bringing(state, move.pieces, position) if is_brought else [move]
            )
            while is_brought and moves and moves[0].pieces == move.pieces and moves[0].distance:
                further, _outcome = self._assembly.apply(position, moves[0])
                if not (straight := self._bringing(state, move.pieces, further)):
                    break
                steps, position = straight, further
                del moves[0]
            for step in steps:
                state, _outcome = self.rules.apply(state, step)
                yield step

    def _bringing(self, state: Layout, pieces: tuple[int, ...], position: Layout) -> list[BuildMove]:
        """Return the moves that bring `pieces` straight to where `position` has them, or none."""
        row = pieces[0] - 1
        wanted = self._homes[row].then(position.placements[row]).orientation
        turn = combined(inverse(state.placements[row].orientation), wanted)
        moves: list[BuildMove] = [] if turn == UPRIGHT else [Rotate(pieces, turn)]
        turned = self.rules.apply(state, moves[0])[0] if moves else state
        corner, _high = self._assembly.extent(position, Group(pieces))
        ways = (Bring(pieces, axis, corner) for axis in WAYS_IN)
        return next(([*moves, way] for way in ways if self.rules.apply(turned, way)[1]), [])
