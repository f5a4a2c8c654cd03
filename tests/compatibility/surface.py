"""Describe, as JSON, a game played from Python and the options of the commands."""

from unittest import mock

import click

from burrwood.engine import BadMove, Game
from burrwood.models import load

from .program import run

COMMANDS = "play list show replay hint solve analyse render generate export doctor".split()  # noqa: SIM905


def python_game(puzzle, actions):
    """Play through the Python interface, and return the documented members of the game after each action."""
    loaded = load(puzzle)
    game = Game(loaded.rules)
    steps = []
    for action in actions:
        try:
            outcome = game.play(action)
        except BadMove:
            steps.append("BadMove")
            continue
        step = {"accepted": outcome.accepted, "has_obstacle": outcome.obstacle is not None}
        if hasattr(outcome.obstacle, "blockers"):
            step["blockers"] = list(outcome.obstacle.blockers)
        for name in ("score", "won", "stuck"):
            step[name] = getattr(game, name)
        for name in ("moves", "legal_moves"):
            step[name] = " ".join(map(str, getattr(game, name)))
        steps.append(step)
    return {"kind": loaded.kind, "name": loaded.name, "state": _state(game.state), "steps": steps}


def _state(state):
    if hasattr(state, "positions"):
        return repr((state.positions, state.groups))
    return repr(sorted(state) if isinstance(state, frozenset) else state)


def command_options(name):
    """Return the arguments and options of a command, or of the bare program if `name` is empty."""
    # Asking for help reveals click's command object, whichever module defines it.
    with mock.patch.object(click.Context, "get_help", autospec=True, return_value="") as get_help:
        run(f"{name} --help")
    context = get_help.call_args.args[0]
    arguments = {}
    options = {}
    for parameter in context.command.params:
        facts = parameter.to_info_dict()
        described = {"default": facts["default"], "values": facts["nargs"]}
        if not facts["required"]:  # what was required may become optional, but not the other way round
            described["optional"] = True
        if isinstance(parameter, click.Argument):
            arguments[str(len(arguments) + 1)] = described
        else:
            options |= dict.fromkeys(parameter.opts, described | {"is_flag": facts["is_flag"]})
    return {"arguments": arguments, "options": options}
