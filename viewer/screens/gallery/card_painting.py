"""How a card looks: a picture, a title, a line of facts, and the player's stars."""

from datetime import date

from burrwood.models.catalogue import dates
from burrwood.models.generation import daily
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.generation.orders import DIFFICULTIES
from burrwood.models.i18n import N_, _, _n
from burrwood.models.play.standing import Standing, Stars
from burrwood.models.storage.progress import Star
from burrwood.viewer.play.messages import best_of_losses
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.screens.gallery.cards import Card
from burrwood.viewer.screens.thumbnails import ASPECT, Thumbnails
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Canvas, Photo

CAPTION = 72
"""The height of a card less that of its picture."""

MARGIN = 12
"""The space beside a card's text."""

BLANK = (62, 53, 46, 255)
"""The colour of the place for a picture."""

_STAR_LABELS = {
    Star.SOLVED: N_("Solved"),
    Star.NO_HINTS: N_("No hints"),
    Star.PAR: N_("Fewest moves"),
    Star.CHAINS: N_("Fewest chains"),
}
_STAR_STEP = 17
_UNEARNED = (255, 240, 220, 40)


def frame(ui: Canvas, name: str, rect: Rect, title: str, is_lit: bool = False) -> Rect:
    """Paint an empty card for the control called `name`, and return the place for its picture."""
    is_lit = is_lit or ui.input_state.hover == name
    picture = rect.inset(5)._replace(height=(rect.width - 10) / ASPECT)
    ui.box(rect, theme.DIALOG, 10)
    ui.box(picture, BLANK, 6)
    ui.box(rect, theme.BRASS if is_lit else theme.EDGE, 10, outline=2 if is_lit else 1)
    title = theme.LABEL.shortened(title, rect.width - 2 * MARGIN)
    ui.text(title, rect.x + MARGIN, picture.bottom + 17, theme.LABEL)
    return picture


def photo(ui: Canvas, name: str, picture: Rect, thumbnails: Thumbnails, key: str) -> None:
    """Paint a thumbnail, which brightens under the pointer and darkens while it is pressed."""
    if not thumbnails.admits(key):
        return
    shade = 238
    if ui.input_state.hover == name:
        shade = 200 if ui.input_state.pressed == name else 255
    ui.content(picture, Photo(key), (shade, shade, shade, 255), 6)


def subtitle(ui: Canvas, picture: Rect, text: str, is_warning: bool = False) -> None:
    """Paint the line under a card's title."""
    text = theme.SMALL.shortened(text, picture.width + 10 - 2 * MARGIN)
    colour = theme.WARNING if is_warning else theme.MUTED
    ui.text(text, picture.x - 5 + MARGIN, picture.bottom + 37, theme.SMALL, colour)


def label(ui: Canvas, picture: Rect, text: str) -> None:
    """Paint a short text over the lower left corner of a picture."""
    box = picture.inset(5).place(theme.SMALL_BOLD.width(text) + 16, 20, across=0, down=1)
    ui.box(box, theme.PANEL, 10)
    ui.text(text, *box.centre, theme.SMALL_BOLD, align=0.5)


