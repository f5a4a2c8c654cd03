"""The controls for looking inside a puzzle. They change the stage's `Inspection`, and never the game."""

from functools import partial

import numpy as np

from burrwood.models.i18n import _
from burrwood.viewer.kinds.interlock.presenter import Inspection, PiecePresenter
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import GAP, HEIGHT, Button

_SPREAD_STEPS = 40


class Inspector:
    def __init__(self, context: PlayContext, presenter: PiecePresenter, ensure_selection: Action) -> None:
        self._context, self._presenter, self._ensure_selection = context, presenter, ensure_selection
        self._look = presenter.inspection
        self._exploding = False

    def commands(self) -> dict[str, Action]:
        commands: dict[str, Action] = {
            "alone": lambda: self._single_out(alone=not self._look.alone, glass=False),
            "glass": lambda: self._single_out(alone=False, glass=not self._look.glass),
            "grid": lambda: setattr(self._look, "grid", not self._look.grid),
            "explode": self._toggle_exploded,
            "cut": self._toggle_cut,
        }
        if self._look.cut or self._exploding:
            commands |= {"less": lambda: self._nudge(-1), "more": lambda: self._nudge(1)}
        return commands

    def buttons(self) -> list[Button]:
        run, look = self.commands(), self._look
        return [
            Button(name, label, run[name], name, lit)
            for name, label, lit in (
                ("alone", _("One piece"), look.alone),
                ("glass", _("See through"), look.glass),
                ("grid", _("Grid"), look.grid),
                ("explode", _("Explode"), self._exploding),
                ("cut", _("Cut"), look.cut is not None),
            )
        ]

    def build(self, ui: Canvas, area: Rect) -> float:
        """A slider for the exploded view and one for the cut, while each is on. Returns their height."""
        width = min(440, area.width)
        panel = Rect(area.centre[0] - width / 2, area.y, width, HEIGHT + 8)
        if self._exploding:
            track = _strip(ui, panel, _("Explode"), [])
            widgets.slider(ui, "spread", track, self._spread_steps, _SPREAD_STEPS, self._spread_to)
            panel = panel._replace(y=panel.bottom + GAP)
        if cut := self._look.cut:
            axes = [
                Button(f"cut {name}", name, partial(self._cut_across, dimension), lit=dimension == cut[0])
                for dimension, name in enumerate("xyz")
            ]
            widgets.slider(ui, "layer", _strip(ui, panel, _("Cut"), axes), *self._layers_cut(), self._cut_to)
            panel = panel._replace(y=panel.bottom + GAP)
        return panel.y - area.y

    def attend_to(self, piece: int) -> None:
        self._look.piece = piece
        if self._look.alone:
            self._context.reframe()

    def leave_alone(self) -> None:
        """A move is shown among the other pieces."""
        if self._look.alone:
            self._look.alone = False
            self._context.reframe()

    def close(self) -> bool:
        """Back to the plain view. Returns whether it was in another."""
        plain = Inspection(self._look.piece)
        was_open = self._look != plain or self._exploding
        vars(self._look).update(vars(plain))
        self._exploding = False
        self._context.reframe()
        return was_open

    @property
    def _spread_steps(self) -> int:
        return round(self._look.spread * _SPREAD_STEPS)

    def _single_out(self, alone: bool, glass: bool) -> None:
        self._look.alone, self._look.glass = alone, glass
        if alone or glass:
            self._ensure_selection()
        self._context.reframe()

    def _toggle_exploded(self) -> None:
        self._exploding = not self._exploding
        self._spread_to(_SPREAD_STEPS * 6 // 10 * self._exploding)

    def _spread_to(self, steps: int) -> None:
        self._look.spread = max(0, min(1, steps / _SPREAD_STEPS))
        self._context.reframe()

    def _toggle_cut(self) -> None:
        if self._look.cut:
            self._look.cut = None
        else:
            self._cut_across(int(np.abs(self._context.camera.view.basis[2]).argmax()))

    def _cut_across(self, dimension: int) -> None:
        """Saw off the half that is nearer to the eye."""
        side = 1 if self._context.camera.view.basis[2, dimension] <= 0 else -1
        self._look.cut = dimension, 0, side
        self._cut_to(len(self._places()) // 2)

    def _places(self) -> range:
        """Where the saw can go, from no cut to the last layer."""
        assert self._look.cut
        dimension, _place, side = self._look.cut
        return self._presenter.cut_places(self._context.motion.goal, dimension, side)

    def _layers_cut(self) -> tuple[int, int]:
        assert self._look.cut
        places, (_dimension, place, side) = self._places(), self._look.cut
        return max(0, min(len(places) - 1, (places[0] - place) * side)), len(places) - 1

    def _cut_to(self, layers: int) -> None:
        assert self._look.cut
        places, (dimension, _place, side) = self._places(), self._look.cut
        self._look.cut = dimension, places[max(0, min(len(places) - 1, layers))], side

    def _nudge(self, way: int) -> None:
        if self._look.cut:
            self._cut_to(self._layers_cut()[0] + way)
        else:
            self._spread_to(self._spread_steps + 4 * way)


def _strip(ui: Canvas, panel: Rect, label: str, buttons: list[Button]) -> Rect:
    """A panel with a label and buttons. Returns the room between them."""
    ui.panel(panel)
    left = panel.x + 24 + ui.text(label, panel.x + 14, panel.centre[1], theme.LABEL)
    right = panel.right - 4 - widgets.row_width(buttons)
    widgets.row(ui, buttons, right, panel.y + 4)
    return Rect(left, panel.y + 4, right - 8 - left, HEIGHT)
