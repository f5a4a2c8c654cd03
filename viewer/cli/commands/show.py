"""The `burrwood show` command."""

from burrwood.models import Puzzle, catalogue
from burrwood.models.i18n import N_
from burrwood.viewer.cli import usage
from burrwood.viewer.cli.arguments import common, json_flag, puzzle_argument
from burrwood.viewer.cli.output import answer
from burrwood.viewer.kinds.registry import messages_for


@usage.command("show", help=N_("Describe a puzzle."))
@puzzle_argument
@json_flag
@common
def command(puzzle: Puzzle, as_json: bool) -> None:
    """Print a puzzle's name, goal and comment, and draw it in characters."""
    messages = messages_for(puzzle.rules)
    heading = f"{catalogue.title(puzzle)}: {messages.size()}. {messages.goal()}"
    text = "\n".join(filter(None, [heading, puzzle.comment, messages.picture()]))
    data: dict[str, object] = {"kind": puzzle.kind, "name": puzzle.name}
    if puzzle.comment:
        data["comment"] = puzzle.comment
    answer(as_json, data | messages.puzzle_data(), text)
