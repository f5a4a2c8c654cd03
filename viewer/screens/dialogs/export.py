"""The dialog that exports the puzzle on the table. It always takes a new name, so it replaces nothing."""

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
from burrwood.models.formats.record import Format, KitWriter, PuzzleWriter
from burrwood.models.i18n import N_, _, _n
from burrwood.models.printing.kinds.printable import Locked
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.sizes import INCH, Bed, Sizes, TooBig, millimetres, parse_bed
from burrwood.models.problems.ids import parse_id
from burrwood.models.text import plain_text
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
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
    Text,
    button_bar,
    button_row,
    form_row,
    icon,
    note,
    path_label,
    slider,
)
from burrwood.viewer.ui.widgets import Button, Message

if TYPE_CHECKING:  # A game starts without these.
    from burrwood.models.api.exporting import Prepared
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
_INCH_VOXELS = [step * INCH / 16 for step in range(3, 21)]
_INCH_CLEARANCES = [step * INCH / 500 for step in range(13)]

_LABELS = 138  # the width of their column
_VALUES = 108  # the width of the text before a slider
_SLIDER_HEIGHT = 24
_OPTION_ROWS = 4  # Each format spaces its options as if it had this many.
_LONGEST_NEWS = 1870  # In points. This fills nearly three lines.


@dataclass
class ExportChoices:
    """What the player has chosen, which lasts from one puzzle to the next. The bed is in the settings."""

    form: str = "3mf"
    voxel: float = Sizes.voxel
    clearance: float = Sizes.clearance
    joints: bool = True
    numbers: bool = True
    paper: str = "a4"
    in_inches: bool = False

    @property
    def sizes(self) -> Sizes:
        """The two measures, and their unit."""
        return Sizes(self.voxel, self.clearance, self.in_inches)

    @property
    def offered(self) -> dict[str, Sequence[float]]:
        """The values of each measure that are round in the chosen unit."""
        if self.in_inches:
            return {"voxel": _INCH_VOXELS, "clearance": _INCH_CLEARANCES}
        return {"voxel": _VOXELS, "clearance": _CLEARANCES}

    def change_unit(self) -> None:
        """Go from millimetres to inches or back, with the nearest measures that are offered."""
        self.in_inches = not self.in_inches
        self.voxel = min(self.offered["voxel"], key=lambda value: abs(value - self.voxel))
        self.clearance = min(self.offered["clearance"], key=lambda value: abs(value - self.clearance))


def export_folder(host: Host) -> Path:
    """Return the folder for the files that the window writes for the player."""
    # A slicer's file dialog finds Documents, but not the hidden folder that saves are in.
    if os.environ.get("BURRWOOD_HOME"):
        return host.profile.data_dir.path / "exports"
    return platformdirs.user_documents_path() / "Burrwood"


