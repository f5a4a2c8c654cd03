"""The pages for peg solitaire: its cover, a drilling template at true size, and a solution."""

import math
from collections.abc import Sequence, Set
from itertools import product

import numpy as np
from reportlab.lib.units import mm

from burrwood.engine import limits
from burrwood.engine.pegs.rules import Hole, Jump, PegSolitaire
from burrwood.models.errors import PuzzleError
from burrwood.models.geometry import pegs as geometry
from burrwood.models.geometry import species
from burrwood.models.geometry.pegs import HEAD_RADIUS, PITCH, BoardPlan
from burrwood.models.i18n import _
from burrwood.models.printing.booklet import fonts
from burrwood.models.printing.booklet.pages import ACCENT, INK, MUTED, WHITE, Booklet, Box, colour_of, mixed
from burrwood.models.printing.parts import Array
from burrwood.models.printing.sizes import INCH, Sizes

_RULER_HEIGHT = 34.0
_HEADING_HEIGHT = 96.0  # on the first sheet of the template
_OVERLAP = 10 * mm  # of one sheet of the template on the next
_PEG_GREY = (0.72, 0.68, 0.62)


def draw_cover(booklet: Booklet, rules: PegSolitaire, plan: BoardPlan, sizes: Sizes) -> None:
    """Draw the board from above with its pegs in their starting holes, over its main figures."""
    facts = [
        (_("Holes"), str(len(rules.holes))),
        (_("Pegs"), str(len(rules.start))),
        (_("Jumps"), str(len(rules.start) - rules.pegs_to_leave)),
        (_("Finished size"), sizes.enough_for(*plan.size)),
    ]
    remark = _("A peg jumps over its neighbour into an empty hole, and the neighbour is taken off.")
    box = booklet.cover(_("Template and solution"), facts, remark)
    scale, origin = _fitted(plan.outline(), box)
    walnut = colour_of(species.WALNUT.early)
    maple = colour_of(species.MAPLE.early)
    groove = [plan.groove_offset + side * geometry.GROOVE_HALF_WIDTH for side in (1, -1)]
    for offset, colour in zip([None, *groove], [walnut, mixed(walnut, INK, 0.35), walnut], strict=True):
        booklet.shapes(
            [(plan.outline(offset) * scale + origin).tolist()], colour, mixed(walnut, INK, 0.6), 0.8
        )
    for number, place in plan.numbers:
        font = fonts.Font(0.7 * geometry.NUMBER_SIZE * scale, True)
        booklet.centred(str(number), np.multiply(place, scale) + origin, font, maple)
    for hole in sorted(rules.holes):
        centre = np.multiply(plan.place(*hole), scale) + origin
        radius = HEAD_RADIUS * scale
        if hole in rules.start:
            booklet.circle(centre + np.array([0.14, -0.18]) * radius, radius, mixed(walnut, INK, 0.5))
            booklet.circle(centre, radius, maple, mixed(maple, INK, 0.6))
            booklet.circle(centre + np.array([-0.25, 0.3]) * radius, 0.36 * radius, mixed(maple, WHITE, 0.45))
        else:
            booklet.circle(centre, 0.55 * radius, INK, mixed(walnut, WHITE, 0.25), 0.2 * radius)


def draw_template(booklet: Booklet, plan: BoardPlan, sizes: Sizes) -> None:
    """Draw the holes at true size, on as many overlapping sheets as they need, with the edge where it fits.

    Raises `PuzzleError` if that would take more than `limits.TEMPLATE_SHEETS`.
    """
    scale = sizes.voxel * mm
    holes = np.array([plan.place(*hole) for hole in sorted(plan.holes)]) * scale
    edge = plan.outline() * scale
    window = np.array([booklet.body.width, booklet.body.height - _HEADING_HEIGHT - _RULER_HEIGHT])
    # The holes matter most, so they are not spread over more sheets for the sake of the edge.
    shown = edge if (np.ptp(edge, axis=0) <= window).all() else holes
    middle = (shown.min(axis=0) + shown.max(axis=0)) / 2
    stride = window - _OVERLAP
    across, down = np.ceil((np.ptp(holes, axis=0) + PITCH * scale - _OVERLAP) / stride).clip(1).astype(int)
    if across * down > limits.TEMPLATE_SHEETS:
        raise PuzzleError(
            _(
                "at this voxel size the template would take more than {count} sheets",
                count=limits.TEMPLATE_SHEETS,
            )
        )
    diameter, depth = geometry.printed_hole(sizes.clearance / sizes.voxel)
    introduction = _(
        "Print this at 100%, and check the ruler. Tape it to the board, and punch each cross. The holes are "
        "{pitch} apart. For the printed pegs, drill them {diameter} wide and {depth} deep. The board "
        "measures {size}.",
        pitch=sizes.text(PITCH * sizes.voxel),
        diameter=sizes.text(sizes.rounded(diameter * sizes.voxel, 0.1)),
        depth=sizes.text(sizes.rounded(depth * sizes.voxel, 0.1)),
        size=sizes.enough_for(*plan.size),
    )
    if across * down > 1:
        introduction += " " + _("Overlap the sheets so that their dashed lines meet.")
    booklet.section(_("Drilling template"), introduction)
    for row, column in product(range(down), range(across)):
        area = booklet.row(window[1] + _RULER_HEIGHT)
        box = area.inset(0, 0, _RULER_HEIGHT)
        centre = middle + stride * (column - (across - 1) / 2, (down - 1) / 2 - row)
        _draw_sheet(booklet, box, plan, box.centre - centre, scale, diameter / 2 * scale)
        _draw_ruler(booklet, area.left, area.bottom + 12, sizes)
        if across * down > 1:
            _draw_seams(booklet, box, [column > 0, row < down - 1, column < across - 1, row > 0])
            where = _("Row {row}, sheet {column}", row=row + 1, column=column + 1)
            booklet.text(where, area.right, area.bottom + 12, fonts.LABEL, align=1)


