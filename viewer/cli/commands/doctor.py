"""The `burrwood doctor` command."""

from burrwood.models.i18n import N_
from burrwood.viewer.cli import diagnosis, usage
from burrwood.viewer.cli.arguments import common, json_flag
from burrwood.viewer.cli.output import answer


@usage.command("doctor", help=N_("Say what a bug report needs to know about this computer."))
@json_flag
@common
def command(as_json: bool) -> None:
    """Print the facts about this computer and installation."""
    facts = diagnosis.facts()
    answer(as_json, facts, diagnosis.as_text(facts))
