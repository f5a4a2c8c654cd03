"""The examples in docs/problems.md work as they are printed."""

import doctest
import json
import re

from burrwood.models import analyse
from support import ROOT
from support.problems import written

PAGE = ROOT / "docs" / "problems.md"


def example(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", PAGE.read_text("utf-8"))[1]


def test_the_problem_file_gives_the_json(tmp_path):
    analysis = analyse(written(tmp_path, example("toml")), list_solutions=True)
    assert analysis.as_json() == json.loads(example("json"))


def test_the_python_session_runs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
