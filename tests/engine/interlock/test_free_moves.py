"""The free-move rules and their solver, against sets of voxels and a search that tries every set."""

import random
from collections import deque
from itertools import combinations

import pytest

from burrwood.engine import BadMove, Game
from burrwood.engine.interlock.free.rules import FreeMoves, NothingStays, NotTogether, Shift
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.voxels import Axis, shifted
from burrwood.engine.search import Budget
from burrwood.models import load
from support.puzzles import scattered_pieces

RING = {(x, y, z) for x in range(3) for y in range(3) for z in range(3)} - {(1, 1, 1)}


def ours(puzzle):
    return FreeMoves(load(puzzle).rules.shapes)


def clouds(chance, sides=(2, 3, 4), most=4):
    pieces = scattered_pieces(chance, chance.choice(sides), chance.randint(2, most))
    return FreeMoves([piece.voxels for piece in pieces])


def plain_room(shapes, positions, movers, group, axis):
    """Units until something is struck, and what is; None if nothing ever is."""
    solids = {piece: shifted(shapes[piece - 1], positions[piece - 1]) for piece in group}
    moving = {voxel for piece in movers for voxel in solids[piece]}
    column = [voxel[axis.dimension] for solid in solids.values() for voxel in solid]
    for distance in range(1, max(column) - min(column) + 1):
        ahead = {axis.shift(voxel, distance) for voxel in moving}
        if struck := {(n, voxel) for n in group - set(movers) for voxel in ahead & solids[n]}:
            return distance - 1, struck
    return None, set()


def slid(positions, movers, axis, distance):
    return tuple(axis.shift(at, distance) if n in movers else at for n, at in enumerate(positions, 1))


def plain_level(rules):
    group, seen = rules.everyone, {rules.whole.positions}
    queue = deque([(rules.whole.positions, 1)])
    while queue:
        positions, moves = queue.popleft()
        for movers in (s for size in range(1, len(group)) for s in combinations(group - {1}, size)):
            for axis in Axis:
                room, _ = plain_room(rules.shapes, positions, movers, group, axis)
                if room is None:
                    return moves
                reached = {slid(positions, movers, axis, distance + 1) for distance in range(room)} - seen
                seen |= reached
                queue += [(each, moves + 1) for each in reached]
    return None


@pytest.mark.parametrize("seed", range(25))
def test_the_sweep_agrees_with_sets_of_voxels(seed):
    chance = random.Random(seed)
    rules = clouds(chance, (3, 5, 9), 6)
    state = rules.start
    for _ in range(60):
        state = rules.start if rules.won(state) else state
        group = chance.choice([group for group in state.groups if len(group) > 1])
        movers = tuple(sorted(chance.sample(sorted(group), chance.randint(1, len(group) - 1))))
        move = Shift(movers, chance.choice(list(Axis)), chance.choice([1, 1, 1, 2, 3, 5, None]))
        room, struck = plain_room(rules.shapes, state.positions, movers, group, move.axis)
        after, outcome = rules.apply(state, rules.parse(str(move)))
        if room is None and after.groups != state.groups:
            assert {frozenset(movers), group - set(movers)} <= set(after.groups) and outcome == (True, None)
        elif room is None or (move.distance or 99) <= room:
            assert after == (slid(state.positions, movers, move.axis, move.distance), state.groups)
            assert outcome == (True, None)
        else:
            gone = 0 if move.distance else room
            assert after == (slid(state.positions, movers, move.axis, gone), state.groups)
            assert outcome.accepted == bool(gone)
            assert {(each.blocker, each.ahead) for each in outcome.obstacle.contacts} == struck
        state = after


def test_a_free_place_behind_a_block_is_refused_and_what_leaves_is_on_its_own():
    game = Game(FreeMoves([{(0, 0, 0)}, {(2, 0, 0)}, {(2, 1, 0)}]))
    assert game.play("1:x+3").obstacle.blockers == (2,)
    assert game.play("1:x++").accepted and game.state.positions[0] == (1, 0, 0)
    assert game.play("1,2,3:y+").obstacle == NothingStays((1, 2, 3))
    assert game.play("2,3:z+").accepted and game.play("2,3:z++").accepted and game.score == 2
    assert game.play("1,2:x-").obstacle == NotTogether((1, 2)) and not game.won
    assert game.play("3:y+500").accepted and game.won


@pytest.mark.parametrize("text", ["1,3:z-2", " 3, 1 : Z−2 ", "1,1,3:z-02"])
def test_moves_are_read_as_people_type_them(text):
    assert str(ours("interlock-4").parse(text)) == "1,3:z-2"


