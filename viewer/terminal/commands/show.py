"""`burrwood show`."""

import click

from burrwood.models import catalogue, load
from burrwood.models.language import later
from burrwood.viewer.kinds import wording_for
from burrwood.viewer.terminal import usage
from burrwood.viewer.terminal.arguments import (
    common,
    json_flag,
)
from burrwood.viewer.terminal.output import answer


@usage.command("show", help=later("Describe a puzzle."))
@click.argument("puzzle")
@json_flag
@common
def command(puzzle: str, as_json: bool) -> None:
    loaded = load(puzzle)
    words = wording_for(loaded.rules)
    text = f"{catalogue.title(loaded)}: {words.size()}. {words.goal()}\n{words.picture()}"
    answer(as_json, {"kind": loaded.kind, "name": loaded.name} | words.puzzle_data(), text)
