"""The plans for a woodworker: notched sticks, glued pieces layer by layer, and the wood to saw."""

import math
import string
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from itertools import groupby
from typing import TypeVar

from burrwood.engine.interlock.voxels import Axis, Voxel, bounds, minus, shifted
from burrwood.models.i18n import _, _n
from burrwood.models.printing.booklet import fonts, pictures
from burrwood.models.printing.booklet.interlock import most_open_turn, piece_colour, size_of
from burrwood.models.printing.booklet.pages import INK, MUTED, RULE, WHITE, Booklet, Box, Colour, mixed
from burrwood.models.printing.booklet.pictures import Body, Picture
from burrwood.models.printing.booklet.sticks import draw_stick
from burrwood.models.printing.cutting.blocks import glue_blocks
from burrwood.models.printing.cutting.lids import Lid
from burrwood.models.printing.cutting.notches import Stick, as_stick
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import listed

Block = frozenset[Voxel]
Layer = dict[tuple[int, int], int]  # the index of the block at each x and y
_Item = TypeVar("_Item")

_PLAN_HEIGHT = 260.0  # enough for the first plan of all but the largest pieces
_PICTURE_WIDTH = 150.0
_PICTURE_HEIGHT = 112.0
_SMALL_SQUARE = 10.0
_LARGEST_SQUARE = 14.0
_LAYER_GAP = 12.0
_LAYER_CAPTION = 14.0
_LIST_COLUMNS = 4
_LIST_LINE = 13.0


def draw_plans(booklet: Booklet, shapes: Sequence[Set[Voxel]], lids: Sequence[Lid], sizes: Sizes) -> None:
    """Draw the pieces that are cut from sticks, then those that are glued, and then the cut list."""
    pieces_of: dict[Stick, list[int]] = defaultdict(list)
    glued = []
    for piece, shape in enumerate(shapes, 1):
        if all(lid.piece != piece for lid in lids) and (stick := as_stick(shape)):
            pieces_of[stick].append(piece)
        else:
            glued.append(piece)
    booklet.section(_("Plans for wood"), _introduction(bool(pieces_of), bool(glued), sizes), _PLAN_HEIGHT)
    cut_list = Counter[Voxel]()
    for stick, pieces in pieces_of.items():
        draw_stick(booklet, pieces, stick, sizes)
        booklet.skip(8)
        cut_list[_sides(stick.voxels)] += len(pieces)
    for piece in glued:
        own_lids = [lid.part.voxels for lid in lids if lid.piece == piece]
        opened, *closers = _laid_flat([frozenset(shapes[piece - 1]).difference(*own_lids), *own_lids])
        first = glue_blocks(opened)
        blocks = first + [block for closer in closers for block in glue_blocks(closer)]
        _draw_plan(booklet, piece, opened.union(*closers), blocks, sizes)
        if last := list(map(block_name, range(len(first), len(blocks)))):
            _draw_caution(booklet, last)
        booklet.skip(8)
        cut_list.update(map(_sides, blocks))
    _draw_cut_list(booklet, cut_list, len(shapes) - len(glued), sizes)


def _introduction(has_sticks: bool, has_blocks: bool, sizes: Sizes) -> str:
    sticks = _(
        "A notched piece is cut from one stick. Measure every notch from the left end. Roll the stick away "
        "from you to go from the top face to the front, the bottom and the back. A face shows its own "
        "notches dark, and the others white."
    )
    blocks = _(
        "A glued piece is made of the lettered blocks. Its layers are seen from above, from the bottom one "
        "up, and each square is {voxel}.",
        voxel=sizes.text(sizes.voxel),
    )
    finish = _(
        "Cut to these sizes. Then take {allowance} off every face, so that the pieces slide.",
        allowance=sizes.text(sizes.clearance / 2),
    )
    return " ".join([sticks] * has_sticks + [blocks] * has_blocks + [finish])


