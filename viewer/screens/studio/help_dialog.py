"""The dialog that explains the studio and its keys."""

from burrwood.models.i18n import N_, _
from burrwood.viewer.screens.dialogs import help as help_pages
from burrwood.viewer.ui import keys
from burrwood.viewer.ui.canvas import Action, Canvas, Scroll
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Scrolling

_HELP_SECTIONS = (
    (
        N_("Dividing a solid"),
        N_(
            "Choose a piece on the left, and paint its voxels. Layers reaches the inside. A gap hidden "
            "there gives the pieces room to move."
        ),
    ),
    (
        N_("Drawing loose pieces"),
        N_(
            "Draw each piece any way round, and the shape that they must build. Its blue voxels may stay "
            "empty."
        ),
    ),
    (
        N_("The verdict"),
        N_(
            "The panel on the right follows every change. The level is the fewest moves that free the first "
            "piece. An assembly is a way to build the shape, and a solution is one that comes apart."
        ),
    ),
    (
        N_("Solutions"),
        N_(
            "Choose one to see it in place, with the pieces that differ from the intended one. Carve or "
            "colour them there until it is gone."
        ),
    ),
    (N_("Saving"), N_("Every change is saved as you work, and can be undone even after you quit.")),
)


class StudioHelp(Dialog):
    """How the studio works, beside its keys."""

    def __init__(self) -> None:
        self._scroll = Scroll()

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the explanations and the mouse in one column, and the keys in the other."""
        mouse = help_pages.mouse_table(_("Use the tool on one voxel"), _("Use the tool on many"))
        key_rows = [
            *keys.help_rows("Studio"),
            ("1 … 9 / Tab", _("Select a piece")),
            *((keys.shortcut(name), _(keys.BINDINGS[name].meaning)) for name in ("undo", "redo", "menu")),
            ("W A S D", _("Turn the view")),
        ]
        page = help_pages.two_columns(
            [*help_pages.sections(_HELP_SECTIONS), mouse], [help_pages.key_table(_("Keys"), key_rows)]
        )
        body = Scrolling(self._scroll, page)
        dialog_panel(ui, _("Studio"), help_pages.DIALOG_WIDTH, body, close, help_pages.DIALOG_HEIGHT)
