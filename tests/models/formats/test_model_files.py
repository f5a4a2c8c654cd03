"""A model is what its own program shows or would print."""

import base64
import json
import struct
import sys

import numpy as np
import pytest
import trimesh

from burrwood.engine import limits
from burrwood.engine.interlock.voxels import bounds
from burrwood.models import PuzzleError
from burrwood.models.formats.model_files.gltf import read_gltf
from burrwood.models.formats.model_files.obj import read_obj
from burrwood.models.formats.model_files.off import read_off
from burrwood.models.formats.model_files.stl import read_stl
from burrwood.models.formats.model_files.three_mf import read_3mf
from burrwood.models.generation.own_model import Model
from support.guarantees import box
from support.model_files import FIXTURES, mesh_object, three_mf, vox, vox_model, vox_transform, voxels_of

CUBE = trimesh.creation.box(bounds=[(0, 0, 0), (4, 4, 4)])


def box_of(model):
    points = np.concatenate([body.triangles for body in model.bodies]).reshape(-1, 3)
    return np.array([points.min(axis=0), points.max(axis=0)]).round(3).tolist()


@pytest.mark.parametrize(
    ("name", "side", "size"),
    [
        ("plain-cube.3mf", None, (10, 10, 10)),
        ("bambu-modifier.3mf", None, (10, 10, 10)),
        ("support-object.3mf", None, (10, 10, 10)),
        ("slice-stack.3mf", None, (10, 10, 10)),
        ("draco-box.glb", None, (10, 10, 10)),
        ("bambu-negative.3mf", 12, (12, 12, 6)),
        ("prusa-negative.3mf", 12, (12, 12, 6)),
        ("hidden-layer.vox", None, (6, 6, 6)),
        ("mirrored-overlap.glb", 12, (12, 8, 8)),
        ("loose-edge.ply", 12, (6, 6, 12)),
    ],
)
def test_files_that_hold_a_block(name, side, size):
    model = Model(FIXTURES / name)
    assert model.shape(True, side).voxels == box(*size).voxels
    assert not model.left_out


def test_an_off_file_reads_like_the_same_obj():
    text = (FIXTURES / "hexagonal-prism.off").read_text()
    lines = text.splitlines()
    faces = ["f " + " ".join(str(int(each) + 1) for each in line.split()[1:]) for line in lines[14:]]
    expected = read_obj("\n".join([f"v {line}" for line in lines[2:14]] + faces).encode()).bodies[0].triangles
    coloured = "\n".join(["COFF 12 8 0 # counts", "", *(f"{line} 255 0 0" for line in lines[2:])])
    for each in text, coloured, text.replace("OFF\n", "OFF"), text.replace("OFF\n", ""):
        assert np.array_equal(read_off(each.encode()).bodies[0].triangles, expected)


def test_a_concave_face_covers_only_itself():
    outline = [(0, 3), (0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3)]
    for face in "1 2 3 4 5 6 7 8", "8 7 6 5 4 3 2 1":
        for layout in "v {} {} 0\n", "v {} 0 {}\n", "v 0 {} {}\n":
            text = "".join(layout.format(*point) for point in outline) + f"f {face}"
            assert trimesh.triangles.area(read_obj(text.encode()).bodies[0].triangles).sum() == 7


def test_a_binary_stl_may_begin_with_solid_or_lack_its_count():
    data = CUBE.export(file_type="stl")
    for each in b"solid" + data[5:], data[:80] + bytes(4) + data[84:]:
        assert np.array_equal(read_stl(each).bodies[0].triangles, CUBE.triangles)


def moved(x):
    return f'transform="1 0 0 0 1 0 0 0 1 {x} 0 0"'


def project(objects, build='<item objectid="3"/>', **settings):
    files = {f"Metadata/{name}.config": f"<config>{text}</config>" for name, text in settings.items()}
    return three_mf({"3D/a.model": f"<model>{objects}<build>{build}</build></model>", **files})


PAIR = f'<object id="3"><component objectid="1"/><component objectid="2" {moved(3)}/></object>'


@pytest.mark.parametrize("subtype", ["modifier_part", "support_blocker", "support_enforcer"])
def test_bambu_s_helpers_are_left_out_even_where_they_share_a_mesh(subtype):
    parts = f'<object id="3"><part id="1" subtype="{subtype}"/><part id="1" subtype="normal_part"/></object>'
    data = project(mesh_object(CUBE) + PAIR.replace('"2"', '"1"'), model_settings=parts)
    assert box_of(read_3mf(data)) == [[3, 0, 0], [7, 4, 4]]


