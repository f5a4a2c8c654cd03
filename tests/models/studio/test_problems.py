"""A problem comes back from the studio as it went in."""

import json
from dataclasses import replace

import pytest

from burrwood.engine.interlock.voxels import bounds, minus
from burrwood.engine.search import Budget
from burrwood.models import analyse, export, load
from burrwood.models.api.loading import open_source
from burrwood.models.formats.burrtools.writer import problems_bytes
from burrwood.models.formats.record import WholeProblems
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio import starts
from burrwood.models.studio.comparison import Comparer
from burrwood.models.studio.design import TARGET, Design
from burrwood.models.studio.details import Details
from burrwood.models.studio.draft import Draft
from burrwood.models.studio.opening import open_draft
from burrwood.models.studio.puzzles import DesignProblems, file_text, puzzle_of
from burrwood.models.studio.verdict import Verdict
from support import outside_data
from support.problems import PROBLEMS, written

EVERYTHING = PROBLEMS / "every-key.toml"
NAMED = (PROBLEMS / "named-pieces.toml").read_text()
TWO_NAMES = NAMED.replace("count = 2", '[[piece]]\nname = "Canto"\nlayers = [["##", "#."]]')


def reopened(path):
    """Return the design of a file, after it has been through its journal."""
    draft = open_draft(DataDir(), str(path))
    draft.keep()
    return Draft.open(DataDir(), draft.path).design


def test_a_piece_keeps_its_name_and_its_count():
    design = reopened(PROBLEMS / "named-pieces.toml")
    assert file_text(design).endswith('name = "Corner piece"\nlayers = [\n  ["##", "#."],\n]\ncount = 2\n')
    assert "Corner piece" in puzzle_of(design).comment


def names(design):
    return [design.details_of(piece).name for piece in design.drawn]


def test_a_name_stays_with_its_piece_through_edits(tmp_path):
    draft = open_draft(DataDir(), str(written(tmp_path, TWO_NAMES)))
    assert names(draft.design) == ["Corner piece", "Canto"]
    draft.edit(draft.design.with_copy(1).without_piece(1))
    draft = Draft.open(DataDir(), draft.path)
    assert names(draft.design) == ["Canto", ""]
    draft.undo()
    assert names(draft.design) == ["Corner piece", "Canto"]


def test_pieces_stay_face_up(tmp_path):
    design = reopened(written(tmp_path, "flip = false\n" + (PROBLEMS / "one-face-up.toml").read_text()))
    verdict = Verdict(design)
    verdict.count(Budget())
    assert verdict.tally.finished
    assert verdict.tally.assemblies == 0
    assert analyse(written(tmp_path, file_text(design))).problems[0].assemblies == 0


def test_editing_a_face_up_puzzle_keeps_the_rule(tmp_path):
    assert not starts.from_puzzle(load(written(tmp_path, "flip = false\n" + NAMED)), []).may_flip


def described(problems):
    """Return all that a file says, with each shape moved to the origin."""

    def at_origin(cells):
        low = bounds(cells)[0]
        return {minus(voxel, low): value for voxel, value in cells.items()}

    return [
        (
            at_origin(
                {voxel: (colour, voxel in problem.optional) for voxel, colour in problem.result.items()}
            ),
            [(at_origin(each.cells), each.least, each.most, each.groups) for each in problem.entries],
            (problem.colour_pairs, problem.most_holes, problem.may_flip),
            (source.name or problems.title, source.comment, source.palette),
            (source.result_name, source.piece_names),
        )
        for source in problems.read_all([]).values()
        for problem in [source.problem]
    ]


def test_every_sample_is_the_same_after_the_studio_and_either_export(tmp_path):
    folder = outside_data("xmpuzzle")
    answers = json.loads((folder / "answers.json").read_text())
    samples = [folder / name for name, answer in answers.items() if answer["problems"]]
    assert len(samples) > 70
    for path in samples:
        original = described(open_source(path).problems)
        design = reopened(path)
        problems = DesignProblems(design)
        assert described(problems) == original, path
        assert described(open_source(written(tmp_path, file_text(design))).problems) == original, path
        sources = list(problems.read_all([]).values())
        copy = tmp_path / path.name
        copy.write_bytes(problems_bytes(WholeProblems(design.title, sources, [None] * len(sources))))
        assert described(open_source(copy).problems) == original, path


