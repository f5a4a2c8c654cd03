"""Exported files, read back by readers that are not ours."""

from itertools import combinations
from typing import NamedTuple

import lib3mf
import numpy as np
import pygltflib
import trimesh
from manifold3d import Error, Manifold, Mesh64

MICRON = 1e-3


class Printed(NamedTuple):
    """One object of a 3MF file."""

    name: str
    colour: tuple
    mesh: trimesh.Trimesh


def solid(mesh):
    """Return a mesh as a solid, after checking that it is one."""
    made = Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, dtype=np.uint64)))
    assert made.status() == Error.NoError
    return made


def check_one_body(mesh):
    """Check that a mesh is one closed solid. Equal vertices are merged first, as a slicer would."""
    welded = trimesh.Trimesh(mesh.vertices, mesh.faces)
    assert welded.is_watertight
    assert welded.is_winding_consistent
    assert welded.area_faces.min() > 0
    assert sum(shell.volume() > 0 for shell in solid(welded).decompose()) == 1


def overhang(mesh):
    """Return the area above the plate that leans more than 45°, allowing a tenth of a degree for rounding."""
    leans = mesh.face_normals[:, 2] < -np.sin(np.radians(45.1))
    return mesh.area_faces[leans & (mesh.triangles_center[:, 2] > MICRON)].sum()


def check_plate(objects, bed=None):
    """Check that single bodies stand on the plate, 5 mm from each other and from its edge."""
    for each in objects:
        check_one_body(each.mesh)
        assert each.mesh.bounds[0, 2] == 0
        assert each.mesh.area_faces[each.mesh.triangles_center[:, 2] < MICRON].sum() > 1
        assert each.mesh.bounds[0, :2].min() > 5 - MICRON
        if bed:
            assert (each.mesh.bounds[1, :2] < np.subtract(bed, 5 - MICRON)).all()
    for first, second in combinations([each.mesh.bounds[:, :2] for each in objects], 2):
        assert max(*(first[0] - second[1]), *(second[0] - first[1])) > 5 - MICRON


def read_3mf(path):
    """Return the title and the objects, read by lib3mf in its strict mode."""
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    assert not reader.GetWarningCount()
    assert model.GetUnit() == lib3mf.ModelUnit.MilliMeter
    objects = []
    items = model.GetBuildItems()
    while items.MoveNext():
        item = items.GetCurrent()
        shape = model.GetMeshObjectByID(item.GetObjectResourceID())
        assert shape.IsManifoldAndOriented()
        assert not item.HasObjectTransform()
        group, index, _has = shape.GetObjectLevelProperty()
        colour = model.GetColorGroupByID(group).GetColor(index)
        mesh = trimesh.Trimesh(
            [vertex.Coordinates[:] for vertex in shape.GetVertices()],
            [triangle.Indices[:] for triangle in shape.GetTriangleIndices()],
            process=False,
        )
        objects.append(Printed(shape.GetName(), (colour.Red, colour.Green, colour.Blue), mesh))
    return model.GetMetaDataGroup().GetMetaDataByKey("", "Title").GetValue(), objects


class Model:
    """A GLB through pygltflib, turned back into millimetres with z up."""

    def __init__(self, path):
        self.file = file = pygltflib.GLTF2.load_binary(str(path))
        self.meshes = [
            trimesh.Trimesh(self._values(each.attributes.POSITION), self._values(each.indices).reshape(-1, 3))
            for mesh in file.meshes
            for each in mesh.primitives
        ]
        self._solids = [solid(mesh) for mesh in self.meshes]
        self._tracks = {
            (channel.target.node, channel.target.path): (self._values(s.input)[:, 0], self._values(s.output))
            for animation in file.animations
            for channel in animation.channels
            for s in [animation.samplers[channel.sampler]]
        }
        self.times = sorted({time for times, _values in self._tracks.values() for time in times})

    def placement(self, node, time):
        """Return the 3 × 4 matrix of a node at a time."""

        def value(path):
            if (node, path) not in self._tracks:
                return np.array(getattr(self.file.nodes[node], path))
            times, values = self._tracks[node, path]
            return np.array([np.interp(time, times, column) for column in values.T])

        matrix = trimesh.transformations.quaternion_matrix(np.roll(value("rotation"), 1))[:3]
        matrix[:, 3] = value("translation")
        return 1000 * np.array([matrix[0], -matrix[2], matrix[1]])

    def solids(self, time=0):
        """Return the solid of each node where it is at a time."""
        return [
            self._solids[node.mesh].transform(self.placement(index, time))
            for index, node in enumerate(self.file.nodes)
        ]

    def rests(self):
        """Return a time in each pause between moves, and the end."""
        places = [[self.placement(n, time) for n in range(len(self.file.nodes))] for time in self.times]
        pauses = zip(self.times, places, places[1:], strict=False)
        return [time for time, now, then in pauses if np.array_equal(now, then)] + self.times[-1:]

    def _values(self, index):
        accessor = self.file.accessors[index]
        view = self.file.bufferViews[accessor.bufferView]
        data = self.file.binary_blob()[view.byteOffset : view.byteOffset + view.byteLength]
        kind = {pygltflib.FLOAT: "<f4", pygltflib.UNSIGNED_INT: "<u4"}[accessor.componentType]
        return np.frombuffer(data, kind).reshape(accessor.count, -1)
