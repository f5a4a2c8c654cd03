from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Canvas, InputState
from burrwood.viewer.ui.tags import add_tags
from burrwood.viewer.ui.widgets import Tag

AREA = Rect(100, 70, 600, 460)
PLACES = st.tuples(st.integers(-500, 1300), st.integers(-500, 1100))


def rects_of(places, keep_clear=()):
    ui = Canvas((800, 600), InputState())
    add_tags(ui, [Tag("Piece 3 blocks", *place, theme.CHOSEN) for place in places], AREA, keep_clear)
    return [paint.rect for paint in ui.paints if paint.colour == theme.CHOSEN]


@given(PLACES, PLACES, PLACES)
def test_tags_stay_in_their_area_and_cover_neither_each_other_nor_a_number(first, second, number):
    number = Rect(*number, 30, 30)
    rects = rects_of([first, second], [number])
    assert len(rects) == 2
    for rect in rects:
        assert AREA.holds(rect.x, rect.y)
        assert AREA.holds(rect.right - 1, rect.bottom - 1)
    assert not any(one.meets(other) for one, other in combinations([*rects, number], 2))


def test_a_tag_stays_at_its_point_unless_that_is_taken():
    assert rects_of([(500, 300)])[0].centre == (500, 300)
    assert rects_of([(500, 300)], [Rect(490, 290, 20, 20)])[0].centre != (500, 300)
