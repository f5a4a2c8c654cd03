"""Reading BurrTools files, and which assembly they play."""

import gzip
import json
import re
from random import Random

import pytest

from burrwood.engine import limits
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.search import Budget
from burrwood.models import PuzzleError, analyse, load
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from burrwood.models.formats.table import reader_of
from burrwood.models.kinds.registry import fingerprint
from support import outside_data
from support.burrtools import SAMPLE, TEXT, edited, essence, mutated, survives

NO_SOLUTIONS = re.search(r"(?s)<solutions>.*</solutions>", TEXT)[0], ""
NO_RESULT = '<result id="0"/>', '<result id="4294967295"/>'
BEAD = '<shape id="2" count="1"/>'
HARDEST = "0 0 0 0 1 1 1 16"


def test_the_hardest_stored_assembly_that_fits_is_played_whatever_the_file_claims():
    puzzle = load(SAMPLE)
    assert (puzzle.id, puzzle.kind, puzzle.name) == (str(SAMPLE), "interlock", "Café & cage")
    assert puzzle.comment == "Slide the bead,\nthen lift it <out>.\n\nPieces: Cage, Bead"
    assert puzzle.rules.shapes[1] == {(1, 1, 1)}
    assert level(puzzle.rules, Budget()) == 2
    assert BurrToolsFile(SAMPLE).names == ["Café & cage", ""]


def test_ranges_colours_variable_voxels_and_groups_are_read(tmp_path):
    problem = BurrToolsFile(edited(tmp_path, ('<problem state="0"', '<problem maxHoles="1"'))).read(2).problem
    assert problem.result == {(0, 0, 0): 1, (1, 0, 0): 0, (2, 0, 0): 0, (3, 0, 0): 2}
    assert problem.optional == {(3, 0, 0)}
    assert problem.colour_pairs == {(2, 1)}
    assert problem.most_holes == 1
    assert [(each.least, each.most, each.groups) for each in problem.entries] == [
        (1, 1, {1: 1}),
        (0, 2, {1: 1}),
    ]


@pytest.mark.parametrize(
    ("given", "span"), [("", (1, 1)), ('min="0"', (1, 1)), ('count="2" min="0" max="5"', (2, 2))]
)
def test_a_count_wins_over_a_range_and_is_otherwise_one(tmp_path, given, span):
    entry = BurrToolsFile(edited(tmp_path, (BEAD, f'<shape id="2" {given}/>'))).read(1).problem.entries[1]
    assert (entry.least, entry.most) == span


def test_version_1_holds_a_piece_by_the_corner_of_its_turned_box(tmp_path):
    path = edited(tmp_path, ('puzzle version="2"', 'puzzle version="1"'), (HARDEST, "0 0 0 0 1 0 1 16"))
    assert essence(load(path)) == essence(load(SAMPLE))
    path = edited(tmp_path, ('puzzle version="2"', 'puzzle version="1"'), (HARDEST, "0 0 0 0 1 1 1 20"))
    assert essence(load(path)) == essence(load(SAMPLE))


@pytest.mark.parametrize(
    "broken", ["0 0 0 0 1 1 1 40", "0 0 0 0 1 1 1", HARDEST + " x", "0 0 0 0 x", "a", ""]
)
def test_an_invalid_stored_assembly_is_passed_over(tmp_path, broken):
    assert load(edited(tmp_path, (HARDEST, broken))).rules.shapes[1] == {(4, 0, 0)}


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(TEXT.encode()),
        gzip.compress(TEXT.encode("latin-1")) + b"\0\0",
        TEXT.encode("latin-1"),
        TEXT.encode("utf-8-sig"),
        TEXT.replace('"1.0"', '"1.0" encoding="UTF-16"').encode("utf-16"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        *(TEXT.replace('"1.0"', '"1.0" encoding="UTF-16"').encode() + end for end in (b"", b" ")),
        TEXT.replace("\n", "\r\n").encode(),
        f"\n\n{TEXT}\x1a".encode(),
        TEXT.replace("</voxel>", "\n  </voxel>").replace(" 1 1 1 ", "\n1\t1  1 ").encode(),
        TEXT.replace('<gridType type="0"/>', '<!-- note --><novel a="1"><shapes/></novel>').encode(),
    ],
    ids=lambda _data: "file",
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, data):
    (path := tmp_path / "download").write_bytes(data)
    assert essence(load(path)) == essence(load(SAMPLE))


def test_other_files_are_not_taken_for_burrtools(tmp_path):
    def is_burrtools(path):
        return reader_of(path) is reader_of(SAMPLE)

    assert not any(map(is_burrtools, [tmp_path, tmp_path / "absent", SAMPLE.with_name("peg-1.toml")]))
    assert is_burrtools(tmp_path / "ABSENT.XMPUZZLE")


def test_names_and_comments_stay_plain_text(tmp_path):
    path = edited(tmp_path, ("Café", "\x1b[2J\u202e" + "n" * 200), ("Slide", "\x07&#x9b;31m Slide"))
    puzzle = load(path)
    assert puzzle.name == "[2J " + "n" * (limits.NAME_LENGTH - 4)
    assert puzzle.comment.startswith("31m Slide")
    assert load(path, 2).name == "edited"


