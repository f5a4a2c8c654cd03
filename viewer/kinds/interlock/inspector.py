"""The controls for looking inside a puzzle. They change the presenter's `Inspection`, and never the game."""

from collections.abc import Collection
from functools import partial

import numpy as np

from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.voxels import along
from burrwood.models.i18n import _
from burrwood.viewer.kinds.interlock.directions import as_seen
from burrwood.viewer.kinds.interlock.inspection import Cut, Inspection
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.kinds.interlock.see_through_drawing import SeeThrough
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import GAP, HEIGHT, Button

_SPREAD_STEPS = 40  # of the exploded view's slider
_FIRST_SPREAD = 24
_SPREAD_NUDGE = 4
_SLIDER_WIDTH = 500


class Inspector:
    """The commands, buttons and panels of One piece, See through, Grid, Explode and Cut.

    `ensure_selection` selects a piece if none is selected, for the views that need one.
    """

    def __init__(self, context: PlayContext, presenter: PiecePresenter, ensure_selection: Action) -> None:
        self._context = context
        self._presenter = presenter
        self._ensure_selection = ensure_selection
        self._inspection = presenter.drawing.inspection
        self._is_exploded = False  # the view stays on while its slider is at 0

    def commands(self) -> dict[str, Action]:
        """Returns the actions that keys can run, by name."""
        inspection = self._inspection
        commands: dict[str, Action] = {
            "alone": lambda: self._single_out(alone=not inspection.alone, glass=False),
            "glass": lambda: self._single_out(alone=False, glass=not inspection.glass),
            "grid": self._toggle_grid,
            "explode": self._toggle_exploded,
            "cut": self._toggle_cut,
        }
        if inspection.cut or self._is_exploded:
            commands["less"] = partial(self._nudge_slider, -1)
            commands["more"] = partial(self._nudge_slider, 1)
        return commands

    def buttons(self) -> list[Button]:
        """Returns a button for each view, lit while that view is on."""
        commands = self.commands()
        inspection = self._inspection
        views = (
            ("alone", _("One piece"), inspection.alone),
            ("glass", _("See through"), inspection.glass),
            ("grid", _("Grid"), inspection.grid),
            ("explode", _("Explode"), self._is_exploded),
            ("cut", _("Cut"), inspection.cut is not None),
        )
        return [Button(name, label, commands[name], name, is_on) for name, label, is_on in views]

    def build(self, ui: Canvas, area: Rect) -> float:
        """Lays out a panel for each view that is on and has one, from the top. Returns their height."""
        width = min(_SLIDER_WIDTH, area.width)
        panel = Rect(area.centre[0] - width / 2, area.y, width, HEIGHT + 8)
        self._follow_refusal()
        if self._inspection.glass:
            panel = panel._replace(y=self._add_caption(ui, area) + GAP)
        if self._is_exploded:
            track = _slider_panel(ui, panel, _("Explode"), [])
            widgets.slider(ui, "spread", track, self._spread_steps, _SPREAD_STEPS, self._spread_to)
            panel = panel._replace(y=panel.bottom + GAP)
        if cut := self._inspection.cut:
            axes = [self._cut_button(axis, cut) for axis in range(3)]
            # The choice of axis folds away with the Cut button, to keep the screen quiet.
            track = _slider_panel(ui, panel, _("Cut"), axes if ui.named("cut") else [])
            most = len(self._cut_places(cut)) - 1
            widgets.slider(ui, "layer", track, self._layers_cut(cut), most, self._cut_to)
            panel = panel._replace(y=panel.bottom + GAP)
        return panel.y - area.y

    def attend_to(self, piece: int) -> None:
        """Makes a newly selected piece the one that is shown alone."""
        self._inspection.piece = piece
        if self._inspection.alone:
            self._context.reframe()

    def aim(self, pieces: Collection[int]) -> None:
        """Tell the see-through view which pieces would slide together."""
        self._inspection.chosen = frozenset(pieces)

    def leave_alone(self) -> None:
        """Brings the other pieces back, as a move must be shown among them."""
        if self._inspection.alone:
            self._inspection.alone = False
            self._context.reframe()

    def close(self) -> bool:
        """Goes back to the plain view. Returns whether another view was on."""
        was_open = any(button.lit for button in self.buttons())
        vars(self._inspection).update(
            vars(Inspection(self._inspection.piece, chosen=self._inspection.chosen))
        )
        self._is_exploded = False
        self._context.reframe()
        return was_open

    @property
    def _spread_steps(self) -> int:
        return round(self._inspection.spread * _SPREAD_STEPS)

    def _single_out(self, alone: bool, glass: bool) -> None:
        self._inspection.alone = alone
        self._inspection.glass = glass
        # Selecting would clear the refusal, which is what the player wants to see through to.
        if alone or (glass and not isinstance(self._context.obstacle, Blocked)):
            self._ensure_selection()
        self._context.reframe()

    def _follow_refusal(self) -> None:
        """Keep the see-through view in step with the last refusal, and with the camera."""
        inspection = self._inspection
        block = self._context.obstacle
        toward_eye = -self._context.camera.view.basis[2]
        if not inspection.glass or not isinstance(block, Blocked):
            inspection.refusal = None
        elif inspection.refusal and inspection.refusal.block == block:
            inspection.refusal.look_from(toward_eye)
        else:
            inspection.refusal = SeeThrough(block, toward_eye)

    def _add_caption(self, ui: Canvas, area: Rect) -> float:
        """Add one line that says how to use or read the see-through view, and return its bottom."""
        if self._inspection.refusal:
            text = _("The wood edged in orange is what is in the way.")
        else:
            text = _("Try to slide a piece, and see what stops it.")
        width = min(theme.BODY.width(text) + 4 * GAP, area.width)
        panel = Rect(area.centre[0] - width / 2, area.y, width, HEIGHT)
        ui.panel(panel)
        ui.text(theme.BODY.shortened(text, area.width - 2 * GAP), *panel.centre, align=0.5)
        return panel.bottom

    def _toggle_grid(self) -> None:
        self._inspection.grid = not self._inspection.grid

    def _toggle_exploded(self) -> None:
        self._is_exploded = not self._is_exploded
        self._spread_to(_FIRST_SPREAD if self._is_exploded else 0)

    def _spread_to(self, steps: int) -> None:
        self._inspection.spread = max(0, min(1, steps / _SPREAD_STEPS))
        self._context.reframe()

    def _toggle_cut(self) -> None:
        if self._inspection.cut:
            self._inspection.cut = None
        else:
            forward = self._context.camera.view.basis[2]
            self._cut_across(int(np.abs(forward).argmax()))

    def _cut_button(self, axis: int, cut: Cut) -> Button:
        """Return the button that saws across `axis`, named for the face that the player sees it on."""
        seen = as_seen(along(axis, 1), self._context.camera.view).dimension
        label = (_("Side"), _("Front"), _("Top"))[seen]
        return Button(f"cut {'xyz'[axis]}", label, partial(self._cut_across, axis), lit=axis == cut.axis)

    def _cut_across(self, axis: int) -> None:
        """Saws off the half that is nearer to the eye."""
        side = 1 if self._context.camera.view.basis[2, axis] <= 0 else -1
        cut = Cut(axis, 0, side)
        self._inspection.cut = cut
        self._cut_to(len(self._cut_places(cut)) // 2)

    def _cut_places(self, cut: Cut) -> range:
        """Returns where the saw can go, from no cut to the last layer."""
        return self._presenter.cut_places(self._context.motion.goal, cut.axis, cut.side)

    def _layers_cut(self, cut: Cut) -> int:
        places = self._cut_places(cut)
        return max(0, min(len(places) - 1, (places[0] - cut.place) * cut.side))

    def _cut_to(self, layers: int) -> None:
        if cut := self._inspection.cut:
            places = self._cut_places(cut)
            self._inspection.cut = cut._replace(place=places[max(0, min(len(places) - 1, layers))])

    def _nudge_slider(self, way: int) -> None:
        if cut := self._inspection.cut:
            self._cut_to(self._layers_cut(cut) + way)
        else:
            self._spread_to(self._spread_steps + _SPREAD_NUDGE * way)


def _slider_panel(ui: Canvas, panel: Rect, label: str, buttons: list[Button]) -> Rect:
    """Draws a panel with a label at the left and buttons at the right. Returns the room between them."""
    ui.panel(panel)
    left = panel.x + 24 + ui.text(label, panel.x + 14, panel.centre[1], theme.LABEL)
    right = panel.right - 4 - widgets.row_width(buttons)
    widgets.row(ui, buttons, right, panel.y + 4)
    return Rect(left, panel.y + 4, right - 8 - left, HEIGHT)
