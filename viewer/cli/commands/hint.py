"""`burrwood hint`, which gives the next move toward a win."""

from burrwood.models.api.solving import hint
from burrwood.models.i18n import N_
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import Position, after_moves, chains_flag, seconds_option
from burrwood.viewer.cli.progress import watched_budget


@usage.command("hint", help=N_("Give the next move toward a win."))
@chains_flag
@seconds_option
@after_moves
def command(position: Position, as_json: bool, seconds: float, fewest_chains: bool) -> int:
    """Print a hint for `position`, and return the exit status."""
    position.warn_of_refusals()
    result = hint(position.game, watched_budget(seconds), fewest_chains)
    advice = position.messages.advice(result.details)
    output.answer(as_json, result.as_json(), f"{result.move}  {advice}" if result.move else advice)
    return output.STATUS.get(result.status, position.status)
