"""The playing screen: what each gesture and command does. hud.py lays it out."""

import math
from functools import partial

from burrwood.models import catalogue
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.play.session import Session
from burrwood.viewer.kinds.registry import view_of
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.events import ViewTurned
from burrwood.viewer.play.hint_controller import HintController
from burrwood.viewer.play.hud import Hud
from burrwood.viewer.play.playback import Playback
from burrwood.viewer.play.tutorial import Tutorial
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.gestures import Gestures
from burrwood.viewer.scene.picking import Hit, pick
from burrwood.viewer.scene.scene import Scene
from burrwood.viewer.screens.dialogs.general import Question, Reading
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.ui.camera_commands import camera_commands
from burrwood.viewer.ui.canvas import Action, Canvas


class PlayScreen(Screen):
    keys_reach_buttons = False

    def __init__(self, host: Host, session: Session) -> None:
        self._host = host
        view = view_of(session.rules)
        self.kind = view.name
        messages = view.messages(session.rules)
        self.context = PlayContext(session, messages, view.presenter(session.rules), self._switch)
        self.controller = view.controller(self.context)
        self.hints = HintController(self.context, self.controller)
        self.playback = Playback(self.context, self.hints)
        self.tutorial = Tutorial(self.context, self.controller)
        self.hud = Hud(host.copy, self.context, self.controller, self.hints, self.playback, self.tutorial)
        self.gestures = Gestures(
            self.context.camera, self.controller, self._pick, lambda: session.events.emit(ViewTurned())
        )
        self._framed = False

    def commands(self) -> dict[str, Action]:
        context = self.context
        commands: dict[str, Action] = {
            "undo": partial(context.act, "undo"),
            "redo": partial(context.act, "redo"),
            "restart": context.restart,
            "moves": self.hud.move_list.toggle,
            "next puzzle": self._next_puzzle,
        }
        commands |= camera_commands(context.camera, self.gestures)
        if comment := context.session.puzzle.comment:
            about = partial(Reading, context.session.puzzle.name, comment)
            commands["about"] = lambda: self._host.show(about())
        if not context.game.won:
            commands |= {"hint": self._hint, "show me": self.playback.show_solution}
        return commands | self.controller.commands() | self.playback.commands()

    def build(self, ui: Canvas) -> None:
        frame = self.hud.build(ui, self._host.commands())
        if not self.gestures.is_carrying:  # what is in the hand must stay under the pointer
            self.context.camera.fit_frame((ui.width, ui.height), frame, at_once=not self._framed)
        self._framed = True
        self.hud.add_tags(ui, frame)

    def shot(self) -> tuple[Scene, View]:
        context, view = self.context, self.context.camera.view
        return context.presenter.scene(
            context.motion.pose, self.controller.marks(view, self.hints.advised)
        ), view

    def advance(self, seconds: float) -> None:
        context = self.context
        was_moving = self._moving
        self.playback.advance(seconds)
        context.background.deliver()
        self.hints.advance()
        self.tutorial.advance()
        step = math.inf if context.settings.reduce_motion else seconds
        context.motion.advance(step * self.playback.pace)
        if not self.gestures.is_carrying:
            context.camera.advance(step)
        if not self._moving:
            self.gestures.update_hover(scene_has_moved=was_moving)
            self.grabbing = self.gestures.can_grab

    @property
    def due_in(self) -> float | None:
        if self._moving:
            return 0
        if budget := self.hints.searches.budget or self.context.background.budget:
            return min(0.1, 0.002 + budget.elapsed / 4)
        return self.playback.due_in

    def close(self) -> None:
        self.hints.searches.close()
        self.context.background.close()
        self.context.events.clear()

    def point(self, place: tuple[float, float] | None) -> None:
        self.gestures.point(place)

    def press(self, x: float, y: float, pans: bool) -> None:
        self.gestures.press(x, y, pans)

    def drag(self, x: float, y: float) -> None:
        self.gestures.drag(x, y)
        if self.gestures.is_carrying:
            self.playback.stop()
            if self.hints.is_consulting:  # Its answer would change the selection during the drag.
                self.hints.forget()

    def release(self) -> None:
        self.gestures.release()

    def interrupt(self) -> None:
        self.gestures.interrupt()

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        self.gestures.scroll(x, y, across, up)

    @property
    def _moving(self) -> bool:
        return self.context.motion.moving or (self.context.camera.moving and not self.gestures.is_carrying)

    def _pick(self, x: float, y: float) -> Hit | None:
        view = self.context.camera.view
        current = {
            tag.text: tag.handle for tag in self.controller.tags(view)
        }  # the last frame's may have gone
        for rect, tag in self.hud.placed_tags:
            if (handle := current.get(tag.text)) and rect.inset(-2).holds(x, y):
                depth = (handle.point - view.eye) @ view.basis[2]
                return handle._replace(point=view.eye + view.ray(x, y) * depth)
        return pick(self.context.presenter.scene(self.context.motion.pose), view, x, y)

    def _hint(self) -> None:
        self.playback.stop()
        if self.controller.considered:  # a hint is about the position, not the move in hand
            self.controller.commands()["cancel"]()
        self.hints.ask()

    def _next_puzzle(self) -> None:
        ids = [*catalogue.RISING, *self._host.profile.shelf.ids]
        here = self.context.session.puzzle.id
        self._host.open(ids[(ids.index(here) + 1) % len(ids)] if here in ids else ids[0])

    def _switch(self, mode: str) -> None:
        session = self.context.session

        def go_ahead() -> None:
            self._host.play(session.switched(mode))

        if session.would_restart(mode):
            titles = {ASSEMBLE: _("Switch to assembly?"), STANDARD: _("Switch to the usual start?")}
            title = titles.get(mode, _("Start with another hole empty?"))
            text = _("A game is under way, and this starts the puzzle again.")
            self._host.show(Question(title, text, _("Restart"), go_ahead))
        else:
            go_ahead()
