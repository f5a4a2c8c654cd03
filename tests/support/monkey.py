"""Random events through every screen of the windowless `App`, during animations and searches too.

    PYTHONPATH=tests .venv/bin/python -m support.monkey 100000 [--seed N]

A seed fixes the choices. Searches answer when they can, so a rerun may still take another road.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter, deque
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest import mock

import numpy as np
import trimesh
from PIL import Image

from burrwood.models import catalogue, load
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.i18n import use_language
from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.screens import thumbnails
from burrwood.viewer.screens.app import SMALLEST, App
from burrwood.viewer.screens.dialogs import open_file
from burrwood.viewer.screens.play import PlayScreen
from burrwood.viewer.ui import keys
from support import looking
from support.puzzles import CLASH, GATE, LOCKED, many_pieces, write_puzzle

_EVENTS_PER_RUN = 1000  # events, after which the game is closed and opened again
_KEYS = sorted({key for binding in keys.BINDINGS.values() for key in binding.keys} | {"ç", "\r", "ctrl+\t"})
_STEPS = (0, 0.001, 0.016, 0.016, 0.05, 0.3, 5)  # seconds
_FILES = {
    "gate": GATE,
    "clash": CLASH,
    "locked": LOCKED,
    "many": many_pieces(12),
    "free": {"rules": "free", "layers": [["1122", "1332", "1442"], ["1..2", ".33.", "1..2"], ["1..2"] * 3]},
    "free ring": {"rules": "free", "layers": [["111", "121", "111"], ["333", "3.3"]]},
    "one piece": {"rules": "free", "layers": [["1"]]},
    "line": {"board": ["oo.o"]},
    "one peg": {"board": ["o"]},
    "broken": {"board": 7},
}


@contextmanager
def confined(folder):
    """Whatever the game lists or writes, or would hand to the desktop, stays in `folder`."""
    names = ("HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_DOCUMENTS_DIR")
    variables = dict.fromkeys(names, str(folder)) | {"BURRWOOD_HOME": str(Path(folder, "home"))}
    list_folder = open_file.list_folder
    with (
        mock.patch.dict(os.environ, variables),
        mock.patch("click.launch", return_value=0),
        mock.patch.object(
            open_file, "list_folder", lambda path: list_folder(path) if path.is_relative_to(folder) else []
        ),
        chdir(folder),
    ):
        try:
            yield
        finally:
            use_language("en")


class Monkey:
    """Use it inside `confined`."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.events, self.rests = 0, 0
        self.recent = deque(maxlen=40)
        self.seen = Counter()  # events, by the screen or dialog that took them
        self.pressed = Counter()
        self._drops = [str(write_puzzle(Path(f"{name}.toml"), **_FILES[name]).absolute()) for name in _FILES]
        Path("knot.xmpuzzle").write_bytes(xmpuzzle_bytes(load("interlock-4")))
        trimesh.creation.icosphere(1).export("ball.stl")
        self._drops += [*catalogue.IDS[:7], "knot.xmpuzzle", "ball.stl", "gone.toml", "gone.stl", "."]
        self._pointer = 0, 0
        self._judged = None

    def play(self, count):
        while self.events < count:
            self.app, end = App(Profile(DataDir())), min(count, self.events + _EVENTS_PER_RUN)
            try:
                while self.events < end:
                    self.act_at_random()
            finally:
                self.app.close()

    def act_at_random(self):
        self.random.choices(list(_ACTION_WEIGHTS), list(_ACTION_WEIGHTS.values()))[0](self)

    def send(self, event, *arguments):
        self.recent.append(f"{event}{arguments}")
        self.seen[type(self.app.dialog or self.app.screen).__name__] += 1
        self.events += 1
        getattr(self.app, event)(*arguments)
        self._check_state()
        if self.random.random() < 0.5:
            self.recent.append(f"advance({(seconds := self.random.choice(_STEPS))})")
            self.frame(seconds)

    def frame(self, seconds):
        """What the window does in one turn of its loop."""
        app = self.app
        app.advance(seconds)
        app.quitting = False
        app.clipboard = None
        app.sounds.clear()
        for identity in list(app.thumbnails.wanted):
            app.thumbnails.supply(identity, Image.new("RGB", thumbnails.SIZE))
        assert all(np.isfinite(paint.rect).all() for paint in app.canvas.paints[-5:])
        if shot := app.screen.shot():
            assert np.isfinite(shot[1].eye).all()
            assert np.isfinite(shot[0].marks.view(np.float32)).all()
            in_sight = looking.buttons(app)
            is_unfolded = app.dialog or {"reset view", "close moves"} & set(in_sight)
            assert is_unfolded or len(in_sight) <= 10 or not isinstance(app.screen, PlayScreen), in_sight
        assert app.due_in is None or app.due_in >= 0

    def click_control(self):
        """Those pressed least are likeliest, which leads into every corner."""
        if controls := [each for each in self.app.canvas.controls if each.name]:
            weights = [(1 + self.pressed[each.name]) ** -0.7 for each in controls]
            control = self.random.choices(controls, weights)[0]
            self.pressed[control.name] += 1
            rect = control.rect
            place = rect.x + rect.width * self.random.random(), rect.y + rect.height * self.random.random()
            self.recent.append(f"# {control.name}")
            self._click(place)

    def click_scene(self):
        self._click(self._place())

    def drag(self):
        """It may be left held, so that other events fall within it."""
        self._pointer = self._place()
        self.send("press", *self._pointer, self.random.random() < 0.15)
        for _ in range(self.random.randint(1, 3)):
            self.move()
        if self.random.random() < 0.7:
            self.release()

    def move(self):
        self._pointer = tuple(round(at + self.random.gauss(0, 70), 1) for at in self._pointer)
        self.send("move", *self._pointer)

    def release(self):
        self.send("release", *self._pointer)

    def leave(self):
        self.send("leave")

    def key(self):
        if self.app.is_typing and self.random.random() < 0.5:
            self.send(
                "type", self.random.choice(["a", "7", " ", "куб", "锁", "\u0301", "שלום", "/", "W" * 50])
            )
        else:
            self.send("key", self.random.choice(_KEYS))

    def play_key(self):
        self.send(
            "key", self.random.choice(["h", "h", "h", "tab", "enter", "enter", "e", "+", "-", "escape"])
        )

    def scroll(self):
        self.send(
            "scroll", *self._place(), self.random.choice((0, 0, 2)), self.random.choice((-40, -1, 0.1, 3))
        )

    def resize(self):
        self.send("resize", tuple(side * self.random.choice((1, 1.003, 1.6, 4)) for side in SMALLEST))

    def drop(self):
        self.send("open", self.random.choice(self._drops))

    def rest(self):
        """Let go of everything, and see that the picture comes to the engine's state."""
        self.release()
        for _ in range(4):  # a chosen peg stays lifted, and a hint that comes late chooses one
            self._dismiss()
            for _ in range(3):
                self.send("key", "escape")
            self.recent.append("# until it rests")
            for _ in range(60):
                self.frame(1)
                if self.app.due_in is None and not self.app.jobs.is_busy:
                    break
                time.sleep(0.002)
            context = getattr(self.app.screen, "context", None)
            if not context or self.app.dialog or context.motion.moving:
                return
            if np.array_equal(context.motion.pose, context.presenter.pose(context.game.states)):
                self.rests += 1
                return
        raise AssertionError("what is drawn at rest is not the engine's state")

    def _dismiss(self):
        for _ in range(20):
            if self.app.canvas and self.app.dialog:
                self.send("key", "escape")

    def _click(self, place):
        self._pointer = tuple(round(float(at), 1) for at in place)
        for event in ("move", "press", "release"):
            self.send(event, *self._pointer)

    def _place(self):
        """Mostly on the wood, where there is any."""
        generator, shot = self.random, self.app.screen.shot()
        if shot and shot[0].batches and generator.random() < 0.75:
            batch = generator.choice(shot[0].batches)
            if len(batch.placements) and len(vertices := batch.shape.coarse.vertices):
                point = generator.choice(batch.placements) @ [*generator.choice(vertices)[:3], 1]
                return tuple(round(float(at) + generator.uniform(-4, 4), 1) for at in shot[1].project(point))
        return tuple(round(side * generator.uniform(-0.02, 1.02), 1) for side in self.app.size)

    def _check_state(self):
        context = getattr(self.app.screen, "context", None)
        if context and self._judged != (context.game, context.game.state):
            self._judged = context.game, context.game.state
            check_fits(context.game.rules, context.game.state)


