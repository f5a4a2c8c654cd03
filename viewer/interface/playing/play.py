"""The playing screen: what each gesture and command does. hud.py lays it out."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Literal

from burrwood.models import catalogue
from burrwood.models.kinds import ASSEMBLE, STANDARD
from burrwood.models.language import _
from burrwood.viewer.interface.keys import ARROWS
from burrwood.viewer.interface.kit.canvas import Action, Canvas
from burrwood.viewer.interface.playing.adviser import Adviser
from burrwood.viewer.interface.playing.bench import Bench
from burrwood.viewer.interface.playing.hud import Hud
from burrwood.viewer.interface.playing.lesson import Lesson
from burrwood.viewer.interface.playing.showing import Showing
from burrwood.viewer.interface.screen import Host, Screen
from burrwood.viewer.interface.sheets.dialogs import Question, Reading
from burrwood.viewer.kinds import hands_for
from burrwood.viewer.session import Session
from burrwood.viewer.space.camera import Angles, View
from burrwood.viewer.space.picking import Hit, pick
from burrwood.viewer.space.scene import Scene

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
        self.bench = Bench(session, self._switch)
        self.hands = hands_for(self.bench)
        self.adviser = Adviser(self.bench, self.hands)
        self.showing = Showing(self.bench, self.adviser)
        self.lesson = Lesson(self.bench, self.hands)
        self.hud = Hud(host, self.bench, self.hands, self.adviser, self.showing, self.lesson)
        self._gesture: _Gesture | None = None
        self._pointer: tuple[float, float] | None = None
        self._hover_is_stale = self._framed = False

    def commands(self) -> dict[str, Action]:
        bench, camera = self.bench, self.bench.camera
        commands: dict[str, Action] = {
            "undo": partial(bench.act, "undo"),
            "redo": partial(bench.act, "redo"),
            "restart": bench.restart,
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
        if comment := bench.session.puzzle.comment:
            about = partial(Reading, bench.session.puzzle.name, comment)
            commands["about"] = lambda: setattr(self._host, "dialog", about())
        if not bench.game.won:
            commands |= {"hint": self._hint, "show me": self.showing.show_solution}
        return commands | self.hands.commands() | self.showing.commands()

    def build(self, ui: Canvas) -> None:
        frame = self.hud.build(ui, self._host.commands())
        if not self._carrying:  # what is in the hand must stay under the pointer
            self.bench.camera.fit_frame((ui.width, ui.height), frame, at_once=not self._framed)
        self._framed = True
        self.hud.add_tags(ui, frame)

    def shot(self) -> tuple[Scene, View]:
        bench, view = self.bench, self.bench.camera.view
        return bench.stage.scene(bench.motion.pose, self.hands.marks(view, self.adviser.advised)), view

    def advance(self, seconds: float) -> None:
        bench = self.bench
        was_moving = self._moving
        self.showing.advance(seconds)
        bench.background.deliver()
        self.adviser.advance()
        self.lesson.advance()
        step = math.inf if bench.settings.reduce_motion else seconds
        bench.motion.advance(step * self.showing.pace)
        if not self._carrying:
            bench.camera.advance(step)
        if (self._hover_is_stale or was_moving) and not (self._moving or self._gesture):
            self.grabbing = self.hands.hover(self._pointer and self._pick(*self._pointer))
            self._hover_is_stale = False

    @property
    def due_in(self) -> float | None:
        if self._moving:
            return 0
        if budget := self.adviser.searches.budget or self.bench.background.budget:
            return min(0.1, 0.002 + budget.elapsed / 4)
        return self.showing.due_in

    def close(self) -> None:
        self.adviser.searches.close()
        self.bench.background.close()
        self.bench.on_change.clear()

    def point(self, place: tuple[float, float] | None) -> None:
        self._pointer, self._hover_is_stale = place, True

    def press(self, x: float, y: float, pans: bool) -> None:
        self._gesture = _Gesture(
            (x, y), (x, y), self._pick(x, y), self.bench.camera.view, "pan" if pans else "click"
        )

    def drag(self, x: float, y: float) -> None:
        gesture = self._gesture
        if not gesture or (gesture.does == "click" and math.dist(gesture.start, (x, y)) <= DEAD_ZONE):
            return
        if gesture.does == "click":
            self.hands.hover(None)
            gesture.does = "carry" if gesture.hit and self.hands.grab(gesture.hit, gesture.view) else "turn"
        right, down = x - gesture.last[0], y - gesture.last[1]
        gesture.last = self._pointer = x, y
        if gesture.does == "carry":
            self.showing.stop()
            if self.adviser.is_consulting:  # its answer would snatch the selection from the hand
                self.adviser.forget()
            self.hands.drag(x, y)
        elif gesture.does == "turn":
            self._turn(right * _DEGREES_A_POINT, down * _DEGREES_A_POINT)
        else:
            self.bench.camera.pan(right, down)

    def release(self) -> None:
        gesture, self._gesture, self._hover_is_stale = self._gesture, None, True
        if gesture and gesture.does == "click":
            self.hands.click(gesture.hit)
        elif gesture and gesture.does == "carry":
            self.hands.drop(play=True)

    def interrupt(self) -> None:
        if self._carrying:
            self.hands.drop(play=False)
        self._gesture = None

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        if self._carrying:
            return
        if abs(across) > abs(up):  # two fingers sideways on a trackpad
            self._turn(6 * across, 0)
        else:
            self.bench.camera.zoom(1.12 ** max(-5, min(5, up)), (x, y))

    @property
    def _carrying(self) -> bool:
        return self._gesture is not None and self._gesture.does == "carry"

    @property
    def _moving(self) -> bool:
        return self.bench.motion.moving or (self.bench.camera.moving and not self._carrying)

    def _pick(self, x: float, y: float) -> Hit | None:
        view = self.bench.camera.view
        current = {tag.text: tag.handle for tag in self.hands.tags(view)}  # the last frame's may have gone
        for rect, tag in self.hud.placed_tags:
            if (handle := current.get(tag.text)) and rect.inset(-2).holds(x, y):
                depth = (handle.point - view.eye) @ view.basis[2]
                return handle._replace(point=view.eye + view.ray(x, y) * depth)
        return pick(self.bench.stage.scene(self.bench.motion.pose), view, x, y)

    def _turn(self, right: float, down: float, seconds: float = 0.14) -> None:
        """The puzzle follows the hand, so the camera goes the other way."""
        self.bench.deeds.add("turn")
        self.bench.camera.turn(-right, down, seconds)

    def _hint(self) -> None:
        self.showing.stop()
        if self.hands.considered:  # a hint is about the position, not the move in hand
            self.hands.commands()["cancel"]()
        self.adviser.ask()

    def _next_puzzle(self) -> None:
        ids = [*catalogue.RISING, *self._host.player.progress.shelf]
        here = self.bench.session.puzzle.id
        self._host.open(ids[(ids.index(here) + 1) % len(ids)] if here in ids else ids[0])

    def _switch(self, mode: str) -> None:
        session = self.bench.session

        def go_ahead() -> None:
            self._host.play(session.switched(mode))

        if session.would_restart(mode):
            titles = {ASSEMBLE: _("Switch to assembly?"), STANDARD: _("Switch to the usual start?")}
            title = titles.get(mode, _("Start with another hole empty?"))
            text = _("A game is under way, and this starts the puzzle again.")
            self._host.dialog = Question(title, text, _("Restart"), go_ahead)
        else:
            go_ahead()