class ExportDialog(Dialog):
    """Offers the formats and their options, and previews the plates of a print."""

    def __init__(self, host: Host, puzzle: Puzzle, choices: ExportChoices) -> None:
        from burrwood.models.api.exporting import Exporter

        self._host = host
        self._title = _("Export {name}", name=catalogue.title(puzzle))
        self._choices = choices
        self._exporter = Exporter(puzzle, is_whole=not parse_id(puzzle.id).solution)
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
        self._notice_text: str | None = None
        self._allows_locked = False  # This is asked again for each puzzle.
        self._suits_wood = self._has_wood = self._exporter.suits_wood()
        self._queue = host.jobs.queue(self)
        self._update_preview()
        self._queue.start(self._exporter.notice, partial(setattr, self, "_notice_text"))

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
        labels = {name: each.writer.label for name, each in self._forms.items() if each.writer}
        formats = button_row(self._one_of("form", "format", labels))
        rows = self._option_rows()
        rows += [Space()] * (_OPTION_ROWS - len(rows))
        options = Column(*(Box(row, height=0, stretches=True) for row in rows))
        preview = None
        if isinstance(self._writer, KitWriter):
            preview = Box(self._preview_panel(), width=276, height=0, colour=theme.PRESSED)
        body = Column(
            form_row(_("Format"), formats, _LABELS, _(self._writer.purpose)),
            Space(12),
            Row(options, preview, gap=16),
            Box(self._notice(), height=50, padding=Padding(left=1, top=8)),
            self._report(),
            Space(10),
            self._buttons(),
        )
        dialog_panel(ui, self._title, 800, body, close, 530)

    def _options(self) -> ExportOptions:
        choices = self._choices
        sizes = choices.sizes
        if isinstance(self._writer, KitWriter):
            return ExportOptions(
                sizes, choices.joints, choices.numbers, self._bed(), allow_locked=self._allows_locked
            )
        return ExportOptions(sizes, paper=choices.paper, wood=self._has_wood)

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

    def _option_rows(self) -> list[Item]:
        writer = self._writer
        if isinstance(writer, PuzzleWriter) and not writer.shows_solution:
            return []
        size = self._exporter.finished_size(self._choices.sizes)
        advice = _("Too little jams, and too much rattles.")
        unit, tip = (
            ("mm", _("Measure in millimetres."))
            if self._choices.in_inches
            else (_("in"), _("Measure in inches."))
        )
        button = button_row([Button("unit", unit, self._choices.change_unit, tip=tip)])
        change_unit = Box(button, height=_SLIDER_HEIGHT)
        rows = [
            form_row(_("Voxel size"), Row(self._length_slider("voxel"), change_unit, gap=8), _LABELS, size),
            form_row(_("Clearance"), self._length_slider("clearance"), _LABELS, advice),
        ]
        if isinstance(writer, PuzzleWriter) and writer.has_pages:
            labels = {paper: _(label) for paper, label in _PAPERS.items()}
            rows.append(form_row(_("Paper"), button_row(self._one_of("paper", "paper", labels)), _LABELS, ""))
            rows.append(self._wood_row())
        if isinstance(writer, KitWriter):
            rows.append(self._bed_row())
            if self._exporter.is_interlocking:
                rows.append(self._switches_row())
        return rows

    def _length_slider(self, choice: str) -> Item:
        value = getattr(self._choices, choice)
        values = self._choices.offered[choice]

        def choose(index: int) -> None:
            setattr(self._choices, choice, values[index])

        text = self._choices.sizes.text(value)
        return _slider_with_value(choice, text, values.index(value), len(values), choose)

    def _wood_row(self) -> Item:
        is_on = self._has_wood
        toggle = partial(setattr, self, "_has_wood", not is_on)
        button = Button("wood", _("Plans for wood"), toggle, "check" if is_on else "close", lit=is_on)
        meaning = "" if self._suits_wood else _("A figure takes very many blocks.")
        return form_row(_("Pages"), button_row([button]), _LABELS, meaning)

    def _bed_row(self) -> Item:
        bed = self._bed()
        stored = str(bed or "")
        beds = list(_BEDS) if stored in _BEDS else [stored, *_BEDS]

        def choose(index: int) -> None:
            if beds[index] != stored:
                self._host.profile.change(printer_bed=beds[index])

        size = millimetres(bed.width, bed.depth) if bed else _("No limit")
        printers = _BEDS.get(stored, "") if bed else _("Every part on one plate.")
        control = _slider_with_value("bed", size, beds.index(stored), len(beds), choose)
        return form_row(_("Printer bed"), control, _LABELS, printers)

    def _switches_row(self) -> Item:
        choices = self._choices
        meaning = _("No part needs supports.") if choices.joints else _("Whole pieces may need supports.")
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
        return form_row(_("Pieces"), button_row(buttons), _LABELS, meaning)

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

    def _preview_panel(self) -> Item:
        preview = self._preview
        if preview is None:
            return Label(_("Shaping the parts."), colour=theme.MUTED, align=0.5)
        if isinstance(preview, PuzzleError):
            text = str(preview)
            cure = None
            most = preview.voxel if isinstance(preview, TooBig) else 0
            if fitting := [voxel for voxel in self._choices.offered["voxel"] if voxel <= most]:
                shrink = partial(setattr, self._choices, "voxel", fitting[-1])
                label = _("Use {size}", size=self._choices.sizes.text(fitting[-1]))
                cure = button_row([Button("fit", label, shrink)])
            if isinstance(preview, Locked):
                text = preview.reason
                cure = self._locked_choices()
            cause = Text(text[0].upper() + text[1:], colour=theme.WARNING)
            return Box(Column(cause, cure, gap=12), padding=Padding.all_round(16))
        parts = _n("{count} part", "{count} parts", preview.part_count)
        caption = _n(
            "{parts} on {count} plate", "{parts} on {count} plates", preview.plate_count, parts=parts
        )
        return Column(
            Box(Drawn(preview.draw), padding=Padding(10, 10, 10, 0), stretches=True),
            Label(caption, theme.SMALL, theme.MUTED, align=0.5, height=30),
        )

    def _locked_choices(self) -> Item:
        """Return the ways to go on with pieces that no slides put together."""
        tip = _("For a puzzle that goes together by turning.")
        allow = partial(setattr, self, "_allows_locked", True)
        rows = [button_row([Button("allow locked", _("Print them whole anyway"), allow, tip=tip)])]
        if not self._choices.joints:
            cut = partial(setattr, self._choices, "joints", True)
            rows.insert(0, button_row([Button("use joints", _("Use joints"), cut, primary=True)]))
        return Column(*rows, gap=8)

    def _notice(self) -> Item | None:
        if not self._notice_text:
            return None
        sign = Column(Space(5), icon("info", theme.BRASS, 18))
        return Row(Box(sign, width=18), note(self._notice_text, theme.TEXT), gap=9)

    def _report(self) -> Item:
        news = self._news
        sign = Box(Column(icon(news.icon, news.colour)), width=20)
        text = Column(
            path_label(self._written or self._folder, theme.LABEL),
            note(theme.SMALL.shortened(news.text[:500], _LONGEST_NEWS), news.colour),
        )
        return Box(Row(sign, text, gap=11), height=84, padding=Padding(13, 9, 14), colour=theme.PRESSED)

    def _buttons(self) -> Item:
        test = None
        if isinstance(self._writer, KitWriter):
            tip = _("A small print that finds the right clearance for your printer.")
            test = button_row([Button("test print", _("Test print"), self._export_test, "grid", tip=tip)])
        buttons = [
            Button("copy path", _("Copy the path"), self._copy_path if self._written else None, "copy"),
            Button(
                "open folder", _("Open the folder"), self._open_folder if self._written else None, "folder"
            ),
            Button("default", _("Export"), self._export, "export", primary=True, tip="Enter"),
        ]
        return button_bar(buttons, test)

    def _export(self) -> None:
        self._write(partial(self._exporter.prepare, self._form, self._options()))

    def _export_test(self) -> None:
        from burrwood.models.api.exporting import prepare_test_print

        form, options = self._form, self._options()
        self._write(lambda _budget: prepare_test_print(form, options))

    def _write(self, prepare: Callable[[Budget], "Prepared"]) -> None:
        """Prepare an export behind a dialog that can cancel it, and then write it."""

        def store(prepared: "Prepared") -> None:
            result = prepared.write_new(self._folder)
            notes = [note for note in result.notes if note != self._notice_text]
            text = " ".join([_("Exported."), *result.warnings, *notes])
            self._written = Path(result.file)
            if result.warnings:
                self._news = Message(text, theme.WARNING, "info")
            else:
                self._news = Message(text, theme.BRASS, "check")

        def failed(error: PuzzleError) -> None:
            self._written = None
            text = (
                _("Nothing was exported")
                + f": {plain_text(error.reason if isinstance(error, Locked) else str(error))}"
            )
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


def _slider_with_value(
    name: str, value: str, index: int, count: int, choose: Callable[[int], object]
) -> Item:
    shown = Box(Label(value, theme.LABEL, theme.BRASS), width=_VALUES)
    return Row(shown, slider(name, index, count - 1, choose, height=_SLIDER_HEIGHT))
