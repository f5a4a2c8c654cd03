"""Exporting a problem: whole, as one assembly, and on the cover of a booklet."""

import gzip
import re
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader

from burrwood.engine.interlock.assemblies.problem import PieceEntry, Problem
from burrwood.engine.interlock.assemblies.solids import standard_form
from burrwood.models import PuzzleError, export, load
from burrwood.models.api.loading import open_source
from burrwood.models.formats.burrwood_file import write_problem
from burrwood.models.formats.problem_set import SingleProblem
from burrwood.models.printing.results import ExportResult
from burrwood.models.puzzle import NamedProblem
from support import ROOT
from support.problems import SOMA_FILE, problem_text, written

BOX = ROOT / "tests" / "fixtures" / "problems" / "box-pack.toml"
DOMINO = PieceEntry({(0, 0, 0): 0, (1, 0, 0): 0})
SQUARE = {(x, y, 0): 0 for x in range(2) for y in range(2)}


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


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (Problem(SQUARE, [replace(DOMINO, least=1, most=2)]), "problem's ranges"),
        (Problem(SQUARE, [replace(DOMINO, least=2, most=2, groups={1: 2})]), "problem's groups"),
        (
            Problem(SQUARE | {(0, 0, 0): 2}, [DOMINO, PieceEntry(dict.fromkeys(DOMINO.cells, 1))]),
            "'s colours",
        ),
        (Problem({(x, 0, 0): 0 for x in range(300)}, [DOMINO]), "cannot hold this problem; .*limit"),
    ],
)
def test_a_problem_that_would_change_is_refused(problem, cause):
    with pytest.raises(PuzzleError, match=cause):
        write_problem(SingleProblem(NamedProblem(problem, "Mine")), 1, ExportResult())


def test_whatever_else_is_left_out_is_named():
    painted = PieceEntry(dict.fromkeys(DOMINO.cells, 1))
    result = ExportResult()
    write_problem(SingleProblem(NamedProblem(Problem(SQUARE, [DOMINO, painted]), "Mine", "By me")), 1, result)
    assert result.warnings == [
        "Pieces of one shape become copies there, so swapping them is not counted.",
        "A .toml file has no place for the comment and the colours.",
    ]


@pytest.mark.parametrize("name", ["out.toml", "out.xmpuzzle"])
def test_the_other_problems_of_a_file_are_mentioned(tmp_path, name):
    path = Path(export("interlock-3", tmp_path / "two.xmpuzzle").file)
    path.write_bytes(
        re.sub(rb"(?s)<problem .*</problem>", rb"\g<0>\g<0>", gzip.decompress(path.read_bytes()))
    )
    assert export(path, tmp_path / name).warnings[-1].startswith("Only problem 1 of 2 was written.")
    assert not export(path, tmp_path / name, problem=2, force=True).warnings


def test_the_cover_gives_the_solutions_and_their_levels(tmp_path):
    def cover(puzzle):
        return PdfReader(export(puzzle, tmp_path / "a.pdf", force=True).file).pages[0].extract_text()

    assert "223 solutions, levels 1 to 4. This booklet shows one of them." in cover(BOX)
    assert "solutions" not in cover("interlock-3")
