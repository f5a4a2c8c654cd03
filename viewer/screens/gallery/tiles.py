"""The gallery's tiles that are not puzzles: the tabs of the campaigns, and the ways to get a new puzzle."""

from burrwood.models.catalogue import Campaign
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.i18n import N_, _
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.gallery.card_painting import MARGIN, frame
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Photo

TAB_COLUMNS = 3
TAB_HEIGHT = 92

OFFERS = {
    "new puzzle": (N_("New puzzle"), N_("An original, in the shape that you choose.")),
    "studio": (N_("Studio"), N_("Draw a puzzle of your own, or go on with one.")),
    "enter code": (N_("Have a code?"), N_("Make the puzzle that a friend shared.")),
    "open file": (N_("Open file…"), N_("From Burrwood or BurrTools, or a 3D model.")),
}
"""The tiles that lead the shelf: the command that each gives, with its title and its text."""


def campaign_tab(
    ui: Canvas, name: str, rect: Rect, campaign: Campaign, solved: int, is_open: bool, action: Action
) -> None:
    """Add the tab of a campaign, of which `solved` puzzles are solved."""
    is_hovered = ui.input_state.hover == name
    ui.box(rect, theme.DIALOG if is_open else theme.RAISED if is_hovered else theme.CLEAR, 10)
    ui.box(rect, theme.BRASS if is_open else theme.EDGE, 10, outline=2 if is_open else 1)
    inside = rect.inset(14)
    count = len(campaign.ids)
    ui.text(_(campaign.title), inside.x, inside.y + 9, theme.HEADING, theme.BRASS if is_open else theme.TEXT)
    ui.text(_(campaign.summary), inside.x, inside.y + 34, theme.SMALL, theme.MUTED)
    tally = ui.text(f"{solved}/{count}", inside.right, inside.bottom - 5, theme.SMALL, theme.MUTED, 1)
    widgets.progress_bar(
        ui, inside.trimmed(bottom=2).place(inside.width - tally - 10, 6, across=0, down=1), solved / count
    )
    ui.control(name, rect, action)


def offer(ui: Canvas, command: str, rect: Rect, thumbnails: Thumbnails, action: Action) -> None:
    """Add the tile of one of the `OFFERS`."""
    title, text = OFFERS[command]
    picture = frame(ui, command, rect, _(title))
    ui.paragraph(
        _(text), rect.x + MARGIN, picture.bottom + 28, rect.width - 2 * MARGIN, theme.SMALL, theme.MUTED
    )
    if command == "new puzzle":
        _shapes(ui, picture, thumbnails)
    elif command == "enter code":
        _code_field(ui, picture)
    else:
        ui.icon("edit" if command == "studio" else "folder", *picture.centre, theme.BRASS, 64)
    ui.control(command, rect, action)


def _shapes(ui: Canvas, picture: Rect, thumbnails: Thumbnails) -> None:
    side = picture.width / 3 - 2
    strip = picture.place(3 * side, side)
    for place, shape in enumerate(("burr", "tower", "ball")):
        key = thumbnails.sketch(SHAPES[shape].voxels)
        if picture.meets(ui.clip) and thumbnails.admits(key):
            ui.image(strip.cell(place, 3, side), Photo(key))
    badge = picture.inset(5).place(22, 22, across=0, down=0)
    ui.box(badge, theme.BRASS, 11)
    ui.icon("plus", *badge.centre, theme.INK, 18)


def _code_field(ui: Canvas, picture: Rect) -> None:
    ui.box(picture.place(140, 44), theme.PRESSED)
    for index in (*range(4), *range(5, 9)):
        ui.box(picture.place(112, 8).cell(index, 9, 8, gap=5), theme.BRASS, 4)
