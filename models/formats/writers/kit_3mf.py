"""Writes each plate of a kit as a 3MF file. trimesh can too, but without colours and with two more libraries.

Slicers learn colours in two ways. Bambu Studio and OrcaSlicer read the colour groups of the materials
extension, and OrcaSlicer keeps only one colour of each group, so every colour has a group of its own.
PrusaSlicer reads no colour from the model. It shows an object in the colour of its extruder, which it
reads from a file of its own.
"""

import io
import zipfile
from collections.abc import Iterator, Sequence
from math import ceil
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from burrwood.models.formats.record import Contents
from burrwood.models.formats.writers.signatures import APPLICATION, MODEL_ENTRY
from burrwood.models.i18n import _, _n
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.parts import Material
from burrwood.models.printing.plates import Plate, covered, part_infos
from burrwood.models.printing.results import ExportResult
from burrwood.models.text import plain_text

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CORE = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
_MATERIALS = "http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_CONTENT_TYPES = f"""<Types xmlns="{_PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
<Default Extension="config" ContentType="application/xml"/>
</Types>"""
_RELATIONSHIPS = f"""<Relationships xmlns="{_PACKAGE}/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model"
 Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>"""
_COMPRESSION_LEVEL = 3


def write(title: str, plates: Sequence[Plate], options: ExportOptions, result: ExportResult) -> Contents:
    """Return the file of the only plate, or else of each."""
    result.parts = part_infos(plates, options.joints)
    width, depth = np.max([np.ptp(covered(plate), axis=0) for plate in plates], axis=0).round(1).tolist()
    result.plate_mm = [width, depth]
    if options.bed:
        note = _n("The parts fit on {count} plate.", "The parts fit on {count} plates.", len(plates))
    else:
        note = _("The parts cover {width} × {depth} mm of the plate.", width=ceil(width), depth=ceil(depth))
    result.notes.append(note)
    files = [_package(title, plate) for plate in plates]
    return files if len(files) > 1 else files[0]


def _package(title: str, plate: Plate) -> bytes:
    """Return a 3MF file with a named, coloured object for each part on the plate."""
    materials = dict.fromkeys(each.part.material for each in plate)
    # A material's number is both the id of its colour group and its extruder. The objects' ids come after.
    numbers = {material: number for number, material in enumerate(materials, 1)}
    entries = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _RELATIONSHIPS,
        MODEL_ENTRY: "\n".join(_model(title, plate, numbers)),
        "Metadata/Slic3r_PE_model.config": "\n".join(_extruders(plate, numbers)),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        for name, text in entries.items():
            # An entry with no date makes the same puzzle give the same bytes.
            package.writestr(
                zipfile.ZipInfo(name), _PROLOGUE + text, zipfile.ZIP_DEFLATED, _COMPRESSION_LEVEL
            )
    return file.getvalue()


def _model(title: str, plate: Plate, numbers: dict[Material, int]) -> Iterator[str]:
    yield f'<model unit="millimeter" xmlns="{_CORE}" xmlns:m="{_MATERIALS}">'
    yield f'<metadata name="Title">{escape(plain_text(title))}</metadata>'
    yield APPLICATION
    yield "<resources>"
    for material, number in numbers.items():
        colour = bytes(material.colour).hex().upper()
        yield f'<m:colorgroup id="{number}"><m:color color="#{colour}FF"/></m:colorgroup>'
    ids = range(len(numbers) + 1, len(numbers) + 1 + len(plate))
    for object_id, (name, part, mesh, _to_assembled) in zip(ids, plate, strict=True):
        group = numbers[part.material]
        yield f'<object id="{object_id}" type="model" name={quoteattr(name)} pid="{group}" pindex="0">'
        yield "<mesh><vertices>"
        yield from (f'<vertex x="{x:.5f}" y="{y:.5f}" z="{z:.5f}"/>' for x, y, z in mesh.vertices.tolist())
        yield "</vertices><triangles>"
        yield from (f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.faces.tolist())
        yield "</triangles></mesh></object>"
    yield "</resources><build>"
    yield from (f'<item objectid="{object_id}"/>' for object_id in ids)
    yield "</build></model>"


def _extruders(plate: Plate, numbers: dict[Material, int]) -> Iterator[str]:
    """Yield PrusaSlicer's settings for each object. They leave the user's own profiles in force."""
    yield "<config>"
    for object_id, (name, part, mesh, _to_assembled) in enumerate(plate, len(numbers) + 1):
        yield f'<object id="{object_id}" instances_count="1">'
        yield f'<metadata type="object" key="name" value={quoteattr(name)}/>'
        yield f'<metadata type="object" key="extruder" value="{numbers[part.material]}"/>'
        yield f'<volume firstid="0" lastid="{len(mesh.faces) - 1}">'
        yield f'<metadata type="volume" key="name" value={quoteattr(name)}/>'
        yield "</volume></object>"
    yield "</config>"
