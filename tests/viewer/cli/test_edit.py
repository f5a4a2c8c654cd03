import subprocess
import sys

import pytest

from burrwood.viewer.cli.main import main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["peg-full"], "Only interlocking"), (["absent.toml"], "no such file"), (["--solution", "2"], "PUZZLE")],
)
def test_bad_input_is_refused_before_a_window_opens(capsys, arguments, cause):
    assert main(["edit", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_the_game_starts_without_the_studio():
    script = (
        "import sys, burrwood.viewer.screens.app; sys.exit(any('.studio' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
