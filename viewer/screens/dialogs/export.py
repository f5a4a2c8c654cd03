"""The sheet that exports the puzzle on the table. It always takes a new name, so it replaces nothing."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
import platformdirs

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Voxel, bounds, minus
from burrwood.engine.pegs.rules import PegSolitaire
from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.i18n import N_, _
from burrwood.models.printing import files
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.general import sheet
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog
from burrwood.viewer.ui.widgets import HEIGHT, Button, Message

if TYPE_CHECKING:
    from burrwood.viewer.exporting import Export

_FORMATS = {
    "3mf": ("3MF", N_("For a 3D printer: every part in one file, coloured, flat and apart.")),
    files.STL_FOLDER: ("STL", N_("For a 3D printer: a folder with a file for each part.")),
    "glb": ("GLB", N_("For a 3D viewer: the whole puzzle, with its solution as an animation.")),
    "xmpuzzle": ("BurrTools", N_("For BurrTools: the pieces and the shape that they make.")),
    "toml": ("Burrwood", N_("For a friend with Burrwood: a small text file to drop on the window.")),
}
_VOXELS = range(4, 31)
_CLEARANCES = [step / 20 for step in range(13)]
_LABELS = 150  # the width of their column
_ROW = 76


@dataclass
class ExportChoices:
    """They last from one puzzle to the next."""

    form: str = "3mf"
    voxel: float = Sizes.voxel
    clearance: float = Sizes.clearance


class ExportDialog(Dialog):
    def __init__(self, host: Host, puzzle: Puzzle, choices: ExportChoices) -> None:
        self._host, self._puzzle, self._choices = host, puzzle, choices
        self._forms = [form for form in _FORMATS if form != "xmpuzzle" or puzzle.kind != "peg"]
        if choices.form not in self._forms:
            choices.form = self._forms[0]
        # A slicer's file dialog finds Documents, but not the hidden folder that saves are in.
        is_moved = os.environ.get("BURRWOOD_HOME")
        self._folder = (
            host.profile.data_dir.path / "exports"
            if is_moved
            else platformdirs.user_documents_path() / "Burrwood"
        )
        self._written: Path | None = None
        self._news = Message(
            _("Files go in this folder, and never replace one that is there."), theme.MUTED, "folder"
        )

    def build(self, ui: Canvas, close: Action) -> None:
        choices, title = self._choices, _("Export {name}", name=catalogue.title(self._puzzle))
        body = sheet(ui, title, 720, 3 * _ROW + 124 + HEIGHT, close)
        forms = [
            Button(
                f"format {form}",
                _FORMATS[form][0],
                partial(setattr, choices, "form", form),
                lit=form == choices.form,
            )
            for form in self._forms
        ]
        place = _row(ui, body, 0, _("Format"), _(_FORMATS[choices.form][1]))
        widgets.row(ui, forms, place.x, place.y)
        if choices.form in (*files.FOR_PRINTER, "glb"):
            self._slider(ui, _row(ui, body, 1, _("Voxel size"), self._scale()), "voxel", list(_VOXELS))
            meaning = _("The gap between faces that slide. Too little jams, and too much rattles.")
            self._slider(ui, _row(ui, body, 2, _("Clearance"), meaning), "clearance", _CLEARANCES)
        self._report(ui, Rect(body.x, body.y + 3 * _ROW, body.width, 110))

        y, tip = body.bottom - HEIGHT, _("A small print that finds the right clearance for your printer.")
        if choices.form in files.FOR_PRINTER:
            widgets.row(
                ui, [Button("test print", _("Test print"), self._export_test, "grid", tip=tip)], body.x, y
            )
        buttons = [
            Button("copy path", _("Copy the path"), self._copy_path if self._written else None, "copy"),
            Button(
                "open folder", _("Open the folder"), self._open_folder if self._written else None, "folder"
            ),
            Button("default", _("Export"), self._export, "export", primary=True, tip="Enter"),
        ]
        widgets.row(ui, buttons, body.right - widgets.row_width(buttons), y)

    def _scale(self) -> str:
        voxel, rules = self._choices.voxel, self._puzzle.rules
        if isinstance(rules, PegSolitaire):
            from burrwood.models.geometry.pegs import PITCH, BoardPlan

            pitch, width = PITCH * voxel, math.ceil(2 * BoardPlan(rules.holes).radius * voxel)
            return _(
                "The holes will be {pitch} apart, on a board {width} across.",
                pitch=_mm(pitch),
                width=_mm(width),
            )
        size = " × ".join(f"{side * voxel:g}" for side in self._sides)
        return _("The side of one unit cube. The whole puzzle will be {size} mm.", size=size)

    @cached_property
    def _sides(self) -> Voxel:
        rules = self._puzzle.rules
        assert isinstance(rules, FixedAxes | FreeMoves)
        low, high = bounds(voxel for shape in rules.shapes for voxel in shape)
        return minus(high, low)

    def _slider(self, ui: Canvas, rect: Rect, name: str, values: list[float]) -> None:
        value = getattr(self._choices, name)
        ui.text(_mm(value), rect.x, rect.centre[1], theme.LABEL, theme.BRASS)
        track = rect._replace(x=rect.x + 70, width=rect.width - 70)
        widgets.slider(
            ui,
            name,
            track,
            values.index(value),
            len(values) - 1,
            lambda index: setattr(self._choices, name, values[index]),
        )

    def _report(self, ui: Canvas, rect: Rect) -> None:
        ui.plate(rect, theme.PRESSED)
        x, room = rect.x + 44, rect.width - 58
        ui.icon(self._news.icon, rect.x + 23, rect.y + 22, self._news.colour)
        path = plain_text(str(self._written or self._folder))
        ui.text(
            theme.LABEL.shortened(path[::-1], room - 8)[::-1], x, rect.y + 22, theme.LABEL
        )  # its end matters most
        ui.paragraph(
            theme.BODY.shortened(self._news.text[:400], 2.7 * room),
            x,
            rect.y + 36,
            room,
            colour=self._news.colour,
        )

    def _export(self) -> None:
        from burrwood.viewer.exporting import export

        form, sizes = self._choices.form, Sizes(self._choices.voxel, self._choices.clearance)
        self._write(catalogue.title(self._puzzle), partial(export, self._puzzle, form, sizes))

    def _export_test(self) -> None:
        from burrwood.viewer.exporting import export_test_print

        form = self._choices.form
        self._write(_("Clearance test"), lambda _budget: export_test_print(form))

    def _write(self, title: str, make: Callable[[Budget], "Export"]) -> None:
        form = self._choices.form

        def store(made: "Export") -> None:
            files.make_folder(self._folder)
            path = files.unused_path(self._folder, title, form)
            files.write(path, made.contents, force=False)
            text = " ".join([_("Exported."), *made.warnings, *made.notes])
            self._written = path
            self._news = (
                Message(text, theme.WARNING, "info") if made.warnings else Message(text, theme.BRASS, "check")
            )

        def failed(error: PuzzleError) -> None:
            self._written = None
            self._news = Message(
                _("Nothing was exported") + f": {plain_text(str(error))}", theme.WARNING, "blocked"
            )

        text = _("Finding the solution and shaping the parts.") if form == "glb" else _("Shaping the parts.")
        Waiting(self._host, _("Exporting"), lambda _budget: Status(text)).begin(make, store, failed)

    def _copy_path(self) -> None:
        self._host.copy(str(self._written))
        self._news = Message(_("The path is copied."), theme.BRASS, "check")

    def _open_folder(self) -> None:
        if click.launch(str(self._folder.absolute())):
            self._news = Message(_("No file manager could be started."), theme.WARNING, "info")


def _row(ui: Canvas, body: Rect, index: int, label: str, meaning: str) -> Rect:
    """Returns the place for its control."""
    place = Rect(body.x + _LABELS, body.y + index * _ROW, body.width - _LABELS, HEIGHT)
    ui.text(label, body.x, place.centre[1], theme.LABEL)
    ui.text(meaning, place.x, place.bottom + 16, theme.SMALL, theme.MUTED)
    return place


def _mm(length: float) -> str:
    whole, _point, part = f"{length:g}".partition(".")
    return _("{whole}.{part} mm", whole=whole, part=part) if part else f"{whole} mm"
