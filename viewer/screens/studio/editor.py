"""The state of the editor, and what each tool and key does to the design. It knows no camera or widget."""

from collections.abc import Callable, Set
from enum import Enum
from functools import partial

from burrwood.engine import limits
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import AXES, Axis, Voxel, bounds, minus, plus
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.studio import starts
from burrwood.models.studio.comparison import Comparison
from burrwood.models.studio.design import TARGET, Design, Voxels
from burrwood.models.studio.draft import Draft
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action
from burrwood.viewer.ui.widgets import Message

_EMPTY_BOX = ((0, 0, 0), (6, 6, 3))


class Tool(Enum):
    """What a click does. Each value is the name of the command that chooses the tool."""

    ADD = "tool add"
    REMOVE = "tool remove"
    PAINT = "tool paint"
    COLOUR = "tool colour"
    MOVE = "tool move"
    LOCK = "tool lock"


class Editor:
    """Edits `draft`. An edit that is refused leaves its reason in `remark`."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.stroke: Design | None = None
        """The design as it would be if the drag in progress ended now."""
        self.remark: Message | None = None
        self.used_tools: set[Tool] = set()
        self.shows_layers = False
        """Whether all that is above the cursor's layer is hidden."""
        self.shows_alone = False
        self.is_exploded = False
        self.shows_cursor = False
        """Whether the keyboard was used last. The pointer has a preview of its own."""
        self.draws_boxes = False
        """Whether a drag spans a rectangle, which the tool works on to a `depth`."""
        self.depth = 2
        self.colour = 1
        """The colour that the tool for colours gives, or 0 to take colours off."""
        self.colours_whole = False
        """Whether it colours the whole of each piece that it touches."""
        self.shown: Comparison | None = None
        """The solution that is on the table, in place of the design as it is drawn."""
        self.shows_all_pieces = False
        """Whether that solution's pieces are shown even where they lie as they are meant to."""
        self._place = Placement()  # Of the selected piece in that solution.
        self.cursor: Voxel = (0, 0, 0)
        self.box = _EMPTY_BOX
        """The low and the high corner of the room to draw in. It grows with the design."""

        design = draft.design
        if design.is_loose:
            self.piece = 1 if design.target else TARGET
        else:
            self.piece = 2 if list(design.drawn) == [1] and len(design.pieces) > 1 else 1
        has_wood = bool(design.space_of(self.piece))
        self.tool = (Tool.REMOVE if design.is_loose else Tool.PAINT) if has_wood else Tool.ADD
        self.reset_box()
        low, high = self.box
        self.cursor = (low[0] + 1, low[1] + 1, high[2] - 2 if has_wood else low[2])

    @property
    def design(self) -> Design:
        """The design to show, which includes any drag in progress."""
        return self.stroke or self.draft.design

    @property
    def layer(self) -> int | None:
        """The z of the layer that is being worked on, or None if the whole design is shown."""
        return self.cursor[2] if self.shows_layers else None

    @property
    def tools(self) -> list[Tool]:
        """The tools that suit what is being drawn."""
        if not self.design.is_loose:
            return (
                [Tool.ADD, Tool.REMOVE]
                if self.is_in_place
                else [tool for tool in Tool if tool is not Tool.COLOUR]
            )
        return [Tool.ADD, Tool.REMOVE, *([Tool.PAINT] if self.piece == TARGET else []), Tool.COLOUR]

    @property
    def is_in_place(self) -> bool:
        """Whether the pieces lie as in the solution that is `shown`, and not as they are drawn."""
        return self.shown is not None and (self.design.is_loose or bool(self.shown.differing))

    def commands(self) -> dict[str, Action]:
        """Return the commands that can be given now, under their names in `keys.BINDINGS`."""
        design = self.draft.design
        commands: dict[str, Action] = {
            "use tool": partial(self._use_at_cursor, None),
            "remove voxel": partial(self._use_at_cursor, Tool.REMOVE),
            "voxel above": partial(self.step, Axis.PLUS_Z),
            "voxel below": partial(self.step, Axis.MINUS_Z),
            "layers": self._toggle_layers,
            "next piece": partial(self._select_next, 1),
            "previous piece": partial(self._select_next, -1),
            "add piece": partial(self._add_piece, design.with_new_piece),
            "boxes": lambda: setattr(self, "draws_boxes", not self.draws_boxes),
            "add problem": partial(self._change_problem, design.with_new_problem),
        }
        if design.earlier or design.later:
            commands["delete problem"] = partial(self._change_problem, design.without_problem)
        if self.draws_boxes and self.depth < limits.GRID_SIDE:
            commands["deeper"] = partial(setattr, self, "depth", self.depth + 1)
        if self.draws_boxes and self.depth > 1:
            commands["shallower"] = partial(setattr, self, "depth", self.depth - 1)
        if self.shows_layers and not self.is_in_place:
            commands["copy layer up"] = partial(self._copy_layer, 1)
            commands["copy layer down"] = partial(self._copy_layer, -1)
        if design.voxels_of(self.piece):
            commands["mirror piece"] = partial(self._turn_piece, design.with_mirrored)
            commands["turn piece"] = partial(self._turn_piece, design.with_turned)
            commands["tip piece"] = partial(self._turn_piece, design.with_tipped)
        if self.shown or not design.is_loose:
            commands["explode"] = self._toggle_exploded
        commands |= {tool.value: partial(self.choose_tool, tool) for tool in self.tools}
        commands |= {f"piece {n}": partial(self.select, n) for n in range(1, len(design.pieces) + 1)}
        if self.draft.can_undo:
            commands["undo"] = partial(self._retrace, self.draft.undo)
        if self.draft.can_redo:
            commands["redo"] = partial(self._retrace, self.draft.redo)
        if self.piece != TARGET:
            commands["delete piece"] = self._delete_piece
        if self.piece in design.drawn:
            commands["copy piece"] = self._copy_piece
        if design.axes:
            commands["piece axis"] = self._next_axis
        if design.is_loose:
            commands["target"] = partial(self.select, TARGET)
        else:
            commands["alone"] = lambda: setattr(self, "shows_alone", not self.shows_alone)
            commands["rules"] = lambda: self.edit(design.with_fixed_axes(not design.axes))
            commands["take apart"] = lambda: self.edit(starts.taken_apart(design))
        return commands

    def edit(self, design: Design) -> bool:
        """Make `design` the next step of the history, and return whether it was accepted."""
        return self._travel(partial(self.draft.edit, design))

    def after_tool(self, voxels: Set[Voxel], first: Voxel, tool: Tool | None = None) -> Design:
        """Return the design after using a tool on `voxels`. A tool that switches a mark goes by `first`."""
        design = self.draft.design
        if self.is_in_place:
            return self._after_tool_in_place(Voxels(voxels), tool or self.tool)
        match tool or self.tool:
            case Tool.COLOUR:
                return design.with_colour(
                    self.piece, design.voxels_of(self.piece) if self.colours_whole else voxels, self.colour
                )
            case Tool.ADD:
                return design.with_voxels(self.piece, voxels)
            case Tool.REMOVE:
                return design.without_voxels(self.piece, voxels)
            case Tool.PAINT if self.piece == TARGET:
                return design.with_optional(voxels, first not in design.optional)
            case Tool.PAINT:
                return design.with_voxels(self.piece, design.solid & voxels)
            case Tool.LOCK:
                return design.with_locked(voxels, first not in design.locked)
            case Tool.MOVE:
                return design

    def touch(self, voxel: Voxel) -> None:
        """Select the piece at a voxel of a solution that is shown in place, so that the tool works on it."""
        for copy in self.shown.copies if self.shown and self.is_in_place else ():
            if copy.place.inverse().voxels([voxel]) <= self.design.voxels_of(copy.piece):
                self.piece, self._place = copy.piece, copy.place

    def show(self, solution: Comparison | None) -> None:
        """Put a solution on the table, or go back to the design as it is drawn."""
        was_in_place = self.is_in_place
        self.shown = solution
        if solution and self.is_in_place:
            copy = max(solution.copies, key=lambda each: (each.differs, each.piece == self.piece))
            self.piece, self._place = copy.piece, copy.place
        if self.is_in_place != was_in_place:
            self.reset_box()
            self._fit_to_design()

    def open_problem(self, number: int) -> None:
        """Go to another of the design's problems."""
        self._change_problem(partial(self.design.with_open, number))

    def use_tool(self, voxel: Voxel, tool: Tool | None = None) -> None:
        """Use a tool on one voxel. The tool that moves pieces selects the voxel's piece."""
        if (tool or self.tool) is Tool.MOVE:
            self.select_owner(voxel)
        else:
            self.finish_stroke(self.after_tool({voxel}, voxel, tool))

    def finish_stroke(self, design: Design) -> None:
        """Take the design that the tool has made, and note that the player knows the tool."""
        if design != self.draft.design:
            self.used_tools.add(self.tool)
        self.edit(design)

    def select(self, piece: int) -> None:
        """Work on a piece, or on the `TARGET`."""
        self.show(None)
        self.piece = piece
        self.remark = None
        if self.design.is_loose:
            self.reset_box()
        self._fit_to_design()

    def select_owner(self, voxel: Voxel) -> None:
        """Select the piece of a solid design that has `voxel`, if any does."""
        self.select(next((n for n, voxels in self.design.drawn.items() if voxel in voxels), self.piece))

    def choose_tool(self, tool: Tool) -> None:
        """Take up a tool."""
        self.tool = tool
        self.remark = None

    def step(self, direction: Axis) -> None:
        """Move the cursor by one voxel or, with the tool for that, the selected piece."""
        if self.tool is Tool.MOVE:
            self.finish_stroke(self.draft.design.with_stepped(self.piece, direction))
        else:
            self.shows_cursor = True
            self._place_cursor(direction.shift(self.cursor, 1))

    def go_to_layer(self, z: int) -> None:
        """Move the cursor up or down to a layer."""
        self._place_cursor((*self.cursor[:2], z))

    def reset_box(self) -> None:
        """Shrink the room to draw in to what the design needs."""
        design = self.draft.design
        voxels = self._space() or (design.target if design.is_loose else None)
        self.box = _room_round(voxels) if voxels else _EMPTY_BOX
        self._place_cursor(self.cursor)

    def _travel(self, go: Action) -> bool:
        """Call a function that changes the draft, and return whether it was accepted."""
        before = self.draft.design
        self.stroke = None
        self.remark = None
        try:
            go()
        except PuzzleError as error:
            self.remark = Message(str(error), theme.WARNING, "blocked")
            return False
        design = self.draft.design
        self.piece = min(max(self.piece, TARGET if design.is_loose else 1), len(design.pieces))
        if (design.is_loose, design.problem_number) != (before.is_loose, before.problem_number):
            self.shown = None
            self.reset_box()
        elif self.shown and len(design.pieces) < len(before.pieces):
            self.show(None)
        self._fit_to_design()
        return True

    def _retrace(self, go: Action) -> None:
        """Undo or redo. Only one loose piece is in sight, so this selects the one that has changed."""
        before = self.draft.design
        if self._travel(go) and before.is_loose and self.design.is_loose and not self.shown:
            shared = range(TARGET, min(len(before.pieces), len(self.design.pieces)) + 1)
            changed = [n for n in shared if _look_of(before, n) != _look_of(self.design, n)]
            changed += [TARGET] if before.optional != self.design.optional else []
            if changed and self.piece not in changed:
                self.select(changed[0])

    def _fit_to_design(self) -> None:
        """Make room for the design, and put down a tool that has nothing to work on."""
        voxels = self._space()
        if voxels:
            low, high = _room_round(voxels)
            low, high = bounds([low, minus(high, (1, 1, 1)), self.box[0], minus(self.box[1], (1, 1, 1))])
            self.box = (*low[:2], bounds(voxels)[0][2]), high  # The design always stands on the table.
            self._place_cursor(self.cursor)
        if not voxels:
            self.tool = Tool.ADD
        elif self.tool not in self.tools:
            self.tool = Tool.REMOVE

    def _space(self) -> Voxels:
        """Return the voxels that the room to draw in must hold."""
        design = self.draft.design
        return design.solid if self.is_in_place else design.space_of(self.piece)

    def _after_tool_in_place(self, voxels: Voxels, tool: Tool) -> Design:
        """Use a tool on the pieces in sight, where they lie. Only the selected one is added to.

        A colour on the intended solution goes on the shape under it too, which holds the piece there.
        """
        design = self.draft.design
        if tool is Tool.ADD:
            return design.with_voxels(self.piece, self._place.inverse().voxels(voxels))
        assert self.shown
        is_intended = not self.shown.differing
        for copy in self.shown.copies:
            own = copy.place.inverse().voxels(voxels) & self.draft.design.voxels_of(copy.piece)
            if not (own and (is_intended or copy.differs or self.shows_all_pieces)):
                continue
            if tool is Tool.REMOVE:
                design = design.without_voxels(copy.piece, own)
                continue
            own = design.voxels_of(copy.piece) if self.colours_whole else own
            design = design.with_colour(copy.piece, own, self.colour)
            if is_intended:
                design = design.with_colour(TARGET, copy.place.voxels(own), self.colour)
        return design

    def _change_problem(self, change: Callable[[], Design]) -> None:
        self.show(None)
        self.edit(change())
        self.reset_box()

    def _delete_piece(self) -> None:
        self.show(None)
        self.edit(self.design.without_piece(self.piece))

    def _copy_layer(self, way: int) -> None:
        z = self.cursor[2]
        if self.edit(self.design.with_layer_copied(self.piece, z, z + way)):
            self.go_to_layer(z + way)

    def _place_cursor(self, voxel: Voxel) -> None:
        x, y, z = (min(max(at, low), high - 1) for at, low, high in zip(voxel, *self.box, strict=True))
        self.cursor = x, y, z

    def _use_at_cursor(self, tool: Tool | None) -> None:
        if self.shows_cursor:  # The first press only shows where the next will act.
            self.touch(self.cursor)
            self.use_tool(self.cursor, tool)
        self.shows_cursor = True

    def _select_next(self, way: int) -> None:
        numbers = range(TARGET if self.design.is_loose else 1, len(self.design.pieces) + 1)
        self.select(numbers[(numbers.index(self.piece) + way) % len(numbers)])

    def _add_piece(self, add: Callable[[], Design]) -> bool:
        is_added = self.edit(add())
        if is_added:
            self.select(len(self.design.pieces))
            if self.tool is not Tool.ADD and not self.design.is_loose:
                self.tool = Tool.PAINT
        return is_added

    def _copy_piece(self) -> None:
        if self._add_piece(partial(self.design.with_copy, self.piece)) and not self.design.is_loose:
            self._offer_to_move()

    def _turn_piece(self, turn: Callable[[int], Design]) -> None:
        self.show(None)
        corner = bounds(self.design.voxels_of(self.piece))[0]
        if not self.edit(turn(self.piece)):
            return
        if self.design.is_loose:
            self.reset_box()
        elif bounds(self.design.voxels_of(self.piece))[0] != corner:
            self._offer_to_move()

    def _offer_to_move(self) -> None:
        self.tool = Tool.MOVE
        self.remark = Message(_("The piece stands beside the others. Drag it to its place."), icon="axes")

    def _next_axis(self) -> None:
        axes = list(AXES.values())
        following = axes[(axes.index(self.design.axes[self.piece - 1]) + 1) % len(axes)]
        self.edit(self.design.with_axis(self.piece, following))

    def _toggle_layers(self) -> None:
        self.shows_layers = not self.shows_layers
        self.is_exploded = False
        if self.shows_layers and not self.shows_cursor:
            self.go_to_layer((self.box[0][2] + self.box[1][2] - 2) // 2)

    def _toggle_exploded(self) -> None:
        self.is_exploded = not self.is_exploded
        self.shows_layers = False


def _look_of(design: Design, piece: int) -> object:
    return design.voxels_of(piece), design.details_of(piece).colours


def _room_round(voxels: Set[Voxel]) -> tuple[Voxel, Voxel]:
    """Return the box of some voxels, with one more on every side but the bottom."""
    low, high = bounds(voxels)
    return minus(low, (1, 1, 0)), plus(high, (1, 1, 1))
