import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves, Shift
from burrwood.engine.interlock.voxels import Axis
from burrwood.models.geometry.motion.free import FreeMotion
from burrwood.viewer.kinds.free.ways import FreeWays
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Angles, View

VIEW = View(Angles(32, 30), np.zeros(3), 30, (1280, 800), Rect(0, 0, 1280, 800))
CELLS = list(np.ndindex(3, 3, 3))


def fewest_moves_to_each_place(rules, state):
    """Try every entry of piece 2, and then every slide, one at a time."""
    frontier = [rules.apply(state, Shift((2,), axis, 1))[0] for axis in Axis]
    fewest = {each.positions[1]: 1 for each in frontier}
    for here in frontier:
        for axis in Axis:
            after = here
            while (step := rules.apply(after, Shift((2,), axis, 1)))[1] and max(
                map(abs, step[0].positions[1])
            ) < 5:
                after = step[0]
                if after.positions[1] not in fewest:
                    fewest[after.positions[1]] = fewest[here.positions[1]] + 1
                    frontier.append(after)
    return fewest


@settings(max_examples=5)
@given(st.lists(st.sampled_from([0, 0, 1, 1, 2]), min_size=27, max_size=27))
def test_the_seat_is_reached_by_the_fewest_moves_and_is_short_of_home_only_where_wood_stops_it(owners):
    shapes = [{cell for cell, owner in zip(CELLS, owners, strict=True) if owner == each} for each in (1, 2)]
    assume(all(shapes))
    rules = FreeMoves(shapes, assembling=True)
    game = Game(rules)
    game.play("1:x+")
    fewest = fewest_moves_to_each_place(rules, game.state)
    seat = FreeWays(rules, FreeMotion(rules)).entrance(game.state, frozenset({2}), VIEW).seat
    assert all(map(game.play, seat.moves))
    place = game.state.positions[1]
    assert place == tuple(seat.corners[-1])
    if seat.obstacle:
        assert not game.play(Shift((2,), seat.obstacle.axis, 1))
    else:
        assert np.linalg.norm(place) == np.linalg.norm(list(fewest), axis=1).min()
    assert len(seat.moves) == fewest[place]
