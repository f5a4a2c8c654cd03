"""What the pointer does to a design: the preview under it, a click, and a stroke."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from burrwood.engine.interlock.voxels import Axis, Voxel, minus
from burrwood.models import PuzzleError
from burrwood.models.geometry.species import wood_of
from burrwood.models.studio.design import TARGET, Voxels, box_between
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.screens.studio.drawing import (
    GRID,
    OPTIONAL_WOOD,
    REQUIRED_WOOD,
    DesignDrawing,
    Spot,
    plumb_line,
    point_on_plane,
    voxel_at,
    voxel_marks,
)
from burrwood.viewer.screens.studio.editor import Editor, Tool
from burrwood.viewer.ui import theme

_SAMPLES_PER_VOXEL = 3  # along the pointer's path, so that a quick stroke leaves no gaps
_MOST_SAMPLES = 60  # between two events
_REACH = 3  # the voxels beyond the grid that one stroke may add


@dataclass
class _Stroke:
    """A drag in progress. It acts on the wood as it was at the press, so it never digs or piles up."""

    drawing: DesignDrawing
    view: View
    start: Spot
    first: Voxel
    last_place: Array
    voxels: set[Voxel] = field(default_factory=set)


class Strokes:
    """The `GestureTarget` of the editor. `drawing` and `view` return what is on the screen now."""

    def __init__(
        self, editor: Editor, drawing: Callable[[], DesignDrawing], view: Callable[[], View]
    ) -> None:
        self._editor = editor
        self._drawing = drawing
        self._view = view
        self._hovered: Spot | None = None
        self._stroke: _Stroke | None = None

    def pick(self, x: float, y: float) -> Hit | None:
        """Return what the tool can act on at a point of the window. Only adding uses an empty square."""
        hit = self._drawing().hit_at(self._view(), x, y)
        uses_grid = self._editor.tool is Tool.ADD and not self._editor.is_in_place
        return None if hit and hit.batch == GRID and not uses_grid else hit

    def hover(self, hit: Hit | None) -> bool:
        """Note what the pointer is over, and return whether the tool can act there."""
        self._hovered = self._drawing().spot_of(hit, self._view()) if hit else None
        return hit is not None

    def click(self, hit: Hit | None) -> None:
        """Use the tool on the voxel that was hit."""
        self._hovered = None
        if not hit:
            return
        editor = self._editor
        spot = self._drawing().spot_of(hit, self._view())
        voxel = self.voxel_for(spot)
        editor.touch(spot.voxel)
        if editor.draws_boxes and editor.tool is not Tool.MOVE:
            editor.finish_stroke(editor.after_tool(self._box(spot, voxel), voxel))
        else:
            editor.use_tool(voxel)

    def grab(self, hit: Hit, view: View) -> bool:
        """Begin a stroke."""
        drawing = self._drawing()
        start = drawing.spot_of(hit, view)
        first = self.voxel_for(start)
        self._editor.touch(start.voxel)
        if self._editor.tool is Tool.MOVE:
            self._editor.select_owner(first)
        self._stroke = _Stroke(drawing, view, start, first, view.project(hit.point), {first})
        return True

    def drag(self, x: float, y: float) -> None:
        """Go on with the stroke as far as a point of the window."""
        stroke = self._stroke
        editor = self._editor
        assert stroke
        if editor.tool is Tool.MOVE:
            reached = self._on_plane(stroke, x, y) or stroke.first
            design = editor.draft.design.with_moved(editor.piece, minus(reached, stroke.first))
        elif editor.draws_boxes:
            corner = self._on_plane(stroke, x, y)
            design = editor.after_tool(self._box(stroke.start, corner), stroke.first) if corner else None
        else:
            self._sweep(stroke, np.array([x, y]))
            design = editor.after_tool(stroke.voxels, stroke.first)
        if design and design != editor.design:
            with suppress(PuzzleError):  # The stroke stops at a limit.
                design.check()
                editor.stroke = design

    def drop(self, play: bool) -> None:
        """End the stroke, as one step of the history if `play`."""
        if play:
            self._editor.finish_stroke(self._editor.design)
        self._editor.stroke = None
        self._stroke = None

    def preview(self) -> list[Array]:
        """Return the marks that show where the tool would act: at the keyboard's cursor or the pointer."""
        editor = self._editor
        if editor.tool is Tool.MOVE:
            return []
        if editor.shows_cursor:
            corner, hidden = np.array(editor.cursor), 0.6
        elif self._hovered:
            corner, hidden = self.voxel_for(self._hovered) + self._hovered.shift, 0
        else:
            return []
        if editor.tool is Tool.REMOVE:
            fill, edge = theme.faded(theme.INK, 0.6), theme.WARNING
        elif editor.tool is Tool.LOCK:
            fill, edge = theme.faded(theme.BRASS, 0.45), theme.BRIGHT_BRASS
        elif editor.tool is Tool.COLOUR:
            palette = editor.design.with_palette_of(editor.colour).palette
            fill, edge = (*palette[editor.colour - 1], 170) if editor.colour else theme.CLEAR, theme.TEXT
        elif editor.piece == TARGET:
            wood = OPTIONAL_WOOD if editor.tool is Tool.PAINT else REQUIRED_WOOD
            fill, edge = (*wood.early, 170), theme.TEXT
        else:
            fill, edge = (*wood_of(editor.piece).early, 170), theme.TEXT
        is_in_the_air = editor.shows_cursor and editor.layer is None
        below = [plumb_line(editor.cursor, editor.box[0][2])] if is_in_the_air else []
        return [*below, voxel_marks(corner, self._view(), fill, edge, hidden)]

    def voxel_for(self, spot: Spot) -> Voxel:
        """Return the voxel that the tool acts on. Adding builds out from a face, but keeps to a layer."""
        leaves_layer = self._editor.layer is not None and spot.face is not None and spot.face.dimension == 2
        if self._editor.tool is Tool.ADD and spot.face and not leaves_layer:
            return spot.face.shift(spot.voxel, 1)
        return spot.voxel

    def _box(self, start: Spot, corner: Voxel) -> Voxels:
        """Return the box from a drag's start to a corner. It rises from the face, or sinks into the wood."""
        outward = start.face if start.face and self._editor.layer is None else Axis.PLUS_Z
        steps = self._editor.depth - 1
        return box_between(
            self.voxel_for(start), outward.shift(corner, steps if self._editor.tool is Tool.ADD else -steps)
        )

    def _sweep(self, stroke: _Stroke, place: Array) -> None:
        """Add to the stroke every voxel between the pointer's last place and this one."""
        view = stroke.view
        voxels_crossed = np.linalg.norm(place - stroke.last_place) * view.distance / view.focal
        samples = min(_MOST_SAMPLES, math.ceil(voxels_crossed * _SAMPLES_PER_VOXEL))
        keeps_to_plane = self._editor.tool is Tool.ADD or self._editor.layer is not None
        for x, y in np.linspace(stroke.last_place, place, samples + 1)[1:]:
            if keeps_to_plane:
                voxel = self._on_plane(stroke, x, y)
            else:
                hit = stroke.drawing.hit_at(view, x, y)
                voxel = stroke.drawing.spot_of(hit, view).voxel if hit and hit.batch != GRID else None
            if voxel:
                stroke.voxels.add(voxel)
        stroke.last_place = place

    def _on_plane(self, stroke: _Stroke, x: float, y: float) -> Voxel | None:
        """Return the voxel under the pointer in the slab where the stroke began, unless it is far away."""
        start = stroke.start
        dimension = start.face.dimension if start.face and self._editor.layer is None else 2
        point = point_on_plane(stroke.view, x, y, dimension, (start.point + start.shift)[dimension])
        if point is None:
            return None
        point -= start.shift
        point[dimension] = stroke.first[dimension]
        low, high = np.array(self._editor.box)
        return voxel_at(point) if ((low - _REACH <= point) & (point < high + _REACH)).all() else None
