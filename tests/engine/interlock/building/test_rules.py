"""The rules of building: turns in the hand, bringing in, and what wins."""

import random
from dataclasses import replace

import pytest

from burrwood.engine import BadMove, Game
from burrwood.engine.interlock.assemblies.problem import PieceEntry, PlacedPiece, Problem
from burrwood.engine.interlock.building.goal import Goal
from burrwood.engine.interlock.building.moves import WORDS, Bring, Rotate
from burrwood.engine.interlock.building.rules import Building, NotInHand, StaysFaceUp
from burrwood.engine.interlock.voxels import Axis, bounds, minus, shifted
from burrwood.models import load, solve
from burrwood.models.kinds.registry import rules_in
from support.plain_building import stray

CORNER = {(0, 0, 0): 0, (1, 0, 0): 0, (0, 1, 0): 0}
CUBE = {(1, 1, 0): 0}
SQUARE = CORNER | CUBE


def building(problem, *known):
    assembly = [PlacedPiece(*piece) for piece in known]
    return Game(Building(problem.rules(assembly), Goal(problem, assembly)))


def square(**options):
    problem = Problem(SQUARE, [PieceEntry({(0, 0, 0): 0, (1, 0, 0): 0}, 2, 2)], **options)
    return building(problem, (0, {(0, 0, 0): 0, (1, 0, 0): 0}), (0, {(0, 1, 0): 0, (1, 1, 0): 0}))


def play(game, moves):
    assert all(game.play(move) for move in moves.split())
    return game


def test_every_orientation_has_a_notation_that_reads_back():
    rules = square().rules
    moves = [*(Rotate((1, 2), turn) for turn in WORDS), Bring((2,), Axis.MINUS_Y, (-3, 0, 12))]
    assert len(WORDS) == 24
    assert [rules.parse(str(move)) for move in moves] == moves
    assert rules.parse(" 2:Z−=(1, 0, 2) ") == Bring((2,), Axis.MINUS_Z, (1, 0, 2))


@pytest.mark.parametrize("text", ["1:h", "1:hw", "3:hx", "1:z-=1,2", "1:z=0,0,0", "1:z-=0,0,99999"])
def test_other_text_is_no_move(text):
    with pytest.raises(BadMove):
        square().play(text)


def test_turns_in_the_hand_cost_nothing():
    assert play(square(), "1:hz 1:hxy").score == 0
    assert play(square(), "1:hz 1:z-=0,0,0 2:hz 2:z-=3,0,0 2:x- 2:x-").score == 3


@pytest.mark.parametrize(
    "moves",
    [
        "1:z-=0,0,0 2:z-=0,1,0",
        "1:hz 2:hz 2:y+=0,0,0 1:z+=1,0,0",
        "1:z-=7,-4,2 2:x-=7,-3,2",
        "1:z-=0,0,0 2:z-=0,0,1",
    ],
)
def test_the_shape_wins_wherever_it_stands_and_however_it_is_turned(moves):
    game = play(square(), moves)
    assert game.won
    assert game.rules.goal.problem.is_built_by(game.rules.built(game.state))


def test_another_shape_does_not_win():
    assert not play(square(), "1:z-=0,0,0 2:z-=1,1,0").won


def test_pieces_that_stay_face_up_turn_only_about_z():
    game = square(may_flip=False)
    assert game.play("1:hx").obstacle == StaysFaceUp((1,))
    assert not play(game, "1:hz 1:hzzz 1:z-=0,0,0 2:z-=0,0,1").won


def test_a_win_keeps_the_colours():
    red_end = {(0, 0, 0): 1, (1, 0, 0): 0}
    result = {(0, 0, 0): 1, (1, 0, 0): 2, (2, 0, 0): 2}
    problem = Problem(result, [PieceEntry(red_end), PieceEntry(CUBE)], colour_pairs=frozenset({(1, 1)}))
    known = (0, red_end), (1, {(2, 0, 0): 0})
    wins = [play(building(problem, *known), f"1:z-=0,0,0 2:z-={x},0,0").won for x in (-1, 2)]
    assert sorted(wins) == [False, True]


def test_optional_cells_may_stay_empty_and_spare_pieces_on_the_table():
    row = dict.fromkeys([(0, 0, 0), (1, 0, 0), (2, 0, 0)], 0)
    problem = Problem(row, [PieceEntry(CUBE, 1, 50)], optional=frozenset({(2, 0, 0)}))
    game = building(problem, (0, {(0, 0, 0): 0}), (0, {(1, 0, 0): 0}))
    assert len(game.rules.shapes) == 3
    assert not play(game, "3:z-=0,0,0").won
    assert play(game, "1:z-=1,0,0").won


def test_only_what_is_clear_of_the_rest_can_be_turned_or_brought():
    game = play(Game(rules_in(load("pack-first-fit"), "build")), "3:z-=1,1,1")
    assert game.play("3:hz").obstacle == game.play("3:z-=2,1,1").obstacle == NotInHand((3,))
    assert {3} in play(game, "3:z+ 3:hz").state.groups[1:]


def test_a_piece_is_brought_only_along_a_free_line():
    chance = random.Random(1)
    game = Game(rules_in(load("pack-soma"), "build"))
    rules = game.rules
    verdicts = set()
    for _ in range(4):
        stray(game, chance, slides=False)
        wood = {voxel for piece in game.state.groups[0] for voxel in rules.voxels(game.state, piece)}
        [piece] = game.state.groups[1]
        voxels = rules.voxels(game.state, piece)
        for _ in range(60):
            axis, corner = chance.choice(list(Axis)), tuple(chance.randint(-2, 3) for _ in range(3))
            there = minus(corner, bounds(voxels)[0])
            is_free = not any(shifted(voxels, axis.shift(there, -step)) & wood for step in range(12))
            assert rules.apply(game.state, Bring((piece,), axis, corner))[1].accepted == is_free
            verdicts.add(is_free)
    assert verdicts == {True, False}


def test_the_start_tells_nothing_of_the_solution():
    first, seventh = (rules_in(load("pack-soma", solution=number), "build") for number in (1, 7))
    assert (first.shapes, first.start) == (seventh.shapes, seventh.start)
    assert not first.start.groups[0]
    puzzle = load("hand-keep")
    turned = [[(y, z, x) for x, y, z in shape] for shape in puzzle.rules.shapes]
    other = replace(puzzle, rules=type(puzzle.rules)(list(map(set, turned))))
    assert rules_in(other, "build").shapes == rules_in(puzzle, "build").shapes


def test_two_parts_are_built_apart_and_joined():
    rules = rules_in(load("hand-half-and-half"), "build")
    moves = solve(rules).details.moves
    assert any(isinstance(move, Bring) and len(move.pieces) > 1 for move in moves)
    assert play(Game(rules), " ".join(map(str, moves))).won
