"""Reads the puzzles of the packing campaign.

Each is a problem file. Beside it, ID.xz holds the placements of all its solutions as JSON, in the order in
which they are numbered, so that neither opening it nor a hint needs a search.
"""

import json
import lzma
from dataclasses import replace
from functools import cache
from pathlib import Path

from burrwood.engine.interlock.assemblies.placements import Placements
from burrwood.engine.interlock.assemblies.problem import Assembly
from burrwood.engine.search import Budget
from burrwood.models.formats.problem_set import ProblemSet
from burrwood.models.formats.problem_toml import parse_problems
from burrwood.models.i18n import _
from burrwood.models.kinds.document import Document
from burrwood.models.puzzle import NamedProblem, Origin, Puzzle


def path_of(puzzle_id: str) -> Path:
    """Return the path of a packing's problem file."""
    return Path(__file__).parent / "puzzles" / f"{puzzle_id}.toml"


def read_problems(puzzle_id: str) -> ProblemSet:
    """Return a packing as the problem that its file holds."""
    path = path_of(puzzle_id)
    problems = parse_problems(Document(path, path.read_text("utf-8")), puzzle_id)
    problems.label = puzzle_id
    return problems


def load(puzzle_id: str) -> Puzzle:
    """Return a packing at its first solution."""
    problems, source, assembly = _solved(puzzle_id)
    comment = source.comment and _(source.comment)
    origin = Origin(source, assembly, problem=1, solution=1, problems=problems)
    return Puzzle(puzzle_id, "interlock", source.name, source.problem.rules(assembly), comment, origin=origin)


@cache
def _solved(puzzle_id: str) -> tuple[ProblemSet, NamedProblem, Assembly]:
    solutions = json.loads(lzma.decompress(path_of(puzzle_id).with_suffix(".xz").read_bytes()))
    problems = read_problems(puzzle_id)
    source = replace(problems.read(1), solutions=solutions)
    return problems, source, Placements(source.problem, Budget()).assembly(solutions[0])
