"""The record of fixed-axis puzzles."""

from collections.abc import Iterator

from burrwood.engine.interlock.fixed.rules import FixedAxes, Offsets, PieceMove
from burrwood.engine.interlock.fixed.tracks import EXIT
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.search import Budget, Solver
from burrwood.models.events import Event, PiecesBlocked, PiecesFreed, PiecesSeated
from burrwood.models.kinds.fixed import file
from burrwood.models.kinds.interlock import modes
from burrwood.models.kinds.kind import Attempt, PuzzleKind, VoxelPieces


def _fingerprint_text(rules: FixedAxes) -> str:
    return repr([(str(piece.axis), sorted(piece.voxels)) for piece in rules.pieces])


def _solver(rules: FixedAxes) -> Solver[Offsets, PieceMove]:
    from burrwood.engine.interlock.fixed.solver import FixedAxesSolver  # It is slow to load.

    return FixedAxesSolver(rules)


def _grade(rules: FixedAxes, budget: Budget) -> int | None:
    from burrwood.engine.interlock.generator.difficulty import measure_fixed  # It is slow to load.

    difficulty = measure_fixed(rules, budget)
    return difficulty.grade if difficulty else None


def _events(_rules: FixedAxes, attempt: Attempt[Offsets, PieceMove]) -> Iterator[Event]:
    if isinstance(attempt.outcome.obstacle, Blocked):
        yield PiecesBlocked(attempt.outcome.obstacle)
    if attempt.outcome.accepted:
        piece = attempt.move.piece
        offset = attempt.after[piece - 1]
        if abs(offset) == EXIT:
            yield PiecesFreed((piece,))
        elif offset == 0:
            yield PiecesSeated((piece,))


FIXED_AXES = PuzzleKind(
    name="fixed",
    rules_type=FixedAxes,
    file_kind="interlock",
    file_rules=("fixed",),
    file_keys={"rules", "axes", "layers"},
    read=file.read,
    write=file.write,
    fingerprint_text=_fingerprint_text,
    choose_mode=modes.choose_mode,
    rules_in=modes.rules_in,
    solver=_solver,
    events=_events,
    can_start=lambda rules: not rules.overlaps,
    grade=_grade,
    pieces=lambda rules: VoxelPieces(rules.shapes, axes=[piece.axis for piece in rules.pieces]),
)
