from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Canvas, InputState
from burrwood.viewer.ui.tags import TagLayer
from burrwood.viewer.ui.widgets import Button, Tag

AREA = Rect(100, 70, 600, 460)
PLACES = st.tuples(st.integers(-500, 1300), st.integers(-500, 1100))


def buttons_for(way):
    return [Button(f"step {way}", "", print, "plus"), Button(f"extract {way}", "Extract", print)]


def frame(layer, minus, plus, keep_clear=(), hover=None):
    ends = {-1: minus, 1: plus}
    tags = [Tag("+", *place, theme.CHOSEN, Hit(0, 0, np.zeros(3), way)) for way, place in ends.items()]
    ui = Canvas((800, 600), InputState(hover))
    layer.build(ui, tags, AREA, keep_clear, buttons_for)
    return ui


@given(PLACES, PLACES, PLACES)
def test_the_buttons_stay_in_reach_and_cover_neither_each_other_nor_a_number(minus, plus, number):
    number = Rect(*number, 30, 30)
    rects = [control.rect for control in frame(TagLayer(), minus, plus, [number]).controls]
    assert len(rects) == 4
    for rect in rects:
        assert AREA.holds(rect.x, rect.y)
        assert AREA.holds(rect.right - 1, rect.bottom - 1)
    assert not any(first.meets(second) for first, second in combinations([*rects, number], 2))


def test_buttons_step_aside_from_a_number_at_the_end_of_the_arrow():
    number = Rect(490, 290, 20, 20)
    assert frame(TagLayer(), (300, 300), (500, 300)).named("step 1").rect.meets(number)
    assert not frame(TagLayer(), (300, 300), (500, 300), [number]).named("step 1").rect.meets(number)


def test_at_the_edge_the_knob_stays_on_the_arrow_and_the_bar_turns_inward():
    ui = frame(TagLayer(), (300, 300), (680, 300))
    assert ui.named("step 1").rect.centre == (680, 300)
    assert ui.named("extract 1").rect.right < 680


def test_buttons_hold_still_under_the_pointer_and_follow_the_arrow_when_it_leaves():
    layer = TagLayer()
    frame(layer, (300, 300), (500, 300))
    held = frame(layer, (330, 300), (530, 300), hover="step 1")
    assert held.named("step 1").rect.centre == (500, 300)
    assert held.named("step -1").rect.centre == (330, 300)
    assert frame(layer, (330, 300), (530, 300)).named("step 1").rect.centre == (530, 300)
