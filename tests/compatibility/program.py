"""Ask the installed Burrwood questions through its public interface.

The recorder and the tests both use this module, so it must work with the released version and with today's.
"""

import io
import json
import os
import re
import shlex
import shutil
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest import mock

HOME = Path("home")  # the data folder, relative to the folder that `sandbox` makes
_FIXTURES = Path(__file__).parent.parent / "fixtures"
_PUZZLE_FILES = ("interlock-1.toml", "peg-1.toml", "burrtools-2.xmpuzzle")
_FREE_PUZZLE = 'format = 1\nkind = "interlock"\nrules = "free"\nlayers = [["111", "121", "111"]]\n'


class Result(NamedTuple):
    """The exit status of a command, and what it printed."""

    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        """The JSON value that was printed, or None if nothing was."""
        return json.loads(self.stdout) if self.stdout else None


@cache
def _main():
    return entry_points(group="console_scripts")["burrwood"].load()


def run(command):
    """Run a command line in this process. Words after " < " are its standard input, one to a line."""
    arguments, _, typed = command.partition(" < ")
    stdin = io.StringIO("".join(f"{word}\n" for word in typed.split()))
    with (
        mock.patch("sys.stdin", stdin),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
    ):
        status = _main()(shlex.split(arguments))
    return Result(status, stdout.getvalue(), stderr.getvalue())


@contextmanager
def sandbox():
    """Work in a temporary folder that has a few puzzle files and an empty data folder."""
    previous = Path.cwd()
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for file in _PUZZLE_FILES:
            shutil.copy(_FIXTURES / file, folder)
        (folder / "ring.toml").write_text(_FREE_PUZZLE)
        (folder / "broken.toml").write_text("format = 1\nkind =")
        with mock.patch.dict(os.environ, BURRWOOD_HOME=str(folder / HOME), LANGUAGE="en"):
            os.chdir(folder)
            try:
                yield
            finally:
                os.chdir(previous)


def fingerprint(puzzle):
    """Return the fingerprint under which a game of `puzzle` is stored in the progress file."""
    with sandbox():
        run(f"play {puzzle} --json")
        return re.search(r'"fingerprint": "(\w+)"', (HOME / "progress.jsonl").read_text())[1]
