"""The `burrwood` group of commands, and the reporting of bad input."""

import os
import sys

import click
import platformdirs

from burrwood.models import PuzzleError
from burrwood.models.i18n import N_, use_language
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.settings import load_settings
from burrwood.viewer.cli import output, usage
from burrwood.viewer.cli.arguments import common
from burrwood.viewer.cli.output import BAD_INPUT, DONE


@click.group(
    cls=usage.Group,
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
        context.invoke(usage.load("play"))


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit status. Bad input is reported in one line, and not raised."""
    if os.name == "nt":
        # Else numba tries a read-only installation with tempfile, which on Windows retries for hours.
        os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir("Burrwood", appauthor=False))
    use_language(load_settings(DataDir(read_only=True)).language)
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
