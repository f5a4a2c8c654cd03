"""The pages for an interlocking puzzle: its cover, its pieces, their joints and its assembly."""

import math
import statistics
from collections.abc import Iterator, Sequence, Set
from itertools import chain, count

import numpy as np

from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, minus, shifted
from burrwood.models.geometry.axles import arc_round, axle
from burrwood.models.geometry.species import wood_of
from burrwood.models.i18n import N_, _, _n
from burrwood.models.printing.booklet import fonts, pictures
from burrwood.models.printing.booklet.pages import (
    ACCENT,
    INK,
    MUTED,
    WHITE,
    Booklet,
    Box,
    Colour,
    colour_of,
    mixed,
)
from burrwood.models.printing.booklet.pictures import VIEW, Body, Picture
from burrwood.models.printing.building import Closing, Slide, Step, Twist, step_that_resumes
from burrwood.models.printing.cutting.plan import Joint
from burrwood.models.printing.engraving import mark_number
from burrwood.models.printing.joints import section_of
from burrwood.models.printing.kit import MarkedCut
from burrwood.models.printing.orientation import QUARTER_TURN, TURNS
from burrwood.models.printing.parts import Array
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import listed

Shapes = Sequence[Set[Voxel]]

_COLUMNS = 3
_MOST_LABELS = 8  # with more pieces than this in a picture, only those that move are numbered
_MOST_MARKS = 3  # on the label of a part
_LID_LIFT = 2  # voxels
_CAPTION = 36.0  # the height at the foot of a cell that is kept for its words
_DIRECTIONS = {
    Axis.PLUS_X: N_("to the right"),
    Axis.MINUS_X: N_("to the left"),
    Axis.PLUS_Y: N_("away from you"),
    Axis.MINUS_Y: N_("toward you"),
    Axis.PLUS_Z: N_("upward"),
    Axis.MINUS_Z: N_("downward"),
}


def piece_colour(piece: int) -> Colour:
    """Return the colour of a piece's wood, a little paler so that black lines show on it."""
    return mixed(colour_of(wood_of(piece).early), WHITE, 0.14)


def size_of(voxels: Set[Voxel], sizes: Sizes) -> str:
    """Return the sides of the box round some voxels, the longest first."""
    low, high = bounds(voxels)
    return sizes.text(*(side * sizes.voxel for side in sorted(minus(high, low), reverse=True)))


def draw_cover(booklet: Booklet, shapes: Shapes, sizes: Sizes, hand_level: int | None, moves: int) -> None:
    """Draw the assembled puzzle, over its main figures. `moves` is 0 if no assembly is known."""
    facts = [
        (_("Pieces"), str(len(shapes))),
        (_("Level in the hand"), str(hand_level or "–")),
        (_("Moves to assemble"), str(moves or "–")),
        (_("Finished size"), size_of(set[Voxel]().union(*shapes), sizes)),
    ]
    remark = _(
        "The level is the fewest slides and exact quarter turns that part the puzzle. "
        "A loose fit may allow a shorter way."
    )
    Picture(booklet, booklet.cover(_("Instructions and plans"), facts, remark), _assembled(shapes))


def draw_plain_cover(booklet: Booklet, shapes: Shapes, sizes: Sizes) -> None:
    """Draw the empty tray or box, or else the shape to build in one colour, which gives nothing away."""
    whole = set[Voxel]().union(*shapes)
    largest = max(shapes, key=len)
    is_container = bounds(largest) == bounds(whole) and 2 * len(largest) > len(whole)
    facts = [(_("Pieces"), str(len(shapes) - is_container)), (_("Finished size"), size_of(whole, sizes))]
    task = _("Fit all the pieces into this.") if is_container else _("Build this shape from all the pieces.")
    remark = task + " " + _("A solution is on the last page, so stop before it if you want to find your own.")
    body = Body(largest if is_container else whole, piece_colour(1))
    Picture(booklet, booklet.cover(_("Instructions and plans"), facts, remark), [body])


