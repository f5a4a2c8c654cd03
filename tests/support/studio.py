"""Working in the studio as a player does, with no window or in the real one."""

from itertools import product

import numpy as np

from burrwood.engine.interlock.voxels import Axis
from burrwood.models.studio.design import Design
from burrwood.viewer.screens.studio.screen import EditorScreen
from support.driver import Driver

GROOVE = frozenset({(2, 3, 2), (2, 2, 2), (3, 2, 2), (3, 1, 2)})
"""The hidden gaps of `maze_cube`."""


class StudioDriver(Driver):
    """A player who has pressed some buttons of the studio's first dialog."""

    def __init__(self, *buttons, **options):
        super().__init__(**options)
        if buttons:
            self.keys("ctrl+n")
        for button in buttons:
            self.press(button)
        self.settle()

    @property
    def editor(self):
        return self.screen.editor

    @property
    def design(self):
        return self.editor.design

    def step(self, seconds):
        """Run one frame, with every search finished first."""
        self.app.jobs.wait(self.app.dialog)
        if not isinstance(self.screen, EditorScreen):
            super().step(seconds)
            return
        self.app.advance(0)
        self.app.jobs.wait(self.screen)
        self.app.advance(0)  # The list of solutions begins its work once the count has ended.
        self.app.jobs.wait(self.screen)
        self.app.advance(seconds)
        assert self.app.canvas.paints
        assert self.screen.shot()

    def click_voxel(self, voxel):
        """Click where the tool in hand acts on a voxel."""
        return self.click(voxel_place(self.settle().app, voxel))

    def drag_voxels(self, first, last):
        """Drag from where the tool acts on one voxel to where it acts on another."""
        app = self.settle().app
        return self.drag(voxel_place(app, first), voxel_place(app, last))

    def fill(self, **texts):
        """Type into the fields of the open form, and accept it."""
        for name, text in texts.items():
            self.press(name).keys("ctrl+a").type(text)
        return self.press("default").settle()


def voxel_place(app, voxel):
    """Return a point of the window where a click acts on `voxel`, or None if it is out of sight."""
    screen = app.screen
    view = screen.camera.view
    middle = np.array(voxel) + 0.5
    for side in (Axis.PLUS_Z, Axis.MINUS_Z, Axis.MINUS_Y, Axis.PLUS_X, Axis.MINUS_X, Axis.PLUS_Y):
        x, y = view.project(middle + 0.5 * np.array(side.value)).tolist()
        around = [screen.strokes.pick(x + dx, y + dy) for dx, dy in ((0, 0), (2, 2), (-2, -2))]
        if all(around) and not app.canvas.control_at(x, y):
            voxels = {screen.strokes.voxel_for(screen.drawing.spot_of(hit, view)) for hit in around}
            if voxels == {tuple(voxel)}:
                return x, y
    return None


def place_in_window(game, voxel):
    """Do as `voxel_place` does, for a `Desktop`."""
    game.until("not app.screen.camera.moving")
    return game.ask(f"__import__('support.studio').studio.voxel_place(app, {voxel})")


def maze_cube():
    """Return a 5-cube of level 4. A pin on bar 3 follows a stepped groove in drawer 2."""
    drawer = set(product(range(5), (1, 2, 3), (1, 2)))
    bar = {(1, y, 3) for y in range(5)} | {(1, 3, 2), (1, 0, 2)}
    frame = set(product(range(5), repeat=3)) - drawer - bar
    return Design("Maze", pieces=tuple(map(frozenset, (frame, drawer - bar - GROOVE, bar))))
