"""How many solutions a problem has, and their range of levels."""

import hashlib
import json

from burrwood.engine.search import Budget
from burrwood.models import analyse, load
from burrwood.models.problems.level_range import level_range
from burrwood.viewer.cli.analysis_report import analysis_text
from support.problems import CAGE, PROBLEMS, SOMA_FILE, written

BOX = PROBLEMS / "box-pack.toml"


def test_analyse_gives_the_lowest_level_and_the_highest():
    analysis = analyse(BOX)
    (problem,) = analysis.as_json()["problems"]
    assert (problem["solutions"], problem["lowest_level"], problem["highest_level"]) == (223, 1, 4)
    assert "223 solutions, levels 1 to 4" in analysis_text(analysis)
    assert analyse(BOX, assemblies_only=True).problems[0].lowest_level is None


def test_a_puzzle_has_the_range_of_its_problem():
    assert level_range(load(BOX, solution=9), Budget()).describe() == "223 solutions, levels 1 to 4"
    assert level_range(load(SOMA_FILE), Budget()).describe() == "240 solutions, all of level 1"
    assert level_range(load(PROBLEMS / "named-pieces.toml"), Budget()) is None
    assert level_range(load("interlock-3"), Budget()) is None


def test_a_count_that_cannot_end_says_so():
    found = level_range(load(PROBLEMS / "many-dominoes.toml"), Budget(2))
    assert not found.is_complete
    assert found.describe().startswith("At least ")


def test_a_list_that_an_older_release_kept_is_still_read(tmp_path, data_dir):
    totals = {"assemblies": 77, "solutions": 77, "highest_level": 9, "undecided": 0}
    body = json.dumps({"format": 1, "totals": totals, "hardest": [[9, 0, 2], [1, 0, 1]]}).encode()
    (data_dir / "solutions").mkdir(parents=True)
    checksum = hashlib.sha256(body).hexdigest()[:32].encode()
    (data_dir / "solutions" / "98de803edc2c824c6495839ad591214a.txt").write_bytes(checksum + b"\n" + body)
    assert level_range(load(written(tmp_path, CAGE)), Budget()) == (77, 1, 9, True)
