"""An interlocking puzzle to be made. Wood and plastic have no fixed axes, so both rules share this."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.voxels import bounds, minus
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.interlock.hand_level import first_split_level, hand_level, hand_level_notice
from burrwood.models.printing.building import BuildPlan, Step, plan_build, steps_undoing
from burrwood.models.printing.cutting.lids import Lid
from burrwood.models.printing.figures import is_figure
from burrwood.models.printing.kinds.printable import HandLevel, Locked, Motion
from burrwood.models.printing.kit import Kit, MarkedCut, cut_pieces, piece_kit, uncut_pieces
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import listed

if TYPE_CHECKING:  # It loads reportlab.
    from burrwood.models.printing.booklet.pages import Booklet

_PLAN_SHARE = 0.5  # of the seconds, which leaves the rest for cutting
_UNSETTLED = N_(
    "There was not time to find out whether these pieces go together. Allow more with --seconds before "
    "you print."
)
_ASK_FOR_JOINTS = N_(
    "Give --joints, which cuts one so that it is glued round the others. If they go together by turning, "
    "give --turns, or --allow-locked."
)
_NO_LID = N_(
    "No cut was found that opens them. If they go together by turning, give --turns, or --allow-locked."
)


class PrintablePieces:
    """The `Printable` of some pieces.

    `in_hand` has them under free moves. `motion` makes their motion in the game, and `level` returns
    their level there, or None where that is the level in the hand.
    """

    def __init__(
        self,
        in_hand: FreeMoves,
        motion: Callable[[], Motion],
        level: Callable[[Budget], int | None] = lambda _budget: None,
    ) -> None:
        self._rules = in_hand
        self._shapes = in_hand.shapes
        self._motion = motion
        self._level = level
        self._plan: BuildPlan | None = None
        self._cuts: dict[tuple[Lid, ...], list[MarkedCut]] = {}

    def kit(self, options: ExportOptions, budget: Budget) -> Kit:
        """Return the pieces, in parts if joints are asked for. Raises `Locked` if they cannot be built."""
        plan = self._build_plan(budget)
        warnings = []
        if plan is None:
            warnings.append(_(_UNSETTLED))
        elif plan.locked and not (options.joints and plan.steps):
            reason = _("No slides put pieces {pieces} together.", pieces=_named(plan.locked))
            if not options.allow_locked:
                raise Locked(reason, _(_ASK_FOR_JOINTS if plan.steps else _NO_LID))
            warnings.append(reason + " " + _("Unless they go together by turning, this kit cannot be built."))
        cuts = self._cut(plan, budget) if options.joints else uncut_pieces(self._shapes)
        kit = piece_kit(cuts, options.sizes, options.numbers)
        kit.warnings += warnings
        return kit

    def model(self, sizes: Sizes) -> Kit:
        """Return the whole pieces."""
        return piece_kit(uncut_pieces(self._shapes), sizes, numbers=False)

    def motion(self) -> Motion:
        """Return how the pieces move in the game."""
        return self._motion()

    def finished_size(self, sizes: Sizes) -> str:
        """Return a line with the sides of the assembled puzzle."""
        low, high = bounds(cell for shape in self._shapes for cell in shape)
        size = sizes.text(*(side * sizes.voxel for side in minus(high, low)))
        return _("Finished size: {size}", size=size)

    def suits_wood(self) -> bool:
        """Return whether the puzzle is not a figure, which would take hundreds of blocks."""
        return not is_figure(self._shapes)

    def hand_level(self, budget: Budget) -> HandLevel:
        """Return the level in the hand, and a notice if it is lower than in the game."""
        in_hand = hand_level(self._shapes, budget)
        return HandLevel(in_hand, hand_level_notice(self._level(budget), in_hand) if in_hand else None)

    def lock_notice(self, budget: Budget) -> str | None:
        """Return which pieces are glued round others, if any are."""
        plan = self._build_plan(budget)
        if not plan or not plan.lids:
            return None
        return _(
            "No slides put pieces {pieces} together. A kit with joints cuts one open, to be glued round the "
            "others. The booklet shows when.",
            pieces=_named(plan.locked),
        )

    def draw_booklet(self, booklet: "Booklet", options: ExportOptions, budget: Budget) -> bool:
        """Draw the cover, the pieces, their joints, the assembly under free moves and the plans for wood."""
        from burrwood.models.printing.booklet import interlock, woodwork  # They load reportlab.

        sizes = options.sizes
        plan = self._build_plan(budget)
        cuts = self._cut(plan, budget)
        level = hand_level(self._shapes, budget)
        steps: Sequence[Step] = (plan and plan.steps) or []
        if not (plan and plan.locked):
            steps = self._fewest_moves(budget) or steps
        if booklet.hides_solution:
            interlock.draw_plain_cover(booklet, self._shapes, sizes)
        else:
            interlock.draw_cover(booklet, self._shapes, sizes, level, len(steps))
        interlock.draw_pieces(booklet, self._shapes, cuts, sizes)
        interlock.draw_joints(booklet, cuts)
        if steps and not booklet.hides_solution:
            interlock.draw_assembly(booklet, self._shapes, cuts, steps)
        if self.suits_wood() if options.wood is None else options.wood:
            woodwork.draw_plans(booklet, self._shapes, plan.lids if plan else [], sizes)
        if steps and booklet.hides_solution:
            interlock.draw_assembly(booklet, self._shapes, cuts, steps)
        return bool(steps) or len(self._shapes) == 1

    def _fewest_moves(self, budget: Budget) -> list[Step]:
        """Return the solver's assembly. It starts from single pieces, even where the game would not."""
        rules = FreeMoves(self._rules.sweep, play=self._rules.play)
        solution = FreeSolver(rules).solve(rules.start, budget)
        game = Game(rules)
        for move in solution.moves:
            game.play(move)
        return steps_undoing(game.states, solution.moves)

    def _build_plan(self, budget: Budget) -> BuildPlan | None:
        """Return how the puzzle is built, which is found once, or None if there was not time to find out."""
        if self._plan is None:
            with suppress(GaveUp):
                self._plan = plan_build(
                    self._shapes, budget.child(budget.seconds * _PLAN_SHARE), self._rules.play
                )
        return self._plan

    def _cut(self, plan: BuildPlan | None, budget: Budget) -> list[MarkedCut]:
        """Return the cuts, which do not depend on the sizes and so are found once."""
        lids = tuple(plan.lids if plan else ())
        if lids not in self._cuts:
            self._cuts[lids] = cut_pieces(self._shapes, lids, Pace(budget).tick)
        return self._cuts[lids]


def _named(pieces: Sequence[int]) -> str:
    return listed(list(map(str, pieces)))


def printable_free(rules: FreeMoves) -> PrintablePieces:
    """Return the pieces of a puzzle with free moves. In the hand they may also turn."""

    def level(budget: Budget) -> int | None:
        return first_split_level(rules, budget)

    return PrintablePieces(rules, lambda: FreeMotion(rules), level)
