"""The `burrwood` command. docs/command-line.md is its manual."""

import io
import os
import sys
from collections.abc import Sequence

import click

from burrwood.models import PuzzleError
from burrwood.models.language import later, use_language
from burrwood.models.storage.home import Home
from burrwood.models.storage.settings import load_settings
from burrwood.viewer.terminal import output, usage
from burrwood.viewer.terminal.arguments import (
    common,
)
from burrwood.viewer.terminal.output import BAD_INPUT, DONE


@click.group(
    cls=usage.Group,
    invoke_without_command=True,
    help=later("Wooden puzzles in 3D. With no command, open the game."),
)
@click.version_option(package_name="burrwood", help=later("Show the version."))
@common
@click.pass_context
def burrwood(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(usage.load("play"))


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")  # a console that lacks a letter is no reason to stop
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and idle threads spin
    use_language(load_settings(Home(read_only=True)).language)
    try:
        return burrwood.main(arguments, "burrwood", standalone_mode=False) or DONE
    except click.UsageError as error:
        output.warn(usage.problem(error))
    except PuzzleError as error:
        output.warn(str(error))
    except click.Abort:
        return 130  # as shells report Ctrl+C
    return BAD_INPUT
