"""A test hand. It knows a solution, but acts only as a person with a mouse can.

It presses a visible point of a piece, moves along the screen path where that point should go, and lets go.
Each leg of the path is aimed up to 15 degrees wrong, and the pointer wobbles by a few points. It aims again
part way along a long leg, and as it brings a carried piece home. It stays inside the window, uses no key or
button, and drags the background only when it cannot see the piece or tell the direction.
"""

import cmath
import math
import random
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from burrwood.engine import Game
from burrwood.engine.interlock.free.blocking import arrangement as relative_places
from burrwood.engine.interlock.free.rules import FreeMoves, Shift
from burrwood.engine.interlock.free.turns import Turn, turn_between
from burrwood.engine.interlock.voxels import HOME, Axis, along
from burrwood.models.geometry.motion.poses import is_held
from burrwood.models.geometry.motion.turning import as_drawn
from burrwood.viewer.kinds.free.twists import arc_of
from burrwood.viewer.kinds.free.ways import FreeWays
from burrwood.viewer.scene.camera import Angles
from burrwood.viewer.scene.picking import pick
from burrwood.viewer.scene.scene import unit

MOST_ERROR = 15  # degrees
WOBBLE = 3  # points
STRIDE = 9  # points between two events
LONG_LEG = 150  # points
LAST_LEG_OF_CARRY = 30  # points
MARGIN = 6  # points from the edge of the window

# A direction can be told if it is not foreshortened below this share, nor this near another in degrees.
SHORTEST = 0.4
CLOSEST = 38

TRIES = 4


@dataclass
class Tally:
    strokes: int = 0
    corrections: int = 0
    turns: int = 0  # of the view
    levers: int = 0  # pieces that were pulled round
    misses: list = field(default_factory=list)


def arrangement(rules, state):
    """What matters of a position: under free moves, only who is with whom, and where among them."""
    if not isinstance(rules, FreeMoves):
        return state
    return frozenset((group, relative_places(state, group)) for group in state.groups if group), state.groups[
        0
    ] if rules.assembling else None


def is_a_turn(rules, states):
    """Return the turn that a run of positions is, if it is one."""
    return isinstance(rules, FreeMoves) and turn_between(states[0].placements, states[1].placements)


def runs_of(rules, moves):
    """Return the positions through which each run of moves by the same pieces goes, with those pieces.

    After a group has come in, a move of all the others is the same as its own move the other way.
    """
    game = Game(rules)
    runs = []
    for move in moves:
        before = game.state
        assert game.play(move)
        pieces = frozenset(move.pieces if isinstance(rules, FreeMoves) else [move.piece])
        if runs and isinstance(rules, FreeMoves):
            last, states = runs[-1]
            came_in = rules.assembling and last not in states[0].groups[:1] and last in states[0].groups
            if came_in and pieces == before.groups[0] - last and before.groups == game.state.groups:
                pieces = last
        is_turn = isinstance(move, Turn) or (runs and is_a_turn(rules, runs[-1][1]))
        if runs and runs[-1][0] == pieces and not is_turn:
            runs[-1][1].append(game.state)
        else:
            runs.append((pieces, [before, game.state]))
    return runs


def fewest_slides(rules, state, pieces, goal):
    """Return the corners of a way by which `pieces` alone are displaced by `goal`, from (0, 0, 0)."""
    ways = [([HOME], state)]
    seen = {HOME}
    for corners, here in ways:
        if corners[-1] == goal:
            return corners
        for axis in Axis:
            room = min(rules.gaps(here, pieces, here.groups[0] - pieces, axis).values())
            for distance in range(1, min(room, max(0, rules.clearing(here, pieces, axis)) + 1) + 1):
                if (place := axis.shift(corners[-1], distance)) not in seen and max(map(abs, place)) < 14:
                    seen.add(place)
                    ways.append(
                        ([*corners, place], rules.apply(here, Shift(tuple(pieces), axis, distance))[0])
                    )
    raise AssertionError("there is no way")


