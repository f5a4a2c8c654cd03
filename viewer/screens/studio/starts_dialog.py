"""The dialog in which the player starts a design, or goes on with an earlier one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from burrwood.engine.interlock.voxels import Voxel
from burrwood.models import PuzzleError
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.i18n import _
from burrwood.models.studio import starts
from burrwood.models.studio.design import Design, Voxels
from burrwood.models.studio.draft import Draft, stored_design, stored_drafts
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.general import Notice, Question
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.studio.forms import ask_size
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Photo, Scroll
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Grid,
    Item,
    Label,
    Padding,
    Scrolling,
    Space,
    button_row,
    note,
)
from burrwood.viewer.ui.widgets import Button

_COLUMNS = 7
_TILE_HEIGHT = 106
_PICTURE = 62
_STICK_LENGTHS = (6, 8)


class StartsDialog(Dialog):
    """Calls `open_draft` with the player's choice, or `choose_file` with whether the pieces are to be loose.

    `in_use` is the file of the draft that is open, which cannot be deleted.
    """

    def __init__(
        self,
        host: Host,
        thumbnails: Thumbnails,
        open_draft: Callable[[Draft], object],
        choose_file: Callable[[bool], object],
        in_use: Path | None,
    ) -> None:
        self._host = host
        self._data_dir = host.profile.data_dir
        self._thumbnails = thumbnails
        self._open_draft = open_draft
        self._choose_file = choose_file
        self._in_use = in_use
        self._is_loose = False
        self._paths = stored_drafts(self._data_dir)
        self._designs: dict[Path, Design | None] = {}  # Each is read when it first comes into sight.
        self._sticks = {length: starts.burr_sticks(length) for length in _STICK_LENGTHS}
        self._holders = {
            name: starts.from_holder(holder, holder.usual_size, False).solid
            for name, holder in starts.HOLDERS.items()
        }
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the two ways to work, the starts, and the player's designs."""
        page = Column(Space(4), self._new_designs(), self._stored_designs() if self._paths else None)
        window = Box(Scrolling(self._scroll, page), padding=Padding(top=-4, bottom=-4))
        dialog_panel(ui, _("Studio"), 800, window, close, 600 if self._paths else 442)

    def _new_designs(self) -> Item:
        is_loose = self._is_loose
        ways = [
            Button("solid", _("Divide a solid"), partial(self._set_loose, False), "cube", lit=not is_loose),
            Button("loose", _("Draw loose pieces"), partial(self._set_loose, True), "explode", lit=is_loose),
        ]
        if is_loose:
            text = _("Draw each piece and the shape to build. Burrwood finds how they fit.")
        else:
            text = _("Paint which piece owns each voxel. Burrwood tells you how hard it is.")

        tiles: list[tuple[str, str, Voxels | str, Action]] = [
            ("nothing", _("Nothing"), "grid", partial(self._start_shape, Voxels()))
        ]
        for length, design in self._sticks.items() if is_loose else ():
            title = _("Six sticks of {length}", length=length)
            tiles.append((f"sticks {length}", title, design.target, partial(self._start, design)))
        for name, holder in starts.HOLDERS.items():
            ask = partial(ask_size, self._host, holder, partial(self._start_holder, holder))
            tiles.append((f"holder {name}", _(holder.title), self._holders[name], ask))
        for name, shape in SHAPES.items():
            if not (is_loose and name == "burr"):
                tiles.append((name, _(shape.title), shape.voxels, partial(self._start_shape, shape.voxels)))
        tiles.append(("file", _("From a file"), "folder", partial(self._choose_file, is_loose)))
        cells = []
        for name, title, picture, action in tiles:
            tip = _("A 3D model, a Burrwood puzzle or a BurrTools file") if name == "file" else ""
            cells.append(partial(self._tile, Button(f"start {name}", title, action, tip=tip), picture))
        return Column(
            button_row(ways),
            Label(text, colour=theme.MUTED, height=36),
            Space(2),
            Grid(cells, _COLUMNS, _TILE_HEIGHT),
            Space(10),
            note(_("To start from any puzzle of the game, open it and choose Edit in its menu.")),
            Space(4),
        )

    def _stored_designs(self) -> Item:
        cells = [partial(self._stored_design, number, path) for number, path in enumerate(self._paths, 1)]
        heading = Label(_("Your designs"), theme.LABEL, theme.BRASS, height=32)
        return Column(heading, Space(2), Grid(cells, _COLUMNS, _TILE_HEIGHT), Space(4))

    def _stored_design(self, number: int, path: Path, ui: Canvas, rect: Rect) -> None:
        if path not in self._designs and rect.meets(ui.clip):
            self._designs[path] = stored_design(self._data_dir, path)
        design = self._designs.get(path)
        title = design.title if design else _("Unreadable")
        picture = (design.solid or "grid") if design else "blocked"
        self._tile(Button(f"design {number}", title, partial(self._resume, path)), picture, ui, rect)
        if path != self._in_use:
            delete = Button(
                f"delete {number}", "", partial(self._ask_to_delete, path, title), tip=_("Delete")
            )
            corner = rect.inset(1).place(24, 24, across=1, down=0)
            widgets.button(ui, delete, corner, flat=True)
            ui.icon("close", *corner.centre, theme.MUTED, 14)

    def _tile(self, button: Button, picture: Voxels | str, ui: Canvas, rect: Rect) -> None:
        """Add a button with a shape or an icon on it, and its label under that."""
        widgets.button(ui, button._replace(label=""), rect)
        square = rect.inset(5).place(_PICTURE, _PICTURE, down=0)
        if isinstance(picture, str):
            ui.icon(picture, *square.centre, theme.BRASS, 36)
        elif rect.meets(ui.clip):
            ui.image(square, Photo(self._thumbnails.sketch(picture)))
        font = theme.SMALL_BOLD
        lines = list(theme.wrapped(button.label, font, rect.width - 8))
        if len(lines) > 2:
            lines[1:] = [font.shortened(" ".join(lines[1:]), rect.width - 8)]
        label = Column(*(Label(line, font, align=0.5, height=font.line - 2) for line in lines))
        label.build(ui, rect.place(rect.width, 38, down=1).place(rect.width, label.height(rect.width)))

    def _set_loose(self, is_loose: bool) -> None:
        self._is_loose = is_loose

    def _start_shape(self, voxels: Voxels) -> None:
        self._start(starts.from_shape(voxels, self._is_loose))

    def _start_holder(self, holder: starts.Holder, size: Voxel) -> None:
        self._start(starts.from_holder(holder, size, self._is_loose))

    def _start(self, design: Design) -> None:
        self._open_draft(Draft(self._data_dir, design))

    def _resume(self, path: Path) -> None:
        try:
            self._open_draft(Draft.open(self._data_dir, path))
        except PuzzleError as error:
            self._host.show(Notice(str(error)))

    def _ask_to_delete(self, path: Path, title: str) -> None:
        def delete() -> None:
            self._data_dir.remove(path)
            self._paths = stored_drafts(self._data_dir)

        text = _(
            "“{name}” and its history will be deleted. Files that you saved or exported stay.", name=title
        )
        self._host.show(Question(_("Delete this design?"), text, _("Delete"), delete))
