"""Routes the pointer and the keys to the controls, the top dialog or the screen, and builds their canvas."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from burrwood.viewer.jobs import Jobs
from burrwood.viewer.scene.gestures import DEAD_ZONE
from burrwood.viewer.screens import navigation
from burrwood.viewer.screens.screen import Screen
from burrwood.viewer.ui import keys, widgets
from burrwood.viewer.ui.canvas import Action, Canvas, Control, InputState
from burrwood.viewer.ui.dialogs import Dialog, DialogStack

_TOOLTIP_DELAY = 0.45  # seconds
_DOUBLE_CLICK_SECONDS = 0.4
_WHEEL_STEP = 70  # points for each notch
_ARROW_STEP = 60  # points, where there is no control to go to
_PAGE_SHARE = 0.8  # of a scrolling area's height
_COMMANDS_WHILE_BUSY = ("focus", "full screen", "quit")


class Interface(ABC):
    """One screen with a stack of dialogs in front of it. Events come in, in points, and a canvas goes out.

    It does not know which screens there are. A subclass sets `screen` and gives the `commands`.
    """

    screen: Screen

    def __init__(self) -> None:
        self.jobs = Jobs()
        self.dialogs = DialogStack(self._on_dialogs_changed, self.jobs.cancel)
        self.size = (1280.0, 800.0)
        self.input_state = InputState()
        self.clipboard: str | None = None  # What the window is to put on the system's clipboard.
        self.read_clipboard: Callable[[], str] = str  # The window puts its own function here.
        self._canvas: Canvas | None = None
        self._pointer: tuple[float, float] | None = None
        self._pressed_at = (0.0, 0.0)
        self._since_press = math.inf
        self._clicks = 0  # How many presses have come in quick succession at one place.
        self._is_dragging_scene = False
        self._is_hover_stale = False
        self._tooltip_in = 0.0

    @abstractmethod
    def commands(self) -> dict[str, Action]:
        """Return every command that can be given now, under its name in `keys.BINDINGS`."""

    @property
    def dialog(self) -> Dialog | None:
        """The dialog that is showing, if there is one."""
        return self.dialogs.top

    @property
    def canvas(self) -> Canvas:
        """The interface as it stands. It is built on demand, so each event meets what the last one left."""
        if self._canvas is None or self._is_hover_stale:
            self._is_hover_stale = False
            self._canvas = self._build()
        return self._canvas

    @property
    def due_in(self) -> float | None:
        """The seconds until `advance` has work, or None at rest."""
        waits = [
            self.screen.due_in,
            self.dialog.due_in if self.dialog else None,
            self._tooltip_in if 0 < self._tooltip_in < math.inf else None,
        ]
        return min((wait for wait in waits if wait is not None), default=None)

    def advance(self, seconds: float) -> None:
        """Let time pass, and take in the answers of any work in the background."""
        self._tooltip_in -= seconds
        self._since_press += seconds
        self.jobs.deliver()
        self.screen.advance(seconds)
        if self.dialog:
            self.dialog.advance(seconds)
        self._canvas = None

    def resize(self, size: tuple[float, float]) -> None:
        """Take the window's size, in points."""
        if size != self.size:
            self.size = size
            self._canvas = None
            self.screen.interrupt()

    def show(self, dialog: Dialog, focus: str | None = None) -> None:
        """Open a dialog, with the keyboard's focus on the control named `focus`."""
        self.dialogs.push(dialog)
        self.input_state.focus = focus

    def copy(self, text: str) -> None:
        """Ask the window to put `text` on the clipboard."""
        self.clipboard = text

    @property
    def is_typing(self) -> bool:
        """Whether a text field has the focus."""
        here = self._control(self.input_state.focus)
        return bool(here and here.field)

    def type(self, text: str) -> None:
        """Give text to the field that has the focus, if one has."""
        here = self._control(self.input_state.focus)
        if here and here.field:
            here.field.type(text)
            self._canvas = None

    def key(self, key: str) -> None:
        """Give a key to the first that takes it: a text field, the focus, or a command."""
        here = self._control(self.input_state.focus)
        is_taken = bool(here and here.field and here.field.key(key, self))
        if not is_taken and (self.dialog or self.screen.keys_reach_buttons or here):
            is_taken = self._work_controls(key)
        if not is_taken:
            commands = self._key_commands()
            if command := next((each for each in keys.commands_for(key) if each in commands), None):
                self._run(commands[command])
        self._canvas = None

    def move(self, x: float, y: float) -> None:
        """Move the pointer, with or without a button held."""
        self._pointer = x, y
        if held := self._control(self.input_state.pressed):
            self._slide(held)
            if held.field and self._clicks < 2:
                held.field.point(x, 0)
                self._canvas = None
        if self._is_dragging_scene:
            self.screen.drag(x, y)
        else:
            self._hover()

    def leave(self) -> None:
        """Take the pointer out of the window. A drag goes on."""
        if not (self._is_dragging_scene or self.input_state.pressed):
            self._pointer = None
            self._hover()

    def press(self, x: float, y: float, pans: bool = False) -> None:
        """Press a button of the mouse. With `pans` it moves the view sideways, and works no control."""
        is_again = (
            self._since_press < _DOUBLE_CLICK_SECONDS and math.dist(self._pressed_at, (x, y)) < DEAD_ZONE
        )
        self._clicks = self._clicks + 1 if is_again else 1
        self._since_press = 0
        self._pointer = x, y
        self._pressed_at = x, y
        self._is_dragging_scene = False
        self.screen.interrupt()
        control = self._hover()
        self.input_state.focus = None
        self._tooltip_in = math.inf
        if control and control.field:
            self.input_state.pressed = self.input_state.focus = control.name
            control.field.point(x, 0 if pans else self._clicks)  # With Shift, a click extends the selection.
        elif control and not pans:
            self.input_state.pressed = control.name or None
            self._slide(control)
        elif not control and not self.dialog:
            self._is_dragging_scene = True
            self.screen.press(x, y, pans)
        self._canvas = None

    def release(self, x: float, y: float) -> None:
        """Let go of the button. A control acts only if the pointer is still over it."""
        self.move(x, y)
        pressed = self._control(self.input_state.pressed)
        self.input_state.pressed = None
        if self._is_dragging_scene:
            self._is_dragging_scene = False
            self.screen.release()
        elif pressed and pressed.action and pressed.name == self.input_state.hover:
            self._run(pressed.action)
        self._canvas = None
        self._hover()

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        """Turn the wheel, by notches, with the pointer at (x, y)."""
        ui = self.canvas
        if area := next((scroll for scroll in ui.scrolls if self.dialog or scroll.window.holds(x, y)), None):
            area.by(-_WHEEL_STEP * up)
            self._canvas = None
            self._hover()
        elif not self.dialog and not ui.control_at(x, y):
            self.screen.scroll(x, y, across, up)

    def _build(self) -> Canvas:
        # Behind a dialog, nothing looks hovered or focused.
        ui = Canvas(self.size, InputState() if self.dialog else self.input_state)
        self.screen.build(ui)
        if self.dialog:
            ui.input_state = self.input_state
            self.dialog.build(ui, partial(self.dialogs.close, self.dialog))
        owner = ui.named(self.input_state.hover or self.input_state.focus)
        if owner and self._tooltip_in <= 0 and (tip := owner.tip or keys.tooltip(owner.name)):
            widgets.tooltip(ui, tip, owner.rect)
        return ui

    def _key_commands(self) -> dict[str, Action]:
        """Return the commands that keys may give. A dialog shuts out those of the screen."""
        commands = self.commands()
        if not self.dialog:
            return commands
        if self.dialog.is_busy:
            return {name: commands[name] for name in _COMMANDS_WHILE_BUSY}
        return {name: commands[name] for name in keys.GROUPS["Window"]} | self.dialog.commands()

    def _on_dialogs_changed(self) -> None:
        self.input_state.focus = None
        self._canvas = None

    def _control(self, name: str | None) -> Control | None:
        return self.canvas.named(name) if name else None

    def _run(self, action: Action) -> None:
        self.screen.interrupt()
        action()

    def _hover(self) -> Control | None:
        """Note what is under the pointer, and return it if it is a control."""
        # The pointer meets what is on show, so a new highlight can wait for the next frame.
        control = self._pointer and (self._canvas or self.canvas).control_at(*self._pointer)
        name = (control.name or None) if control else None
        if name != self.input_state.hover:
            self.input_state.hover = name
            self._tooltip_in = _TOOLTIP_DELAY if name else 0
            self._is_hover_stale = True
        self.screen.point(None if control or self.dialog else self._pointer)
        return control

    def _slide(self, control: Control) -> None:
        if control.slide and self._pointer:
            x, y = self._pointer
            rect = control.rect
            control.slide((x - rect.x) / rect.width, (y - rect.y) / rect.height)
            self._canvas = None

    def _work_controls(self, key: str) -> bool:
        """Handle a key that moves the focus, scrolls or presses a control. Return whether it was one."""
        ui = self.canvas
        controls = [control for control in ui.controls if control.takes_focus]
        here = ui.named(self.input_state.focus)
        if key == "escape" and self.dialog:
            self.dialogs.close(self.dialog)
        elif key == "escape":
            self._escape_screen()
        elif key in ("enter", "space"):
            chosen = here if here and not here.field else ui.named("default")
            if chosen and chosen.action:
                self._run(chosen.action)
        elif key in ("tab", "shift+tab"):
            self._focus(navigation.next_control(here, controls, 1 if key == "tab" else -1))
        elif key in ("pageup", "pagedown") and ui.scrolls:
            area = ui.scrolls[0]
            area.by(area.window.height * (_PAGE_SHARE if key == "pagedown" else -_PAGE_SHARE))
        elif key in keys.ARROWS:
            self._follow_arrow(here, controls, *keys.ARROWS[key])
        else:
            return False
        return True

    def _escape_screen(self) -> None:
        """Drop the focus, and leave a screen of buttons that offers to be cancelled."""
        self.input_state.focus = None
        if self.screen.keys_reach_buttons and (cancel := self.screen.commands().get("cancel")):
            self._run(cancel)

    def _follow_arrow(self, here: Control | None, controls: list[Control], right: int, down: int) -> None:
        if here and here.nudge and right:
            here.nudge(right)
            return
        there = (
            navigation.neighbour(here, controls, right, down) if here else navigation.first_control(controls)
        )
        if there:
            self._focus(there)
        elif scrolls := self.canvas.scrolls:
            scrolls[0].by(_ARROW_STEP * down)

    def _focus(self, control: Control | None) -> None:
        if not control:
            return
        self.input_state.focus = control.name
        self.input_state.hover = None
        self._tooltip_in = _TOOLTIP_DELAY
        if control.field:
            control.field.select_all()
        if control.scroll:
            control.scroll.reveal(control.rect)

    def _toggle_focus(self) -> None:
        if self.canvas.named(self.input_state.focus):
            self.input_state.focus = None
        else:
            self._work_controls("tab")