def draw_pieces(booklet: Booklet, shapes: Shapes, cuts: Sequence[MarkedCut], sizes: Sizes) -> None:
    """Draw each piece, all at one scale, from a side that shows much of its shape."""
    booklet.section(
        _("The pieces"), _("Each small cube is one voxel, {size} on a side.", size=sizes.text(sizes.voxel))
    )
    turns = [most_open_turn(shape, each.cut.parts[0].down) for shape, each in zip(shapes, cuts, strict=True)]
    posed = list(map(pictures.turned, shapes, turns))
    height = booklet.cell_height(3.4 if len(shapes) <= 9 else 4)
    cells = booklet.cells(_COLUMNS, height)
    scale = None
    for piece, (voxels, (cut, _marks, needs_supports)) in enumerate(zip(posed, cuts, strict=True), 1):
        cell = next(cells)
        place = _picture_place(cell)
        scale = scale or min(pictures.scale_to_fit(each, place.width, place.height) for each in posed)
        Picture(booklet, place, [Body(voxels, piece_colour(piece))], scale)
        printing = _n("Prints in {count} part", "Prints in {count} parts", len(cut.parts))
        booklet.text(_("Piece {piece}", piece=piece), cell.left + 10, cell.bottom + 22, fonts.LABEL)
        booklet.text(size_of(voxels, sizes), cell.right - 10, cell.bottom + 22, fonts.SMALL, MUTED, align=1)
        booklet.text(
            _("Needs supports") if needs_supports else printing,
            cell.left + 10,
            cell.bottom + 10,
            fonts.SMALL,
            MUTED,
        )


def draw_joints(booklet: Booklet, cuts: Sequence[MarkedCut]) -> None:
    """Draw each push that joins the parts of a piece, turned so that the push is downward."""
    joints = [
        (piece, each, joint, mark)
        for piece, each in enumerate(cuts, 1)
        for joint, mark in zip(each.cut.joints, each.marks, strict=True)
    ]
    if not joints:
        return
    introduction = _(
        "A kit with joints has these pieces in parts, so that they print without supports. Each joint has "
        "its own mark, sunk beside the plug and the socket, and a part is named by the marks on it. Push the "
        "dark part straight on. Keep to this order. Try each joint dry, and then glue it."
    )
    if later := sorted((mark for _piece, _each, joint, mark in joints if joint.around), key=mark_number):
        introduction += " " + _n(
            "Leave joint {marks} open. It locks pieces in, and is glued under “Putting it together”.",
            "Leave joints {marks} open. They lock pieces in, and are glued under “Putting it together”.",
            len(later),
            marks=listed(later),
        )
    height = booklet.cell_height(3.6)
    booklet.section(_("Joining the printed parts"), introduction, first_row=height)
    cells = booklet.cells(_COLUMNS, height)
    for piece, each, joint, mark in joints:
        if joint.around:
            continue
        cell = next(cells)
        _draw_joint(booklet, cell.inset(12, 26, _CAPTION + 2), piece, each, joint, mark)
        booklet.text(mark, cell.left + 10, cell.top - 22, fonts.Font(16, True), ACCENT)
        booklet.text(_("Piece {piece}", piece=piece), cell.right - 10, cell.top - 20, fonts.LABEL, align=1)
        plug, socket = (_part_name(each, part, mark, 2 * _MOST_MARKS) for part in (joint.plug, joint.socket))
        booklet.text(_("Plug on part {marks}", marks=plug), cell.left + 10, cell.bottom + 22, fonts.SMALL)
        booklet.text(_("Socket in part {marks}", marks=socket), cell.left + 10, cell.bottom + 10, fonts.SMALL)


