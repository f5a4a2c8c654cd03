"""What a slicer opens: a 3MF of the whole plate, or an STL of each part.

trimesh can write a 3MF, but without colours and only with two more libraries.
"""

import io
import zipfile
from collections.abc import Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import trimesh

from burrwood.models.printing.orientation import SPACING, plate_places
from burrwood.models.printing.parts import Material, Part
from burrwood.models.text import plain_text

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_CONTENT_TYPES = f"""<Types xmlns="{_PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>"""
_RELATIONSHIPS = f"""<Relationships xmlns="{_PACKAGE}/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model"
 Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>"""


class PlacedPart(NamedTuple):
    name: str
    mesh: trimesh.Trimesh
    material: Material


def lay_out(parts: Sequence[Part]) -> list[PlacedPart]:
    """Every copy of every part, flat and apart."""
    flat = [part.laid_flat() for part in parts]
    copies = [(name, mesh, part) for part, mesh in zip(parts, flat, strict=True) for name in part.names()]
    places = plate_places([tuple(mesh.extents[:2]) for _name, mesh, _part in copies])
    return [
        PlacedPart(
            name,
            trimesh.Trimesh(mesh.vertices + np.array([x, y, 0]), mesh.faces, process=False),
            part.material,
        )
        for (name, mesh, part), (x, y) in zip(copies, places, strict=True)
    ]


def plate_size(plate: Sequence[PlacedPart]) -> tuple[float, float]:
    width, depth, _height = np.max([each.mesh.bounds[1] for each in plate], axis=0) - SPACING
    return round(float(width), 1), round(float(depth), 1)


def stl_files(parts: Sequence[Part]) -> dict[str, bytes]:
    return {f"{part.file_stem}.stl": trimesh.exchange.stl.export_stl(part.laid_flat()) for part in parts}


def three_mf(title: str, plate: Sequence[PlacedPart]) -> bytes:
    materials = list(dict.fromkeys(each.material for each in plate))
    lines = [
        '<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">',
        f'<metadata name="Title">{escape(plain_text(title))}</metadata>',
        '<metadata name="Application">Burrwood</metadata>',
        '<resources><basematerials id="1">',
        *(
            f'<base name={quoteattr(name)} displaycolor="#{bytes(rgb).hex().upper()}"/>'
            for name, rgb in materials
        ),
        "</basematerials>",
    ]
    for number, (name, mesh, material) in enumerate(plate, 2):
        wood = materials.index(material)
        lines += [
            f'<object id="{number}" type="model" name={quoteattr(name)} pid="1" pindex="{wood}">',
            "<mesh><vertices>",
            *(f'<vertex x="{x:.5f}" y="{y:.5f}" z="{z:.5f}"/>' for x, y, z in mesh.vertices.tolist()),
            "</vertices><triangles>",
            *(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces.tolist()),
            "</triangles></mesh></object>",
        ]
    items = (f'<item objectid="{number}"/>' for number in range(2, len(plate) + 2))
    lines += ["</resources><build>", *items, "</build></model>"]

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        for name, text in (
            ("[Content_Types].xml", _CONTENT_TYPES),
            ("_rels/.rels", _RELATIONSHIPS),
            ("3D/3dmodel.model", "\n".join(lines)),
        ):
            # An entry with no date makes the same puzzle give the same bytes.
            package.writestr(zipfile.ZipInfo(name), _PROLOGUE + text, zipfile.ZIP_DEFLATED, 3)
    return file.getvalue()
