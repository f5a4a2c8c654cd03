"""The playing screen. It joins the parts in `viewer/play/`, and passes input and time to them."""

import math
from functools import partial

from burrwood.models.i18n import _
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.play.session import Session
from burrwood.models.puzzle import Puzzle
from burrwood.viewer.kinds.registry import view_of
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import FrameAdvanced, SoundMade, ViewTurned
from burrwood.viewer.play.hint_controller import HintController
from burrwood.viewer.play.hud import Hud
from burrwood.viewer.play.menus import MenuDialog
from burrwood.viewer.play.playback import Playback
from burrwood.viewer.play.tutorial import Tutorial
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.environments import environment_for
from burrwood.viewer.scene.gestures import Gestures
from burrwood.viewer.scene.picking import Hit, pick
from burrwood.viewer.scene.scene import Scene
from burrwood.viewer.screens.dialogs.general import Question
from burrwood.viewer.screens.dialogs.settings import toggle_mute
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.ui import keys
from burrwood.viewer.ui.camera_commands import camera_commands
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import Message


class PlayScreen(Screen):
    """One game on the table, of any kind. Its methods are described in `Screen`."""

    keys_reach_buttons = False

    def __init__(self, host: Host, session: Session) -> None:
        self._host = host
        view = view_of(session.rules)
        self.kind = view.name
        messages = view.messages(session.rules)
        self.context = PlayContext(
            session, messages, view.presenter(session.rules), self._switch, host.jobs.queue(self)
        )
        self.context.open_puzzle = self._open_puzzle
        self.controller = view.controller_class()(self.context)
        self.controller.read_clipboard = lambda: host.read_clipboard()  # The window sets this later.
        self.hints = HintController(self.context, self.controller)
        self.playback = Playback(self.context, self.hints, lambda: host.dialogs.top is not None)
        self.tutorial = Tutorial(self.context, self.controller)
        self.hud = Hud(host.copy, self.context, self.controller, self.hints, self.playback, self.tutorial)
        self.gestures = Gestures(
            self.context.camera,
            self.controller,
            self._pick,
            lambda: session.events.emit(ViewTurned()),
            self.controller.touch,
        )
        self._is_framed = False
        self._last_pose = self.context.motion.pose
        session.events.listen(SoundMade, lambda event: host.play_sound(event.sound))

    def commands(self) -> dict[str, Action]:
        """Return the commands of any game, and those of this kind of puzzle and of the playback."""
        context = self.context
        commands: dict[str, Action] = {
            "menu": self._open_menu,
            "mute": self._toggle_mute,
            "next puzzle": self._next_puzzle,
        }
        commands |= camera_commands(context.camera, self.gestures)
        if not self.controller.is_editing:
            commands["undo"] = partial(context.act, "undo")
            commands["redo"] = partial(context.act, "redo")
            commands["restart"] = context.restart
            commands |= self.hud.landmarks.commands()
            if not context.game.won:
                commands["hint"] = self._hint
                commands["show me"] = self.playback.show_solution
        return commands | self.controller.commands() | self.playback.commands() | self.hud.commands()

    def build(self, ui: Canvas) -> None:
        """Lay out the interface, fit the camera to the room that is left, and then add the tags."""
        frame = self.hud.build(ui, self._host.commands())
        if not self.gestures.is_on_wood:  # What is being dragged must stay under the pointer.
            self.context.camera.fit_frame((ui.width, ui.height), frame, at_once=not self._is_framed)
        self._is_framed = True
        self.hud.add_tags(ui, frame)

    def shot(self) -> tuple[Scene, View]:
        """Return the puzzle with its marks, and the camera's view of it."""
        context = self.context
        view = context.camera.view
        marks = self.controller.marks(view, self.hints.advised)
        scene = context.presenter.scene(context.motion.pose, marks)
        return scene._replace(environment=environment_for(context.session.puzzle.id)), view

    def advance(self, seconds: float) -> None:
        """Move the playback, the coach, the lesson, the pieces and the camera on by `seconds`."""
        context = self.context
        was_moving = self._is_moving
        self.playback.advance(seconds)
        self.hints.advance()
        self.tutorial.advance()

        step = math.inf if context.settings.reduce_motion else seconds
        context.motion.advance(step * self.playback.pace)
        context.events.emit(FrameAdvanced(self._last_pose, context.motion.pose, seconds))
        self._last_pose = context.motion.pose
        self.hud.victory.advance(seconds)
        if not self.gestures.is_on_wood:
            context.camera.advance(step * self.playback.pace)
        if not (self._is_moving or self.gestures.is_under_way):
            self.controller.come_to_rest()
            if context.settings.reduce_motion:
                context.motion.advance(step)
                context.camera.advance(step)
        if not self._is_moving:
            self.gestures.update_hover(scene_has_moved=was_moving)
            self.grabbing = self.gestures.can_grab

    @property
    def due_in(self) -> float | None:
        """The seconds until something moves, or None at rest."""
        if self._is_moving or self.hud.victory.is_animating:
            return 0
        return self.playback.due_in

    def close(self) -> None:
        """Stop listening to the session."""
        self.context.events.clear()

    def point(self, place: tuple[float, float] | None) -> None:
        """Pass the pointer's place to the gestures."""
        self.gestures.point(place)

    def press(self, x: float, y: float, pans: bool) -> None:
        """Begin a gesture."""
        self.gestures.press(x, y, pans)

    def drag(self, x: float, y: float) -> None:
        """Go on with a gesture. Taking hold of a piece stops the playback."""
        self.gestures.drag(x, y)
        if self.gestures.is_carrying:
            self.playback.stop()
            if self.hints.is_consulting:  # Its answer would change the selection during the drag.
                self.hints.forget()

    def release(self) -> None:
        """End a gesture."""
        self.gestures.release()

    def interrupt(self) -> None:
        """Give up any gesture in progress."""
        self.gestures.interrupt()

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        """Zoom, or turn the view."""
        self.gestures.scroll(x, y, across, up)

    @property
    def _is_moving(self) -> bool:
        return self.context.motion.moving or (self.context.camera.moving and not self.gestures.is_on_wood)

    def _pick(self, x: float, y: float) -> Hit | None:
        """Return the handle or the wood at a point of the window."""
        context = self.context
        view = context.camera.view
        return self.controller.handle_at(x, y, view) or pick(
            context.presenter.scene(context.motion.pose), view, x, y
        )

    def _open_menu(self) -> None:
        host = self._host
        host.show(MenuDialog(self.hud.menus.menu_rows, host.commands, host.dialogs))

    def _toggle_mute(self) -> None:
        toggle_mute(self._host.profile)
        if self.context.settings.is_audible:
            self.context.remark = Message(_("The sound is on."), icon="sound")
        else:
            text = _("The sound is off. {key} turns it on again.", key=keys.shortcut("mute"))
            self.context.remark = Message(text, icon="muted")

    def _hint(self) -> None:
        self.playback.stop()
        if self.controller.considered:  # A hint is about the position, not about the move in hand.
            self.controller.commands()["cancel"]()
        self.hints.ask()

    def _next_puzzle(self) -> None:
        self._host.open(self._host.profile.shelf.following(self.context.session.puzzle.id)[0])

    def _open_puzzle(self, puzzle: Puzzle) -> None:
        self._host.play(Session(self.context.session.profile, puzzle, STANDARD))

    def _switch(self, mode: str) -> None:
        """Go to another mode of this puzzle, asking first if that sends a game back to its start."""
        session = self.context.session

        def go_ahead() -> None:
            self._host.play(session.switched(mode))

        # The game that is left stays saved, so only a game in the other mode can be lost. The rules
        # also have the player confirm a switch to assembly after any move.
        if session.would_restart(mode) and (session.is_underway_in(mode) or mode == ASSEMBLE):
            titles = {ASSEMBLE: _("Switch to assembly?"), STANDARD: _("Switch to the usual start?")}
            title = titles.get(mode, _("Start with another hole empty?"))
            text = _("A game is under way, and this starts the puzzle again.")
            self._host.show(Question(title, text, _("Restart"), go_ahead))
        else:
            go_ahead()
