"""`--help` and mistakes of usage in the player's language. click's own words are English only."""

import difflib
from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from burrwood.models.i18n import _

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
    "export",
    "doctor",
)


class Command(click.Command):
    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), _("Usage:") + " ")
        formatter.write_paragraph()
        formatter.write_text(_(self.help or ""))
        options = [record for option in self.params if (record := option.get_help_record(ctx)) and record[1]]
        commands = [(name, load(name).help or "") for name in COMMANDS] if isinstance(self, Group) else []
        for heading, rows in ((_("Commands"), commands), (_("Options"), options)):
            if rows:
                with formatter.section(heading):
                    formatter.write_dl([(name, _(text.partition("  [")[0])) for name, text in rows])


class Group(Command, click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return load(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS:
            nearest = difflib.get_close_matches(args[0][:40], COMMANDS, n=1, cutoff=0)[0]
            ctx.fail(
                _(
                    'there is no command "{name}". The nearest is {nearest}.',
                    name=args[0][:40],
                    nearest=nearest,
                )
            )
        return super().resolve_command(ctx, args)


def command(name: str, help: str) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, Command, help=help)


def load(name: str) -> Command:
    """Each command is imported when it is needed, so that none waits for the libraries of another."""
    loaded: Command = import_module(f"burrwood.viewer.cli.commands.{name}").command
    return loaded


def problem(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption):
        cause = _("there is no option {name}.", name=error.option_name)
    elif isinstance(error, click.BadOptionUsage):
        cause = _("{name} has a value missing, or one too many.", name=error.option_name)
    elif isinstance(error, click.BadParameter):
        name = error.param.get_error_hint(error.ctx) if error.param and error.ctx else error.param_hint
        is_missing = isinstance(error, click.MissingParameter)
        cause = (
            _("{name} is missing.", name=name)
            if is_missing
            else _("{name} needs a suitable number.", name=name)
        )
    elif "unexpected extra argument" in error.message:
        cause = _(
            "there are too many arguments: {extra}.", extra=error.message.partition("(")[2].removesuffix(")")
        )
    else:
        cause = error.format_message()
    return f"{cause} " + _(
        "See `{command} --help`.", command=error.ctx.command_path if error.ctx else "burrwood"
    )
