import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.models import PuzzleError
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.generation.orders import LONGEST_CODE, Order


@st.composite
def orders(draw):
    by_level = st.fixed_dictionaries({"level": st.integers(1, 250)})
    by_difficulty = st.fixed_dictionaries({"difficulty": st.integers(0, 4)})
    return Order(
        shape=draw(st.sampled_from(list(SHAPES))),
        pieces=draw(st.integers(3, 8)),
        seed=draw(st.integers(0, 10**6) | st.just(2**64 - 1)),
        rules=draw(st.sampled_from(["fixed", "free"])),
        holes=draw(st.none() | st.integers(0, 126)),
        **draw(by_level | by_difficulty),
    )


@settings(max_examples=100)
@given(orders())
def test_a_code_survives_retyping(order):
    retyped = f" “{order.code.lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')}”\n"
    assert Order.from_code(order.code) == order
    assert Order.from_code(retyped) == order
    assert len(order.code.replace("-", "")) <= LONGEST_CODE


@given(orders())
def test_a_slip_in_any_digit_is_caught(order):
    digits = order.code.replace("-", "")
    for place, digit in enumerate(digits):
        for wrong in "0123456789ABCZ".replace(digit, ""):
            with pytest.raises(PuzzleError):
                Order.from_code(digits[:place] + wrong + digits[place + 1 :])


@pytest.mark.parametrize("code", ["", "1", "hello there", "1" * 5000, "1219-1Fé"])
def test_what_is_no_code(code):
    with pytest.raises(PuzzleError, match="not a puzzle code"):
        Order.from_code(code)


def test_a_later_version_s_code_is_named_as_such():
    with pytest.raises(PuzzleError, match="another version"):
        Order.from_code("4219-1F7")


def test_only_an_order_that_needs_it_takes_the_second_version():
    assert Order("cube5", 4, 1, 5, edition=1).code == "1219-1F4"
    assert Order("cube5", 4, 1, 5, rules="free", edition=1).code.startswith("2")
    assert Order("cube5", 4, 1, 5, holes=3, edition=1).code.startswith("2")
    assert Order("cube5", 4, 1, 5, rules="turning").code.startswith("3")
