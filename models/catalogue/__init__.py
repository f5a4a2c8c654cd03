"""The puzzles that ship with the game, and the title under which any puzzle is shown."""

import difflib
import re
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from burrwood.models.catalogue import interlock_campaigns, packing_campaign, peg_campaign
from burrwood.models.catalogue.dates import format_date
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.toml import parse_puzzle
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.document import Document
from burrwood.models.puzzle import Puzzle

_FOLDER = Path(__file__).parent / "puzzles"


class Chapter(NamedTuple):
    """Some puzzles of a campaign, the easiest first. The title is translated when it is shown."""

    title: str
    ids: tuple[str, ...]


class Campaign(NamedTuple):
    """A course of puzzles. Its title and summary are translated when they are shown."""

    title: str
    summary: str
    chapters: tuple[Chapter, ...]

    @property
    def ids(self) -> tuple[str, ...]:
        """The ids of its puzzles, in the order of play."""
        return tuple(puzzle_id for chapter in self.chapters for puzzle_id in chapter.ids)


def _chapters(
    chapters: Iterable[interlock_campaigns.Chapter | packing_campaign.Chapter | peg_campaign.Chapter],
) -> tuple[Chapter, ...]:
    return tuple(Chapter(each.title, tuple(entry.id for entry in each.entries)) for each in chapters)


WORKSHOP = Campaign(
    N_("The workshop"), N_("Each piece slides along one axis."), _chapters(interlock_campaigns.CHAPTERS)
)
IN_THE_HAND = Campaign(
    interlock_campaigns.HAND_TITLE,
    N_("Pieces slide any way, as real ones do."),
    _chapters(interlock_campaigns.IN_THE_HAND),
)
PEG_PROBLEMS = Campaign(
    N_("Peg problems"), N_("From two jumps to the full board."), _chapters(peg_campaign.CHAPTERS)
)
PACKING = Campaign(N_("Packing"), N_("Find where each piece goes."), _chapters(packing_campaign.CHAPTERS))
TURNING = Campaign(N_("Turning"), N_("Some pieces must turn."), _chapters(interlock_campaigns.TURNING))
CAMPAIGNS = (WORKSHOP, IN_THE_HAND, PEG_PROBLEMS, PACKING, TURNING)

_REPLACED = {new_id: entry.id for new_id, entry in interlock_campaigns.RETIRED.items()}
RETIRED = tuple(_REPLACED.values())
"""Puzzles that are no longer offered. They still open, and are on the shelf of anyone who has played them."""

IDEAS = {entry.id: entry.idea for entry in interlock_campaigns.ALL_ENTRIES.values()}
"""What each puzzle of a campaign teaches, in a sentence that is translated when it is shown."""
IDEAS |= {problem.id: problem.idea for problem in peg_campaign.ENTRIES.values()}
IDEAS |= {packing.id: packing.idea for packing in packing_campaign.ENTRIES.values()}

INTERLOCKING = ("interlock-3", "interlock-4", "interlock-6")
PEG_STARTS = ("peg-full", "peg-after-8", "peg-after-16", "peg-after-24")
MORE_BOARDS = ("peg-french", "peg-wiegleb", "peg-asymmetric", "peg-diamond", "peg-6x6")
TRIANGULAR_BOARDS = ("peg-triangle", "peg-triangle-21", "peg-hexagon")
CAMPAIGN = WORKSHOP.ids
PEG_CAMPAIGN = PEG_PROBLEMS.ids

IDS = (
    INTERLOCKING
    + PEG_STARTS
    + MORE_BOARDS
    + CAMPAIGN
    + TRIANGULAR_BOARDS
    + PEG_CAMPAIGN
    + tuple(_REPLACED.get(each, each) for each in IN_THE_HAND.ids)
    + PACKING.ids
    + tuple(_REPLACED)
    + TURNING.ids
)
"""Every puzzle that ships. New ones go at the end, as the text game offers these by their numbers."""

RISING = (
    *INTERLOCKING,
    *reversed(PEG_STARTS),
    *(puzzle_id for each in CAMPAIGNS for puzzle_id in each.ids),
    *TRIANGULAR_BOARDS,
    *MORE_BOARDS,
)
"""The order that "Next puzzle" follows: the first seven from the easiest, and then the rest."""

DAILY_TITLES = {"interlock": N_("Puzzle of the day"), "peg": N_("Pegs of the day")}

_DAILY_ID = re.compile(r"daily-(interlock|peg)-([0-9-]{10})")
_BURRTOOLS_ID = re.compile(r"(?i)\.(xmpuzzle|xml)(#[0-9]+)?(@[0-9]+)?(~turns[0-9.]*)?$")


def load(name: str) -> Puzzle:
    """Return the puzzle with this id. Raises `PuzzleError`, with the nearest id, for any other name."""
    if name.lower() in packing_campaign.ENTRIES:
        from burrwood.models.catalogue import packings  # It is slow to load.

        return packings.load(name.lower())
    if name.lower() in IDS:
        path = _FOLDER / f"{name.lower()}.toml"
        return parse_puzzle(Document(path, path.read_text("utf-8")), name.lower())
    known = {spelling.lower(): each for each in IDS for spelling in (each, title(load(each)))}
    nearest = known[difflib.get_close_matches(name[:80].lower(), known, n=1, cutoff=0)[0]]
    cause = _('there is no puzzle "{name}". The nearest is {nearest}.', name=name[:80], nearest=nearest)
    raise PuzzleError(cause)


def title(puzzle: Puzzle) -> str:
    """Return the name to show.

    The name of a puzzle that comes with the game is in the language of the moment, and one in a file stays
    as it is. A BurrTools problem is called after its file, with its own name too where that says something.
    """
    if puzzle.id.partition("~")[0] in IDS:  # It may have been put under turning rules.
        return _(puzzle.name)
    if match := _DAILY_ID.fullmatch(puzzle.id):
        return f"{_(DAILY_TITLES[match[1]])}, {format_date(date.fromisoformat(match[2]))}"
    name = puzzle.name
    suffix = ""
    if puzzle.origin and puzzle.origin.solution and puzzle.id.endswith(f"@{puzzle.origin.solution}"):
        name = name.rpartition(", ")[0]
        name = _(name) if puzzle.id.partition("@")[0] in IDS else name
        suffix = _(", solution {number}", number=puzzle.origin.solution)
    if not _BURRTOOLS_ID.search(puzzle.id) and not puzzle.collection:
        return name + suffix
    file_title = _spaced(puzzle.collection or name)
    is_placeholder = name.lower() == "problem" or _spaced(name).lower() == file_title.lower()
    return (file_title if is_placeholder else f"{file_title}: {name}") + suffix


def _spaced(file_name: str) -> str:
    """Return a file's name as words, so that "PelikanBurr" and "Pelikan_Burr" read "Pelikan Burr"."""
    return re.sub(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", file_name).strip() or file_name
