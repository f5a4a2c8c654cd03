"""`burrwood analyse`."""

from typing import Any

import click

from burrwood.models import load
from burrwood.models.kinds import rules_in, solver_for
from burrwood.models.language import _, later
from burrwood.viewer.terminal import output, usage
from burrwood.viewer.terminal.arguments import (
    common,
    empty_option,
    json_flag,
    mode_of,
    seconds_option,
)
from burrwood.viewer.terminal.output import DONE, GAVE_UP, answer

_FACTS = {
    "level": later("Level"),
    "par": later("Par"),
    "assembly_par": later("Assembly par"),
    "holds_together": later("Holds together"),
    "key_piece": later("Key piece"),
    "holes": later("Holes"),
    "pegs": later("Pegs"),
    "winnable": later("Can be won"),
    "winning_jumps": later("Winning jumps"),
}


@usage.command("analyse", help=later("Give a puzzle's level and par, or whether a board can be won."))
@click.argument("puzzle")
@empty_option
@seconds_option
@json_flag
@common
def command(puzzle: str, empty: str | None, seconds: float, as_json: bool) -> int:
    loaded = load(puzzle)
    facts: Any = solver_for(rules_in(loaded, mode_of(loaded, False, empty))).analyse(
        output.watched_budget(seconds)
    )
    unknown = facts.get("unknown", ())

    def shown(value: object) -> str:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        text = " ".join(value) if isinstance(value, list) else str(value)
        return _("none") if value is None or not text else text

    lines = [
        f"{_(_FACTS[key])}: {_('unknown') if key in unknown else shown(facts[key])}"
        for key in _FACTS
        if key in facts
    ]
    answer(as_json, facts, "\n".join(lines))
    return GAVE_UP if unknown else DONE
