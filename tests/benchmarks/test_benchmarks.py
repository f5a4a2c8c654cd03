"""Each script of this folder is run once with no arguments, at the tiny size that `sized` gives it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT, benchmark
from support.desktop import missing_programs

SCRIPTS = sorted(path for path in Path(__file__).parent.glob("*.py") if path.name != Path(__file__).name)
PATIENCE = 300  # seconds; a search may have to be compiled


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks are written for Linux")
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_benchmark_runs_at_a_tiny_size(script, tmp_path):
    source = script.read_text(encoding="utf-8")
    assert "support.benchmark" in source, "it must take its sizes from `sized`"
    if "x_display" in source and missing_programs() and not os.environ.get("CI"):
        pytest.skip(f"it needs {', '.join(missing_programs())}")
    environment = os.environ | {benchmark.VARIABLE: "1", "PYTHONPATH": str(ROOT / "tests")}
    run = subprocess.run(
        [sys.executable, script],
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert run.returncode == 0, run.stderr
    assert "Traceback" not in run.stderr  # That of a process which it started.
    assert any(character.isdigit() for character in run.stdout), "it printed no figure"
