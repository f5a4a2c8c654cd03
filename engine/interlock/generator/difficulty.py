"""How hard a fixed-axis puzzle is for a person. docs/making.md explains the measure."""

from bisect import bisect_right
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from burrwood.engine import limits
from burrwood.engine.interlock.fixed.rules import FixedAxes, Offsets
from burrwood.engine.interlock.fixed.tracks import EXIT, Tracks
from burrwood.engine.pace import Pace
from burrwood.engine.search import Budget, GaveUp

GRADE_SCORES = (22, 36, 54, 78)  # the least score of grades 1 to 4


class Difficulty(NamedTuple):
    moves: int
    choices: int  # moves made where another piece, or the other direction, was open too
    reversals: int  # moves that take a piece back the way it last came
    dead_ends: int  # positions short of the way out from which nothing leads farther

    @property
    def score(self) -> int:
        return self.moves + self.choices + self.reversals + 2 * isqrt(self.dead_ends)

    @property
    def grade(self) -> int:
        """From 0, gentle, to 4, fiendish."""
        return bisect_right(GRADE_SCORES, self.score)


class _Phase(NamedTuple):
    slides: list[tuple[int, int]]  # the piece and direction of each move; the last takes a piece out
    end: Offsets
    choices: int
    dead_ends: int


def measure(rules: FixedAxes, budget: Budget) -> Difficulty | None:
    """Take out one piece after another, each as soon as it can be. None if that fails or takes too long."""
    position, present = (0,) * len(rules.pieces), list(range(len(rules.pieces)))
    moves = choices = reversals = dead_ends = 0
    headings: dict[int, int] = {}
    pace = Pace(budget)
    while present:
        try:
            phase = _free_one(rules.tracks, position, present, pace)
        except GaveUp:
            return None
        if phase is None:
            return None
        for piece, direction in phase.slides:
            reversals += headings.get(piece) == -direction
            headings[piece] = direction
        moves, choices, dead_ends = (
            moves + len(phase.slides),
            choices + phase.choices,
            dead_ends + phase.dead_ends,
        )
        position = phase.end
        present.remove(phase.slides[-1][0])
    return Difficulty(moves, choices, reversals, dead_ends)


def slides(tracks: Tracks, position: Offsets, present: list[int]) -> Iterator[tuple[int, int, Offsets]]:
    """Each piece that can move, its direction and where that leads, as if only those `present` were there."""
    for piece in present:
        taken = 0
        for other in present:
            if other != piece:
                taken |= tracks.collisions(piece, other, position[other])
        for direction in (1, -1):
            for offset in range(position[piece] + direction, direction * (EXIT + 1), direction):
                if taken >> offset + EXIT & 1:
                    break
                yield piece, direction, (*position[:piece], offset, *position[piece + 1 :])


def _free_one(tracks: Tracks, start: Offsets, present: list[int], pace: Pace) -> _Phase | None:
    came_from: dict[Offsets, tuple[Offsets, int, int] | None] = {start: None}
    layer, dead_ends = [start], 0
    while layer:
        farther: dict[Offsets, tuple[Offsets, int, int]] = {}
        ends_here = 0
        for position in layer:
            pace.tick(1)
            leads_on = False
            for piece, direction, reached in slides(tracks, position, present):
                if abs(reached[piece]) == EXIT:
                    line = [(position, piece, direction)]
                    while step := came_from[line[0][0]]:
                        line.insert(0, step)
                    return _Phase(
                        [step[1:] for step in line], reached, _choices(tracks, line, present), dead_ends
                    )
                if reached not in came_from:
                    leads_on = True
                    farther.setdefault(reached, (position, piece, direction))
            ends_here += not leads_on
            if len(came_from) + len(farther) > limits.DIFFICULTY_POSITIONS:
                return None
        came_from.update(farther)
        layer, dead_ends = list(farther), dead_ends + ends_here
    return None


def _choices(tracks: Tracks, line: list[tuple[Offsets, int, int]], present: list[int]) -> int:
    """Moving the last piece again is no new choice, and nor is there one when a piece is free to leave."""
    choices, last_mover = 0, None
    for position, mover, _direction in line[:-1]:
        ways = {(piece, way) for piece, way, _ in slides(tracks, position, present) if piece != last_mover}
        choices += len(ways) > 1
        last_mover = mover
    return choices
