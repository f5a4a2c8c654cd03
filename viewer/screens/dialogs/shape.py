"""The dialog that shows a player's own model as voxels, before a puzzle is designed in it."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from burrwood.engine.interlock.generator.target_shape import FREE_SIDE
from burrwood.engine.interlock.voxels import Voxel, bounds
from burrwood.models import PuzzleError
from burrwood.models.generation.left_out import left_out_notice
from burrwood.models.generation.orders import ALL_OBJECTS, FIXED, FREE, TURNING, UP_AXES
from burrwood.models.geometry.sketches import sketch_turned
from burrwood.models.i18n import N_, _
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Bitmap, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Drawn,
    Item,
    Label,
    Padding,
    Row,
    Space,
    button_bar,
    button_row,
    note,
    slider,
)
from burrwood.viewer.ui.widgets import Button

if TYPE_CHECKING:
    from burrwood.models.generation.own_model import ModelShape

RULES_MEANINGS = {
    FIXED: N_("Each piece slides along one line only."),
    FREE: N_("Pieces slide any way, alone or together, as in the hand. Best for printing."),
    TURNING: N_("Some pieces must also turn. Cubes work best."),
}
_PICTURE_SIDE = 400
_TURNS = 36  # pictures in a full circle
_FIRST_TURN = 3
_OBJECT_BUTTONS = 9  # Of more objects, those round the chosen one are offered.


def rules_buttons(chosen: str, choose: Callable[[str], object]) -> list[Button]:
    """Return the buttons that choose the rules of a new puzzle."""
    titles = {FIXED: _("Fixed axes"), FREE: _("Free moves"), TURNING: _("Turning")}
    return [
        Button(f"rules {rules}", title, partial(choose, rules), lit=rules == chosen)
        for rules, title in titles.items()
    ]


class OwnShape:
    """An object of a player's model at every resolution that works, with their choice of one and a way up.

    Making one takes a second or so, and belongs off the drawing thread. It raises `PuzzleError`.
    """

    def __init__(self, path: str, choice: int | str = 1) -> None:
        from burrwood.models.generation.own_model import Model  # It is slow to load.

        self.path = path
        self.title = plain_text(Path(path).name)
        self._model = Model(Path(path), choice)
        self.choice = choice
        self.objects = self._model.objects
        self.left_out = self._model.left_out
        self.up = self._model.usual_up
        self.sides: dict[str, int | None] = dict.fromkeys(RULES_MEANINGS)  # by rules; None is the usual one
        self._shapes = {FREE: self._resolutions(True, self._model.shape(True))}
        with suppress(PuzzleError):
            self._shapes[FIXED] = self._shapes[TURNING] = self._resolutions(False, self._model.shape(False))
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
    """Shows `own_shape` to be turned, and changes its choices.

    `on_rules` is told of a change of rules. `on_object` is told of another object, once this has closed.
    """

    def __init__(
        self,
        own_shape: OwnShape,
        rules: str,
        on_rules: Callable[[str], object],
        on_object: Callable[[int | str], object],
    ) -> None:
        self._own_shape = own_shape
        self._rules = rules if rules in own_shape.rules else FREE
        self._on_rules = on_rules
        self._on_object = on_object
        self._turn = _FIRST_TURN
        self._grip: float | None = None  # during a drag: the turn less the pointer's place

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the picture at the left and the choices at the right."""
        shape = self._own_shape.under(self._rules)
        use = Button("default", _("Use this shape"), close, "check", primary=True, tip="Enter")
        choices = Column(
            self._rules_choice(shape),
            self._detail_choice(shape),
            self._way_up_choice(),
            Space(stretches=True),
            button_bar([use]),
        )
        picture = Drawn(partial(self._picture, shape), _PICTURE_SIDE, _PICTURE_SIDE)
        body = Column(self._object_choice(close), Row(picture, choices, gap=24), gap=10)
        dialog_panel(ui, self._own_shape.title, 768, body, close)

    def _object_choice(self, close: Action) -> Item | None:
        own = self._own_shape
        if len(own.objects) == 1:
            return None

        def choose(choice: int | str) -> None:
            if choice != own.choice:
                close()
                self._on_object(choice)

        def button(choice: int | str, title: str, tip: str) -> Button:
            return Button(
                f"object {choice}", title, partial(choose, choice), lit=choice == own.choice, tip=tip
            )

        middle = own.choice - 1 if isinstance(own.choice, int) else 0
        first = max(0, min(middle - _OBJECT_BUTTONS // 2, len(own.objects) - _OBJECT_BUTTONS))
        offered = enumerate(own.objects[first : first + _OBJECT_BUTTONS], first + 1)
        buttons = [button(number, f" {number} ", description) for number, description in offered]
        joined = _("All the objects are joined where they stand.")
        buttons.append(button(ALL_OBJECTS, _("All together"), joined))
        notice = note(left_out_notice(own.left_out), theme.WARNING) if own.left_out else note(joined)
        return Column(Row(Label(_("Object"), theme.LABEL), button_row(buttons), gap=12), notice, gap=6)

    def _rules_choice(self, shape: "ModelShape") -> Item:
        buttons = rules_buttons(self._rules, self._choose_rules)
        buttons = [
            button if rules in self._own_shape.rules else button._replace(action=None)
            for rules, button in zip(RULES_MEANINGS, buttons, strict=True)
        ]
        if shape.is_coarse:
            text = _("Much of the form is lost on this small grid. Free moves keep more of it.")
            meaning = note(text, theme.WARNING)
        else:
            meaning = note(_(RULES_MEANINGS[self._rules]))
        return Box(Column(Label(_("Rules"), theme.LABEL), button_row(buttons), meaning, gap=6), height=126)

    def _detail_choice(self, shape: "ModelShape") -> Item:
        across, deep, high = bounds(shape.voxels)[1]
        size = _(
            "{width} × {depth} × {height}, {count} voxels",
            width=across,
            depth=deep,
            height=high,
            count=len(shape.voxels),
        )
        track = Box(self._detail_slider(shape.side), height=31, padding=Padding(left=-4, right=-4, bottom=3))
        heading = Label(_("Detail"), theme.LABEL)
        return Box(Column(heading, Space(4), track, Label(size, theme.SMALL, theme.MUTED)), height=96)

    def _way_up_choice(self) -> Item:
        own = self._own_shape
        ups = [
            Button(f"up {axis}", f" {axis.upper()} ", partial(setattr, own, "up", axis), lit=axis == own.up)
            for axis in UP_AXES
        ]
        advice = Label(_("If it lies on its side, try another."), theme.SMALL, theme.MUTED, height=20)
        return Column(Label(_("Way up"), theme.LABEL), button_row(ups), advice, gap=6)

    def _picture(self, shape: "ModelShape", ui: Canvas, rect: Rect) -> None:
        ui.image(rect, _turned(shape.voxels, self._turn), 10)
        ui.text(_("Drag to turn it"), rect.centre[0], rect.bottom - 16, theme.SMALL, theme.MUTED, 0.5)
        if ui.input_state.pressed != "model":
            self._grip = None
        ui.control("model", rect, slide=self._drag, nudge=lambda way: self._turn_to(self._turn - way))

    def _detail_slider(self, side: int) -> Item | None:
        sides = self._own_shape.sides_under(self._rules)
        if not sides:
            return None

        def choose(place: int) -> None:
            self._own_shape.sides[self._rules] = sides[place]

        nearest = min(range(len(sides)), key=lambda place: abs(sides[place] - side))
        return slider("detail", nearest, len(sides) - 1, choose)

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


@lru_cache(maxsize=_TURNS)
def _turned(voxels: frozenset[Voxel], turn: int) -> Bitmap:
    return Bitmap(sketch_turned(voxels, math.tau * turn / _TURNS, theme.BACKDROP[:3]))
