"""Writes a kit as a folder, with a binary STL file for each different part."""

from collections.abc import Sequence

from trimesh.exchange.stl import export_stl

from burrwood.models.formats.writers.signatures import STL_HEADER
from burrwood.models.i18n import _
from burrwood.models.printing.options import ExportOptions
from burrwood.models.printing.plates import Plate, part_infos, placed
from burrwood.models.printing.results import ExportResult


def write(plates: Sequence[Plate], options: ExportOptions, result: ExportResult) -> dict[str, bytes]:
    """Return the files by name. Each part lies flat, with the low corner of its box at the origin."""
    at_origin = [[placed(each.part, each.name) for each in plate] for plate in plates]
    result.parts = part_infos(at_origin, options.joints)
    by_name = {f"{each.part.file_stem}.stl": each for plate in at_origin for each in plate}
    files = {}
    for name, each in sorted(by_name.items(), key=lambda item: (item[1].part.piece, item[0])):
        files[name] = STL_HEADER + export_stl(each.mesh)[len(STL_HEADER) :]
        if each.part.copies > 1:
            result.notes.append(_("Print {file} {count} times.", file=name, count=each.part.copies))
    return files