@pytest.mark.parametrize(
    "mark",
    [
        *(f'key="volume_type" value="{each}"' for each in ("ParameterModifier", "SupportBlocker")),
        'key="modifier" value="1"',
    ],
)
def test_prusa_s_helpers_are_left_out_of_each_copy(mark):
    both = trimesh.util.concatenate([CUBE, CUBE.copy().apply_translation((3, 0, 0))])
    volumes = f'<volume firstid="0" lastid="11"/><volume firstid="12" lastid="23"><metadata {mark}/></volume>'
    objects = mesh_object(both) + '<object id="3"><component objectid="1"/></object>'
    data = project(objects, Slic3r_PE_model=f'<object id="1">{volumes}</object>')
    assert box_of(read_3mf(data)) == [[0, 0, 0], [4, 4, 4]]


@pytest.mark.parametrize("setting", ["anti_overhang_mesh", "support_mesh", "infill_mesh", "cutting_mesh"])
@pytest.mark.parametrize(("value", "length"), [("True", 4), ("False", 7)])
def test_cura_s_helpers_are_left_out(setting, value, length):
    metadata = f'<metadatagroup><metadata name="cura:{setting}">{value}</metadata></metadatagroup>'
    data = project(mesh_object(CUBE) + mesh_object(CUBE, 2, metadata=metadata) + PAIR)
    assert box_of(read_3mf(data)) == [[0, 0, 0], [length, 4, 4]]


def test_an_item_that_is_not_printable_is_left_out():
    data = project(mesh_object(CUBE), f'<item objectid="1" printable="0"/><item objectid="1" {moved(9)}/>')
    assert box_of(read_3mf(data)) == [[9, 0, 0], [13, 4, 4]]


def test_a_negative_part_cuts_only_its_own_object_even_an_open_one(tmp_path):
    open_cube = CUBE.copy()
    open_cube.update_faces(CUBE.face_normals[:, 0] > -0.5)
    objects = mesh_object(open_cube) + mesh_object(CUBE, 2, 'type="other"') + PAIR
    parts = '<object id="3"><metadata key="name" value="Lid"/><part id="2" subtype="negative_part"/></object>'
    build = f'<item objectid="3"/><item objectid="1" {moved(5)}/>'
    (path := tmp_path / "plate.3mf").write_bytes(project(objects, build, model_settings=parts))
    assert Model(path).objects == ["1 (4 × 4 × 4)", "2: Lid (3 × 4 × 4)"]
    assert bounds(Model(path, 2).shape(True, 8).voxels)[1] == (6, 8, 8)


def test_a_model_that_is_all_cut_away_is_refused_as_such(tmp_path):
    objects = mesh_object(CUBE) + mesh_object(CUBE, 2) + PAIR.replace(moved(3), "")
    parts = '<object id="3"><part id="2" subtype="negative_part"/></object>'
    (path := tmp_path / "gone.3mf").write_bytes(project(objects, model_settings=parts))
    with pytest.raises(PuzzleError, match="cut all of the model away"):
        Model(path)


def test_the_core_of_3mf_may_have_a_prefix_and_a_part_s_name_may_be_escaped():
    model = f'<model>{mesh_object(CUBE)}<item objectid="1"/></model>'
    prefixed = model.replace("<", "<c:").replace("<c:/", "</c:")
    data = three_mf(
        {"3D/a.model": '<m><item objectid="1" p:path="/3d/my%20Cube"/></m>', "3D/my cube": prefixed}
    )
    assert box_of(read_3mf(data)) == [[0, 0, 0], [4, 4, 4]]


class Gltf(dict):
    """A document whose first mesh is `CUBE`."""

    def __init__(self, *nodes):
        super().__init__(nodes=nodes, scenes=[{"nodes": [0]}], buffers=[], bufferViews=[], accessors=[])
        self.attributes = {"POSITION": self.array(CUBE.vertices)}
        self.primitive = {
            "attributes": self.attributes,
            "indices": self.array(CUBE.faces.reshape(-1, 1), "u1"),
        }
        self["meshes"] = [{"primitives": [self.primitive]}]

    def array(self, rows, kind="f4", **more):
        values = np.array(rows, kind)
        number = len(self["accessors"])
        self["buffers"].append({"uri": "data:;base64," + base64.b64encode(values.tobytes()).decode()})
        self["bufferViews"].append({"buffer": number, "byteLength": values.nbytes})
        shape = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[values.shape[1]]
        kinds = {"componentType": {"f4": 5126, "u1": 5121}[kind], "type": shape}
        self["accessors"].append({"bufferView": number, "count": len(values), **kinds, **more})
        return number

    def read(self):
        return read_gltf(json.dumps(self).encode())


def test_gltf_nodes_are_placed_as_trimesh_places_them():
    turn = np.array([1, 2, 3, 4]) / 30**0.5
    inner = {"mesh": 0, "rotation": turn.tolist(), "scale": [1, 2, 3], "translation": [5, 6, 7]}
    matrix = trimesh.transformations.rotation_matrix(1, (1, 2, 0), (3, 0, 1))
    expected = CUBE.copy().apply_scale((1, 2, 3))
    expected.apply_transform(trimesh.transformations.quaternion_matrix(np.roll(turn, 1)))
    expected.apply_translation((5, 6, 7)).apply_transform(matrix)
    model = Gltf({"children": [1], "matrix": matrix.T.ravel().tolist()}, inner).read()
    assert np.allclose(model.bodies[0].triangles, expected.triangles)


