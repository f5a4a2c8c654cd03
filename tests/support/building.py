"""Follows the steps of a booklet cell by cell, as a maker would."""

from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import HOME, shifted
from burrwood.models.printing.building import Closing, Twist
from support.plain_turns import is_clear


def check_steps(shapes, steps):
    """Check that single pieces, without their lids, become the puzzle with no collision and no jump."""
    lids = [step.lid for step in steps if isinstance(step, Closing)]
    bodies = {
        piece: frozenset(shape).difference(*(lid.part.voxels for lid in lids if lid.piece == piece))
        for piece, shape in enumerate(shapes, 1)
    }
    groups = [{piece: Placement()} for piece in bodies]
    far = sum(map(len, shapes))

    def cells(places):
        placed = [at.voxels(bodies[piece]) for piece, at in places.items()]
        assert len(frozenset().union(*placed)) == sum(map(len, placed))
        return frozenset().union(*placed)

    for step in steps:
        met = [group for group in groups if group.keys() & step.placements.keys()]
        assert sum(map(len, met)) == len(step.placements)
        for group in met:
            assert len({at.inverse().then(step.placements[piece]) for piece, at in group.items()}) == 1
            groups.remove(group)
        places = dict(step.placements)
        if isinstance(step, Twist):
            turned = {piece: places[piece] for piece in step.turn.pieces}
            assert is_clear(step.turn, cells(turned), cells(places) - cells(turned))
            groups.append(places | {piece: at.then(step.turn.motion) for piece, at in turned.items()})
            continue
        if isinstance(step, Closing):
            assert len(met) == 1
            moving, way = places[step.lid.piece].voxels(step.lid.part.voxels), step.lid.push
            still = cells(places)
            bodies[step.lid.piece] |= step.lid.part.voxels
        else:
            assert len(met) == 1 + step.is_arrival
            moving, way = cells({piece: places[piece] for piece in step.moving}), step.way
            still = cells({piece: at for piece, at in places.items() if piece not in step.moving})
            places |= {piece: places[piece].shifted(way.shift(HOME, step.distance)) for piece in step.moving}
        comes_from_afar = isinstance(step, Closing) or step.is_arrival
        distance = 0 if isinstance(step, Closing) else step.distance
        for at in range(-min(far, 70) if comes_from_afar else 0, distance + 1):
            assert not shifted(moving, way.shift(HOME, at)) & still
        groups.append(places)
    assert len(groups) == 1
    assert len(set(groups[0].values())) == 1
    assert list(bodies.values()) == list(map(frozenset, shapes))
