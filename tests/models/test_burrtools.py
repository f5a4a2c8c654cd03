import gzip
import json
import re
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest

from burrwood.engine import limits
from burrwood.engine.interlock.assemblies.counting import count_assemblies
from burrwood.engine.interlock.assemblies.tally import Tally
from burrwood.engine.interlock.free.disassembler import level
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import HOME, bounds, minus, shifted
from burrwood.engine.search import Budget
from burrwood.models import Puzzle, PuzzleError, catalogue
from burrwood.models.formats.burrtools.importer import is_burrtools, load_problem, problem_names
from burrwood.models.formats.burrtools.reader import BurrToolsFile
from burrwood.models.formats.burrtools.writer import xmpuzzle_bytes
from burrwood.models.kinds.registry import fingerprint
from support import outside_data
from support.burrtools import SAMPLE, TEXT, edited, mutated, survives

NO_SOLUTIONS = re.search(r"(?s)<solutions>.*</solutions>", TEXT)[0], ""
NO_RESULT = '<result id="0"/>', '<result id="4294967295"/>'
BEAD = '<shape id="2" count="1"/>'
HARDEST = "0 0 0 0 1 1 1 16"


def play(path, number=None):
    return load_problem(path, "id", number)


def essence(puzzle):
    return fingerprint(puzzle), puzzle.name, puzzle.comment


def test_the_hardest_stored_assembly_that_fits_is_played_whatever_the_file_claims():
    puzzle = play(SAMPLE)
    assert (puzzle.id, puzzle.kind, puzzle.name) == ("id", "interlock", "Café & cage")
    assert puzzle.comment == "Slide the bead,\nthen lift it <out>.\n\nPieces: Cage, Bead"
    assert puzzle.rules.shapes[1] == {(1, 1, 1)} and level(puzzle.rules, Budget()) == 2
    assert problem_names(SAMPLE) == ["Café & cage", "Problem 2"]


def test_ranges_colours_variable_voxels_and_groups_are_read(tmp_path):
    problem = BurrToolsFile(edited(tmp_path, ('<problem state="0"', '<problem maxHoles="1"'))).problem(2)
    assert problem.result == {(0, 0, 0): 1, (1, 0, 0): 0, (2, 0, 0): 0, (3, 0, 0): 2}
    assert (problem.optional, problem.colour_pairs, problem.most_holes) == ({(3, 0, 0)}, {(2, 1)}, 1)
    assert [(each.least, each.most, each.groups) for each in problem.entries] == [
        (1, 1, {1: 1}),
        (0, 2, {1: 1}),
    ]


@pytest.mark.parametrize(
    ("given", "span"), [("", (1, 1)), ('min="0"', (1, 1)), ('count="2" min="0" max="5"', (2, 2))]
)
def test_a_count_wins_over_a_range_and_is_otherwise_one(tmp_path, given, span):
    entry = BurrToolsFile(edited(tmp_path, (BEAD, f'<shape id="2" {given}/>'))).problem(1).entries[1]
    assert (entry.least, entry.most) == span


def test_version_1_holds_a_piece_by_the_corner_of_its_turned_box(tmp_path):
    path = edited(tmp_path, ('puzzle version="2"', 'puzzle version="1"'), (HARDEST, "0 0 0 0 1 0 1 16"))
    assert essence(play(path)) == essence(play(SAMPLE))
    path = edited(tmp_path, ('puzzle version="2"', 'puzzle version="1"'), (HARDEST, "0 0 0 0 1 1 1 20"))
    assert essence(play(path)) == essence(play(SAMPLE))


@pytest.mark.parametrize(
    "broken", ["0 0 0 0 1 1 1 40", "0 0 0 0 1 1 1", HARDEST + " x", "0 0 0 0 x", "a", ""]
)
def test_an_invalid_stored_assembly_is_passed_over(tmp_path, broken):
    assert play(edited(tmp_path, (HARDEST, broken))).rules.shapes[1] == {(4, 0, 0)}


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(TEXT.encode()),
        gzip.compress(TEXT.encode("latin-1")) + b"\0\0",
        TEXT.encode("latin-1"),
        TEXT.encode("utf-8-sig"),
        TEXT.replace('"1.0"', '"1.0" encoding="UTF-16"').encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        f"\n\n{TEXT}\x1a".encode(),
        TEXT.replace("</voxel>", "\n  </voxel>").replace(" 1 1 1 ", "\n1\t1  1 ").encode(),
        TEXT.replace('<gridType type="0"/>', '<!-- note --><novel a="1"><shapes/></novel>').encode(),
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, data):
    (path := tmp_path / "download").write_bytes(data)
    assert is_burrtools(path) and essence(play(path)) == essence(play(SAMPLE))


def test_other_files_are_not_taken_for_burrtools(tmp_path):
    assert not any(map(is_burrtools, [tmp_path, tmp_path / "absent", SAMPLE.with_name("peg-1.toml")]))
    assert is_burrtools(tmp_path / "ABSENT.XMPUZZLE")