class Hand:
    def __init__(self, driver, seed):
        self.driver = driver
        self.tally = Tally()
        self.pulls_round = True  # Otherwise it turns pieces only by the arrows.
        self.watch = lambda _place: None  # It is told where the pointer is after each event of a stroke.
        self._chance = random.Random(seed)

    @property
    def _view(self):
        return self.driver.context.camera.view

    def play(self, moves):
        """Make one stroke for each run of `moves`. A miss is noted, taken back and tried again."""
        game = self.driver.game
        for pieces, states in runs_of(game.rules, moves):
            for _ in range(TRIES):
                played, score = game.played, game.score
                self._stroke(pieces, states)
                self.tally.strokes += 1
                is_there = arrangement(game.rules, game.state) == arrangement(game.rules, states[-1])
                if is_there and game.score - score < len(states):
                    break
                self.tally.misses.append((played, sorted(pieces), list(map(str, game.moves[played:]))))
                self.driver.context.go_to(played)
            else:
                return self.tally
        self.driver.settle()
        return self.tally

    def look_from(self, angles):
        """Turn the view by dragging the background."""
        app = self.driver.settle().app
        while True:
            turn, tilt = self._view.angles
            way = np.array([180 - (angles[0] - turn + 180) % 360, angles[1] - tilt]) / 0.36
            if np.abs(way).max() < 6:
                return
            way *= min(1, 200 / np.abs(way).max())
            scene = self.driver.screen.shot()[0]
            places = product(*(np.linspace(40, side - 40, 9) for side in app.size))
            start = next(
                place
                for place in places
                if self._is_inside(place + way) and not app.canvas.control_at(*place)
                if not pick(scene, self._view, *place)
            )
            self.driver.drag(start, start + way).settle()

    def _stroke(self, pieces, states):
        driver = self.driver.settle()
        rules, state = driver.game.rules, driver.game.state
        is_free = isinstance(rules, FreeMoves)
        if not is_free:
            [piece] = pieces
            offsets = [np.array(rules.positions(each)[piece - 1]) for each in states]
            if abs(state[piece - 1]) == 10:
                by_the_rail = [offsets[0] * 0.6] if self._chance.random() < 0.5 else []
                return self._carry(pieces, [*by_the_rail, offsets[-1]])
            return self._pull([(piece, np.array(offsets[1:]) - offsets[0])], abs(states[-1][piece - 1]) == 10)
        if pieces in state.groups[1:]:
            return self._carry(pieces, self._way_in(pieces, states))
        if pieces == state.groups[0]:
            return self._set_aside(pieces)
        if not is_held(driver.context.motion.pose)[min(pieces) - 1]:
            driver.click(self._find(lambda: self._hold(state.group_of(min(pieces))))[0]).settle()
        if turn := is_a_turn(rules, states):
            row = min(pieces) - 1
            return self._twist(
                turn.transformed(states[0].placements[row].inverse().then(state.placements[row]))
            )
        return self._pull(self._pushes(pieces, states), len(states[-1].groups) > len(states[0].groups))

    def _twist(self, turn):
        """Pull a piece round by a point that cannot slide that way, or else drag a curved arrow."""
        context = self.driver.context
        ways = FreeWays(context.game.rules, None)
        pivot = as_drawn(np.divide(turn.pivot, 2), context.motion.pose)

        def arc(hit):
            return self._view.project(arc_of(hit.point, pivot, turn.axis)[::15])

        def suits(hit):
            start, onward, *_, end = places = arc(hit)
            slides = [
                self._view.project(hit.point + axis.value) - start
                for axis in Axis
                if ways.pushed(context.game.state, frozenset({hit.batch + 1}), axis)
            ]
            is_no_slide = all(unit(slide) @ unit(onward - start) < 0.3 for slide in slides)
            is_long = math.dist(start, end) > 1.5 * self._view.points_per_unit(hit.point)
            return is_no_slide and is_long and all(map(self._is_inside, places))

        if self.pulls_round and (found := self._hold(turn.pieces, suits)):
            self.tally.levers += 1
            return self._trace(found[0], arc(found[1])[1:], [LONG_LEG] * 3)
        self.driver.click(self._find(lambda: self._hold(turn.pieces))[0]).settle()
        [arrow] = [
            each
            for each in self.driver.screen.controller.turning_arrows(self._view)
            if each.axis.dimension == turn.axis.dimension
        ]
        first, middle, last = self._view.project(arrow.points[[0, 8, -1]])
        way = unit(last - first) * (1 if arrow.axis is turn.axis else -1)
        return self._trace(middle, [middle + 90 * way], [LONG_LEG])

    def _way_in(self, pieces, states):
        """Return the displacements from its own place through which a group goes.

        It is carried to where it is seen to seat itself, and steered from there.
        """
        if not (middle := states[0].groups[0]):
            return [np.zeros(3)]
        rules, state = self.driver.game.rules, self.driver.game.state
        seat = FreeWays(rules, self.driver.context.presenter.motion).entrance(state, pieces, self._view).seat
        for move in seat.moves:
            state = rules.apply(state, move)[0]
        row, other = min(pieces) - 1, min(middle) - 1
        start, goal = (
            np.subtract(each.positions[row], each.positions[other]) for each in (state, states[-1])
        )
        return seat.corners[-1] + np.array(fewest_slides(rules, state, pieces, tuple(goal - start)))

    def _pushes(self, pieces, states):
        """Return each piece that would move `pieces` or else all the others, with the path that it takes."""
        rules, state = self.driver.game.rules, self.driver.game.state
        ways = FreeWays(rules, None)
        rest = state.group_of(min(pieces)) - pieces
        path = np.array(
            [
                np.subtract(each.positions[min(pieces) - 1], states[0].positions[min(pieces) - 1])
                for each in states
            ]
        )
        legs = np.diff(path, axis=0)
        axes = [along(int(np.abs(leg).argmax()), leg.sum()) for leg in legs]
        choices = [
            (piece, path[1:]) for piece in pieces if ways.pushed(state, frozenset({piece}), axes[0]) == pieces
        ]
        return choices or [
            (piece, -path[1:])
            for piece in rest
            if ways.pushed(state, frozenset({piece}), axes[0].opposite) == rest
        ]

    def _pull(self, choices, leaves):
        """Slide one of some pieces along its path. If it `leaves`, the last leg goes well past the wood."""
        path = choices[0][1].astype(float)
        legs = np.diff([np.zeros(3), *path], axis=0)
        if leaves:
            heading = np.sign(legs[-1])
            size = np.ptp(self.driver.context.presenter.motion.assembled, axis=0) @ np.abs(heading)
            path[-1] += heading * max(size + 1, np.abs(legs[-1]).max() + 2) - legs[-1]
        is_free = isinstance(self.driver.game.rules, FreeMoves)

        def hold():
            def suits(hit):
                corners = hit.point + np.array([np.zeros(3), *path])
                is_legible = all(self._can_tell(*each, is_free) for each in zip(corners, legs, strict=False))
                if leaves:  # It must have room to begin its way out.
                    corners[-1] = corners[-2] + 2 * np.sign(legs[-1])
                return is_legible and all(map(self._is_inside, self._view.project(corners)))

            return self._hold([piece for piece, _path in choices], suits)

        start, hit = self._find(hold)
        self._trace(
            start,
            self._view.project(hit.point + path),
            [*[LONG_LEG] * (len(path) - 1), math.inf if leaves else LONG_LEG],
        )

    def _carry(self, pieces, way):
        """Bring pieces from the table through the displacements of `way`."""
        context = self.driver.context
        presenter = context.presenter
        rules, state = context.game.rules, context.game.state
        is_free = isinstance(rules, FreeMoves)
        middle = presenter.motion.assembled.mean(axis=0)
        legs = np.diff(way, axis=0) if is_free else [presenter.axes[min(pieces) - 1]]

        def corners(piece, point):
            matrix = presenter.motion.placements(context.motion.pose)[piece - 1]
            within = np.subtract(state.positions[piece - 1], rules.home_of(state, pieces)) if is_free else 0
            at_home = (point - matrix[:, 3]) @ matrix[:, :3] + presenter.home(context.motion.pose) + within
            return self._view.project(at_home + np.array(way))

        def hold():
            if all(self._can_tell(middle, leg, is_free) for leg in legs):
                return self._hold(
                    pieces, lambda hit: all(map(self._is_inside, corners(hit.batch + 1, hit.point)))
                )
            return None

        start, hit = self._find(hold)
        last_legs = [LAST_LEG_OF_CARRY] * len(way)
        self._trace(start, corners(hit.batch + 1, hit.point), last_legs)

    def _set_aside(self, pieces):
        """Pull on a piece in a way that it cannot go, until all that is built comes along."""
        rules, state = self.driver.game.rules, self.driver.game.state
        ways = FreeWays(rules, None)

        def hold():
            for axis, piece in product(Axis, sorted(pieces)):
                is_stuck = len(pieces) == 1 or not ways.pushed(state, frozenset({piece}), axis)
                middle = self.driver.context.presenter.motion.assembled.mean(axis=0)
                if (
                    is_stuck
                    and self._can_tell(middle, np.array(axis.value), True)
                    and (held := self._hold([piece]))
                ):
                    return *held, axis
            return None

        start, hit, axis = self._find(hold)
        pulled = self._view.project(hit.point + np.multiply(axis.value, 3.5))
        self._trace(start, [pulled, np.multiply(self.driver.app.size, (0.12, 0.75))], [LONG_LEG] * 2)

    def _find(self, hold):
        """Return what `hold` finds, first turning the view if it finds nothing from here."""
        nearest = 45 + 90 * round((self._view.angles.turn - 45) / 90)
        views = [Angles(nearest + 90 * quarter, high) for high in (28, -28, 50) for quarter in (0, 1, -1, 2)]
        for angles in [None, *views]:
            if angles:
                self.look_from(angles)
                self.tally.turns += 1
            if found := hold():
                return found
        raise AssertionError("the piece cannot be reached from any side")

    def _hold(self, pieces, suits=lambda _hit: True):
        """Return a place where one of `pieces` is in plain sight and which `suits`, and what is hit there."""
        app = self.driver.app
        scene, view = self.driver.screen.shot()
        for piece in pieces:
            matrix = scene.batches[piece - 1].placements[0]
            shape = self.driver.game.rules.shapes[piece - 1]
            faces = np.array(
                [
                    np.add(voxel, 0.5 + np.multiply(axis.value, 0.5))
                    for axis in Axis
                    if view.basis[2] @ matrix[:, :3] @ axis.value < -0.1
                    for voxel in sorted(shape)
                    if axis.shift(voxel, 1) not in shape
                ]
            )
            points = list(faces @ matrix[:, :3].T + matrix[:, 3])
            for point in self._chance.sample(points, len(points)):
                place = view.project(point)
                hit = (
                    self._is_inside(place) and not app.canvas.control_at(*place) and pick(scene, view, *place)
                )
                if hit and hit.batch == piece - 1 and suits(hit):
                    return place, hit
        return None

    def _can_tell(self, point, way, from_other_axes):
        view = self._view
        dimension = int(np.abs(way).argmax())
        shown = (view.project(point + np.eye(3) * 0.01) - view.project(point)) * 100
        lengths = np.linalg.norm(shown, axis=1)
        cosines = np.delete(np.abs(shown @ shown[dimension]) / lengths / lengths[dimension], dimension)
        is_distinct = not from_other_axes or cosines.max() < math.cos(math.radians(CLOSEST))
        return is_distinct and lengths[dimension] > SHORTEST * view.points_per_unit(point)

    def _is_inside(self, place):
        return all(
            MARGIN <= value <= side - MARGIN for value, side in zip(place, self.driver.app.size, strict=True)
        )

    def _trace(self, start, corners, last_legs):
        """Press at `start`, go by way of `corners`, and let go."""
        app = self.driver.app
        app.move(*start)
        app.press(*start)
        for place in trail(self._chance, start, corners, last_legs, app.size):
            app.move(*place)
            app.screen.advance(1 / 60)
            self.watch(place)
        app.release(*place)


def trail(chance, start, corners, last_legs, size):
    """Return the places of the pointer. It aims for each corner again until that is within its last leg."""
    here = complex(*start)
    points = []
    for corner, last_leg in zip(corners, last_legs, strict=True):
        is_long = True
        while is_long:
            leg = complex(*corner) - here
            is_long = abs(leg) > last_leg
            leg *= cmath.rect(0.7 if is_long else 1, math.radians(chance.uniform(-MOST_ERROR, MOST_ERROR)))
            points += list(here + leg * np.linspace(0, 1, 2 + int(abs(leg) / STRIDE))[1:])
            here += leg
    counts = np.arange(len(points))[:, None]
    wobble = WOBBLE * np.sin(chance.uniform(0, 2 * math.pi) + counts * (0.9, 0.67) + (0, math.pi / 2))
    places = np.column_stack([np.real(points), np.imag(points)]) + wobble
    inside = np.clip(places, MARGIN, np.subtract(size, MARGIN))
    # A pull that would run out of the window ends at its edge.
    is_inside = (inside == places).all(axis=1)
    return inside[: np.flatnonzero(is_inside)[-1] + 2].tolist()
