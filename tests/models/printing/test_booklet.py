"""The booklet, read back with pypdf."""

import io
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from pypdf.generic import ContentStream
from reportlab.pdfgen.canvas import Canvas

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.models import PuzzleError, load
from burrwood.models.api.exporting import export
from burrwood.models.i18n import use_language
from burrwood.models.printing.booklet import fonts, pictures, shaping
from burrwood.models.printing.booklet.interlock import piece_colour
from burrwood.models.printing.building import steps_undoing
from support.booklets import read
from support.building import check_steps
from support.puzzles import solution

MM = 72 / 25.4


def test_the_booklet_agrees_with_the_kit_and_the_solver(tmp_path):
    kit = export("interlock-4", tmp_path / "kit", joints=True, voxel_mm=12)
    reader, words = read(export("interlock-4", tmp_path / "a.pdf", voxel_mm=12))
    shapes = load("interlock-4").rules.shapes
    moves = len(solution(FreeMoves(shapes)))
    assert [entry.title for entry in reader.outline] == [
        "The pieces",
        "Joining the printed parts",
        "Putting it together",
        "Plans for wood",
        "Cut list",
    ]
    assert f"{kit.hand_level} Level in the hand {moves} Moves to assemble 60 × 60 × 60 mm" in words
    assert re.findall(r"([A-Z]) Piece (\d) Plug", words) == [(j["mark"], str(j["piece"])) for j in kit.joints]
    assert len(re.findall(r"[Ss]lide .*? by \d+\.", words)) == moves
    cut_list = re.findall(r"(\d+) × (\d+) × (\d+) × (\d+) mm", words.partition("The whole puzzle takes")[2])
    assert np.array(cut_list, dtype=int).prod(axis=1).sum() == sum(map(len, shapes)) * 12**3


@pytest.mark.parametrize("name", ["interlock-6", "loom"])
def test_following_the_steps_builds_the_puzzle_without_a_collision(name):
    rules = FreeMoves(load(name).rules.shapes)
    game = Game(rules)
    moves = solution(rules)
    assert all(game.play(move).accepted for move in moves)
    check_steps(rules.shapes, steps_undoing(game.states, moves))


def test_a_moving_piece_is_far_darker_than_a_still_one_in_black_and_white():
    for piece in range(1, 13):
        assert np.dot(pictures.dark(piece_colour(piece)), (0.3, 0.59, 0.11)) < 0.4
        assert np.dot(pictures.pale(piece_colour(piece)), (0.3, 0.59, 0.11)) > 0.85


def test_a_users_name_stays_text_in_portuguese_on_letter_paper(tmp_path):
    name = "<b>Nó</b> &amp; (a\\) {x} 鲁班锁"
    use_language("pt-BR")
    reader, words = read(
        export(replace(load("interlock-3"), id="mine", name=name), tmp_path / "a.pdf", paper="Letter")
    )
    assert reader.metadata.title == name
    assert name in words
    assert "Nível na mão" in words
    assert list(reader.pages[0].mediabox) == [0, 0, 612, 792]


def test_a_puzzle_with_no_solution_gets_plans_and_a_warning(tmp_path):
    (stuck := tmp_path / "a.toml").write_text('format = 1\nkind = "peg"\nboard = ["o..o"]')
    result = export(stuck, tmp_path / "a.pdf")
    assert result.warnings == ["No solution was found, so the booklet shows none."]
    assert "Drilling template" in read(result)[1]


def test_parts_are_named_by_the_marks_that_are_sunk_into_them(tmp_path):
    joints = export("avalanche", tmp_path / "kit", joints=True).joints
    words = read(export("avalanche", tmp_path / "a.pdf"))[1]

    def marks_on(part):
        return "·".join(joint["mark"] for joint in joints if part in (joint["plug"], joint["socket"]))

    named = re.findall(r"Plug on part (\S+) Socket in part (\S+)", words)
    assert named == [(marks_on(joint["plug"]), marks_on(joint["socket"])) for joint in joints]


