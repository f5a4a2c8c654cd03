"""The layout of the editor, which keeps to the edges as that of the playing screen does.

Puzzles, name                                     View, Menu
pieces                      the tool's options       verdict
                                                   solutions
add, copy, turn, delete        the design              layer
Undo, Redo                 tools and Layers             Play
"""

from collections.abc import Mapping
from functools import partial

from burrwood.models.i18n import N_, _, _n
from burrwood.models.problems.budget import which_problem
from burrwood.models.studio.design import TARGET, Design
from burrwood.models.studio.typed_values import range_text
from burrwood.viewer.kinds.interlock.chips import Chip, chip_panel
from burrwood.viewer.play.hud import BAR_HEIGHT, MARGIN
from burrwood.viewer.play.menus import Rows, camera_rows, command_button
from burrwood.viewer.primitives import Rect
from burrwood.viewer.screens.studio import live_verdict
from burrwood.viewer.screens.studio.editor import Editor, Tool
from burrwood.viewer.screens.studio.live_verdict import LiveVerdict
from burrwood.viewer.screens.studio.solution_list import SolutionList
from burrwood.viewer.screens.studio.tool_options import tool_options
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
    Tool.COLOUR: (N_("Colour"), "drop"),
    Tool.MOVE: (N_("Move piece"), "axes"),
    Tool.LOCK: (N_("Lock"), "lock"),
}
_FOLDED_TOOLS = (Tool.COLOUR, Tool.MOVE, Tool.LOCK)  # In the menu, and in the bar only once they are in use.
_PIECE_ICONS = {
    "add piece": "plus",
    "copy piece": "copy",
    "turn piece": "turn",
    "tip piece": "turn@90",
    "mirror piece": "mirror",
    "delete piece": "close",
}
_COLUMN_WIDTH = 86
_CELL = 39  # the side of a button under the chips
_PROMPT_ROOM = 34


def build(
    ui: Canvas, editor: Editor, verdict: LiveVerdict, solutions: SolutionList, commands: Commands
) -> Rect:
    """Add the whole interface, and return the frame that is left for the design."""
    inset = 2 * MARGIN + BAR_HEIGHT
    area = ui.whole.trimmed(MARGIN, inset, MARGIN, inset)
    _top_bar(ui, editor, commands)
    left = area.x + _pieces(ui, editor, commands, area) + MARGIN
    above = area
    if editor.layer is not None:
        above = area.trimmed(bottom=panel(ui, _layer_controls(editor, commands), area, 1, 1).height + GAP)
    right = _verdict(ui, verdict, solutions, commands, above).x
    _bottom_bar(ui, editor, commands)

    # Equal sides keep the design in the middle of the window, where there is room for that.
    if ui.width > 1000:
        left = max(left, ui.width - right + MARGIN)
    middle = area._replace(x=left, width=right - MARGIN - left)
    if options := tool_options(editor, commands, middle.width):
        middle = middle.trimmed(top=panel(ui, options, middle, across=0.5).height)
    if message := editor.remark or solutions.message() or _prompt(editor):
        card = widgets.lay_out_card(message, middle.width)
        widgets.card(ui, message, card, middle.centre[0] - card.width / 2, middle.bottom - card.height)
        if card.has_buttons_below:  # It stays while a solution is shown, and would hide the foot of it.
            return middle.trimmed(bottom=card.height)
    return middle._replace(height=middle.height - _PROMPT_ROOM)


def menu_rows(editor: Editor, commands: Commands) -> Rows:
    """Return the rows of the menu."""
    button = partial(command_button, commands)
    if editor.design.is_loose:
        design = [
            button("tool colour", _("Colours"), "drop"),
            button("assemble", _("Edit as one solid"), "assemble"),
        ]
    else:
        design = [
            button("tool move", _("Move a piece"), "axes"),
            button("tool lock", _("Lock voxels"), "lock"),
            button("rules", _("Use free moves") if editor.design.axes else _("Use fixed axes"), "arrow"),
            button("take apart", _("Edit as loose pieces"), "explode"),
        ]
    design.append(button("harder", _("Make it harder"), "star"))
    files = [
        button("rename", _("Name and comment"), "edit"),
        button("add problem", _("Add a problem"), "copy")._replace(is_rare=True),
        button("save", _("Save as a file"), "folder"),
        button("export", _("Export"), "export"),
        button("studio", _("Another design"), "plus"),
    ]
    if "delete problem" in commands:
        files.append(button("delete problem", _("Delete this problem"), "close")._replace(is_rare=True))
    return [design, files, [button("settings", _("Settings"), "settings"), button("help", _("Help"), "help")]]


def view_rows(editor: Editor, commands: Commands) -> Rows:
    """Return the rows of the View menu."""
    button = partial(command_button, commands)
    inside = [
        button("alone", _("Piece alone"), "alone")._replace(lit=editor.shows_alone),
        button("explode", _("Explode"), "explode")._replace(lit=editor.is_exploded),
    ]
    return [[row for row in inside if row.action], camera_rows(commands)]


