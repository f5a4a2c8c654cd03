"""Ordering a puzzle from the designer, waiting for it, and sharing its code."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Voxel
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.generation.orders import DIFFICULTIES, PIECES, Order, fresh_seed
from burrwood.models.generation.shapes import SHAPES
from burrwood.models.generation.store import keep
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.session import Session
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import UNTINTED, Action, Canvas, Photo
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import GAP, HEIGHT, Button

if TYPE_CHECKING:
    from burrwood.models.generation.generate import Made

COMPILING = N_(
    "Getting the designer ready. The first time, it is compiled for this computer, which can take a minute. "
    "After that it starts at once."
)
_MEANINGS = (
    N_("A few moves, with little to go wrong."),
    N_("Some pieces have to make way first."),
    N_("Wrong turns, and pieces that go there and back."),
    N_("A long way out, with dead ends."),
    N_("A maze in wood. It may take the designer a while, too."),
)
_TOP_LEVEL = 70  # on the slider; a code may ask for more
_PATIENCE = 30.0  # seconds before advice
_COLUMNS = 6
_TILE = 96
_LABELS = 104
_CODE_LENGTH = 24


class _Wish(NamedTuple):
    shape: str = "cube5"
    pieces: int = 4
    grade: int | None = 1  # None for an exact level
    level: int = 8

    def order(self) -> Order:
        return Order(
            self.shape, self.pieces, fresh_seed(), self.level if self.grade is None else None, self.grade
        )


class NewPuzzleDialog(Dialog):
    """A code, once it is whole, sets every choice. Changing a choice drops the code."""

    def __init__(self, host: Host, thumbnails: Thumbnails) -> None:
        self._host, self._thumbnails = host, thumbnails
        self._wish = _Wish()
        self._mesh: tuple[str, frozenset[Voxel]] | None = None
        self._code = self._problem = ""

    def build(self, ui: Canvas, close: Action) -> None:
        body = dialog_frame(ui, _("New puzzle"), 768, 2 * _TILE + 284, close)
        width = (body.width + GAP) / _COLUMNS
        for index, shape in enumerate([*SHAPES, None]):
            row, column = divmod(index, _COLUMNS)
            rect = Rect(body.x + column * width, body.y + row * (_TILE + GAP), width - GAP, _TILE)
            if shape:
                self._tile(ui, rect, shape, _(SHAPES[shape].title), SHAPES[shape].voxels)
            elif self._mesh:
                self._tile(ui, rect, self._mesh[0], plain_text(Path(self._mesh[0]).name), self._mesh[1])
            else:
                _mesh_invitation(ui, rect)
        x, y = body.x + _LABELS, body.y + 2 * _TILE + GAP + 16
        for label, below in ((_("Pieces"), 0), (_("Difficulty"), 46), (_("Code"), 132)):
            ui.text(label, body.x, y + below + HEIGHT / 2, theme.LABEL)
        counts = [
            Button(
                f"pieces {count}",
                f" {count} ",
                partial(self._set, pieces=count),
                lit=count == self._wish.pieces,
            )
            for count in PIECES
        ]
        widgets.row(ui, counts, x, y)
        self._difficulty(ui, Rect(x, y + 46, body.right - x, HEIGHT))
        box = Rect(x, y + 132, 300, HEIGHT)
        widgets.field(ui, "code", box, self._code, _("From a friend, if you have one"), self._type)
        pasting = [Button("paste", _("Paste"), self.paste, "copy")]
        pasting += [Button("clear", _("Clear"), self._set, "close")] if self._code else []
        widgets.row(ui, pasting, box.right + GAP, box.y)

        start = Button("default", _("Make the puzzle"), self._make, "plus", primary=True, tip="Enter")
        widgets.row(ui, [start], body.right - start.width, body.bottom - HEIGHT)
        room = body.width - start.width - 16
        note = self._problem or (
            _("This code makes the very puzzle that was shared.")
            if self._coded()
            else _("Each puzzle is an original, and is proved before you get it.")
        )
        note = theme.SMALL.shortened(note[:400], 2.7 * room)
        top = body.bottom - HEIGHT / 2 - len(theme.wrapped(note, theme.SMALL, room)) * theme.SMALL.line / 2
        ui.paragraph(note, body.x, top, room, theme.SMALL, theme.WARNING if self._problem else theme.MUTED)

    def commands(self) -> dict[str, Action]:
        return {"paste": self.open_with_clipboard}

    def open_with_clipboard(self) -> None:
        """Show this dialog with the code from the clipboard entered."""
        self._host.show(self, "code")
        self.paste()

    def paste(self) -> None:
        """The code may come in the middle of a message."""
        text = self._host.read_clipboard()[:2000]
        for candidate in [text, *re.findall(r"\w+(?:[-\u2010-\u2015]\w+)+", text), *text.split()]:
            with suppress(PuzzleError):
                self._enter(Order.from_code(candidate).code or "")
                return
        self._problem = _("There is no puzzle code on the clipboard.")

    def take_mesh(self, path: str) -> None:
        def voxelise(_budget: Budget) -> frozenset[Voxel]:
            from burrwood.models.formats.meshes import voxels_of

            return voxels_of(Path(path))

        def use(voxels: frozenset[Voxel]) -> None:
            self._mesh = path, voxels
            self._set(shape=path)

        def refuse(error: PuzzleError) -> None:  # a long path would crowd out the cause
            self._problem = plain_text(str(error).replace(str(Path(path)), Path(path).name[-40:]))

        status = Status(_("Filling the mesh with voxels."))
        Waiting(self._host, plain_text(Path(path).name), lambda _budget: status).begin(voxelise, use, refuse)

    def _tile(self, ui: Canvas, rect: Rect, shape: str, title: str, voxels: frozenset[Voxel]) -> None:
        lit = shape == self._wish.shape
        name = f"shape {shape if shape in SHAPES else 'mesh'}"
        widgets.button(ui, Button(name, "", partial(self._set, shape=shape), lit=lit), rect)
        x = rect.centre[0]
        ui.content(Rect(x - 34, rect.y + 5, 68, 68), Photo(self._thumbnails.sketch(voxels)), UNTINTED)
        title = theme.SMALL_BOLD.shortened(title, rect.width - 6)
        ui.text(title, x, rect.bottom - 13, theme.SMALL_BOLD, theme.BRASS if lit else theme.TEXT, 0.5)

    def _difficulty(self, ui: Canvas, rect: Rect) -> None:
        choices = [*enumerate(map(_, DIFFICULTIES)), (None, _("Exact level"))]
        buttons = [
            Button(f"grade {grade}", text, partial(self._set, grade=grade), lit=grade == self._wish.grade)
            for grade, text in choices
        ]
        widgets.row(ui, buttons, rect.x, rect.y)
        y = rect.bottom + 22
        if self._wish.grade is not None:
            ui.text(_(_MEANINGS[self._wish.grade]), rect.x, y, theme.SMALL, theme.MUTED)
            return
        ui.text(str(self._wish.level), rect.x + 14, y, theme.LABEL, theme.BRASS, 0.5)
        track = Rect(rect.x + 34, y - 14, 266, 28)
        place = min(self._wish.level, _TOP_LEVEL) - 1
        widgets.slider(ui, "level", track, place, _TOP_LEVEL - 1, lambda step: self._set(level=step + 1))
        ui.text(_("moves to free the first piece"), track.right + 10, y, theme.SMALL, theme.MUTED)

    def _set(self, **changes: Any) -> None:
        self._wish, self._code, self._problem = self._wish._replace(**changes), "", ""

    def _type(self, key: str) -> bool:
        letter = key.removeprefix("shift+")
        if key == "enter":
            self._make()
        elif key == "backspace":
            self._enter(self._code[:-1])
        elif len(letter) == 1 and letter.isascii() and (letter.isalnum() or letter == "-"):
            self._enter(self._code + letter.upper())
        else:
            return False
        return True

    def _enter(self, code: str) -> None:
        self._code, self._problem = code[:_CODE_LENGTH], ""
        while theme.LABEL.width(self._code) > 272:
            self._code = self._code[:-1]
        if order := self._coded():
            self._wish = _Wish(order.shape, order.pieces, order.difficulty, order.level or self._wish.level)

    def _coded(self) -> Order | None:
        with suppress(PuzzleError):
            return Order.from_code(self._code)
        return None

    def _fail(self, error: PuzzleError) -> None:
        text = plain_text(str(error))
        self._problem = text[:1].upper() + text[1:]

    def _make(self) -> None:
        try:
            order = Order.from_code(self._code) if self._code else self._wish.order()
        except PuzzleError as error:
            self._fail(error)
            return
        job = _Job(order)
        Waiting(self._host, _("Making your puzzle"), job.status).begin(
            job.run, self._hand_over, self._fail, limits.PATIENT_DESIGN_SECONDS
        )

    def _hand_over(self, made: "Made") -> None:
        host = self._host
        puzzle = keep(made.puzzle, made.code, host.profile.data_dir)
        host.play(Session(host.profile, puzzle, STANDARD))
        self._set()
        facts = _(
            "{difficulty}: level {level}, par {par}.",
            difficulty=_(DIFFICULTIES[made.difficulty.grade]),
            level=made.level,
            par=made.par,
        )
        parts = [] if made.reached else [_("This is not what you asked for, but the nearest that was found.")]
        host.show(
            ShareDialog(
                host,
                _("Your puzzle is ready"),
                " ".join([*parts, facts, _("It is on your shelf.")]),
                made.code,
            )
        )


class _Job:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._level = 0

    def run(self, budget: Budget) -> "Made":
        from burrwood.models.generation.generate import make

        if made := make(self._order, budget, partial(setattr, self, "_level")):
            return made
        raise PuzzleError(_("no puzzle was found; try fewer pieces or a larger shape"))

    def status(self, budget: Budget) -> Status:
        if not budget.visited:
            return Status(_(COMPILING))
        advice = " " + _("A larger shape, or another number of pieces, may get there sooner.")
        advice *= budget.elapsed > _PATIENCE
        if not self._level:
            return Status(_("Looking for a first design that holds together.") + advice)
        settle = Button("settle", _("Take the best so far"), budget.cancel)
        if wanted := self._order.level:
            text = _("Level {level} so far, of {wanted}.", level=self._level, wanted=wanted)
            return Status(text + advice, self._level / wanted, (settle,))
        return Status(_("Level {level} so far.", level=self._level) + advice, None, (settle,))


def _mesh_invitation(ui: Canvas, rect: Rect) -> None:
    ui.box(rect, theme.EDGE, outline=1)
    ui.icon("cube", rect.centre[0], rect.y + 22, theme.MUTED, 24)
    for index, line in enumerate(
        theme.wrapped(_("Or drop your own mesh on this window"), theme.SMALL, rect.width - 12)
    ):
        ui.text(line, rect.centre[0], rect.y + 48 + 16 * index, theme.SMALL, theme.MUTED, 0.5)
    ui.control(
        "mesh", rect, tip=_("An STL, OBJ, PLY or GLB file. It is filled with voxels, up to eight a side.")
    )


class ShareDialog(Dialog):
    def __init__(self, host: Host, title: str, text: str, code: str | None) -> None:
        self._host, self._title, self._text, self._code = host, title, text, code
        self._copied = False

    def build(self, ui: Canvas, close: Action) -> None:
        sharing = (
            _("Anyone who enters this code under New puzzle gets the same puzzle.")
            if self._code
            else _("No code makes this one again. To share it, export it as a Burrwood file.")
        )
        text = f"{self._text} {sharing}"
        lines = len(theme.wrapped(text, theme.BODY, 472))
        body = dialog_frame(
            ui, self._title, 520, lines * theme.BODY.line + 78 * bool(self._code) + 20 + HEIGHT, None
        )
        y = ui.paragraph(text, body.x, body.y, body.width) + 14
        buttons = [Button("default", _("Play"), close, "play", primary=True, tip="Enter")]
        if self._code:
            ui.box(box := Rect(body.x, y, body.width, 64), theme.PRESSED)
            ui.text(self._code, *box.centre, theme.TITLE, theme.BRASS, 0.5)
            label, icon = (_("Copied"), "check") if self._copied else (_("Copy the code"), "copy")
            buttons.insert(0, Button("copy code", label, self._copy, icon))
        widgets.row(ui, buttons, body.right - widgets.row_width(buttons), body.bottom - HEIGHT)

    def _copy(self) -> None:
        self._host.copy(self._code or "")
        self._copied = True
