"""The ways in which a list can show the solutions of a problem that has ranges."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING

from burrwood.models.i18n import N_, _
from burrwood.viewer.ui.widgets import Button

if TYPE_CHECKING:  # They are slow to load, and most games never need them.
    from burrwood.models.problems.piece_sets import PieceSet
    from burrwood.models.problems.solutions import Solutions


class Order(Enum):
    """What the list shows. Each value is its label."""

    BY_SET = N_("By set of pieces")
    UNIQUE = N_("One solution only")
    BY_LEVEL = N_("By level")

    def rows(self, solutions: "Solutions") -> "list[int | PieceSet]":
        """Return the numbers of the solutions, with each set ahead of its own if they are grouped."""
        if self is Order.BY_LEVEL or not solutions.sets:
            return list(range(1, len(solutions) + 1))
        rows: list[int | PieceSet] = []
        for each in solutions.sets.listed(unique_only=self is Order.UNIQUE):
            if each.numbers:
                rows += [each, *each.numbers]
        return rows


def order_button(order: Order, choose: Callable[[Order], object]) -> Button:
    """Return the button that names the present order, and goes on to the next."""
    orders = list(Order)
    following = orders[(orders.index(order) + 1) % len(orders)]
    tip = _(
        "Group the solutions by their pieces, show only the sets that have one solution, or list them all"
    )
    return Button("order", _(order.value), partial(choose, following), "list", tip=tip)
