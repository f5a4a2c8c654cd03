"""Writers of small 3D models, as their programs save them."""

import io
import struct
import zipfile
from pathlib import Path

from burrwood.engine.interlock.voxels import bounds
from burrwood.models.generation.own_model import Model

FIXTURES = Path(__file__).parents[1] / "fixtures" / "meshes"


def three_mf(parts):
    """Return an archive of these XML parts, of which the first is the start."""
    start = f'<all><Relationship Type="/3dmodel" Target="/{next(iter(parts))}"/></all>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in {"_rels/.rels": start, **parts}.items():
            archive.writestr(name, text)
    return file.getvalue()


def mesh_object(mesh, number=1, attributes="", metadata=""):
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in mesh.vertices)
    faces = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces)
    content = f"{metadata}<mesh><vertices>{vertices}</vertices><triangles>{faces}</triangles></mesh>"
    return f'<object id="{number}" {attributes}>{content}</object>'


def vox(*chunks):
    body = b"".join(name + struct.pack("<II", len(content), 0) + content for name, content in chunks)
    return b"VOX " + struct.pack("<I", 150) + b"MAIN" + struct.pack("<II", 0, len(body)) + body


def vox_model(voxels):
    records = b"".join(bytes([*voxel, 1]) for voxel in sorted(voxels))
    return (b"SIZE", struct.pack("<3i", *bounds(voxels)[1])), (
        b"XYZI",
        struct.pack("<i", len(voxels)) + records,
    )


def vox_transform(node, child, layer=0, **frame):
    texts = [text.encode() for pair in frame.items() for text in pair]
    attributes = b"".join(struct.pack("<i", len(text)) + text for text in texts)
    return b"nTRN", struct.pack("<7i", node, 0, child, -1, layer, 1, len(frame)) + attributes


def saved(mesh, path):
    if path.suffix == ".3mf":
        model = (
            f'<model><resources>{mesh_object(mesh)}</resources><build><item objectid="1"/></build></model>'
        )
        path.write_bytes(three_mf({"3D/a.model": model}))
        return path
    mesh.export(path, **({"embed_buffers": True} if path.suffix == ".gltf" else {}))
    return path


def voxels_of(path, free_moves=False):
    return Model(path).shape(free_moves).voxels
