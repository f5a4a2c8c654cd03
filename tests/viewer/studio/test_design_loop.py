"""Drawing quickly, giving a problem its details, and removing an unwanted solution by looking at it."""

from dataclasses import replace
from itertools import product

import pytest

from burrwood.models import analyse, load
from burrwood.models.studio import starts
from burrwood.models.studio.design import TARGET, Design, box_between
from burrwood.models.studio.details import Details
from burrwood.models.studio.draft import Draft
from support.problems import PROBLEMS
from support.studio import StudioDriver, maze_cube

EVERYTHING = PROBLEMS / "every-key.toml"


def editing(design):
    driver = StudioDriver()
    driver.app.studio.open(Draft(driver.profile.data_dir, design))
    return driver.settle()


def test_a_frame_and_four_sticks_take_four_drags():
    driver = StudioDriver("start holder frame").fill(size="6x6x2")
    driver.keys("b", "shift+b", *"++++", "t")
    for piece, (x, y) in enumerate(product((1, 3), (3, 1)), 2):
        driver.keys(str(piece) if piece <= 3 else "n", "b")
        driver.drag_voxels((x, y, 0), (x + 1, y + 1, 0))
        assert driver.design.voxels_of(piece) == box_between((x, y, 0), (x + 1, y + 1, 5))
    assert len(driver.design.voxels_of(1)) == 40


def test_a_typed_stick_is_notched_turned_and_given_a_range():
    driver = StudioDriver("loose", "start holder cage").fill(size="2 2 2")
    assert "from 3 × 3 × 3" in driver.words
    driver.fill(size="4, 4, 4").keys("2").press("details").fill(size="6 × 2 × 2", copies="0 - 4", name="Key")
    assert driver.design.details_of(2) == Details("Key", 0, 4)
    driver.press("boxes").press("shallower").drag_voxels((2, 0, 1), (3, 1, 1))
    stick = box_between((0, 0, 0), (5, 1, 1)) - box_between((2, 0, 1), (3, 1, 1))
    assert driver.design.voxels_of(2) == stick
    driver.press("turn piece")
    assert driver.design.voxels_of(2) == {(y, x, z) for x, y, z in stick}
    driver.press("layers")
    driver.editor.go_to_layer(1)
    driver.press("copy layer up")
    assert len(driver.design.voxels_of(2)) == len(stick) + 8


def test_every_detail_of_a_file_can_be_edited():
    driver = StudioDriver(puzzle=EVERYTHING)
    assert "Problem 1 of 2" in driver.words
    driver.press("problems").press("option 2")
    assert "Problem 2 of 2" in driver.words
    driver.keys("y")
    assert "Problem 2 of 2: Twins" in driver.words
    driver.press("rename").press("comment 2").keys("enter").type("By me")
    driver.fill(**{"problem name": "Pair"})
    assert driver.design.comment.splitlines()[1:] == ["with a \\ in it.", "By me"]
    driver.keys("g").press("details").fill(holes="2", name="Square")
    driver.keys("3").press("details").press("distinct").fill(groups="2:1, 3")
    assert (driver.design.most_holes, driver.design.details_of(TARGET).name) == (2, "Square")
    assert driver.design.details_of(3) == Details("", 0, 1, ((2, 1), (3, 1)))

    driver.press("problems").press("option 1").keys("2").press("tool colour").press("new colour")
    driver.click_voxel((1, 0, 0)).press("colour details").press("lies on 1").fill(look="00ff00")
    assert driver.design.details_of(2).colours == {((1, 0, 0), 3)}
    assert driver.design.palette[2] == (0, 255, 0)
    assert driver.design.colour_pairs == {(1, 1), (1, 2), (3, 3), (3, 1)}
    driver.press("add problem").press("delete problem")
    assert [problem.problem_name for problem in driver.design.problems] == ["Coloured", "Pair"]


def test_a_plain_design_shows_none_of_it():
    driver = editing(starts.taken_apart(maze_cube()))
    assert not any(map(driver.app.canvas.named, ("problems", "tool colour", "order", "deeper")))


