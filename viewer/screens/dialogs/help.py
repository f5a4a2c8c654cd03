"""The dialog with the rules of each game and every key."""

from collections.abc import Sequence
from functools import partial

from burrwood.models.i18n import _
from burrwood.viewer.kinds.registry import VIEWS
from burrwood.viewer.kinds.view import RulesPage
from burrwood.viewer.ui import keys, theme
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Box, Column, Item, Padding, Row, Scrolling, Space, Text, button_row
from burrwood.viewer.ui.widgets import Button

DIALOG_WIDTH, DIALOG_HEIGHT = 920, 560
"""The size of any dialog of help."""

_RULES_PAGES = {view.name: view.rules_page for view in VIEWS}
_SHARED_KEYS = "keys"  # The name of the last page.
_GUTTER = 32
_KEY_COLUMN = 136


class Help(Dialog):
    """A page for each kind of puzzle, with its rules beside its keys, and one for the keys that they share.

    It opens at the page of `kind`.
    """

    def __init__(self, kind: str) -> None:
        self._page = kind if kind in _RULES_PAGES else _SHARED_KEYS
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the tabs, and the chosen page in two columns."""
        titles = {kind: _(page.title) for kind, page in _RULES_PAGES.items()} | {_SHARED_KEYS: _("More keys")}
        tabs = [
            Button(f"tab {page}", title, partial(self._turn_to, page), lit=page == self._page)
            for page, title in titles.items()
        ]
        page = _rules_page(_RULES_PAGES[self._page]) if self._page in _RULES_PAGES else _shared_keys_page()
        window = Box(Scrolling(self._scroll, page), padding=Padding(bottom=-8))
        body = Column(button_row(tabs), window, gap=12)
        dialog_panel(ui, _("Rules and keys"), DIALOG_WIDTH, body, close, DIALOG_HEIGHT)

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._scroll = Scroll()


def _rules_page(page: RulesPage) -> Item:
    """Return the rules in one column and the controls in the other."""
    mouse = mouse_table(_("Choose a piece, a peg or a hole"), _("Slide a piece, or carry a peg"))
    key_rows = [row for group in page.key_groups for row in keys.help_rows(group)]
    return two_columns(sections(page.sections), [mouse, key_table(_("Keys"), key_rows)])


def _shared_keys_page() -> Item:
    """Return each group of keys that no kind's page lists, in whichever column is the shorter."""
    listed = {group for page in _RULES_PAGES.values() for group in page.key_groups}
    columns: tuple[list[Item], list[Item]] = [], []
    for group in keys.GROUPS:
        if group not in listed:
            shorter = min(columns, key=lambda tables: Column(*tables).height(DIALOG_WIDTH / 2))
            shorter.append(key_table(_(group), keys.help_rows(group)))
    return two_columns(*columns)


def two_columns(left: Sequence[Item], right: Sequence[Item]) -> Item:
    """Return a page of help."""
    return Row(Column(*left), Column(*right), gap=_GUTTER)


def sections(texts: Sequence[tuple[str, str]]) -> list[Item]:
    """Return a section for each heading and paragraph, which are translated here."""
    return [_section(_(heading), Text(_(text))) for heading, text in texts]


def mouse_table(click: str, drag: str) -> Item:
    """Return the table of the mouse, given what it does to the wood."""
    rows = [
        (_("Click"), click),
        (_("Drag the wood"), drag),
        (_("Drag elsewhere"), _("Turn the view")),
        (_("Right drag"), _("Pan; Shift and drag does too")),
        (_("Wheel"), _("Zoom toward the pointer")),
    ]
    return key_table(_("Mouse"), rows)


def key_table(heading: str, rows: Sequence[tuple[str, str]]) -> Item:
    """Return a table of keys and their meanings."""
    lines = [
        Row(Box(Text(key, theme.LABEL), width=_KEY_COLUMN), Text(meaning, colour=theme.MUTED), gap=10)
        for key, meaning in rows
    ]
    return _section(heading, Column(*lines, Space(), gap=3))


def _section(heading: str, body: Item) -> Item:
    return Column(Space(4), Text(heading, theme.LABEL, theme.BRASS), Space(2), body, Space(8))
