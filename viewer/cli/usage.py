"""`--help` and mistakes of usage, in the player's language. click's own texts are in English only."""

from collections.abc import Callable

import click

from burrwood.models.i18n import _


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
        write_help(self, ctx, formatter, commands=[])


def write_help(
    command: click.Command,
    context: click.Context,
    formatter: click.HelpFormatter,
    commands: list[tuple[str, str]],
) -> None:
    """Write the help of `command`, which lists these `commands` if it is a group."""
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


def command(name: str, help: str) -> Callable[[Callable[..., object]], Command]:
    """Return the decorator that makes a function into one of our commands."""
    return click.command(name, Command, help=help)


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