def paint_card(
    ui: Canvas, card: Card, rect: Rect, thumbnails: Thumbnails, is_on_its_way: bool = False
) -> None:
    """Paint a puzzle's card. A puzzle of the day `is_on_its_way` while the designer is making it."""
    picture = frame(ui, card.id, rect, card.title)
    parsed = daily.parse(card.id)
    order = daily.order_for(parsed[1]) if parsed and parsed[0] == "interlock" else None
    if card.puzzle and thumbnails.request(card.identity, card.puzzle):
        photo(ui, card.id, picture, thumbnails, card.identity)
    elif order:
        side = picture.height - 14
        ui.image(picture.place(side, side), Photo(thumbnails.sketch(SHAPES[order.shape].voxels)))
    else:
        ui.icon("blocked" if card.is_missing else "cube", *picture.centre, theme.DISABLED, 40)

    if order:
        _facts(ui, picture, _n("{count} piece", "{count} pieces", order.pieces), order.difficulty)
    elif card.messages:
        _facts(ui, picture, card.messages.size(), card.rating.grade)
    else:
        subtitle(ui, picture, _("Cannot be read") if card.is_missing else _("Loading"), card.is_missing)
    if parsed and parsed[1] != date.today():
        label(ui, picture, dates.format_date(parsed[1], dates.SHORT_DATE))

    foot = rect.trimmed(bottom=4).place(rect.width - 2 * MARGIN, 20, down=1)
    if card.standing:
        _standing(ui, foot, card.standing)
        if card.standing.is_perfect:
            badge = picture.inset(5).place(22, 22, across=1, down=1)
            ui.box(badge, theme.BRASS, 11)
            ui.icon("check", *badge.centre, theme.INK, 16)
    elif is_on_its_way:
        ui.text(_("On its way"), foot.x, foot.centre[1], theme.SMALL_BOLD, theme.MUTED)
    elif order:
        _state(ui, foot, "new", _("New"), theme.MUTED)


def tooltip(card: Card) -> str:
    """Return what a card's stars stand for, or an empty text if it has none."""
    standing = card.standing
    if not standing or not standing.is_solved:
        return ""
    parts = [_earned(standing.stars)] if any(standing.stars.values()) else []
    if any(standing.assembly_stars.values()):
        parts.append(_("Assembly: {stars}", stars=_earned(standing.assembly_stars)))
    return " ".join(f"{part}." for part in parts)


def _earned(stars: Stars) -> str:
    return ", ".join(_(_STAR_LABELS[star]).lower() for star in stars if stars[star]).capitalize()


def _facts(ui: Canvas, picture: Rect, size: str, grade: int | None) -> None:
    """Paint the size and the grade in words, and the grade again as dots."""
    if grade is None:
        subtitle(ui, picture, size)
        return
    subtitle(ui, picture, f"{size} · {_(DIFFICULTIES[grade])}")
    pill = picture.inset(5).place(8 * len(DIFFICULTIES) + 8, 14, across=0, down=0)
    ui.box(pill, theme.PANEL, 7)
    for dot in range(len(DIFFICULTIES)):
        place = pill.trimmed(left=5, top=4, right=5).cell(dot, len(DIFFICULTIES), 6, gap=2)
        ui.box(place, theme.BRASS if dot <= grade else theme.HOVER, 3)


def _standing(ui: Canvas, foot: Rect, standing: Standing) -> None:
    """Paint the stars, with those of other modes at the right. A puzzle with none says how it stands."""
    y = foot.centre[1]
    if not standing.is_solved:
        best = "" if standing.fewest_left is None else best_of_losses(standing.fewest_left)
        if standing.is_underway:
            _state(ui, foot, "play", best or _("In progress"), theme.CHOSEN)
        elif best:
            _state(ui, foot, "pegs", best, theme.MUTED)
        else:
            _state(ui, foot, "new", _("New"), theme.MUTED)
        return
    end = _stars(ui, foot.x, y, standing.stars)
    if standing.is_underway:
        ui.icon("play", end + 10, y, theme.CHOSEN, 15)
    right = foot.right
    for icon, stars in (("spin", standing.building_stars), ("assemble", standing.assembly_stars)):
        x = right - len(stars) * _STAR_STEP
        if stars and x - 19 > end + 18 * standing.is_underway:
            ui.icon(icon, x - 11, y, theme.MUTED, 16)
            _stars(ui, x, y, stars)
            right = x - 24


def _stars(ui: Canvas, x: float, y: float, stars: Stars) -> float:
    """Paint a row of stars from `x`, and return where it ends."""
    for is_earned in stars.values():
        ui.icon("big star", x + _STAR_STEP / 2, y, theme.BRASS if is_earned else _UNEARNED, 17)
        x += _STAR_STEP
    return x


def _state(ui: Canvas, foot: Rect, icon: str, text: str, colour: Colour) -> None:
    ui.icon(icon, foot.x + 7, foot.centre[1], colour, 15)
    ui.text(text, foot.x + 20, foot.centre[1], theme.SMALL_BOLD, colour)
