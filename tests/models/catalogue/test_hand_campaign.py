from collections import Counter
from itertools import groupby, pairwise
from pathlib import Path

import pytest

from burrwood.engine.interlock.assemblies.problem import Problem
from burrwood.engine.interlock.free.solver import FreeSolver
from burrwood.engine.interlock.generator.difficulty import measure_free
from burrwood.engine.interlock.generator.free.proof import keeps_level_in_hand
from burrwood.engine.search import Budget
from burrwood.models import analyse, load
from burrwood.models.catalogue import interlock_campaigns
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from support.guarantees import check_free_guarantees


def rules_of(puzzle_id):
    return load(Path(interlock_campaigns.__file__).parent / "puzzles" / f"{puzzle_id}.toml").rules


def outline(rules):
    """Return the filled voxels and the gaps that they enclose."""
    return frozenset(Problem.from_assembled(rules.shapes).result)


class Line:
    """The solver's shortest solution. `lock` is its moves before `split`, the first that frees something."""

    def __init__(self, rules):
        self.moves = FreeSolver(rules).solve(rules.start, Budget()).moves
        self.split = next(move for move in self.moves if move.distance is None)
        self.lock = self.moves[: self.moves.index(self.split)]
        self.movers = [move.pieces for move in self.lock]
        self.turns = Counter(piece for move in self.lock for piece in move.pieces)
        self.everyone = rules.everyone
        self.largest = max(rules.everyone, key=lambda piece: len(rules.shapes[piece - 1]))
        self.lowest = min(rules.everyone, key=lambda piece: min(z for _x, _y, z in rules.shapes[piece - 1]))
        # Each opening divides the pieces in two, whichever side is said to move.
        self.openings = {
            (frozenset({frozenset(move.pieces), rules.everyone - set(move.pieces)}), move.axis.dimension)
            for move in rules.legal_moves(rules.start)
        }

    def runs(self, length):
        return [self.lock[start : start + length] for start in range(len(self.lock) - length + 1)]


def is_zigzag(moves):
    return len({move.pieces for move in moves}) == 1 and len({move.axis for move in moves}) == 2


def strokes(line, piece):
    return [move.axis for move in line.lock if move.pieces == (piece,) and move.distance == 2]


IDEAS = {
    "hand-side-step": lambda line: line.movers == [line.split.pieces],
    "hand-relay": lambda line: (
        len({move.pieces for move in line.moves[:3]})
        == len({move.axis.dimension for move in line.moves[:3]})
        == 3
    ),
    "hand-half-and-half": lambda line: all(len(side) == 3 for sides, _ in line.openings for side in sides),
    "hand-toadstool": lambda line: (
        str(line.moves[0]) == f"{line.lowest}:z-" and line.split.pieces == (line.largest,)
    ),
    "hand-heartbeat": lambda line: (
        line.turns == Counter(line.everyone) and line.split.pieces == line.movers[0]
    ),
    "hand-duckling": lambda line: line.movers[0] == line.movers[1] and len(line.movers[0]) == 2,
    "hand-wallflower": lambda line: not any(line.turns[piece] for piece in line.split.pieces),
    "hand-piggyback": lambda line: (
        [len(movers) for movers in line.movers if line.split.pieces[0] in movers] == [2, 2, 2]
    ),
    "hand-slow-and-steady": lambda line: len(line.moves) == 2 * (len(line.lock) + 1),
    "hand-garden-path": lambda line: any(map(is_zigzag, line.runs(6))),
    "hand-square-dance": lambda line: len({movers for movers in line.movers if len(movers) == 2}) >= 3,
    "hand-two-by-two": lambda line: len(line.split.pieces) == 2,
    "hand-keep": lambda line: len(line.turns) == len(line.everyone) - 1 == 4,
    "hand-four-winds": lambda line: len(line.openings) == 4,
    "hand-lumberjack": lambda line: any(
        sum(back == forth.opposite for forth, back in pairwise(strokes(line, piece))) >= 3
        for piece in line.everyone
    ),
    "hand-waiting-room": lambda line: (
        line.split.pieces == line.movers[0] and line.turns[line.movers[0][0]] == 1 and len(line.lock) == 26
    ),
    "hand-three-of-a-kind": lambda line: sum(len(movers) == 3 for movers in line.movers) >= 5,
    "hand-parasol": lambda line: (
        str(line.moves[0]) == f"{line.lowest}:z-" and line.moves[2].axis is line.moves[0].axis
    ),
    "hand-latecomer": lambda line: (
        line.turns.keys() == line.everyone and line.movers.index(line.split.pieces) == len(line.lock) - 2
    ),
    "hand-shell-game": lambda line: len(line.split.pieces) == 2,
    "hand-quadrille": lambda line: IDEAS["hand-square-dance"](line),
    "hand-long-memory": lambda line: sum(movers == (1, 3) for movers, _run in groupby(line.movers)) >= 3,
    "hand-switchback": lambda line: any(len({move.pieces for move in run}) == 1 for run in line.runs(5)),
    "hand-busybody": lambda line: 2 * max(line.turns.values()) == len(line.lock),
    "hand-troika": lambda line: IDEAS["hand-three-of-a-kind"](line),
    "hand-mainspring": lambda line: sum(move.distance > 1 for move in line.lock) == 1,
    "hand-clockwork": lambda line: min(line.turns[piece] for piece in line.everyone) >= 3,
}


