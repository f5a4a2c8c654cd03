"""`burrwood show`."""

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
    messages = messages_for(puzzle.rules)
    lines = [
        f"{catalogue.title(puzzle)}: {messages.size()}. {messages.goal()}",
        puzzle.comment,
        messages.picture(),
    ]
    text = "\n".join(filter(None, lines))
    data = {"kind": puzzle.kind, "name": puzzle.name} | (
        {"comment": puzzle.comment} if puzzle.comment else {}
    )
    answer(as_json, data | messages.puzzle_data(), text)
