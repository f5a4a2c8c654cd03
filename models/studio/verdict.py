"""What the solvers say of a design. One thread fills a `Verdict` in while another shows it."""

import math
from contextlib import suppress
from dataclasses import dataclass, field

from burrwood.engine.interlock.assemblies.separation import Separator
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.fixed.cohesion import cohesion
from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.free.blocking import TooManyPositions
from burrwood.engine.interlock.free.disassembler import Disassembler
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.turns import PRINT_PLAY
from burrwood.engine.interlock.necks import MOST_LOAD, Neck, weakest_neck
from burrwood.engine.interlock.voxels import HOME, Piece, detached
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, Compiling, GaveUp
from burrwood.models.errors import PuzzleError
from burrwood.models.kinds.interlock.hand_level import USUAL_SECONDS, first_split_level, hand_level
from burrwood.models.problems.budget import Counting
from burrwood.models.problems.default_assembly import nothing_fits
from burrwood.models.problems.solutions import Solutions
from burrwood.models.studio.design import Design, Voxels
from burrwood.models.studio.puzzles import DesignProblems


@dataclass
class Verdict:
    """The facts about `design` that are known so far. Each is None until it is settled.

    `judge` and `count` find them, and may run at the same time. For a loose design, the facts are those of
    its hardest solution.
    """

    design: Design

    stray: dict[int, Voxels] = field(default_factory=dict)
    """For each piece that is in several parts, the voxels that are not in its largest part."""

    weak_necks: dict[int, Neck] = field(default_factory=dict)
    """For each piece that hangs too many voxels on a single face, its weakest neck."""

    obstacle: str = ""
    """Why nothing more can be said, if that is so."""

    holds_together: bool | None = None
    """Whether nothing can be pulled straight off. Under fixed axes, one key piece may be."""

    level: int | None = None
    """The fewest moves that free the first piece. It is 0 if none can be freed."""

    dotted_level: str | None = None
    """Under free moves, the moves of each split in turn, such as "5.2.2"."""

    hand_level: int | None = None
    """Its level when pieces slide any way and may turn, with no play."""

    printed_level: int | None = None
    """Under free moves, the same with the play of a print."""

    comes_apart: bool | None = None

    solutions: Solutions | None = field(default=None, compare=False)
    """The list of solutions. It may be used once `is_listed`."""

    is_listed: bool = False
    """Whether `count` has no more use for `solutions`. It may still be looking for a short cut by turning."""

    is_judged: bool = False
    """Whether `judge` has ended. A fact that is still None was more than its budget allowed."""

    is_counted: bool = False
    """Whether `count` has ended."""

    _counting: Budget = field(default_factory=Budget, init=False, compare=False)

    @property
    def tally(self) -> Tally | None:
        """The assemblies and solutions of the same pieces under free moves, which grow during the count."""
        counting = self._counting.progress(Counting)
        return counting.tally if counting else None

    @property
    def lists_all(self) -> bool:
        """Whether `solutions` holds every solution that there is."""
        tally = self.tally
        return bool(
            self.obstacle or (tally and tally.finished and tally.solutions == len(self.solutions or ()))
        )

    @property
    def short_cut(self) -> tuple[int, float] | None:
        """Under free moves, the level and the play with which turns split the design sooner, if they do."""
        turning = [(self.hand_level, 0.0), (self.printed_level, PRINT_PLAY)]
        lower = [(level, play) for level, play in turning if level and level < (self.level or math.inf)]
        return None if self.design.axes else min(lower, default=None)

    @property
    def is_compiling(self) -> bool:
        """Whether the count is waiting for the compiler."""
        return self._counting.progress(Compiling) is not None

    def judge(self, budget: Budget) -> None:
        """Find the stray voxels, the weak necks and, for a solid design, how it comes apart."""
        drawn = self.design.drawn
        with suppress(GaveUp):
            strays = {number: _stray_voxels(voxels, budget) for number, voxels in drawn.items()}
            self.stray = {number: voxels for number, voxels in strays.items() if voxels}
            large = [number for number, voxels in drawn.items() if len(voxels) > 2 * MOST_LOAD]
            necks = {number: weakest_neck(drawn[number]) for number in large if not strays[number]}
            self.weak_necks = {number: neck for number, neck in necks.items() if neck.load > MOST_LOAD}
            if len(drawn) >= 2 and self.design.axes:
                self._judge_fixed(budget)
            elif len(drawn) >= 2 and not self.design.is_loose:
                self._judge_free(FreeMoves(list(drawn.values())), budget)
                if self.comes_apart:
                    self.dotted_level = _dotted_level(list(drawn.values()), budget)
                self._judge_turns(FreeMoves(list(drawn.values())), budget)
        self.is_judged = True

    def count(self, budget: Budget) -> None:
        """Count the solutions, on every core."""
        self._counting = budget
        try:
            self._count(budget)
        except PuzzleError as error:
            self.obstacle = str(error)
        except GaveUp:
            pass
        self.is_listed = self.is_counted = True

    def _count(self, budget: Budget) -> None:
        solutions = self.solutions = Solutions(DesignProblems(self.design), self.design.problem_number)
        problem = solutions.source.problem
        if mismatch := nothing_fits(problem):
            raise PuzzleError(mismatch)
        solutions.count(budget)
        if solutions and self.design.is_loose:
            rules = problem.rules(solutions.assembly(1))
            self.holds_together = Disassembler(rules).straight_off(rules.everyone) is None
            self.level, self.comes_apart = solutions.level(1), True
            self.dotted_level = solutions.dotted_level(1, budget)
            self.is_listed = True
            self._judge_turns(rules, budget)
        elif self.design.is_loose and solutions.tally.assemblies and not solutions.tally.undecided:
            self.comes_apart = False

    def _judge_free(self, rules: FreeMoves, budget: Budget) -> None:
        disassembler = Disassembler(rules)
        self.holds_together = disassembler.straight_off(rules.everyone) is None
        splits = disassembler.splits(rules.whole, Pace(budget))
        self.level = len(next(splits))
        self.comes_apart = self.level > 0 and all(splits)

    def _judge_turns(self, rules: FreeMoves, budget: Budget) -> None:
        self.hand_level = hand_level(rules.shapes, budget.child(USUAL_SECONDS))
        self.printed_level = first_split_level(rules.with_play(PRINT_PLAY), budget.child(USUAL_SECONDS))

    def _judge_fixed(self, budget: Budget) -> None:
        axes = self.design.axes
        rules = FixedAxes([Piece(voxels, axes[number - 1]) for number, voxels in self.design.drawn.items()])
        self.holds_together = cohesion(rules, Pace(budget)).holds_together
        solver = FixedAxesSolver(rules)
        self.level = solver.level(budget) or 0
        status = solver.solve(rules.start, budget).status if self.level else "unsolvable"
        self.comes_apart = None if status == "unknown" else status == "solved"
        self.hand_level = hand_level(rules.shapes, budget)


def _dotted_level(shapes: list[Voxels], budget: Budget) -> str | None:
    """Return the dotted level of assembled pieces, or None if finding it needs too much memory."""
    separator = Separator(shapes.__getitem__, lambda _examined: budget.spend(1))
    try:
        separation = separator.separate(range(len(shapes)), [HOME] * len(shapes), lambda _side: False)
    except TooManyPositions:
        return None
    return separation.dotted_level if separation else None


def _stray_voxels(voxels: Voxels, budget: Budget) -> Voxels:
    """Return the voxels outside the largest connected part."""
    largest = Voxels()
    rest = voxels
    while len(rest) > len(largest):
        budget.spend(0)
        beyond = Voxels(detached(rest))
        largest = max(largest, rest - beyond, key=len)
        rest = beyond
    return voxels - largest
