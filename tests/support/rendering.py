"""Drives the renderer off screen. Importing this opens a context, so give it a process of its own."""

import math

from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.gl.context import open_window
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, Camera

WINDOW = open_window(visible=False)

from burrwood.viewer.gl.adaptive_renderer import AdaptiveRenderer  # noqa: E402
from burrwood.viewer.gl.gpu import Framebuffer  # noqa: E402


class OffScreenGame:
    """A puzzle's solution, and an adaptive renderer that shows it as the window would."""

    def __init__(self, puzzle, size, solve=True, in_software=None):
        rules = load(puzzle).rules
        self.size = size
        self.presenter = presenter_for(rules)
        states = [rules.start]
        for move in solver_for(rules).solve(rules.start, Budget()).moves if solve else ():
            states.append(rules.apply(states[-1], move)[0])
        self.poses = [self.presenter.pose(states[:count]) for count in range(1, len(states) + 1)]
        self.renderer = AdaptiveRenderer(in_software)
        self._screen = Framebuffer(size)
        self.look()

    def look(self, turn=0.0):
        """Frame the starting position, `turn` degrees round from the usual view."""
        presenter = self.presenter
        width, height = self.size
        camera = Camera(presenter.default_angles, presenter.lowest_tilt, presenter.subject(self.poses[0]))
        camera.fit_frame(
            self.size, Rect(0.08 * width, 0.09 * height, 0.84 * width, 0.78 * height), at_once=True
        )
        camera.look_from(Angles(presenter.default_angles.turn + turn, presenter.default_angles.tilt))
        camera.advance(math.inf)
        self.view = camera.view

    def frames_of_move(self, move):
        """Return the poses of a move of the solution, at 30 frames a second."""
        start, end = self.poses[move : move + 2]
        count = math.ceil(30 * self.presenter.seconds(start, end))
        return [self.presenter.between(start, end, frame / count) for frame in range(1, count + 1)]

    def show(self, pose):
        """Draw one frame."""
        scene = self.presenter.scene(pose)
        self.renderer.update(scene, self.view, self.size, "auto")
        self._present(scene)

    def rest(self, pose):
        """Draw one frame and then the photograph, and return each picture that is shown on the way."""
        self.show(pose)
        shown = {self.renderer.revision: self.pixels()}
        while self.renderer.is_refining:
            self.renderer.refine()
            if self.renderer.revision not in shown:
                self._present(self.presenter.scene(pose))
                shown[self.renderer.revision] = self.pixels()
        return list(shown.values())

    def pixels(self):
        """Return what is on the screen."""
        return self._screen.read().copy()

    def _present(self, scene):
        self.renderer.present(scene.marks, self.size, 1, onto=self._screen.name)
