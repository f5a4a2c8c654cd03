"""The editor's screen, which passes input and time to the editor, its drawing and its verdict."""

import math
from collections.abc import Callable
from functools import partial

from burrwood.engine.interlock.voxels import Axis
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.play.menus import MenuDialog, Rows
from burrwood.viewer.scene.camera import Angles, Camera, View
from burrwood.viewer.scene.gestures import Gestures
from burrwood.viewer.scene.scene import Scene
from burrwood.viewer.screens.screen import Host, Screen
from burrwood.viewer.screens.studio import editor_panels
from burrwood.viewer.screens.studio.drawing import DesignDrawing, Sight
from burrwood.viewer.screens.studio.editor import Editor
from burrwood.viewer.screens.studio.live_verdict import LiveVerdict
from burrwood.viewer.screens.studio.solution_list import SolutionList
from burrwood.viewer.screens.studio.strokes import Strokes
from burrwood.viewer.ui.camera_commands import camera_commands
from burrwood.viewer.ui.canvas import Action, Canvas

_ANGLES = Angles(28, 34)  # Steeper than in the game, to show the tops of the layers.
# The arrows and the directions that they mean from the front, both in anticlockwise order.
_ARROWS = ("right", "up", "left", "down")
_LEVEL_DIRECTIONS = (Axis.PLUS_X, Axis.PLUS_Y, Axis.MINUS_X, Axis.MINUS_Y)


class EditorScreen(Screen):
    """One design on the table. `more_commands` gives those that open a dialog or leave the screen.

    Its methods are described in `Screen`. To show it again after it was left, call `resume`.
    """

    keys_reach_buttons = False

    def __init__(self, host: Host, editor: Editor, more_commands: Callable[[], dict[str, Action]]) -> None:
        self.editor = editor
        self.verdict = LiveVerdict(editor.design, host.jobs.queue(self))
        self.solutions = SolutionList(editor, host.jobs.queue(self))
        self._host = host
        self._more_commands = more_commands
        self._drawing = DesignDrawing(self._sight())
        self._followed: DesignDrawing | None = None
        self.camera = Camera(_ANGLES, PiecePresenter.lowest_tilt, self._drawing.framing.subject)
        self.strokes = Strokes(editor, lambda: self.drawing, lambda: self.camera.view)
        self._gestures = Gestures(self.camera, self.strokes, self.strokes.pick)
        self._pointer: tuple[float, float] | None = None
        self._hovered_with: object = None
        self._is_framed = False

    @property
    def drawing(self) -> DesignDrawing:
        """The drawing of the design as it is now."""
        if (sight := self._sight()) != self._drawing.sight:
            self._drawing = DesignDrawing(sight)
        return self._drawing

    def resume(self) -> None:
        """Take up the work that was stopped when the screen was left."""
        self.verdict.resume()
        self.solutions.resume()

    def commands(self) -> dict[str, Action]:
        """Return the commands of the editor, the camera and the menus."""
        commands = camera_commands(self.camera, self._gestures) | self.editor.commands()
        commands["reset view"] = self._reset_view
        commands["solutions"] = self.solutions.toggle
        commands["menu"] = partial(self._open_menu, editor_panels.menu_rows)
        commands["view panel"] = partial(self._open_menu, editor_panels.view_rows)
        commands |= {f"voxel {arrow}": partial(self._step, index) for index, arrow in enumerate(_ARROWS)}
        return commands | self._more_commands()

    def build(self, ui: Canvas) -> None:
        """Lay out the interface, and fit the camera to the room that is left."""
        frame = editor_panels.build(ui, self.editor, self.verdict, self.solutions, self._host.commands())
        if not self._gestures.is_carrying:
            self.camera.fit_frame((ui.width, ui.height), frame, at_once=not self._is_framed)
        self._is_framed = True

    def shot(self) -> tuple[Scene, View]:
        """Return the design with its marks, and the camera's view of it."""
        return self.drawing.with_marks(self.verdict.marked, self.strokes.preview()), self.camera.view

    def advance(self, seconds: float) -> None:
        """Move the verdict, the camera and the preview on."""
        self.verdict.advance(self.editor.design, seconds)
        self.solutions.advance(self.verdict.latest)
        if self._gestures.is_carrying:  # The wood must stay under the pointer.
            return
        if self._followed is not self.drawing:
            self._followed = self.drawing
            self.camera.follow(self.drawing.framing)
        self.camera.advance(math.inf if self._host.profile.settings.reduce_motion else seconds)
        if not self.camera.moving:
            scene = self.drawing, self.editor.tool, self.camera.view.key
            self._gestures.update_hover(scene_has_moved=scene != self._hovered_with)
            self._hovered_with = scene
            self.grabbing = self._gestures.can_grab

    @property
    def due_in(self) -> float | None:
        """The seconds until the camera moves or the verdict is replaced, or None at rest."""
        is_moving = self.camera.moving and not self._gestures.is_carrying
        return 0 if is_moving or self.solutions.is_behind else self.verdict.due_in

    def point(self, place: tuple[float, float] | None) -> None:
        """Pass the pointer's place to the gestures. Moving it puts the keyboard's cursor away."""
        if place and place != self._pointer:
            self.editor.shows_cursor = False
        self._pointer = place
        self._gestures.point(place)

    def press(self, x: float, y: float, pans: bool) -> None:
        """Begin a gesture."""
        self._gestures.press(x, y, pans)

    def drag(self, x: float, y: float) -> None:
        """Go on with a gesture."""
        self._gestures.drag(x, y)

    def release(self) -> None:
        """End a gesture."""
        self._gestures.release()

    def interrupt(self) -> None:
        """Give up any gesture in progress."""
        self._gestures.interrupt()

    def scroll(self, x: float, y: float, across: float, up: float) -> None:
        """Zoom, or turn the view."""
        self._gestures.scroll(x, y, across, up)

    def _sight(self) -> Sight:
        editor = self.editor
        copies = editor.shown.copies if editor.shown and editor.is_in_place else ()
        is_exploded = editor.is_exploded and (bool(copies) or not editor.design.is_loose)
        return Sight(
            editor.design,
            editor.piece,
            editor.box,
            editor.layer,
            editor.shows_alone,
            is_exploded,
            copies,
            editor.shows_all_pieces,
        )

    def _step(self, arrow: int) -> None:
        """Move the cursor in the level direction that looks most like an arrow from where the camera is."""
        quarter_turns = round(self.camera.turn_at_rest / 90)
        self.editor.step(_LEVEL_DIRECTIONS[(arrow + quarter_turns) % len(_LEVEL_DIRECTIONS)])

    def _reset_view(self) -> None:
        self.editor.reset_box()
        self.camera.reset()

    def _open_menu(self, rows: Callable[[Editor, editor_panels.Commands], Rows]) -> None:
        host = self._host
        host.show(MenuDialog(partial(rows, self.editor), host.commands, host.dialogs))
