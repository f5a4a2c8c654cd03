"""Slow but obvious answers about peg solitaire, and strategies that draw small games."""

import math
from functools import cache

from hypothesis import strategies as st

from burrwood.engine import Game
from burrwood.engine.pegs.grid import SQUARE, TRIANGLE
from burrwood.engine.pegs.rules import PegSolitaire


def drawn(board, grid=SQUARE):
    """Return the game whose rows are joined by slashes in `board`."""
    return PegSolitaire.from_rows(board.split("/"), grid)


def rectangle(columns, rows):
    return [(x, y) for x in range(1, columns + 1) for y in range(1, rows + 1)]


def triangle(side, vacancy):
    holes = [(x, y) for x, y in rectangle(side, side) if x <= y]
    return PegSolitaire(holes, holes, TRIANGLE).with_vacancy(vacancy)


def no_table():
    raise AssertionError("the table is not needed here")


def played(rules, moves):
    """Return the game after `moves`, which must all be accepted."""
    game = Game(rules)
    for move in moves:
        assert game.play(move).accepted, move
    return game


def play_at_random(rules, jumps, rng):
    game = Game(rules)
    while game.played < jumps and game.legal_moves:
        game.play(rng.choice(game.legal_moves))
    return game


def solution_counter(rules):
    """Return a function that counts the wins from a position, by recursion over the rules."""

    @cache
    def solutions(state):
        if rules.won(state):
            return 1
        return sum(solutions(rules.apply(state, jump)[0]) for jump in rules.legal_moves(state))

    return solutions


def chain_counter(rules):
    """Return a function for the fewest new chains that win, given the peg that may go on for free."""

    @cache
    def fewest(state, in_hand=None):
        if rules.won(state):
            return 0
        return min(
            (
                (jump.source != in_hand) + fewest(rules.apply(state, jump)[0], jump.target)
                for jump in rules.legal_moves(state)
            ),
            default=math.inf,
        )

    return fewest


def random_rules(rng, holes=None, grid=None):
    """Return a game of up to ten pegs, on either grid, with any kind of goal.

    Half of the starts are scattered, and mostly lost. The others are played backward from a win.
    """
    grid = grid or rng.choice([SQUARE, TRIANGLE])
    if holes is None:
        places = rectangle(rng.randint(1, 6), rng.randint(3, 5))
        density = rng.choice([0.9, 1])
        holes = [hole for hole in places if rng.random() < density] or [(1, 1)]
    win = set(rng.sample(holes, min(len(holes), rng.choice([1, 1, 1, 2, 3]))))
    finish = None if len(win) == 1 and rng.random() < 0.6 else win
    count = rng.randint(1, min(len(holes), 10 if grid == SQUARE else 8))
    if rng.random() < 0.5:
        return PegSolitaire(holes, rng.sample(holes, count), grid, finish)
    backward = play_at_random(PegSolitaire(holes, set(holes) - win, grid), count, rng)
    return PegSolitaire(holes, set(holes) - backward.state, grid, finish)


@st.composite
def small_games(draw, holes=None, grid=None):
    """Draw a small game in which a few random jumps have been played."""
    rng = draw(st.randoms(use_true_random=True))
    return play_at_random(random_rules(rng, holes, grid), draw(st.integers(0, 4)), rng)
