"""Describe the public interface as JSON: the Python names, and the commands with their options."""

import dataclasses
import inspect
from unittest import mock

import click

from burrwood.engine import BadMove, Game, Outcome
from burrwood.models import Puzzle, PuzzleError, load

from .program import run

COMMANDS = "play list show replay hint solve analyse render generate export doctor".split()  # noqa: SIM905


def python_names():
    """Return the signatures, members and base classes of the names in docs/python.md."""
    puzzle = load("interlock-3")
    game = Game(puzzle.rules)
    return {
        "load": _signature(load),
        "Game": _class(game),
        "Outcome": _class(game.play("1+")),
        "Puzzle": _class(puzzle),
        "types": {"play": isinstance(game.undo(), Outcome), "load": isinstance(puzzle, Puzzle)},
        "BadMove": _standard_bases(BadMove),
        "PuzzleError": _standard_bases(PuzzleError),
    }


def _class(instance):
    members = {name: getattr(instance, name) for name in dir(instance) if not name.startswith("_")}
    return {
        "constructor": _signature(type(instance)),
        "bases": _standard_bases(type(instance)),
        "is_dataclass": dataclasses.is_dataclass(instance),
        "members": {
            name: _signature(member)
            if inspect.ismethod(member)
            else "method"
            if callable(member)
            else "value"
            for name, member in members.items()
        },
    }


def _standard_bases(cls):
    return {base.__name__: True for base in cls.__mro__[:-1] if base.__module__ == "builtins"}


def _signature(function):
    """Parameters are listed by name, so a new one is allowed, unless it is required or displaces another."""
    parameters = inspect.signature(function).parameters.values()
    described = {}
    required = []
    for position, parameter in enumerate(parameters):
        described[parameter.name] = {"position": position, "kind": parameter.kind.name}
        if parameter.default is not parameter.empty:
            described[parameter.name]["default"] = repr(parameter.default)
        elif parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            required.append(parameter.name)
    return {"parameters": described, "required": required}


def python_game(puzzle, actions):
    """Play through the Python interface, and return the members of the game after each action."""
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
        for name in ("score", "played", "won", "stuck", "can_undo", "can_redo"):
            step[name] = getattr(game, name)
        for name in ("moves", "undone", "history", "legal_moves"):
            step[name] = " ".join(map(str, getattr(game, name)))
        step["states"] = len(game.states)
        step["past"] = len(game.past)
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
