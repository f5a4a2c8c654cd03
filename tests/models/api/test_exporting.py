"""Exporting a problem: whole, as one assembly, and on the cover of a booklet."""

import pytest
from pypdf import PdfReader

from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.assemblies.solids import standard_form
from burrwood.models import PuzzleError, export, load
from burrwood.models.api.loading import open_source
from burrwood.models.formats.writers.problem_file import problems_text
from burrwood.models.puzzle import NamedProblem
from support import ROOT
from support.problems import SOMA_FILE, problem_text, written

BOX = ROOT / "tests" / "fixtures" / "problems" / "box-pack.toml"
DOMINO = PieceEntry({(0, 0, 0): 0, (1, 0, 0): 0})


def source_of(name):
    return open_source(name).problems.read(1)


@pytest.mark.parametrize("name", [SOMA_FILE, BOX, "burr6:240,416,768,928,960,999"])
def test_a_problem_is_written_whole(tmp_path, name):
    result = export(name, tmp_path / "out.toml")
    before, after = source_of(name), source_of(result.file)
    assert not result.warnings
    assert (after.name, after.piece_names) == (before.name, before.piece_names)
    assert (after.problem.result, after.problem.optional) == (before.problem.result, before.problem.optional)
    assert [(standard_form(entry.cells.keys()), entry.most) for entry in after.problem.entries] == [
        (standard_form(entry.cells.keys()), entry.most) for entry in before.problem.entries
    ]


def test_a_problem_with_no_solution_is_written_too_and_stays_face_up(tmp_path):
    path = written(tmp_path, "flip = false\n" + problem_text("###", "##", "##"))
    assert source_of(export(path, tmp_path / "out.toml").file).problem == source_of(path).problem


def test_with_a_solution_it_is_that_assembly(tmp_path):
    result = export(BOX, tmp_path / "out.toml", solution=3)
    assert open_source(result.file).puzzle.rules.shapes == load(BOX, solution=3).rules.shapes


def test_a_problem_over_a_limit_of_the_file_is_refused():
    source = NamedProblem(Problem({(x, 0, 0): 0 for x in range(300)}, [DOMINO]))
    with pytest.raises(PuzzleError, match=r"cannot hold this problem; .*limit"):
        problems_text("Mine", [source])


def test_the_cover_gives_the_solutions_and_their_levels(tmp_path):
    def cover(puzzle):
        return PdfReader(export(puzzle, tmp_path / "a.pdf", force=True).file).pages[0].extract_text()

    assert "223 solutions, levels 1 to 4. This booklet shows one of them." in cover(BOX)
    assert "solutions" not in cover("interlock-3")