def test_the_list_of_a_game_names_its_problem_and_groups_its_sets():
    driver = StudioDriver(puzzle=f"{EVERYTHING}#2").keys("f5")
    assert "Problem 2 of 2" in driver.words
    driver.press("problems").press("option 1")
    (counted,) = analyse(EVERYTHING, 1, sets=True).problems
    assert "Problem 1 of 2" in driver.words
    assert f"{counted.sets} sets of pieces, {counted.unique_sets} with one solution" in driver.words
    driver.press("order").settle()
    shown = [control.name for control in driver.app.canvas.controls if control.name.startswith("solution ")]
    assert shown == [
        f"solution {each.solution_numbers[0]}" for each in counted.set_list if each.solutions == 1
    ]


def three_in_a_row():
    """Return bars of 1, 2 and 3 voxels that make a bar of 6, which they do in three orders."""
    bars = tuple(box_between((start, 0, 0), (end, 0, 0)) for start, end in ((0, 0), (1, 2), (3, 5)))
    return starts.taken_apart(Design(pieces=bars))


def test_colouring_the_intended_solution_in_place_removes_the_others():
    driver = editing(three_in_a_row()).press("solutions").settle()
    intended = driver.screen.solutions.chosen.number
    other = next(number for number in (1, 2, 3) if number != intended)
    driver.press(f"solution {other}")
    assert f"Solution {other} differs in pieces" in driver.words
    assert len(driver.editor.shown.differing) == 2  # It is turned so that one piece stays.
    driver.press(f"solution {intended}").press("tool colour").click_voxel((0, 0, 0))
    driver.settle().press("new colour").drag_voxels((1, 0, 0), (2, 0, 0))
    driver.settle().press("new colour").drag_voxels((3, 0, 0), (5, 0, 0))
    assert "1 solution in 1 assembly" in driver.words
    assert "is the intended one" in driver.words
    assert len(driver.design.details_of(TARGET).colours) == 6


def test_a_change_in_place_reaches_the_piece_and_the_list_says_what_became_of_the_solution():
    design = three_in_a_row().with_colour(TARGET, {(0, 0, 0), (5, 0, 0)}, 1)
    driver = editing(design).keys("f5", "shift+c").settle().press("new colour")
    for number in (1, 2, 3):  # The bar of 2 is at an end in all but the intended solution.
        driver.press(f"solution {number}").settle()
        if driver.editor.shown.differing:
            break
    (end,) = driver.editor.shown.copies[1].cells.keys() & {(0, 0, 0), (5, 0, 0)}
    driver.click_voxel(end).settle()
    assert len(driver.design.details_of(2).colours) == 1
    assert "That solution is gone" in driver.words
    assert driver.design.details_of(TARGET) == design.details_of(TARGET)
    driver.keys("e").click_voxel((4, 0, 0))
    assert driver.design.voxels_of(3) == {(3, 0, 0), (5, 0, 0)}
    assert "The intended solution no longer works" in driver.words


@pytest.mark.parametrize("is_loose", [False, True])
def test_the_intended_solution_lasts_while_pieces_are_turned(is_loose):
    design = starts.taken_apart(maze_cube()) if is_loose else maze_cube()
    driver = editing(replace(design, name="")).keys("f5").press("solution 2")
    assert "Solution 2 differs in piece" in driver.words
    if is_loose:
        driver.press("intend").keys("2").press("turn piece").press("tip piece").settle()
        assert driver.screen.solutions.chosen.number == 2
    driver.keys("f5").settle()
    assert not driver.editor.shown


def test_edit_shows_the_assembly_that_was_played_as_the_intended_one():
    driver = StudioDriver(puzzle=f"{EVERYTHING}@3")
    played = driver.context.session.puzzle.voxels
    driver.keys("y")
    assert "Solution 3 is the intended one" in driver.words
    assert sorted(sorted(copy.cells) for copy in driver.editor.shown.copies) == sorted(played)


@pytest.mark.parametrize("ending", ["toml", "xmpuzzle"])
def test_an_export_from_the_studio_has_every_problem_and_the_comment(data_dir, ending):
    driver = StudioDriver(puzzle=f"{EVERYTHING}@3").keys("y").settle()
    driver.press("export").press(f"format {ending}").press("default").settle()
    (written,) = (data_dir / "exports").iterdir()
    assert [(each.name, each.assemblies, each.solutions) for each in analyse(written).problems] == [
        (each.name, each.assemblies, each.solutions) for each in analyse(EVERYTHING).problems
    ]
    assert 'A "comment" of two lines' in load(written).comment
