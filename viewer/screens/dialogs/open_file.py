"""The dialog that opens a file, by mouse alone or by keyboard alone.

It is drawn by the game itself. pyglet's file dialog needs tkinter, which many installations of Python lack,
and a system's own dialog may open behind a full-screen window.
"""

import os
import re
import stat
import string
import sys
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs

from burrwood.engine.search import Budget
from burrwood.models.files import user_path
from burrwood.models.formats.table import MODEL_ENDINGS, PUZZLE_ENDINGS
from burrwood.models.i18n import _
from burrwood.models.problems.ids import parse_id
from burrwood.models.text import plain_text
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import (
    SCROLL_BAR_ROOM,
    Box,
    Column,
    Drawn,
    Item,
    LongList,
    Padding,
    Row,
    Scrolling,
    Space,
    Text,
    button_row,
    path_label,
)
from burrwood.viewer.ui.text_field import TextField
from burrwood.viewer.ui.widgets import GAP, HEIGHT, Button

_FIELD = "file filter"
_PLACES_WIDTH = 158
_ROW = 32
_LONGEST_FILTER = 80
_LONGEST_PATH = 4096
_FIRST_WAIT_SECONDS = 0.02  # A folder that is read within this causes no flicker.
_DOUBLE_CLICK_SECONDS = 0.35


class Entry(NamedTuple):
    """A folder, or a file that the game can open."""

    name: str
    is_folder: bool
    key: str  # The name as it is sorted and searched.


def list_folder(folder: Path) -> list[Entry]:
    """Return the folders and then the files to offer, without hidden ones. Raises `OSError`."""
    entries = []
    with os.scandir(folder) as found:
        for each in found:
            with suppress(OSError):  # It has gone, or it may not be looked at.
                is_folder = each.is_dir()
                is_offered = is_folder or each.name.lower().endswith(PUZZLE_ENDINGS + MODEL_ENDINGS)
                if is_offered and not _is_hidden(each):
                    entries.append(Entry(each.name, is_folder, _search_key(each.name)))
    return sorted(entries, key=lambda entry: (not entry.is_folder, entry.key))


def usual_places() -> list[tuple[str, Path]]:
    """Return the names and paths of the player's usual folders, and then of the drives, where they exist."""
    places = [
        (_("Home folder"), user_path("~")),
        (_("Desktop"), platformdirs.user_desktop_path()),
        (_("Documents"), platformdirs.user_documents_path()),
        (_("Downloads"), platformdirs.user_downloads_path()),
    ]
    if sys.platform == "win32":
        places += [(f"{letter}:", Path(f"{letter}:\\")) for letter in string.ascii_uppercase[2:]]
    else:
        places.append((_("Computer"), Path("/Volumes" if sys.platform == "darwin" else "/")))
    return [(name, path) for name, path in places if os.path.isdir(path)]


