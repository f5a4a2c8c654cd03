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
from burrwood.viewer.play.menus import Rows, command_button
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.studio import live_verdict
from burrwood.viewer.screens.studio.editor import Editor, Tool
from burrwood.viewer.screens.studio.live_verdict import LiveVerdict
from burrwood.viewer.ui import theme, widgets
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import GAP, HEIGHT, PADDING, Button, Message, row, row_width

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
    area = Rect(MARGIN, inset, ui.width - 2 * MARGIN, ui.height - 2 * inset)
    _top_bar(ui, editor, commands)
    left = area.x + _pieces(ui, editor, commands, area) + MARGIN
    right = area.right - live_verdict.WIDTH
    verdict.build(ui, right, area.y)
    if editor.layer is not None:
        _layer_panel(ui, editor, Rect(right, area.bottom - 74, live_verdict.WIDTH, 74))
    _bottom_bar(ui, editor, commands)

    # Equal sides keep the design in the middle of the window, where there is room for that.
    if ui.width > 1000:
        left = max(left, ui.width - right + MARGIN)
    middle = Rect(left, area.y, right - MARGIN - left, area.height)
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
    camera = [
        button("reset view", _("Reset view"), "home"),
        button("front", _("Front"), "front"),
        button("side", _("Side"), "side"),
        button("top", _("Top"), "top"),
        button("zoom in", _("Zoom in"), "zoom in"),
        button("zoom out", _("Zoom out"), "zoom out"),
    ]
    return [[] if editor.design.is_loose else inside, camera]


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
    title = theme.HEADING.shortened(design.title, room)
    text_width = max(theme.HEADING.width(title), theme.SMALL.width(subtitle))
    left = Rect(MARGIN, MARGIN, 2 * PADDING + back.width + text_width + 18, BAR_HEIGHT)
    ui.panel(left)
    row(ui, [back], left.x + PADDING, left.y + PADDING)
    x = left.x + PADDING + back.width + 12
    ui.text(title, x, left.y + 17, theme.HEADING)
    ui.text(subtitle, x, left.y + 38, theme.SMALL, theme.MUTED)
    _bar(ui, folds, ui.width - MARGIN - _bar_width(folds), MARGIN)


def _pieces(ui: Canvas, editor: Editor, commands: Commands, area: Rect) -> float:
    """Add the target's button, the chips and the buttons that act on a piece. Return their width."""
    design = editor.design
    top = area.y
    if design.is_loose:
        target = Button("target", _("Shape"), commands["target"], lit=editor.piece == TARGET)
        panel = Rect(area.x, top, _COLUMN_WIDTH, HEIGHT + 8)
        ui.panel(panel)
        widgets.button(ui, target, panel.inset(4))
        top = panel.bottom + GAP

    icons = {"add piece": "plus", "copy piece": "copy", "mirror piece": "mirror", "delete piece": "close"}
    height = (3 if design.axes else 2) * _CELL + 8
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
    width = chip_panel(
        ui, Rect(area.x, top, area.width, area.bottom - top - height - GAP), chips, editor.select
    )
    chips_panel = next(control.rect for control in reversed(ui.controls) if not control.name)
    panel = Rect(area.x, chips_panel.bottom + GAP, _COLUMN_WIDTH, height)
    ui.panel(panel)
    for index, (name, icon) in enumerate(icons.items()):
        rect = Rect(panel.x + 4 + index % 2 * _CELL, panel.y + 4 + index // 2 * _CELL, _CELL, _CELL)
        widgets.button(ui, command_button(commands, name, "", icon), rect, flat=True)
    if design.axes:
        rect = Rect(panel.x + 4, panel.bottom - 4 - HEIGHT, 2 * _CELL, HEIGHT)
        widgets.button(ui, command_button(commands, "piece axis", _("Axis"), ""), rect)
    return max(width, _COLUMN_WIDTH)


def _layer_panel(ui: Canvas, editor: Editor, panel: Rect) -> None:
    bottom, top = (corner[2] for corner in editor.box)
    z = editor.cursor[2]
    ui.panel(panel)
    y = panel.y + PADDING
    for name, icon, way, x in (
        ("voxel below", "arrow@90", -1, panel.x + PADDING),
        ("voxel above", "arrow@270", 1, panel.right - PADDING - HEIGHT),
    ):
        action = partial(editor.go_to_layer, z + way) if bottom <= z + way < top else None
        row(ui, [Button(name, "", action, icon)], x, y)
    ui.text(_("Layer {layer}", layer=z - bottom + 1), panel.centre[0], y + HEIGHT / 2, theme.LABEL, align=0.5)
    track = Rect(panel.x + PADDING, y + HEIGHT + 2, panel.width - 2 * PADDING, 24)
    widgets.slider(
        ui, "layer height", track, z - bottom, top - bottom - 1, lambda at: editor.go_to_layer(bottom + at)
    )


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
    y = ui.height - MARGIN - BAR_HEIGHT
    right = ui.width - MARGIN - _bar_width(actions)
    leftmost = 2 * MARGIN + _bar_width(history)
    _bar(ui, history, MARGIN, y)
    _bar(
        ui,
        tools,
        max(leftmost, min((ui.width - _bar_width(tools)) / 2, right - MARGIN - _bar_width(tools))),
        y,
    )
    _bar(ui, actions, right, y)


def _bar_width(buttons: list[Button]) -> float:
    return row_width(buttons) + 2 * PADDING


def _bar(ui: Canvas, buttons: list[Button], x: float, y: float) -> None:
    ui.panel(Rect(x, y, _bar_width(buttons), BAR_HEIGHT))
    row(ui, buttons, x + PADDING, y + PADDING)


def _prompt(editor: Editor) -> Message | None:
    """Return what the tool in hand does, until the player has used it."""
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
