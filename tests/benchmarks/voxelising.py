"""The processor time to read large and awkward models and turn them into voxels.

Run it as `PYTHONPATH=tests python tests/benchmarks/voxelising.py [SCALE]`.
A scale under 1 makes the models smaller.
"""

import struct
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh

from burrwood.models.generation.own_model import Model
from support.benchmark import sized


def cylinder(scale, tilt=0):
    mesh = trimesh.creation.cylinder(1, 2, max(8, round(50_000 * scale)))
    return mesh.apply_transform(trimesh.transformations.rotation_matrix(tilt, (1, 2, 0)))


def ball(scale):
    return trimesh.creation.uv_sphere(count=(max(8, round(350 * scale**0.5)),) * 2)


def specks(scale):
    places = np.random.default_rng(0).uniform(-200, 200, (max(1, round(10_000 * scale)), 1, 1, 3))
    triangles = (trimesh.creation.box().triangles + places).reshape(-1, 3, 3)
    return trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles)) + trimesh.creation.box((30, 30, 30))


def solid_vox(scale):
    side = max(4, round(180 * scale ** (1 / 3)))
    records = np.indices((side, side, side, 1), np.uint8).reshape(4, -1).T.tobytes()
    size = struct.pack("<4s5i", b"SIZE", 12, 0, side, side, side)
    return b"VOX \x96\0\0\0" + size + struct.pack("<4s3i", b"XYZI", 4 + len(records), 0, side**3) + records


MODELS = {
    "cylinder.stl": lambda scale: cylinder(scale).export(file_type="stl"),
    "tilted-cylinder.stl": lambda scale: cylinder(scale, tilt=1).export(file_type="stl"),
    "ball.stl": lambda scale: ball(scale).export(file_type="stl"),
    "specks.stl": lambda scale: specks(scale).export(file_type="stl"),
    "solid.vox": solid_vox,
}


def main(scale):
    with tempfile.TemporaryDirectory() as folder:
        for name, make in MODELS.items():
            (path := Path(folder, name)).write_bytes(make(scale))
            began = time.process_time()
            voxels = Model(path).shape(free_moves=True).voxels
            seconds = time.process_time() - began
            print(f"{name:20} {path.stat().st_size / 1e6:5.1f} MB {seconds:5.2f} s {len(voxels):5} voxels")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else sized(1.0, 0.001))
