"""Hints and solutions for peg solitaire on any board. docs/peg-solver.md describes the method."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from burrwood.engine.pegs.beam import Beam
from burrwood.engine.pegs.board import Board
from burrwood.engine.pegs.proofs import Proofs
from burrwood.engine.pegs.rules import Jump, Pegs, PegSolitaire
from burrwood.engine.pegs.table import CROSS, START, Table
from burrwood.engine.search import Budget, GaveUp, Hint, Proof, Solution

# A search that settles nothing is tried again wider. Memory runs out before the last width does.
_WIDTHS = tuple(32 * 6**step for step in range(10))
_HASTY_WIDTH = _WIDTHS[1]


class PegSolver:
    """A `Solver` that remembers every verdict, and a whole line with each win."""

    def __init__(self, rules: PegSolitaire, load_table: Callable[[], Table]) -> None:
        self._rules = rules
        self._load_table = load_table
        self._board = Board(rules.holes)
        self._proofs = Proofs(self._board)
        self._beams: dict[tuple[int, ...], Beam] = {}
        self._won: set[int] = set()
        self._lost: dict[int, Proof] = {}
        columns, rows = zip(*rules.holes, strict=True)
        self._centre = (min(columns) + max(columns)) / 2, (min(rows) + max(rows)) / 2
        left, top = min(columns) - 1, min(rows) - 1
        self._is_cross = {(x - left, y - top) for x, y in rules.holes} == CROSS

    def ruled_out(self, state: Pegs) -> Proof | None:
        """A proof of loss that needs neither search nor table. Safe to call while another thread searches."""
        return self._proofs.refute(self._board.pack(state))

    def solve(self, state: Pegs, budget: Budget) -> Solution[Jump]:
        position = self._board.pack(state)
        try:
            self._decide(position, budget)
        except GaveUp:
            return Solution("unknown")
        if position in self._lost:
            return Solution("unsolvable", proof=self._lost[position])
        line = []
        while position.bit_count() > 1:
            line.append(self._best(self._winning(position)))
            position = self._board.moves(position)[line[-1]]
        return Solution("solved", tuple(line), optimal=True)

    def hint(self, states: Sequence[Pegs], budget: Budget, thorough: bool = True) -> Hint[Jump]:
        """Unless `thorough`, settle for one proven jump, or for undos that surely suffice."""
        if self._rules.won(states[-1]):
            return Hint("won")
        game = [self._board.pack(state) for state in states]
        self._review(game)
        try:
            self._decide(game[-1], budget)
        except GaveUp:
            return Hint("unknown")
        if game[-1] in self._lost:
            return self._advise_undo(game, budget, thorough)
        return self._advise_jump(game[-1], budget, thorough)

    def analyse(self, budget: Budget) -> dict[str, object]:
        hint = self.hint([self._rules.start], budget)
        facts: dict[str, object] = {
            "holes": len(self._rules.holes),
            "pegs": len(self._rules.start),
            "winnable": hint.status != "unsolvable",
            "winning_jumps": [str(jump) for jump in hint.winning],
            "proof": hint.proof.value if hint.proof else None,
        }
        if hint.status != "unknown" and hint.exact:
            return facts
        unknown = ["winnable", "winning_jumps", "proof"] if hint.status == "unknown" else ["winning_jumps"]
        return facts | dict.fromkeys(unknown) | {"unknown": unknown}

    def _review(self, game: list[int]) -> None:
        """Note what follows from the order of a game's positions alone."""
        reached = False  # from the standard start
        proof = None
        for position in game:
            listed = self._in_table(position)
            reached |= listed
            proof = self._lost.get(position, Proof.TABLE if reached and not listed else proof)
            if proof:
                self._lost[position] = proof

    def _advise_jump(self, position: int, budget: Budget, thorough: bool) -> Hint[Jump]:
        children = list(self._board.moves(position).values())
        if self._in_table(position):
            self._lost |= {child: Proof.TABLE for child in children if not self._in_table(child)}
        elif thorough:
            with suppress(GaveUp):
                for width in _WIDTHS:
                    while self._search(children, width, budget):
                        pass
        winning = self._winning(position)
        exact = len(winning) + sum(child in self._lost for child in children) == len(children)
        remaining = position.bit_count() - 1
        return Hint("move", self._best(winning), remaining=remaining, winning=winning, exact=exact)

    def _advise_undo(self, game: list[int], budget: Budget, thorough: bool) -> Hint[Jump]:
        """A game is winnable up to some position and lost from the next, so close in on that step."""
        won = max((at for at, position in enumerate(game) if self._is_won(position)), default=-1)
        lost = min(at for at, position in enumerate(game) if position in self._lost)
        with suppress(GaveUp):
            for width in _WIDTHS:
                if won >= 0 and width > _HASTY_WIDTH and not thorough:
                    break
                doubtful = lost
                while doubtful - won > 1:
                    middle = (won + doubtful) // 2
                    self._search([game[middle]], width, budget)
                    if self._is_won(game[middle]):
                        won = middle
                    elif game[middle] in self._lost:
                        lost = doubtful = middle
                    else:
                        doubtful = middle
        if lost == 0:
            return Hint("unsolvable", proof=self._lost[game[0]])
        proof = self._lost[game[-1]]
        if won < 0:
            return Hint("unknown", proof=proof)
        return Hint("undo", undo=len(game) - 1 - won, exact=lost - won == 1, proof=proof)

    def _decide(self, position: int, budget: Budget) -> None:
        for width in _WIDTHS:
            if not self._is_open(position):
                return
            # The standard start reaches a position just if its complement can be won.
            complement = position ^ self._board.full
            if self._fits_table(position) and complement.bit_count() > 1:
                self._search([complement], width, budget)
                if self._is_won(complement):
                    self._lost[position] = Proof.TABLE
            self._search([position], width, budget)
        if self._is_open(position):
            raise GaveUp

    def _search(self, positions: list[int], width: int, budget: Budget) -> bool:
        """Search from all that are still open at once, and say whether one of them was newly won."""
        roots = [position for position in positions if self._is_open(position)]
        if not roots:
            return False
        endings = self._proofs.endings(roots[0])
        if endings not in self._beams:
            self._beams[endings] = Beam(self._board, endings)
        result = self._beams[endings].search(roots, width, budget)
        if isinstance(result, list):
            self._won.update(result)
            return True
        if result:
            self._lost |= dict.fromkeys(roots, result)
        return False

    def _is_open(self, position: int) -> bool:
        """Whether only a search can decide it."""
        if position in self._lost or self._is_won(position):
            return False
        if proof := self._proofs.refute(position):
            self._lost[position] = proof
        return proof is None

    def _is_won(self, position: int) -> bool:
        return position.bit_count() == 1 or position in self._won or self._in_table(position)

    def _fits_table(self, position: int) -> bool:
        return self._is_cross and self._proofs.endings(position) == self._proofs.endings(START)

    def _in_table(self, position: int) -> bool:
        return self._fits_table(position) and position in self._load_table()

    def _winning(self, position: int) -> tuple[Jump, ...]:
        """The jumps known to win."""
        return tuple(jump for jump, child in self._board.moves(position).items() if self._is_won(child))

    def _best(self, jumps: Sequence[Jump]) -> Jump:
        """The jump that lands nearest the centre, so that a game ends there if its last two pegs allow."""
        return min(jumps, key=lambda jump: math.dist(jump.target, self._centre))
