"""Modes: the ways in which one puzzle can be played, such as taking it apart or putting it together.

A mode is a short text. It is stored in saves and is part of their file names, so it never changes.
"""

from typing import NamedTuple

STANDARD = "standard"
ASSEMBLE = "assemble"
BUILD = "build"


class ModeOptions(NamedTuple):
    """What a player asks for on the command line. A kind of puzzle refuses the options that it lacks."""

    assemble: bool = False
    """Whether to put an interlocking puzzle together."""

    empty: str | None = None
    """The one hole of a peg board that starts empty, as it was typed."""

    finish: str | None = None
    """The hole of a peg board in which the last peg must end, as it was typed."""

    build: bool = False
    """Whether to build a puzzle from loose pieces, finding where each goes."""
