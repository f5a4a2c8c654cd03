from pathlib import Path

from burrwood.models.files import write_whole
from support.sessions import only_file


def test_a_file_that_another_program_holds_open_is_replaced_once_it_is_let_go(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def as_on_windows(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        write_whole(tmp_path / "file", b"new")
    assert only_file(tmp_path).read_bytes() == b"new"
