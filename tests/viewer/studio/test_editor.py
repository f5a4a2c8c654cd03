"""The editor, worked by the events that the window sends."""

import random

import pytest

from burrwood.models import load
from burrwood.models.studio.draft import Draft
from burrwood.viewer.ui import keys
from support.layout import check_layout
from support.studio import StudioDriver, maze_cube, voxel_place


@pytest.fixture
def cube():
    return StudioDriver("start cube4")


def with_maze(**options):
    driver = StudioDriver(**options)
    driver.app.studio.open(Draft(driver.profile.data_dir, maze_cube()))
    return driver.settle()


def test_a_click_paints_and_the_preview_shows_where(cube):
    marks_before = len(cube.screen.shot()[0].marks)
    cube.app.move(*voxel_place(cube.app, (1, 0, 3)))
    assert len(cube.settle().screen.shot()[0].marks) > marks_before
    assert cube.click_voxel((1, 0, 3)).design.pieces[1] == {(1, 0, 3)}


def test_a_stroke_leaves_no_gaps_and_is_one_step_of_undo(cube):
    cube.drag(voxel_place(cube.app, (0, 1, 3)), voxel_place(cube.app, (3, 1, 3)))
    assert cube.design.pieces[1] == {(x, 1, 3) for x in range(4)}
    assert not cube.keys("ctrl+z").design.pieces[1]


def test_removing_never_digs_and_adding_never_piles_up(cube):
    for tool, z, volume in (("e", 3, 60), ("b", 4, 64)):
        cube.keys(tool)
        y = 0 if tool == "e" else 2
        start, end = voxel_place(cube.app, (0, y, z)), voxel_place(cube.app, (3, y, z))
        cube.drag(start, end, let_go=False).app.release(*start)
        assert len(cube.settle().design.solid) == volume


def test_a_drag_on_the_background_only_turns_the_view(cube):
    cube.drag((250, 120), (400, 120)).settle()
    assert cube.screen.camera.turn_at_rest < 0
    assert not cube.editor.draft.can_undo


def test_the_layer_view_reaches_the_inside_and_nothing_below(cube):
    assert voxel_place(cube.app, (1, 1, 1)) is None
    cube.press("layers").press("tool remove").click_voxel((1, 1, 1))
    assert (1, 1, 1) not in cube.design.solid
    assert voxel_place(cube.settle().app, (1, 0, 0)) is None
    assert cube.press("tool add").click_voxel((1, 1, 1)).design.pieces[1] == {(1, 1, 1)}


def test_the_exploded_view_edits_the_piece_under_the_pointer():
    driver = with_maze().keys("x", "e").settle()
    scene, view = driver.screen.shot()
    driver.click(view.project(scene.batches[0].placements[0, :, 3] + (4.5, 0.5, 5)).tolist())
    assert maze_cube().solid - driver.design.solid == {(4, 0, 4)}


def test_two_pieces_are_drawn_from_nothing_by_keys_alone():
    driver = StudioDriver().keys("ctrl+n", "tab", "tab", "tab", "tab", "enter").settle()
    driver.keys("right", "space", "up", "space", "2", "pageup", "space")
    assert driver.design.pieces[:2] == ({(2, 1, 0), (2, 2, 0)}, {(2, 2, 1)})
    assert "Level 1" in driver.words


def test_the_arrows_follow_the_camera(cube):
    cube.keys("l", "up", "right")
    assert cube.editor.cursor == (-1, 1, 3)


def test_a_copy_is_dragged_to_its_place(cube):
    cube.click_voxel((0, 0, 3)).press("copy piece").settle()
    assert cube.design.pieces[3] == {(5, 0, 3)}
    view = cube.screen.camera.view
    cube.drag(*view.project([(5.5, 0.5, 4), (4.5, 2.5, 4)]).tolist())
    assert cube.design.pieces[3] == {(4, 2, 3)}


