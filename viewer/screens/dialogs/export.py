"""The dialog that exports the puzzle on the table. It always takes a new name, so it replaces nothing."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
import platformdirs

from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.api.exporting import Exporter, Prepared, prepare_test_print
from burrwood.models.formats.record import Format, KitWriter, PuzzleWriter
from burrwood.models.i18n import N_, _, _n
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.sizes import Bed, Sizes, TooBig, millimetres, parse_bed
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import HEIGHT, Button, Message

if TYPE_CHECKING:  # It loads trimesh, which a game starts without.
    from burrwood.viewer.screens.dialogs.export_preview import PlatePictures

# Each bed as it is stored in the settings, with printers that have it. The empty one has no limit.
_BEDS = {
    "180x180": "Prusa Mini, Bambu Lab A1 mini",
    "220x220": "Creality Ender-3, K1",
    "250x210": "Prusa MK3, MK4",
    "256x256": "Bambu Lab A1, P1, X1",
    "300x300": "Creality CR-10, K1 Max",
    "360x360": "Prusa XL",
    "": "",
}
_PAPERS = {"a4": "A4", "letter": N_("Letter")}
_VOXELS = range(4, 31)
_CLEARANCES = [step / 20 for step in range(13)]

_LABELS = 138  # the width of their column
_VALUES = 108  # the width of the text before a slider
_PREVIEW_WIDTH = 276
_OPTION_ROWS = 4
_OPTIONS_TOP = 70
_NOTICE_HEIGHT = 50
_REPORT_HEIGHT = 84
_SLIDER_HEIGHT = 24


@dataclass
class ExportChoices:
    """What the player has chosen, which lasts from one puzzle to the next. The bed is in the settings."""

    form: str = "3mf"
    voxel: float = Sizes.voxel
    clearance: float = Sizes.clearance
    joints: bool = True
    numbers: bool = True
    paper: str = "a4"


def export_folder(host: Host) -> Path:
    """Return the folder for the files that the window writes for the player."""
    # A slicer's file dialog finds Documents, but not the hidden folder that saves are in.
    if os.environ.get("BURRWOOD_HOME"):
        return host.profile.data_dir.path / "exports"
    return platformdirs.user_documents_path() / "Burrwood"


class ExportDialog(Dialog):
    """Offers the formats and their options, and previews the plates of a print."""

    def __init__(self, host: Host, puzzle: Puzzle, choices: ExportChoices) -> None:
        self._host = host
        self._title = _("Export {name}", name=catalogue.title(puzzle))
        self._choices = choices
        self._exporter = Exporter(puzzle)
        self._forms = {each.name: each for each in self._exporter.formats()}
        if choices.form not in self._forms:
            choices.form = next(iter(self._forms))
        self._folder = export_folder(host)
        self._written: Path | None = None
        self._news = Message(
            _("Files go in this folder, and never replace one that is there."), theme.MUTED, "folder"
        )
        self._preview: PlatePictures | PuzzleError | None = None
        self._previewed: ExportOptions | None = None
        self._hand_notice: str | None = None
        self._queue = host.jobs.queue(self)
        self._update_preview()
        self._queue.start(
            self._exporter.hand_level, lambda answer: setattr(self, "_hand_notice", answer.notice)
        )

    @property
    def _form(self) -> Format:
        return self._forms[self._choices.form]

    @property
    def _writer(self) -> KitWriter | PuzzleWriter:
        assert self._form.writer
        return self._form.writer

    def advance(self, seconds: float) -> None:
        """Start on another preview if the choices have changed, once the last one is done."""
        if not self._queue.is_busy:
            self._update_preview()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the formats, the options of the chosen one, the last result and the buttons."""
        body = dialog_frame(ui, self._title, 800, 530, close)
        place = _row(ui, body, _("Format"), _(self._writer.purpose), HEIGHT)
        labels = {name: each.writer.label for name, each in self._forms.items() if each.writer}
        widgets.row(ui, self._one_of("form", "format", labels), place.x, place.y)

        report = Rect(body.x, body.bottom - HEIGHT - 10 - _REPORT_HEIGHT, body.width, _REPORT_HEIGHT)
        top = body.y + _OPTIONS_TOP
        options = Rect(body.x, top, body.width, report.y - _NOTICE_HEIGHT - top)
        if isinstance(self._writer, KitWriter):
            self._build_preview(ui, options._replace(x=options.right - _PREVIEW_WIDTH, width=_PREVIEW_WIDTH))
            options = options._replace(width=options.width - _PREVIEW_WIDTH - 16)
        self._build_options(ui, options)
        if self._hand_notice:
            ui.icon("info", body.x + 10, options.bottom + 22, theme.BRASS, 18)
            ui.paragraph(self._hand_notice, body.x + 28, options.bottom + 8, body.width - 28, theme.SMALL)
        self._build_report(ui, report)
        self._build_buttons(ui, body)

    def _options(self) -> ExportOptions:
        choices = self._choices
        sizes = Sizes(choices.voxel, choices.clearance)
        if isinstance(self._writer, KitWriter):
            return ExportOptions(sizes, choices.joints, choices.numbers, self._bed())
        return ExportOptions(sizes, paper=choices.paper)

    def _bed(self) -> Bed | None:
        """Return the bed in the settings. It need not be one that we offer. An unreadable one is none."""
        try:
            return parse_bed(self._host.profile.settings.printer_bed)
        except PuzzleError:
            return None

    def _one_of(self, choice: str, prefix: str, labels: dict[str, str]) -> list[Button]:
        """Return a button for each value of one of the choices."""
        chosen = getattr(self._choices, choice)
        return [
            Button(
                f"{prefix} {value}",
                label,
                partial(setattr, self._choices, choice, value),
                lit=value == chosen,
            )
            for value, label in labels.items()
        ]

    def _build_options(self, ui: Canvas, area: Rect) -> None:
        writer = self._writer
        rows = (area._replace(y=area.y + index * area.height / _OPTION_ROWS) for index in range(_OPTION_ROWS))
        if isinstance(writer, PuzzleWriter) and not writer.shows_solution:
            return
        size = self._exporter.finished_size(self._choices.voxel)
        self._slider(ui, _row(ui, next(rows), _("Voxel size"), size), "voxel", _VOXELS)
        meaning = _("Too little jams, and too much rattles.")
        self._slider(ui, _row(ui, next(rows), _("Clearance"), meaning), "clearance", _CLEARANCES)
        if isinstance(writer, PuzzleWriter) and writer.has_pages:
            place = _row(ui, next(rows), _("Paper"), "", HEIGHT)
            labels = {paper: _(label) for paper, label in _PAPERS.items()}
            widgets.row(ui, self._one_of("paper", "paper", labels), place.x, place.y)
        if isinstance(writer, KitWriter):
            self._build_bed(ui, next(rows))
            if self._exporter.is_interlocking:
                self._build_switches(ui, next(rows))

    def _slider(self, ui: Canvas, rect: Rect, choice: str, values: Sequence[float]) -> None:
        value = getattr(self._choices, choice)
        ui.text(millimetres(value), rect.x, rect.centre[1], theme.LABEL, theme.BRASS)
        track = rect._replace(x=rect.x + _VALUES, width=rect.width - _VALUES)
        widgets.slider(
            ui,
            choice,
            track,
            values.index(value),
            len(values) - 1,
            lambda index: setattr(self._choices, choice, values[index]),
        )

    def _build_bed(self, ui: Canvas, area: Rect) -> None:
        bed = self._bed()
        stored = str(bed or "")
        place = _row(
            ui, area, _("Printer bed"), _BEDS.get(stored, "") if bed else _("Every part on one plate.")
        )
        size = millimetres(bed.width, bed.depth) if bed else _("No limit")
        ui.text(size, place.x, place.centre[1], theme.LABEL, theme.BRASS)
        beds = list(_BEDS) if stored in _BEDS else [stored, *_BEDS]

        def choose(index: int) -> None:
            if beds[index] != stored:
                self._host.profile.change(printer_bed=beds[index])

        track = place._replace(x=place.x + _VALUES, width=place.width - _VALUES)
        widgets.slider(ui, "bed", track, beds.index(stored), len(beds) - 1, choose)

    def _build_switches(self, ui: Canvas, area: Rect) -> None:
        choices = self._choices
        meaning = _("No part needs supports.") if choices.joints else _("Whole pieces may need supports.")
        place = _row(ui, area, _("Pieces"), meaning, HEIGHT)
        switches = [
            (
                "joints",
                _("Joints"),
                _("Cuts each piece that overhangs into parts that lie flat and plug together."),
            ),
            ("numbers", _("Numbers"), _("Sinks each piece's number into a face that ends up hidden.")),
        ]
        buttons = []
        for choice, label, tip in switches:
            is_on = getattr(choices, choice)
            toggle = partial(setattr, choices, choice, not is_on)
            buttons.append(Button(choice, label, toggle, "check" if is_on else "close", lit=is_on, tip=tip))
        widgets.row(ui, buttons, place.x, place.y)

    def _is_preview_stale(self) -> bool:
        return isinstance(self._writer, KitWriter) and self._options() != self._previewed

    def _update_preview(self) -> None:
        """Start to work out the plates off the drawing thread. The last preview stays until that is done."""
        from burrwood.viewer.screens.dialogs.export_preview import picture_plates

        if not self._is_preview_stale():
            return
        options = self._previewed = self._options()

        def work(budget: Budget) -> "PlatePictures | PuzzleError":
            try:
                return picture_plates(
                    self._exporter.plates(options, budget), options.bed, options.sizes.voxel
                )
            except PuzzleError as error:
                return error

        self._queue.start(work, partial(setattr, self, "_preview"))

    def _build_preview(self, ui: Canvas, area: Rect) -> None:
        from burrwood.viewer.screens.dialogs.export_preview import draw_plates

        ui.box(area, theme.PRESSED)
        preview = self._preview
        inner = area.inset(10)
        if preview is None:
            ui.text(_("Shaping the parts."), *area.centre, colour=theme.MUTED, align=0.5)
        elif isinstance(preview, PuzzleError):
            text = str(preview)
            text = text[0].upper() + text[1:]
            bottom = ui.paragraph(text, inner.x + 6, inner.y + 6, inner.width - 12, colour=theme.WARNING)
            if isinstance(preview, TooBig) and (voxel := math.floor(preview.voxel)) in _VOXELS:
                shrink = partial(setattr, self._choices, "voxel", voxel)
                button = Button("fit", _("Use {size}", size=millimetres(voxel)), shrink)
                widgets.row(ui, [button], inner.x + 6, bottom + 12)
        else:
            draw_plates(ui, inner._replace(height=inner.height - 20), preview)
            parts = _n("{count} part", "{count} parts", preview.part_count)
            caption = _n(
                "{parts} on {count} plate", "{parts} on {count} plates", preview.plate_count, parts=parts
            )
            ui.text(caption, area.centre[0], area.bottom - 15, theme.SMALL, theme.MUTED, align=0.5)

    def _build_report(self, ui: Canvas, rect: Rect) -> None:
        ui.box(rect, theme.PRESSED)
        x = rect.x + 44
        room = rect.width - 58
        ui.icon(self._news.icon, rect.x + 23, rect.y + 19, self._news.colour)
        # The end of a path matters most, so it is shortened from its start.
        path = plain_text(str(self._written or self._folder))
        ui.text(theme.LABEL.shortened(path[::-1], room - 8)[::-1], x, rect.y + 19, theme.LABEL)
        news = theme.SMALL.shortened(self._news.text[:500], 2.7 * room)
        ui.paragraph(news, x, rect.y + 29, room, theme.SMALL, self._news.colour)

    def _build_buttons(self, ui: Canvas, body: Rect) -> None:
        y = body.bottom - HEIGHT
        if isinstance(self._writer, KitWriter):
            tip = _("A small print that finds the right clearance for your printer.")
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

    def _export(self) -> None:
        self._write(partial(self._exporter.prepare, self._form, self._options()))

    def _export_test(self) -> None:
        form, options = self._form, self._options()
        self._write(lambda _budget: prepare_test_print(form, options))

    def _write(self, prepare: Callable[[Budget], Prepared]) -> None:
        """Prepare an export behind a dialog that can cancel it, and then write it."""

        def store(prepared: Prepared) -> None:
            result = prepared.write_new(self._folder)
            notes = [note for note in result.notes if note != self._hand_notice]
            text = " ".join([_("Exported."), *result.warnings, *notes])
            self._written = Path(result.file)
            if result.warnings:
                self._news = Message(text, theme.WARNING, "info")
            else:
                self._news = Message(text, theme.BRASS, "check")

        def failed(error: PuzzleError) -> None:
            self._written = None
            text = _("Nothing was exported") + f": {plain_text(str(error))}"
            self._news = Message(text, theme.WARNING, "blocked")

        solves = isinstance(self._writer, PuzzleWriter) and self._writer.shows_solution
        text = _("Finding the solution and shaping the parts.") if solves else _("Shaping the parts.")
        Waiting(self._host, _("Exporting"), lambda _budget: Status(text)).begin(prepare, store, failed)

    def _copy_path(self) -> None:
        self._host.copy(str(self._written))
        self._news = Message(_("The path is copied."), theme.BRASS, "check")

    def _open_folder(self) -> None:
        if click.launch(str(self._folder.absolute())):
            self._news = Message(_("No file manager could be started."), theme.WARNING, "info")


def _row(ui: Canvas, area: Rect, label: str, meaning: str, height: float = _SLIDER_HEIGHT) -> Rect:
    """Write a label and a line of explanation at the top of `area`. Return the place for their control."""
    place = Rect(area.x + _LABELS, area.y, area.width - _LABELS, height)
    ui.text(label, area.x, place.centre[1], theme.LABEL)
    ui.text(meaning, place.x, place.bottom + 11, theme.SMALL, theme.MUTED)
    return place
