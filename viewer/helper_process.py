"""Starts a helper process, which is this same program with other arguments.

A frozen program has no Python beside it to run a module, so every helper goes in by the program's own entry
point. `viewer/cli/main.py` lists the helpers by name.
"""

import os
import subprocess
import sys
from collections.abc import Mapping

FLAG = "--helper-process"
"""The first argument of a helper. Its name and its own arguments follow."""


def start_helper(
    name: str,
    *arguments: str,
    environment: Mapping[str, str] | None = None,
    is_low_priority: bool = False,
    errors: int = subprocess.DEVNULL,
) -> "subprocess.Popen[bytes]":
    """Start a helper with pipes to its input and output. Raise `OSError` if it cannot be started.

    `environment` is added to ours, and `errors` is where its standard error goes. A low priority is set here
    only on Windows; elsewhere the helper must lower its own.
    """
    program = [sys.executable]
    if not getattr(sys, "frozen", False):
        # With -P, a file in the player's current folder cannot stand in for a module.
        program += ["-P", "-m", "burrwood.viewer"]
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | (
            subprocess.BELOW_NORMAL_PRIORITY_CLASS if is_low_priority else 0
        )
    return subprocess.Popen(
        [*program, FLAG, name, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        env={**os.environ, **(environment or {})},
        creationflags=flags,
    )
