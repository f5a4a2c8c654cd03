"""A player who builds at random, and a plain reference for whether a packing can still be completed."""

from itertools import product

from burrwood.engine.interlock.building.moves import Bring, Rotate
from burrwood.engine.interlock.free.rules import Shift
from burrwood.engine.interlock.orientations import Placement
from burrwood.engine.interlock.voxels import Axis, bounds, minus, shifted


def stray(game, chance, slides=True):
    """Put some piece at a random place in the outline, or now and then slide one that is there."""
    rules, state = game.rules, game.state
    middle, *table = state.groups
    loose = sorted(middle - {rules.goal.container})
    if slides and loose and (not table or chance.random() < 0.25):
        game.play(Shift((chance.choice(loose),), chance.choice(list(Axis)), 1))
        return
    for _ in range(20 * bool(table)):
        pieces = tuple(sorted(chance.choice(table)))
        turn = Rotate(pieces, chance.choice(rules.goal.turns))
        turned = rules.apply(state, turn)[0]
        voxels = {voxel for piece in pieces for voxel in rules.voxels(turned, piece)}
        places = list(_places(voxels, rules.goal.problem.result.keys()))
        for place in chance.sample(places, len(places)):
            for axis in Axis:
                if rules.apply(turned, move := Bring(pieces, axis, bounds(place)[0]))[1]:
                    assert all(map(game.play, [turn, move]))
                    return


def can_be_completed(rules, state):
    """Return whether the pieces on the table can go straight in, one by one, and fill the outline."""
    room = frozenset(rules.goal.problem.result)
    options = {
        piece: {
            place
            for turn in rules.goal.turns
            for place in _places(Placement(orientation=turn).voxels(rules.shapes[piece - 1]), room)
        }
        for [piece] in state.groups[1:]
    }

    def tilings(free, left):
        if not free:
            yield []
            return
        cell = min(free)
        for piece in left:
            for place in options[piece]:
                if cell in place and place <= free:
                    yield from ([place, *rest] for rest in tilings(free - place, left - {piece}))

    def come_out(places):
        for place, axis in product(places, Axis):
            others = wood.union(*(each for each in places if each != place))
            if not any(shifted(place, axis.shift((0, 0, 0), step)) & others for step in range(1, 13)):
                return come_out([each for each in places if each != place])
        return not places

    wood = frozenset(voxel for piece in state.groups[0] for voxel in rules.voxels(state, piece))
    return wood <= room and any(map(come_out, tilings(room - wood, options.keys())))


def _places(voxels, room):
    for cell in sorted(room):
        if (place := shifted(voxels, minus(cell, min(voxels)))) <= room:
            yield place