def test_hidden_nodes_and_other_scenes_are_left_out():
    hidden = {"children": [2], "extensions": {"KHR_node_visibility": {"visible": False}}}
    far = {"mesh": 0, "translation": [9, 0, 0]}
    document = Gltf({"mesh": 0, "children": [1]}, hidden, far, far)
    document |= {"scenes": [{"nodes": [3]}, {"nodes": [0]}], "scene": 1}
    assert box_of(document.read()) == [[0, 0, 0], [4, 4, 4]]


def test_instances_are_placed():
    document = Gltf(node := {"mesh": 0, "scale": [2, 1, 1]})
    places = {"TRANSLATION": document.array([(1, 0, 0), (3, 0, 0)])}
    node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": places}}
    assert box_of(document.read()) == [[2, 0, 0], [14, 4, 4]]


def test_quantised_points_take_their_morph_from_a_sparse_array():
    document = Gltf({"mesh": 0, "weights": [0.5]})
    document["extensionsRequired"] = ["KHR_mesh_quantization", "KHR_texture_transform"]
    document.attributes["POSITION"] = document.array(CUBE.vertices / 4 * 255, "u1", normalized=True)
    indices = {"bufferView": document.array([[7]], "u1"), "componentType": 5121}
    sparse = {"count": 1, "indices": indices, "values": {"bufferView": document.array([(4, 0, 0)])}}
    target = document.array(np.zeros((8, 3)), sparse=sparse)
    document.primitive["targets"] = [{"POSITION": target}]
    assert box_of(document.read()) == [[0, 0, 0], [3, 1, 1]]


def test_a_skin_follows_its_joints_and_not_its_node():
    document = Gltf({"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {}, {"translation": [0, 5, 0]})
    document["scenes"] = [{"nodes": [0, 1, 2]}]
    bound_at = [np.eye(4).ravel(), trimesh.transformations.translation_matrix((0, -3, 0)).T.ravel()]
    document["skins"] = [{"joints": [1, 2], "inverseBindMatrices": document.array(bound_at)}]
    document.attributes["JOINTS_0"] = document.array([(y > 0, 0, 0, 0) for y in CUBE.vertices[:, 1]], "u1")
    document.attributes["WEIGHTS_0"] = document.array([(1, 0, 0, 0)] * 8)
    assert box_of(document.read()) == [[0, 0, 0], [4, 6, 4]]


@pytest.mark.parametrize(("mode", "corners"), [(5, (0, 1, 2, 3)), (6, (0, 1, 3, 2))])
def test_strips_and_fans_face_one_way(mode, corners):
    document = Gltf({"mesh": 0})
    document.primitive |= {"mode": mode, "indices": document.array([[each] for each in corners], "u1")}
    assert trimesh.triangles.cross(document.read().bodies[0].triangles).tolist() == [[-16, 0, 0]] * 2


def test_an_array_over_the_limit_is_refused_unread():
    document = Gltf({"mesh": 0})
    document["accessors"][0]["count"] = 60_000_000
    with pytest.raises(PuzzleError, match="more faces"):
        document.read()


def test_draco_is_named_where_there_is_no_decoder(monkeypatch):
    monkeypatch.setitem(sys.modules, "DracoPy", None)
    with pytest.raises(PuzzleError, match="uses Draco compression"):
        Model(FIXTURES / "draco-box.glb")


SHAPE_NODE = b"nSHP", struct.pack("<5i", 1, 0, 1, 0, 0)


def test_a_solid_of_180_a_side_is_read(tmp_path):
    records = np.indices((180, 180, 180, 1), np.uint8).reshape(4, -1).T
    model = (
        (b"SIZE", struct.pack("<3i", 180, 180, 180)),
        (b"XYZI", struct.pack("<i", 180**3) + records.tobytes()),
    )
    (path := tmp_path / "solid.vox").write_bytes(vox(*model, vox_transform(0, 1), SHAPE_NODE))
    assert voxels_of(path, True) == box(10, 10, 10).voxels


def test_a_vox_scene_that_is_too_large_or_all_hidden_says_so(tmp_path, monkeypatch):
    chunks = *vox_model(box(4, 4, 4).voxels), vox_transform(0, 1, layer=2), SHAPE_NODE
    hidden = b"LAYR", struct.pack("<3i7si1si", 2, 1, 7, b"_hidden", 1, b"1", -1)
    (path := tmp_path / "a.vox").write_bytes(vox(*chunks, hidden))
    with pytest.raises(PuzzleError, match="is hidden"):
        Model(path)
    monkeypatch.setattr(limits, "MODEL_VOXELS", 63)
    path.write_bytes(vox(*chunks))
    with pytest.raises(PuzzleError, match="more voxels than the limit of 63"):
        Model(path)
