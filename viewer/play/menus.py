"""What the playing screen keeps folded away: the menu, and the View panel."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from burrwood.models.i18n import _
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller
from burrwood.viewer.play.playback import Playback
from burrwood.viewer.play.tutorial import Tutorial
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.dialogs import Dialog, DialogStack
from burrwood.viewer.ui.widgets import Button

Rows = Sequence[Sequence[Button]]
"""The rows of a menu, in groups."""

_MARGIN = 10
_TOP = 68  # The menu hangs just under its button.


def command_button(
    commands: Mapping[str, Action], name: str, label: str, icon: str, enabled: bool = True
) -> Button:
    """Return a button for the command called `name`. It is disabled if that is not among `commands`."""
    return Button(name, label, commands.get(name) if enabled else None, icon)


def camera_rows(commands: Mapping[str, Action]) -> list[Button]:
    """Return the rows that move the camera, in a game or in the studio."""
    row = partial(command_button, commands)
    return [
        row("reset view", _("Reset view"), "home"),
        row("front", _("Front"), "front"),
        row("side", _("Side"), "side"),
        row("top", _("Top"), "top"),
        row("zoom in", _("Zoom in"), "zoom in"),
        row("zoom out", _("Zoom out"), "zoom out"),
    ]


class Menus:
    """Lists the rows of the menu and of the View panel, as the game stands."""

    def __init__(
        self, context: PlayContext, controller: Controller, playback: Playback, tutorial: Tutorial
    ) -> None:
        self._context = context
        self._controller = controller
        self._playback = playback
        self._tutorial = tutorial

    def menu_rows(self, commands: Mapping[str, Action]) -> Rows:
        """Return the rows of the menu."""
        game = self._context.game
        row = partial(command_button, commands)
        playing = [
            row("redo", _("Redo"), "redo", game.can_redo),
            row("restart", _("Restart"), "restart", game.can_undo or game.can_redo),
            row("show me", _("Show me"), "play", not self._playback.active),
        ]
        if "bookmark" in commands:
            playing.append(row("bookmark", _("Set the bookmark here"), "bookmark"))
        if "to bookmark" in commands:
            playing.append(row("to bookmark", _("Back to the bookmark"), "bookmark"))
        if self._tutorial.active:
            playing.append(Button("skip", _("Skip lesson"), self._tutorial.finish, "lesson"))
        puzzle = [row("moves", _("Move list"), "list")]
        if "solutions" in commands:
            puzzle.append(row("solutions", _("Solutions"), "gallery"))
        if "problems" in commands:
            puzzle.append(row("problems", _("Problems"), "list"))
        puzzle.append(row("next puzzle", _("Next puzzle"), "forward"))
        rare = [row("export", _("Export"), "export")]
        if "about" in commands:
            rare.append(row("about", _("About this puzzle"), "info"))
        if "edit" in commands:
            rare.append(row("edit", _("Edit"), "edit"))
        is_audible = self._context.settings.is_audible
        rare.append(row("mute", _("Mute"), "muted") if is_audible else row("mute", _("Unmute"), "sound"))
        general = [row("settings", _("Settings"), "settings"), row("help", _("Rules and keys"), "help")]
        under_more = [each._replace(is_rare=True) for each in rare]
        return [playing, self._controller.mode_buttons(), puzzle, general, under_more]

    def view_rows(self, commands: Mapping[str, Action]) -> Rows:
        """Return the rows of the View panel: the tools for looking inside, and then the camera's."""
        return [self._controller.tools(), camera_rows(commands)]


class MenuDialog(Dialog):
    """The menu while it is open. Choosing a row, giving a command by key or clicking elsewhere closes it.

    The rare rows are folded away under a last row, More.
    """

    def __init__(
        self,
        rows: Callable[[Mapping[str, Action]], Rows],
        commands: Callable[[], dict[str, Action]],
        dialogs: DialogStack,
    ) -> None:
        self._rows = rows
        self._commands = commands
        self._close = partial(dialogs.close, self)
        self._shows_more = False

    def build(self, ui: Canvas, close: Action) -> None:
        """Lay the menu out under its button, leaving the screen behind it undimmed."""
        ui.controls.clear()
        ui.scrolls.clear()
        ui.control("", ui.whole, slide=lambda _across, _down: close())
        rows = [
            [row._replace(action=self._closing(row.action)) if row.action else row for row in group]
            for group in self._rows(self._commands())
        ]
        groups = [[row for row in group if not row.is_rare] for group in rows]
        if rare := [row for group in rows for row in group if row.is_rare]:
            toggle = partial(setattr, self, "_shows_more", not self._shows_more)
            more = Button("more rows", _("More"), toggle, "minus" if self._shows_more else "plus")
            groups.append([more, *rare] if self._shows_more else [more])
        widgets.menu(ui, groups, ui.whole.trimmed(_MARGIN, _TOP, _MARGIN, _MARGIN), theme.DIALOG)

    def commands(self) -> dict[str, Action]:
        """Return the game's commands, so that the keys that the menu shows work while it is open."""
        commands = {name: self._closing(action) for name, action in self._commands().items()}
        return commands | {"menu": self._close}

    def _closing(self, action: Action) -> Action:
        def close_and_act() -> None:
            self._close()
            action()

        return close_and_act
