"""The text that `burrwood analyse` prints."""

from typing import TYPE_CHECKING

from burrwood.models.api.analysing import Analysis
from burrwood.models.api.turning import Freeing
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.interlock.hand_level import hand_level_notice
from burrwood.models.problems.budget import describe_counts, problem_title

if TYPE_CHECKING:
    from burrwood.models.problems.report import ListedSet, ProblemAnalysis

_FACTS = {
    "level": N_("Level"),
    "par": N_("Par"),
    "assembly_par": N_("Assembly par"),
    "comes_apart": N_("Comes apart"),
    "moves": N_("Moves"),
    "turns": N_("Turns"),
    "holds_together": N_("Holds together"),
    "key_piece": N_("Key piece"),
    "holes": N_("Holes"),
    "pegs": N_("Pegs"),
    "winnable": N_("Can be won"),
    "winning_jumps": N_("Winning jumps"),
    "fewest_chains": N_("Fewest chains"),
}


def analysis_text(analysis: Analysis) -> str:
    """Return an analysis as lines of text in the player's language."""
    facts = vars(analysis)
    unknown = analysis.unknown or ()
    lines = [line for problem in analysis.problems or () for line in _problem_lines(problem)]
    lines += [
        f"{_(label)}: {_('unknown') if key in unknown else _value_text(facts[key])}"
        for key, label in _FACTS.items()
        if key in facts
    ]
    if "play_needed" in facts and "comes_apart" not in unknown:
        lines.append(Freeing(analysis.play_needed, "play_needed" not in unknown).describe())
    elif analysis.comes_apart is False:
        lines.append(_("Give --turns to see whether turning frees it."))
    if analysis.play_needed is not None:
        lines.append(_("Try it with --turns --play {play:g}.", play=analysis.play_needed))
    if notice := hand_level_notice(analysis.level, analysis.hand_level):
        lines.append(notice)
    lines += [_("Piece {piece} is in several parts.", piece=piece) for piece in analysis.disconnected or ()]
    return "\n".join(lines)


def _value_text(value: object) -> str:
    """Return the value of one fact as text."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    text = " ".join(value) if isinstance(value, list) else str(value)
    return _("none") if value is None or not text else text


def _problem_lines(problem: "ProblemAnalysis") -> list[str]:
    """Return a line of counts for one problem, and then its remarks and solutions, indented."""
    if problem.error:
        return [problem.error]
    counts = describe_counts(
        problem.assemblies or 0, problem.solutions, problem.lowest_level, problem.highest_level
    )
    if problem.undecided:
        counts += ", " + _("{count} with too many positions to decide", count=problem.undecided)
    heading = f"{problem_title(problem.problem, problem.name)}: {counts}"

    details = list(problem.notes)
    if listed := problem.solution_list:
        for each in listed:
            level = each.dotted_level or f"{each.level}.?"
            details.append(_("Solution {number}: level {level}", number=each.solution, level=level))
        if not problem.complete and not problem.undecided:
            details.append(_("These are only the solutions found so far, and their numbers will change."))
        elif len(listed) < (problem.solutions or 0):
            details.append(_("Only the {limit} hardest solutions are listed.", limit=len(listed)))
    details += map(_set_line, problem.set_list or ())
    first_line = heading if problem.complete else _("{counts} (incomplete)", counts=heading)
    return [first_line, *(f"  {line}" for line in details)]


def _set_line(listed: "ListedSet") -> str:
    """Return a set's pieces, its count of solutions, and the option that opens the hardest."""
    from burrwood.models.problems.piece_sets import describe_pieces, describe_solutions  # It is slow to load.

    pieces = _("Pieces {pieces}", pieces=describe_pieces(listed.pieces))
    line = f"{pieces}: {describe_solutions(listed.solutions, listed.lowest_level, listed.highest_level)}"
    return f"{line} (--solution {listed.solution_numbers[0]})" if listed.solution_numbers else line
