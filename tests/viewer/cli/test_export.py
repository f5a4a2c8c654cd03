"""Every claim is checked on the files that the command writes, read back."""

import json
import random
import subprocess
import sys
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
import trimesh

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import Axis, detached
from burrwood.models import Puzzle, catalogue, load
from burrwood.models.api.exporting import export
from burrwood.models.geometry import species
from burrwood.models.kinds.interlock.layers import layers_of
from burrwood.models.kinds.registry import fingerprint
from burrwood.models.printing.sizes import TEST_CLEARANCES
from burrwood.viewer.cli.main import main
from support.full_disk import full_disk
from support.puzzles import GATE, LOCKED, solution, write_puzzle
from support.solids import MICRON, Model, check_one_body, check_plate, overhang, read_3mf, solid


def exported(puzzle, path, *options):
    assert main(["export", str(puzzle), "-o", str(path), *map(str, options)]) == 0
    return path


def tangle(seed):
    """Return three connected pieces, grown at random in one box."""
    chance = random.Random(seed)
    box = set(product(range(5), repeat=3))
    shapes = [{cell} for cell in chance.sample(sorted(box), 3)]
    box -= set().union(*shapes)
    for _ in range(260):
        shape = chance.choice(shapes)
        if (cell := chance.choice(list(Axis)).shift(chance.choice(sorted(shape)), 1)) in box:
            box.remove(cell)
            shape.add(cell)
    return shapes


def touches_itself_along_an_edge(shape):
    return any(
        b.shift(a.shift(cell, 1), 1) in shape and not {a.shift(cell, 1), b.shift(cell, 1)} & shape
        for cell in shape
        for a, b in combinations(Axis, 2)
        if a.dimension != b.dimension
    )


def hanging_faces(shape, down):
    lowest = max(np.dot(cell, down.value) for cell in shape)
    return sum(down.shift(cell, 1) not in shape and np.dot(cell, down.value) < lowest for cell in shape)


def voxels_of(mesh, voxel):
    """Return the voxels that a flat piece fills."""
    body = solid(mesh)
    cells = np.ndindex(*np.ceil(mesh.extents / voxel - MICRON).astype(int))
    return {cell for cell in cells if body.winding_number([mesh.bounds[0] + np.add(cell, 0.4) * voxel])[0]}


def handedness(shape):
    """Return a value that is the same for a shape and its 24 turns, but not for its mirror image."""
    turns = (np.array(rows) for rows in product([axis.value for axis in Axis], repeat=3))
    turned = (np.array(list(shape)) @ turn for turn in turns if np.linalg.det(turn) > 0.5)
    return min(sorted((cells - cells.min(axis=0)).tolist()) for cells in turned)


def check_apart(solids, gap):
    boxes = np.array([each.bounding_box() for each in solids])
    for (i, first), (j, second) in combinations(enumerate(solids), 2):
        if (boxes[i, :3] < boxes[j, 3:] + gap).all() and (boxes[j, :3] < boxes[i, 3:] + gap).all():
            assert first.min_gap(second, 2 * gap) > gap - MICRON, (i, j)


def check_pieces(puzzle, folder, voxel, clearance):
    shapes = load(puzzle).rules.shapes
    sizes = ["--voxel-mm", voxel, "--clearance-mm", clearance]
    _title, objects = read_3mf(exported(puzzle, folder / "plate.3mf", *sizes))
    stls = [trimesh.load_mesh(path) for path in sorted(exported(puzzle, folder / "stl", *sizes).iterdir())]
    check_plate(objects)
    for number, (shape, printed, stl) in enumerate(zip(shapes, objects, stls, strict=True), 1):
        assert printed[:2] == (f"Piece {number}", species.wood_of(number).early)
        check_one_body(stl)
        size = (np.ptp(list(shape), axis=0) + 1) * voxel - clearance
        for mesh in (printed.mesh, stl):
            assert sorted(mesh.extents) == pytest.approx(sorted(size), abs=2 * MICRON)
            filled = voxels_of(mesh, voxel)
            assert handedness(filled) == handedness(shape)
            assert hanging_faces(filled, Axis.MINUS_Z) == min(hanging_faces(shape, down) for down in Axis)

    model = Model(exported(puzzle, folder / "model.glb", *sizes))
    solids = model.solids()
    for shape, body, mesh in zip(shapes, solids, model.meshes, strict=True):
        check_one_body(mesh)
        low, high = np.min(list(shape), axis=0) * voxel, (np.max(list(shape), axis=0) + 1) * voxel
        assert body.bounding_box() == pytest.approx([*low + clearance / 2, *high - clearance / 2], abs=MICRON)
    for (first, a), (second, b) in combinations(zip(shapes, solids, strict=True), 2):
        if any(axis.shift(cell, 1) in second for cell in first for axis in Axis):
            assert a.min_gap(b, voxel) == pytest.approx(clearance, abs=MICRON)
    return model


