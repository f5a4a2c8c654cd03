"""`burrwood solve`."""

from burrwood.models.kinds import solver_for
from burrwood.models.language import _, later
from burrwood.viewer.terminal import output, usage
from burrwood.viewer.terminal.arguments import (
    Position,
    after_moves,
    seconds_option,
)
from burrwood.viewer.terminal.output import STATUS, answer
from burrwood.viewer.wording import no_solution


@usage.command("solve", help=later("List moves that win."))
@seconds_option
@after_moves
def command(position: Position, as_json: bool, seconds: float) -> int:
    position.warn_of_refusals()
    game = position.game
    found = solver_for(game.rules).solve(game.state, output.watched_budget(seconds))
    moves = [str(move) for move in found.moves]
    if found.status == "solved":
        length = _("No solution is shorter.") if found.optimal else _("A shorter solution may exist.")
        text = f"{' '.join(moves)}\n{position.words.tally(len(moves))} {length}".lstrip()
    else:
        text = no_solution(found.proof)
    data = {"status": found.status, "moves": moves, "optimal": found.optimal}
    answer(as_json, data | {"proof": found.proof and found.proof.value}, text)
    return STATUS.get(found.status, position.status)
