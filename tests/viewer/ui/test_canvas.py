from burrwood.viewer.primitives import Rect
from burrwood.viewer.ui.canvas import Canvas, InputState, Scroll


def test_the_last_control_added_is_on_top_and_a_cover_hides_them_all():
    ui = Canvas((800, 600), InputState())
    ui.panel(Rect(0, 0, 100, 100))
    ui.control("button", Rect(10, 10, 20, 20))
    assert ui.control_at(15, 15).name == "button"
    assert ui.control_at(50, 50).name == ""
    assert ui.control_at(150, 50) is None
    ui.cover()
    assert ui.control_at(15, 15) is None


def test_what_is_scrolled_out_of_sight_cannot_be_pressed_until_it_is_revealed():
    scroll = Scroll(height=1000)

    def frame():
        ui = Canvas((800, 600), InputState())
        with ui.scrolling(scroll, Rect(0, 0, 200, 200)) as top:
            ui.control("row", Rect(0, top + 400, 100, 30))
        return ui

    hidden = frame().named("row")
    assert frame().control_at(*hidden.rect.centre) is None
    scroll.reveal(hidden.rect)
    assert frame().control_at(*frame().named("row").rect.centre).name == "row"
    scroll.by(5000)
    assert scroll.offset == 800
