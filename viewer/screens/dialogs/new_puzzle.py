"""The dialog that orders a puzzle from the designer."""

import re
import unicodedata
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypedDict, Unpack

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Voxel
from burrwood.models import PuzzleError
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.generation.kept_puzzles import keep
from burrwood.models.generation.orders import DIFFICULTIES, FIXED, FREE, PIECES, TURNING, Order, fresh_seed
from burrwood.models.i18n import N_, _
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.session import Session
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.designing import design, design_status
from burrwood.viewer.screens.dialogs.shape import RULES_MEANINGS, OwnShape, ShapeDialog, rules_buttons
from burrwood.viewer.screens.dialogs.share import ShareDialog
from burrwood.viewer.screens.dialogs.waiting import Status, Waiting
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Photo
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Draw,
    Grid,
    Item,
    Label,
    Padding,
    Row,
    button_bar,
    button_row,
    form_row,
    note,
    slider,
)
from burrwood.viewer.ui.text_field import TextField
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
_TOP_LEVELS = {FIXED: 70, FREE: 45, TURNING: 14}  # on the slider; a code may ask for more
_COLUMNS = 6
_TILE_HEIGHT = 96  # where the window has room
_LABEL_WIDTH = 104
_CODE_WIDTH = 300
_LONGEST_TYPED = 28
_LONGEST_PROBLEM = 1450  # In points. This fills nearly three lines beside the button.


class _Choices(NamedTuple):
    shape: str = "cube5"
    pieces: int = 4
    grade: int | None = 1  # None for an exact level
    level: int = 8
    rules: str = FIXED


class _Changes(TypedDict, total=False):
    shape: str
    pieces: int
    grade: int | None
    level: int
    rules: str