def glyph_paths(text):
    """Return the outlines that are drawn for one line, from left to right, each with its place."""
    canvas = Canvas(io.BytesIO())
    fonts.TITLE.draw(canvas, text, 0, 0)
    operators = canvas.getCurrentPageContent()
    return re.findall(r"(\S+) 0 cm\n([^f]*)f", operators)


@pytest.mark.parametrize(("first", "second"), [("שלום", "עולם"), ("لغز", "خشبي")])
def test_words_that_run_from_the_right_are_drawn_in_that_order(first, second):
    drawn = [path for _x, path in glyph_paths(f"{first} 12 {second}")]
    assert drawn == [glyph_paths(word)[0][1] for word in (second, first)]


@pytest.mark.parametrize("word", ["חִידַת", "مُعَقَّد", "می" + "\u200c" + "خورم"])
def test_vowel_points_stay_on_their_letters(word):
    canvas = Canvas(io.BytesIO())
    shaping.draw(canvas, word, fonts.TITLE.size, True, 0, 0)
    assert glyph_paths(word)[0][1] in canvas.getCurrentPageContent()


def test_letters_join_and_vowel_signs_change_places():
    width = fonts.TITLE.width
    assert width("ببب") < 0.7 * 3 * width("ب")  # The joined forms are narrow.
    assert width("क्ष") < 0.8 * (width("क") + width("ष"))  # These two make one sign.
    # The sign for i follows its consonant in the text, and is drawn before it.
    start = glyph_paths("क")[0][1].split(" m ")[0]
    assert not glyph_paths("कि")[0][1].startswith(start)


@pytest.mark.parametrize("name", ["لغز خشبي (٢٤)", "חידת עץ 3", "लकड़ी की पहेली"])
def test_a_title_in_another_script_has_no_missing_glyph(tmp_path, name):
    reader, words = read(export(replace(load("interlock-3"), id="mine", name=name), tmp_path / "a.pdf"))
    assert reader.metadata.title == name
    assert "\0" not in words  # which is what a box reads as


def circle_centres(reader, page):
    """Return the middle of each circle on a page, in millimetres. A circle is four curves."""
    operations = ContentStream(page.get_contents(), reader).operations
    ends = np.array([operands[4:] for operands, operator in operations if operator == b"c"], dtype=float)
    return ends.reshape(-1, 4, 2).mean(axis=1) / MM


def test_the_drilling_template_is_at_true_size_and_the_solution_wins(tmp_path):
    reader, words = read(export("peg-after-24", tmp_path / "a.pdf", voxel_mm=12))
    centres = circle_centres(reader, reader.pages[1])
    holes = np.array(sorted(load("peg-after-24").rules.holes))
    assert centres - centres[0] == pytest.approx((holes - holes[0]) * (18, -18), abs=0.01)
    game = Game(load("peg-after-24").rules)
    assert all(game.play(f"{a}-{b}").accepted for a, b in re.findall(r"(\d,\d) – (\d,\d)", words))
    assert game.won


def test_a_large_template_is_spread_over_sheets_that_show_every_hole(tmp_path):
    reader, _words = read(export("peg-after-24", tmp_path / "a.pdf", voxel_mm=30))
    sheets = [page for page in reader.pages if re.search(r"Row \d, sheet \d", page.extract_text())]
    centres = [circle_centres(reader, page) for page in sheets]
    assert len(sheets) == 4
    on_paper = [((each > (15, 32)) & (each < (195, 248))).all(axis=1) for each in centres]
    assert np.any(on_paper, axis=0).all()
    assert all(np.ptp(a - b, axis=0).max() < 0.01 for a, b in pairwise(centres))
    with pytest.raises(PuzzleError, match="sheets"):
        export("peg-after-24", tmp_path / "b.pdf", voxel_mm=200)
