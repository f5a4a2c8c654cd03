"""The dialog that orders a puzzle from the designer."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models import PuzzleError
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.generation.kept_puzzles import keep
from burrwood.models.generation.orders import DIFFICULTIES, FIXED, FREE, PIECES, Order, fresh_seed
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.session import Session
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Colour, Rect
from burrwood.viewer.screens.dialogs.new_puzzle_job import DesignJob
from burrwood.viewer.screens.dialogs.shape import RULES_MEANINGS, OwnShape, ShapeDialog, rules_buttons
from burrwood.viewer.screens.dialogs.share import ShareDialog
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import UNTINTED, Action, Canvas, Photo
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import GAP, HEIGHT, Button

if TYPE_CHECKING:
    from burrwood.models.generation.make import Made

_GRADE_MEANINGS = (
    N_("A few moves, with little to go wrong."),
    N_("Some pieces have to make way first."),
    N_("Wrong turns, and pieces that go there and back."),
    N_("A long way out, with dead ends."),
    N_("A maze in wood. It may take the designer a while, too."),
)
_TOP_LEVELS = {FIXED: 70, FREE: 45}  # on the slider; a code may ask for more
_COLUMNS = 6
_TILE_HEIGHT = 96  # where the window has room
_CHOICES_HEIGHT = 296  # of all that is below the tiles
_ROW = 46
_LABEL_WIDTH = 104
_CODE_WIDTH = 300
_LONGEST_TYPED = 28


class _Choices(NamedTuple):
    shape: str = "cube5"
    pieces: int = 4
    grade: int | None = 1  # None for an exact level
    level: int = 8
    rules: str = FIXED


class NewPuzzleDialog(Dialog):
    """Takes the player's choices, or a share code. A whole code sets every choice, and a change drops it."""

    def __init__(self, host: Host, thumbnails: Thumbnails) -> None:
        self._host = host
        self._thumbnails = thumbnails
        self._choices = _Choices()
        self._own_shape: OwnShape | None = None
        self._code = ""
        self._problem = ""

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the shapes as tiles, then a row for each other choice, then the button that starts."""
        body = dialog_frame(ui, _("New puzzle"), 768, 2 * _TILE_HEIGHT + _CHOICES_HEIGHT, close)
        tile_height = (body.height - _CHOICES_HEIGHT) // 2
        self._tiles(ui, body, tile_height)
        y = body.y + 2 * tile_height + GAP + 16
        for label, build_row, height in (
            (_("Rules"), self._rules_row, _ROW),
            (_("Pieces"), self._pieces_row, _ROW),
            (_("Difficulty"), self._difficulty_rows, _ROW + 40),
            (_("Code"), self._code_row, _ROW),
        ):
            ui.text(label, body.x, y + HEIGHT / 2, theme.LABEL)
            build_row(ui, Rect(body.x + _LABEL_WIDTH, y, body.width - _LABEL_WIDTH, HEIGHT))
            y += height
        self._footer(ui, Rect(body.x, body.bottom - HEIGHT, body.width, HEIGHT))

    def commands(self) -> dict[str, Action]:
        """Return the command that pastes a code."""
        return {"paste": self.open_with_clipboard}

    def open_with_clipboard(self) -> None:
        """Show this dialog with the code from the clipboard entered."""
        self._host.show(self, "code")
        self.paste()

    def paste(self) -> None:
        """Enter the code on the clipboard, which may stand in the middle of a message."""
        text = self._host.read_clipboard()[:2000]
        for candidate in [text, *re.findall(r"\w+(?:[-\u2010-\u2015]\w+)+", text), *text.split()]:
            with suppress(PuzzleError):
                self._enter(Order.from_code(candidate).code or "")
                return
        self._problem = _("There is no puzzle code on the clipboard.")

    def take_mesh(self, path: str) -> None:
        """Read the player's own model, and show it as voxels for them to adjust."""

        def use(own_shape: OwnShape) -> None:
            self._own_shape = own_shape
            keeps_its_form = FIXED in own_shape.rules and not own_shape.under(FIXED).is_coarse
            self._set(shape=path, rules=self._choices.rules if keeps_its_form else FREE)
            self._adjust_own_shape()

        def refuse(error: PuzzleError) -> None:  # A long path would crowd out the cause.
            self._problem = plain_text(str(error).replace(str(Path(path)), Path(path).name[-40:]))

        status = Status(_("Filling the mesh with voxels."))
        waiting = Waiting(self._host, plain_text(Path(path).name), lambda _budget: status)
        waiting.begin(lambda _budget: OwnShape(path), use, refuse)

    def _tiles(self, ui: Canvas, body: Rect, height: float) -> None:
        width = (body.width + GAP) / _COLUMNS
        own = self._own_shape
        for index, name in enumerate([*SHAPES, None]):
            row, column = divmod(index, _COLUMNS)
            rect = Rect(body.x + column * width, body.y + row * (height + GAP), width - GAP, height)
            if name:
                button = Button(
                    f"shape {name}", "", partial(self._set, shape=name), lit=name == self._choices.shape
                )
                self._tile(ui, rect, button, _(SHAPES[name].title), SHAPES[name].voxels)
            elif own:
                is_chosen = own.path == self._choices.shape
                action = self._adjust_own_shape if is_chosen else partial(self._set, shape=own.path)
                tip = _("Click again to change its detail or its way up.")
                button = Button("shape mesh", "", action, lit=is_chosen, tip=tip)
                self._tile(ui, rect, button, own.title, own.under(self._choices.rules).voxels)
            else:
                _invite_own_model(ui, rect)

    def _tile(self, ui: Canvas, rect: Rect, button: Button, title: str, voxels: frozenset[Voxel]) -> None:
        widgets.button(ui, button, rect)
        x = rect.centre[0]
        side = rect.height - 28
        ui.content(
            Rect(x - side / 2, rect.y + 5, side, side), Photo(self._thumbnails.sketch(voxels)), UNTINTED
        )
        title = theme.SMALL_BOLD.shortened(title, rect.width - 6)
        ui.text(title, x, rect.bottom - 13, theme.SMALL_BOLD, theme.BRASS if button.lit else theme.TEXT, 0.5)

    def _rules_row(self, ui: Canvas, rect: Rect) -> None:
        buttons = rules_buttons(self._choices.rules, lambda rules: self._set(rules=rules))
        widgets.row(ui, buttons, rect.x, rect.y)
        x = rect.x + widgets.row_width(buttons) + 12
        _note(ui, _(RULES_MEANINGS[self._choices.rules]), rect._replace(x=x, width=rect.right - x))

    def _pieces_row(self, ui: Canvas, rect: Rect) -> None:
        chosen = self._choices.pieces
        buttons = [
            Button(f"pieces {count}", f" {count} ", partial(self._set, pieces=count), lit=count == chosen)
            for count in PIECES
        ]
        widgets.row(ui, buttons, rect.x, rect.y)

    def _difficulty_rows(self, ui: Canvas, rect: Rect) -> None:
        choices = self._choices
        grades = [*enumerate(map(_, DIFFICULTIES)), (None, _("Exact level"))]
        buttons = [
            Button(f"grade {grade}", text, partial(self._set, grade=grade), lit=grade == choices.grade)
            for grade, text in grades
        ]
        widgets.row(ui, buttons, rect.x, rect.y)
        y = rect.bottom + 22
        if choices.grade is not None:
            ui.text(_(_GRADE_MEANINGS[choices.grade]), rect.x, y, theme.SMALL, theme.MUTED)
            return
        ui.text(str(choices.level), rect.x + 14, y, theme.LABEL, theme.BRASS, 0.5)
        track = Rect(rect.x + 34, y - 14, 266, 28)
        top = _TOP_LEVELS[choices.rules]
        place = min(choices.level, top) - 1
        widgets.slider(ui, "level", track, place, top - 1, lambda step: self._set(level=step + 1))
        meaning = (
            _("moves to split the puzzle") if choices.rules == FREE else _("moves to free the first piece")
        )
        ui.text(meaning, track.right + 10, y, theme.SMALL, theme.MUTED)

    def _code_row(self, ui: Canvas, rect: Rect) -> None:
        box = rect._replace(width=_CODE_WIDTH)
        widgets.field(ui, "code", box, self._code, _("From a friend, if you have one"), self._type)
        buttons = [Button("paste", _("Paste"), self.paste, "copy")]
        if self._code:
            buttons.append(Button("clear", _("Clear"), self._set, "close"))
        widgets.row(ui, buttons, box.right + GAP, box.y)

    def _footer(self, ui: Canvas, rect: Rect) -> None:
        start = Button("default", _("Make the puzzle"), self._make, "plus", primary=True, tip="Enter")
        widgets.row(ui, [start], rect.right - start.width, rect.y)
        room = rect._replace(width=rect.width - start.width - 16)
        if self._problem:
            _note(ui, theme.SMALL.shortened(self._problem[:400], 2.7 * room.width), room, theme.WARNING)
        elif self._coded_order():
            _note(ui, _("This code makes the very puzzle that was shared."), room)
        else:
            _note(ui, _("Each puzzle is an original, and is proved before you get it."), room)

    def _set(self, **changes: Any) -> None:
        self._choices = self._choices._replace(**changes)
        self._code = ""
        self._problem = ""

    def _adjust_own_shape(self) -> None:
        assert self._own_shape
        rules = self._choices.rules
        self._host.show(
            ShapeDialog(self._thumbnails, self._own_shape, rules, lambda new: self._set(rules=new))
        )

    def _type(self, key: str) -> bool:
        """Handle a key while the code has the focus, and return whether it was used."""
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
        self._code = code[:_LONGEST_TYPED]
        self._problem = ""
        while theme.LABEL.width(self._code) > _CODE_WIDTH - 28:
            self._code = self._code[:-1]
        if order := self._coded_order():
            level = order.level or self._choices.level
            self._choices = _Choices(order.shape, order.pieces, order.difficulty, level, order.rules)

    def _coded_order(self) -> Order | None:
        with suppress(PuzzleError):
            return Order.from_code(self._code)
        return None

    def _order(self) -> Order:
        """Return the order that the code or the choices make. Raises `PuzzleError` for a bad code."""
        if self._code:
            return Order.from_code(self._code)
        shape, pieces, grade, level, rules = self._choices
        own = self._own_shape if shape not in SHAPES else None
        return Order(
            shape,
            pieces,
            fresh_seed(),
            level=level if grade is None else None,
            difficulty=grade,
            rules=rules,
            voxels=own.sides[rules] if own else None,
            up=own.up if own else None,
        )

    def _fail(self, error: PuzzleError) -> None:
        text = plain_text(str(error))
        self._problem = text[:1].upper() + text[1:]

    def _make(self) -> None:
        try:
            job = DesignJob(self._order())
        except PuzzleError as error:
            self._fail(error)
            return
        waiting = Waiting(self._host, _("Making your puzzle"), job.status)
        waiting.begin(job.run, self._present, self._fail, limits.PATIENT_DESIGN_SECONDS)

    def _present(self, made: "Made") -> None:
        """Put a new puzzle on the shelf, open it, and say what it is."""
        host = self._host
        puzzle = keep(made.puzzle, made.code, host.profile.data_dir)
        host.play(Session(host.profile, puzzle, STANDARD))
        self._set()
        sentences = []
        if not made.reached:
            sentences.append(_("This is not what you asked for, but the nearest that was found."))
        figures = {"difficulty": _(DIFFICULTIES[made.difficulty.grade]), "level": made.level}
        if made.par is None:
            sentences.append(_("{difficulty}: level {level}.", **figures))
        else:
            sentences.append(_("{difficulty}: level {level}, par {par}.", **figures, par=made.par))
        sentences.append(_("It is on your shelf."))
        host.show(ShareDialog(host, _("Your puzzle is ready"), " ".join(sentences), made.code))


def _note(ui: Canvas, text: str, rect: Rect, colour: Colour = theme.MUTED) -> None:
    """Paint small text that wraps to the width of `rect` and is centred on its height."""
    height = len(theme.wrapped(text, theme.SMALL, rect.width)) * theme.SMALL.line
    ui.paragraph(text, rect.x, rect.centre[1] - height / 2, rect.width, theme.SMALL, colour)


def _invite_own_model(ui: Canvas, rect: Rect) -> None:
    ui.box(rect, theme.EDGE, outline=1)
    x, y = rect.centre
    lines = theme.wrapped(_("Or drop your own mesh on this window"), theme.SMALL, rect.width - 12)
    if rect.height >= _TILE_HEIGHT - 8:
        ui.icon("cube", x, rect.y + 22, theme.MUTED, 24)
        y += 16
    for index, line in enumerate(lines):
        ui.text(line, x, y + 16 * (index - (len(lines) - 1) / 2), theme.SMALL, theme.MUTED, 0.5)
    tip = _("An STL, OBJ, PLY, GLB, 3MF or MagicaVoxel file. You will see it as voxels first.")
    ui.control("mesh", rect, tip=tip)
