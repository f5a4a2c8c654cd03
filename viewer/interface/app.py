"""The whole interface behind the window: events come in, in points, and a canvas goes out."""

import gc
import math

from burrwood.models import PuzzleError
from burrwood.models.language import _
from burrwood.models.puzzle_file import plain_text
from burrwood.viewer.interface import keys, widgets
from burrwood.viewer.interface.canvas import Action, Attention, Canvas, Control
from burrwood.viewer.interface.dialogs import Help, Question, SettingsSheet
from burrwood.viewer.interface.gallery import Gallery
from burrwood.viewer.interface.play import PlayScreen
from burrwood.viewer.interface.screen import Dialog, Screen
from burrwood.viewer.interface.thumbnails import Thumbnails
from burrwood.viewer.session import Player, Session

SMALLEST = (800, 600)  # points: every layout fits in this
_TOOLTIP_DELAY = 0.45


def pixels_per_point(pixels: tuple[int, int], density: float, text_size: int) -> float:
    """The interface grows with the screen's density, a large window and the text size, while it fits."""
    wanted = max(density, min(pixels[0] / 1440, pixels[1] / 900)) * text_size / 100
    return min(wanted, pixels[0] / SMALLEST[0], pixels[1] / SMALLEST[1])


class App:
    def __init__(self, player: Player, session: Session | None = None) -> None:
        self.player = player
        self.thumbnails = Thumbnails(player.home)
        self.screen: Screen = PlayScreen(self, session) if session else Gallery(self, self.thumbnails)
        self.dialog: Dialog | None = None
        self.size = (1280.0, 800.0)
        self.attention = Attention()
        # For the window to act on.
        self.clipboard: str | None = None
        self.quitting = False
        self._canvas: Canvas | None = None
        self._pointer: tuple[float, float] | None = None
        self._in_scene = False  # whether the press that is held began there
        self._tooltip_in = 0.0

    @property
    def canvas(self) -> Canvas:
        """As of now: an event always meets the interface that the events before it left."""
        if self._canvas is None:
            if self.player.home.notices and not self.dialog:
                self.screen.interrupt()
                self.dialog = Question(_("Please note"), plain_text(self.player.home.notices.pop(0)), _("OK"))
            self._canvas = ui = Canvas(self.size, self.attention)
            if self.dialog:
                ui.attention = Attention()
            self.screen.build(ui)
            if self.dialog:
                ui.attention = self.attention
                self.dialog.build(ui, self._close_dialog)
            owner = ui.named(self.attention.hover or self.attention.focus)
            if owner and self._tooltip_in <= 0 and (tip := owner.tip or keys.tooltip(owner.name)):
                widgets.tooltip(ui, tip, owner.rect)
        return self._canvas

    @property
    def due_in(self) -> float | None:
        waits = [self.screen.due_in, self._tooltip_in if 0 < self._tooltip_in < math.inf else None]
        return min((wait for wait in waits if wait is not None), default=None)

    def advance(self, seconds: float) -> None:
        self._tooltip_in -= seconds
        self.screen.advance(seconds)
        self._canvas = None

    def resize(self, size: tuple[float, float]) -> None:
        if size != self.size:
            self.size, self._canvas = size, None
            self.screen.interrupt()

    def commands(self) -> dict[str, Action]:
        commands: dict[str, Action] = {
            "help": lambda: self._toggle(Help(self.screen.kind)),
            "settings": lambda: self._toggle(SettingsSheet(self.player)),
            "full screen": lambda: self.player.change(full_screen=not self.player.settings.full_screen),
            "quit": lambda: setattr(self, "quitting", True),
        }
        screen = {"gallery": self._show_gallery, "focus": self._toggle_focus} | self.screen.commands()
        return commands | screen

    def open(self, puzzle_id: str) -> None:
        """Resume a puzzle, given by id or path, in the mode in which it was last played."""
        progress = self.player.progress
        try:
            puzzle = progress.load(puzzle_id)
            self.play(Session(self.player, puzzle, progress.last_mode(puzzle)))
        except PuzzleError as error:
            self.player.home.notices.append(_("This puzzle cannot be opened") + f": {error}")
        self._canvas = None

    def play(self, session: Session) -> None:
        self._show(PlayScreen(self, session))

    def copy(self, text: str) -> None:
        self.clipboard = text

    def key(self, key: str) -> None:
        focusing = self.dialog or self.screen.keys_reach_buttons or self.canvas.named(self.attention.focus)
        if not (focusing and self._navigate(key)):
            commands = self.commands()
            allowed = keys.GROUPS["Window"] if self.dialog else commands
            if command := next((c for c in keys.commands_for(key) if c in commands and c in allowed), None):
                self._run(commands[command])
        self._canvas = None

    def move(self, x: float, y: float) -> None:
        self._pointer = x, y
        if held := self._canvas_control(self.attention.pressed):
            self._slide(held)
        if self._in_scene:
            self.screen.drag(x, y)
        else:
            self._hover()

    def leave(self) -> None:
        if not (self._in_scene or self.attention.pressed):
            self._pointer = None
            self._hover()

    def press(self, x: float, y: float, pans: bool = False) -> None:
        self._pointer, self._in_scene = (x, y), False
        self.screen.interrupt()
        control = self._hover()
        self.attention.focus, self._tooltip_in = None, math.inf
        if control and not pans:
            self.attention.pressed = control.name or None
            self._slide(control)
        elif not control and not self.dialog:
            self._in_scene = True
            self.screen.press(x, y, pans)
        self._canvas = None

    def release(self, x: float, y: float) -> None:
        self.move(x, y)
        pressed, self.attention.pressed = self._canvas_control(self.attention.pressed), None
        if self._in_scene:
            self._in_scene = False
            self.screen.release()
        elif pressed and pressed.action and pressed.name == self.attention.hover:
            self._run(pressed.action)
        self._canvas = None
        self._hover()

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        ui = self.canvas
        if area := next((scroll for scroll in ui.scrolls if self.dialog or scroll.window.holds(x, y)), None):
            area.by(-70 * up)
            self._canvas = None
            self._hover()
        elif not self.dialog and not ui.control_at(x, y):
            self.screen.scroll(x, y, across, up)

    def _canvas_control(self, name: str | None) -> Control | None:
        return self.canvas.named(name) if name else None

    def _run(self, action: Action) -> None:
        self.screen.interrupt()
        action()

    def _hover(self) -> Control | None:
        control = self._pointer and self.canvas.control_at(*self._pointer)
        name = (control.name or None) if control else None
        if name != self.attention.hover:
            self.attention.hover, self._tooltip_in, self._canvas = name, _TOOLTIP_DELAY * bool(name), None
        self.screen.point(None if control or self.dialog else self._pointer)
        return control

    def _slide(self, control: Control) -> None:
        if control.slide and self._pointer:
            (x, y), rect = self._pointer, control.rect
            control.slide((x - rect.x) / rect.width, (y - rect.y) / rect.height)
            self._canvas = None

    def _navigate(self, key: str) -> bool:
        """Keys that work the controls. Returns whether this was one."""
        ui = self.canvas
        controls = [control for control in ui.controls if control.takes_focus]
        here = ui.named(self.attention.focus)
        first = min(controls, key=lambda control: control.name == "close")
        if key == "escape":
            self._close_dialog()
        elif key in ("enter", "space"):
            if (chosen := here or ui.named("default")) and chosen.action:
                self._run(chosen.action)
        elif key in ("tab", "shift+tab"):
            way = 1 if key == "tab" else -1
            self._focus(
                controls[(controls.index(here) + way) % len(controls) if here in controls else min(way, 0)]
            )
        elif key in ("pageup", "pagedown") and ui.scrolls:
            ui.scrolls[0].by(ui.scrolls[0].window.height * (0.8 if key == "pagedown" else -0.8))
        elif key not in keys.ARROWS:
            return False
        elif here and here.nudge and keys.ARROWS[key][0]:
            here.nudge(keys.ARROWS[key][0])
        elif there := _neighbour(here, controls, *keys.ARROWS[key]) if here else first:
            self._focus(there)
        elif ui.scrolls:
            ui.scrolls[0].by(60 * keys.ARROWS[key][1])
        return True

    def _focus(self, control: Control) -> None:
        self.attention.focus, self.attention.hover, self._tooltip_in = control.name, None, _TOOLTIP_DELAY
        if control.scroll:
            control.scroll.reveal(control.rect)

    def _toggle_focus(self) -> None:
        if self.canvas.named(self.attention.focus):
            self.attention.focus = None
        else:
            self._navigate("tab")

    def _toggle(self, dialog: Dialog) -> None:
        self.dialog, self.attention.focus = None if type(self.dialog) is type(dialog) else dialog, None

    def _close_dialog(self) -> None:
        self.dialog = self.attention.focus = None

    def _show_gallery(self) -> None:
        self._show(Gallery(self, self.thumbnails))

    def _show(self, screen: Screen) -> None:
        if isinstance(self.dialog, Question) and not self.dialog.then:  # a notice that is still unread
            self.player.home.notices.insert(0, self.dialog.text)
        self.screen.close()
        self.screen, self.dialog, self.attention, self._canvas = screen, None, Attention(), None
        gc.collect()  # a screen is a web of callbacks, and its meshes would otherwise linger


def _neighbour(here: Control, controls: list[Control], right: int, down: int) -> Control | None:
    """The nearest control in a direction, favouring those that are in line."""

    def remoteness(other: Control) -> float:
        (x, y), (other_x, other_y) = here.rect.centre, other.rect.centre
        along = (other_x - x) * right + (other_y - y) * down
        aside = abs((other_x - x) * down + (other_y - y) * right)
        return along + (3 if right else 0.3) * aside if along > 8 else math.inf

    return min((other for other in controls if remoteness(other) < math.inf), key=remoteness, default=None)