def test_the_verdict_follows_each_change():
    driver = with_maze()
    assert "Level 4" in driver.words
    assert "2 solutions" in driver.words
    driver.keys("3").click_voxel((4, 4, 4))
    assert "Piece 3 is in several parts" in driver.words
    assert "Piece 3 is in several parts" not in driver.keys("ctrl+z").words


def test_one_key_plays_and_returns_and_the_trial_stores_nothing(data_dir):
    driver = with_maze()
    screen = driver.screen
    driver.keys("y").settle()
    driver.play("2:x-")
    assert driver.keys("y").screen is screen
    assert driver.keys("y").settle().keys("b").settle().keys("y").screen is screen
    assert not driver.profile.progress.played
    assert not (data_dir / "saves").exists()


def test_an_unfinished_design_cannot_be_played_but_is_there_after_a_restart(cube):
    cube.click_voxel((0, 0, 3)).click_voxel((3, 0, 3))
    assert "Piece 2 is in several parts" in cube.keys("y").settle().editor.remark.text
    again = StudioDriver("design 1")
    assert again.design == cube.design
    assert again.keys("ctrl+z").design.pieces[1] == {(0, 0, 3)}


def test_saving_asks_before_it_replaces_a_file(data_dir):
    path = data_dir / "exports" / "maze.toml"
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    driver = with_maze().keys("ctrl+s", "enter")
    assert "already a file called maze.toml" in driver.words
    driver.keys("escape")
    assert path.read_text() == "mine"
    driver.keys("ctrl+s", "enter").press("default")
    assert tuple(load(path).rules.shapes) == maze_cube().pieces
    assert driver.settle().profile.shelf.ids == [load(path).id]


def test_a_design_is_deleted_only_after_a_question(cube):
    path = cube.click_voxel((0, 0, 3)).editor.draft.path
    cube.keys("p", "ctrl+n").press("delete 1")
    assert path.exists()
    cube.press("default")
    assert not path.exists()


def test_any_interlocking_puzzle_can_be_edited_from_its_game():
    driver = StudioDriver(puzzle="interlock-3").press("edit").settle()
    assert driver.design.axes
    assert "Level 1" in driver.words


def test_loose_pieces_become_a_solid_and_undo_brings_them_back():
    driver = with_maze().press("take apart")
    assert "Levels 3–4" in driver.words
    assert not driver.press("assemble").settle().design.is_loose
    assert driver.keys("ctrl+z").design.is_loose


def test_undo_shows_the_loose_piece_that_it_changes():
    driver = StudioDriver("loose", "start sticks 6").click_voxel((2, 0, 1))
    assert driver.keys("4", "ctrl+z").editor.piece == 1


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_everything_fits_the_smallest_window(language):
    driver = with_maze(size=(800, 600), language=language)
    for key in ("q", "m", "shift+l", "f4", "v", "h", "ctrl+s", "f1", "n", "ctrl+n"):
        check_layout(driver.keys(key).settle().app.canvas)
        driver.keys("escape")
    for command in ("rules", "take apart", "target", "tool paint", "studio", "loose"):
        check_layout(driver.press(command).settle().app.canvas)


@pytest.mark.parametrize("way", ["solid", "loose"])
def test_random_input_keeps_the_design_sound_and_saved(way):
    chance = random.Random(way)
    driver = StudioDriver(way, "start nothing", size=(800, 600))
    editor = driver.editor
    commands = [*list(keys.GROUPS["Studio"])[:-4], "undo", "redo", "next piece", "alone", "explode", "top"]
    for _ in range(150):
        place, other = ((chance.uniform(200, 550), chance.uniform(150, 450)) for _ in range(2))
        if chance.random() < 0.3:
            driver.app.press(*place)
            driver.app.release(*chance.choice([place, other]))
        else:
            driver.keys(keys.BINDINGS[chance.choice(commands)].keys[0])
        driver.app.advance(1)
        assert driver.screen.shot()
    driver.app.close()
    editor.design.check()
    assert Draft.open(driver.profile.data_dir, editor.draft.path).design == editor.design
