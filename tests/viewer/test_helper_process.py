import json
import shutil
import sysconfig

import pytest

from burrwood.viewer.helper_process import start_helper


@pytest.mark.parametrize("is_frozen", [False, True])
def test_a_helper_starts_from_python_or_from_the_program_itself(is_frozen, monkeypatch):
    if is_frozen:  # The installed command stands in, as it takes no option of Python's either.
        monkeypatch.setattr("sys.executable", shutil.which("burrwood", path=sysconfig.get_path("scripts")))
        monkeypatch.setattr("sys.frozen", True, raising=False)
    with start_helper("diagnosis", "window", environment={"DISPLAY": ""}) as helper:
        output, _errors = helper.communicate(timeout=60)
    assert helper.returncode == 0
    assert json.loads(output).keys() & {"version", "error"}
