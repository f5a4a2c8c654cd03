from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui.canvas import Canvas, InputState, Scroll
from burrwood.viewer.ui.layout import Box, Column, Drawn, LongList, Padding, Row, Scrolling, Text


def part(name, **size):
    return Drawn(lambda ui, rect: ui.control(name, rect), **size)


def laid_out(item, width, height):
    ui = Canvas((800, 600), InputState())
    item.build(ui, Rect(0, 0, width, height))
    return {control.name: control.rect for control in ui.controls}


def test_a_row_shares_the_width_that_is_left_and_a_column_the_height():
    row = Row(part("a", width=20), None, part("b"), part("c", stretches=True), gap=5)
    column = Column(row, Box(part("d", height=10), padding=Padding(left=3, bottom=2)), gap=4)
    assert column.height(100) == 16
    assert laid_out(column, 100, 50) == {
        "a": (0, 0, 20, 34),
        "b": (25, 0, 35, 34),
        "c": (65, 0, 35, 34),
        "d": (3, 38, 97, 10),
    }


def test_the_gaps_close_up_where_nothing_else_can_give():
    column = Column(part("a", height=10), part("b", height=10), gap=20)
    assert laid_out(column, 100, 25)["b"].bottom == 25


def test_what_follows_a_paragraph_makes_way_for_its_lines():
    column = Column(Text("word " * 20), part("after"))
    assert laid_out(column, 100, 600)["after"].y > 4 * laid_out(column, 700, 600)["after"].y


def test_a_long_list_builds_only_the_rows_near_the_window():
    rows = LongList(10**6, 10, lambda index, ui, rect: ui.control(f"row {index}", rect))
    placed = laid_out(Scrolling(Scroll(offset=5000), rows), 100, 30)
    assert list(placed) == [*(f"row {index}" for index in range(499, 505)), "scroll 1"]
    assert placed["row 500"].y == 0
