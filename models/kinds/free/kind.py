"""The record of free-move puzzles."""

from collections.abc import Hashable, Iterator
from typing import cast

from burrwood.engine.interlock.free.rules import FreeMoves, Layout, Move
from burrwood.engine.interlock.free.turns import TurnBlocked
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.search import Budget, Solver
from burrwood.models.events import Event, PiecesBlocked, PiecesFreed, PiecesSeated
from burrwood.models.kinds.free import file
from burrwood.models.kinds.interlock import modes
from burrwood.models.kinds.kind import Attempt, PuzzleKind, VoxelPieces
from burrwood.models.puzzle import Origin


def _fingerprint_text(rules: FreeMoves) -> str:
    bundles = [[(sorted(copies), most) for copies, most in bundle] for bundle in rules.bundles]
    name = "free" if rules.play is None else f"turning {rules.play:.3f}"
    return repr((name, [sorted(shape) for shape in rules.shapes], bundles))


def _solver(rules: FreeMoves) -> Solver[Layout, Move]:
    from burrwood.engine.interlock.free.solver import FreeSolver  # It is slow to load.

    if rules.is_building:
        from burrwood.engine.interlock.building.rules import Building
        from burrwood.engine.interlock.building.solver import solver_for_building

        return cast("Solver[Layout, Move]", solver_for_building(cast(Building, rules)))
    return FreeSolver(rules)


def _building(rules: FreeMoves, origin: Origin | None) -> FreeMoves:
    from burrwood.models.kinds.free.building import building_rules  # It is slow to load.

    return building_rules(rules, origin)


def _has_no_lock(rules: FreeMoves) -> bool:
    from burrwood.engine.interlock.building.locks import has_no_lock  # It is slow to load.

    return has_no_lock(rules)


def _grade(rules: FreeMoves, budget: Budget) -> int | None:
    from burrwood.engine.interlock.generator.difficulty import measure_free  # It is slow to load.

    difficulty = measure_free(rules, budget)
    return difficulty.grade if difficulty else None


def _position_key(state: Layout) -> Hashable:
    """Return the groups, and where each piece is as seen from the first piece of its group."""
    placements = state.placements
    relative = [
        placement.then(placements[min(state.group_of(piece)) - 1].inverse())
        for piece, placement in enumerate(placements, 1)
    ]
    # An assembly may have nothing in the middle. The order of the groups on the table is of no account.
    return frozenset(state.groups), tuple(relative)


def _events(rules: FreeMoves, attempt: Attempt[Layout, Move]) -> Iterator[Event]:
    before, move, outcome, after = attempt
    if isinstance(outcome.obstacle, Blocked | TurnBlocked):
        yield PiecesBlocked(outcome.obstacle)
    if not outcome.accepted:
        return
    if len(after.groups) > len(before.groups):
        yield PiecesFreed(move.pieces)
        return
    if rules.is_building:
        if len(after.groups) < len(before.groups):
            yield PiecesSeated(move.pieces)
        return
    # Pieces are in their places when they share a position with a piece that stayed still.
    stayed = after.group_of(move.pieces[0]) - set(move.pieces)
    places = {after.placements[piece - 1] for piece in stayed}
    if all(after.placements[piece - 1] in places for piece in move.pieces):
        yield PiecesSeated(move.pieces)


FREE_MOVES = PuzzleKind(
    name="free",
    rules_type=FreeMoves,
    file_kind="interlock",
    file_rules=(file.FREE, file.TURNING),
    file_keys={"rules", "axes", "play", "layers"},
    read=file.read,
    write=file.write,
    fingerprint_text=_fingerprint_text,
    choose_mode=modes.choose_mode,
    rules_in=modes.rules_in,
    building=_building,
    has_no_lock=_has_no_lock,
    solver=_solver,
    events=_events,
    position_key=_position_key,
    grade=_grade,
    pieces=lambda rules: VoxelPieces(rules.shapes, rules.bundles),
)
