"""`burrwood hint`."""

from burrwood.models.i18n import N_
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import (
    Position,
    after_moves,
    seconds_option,
)
from burrwood.viewer.cli.output import STATUS, answer


@usage.command("hint", help=N_("Give the next move toward a win."))
@seconds_option
@after_moves
def command(position: Position, as_json: bool, seconds: float) -> int:
    position.warn_of_refusals()
    game, messages = position.game, position.messages
    found = solver_for(game.rules).hint(game.states, output.watched_budget(seconds))
    move = None if found.move is None else str(found.move)
    data = {"status": found.status, "move": move, "undo": found.undo, **messages.hint_data(found)}
    data |= {"exact": found.exact and found.status != "unknown", "proof": found.proof and found.proof.value}
    answer(as_json, data, f"{move}  {messages.advice(found)}" if move else messages.advice(found))
    return STATUS.get(found.status, position.status)
