"""The dialog that shows a player's own model as voxels, before a puzzle is designed in it."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.engine.interlock.generator.target_shape import FREE_SIDE
from burrwood.engine.interlock.voxels import bounds
from burrwood.models import PuzzleError
from burrwood.models.generation.orders import FIXED, FREE, UP_AXES
from burrwood.models.i18n import N_, _
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.sketches import sketch_turned
from burrwood.viewer.screens.thumbnails import Thumbnails, encode
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import UNTINTED, Action, Canvas, Photo
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import HEIGHT, Button

if TYPE_CHECKING:
    from burrwood.models.generation.own_model import ModelShape

RULES_MEANINGS = {
    FIXED: N_("Each piece slides along one line only."),
    FREE: N_("Pieces slide any way, alone or together, as in the hand. Best for printing."),
}
_PICTURE_SIDE = 400
_TURNS = 36  # pictures in a full circle
_FIRST_TURN = 3


def rules_buttons(chosen: str, choose: Callable[[str], object]) -> list[Button]:
    """Return the two buttons that choose the rules of a new puzzle."""
    titles = {FIXED: _("Fixed axes"), FREE: _("Free moves")}
    return [
        Button(f"rules {rules}", title, partial(choose, rules), lit=rules == chosen)
        for rules, title in titles.items()
    ]


class OwnShape:
    """A player's model at every resolution that works, with their choice of resolution and way up.

    Making one takes a second or so, and belongs off the drawing thread. It raises `PuzzleError`.
    """

    def __init__(self, path: str) -> None:
        from burrwood.models.generation.own_model import Model  # It is slow to load.

        self.path = path
        self.title = plain_text(Path(path).name)
        self._model = Model(Path(path))
        self.up = self._model.usual_up
        self.sides: dict[str, int | None] = {FIXED: None, FREE: None}  # by rules; None is the usual one
        self._shapes = {FREE: self._resolutions(True, self._model.shape(True))}
        with suppress(PuzzleError):
            self._shapes[FIXED] = self._resolutions(False, self._model.shape(False))
        self._stood_up: dict[tuple[str, int | None, str], ModelShape] = {}

    @property
    def rules(self) -> list[str]:
        """The rules under which the model makes a shape at all."""
        return list(self._shapes)

    def sides_under(self, rules: str) -> list[int]:
        """Return the resolutions that can be chosen, in rising order."""
        return [side for side in self._shapes[rules] if side]

    def under(self, rules: str) -> "ModelShape":
        """Return the shape as it is chosen for these rules, or for free moves if they cannot take it."""
        rules = rules if rules in self._shapes else FREE
        key = rules, self.sides[rules], self.up
        if key not in self._stood_up:
            shape = self._shapes[rules][self.sides[rules]]
            self._stood_up[key] = shape._replace(voxels=self._model.stand_up(shape.voxels, self.up))
        return self._stood_up[key]

    def _resolutions(self, free_moves: bool, usual: "ModelShape") -> dict[int | None, "ModelShape"]:
        shapes: dict[int | None, ModelShape] = {None: usual}
        for side in range(1, FREE_SIDE + 1):
            try:
                shapes[side] = self._model.shape(free_moves, side)
            except PuzzleError:
                if side > usual.side:  # It has too many voxels, and so would any finer one.
                    break
        return shapes


class ShapeDialog(Dialog):
    """Shows `own_shape` to be turned, and changes its choices. `on_rules` is told of a change of rules."""

    def __init__(
        self, thumbnails: Thumbnails, own_shape: OwnShape, rules: str, on_rules: Callable[[str], object]
    ) -> None:
        self._thumbnails = thumbnails
        self._own_shape = own_shape
        self._rules = rules if rules in own_shape.rules else FREE
        self._on_rules = on_rules
        self._turn = _FIRST_TURN
        self._grip: float | None = None  # during a drag: the turn less the pointer's place

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the picture at the left and the choices at the right."""
        own = self._own_shape
        shape = own.under(self._rules)
        body = dialog_frame(ui, own.title, 768, _PICTURE_SIDE, close)
        self._picture(ui, Rect(body.x, body.y, _PICTURE_SIDE, _PICTURE_SIDE), shape)
        x = body.x + _PICTURE_SIDE + 24
        width = body.right - x

        ui.text(_("Rules"), x, body.y + 10, theme.LABEL)
        buttons = rules_buttons(self._rules, self._choose_rules)
        if FIXED not in own.rules:
            buttons[0] = buttons[0]._replace(action=None)
        widgets.row(ui, buttons, x, body.y + 26)
        if shape.is_coarse:
            note = _("Much of the form is lost on this small grid. Free moves keep more of it.")
        else:
            note = _(RULES_MEANINGS[self._rules])
        ui.paragraph(
            note, x, body.y + 68, width, theme.SMALL, theme.WARNING if shape.is_coarse else theme.MUTED
        )

        y = body.y + 136
        ui.text(_("Detail"), x, y, theme.LABEL)
        self._detail_slider(ui, Rect(x - 4, y + 14, width + 8, 28), shape.side)
        across, deep, high = bounds(shape.voxels)[1]
        size = _(
            "{width} × {depth} × {height}, {count} voxels",
            width=across,
            depth=deep,
            height=high,
            count=len(shape.voxels),
        )
        ui.text(size, x, y + 54, theme.SMALL, theme.MUTED)

        y += 96
        ui.text(_("Way up"), x, y, theme.LABEL)
        ups = [
            Button(f"up {axis}", f" {axis.upper()} ", partial(setattr, own, "up", axis), lit=axis == own.up)
            for axis in UP_AXES
        ]
        widgets.row(ui, ups, x, y + 16)
        ui.text(_("If it lies on its side, try another."), x, y + 68, theme.SMALL, theme.MUTED)

        use = Button("default", _("Use this shape"), close, "check", primary=True, tip="Enter")
        widgets.row(ui, [use], body.right - use.width, body.bottom - HEIGHT)

    def _picture(self, ui: Canvas, rect: Rect, shape: "ModelShape") -> None:
        key = f"turned shape {hash(shape.voxels)} {self._turn}"
        if not self._thumbnails.has(key):
            picture = sketch_turned(shape.voxels, math.tau * self._turn / _TURNS, theme.BACKDROP[:3])
            self._thumbnails.remember(key, encode(picture))
        ui.content(rect, Photo(key), UNTINTED, 10)
        ui.text(_("Drag to turn it"), rect.centre[0], rect.bottom - 16, theme.SMALL, theme.MUTED, 0.5)
        if ui.input_state.pressed != "model":
            self._grip = None
        ui.control("model", rect, slide=self._drag, nudge=lambda way: self._turn_to(self._turn - way))

    def _detail_slider(self, ui: Canvas, rect: Rect, side: int) -> None:
        sides = self._own_shape.sides_under(self._rules)
        if not sides:
            return

        def choose(place: int) -> None:
            self._own_shape.sides[self._rules] = sides[place]

        nearest = min(range(len(sides)), key=lambda place: abs(sides[place] - side))
        widgets.slider(ui, "detail", rect, nearest, len(sides) - 1, choose)

    def _drag(self, across: float, _down: float) -> None:
        """Turn the shape by two thirds of a circle as the pointer crosses the picture."""
        place = across * _TURNS * 2 / 3
        if self._grip is None:
            self._grip = self._turn + place
        self._turn_to(round(self._grip - place))

    def _turn_to(self, turn: int) -> None:
        self._turn = turn % _TURNS

    def _choose_rules(self, rules: str) -> None:
        self._rules = rules
        self._on_rules(rules)
