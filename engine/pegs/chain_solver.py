"""Solutions and hints that aim for the fewest chains."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from burrwood.engine.pegs.bitboard import Symmetries
from burrwood.engine.pegs.chain_counts import ChainCounts
from burrwood.engine.pegs.facts import ChainFacts
from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.moves import Chain, ChainHint, Jump, chains_of
from burrwood.engine.pegs.rules import Pegs, PegSolitaire, jump_between
from burrwood.engine.pegs.solver import PegSolver
from burrwood.engine.pegs.table import Table
from burrwood.engine.search import Budget, GaveUp, Hint, Solution, previous_of

_WIDTHS = (200, 3000, 40_000, 500_000)
_QUICK_JUMPS = 20  # With more jumps left than this, a proof is seldom quick.
_QUICK_WIDTH = 3000
_MAX_SYMMETRIC_HOLES = 64


class FewestChainsSolver:
    """A `Solver` for which the best win is the one with the fewest chains.

    Its searches are beam searches that grow wider until one drops nothing, which proves the count.
    One search answers for every later position of the game too, and is kept for that.
    """

    def __init__(self, rules: PegSolitaire, load_table: Callable[[], Table]) -> None:
        self._rules = rules
        self._load_table = load_table
        self._solver = PegSolver(rules, load_table)
        self._board = self._solver.board
        self._counts: ChainCounts | None = None

    def solve(self, state: Pegs, budget: Budget, previous: Pegs | None = None) -> Solution[Chain]:
        """Return the chains of the best win that the budget finds, and whether none has fewer.

        If `previous` is the position before the last jump, the peg that made it goes on for free.
        """
        return self._solve(state, budget, previous, _WIDTHS)

    def hint(self, states: Sequence[Pegs], budget: Budget, thorough: bool = True) -> Hint[Jump]:
        """Return a `ChainHint` with the next jump, or an ordinary hint if no jump wins.

        Unless `thorough`, settle for a good line early in a game that is too large for a quick proof.
        """
        hint = self._solver.hint(states, budget, thorough)
        if hint.status != "move":
            return hint
        is_early = len(states[-1]) - self._rules.pegs_to_leave > _QUICK_JUMPS
        widths = [width for width in _WIDTHS if thorough or not is_early or width <= _QUICK_WIDTH]
        solution = self._solve(states[-1], budget, previous_of(states), widths)
        jump = solution.moves[0].parts[0]
        return ChainHint(
            "move",
            jump,
            remaining=len(solution.moves),
            winning=tuple(dict.fromkeys([*hint.winning, jump])),
            exact=solution.optimal,
            continues=solution.continues,
        )

    def analyse(self, budget: Budget) -> ChainFacts:
        """Return the facts of `PegSolver.analyse`, and the fewest chains."""
        facts = self._solver.analyse(budget)
        solution = self.solve(self._rules.start, budget)
        if not solution.optimal and solution.status != "unsolvable":
            facts = replace(facts, unknown=(*facts.unknown, "fewest_chains"))
        return ChainFacts(**vars(facts), fewest_chains=len(solution.moves) if solution.optimal else None)

    def _solve(
        self, state: Pegs, budget: Budget, previous: Pegs | None, widths: Sequence[int]
    ) -> Solution[Chain]:
        any_win = self._solver.solve(state, budget)
        if not any_win.moves:
            return Solution(any_win.status, optimal=any_win.optimal, proof=any_win.proof)
        position = self._board.pack(state)
        in_hand = None if previous is None else jump_between(previous, state).target
        counts = self._count_chains(position, budget, widths)
        lines = [self._best_line(position, in_hand, counts)] if counts else []
        candidates = [chains_of(jumps) for jumps in (*lines, any_win.moves)]
        best = min(candidates, key=lambda chains: len(chains) - (chains[0].parts[0].source == in_hand))
        continues = best[0].parts[0].source == in_hand
        return Solution("solved", tuple(best), optimal=bool(counts and counts.exact), continues=continues)

    def _count_chains(self, position: int, budget: Budget, widths: Sequence[int]) -> ChainCounts | None:
        """Return the best counts that the budget allows, for a position that can be won."""
        counts = self._counts if self._counts and self._counts.covers(position) else None
        if counts and counts.exact:
            return counts
        symmetries = self._symmetries_for(position)
        table = self._load_table() if self._solver.is_listed(position) else None
        with suppress(GaveUp):
            # The table leaves so few positions that all can be kept.
            for width in [sys.maxsize] if table else widths:
                layers = self._solver.beam_for(position).search([position], width, budget, table, symmetries)
                if layers.won:
                    counts = self._counts = ChainCounts(self._board, layers, symmetries, budget)
                if layers.complete:
                    break
        return counts

    def _best_line(self, position: int, in_hand: Hole | None, counts: ChainCounts) -> list[Jump]:
        """Return the jumps of a win with the fewest chains. Of equal jumps, one that goes on comes first."""
        line = []
        while options := counts.after_each_jump(position):
            costs = {
                jump: (chains - (jump.source == in_hand), jump.source != in_hand)
                for jump, chains in options.items()
            }
            line.append(min(costs, key=costs.__getitem__))
            in_hand = line[-1].target
            position = self._board.moves(position)[line[-1]]
        return line

    def _symmetries_for(self, position: int) -> Symmetries | None:
        """Return the symmetries of the board that keep the goal and the colour class of `position`."""
        board = self._board
        if len(board.holes) > _MAX_SYMMETRIC_HOLES:
            return None
        colour_class = self._solver.proofs.colour_class
        finish = self._rules.finish or frozenset()
        maps = []
        for symmetry in board.grid.symmetries(self._rules.holes):
            image = board.pack(symmetry[hole] for hole in board.unpack(position))
            if (
                colour_class(image) == colour_class(position)
                and {symmetry[hole] for hole in finish} == finish
            ):
                maps.append(symmetry)
        return Symmetries(board, maps) if len(maps) > 1 else None
