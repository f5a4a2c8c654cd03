"""The state of the editor, and what each tool and key does to the design. It knows no camera or widget."""

from collections.abc import Callable, Set
from enum import Enum
from functools import partial

from burrwood.engine.interlock.voxels import AXES, Axis, Voxel, bounds, minus, plus
from burrwood.models import PuzzleError
from burrwood.models.i18n import _
from burrwood.models.studio import starts
from burrwood.models.studio.design import TARGET, Design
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
            return list(Tool)
        return [Tool.ADD, Tool.REMOVE, Tool.PAINT] if self.piece == TARGET else [Tool.ADD, Tool.REMOVE]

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
        }
        commands |= {tool.value: partial(self.choose_tool, tool) for tool in self.tools}
        commands |= {f"piece {n}": partial(self.select, n) for n in range(1, len(design.pieces) + 1)}
        if self.draft.can_undo:
            commands["undo"] = partial(self._retrace, self.draft.undo)
        if self.draft.can_redo:
            commands["redo"] = partial(self._retrace, self.draft.redo)
        if self.piece != TARGET:
            commands["delete piece"] = lambda: self.edit(design.without_piece(self.piece))
        if self.piece in design.drawn:
            commands["copy piece"] = self._copy_piece
            commands["mirror piece"] = self._mirror_piece
        if design.axes:
            commands["piece axis"] = self._next_axis
        if design.is_loose:
            commands["target"] = partial(self.select, TARGET)
        else:
            commands["alone"] = lambda: setattr(self, "shows_alone", not self.shows_alone)
            commands["explode"] = self._toggle_exploded
            commands["rules"] = lambda: self.edit(design.with_fixed_axes(not design.axes))
            commands["take apart"] = lambda: self.edit(starts.taken_apart(design))
        return commands

    def edit(self, design: Design) -> bool:
        """Make `design` the next step of the history, and return whether it was accepted."""
        return self._travel(partial(self.draft.edit, design))

    def after_tool(self, voxels: Set[Voxel], first: Voxel, tool: Tool | None = None) -> Design:
        """Return the design after using a tool on `voxels`. A tool that switches a mark goes by `first`."""
        design = self.draft.design
        match tool or self.tool:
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
        voxels = design.space_of(self.piece) or (design.target if design.is_loose else None)
        self.box = _room_round(voxels) if voxels else _EMPTY_BOX
        self._place_cursor(self.cursor)

    def _travel(self, go: Action) -> bool:
        """Call a function that changes the draft, and return whether it was accepted."""
        was_loose = self.draft.design.is_loose
        self.stroke = None
        self.remark = None
        try:
            go()
        except PuzzleError as error:
            self.remark = Message(str(error), theme.WARNING, "blocked")
            return False
        design = self.draft.design
        self.piece = min(max(self.piece, TARGET if design.is_loose else 1), len(design.pieces))
        if design.is_loose != was_loose:
            self.reset_box()
        self._fit_to_design()
        return True

    def _retrace(self, go: Action) -> None:
        """Undo or redo. Only one loose piece is in sight, so this selects the one that has changed."""
        before = self.draft.design
        if self._travel(go) and before.is_loose and self.design.is_loose:
            shared = range(TARGET, min(len(before.pieces), len(self.design.pieces)) + 1)
            changed = [n for n in shared if before.voxels_of(n) != self.design.voxels_of(n)]
            changed += [TARGET] if before.optional != self.design.optional else []
            if changed and self.piece not in changed:
                self.select(changed[0])

    def _fit_to_design(self) -> None:
        """Make room for the design, and put down a tool that has nothing to work on."""
        voxels = self.draft.design.space_of(self.piece)
        if voxels:
            low, high = _room_round(voxels)
            low, high = bounds([low, minus(high, (1, 1, 1)), self.box[0], minus(self.box[1], (1, 1, 1))])
            self.box = (*low[:2], bounds(voxels)[0][2]), high  # The design always stands on the table.
            self._place_cursor(self.cursor)
        if not voxels:
            self.tool = Tool.ADD
        elif self.tool not in self.tools:
            self.tool = Tool.REMOVE

    def _place_cursor(self, voxel: Voxel) -> None:
        x, y, z = (min(max(at, low), high - 1) for at, low, high in zip(voxel, *self.box, strict=True))
        self.cursor = x, y, z

    def _use_at_cursor(self, tool: Tool | None) -> None:
        if self.shows_cursor:  # The first press only shows where the next will act.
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

    def _mirror_piece(self) -> None:
        before = self.design.voxels_of(self.piece)
        is_mirrored = self.edit(self.design.with_mirrored(self.piece))
        if is_mirrored and bounds(self.design.voxels_of(self.piece)) != bounds(before):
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


def _room_round(voxels: Set[Voxel]) -> tuple[Voxel, Voxel]:
    """Return the box of some voxels, with one more on every side but the bottom."""
    low, high = bounds(voxels)
    return minus(low, (1, 1, 0)), plus(high, (1, 1, 1))
