"""`burrwood list`."""

from burrwood.models import catalogue, load
from burrwood.models.i18n import N_
from burrwood.viewer.cli import usage
from burrwood.viewer.cli.arguments import (
    common,
    json_flag,
)
from burrwood.viewer.cli.output import answer
from burrwood.viewer.kinds.registry import messages_for


@usage.command("list", help=N_("List the puzzles that come with the game."))
@json_flag
@common
def command(as_json: bool) -> None:
    puzzles = [load(puzzle_id) for puzzle_id in catalogue.IDS]
    lines = (f"{each.id:<16}{catalogue.title(each):<26}{messages_for(each.rules).size()}" for each in puzzles)
    answer(
        as_json, [{"id": each.id, "kind": each.kind, "name": each.name} for each in puzzles], "\n".join(lines)
    )