def draw_solution(
    booklet: Booklet, plan: BoardPlan, states: Sequence[Set[Hole]], jumps: Sequence[Jump]
) -> None:
    """Draw the position before each jump, and then the last position."""
    booklet.section(
        _("A solution"),
        _(
            "The black peg jumps, and the crossed one is taken off. "
            "A hole is named by its column and then its row."
        ),
    )
    places = {hole: np.array(plan.place(*hole)) for hole in sorted(plan.holes)}
    reach = np.array([place + corner for place in places.values() for corner in (-HEAD_RADIUS, HEAD_RADIUS)])
    is_large = np.ptp(reach, axis=0).max() > 12 * PITCH
    cells = booklet.cells(2 if is_large else 4, booklet.cell_height(3 if is_large else 5))
    for number, (pegs, jump) in enumerate(zip(states, [*jumps, None], strict=True), 1):
        cell = next(cells)
        scale, origin = _fitted(reach, cell.inset(10, 9, 24), most=16)
        radius = HEAD_RADIUS * scale
        centres = {hole: place * scale + origin for hole, place in places.items()}
        for hole, centre in centres.items():
            if hole not in pegs:
                booklet.circle(centre, 0.3 * radius, WHITE, MUTED, 0.4)
            elif jump is None or hole == jump.source:
                booklet.circle(centre, radius, INK)
            else:
                booklet.circle(centre, radius, WHITE if hole == jump.over else _PEG_GREY, MUTED, 0.4)
        if jump is None:
            booklet.text(_("Finished."), cell.left + 10, cell.bottom + 9, fonts.SMALL_BOLD)
            continue
        arms = 0.7 * radius * np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])
        booklet.lines((centres[jump.over] + arms).tolist(), INK, 0.7)
        booklet.arrow(
            centres[jump.source].tolist(), centres[jump.target].tolist(), 0.4 * radius, has_rim=False
        )
        booklet.text(str(number), cell.left + 10, cell.bottom + 9, fonts.LABEL, ACCENT)
        booklet.text(str(jump).replace("-", " – "), cell.right - 10, cell.bottom + 9, fonts.SMALL, align=1)


def _fitted(points: Array, box: Box, most: float = math.inf) -> tuple[float, Array]:
    """Return the scale and the shift that put `points` in the middle of `box`."""
    low = points.min(axis=0)
    high = points.max(axis=0)
    scale = min(most, *(np.array([box.width, box.height]) / (high - low)))
    return float(scale), box.centre - (low + high) / 2 * scale


def _draw_sheet(
    booklet: Booklet, box: Box, plan: BoardPlan, origin: Array, scale: float, radius: float
) -> None:
    """Draw as much of the edge and the holes as lies in `box`, with the board's origin at `origin`."""
    canvas = booklet.canvas
    canvas.saveState()
    window = canvas.beginPath()
    window.rect(*box.inset(-1, -1, -1))
    canvas.clipPath(window, stroke=0)
    booklet.shapes([(plan.outline() * scale + origin).tolist()], stroke=INK, width=0.8)
    for number, place in plan.numbers:
        booklet.centred(str(number), np.multiply(place, scale) + origin, fonts.Font(0.45 * scale), MUTED)
    for hole in sorted(plan.holes):
        centre = np.multiply(plan.place(*hole), scale) + origin
        booklet.circle(centre, radius, None, INK, 0.6)
        booklet.lines(
            (centre + 1.5 * radius * np.array([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]])).tolist(), INK, 0.3
        )
    canvas.restoreState()


def _draw_seams(booklet: Booklet, box: Box, has_neighbour: list[bool]) -> None:
    """Dash the middle of the overlap with the sheets on the left, below, on the right and above."""
    inner = box.inset(_OVERLAP / 2, _OVERLAP / 2, _OVERLAP / 2)
    sides = [
        [(inner.left, box.bottom), (inner.left, box.top)],
        [(box.left, inner.bottom), (box.right, inner.bottom)],
        [(inner.right, box.bottom), (inner.right, box.top)],
        [(box.left, inner.top), (box.right, inner.top)],
    ]
    booklet.canvas.setDash([5, 3])
    booklet.lines((side for side, is_seam in zip(sides, has_neighbour, strict=True) if is_seam), MUTED)
    booklet.canvas.setDash([])


def _draw_ruler(booklet: Booklet, left: float, y: float, sizes: Sizes) -> None:
    step, steps, steps_a_long_tick = (INCH / 4, 16, 4) if sizes.in_inches else (10, 10, 5)
    places = [left + at * step * mm for at in range(steps + 1)]
    ticks = [[(x, y), (x, y + (4 if at % steps_a_long_tick else 8))] for at, x in enumerate(places)]
    booklet.lines([[(left, y), (places[-1], y)], *ticks], INK, 0.6)
    booklet.text(sizes.text(step * steps), places[-1] + 8, y, fonts.SMALL)
