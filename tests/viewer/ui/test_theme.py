from hypothesis import given
from hypothesis import strategies as st

from burrwood.viewer.ui import theme

TEXTS = st.text("aWiç. ", max_size=120)
WIDTHS = st.floats(30, 400)


@given(TEXTS, WIDTHS)
def test_wrapping_loses_no_letter_and_no_line_is_too_wide(text, width):
    lines = theme.wrapped(text, theme.BODY, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(theme.BODY.width(line) <= width for line in lines)


def test_balanced_lines_leave_no_word_alone():
    text = "one two three four five six seven eight"
    width = theme.BODY.width(text) - 5
    assert theme.wrapped(text, theme.BODY, width)[1] == "eight"
    assert theme.balanced(text, theme.BODY, width) == ("one two three four", "five six seven eight")


@given(TEXTS, WIDTHS)
def test_shortening_keeps_as_much_as_fits(text, width):
    expected = text
    if theme.BODY.width(text) > width:
        while theme.BODY.width(expected + "…") > width:
            expected = expected[:-1]
        expected = expected.rstrip() + "…"
    assert theme.BODY.shortened(text, width) == expected
