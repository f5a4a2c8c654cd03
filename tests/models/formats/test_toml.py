import os
import threading

import pytest

from burrwood.engine import BadMove, limits
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import PuzzleError, load
from burrwood.models.kinds.registry import fingerprint
from support.puzzles import many_pieces, write_puzzle

CLEAN = """format = 1
kind = "interlock"
name = "Maçã"
axes = ["+x", "-z"]
layers = [
  ["11.", "22."],
  ["1..", ".2."],
]
"""
FREE = CLEAN.replace('axes = ["+x", "-z"]', 'rules = "free"')
PEGS = 'format = 1\nkind = "peg"\nname = "Maçã"\nboard = [\n  "-o-",\n  "oo.",\n]\n'


def read(tmp_path, content):
    path = tmp_path / "quebra-cabeça.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load(path)


def test_layers_run_from_the_bottom_and_rows_from_y_zero(tmp_path):
    first, second = read(tmp_path, CLEAN).rules.pieces
    assert (str(first.axis), first.voxels) == ("+x", {(0, 0, 0), (1, 0, 0), (0, 0, 1)})
    assert (str(second.axis), second.voxels) == ("-z", {(0, 1, 0), (1, 1, 0), (1, 1, 1)})


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(
            (clean, clean.replace("\n", end).encode(name))
            for clean in (CLEAN, FREE, PEGS)
            for name, end in (("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", " \t\n"))
        ),
        *((CLEAN, ("\ufeff" + CLEAN).encode(name)) for name in ("utf-16-le", "utf-16-be")),
        (CLEAN, CLEAN.replace("+x", "+X ").replace("-z", "z-")),
        (CLEAN, CLEAN.replace("+x", "x").replace("-z", "\u2011z")),
        (CLEAN, CLEAN.replace('"1.."', '"1…"')),
        (CLEAN, CLEAN.partition("layers")[0] + 'layers = """\n  11.\n  22.\n \n  1\n  .2\n"""'),
        (FREE, FREE.replace('rules = "free"', 'RULES = " Free"').replace('"1.."', '"1 "')),
        (FREE, FREE.replace('["11.", "22."]', "'''  \n  11.  \n  22\n'''") + "axes = []"),
        (CLEAN, CLEAN.replace("\n", "\r")),
        (CLEAN, CLEAN.replace("+x", "X").replace("-z", "−Z")),
        (CLEAN, CLEAN.replace("axes", "Axes").replace("interlock", "Interlock")),
        (CLEAN, CLEAN.replace('"11."', '"11  "').replace('"1.."', '"1"')),
        (CLEAN, CLEAN.replace('"Maçã"', "“Maçã”").replace(" = ", "\xa0= ")),
        (CLEAN, CLEAN.replace('["11.", "22."]', '"""\n11.\n22.\n"""')),
        (CLEAN, CLEAN.replace('["11.", "22."]', '"""\n    11.\n    22.\n  """')),
        (CLEAN, f"```toml\n{CLEAN}```\n"),
        (PEGS, PEGS.replace("peg", "\uff50\uff45\uff47")),
        (PEGS, PEGS.replace('"-o-"', '" O"')),
        (PEGS, PEGS.partition("board")[0] + 'board = """\n  -o-\n  oo.\n"""'),
    ],
    ids=lambda _text: "",
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, clean, typed):
    puzzle = read(tmp_path, typed)
    assert puzzle.name == "Maçã"
    assert fingerprint(puzzle) == fingerprint(read(tmp_path, clean))


