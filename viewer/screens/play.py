"""The playing screen: what each gesture and command does. hud.py lays it out."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Literal

from burrwood.models import catalogue
from burrwood.models.i18n import _
from burrwood.models.kinds import ASSEMBLE, STANDARD
from burrwood.viewer.kinds.registry import controller_for
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.hint_controller import HintController
from burrwood.viewer.play.hud import Hud
from burrwood.viewer.play.playback import Playback
from burrwood.viewer.play.tutorial import Tutorial
from burrwood.viewer.scene.camera import Angles, View
from burrwood.viewer.scene.picking import Hit, pick
from burrwood.viewer.scene.scene import Scene
from burrwood.viewer.screens.dialogs.general import Question, Reading
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.session import Session
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.keys import ARROWS

DEAD_ZONE = 5.0  # points that a click may wander
_DEGREES_A_POINT = 0.36


@dataclass
class _Gesture:
    start: tuple[float, float]
    last: tuple[float, float]
    hit: Hit | None
    view: View
    does: Literal["click", "turn", "pan", "carry"]


class PlayScreen(Screen):
    keys_reach_buttons = False

    def __init__(self, host: Host, session: Session) -> None:
        self._host = host
        self.kind = session.words.page
        self.context = PlayContext(session, self._switch)
        self.controller = controller_for(self.context)
        self.hints = HintController(self.context, self.controller)
        self.playback = Playback(self.context, self.hints)
        self.tutorial = Tutorial(self.context, self.controller)
        self.hud = Hud(host, self.context, self.controller, self.hints, self.playback, self.tutorial)
        self._gesture: _Gesture | None = None
        self._pointer: tuple[float, float] | None = None
        self._hover_is_stale = self._framed = False

    def commands(self) -> dict[str, Action]:
        context, camera = self.context, self.context.camera
        commands: dict[str, Action] = {
            "undo": partial(context.act, "undo"),
            "redo": partial(context.act, "redo"),
            "restart": context.restart,
            "moves": self.hud.move_list.toggle,
            "next puzzle": self._next_puzzle,
            "zoom in": partial(camera.zoom, 1.2),
            "zoom out": partial(camera.zoom, 1 / 1.2),
            "reset view": camera.reset,
            "front": partial(camera.look_from, Angles(0, 0)),
            "side": partial(camera.look_from, Angles(90, 0)),
            "top": partial(camera.look_from, Angles(0, 90)),
        }
        for way, (right, down) in ARROWS.items():
            commands[f"turn {way}"] = partial(self._turn, 15 * right, 15 * down, 0.25)
            commands[f"pan {way}"] = partial(camera.pan, 40 * right, 40 * down)
        if comment := context.session.puzzle.comment:
            about = partial(Reading, context.session.puzzle.name, comment)
            commands["about"] = lambda: setattr(self._host, "dialog", about())
        if not context.game.won:
            commands |= {"hint": self._hint, "show me": self.playback.show_solution}
        return commands | self.controller.commands() | self.playback.commands()

    def build(self, ui: Canvas) -> None:
        frame = self.hud.build(ui, self._host.commands())
        if not self._carrying:  # what is in the hand must stay under the pointer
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
        if not self._carrying:
            context.camera.advance(step)
        if (self._hover_is_stale or was_moving) and not (self._moving or self._gesture):
            self.grabbing = self.controller.hover(self._pointer and self._pick(*self._pointer))
            self._hover_is_stale = False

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
        self.context.on_change.clear()

    def point(self, place: tuple[float, float] | None) -> None:
        self._pointer, self._hover_is_stale = place, True

    def press(self, x: float, y: float, pans: bool) -> None:
        self._gesture = _Gesture(
            (x, y), (x, y), self._pick(x, y), self.context.camera.view, "pan" if pans else "click"
        )

    def drag(self, x: float, y: float) -> None:
        gesture = self._gesture
        if not gesture or (gesture.does == "click" and math.dist(gesture.start, (x, y)) <= DEAD_ZONE):
            return
        if gesture.does == "click":
            self.controller.hover(None)
            gesture.does = (
                "carry" if gesture.hit and self.controller.grab(gesture.hit, gesture.view) else "turn"
            )
        right, down = x - gesture.last[0], y - gesture.last[1]
        gesture.last = self._pointer = x, y
        if gesture.does == "carry":
            self.playback.stop()
            if self.hints.is_consulting:  # its answer would snatch the selection from the hand
                self.hints.forget()
            self.controller.drag(x, y)
        elif gesture.does == "turn":
            self._turn(right * _DEGREES_A_POINT, down * _DEGREES_A_POINT)
        else:
            self.context.camera.pan(right, down)

    def release(self) -> None:
        gesture, self._gesture, self._hover_is_stale = self._gesture, None, True
        if gesture and gesture.does == "click":
            self.controller.click(gesture.hit)
        elif gesture and gesture.does == "carry":
            self.controller.drop(play=True)

    def interrupt(self) -> None:
        if self._carrying:
            self.controller.drop(play=False)
        self._gesture = None

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        if self._carrying:
            return
        if abs(across) > abs(up):  # two fingers sideways on a trackpad
            self._turn(6 * across, 0)
        else:
            self.context.camera.zoom(1.12 ** max(-5, min(5, up)), (x, y))

    @property
    def _carrying(self) -> bool:
        return self._gesture is not None and self._gesture.does == "carry"

    @property
    def _moving(self) -> bool:
        return self.context.motion.moving or (self.context.camera.moving and not self._carrying)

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

    def _turn(self, right: float, down: float, seconds: float = 0.14) -> None:
        """The puzzle follows the hand, so the camera goes the other way."""
        self.context.deeds.add("turn")
        self.context.camera.turn(-right, down, seconds)

    def _hint(self) -> None:
        self.playback.stop()
        if self.controller.considered:  # a hint is about the position, not the move in hand
            self.controller.commands()["cancel"]()
        self.hints.ask()

    def _next_puzzle(self) -> None:
        ids = [*catalogue.RISING, *self._host.profile.progress.shelf]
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
            self._host.dialog = Question(title, text, _("Restart"), go_ahead)
        else:
            go_ahead()