def test_names_and_comments_stay_plain_text(tmp_path):
    path = edited(tmp_path, ("Café", "\x1b[2J\u202e" + "n" * 200), ("Slide", "\x07&#x9b;31m Slide"))
    puzzle = play(path)
    assert puzzle.name == "[2J " + "n" * (limits.NAME_LENGTH - 4) and puzzle.comment.startswith("31m Slide")
    assert play(path, 2).name == "edited"


def test_the_first_problem_that_can_be_played_is_taken(tmp_path):
    path = edited(tmp_path, NO_RESULT)
    assert fingerprint(play(path)) == fingerprint(play(SAMPLE, 2))
    with pytest.raises(PuzzleError, match="problem 1: the problem has no result shape"):
        play(path, 1)
    with pytest.raises(PuzzleError, match="no problem 3; the last is 2"):
        play(path, 3)


def test_a_small_problem_is_assembled_without_the_compiler(tmp_path):
    code = "import sys, burrwood.models as m; print(m.load(sys.argv[1]).kind, 'numba' in sys.modules)"
    for path in SAMPLE, edited(tmp_path, NO_SOLUTIONS):
        assert subprocess.check_output([sys.executable, "-c", code, path], text=True).split() == [
            "interlock",
            "False",
        ]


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
        play(edited(tmp_path, *changes), 1)


def test_cut_damaged_and_swollen_containers_are_refused(tmp_path):
    path, packed = tmp_path / "file.xmpuzzle", gzip.compress(TEXT.encode())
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
            play(path)


def test_mutated_files_are_played_or_refused(tmp_path):
    played = 0
    for seed in range(300):
        (path := tmp_path / "fuzzed.xmpuzzle").write_bytes(mutated(Random(seed)))
        played += survives(path, 1 + seed % 2)
    assert 50 < played < 250


@pytest.mark.parametrize("name", catalogue.INTERLOCKING)
def test_our_puzzles_are_written_by_the_rules_of_the_format(tmp_path, name):
    ours = catalogue.load(name)
    (path := tmp_path / "ours.xmpuzzle").write_bytes(xmpuzzle_bytes(ours))
    root = ElementTree.fromstring(gzip.decompress(path.read_bytes()))
    assert [child.tag for child in root] == ["gridType", "colors", "shapes", "problems", "comment"]
    (problem,) = root.find("problems")
    assert [child.tag for child in problem] == ["shapes", "result", "bitmap", "solutions"]
    assert (root.get("version"), problem.get("state")) == ("2", "3")
    assert all(re.fullmatch("[#_]+", voxel.text) and voxel.get("type") == "0" for voxel in root.iter("voxel"))
    assert re.fullmatch(r"-?\d+( -?\d+)*", problem.findtext("solutions/solution/assembly"))

    back = minus(HOME, bounds(frozenset().union(*ours.rules.shapes))[0])
    assert play(path).rules.shapes == tuple(shifted(shape, back) for shape in ours.rules.shapes)
    count_assemblies(BurrToolsFile(path).problem(1), tally := Tally(), Budget(300))
    assert tally.solutions >= 1 and play(path).name == ours.name


def test_copies_groups_and_texts_survive_writing(tmp_path):
    shapes = [
        {(0, 0, 0), (1, 0, 0)},
        {(0, 1, 0), (0, 1, 1)},
        {(1, 1, 0), (1, 2, 0)},
        {(3, 0, 0)},
        {(3, 0, 1)},
    ]
    bundles = [
        ((frozenset({1, 2, 3}), 2), (frozenset({4}), 1)),
        ((frozenset({1, 2, 3}), 1), (frozenset({5}), 1)),
    ]
    puzzle = Puzzle("id", "interlock", '"A" <&> é', FreeMoves(shapes, bundles), "One ]]> 木\n\nTwo")
    (path := tmp_path / "ours.xmpuzzle").write_bytes(xmpuzzle_bytes(puzzle))
    assert essence(play(path)) == essence(puzzle) and b"&#" not in gzip.decompress(path.read_bytes())
    assert [entry.most for entry in BurrToolsFile(path).problem(1).entries] == [3, 1, 1]
    with pytest.raises(PuzzleError, match="only interlocking"):
        xmpuzzle_bytes(catalogue.load("peg-full"))


def test_published_files_give_burrtools_answers():
    folder = outside_data("xmpuzzle")
    for name, facts in json.loads((folder / "answers.json").read_text()).items():
        if not facts["problems"]:
            with pytest.raises(PuzzleError, match="only cubes" if facts["grid"] else "no problem"):
                play(folder / name)
        for known in facts["problems"]:
            if known["assemblies"] is not None:
                count_assemblies(
                    BurrToolsFile(folder / name).problem(known["problem"]), tally := Tally(), Budget(300), 2
                )
                counts = tally.assemblies, tally.solutions, tally.highest_level
                assert counts == (known["assemblies"], known["solutions"], known["highest_level"]), name
            if known["stored_assemblies"] > 1:
                rules = play(folder / name, known["problem"]).rules
                assert level(rules, Budget()) == known["stored_highest_level"], name
