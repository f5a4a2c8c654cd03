import subprocess
import sys

import pytest

from burrwood.engine import Game
from burrwood.engine.interlock.free.turns import Turn
from burrwood.engine.interlock.generator.difficulty import measure_free
from burrwood.engine.search import Budget
from burrwood.models import load, solve
from burrwood.models.catalogue import interlock_campaigns
from burrwood.models.printing.building import plan_build
from support.building import check_steps
from support.guarantees import check_turning_guarantees

ENTRIES = interlock_campaigns.TURNING_ENTRIES


class Line:
    """The solver's solution. `turns` are its turns, and `at` the index of the first."""

    def __init__(self, puzzle_id):
        self.moves = solve(puzzle_id).details.moves
        self.turns = [move for move in self.moves if isinstance(move, Turn)]
        self.at = self.moves.index(self.turns[0])
        self.split = next(move for move in self.moves if move.distance is None)
        self.level = self.moves.index(self.split) + 1


IDEAS = {
    "turn-first-twist": lambda line: line.at == 0 and line.level == 2,
    "turn-elbow-room": lambda line: line.at == 1 and line.moves[0].pieces == line.turns[0].pieces,
    "turn-bayonet": lambda line: line.at == 0 and len({move.axis.dimension for move in line.moves[1:]}) == 3,
    "turn-turnkey": lambda line: line.split.pieces != line.turns[0].pieces,
    "turn-walnut": lambda line: line.at == line.level - 2,
    "turn-hitch-hiker": lambda line: set(line.moves[line.at - 1].pieces) > set(line.turns[0].pieces),
    "turn-taking-turns": lambda line: (
        len({turn.pieces for turn in line.turns}) == len({turn.axis.dimension for turn in line.turns}) == 2
    ),
    "turn-rabbit-hole": lambda line: len(line.moves[line.at + 1 :]) == 5,
    "turn-there-and-back": lambda line: line.turns[-1] == line.turns[0].inverse,
    "turn-halfway-house": lambda line: len(line.turns) == 1 and 2 * (line.at + 1) == line.level,
    "turn-tumbler": lambda line: (
        len(line.turns) == 5 and len({turn.axis.dimension for turn in line.turns}) == 3
    ),
    "turn-weathervane": lambda line: line.turns[0] == line.turns[1].inverse == line.turns[2],
}


@pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)
def test_each_needs_a_turn_and_is_what_the_campaign_says(entry):
    rules = load(entry.id).rules
    facts = check_turning_guarantees(rules)
    assert (facts["level"], facts["par"]) == (entry.level, entry.par)
    assert measure_free(rules, Budget()).grade == entry.grade
    assert IDEAS[entry.id](Line(entry.id))
    check_steps(rules.shapes, plan_build(rules.shapes, Budget(), rules.play).steps)


def test_twelve_rise_from_two_pieces_to_three_turns_or_more():
    levels = [entry.level for entry in ENTRIES.values()]
    assert len(levels) == 12
    assert levels == sorted(levels)
    assert len(Game(load(next(iter(ENTRIES)))).state.placements) == 2
    assert sum(len(Line(each).turns) >= 3 for each in list(ENTRIES)[-4:]) == 3


def test_turns_and_hints_need_no_compiler():
    script = (
        "import sys; from burrwood.models import hint; assert hint('turn-tumbler').move; print(*sys.modules)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "numba" not in modules.split()
