"""The `burrwood` group of commands, and the reporting of bad input."""

import difflib
import os
import sys

import click
import platformdirs

from burrwood.models import PuzzleError
from burrwood.models.i18n import N_, _, use_language
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.settings import load_settings
from burrwood.viewer.cli import desktop_start, output, usage
from burrwood.viewer.cli.arguments import common
from burrwood.viewer.cli.output import BAD_INPUT, DONE

# Help lists them in this order. Each is a module of the `commands` folder, and a case of `load_command`.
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


def load_command(name: str) -> usage.Command:
    """Import one of `COMMANDS` and return it. No command waits for the libraries of another.

    Each import is written out, so that a tool which freezes the program can find it.
    """
    match name:
        case "play":
            from burrwood.viewer.cli.commands.play import command
        case "list":
            from burrwood.viewer.cli.commands.list import command
        case "show":
            from burrwood.viewer.cli.commands.show import command
        case "replay":
            from burrwood.viewer.cli.commands.replay import command
        case "hint":
            from burrwood.viewer.cli.commands.hint import command
        case "solve":
            from burrwood.viewer.cli.commands.solve import command
        case "analyse":
            from burrwood.viewer.cli.commands.analyse import command
        case "render":
            from burrwood.viewer.cli.commands.render import command
        case "generate":
            from burrwood.viewer.cli.commands.generate import command
        case "edit":
            from burrwood.viewer.cli.commands.edit import command
        case "export":
            from burrwood.viewer.cli.commands.export import command
        case "doctor":
            from burrwood.viewer.cli.commands.doctor import command
    return command


class Group(click.Group):
    """The `burrwood` command, which imports each of `COMMANDS` only when it is needed."""

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the help in the player's language."""
        usage.write_help(
            self, ctx, formatter, [(name, _(load_command(name).help or "")) for name in COMMANDS]
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        """Return a command. Raises `click.UsageError`, with the nearest name, for an unknown one."""
        if cmd_name not in COMMANDS:
            name = cmd_name[:40]
            nearest = difflib.get_close_matches(name, COMMANDS, n=1, cutoff=0)[0]
            ctx.fail(_('there is no command "{name}". The nearest is {nearest}.', name=name, nearest=nearest))
        return load_command(cmd_name)


@click.group(
    cls=Group,
    invoke_without_command=True,
    help=N_("Wooden puzzles in 3D. With no command, open the game."),
)
@click.version_option(
    package_name="burrwood",
    message=f"%(prog)s %(version)s (Python {sys.version.split()[0]}, {sys.platform})",
    help=N_("Show the version."),
)
@common
@click.pass_context
def burrwood(context: click.Context) -> None:
    """Open the game if no command is given."""
    if context.invoked_subcommand is None:
        context.invoke(load_command("play"))


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit status. Bad input is reported in one line, and not raised."""
    if os.name == "nt" or hasattr(sys, "frozen"):
        # Else numba writes into the installation. That would break a Mac app's signature, and if the folder
        # is read-only, tempfile on Windows retries for hours.
        os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("Burrwood", appauthor=False))
    use_language(load_settings(DataDir(read_only=True)).language)
    if desktop_start.is_from_desktop(arguments):
        return desktop_start.play(arguments)
    if arguments and arguments[0] not in COMMANDS and os.path.isfile(arguments[0]):  # noqa: PTH113
        arguments = ["play", *arguments]
    try:
        # Not click's `main`, which would hide a closed pipe, and take any EOFError for Ctrl+C.
        with burrwood.make_context("burrwood", list(arguments)) as context:
            return burrwood.invoke(context) or DONE
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except click.UsageError as error:
        output.warn(usage.explain(error))
    except PuzzleError as error:
        output.warn(str(error))
    return BAD_INPUT
