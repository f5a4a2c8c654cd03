"""The counts of every problem in a file, which `analyse` reports."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import chain
from typing import NamedTuple

from burrwood.engine.interlock.assemblies.choice import hardest_stored
from burrwood.engine.interlock.voxels import detached
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.i18n import _
from burrwood.models.kinds.interlock.hand_level import hand_level
from burrwood.models.problems.budget import Listing, problem_title
from burrwood.models.problems.default_assembly import nothing_fits
from burrwood.models.problems.piece_sets import PieceSet, SetList
from burrwood.models.problems.puzzles import SLIDES_ONLY
from burrwood.models.problems.solutions import Solutions
from burrwood.models.text import plain_text

_HAND_SECONDS = 1.0  # for the level in the hand, which is only a remark on a count
_GRACE_SECONDS = 2.0  # for the dotted levels of a count that was stopped


@dataclass(frozen=True)
class ListedSolution:
    """One line of a problem's list of solutions."""

    solution: int
    """Its number, which `load` and `--solution` take."""

    level: int

    dotted_level: str | None
    """The moves of each split, such as "5.2.2", or None if time or memory did not settle them."""


@dataclass(frozen=True)
class ListedSet:
    """One line of the list of the sets of pieces that solve a problem."""

    pieces: list[int]
    """The place of each piece in the problem's list, from 1, once for each copy."""

    solutions: int
    lowest_level: int
    highest_level: int

    solution_numbers: list[int]
    """Those of its solutions that `load` and `--solution` can reach, the hardest first."""


class Lists(NamedTuple):
    """What a report lists besides its counts."""

    solutions: bool = False
    sets: bool = False

    unique_only: bool = False
    """Whether only the sets that have one solution are listed."""


@dataclass
class ProblemAnalysis:
    """The counts of one problem. Those of a faulty problem are None."""

    problem: int
    name: str
    assemblies: int | None = None
    solutions: int | None = None
    highest_level: int | None = None

    lowest_level: int | None = field(default=None, repr=False)
    """The level of the easiest solution, which is the one that a solver is likely to find."""

    hand_level: int | None = field(default=None, repr=False)
    """The level of the only solution or, if there are several, of the one that is played by default."""

    complete: bool = False
    """Whether every assembly was found and decided."""

    undecided: int = field(default=0, repr=False)
    """The assemblies that have more positions than memory holds."""

    error: str | None = field(default=None, repr=False)
    """What is wrong with a faulty problem."""

    disconnected: list[int] = field(default_factory=list, repr=False)
    """The pieces that are in several parts, by their places in the problem's list, from 1."""

    slides_only: bool = field(default=False, repr=False)
    """Whether the file stores solutions with rotations, which the count does not look for."""

    solution_list: list[ListedSolution] | None = field(default=None, repr=False)
    """The hardest solutions, if they were asked for."""

    set_list: list[ListedSet] | None = field(default=None, repr=False)
    """The hardest sets of pieces, if they were asked for."""

    sets: int | None = field(default=None, repr=False)
    unique_sets: int | None = field(default=None, repr=False)
    """With `set_list`, how many sets have a solution, and how many have just one."""

    notes: list[str] = field(default_factory=list, repr=False)
    """Remarks for the designer, in the language in use. They are not in the JSON."""

    def as_json(self) -> dict[str, object]:
        """Return this problem's part of what `burrwood analyse --json` prints."""
        data = asdict(self)
        left_out = [key for key in ("undecided", "error", "disconnected", "slides_only") if not data[key]]
        left_out += [key for key in ("solution_list", "set_list", "sets", "unique_sets") if data[key] is None]
        left_out.append("notes")
        return {key: value for key, value in data.items() if key not in left_out}


def analyse_problems(
    problems: ProblemSet,
    chosen: int | None,
    budget: Budget,
    take_apart: bool,
    lists: Lists,
    play: float | None = None,
) -> list[ProblemAnalysis]:
    """Count the chosen problem, or else all. If the budget ends, the rest are left incomplete.

    A faulty problem is reported in its place. Raises `PuzzleError` only if all are faulty.
    """
    results = []
    for number in problems.numbers(chosen):
        result = ProblemAnalysis(number, problems.names[number - 1])
        try:
            _fill(result, Solutions(problems, number, play), budget, take_apart, lists)
        except PuzzleError as error:
            result.error = plain_text(str(error))
        results.append(result)
    if all(result.error for result in results):
        raise PuzzleError(results[0].error)
    return results