@pytest.mark.parametrize("puzzle", catalogue.INTERLOCKING)
def test_our_puzzles_print_true_and_their_solutions_never_touch(tmp_path, puzzle):
    model = check_pieces(puzzle, tmp_path, 10, 0.2)
    game = Game(load(puzzle).rules)
    assert all(game.play(move).accepted for move in solution(game.rules))
    for time, state in zip(model.rests(), game.states, strict=True):
        for node, (piece, offset) in enumerate(zip(game.rules.pieces, state, strict=True)):
            shift = model.placement(node, time)[:, 3]
            assert shift == pytest.approx(np.multiply(piece.axis.value, 10 * offset), abs=MICRON)
    for time in [*model.rests(), *np.linspace(0, model.times[-1], 30)]:
        check_apart(model.solids(time), 0.2)


@pytest.mark.parametrize(
    ("seed", "voxel", "clearance"), [(0, 10, 0.2), (1, 7.3, 0.37), (2, 4, 1), (3, 12.5, 0), (4, 25, 0.01)]
)
def test_random_pieces_print_true_even_where_they_touch_themselves(tmp_path, seed, voxel, clearance):
    shapes = tangle(seed)
    assert any(map(touches_itself_along_an_edge, shapes))
    puzzle = write_puzzle(tmp_path / "mine.toml", axes=["+x", "+y", "+z"], layers=layers_of(shapes))
    check_pieces(puzzle, tmp_path, voxel, clearance)


def test_free_moves_are_animated_until_every_piece_lies_apart(tmp_path):
    layers = layers_of(load("interlock-4").rules.shapes)
    puzzle = write_puzzle(tmp_path / "free.toml", rules="free", layers=layers)
    model = check_pieces(puzzle, tmp_path, 10, 0.2)
    assert len(model.rests()) == len(solution(load(puzzle).rules)) + 1
    for time in model.rests():
        check_apart(model.solids(time), 0.2)
    for first, second in combinations(model.solids(model.times[-1]), 2):
        assert (first.hull() ^ second.hull()).is_empty()


def test_a_piece_in_two_parts_is_written_with_a_warning(tmp_path):
    shapes = [{(0, 0, 0), (1, 1, 0)}, {(1, 0, 0)}]
    assert detached(shapes[0])
    puzzle = Puzzle("mine", "interlock", "Mine", FreeMoves(shapes))
    done = export(puzzle, tmp_path / "a.3mf")
    assert done.warnings == ["Piece 1 is in several parts, which will not hold together when printed."]
    assert [len(solid(each.mesh).decompose()) for each in read_3mf(done.file)[1]] == [2, 1]


