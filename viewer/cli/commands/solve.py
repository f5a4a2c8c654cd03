"""`burrwood solve`."""

from burrwood.models.i18n import N_, _
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import (
    Position,
    after_moves,
    seconds_option,
)
from burrwood.viewer.cli.output import STATUS, answer
from burrwood.viewer.play.messages import no_solution


@usage.command("solve", help=N_("List moves that win."))
@seconds_option
@after_moves
def command(position: Position, as_json: bool, seconds: float) -> int:
    position.warn_of_refusals()
    game = position.game
    found = solver_for(game.rules).solve(game.state, output.watched_budget(seconds))
    moves = [str(move) for move in found.moves]
    if found.status == "solved":
        length = _("No solution is shorter.") if found.optimal else _("A shorter solution may exist.")
        text = f"{' '.join(moves)}\n{position.messages.tally(len(moves))} {length}".lstrip()
    else:
        text = no_solution(found.proof)
    data = {"status": found.status, "moves": moves, "optimal": found.optimal}
    answer(as_json, data | {"proof": found.proof and found.proof.value}, text)
    return STATUS.get(found.status, position.status)
