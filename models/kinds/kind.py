"""The record that says everything this layer needs to know about one kind of puzzle."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from burrwood.engine.interlock.free.rules import Bundle
from burrwood.engine.interlock.voxels import Axis, Voxel
from burrwood.engine.rules import Move, Outcome, State
from burrwood.engine.search import Budget, Solver
from burrwood.models.events import Event
from burrwood.models.kinds.document import Document
from burrwood.models.kinds.modes import ModeOptions
from burrwood.models.puzzle import Origin

KindRules = TypeVar("KindRules")


class VoxelPieces(NamedTuple):
    """The pieces of an interlocking puzzle in their assembled places."""

    shapes: Sequence[Set[Voxel]]
    bundles: Sequence[Bundle] = ()
    """The groups of pieces that a win may leave together."""

    axes: Sequence[Axis] = ()
    """The axis of each piece, or nothing if they may slide any way."""


class Attempt(NamedTuple, Generic[State, Move]):
    """A move that the engine has judged, with the states before and after it."""

    before: State
    move: Move
    outcome: Outcome
    after: State


class ChainScoring(NamedTuple, Generic[KindRules, State, Move]):
    """A second count of a game's moves, in which a run of jumps by one peg is one chain."""

    count_in: Callable[[Sequence[Move]], int]
    """Returns the number of chains in a game's moves."""

    known_fewest: Callable[[KindRules], int | None]
    """Returns, for the rules, the fewest chains that win if that is known without a search."""

    solver: Callable[[KindRules], Solver[State, object]]
    """Returns, for the rules, a new solver that aims for the fewest chains. Its solutions are of chains."""


def _split_at_spaces(text: str) -> list[str]:
    """Split moves at spaces, but for those inside brackets or beside a comma or an arrow."""
    return re.sub(r"(?<=[,(])\s+|\s+(?=[,)])|\s*(->|→)\s*|\s+(-)\s+", r"\1\2", text).split()


@dataclass(frozen=True, kw_only=True)
class PuzzleKind(Generic[KindRules, State, Move]):
    """A table of functions for one kind of puzzle. Other code calls these, and never asks which kind it has.

    The functions that take a player's input raise `PuzzleError` when it does not suit the puzzle.
    """

    name: str
    """The key of this kind in each registry."""

    rules_type: type[KindRules]
    """The engine's class of rules for this kind."""

    file_kind: str
    """The value of the `kind` key in its puzzle files."""

    file_rules: tuple[str, ...] = ()
    """The values of the `rules` key, where several kinds share a `file_kind`."""

    file_keys: Set[str]
    """The keys that its files may have besides `format`, `kind` and `name`."""

    read: Callable[[Document], KindRules]
    """Returns the rules that a puzzle file describes."""

    write: Callable[[KindRules], Mapping[str, object]]
    """Returns the keys and values from which `read` makes the same rules."""

    fingerprint_text: Callable[[KindRules], str]
    """Returns a text that changes with whatever bears on play. Saves rely on its exact form."""

    choose_mode: Callable[[KindRules, ModeOptions], str]
    """Returns the mode that a player's options ask for."""

    rules_in: Callable[[KindRules, str], KindRules]
    """Returns the rules for a mode other than the standard one."""

    solver: Callable[[KindRules], Solver[State, Move]]
    """Returns a new solver, which gives hints, solutions and the analysis."""

    events: Callable[[KindRules, Attempt[State, Move]], Iterable[Event]]
    """Returns the events that are particular to this kind, such as a piece coming free."""

    building: Callable[[KindRules, Origin | None], KindRules] | None = None
    """Returns the rules for building a puzzle, given the problem that it came from, if it can be built."""

    has_no_lock: Callable[[KindRules], bool] = lambda _rules: False
    """Returns whether the pieces simply lie together, so that taking them apart is no puzzle."""

    can_start: Callable[[KindRules], bool] = lambda _rules: True
    """Returns whether the start is a possible position. It is not where pieces would overlap there."""

    fixed_length: Callable[[KindRules], int | None] = lambda _rules: None
    """Returns the number of moves that every win takes, in a game where that is so. It then has no par."""

    position_key: Callable[[State], Hashable] = lambda state: state
    """Returns a value that is equal for two states just when they are the same position to a player."""

    left_over: Callable[[KindRules, State], int | None] = lambda _rules, _state: None
    """Returns the count of a game that is lost in a state, such as the pegs left. Lower is better."""

    split_moves: Callable[[str], list[str]] = _split_at_spaces
    """Returns the text of each move in a written list of moves."""

    chains: ChainScoring[KindRules, State, Move] | None = None
    """How chains are counted, in a game that has them."""

    resumes_modes: bool = False
    """Whether switching to a mode goes on with its unfinished game, instead of restarting it."""

    is_practice: Callable[[KindRules, str], bool] = lambda _rules, _mode: False
    """Returns whether a win in a mode keeps only its own record, and does not solve the puzzle."""

    grade: Callable[[KindRules, Budget], int | None] = lambda _rules, _budget: None
    """Returns the designer's grade of difficulty, or None where that measure does not apply."""

    pieces: Callable[[KindRules], VoxelPieces | None] = lambda _rules: None
    """Returns the pieces as voxels, or None for a puzzle that is not made of voxels."""