@pytest.mark.parametrize(("puzzle", "voxel", "clearance"), [("peg-after-24", 10, 0.2), ("peg-6x6", 6, 1.5)])
def test_pegs_stand_without_support_and_clear_their_holes(tmp_path, capsys, puzzle, voxel, clearance):
    rules = load(puzzle).rules
    sizes = ["--voxel-mm", voxel, "--clearance-mm", clearance]
    _title, objects = read_3mf(exported(puzzle, tmp_path / "plate.3mf", *sizes))
    assert [each.name for each in objects] == [f"Peg {n + 1}" for n in range(len(rules.start))] + ["Board"]
    check_plate(objects)
    assert not any(overhang(each.mesh) for each in objects)
    for name in ("board.stl", "peg.stl"):
        check_one_body(trimesh.load_mesh(exported(puzzle, tmp_path / "stl", *sizes, "--force") / name))
    assert f"Print peg.stl {len(rules.start)} times." in capsys.readouterr().out

    model = Model(exported(puzzle, tmp_path / "model.glb", *sizes))
    *pegs, board = model.solids()
    middles = np.array([peg.bounding_box() for peg in pegs]).reshape(-1, 2, 3).mean(axis=1)[:, :2]
    spans = (np.array(sorted(rules.start)) - min(rules.start)) * (1, -1) * 1.5 * voxel
    assert middles - middles[0] == pytest.approx(spans, abs=MICRON)
    for lift in (0, voxel / 5):  # off the floor, it is the wall that is nearest
        assert pegs[0].translate((0, 0, lift)).min_gap(board, voxel) == pytest.approx(clearance, abs=MICRON)
    if puzzle == "peg-after-24":
        assert len(model.rests()) == len(pegs) + 1  # The last peg waits before it celebrates.
        for time in model.rests():
            check_apart(model.solids(time), 0.05)
        feet = [peg.bounding_box()[2] for peg in model.solids(model.times[-1])[:-1]]
        assert sum(foot > -0.65 * voxel for foot in feet) == 1  # The others stand lower, in the groove.


def test_the_test_print_has_the_clearance_that_its_notches_say(tmp_path):
    _title, objects = read_3mf(exported("--test-print", tmp_path / "test.3mf"))
    check_plate(objects)
    gauge, key = (each.mesh for each in objects)
    assert gauge.volume + key.volume < 6500
    assert not overhang(gauge)
    holes = [ring for ring in solid(gauge).slice(3).to_polygons() if np.ptp(ring[:, 0]) < 20]
    notches = [ring.mean(axis=0) for ring in solid(gauge).slice(5.9).to_polygons() if np.ptp(ring[:, 0]) < 2]
    upright = solid(key).translate(-key.bounds.mean(axis=0)).rotate((0, 90, 0))
    found = {}
    for ring in holes:
        x, y = (ring.min(axis=0) + ring.max(axis=0)) / 2
        count = sum(abs(notch[0] - x) < 6 for notch in notches)
        found[count / 10] = upright.translate((x, y, 3)).min_gap(solid(gauge), 2)
    assert found == pytest.approx({each: each for each in TEST_CLEARANCES}, abs=MICRON)


def test_a_puzzle_with_no_solution_gets_a_still_model(tmp_path, capsys):
    model = Model(exported(write_puzzle(tmp_path / "locked.toml", **LOCKED), tmp_path / "a.glb", "--json"))
    out, err = capsys.readouterr()
    assert len(model.solids()) == 2
    assert not model.times
    assert json.loads(out)["animated_moves"] == 0
    assert "no animation" in err


@pytest.mark.parametrize("puzzle", ["interlock-6", "peg-french"])
def test_the_puzzle_file_reads_back_the_same(tmp_path, puzzle):
    assert fingerprint(load(exported(puzzle, tmp_path / "a.TOML"))) == fingerprint(load(puzzle))


def test_the_burrtools_file_reads_back_with_the_same_pieces(tmp_path):
    before = load("interlock-4")
    after = load(exported("interlock-4", tmp_path / "a.xmpuzzle"))
    assert sorted(map(handedness, after.rules.shapes)) == sorted(map(handedness, before.rules.shapes))


def test_a_name_stays_text_in_every_format_and_file_name(tmp_path):
    name = '../<a b="c">&amp; ]]> Nó'
    puzzle = write_puzzle(tmp_path / "mine.toml", **GATE, name=name + "\uffff\x1b")
    assert read_3mf(exported(puzzle, tmp_path / "a.3mf"))[0] == name
    assert Model(exported(puzzle, tmp_path / "a.glb")).file.scenes[0].name == name
    assert load(exported(puzzle, tmp_path / "a.toml")).name == name


def test_the_json_is_what_the_python_function_returns(tmp_path, capsys):
    path = exported("red-herring", tmp_path / "a.3mf", "--joints", "--numbers", "--bed", "90x90", "--json")
    answer = json.loads(capsys.readouterr().out)
    result = export(load("red-herring"), path, joints=True, numbers=True, bed=(90, 90), force=True)
    assert answer == {key: getattr(result, key) for key in answer}
    assert {part["piece"] for part in answer["parts"]} == {1, 2, 3, 4, 5}
    assert {part["plate"] for part in answer["parts"]} == set(range(1, len(answer["files"]) + 1))
    assert answer["hand_level"] == 2