_ACTION_WEIGHTS = {
    Monkey.click_control: 16,
    Monkey.click_scene: 7,
    Monkey.drag: 9,
    Monkey.move: 6,
    Monkey.release: 1,
    Monkey.leave: 1,
    Monkey.key: 28,
    Monkey.play_key: 25,
    Monkey.scroll: 3,
    Monkey.resize: 1.5,
    Monkey.drop: 1.5,
    Monkey.rest: 2,
}


def check_fits(rules, state):
    """No two pieces of one group share a voxel, and every peg is in a hole."""
    if not hasattr(rules, "shapes"):
        assert state <= rules.holes
        return
    placements = rules.placements(state)
    for group in getattr(state, "groups", [range(1, len(placements) + 1)]):
        solids = [placements[piece - 1].voxels(rules.shapes[piece - 1]) for piece in group]
        assert len(frozenset().union(*solids)) == sum(map(len, solids)), "pieces overlap"


def run_monkey(count, seed, folder):
    with watched(Monkey, seed, folder) as monkey:
        monkey.play(count)
    return monkey


@contextmanager
def watched(monkey_type, seed, folder):
    """Give a monkey that is confined to `folder`. An error gets a note of the events that led to it."""
    with confined(folder):
        monkey = monkey_type(seed)
        try:
            yield monkey
        except Exception as error:
            error.add_note(f"At event {monkey.events} of seed {seed}, after:\n" + "\n".join(monkey.recent))
            raise


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("events", type=int)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    sys.setswitchinterval(0.0005)  # as in the window
    print(f"Seed {options.seed}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        done = run_monkey(options.events, options.seed, scratch)
    print(f"{done.events} events, {done.rests} checks at rest, {len(done.pressed)} controls pressed")
    print(", ".join(f"{name} {count}" for name, count in done.seen.most_common()))
