"""`burrwood show`."""

from burrwood.models import Puzzle, catalogue
from burrwood.models.language import later
from burrwood.viewer.kinds import wording_for
from burrwood.viewer.terminal import usage
from burrwood.viewer.terminal.arguments import common, json_flag, puzzle_argument
from burrwood.viewer.terminal.output import answer


@usage.command("show", help=later("Describe a puzzle."))
@puzzle_argument
@json_flag
@common
def command(puzzle: Puzzle, as_json: bool) -> None:
    words = wording_for(puzzle.rules)
    lines = [f"{catalogue.title(puzzle)}: {words.size()}. {words.goal()}", puzzle.comment, words.picture()]
    text = "\n".join(filter(None, lines))
    data = {"kind": puzzle.kind, "name": puzzle.name} | (
        {"comment": puzzle.comment} if puzzle.comment else {}
    )
    answer(as_json, data | words.puzzle_data(), text)
