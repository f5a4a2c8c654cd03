"""`burrwood doctor`."""

from burrwood.models.language import later
from burrwood.viewer import diagnosis
from burrwood.viewer.terminal import usage
from burrwood.viewer.terminal.arguments import common, json_flag
from burrwood.viewer.terminal.output import answer


@usage.command("doctor", help=later("Say what a bug report needs to know about this computer."))
@json_flag
@common
def command(as_json: bool) -> None:
    facts = diagnosis.facts()
    answer(as_json, facts, diagnosis.as_text(facts))
