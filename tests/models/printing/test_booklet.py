"""The booklet, read back with pypdf."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from pypdf import PdfReader
from pypdf.generic import ContentStream

from burrwood.engine import Game
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.voxels import shifted
from burrwood.models import PuzzleError, load
from burrwood.models.api.exporting import export
from burrwood.models.i18n import use_language
from burrwood.models.printing.booklet import pictures
from burrwood.models.printing.booklet.interlock import assembly_steps, piece_colour
from support.puzzles import LOCKED, solution, write_puzzle

MM = 72 / 25.4


def read(result):
    """Return the PDF, and all its words on one line."""
    reader = PdfReader(result.file, strict=True)
    assert len(reader.pages) == result.pages
    lines = []
    for page in reader.pages:
        page.extract_text(visitor_text=lambda text, *_place: lines.append(text))
    return reader, " ".join(" ".join(lines).split())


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
    assert re.findall(r"([A-Z]) Piece (\d) Push", words) == [(j["mark"], str(j["piece"])) for j in kit.joints]
    assert len(re.findall(r"[Ss]lide .*? by \d+\.", words)) == moves
    cut_list = re.findall(r"(\d+) × (\d+) × (\d+) × (\d+) mm", words.partition("The whole puzzle takes")[2])
    assert np.array(cut_list, dtype=int).prod(axis=1).sum() == sum(map(len, shapes)) * 12**3


@pytest.mark.parametrize("name", ["interlock-6", "loom"])
def test_following_the_steps_builds_the_puzzle_without_a_collision(name):
    rules = FreeMoves(load(name).rules.shapes)
    game = Game(rules)
    moves = solution(rules)
    assert all(game.play(move).accepted for move in moves)
    reached = {}
    for step in assembly_steps(game.states, moves):
        assert all(reached.get(piece, at) == at for piece, at in step.positions.items())
        for distance in range(step.distance + 1):
            places = {
                piece: step.way.shift(at, distance if piece in step.moving else 0)
                for piece, at in step.positions.items()
            }
            bodies = [shifted(rules.shapes[piece - 1], at) for piece, at in places.items()]
            assert len(frozenset().union(*bodies)) == sum(map(len, bodies))
        reached |= places
    assert reached == dict.fromkeys(rules.everyone, (0, 0, 0))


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


def test_a_locked_puzzle_gets_plans_and_a_warning(tmp_path):
    locked = write_puzzle(
        tmp_path / "a.toml", axes=LOCKED["axes"], layers=[["111"] * 3, LOCKED["layers"][0], ["111"] * 3]
    )
    result = export(locked, tmp_path / "a.pdf")
    words = read(result)[1]
    assert result.warnings == ["No solution was found, so the booklet shows none."]
    assert result.as_json()["hand_level"] is None
    assert "Plans for wood" in words
    assert "Putting it together" not in words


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
