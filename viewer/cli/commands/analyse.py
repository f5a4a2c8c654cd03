"""`burrwood analyse`."""

import math
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from burrwood.models import PuzzleError, catalogue, load
from burrwood.models.formats.burrtools.container import is_burrtools
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.modes import ModeOptions
from burrwood.models.kinds.registry import mode_for, rules_in, solver_for
from burrwood.models.loader import split_id
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import (
    common,
    empty_option,
    json_flag,
    problem_option,
    seconds_option,
)
from burrwood.viewer.cli.output import DONE, GAVE_UP, answer

_FACTS = {
    "level": N_("Level"),
    "par": N_("Par"),
    "assembly_par": N_("Assembly par"),
    "comes_apart": N_("Comes apart"),
    "moves": N_("Moves"),
    "holds_together": N_("Holds together"),
    "key_piece": N_("Key piece"),
    "holes": N_("Holes"),
    "pegs": N_("Pegs"),
    "winnable": N_("Can be won"),
    "winning_jumps": N_("Winning jumps"),
}


@usage.command(
    "analyse",
    help=N_("Give a puzzle's level and par, a BurrTools file's solutions, or whether a board can be won."),
)
@click.argument("puzzle")
@problem_option
@click.option(
    "--assemblies-only", is_flag=True, help=N_("BurrTools: count the assemblies, and take none apart.")
)
@empty_option
@seconds_option
@json_flag
@common
def command(
    puzzle: str, problem: int | None, assemblies_only: bool, empty: str | None, seconds: float, as_json: bool
) -> int:
    name, numbered = split_id(puzzle)
    if name.lower() not in catalogue.IDS and is_burrtools(Path(name)):
        if empty:
            raise PuzzleError(_("only peg boards have an empty hole to choose"))
        if click.get_current_context().get_parameter_source("seconds") is ParameterSource.DEFAULT:
            seconds = math.inf
        from burrwood.viewer.cli.assembly_report import report_assemblies

        return report_assemblies(Path(name), problem or numbered, assemblies_only, seconds, as_json)
    loaded = load(puzzle, problem)
    if assemblies_only:
        raise PuzzleError(_("--assemblies-only is for BurrTools files"))
    facts: Any = solver_for(rules_in(loaded, mode_for(loaded, ModeOptions(empty=empty)))).analyse(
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
