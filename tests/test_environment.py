"""scripts/environment.py, on a copy in a folder of its own. Nothing is installed."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "scripts" / "environment.py"


@pytest.fixture
def environment(tmp_path, monkeypatch):
    (tmp_path / "scripts").mkdir()
    (tmp_path / "pyproject.toml").touch()
    spec = importlib.util.spec_from_file_location("environment", shutil.copy(SCRIPT, tmp_path / "scripts"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.installs = 0

    def call(command, **_options):
        module.installs += "install" in command
        return subprocess.run([*command, "--without-pip"]).returncode if "venv" in command else 0

    monkeypatch.setattr(subprocess, "call", call)
    return module


def test_a_second_start_installs_nothing_and_an_extra_keeps_what_is_there(environment):
    environment.prepare()
    environment.prepare("test")
    environment.prepare()
    assert environment.installs == 2


@pytest.mark.skipif(os.name == "nt", reason="the interpreter is not a link on Windows")
@pytest.mark.parametrize("first_python", ["removed", "another"])
def test_the_environment_is_made_anew_for_a_new_python(environment, first_python, tmp_path):
    environment.prepare()
    old = tmp_path / "old-python"
    if first_python == "another":
        old.write_text("#!/bin/sh\necho \"('/old', (3, 14))\"\n")
        old.chmod(0o755)
        (receipt,) = environment.FOLDER.glob("installed-*")
        receipt.rename(f"{receipt}-of-the-old-python")
    for link in environment.PYTHON.parent.glob("python*"):
        link.unlink()
        link.symlink_to(old)
    environment.prepare()
    assert environment.installs == 2
    assert subprocess.check_output([environment.PYTHON, "-V"], text=True).split()[1] == sys.version.split()[0]


@pytest.mark.parametrize(
    ("system", "machine", "minor", "advised"),
    [
        ("macosx-10.15-universal2", "x86_64", 14, "3.11 to 3.13"),
        ("macosx-10.15-universal2", "x86_64", 13, None),
        ("macosx-10.15-universal2", "arm64", 14, None),
        ("win-arm64", "ARM64", 11, "3.12 to 3.14"),
        ("win-arm64", "ARM64", 15, "3.12 to 3.14"),
        ("win-arm64", "ARM64", 13, None),
        ("win-amd64", "ARM64", 15, None),
        ("linux-x86_64", "x86_64", 15, None),
    ],
)
def test_a_python_that_numba_lacks_is_named(environment, system, machine, minor, advised):
    advice = environment.unsupported(system, machine, (3, minor))
    assert advised in advice if advised else not advice
