"""The hint ladder: each time the player asks in one position, a hint gives away a little more."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property

from burrwood.engine.rules import Unscored
from burrwood.engine.search import Budget, Hint, Solver
from burrwood.models.events import StateChanged
from burrwood.models.kinds.registry import solver_for
from burrwood.models.play.session import Session

HintSearch = Callable[[Budget], Hint[object]]


class HintStep(Enum):
    """How much of a hint to give."""

    NUDGE = auto()
    """Say only which piece or peg to move."""

    TELL = auto()
    """Say all of it: the move, how far to go back, or why there is no advice."""

    PLAY = auto()
    """Play the move, or go back, for the player."""


_STEPS = {
    "move": (HintStep.NUDGE, HintStep.TELL, HintStep.PLAY),
    "undo": (HintStep.TELL, HintStep.PLAY),
}


class HintLadder:
    """Counts the player's requests for a hint, and starts again whenever the position changes.

    Call `ask` for each request. If `needs_search`, run `search()` and pass its answer to `answer`.
    Then give as much of `hint` as `step` says.
    """

    def __init__(self, session: Session) -> None:
        self.hint: Hint[object] | None = None
        self._session = session
        self._solver = solver_for(session.rules)
        self._requests = 0
        self._after_turn: object = None  # Where a hinted turn in the hand leads. Its piece has been named.
        session.events.listen(StateChanged, lambda _event: self.reset())

    @property
    def needs_search(self) -> bool:
        """Whether no hint is known for this position. A search that ran out of time is tried again."""
        return self.hint is None or self.hint.status == "unknown"

    @property
    def step(self) -> HintStep:
        """How much of `hint` the requests so far have asked for."""
        steps = self._steps
        return steps[min(self._requests, len(steps)) - 1] if steps else HintStep.TELL

    @property
    def next_step(self) -> HintStep | None:
        """What one more request would do, or None if there is no more to give."""
        steps = self._steps
        return steps[self._requests] if self._requests < len(steps) else None

    @property
    def _steps(self) -> tuple[HintStep, ...]:
        """A turn in the hand costs nothing, so making it is the way to tell it."""
        if self.hint and isinstance(self.hint.move, Unscored):
            return HintStep.NUDGE, HintStep.PLAY
        if self.hint and self.hint.move and self.hint.proof:  # The way out of a dead end is no secret.
            return _STEPS["undo"]
        return _STEPS.get(self.hint.status, ()) if self.hint else ()

    @cached_property
    def _chain_solver(self) -> Solver[object, object]:
        return solver_for(self._session.rules, fewest_chains=True)

    def ask(self) -> None:
        """Count one more request in this position."""
        if not self._requests and self._session.game.state == self._after_turn:
            self._requests = 1
        self._requests += 1

    def search(self, after: object = None, for_coach: bool = False) -> HintSearch:
        """Return the search for a hint in this position, or in the one `after` a move.

        The search may run on another thread, but only one at a time, as they share a solver. It aims
        for the fewest chains if the session does, unless it is `for_coach`, which needs only a verdict.
        """
        game = self._session.game
        states = game.states
        if after is not None:
            states.append(game.rules.apply(game.state, after)[0])
        solver = self._chain_solver if self._session.aims_for_chains and not for_coach else self._solver
        return lambda budget: solver.hint(states, budget, thorough=False)

    def answer(self, hint: Hint[object]) -> None:
        """Take the hint for this position, and count it against the player if it gives advice."""
        self.hint = hint
        if isinstance(hint.move, Unscored):
            self._after_turn = self._session.rules.apply(self._session.game.state, hint.move)[0]
        if hint.status in _STEPS:
            self._session.count_hint()

    def reset(self) -> None:
        """Forget the hint and the requests."""
        self.hint = None
        self._requests = 0