def _draw_cut_list(booklet: Booklet, cut_list: Counter[Voxel], sticks: int, sizes: Sizes) -> None:
    blocks = cut_list.total() - sticks
    wood = [_n("{count} stick", "{count} sticks", sticks)] if sticks else []
    wood += [_n("{count} block", "{count} blocks", blocks)] if blocks else []
    booklet.section(
        _("Cut list"),
        _("The whole puzzle takes {wood}.", wood=listed(wood)),
        first_row=min(200, len(cut_list) / _LIST_COLUMNS * _LIST_LINE + _LIST_LINE),
    )
    # Blocks of one cross-section are sawn from one stick, so they are listed together.
    in_order = sorted(cut_list, key=lambda sides: sides[::-1], reverse=True)
    entries = [
        (f"{cut_list[sides]} ×", sizes.text(*(side * sizes.voxel for side in sides))) for sides in in_order
    ]
    _draw_list(booklet, entries)


def block_name(index: int) -> str:
    """Return "a" to "z", and then "aa", "ab" and so on. Capitals are kept for the joints."""
    rounds, letter = divmod(index, len(string.ascii_lowercase))
    return (block_name(rounds - 1) if rounds else "") + string.ascii_lowercase[letter]


def _in_rows(items: Sequence[_Item], length: int) -> list[Sequence[_Item]]:
    return [items[start : start + length] for start in range(0, len(items), length)]


def _sides(voxels: Set[Voxel]) -> Voxel:
    """Return the sides of the box round some voxels, the longest first."""
    low, high = bounds(voxels)
    length, width, thickness = sorted(minus(high, low), reverse=True)
    return length, width, thickness


def _laid_flat(parts: Sequence[Block]) -> list[Block]:
    """Return a piece's parts at the origin, turned for the fewest layers and the fuller end at the bottom."""
    shape = Block().union(*parts)
    low, high = bounds(shape)

    def rank(down: Axis) -> tuple[int, int]:
        dimension = down.dimension
        bottom = high[dimension] - 1 if down.sign > 0 else low[dimension]
        return high[dimension] - low[dimension], -sum(voxel[dimension] == bottom for voxel in shape)

    turn = most_open_turn(shape, min(Axis, key=rank))
    to_origin = minus((0, 0, 0), bounds(pictures.turned(shape, turn))[0])
    return [shifted(pictures.turned(part, turn), to_origin) for part in parts]


def _block_colour(piece: int, index: int) -> Colour:
    """Return one of a few pale shades of the piece's wood, so that neighbouring blocks mostly differ."""
    wood = piece_colour(piece)
    return mixed(pictures.pale(wood), wood, (0.45, 0.0, 0.25)[index % 3])


def _layers(blocks: list[Block]) -> list[tuple[str, Layer]]:
    """Return the layers from the bottom up, each after its caption. A run of equal layers is given once."""
    by_height: dict[int, Layer] = defaultdict(dict)
    for index, block in enumerate(blocks):
        for x, y, z in block:
            by_height[z][x, y] = index
    layers = []
    for owners, heights in groupby(range(max(by_height) + 1), by_height.__getitem__):
        first, *others = (z + 1 for z in heights)
        if others:
            layers.append((_("Layers {first}–{last}", first=first, last=others[-1]), owners))
        else:
            layers.append((_("Layer {layer}", layer=first), owners))
    return layers


