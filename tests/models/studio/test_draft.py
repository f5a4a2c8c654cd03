import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from burrwood.engine import limits
from burrwood.models import PuzzleError
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio import starts
from burrwood.models.studio.design import Design
from burrwood.models.studio.draft import Draft, stored_design, stored_drafts
from support import ROOT
from support.full_disk import full_disk

EMPTY = starts.from_shape(frozenset(), False)
FIXTURE = ROOT / "tests" / "fixtures" / "studio" / "design-1.jsonl"

EDITS = {
    "add": lambda design, piece, voxels: design.with_voxels(piece, voxels),
    "remove": lambda design, piece, voxels: design.without_voxels(piece, voxels),
    "lock": lambda design, _piece, voxels: design if design.is_loose else design.with_locked(voxels, True),
    "optional": lambda design, _piece, voxels: design.with_optional(voxels, True),
    "new": lambda design, _piece, _voxels: design.with_new_piece(),
    "mirror": lambda design, piece, _voxels: design.with_mirrored(piece),
    "delete": lambda design, piece, _voxels: design.without_piece(piece),
    "axes": lambda design, _piece, _voxels: design.with_fixed_axes(not design.is_loose),
    "loosen": lambda design, _piece, _voxels: starts.taken_apart(design),
    "rename": lambda design, piece, _voxels: replace(design, name=f"Maçã {piece}"),
}
STEPS = st.tuples(
    st.sampled_from([*EDITS, "add", "undo", "undo", "redo", "reopen"]),
    st.integers(0, 5),
    st.frozensets(st.tuples(*[st.integers(-1, 1)] * 3), max_size=5),
)


def row_of(length):
    """Return a draft that has drawn a row, a voxel at a time."""
    draft = Draft(DataDir(), EMPTY)
    for x in range(length):
        draft.edit(draft.design.with_voxels(1, {(x, 0, 0)}))
    return draft


@settings(max_examples=40)
@given(st.lists(STEPS, min_size=8, max_size=20))
def test_the_history_agrees_with_a_plain_list_across_restarts(steps):
    with tempfile.TemporaryDirectory() as folder:
        data_dir = DataDir(Path(folder))
        draft = Draft(data_dir, EMPTY)
        draft.keep()
        designs, place = [EMPTY], 0
        for name, piece, voxels in steps:
            if name == "undo":
                draft.undo()
                place = max(0, place - 1)
            elif name == "redo":
                draft.redo()
                place = min(len(designs) - 1, place + 1)
            elif name == "reopen":
                draft = Draft.open(data_dir, draft.path)
            else:
                edited = EDITS[name](designs[place], piece % len(designs[place].pieces) + 1, voxels)
                draft.edit(edited)
                if edited != designs[place]:
                    place += 1
                    designs[place:] = [edited]
            assert draft.design == designs[place]
            assert stored_design(data_dir, draft.path) == designs[place]
        assert stored_drafts(data_dir) == [draft.path]


def test_nothing_is_written_before_the_first_edit():
    row_of(0)
    assert stored_drafts(DataDir()) == []


def test_a_refused_edit_changes_nothing():
    draft = row_of(1)
    with pytest.raises(PuzzleError):
        draft.edit(draft.design.with_voxels(1, {(40, 0, 0)}))
    assert stored_design(DataDir(), draft.path).solid == {(0, 0, 0)}


def test_a_line_cut_short_loses_that_edit_alone():
    path = row_of(3).path
    path.write_bytes(path.read_bytes()[:-6])
    data_dir = DataDir()
    draft = Draft.open(data_dir, path)
    draft.edit(draft.design.with_voxels(2, {(0, 1, 0)}))
    assert not data_dir.notices
    assert stored_design(DataDir(), path).solid == {(0, 0, 0), (1, 0, 0), (0, 1, 0)}


def test_a_damaged_file_is_kept_aside_and_opens_as_far_as_it_can():
    path = row_of(3).path
    damaged = path.read_bytes().replace(b"[1,0,0]", b"[1,0")
    path.write_bytes(damaged)
    data_dir = DataDir()
    draft = Draft.open(data_dir, path)
    assert stored_design(DataDir(), draft.path).solid == {(0, 0, 0)}
    assert "damaged" in data_dir.notices[0]
    assert [kept.read_bytes() for kept in (data_dir.path / "kept").iterdir()] == [damaged]


def test_a_newer_format_is_refused_and_left_alone():
    path = row_of(1).path
    path.write_text('{"burrwood-design": 3}\n')
    with pytest.raises(PuzzleError, match="newer Burrwood"):
        Draft.open(DataDir(), path)
    assert path.read_text() == '{"burrwood-design": 3}\n'