class NewPuzzleDialog(Dialog):
    """Takes the player's choices, or a share code. A whole code sets every choice, and a change drops it."""

    def __init__(self, host: Host, thumbnails: Thumbnails) -> None:
        self._host = host
        self._thumbnails = thumbnails
        self._choices = _Choices()
        self._own_shape: OwnShape | None = None
        self._code = TextField(
            "code",
            _LONGEST_TYPED,
            lambda: _("From a friend, if you have one"),
            tidy=_as_code,
            on_change=self._follow_code,
            on_key=self._paste_on_key,
        )
        self._problem = ""

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the shapes as tiles, then a row for each other choice, then the button that starts."""
        rules = rules_buttons(self._choices.rules, lambda rules: self._set(rules=rules))
        meaning = note(_(RULES_MEANINGS[self._choices.rules]), down=0.5)
        body = Column(
            Box(self._tiles(), padding=Padding(bottom=6)),
            form_row(_("Rules"), Box(Row(button_row(rules), meaning, gap=12), height=HEIGHT), _LABEL_WIDTH),
            form_row(_("Pieces"), self._piece_counts(), _LABEL_WIDTH),
            form_row(_("Difficulty"), self._grades(), _LABEL_WIDTH),
            Box(self._grade_details(), height=30, padding=Padding(left=_LABEL_WIDTH, top=-2, bottom=4)),
            form_row(_("Code"), self._code_row(), _LABEL_WIDTH),
            Box(self._footer(), padding=Padding(top=14)),
            gap=10,
        )
        dialog_panel(ui, _("New puzzle"), 768, body, close)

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
                self._code.reset(Order.from_code(candidate).code or "")
                self._follow_code()
                return
        self._problem = _("There is no puzzle code on the clipboard.")

    def take_mesh(self, path: str, choice: int | str = 1) -> None:
        """Read an object of the player's own model, and show it as voxels for them to adjust."""

        def use(own_shape: OwnShape) -> None:
            if self._own_shape and self._own_shape.path == path:
                own_shape.up = self._own_shape.up
            self._own_shape = own_shape
            keeps_its_form = FIXED in own_shape.rules and not own_shape.under(FIXED).is_coarse
            self._set(shape=path, rules=self._choices.rules if keeps_its_form else FREE)
            self._adjust_own_shape()

        def refuse(error: PuzzleError) -> None:  # A long path would crowd out the cause.
            self._problem = plain_text(str(error).replace(str(Path(path)), Path(path).name[-40:]))

        status = Status(_("Filling the mesh with voxels."))
        waiting = Waiting(self._host, plain_text(Path(path).name), lambda _budget: status)
        waiting.begin(lambda _budget: OwnShape(path, choice), use, refuse)

    def _tiles(self) -> Item:
        tiles: list[Draw] = []
        for name, shape in SHAPES.items():
            button = Button(
                f"shape {name}", "", partial(self._set, shape=name), lit=name == self._choices.shape
            )
            tiles.append(partial(self._tile, button, _(shape.title), shape.voxels))
        if own := self._own_shape:
            is_chosen = own.path == self._choices.shape
            action = self._adjust_own_shape if is_chosen else partial(self._set, shape=own.path)
            tip = _("Click again to change its detail or its way up.")
            button = Button("shape mesh", "", action, lit=is_chosen, tip=tip)
            tiles.append(partial(self._tile, button, own.title, own.under(self._choices.rules).voxels))
        else:
            tiles.append(_invite_own_model)
        return Grid(tiles, _COLUMNS, _TILE_HEIGHT, stretches=True)

    def _tile(self, button: Button, title: str, voxels: frozenset[Voxel], ui: Canvas, rect: Rect) -> None:
        widgets.button(ui, button, rect)
        picture = rect.trimmed(top=5, bottom=23)
        ui.image(picture.place(picture.height, picture.height), Photo(self._thumbnails.sketch(voxels)))
        title = theme.SMALL_BOLD.shortened(title, rect.width - 6)
        colour = theme.BRASS if button.lit else theme.TEXT
        Label(title, theme.SMALL_BOLD, colour, 0.5).build(ui, rect.place(rect.width, 26, down=1))

    def _piece_counts(self) -> Item:
        chosen = self._choices.pieces
        buttons = [
            Button(f"pieces {count}", f" {count} ", partial(self._set, pieces=count), lit=count == chosen)
            for count in PIECES
        ]
        return button_row(buttons)

    def _grades(self) -> Item:
        chosen = self._choices.grade
        grades = [*enumerate(map(_, DIFFICULTIES)), (None, _("Exact level"))]
        buttons = [
            Button(f"grade {grade}", text, partial(self._set, grade=grade), lit=grade == chosen)
            for grade, text in grades
        ]
        return button_row(buttons)

    def _grade_details(self) -> Item:
        """Return what the chosen grade means, or the slider for an exact level."""
        choices = self._choices
        if choices.grade is not None:
            return Label(_(_GRADE_MEANINGS[choices.grade]), theme.SMALL, theme.MUTED)
        top = _TOP_LEVELS[choices.rules]
        track = slider("level", min(choices.level, top) - 1, top - 1, lambda step: self._set(level=step + 1))
        meaning = (
            _("moves to split the puzzle") if choices.rules != FIXED else _("moves to free the first piece")
        )
        return Row(
            Box(Label(str(choices.level), theme.LABEL, theme.BRASS, 0.5), width=28),
            Box(track, width=282, padding=Padding(left=6, right=10)),
            Label(meaning, theme.SMALL, theme.MUTED),
        )

    def _code_row(self) -> Item:
        buttons = [Button("paste", _("Paste"), self.paste, "copy")]
        if self._code.text:
            buttons.append(Button("clear", _("Clear"), self._set, "close"))
        return Row(Box(self._code, width=_CODE_WIDTH), button_row(buttons), gap=GAP)

    def _footer(self) -> Item:
        start = Button("default", _("Make the puzzle"), self._make, "plus", primary=True, tip="Enter")
        if self._problem:
            remark = note(theme.SMALL.shortened(self._problem[:400], _LONGEST_PROBLEM), theme.WARNING, 0.5)
        elif self._coded_order():
            remark = note(_("This code makes the very puzzle that was shared."), down=0.5)
        else:
            remark = note(_("Each puzzle is an original, and is proved before you get it."), down=0.5)
        return button_bar([start], remark)

    def _set(self, **changes: Unpack[_Changes]) -> None:
        self._choices = self._choices._replace(**changes)
        self._code.reset()
        self._problem = ""

    def _adjust_own_shape(self) -> None:
        assert self._own_shape
        rules = self._choices.rules
        take_object = partial(self.take_mesh, self._own_shape.path)
        self._host.show(ShapeDialog(self._own_shape, rules, lambda new: self._set(rules=new), take_object))

    def _paste_on_key(self, key: str) -> bool:
        """Take a paste from the field, unless what is pasted could be a part of a code."""
        if key != "ctrl+v" or re.fullmatch(r"[\w-]{1,6}", self._host.read_clipboard()):
            return False
        self.paste()
        return True

    def _follow_code(self) -> None:
        self._problem = ""
        if order := self._coded_order():
            level = order.level or self._choices.level
            self._choices = _Choices(order.shape, order.pieces, order.difficulty, level, order.rules)

    def _coded_order(self) -> Order | None:
        with suppress(PuzzleError):
            return Order.from_code(self._code.text)
        return None

    def _order(self) -> Order:
        """Return the order that the code or the choices make. Raises `PuzzleError` for a bad code."""
        if self._code.text:
            return Order.from_code(self._code.text)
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
            object=own.choice if own else None,
        )

    def _fail(self, error: PuzzleError) -> None:
        text = plain_text(str(error))
        self._problem = text[:1].upper() + text[1:]

    def _make(self) -> None:
        try:
            order = self._order()
        except PuzzleError as error:
            self._fail(error)
            return
        waiting = Waiting(self._host, _("Making your puzzle"), partial(design_status, order))
        waiting.begin(partial(design, order), self._present, self._fail, limits.PATIENT_DESIGN_SECONDS)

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
        if made.size_notice:
            sentences.append(made.size_notice)
        sentences.append(_("It is on your shelf."))
        host.show(ShareDialog(host, _("Your puzzle is ready"), " ".join(sentences), made.code))


def _as_code(text: str) -> str:
    """Return typed text in plain capitals with no spaces, though an input method may give wide letters."""
    return unicodedata.normalize("NFKC", text).upper().replace(" ", "")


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
