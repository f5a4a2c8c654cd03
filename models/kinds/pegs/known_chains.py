"""The fewest chains of the games that ship, so that the window need not search for them.

The counts are in known_chains.toml, under a hash of each game. scripts/peg_chains.py writes that file.
"""

import hashlib
import tomllib
from functools import cache
from pathlib import Path

from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.models.kinds.pegs.file import fingerprint_text

PATH = Path(__file__).with_name("known_chains.toml")


def known_fewest_chains(rules: PegSolitaire) -> int | None:
    """Return the fewest chains that win a game from its start, or None if it is not in the file."""
    return _counts().get(game_key(rules))


def game_key(rules: PegSolitaire) -> str:
    """Return the key of a game in the file. It depends on the board, the start and the goal."""
    return hashlib.sha256(fingerprint_text(rules).encode()).hexdigest()[:16]


@cache
def _counts() -> dict[str, int]:
    counts: dict[str, int] = tomllib.loads(PATH.read_text("utf-8"))["fewest"]
    return counts
