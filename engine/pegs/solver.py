"""Solutions, hints and proofs of loss for peg solitaire, on any board and for any goal.

A question goes first to the table of the standard game, then to the quick proofs, and then to a
beam search that is repeated wider until it finds a win or has dropped nothing.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from burrwood.engine.pegs import table as standard
from burrwood.engine.pegs.beam import Beam
from burrwood.engine.pegs.bitboard import BitBoard
from burrwood.engine.pegs.facts import PegFacts
from burrwood.engine.pegs.grid import Hole
from burrwood.engine.pegs.moves import Jump
from burrwood.engine.pegs.proofs import ColourClass, QuickProofs
from burrwood.engine.pegs.rules import PegProof, Pegs, PegSolitaire
from burrwood.engine.pegs.table import Table
from burrwood.engine.search import Budget, GaveUp, Hint, Proof, SearchProof, Solution

WIDTHS = tuple(32 * 6**step for step in range(10))  # Memory runs out before the last is reached.
_QUICK_WIDTH = WIDTHS[1]


class PegSolver:
    """The `Solver` of peg solitaire. It remembers every verdict, and a whole line with each win."""

    def __init__(self, rules: PegSolitaire, load_table: Callable[[], Table]) -> None:
        """`load_table` returns the table of the standard game. It is called only if that is needed."""
        self._rules = rules
        self._load_table = load_table
        self.board = BitBoard(rules)
        self._finish = None if rules.finish is None else self.board.pack(rules.finish)
        self.proofs = QuickProofs(self.board, self._finish)
        self._beams: dict[ColourClass, Beam] = {}
        self._won: set[int] = set()
        self._lost: dict[int, Proof] = {}
        self._has_table = standard.is_cross(rules) and rules.pegs_to_leave == 1
        xs, ys = zip(*(rules.grid.point(*hole) for hole in rules.holes), strict=True)
        self._centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    def ruled_out(self, state: Pegs) -> Proof | None:
        """Return a proof of loss that needs no search or table. Any thread may call this at any time."""
        return self.proofs.refute(self.board.pack(state))

    def possible_last_holes(self, state: Pegs) -> list[Hole]:
        """Return the holes in which the colour classes allow a last peg to end."""
        colour_class = self.proofs.colour_class
        wanted = colour_class(self.board.pack(state))
        return [hole for hole in self.board.holes if colour_class(self.board.pack([hole])) == wanted]

    def solve(self, state: Pegs, budget: Budget, previous: Pegs | None = None) -> Solution[Jump]:
        """Return jumps that win from `state`. Every win has as many jumps, so `previous` is ignored."""
        position = self.board.pack(state)
        try:
            self._decide(position, budget)
        except GaveUp:
            return Solution("unknown")
        if position in self._lost:
            return Solution("unsolvable", proof=self._lost[position])
        line = []
        while not self.proofs.is_win(position):
            line.append(self._most_central(self._winning_jumps(position)))
            position = self.board.moves(position)[line[-1]]
        return Solution("solved", tuple(line), optimal=True)

    def hint(self, states: Sequence[Pegs], budget: Budget, thorough: bool = True) -> Hint[Jump]:
        """Return a winning jump, or how many jumps to undo, for the last of a game's positions.

        Unless `thorough`, settle for one jump that wins, or for a number of undos that is enough.
        """
        if self._rules.won(states[-1]):
            return Hint("won")
        game = [self.board.pack(state) for state in states]
        self._note_losses(game)
        try:
            self._decide(game[-1], budget)
        except GaveUp:
            return Hint("unknown")
        if game[-1] in self._lost:
            return self._advise_undo(game, budget, thorough)
        return self._advise_jump(game[-1], budget, thorough)

    def analyse(self, budget: Budget) -> PegFacts:
        """Return the size of the game, whether it can be won, and by which first jumps."""
        hint = self.hint([self._rules.start], budget)
        is_settled = hint.status != "unknown"
        unknown: tuple[str, ...] = ()
        if not is_settled:
            unknown = "winnable", "winning_jumps", "proof"
        elif not hint.exact:
            unknown = ("winning_jumps",)
        return PegFacts(
            holes=len(self._rules.holes),
            pegs=len(self._rules.start),
            winnable=hint.status != "unsolvable" if is_settled else None,
            winning_jumps=None if unknown else hint.winning,
            proof=hint.proof if is_settled else None,
            unknown=unknown,
        )

    def beam_for(self, position: int) -> Beam:
        """Return the search for the colour class of `position`."""
        colour_class = self.proofs.colour_class(position)
        if colour_class not in self._beams:
            self._beams[colour_class] = Beam(self.board, self.proofs.endings(position), self._finish)
        return self._beams[colour_class]

    def is_listed(self, position: int) -> bool:
        """Return whether the table serves this game and lists `position`."""
        return self._fits_table(position) and position in self._load_table()

    def _note_losses(self, game: list[int]) -> None:
        """Record the losses that follow from the order of a game's positions alone."""
        is_standard = False  # Whether the standard start is known to reach the position.
        proof: Proof | None = None
        for position in game:
            is_standard = is_standard or self.is_listed(position)
            if is_standard and not self._is_won_by_table(position):
                proof = PegProof.TABLE if self.proofs.endings(position) else PegProof.COLOURS
            proof = self._lost.get(position, proof)
            if proof:
                self._lost[position] = proof

    def _advise_jump(self, position: int, budget: Budget, thorough: bool) -> Hint[Jump]:
        children = list(self.board.moves(position).values())
        if self.is_listed(position):
            self._lost |= {child: PegProof.TABLE for child in children if not self._is_won_by_table(child)}
        elif thorough:
            with suppress(GaveUp):
                for width in WIDTHS:
                    while self._search(children, width, budget):
                        pass
        winning = self._winning_jumps(position)
        exact = len(winning) + sum(child in self._lost for child in children) == len(children)
        remaining = position.bit_count() - self._rules.pegs_to_leave
        return Hint("move", self._most_central(winning), remaining=remaining, winning=winning, exact=exact)

    def _advise_undo(self, game: list[int], budget: Budget, thorough: bool) -> Hint[Jump]:
        """Find by bisection the jump that lost: a game is winnable up to it, and lost from then on."""
        last_won = max((index for index, position in enumerate(game) if self._is_won(position)), default=-1)
        first_lost = min(index for index, position in enumerate(game) if position in self._lost)
        with suppress(GaveUp):
            for width in WIDTHS:
                if last_won >= 0 and width > _QUICK_WIDTH and not thorough:
                    break
                first_doubtful = first_lost
                while first_doubtful - last_won > 1:
                    middle = (last_won + first_doubtful) // 2
                    self._search([game[middle]], width, budget)
                    if self._is_won(game[middle]):
                        last_won = middle
                        continue
                    first_doubtful = middle
                    if game[middle] in self._lost:
                        first_lost = middle
        if first_lost == 0:
            return Hint("unsolvable", proof=self._lost[game[0]])
        proof = self._lost[game[-1]]
        if last_won < 0:
            return Hint("unknown", proof=proof)
        return Hint("undo", undo=len(game) - 1 - last_won, exact=first_lost - last_won == 1, proof=proof)

    def _decide(self, position: int, budget: Budget) -> None:
        """Record `position` as won or lost. Raises `GaveUp` if the budget does not allow it."""
        for width in WIDTHS:
            if not self._is_undecided(position):
                return
            # The standard start reaches a position exactly if its complement can be won. If it does,
            # the position's absence from the table is a proof.
            complement = position ^ self.board.full
            has_table_verdict = self._fits_table(position) and self._finish in (None, standard.CENTRE)
            if has_table_verdict and complement.bit_count() > 1:
                self._search([complement], width, budget)
                if self._is_won(complement):
                    self._lost[position] = PegProof.TABLE
            self._search([position], width, budget)
        if self._is_undecided(position):
            raise GaveUp

    def _search(self, positions: list[int], width: int, budget: Budget) -> bool:
        """Search from all undecided `positions` at once, and return whether one was newly won."""
        roots = [position for position in positions if self._is_undecided(position)]
        if not roots:
            return False
        beam = self.beam_for(roots[0])
        layers = beam.search(roots, width, budget)
        if layers.won:
            self._won.update(beam.trace(layers))
        elif layers.complete:
            self._lost |= dict.fromkeys(roots, SearchProof.EXHAUSTED)
        return layers.won

    def _is_undecided(self, position: int) -> bool:
        """Return whether only a search can decide `position`. A quick proof is recorded on the way."""
        if position in self._lost or self._is_won(position):
            return False
        proof = self.proofs.refute(position)
        if proof is None and self.is_listed(position):
            proof = PegProof.TABLE  # It can be won, but not at the tip that is asked for.
        if proof:
            self._lost[position] = proof
        return proof is None

    def _is_won(self, position: int) -> bool:
        """Return whether `position` is known to be winnable."""
        return self.proofs.is_win(position) or position in self._won or self._is_won_by_table(position)

    def _is_won_by_table(self, position: int) -> bool:
        return self._fits_table(position) and self._load_table().can_finish(position, self._finish)

    def _fits_table(self, position: int) -> bool:
        colour_class = self.proofs.colour_class
        return self._has_table and colour_class(position) == colour_class(standard.START)

    def _winning_jumps(self, position: int) -> tuple[Jump, ...]:
        """Return the jumps that are known to win."""
        return tuple(jump for jump, child in self.board.moves(position).items() if self._is_won(child))

    def _most_central(self, jumps: Sequence[Jump]) -> Jump:
        """Return the jump that lands nearest the centre, so that a game ends there if it can."""
        return min(jumps, key=lambda jump: math.dist(self._rules.grid.point(*jump.target), self._centre))
