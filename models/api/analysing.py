"""`analyse`: the facts about a puzzle, or the counts of a problem's assemblies and solutions."""

import math
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace
from typing import TYPE_CHECKING

from burrwood.engine import limits
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import detached
from burrwood.engine.search import Budget
from burrwood.models.api.loading import Loadable, Source, open_source
from burrwood.models.api.turning import freeing_by_turns
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.interlock.hand_level import STORED_HAND_LEVELS, USUAL_SECONDS, hand_level
from burrwood.models.kinds.modes import ModeOptions
from burrwood.models.kinds.registry import kind_of, mode_for, rules_in, solver_for
from burrwood.models.problems.budget import Counting
from burrwood.models.puzzle import Puzzle

if TYPE_CHECKING:  # The modules that count are slow to load, and most puzzles never need them.
    from burrwood.models.problems.report import ProblemAnalysis


class Analysis(SimpleNamespace):
    """What `analyse` found. Each key of the command's JSON is an attribute, or None where it is absent."""

    # An interlocking puzzle
    level: int | None = None
    hand_level: int | None = None
    par: int | None = None
    assembly_par: int | None = None
    comes_apart: bool | None = None
    moves: int | None = None
    holds_together: bool | None = None
    key_piece: int | None = None
    turns: int | None = None
    play_needed: float | None = None
    """For a locked puzzle, the least play with which turns free it. It is 0 if they need none."""

    disconnected: list[int] | None = None
    """The pieces that are in several parts, if there are any."""

    # A peg board
    holes: int | None = None
    pegs: int | None = None
    winnable: bool | None = None
    winning_jumps: list[str] | None = None
    fewest_chains: int | None = None

    unknown: list[str] | None = None
    """The keys that time did not settle, if there are any."""

    # A BurrTools file, a problem file or a burr id
    problems: "list[ProblemAnalysis] | None" = None
    complete: bool | None = None

    def as_json(self) -> dict[str, object]:
        """Return what `burrwood analyse --json` prints."""
        problems = {"problems": [problem.as_json() for problem in self.problems]} if self.problems else {}
        return vars(self) | problems


def analyse(
    puzzle: "Loadable | Source",
    problem: int | None = None,
    *,
    solution: int | None = None,
    list_solutions: bool = False,
    sets: bool = False,
    unique: bool = False,
    assemblies_only: bool = False,
    empty: str | int | None = None,
    finish: str | int | None = None,
    fewest_chains: bool = False,
    turns: bool = False,
    play: float | None = None,
    seconds: float | None = None,
    budget: Budget | None = None,
) -> Analysis:
    """Return the facts about a puzzle, or the counts of the problems in a file, as `burrwood analyse` does.

    `puzzle` is a `Puzzle`, or what `load` takes. The other arguments are the command's options. A count has
    no time limit unless `seconds` is given. Pass a `budget` instead to watch or cancel the work. What time
    did not settle is marked in `unknown` or `complete`. Raises `PuzzleError` for bad input.

    >>> analyse("interlock-3").level
    1
    """
    source = puzzle if isinstance(puzzle, Source) else open_source(puzzle, problem, solution)
    source = source.with_turns(turns, play)
    listing = "--list" if list_solutions else "--unique" if unique else "--sets" if sets else ""
    if listing and assemblies_only:
        raise PuzzleError(
            _(
                "{option} needs the assemblies taken apart, so it cannot go with --assemblies-only",
                option=listing,
            )
        )
    if source.problems and source.is_counted:
        if empty:
            raise PuzzleError(_("only peg boards have an empty hole to choose"))
        if finish:
            raise PuzzleError(_("only peg boards have a finish hole to choose"))
        if fewest_chains:
            raise PuzzleError(_("only peg solitaire has chains"))
        from burrwood.models.problems.report import Lists, analyse_problems  # It is slow to load.

        budget = budget or Budget(math.inf if seconds is None else seconds)
        counts = analyse_problems(
            source.problems,
            source.problem,
            budget,
            not assemblies_only,
            Lists(list_solutions, sets or unique, unique),
            source.play_in_counts,
        )
        sound = [each for each in counts if not each.error]
        is_complete = all(each.complete for each in sound)
        facts = _facts_about_turns(source, sound[0], budget) if is_complete and not assemblies_only else {}
        return Analysis(**facts | {"hand_level": sound[0].hand_level}, problems=counts, complete=is_complete)

    if assemblies_only or listing:
        option = listing or "--assemblies-only"
        cause = _(
            "{option} is for BurrTools files, problem files and burr ids, with no --solution", option=option
        )
        raise PuzzleError(cause)
    budget = budget or Budget(limits.SEARCH_SECONDS if seconds is None else seconds)
    loaded = source.load(budget)
    budget.withdraw(Counting)
    empty, finish = (None if hole is None else str(hole) for hole in (empty, finish))
    return _analyse_puzzle(loaded, ModeOptions(empty=empty, finish=finish), fewest_chains, budget)


def _facts_about_turns(source: Source, count: "ProblemAnalysis", budget: Budget) -> dict[str, object]:
    """Return the facts about the assembly that is played, to add to a count in which turns may matter."""
    is_locked = bool(count.assemblies) and not count.solutions
    if is_locked and not source.turns and count.assemblies != 1 and not count.slides_only:
        count.notes.append(_("No assembly comes apart by slides. Give --turns to count with turns too."))
    elif is_locked or (source.turns and count.assemblies):
        allowed = budget.child(limits.SEARCH_SECONDS)
        with suppress(PuzzleError):  # It may have more pieces than can be played.
            facts = vars(
                _analyse_puzzle(
                    replace(source, problem=count.problem).load(allowed), ModeOptions(), False, allowed
                )
            )
            return facts if source.turns else {key: facts[key] for key in facts.keys() & {"play_needed"}}
    return {}


def _analyse_puzzle(puzzle: Puzzle, options: ModeOptions, fewest_chains: bool, budget: Budget) -> Analysis:
    """Return what the puzzle's solver says of it, and what can be said of any pieces."""
    rules = rules_in(puzzle, mode_for(puzzle, options))
    analysis = Analysis(**solver_for(rules, fewest_chains).analyse(budget).as_json())
    if isinstance(rules, FreeMoves) and rules.play is None and analysis.comes_apart is False:
        freeing = freeing_by_turns(rules, budget.child(2 * USUAL_SECONDS))
        if freeing.is_settled:
            analysis.play_needed = freeing.play
    if pieces := kind_of(rules).pieces(rules):
        stored = STORED_HAND_LEVELS.get(puzzle.id)
        analysis.hand_level = stored or hand_level(pieces.shapes, budget.child(USUAL_SECONDS))
        if disconnected := [number for number, shape in enumerate(pieces.shapes, 1) if detached(shape)]:
            analysis.disconnected = disconnected
    return analysis
