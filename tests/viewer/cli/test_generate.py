import json
import shutil

import pytest
import trimesh

from burrwood import models
from burrwood.engine.interlock.generator.chain_pool import ChainPool
from burrwood.engine.interlock.voxels import bounds
from burrwood.models.generation import make
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.viewer.cli.main import main
from support import budgets
from support.model_files import FIXTURES

CUBE = "--shape cube5 --pieces 4 --seed 1"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")

    def run(line):
        status = main(line.split())
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in line and out else out, err

    return run


@pytest.fixture
def files(tmp_path):
    return lambda: {path.name: path.read_text() for path in (tmp_path / "work").iterdir()}


@pytest.fixture
def short_of_time(monkeypatch):
    """The budget ends after the first round, however slow the machine."""
    real = make.make
    monkeypatch.setattr(make, "make", lambda order, _budget: real(order, budgets.until_level(1)))


def test_the_file_has_the_level_announced_and_its_code_makes_it_again(run, files):
    status, made, err = run(f"generate {CUBE} --level 5 -o a.toml --json")
    assert status == 0
    assert err == ""
    assert made.items() >= {"level": 5, "reached": True, "rules": "fixed"}.items()
    assert "solutions" not in made
    assert (
        run("analyse a.toml --json")[1].items()
        >= {"level": 5, "par": made["par"], "holds_together": True}.items()
    )
    status, text, _err = run(f"generate --code {made['code'].lower()} -o b.toml")
    assert status == 0
    assert made["code"] in text
    assert f"it is only level {made['hand_level']}" in text
    assert files()["a.toml"] == files()["b.toml"]


def test_a_free_move_puzzle_keeps_its_level_in_the_hand(run, files):
    status, made, _err = run(
        "generate --rules free --shape cube4 --pieces 4 --level 4 --holes 1 --seed 2 -o a.toml --json"
    )
    assert status == 0
    assert made.items() >= {"rules": "free", "level": 4, "hand_level": 4, "solutions": 1}.items()
    assert run("analyse a.toml --json")[1]["level"] == 4
    assert 'rules = "free"' in files()["a.toml"]
    _status, text, _err = run(f"generate --code {made['code']} -o b.toml")
    assert "one solution only" in text
    assert files()["a.toml"] == files()["b.toml"]


def test_the_help_names_every_shape(run):
    assert ", ".join(SHAPES) in " ".join(run("generate --help")[1].split())


def test_a_difficulty_is_read_in_either_language(run):
    status, made, _err = run(
        "generate --shape CUBE5 --pieces 6 --seed 1 --difficulty FÁCIL -o a.toml --json --lang pt-BR"
    )
    assert status == 0
    assert made["difficulty"] == "easy"


def test_a_model_is_sized_and_stood_up_as_asked(run, tmp_path):
    trimesh.creation.box((4, 10, 4)).export(tmp_path / "work" / "bar.stl")
    status, _text, _err = run(
        "generate --rules free --shape bar.stl --voxels 10 --up Y --pieces 3 --level 2 --seed 1 -o a.toml"
    )
    assert status == 0
    assert bounds(frozenset().union(*models.load("a.toml").rules.shapes)) == ((0, 0, 0), (4, 4, 10))


def test_free_moves_are_suggested_when_a_model_s_form_is_lost(run, tmp_path):
    trimesh.creation.annulus(0.9, 1, 2).export(tmp_path / "work" / "tube.stl")
    assert "With --rules free" in run("generate --shape tube.stl --pieces 3 --level 2 --seed 1 -o a.toml")[1]


def test_a_target_out_of_reach_gives_the_best_so_far(run, short_of_time):
    status, made, err = run(f"generate {CUBE} --level 200 -o a.toml --json")
    assert status == 3
    assert made.items() >= {"reached": False, "code": None}.items()
    assert f"level 200 was not reached in time; the nearest found is level {made['level']}" in err
    assert run("analyse a.toml --json")[1]["level"] == made["level"]


def test_seconds_alone_give_the_highest_level_found(run, short_of_time):
    status, made, _err = run(f"generate {CUBE} --seconds 100 -o a.toml --json")
    assert status == 0
    assert made["code"] is None
    assert made["level"] > 5


def test_with_no_time_nothing_is_written(run, files):
    status, made, err = run(f"generate {CUBE} --seconds 1e-9 -o a.toml --json")
    assert status == 3
    assert made == {"file": None, "reached": False, "seed": 1}
    assert "no puzzle was found" in err
    assert files() == {}


def test_a_file_is_replaced_only_by_force_and_only_by_a_whole_puzzle(run, files, tmp_path, monkeypatch):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    (tmp_path / "work" / "a.toml").write_text("mine")
    with monkeypatch.context() as patch:
        patch.setattr(ChainPool, "climb", interrupt)
        assert run(f"generate {CUBE} --level 3 -o a.toml")[0] == 2
        assert run(f"generate {CUBE} --level 3 -o a.toml --force")[0] == 130
    assert files() == {"a.toml": "mine"}
    assert run(f"generate {CUBE} --level 3 -o a.toml --force")[0] == 0
    assert "layers" in files()["a.toml"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--shape cube5", "--pieces is missing"),
        ("--pieces 4", "--shape is missing"),
        (f"{CUBE} --pieces 9", "3 to 8 pieces"),
        (f"{CUBE} --shape cube7", 'no shape "cube7"'),
        (f"{CUBE} --shape lost.stl", "no such file"),
        (f"{CUBE} --seed -1", "the seed must"),
        (f"{CUBE} --level 0", "from 1 to 250"),
        (f"{CUBE} --level 3 --difficulty easy", "not both"),
        (f"{CUBE} --difficulty brutal", "gentle, easy"),
        (f"{CUBE} --rules loose", '"free" or "turning"'),
        (f"{CUBE} --voxels 6", "only for a model"),
        (f"{CUBE} --shape a.stl --up w", "x, y or z"),
        (f"{CUBE} --holes -1", "0 or more"),
        ("--code 1219-1F4 --rules free", "a code holds"),
        (f"{CUBE} --seconds nan", "--seconds"),
        (f"{CUBE} --code 1219-1F4", "a code holds"),
        ("--code 1219-1F5", "not a puzzle code"),
        (f"{CUBE} -o a.stl", "ends in .toml"),
        (f"{CUBE} -o nowhere/a.toml", "no folder"),
    ],
)
def test_bad_input_gets_one_line(run, files, arguments, cause):
    status, out, err = run(f"generate -o a.toml {arguments}")
    assert status == 2
    assert out == ""
    assert err.count("\n") == 1
    assert cause in err
    assert files() == {}


def test_the_objects_that_are_left_out_are_named_and_can_be_chosen(run):
    path = FIXTURES / "two-far-objects.3mf"
    shutil.copy(path, "plate.3mf")
    line = "generate --shape plate.3mf --pieces 3 --level 1 --seed 1 -o a.toml --force"
    assert "2 separate objects. Left out: object 2 (20 × 20 × 20)." in run(line)[1]
    assert run(f"{line} --object 2 --json")[1]["left_out"] == ["1 (40 × 40 × 40)"]
    assert "must be a number from 1" in run(f"{line} --object 0")[2]
    assert models.generate(path, 3, level=1, seed=1).left_out == ("2 (20 × 20 × 20)",)