@pytest.mark.parametrize("entry", interlock_campaigns.HAND_ENTRIES.values(), ids=interlock_campaigns.HAND_IDS)
def test_each_has_one_solution_and_is_what_the_campaign_says(entry):
    rules = rules_of(entry.id)
    facts = check_free_guarantees(rules, outline(rules))
    assert facts["level"] == entry.level
    assert facts["par"] == entry.par
    assert measure_free(rules, Budget()).grade == entry.grade
    assert IDEAS[entry.id](Line(rules))
    assert keeps_level_in_hand(rules.shapes, entry.level, Budget())


@pytest.mark.parametrize(
    ("puzzle_id", "in_hand"),
    [
        ("hand-clockwork", 21),
        ("hand-waiting-room", 16),
        ("hand-four-winds", 19),
        ("hand-two-by-two", 14),
        ("hand-square-dance", 8),
    ],
)
def test_one_exact_turn_cuts_short_some_that_are_retired(puzzle_id, in_hand):
    assert analyse(puzzle_id).hand_level == in_hand


@pytest.mark.parametrize("entry", interlock_campaigns.RETIRED.values(), ids=lambda entry: entry.id)
def test_a_retired_puzzle_is_what_it_was_and_is_on_the_shelf_once_played(entry):
    puzzle = load(entry.id)
    assert FreeSolver(puzzle.rules).analyse(Budget()).par == entry.par
    assert IDEAS[entry.id](Line(puzzle.rules))
    profile = Profile(DataDir())
    assert not profile.shelf.ids
    session = Session(profile, puzzle, STANDARD)
    session.act(session.game.legal_moves[0])
    assert Profile(DataDir()).shelf.ids == [entry.id]
    profile.shelf.remove(entry.id)
    assert not profile.shelf.ids


def test_three_chapters_of_six_rise_from_level_two_to_over_thirty():
    levels = [entry.level for entry in interlock_campaigns.HAND_ENTRIES.values()]
    assert [len(chapter.entries) for chapter in interlock_campaigns.IN_THE_HAND] == [6, 6, 6]
    assert levels == sorted(levels)
    assert levels[0] == 2
    assert levels[-1] > 30


def test_there_are_burrs_and_figures_as_well_as_cubes():
    names = {shape.voxels: name for name, shape in SHAPES.items()}
    shapes = Counter(names.get(outline(rules_of(each)), "figure") for each in interlock_campaigns.HAND_IDS)
    assert shapes["burr"] == 2
    assert shapes["figure"] == 6
    assert shapes["cube4"] + shapes["cube5"] + shapes["cube6"] == 5
