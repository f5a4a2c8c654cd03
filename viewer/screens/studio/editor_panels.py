"""The layout of the editor, which keeps to the edges as that of the playing screen does.

Puzzles, name                                     View, Menu
pieces                                               verdict
add, copy, mirror, delete      the design              layer
Undo, Redo                 tools and Layers             Play
"""

from collections.abc import Mapping
from functools import partial

from burrwood.models.i18n import N_, _, _n
from burrwood.models.studio.design import TARGET
from burrwood.viewer.kinds.interlock.chips import Chip, chip_panel
from burrwood.viewer.play.hud import BAR_HEIGHT, MARGIN
from burrwood.viewer.play.menus import Rows, camera_rows, command_button
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.studio import live_verdict
from burrwood.viewer.screens.studio.editor import Editor, Tool
from burrwood.viewer.screens.studio.live_verdict import LiveVerdict
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.layout import (
    Box,
    Column,
    Grid,
    Item,
    Label,
    Padding,
    Row,
    Space,
    button_row,
    filling_button,
    panel,
    slider,
    title_bar,
    toolbar,
)
from burrwood.viewer.ui.widgets import GAP, PADDING, Button, Message, row_width

Commands = Mapping[str, Action]

_TOOLS = {
    Tool.ADD: (N_("Add"), "cube"),
    Tool.REMOVE: (N_("Remove"), "erase"),
    Tool.PAINT: (N_("Paint"), "paint"),
    Tool.MOVE: (N_("Move piece"), "axes"),
    Tool.LOCK: (N_("Lock"), "lock"),
}
_FOLDED_TOOLS = (Tool.MOVE, Tool.LOCK)  # These are in the menu, and in the bar only while they are in use.
_COLUMN_WIDTH = 86
_CELL = 39  # the side of a button under the chips
_PROMPT_ROOM = 34


def build(ui: Canvas, editor: Editor, verdict: LiveVerdict, commands: Commands) -> Rect:
    """Add the whole interface, and return the frame that is left for the design."""
    inset = 2 * MARGIN + BAR_HEIGHT
    area = ui.whole.trimmed(MARGIN, inset, MARGIN, inset)
    _top_bar(ui, editor, commands)
    left = area.x + _pieces(ui, editor, commands, area) + MARGIN
    right = panel(ui, verdict.contents(), area, across=1).x
    if editor.layer is not None:
        panel(ui, _layer_controls(editor), area, across=1, down=1)
    _bottom_bar(ui, editor, commands)

    # Equal sides keep the design in the middle of the window, where there is room for that.
    if ui.width > 1000:
        left = max(left, ui.width - right + MARGIN)
    middle = area._replace(x=left, width=right - MARGIN - left)
    if message := editor.remark or _prompt(editor):
        card = widgets.lay_out_card(message, middle.width)
        widgets.card(ui, message, card, middle.centre[0] - card.width / 2, middle.bottom - card.height)
    return middle._replace(height=middle.height - _PROMPT_ROOM)


def menu_rows(editor: Editor, commands: Commands) -> Rows:
    """Return the rows of the menu."""
    button = partial(command_button, commands)
    if editor.design.is_loose:
        design = [button("assemble", _("Edit the hardest solution"), "assemble")]
    else:
        design = [
            button("tool move", _("Move a piece"), "axes"),
            button("tool lock", _("Lock voxels"), "lock"),
            button("rules", _("Use free moves") if editor.design.axes else _("Use fixed axes"), "arrow"),
            button("take apart", _("Edit as loose pieces"), "explode"),
        ]
    design.append(button("harder", _("Make it harder"), "star"))
    files = [
        button("rename", _("Rename"), "edit"),
        button("save", _("Save as a file"), "folder"),
        button("export", _("Export"), "export"),
        button("studio", _("Another design"), "plus"),
    ]
    return [design, files, [button("settings", _("Settings"), "settings"), button("help", _("Help"), "help")]]


def view_rows(editor: Editor, commands: Commands) -> Rows:
    """Return the rows of the View menu."""
    button = partial(command_button, commands)
    inside = [
        button("alone", _("Piece alone"), "alone")._replace(lit=editor.shows_alone),
        button("explode", _("Explode"), "explode")._replace(lit=editor.is_exploded),
    ]
    return [[] if editor.design.is_loose else inside, camera_rows(commands)]


def _top_bar(ui: Canvas, editor: Editor, commands: Commands) -> None:
    design = editor.design
    back = command_button(commands, "gallery", _("Puzzles"), "gallery")
    is_looking = not design.is_loose and (editor.shows_alone or editor.is_exploded)
    folds = [
        command_button(commands, "view panel", _("View"), "glass")._replace(lit=is_looking),
        command_button(commands, "menu", _("Menu"), "menu"),
    ]
    if design.is_loose:
        subtitle = _("Loose pieces and a shape to build")
    else:
        subtitle = _("One solid, with fixed axes") if design.axes else _("One solid, with free moves")
    room = ui.width - 3 * MARGIN - 4 * PADDING - row_width([back, *folds]) - 20
    needed = max(theme.HEADING.width(design.title), theme.SMALL.width(subtitle))
    edges = ui.whole.inset(MARGIN)
    panel(ui, title_bar(back, design.title, subtitle, min(needed, room)), edges)
    panel(ui, toolbar(folds), edges, across=1)


