"""Solutions and hints as plain data, for Python programs and for the `solve` and `hint` commands."""

from dataclasses import dataclass, field
from os import PathLike
from typing import cast

from burrwood.engine import Game, limits
from burrwood.engine.rules import Move, Rules, State
from burrwood.engine.search import Budget, Hint, Solution
from burrwood.models.api.loading import load
from burrwood.models.errors import PuzzleError
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import BUILD
from burrwood.models.kinds.registry import has_par, rules_in, solver_for
from burrwood.models.puzzle import AnyRules, Puzzle

Playable = Game[State, Move] | Puzzle | Rules[State, Move] | ProblemSet | str | PathLike[str]


@dataclass(frozen=True)
class SolveResult:
    """What `solve` returns. Its attributes are the keys of `burrwood solve --json`."""

    status: str
    """One of "solved", "unsolvable" and "unknown"."""

    moves: list[str]
    """The moves that win, in the notation that `Game.play` reads."""

    optimal: bool
    """Whether it is proved that no solution has fewer moves or ends in a better score."""

    proof: str | None
    """The name of the reason why the position cannot be won, if it cannot."""

    details: Solution[object] = field(repr=False, compare=False)
    """The solver's own answer, for putting into words."""

    @classmethod
    def of(cls, solution: Solution[object]) -> "SolveResult":
        """Return the result that stands for a solver's answer."""
        moves = [str(move) for move in solution.moves]
        proof = solution.proof.value if solution.proof else None
        return cls(solution.status, moves, solution.optimal, proof, solution)

    def as_json(self) -> dict[str, object]:
        """Return what `burrwood solve --json` prints."""
        return {"status": self.status, "moves": self.moves, "optimal": self.optimal, "proof": self.proof}


@dataclass(frozen=True)
class HintResult:
    """What `hint` returns. Its attributes are the keys of `burrwood hint --json`."""

    status: str
    """One of "move", "undo", "won", "unsolvable" and "unknown"."""

    move: str | None
    """The move to play, in the notation that `Game.play` reads, if the status is "move"."""

    undo: int
    """How many moves to undo to reach a position that can be won, if the status is "undo"."""

    remaining: int | None
    """The number of moves in the solution that begins with `move`, counting `move` itself."""

    winning_jumps: list[str] | None
    """Where every win is equally long, as in peg solitaire, the moves that keep the game winnable."""

    exact: bool
    """Whether `remaining` or `undo` is proved least, and `winning_jumps` complete."""

    proof: str | None
    """The name of the reason why the position cannot be won, if it cannot."""

    details: Hint[object] = field(repr=False, compare=False)
    """The solver's own answer, for putting into words."""

    def as_json(self) -> dict[str, object]:
        """Return what `burrwood hint --json` prints, which has `winning_jumps` or else `remaining`."""
        data: dict[str, object] = {"status": self.status, "move": self.move, "undo": self.undo}
        if self.winning_jumps is None:
            data["remaining"] = self.remaining
        else:
            data["winning_jumps"] = self.winning_jumps
        return data | {"exact": self.exact, "proof": self.proof}


def solve(
    puzzle_or_game: Playable[State, Move],
    seconds: float | Budget = limits.SEARCH_SECONDS,
    fewest_chains: bool = False,
    *,
    turns: bool = False,
    play: float | None = None,
    build: bool = False,
) -> SolveResult:
    """Return moves that win a puzzle from its start, or a game from its present position.

    The game is not changed. If continuing its last move saves a move, the solution begins with that.
    The status is "unknown" if the search takes longer than `seconds`. With `fewest_chains`, which
    is for peg solitaire, the moves are chains, and as few as can be found.
    `turns` and `play` are as in `load`. With `build`, a puzzle starts from loose pieces.

    An id, a path or a problem is loaded first, which may raise `PuzzleError`. Anything else that is not a
    game, a puzzle or its rules raises `TypeError`.
    """
    game = _new_building(puzzle_or_game, turns, play) if build else _as_game(puzzle_or_game, turns, play)
    solver = solver_for(game.rules, fewest_chains)
    return SolveResult.of(solver.solve(game.state, _as_budget(seconds), game.previous_state))


def hint(
    game: Playable[State, Move],
    seconds: float | Budget = limits.SEARCH_SECONDS,
    fewest_chains: bool = False,
    *,
    turns: bool = False,
    play: float | None = None,
    build: bool = False,
) -> HintResult:
    """Return the next move toward a win, or how far to go back. It takes and raises what `solve` does."""
    playing = _new_building(game, turns, play) if build else _as_game(game, turns, play)
    found = solver_for(playing.rules, fewest_chains).hint(playing.states, _as_budget(seconds))
    return HintResult(
        status=found.status,
        move=None if found.move is None else str(found.move),
        undo=found.undo,
        remaining=found.remaining,
        winning_jumps=None if has_par(playing.rules) else [str(move) for move in found.winning],
        exact=found.exact and found.status != "unknown",
        proof=found.proof.value if found.proof else None,
        details=found,
    )


def building(
    puzzle: Puzzle | ProblemSet | str | PathLike[str], *, turns: bool = False, play: float | None = None
) -> AnyRules:
    """Return the rules for building a puzzle or a problem from loose pieces, which `Game` takes.

    Raises `PuzzleError` as `load` does, and for a puzzle that has fixed axes or pegs.
    """
    return rules_in(load(puzzle, turns=turns, play=play), BUILD)


def _new_building(playable: Playable[State, Move], turns: bool, play: float | None) -> Game[State, Move]:
    if not isinstance(playable, Puzzle | ProblemSet | str | PathLike):
        raise TypeError("build is for a puzzle; a game of building begins with Game(building(puzzle))")
    return Game(building(playable, turns=turns, play=play))


def _as_game(playable: Playable[State, Move], turns: bool, play: float | None) -> Game[State, Move]:
    if isinstance(playable, str | PathLike | ProblemSet):
        return Game(load(playable, turns=turns, play=play))
    game = playable if isinstance(playable, Game) else Game(playable)
    if not turns and play is None:
        return game
    turning: Game[State, Move] = Game(
        load(Puzzle("", "", "", cast(AnyRules, game.rules)), turns=turns, play=play)
    )
    if not all(turning.play(str(move)) for move in game.moves):
        raise PuzzleError(_("the game has a turn that needs more play"))
    return turning


def _as_budget(seconds: float | Budget) -> Budget:
    return seconds if isinstance(seconds, Budget) else Budget(seconds)
