"""“Make it harder”: handing a design to the designer, and taking its answer back."""

from dataclasses import replace

from burrwood.engine.interlock.assemblies.solids import hidden_cells
from burrwood.engine.search import Budget
from burrwood.models.errors import PuzzleError
from burrwood.models.generation.harder import StockLimit, harder
from burrwood.models.i18n import _
from burrwood.models.studio.design import Design, Voxels
from burrwood.models.studio.puzzles import puzzle_of
from burrwood.models.studio.verdict import Verdict


def changeable_voxels(design: Design, hidden_only: bool) -> Voxels:
    """Return the voxels and enclosed gaps of a solid design that the designer may change."""
    hidden = hidden_cells(design.solid)
    return (hidden if hidden_only else hidden | design.solid) - design.locked


def made_harder(
    design: Design,
    hidden_only: bool,
    budget: Budget,
    seed: int = 0,
    saw: bool = False,
) -> tuple[Design, int] | None:
    """Search until the budget ends, and return a solid design of a higher level, with that level.

    With `hidden_only`, each piece also stays inside its own stock. With `saw`, a stick is also cut by
    notches only.

    Return None if none is found. Raise `PuzzleError` if the design is not one that the designer can take.
    """
    puzzle_of(design)  # This says what is unfinished.
    verdict = Verdict(design)
    verdict.judge(budget)
    if verdict.level is None:
        raise PuzzleError(_("The search could not settle the present level."))
    level = 0 if verdict.comes_apart is False else verdict.level
    if verdict.short_cut:  # What is offered has none, so it need only beat the level in the hand.
        level = min(level, verdict.short_cut[0])

    drawn = design.drawn
    old_axes = [design.axes[number - 1] for number in drawn] if design.axes else None
    changeable = changeable_voxels(design, hidden_only)
    stock = StockLimit.SAWN if saw else StockLimit.OWN if hidden_only else StockLimit.NONE
    found = harder(list(drawn.values()), old_axes, changeable, level, budget, seed, stock)
    if found is None:
        return None
    pieces = list(design.pieces)
    axes = list(design.axes)
    for index, number in enumerate(drawn):
        pieces[number - 1] = found.shapes[index]
        if found.axes:
            axes[number - 1] = found.axes[index]
    return replace(design, pieces=tuple(pieces), axes=tuple(axes)), found.level
