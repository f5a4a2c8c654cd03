"""Writes the booklet as a PDF."""

from typing import TYPE_CHECKING

from burrwood.models.formats.record import Request
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import BUILD
from burrwood.models.kinds.registry import first_mode

if TYPE_CHECKING:
    from burrwood.models.printing.results import ExportResult


def write(request: Request, result: "ExportResult") -> bytes:
    """Return the booklet of a puzzle. Raises `GaveUp` if its pieces are not cut in time."""
    from burrwood.models.printing.booklet.pages import Booklet  # It loads reportlab.

    options = request.options
    puzzle = request.puzzle
    comment = puzzle.origin.source.comment if puzzle.origin else puzzle.comment
    booklet = Booklet(puzzle.name, options.paper, request.cover_lines, comment)
    booklet.hides_solution = first_mode(puzzle) == BUILD
    if not request.printable.draw_booklet(booklet, options, request.budget):
        result.warnings.append(_("No solution was found, so the booklet shows none."))
    contents, result.pages = booklet.finish()
    return contents
