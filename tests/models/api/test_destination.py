import shutil
from itertools import permutations
from pathlib import Path

import pytest

from burrwood.models import PuzzleError, export
from burrwood.models.api import destination


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("target", "old", "new", "open_elsewhere"),
    [
        ("kit", {"a.stl": b"1", "c.stl": b"2"}, {"a.stl": b"3", "b.stl": b"4", "c.stl": b"5"}, "kit/c.stl"),
        ("kit.3mf", [b"1", b"2"], [b"3", b"4", b"5"], "kit-plate-2.3mf"),
        ("kit", {"a.stl": b"1", "b.stl": b"2", "c.stl": b"3"}, {"a.stl": b"4"}, "kit/c.stl"),
        ("kit.3mf", [b"1", b"2"], b"3", "kit-plate-2.3mf"),
    ],
)
def test_a_file_that_is_open_elsewhere_leaves_all_as_it_was(
    tmp_path, monkeypatch, target, old, new, open_elsewhere
):
    destination.write(tmp_path / target, old, force=False)
    before = contents(tmp_path)
    replace = Path.replace

    def as_on_windows(source, to):
        if tmp_path / open_elsewhere in (source, to):
            raise PermissionError(13, "Access is denied")
        return replace(source, to)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(PuzzleError, match=f"{Path(open_elsewhere).name} cannot be written .Access is denied"):
        destination.write(tmp_path / target, new, force=True, is_ours=Path.is_file)
    assert contents(tmp_path) == before


def test_no_plate_is_written_if_one_of_them_exists(tmp_path):
    (tmp_path / "kit-plate-2.3mf").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(PuzzleError, match="--force"):
        destination.write(tmp_path / "kit.3mf", [b"1", b"2"], force=False)
    assert contents(tmp_path) == before
    assert destination.unused_path(tmp_path, "Kit", ".3mf") == tmp_path / "kit-2.3mf"


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('../<a b="c">&amp; ]]> Nó', "a-b-c-amp-nó.3mf"),
        ("..", "puzzle.3mf"),
        ("NUL", "nul-puzzle.3mf"),
        ("A", "a-2.3mf"),
    ],
)
def test_any_title_gives_a_new_name_that_every_system_allows(tmp_path, title, name):
    (tmp_path / "a.3mf").touch()
    assert destination.unused_path(tmp_path, title, ".3mf") == tmp_path / name


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(("first", "second"), list(permutations(["120x75", "75x75", None], 2)))
def test_no_plate_of_an_earlier_kit_stays_beside_a_new_one(tmp_path, first, second):
    export("interlock-4", tmp_path / "kit.3mf", bed=first)
    before = contents(tmp_path)
    with pytest.raises(PuzzleError, match="--force"):
        export("interlock-4", tmp_path / "kit.3mf", bed=second)
    assert contents(tmp_path) == before
    result = export("interlock-4", tmp_path / "kit.3mf", bed=second, force=True)
    assert len(result.files) != len(before)
    assert names(tmp_path) == [Path(file).name for file in result.files]


@pytest.mark.parametrize("header", [None, bytes(80)], ids=["now", "version 0.1.0"])
def test_a_folder_that_holds_another_kit_is_refused_or_cleared_of_that_kit_alone(tmp_path, header):
    folder = tmp_path / "kit"
    for file in map(Path, export("interlock-4", folder, joints=True).files):
        file.write_bytes((header or file.read_bytes()[:80]) + file.read_bytes()[80:])
    shutil.copy(folder / "piece-1-part-1.stl", folder / "piece-1-part-1-mended.stl")
    (folder / "key.stl").write_text("solid my own key")
    (folder / "piece-9.stl").mkdir()
    with pytest.raises(PuzzleError, match="is of an earlier kit; give --force"):
        export("peg-after-24", folder)
    export("peg-after-24", folder, force=True)
    assert names(folder) == ["board.stl", "key.stl", "peg.stl", "piece-1-part-1-mended.stl", "piece-9.stl"]


def test_a_plate_that_we_did_not_write_is_never_removed(tmp_path):
    (tmp_path / "kit-plate-7.3mf").write_text("mine")
    export("interlock-3", tmp_path / "other-kit.3mf", bed="100x100")
    before = names(tmp_path)
    export("interlock-3", tmp_path / "kit.3mf", force=True)
    assert set(names(tmp_path)) == {*before, "kit.3mf"}
