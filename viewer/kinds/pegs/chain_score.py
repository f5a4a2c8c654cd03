"""The count of chains beside the moves, and the search for its par."""

from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.search import Budget, Solution
from burrwood.models.i18n import _, _n
from burrwood.models.kinds.registry import solver_for
from burrwood.models.play.session import Session
from burrwood.viewer.play.context import PlayContext

_MAX_JUMPS_TO_PROVE = 20  # In a longer game, a search for the fewest chains would seldom finish.
_PROOF_SECONDS = 10.0


def chain_tally(session: Session) -> str:
    """Return the chains played and their par. It is empty before a first jump, and before a first win."""
    if not session.chains or not session.knows_chains:
        return ""
    chains = _n("{count} chain", "{count} chains", session.chains)
    if session.fewest_chains is None:
        return chains
    return _("{chains} (par {par})", chains=chains, par=session.fewest_chains)


def prove_fewest_chains(context: PlayContext, rules: PegSolitaire) -> None:
    """Search for the fewest chains in the background, if they are unknown and within reach."""
    session = context.session
    if session.fewest_chains is not None or len(rules.start) - rules.pegs_to_leave > _MAX_JUMPS_TO_PROVE:
        return

    def search(budget: Budget) -> Solution[object]:
        return solver_for(rules, fewest_chains=True).solve(rules.start, budget)

    def take(solution: Solution[object]) -> None:
        if solution.optimal:
            session.note_fewest_chains(len(solution.moves))

    context.background.start(search, take, _PROOF_SECONDS)
