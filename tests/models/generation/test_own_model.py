import json
import struct
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import trimesh

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import bounds, detached, shifted
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError, catalogue
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.generation.built_in_shapes import SHAPES
from burrwood.models.generation.make import make
from burrwood.models.generation.orders import Order
from burrwood.models.generation.own_model import Model
from support.guarantees import box, check_free_guarantees, check_guarantees
from support.model_files import (
    FIXTURES,
    mesh_object,
    saved,
    three_mf,
    vox,
    vox_model,
    vox_transform,
    voxels_of,
)

MESH_FORMATS = ("stl", "obj", "ply", "off", "glb", "gltf", "3mf")


@pytest.mark.parametrize("kind", MESH_FORMATS)
def test_a_box_is_read_from_each_format(kind, tmp_path):
    mesh = trimesh.creation.box((40, 30, 20) if "gl" not in kind else (40, 20, 30)).apply_translation(
        (900, -7, 3)
    )
    voxels = voxels_of(saved(mesh, tmp_path / f"box.{kind}"))
    assert bounds(voxels) == ((0, 0, 0), (8, 6, 4))
    assert len(voxels) == 192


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
    assert made.puzzle.name == "drum, level 4"
    assert made.code is None
    assert check_guarantees(made.puzzle.rules, voxels_of(path))["level"] == 4


def test_a_normal_that_is_no_number_does_no_harm(tmp_path):
    text = trimesh.creation.box().export(file_type="stl_ascii")
    (path := tmp_path / "box.stl").write_text(text.replace("facet normal", "facet normal 1.#QNAN", 1))
    assert voxels_of(path) == box(6, 6, 6).voxels


def test_a_mesh_cannot_make_us_read_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trimesh.creation.box().export(tmp_path / "box.gltf")
    assert all(
        (tmp_path / each["uri"]).exists()
        for each in json.loads((tmp_path / "box.gltf").read_text())["buffers"]
    )
    with pytest.raises(PuzzleError, match="in another file"):
        voxels_of(tmp_path / "box.gltf")


_BOX = trimesh.creation.box()
_TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 {}\n"


