"""`burrwood list`."""

from burrwood.models import catalogue, load
from burrwood.models.language import later
from burrwood.viewer.kinds import wording_for
from burrwood.viewer.terminal import usage
from burrwood.viewer.terminal.arguments import (
    common,
    json_flag,
)
from burrwood.viewer.terminal.output import answer


@usage.command("list", help=later("List the puzzles that come with the game."))
@json_flag
@common
def command(as_json: bool) -> None:
    puzzles = [load(puzzle_id) for puzzle_id in catalogue.IDS]
    lines = (f"{each.id:<16}{catalogue.title(each):<26}{wording_for(each.rules).size()}" for each in puzzles)
    answer(
        as_json, [{"id": each.id, "kind": each.kind, "name": each.name} for each in puzzles], "\n".join(lines)
    )
