"""Joints, letters and numbers, checked on the files that `export` writes."""

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from manifold3d import CrossSection, Manifold

from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import AXES, Axis, shifted
from burrwood.models import Puzzle, PuzzleError, load
from burrwood.models.api.exporting import export
from burrwood.models.geometry.watertight import piece_mesh
from burrwood.models.printing import engraving, kit
from support.kits import check_kit, polycubes
from support.puzzles import HOLLOW_CUBE
from support.solids import MICRON, check_one_body, check_plate, overhang, read_3mf, solid

# It prints in two parts.
TWIST = {
    (0, 0, 0),
    (1, 0, 0),
    (1, 1, 0),
    (1, 1, 1),
    (2, 1, 1),
    (2, 2, 1),
    (2, 2, 2),
}


def puzzle_of(*shapes):
    return Puzzle("mine", "interlock", "Mine", FreeMoves(shapes))


# The second has a plug that points sideways.
@pytest.mark.parametrize("name", ["interlock-3", "doorman"])
def test_our_kits_need_no_supports_and_join_into_their_pieces(tmp_path, name):
    assert check_kit(load(name), tmp_path, bed=(150, 120)).joints


@settings(max_examples=8)
@given(polycubes(26), st.sampled_from([(10, 0.2), (7.3, 0), (4, 0.6), (25, 0.37)]))
def test_any_piece_makes_a_sound_kit_at_any_size(tmp_path, voxels, sizes):
    neighbour = {Axis.PLUS_X.shift(max(voxels), 1)}
    check_kit(puzzle_of(voxels, neighbour), tmp_path, *sizes)


def test_a_piece_that_lies_flat_is_written_as_it_is_without_joints(tmp_path):
    plain = export("interlock-6", tmp_path / "plain.3mf")
    jointed = export("interlock-6", tmp_path / "jointed.3mf", joints=True)
    assert jointed.joints == []
    assert (tmp_path / "plain.3mf").read_bytes() == (tmp_path / "jointed.3mf").read_bytes()
    assert plain.joints is None


def test_stl_files_of_parts_are_single_bodies_without_overhang(tmp_path):
    result = export("interlock-4", tmp_path / "kit", joints=True, numbers=True)
    assert [part["name"] for part in result.parts][:2] == ["piece-1-part-1", "piece-1-part-2"]
    for file, part in zip(result.files, result.parts, strict=True):
        mesh = trimesh.load_mesh(file)
        check_one_body(mesh)
        assert overhang(mesh) == 0
        assert mesh.extents == pytest.approx(part["size_mm"], abs=2 * MICRON)


def sample_joint(folder, clearance):
    """Return the two cubes of the test print, closed, with the joint's face at z = 0."""
    result = export(None, folder / "test.3mf", test_print=True, joints=True, clearance_mm=clearance)
    objects = read_3mf(result.file)[1]
    check_plate(objects)
    assert not any(overhang(each.mesh) for each in objects)
    assert [each.name for each in objects] == ["Gauge", "Test key", "Test plug", "Test socket"]
    return [
        solid(each.mesh).transform(np.array(info["to_assembled"])).translate((0, 0, -10 - clearance / 2))
        for each, info in zip(objects[2:], result.parts[2:], strict=True)
    ]


@pytest.mark.parametrize("clearance", [0.1, 0.4])
def test_the_fit_of_a_joint_is_half_the_clearance(tmp_path, clearance):
    plug, socket = sample_joint(tmp_path, clearance)
    assert socket.translate((0, 0, 1)).min_gap(plug, 1) == pytest.approx(clearance / 2, abs=MICRON)


def test_a_plug_enters_its_socket_in_one_turn_only(tmp_path):
    plug, socket = sample_joint(tmp_path, 0.2)
    pin = plug.slice(1)
    hole = CrossSection.square((8, 8)).translate((1, 1)) - socket.slice(1)
    pin, hole = (each.translate(-np.reshape(each.bounds(), (2, 2)).mean(axis=0)) for each in (pin, hole))
    assert [turn for turn in range(0, 360, 15) if (pin.rotate(turn) - hole).area() < 0.01] == [0]


def grooves_seen(face, depth):
    """Return the marks in a face at z = 0, of a solid that lies below it, apart from any socket."""
    hollows = (face.slice(-1).hull().offset(-0.8) - face.slice(-depth)).decompose()
    return [each for each in hollows if (each ^ face.slice(-1)).area() > 0.5 * each.area()]


