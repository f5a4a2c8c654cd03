from itertools import pairwise

import pytest

from burrwood.engine import Game
from burrwood.engine.interlock.fixed.solver import FixedAxesSolver
from burrwood.engine.interlock.generator.difficulty import measure_fixed
from burrwood.engine.interlock.generator.target_shape import TargetShape
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.catalogue import interlock_campaigns
from burrwood.models.generation.built_in_shapes import SHAPES
from support.guarantees import check_guarantees


class Line:
    """The solver's shortest solution. `lock` is who moves before a first piece is taken out."""

    def __init__(self, rules):
        game = Game(rules)
        for move in FixedAxesSolver(rules).solve(rules.start, Budget()).moves:
            game.play(move)
        self.pieces = range(len(rules.pieces))
        self.states = list(game.states)
        self.slides = [
            next((n, b[n] - a[n]) for n in self.pieces if a[n] != b[n]) for a, b in pairwise(self.states)
        ]
        self.movers = [piece for piece, _distance in self.slides]
        self.exits = [
            turn for turn, piece in enumerate(self.movers) if abs(self.states[turn + 1][piece]) == 10
        ]
        self.leavers = [self.movers[turn] for turn in self.exits]
        self.lock = self.movers[: self.exits[0]]
        self.locked = self.states[: self.exits[0] + 1]
        self.openers = {move.piece for move in rules.legal_moves(rules.start)}
        self.axes = [rules.pieces[piece].axis.dimension for piece in self.movers]
        self._sizes = [len(piece.voxels) for piece in rules.pieces]

    def is_largest(self, piece):
        return self._sizes[piece] > 1.15 * max(self._sizes[:piece] + self._sizes[piece + 1 :])

    def is_smallest(self, piece):
        return self._sizes[piece] * 1.15 < min(self._sizes[:piece] + self._sizes[piece + 1 :])

    def track(self, piece):
        return [state[piece] for state in self.locked]

    def reversals(self, piece):
        return sum(a * b < 0 for a, b in pairwise(by for mover, by in self.slides if mover == piece))

    def runs(self, length):
        return [tuple(self.lock[at : at + length]) for at in range(len(self.lock) - length + 1)]

    def astray(self, turn):
        return sum(offset != 0 for offset in self.states[turn])


IDEAS = {
    "acorn": lambda line: len(line.lock) == 1,
    "heavy-door": lambda line: line.is_largest(line.movers[0]) and len(line.openers) == 1,
    "firewood": lambda line: line.is_largest(line.leavers[0]),
    "pine-cone": lambda line: sorted(line.lock) == list(line.pieces),
    "cabin-for-two": lambda line: len(set(line.lock)) == 2,
    "red-herring": lambda line: any(max(map(abs, line.track(n))) == 4 for n in line.leavers[1:]),
    "sleeper": lambda line: line.leavers[0] not in line.lock,
    "tiptoe": lambda line: all(abs(by) == 1 for _, by in line.slides[: len(line.lock)]),
    "nobody-home": lambda line: line.astray(len(line.lock)) == len(line.pieces),
    "drawbridge": lambda line: line.lock.count(line.lock[-1]) == 1,
    "mousehole": lambda line: line.is_smallest(line.movers[0]) and len(line.openers) == 1,
    "run-up": lambda line: (
        line.movers[0] == line.leavers[0] and line.slides[0][1] * line.slides[line.exits[0]][1] < 0
    ),
    "boomerang": lambda line: line.track(line.movers[0])[-1] == 0,
    "doorman": lambda line: line.lock.count(line.movers[0]) == 1,
    "carousel": lambda line: any(line.runs(4).count(r) > 1 and len(set(r)) == 4 for r in line.runs(4)),
    "avalanche": lambda line: len(line.movers) - len(line.lock) == len(line.pieces),
    "three-doors": lambda line: len(line.openers) == 3,
    "spiral-stair": lambda line: len(set(line.axes[:3])) == 3,
    "square-one": lambda line: any(line.astray(t) <= 2 for t in range(12, len(line.locked))),
    "bedrock": lambda line: len(set(line.pieces) - {*line.lock, line.leavers[0]}) == 1,
    "stowaway": lambda line: line.is_smallest(line.leavers[0]),
    "all-hands": lambda line: len(set(line.lock)) == len(line.pieces) == 7,
    "looking-glass": lambda line: any(r == r[::-1] and len(set(r)) == 4 for r in line.runs(7)),
    "escape-artist": lambda line: line.lock.count(line.leavers[0]) >= 7,
    "night-watch": lambda line: any(line.lock.index(n) >= 20 for n in set(line.lock)),
    "tides": lambda line: any(min(line.track(n)) < -1 and max(line.track(n)) > 1 for n in line.pieces),
    "onion": lambda line: line.exits[1] - line.exits[0] >= 6,
    "long-goodbye": lambda line: line.movers[0] == line.leavers[0] and line.exits[0] == 30,
    "pharaoh": lambda line: line.movers[0] == line.leavers[-1] and len(line.openers) == 1,
    "loom": lambda line: max(map(line.reversals, line.pieces)) >= 7,
}


@pytest.mark.parametrize(
    "entry",
    [interlock_campaigns.ENTRIES[each] for each in interlock_campaigns.IDS],
    ids=interlock_campaigns.IDS,
)
def test_each_is_what_the_campaign_says(entry):
    rules = catalogue.load(entry.id).rules
    filled = frozenset().union(*rules.shapes)
    shapes = (shape.voxels for shape in SHAPES.values())
    (shape,) = (voxels for voxels in shapes if TargetShape(voxels).surface <= filled <= voxels)
    facts = check_guarantees(rules, shape)
    assert facts["level"] == entry.level
    assert facts["par"] == entry.par
    assert measure_fixed(rules, Budget()).grade == entry.grade
    assert IDEAS[entry.id](Line(rules))


def test_five_chapters_rise_smoothly_from_gentle_to_fiendish():
    grades = [[entry.grade for entry in chapter.entries] for chapter in interlock_campaigns.CHAPTERS]
    assert grades == [[grade] * 6 for grade in range(5)]
    scores = [measure_fixed(catalogue.load(each).rules, Budget()).score for each in interlock_campaigns.IDS]
    levels = [interlock_campaigns.ENTRIES[each].level for each in interlock_campaigns.IDS]
    assert all(0 < harder - easier <= 15 for easier, harder in pairwise(scores))
    assert all(0 <= higher - lower <= 3 for lower, higher in pairwise(levels))
    assert levels[-6] >= 25


def test_it_follows_the_first_seven():
    assert set(catalogue.RISING[:7]) == set(catalogue.IDS[:7])
    assert catalogue.RISING[7:37] == interlock_campaigns.IDS
    assert catalogue.IDS[12:42] == interlock_campaigns.IDS
    assert len(set(catalogue.IDS)) == len(catalogue.IDS)
