"""The whole interface behind the window: events come in, in points, and a canvas goes out."""

import gc
import math
from collections.abc import Callable
from functools import partial

from burrwood.models import campaign, catalogue
from burrwood.models.generation.store import code_of
from burrwood.models.i18n import _
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.viewer.scene.gestures import DEAD_ZONE
from burrwood.viewer.screens.dialogs.export import ExportChoices, ExportDialog
from burrwood.viewer.screens.dialogs.general import Notice, Reading
from burrwood.viewer.screens.dialogs.help import Help
from burrwood.viewer.screens.dialogs.new_puzzle import NewPuzzleDialog, ShareDialog
from burrwood.viewer.screens.dialogs.settings import SettingsDialog
from burrwood.viewer.screens.dialogs.waiting import Waiting
from burrwood.viewer.screens.gallery.gallery import Gallery
from burrwood.viewer.screens.gallery.library import Library
from burrwood.viewer.screens.gallery.opener import Opener
from burrwood.viewer.screens.play import PlayScreen
from burrwood.viewer.screens.screen import Screen
from burrwood.viewer.screens.thumbnails import Thumbnails
from burrwood.viewer.sound.sounds import Sound
from burrwood.viewer.ui import keys, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Control, InputState
from burrwood.viewer.ui.dialogs import Dialog, DialogStack

SMALLEST = (800, 600)  # points: every layout fits in this
_TOOLTIP_DELAY = 0.45
MESH_ENDINGS = (".stl", ".obj", ".ply", ".off", ".glb", ".gltf")


def pixels_per_point(pixels: tuple[int, int], density: float, text_size: int) -> float:
    """The interface grows with the screen's density, a large window and the text size, while it fits."""
    wanted = max(density, min(pixels[0] / 1440, pixels[1] / 900)) * text_size / 100
    return min(wanted, pixels[0] / SMALLEST[0], pixels[1] / SMALLEST[1])


