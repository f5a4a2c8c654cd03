"""The puzzles that ship with the game."""

import difflib
import re
from pathlib import Path

from burrwood.models import campaign, peg_campaign
from burrwood.models.document import Document
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.toml import parse_puzzle
from burrwood.models.i18n import _
from burrwood.models.puzzle import Puzzle

_FOLDER = Path(__file__).parent / "puzzles"

INTERLOCKING = ("interlock-3", "interlock-4", "interlock-6")
PEG_STARTS = ("peg-full", "peg-after-8", "peg-after-16", "peg-after-24")
MORE_BOARDS = ("peg-french", "peg-wiegleb", "peg-asymmetric", "peg-diamond", "peg-6x6")
CAMPAIGN = campaign.IDS
TRIANGULAR_BOARDS = ("peg-triangle", "peg-triangle-21", "peg-hexagon")
PEG_CAMPAIGN = peg_campaign.IDS
# New puzzles go at the end, as the text game offers these by their numbers.
IDS = INTERLOCKING + PEG_STARTS + MORE_BOARDS + CAMPAIGN + TRIANGULAR_BOARDS + PEG_CAMPAIGN
# The order that "Next puzzle" follows: the first seven from the easiest, and then the rest.
RISING = INTERLOCKING + PEG_STARTS[::-1] + CAMPAIGN + PEG_CAMPAIGN + TRIANGULAR_BOARDS + MORE_BOARDS


def load(name: str) -> Puzzle:
    """Return the puzzle with this id. Raises `PuzzleError`, with the nearest id, for any other name."""
    if name.lower() in IDS:
        path = _FOLDER / f"{name.lower()}.toml"
        return parse_puzzle(Document(path, path.read_text("utf-8")), name.lower())
    known = {spelling.lower(): each for each in IDS for spelling in (each, title(load(each)))}
    nearest = known[difflib.get_close_matches(name[:80].lower(), known, n=1, cutoff=0)[0]]
    cause = _('there is no puzzle "{name}". The nearest is {nearest}.', name=name[:80], nearest=nearest)
    raise PuzzleError(cause)


def title(puzzle: Puzzle) -> str:
    """Return the name to show. Ours are translated, and that in a player's own file stays as it is typed.

    A BurrTools problem is called after its file, with its own name too where that says something.
    """
    if puzzle.id in IDS:
        return _(puzzle.name)
    if not re.search(r"(?i)\.(xmpuzzle|xml)(#[0-9]+)?$", puzzle.id) and not puzzle.collection:
        return puzzle.name
    file_title = _spaced(puzzle.collection or puzzle.name)
    is_placeholder = puzzle.name.lower() == "problem" or _spaced(puzzle.name).lower() == file_title.lower()
    return file_title if is_placeholder else f"{file_title}: {puzzle.name}"


def _spaced(file_name: str) -> str:
    """Return a file's name as words, so that "PelikanBurr" and "Pelikan_Burr" read "Pelikan Burr"."""
    return re.sub(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", file_name).strip() or file_name
