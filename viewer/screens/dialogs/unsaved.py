"""The question that is asked before quitting, while the disk refuses some of the player's work."""

from burrwood.models.i18n import _
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.text import plain_text
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, dialog_panel
from burrwood.viewer.ui.layout import Column, Text, button_bar
from burrwood.viewer.ui.widgets import Button


class UnsavedDialog(Dialog):
    """Calls `quit_game` once all is saved in `data_dir`, or if the player gives up the rest."""

    outlasts_screen = True

    def __init__(self, data_dir: DataDir, quit_game: Action) -> None:
        self._data_dir = data_dir
        self._quit_game = quit_game
        self._has_tried_again = False

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay out the cause, with the buttons under it. Enter never gives up any work."""
        data_dir = self._data_dir
        if data_dir.has_unsaved:
            title = _("It is still not saved") if self._has_tried_again else _("Your work is not saved")
            text = _(
                "Burrwood cannot write in {path} ({cause}). If you quit now, your latest work is lost.",
                path=plain_text(str(data_dir.path)),
                cause=data_dir.trouble,
            )
            buttons = [
                Button("quit anyway", _("Quit without saving"), self._quit_game),
                Button("default", _("Try again"), self._try_again, primary=True, tip="Enter"),
            ]
        else:
            title = _("All is saved now")
            text = _("You can quit, and lose nothing.")
            buttons = [Button("default", _("Quit"), self._try_again, primary=True, tip="Enter")]
        cancel = Button("no", _("Cancel"), close, tip="Esc")
        dialog_panel(ui, title, 560, Column(Text(text), button_bar([cancel, *buttons]), gap=20), None)

    def _try_again(self) -> None:
        self._has_tried_again = True
        if self._data_dir.save_unsaved():
            self._quit_game()