class App:
    def __init__(self, profile: Profile, session: Session | None = None) -> None:
        self.profile = profile
        self.thumbnails = Thumbnails(profile.data_dir)
        self._library = Library(profile)
        self._opener = Opener(self, self._library)
        self._new_puzzle = NewPuzzleDialog(self, self.thumbnails)
        self._export_choices = ExportChoices()
        self.screen: Screen = PlayScreen(self, session) if session else self._gallery()
        self.dialogs = DialogStack(self._on_dialogs_changed)
        self.size = (1280.0, 800.0)
        self.input_state = InputState()
        # For the window to act on.
        self.clipboard: str | None = None
        self.sounds: list[Sound] = []
        self.quitting = False
        self.read_clipboard: Callable[[], str] = str  # the window puts its own here
        self._canvas: Canvas | None = None
        self._pointer: tuple[float, float] | None = None
        self._pressed_at = (0.0, 0.0)
        self._in_scene = False  # whether the press that is held began there
        self._tooltip_in = 0.0

    @property
    def dialog(self) -> Dialog | None:
        """The dialog that is showing, if there is one."""
        return self.dialogs.top

    @property
    def canvas(self) -> Canvas:
        """As of now: an event always meets the interface that the events before it left."""
        if self._canvas is None:
            self._show_next_notice()
            self._canvas = ui = Canvas(self.size, self.input_state)
            if self.dialog:
                ui.input_state = InputState()
            self.screen.build(ui)
            if self.dialog:
                ui.input_state = self.input_state
                self.dialog.build(ui, partial(self.dialogs.close, self.dialog))
            owner = ui.named(self.input_state.hover or self.input_state.focus)
            if owner and self._tooltip_in <= 0 and (tip := owner.tip or keys.tooltip(owner.name)):
                widgets.tooltip(ui, tip, owner.rect)
        return self._canvas

    @property
    def due_in(self) -> float | None:
        waits = [self.screen.due_in, self._tooltip_in if 0 < self._tooltip_in < math.inf else None]
        waits.append(self.dialog.due_in if self.dialog else None)
        return min((wait for wait in waits if wait is not None), default=None)

    def advance(self, seconds: float) -> None:
        self._tooltip_in -= seconds
        self.screen.advance(seconds)
        if self.dialog:
            self.dialog.advance(seconds)
        self._canvas = None

    def resize(self, size: tuple[float, float]) -> None:
        if size != self.size:
            self.size, self._canvas = size, None
            self.screen.interrupt()

    def commands(self) -> dict[str, Action]:
        commands: dict[str, Action] = {
            "help": lambda: self._toggle(Help(self.screen.kind)),
            "settings": lambda: self._toggle(SettingsDialog(self.profile, self.play_sound)),
            "full screen": lambda: self.profile.change(full_screen=not self.profile.settings.full_screen),
            "quit": lambda: setattr(self, "quitting", True),
        }
        commands |= {"gallery": lambda: self._show(self._gallery()), "focus": self._toggle_focus}
        if isinstance(self.screen, PlayScreen):
            puzzle = self.screen.context.session.puzzle
            commands["export"] = lambda: self.show(ExportDialog(self, puzzle, self._export_choices))
            if entry := campaign.ENTRIES.get(puzzle.id):
                commands["about"] = lambda: self.show(Reading(catalogue.title(puzzle), _(entry.idea)))
            elif code := code_of(puzzle):
                commands["about"] = lambda: self.show(ShareDialog(self, catalogue.title(puzzle), "", code))
        else:
            commands["new puzzle"] = partial(self.show, self._new_puzzle)
            commands["enter code"] = partial(self.show, self._new_puzzle, "code")
            commands["paste"] = self._new_puzzle.open_with_clipboard
        return commands | self.screen.commands()

    def open(self, puzzle_id: str) -> None:
        """Resume a puzzle, given by id or path. A mesh becomes the shape of a new one."""
        self.drop(puzzle_id, puzzle_id not in self.profile.shelf.ids)

    def drop(self, path: str, asks: bool = True) -> None:
        """With `asks`, the player says which problem of a BurrTools file that has several."""
        self.screen.interrupt()
        self.dialogs.close(self.dialogs.find(Waiting))  # The new file replaces whatever was awaited.
        if path.lower().endswith(MESH_ENDINGS):
            self.show(self._new_puzzle)
            self._new_puzzle.take_mesh(path)
        else:
            self._opener.open(path, asks)
        self._canvas = None

    def show(self, dialog: Dialog, focus: str | None = None) -> None:
        """Open a dialog, with the keyboard's focus on the control named `focus`."""
        self.dialogs.push(dialog)
        self.input_state.focus = focus

    def close(self) -> None:
        """Stop all the work of the present screen and its dialogs."""
        self.dialogs.close_for_new_screen()
        self.screen.close()

    def play(self, session: Session) -> None:
        self._show(PlayScreen(self, session))

    def copy(self, text: str) -> None:
        self.clipboard = text

    def play_sound(self, sound: Sound) -> None:
        """Ask the window to play `sound` with the next frame, unless the sound is off."""
        if self.profile.settings.is_audible:
            self.sounds.append(sound)

    def key(self, key: str) -> None:
        here = self._canvas_control(self.input_state.focus)
        focusing = self.dialog or self.screen.keys_reach_buttons or here
        if not (here and here.typed and here.typed(key)) and not (focusing and self._navigate(key)):
            commands = self._key_commands()
            if command := next((each for each in keys.commands_for(key) if each in commands), None):
                self._run(commands[command])
        self._canvas = None

    def move(self, x: float, y: float) -> None:
        self._pointer = x, y
        if held := self._canvas_control(self.input_state.pressed):
            self._slide(held)
            if held.is_handle and math.dist(self._pressed_at, (x, y)) > DEAD_ZONE:
                self.input_state.pressed = self.input_state.hover = None
                self._in_scene = True
                self.screen.press(*self._pressed_at, pans=False)
        if self._in_scene:
            self.screen.drag(x, y)
        else:
            self._hover()

    def leave(self) -> None:
        if not (self._in_scene or self.input_state.pressed):
            self._pointer = None
            self._hover()

    def press(self, x: float, y: float, pans: bool = False) -> None:
        self._pointer, self._in_scene = (x, y), False
        self._pressed_at = x, y
        self.screen.interrupt()
        control = self._hover()
        self.input_state.focus, self._tooltip_in = None, math.inf
        if control and not pans:
            self.input_state.pressed = control.name or None
            self._slide(control)
        elif not control and not self.dialog:
            self._in_scene = True
            self.screen.press(x, y, pans)
        self._canvas = None

    def release(self, x: float, y: float) -> None:
        self.move(x, y)
        pressed, self.input_state.pressed = self._canvas_control(self.input_state.pressed), None
        if self._in_scene:
            self._in_scene = False
            self.screen.release()
        elif pressed and pressed.action and pressed.name == self.input_state.hover:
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

    def _key_commands(self) -> dict[str, Action]:
        commands = self.commands()
        if self.dialog and self.dialog.is_busy:
            return {name: commands[name] for name in ("focus", "full screen", "quit")}
        if self.dialog:
            return {name: commands[name] for name in keys.GROUPS["Window"]} | self.dialog.commands()
        return commands

    def _show_next_notice(self) -> None:
        notices = self.profile.data_dir.notices
        if notices and not self.dialogs.find(Notice) and not (self.dialog and self.dialog.is_busy):
            self.screen.interrupt()
            self.show(Notice(notices.pop(0)))

    def _on_dialogs_changed(self) -> None:
        self.input_state.focus = None
        self._canvas = None

    def _canvas_control(self, name: str | None) -> Control | None:
        return self.canvas.named(name) if name else None

    def _run(self, action: Action) -> None:
        self.screen.interrupt()
        action()

    def _hover(self) -> Control | None:
        control = self._pointer and self.canvas.control_at(*self._pointer)
        name = (control.name or None) if control else None
        if name != self.input_state.hover:
            self.input_state.hover, self._tooltip_in, self._canvas = name, _TOOLTIP_DELAY * bool(name), None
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
        here = ui.named(self.input_state.focus)
        first = min(controls, key=lambda control: control.name == "close")
        if key == "escape":
            self.dialogs.close(self.dialog)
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
        self.input_state.focus, self.input_state.hover, self._tooltip_in = control.name, None, _TOOLTIP_DELAY
        if control.scroll:
            control.scroll.reveal(control.rect)

    def _toggle_focus(self) -> None:
        if self.canvas.named(self.input_state.focus):
            self.input_state.focus = None
        else:
            self._navigate("tab")

    def _toggle(self, dialog: Dialog) -> None:
        if type(self.dialog) is type(dialog):
            self.dialogs.close(self.dialog)
        else:
            self.show(dialog)

    def _gallery(self) -> Gallery:
        return Gallery(self, self.thumbnails, self._library)

    def _show(self, screen: Screen) -> None:
        self.close()
        self.screen, self.input_state = screen, InputState()
        gc.collect()  # a screen is a web of callbacks, and its meshes would otherwise linger


def _neighbour(here: Control, controls: list[Control], right: int, down: int) -> Control | None:
    """The nearest control in a direction, favouring those that are in line."""

    def remoteness(other: Control) -> float:
        (x, y), (other_x, other_y) = here.rect.centre, other.rect.centre
        along = (other_x - x) * right + (other_y - y) * down
        aside = abs((other_x - x) * down + (other_y - y) * right)
        return along + (3 if right else 0.3) * aside if along > 8 else math.inf

    return min((other for other in controls if remoteness(other) < math.inf), key=remoteness, default=None)