def draw_assembly(booklet: Booklet, shapes: Shapes, cuts: Sequence[MarkedCut], steps: Sequence[Step]) -> None:
    """Draw the position before each move, with the moving pieces dark, and then the finished puzzle."""
    height = booklet.cell_height(3 if len(steps) < 18 else 4)
    columns = _COLUMNS
    if booklet.hides_solution:  # It gets a page of its own, and keeps to that if it can.
        columns += len(steps) >= 12
        height = booklet.cell_height(min(5, max(3, len(steps) // columns + 1)) + 0.1)
    booklet.section(
        _("Putting it together"),
        _(
            "Each picture shows the position before its move, always from the same side. The dark pieces "
            "move, and show as a shadow where others hide them. Distances are in voxels. To take the "
            "puzzle apart, go through the steps backward."
        ),
        first_row=math.inf if booklet.hides_solution else height,
    )
    cells = booklet.cells(columns, height)
    scenes = list(_scenes(shapes, cuts, steps))
    scale = None
    for number, (step, bodies) in enumerate(zip(steps, scenes, strict=True), 1):
        cell = next(cells)
        resumed = step_that_resumes(steps, number)
        place = _picture_place(cell).inset(0, 12 if resumed else 0, 0)
        # Most pictures share one scale. Those in which a piece starts far out are smaller.
        scale = scale or statistics.median(
            pictures.scale_to_fit({v for body in scene for v in body.voxels}, place.width, place.height)
            for scene in scenes
        )
        picture = Picture(booklet, place, bodies, scale)
        picture.show_hidden()
        room = cell.inset(3, 24, _CAPTION - 3)
        if isinstance(step, Twist):
            _draw_turn(booklet, picture, step.turn, [body for body in bodies if body.is_moving])
            picture.label_move(None, room)
        else:
            picture.label_move(step.way if isinstance(step, Slide) else step.lid.push, room)
        if resumed:
            aside = _("Then set aside until step {number}.", number=resumed)
            booklet.text(aside, cell.right - 8, cell.top - 18, fonts.Font(8, True), ACCENT, align=1)
        booklet.text(str(number), cell.left + 10, cell.top - 22, fonts.Font(16, True), ACCENT)
        booklet.paragraph(
            _instruction(step, cuts), cell.left + 10, cell.bottom + _CAPTION - 4, cell.width - 20, fonts.SMALL
        )
    # Where the cover shows the end too, it does not get a row of its own.
    if len(steps) % columns == 0 and not booklet.hides_solution:
        return
    cell = next(cells)
    Picture(booklet, _picture_place(cell), _assembled(shapes))
    booklet.paragraph(
        _("Finished."), cell.left + 10, cell.bottom + _CAPTION - 4, cell.width, fonts.SMALL_BOLD
    )


def most_open_turn(voxels: Set[Voxel], down: Axis) -> Array:
    """Return the rotation that lays a piece across the page on its side `down`, with most cubes in sight."""

    def cubes_seen(pose: frozenset[Voxel]) -> int:
        # The corner nearest the eye shows if any of the cube does, or nearly so.
        corners = pictures.sample(np.array(sorted(pose))) + np.array([0.97, 0.03, 0.97])
        return int(VIEW.are_seen(corners, pose).sum())

    def lies_across(pose: frozenset[Voxel]) -> bool:
        low, high = bounds(pose)
        return high[0] - low[0] >= high[1] - low[1]

    poses = {pictures.turned(voxels, turn): turn for turn in _turns_with(down)}
    return poses[max(filter(lies_across, poses), key=cubes_seen)]


def _turns_with(down: Axis) -> list[Array]:
    """Return the four rotations that put the side `down` at the bottom."""
    return [np.linalg.matrix_power(QUARTER_TURN, quarters) @ TURNS[down] for quarters in range(4)]


def _picture_place(cell: Box) -> Box:
    return cell.inset(12, 12, _CAPTION + 2)


def _assembled(shapes: Shapes) -> list[Body]:
    return [Body(shape, piece_colour(piece)) for piece, shape in enumerate(shapes, 1)]


def _shaded(voxels: Set[Voxel], piece: int, label: str, is_moving: bool) -> Body:
    shade = pictures.dark if is_moving else pictures.pale
    return Body(voxels, shade(piece_colour(piece)), label, is_moving)


def _part_name(cut: MarkedCut, part: int, current: str, most: int) -> str:
    """Return the marks on a part. If there are over `most`, it is named by the `current` one alone."""
    marks = cut.marks_on(part)
    return "·".join(marks) if len(marks) <= most else f"{current}…"


def _scenes(shapes: Shapes, cuts: Sequence[MarkedCut], steps: Sequence[Step]) -> Iterator[list[Body]]:
    """Yield the bodies of each step. A piece lacks its lid until that is glued on."""
    loose = [step.lid for step in steps if isinstance(step, Closing)]
    for step in steps:
        bodies = []
        moving = (
            step.turn.pieces if isinstance(step, Twist) else step.moving if isinstance(step, Slide) else ()
        )
        for piece, placement in step.placements.items():
            is_moving = piece in moving
            label = str(piece) if is_moving or len(step.placements) <= _MOST_LABELS else ""
            lids = [lid.part.voxels for lid in loose if lid.piece == piece]
            voxels = frozenset(shapes[piece - 1]).difference(*lids)
            bodies.append(_shaded(placement.voxels(voxels), piece, label, is_moving))
        if isinstance(step, Closing):
            lid = loose.pop(0)
            position = step.placements[lid.piece].position
            lifted = shifted(lid.part.voxels, lid.push.shift(position, -_LID_LIFT))
            bodies.append(_shaded(lifted, lid.piece, cuts[lid.piece - 1].mark_of(lid), is_moving=True))
        yield bodies


def _draw_turn(booklet: Booklet, picture: Picture, turn: Turn, moving: Sequence[Body]) -> None:
    """Draw the line that some bodies turn about, and an arrow that curves round its nearer end."""
    low, high = bounds(voxel for body in moving for voxel in body.voxels)
    dimension = turn.axis.dimension
    ends = axle(turn, low[dimension] - 1, high[dimension] + 1)
    booklet.lines(picture.on_page(ends)[None], ACCENT, 1.6)
    end = ends[0 if dimension == 1 else 1]  # The eye is on the side of +x, -y and +z.
    curve = picture.on_page(arc_round(end, turn.axis, 1.0))
    for colour, width in (WHITE, 4), (INK, 2):
        booklet.lines(np.stack([curve[:-5], curve[1:-4]], axis=1), colour, width)
    booklet.arrow(curve[-5].tolist(), curve[-1].tolist(), width=2)


def _instruction(step: Step, cuts: Sequence[MarkedCut]) -> str:
    if isinstance(step, Twist):
        return _n(
            "Turn piece {pieces} a quarter about the line, as the arrow shows.",
            "Turn pieces {pieces} a quarter about the line, as the arrow shows.",
            len(step.turn.pieces),
            pieces=listed(list(map(str, step.turn.pieces))),
        )
    if isinstance(step, Closing):
        return _(
            "Close piece {piece}: push part {mark} {direction}, and glue it.",
            piece=step.lid.piece,
            mark=cuts[step.lid.piece - 1].mark_of(step.lid),
            direction=_(_DIRECTIONS[step.lid.push]),
        )
    values = {
        "pieces": listed(list(map(str, step.moving))),
        "direction": _(_DIRECTIONS[step.way]),
        "distance": step.distance,
    }
    if len(step.moving) > 5:  # The picture names them, and the caption has only two lines.
        return _("Slide the dark pieces {direction} by {distance}.", **values)
    if step.is_arrival:
        return _n(
            "Line up piece {pieces}, and slide it {direction} by {distance}.",
            "Line up pieces {pieces}, and slide them {direction} by {distance}.",
            len(step.moving),
            **values,
        )
    return _n(
        "Slide piece {pieces} {direction} by {distance}.",
        "Slide pieces {pieces} {direction} by {distance}.",
        len(step.moving),
        **values,
    )


def _draw_joint(booklet: Booklet, box: Box, piece: int, marked: MarkedCut, joint: Joint, mark: str) -> None:
    """Draw the moving parts lifted off the others, and the joint on the face where they will land."""
    cut = marked.cut
    section = section_of(cut, joint) - 0.5  # about the middle of voxel (0, 0, 0), as `turned` rotates

    def parts_turned(indices: Sequence[int], turn: Array) -> list[frozenset[Voxel]]:
        return [pictures.turned(cut.parts[index].voxels, turn) for index in indices]

    def corners_seen(turn: Array) -> int:
        still = frozenset[Voxel]().union(*parts_turned(joint.still, turn))
        return int(VIEW.are_seen(section @ turn.T + 0.5, still).sum())

    turn = max(_turns_with(joint.push), key=corners_seen)
    outline = section @ turn.T + 0.5
    still = parts_turned(joint.still, turn)
    moving = parts_turned(joint.moving, turn)

    def is_clear(lift: int) -> bool:
        raised = shifted(frozenset[Voxel]().union(*moving), (0, 0, lift))
        tops = pictures.sample(np.array(sorted(chain(*still)))) + np.array([0.5, 0.5, 1])
        return bool(VIEW.are_seen(outline, raised).all() and VIEW.are_seen(tops, raised).mean() > 0.9)

    lift = next(filter(is_clear, count(2)))
    names = {part: _part_name(marked, part, mark, _MOST_MARKS) for part in (joint.plug, joint.socket)}
    bodies = [
        _shaded(shifted(voxels, (0, 0, lift * is_moving)), piece, names.get(index, ""), is_moving)
        for indices, parts, is_moving in ((joint.still, still, False), (joint.moving, moving, True))
        for index, voxels in zip(indices, parts, strict=True)
    ]
    picture = Picture(booklet, box, bodies, most_scale=20)
    landing = picture.on_page(outline)
    booklet.shapes(
        [landing.tolist()], fill=INK if joint.socket in joint.still else WHITE, stroke=INK, width=0.8
    )
    picture.label(avoid=landing.mean(axis=0))
    tail, tip = picture.on_page(outline.mean(axis=0) + np.array([(0, 0, lift - 0.2), (0, 0, 0.35)]))
    booklet.arrow(tail.tolist(), tip.tolist(), width=2)
