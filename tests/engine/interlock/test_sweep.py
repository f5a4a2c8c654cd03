"""The sweep of turned pieces, against plain sets of voxels."""

import random
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from burrwood.engine.interlock.orientations import ROTATIONS, Placement
from burrwood.engine.interlock.sweep import FOR_EVER, Sweep
from burrwood.engine.interlock.voxels import HOME, along, minus
from support.plain_free_moves import plain_room


@given(st.integers())
def test_the_room_between_turned_pieces_agrees_with_sets_of_voxels(seed):
    rng = random.Random(seed)
    # The pieces are tall, so laying one down makes the sweep lay its bitboards out again.
    cells = list(product(range(2), range(3), range(6)))
    shapes = [set(rng.sample(cells, rng.randint(1, 12))) for _ in range(2)]
    sweep = Sweep(shapes)
    for attempt in range(30):
        pieces = rng.choices((0, 1), k=2)
        here, there = (
            Placement(tuple(rng.choices(range(-2, 3), k=3)), rng.randrange(ROTATIONS) if attempt > 5 else 0)
            for _ in pieces
        )
        solids = here.voxels(shapes[pieces[0]]), there.voxels(shapes[pieces[1]])
        if solids[0] & solids[1]:
            continue
        forms = sweep.form(pieces[0], here.orientation), sweep.form(pieces[1], there.orientation)
        for dimension in range(3):
            plain = [plain_room(solids, [HOME] * 2, {1}, {1, 2}, along(dimension, way))[0] for way in (1, -1)]
            rooms = sweep.room(*forms, dimension, minus(here.position, there.position))
            assert [None if room == FOR_EVER else room for room in rooms] == plain


def test_copies_and_like_orientations_share_an_outline():
    sweep = Sweep([{(0, 0, 0), (1, 0, 0)}, {(5, 5, 5), (5, 5, 6)}])
    outlines = [{sweep.form(piece, each).outline for each in range(ROTATIONS)} for piece in (0, 1)]
    assert outlines[0] == outlines[1]
    assert len(outlines[0]) == 3
