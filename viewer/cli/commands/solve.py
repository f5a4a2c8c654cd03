"""`burrwood solve`, which lists moves that win."""

from burrwood.engine.rules import Unscored
from burrwood.models.api.solving import SolveResult, solve
from burrwood.models.i18n import N_, _, _n
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import Position, after_moves, chains_flag, seconds_option
from burrwood.viewer.cli.progress import watched_budget
from burrwood.viewer.play.messages import Messages


@usage.command("solve", help=N_("List moves that win."))
@chains_flag
@seconds_option
@after_moves
def command(position: Position, as_json: bool, seconds: float, fewest_chains: bool) -> int:
    """Print a solution from `position`, and return the exit status."""
    position.warn_of_refusals()
    result = solve(position.game, watched_budget(seconds), fewest_chains)
    output.answer(as_json, result.as_json(), _in_words(result, position.messages, fewest_chains))
    return output.STATUS.get(result.status, position.status)


def _in_words(result: SolveResult, messages: Messages, in_chains: bool) -> str:
    if result.status != "solved":
        return messages.no_solution(result.details.proof)
    count = sum(not isinstance(move, Unscored) for move in result.details.moves)
    sentences = [_n("{count} chain.", "{count} chains.", count) if in_chains else messages.tally(count)]
    if result.details.continues:
        sentences.append(_("The first continues your last move, at no cost."))
    sentences.append(_("No solution is shorter.") if result.optimal else _("A shorter solution may exist."))
    return f"{' '.join(result.moves)}\n{' '.join(sentences)}".lstrip()