def _pieces(ui: Canvas, editor: Editor, commands: Commands, area: Rect) -> float:
    """Add the target's button, the chips and the buttons that act on a piece. Return their width."""
    design = editor.design
    if design.is_loose:
        target = Button("target", _("Shape"), commands["target"], lit=editor.piece == TARGET)
        area = area.trimmed(top=panel(ui, _side_column(filling_button(target)), area).height + GAP)

    icons = {"add piece": "plus", "copy piece": "copy", "mirror piece": "mirror", "delete piece": "close"}
    cells = [
        filling_button(command_button(commands, name, "", sign), flat=True).build
        for name, sign in icons.items()
    ]
    axis = filling_button(command_button(commands, "piece axis", _("Axis"), "")) if design.axes else None
    tools = _side_column(Column(Grid(cells, 2, _CELL, gap=0), axis, gap=3))
    chips = [
        Chip(
            number,
            str(design.axes[number - 1] if design.axes else len(voxels) if len(voxels) < 1000 else ""),
            False,
            _n("{count} voxel", "{count} voxels", len(voxels)),
            number == editor.piece,
        )
        for number, voxels in enumerate(design.pieces, 1)
    ]
    width = chip_panel(ui, area.trimmed(bottom=tools.height(_COLUMN_WIDTH) + GAP), chips, editor.select)
    chips_panel = next(control.rect for control in reversed(ui.controls) if not control.name)
    panel(ui, tools, area._replace(y=chips_panel.bottom + GAP))
    return max(width, _COLUMN_WIDTH)


def _side_column(contents: Item) -> Item:
    return Box(contents, width=_COLUMN_WIDTH, padding=Padding.all_round(4))


def _layer_controls(editor: Editor) -> Item:
    bottom, top = (corner[2] for corner in editor.box)
    z = editor.cursor[2]

    def step(name: str, arrow: str, way: int) -> Item:
        action = partial(editor.go_to_layer, z + way) if bottom <= z + way < top else None
        return button_row([Button(name, "", action, arrow)])

    title = Label(_("Layer {layer}", layer=z - bottom + 1), theme.LABEL)
    steps = Row(
        step("voxel below", "arrow@90", -1), Space(), title, Space(), step("voxel above", "arrow@270", 1)
    )
    track = slider(
        "layer height", z - bottom, top - bottom - 1, lambda at: editor.go_to_layer(bottom + at), 24
    )
    padding = Padding.all_round(PADDING)._replace(bottom=4)
    return Box(Column(steps, track, gap=2), width=live_verdict.WIDTH, padding=padding)


def _bottom_bar(ui: Canvas, editor: Editor, commands: Commands) -> None:
    button = partial(command_button, commands)
    history = [button("undo", _("Undo"), "undo"), button("redo", "", "redo")]
    actions = [
        button("harder", _("Make it harder"), "star"),
        button("try", _("Play"), "play")._replace(primary=True),
    ]
    tools = []
    for tool in editor.tools:
        label, icon = _TOOLS[tool]
        if tool is Tool.PAINT and editor.piece == TARGET:
            label = N_("Optional")
        if tool not in _FOLDED_TOOLS or tool is editor.tool:
            tools.append(button(tool.value, _(label), icon)._replace(lit=tool is editor.tool))
    tools.append(button("layers", _("Layers"), "layers")._replace(lit=editor.shows_layers))

    # Labels go, the least needed first, until the three bars fit.
    for buttons, index in ((actions, 0), (history, 0), (tools, -1), (tools, 0), (tools, 1)):
        if sum(map(_bar_width, (history, tools, actions))) + 4 * MARGIN > ui.width:
            buttons[index] = buttons[index]._replace(label="")
    edges = ui.whole.inset(MARGIN)
    leftmost = panel(ui, toolbar(history), edges, down=1).right + MARGIN
    rightmost = edges.right - _bar_width(actions) - MARGIN - _bar_width(tools)
    x = max(leftmost, min((ui.width - _bar_width(tools)) / 2, rightmost))
    panel(ui, toolbar(tools), edges._replace(x=x), down=1)
    panel(ui, toolbar(actions), edges, across=1, down=1)


def _bar_width(buttons: list[Button]) -> float:
    return row_width(buttons) + 2 * PADDING


def _prompt(editor: Editor) -> Message | None:
    """Return a warning while the design is unsaved, or what the tool in hand does until it has been used."""
    if editor.draft.is_unsaved:
        return Message(_("This design is not saved. Burrwood will keep trying."), theme.WARNING, "blocked")
    if editor.tool in editor.used_tools:
        return None
    piece = editor.piece
    match editor.tool:
        case Tool.ADD if piece == TARGET:
            text = _("Click or drag on the grid to draw the shape to build.")
        case Tool.ADD:
            text = _("Click or drag on the grid or the wood to add to piece {piece}.", piece=piece)
        case Tool.REMOVE:
            text = _("Click or drag on the wood to cut it away.")
        case Tool.PAINT if piece == TARGET:
            text = _("Click the voxels that may stay empty. They turn blue.")
        case Tool.PAINT:
            text = _("Click or drag on the wood to give it to piece {piece}.", piece=piece)
        case Tool.MOVE:
            text = _("Drag a piece, or move it with the arrow keys.")
        case Tool.LOCK:
            text = _("Click the voxels that “Make it harder” must leave alone.")
    return Message(text, icon=_TOOLS[editor.tool][1])