@pytest.mark.parametrize("text", ["1+", ":x+", "1:w+", "1:x", "1:x+0", "5:x+", "0:x+", "1,:x+", "1:x++2"])
def test_other_text_is_no_move(text):
    with pytest.raises(BadMove):
        ours("interlock-4").parse(text)


def test_a_hand_takes_along_what_it_runs_into():
    rules = FreeMoves([{(0, 0, 0)}, {(2, 0, 0)}, {(5, 0, 0)}, {(0, 1, 0)}])
    assert list(map(str, rules.pushes(rules.start, {1}, Axis.PLUS_X))) == ["1:x+", "1,2:x+2", "1,2,3:x++"]
    caged = FreeMoves([RING, {(1, 1, 1)}])
    assert caged.pushes(caged.start, {2}, Axis.PLUS_X) == [] and Game(caged).stuck


def test_a_bundle_may_stay_locked():
    shapes, both = [RING, {(1, 1, 1)}, {(3, 0, 0)}], frozenset({1, 2})
    for bundles, status in ([], "unsolvable"), ([((both, 1),)], "unsolvable"), ([((both, 2),)], "solved"):
        for rules in FreeMoves(shapes, bundles), FreeMoves(shapes, bundles, assembling=True):
            assert FreeSolver(rules).solve(rules.start, Budget()).status == status


def test_levels_match_a_search_of_every_set():
    chance, levels = random.Random(1), set()
    for _ in range(6):
        # Pass voxels about, keeping each change that does not lower the level.
        owners = {voxel: n for n, shape in enumerate(ours("interlock-4").shapes) for voxel in sorted(shape)}
        best = 0
        for _ in range(150):
            tried = owners | {chance.choice(list(owners)): chance.randrange(6)}
            rules = FreeMoves([{voxel for voxel in tried if tried[voxel] == n} for n in range(4)])
            level = FreeSolver(rules).analyse(Budget())["level"]
            if (level or 0) > best or chance.random() < 0.03:
                assert level == plain_level(rules)
                levels.add(level)
            if (level or 0) >= best:
                owners, best = tried, level or 0
    assert {None, 2, 3, 4} <= levels


@pytest.mark.parametrize("assembling", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_fresh_hints_win_from_anywhere_in_the_moves_announced(seed, assembling):
    chance = random.Random(seed)
    blocks = FreeMoves([{(n % 2, n // 2 % 2, n // 4)} for n in range(6)])
    rules = [ours("interlock-3"), ours("interlock-4"), ours("interlock-6"), blocks][seed % 4]
    game = Game(rules.other_way() if assembling else rules)
    for _ in range(chance.randrange(25)):
        if not game.won:
            hinted = FreeSolver(game.rules).hint(game.states, Budget()).move
            assert game.play(chance.choice([hinted, hinted, chance.choice(game.legal_moves)])).accepted
    for left in range(FreeSolver(game.rules).hint(game.states, Budget()).remaining, 0, -1):
        hint = FreeSolver(game.rules).hint(game.states, Budget())
        assert hint.remaining == left and game.play(str(hint.move)).accepted
    assert game.won


def test_an_assembly_in_the_players_own_order_is_not_undone():
    rules = FreeMoves([{(x, 0, 0)} for x in range(4)], assembling=True)
    game = Game(rules)
    assert all(game.play(move).accepted for move in ("1:x+", "2:z-", "2:z-2"))
    moves = FreeSolver(rules).solve(game.state, Budget()).moves
    assert not any(move.distance is None and {1, 2} & set(move.pieces) != {1, 2} for move in moves)
    assert len(moves) <= 6


def test_an_assembly_may_be_finished_on_the_table():
    game = Game(FreeMoves([{(0, 0, 0)}, {(1, 0, 0)}], assembling=True))
    assert all(game.play(move).accepted for move in ("1:x+", "2:x-", "1,2:z++")) and not game.won
    assert game.play("2:x-").accepted and game.won


def test_a_cancelled_search_is_unknown_and_shortest_is_claimed_only_with_proof():
    rules, budget = ours("interlock-6"), Budget()
    budget.cancel()
    assert FreeSolver(rules).solve(rules.start, budget).status == "unknown"
    pair = FreeMoves([{(0, 0, 0)}, {(1, 0, 0)}])
    assert FreeSolver(pair).solve(pair.start, Budget()).optimal
    assert not FreeSolver(pair.other_way()).solve(pair.other_way().start, Budget()).optimal