def _top_bar(ui: Canvas, editor: Editor, commands: Commands) -> None:
    design = editor.design
    back = command_button(commands, "gallery", _("Puzzles"), "gallery")
    is_looking = not design.is_loose and (editor.shows_alone or editor.is_exploded)
    folds = [
        command_button(commands, "view panel", _("View"), "glass")._replace(lit=is_looking),
        command_button(commands, "menu", _("Menu"), "menu"),
    ]
    if design.earlier or design.later:
        folds.insert(0, command_button(commands, "problems", _("Problems"), "list"))
        subtitle = which_problem(design.problem_number, len(design.problems), design.problem_name)
    elif design.is_loose:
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

    cells = [
        filling_button(command_button(commands, name, "", sign), flat=True).build
        for name, sign in _PIECE_ICONS.items()
    ]
    axis = filling_button(command_button(commands, "piece axis", _("Axis"), "")) if design.axes else None
    details = filling_button(command_button(commands, "details", _("Details"), ""))
    tools = _side_column(Column(Grid(cells, 2, _CELL, gap=0), details, axis, gap=3))
    chips = [
        Chip(
            number,
            _chip_text(design, number),
            False,
            ", ".join(
                filter(
                    None, (design.details_of(number).name, _n("{count} voxel", "{count} voxels", len(voxels)))
                )
            ),
            number == editor.piece,
        )
        for number, voxels in enumerate(design.pieces, 1)
    ]
    width = chip_panel(ui, area.trimmed(bottom=tools.height(_COLUMN_WIDTH) + GAP), chips, editor.select)
    chips_panel = next(control.rect for control in reversed(ui.controls) if not control.name)
    panel(ui, tools, area._replace(y=chips_panel.bottom + GAP))
    return max(width, _COLUMN_WIDTH)


def _chip_text(design: Design, piece: int) -> str:
    """Return a piece's axis, its number of copies if that is not one, or else its volume."""
    details = design.details_of(piece)
    volume = len(design.voxels_of(piece))
    if design.axes:
        return str(design.axes[piece - 1])
    if details.least != details.most:
        return range_text(details) if details.most < 100 else "…"
    if details.most != 1:
        return f"×{details.most}"
    return str(volume) if volume < 1000 else ""


def _verdict(
    ui: Canvas, verdict: LiveVerdict, solutions: SolutionList, commands: Commands, area: Rect
) -> Rect:
    """Add the verdict's panel, with the list of solutions in it if that is open, and return it."""
    tally = verdict.shown.tally
    button = command_button(commands, "solutions", _("Solutions"), "gallery")._replace(lit=solutions.is_open)
    opener = filling_button(button) if solutions.is_open or (tally and tally.solutions) else None

    def contents(tallest_list: float) -> Item:
        under = Column(opener, solutions.contents(tallest_list), gap=8) if opener else None
        if verdict.shown.short_cut and not solutions.is_open:
            with_turns = command_button(commands, "try turns", _("Play with turns"), "spin")
            under = Column(filling_button(with_turns), under, gap=8)
        return verdict.contents(under, is_brief=solutions.is_open)

    spare = area.height - contents(1).height(live_verdict.WIDTH)
    return panel(ui, contents(max(1, spare)), area, across=1)


def _side_column(contents: Item) -> Item:
    return Box(contents, width=_COLUMN_WIDTH, padding=Padding.all_round(4))


def _layer_controls(editor: Editor, commands: Commands) -> Item:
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
    down, up = (
        button_row([command_button(commands, f"copy layer {way}", "", arrow)])
        for way, arrow in (("down", "insert@90"), ("up", "insert@270"))
    )
    copies = Row(down, Space(), Label(_("Copy the layer"), theme.SMALL, theme.MUTED), Space(), up)
    contents = Column(steps, track, None if editor.is_in_place else copies, gap=2)
    return Box(contents, width=live_verdict.WIDTH, padding=Padding.all_round(PADDING))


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
        if (
            tool not in _FOLDED_TOOLS
            or tool is editor.tool
            or (tool is Tool.COLOUR and editor.design.palette)
        ):
            tools.append(button(tool.value, _(label), icon)._replace(lit=tool is editor.tool))
    tools.append(button("boxes", _("Box"), "box")._replace(lit=editor.draws_boxes))
    tools.append(button("layers", _("Layers"), "layers")._replace(lit=editor.shows_layers))

    # Labels go, the least needed first, until the three bars fit.
    for buttons, index in (
        (actions, 0),
        (history, 0),
        (tools, -1),
        (tools, -2),
        (tools, 0),
        (tools, 1),
        (tools, 2),
    ):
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
        case Tool.COLOUR:
            text = _(
                "Colour voxels of the pieces and of the shape. A colour may lie only on itself or on none."
            )
        case Tool.ADD | Tool.REMOVE if editor.draws_boxes:
            text = _("Drag from one corner of the box to the other.")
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