def _built(first_object):
    return three_mf({"a": f'<model>{first_object}<item objectid="1"/></model>'})


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.stl", None, "no such file"),
        ("a.zip", b"PK", "must end in"),
        ("a.stl", b"", "empty"),
        ("a.stl", _BOX.export(file_type="stl")[:300], "cut short"),
        ("a.stl", _BOX.export(file_type="stl_ascii").encode()[:300], "cut short"),
        ("a.stl", b"<!DOCTYPE html><title>Sign in</title>", "not a file in the STL format"),
        ("a.stl", b"solid\nfacet normal\nouter loop\nvertex 0 0 1,5\nendfacet", "line 4"),
        ("a.glb", _BOX.export(file_type="glb")[:300], "cut short"),
        ("a.glb", b"glTF" + struct.pack("<4I", 1, 20, 0, 0), "uses glTF 1"),
        ("a.gltf", b'{"extensionsRequired": ["EXT_meshopt_compression"]}', "uses EXT_meshopt_compression"),
        ("a.gltf", b'{\n"nodes": [', "JSON is damaged at line 2"),
        ("a.gltf", b'{"nodes": [{"mesh": 3}]}', "scene is damaged"),
        ("a.gltf", b'{"scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}]}', "holds itself"),
        ("a.glb", (FIXTURES / "draco-box.glb").read_bytes().replace(b"DRACO", b"DRAKE"), "Draco"),
        ("a.ply", b"ply\nnonsense", "cut short"),
        ("a.ply", b"ply\nelement vertex many\nend_header", "header is damaged at line 2"),
        ("a.ply", trimesh.PointCloud(_BOX.vertices).export(file_type="ply"), "no faces"),
        ("a.ply", _BOX.export(file_type="ply")[:-20], "cut short"),
        ("a.off", _BOX.export(file_type="off").encode()[:-8], "cut short"),
        ("a.off", b"OFF\n# a note\n3 1 0\n0 0 0\n1 0\n", "line 5"),
        ("a.obj", _TRIANGLE.format(0).encode(), "no faces"),
        ("a.obj", _TRIANGLE.format(1).encode() + b"f 1 2 9\n", "names a vertex"),
        ("a.obj", _TRIANGLE.format(1).encode() + b"f 1 2 -9\n", "names a vertex"),
        ("a.obj", _TRIANGLE.format(1).encode() + b"f 0 1 2\n", "names a vertex"),
        ("a.obj", _TRIANGLE.format(1).encode() + b"f 1 2 " + b"9" * 30, "names a vertex"),
        ("a.obj", _TRIANGLE.format("1,5").encode(), "line 3"),
        ("a.obj", _TRIANGLE.format("nan").encode() + b"f 1 2 3\n", "not a number"),
        ("a.obj", _TRIANGLE.format(0).encode() + b"f 1 2 3\n", "is flat"),
        ("a.obj", _TRIANGLE.format(1).encode() + b"surf 0 1 0 1 1 2 3\n", "uses NURBS"),
        ("a.3mf", b"PK", "archive is damaged"),
        ("a.3mf", three_mf({"a": "<model/>"}), "no faces"),
        ("a.3mf", three_mf({"a": "<model/>", "Metadata/plate_1.gcode": "G28"}), "sliced plate"),
        ("a.3mf", three_mf({"a": "<model>\n<item/></model>"}), '"a" is damaged at line 2'),
        ("a.3mf", three_mf({"a": '<!DOCTYPE m [<!ENTITY e "x">]><model/>'}), "uses DOCTYPE"),
        ("a.3mf", _built('<object id="1"><component objectid="1"/></object>'), "holds itself"),
        ("a.3mf", _built('<object id="1"><mesh><b:beamlattice/></mesh></object>'), "uses beamlattice"),
        ("a.3mf", _built(mesh_object(_BOX, 1, 'type="support"')), "not printed"),
        ("a.3mf", three_mf({"a": '<m><item objectid="1" p:path="/../other.model"/></m>'}), "lacks its part"),
        ("a.vox", vox(*vox_model(box(4, 4, 4).voxels))[:-9], "cut short"),
        ("a.vox", vox(*vox_model(box(4, 4, 4).voxels), vox_transform(0, 0)), "holds itself"),
        ("a.vox", vox(*vox_model(box(4, 4, 4).voxels), vox_transform(0, 7)), "scene is damaged"),
        ("a.toml", b'format = 1\nkind = "peg"\nboard = ["oo."]', "only an interlocking puzzle"),
        ("a.obj", _TRIANGLE.format(1).encode() + b"f " + b"1 2 3 " * 200_000, "more faces"),
        ("a.ply", b"ply\nformat ascii 1.0\nelement face 9000000000\nend_header\n", "more faces"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_meshes_are_named(name, data, cause, tmp_path):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    with pytest.raises(PuzzleError, match=f"{name}: .*({cause})"):
        voxels_of(tmp_path / name)


@pytest.mark.parametrize("kind", MESH_FORMATS)
@pytest.mark.parametrize("limit", ["MESH_BYTES", "MESH_FACES"])
def test_mesh_limits(kind, limit, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 11)
    with pytest.raises(PuzzleError, match="limit of 11"):
        voxels_of(saved(_BOX, tmp_path / f"box.{kind}"))


@pytest.mark.parametrize("name", sorted(path.name for path in FIXTURES.glob("step*")))
def test_files_as_people_save_them_read_like_the_clean_one(name):
    assert voxels_of(FIXTURES / name) == box(6, 6, 3).voxels | box(3, 6, 6).voxels


def test_a_long_block_is_kept_thick_enough_to_lock():
    assert voxels_of(FIXTURES / "long-block.obj") == box(8, 3, 3).voxels
    assert voxels_of(FIXTURES / "long-block.obj", free_moves=True) == box(20, 6, 6).voxels


def test_a_mesh_with_no_floor_is_filled(tmp_path):
    mesh = trimesh.creation.box((10, 6, 8))
    mesh.update_faces(mesh.face_normals[:, 2] > -0.5)
    voxels = Model(saved(mesh, tmp_path / "open.stl")).shape(True, 10).voxels
    assert shifted(box(10, 6, 7).voxels, (0, 0, 1)) <= voxels <= box(10, 6, 8).voxels


def test_thin_legs_are_kept_and_joined_and_a_speck_is_left_out(tmp_path):
    feet = [(x, y) for x in (-4.4, 4.4) for y in (-2.4, 2.4)]
    legs = [trimesh.creation.box((0.1, 0.1, 4)).apply_translation((x, y, 2)) for x, y in feet]
    top = trimesh.creation.box((10, 6, 2)).apply_translation((0, 0, 5))
    speck = trimesh.creation.box((0.1, 0.1, 0.1)).apply_translation((0.2, 0.2, 0.2))
    path = saved(trimesh.util.concatenate([top, speck, *legs]), tmp_path / "table.stl")
    shape = Model(path).shape(True, 20)
    assert Model(path).left_out == ["2 (0.1 × 0.1 × 0.1)"]
    assert not detached(shape.voxels)
    on_the_floor = {(x, y) for x, y, z in shape.voxels if z == 0}
    assert {(1, 1), (1, 10), (18, 1), (18, 10)} <= on_the_floor <= set(product((0, 1, 18, 19), (1, 10)))


def test_fixed_axes_say_when_the_form_is_lost(tmp_path):
    tube = Model(saved(trimesh.creation.annulus(0.97, 1, 2), tmp_path / "tube.stl"))
    assert tube.shape().is_coarse
    assert not tube.shape(free_moves=True).is_coarse
    assert not Model(FIXTURES / "step.obj").shape().is_coarse


@pytest.mark.parametrize("kind", ["stl", "glb"])
@pytest.mark.parametrize(("up", "height"), [("x", 8), ("y", 6), ("z", 4)])
def test_the_axis_that_is_up_is_the_file_s_own(kind, up, height, tmp_path):
    shape = Model(saved(trimesh.creation.box((8, 6, 4)), tmp_path / f"box.{kind}")).shape(up=up)
    assert bounds(shape.voxels)[1][2] == height


@pytest.mark.parametrize("kind", ["stl", "obj"])
@pytest.mark.parametrize("up", ["y", "z"])
def test_a_model_stands_on_its_flat_base(kind, up, tmp_path):
    cone = trimesh.creation.cone(4, 8)
    if up == "y":
        cone.vertices = cone.vertices[:, [0, 2, 1]] * (1, 1, -1)
    layers = Counter(z for _x, _y, z in Model(saved(cone, tmp_path / f"cone.{kind}")).shape().voxels)
    assert layers[0] == max(layers.values()) > 4 * layers[max(layers)]


@pytest.mark.parametrize(("kind", "up"), [("stl", "z"), ("ply", "z"), ("obj", "y"), ("glb", "y")])
def test_a_model_with_no_flat_base_stands_as_is_usual_for_its_format(kind, up, tmp_path):
    assert Model(saved(trimesh.creation.icosphere(1), tmp_path / f"ball.{kind}")).usual_up == up


def test_the_wide_end_stays_down_whichever_axis_is_up():
    model = Model(FIXTURES / "step.obj")
    layers = Counter(z for _x, _y, z in model.shape(up="x").voxels)
    assert (layers[0], layers[5]) == (36, 18)


@pytest.mark.parametrize(
    ("free_moves", "side", "cause"),
    [(False, 9, "4 to 8"), (True, 21, "up to 20"), (True, 3, "4 to 8"), (True, 20, "at most 13 fit")],
)
def test_a_resolution_out_of_range_is_explained(free_moves, side, cause):
    with pytest.raises(PuzzleError, match=cause):
        Model(FIXTURES / "step.obj").shape(free_moves, side)


def test_a_slicer_s_3mf_places_objects_from_other_parts(tmp_path):
    lower = '<component p:path="/3D/b.model" objectid="1" transform="6 0 0 0 6 0 0 0 3 3 3 1.5"/>'
    upper = '<component p:path="/3D/b.model" objectid="1" transform="-3 0 0 0 6 0 0 0 3 1.5 3 4.5"/>'
    start = f'<model><object id="2">{lower}{upper}</object><build><item objectid="2"/></build></model>'
    path = tmp_path / "step.3mf"
    path.write_bytes(three_mf({"3D/a.model": start, "3D/b.model": f"<model>{mesh_object(_BOX)}</model>"}))
    assert voxels_of(path) == voxels_of(FIXTURES / "step.obj")


def test_voxel_art_is_kept_as_it_is_with_a_loose_voxel_joined(tmp_path):
    art = box(5, 4, 4).voxels | {(5, 3, 4)}
    (path := tmp_path / "art.vox").write_bytes(vox(*vox_model(shifted(art, (7, 2, 1)))))
    voxels = voxels_of(path, free_moves=True)
    assert art < voxels
    assert len(voxels) == len(art) + 1


def test_a_vox_scene_moves_and_turns_its_models(tmp_path):
    shape_node = struct.pack("<4i", 0, 1, 0, 0)
    (path := tmp_path / "scene.vox").write_bytes(
        vox(
            *vox_model(box(8, 4, 4).voxels),
            vox_transform(0, 1),
            (b"nGRP", struct.pack("<5i", 1, 0, 2, 2, 4)),
            vox_transform(2, 3, _t="4 2 2"),
            (b"nSHP", struct.pack("<i", 3) + shape_node),
            vox_transform(4, 5, _t="2 4 6", _r="17"),  # a quarter turn about z
            (b"nSHP", struct.pack("<i", 5) + shape_node),
        )
    )
    assert voxels_of(path, True) == box(8, 4, 4).voxels | shifted(box(4, 8, 4).voxels, (0, 0, 4))


def test_a_puzzle_s_outline_becomes_a_free_move_puzzle():
    path = Path(catalogue.__file__).parent / "puzzles" / "hand-garden-path.toml"
    assert voxels_of(path) == SHAPES["cottage"].voxels
    made = make(Order(str(path), 3, 1, 2, rules="free"), Budget(120))
    assert check_free_guarantees(made.puzzle.rules, SHAPES["cottage"].voxels)["level"] == 2


def test_a_burrtools_file_gives_the_shape_that_it_builds(tmp_path):
    (path := tmp_path / "cube.xmpuzzle").write_bytes(xmpuzzle_bytes(catalogue.load("hand-relay")))
    assert voxels_of(path) == SHAPES["cube4"].voxels
