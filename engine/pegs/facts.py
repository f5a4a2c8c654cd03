"""What the peg solvers find out about a game."""

from dataclasses import dataclass

from burrwood.engine.pegs.moves import Jump
from burrwood.engine.search import Facts, Proof


@dataclass(frozen=True, kw_only=True)
class PegFacts(Facts):
    """The size of a game, whether it can be won, and by which first jumps."""

    holes: int
    pegs: int
    winnable: bool | None
    winning_jumps: tuple[Jump, ...] | None
    proof: Proof | None

    def as_json(self) -> dict[str, object]:
        """Return the facts with the jumps in their notation, and the proof by its name."""
        jumps = None if self.winning_jumps is None else [str(jump) for jump in self.winning_jumps]
        return super().as_json() | {"winning_jumps": jumps, "proof": self.proof.value if self.proof else None}


@dataclass(frozen=True, kw_only=True)
class ChainFacts(PegFacts):
    """The facts of a game that is played for the fewest chains."""

    fewest_chains: int | None
    """It is None unless proved."""
