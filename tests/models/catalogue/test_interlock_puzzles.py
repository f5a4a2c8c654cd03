"""The three introductory puzzles keep their promises, proved on sets of voxels without the engine's sweep."""

from functools import cache
from itertools import combinations, pairwise, permutations, product

import pytest

from burrwood.engine import Game
from burrwood.engine.interlock.fixed.rules import FixedAxes, Slide
from burrwood.engine.interlock.voxels import Axis, detached
from burrwood.models.catalogue import INTERLOCKING, load

EXIT = 10
OFFSETS = range(-EXIT, EXIT + 1)
NAMES = {"interlock-3": "Crossroads", "interlock-4": "Strongbox", "interlock-6": "Carpenter's Knot"}
LEVEL = {"interlock-3": 1, "interlock-4": 4, "interlock-6": 5}
PAR = {"interlock-3": 4, "interlock-4": 8, "interlock-6": 12}

every_puzzle = pytest.mark.parametrize("puzzle", INTERLOCKING)


@cache
def pieces_of(puzzle):
    return load(puzzle).rules.pieces


def box_around(voxels):
    return set(product(*(range(min(column), max(column) + 1) for column in zip(*voxels, strict=True))))


def sides(voxels):
    return sorted(max(column) - min(column) + 1 for column in zip(*voxels, strict=True))


def neighbours(voxel):
    return {axis.shift(voxel, 1) for axis in Axis}


def all_voxels(puzzle):
    return set().union(*(piece.voxels for piece in pieces_of(puzzle)))


def outline(puzzle):
    """Return the solid that the puzzle should look like: a cube, or its bars before they were notched."""
    if puzzle == "interlock-4":
        return box_around(all_voxels(puzzle))
    return set().union(*(box_around(piece.voxels) for piece in pieces_of(puzzle)))


def straight_pulls(puzzle):
    """Return each group of piece numbers that can be pulled off the whole puzzle, with the direction."""
    solids = dict(enumerate((piece.voxels for piece in pieces_of(puzzle)), 1))
    pulls = set()
    for axis in Axis:
        paths = {n: {axis.shift(v, d) for v in solid for d in range(EXIT)} for n, solid in solids.items()}
        for size in range(1, len(solids)):
            for group in combinations(solids, size):
                if not any(paths[n] & solids[other] for n in group for other in solids if other not in group):
                    pulls.add((group, str(axis)))
    return pulls


@cache
def collisions(puzzle):
    """Return, by (mover, other, the other's offset), the offsets at which the mover overlaps the other."""
    placed = [{at: piece.at(at) for at in OFFSETS} for piece in pieces_of(puzzle)]
    return {
        (mover, other, there): {
            at for at in OFFSETS if not placed[mover][at].isdisjoint(placed[other][there])
        }
        for mover, other in permutations(range(len(placed)), 2)
        for there in OFFSETS
    }


def successors(puzzle, state):
    """Yield every position one move away."""
    table = collisions(puzzle)
    for mover, here in enumerate(state):
        taken = set().union(*(table[mover, other, at] for other, at in enumerate(state) if other != mover))
        for step in (1, -1):
            at = here + step
            while abs(at) <= EXIT and at not in taken:
                yield (*state[:mover], at, *state[mover + 1 :])
                at += step


def pieces_in(state):
    return len(state) - state.count(EXIT) - state.count(-EXIT)


def assembled(puzzle):
    return (0,) * len(pieces_of(puzzle))


def apart(puzzle):
    return (EXIT,) * len(pieces_of(puzzle))


@cache
def routes(puzzle):
    """Return a shortest route to every position that could lie on a win in `PAR` moves or fewer.

    The search is breadth-first. Each piece still in needs a move of its own, so the bound loses no such win.
    """
    frontier = [assembled(puzzle)]
    found = {frontier[0]: (frontier[0],)}
    for moves_left in reversed(range(PAR[puzzle])):
        previous = frontier
        frontier = []
        for state in previous:
            for after in successors(puzzle, state):
                if after not in found and pieces_in(after) <= moves_left:
                    found[after] = (*found[state], after)
                    frontier.append(after)
    return found


def locked_positions(puzzle):
    """Return the fewest moves to each position that can be reached before any piece is free to leave."""
    queue = [assembled(puzzle)]
    distance = {queue[0]: 0}
    for state in queue:
        if not can_leave(puzzle, state):
            for after in successors(puzzle, state):
                if after not in distance:
                    distance[after] = distance[state] + 1
                    queue.append(after)
    return distance


def can_leave(puzzle, state):
    return any(pieces_in(after) < len(state) for after in successors(puzzle, state))


def slides(route):
    return [
        Slide(piece, to - here)
        for before, after in pairwise(route)
        for piece, (here, to) in enumerate(zip(before, after, strict=True), 1)
        if here != to
    ]


@every_puzzle
def test_name_and_number_of_pieces(puzzle):
    assert load(puzzle).name == NAMES[puzzle]
    assert puzzle == f"interlock-{len(pieces_of(puzzle))}"


