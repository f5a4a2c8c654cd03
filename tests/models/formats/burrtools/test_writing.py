"""Writing BurrTools files. They are checked against the rules of the format, and read back."""

import gzip
import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from burrwood.engine.interlock.free.rules import FreeMoves, Shift
from burrwood.engine.interlock.voxels import HOME, along, bounds, minus, shifted
from burrwood.models import Puzzle, PuzzleError, analyse, catalogue, load
from burrwood.models.formats.burrtools import writer
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from support.burrtools import SAMPLE, edited, essence
from support.problems import SOMA_FILE


def exported(folder, puzzle):
    path = folder / "exported.xmpuzzle"
    path.write_bytes(xmpuzzle_bytes(puzzle))
    return path


def xml_of(path):
    return ElementTree.fromstring(gzip.decompress(path.read_bytes()))


def numbers(text):
    assert re.fullmatch(r"-?\d+( -?\d+)*", text)
    return [int(word) for word in text.split()]


def stored_moves(separation, start, game_numbers):
    """Yield the moves of a <separation>, having checked that it begins with its pieces at `start`."""
    pieces = numbers(separation.findtext("pieces"))
    assert int(separation.find("pieces").get("count")) == len(pieces)
    states = [
        dict(
            zip(
                pieces,
                zip(*(numbers(state.findtext(tag)) for tag in ("dx", "dy", "dz")), strict=True),
                strict=True,
            )
        )
        for state in separation.iterfind("state")
    ]
    assert states[0] == start
    for before, after in pairwise(states):
        movers = [piece for piece in pieces if before[piece] != after[piece]]
        (step,) = {minus(after[piece], before[piece]) for piece in movers}
        ((dimension, distance),) = [(dimension, length) for dimension, length in enumerate(step) if length]
        assert (abs(distance) > 10_000) == (after is states[-1])
        yield Shift(tuple(game_numbers[piece] for piece in movers), along(dimension, distance), abs(distance))
    for child in separation.iterfind("separation"):
        side = [piece for piece in pieces if (piece in movers) == (child.get("type") == "removed")]
        yield from stored_moves(child, {piece: states[-2][piece] for piece in side}, game_numbers)


def assert_the_stored_solution_wins(path):
    solution = xml_of(path).find("problems/problem/solutions/solution")
    items = re.findall(r"x|-?\d+ -?\d+ -?\d+ \d+", solution.findtext("assembly"))
    start = {piece: tuple(numbers(item)[:3]) for piece, item in enumerate(items) if item != "x"}
    rules = load(path).rules
    state = rules.start
    for move in stored_moves(
        solution.find("separation"), start, {piece: n for n, piece in enumerate(start, 1)}
    ):
        state, outcome = rules.apply(state, move)
        assert outcome.accepted
    assert rules.won(state)


@pytest.mark.parametrize("name", catalogue.INTERLOCKING)
def test_our_puzzles_are_written_by_the_rules_of_the_format(tmp_path, name):
    ours = load(name)
    path = exported(tmp_path, ours)
    root = xml_of(path)
    assert root.get("version") == "2"
    assert [child.tag for child in root] == ["gridType", "colors", "shapes", "problems", "comment"]
    (problem,) = root.find("problems")
    assert problem.get("state") == "3"
    assert [child.tag for child in problem] == ["shapes", "result", "bitmap", "solutions"]
    assert all(re.fullmatch("[#+_]+", voxel.text) for voxel in root.iter("voxel"))

    to_origin = minus(HOME, bounds(frozenset().union(*ours.rules.shapes))[0])
    assert load(path).rules.shapes == tuple(shifted(shape, to_origin) for shape in ours.rules.shapes)
    assert load(path).name == ours.name
    assert_the_stored_solution_wins(path)


def test_hidden_voxels_are_variable_so_the_knot_has_its_five_solutions(tmp_path):
    assert analyse(exported(tmp_path, load("interlock-6"))).problems[0].solutions == 5


def test_an_imported_problem_is_written_as_it_was_read(tmp_path):
    original = edited(tmp_path, ('<problem state="0"', '<problem name="Row" maxHoles="1"'))
    for number in 1, 2:
        path = exported(tmp_path, load(original, number))
        assert BurrToolsFile(path).read(1) == replace(
            BurrToolsFile(original).read(number), problem=BurrToolsFile(path).read(1).problem
        )
        assert essence(load(path)) == essence(load(original, number))
        written, read = (analyse(*each).problems[0] for each in ((path,), (original, number)))
        assert replace(written, problem=number) == read
    problem = BurrToolsFile(path).read(1).problem
    assert problem.result == {(0, 0, 0): 1, (1, 0, 0): 0, (2, 0, 0): 0, (3, 0, 0): 2}
    assert [(entry.least, entry.most, entry.groups) for entry in problem.entries] == [
        (1, 1, {1: 1}),
        (0, 2, {1: 1}),
    ]
    assert problem.colour_pairs == {(2, 1)}
    assert problem.most_holes == 1


@pytest.mark.parametrize("source", [(SOMA_FILE, 1, 100), (SAMPLE, 1, 1), (SAMPLE, 2, 9)])
def test_the_chosen_solution_is_stored_with_its_moves(tmp_path, source):
    path = exported(tmp_path, load(*source))
    assert load(path).rules.shapes == load(*source).rules.shapes
    assert_the_stored_solution_wins(path)


def test_a_puzzle_whose_pieces_were_replaced_is_not_written_as_its_old_problem(tmp_path):
    changed = replace(load(SAMPLE), rules=FreeMoves([{(0, 0, 0)}, {(1, 0, 0), (2, 0, 0)}]))
    assert load(exported(tmp_path, changed)).rules.shapes == changed.rules.shapes


def test_moves_that_are_too_slow_to_find_are_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "SEPARATION_EFFORT", 1)
    solution = xml_of(exported(tmp_path, load(SAMPLE))).find("problems/problem/solutions/solution")
    assert [child.tag for child in solution] == ["assembly"]


def test_copies_groups_and_texts_survive_writing(tmp_path):
    shapes = [
        {(0, 0, 0), (1, 0, 0)},
        {(0, 1, 0), (0, 1, 1)},
        {(1, 1, 0), (1, 2, 0)},
        {(3, 0, 0)},
        {(3, 0, 1)},
    ]
    bundles = [
        ((frozenset({1, 2, 3}), 2), (frozenset({4}), 1)),
        ((frozenset({1, 2, 3}), 1), (frozenset({5}), 1)),
    ]
    puzzle = Puzzle("id", "interlock", '"A" <&> é', FreeMoves(shapes, bundles), "One ]]> 木\n\nTwo")
    path = exported(tmp_path, puzzle)
    assert essence(load(path)) == essence(puzzle)
    assert b"&#" not in gzip.decompress(path.read_bytes())
    assert [entry.most for entry in BurrToolsFile(path).read(1).problem.entries] == [3, 1, 1]


def test_a_peg_board_cannot_be_written():
    with pytest.raises(PuzzleError, match="only interlocking"):
        xmpuzzle_bytes(load("peg-full"))
