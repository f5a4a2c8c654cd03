"""The notations for jumps, chains and whole solutions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine import BadMove
from burrwood.engine.pegs.moves import Jump, chains_of, parse_move, split_moves
from burrwood.models import load


@pytest.mark.parametrize(
    "text", ["4,2-4,4", "d2-d4", "D2-D4", "42-44", "(4, 2) -> (4, 4)", "4,2−4,4", "(4,2) (4,4)", "d2-4,4"]
)
def test_a_jump_is_read_in_every_notation(text):
    assert parse_move(text) == Jump((4, 2), (4, 4))


@pytest.mark.parametrize("text", ["3,1-5,1-5,3", "c1-e1-e3", "31-51-53", "(3,1) → (5,1) → (5,3)"])
def test_a_chain_is_read_in_every_notation(text):
    chain = parse_move(text)
    assert chain.parts == (Jump((3, 1), (5, 1)), Jump((5, 1), (5, 3)))
    assert str(chain) == "3,1-5,1-5,3"


@pytest.mark.parametrize("text", ["", "4,2", "4,2-4", "4-1", "421-441", "4,2-4,4-", "a-b"])
def test_other_text_is_no_move(text):
    with pytest.raises(BadMove) as error:
        parse_move(text)
    assert error.value.text == text


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("46-44,65-45", ["46-44", "65-45"]),
        ("10,12-10,10,6,3-4,3", ["10,12-10,10", "6,3-4,3"]),
        ("1. D2-D4 2) f3 – d3;\n3.e1-e3-\ne5.", ["D2-D4", "f3–d3", "e1-e3-e5"]),
        ("(4,2)(4,4) (6,3)(4,3)", ["(4,2)(4,4)", "(6,3)(4,3)"]),
        ("d2-d4, undo, d2-d4x 4,2-4", ["d2-d4", "undo", "d2-d4x", "4,2-4"]),
        (" , ", []),
    ],
)
def test_a_list_is_split_into_its_moves(text, items):
    assert split_moves(text) == items


holes = st.tuples(st.integers(1, 9), st.integers(1, 9))


@given(
    st.lists(st.lists(holes, min_size=2, max_size=4), max_size=5),
    st.sampled_from(["{0},{1}", "({0}, {1})", "{0}{1}", "{2}{1}"]),
    st.sampled_from(["-", " - ", "->", " → "]),
    st.sampled_from([",", ", ", " ", "; ", ",\r\n"]),
)
def test_any_mix_of_notations_reads_back(chains, hole_form, dash, separator):
    def written(form, joiner):
        return [joiner.join(form.format(x, y, chr(96 + x)) for x, y in chain) for chain in chains]

    text = separator.join(written(hole_form, dash))
    assert [str(parse_move(move)) for move in split_moves(text)] == written("{0},{1}", "-")


def test_jumps_are_one_chain_while_the_same_peg_jumps():
    jumps = map(parse_move, ["a1-c1", "c1-e1", "e3-c3", "e1-e3"])
    assert [str(chain) for chain in chains_of(jumps)] == ["1,1-3,1-5,1", "5,3-3,3", "5,1-5,3"]


@pytest.mark.parametrize("move", ["4-1", "4 to 1", "4>1", "4 → 1", "1,3-1,1", "a3-a1", (4, 1)])
def test_on_a_triangle_a_bare_number_counts_the_holes(move):
    assert load("peg-triangle").rules.as_move(move) == Jump((1, 3), (1, 1))


def test_the_holes_are_counted_row_by_row_on_any_triangular_board():
    rules = load("peg-hexagon").rules
    assert rules.parse("1-4-5-37") == parse_move("1,1-4,1-1,2-7,7")
    assert rules.with_vacancy(19).with_finish([5]).finish == {(1, 2)}
    assert rules.holes - rules.with_vacancy(19).start == {(4, 4)}


@pytest.mark.parametrize("move", ["16-1", "0-4", "1,3-1", "4-1,1", "a3-1", (4, 16), (-4, 1)])
def test_a_number_off_the_board_or_beside_another_notation_is_no_move(move):
    with pytest.raises(BadMove):
        load("peg-triangle").rules.as_move(move)


@given(
    st.lists(st.lists(st.integers(1, 15), min_size=2, max_size=4), max_size=5),
    st.sampled_from(["-", " - ", "->", " → ", " to ", ">"]),
    st.sampled_from([",", ", ", " ", "; ", ".\n", "\n12. ", " 3) "]),
)
def test_any_list_of_numbered_holes_reads_back(chains, dash, separator):
    places = [f"{column},{row}" for row in range(1, 6) for column in range(1, row + 1)]
    text = separator.join(dash.join(map(str, chain)) for chain in chains)
    moves = map(load("peg-triangle").rules.parse, split_moves(text))
    assert list(map(str, moves)) == ["-".join(places[number - 1] for number in chain) for chain in chains]
