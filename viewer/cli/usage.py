"""`--help` and mistakes of usage, in the player's language. click's own texts are in English only."""

import difflib
from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from burrwood.models.i18n import _

# Each is a module of the `commands` folder with a `command` in it. Help lists them in this order.
COMMANDS = (
    "play",
    "list",
    "show",
    "replay",
    "hint",
    "solve",
    "analyse",
    "render",
    "generate",
    "edit",
    "export",
    "doctor",
)


class Command(click.Command):
    """A command whose help is translated when it is shown."""

    allow_extra_args = True  # `parse_args` refuses them in our own words.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments. Raises `click.UsageError` if some are left over."""
        extra = super().parse_args(ctx, args)
        if extra:
            ctx.fail(_("there are too many arguments: {extra}.", extra=" ".join(extra)))
        return extra

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the help in the player's language."""
        _write_help(self, ctx, formatter, commands=[])


class Group(click.Group):
    """The `burrwood` command, which imports each of `COMMANDS` only when it is needed."""

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the help in the player's language."""
        _write_help(self, ctx, formatter, [(name, _(load(name).help or "")) for name in COMMANDS])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        """Return a command. Raises `click.UsageError`, with the nearest name, for an unknown one."""
        if cmd_name not in COMMANDS:
            name = cmd_name[:40]
            nearest = difflib.get_close_matches(name, COMMANDS, n=1, cutoff=0)[0]
            ctx.fail(_('there is no command "{name}". The nearest is {nearest}.', name=name, nearest=nearest))
        return load(cmd_name)


def _write_help(
    command: click.Command,
    context: click.Context,
    formatter: click.HelpFormatter,
    commands: list[tuple[str, str]],
) -> None:
    arguments = " ".join(command.collect_usage_pieces(context))
    formatter.write_usage(context.command_path, arguments, _("Usage:") + " ")
    formatter.write_paragraph()
    formatter.write_text(_(command.help or ""))
    options = [
        (record[0], _option_help(option))
        for option in command.params
        if isinstance(option, click.Option) and (record := option.get_help_record(context))
    ]
    for heading, rows in ((_("Commands"), commands), (_("Options"), options)):
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows)


def _option_help(option: click.Option) -> str:
    """Return an option's help in the player's language, with the {endings} that an export takes."""
    from burrwood.models.formats.table import export_endings_text

    return _(option.help or "", endings=export_endings_text())


def command(name: str, help: str) -> Callable[[Callable[..., Any]], Command]:
    """Return the decorator that makes a function into one of our commands."""
    return click.command(name, Command, help=help)


def load(name: str) -> Command:
    """Import one of `COMMANDS` and return it. No command waits for the libraries of another."""
    loaded: Command = import_module(f"burrwood.viewer.cli.commands.{name}").command
    return loaded


def explain(error: click.UsageError) -> str:
    """Return one line that says what was wrong with the command line, and where to find help."""
    if isinstance(error, click.NoSuchOption):
        cause = _("there is no option {name}.", name=error.option_name)
    elif isinstance(error, click.BadOptionUsage):
        cause = _("{name} has a value missing, or one too many.", name=error.option_name)
    elif isinstance(error, click.MissingParameter):
        cause = _("{name} is missing.", name=_parameter_name(error))
    elif isinstance(error, click.BadParameter):
        cause = _("{name} needs a suitable number.", name=_parameter_name(error))
    else:  # We raised it, so it is already translated.
        cause = error.format_message()
    command_path = error.ctx.command_path if error.ctx else "burrwood"
    return f"{cause} " + _("See `{command} --help`.", command=command_path)


def _parameter_name(error: click.BadParameter) -> object:
    return error.param.get_error_hint(error.ctx) if error.param and error.ctx else error.param_hint
