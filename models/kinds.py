"""The one place in this layer that tells the kinds of puzzle apart: their modes, identity and solvers."""

import hashlib
import re
from typing import Any

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.pegs.rules import Hole, PegSolitaire
from burrwood.engine.rules import Rules
from burrwood.engine.search import Solver
from burrwood.models.i18n import _
from burrwood.models.puzzle_file import Puzzle, PuzzleError

# A mode is a way to play a puzzle. It is stored in saves, and is part of their file names.
STANDARD = "standard"
ASSEMBLE = "assemble"


def vacancy_mode(puzzle: Puzzle, hole: Hole) -> str:
    """The mode in which the board is full but for `hole`."""
    mode = "empty-{}-{}".format(*hole)
    return STANDARD if rules_in(puzzle, mode).start == puzzle.rules.start else mode


def rules_in(puzzle: Puzzle, mode: str) -> Rules[Any, Any]:
    rules = puzzle.rules
    if mode == STANDARD:
        return rules
    if mode == ASSEMBLE:
        if not isinstance(rules, FixedAxes | FreeMoves):
            raise PuzzleError(_("only interlocking puzzles can be assembled"))
        return rules.other_way()
    vacancy = re.fullmatch(r"empty-([0-9]{1,4})-([0-9]{1,4})", mode)
    if not vacancy or not isinstance(rules, PegSolitaire):
        raise PuzzleError(_("only peg boards have an empty hole to choose"))
    hole = int(vacancy[1]), int(vacancy[2])
    if hole not in rules.holes or len(rules.holes) == 1:
        raise PuzzleError(
            _("the board has no hole to spare at ({column},{row})", column=hole[0], row=hole[1])
        )
    return rules.with_vacancy(hole)


def fingerprint(puzzle: Puzzle) -> str:
    """Changes with anything that bears on play, and with nothing else. Saves rely on this exact recipe."""
    rules = puzzle.rules
    if isinstance(rules, FixedAxes):
        essence = repr([(str(piece.axis), sorted(piece.voxels)) for piece in rules.pieces])
    elif isinstance(rules, FreeMoves):
        bundles = [[(sorted(copies), most) for copies, most in bundle] for bundle in rules.bundles]
        essence = repr(("free", [sorted(shape) for shape in rules.shapes], bundles))
    else:
        assert isinstance(rules, PegSolitaire)
        essence = "/".join(rules.to_rows(rules.start))
    return hashlib.sha256(essence.encode()).hexdigest()[:16]


def solver_for(rules: Rules[Any, Any]) -> Solver[Any, Any]:
    """A solver of its own for the caller. Each is imported late, as plain play needs none."""
    if isinstance(rules, FixedAxes):
        from burrwood.engine.interlock.fixed.solver import FixedAxesSolver

        return FixedAxesSolver(rules)
    if isinstance(rules, FreeMoves):
        from burrwood.engine.interlock.free.solver import FreeSolver

        return FreeSolver(rules)
    from burrwood.engine.pegs.solver import PegSolver
    from burrwood.models.peg_table import load_table

    assert isinstance(rules, PegSolitaire)
    return PegSolver(rules, load_table)