class OpenFileDialog(Dialog):
    """Calls `open_file` with the path that the player picks. It keeps its folder from one use to the next.

    Folders are read on another thread, as one on a network may be slow to answer.
    """

    def __init__(self, host: Host, open_file: Callable[[str], object]) -> None:
        self._host = host
        self._open_file = open_file
        self._folder: Path | None = None
        self._places: list[tuple[str, Path]] = []
        self._entries: list[Entry] = []
        self._shown: list[Entry] = []  # Those that match the filter.
        self._filter = TextField(
            _FIELD,
            _LONGEST_FILTER,
            lambda: _("Type to search this folder"),
            on_change=self._apply_filter,
            on_key=self._work_list,
        )
        self._chosen = 0
        self._problem = ""
        self._ignore_clicks_for = 0.0
        self._scroll = Scroll(headroom=0)
        self._listing = host.jobs.queue(self)

    def show(self) -> None:
        """Open the dialog at its last folder, or else at that of the newest file on the shelf."""
        self._host.show(self)
        self._host.jobs.queue(self).start(lambda _budget: usual_places(), partial(setattr, self, "_places"))
        self._go_to(self._folder or self._first_folder())

    @property
    def due_in(self) -> float | None:
        """The seconds until a click is no longer the second half of a double click, or None."""
        return self._ignore_clicks_for if self._ignore_clicks_for > 0 else None

    def advance(self, seconds: float) -> None:
        """Let the time of a double click pass."""
        self._ignore_clicks_for -= seconds

    def commands(self) -> dict[str, Action]:
        """Return the command that pastes a path."""
        return {"paste": self._paste}

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the usual places at the left, and the folder's path, entries and filter at the right."""
        pick = partial(self._pick, self._shown[self._chosen]) if self._shown else None
        confirm = Button("default", _("Open"), pick, primary=True, tip="Enter")
        folder = Column(
            self._path_row(),
            Space(GAP),
            Box(self._list(), padding=Padding.all_round(4), colour=theme.PRESSED, stretches=True),
            Space(10),
            Row(self._filter, button_row([confirm]), gap=10),
        )
        body = Row(Drawn(self._draw_places, width=_PLACES_WIDTH), folder, gap=14)
        # A click takes the focus away, and typing must still reach the filter.
        ui.input_state.focus = ui.input_state.focus or _FIELD
        dialog_panel(ui, _("Open a puzzle file"), 760, body, close, 452)

    def _draw_places(self, ui: Canvas, rect: Rect) -> None:
        for index, (name, path) in enumerate(self._places[: int(rect.height // HEIGHT)]):
            icon = "folder" if index else "home"
            place = Button(
                f"place {index + 1}", name, partial(self._go_to, path), icon, lit=path == self._folder
            )
            widgets.button(ui, place, rect.cell(index, 1, HEIGHT - 2, gap=2), flat=True)

    def _path_row(self) -> Item:
        folder = self._folder
        assert folder
        go_up = self._go_up if folder.parent != folder else None
        up = Button("folder above", _("Go up"), go_up, "undo", tip=_("The folder above") + "  ·  Backspace")
        return Row(button_row([up]), path_label(folder, colour=theme.MUTED), gap=12)

    def _list(self) -> Item:
        if self._shown or self._listing.is_busy:
            entries = Scrolling(self._scroll, LongList(len(self._shown), _ROW, self._draw_entry))
            return Box(entries, padding=Padding(right=SCROLL_BAR_ROOM))
        text = _("Nothing here has that in its name.") if self._entries else _("There are no puzzles here.")
        colour = theme.WARNING if self._problem else theme.MUTED
        return Box(Text(self._problem or text, colour=colour), padding=Padding.all_round(12))

    def _draw_entry(self, index: int, ui: Canvas, rect: Rect) -> None:
        entry = self._shown[index]
        rect = rect.trimmed(right=-4)
        label = theme.LABEL.shortened(plain_text(entry.name), rect.width - 48)
        icon = "folder" if entry.is_folder else "cube"
        button = Button(f"entry {index + 1}", label, partial(self._click, entry), icon, index == self._chosen)
        widgets.button(ui, button, rect, flat=True)
        ui.update_last_control(has_own_key=True)

    def _work_list(self, key: str) -> bool:
        """Handle a key that works the list while the filter has the focus, and return whether it was one."""
        page = int(self._scroll.window.height // _ROW)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -self._chosen}
        if key in steps:
            self._choose(self._chosen + steps[key])
        elif key == "backspace" and not self._filter.text:
            self._go_up()
        elif key == "ctrl+v" and re.search(r"[/\\]|^~", self._host.read_clipboard()[:_LONGEST_PATH]):
            self._paste()
        else:
            return False
        return True

    def _apply_filter(self) -> None:
        key = _search_key(self._filter.text)
        matches = [entry for entry in self._entries if key in entry.key]
        self._shown = sorted(matches, key=lambda entry: not entry.key.startswith(key))
        self._choose(0)

    def _choose(self, index: int) -> None:
        """Move the choice to an entry, and scroll it into sight."""
        self._chosen = max(0, min(index, len(self._shown) - 1))
        scroll = self._scroll
        top = self._chosen * _ROW
        scroll.offset = min(top, max(scroll.offset, top + _ROW - scroll.window.height))

    def _click(self, entry: Entry) -> None:
        """Pick an entry, unless this is the second half of a double click on the folder that holds it."""
        if self._ignore_clicks_for <= 0:
            self._ignore_clicks_for = _DOUBLE_CLICK_SECONDS if entry.is_folder else 0
            self._pick(entry)

    def _pick(self, entry: Entry) -> None:
        assert self._folder
        self._take(self._folder / entry.name, entry.is_folder)

    def _paste(self) -> None:
        # Windows puts quotes round a path that it copies.
        if text := self._host.read_clipboard()[:_LONGEST_PATH].strip().strip("\"'"):
            path = user_path(text)
            self._take(path, os.path.isdir(path))

    def _take(self, path: Path, is_folder: bool) -> None:
        if is_folder:
            self._go_to(path.absolute())
        else:
            self._host.dialogs.close(self)
            self._open_file(str(path))

    def _go_up(self) -> None:
        assert self._folder
        self._go_to(self._folder.parent, self._folder.name)

    def _go_to(self, folder: Path, chosen_name: str = "") -> None:
        def read(_budget: Budget) -> list[Entry] | OSError:
            try:
                return list_folder(folder)
            except OSError as error:
                return error

        def take(answer: list[Entry] | OSError) -> None:
            if isinstance(answer, OSError):
                self._problem = _("This folder cannot be read ({cause}).", cause=answer.strerror)
                return
            self._entries = answer
            self._apply_filter()
            self._choose(next((n for n, entry in enumerate(self._shown) if entry.name == chosen_name), 0))

        self._folder = folder
        self._entries = []
        self._problem = ""
        self._filter.reset()
        self._apply_filter()
        self._host.input_state.focus = _FIELD
        self._listing.cancel()
        self._listing = self._listing.sibling()  # A folder that never answers must not hold up the next.
        self._listing.start(read, take)
        self._listing.wait(_FIRST_WAIT_SECONDS)

    def _first_folder(self) -> Path:
        own = self._host.profile.data_dir.path.resolve()
        files = (Path(parse_id(puzzle_id).name) for puzzle_id in reversed(self._host.profile.shelf.ids))
        newest = next((file for file in files if file.is_absolute() and not file.is_relative_to(own)), None)
        return newest.parent if newest and os.path.isdir(newest.parent) else user_path("~")


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":
        return bool(entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    return entry.name.startswith(".")


def _search_key(name: str) -> str:
    """Return a name without case or accents, so that "maca" finds "Maçã"."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