def test_two_windows_on_one_design_each_keep_their_work():
    first = row_of(1)
    second = Draft.open(DataDir(), first.path)
    first.edit(first.design.with_voxels(2, {(0, 1, 0)}))
    second.edit(second.design.with_voxels(3, {(0, 0, 1)}))
    assert {stored_design(DataDir(), path) for path in stored_drafts(DataDir())} == {
        first.design,
        second.design,
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_however_it_was_saved_and_is_not_written_to(tmp_path, encoding):
    path = tmp_path / "design.jsonl"
    data = FIXTURE.read_text().replace("\n", "\r\n").encode(encoding)
    path.write_bytes(data)
    draft = Draft.open(DataDir(), path)
    draft.redo()
    assert draft.design == Design("Maçã", pieces=(frozenset({(0, 0, 0)}), frozenset({(1, 0, 0)})))
    assert path.read_bytes() == data


def test_a_disk_that_cannot_be_written_does_not_stop_the_work(data_dir):
    data_dir.mkdir()
    (data_dir / "designs").write_text("a file in the way")
    assert len(row_of(2).design.solid) == 2


def test_a_design_that_the_disk_refused_can_be_opened_and_is_saved_once_there_is_room():
    data_dir = DataDir()
    draft = Draft(data_dir, EMPTY)
    draft.keep()
    with full_disk(room=draft.path.stat().st_size + 5):
        for x in range(3):
            draft.edit(draft.design.with_voxels(1, {(x, 0, 0)}))
        assert not data_dir.save_unsaved()
        assert draft.is_unsaved
        assert stored_design(DataDir(), draft.path) == EMPTY
        (path,) = stored_drafts(data_dir)
        draft = Draft.open(data_dir, path)
    assert data_dir.save_unsaved()
    assert not draft.is_unsaved
    assert len(stored_design(DataDir(), path).solid) == 3
    draft.undo()
    assert [len(stored_design(DataDir(), each).solid) for each in stored_drafts(DataDir())] == [2]


CUBE = starts.from_shape(frozenset(product(range(4), repeat=3)), False)


@pytest.fixture
def small_limit(monkeypatch):
    """Makes a journal hold about twenty edits of the whole `CUBE`."""
    monkeypatch.setattr(limits, "JOURNAL_BYTES", 12_000)


def test_edits_that_were_undone_do_not_fill_a_journal(small_limit):
    draft = Draft(DataDir(), CUBE)
    for _ in range(104):
        draft.edit(draft.design.without_piece(1))
        draft.undo()
        assert draft.path.stat().st_size <= limits.JOURNAL_BYTES
    opened = Draft.open(DataDir(), draft.path)
    assert opened.design == CUBE
    opened.redo()
    assert not opened.design.solid


def test_a_history_too_long_for_a_journal_keeps_its_latest_edits_and_opens_from_anywhere(
    small_limit, tmp_path
):
    draft = Draft(DataDir(), CUBE)
    designs = []
    for step in range(60):
        designs.append(replace(draft.design.with_voxels(1 + step % 2, CUBE.solid), name=str(step)))
        draft.edit(designs[-1])
        copy = tmp_path / "copy.jsonl"
        copy.write_bytes(draft.path.read_bytes())
        opened = Draft.open(DataDir(), copy)
        assert opened.design == designs[-1]
    undone = [opened.design]
    while opened.can_undo:
        opened.undo()
        undone.append(opened.design)
    assert 5 <= len(undone) < 60
    assert undone == designs[::-1][: len(undone)]
    opened.keep()
    assert stored_design(DataDir(), opened.path) == undone[-1]


def test_a_journal_that_an_earlier_version_let_grow_past_the_limit_opens_whole(small_limit):
    draft = Draft(DataDir(), CUBE)
    draft.edit(draft.design.without_piece(1))
    header, start, change = draft.path.read_bytes().splitlines(keepends=True)
    draft.path.write_bytes(header + start + (change + b'"undo"\n') * 104)
    assert draft.path.stat().st_size > limits.JOURNAL_BYTES
    opened = Draft.open(DataDir(), draft.path)
    assert (opened.design, opened.can_redo) == (CUBE, True)


KILLED = """
from itertools import product
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.studio.design import Design
from burrwood.models.studio.draft import Draft

draft = Draft(DataDir(), Design(pieces=(frozenset(),)))
for voxel in product(range(32), repeat=3):
    draft.edit(draft.design.with_voxels(1, {voxel}))
    print(flush=True)
"""


def test_a_kill_loses_no_edit_that_had_been_made():
    with subprocess.Popen([sys.executable, "-c", KILLED], stdout=subprocess.PIPE) as run:
        for _ in range(200):
            assert run.stdout.readline()
        run.kill()
        made = 200 + len(run.stdout.readlines())
    (path,) = stored_drafts(DataDir())
    assert len(Draft.open(DataDir(), path).design.solid) in (made, made + 1)