@every_puzzle
def test_pieces_are_connected_solids_of_like_size_without_spurs(puzzle):
    solids = [piece.voxels for piece in pieces_of(puzzle)]
    assert max(map(len, solids)) <= 1.5 * min(map(len, solids))
    for solid in solids:
        assert not detached(solid)
        assert all(len(neighbours(voxel) & solid) >= 2 for voxel in solid)


@every_puzzle
def test_pieces_leave_in_different_directions_along_all_three_axes(puzzle):
    axes = [piece.axis for piece in pieces_of(puzzle)]
    assert len(set(axes)) == len(axes)
    assert {axis.dimension for axis in axes} == {0, 1, 2}


@pytest.mark.parametrize(("puzzle", "bar"), [("interlock-3", [3, 3, 8]), ("interlock-6", [2, 2, 8])])
def test_burr_pieces_are_notched_bars(puzzle, bar):
    assert all(sides(piece.voxels) == bar for piece in pieces_of(puzzle))


def test_the_cube_shows_each_wood_in_patches_at_least_two_voxels_wide():
    assert sides(all_voxels("interlock-4")) == [5, 5, 5]
    for piece, dimension, side in product(pieces_of("interlock-4"), range(3), (0, 4)):
        patch = {v[:dimension] + v[dimension + 1 :] for v in piece.voxels if v[dimension] == side}
        squares = [set(product((a, a + 1), (b, b + 1))) for a, b in patch]
        assert patch == set().union(*(square for square in squares if square <= patch))


@every_puzzle
def test_the_outside_is_symmetric_and_shows_no_hole(puzzle):
    shape = outline(puzzle)
    last = sides(shape)[-1] - 1
    assert {(y, z, x) for x, y, z in shape} == shape
    half_turn = {(last - y, last - x, last - z) for x, y, z in shape}
    inversion = {(last - x, last - y, last - z) for x, y, z in shape}
    assert shape in (half_turn, inversion)
    assert all(neighbours(void) <= shape for void in shape - all_voxels(puzzle))


@every_puzzle
def test_pieces_stand_clear_of_each_other_when_all_are_out(puzzle):
    assert max(sides(all_voxels(puzzle))) <= 9
    for first, second in combinations([box_around(piece.at(EXIT)) for piece in pieces_of(puzzle)], 2):
        around = {(x + a, y + b, z + c) for x, y, z in first for a, b, c in product((-1, 0, 1), repeat=3)}
        assert around.isdisjoint(second)


@pytest.mark.parametrize("puzzle", ["interlock-4", "interlock-6"])
def test_holds_together(puzzle):
    assert straight_pulls(puzzle) == set()


def test_only_the_key_comes_off_the_first_puzzle():
    assert pieces_of("interlock-3")[0].axis is Axis.PLUS_X
    assert straight_pulls("interlock-3") == {((1,), "+x"), ((2, 3), "-x")}


def test_the_key_extracts_and_undo_restores_the_start():
    game = Game(load("interlock-3").rules)
    assert game.play("1++").accepted
    assert game.state == (10, 0, 0)
    assert game.play("undo").accepted
    assert game.state == (0, 0, 0)


def test_the_first_puzzle_shows_a_block_after_one_unit_and_an_outright_refusal():
    game = Game(load("interlock-3").rules)
    assert not any(game.play(move).accepted for move in ("2-", "3+", "3-"))
    assert game.play("2++").accepted
    assert game.state == (0, 1, 0)
    assert not game.play("2+").accepted


@every_puzzle
def test_level(puzzle):
    freeing = [moves for state, moves in locked_positions(puzzle).items() if can_leave(puzzle, state)]
    assert min(freeing) + 1 == LEVEL[puzzle]


@every_puzzle
def test_no_piece_can_drift_far_before_the_first_is_free(puzzle):
    assert max(abs(offset) for state in locked_positions(puzzle) for offset in state) <= 4


@every_puzzle
def test_the_opening_offers_a_choice_of_piece(puzzle):
    start = assembled(puzzle)
    assert len({slides([start, after])[0].piece for after in successors(puzzle, start)}) >= 2


@every_puzzle
def test_par(puzzle):
    wins = [route for state, route in routes(puzzle).items() if not pieces_in(state)]
    assert min(map(len, wins)) - 1 == PAR[puzzle]


@every_puzzle
@pytest.mark.parametrize("assembling", [False, True], ids=["disassembly", "assembly"])
def test_the_game_is_won_in_par(puzzle, assembling):
    # An assembly played backward is a disassembly, so assembly cannot beat par either.
    route = routes(puzzle)[apart(puzzle)]
    game = Game(FixedAxes(pieces_of(puzzle), assembling))
    assert not game.rules.overlaps
    for slide in slides(route[::-1] if assembling else route):
        assert not game.won
        assert game.play(str(slide)).accepted
    assert game.won
    assert game.score == PAR[puzzle]
