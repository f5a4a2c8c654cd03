"""Beds, packing and the 3MF file's colours."""

import zipfile
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from burrwood.models import PuzzleError
from burrwood.models.api.exporting import export
from burrwood.models.geometry import species
from burrwood.models.printing.packing import SPACING, pack_beds
from burrwood.models.printing.sizes import Bed, TooBig, parse_bed
from support.solids import check_plate, read_3mf


@given(st.lists(st.tuples(st.floats(1, 140), st.floats(1, 90)), min_size=1, max_size=40))
def test_packed_rectangles_stay_on_the_bed_and_apart(sizes):
    boxes = []
    for size, spot in zip(sizes, pack_beds(sizes, (100, 150)), strict=True):
        width, depth = size[::-1] if spot.is_turned else size
        assert SPACING <= spot.x <= 100 - SPACING - width + 1e-5
        assert SPACING <= spot.y <= 150 - SPACING - depth + 1e-5
        boxes.append((spot.plate, spot.x, spot.y, spot.x + width, spot.y + depth))
    for a, b in combinations(boxes, 2):
        assert a[0] != b[0] or max(a[1] - b[3], b[1] - a[3], a[2] - b[4], b[2] - a[4]) > SPACING - 1e-5
    plates = {box[0] for box in boxes}
    assert plates == set(range(len(plates)))


@pytest.mark.parametrize(("count", "plates"), [(9, 1), (10, 2), (18, 2), (19, 3)])
def test_squares_fill_a_plate_before_another_is_begun(count, plates):
    assert max(spot.plate for spot in pack_beds([(30, 30)] * count, (110, 110))) + 1 == plates


@pytest.mark.parametrize(
    ("text", "bed"),
    [
        ("220x220", Bed(220, 220)),
        (" 250 × 210 mm", Bed(250, 210)),
        ("250mm X 210,5mm x 220mm", Bed(250, 210.5, 220)),
    ],
)
def test_a_bed_is_read_as_people_write_it(text, bed):
    assert parse_bed(text) == bed


@pytest.mark.parametrize("text", ["", "220", "220x", "axb", "nanx220", "-5x220", "1e9x220", "0x0", "9x9x9x9"])
def test_anything_else_is_no_bed(text):
    with pytest.raises(PuzzleError, match="bed"):
        parse_bed(text)


def test_each_plate_has_its_own_file_and_lists_its_copies(tmp_path):
    result = export("peg-full", tmp_path / "pegs.3mf", voxel_mm=6, bed="130x130")
    assert [Path(file).name for file in result.files] == ["pegs-plate-1.3mf", "pegs-plate-2.3mf"]
    assert result.file == result.files[0]
    assert sum(part["copies"] for part in result.parts) == 33
    for number, file in enumerate(result.files, 1):
        objects = read_3mf(file)[1]
        check_plate(objects, (130, 130))
        assert len(objects) == sum(part["copies"] for part in result.parts if part["plate"] == number)


@pytest.mark.parametrize(("puzzle", "bed"), [("interlock-6", "70x60"), ("interlock-4", "99x99x20")])
def test_the_voxel_size_that_is_offered_for_a_small_bed_fits_closely(tmp_path, puzzle, bed):
    with pytest.raises(TooBig, match="would fit") as refusal:
        export(puzzle, tmp_path / "kit.3mf", joints=True, bed=bed)
    assert not list(tmp_path.glob("*.3mf"))
    assert export(puzzle, tmp_path / "kit.3mf", joints=True, bed=bed, voxel_mm=refusal.value.voxel).files
    with pytest.raises(TooBig):
        export(puzzle, tmp_path / "more.3mf", joints=True, bed=bed, voxel_mm=refusal.value.voxel + 0.2)


def test_each_colour_is_where_the_slicers_look_for_it(tmp_path):
    result = export("interlock-4", tmp_path / "kit.3mf", joints=True)
    with zipfile.ZipFile(result.file) as package:
        text = package.read("3D/3dmodel.model")
        settings = ElementTree.fromstring(package.read("Metadata/Slic3r_PE_model.config"))
    assert b"<m:colorgroup" in text  # Bambu Studio and OrcaSlicer match the prefix, not the namespace.
    model = ElementTree.fromstring(text)
    colours = {
        group.get("id"): [each.get("color") for each in group] for group in model.findall(".//{*}colorgroup")
    }
    for part, shape, setting in zip(result.parts, model.findall(".//{*}object"), settings, strict=True):
        assert colours[shape.get("pid")] == [
            f"#{bytes(species.wood_of(part['piece']).early).hex().upper()}FF"
        ]
        assert setting.get("id") == shape.get("id")
        assert setting.find("metadata[@key='extruder']").get("value") == str(part["piece"])
        assert int(setting.find("volume").get("lastid")) == len(shape.findall(".//{*}triangle")) - 1
