"""A problem of a BurrTools file, as a puzzle to play under free moves."""

from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.choice import find_assembly, hardest_stored
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.burrtools.container import is_burrtools
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from burrwood.models.i18n import _
from burrwood.models.puzzle import Puzzle
from burrwood.models.text import plain_text

__all__ = ["is_burrtools", "load_problem", "problem_names"]


def problem_names(path: Path) -> list[str]:
    names = enumerate(BurrToolsFile(path).names, 1)
    return [name or _("Problem {number}", number=number) for number, name in names]


def load_problem(path: Path, puzzle_id: str, number: int | None = None) -> Puzzle:
    """Problem `number`, from 1, or else the first that can be played."""
    file = BurrToolsFile(path)
    refusals, budget = [], Budget()
    for each in file.numbers(number):
        try:
            rules = _assembled(file, each, budget)
        except GaveUp:  # going on to the next problem would make the choice depend on the clock
            cause = _("no assembly is stored, and none was found in {seconds:g} s", seconds=budget.seconds)
            raise file.error(cause, each) from None
        except PuzzleError as error:
            refusals.append(str(error))  # the error itself would keep the problem in memory
        else:
            stem, name = plain_text(path.stem)[: limits.NAME_LENGTH], file.names[each - 1]
            return Puzzle(
                puzzle_id, "interlock", name or stem, rules, _notes(file, each), stem if name else ""
            )
    raise PuzzleError(refusals[0])


def _notes(file: BurrToolsFile, number: int) -> str:
    names = ", ".join(file.piece_names(number))[: limits.COMMENT_LENGTH]
    return "\n\n".join(filter(None, (file.comment, names and _("Pieces: {names}", names=names))))


def _assembled(file: BurrToolsFile, number: int, budget: Budget) -> FreeMoves:
    budget.spend(0)
    problem = file.problem(number)
    if stored := hardest_stored(problem, file.stored(number)):
        return problem.rules(stored)
    with file.refusing_too_large(number):
        assembly = find_assembly(problem, budget)
    if not assembly and sum(entry.most for entry in problem.entries) > (limit := limits.BURRTOOLS_PIECES):
        raise file.error(_("there is no assembly of {limit} pieces or fewer", limit=limit), number)
    if not assembly:
        raise file.error(_("there is no assembly: the pieces cannot make the shape"), number)
    return problem.rules(assembly)