def _draw_plan(booklet: Booklet, piece: int, voxels: Block, blocks: list[Block], sizes: Sizes) -> None:
    """Draw a heading, a picture of the blocks with the layers beside it, and the blocks' sizes."""
    columns, rows, _height = bounds(voxels)[1]
    layers = _layers(blocks)
    room = booklet.body.width - _PICTURE_WIDTH  # for the layers, each with a gap before it
    # Squares shrink a little to keep all the layers in one row, and as far as they must to fit one layer.
    square = max(_SMALL_SQUARE, (room / len(layers) - _LAYER_GAP) / columns)
    square = min(square, _LARGEST_SQUARE, (room - _LAYER_GAP) / columns, booklet.body.height / 2 / rows)
    pitch = max(columns * square, *(fonts.SMALL.width(caption) for caption, _owners in layers)) + _LAYER_GAP
    layer_rows = _in_rows(layers, max(1, int((room + 0.01) // pitch)))
    row_height = max(rows * square + _LAYER_CAPTION + 6, _PICTURE_HEIGHT / len(layer_rows))
    list_height = math.ceil(len(blocks) / _LIST_COLUMNS) * _LIST_LINE
    # A plan is kept on one page, unless it is so long that it needs several anyway.
    needed = row_height * len(layer_rows) + list_height
    booklet.subheading(
        _("Piece {piece}", piece=piece),
        size_of(voxels, sizes) + "  ·  " + _n("{count} block", "{count} blocks", len(blocks)),
        first_row=needed if needed < booklet.body.height / 2 else row_height + _PICTURE_HEIGHT,
    )
    top = booklet.body.bottom + booklet.room
    place = Box(booklet.body.left, top - _PICTURE_HEIGHT, _PICTURE_WIDTH, _PICTURE_HEIGHT)
    _draw_blocks(booklet, place.inset(4, 0, 8), piece, blocks)
    for row_layers in layer_rows:
        row = booklet.row(row_height, gap=0)
        for index, (caption, owners) in enumerate(row_layers):
            left = place.right + _LAYER_GAP + index * pitch
            booklet.text(caption, left, row.top - 9, fonts.SMALL, MUTED)
            box = Box(left, row.top - _LAYER_CAPTION - rows * square, columns * square, rows * square)
            _draw_layer(booklet, box, square, piece, owners)
    _draw_list(booklet, [(block_name(index), size_of(block, sizes)) for index, block in enumerate(blocks)])


def _draw_caution(booklet: Booklet, names: list[str]) -> None:
    """Write which blocks close a piece round others."""
    text = _n(
        "Block {blocks} closes this piece round others. Glue it only when “Putting it together” says so.",
        "Blocks {blocks} close this piece round others. Glue them only when “Putting it together” says so.",
        len(names),
        blocks=listed(names),
    )
    font = fonts.SMALL_BOLD
    row = booklet.row(len(font.wrapped(text, booklet.body.width)) * font.line + 4, gap=0)
    booklet.paragraph(text, row.left, row.top - 4, row.width, font)


def _draw_blocks(booklet: Booklet, box: Box, piece: int, blocks: list[Block]) -> None:
    """Draw a piece with the seams between its blocks, and their letters if there is room for them."""
    bodies = [
        Body(block, _block_colour(piece, index), block_name(index)) for index, block in enumerate(blocks)
    ]
    picture = Picture(booklet, box, bodies, most_scale=18)
    if len(blocks) <= len(string.ascii_lowercase):
        picture.label(font=fonts.Font(7, True))


def _draw_layer(booklet: Booklet, box: Box, square: float, piece: int, owners: Layer) -> None:
    """Draw one layer as a grid, with each block that crosses it as a lettered rectangle."""

    def rectangle(left: int, front: int, right: int, back: int) -> list[tuple[float, float]]:
        corners = [(left, front), (right, front), (right, back), (left, back)]
        return [(box.left + x * square, box.bottom + y * square) for x, y in corners]

    columns = round(box.width / square)
    rows = round(box.height / square)
    strips = [rectangle(x, 0, x + 1, rows) for x in range(columns)]
    strips += [rectangle(0, y, columns, y + 1) for y in range(rows)]
    booklet.shapes(strips, WHITE, RULE, 0.3)
    for index in sorted(set(owners.values())):
        cells = [cell for cell, owner in owners.items() if owner == index]
        (left, front), (right, back) = min(cells), max(cells)
        colour = _block_colour(piece, index)
        booklet.shapes(
            (rectangle(x, y, x + 1, y + 1) for x, y in cells), colour, mixed(colour, INK, 0.2), 0.3
        )
        booklet.shapes([rectangle(left, front, right + 1, back + 1)], stroke=INK, width=0.9)
        middle = (
            box.left + ((left + right) // 2 + 0.5) * square,
            box.bottom + ((front + back) // 2 + 0.56) * square,
        )
        booklet.centred(block_name(index), middle, fonts.Font(0.66 * square, True))


def _draw_list(booklet: Booklet, entries: list[tuple[str, str]]) -> None:
    """Write keys and values in columns, reading across."""
    indent = max(fonts.SMALL_BOLD.width(key) for key, _value in entries)
    for line in _in_rows(entries, _LIST_COLUMNS):
        row = booklet.row(_LIST_LINE, gap=0)
        for column, (key, value) in enumerate(line):
            left = row.left + column * row.width / _LIST_COLUMNS + indent
            booklet.text(key, left, row.bottom + 3, fonts.SMALL_BOLD, align=1)
            booklet.text(value, left + 6, row.bottom + 3, fonts.SMALL)
