"""The problem file."""

import pytest

from burrwood.models import PuzzleError, analyse, export, load
from burrwood.models.api.loading import may_need_search, open_source
from support.problems import CAGE, PENTOMINOES, PROBLEMS, SOMA_FILE, problem_text, written

TARGET = CAGE[CAGE.index("target") : CAGE.index("\n[[piece]]")]


def read(path):
    return open_source(path).problems.read(1)


def counts(path):
    (problem,) = analyse(path).problems
    return problem.assemblies, problem.solutions, problem.highest_level


def test_the_soma_cube_has_240_solutions():
    assert counts(SOMA_FILE) == (240, 240, 1)


def test_the_pentominoes_fill_six_by_ten_in_2339_ways(tmp_path):
    assert counts(written(tmp_path, PENTOMINOES)) == (2339, 2339, 1)


def test_optional_cells_names_and_counts_are_read(tmp_path):
    source = read(written(tmp_path, CAGE.replace("count = 1", "count = 3")))
    assert source.name == "Cage"
    assert source.piece_names == ("Cage", "")
    assert source.problem.optional == {(4, 0, 0), (1, 1, 1), (2, 1, 1), (2, 1, 2)}
    assert [(entry.least, entry.most) for entry in source.problem.entries] == [(1, 1), (3, 3)]


def test_a_piece_that_is_typed_twice_counts_as_two_copies(tmp_path):
    path = written(tmp_path, problem_text("####/####", "###/#..", "##/.#/.#"))
    assert [entry.most for entry in read(path).problem.entries] == [2]
    assert counts(path) == (1, 1, 1)


@pytest.mark.parametrize(
    "data",
    [
        CAGE.replace("\n", "\r\n").encode("utf-8-sig"),
        CAGE.encode("utf-16"),
        CAGE.replace("[[piece]]", "[[ Piece ]]")
        .replace("layers", "Layers")
        .replace("problem", "Problem")
        .encode(),
        CAGE.replace("count = 1", 'count = "1"').encode(),
        (CAGE.replace(TARGET, "") + TARGET).encode(),
        CAGE.replace('[["#"]]', '["#"]').encode(),
        CAGE.replace('[["#"]]', '"""\n  #\n"""').encode(),
        f"```toml\n{CAGE}```".replace('"problem"', "“problem”").encode(),
    ],
    ids=range(8),
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(tmp_path, data):
    path = tmp_path / "typed.toml"
    path.write_bytes(data)
    assert read(path) == read(written(tmp_path, CAGE))
    assert may_need_search(str(path))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"#++##"', '"#+?##"', "line 6: layer 2, row 2, column 3: '\\?' is not"),
        ('"#..##"', '"#.+##"', "line 14: layer 2, row 2, column 3: '\\+' is not"),
        ('[["#"]]', '[["# #"]]', "line 19: layer 1, row 1, column 2: ' ' is not"),
        ('[["#"]]', '[["."]]', "line 18: piece 2 needs layers"),
        ('[["#"]]', "7", "line 19: layers must be a list"),
        ('[["#"]]', f'[["{"#" * 33}"]]', "line 19: layers is larger than the limit of 32"),
        ("count = 1", "count = 0", "line 20: count must be a whole number"),
        ("count = 1", "count = 1.5", "line 20: count must be a whole number"),
        ("count = 1", "count = true", "line 20: count must be a whole number"),
        ("count = 1", "count = 119", "more than 119 pieces"),
        ("count = 1", "cuont = 1", 'line 20: unknown key "cuont"; the nearest known one is "count"'),
        ("[[piece]]", "[[pieces]]", 'line 10: unknown key "pieces"; the nearest known one is "piece"'),
        (TARGET, "", 'the key "target" is missing'),
        (TARGET, 'target = [["."]]', "line 4: the result shape is empty"),
        ('kind = "problem"', "", 'the key "kind" is missing'),
        ("format = 1", "format = 3", "line 1: format 3 needs a newer Burrwood"),
        (CAGE[CAGE.index("[[piece]]") :], "", r"each piece needs a line \[\[piece\]\]"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_is_refused_with_its_line_and_cause(tmp_path, old, new, cause):
    with pytest.raises(PuzzleError, match=rf"problem\.toml.*{cause}"):
        read(written(tmp_path, CAGE.replace(old, new)))


def test_pieces_that_may_not_flip_stay_face_up(tmp_path):
    text = (PROBLEMS / "one-face-up.toml").read_text()
    for line, assemblies in ("", 1), ("flip = true\n", 1), ("flip = false\n", 0), ('Flip = "False"\n', 0):
        assert analyse(written(tmp_path, line + text)).problems[0].assemblies == assemblies


def test_a_doubtful_flip_is_refused(tmp_path):
    text = (PROBLEMS / "one-face-up.toml").read_text()
    with pytest.raises(PuzzleError, match="line 1: flip must be true or false"):
        load(written(tmp_path, "flip = 2\n" + text))
    with pytest.raises(PuzzleError, match="goes above the first"):
        load(written(tmp_path, text + "flip = false\n"))


def test_no_export_drops_the_rule_against_flipping_unsaid(tmp_path):
    path = written(tmp_path, "flip = false\n" + (PROBLEMS / "named-pieces.toml").read_text())
    assert "face up" in load(path).comment
    with pytest.raises(PuzzleError, match="face up"):
        export(path, tmp_path / "out.xmpuzzle")
    for name in "out.toml", "out.3mf":
        assert any("face up" in note for note in export(path, tmp_path / name, solution=1).notes)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("min = 0", "min = 4", "line 20: a piece's least count, 4, is above its most, 2"),
        ("max = 2", "", "line 20: min needs a max"),
        ("max = 2", "max = 2\ncount = 1", "line 22: give either count, or min and max"),
        ('[["1#"]]', '[["1#2"]]', "line 19: layer 1, row 1, column 3: the shape has no voxel here"),
        ('[["1#"]]', '[["1?"]]', "line 19: .* is not a colour"),
        ("#2462dc", "blue", "line 7: palette must list colours"),
        ("[[1, 1], [1, 2]]", "[1, 2]", "line 14: colour_pairs must list pairs"),
        ("group = 1", "group = 0", "line 39: group must be a whole number from 1"),
        ("[[problem.piece]]", "[[piece]]", r"each piece begins with \[\[problem.piece"),
        ("format = 2", "format = 3", "needs a newer Burrwood"),
    ],
)
def test_a_faulty_detail_is_named_with_its_line(tmp_path, old, new, cause):
    text = (PROBLEMS / "every-key.toml").read_text().replace(old, new, 1)
    with pytest.raises(PuzzleError, match=cause):
        analyse(written(tmp_path, text))
