import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
import trimesh

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import bounds, detached
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.formats.meshes import FORMATS, voxels_of
from burrwood.models.generation.generate import make
from burrwood.models.generation.orders import Order
from burrwood.models.generation.shapes import SHAPES, target_shape_of
from burrwood.models.kinds.registry import fingerprint
from support.guarantees import check_guarantees


def test_shapes_are_solid_and_fit_the_designer():
    for _title, voxels in SHAPES.values():
        low, high = bounds(voxels)
        assert low == (0, 0, 0) and max(high) <= 8 and not detached(voxels)


def test_orders_and_the_measure_load_nothing_heavy():
    script = (
        "import sys, burrwood.models.generation.generate, burrwood.engine.interlock.generator.difficulty;"
        "assert not {'numpy', 'numba', 'trimesh'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_codes_survive_retyping_and_catch_slips():
    chance = random.Random(1)
    for _ in range(200):
        target = chance.choice([{"level": chance.randint(1, 250)}, {"difficulty": chance.randrange(5)}])
        seed = chance.choice([0, chance.randrange(10**6), 2**64 - 1])
        order = Order(chance.choice(list(SHAPES)), chance.randint(3, 8), seed, **target)
        retyped = f" “{order.code.lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')}”\n"
        assert Order.from_code(order.code) == Order.from_code(retyped) == order
        digits = list(order.code.replace("-", ""))
        place = chance.randrange(len(digits))
        digits[place] = chance.choice("23456789ABC".replace(digits[place], ""))
        with pytest.raises(PuzzleError):
            Order.from_code("".join(digits))


@pytest.mark.parametrize("code", ["", "1", "hello there", "1" * 5000, "1219-1Fé"])
def test_what_is_no_code(code):
    with pytest.raises(PuzzleError, match="not a puzzle code"):
        Order.from_code(code)


def test_a_later_version_s_code_is_named_as_such():
    with pytest.raises(PuzzleError, match="another version"):
        Order.from_code("2" + Order("cube5", 4, 1, 5).code[1:])


@pytest.mark.parametrize(("index", "shape"), list(enumerate(SHAPES)))
def test_every_shape_keeps_the_guarantees_at_the_level_ordered(index, shape):
    pieces, level = 3 + index % 6, 1 + index * 3 % 7
    made = make(Order(shape, pieces, index, level), Budget(120))
    facts = check_guarantees(made.puzzle.rules, SHAPES[shape].voxels)
    assert made.reached and len(made.puzzle.rules.pieces) == pieces
    assert (facts["level"], facts["par"]) == (level, made.par) and made.level == level
    assert target_shape_of(shape, pieces).surface <= frozenset().union(*made.puzzle.rules.shapes)


@pytest.mark.parametrize("pieces", [3, 6, 8])
def test_the_burr_looks_like_bars(pieces):
    shapes = make(Order("burr", pieces, 1, 3), Budget(120)).puzzle.rules.shapes
    blocks = target_shape_of("burr", pieces).blocks
    owners = [next(n for n, shape in enumerate(shapes) if block <= shape) for block in blocks]
    assert sorted(owners) == list(range(6)) if pieces == 6 else len(owners) == 12


@pytest.mark.parametrize(
    ("code", "cores", "expected"),
    [
        ("1219-1F4", 1, "a178a5daa4e607c6"),
        ("1219-1F4", 7, "a178a5daa4e607c6"),
        ("1413-3F6", 2, "a27f44e831d46316"),
        ("17ZB-838", 3, "7b7c0b2fb3c1169c"),
    ],
)
def test_a_code_makes_the_same_puzzle_anywhere(code, cores, expected, monkeypatch):
    """If this fails, codes that players have shared are broken: give them a new version."""
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    order = Order.from_code(code)
    made = make(order, Budget(120))
    assert (made.code, fingerprint(made.puzzle)) == (code, expected)
    assert order.difficulty in (None, made.difficulty.grade)


@pytest.mark.parametrize("target", [{"level": 200}, {"difficulty": 4}, {}])
def test_cancelling_gives_the_best_so_far(target):
    budget, levels = Budget(120), []
    made = make(Order("cube4", 3, 1, **target), budget, lambda level: (levels.append(level), budget.cancel()))
    assert (made.reached, made.code) == (not target, None)
    assert made.level == max(levels) or "difficulty" in target
    assert check_guarantees(made.puzzle.rules, SHAPES["cube4"].voxels)["level"] == made.level


def test_cancelling_at_once_gives_nothing():
    budget = Budget()
    budget.cancel()
    assert make(Order("cube5", 4, 1, 5), budget) is None


def saved(mesh, path):
    mesh.export(path, **({"embed_buffers": True} if path.suffix == ".gltf" else {}))
    return path


@pytest.mark.parametrize("kind", FORMATS)
def test_a_box_is_read_from_each_format(kind, tmp_path):
    mesh = trimesh.creation.box((40, 30, 20) if "gl" not in kind else (40, 20, 30)).apply_translation(
        (900, -7, 3)
    )
    voxels = voxels_of(saved(mesh, tmp_path / f"box.{kind}"))
    assert bounds(voxels) == ((0, 0, 0), (8, 6, 4)) and len(voxels) == 192


def test_untidy_meshes_read_like_a_clean_one(tmp_path):
    ball = trimesh.creation.icosphere(3)
    clean = voxels_of(saved(ball, tmp_path / "ball.stl"))
    assert clean == SHAPES["ball"].voxels
    jumbled = np.where(np.arange(len(ball.faces))[:, None] % 3, ball.faces, ball.faces[:, ::-1])
    for faces in ball.faces[:, ::-1], jumbled, ball.faces[2:], np.tile(ball.faces, (2, 1)):
        assert (
            voxels_of(saved(trimesh.Trimesh(ball.vertices, faces, process=False), tmp_path / "a.stl"))
            == clean
        )
    texts = {
        "BALL.OBJ": ball.export(file_type="obj").replace("# ", "# maçã "),
        "ball.stl": ball.export(file_type="stl_ascii").replace("solid ", "solid maçã"),
        "ball.ply": ball.export(file_type="ply", encoding="ascii")
        .decode()
        .replace("comment", "comment maçã"),
    }
    for name, text in texts.items():
        for encoding, newline in ("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n"):
            (tmp_path / name).write_text(text, encoding, newline=newline)
            assert voxels_of(tmp_path / name) == clean
    (tmp_path / "a.ply").write_bytes(ball.export(file_type="ply").replace(b"comment", b"comment ma\xe7\xe3"))
    assert voxels_of(tmp_path / "a.ply") == clean


def test_a_mesh_becomes_a_puzzle(tmp_path):
    path = saved(trimesh.creation.cylinder(3, 6), tmp_path / "drum.ply")
    made = make(Order(str(path), 4, 1, 4), Budget(120))
    assert (made.puzzle.name, made.code) == ("drum, level 4", None)
    assert check_guarantees(made.puzzle.rules, voxels_of(path))["level"] == 4


def test_a_flaw_that_is_read_past_prints_no_traceback(tmp_path):
    """In a process of its own, as pytest would catch the log."""
    text = trimesh.creation.box().export(file_type="stl_ascii")
    (path := tmp_path / "box.stl").write_text(text.replace("facet normal", "facet normal 1.#QNAN", 1))
    script = (
        "import sys, pathlib, burrwood.models.formats.meshes as m; m.voxels_of(pathlib.Path(sys.argv[1]))"
    )
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_mesh_cannot_make_us_read_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trimesh.creation.box().export(tmp_path / "box.gltf")
    assert all(
        (tmp_path / each["uri"]).exists()
        for each in json.loads((tmp_path / "box.gltf").read_text())["buffers"]
    )
    with pytest.raises(PuzzleError, match="needs another file"):
        voxels_of(tmp_path / "box.gltf")


_BOX = trimesh.creation.box()
_TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 {}\n"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.stl", None, "no such file"),
        ("a.zip", b"PK", "must end in"),
        ("a.stl", b"", "empty"),
        ("a.stl", _BOX.export(file_type="stl")[:300], "damaged|no faces"),
        ("a.glb", _BOX.export(file_type="glb")[:300], "damaged"),
        ("a.ply", b"ply\nnonsense", "damaged"),
        ("a.obj", _TRIANGLE.format(0).encode(), "no faces"),
        ("a.obj", _TRIANGLE.format(1).encode() + b"f 1 2 9\n", "damaged"),
        ("a.obj", _TRIANGLE.format("nan").encode() + b"f 1 2 3\n", "damaged"),
        ("a.obj", _TRIANGLE.format(0).encode() + b"f 1 2 3\n", "too flat"),
        ("a.stl", trimesh.creation.box((8, 8, 2)).export(file_type="stl"), "too flat"),
        ("a.stl", trimesh.creation.annulus(0.97, 1, 2).export(file_type="stl"), "too flat"),
        ("a.stl", trimesh.Trimesh(_BOX.vertices, _BOX.faces[2:]).export(file_type="stl"), "open"),
        ("a.obj", _TRIANGLE.format(1).encode() + b"f " + b"1 2 3 " * 200_000, "more faces"),
        ("a.gltf", b'{"accessors": [{"type": "VEC3", "count": 60000000}]}', "more faces"),
        ("a.ply", b"ply\nformat ascii 1.0\nelement face 9000000000\nend_header\n", "more faces"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_meshes_are_named(name, data, cause, tmp_path):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(PuzzleError, match=f"{name}: .*({cause})"):
        voxels_of(tmp_path / name)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("limit", ["MESH_BYTES", "MESH_FACES"])
def test_mesh_limits(kind, limit, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 11)
    with pytest.raises(PuzzleError, match="limit of 11"):
        voxels_of(saved(_BOX, tmp_path / f"box.{kind}"))