def test_both_faces_of_a_joint_show_the_same_letter(tmp_path):
    plug, socket = sample_joint(tmp_path, 0.2)
    (on_plug,) = grooves_seen(plug, 0.2)
    (on_socket,) = grooves_seen(socket.rotate((180, 0, 0)), 0.2)
    first, second = (
        each.translate(-np.reshape(each.bounds(), (2, 2)).mean(axis=0)) for each in (on_plug, on_socket)
    )
    assert first.area() > 3
    assert min((first.rotate(turn) - second).area() for turn in (0, 180)) < 0.01


def test_the_joints_of_a_puzzle_are_lettered_in_their_order(tmp_path):
    result = export("acorn", tmp_path / "kit", joints=True)
    assert [joint["mark"] for joint in result.joints] == list("ABCDE")
    assert {joint["push"] for joint in result.joints} <= AXES.keys()


@pytest.mark.parametrize("up", [Axis.PLUS_Z, Axis.MINUS_Z, Axis.PLUS_X, Axis.MINUS_Y], ids=str)
def test_no_character_overhangs_whichever_way_its_face_looks(up):
    strokes = [
        ends + np.array([0.3 * place, 0])
        for place, character in enumerate(engraving.LETTERS + "0123456789")
        for ends in engraving.glyph_strokes(character, 0.17, 0.4)
    ]
    block = Manifold.cube((11, 1, 1)).translate((-0.5, -0.5, -1))
    mesh = (block - engraving.grooves(strokes, 0.034, np.array(up.value))).to_mesh64()
    carved = trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)
    heights = carved.triangles_center @ up.value
    hanging = (carved.face_normals @ up.value < -0.71) & (heights > (carved.vertices @ up.value).min() + 1e-6)
    assert carved.volume < 10.95
    assert carved.area_faces[hanging].sum() < 1e-9


def test_each_number_is_sunk_where_the_assembled_puzzle_hides_it(tmp_path):
    shapes = load("interlock-6").rules.shapes
    result = export("interlock-6", tmp_path / "kit.3mf", joints=True, numbers=True)
    volumes = []
    for shape, printed, info in zip(shapes, read_3mf(result.file)[1], result.parts, strict=True):
        numbered = solid(printed.mesh).transform(np.array(info["to_assembled"]) / 10)
        grooves = [
            each for each in (solid(piece_mesh(shape, 0.02)) - numbered).decompose() if each.volume() > 5e-4
        ]
        low, high = np.reshape(Manifold.batch_hull(grooves).bounding_box(), (2, 3))
        voxel = np.floor((low + high) / 2).astype(int)
        across = (high - low).argmin()
        voxel[across] += 1 if low[across] % 1 > 0.5 else -1
        assert any(tuple(voxel) in other for other in shapes if other is not shape)
        volumes.append(sum(each.volume() for each in grooves))
    assert volumes[3] < volumes[4] < volumes[5]  # A 4 has four strokes, a 5 has five and a 6 has six.


def test_a_piece_with_no_hidden_face_bears_no_number(tmp_path):
    result = export(puzzle_of(HOLLOW_CUBE, {(5, 0, 0)}), tmp_path / "kit.3mf", numbers=True)
    assert "Piece 2 has no hidden face, so it bears no number." in result.notes


def test_a_piece_that_cannot_be_cut_stays_whole_with_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(kit, "cut_piece", lambda *_arguments: None)
    result = export("interlock-4", tmp_path / "kit.3mf", joints=True)
    assert len(result.parts) == 4
    assert result.warnings == [
        "No cut was found for pieces 1, 2, 3 and 4. They are whole, and need supports."
    ]


def test_running_out_of_time_while_cutting_writes_nothing(tmp_path):
    with pytest.raises(PuzzleError, match="--seconds"):
        export("interlock-4", tmp_path / "kit.3mf", joints=True, seconds=0)
    assert not (tmp_path / "kit.3mf").exists()


def test_every_joint_of_a_large_kit_has_its_own_mark_and_the_kit_is_sound(tmp_path):
    bodies = [shifted(TWIST, (5 * place, 0, 0)) for place in range(len(engraving.LETTERS) + 2)]
    marks = [joint["mark"] for joint in check_kit(puzzle_of(*bodies), tmp_path).joints]
    assert marks == [*engraving.LETTERS, "A2", "B2"]


def test_marks_differ_in_their_strokes_and_stay_on_the_face():
    marks = [engraving.mark_name(number) for number in range(300)]
    assert list(map(engraving.mark_number, marks)) == list(range(300))
    drawn = [engraving.mark_strokes(mark) for mark in marks]
    assert len({np.array(strokes).tobytes() for strokes, _radius in drawn}) == 300
    assert all(np.abs(strokes).max() + radius < 0.4 for strokes, radius in drawn)
