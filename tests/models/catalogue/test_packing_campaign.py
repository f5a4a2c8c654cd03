"""The packing campaign is what its table says, and each puzzle can be built and printed."""

import io

import pytest
from pypdf import PdfReader

from burrwood.engine import Game
from burrwood.engine.interlock.building.effort import tries
from burrwood.engine.interlock.building.locks import comes_straight_apart
from burrwood.engine.search import Budget
from burrwood.models import catalogue, export, load, solve
from burrwood.models.catalogue import packing_campaign, packings
from burrwood.models.kinds.registry import first_mode, rules_in
from burrwood.models.problems.solutions import Solutions

COUNTED = [each for each in packing_campaign.ENTRIES if each != "pack-pentominoes"]  # That takes too long.


@pytest.mark.parametrize("puzzle_id", catalogue.PACKING.ids)
def test_it_opens_for_building_and_can_be_built(puzzle_id):
    puzzle = load(puzzle_id)
    assert first_mode(puzzle) == "build"
    goal = rules_in(puzzle, "build").goal
    assert not goal.container or goal.known[-1].cells == goal.pieces[-1].cells  # It is printed upright.
    game = Game(rules_in(puzzle, "build"))
    assert all(map(game.play, solve(game).moves))
    assert game.won


@pytest.mark.parametrize("puzzle_id", COUNTED)
def test_its_stored_solutions_and_its_tries_are_those_that_a_search_finds(puzzle_id):
    source = load(puzzle_id).origin.source
    solutions = Solutions(packings.read_problems(puzzle_id))
    solutions.count(Budget())
    assert solutions.listed == list(map(tuple, source.solutions))
    assert len(solutions) <= 2 or puzzle_id in packing_campaign.CREDITS
    assert tries(source.problem, Budget()) == packing_campaign.ENTRIES[puzzle_id].tries


def test_the_traditional_sets_have_their_known_counts_and_their_credit():
    puzzles = list(map(load, packing_campaign.CREDITS))
    assert [len(set(map(tuple, each.origin.source.solutions))) for each in puzzles] == [240, 2339]
    assert [each.comment for each in puzzles] == list(packing_campaign.CREDITS.values())


def test_each_chapter_rises_and_the_boxes_need_slides():
    for chapter in packing_campaign.CHAPTERS:
        efforts = [entry.tries for entry in chapter.entries]
        assert efforts == sorted(efforts)
    assert not any(comes_straight_apart(load(each).rules) for each in catalogue.PACKING.chapters[-1].ids)


def test_the_booklet_keeps_the_solution_for_its_last_page(tmp_path):
    export("pack-tea-tray", tmp_path / "tray.pdf")
    pages = [
        page.extract_text() for page in PdfReader(io.BytesIO((tmp_path / "tray.pdf").read_bytes())).pages
    ]
    assert "A solution is on the last page" in pages[0]
    assert ["Each picture shows the position" in page for page in pages] == [False] * (len(pages) - 1) + [
        True
    ]
    assert "Finished." in pages[-1]
