"""A problem comes back from the studio as it went in."""

import pytest

from burrwood.engine.search import Budget
from burrwood.models import PuzzleError, analyse, load
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio import starts
from burrwood.models.studio.draft import Draft
from burrwood.models.studio.opening import open_draft
from burrwood.models.studio.puzzles import file_text, puzzle_of
from burrwood.models.studio.verdict import Verdict
from support.problems import PROBLEMS, written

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


def test_a_name_stays_with_its_piece_through_edits(tmp_path):
    draft = open_draft(DataDir(), str(written(tmp_path, TWO_NAMES)))
    assert draft.design.piece_names == ("Corner piece", "Canto")
    draft.edit(draft.design.with_copy(1).without_piece(1))
    draft = Draft.open(DataDir(), draft.path)
    assert list(map(draft.design.name_of, draft.design.drawn)) == ["Canto", ""]
    draft.undo()
    assert draft.design.piece_names == ("Corner piece", "Canto")


def test_pieces_stay_face_up(tmp_path):
    design = reopened(written(tmp_path, "flip = false\n" + (PROBLEMS / "one-face-up.toml").read_text()))
    verdict = Verdict(design)
    verdict.count(Budget())
    assert verdict.tally.finished
    assert verdict.tally.assemblies == 0
    assert analyse(written(tmp_path, file_text(design))).problems[0].assemblies == 0


def test_editing_a_face_up_puzzle_keeps_the_rule_or_is_refused(tmp_path):
    assert not starts.from_puzzle(load(written(tmp_path, "flip = false\n" + NAMED))).may_flip
    cubes = f'flip = false\nformat = 1\nkind = "problem"\ntarget = [{["#" * 18] * 2}]\n'
    puzzle = load(written(tmp_path, cubes + '[[piece]]\nlayers = [["#"]]\ncount = 36\n'))
    with pytest.raises(PuzzleError, match="up to 35 pieces"):
        starts.from_puzzle(puzzle)
