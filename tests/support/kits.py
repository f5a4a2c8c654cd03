"""Checks of a kit with joints, made on the files that `export` writes."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st
from manifold3d import Manifold, OpType

from burrwood.engine.interlock.voxels import AXES, Axis
from burrwood.models.api.exporting import export
from burrwood.models.geometry.watertight import piece_mesh
from support.solids import MICRON, check_plate, overhang, read_3mf, solid

# Faces that touch overlap by a film of rounding, which is far thinner than this in cubic voxels.
NO_VOLUME = 2e-4
# In cubic voxels: a socket's room for glue, its roof, the slope under a plug and two letters; and one number.
HOLLOW_A_JOINT = 0.11
HOLLOW_A_NUMBER = 0.02


@st.composite
def polycubes(draw, most, side=4):
    """Return connected voxels that are grown one at a time inside a cube."""
    voxels = [(1, 1, 1)]
    for _ in range(draw(st.sampled_from(range(most, most // 2, -1))) - 1):
        beside = {axis.shift(voxel, 1) for voxel in voxels for axis in Axis} - set(voxels)
        free = sorted(voxel for voxel in beside if all(0 <= at < side for at in voxel))
        voxels.append(draw(st.sampled_from(free)))
    return frozenset(voxels)


def union(solids):
    return Manifold.batch_boolean(list(solids), OpType.Add)


def check_kit(puzzle, folder, voxel=10, clearance=0.2, bed=(220, 220)):
    """Export a kit with joints and numbers, read it back and check it. Return the export's result."""
    options = {"voxel_mm": voxel, "clearance_mm": clearance, "joints": True, "numbers": True, "bed": bed}
    result = export(puzzle, folder / "kit.3mf", force=True, seconds=300, **options)
    solids = {}
    for number, file in enumerate(result.files, 1):
        objects = read_3mf(file)[1]
        check_plate(objects, bed)
        infos = [info for info in result.parts if info["plate"] == number]
        for printed, info in zip(objects, infos, strict=True):
            assert overhang(printed.mesh) == 0, printed.name
            # Above the chamfer on the bed, nothing leans by the 37° from which PrusaSlicer's defaults
            # support it.
            is_high = printed.mesh.triangles[:, :, 2].max(axis=1) > voxel / 15
            assert (printed.mesh.face_normals[is_high, 2] > -0.6).all(), printed.name
            matrix = np.array(info["to_assembled"])
            assert np.linalg.det(matrix[:, :3]).round(6) == 1  # A mirror image would not go together.
            solids[info["name"]] = solid(printed.mesh).transform(matrix / voxel)
    for piece, shape in enumerate(puzzle.rules.shapes, 1):
        parts = {info["name"]: solids[info["name"]] for info in result.parts if info["piece"] == piece}
        joints = [joint for joint in result.joints if joint["piece"] == piece]
        if piece not in result.disconnected:
            assert len(joints) == len(parts) - 1
        _check_gives_the_piece(parts, shape, len(joints), clearance / voxel)
        _check_pushes(parts, joints, clearance / voxel, MICRON / voxel)
    return result


def _check_gives_the_piece(parts, shape, joint_count, clearance):
    """Check that the parts lie inside the whole piece, and fill it but for their seams and joints."""
    whole = solid(piece_mesh(shape, clearance / 2))
    joined = union(parts.values())
    assert (joined - whole).volume() < NO_VOLUME * len(shape)
    for first, second in combinations(parts.values(), 2):
        assert (first ^ second).volume() < NO_VOLUME
    owners = {}
    for name, part in parts.items():
        # No socket or groove reaches this point of a voxel, whichever face it is sunk in.
        inside = part.winding_number(np.array(sorted(shape)) + 0.5 + 0.3 * (1 - clearance))
        hull = part.winding_number(np.array(sorted(shape)) + 0.5 - 0.37 * (1 - clearance))
        owners |= {
            voxel: name for voxel, *found in zip(sorted(shape), inside, hull, strict=True) if any(found)
        }
    assert owners.keys() == set(shape)
    seams = (
        sum(owners.get(axis.shift(voxel, 1), name) != name for voxel, name in owners.items() for axis in Axis)
        / 2
    )
    allowed = seams * (clearance + 0.003) + joint_count * HOLLOW_A_JOINT + HOLLOW_A_NUMBER
    assert (whole - joined).volume() < allowed


def _check_pushes(parts, joints, clearance, tolerance):
    """Check that each push joins two groups that exist by then, along a free path, in a fitting joint."""
    groups = [{name} for name in parts]
    for joint in joints:
        groups.remove(set(joint["moving"]))
        groups.remove(set(joint["onto"]))
        groups.append({*joint["moving"], *joint["onto"]})
        moving = union(parts[name] for name in joint["moving"])
        still = union(parts[name] for name in joint["onto"])
        push = np.array(AXES[joint["push"]].value)
        ends = [np.reshape(each.bounding_box(), (2, 3)) @ push for each in (moving, still)]
        # Nothing is thinner than a third of a voxel along the push, so these steps can skip no obstacle.
        for distance in np.arange(0.1, ends[0].max() - ends[1].min(), 1 / 3):
            assert (moving.translate(-distance * push) ^ still).volume() < NO_VOLUME, joint
        # It is seated, so it can go no farther. Part of the way out, the plug is half the clearance from
        # its socket.
        assert (moving.translate(0.01 * push) ^ still).volume() > 10 * NO_VOLUME, joint
        gap = moving.translate(-(clearance + 0.01) * push).min_gap(still, 1)
        assert gap > clearance / 2 - 5 * tolerance, joint
        sideways = [np.roll(push, 1), -np.roll(push, 1), np.roll(push, 2), -np.roll(push, 2)]
        held = [(moving.translate((clearance + 0.04) * way) ^ still).volume() > NO_VOLUME for way in sideways]
        assert all(held), joint