def test_spaces_before_a_row_of_a_list_are_places_with_no_hole(tmp_path):
    rules = read(tmp_path, PEGS.replace('"-o-"', '"  o"').replace('"oo."', '" oo."')).rules
    assert rules.to_rows(rules.start) == ["--o-", "-oo."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        (b"\x7fELF\r\n\x1a\n\0\0\0", "not a text file"),
        (CLEAN.replace('"-z"]', '"-z"'), "line 5: this is not valid TOML"),
        (CLEAN.replace("format = 1", "format = 2\nmagic = 1"), "line 1: format 2 needs a newer Burrwood"),
        (CLEAN.replace("format = 1", "format = true"), "line 1: format must be 1"),
        (CLEAN.replace("format = 1\n", ""), 'the key "format" is missing'),
        (CLEAN.replace("axes", "axis"), 'line 4: unknown key "axis"; the nearest known one is "axes"'),
        (CLEAN.replace("interlock", "burr"), 'line 2: kind must be "interlock", "peg" or "problem", not'),
        (CLEAN + 'NAME = "Twice"', "given twice"),
        (CLEAN + 'rules = "free"', 'line 4: pieces have no axes under rules = "free"'),
        (CLEAN.replace(', "-z"', ""), "line 4: piece 2 has no axis"),
        (CLEAN.replace('"-z"', '"-z", "y"'), "more axes"),
        (CLEAN.replace("-z", "up"), 'line 4: "up" is not an axis'),
        (
            CLEAN.replace('"1.."', '"..1"'),
            "line 7: layer 2, row 1, column 3: piece 1 is in more than one part",
        ),
        (CLEAN.replace(".2.", ".2#"), "line 7: layer 2, row 2, column 3: '#' is not a piece"),
        (FREE.replace('"1..", ".2."', '"11.", "22."],\n  # "1.."\n  ["1.."],\n  ["..1"'), "line 10: layer 4"),
        (
            FREE.replace('".2."', '".2."],\n  ["."],\n  ["11."'),
            "line 9: layer 4, row 1, column 1: piece 1 is in",
        ),
        (FREE.replace("free", "loose"), 'line 4: rules must be "fixed", "free" or "turning"'),
        (CLEAN.replace('"+x", "-z"', '"+x",\n  "+"'), 'line 5: "\\+" is not an axis'),
        (CLEAN + '"what?" = 1', 'line 9: unknown key "what'),
        (CLEAN.replace("= 1", "= 0x" + "f" * 5000), "not valid TOML"),
        (CLEAN + "a." * 400_000 + "a = 1", "nested too deeply"),
        (CLEAN.replace("Maçã", "a" + "\u0301\u0316" * 200_000), "line 3: the name is over the limit"),
        (CLEAN.replace("2", "3"), "piece 2 is missing"),
        (CLEAN.replace('".2."', "2"), "rows of text"),
        (CLEAN.replace("11.", "1" * 33), "limit of 32"),
        (CLEAN + "#" * limits.FILE_BYTES, "larger than the limit"),
        (CLEAN + "x = " + "[" * 5000, "nested too deeply"),
        (PEGS.replace("oo.", "ox."), "line 6: row 2, column 2: 'x' is not a peg"),
        (PEGS.replace("-o-", "...").replace("oo.", "..."), "no peg"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_broken_file_gets_one_line_with_its_place(tmp_path, content, message):
    with pytest.raises(PuzzleError, match=message) as caught:
        read(tmp_path, content)
    assert "\n" not in str(caught.value)
    assert "quebra-cabeça.toml" in str(caught.value)


def test_letters_name_the_pieces_after_nine(tmp_path):
    keys = many_pieces(limits.PIECES)
    keys["layers"] = [[row.lower() for row in keys["layers"][0]]]
    assert len(load(write_puzzle(tmp_path / "many.toml", **keys)).rules.pieces) == 35


def test_a_name_stays_plain_text(tmp_path):
    assert read(tmp_path, CLEAN.replace("Maçã", r"{a}\u001b[2J\n\uffff\u202eb")).name == "{a} [2J b"
    assert read(tmp_path, CLEAN.replace("Maçã", "👩\u200d🔧")).name == "👩\u200d🔧"


@pytest.mark.parametrize("name", ["peg-ful", "x" * 5000, ""])
def test_a_wrong_id_is_answered_with_the_nearest(name):
    with pytest.raises(PuzzleError, match="The nearest is " + "peg-full" * (name == "peg-ful")):
        load(name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system keeps no pipes among its files")
def test_a_pipe_is_read_if_it_is_prompt_and_a_device_never(tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "pipe.toml")
    threading.Thread(target=pipe.write_bytes, args=[CLEAN.encode()], daemon=True).start()
    assert load(pipe).name == "Maçã"
    monkeypatch.setattr("burrwood.engine.limits.PIPE_SECONDS", 0.01)
    with pytest.raises(PuzzleError, match=r"in time|is empty"):  # macOS does not wait for a writer
        load(pipe)
    with pytest.raises(PuzzleError, match="a pipe or a device"):
        load(os.devnull)


@pytest.mark.parametrize(
    ("content", "move", "spellings"),
    [
        (CLEAN, "2-3", ["2−3", " 2 – 3 ", "\ufeff2\u20113", "\uff12\uff0d3"]),
        (CLEAN, "1--", ["1−−", "1—"]),
        (FREE, "1,2:z-2", ["2, 1 : Z−2", "1,2:z–2"]),
        (PEGS, "4,2-4,4", ["(4,2)->(4,4)", "(4, 2) → (4, 4)", "D2-D4", "d2−d4", "d2—d4", "4,2 --> 4,4"]),
    ],
    ids=["slide", "extract", "free", "jump"],
)
def test_a_move_as_people_type_it_reads_like_the_clean_one(tmp_path, content, move, spellings):
    rules = read(tmp_path, content).rules
    assert isinstance(rules, FreeMoves) == (content == FREE)
    assert {str(rules.parse(text)) for text in spellings} == {move}
    with pytest.raises(BadMove):
        rules.parse(move + "\u0301\u0316" * 200_000)
