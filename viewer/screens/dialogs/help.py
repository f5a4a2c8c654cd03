"""The dialog with the rules of each game and every key."""

from collections.abc import Sequence
from functools import partial

from burrwood.models.i18n import _
from burrwood.viewer.kinds.registry import VIEWS
from burrwood.viewer.kinds.view import RulesPage
from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import keys, theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import Dialog, dialog_frame
from burrwood.viewer.ui.widgets import HEIGHT, Button

_RULES_PAGES = {view.name: view.rules_page for view in VIEWS}
_SHARED_KEYS = "keys"  # The name of the last page.
_GUTTER = 32
_KEY_COLUMN = 146


class Help(Dialog):
    """A page for each kind of puzzle, with its rules beside its keys, and one for the keys that they share.

    It opens at the page of `kind`.
    """

    def __init__(self, kind: str) -> None:
        self._page = kind if kind in _RULES_PAGES else _SHARED_KEYS
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the tabs, and the chosen page in two columns."""
        body = dialog_frame(ui, _("Rules and keys"), 920, 560, close)
        titles = {kind: _(page.title) for kind, page in _RULES_PAGES.items()} | {_SHARED_KEYS: _("More keys")}
        tabs = [
            Button(f"tab {page}", title, partial(self._turn_to, page), lit=page == self._page)
            for page, title in titles.items()
        ]
        widgets.row(ui, tabs, body.x, body.y)
        window = Rect(body.x, body.y + HEIGHT + 12, body.width + 18, body.height - HEIGHT - 4)
        width = (body.width - _GUTTER) / 2
        with ui.scrolling(self._scroll, window) as top:
            left = Rect(body.x, top, width, 0)
            right = Rect(body.right - width, top, width, 0)
            if self._page in _RULES_PAGES:
                bottom = _rules_page(ui, _RULES_PAGES[self._page], left, right)
            else:
                bottom = _shared_keys_page(ui, left, right)
            self._scroll.height = bottom - top

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._scroll = Scroll()


def _rules_page(ui: Canvas, page: RulesPage, left: Rect, right: Rect) -> float:
    """Add the rules in one column and the controls in the other, and return the y of the bottom."""
    y = left.y
    for heading, text in page.sections:
        y = ui.paragraph(_(heading), left.x, y + 4, left.width, theme.LABEL, theme.BRASS)
        y = ui.paragraph(_(text), left.x, y + 2, left.width) + 8
    mouse_rows = [
        (_("Click"), _("Choose a piece, a peg or a hole")),
        (_("Drag the wood"), _("Slide a piece, or carry a peg")),
        (_("Drag elsewhere"), _("Turn the view")),
        (_("Right drag"), _("Pan; Shift and drag does too")),
        (_("Wheel"), _("Zoom toward the pointer")),
    ]
    key_rows = [row for group in page.key_groups for row in keys.help_rows(group)]
    below_mouse = key_table(ui, _("Mouse"), mouse_rows, right)
    return max(y, key_table(ui, _("Keys"), key_rows, below_mouse).y)


def _shared_keys_page(ui: Canvas, left: Rect, right: Rect) -> float:
    """Add each group of keys that no kind's page lists to the shorter column, and return the bottom."""
    listed = {group for page in _RULES_PAGES.values() for group in page.key_groups}
    for group in keys.GROUPS:
        if group in listed:
            continue
        if left.y <= right.y:
            left = key_table(ui, _(group), keys.help_rows(group), left)
        else:
            right = key_table(ui, _(group), keys.help_rows(group), right)
    return max(left.y, right.y)


def key_table(ui: Canvas, heading: str, rows: Sequence[tuple[str, str]], column: Rect) -> Rect:
    """Add a table of keys and meanings at the top of `column`, and return the column below it."""
    x = column.x
    y = ui.paragraph(heading, x, column.y + 4, column.width, theme.LABEL, theme.BRASS) + 2
    for key, meaning in rows:
        key_end = ui.paragraph(key, x, y, _KEY_COLUMN - 10, theme.LABEL)
        meaning_end = ui.paragraph(
            meaning, x + _KEY_COLUMN, y, column.width - _KEY_COLUMN, colour=theme.MUTED
        )
        y = max(key_end, meaning_end) + 3
    return column._replace(y=y + 8)