def test_the_first_problem_that_can_be_played_is_taken(tmp_path):
    path = edited(tmp_path, NO_RESULT)
    assert fingerprint(load(path)) == fingerprint(load(SAMPLE, 2))
    with pytest.raises(PuzzleError, match="problem 1: the problem has no result shape"):
        load(path, 1)
    with pytest.raises(PuzzleError, match="no problem 3; the last is 2"):
        load(path, 3)


def test_an_encoding_that_the_file_declares_counts():
    assert load(SAMPLE.parent / "burrtools" / "declared-encoding.xmpuzzle").name == "Узел"


def test_a_file_with_rotations_is_told_that_only_slides_are_searched(tmp_path):
    path = edited(tmp_path, ("solutions>", "solutionsWithRotations>"))
    assert "slides only" in load(path).comment
    assert load(path).rules.shapes == load(edited(tmp_path)).rules.shapes
    path = edited(tmp_path, ("solutions>", "solutionsWithRotations>"))
    first, second = analyse(path).problems
    assert first.as_json()["slides_only"]
    assert "slides only" in first.notes[0]
    assert "slides_only" not in second.as_json()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        *(
            ([('gridType type="0"', f'gridType type="{grid}"')], name)
            for grid, name in enumerate(["prisms", "spheres", "rhombic", "octahedra", "grid type 5"], 1)
        ),
        ([('puzzle version="2"', 'puzzle version="3"')], "format 3"),
        ([('puzzle version="2"', "puzzle")], "whole number for version"),
        ([("problems>", "others>")], "no problem"),
        ([("<puzzle", "<svg"), ("</puzzle", "</svg")], "not a BurrTools file"),
        ([("</shapes>", "</shape>")], "damaged at line 11"),
        ([("<puzzle", '<!DOCTYPE puzzle [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><puzzle')], "DOCTYPE"),
        ([("Slide", "&b;")], "damaged"),
        ([("<colors>", "<a>" * 50_000 + "</a>" * 50_000 + "<colors>")], "nested too deeply"),
        ([("<colors>", "<a/>" * 1_200_000 + "<colors>")], "too many XML elements"),
        ([("<problems>", "<problems>" + "<problem/>" * 1000)], "more than 1000 problems"),
        ([('x="5"', 'x="1000000"')], "more than 64 voxels a side"),
        ([('x="5"', 'x="-5"')], "negative x"),
        ([('x="5"', f'x="{"9" * 5000}"')], "whole number for x"),
        ([('x="5"', 'x="4"')], "S1 do not match"),
        ([(">_#<", ">_ #<")], "S3 cannot be read"),
        ([(">_#<", ">_#64<")], "more than 63 colours"),
        ([(">_#<", ">_+<")], "S3 is a piece with no voxel"),
        ([(BEAD, '<shape id="9"/>')], "no shape S10"),
        ([(BEAD, '<shape id="2" min="2" max="1"/>')], "least count, 2, is above"),
        ([(BEAD, '<shape id="2" count="119"/>')], "more than 119 pieces"),
        ([(BEAD, '<shape id="2" min="0" max="4000000000"/>')], "more than 10000 pieces"),
        ([(BEAD, '<shape id="2" count="5"/>')], "there is no assembly"),
        ([(BEAD, '<shape id="2" min="5" max="200"/>')], "no assembly of 119 pieces or fewer"),
        ([(BEAD, ""), ('<shape id="1" count="1"/>', "")], "no pieces"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_file_is_refused_by_its_cause(tmp_path, changes, cause):
    with pytest.raises(PuzzleError, match=rf"^.*edited\.xmpuzzle.*{cause}"):
        load(edited(tmp_path, *changes), 1)


def test_cut_damaged_and_swollen_containers_are_refused(tmp_path):
    path = tmp_path / "file.xmpuzzle"
    packed = gzip.compress(TEXT.encode())
    for data, cause in [
        (b"", "empty"),
        (b"PK\3\4", "not a BurrTools file"),
        *((whole[:end], "cut short") for whole in (packed, TEXT.encode()) for end in (30, 300, -5)),
        (packed[:-6] + b"\1\1" + packed[-4:], "compressed data is damaged"),
        (gzip.compress(b" " * (limits.BURRTOOLS_BYTES + 1), 1), "unpacks to more than"),
        (b" " * (limits.BURRTOOLS_BYTES + 1), "larger than the limit"),
    ]:
        path.write_bytes(data)
        with pytest.raises(PuzzleError, match=cause):
            load(path)


def test_mutated_files_are_played_or_refused(tmp_path):
    played = 0
    for seed in range(150):
        (path := tmp_path / "fuzzed.xmpuzzle").write_bytes(mutated(Random(seed)))
        played += survives(path, 1 + seed % 2)
    assert 25 < played < 125


def test_published_files_give_burrtools_answers():
    folder = outside_data("xmpuzzle")
    for name, facts in json.loads((folder / "answers.json").read_text()).items():
        if not facts["problems"]:
            with pytest.raises(PuzzleError, match="only cubes" if facts["grid"] else "no problem"):
                load(folder / name)
        for known in facts["problems"]:
            if known["assemblies"] is not None:
                (found,) = analyse(folder / name, known["problem"]).problems
                counts = found.assemblies, found.solutions, found.highest_level
                assert counts == (known["assemblies"], known["solutions"], known["highest_level"]), name
            if known["stored_assemblies"] > 1:
                rules = load(folder / name, known["problem"]).rules
                assert level(rules, Budget()) == known["stored_highest_level"], name