def _fill(
    result: ProblemAnalysis, solutions: Solutions, budget: Budget, take_apart: bool, lists: Lists
) -> None:
    """Count one problem into `result`. Raises `PuzzleError` if it is too large."""
    with suppress(GaveUp):
        solutions.count(
            budget,
            take_apart=take_apart,
            listed=any(lists),
            subject=problem_title(result.problem, result.name),
        )
    tally = solutions.tally
    result.assemblies = tally.assemblies
    result.undecided = tally.undecided
    result.complete = tally.finished and not tally.undecided
    if take_apart:
        result.solutions = tally.solutions
        result.lowest_level = tally.lowest_level
        result.highest_level = tally.highest_level
        if result.complete and tally.solutions:
            result.hand_level = _level_as_played(solutions, budget)
    if lists.solutions:
        result.solution_list = _list(solutions, budget)
    if lists.sets:
        _fill_sets(result, solutions, lists.unique_only)

    source = solutions.source
    for number, entry in enumerate(source.problem.entries):
        if entry.most and detached(entry.cells.keys()):
            piece = source.piece_number(number)
            name = source.piece_name(number)
            result.disconnected.append(piece)
            result.notes.append(
                _("Piece {piece} is in several parts.", piece=f"{piece} ({name})" if name else piece)
            )
    if mismatch := nothing_fits(source.problem):
        result.notes.append(mismatch)
    if source.has_rotations and solutions.play is None:
        result.slides_only = True
        result.notes.append(_(SLIDES_ONLY))


def _fill_sets(result: ProblemAnalysis, solutions: Solutions, unique_only: bool) -> None:
    """Add the sets of pieces of a problem that has been counted. One with no ranges has a single set."""
    tally = solutions.tally
    found = solutions.sets or SetList([], 0, 0, True, [])
    if not solutions.sets and tally.lowest_level and tally.highest_level:
        entries = [
            index
            for index, entry in enumerate(solutions.source.problem.entries)
            for _copy in range(entry.most)
        ]
        numbers = range(1, len(solutions) + 1)
        only = PieceSet(entries, tally.solutions, tally.lowest_level, tally.highest_level, numbers)
        found = SetList([only], 1, int(tally.solutions == 1), True, [])
    result.sets, result.unique_sets = found.total, found.unique_count
    result.complete &= found.is_whole
    result.notes.append(f"{found.describe()}.")
    result.set_list = [
        ListedSet(
            solutions.pieces_of(each),
            each.solutions,
            each.lowest_level,
            each.highest_level,
            list(each.numbers),
        )
        for each in found.listed(unique_only)
    ]


def _level_as_played(solutions: Solutions, budget: Budget) -> int | None:
    """Return the `hand_level` of a problem that has been counted, or None if time does not settle it."""
    tally = solutions.tally
    stored = iter(solutions.problems.stored_assemblies(solutions.number) or ())
    first = next(stored, [])
    assembly = None
    # The first is nearly always the hardest, which the count has shown far sooner than we could here.
    if tally.lowest_level != tally.highest_level and not tally.is_hardest(first):
        assembly = hardest_stored(solutions.source.problem, chain([first], stored))
    if not assembly and tally.highest_level in (1, 2):  # A turn and the way out are two moves.
        return tally.highest_level
    pieces = assembly or solutions.some_hardest() or ()
    return hand_level([piece.cells.keys() for piece in pieces], budget.child(_HAND_SECONDS))


def _list(solutions: Solutions, budget: Budget) -> list[ListedSolution]:
    """Return the solutions that were kept, with as many dotted levels as there is time for."""
    allowed = budget if solutions.tally.finished else Budget(_GRACE_SECONDS)
    numbers = range(1, len(solutions) + 1)
    dotted: dict[int, str | None] = {}
    with suppress(GaveUp):
        for number in numbers:
            budget.report(Listing(len(dotted), len(numbers)))
            dotted[number] = solutions.dotted_level(number, allowed)
    budget.withdraw(Listing)
    return [ListedSolution(number, solutions.level(number), dotted.get(number)) for number in numbers]
