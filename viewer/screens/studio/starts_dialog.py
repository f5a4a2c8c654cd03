"""The dialog in which the player starts a design, or goes on with an earlier one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from burrwood.models import PuzzleError
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.i18n import _
from burrwood.models.studio import starts
from burrwood.models.studio.design import Design, Voxels
from burrwood.models.studio.draft import Draft, stored_design, stored_drafts
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.dialogs.general import Notice, Question
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import UNTINTED, Action, Canvas, Photo, Scroll
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import GAP, HEIGHT, Button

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
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the two ways to work, the starts, and the player's designs."""
        body = dialog_frame(ui, _("Studio"), 800, 476 if self._paths else 330, close)
        with ui.scrolling(
            self._scroll, Rect(body.x - 4, body.y - 4, body.width + 22, body.height + 8)
        ) as top:
            y = self._new_designs(ui, body._replace(y=top + 4))
            if self._paths:
                ui.text(_("Your designs"), body.x, y + 16, theme.LABEL, theme.BRASS)
                y = self._stored_designs(ui, body._replace(y=y + 34))
            self._scroll.height = y - top

    def _new_designs(self, ui: Canvas, body: Rect) -> float:
        is_loose = self._is_loose
        ways = [
            Button("solid", _("Divide a solid"), partial(self._set_loose, False), "cube", lit=not is_loose),
            Button("loose", _("Draw loose pieces"), partial(self._set_loose, True), "explode", lit=is_loose),
        ]
        widgets.row(ui, ways, body.x, body.y)
        if is_loose:
            text = _("Draw each piece and the shape to build. Burrwood finds how they fit.")
        else:
            text = _("Paint which piece owns each voxel. Burrwood tells you how hard it is.")
        ui.text(text, body.x, body.y + HEIGHT + 18, colour=theme.MUTED)

        tiles: list[tuple[str, str, Voxels | str, Action]] = [
            ("nothing", _("Nothing"), "grid", partial(self._start_shape, Voxels()))
        ]
        for length, design in self._sticks.items() if is_loose else ():
            title = _("Six sticks of {length}", length=length)
            tiles.append((f"sticks {length}", title, design.target, partial(self._start, design)))
        for name, shape in SHAPES.items():
            if not (is_loose and name == "burr"):
                tiles.append((name, _(shape.title), shape.voxels, partial(self._start_shape, shape.voxels)))
        tiles.append(("file", _("From a file"), "folder", partial(self._choose_file, is_loose)))
        grid = body._replace(y=body.y + HEIGHT + 38)
        for index, (name, title, picture, action) in enumerate(tiles):
            tip = _("A 3D model, a Burrwood puzzle or a BurrTools file") if name == "file" else ""
            self._tile(ui, _place(grid, index), Button(f"start {name}", title, action, tip=tip), picture)
        y = _place(grid, len(tiles) - 1).bottom + 10
        text = _("To start from any puzzle of the game, open it and choose Edit in its menu.")
        return ui.paragraph(text, body.x, y, body.width, theme.SMALL, theme.MUTED) + 4

    def _stored_designs(self, ui: Canvas, grid: Rect) -> float:
        for index, path in enumerate(self._paths):
            rect = _place(grid, index)
            if path not in self._designs and rect.meets(ui.clip):
                self._designs[path] = stored_design(path)
            design = self._designs.get(path)
            title = design.title if design else _("Unreadable")
            picture = (design.solid or "grid") if design else "blocked"
            self._tile(ui, rect, Button(f"design {index + 1}", title, partial(self._resume, path)), picture)
            if path != self._in_use:
                delete = Button(
                    f"delete {index + 1}", "", partial(self._ask_to_delete, path, title), tip=_("Delete")
                )
                corner = Rect(rect.right - 25, rect.y + 1, 24, 24)
                widgets.button(ui, delete, corner, flat=True)
                ui.icon("close", *corner.centre, theme.MUTED, 14)
        return _place(grid, len(self._paths) - 1).bottom + 4

    def _tile(self, ui: Canvas, rect: Rect, button: Button, picture: Voxels | str) -> None:
        """Add a button with a shape or an icon on it, and its label under that."""
        widgets.button(ui, button._replace(label=""), rect)
        x = rect.centre[0]
        if isinstance(picture, str):
            ui.icon(picture, x, rect.y + 5 + _PICTURE / 2, theme.BRASS, 36)
        elif rect.meets(ui.clip):
            photo = Photo(self._thumbnails.sketch(picture))
            ui.content(Rect(x - _PICTURE / 2, rect.y + 5, _PICTURE, _PICTURE), photo, UNTINTED)
        font = theme.SMALL_BOLD
        lines = list(theme.wrapped(button.label, font, rect.width - 8))
        if len(lines) > 2:
            lines[1:] = [font.shortened(" ".join(lines[1:]), rect.width - 8)]
        for index, line in enumerate(lines):
            ui.text(
                line, x, rect.bottom - 19 + (index - (len(lines) - 1) / 2) * (font.line - 2), font, align=0.5
            )

    def _set_loose(self, is_loose: bool) -> None:
        self._is_loose = is_loose

    def _start_shape(self, voxels: Voxels) -> None:
        self._start(starts.from_shape(voxels, self._is_loose))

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


def _place(grid: Rect, index: int) -> Rect:
    """Return where a tile goes."""
    row, column = divmod(index, _COLUMNS)
    width = (grid.width + GAP) / _COLUMNS
    return Rect(grid.x + column * width, grid.y + row * (_TILE_HEIGHT + GAP), width - GAP, _TILE_HEIGHT)
