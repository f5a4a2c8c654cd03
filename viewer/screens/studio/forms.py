"""The dialogs for what a design holds besides its voxels: names, counts, groups, colours and the comment."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import Voxel, bounds, minus
from burrwood.models import PuzzleError
from burrwood.models.formats.palette import colour_text, parse_colour
from burrwood.models.i18n import _
from burrwood.models.studio import typed_values
from burrwood.models.studio.design import TARGET, Design
from burrwood.models.studio.starts import Holder
from burrwood.models.text import plain_lines, plain_text
from burrwood.viewer.screens.screen import Host
from burrwood.viewer.screens.studio.editor import Editor, Tool
from burrwood.viewer.screens.studio.form_dialog import FormDialog, FormRow, filled_field
from burrwood.viewer.screens.studio.tool_options import swatches
from burrwood.viewer.ui.layout import Item, button_row
from burrwood.viewer.ui.text_lines import TextLines
from burrwood.viewer.ui.widgets import Button

_SWATCHES_IN_A_ROW = 13


class _Switch:
    """A button that is on or off."""

    def __init__(self, name: str, label: str, is_on: bool) -> None:
        self._name = name
        self._label = label
        self.is_on = is_on

    def item(self) -> Item:
        """Return the button as it is now."""
        flip = partial(setattr, self, "is_on", not self.is_on)
        return button_row(
            [Button(self._name, self._label, flip, "check" if self.is_on else "new", self.is_on)]
        )


def ask_about_design(host: Host, editor: Editor) -> None:
    """Ask for the design's name and its comment, and the problem's name if there are several."""
    design = editor.design
    name = filled_field("name", design.name, _("The puzzle's name"))
    problem = filled_field("problem name", design.problem_name)
    comment = TextLines("comment", design.comment, limits.COMMENT_LENGTH, host.input_state)
    rows = [
        FormRow(_("Name"), name),
        FormRow(_("Comment"), comment, _("Say who designed it. Enter adds a line.")),
    ]
    if design.earlier or design.later:
        rows.insert(1, FormRow(_("Problem {number}", number=design.problem_number), problem))

    def accept() -> None:
        if len(comment.text.strip()) > limits.COMMENT_LENGTH:
            raise PuzzleError(_("A comment can have up to {limit} characters.", limit=limits.COMMENT_LENGTH))
        named = replace(design, name=plain_text(name.text), problem_name=plain_text(problem.text))
        editor.edit(replace(named, comment=plain_lines(comment.text)))

    host.show(FormDialog(_("Name and comment"), rows, accept), "name")


def ask_about_piece(host: Host, editor: Editor) -> None:
    """Ask for the details of the selected piece, or of the shape to build."""
    design, piece = editor.design, editor.piece
    details = design.details_of(piece)
    voxels = design.voxels_of(piece)
    size = filled_field(
        "size", "", typed_values.size_text(minus(*reversed(bounds(voxels)))) if voxels else ""
    )
    name = filled_field("name", details.name)
    rows = [
        FormRow(_("Size"), size, _("Type a size, such as 6x2x2, to start again from a whole block.")),
        FormRow(_("Name"), name),
    ]
    with_rules = _target_rules(design, rows) if piece == TARGET else _piece_rules(design, piece, rows)

    def accept() -> None:
        changed = with_rules(design.with_details(piece, details._replace(name=plain_text(name.text))))
        if size.text.strip():
            changed = changed.with_block(piece, typed_values.read_size(size.text))
        changed.check()
        editor.edit(changed)
        if size.text.strip():
            editor.reset_box()
            editor.choose_tool(Tool.REMOVE)

    title = _("The shape to build") if piece == TARGET else _("Piece {piece}", piece=piece)
    host.show(FormDialog(title, rows, accept), "size")


def _piece_rules(design: Design, piece: int, rows: list[FormRow]) -> Callable[[Design], Design]:
    """Add the rows that only a loose piece has, and return the function that applies them."""
    if not design.is_loose:
        return lambda changed: changed
    before = design.details_of(piece)
    copies = filled_field("copies", typed_values.range_text(before))
    groups = filled_field("groups", typed_values.groups_text(before))
    distinct = _Switch("distinct", _("Tell it apart from pieces that look the same"), before.is_distinct)
    rows.append(FormRow(_("Copies"), copies, _("A number, or a range such as 0-2 to let the search choose.")))
    rows.append(FormRow(_("Group"), groups, _("Pieces with the same number may stay locked together.")))
    volumes = [len(voxels) for voxels in design.drawn.values()]
    if before.is_distinct or volumes.count(len(design.voxels_of(piece))) > 1:
        rows.append(FormRow("", distinct.item))

    def apply(changed: Design) -> Design:
        least, most = typed_values.read_range(copies.text)
        in_groups = typed_values.read_groups(groups.text, most)
        details = changed.details_of(piece)._replace(
            least=least, most=most, groups=in_groups, is_distinct=distinct.is_on
        )
        return changed.with_details(piece, details)

    return apply


def _target_rules(design: Design, rows: list[FormRow]) -> Callable[[Design], Design]:
    """Do as `_piece_rules` does, for the shape to build."""
    holes = filled_field("holes", "" if design.most_holes is None else str(design.most_holes))
    face_up = _Switch("face up", _("Every piece stays face up."), not design.may_flip)
    if design.most_holes is not None or any(each.least != each.most for each in design.details):
        rows.append(FormRow(_("Most holes"), holes, _("With ranges, this many blue voxels may stay empty.")))
    rows.append(FormRow("", face_up.item))
    return lambda changed: replace(
        changed, most_holes=typed_values.read_cap(holes.text), may_flip=not face_up.is_on
    )


def ask_about_colour(host: Host, editor: Editor) -> None:
    """Ask how the colour in hand looks, and on which colours of the shape it may lie."""
    colour = editor.colour
    design = editor.design.with_palette_of(colour)
    look = filled_field("look", colour_text(design.palette[colour - 1]))
    pairs = set(design.colour_pairs)

    def choices() -> Item:
        def switch(under: int) -> None:
            pairs.symmetric_difference_update({(colour, under)})

        chosen = {under for over, under in pairs if over == colour}
        return swatches("lies on", design.palette, chosen, switch, _SWATCHES_IN_A_ROW)

    def accept() -> None:
        if not (rgb := parse_colour(look.text)):
            raise PuzzleError(_("Type six hexadecimal digits, such as #d63031."))
        palette = (*design.palette[: colour - 1], rgb, *design.palette[colour:])
        editor.edit(replace(design, palette=palette, colour_pairs=frozenset(pairs)))

    meaning = _("A voxel of this colour may lie where the shape has one of the ringed colours, or none.")
    rows = [FormRow(_("Look"), look), FormRow(_("May lie on"), choices, meaning)]
    host.show(FormDialog(_("Colour {number}", number=colour), rows, accept), "look")


def ask_size(host: Host, holder: Holder, then: Callable[[Voxel], object]) -> None:
    """Ask for the outer size of a frame, a cage, a tray or a box."""
    size = filled_field("size", typed_values.size_text(holder.usual_size))
    rows = [FormRow(_("Size"), size, _("Its outer width, depth and height. The walls are one voxel thick."))]

    def accept() -> None:
        then(typed_values.read_size(size.text, holder.least_size))

    host.show(FormDialog(_(holder.title), rows, accept), "size")
