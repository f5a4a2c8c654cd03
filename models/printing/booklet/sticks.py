"""The plan of a piece that is cut from one stick: its notched faces, and a table of the notches."""

from collections.abc import Sequence

from burrwood.engine.interlock.voxels import Axis, Voxel, bounds
from burrwood.models.i18n import N_, _, _n
from burrwood.models.printing.booklet import fonts, pictures
from burrwood.models.printing.booklet.interlock import piece_colour, size_of
from burrwood.models.printing.booklet.pages import INK, MUTED, RULE, WHITE, Booklet, Box, Colour, mixed
from burrwood.models.printing.booklet.pictures import Body, Picture
from burrwood.models.printing.cutting.notches import FACES, Notch, Stick, voxels_of
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import listed

_FACE_NAMES = dict(
    zip(FACES, (N_("Top face"), N_("Front face"), N_("Bottom face"), N_("Back face")), strict=True)
)
_PICTURE_WIDTH = 150.0
_PICTURE_HEIGHT = 84.0
_NAME_WIDTH = 84.0  # of the column with the names of the faces
_LARGEST_SQUARE = 30.0
_LARGEST_FACE = 44.0  # in height
_SCALE_HEIGHT = 15.0
_FACE_GAP = 7.0
_LINE = 13.0
_COLUMNS = (0.0, 0.1, 0.27, 0.41, 0.55, 0.69, 0.87)  # where each starts, as a share of the table's width


def draw_stick(booklet: Booklet, pieces: Sequence[int], stick: Stick, sizes: Sizes) -> None:
    """Draw the plan that some equal pieces share."""
    sides = bounds(stick.voxels)[1]
    faces = [face for face in FACES if any(notch.face is face for notch in stick.notches)] or [FACES[0]]
    room = booklet.body.width - _PICTURE_WIDTH - _NAME_WIDTH - 12
    square = min(_LARGEST_SQUARE, room / sides[0], _LARGEST_FACE / sides[1])
    heights = [_SCALE_HEIGHT + sides[3 - face.dimension] * square + _FACE_GAP for face in faces]
    drawing_height = max(_PICTURE_HEIGHT, sum(heights))
    count = len(stick.notches)
    notches = _n("{count} notch", "{count} notches", count) if count else _("No notches")
    booklet.subheading(
        _n("Piece {pieces}", "Pieces {pieces}", len(pieces), pieces=listed(list(map(str, pieces)))),
        size_of(stick.voxels, sizes) + "  ·  " + notches,
        first_row=drawing_height + min(count + 1, 12) * _LINE,
    )
    row = booklet.row(drawing_height, gap=0)
    place = Box(row.left, row.top - _PICTURE_HEIGHT, _PICTURE_WIDTH, _PICTURE_HEIGHT)
    Picture(booklet, place.inset(4, 0, 8), [Body(stick.voxels, piece_colour(pieces[0]))], most_scale=18)
    top = row.top
    for face, height in zip(faces, heights, strict=True):
        box = Box(place.right + _NAME_WIDTH, top - height, sides[0] * square, height)
        _draw_face(
            booklet, box.inset(0, _SCALE_HEIGHT, _FACE_GAP), stick, face, piece_colour(pieces[0]), sizes
        )
        top -= height
    if stick.notches:
        _draw_table(booklet, stick.notches, sizes)


def _draw_face(booklet: Booklet, box: Box, stick: Stick, face: Axis, wood: Colour, sizes: Sizes) -> None:
    """Draw one face as it shows when the stick is rolled, with the ends of its notches measured above it."""
    sides = bounds(stick.voxels)[1]
    square = box.width / sides[0]
    across = 3 - face.dimension

    def square_of(voxel: Voxel) -> Box:
        # The bottom and the back have come round upside down.
        row = voxel[across] if face in FACES[:2] else sides[across] - 1 - voxel[across]
        return Box(box.left + voxel[0] * square, box.bottom + row * square, square, square)

    booklet.text(_(_FACE_NAMES[face]), box.left - 10, box.centre[1] - 3, fonts.SMALL, MUTED, align=1)
    booklet.shapes([box.corners], pictures.pale(wood), INK, 0.9)
    outermost = sides[face.dimension] - 1 if face.sign > 0 else 0
    # What the other faces' notches take from this one is left white.
    gone = {v for notch in stick.notches for v in voxels_of(notch) if v[face.dimension] == outermost}
    booklet.shapes((square_of(voxel).corners for voxel in sorted(gone)), WHITE, RULE, 0.3)
    ends = {0, sides[0]}
    for number, notch in enumerate(stick.notches, 1):
        if notch.face is face:
            squares = sorted(map(square_of, voxels_of(notch)))
            first, last = squares[0], squares[-1]
            area = Box(first.left, first.bottom, last.right - first.left, last.top - first.bottom)
            booklet.shapes([area.corners], mixed(INK, WHITE, 0.3 if notch.is_sawn else 0.55), INK, 0.9)
            booklet.centred(str(number), area.centre, fonts.Font(min(9, 0.8 * square), True), WHITE)
            ends |= {notch.low[0], notch.high[0]}
    font = fonts.Font(7.5)
    free_from = 0.0
    for end in sorted(ends):
        x = box.left + end * square
        booklet.lines([[(x, box.top), (x, box.top + 4)]])
        text = sizes.number(end * sizes.voxel)
        if x - font.width(text) / 2 > free_from:  # The table has any figure that there is no room for.
            booklet.text(text, x, box.top + 6, font, align=0.5)
            free_from = x + font.width(text) / 2 + 3


def _draw_table(booklet: Booklet, notches: Sequence[Notch], sizes: Sizes) -> None:
    def write(cells: Sequence[str], font: fonts.Font, colour: Colour) -> None:
        row = booklet.row(_LINE, gap=0)
        for share, cell in zip(_COLUMNS, cells, strict=True):
            booklet.text(cell, row.left + share * row.width, row.bottom + 3, font, colour)

    heads = _("Notch"), _("Face"), _("Starts at"), _("Ends at"), _("Depth"), _("Width"), _("Tool")
    write(heads, fonts.SMALL_BOLD, MUTED)
    for number, notch in enumerate(notches, 1):
        lengths = notch.low[0], notch.high[0], notch.depth, notch.width
        start, end, depth, width = (sizes.text(length * sizes.voxel) for length in lengths)
        rest = (_("Right across"), _("Saw")) if notch.is_sawn else (width, _("Chisel"))
        write((str(number), _(_FACE_NAMES[notch.face]), start, end, depth, *rest), fonts.SMALL, INK)
