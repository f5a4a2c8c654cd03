"""Plans how pieces get from one pose to another without passing through wood.

The steps are those of a person at a table: put down what is no longer needed, lift the puzzle if a piece
is to go below it, pick up what is needed, slide, put down what came out, and let the puzzle settle.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from burrwood.engine.interlock.sweep import FOR_EVER, Sweep
from burrwood.engine.interlock.voxels import Axis, minus, plus
from burrwood.models.geometry.motion.animation import (
    Leg,
    carrying_leg,
    eased_shares,
    flight,
    flown,
    straight_leg,
)
from burrwood.models.geometry.motion.easing import carrying_seconds, sliding_seconds
from burrwood.models.geometry.motion.poses import (
    ANCHOR,
    GROUP,
    LIFT,
    PLACE,
    ROTATION,
    STATUS,
    TOUCHING,
    Array,
    Status,
    blended,
    enclosing,
    is_held,
    overlapping,
    with_held_moved,
)
from burrwood.models.geometry.motion.routes import (
    Roll,
    find_route,
    is_straight_free,
    shares_rolled,
    straight_route,
)
from burrwood.models.geometry.motion.solids import Solids

_STAGGER = 7  # The keyframes between the departures of pieces that are carried at the same time.
_SPREADS = (0.0, 0.25, 0.6)  # How much wider the rack may swing than it lies, the least first.
_MOST_WAYPOINTS = 150  # Bounds the search for a way to unhook a piece.


class Planner:
    """Makes the legs of animations for one set of pieces. `table` is the height of the table.

    `overflow` says how far boxes are out of the picture.
    """

    def __init__(
        self, sweep: Sweep, solids: Solids, table: float, overflow: Callable[[Array], Array]
    ) -> None:
        self._sweep = sweep
        self._solids = solids
        self._table = table
        self._overflow = overflow
        self._centre = np.array(sweep.bounds).mean(axis=(0, 1))[:2]

    def rearrange(self, start: Array, end: Array) -> list[Leg]:
        """Return legs that carry pieces from `start` to `end`. No piece slides against another."""
        legs: list[Leg] = []
        pose = start

        def add(more: list[Leg]) -> None:
            nonlocal pose
            legs.extend(more)
            pose = more[-1].poses[-1] if more else pose

        was_held, will_be_held = is_held(start), is_held(end)
        groups = list(_groups(start, end))
        for rows in groups:
            if was_held[rows].all() and not will_be_held[rows].any():
                add(self._carry(pose, _replaced(pose, rows, end), rows))
        on_table = [rows for rows in groups if not (was_held | will_be_held)[rows].any()]
        moving = [rows for rows in on_table if _differs(pose, end, rows)]
        add(self._swing(pose, end, moving) or self._carry_together(pose, end, moving))

        # The puzzle stays at the greater of its two heights while pieces come to it.
        high_end = with_held_moved(end, end[0, ANCHOR], max(start[0, LIFT], end[0, LIFT]))
        if not is_held(pose).any() and not was_held.all():
            high_end = end
        add(self._move_held(pose, high_end))
        pose = with_held_moved(pose, high_end[0, ANCHOR], high_end[0, LIFT])
        for rows in groups:
            if will_be_held[rows].all() and _differs(pose, high_end, rows):
                # Picking up is putting down played backward, so the piece is hooked in last.
                backward = self._carry(_replaced(pose, rows, high_end), pose, rows)
                add([leg.reversed() for leg in reversed(backward)])
        add(self._move_held(pose, end))
        return legs

    def _roll(self, start: Array, end: Array, rows: Array) -> Roll | None:
        """Return the roll that `rows` make between two poses, if any. Only single pieces roll."""
        row = int(rows.argmax())
        if np.array_equal(start[row, ROTATION], end[row, ROTATION]):
            return None
        first, last = start[row : row + 1], end[row : row + 1]
        return lambda shares: self._solids.half_sizes(row, blended(first, last, shares)[..., 0, ROTATION])

    def _move_held(self, pose: Array, goal: Array) -> list[Leg]:
        """Return the leg, if one is needed, that brings the held pieces to the anchor and lift of `goal`."""
        moved = with_held_moved(pose, goal[0, ANCHOR], goal[0, LIFT])
        distance = np.abs(moved - pose)[:, PLACE if is_held(pose).any() else LIFT].max()
        return [straight_leg(pose, moved, sliding_seconds(distance))] if distance > TOUCHING else []

    def _carry(self, start: Array, end: Array, rows: Array) -> list[Leg]:
        """Return legs that take `rows` from `start` to `end`, unhooking them first if need be."""
        if is_held(start)[rows].all() and is_held(end)[rows].all():
            boxes = self._solids.boxes(start)
            goal = _displacement(start, end, rows)
            if is_straight_free(enclosing(boxes[rows]), goal, boxes[~rows]):
                return [straight_leg(start, end, sliding_seconds(np.abs(goal).max()))]
        for waypoints in self._ways_to_unhook(start, rows):
            if legs := self._carry_by_way_of(start, end, rows, waypoints):
                return legs
        route = straight_route(_displacement(start, end, rows), self._roll(start, end, rows))
        return [carrying_leg(start, end, rows, route, Status.FADED)]

    def _carry_by_way_of(self, start: Array, end: Array, rows: Array, waypoints: Array) -> list[Leg]:
        """Return legs that slide `rows` through `waypoints` and carry them on, or none if that fails."""
        depth = self._table - self._solids.boxes(start)[rows, 0, 2].min() - waypoints[:, 2].min()
        lift = start[0, LIFT] + max(0.0, depth)
        pose = with_held_moved(start, start[0, ANCHOR], lift)
        high_end = with_held_moved(end, end[0, ANCHOR], lift)
        legs = self._move_held(start, pose)
        for step in np.diff(waypoints, axis=0):
            boxes = self._solids.boxes(pose)
            if not is_straight_free(enclosing(boxes[rows]), step, boxes[~is_held(pose)]):
                return []
            slid = pose.copy()
            slid[rows, PLACE] += step
            legs.append(straight_leg(pose, slid, sliding_seconds(np.abs(step).max())))
            pose = slid
        boxes = self._solids.boxes(pose)
        goal = _displacement(pose, high_end, rows)
        puzzle = boxes[is_held(pose) & ~rows]
        roll = self._roll(start, end, rows)
        route = find_route(
            enclosing(boxes[rows]), goal, boxes[~rows], puzzle, self._table, roll, self._overflow
        )
        if route is None:
            return []
        legs.append(carrying_leg(pose, high_end, rows, route, Status.CARRIED))
        return legs + self._move_held(high_end, end)

    def _ways_to_unhook(self, pose: Array, rows: Array) -> Iterator[Array]:
        """Yield ways to slide `rows` clear of the other held pieces, as displacements from where they are.

        The first is not to slide at all. The rest come from a breadth-first search over the slides that
        the engine's own sweep allows, so those with the fewest turns come first.
        """
        yield np.zeros((1, 3))
        movers = np.flatnonzero(rows).tolist()
        others = np.flatnonzero(is_held(pose) & ~rows).tolist()
        if not others:
            return
        boxes = self._solids.boxes(pose)
        clear = enclosing(boxes[others]) - enclosing(boxes[rows])[::-1]
        placements = self._solids.nearest_placements(pose)
        forms = [self._sweep.form(row, placement.orientation) for row, placement in enumerate(placements)]
        pairs = [
            (forms[mover], forms[other], minus(placements[mover].position, placements[other].position))
            for mover in movers
            for other in others
        ]

        def room(at: tuple[int, int, int], axis: Axis) -> int:
            return min(
                self._sweep.room(mover, other, axis.dimension, plus(apart, at))[axis.sign < 0]
                for mover, other, apart in pairs
            )

        ways: list[list[tuple[int, int, int]]] = [[(0, 0, 0)]]
        seen = {(0, 0, 0)}
        for way in ways:  # The list grows as it is read, and so serves as the queue.
            at = way[-1]
            exits = []
            for axis in Axis:
                distance = room(at, axis)
                if distance == FOR_EVER:
                    past = (clear[int(axis.sign > 0), axis.dimension] - at[axis.dimension]) * axis.sign
                    exits.append((max(1, math.ceil(past - TOUCHING)), axis))
                    continue
                for stop in (axis.shift(at, step) for step in range(1, distance + 1)):
                    if stop not in seen and len(seen) < _MOST_WAYPOINTS:
                        seen.add(stop)
                        ways.append([*way, stop])
            for distance, axis in sorted(exits, key=lambda exit: exit[0]):
                yield np.array([*way, axis.shift(at, distance)], dtype=float)

    def _swing(self, start: Array, end: Array, groups: list[Array]) -> list[Leg]:
        """Return a leg in which the rack goes round to its new place, or none if wood would meet."""
        moving = np.any(groups, axis=0)
        if not groups or not (np.maximum(start, end)[moving, STATUS] == Status.LYING).all():
            return []
        # As complex numbers, the middles of the groups give their distances and bearings from the puzzle.
        first, last = (
            np.array([enclosing(boxes[rows]).mean(axis=0)[:2] - self._centre for rows in groups]) @ (1, 1j)
            for boxes in self._solids.boxes(np.array([start, end]))
        )
        turns = last / first
        angles = np.angle(turns.sum()) + np.angle(turns / turns.sum())  # They all go the same way round.
        shares = eased_shares(carrying_seconds(np.abs(angles * first).max()))[:, None]
        owners = np.argmax(groups, axis=0)[moving]
        for spread in _SPREADS:
            widening = 1 + spread * np.sin(np.pi * shares) ** 0.5
            way = first * (np.abs(turns) ** shares * widening * np.exp(1j * angles * shares) - 1)
            poses = np.repeat(start[None], len(shares), axis=0)
            poses[:, moving, PLACE] += np.stack([way.real, way.imag, 0 * way.real], axis=-1)[:, owners]
            poses[-1] = _replaced(start, moving, end)
            boxes = self._solids.boxes(poses)
            are_apart = start[moving, None, GROUP] != start[:, GROUP]
            if not (overlapping(boxes[:, moving, None], boxes[:, None]) & are_apart).any():
                return [Leg(poses)]
        return []

    def _carry_together(self, start: Array, end: Array, groups: list[Array]) -> list[Leg]:
        """Return a leg in which `groups` change places on the table, each as early as it safely can.

        Every route avoids both places of every other group, so only pieces in the air can meet. A group
        waits until its flight would meet none of the earlier ones.
        """
        if not groups:
            return []
        boxes, last_boxes = self._solids.boxes(start), self._solids.boxes(end)
        moving = np.any(groups, axis=0)
        flights: list[
            tuple[Array, int, Array, Status]
        ] = []  # A mask of pieces, its departure and its points.
        in_the_air: list[tuple[int, Array]] = []  # A departure, and the box at each keyframe after it.
        for rows in groups:
            box = enclosing(boxes[rows])
            goal = _displacement(start, end, rows)
            obstacles = np.concatenate([boxes[~rows], last_boxes[moving & ~rows]])
            roll = self._roll(start, end, rows)
            route = find_route(box, goal, obstacles, boxes[:0], self._table, roll, self._overflow)
            status = Status.FADED if route is None else Status.CARRIED
            if route is None:
                route = straight_route(goal, roll)
            points = flight(route)
            track = box + points[:, None, :3]
            if roll:
                half_sizes = roll(shares_rolled(points))
                track = track.mean(axis=1, keepdims=True) + np.stack([-half_sizes, half_sizes], axis=1)
            departure = len(flights) * _STAGGER
            while any(_collide(departure, track, *other) for other in in_the_air):
                departure += _STAGGER
            flights.append((rows, departure, points, status))
            in_the_air.append((departure, track))

        poses = np.repeat(start[None], max(when + len(track) for when, track in in_the_air), axis=0)
        for rows, departure, points, status in flights:
            landing = departure + len(points) - 1
            poses[departure:landing, rows] = flown(start[rows], end[rows], points[:-1])
            poses[departure + 1 : landing, rows, STATUS] = status
            poses[landing:, rows] = _replaced(start, rows, end)[rows]
        return [Leg(poses)]


def _groups(start: Array, end: Array) -> Iterator[Array]:
    """Yield a mask for each set of pieces that is one group in both poses."""
    labels = start[:, GROUP] * (len(start) + 1) + end[:, GROUP]
    for label in np.unique(labels):
        yield labels == label


def _displacement(start: Array, end: Array, rows: Array) -> Array:
    return np.asarray((end[rows, PLACE] - start[rows, PLACE])[0])


def _differs(start: Array, end: Array, rows: Array) -> bool:
    has_rolled = (start[rows, ROTATION] != end[rows, ROTATION]).any()
    return bool(has_rolled or np.abs(_displacement(start, end, rows)).max() > TOUCHING)


def _replaced(pose: Array, rows: Array, source: Array) -> Array:
    """Return `pose` with the pieces of `rows` as they are in `source`. It keeps its anchor and lift."""
    replaced = np.where(rows[:, None], source, pose)
    replaced[:, ANCHOR] = pose[:, ANCHOR]
    replaced[:, LIFT] = pose[:, LIFT]
    return replaced


def _collide(departure: int, track: Array, other_departure: int, other_track: Array) -> bool:
    """Return whether two boxes come close while both are in the air."""
    first = max(departure, other_departure)
    last = min(departure + len(track), other_departure + len(other_track))
    if first >= last:
        return False
    own = track[first - departure : last - departure]
    other = other_track[first - other_departure : last - other_departure]
    return bool(overlapping(own, other, gap=0.5).any())
