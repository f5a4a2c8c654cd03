"""The list of the kinds of puzzle, and the questions that any kind can answer."""

import hashlib
from collections.abc import Hashable
from functools import lru_cache
from typing import cast, overload

from burrwood.engine.rules import Move, Rules, State
from burrwood.engine.search import Solver
from burrwood.models.errors import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.kinds.fixed.kind import FIXED_AXES
from burrwood.models.kinds.free.kind import FREE_MOVES
from burrwood.models.kinds.kind import PuzzleKind
from burrwood.models.kinds.modes import BUILD, STANDARD, ModeOptions
from burrwood.models.kinds.pegs.kind import PEG_SOLITAIRE
from burrwood.models.puzzle import AnyRules, Puzzle

SomeKind = PuzzleKind[AnyRules, object, object]

# Where kinds share a `file_kind`, a file with no `rules` key is of the first.
KINDS = cast(tuple[SomeKind, ...], (FIXED_AXES, FREE_MOVES, PEG_SOLITAIRE))


def kind_of(rules: Rules[State, Move]) -> PuzzleKind[Rules[State, Move], State, Move]:
    """Return the record of the kind of puzzle that `rules` belong to."""
    kind = next(kind for kind in KINDS if isinstance(rules, kind.rules_type))
    return cast("PuzzleKind[Rules[State, Move], State, Move]", kind)


def mode_for(puzzle: Puzzle, options: ModeOptions) -> str:
    """Return the mode that `options` ask for. Raises `PuzzleError` if they do not suit the puzzle."""
    mode = kind_of(puzzle.rules).choose_mode(puzzle.rules, options)
    if options.build and options.assemble:
        raise PuzzleError(_("--build and --assemble are two modes; give one of them"))
    return BUILD if options.build else mode


def first_mode(puzzle: Puzzle) -> str:
    """Return the mode in which a puzzle opens. That is building for a packing, and a problem with no lock."""
    if not puzzle.origin or puzzle.id.endswith(f"@{puzzle.origin.solution}"):
        return STANDARD
    is_packing = puzzle.origin.source.solutions or kind_of(puzzle.rules).has_no_lock(puzzle.rules)
    return BUILD if is_packing else STANDARD


def rules_in(puzzle: Puzzle, mode: str) -> AnyRules:
    """Return the puzzle's rules in `mode`. Raises `PuzzleError` if it has no such mode."""
    if mode == STANDARD:
        return puzzle.rules
    kind = kind_of(puzzle.rules)
    if mode != BUILD:
        return kind.rules_in(puzzle.rules, mode)
    if not kind.building:
        raise PuzzleError(_("only problems, and puzzles whose pieces slide any way, can be built"))
    return kind.building(puzzle.rules, puzzle.origin)


def fingerprint(puzzle: Puzzle) -> str:
    """Return a hash that changes with whatever bears on play, and with nothing else.

    Saves and progress are kept by fingerprint, so the recipe must never change.
    """
    return rules_fingerprint(puzzle.rules)


def rules_fingerprint(rules: AnyRules) -> str:
    """Return the `fingerprint` of any puzzle that has these rules."""
    return _fingerprint_of(cast(Hashable, rules))  # Rules are hashed by identity.


@lru_cache(maxsize=2)  # A large puzzle's takes tens of milliseconds, and opening a game asks several times.
def _fingerprint_of(rules: AnyRules) -> str:
    text = kind_of(rules).fingerprint_text(rules)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@overload
def solver_for(rules: Rules[State, Move]) -> Solver[State, Move]: ...


@overload
def solver_for(rules: Rules[State, Move], fewest_chains: bool) -> Solver[State, object]: ...


def solver_for(rules: Rules[State, Move], fewest_chains: bool = False) -> Solver[State, object]:
    """Return a new solver for `rules`. Only one thread may use it at a time.

    With `fewest_chains` it aims for those. That raises `PuzzleError` in a game that has no chains.
    """
    kind = kind_of(rules)
    if not fewest_chains:
        return kind.solver(rules)
    if kind.chains is None:
        raise PuzzleError(_("only peg solitaire has chains"))
    return kind.chains.solver(rules)


def has_par(rules: Rules[State, Move]) -> bool:
    """Return whether some wins are shorter than others, so that the fewest moves are worth aiming for."""
    return kind_of(rules).fixed_length(rules) is None