@pytest.mark.parametrize(
    ("puzzle", "is_lower"), [("tiptoe", True), ("interlock-3", False), ("peg-full", False)]
)
def test_the_level_in_the_hand_is_told_where_it_is_lower(tmp_path, capsys, puzzle, is_lower):
    exported(puzzle, tmp_path / "a.toml")
    assert ("In the hand" in capsys.readouterr().out) == is_lower


def test_a_kit_leaves_standard_error_empty_when_the_process_ends(tmp_path):
    command = [sys.executable, "-m", "burrwood.viewer", "export", "interlock-3", "--joints", "--numbers"]
    done = subprocess.run([*command, "-o", tmp_path / "a.3mf"], capture_output=True, text=True, check=True)
    assert done.stderr == ""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["a.3mf", "a.glb", "a.toml", "a.xmpuzzle", "stl/piece-3.stl"])
def test_nothing_is_replaced_without_force(tmp_path, capsys, name):
    (tmp_path / "stl").mkdir()
    for precious in (name, "stl/notes.txt"):
        (tmp_path / precious).write_text("mine")
    before = contents(tmp_path)
    target = tmp_path / Path(name).parts[0]
    assert main(["export", "interlock-3", "-o", str(target)]) == 2
    assert "--force" in capsys.readouterr().err
    assert contents(tmp_path) == before
    exported("interlock-3", target, "--force")
    assert (tmp_path / name).stat().st_size > 100
    assert (tmp_path / "stl/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["a.3mf", "new", "old"])
def test_a_full_disk_leaves_everything_as_it_was(tmp_path, capsys, name):
    exported("interlock-4", tmp_path / "old")
    before = contents(tmp_path)
    with full_disk(room=1000):
        status = main(["export", "interlock-3", "-o", str(tmp_path / name), "--force"])
    assert status == 2
    assert "cannot be written" in capsys.readouterr().err
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("interlock-3 -o a.obj", "must end in .3mf"),
        ("interlock-3 -o a.stl", "or be a folder"),
        ("interlock-3 -o missing/a.3mf", "no folder missing"),
        ("interlock-3 -o " + "x" * 300 + ".3mf", "cannot be written"),
        ("interlock-3 -o a.3mf --voxel-mm 0", "from 1 to 200 mm"),
        ("interlock-3 -o a.3mf --voxel-mm nan", "from 1 to 200 mm"),
        ("interlock-3 -o a.3mf --voxel-mm big", "--voxel-mm"),
        ("interlock-3 -o a.3mf --clearance-mm -0.1", "from 0 to 2.5 mm"),
        ("interlock-3 -o a.3mf --voxel-mm 4 --clearance-mm 1,1mm", "from 0 to 1 mm"),
        ("interlock-3 -o a.3mf --bed 220", "such as 220x220"),
        ("interlock-3 -o a.3mf --bed 5x5", "from 20 to 2000 mm"),
        ("interlock-3 -o a.3mf --bed 50x50", "A voxel size of 5 mm would fit"),
        ("--test-print -o a.3mf --bed 50x50", "too big"),
        ("interlock-3 -o a.3mf --joints --voxel-mm 3", "at least 4 mm"),
        ("interlock-3 -o a.3mf --joints --clearance-mm 2", "at least 12 mm"),
        ("interlock-3 -o a.glb --joints", "are for a .3mf file"),
        ("interlock-3 -o a.3mf --paper a4", "is for a .pdf file"),
        ("interlock-3 -o a.pdf --paper a0", "a4 or letter"),
        ("interlock-3 --test-print -o a.3mf", "either"),
        ("--test-print -o a.toml", "test print"),
        ("-o a.3mf", "PUZZLE is missing"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(tmp_path, capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["export", *arguments.split()]) == 2
    error = capsys.readouterr().err
    assert cause in error
    assert error.count("\n") == 1
    assert not contents(tmp_path)
