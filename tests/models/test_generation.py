import json
import subprocess
import sys

import numpy as np
import pytest
import trimesh

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import bounds
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError
from burrwood.models.formats.meshes import FORMATS, voxels_of
from burrwood.models.generation.generate import make
from burrwood.models.generation.orders import Order
from burrwood.models.generation.shapes import SHAPES
from support.guarantees import check_guarantees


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
