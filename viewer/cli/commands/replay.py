"""The `burrwood replay` command."""

from burrwood.engine import limits
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models.i18n import N_
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import (
    Position,
    after_moves,
)
from burrwood.viewer.cli.output import answer
from burrwood.viewer.cli.progress import watched_budget


@usage.command("replay", help=N_("Play moves and say what happened."))
@after_moves
def command(position: Position, as_json: bool) -> int:
    """Print what each move did and the position reached. The exit status says if any was refused."""
    _puzzle, game, messages, played = position
    lines = [*(output.outcome_line(messages, *each) for each in played), messages.position(game.state)]
    data = output.replay_data(game, messages, played)
    if game.won:
        lines.append(f"{messages.victory()} {messages.tally(game.score)}")
        if isinstance(game.rules, FreeMoves) and game.rules.is_building:
            _add_solution(position, data, lines)
    elif game.stuck:
        lines.append(messages.stuck(game.state))
    answer(as_json, data, "\n".join(lines))
    return position.status


def _add_solution(position: Position, data: dict[str, object], lines: list[str]) -> None:
    """Say which solution has been built, as far as a short count can tell."""
    # These are slow to load.
    from burrwood.models.play.found import identify
    from burrwood.viewer.kinds.building.messages import which_solution

    found = identify(position.game.rules, position.game.state, watched_budget(), limits.OPENING_SECONDS)
    data |= {"solution": found and found.number, "solutions": found and found.total}
    if found and found.total:
        lines.append(which_solution(found))
