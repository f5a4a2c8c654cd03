"""The `burrwood list` command."""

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
    """Print the id, name and size of each puzzle in the catalogue."""
    puzzles = [load(puzzle_id) for puzzle_id in catalogue.IDS if puzzle_id not in catalogue.RETIRED]
    data = [{"id": puzzle.id, "kind": puzzle.kind, "name": puzzle.name} for puzzle in puzzles]
    id_width = max(map(len, catalogue.IDS)) + 2
    titles = [catalogue.title(puzzle) for puzzle in puzzles]
    title_width = max(map(len, titles)) + 2
    lines = [
        f"{puzzle.id:<{id_width}}{title:<{title_width}}{messages_for(puzzle.rules).size()}"
        for puzzle, title in zip(puzzles, titles, strict=True)
    ]
    answer(as_json, data, "\n".join(lines))