@pytest.mark.parametrize(
    "name", ["puzzlecad/lohe.misused-key", "burrtools/DraculasDentalDesaster", "burrtools/CubeInCage"]
)
def test_edit_gives_the_counts_of_the_file(name):
    folder = outside_data("xmpuzzle")
    answers = json.loads((folder / "answers.json").read_text())[f"{name}.xmpuzzle"]["problems"]
    design = starts.from_puzzle(load(folder / f"{name}.xmpuzzle"), [])
    for answer in answers:
        verdict = Verdict(design.with_open(answer["problem"]))
        verdict.count(Budget(300))
        assert (verdict.tally.assemblies, verdict.tally.solutions) == (
            answer["assemblies"],
            answer["solutions"],
        )


@pytest.mark.parametrize("ending", ["toml", "xmpuzzle"])
def test_all_that_a_file_can_hold_is_exported(tmp_path, ending):
    original = described(open_source(EVERYTHING).problems)
    assert described(DesignProblems(reopened(EVERYTHING))) == original
    result = export(EVERYTHING, tmp_path / f"out.{ending}")
    assert not result.warnings
    assert described(open_source(result.file).problems) == original
    second = export(EVERYTHING, tmp_path / f"second.{ending}", problem=2).file
    assert [each[:3] for each in described(open_source(second).problems)] == [original[1][:3]]


def test_every_edit_of_a_whole_problem_is_undone_from_its_journal():
    draft = open_draft(DataDir(), str(EVERYTHING))
    history = [draft.design]
    for edit in (
        lambda design: design.with_colour(1, design.voxels_of(1), 3),
        lambda design: design.with_turned(1).with_tipped(TARGET).with_mirrored(2),
        lambda design: design.with_layer_copied(1, 0, 1),
        lambda design: design.with_new_problem(),
        lambda design: design.without_piece(1),
        lambda design: design.with_open(1),
        lambda design: design.without_problem(),
        lambda design: replace(design.with_block(2, (2, 2, 2)), comment="Mine"),
    ):
        draft.edit(edit(draft.design))
        assert draft.design not in history
        history.append(draft.design)
    draft = Draft.open(DataDir(), draft.path)
    for design in reversed(history):
        assert draft.design == design
        draft.undo()


def test_a_journal_takes_the_later_version_only_when_it_needs_it():
    draft = Draft(DataDir(), starts.burr_sticks(6))
    draft.edit(draft.design.without_piece(1))
    assert draft.path.read_text().startswith('{"burrwood-design":1}')
    draft.edit(draft.design.with_details(1, Details(most=2)))
    assert draft.path.read_text().startswith('{"burrwood-design":2}')


def test_shapes_that_no_problem_uses_are_kept_and_faulty_problems_are_named(tmp_path):
    path = tmp_path / "spare.xmpuzzle"
    path.write_text(
        '<puzzle version="2"><shapes><voxel x="2" y="1" z="1">##</voxel><voxel x="1" y="1" z="1">#</voxel>'
        '<voxel x="3" y="1" z="1" name="Spare">###</voxel></shapes><problems><problem/>'
        '<problem><shapes><shape id="1" count="2"/></shapes><result id="0"/></problem></problems></puzzle>'
    )
    data_dir = DataDir()
    design = open_draft(data_dir, str(path)).design
    assert design.details_of(2) == Details("Spare", 0, 0)
    assert "problem 1: the problem has no result shape" in data_dir.notices[0]
    assert analyse(written(tmp_path, file_text(design))).problems[0].assemblies == 1


def test_one_assembly_keeps_its_designers_credit(tmp_path):
    path = tmp_path / "one.toml"
    export(EVERYTHING, path, solution=1)
    assert '# A "comment" of two lines,' in path.read_text()
    assert load(path).voxels


def test_a_solution_whose_body_is_turned_round_differs_only_in_its_key():
    design = open_draft(
        DataDir(), str(outside_data("xmpuzzle") / "puzzlecad" / "lohe.misused-key.xmpuzzle")
    ).design
    verdict = Verdict(design)
    verdict.count(Budget(300))
    comparer = Comparer(design, verdict.solutions)
    assert comparer.compare(2, comparer.compare(1, None)).differing == [7]


def test_a_design_whose_pieces_are_all_in_one_group_has_a_verdict():
    design = starts.taken_apart(Design(pieces=(frozenset({(0, 0, 0)}), frozenset({(1, 0, 0), (2, 0, 0)}))))
    verdict = Verdict(design.with_all_details([Details(), *[Details(groups=((1, 1),))] * 2]))
    verdict.count(Budget())
    assert (verdict.level, verdict.tally.solutions) == (1, 1)
