"""The studio in the real window, worked with real mouse and key events."""

from functools import partial

from burrwood.models import analyse, load
from support.desktop import Desktop
from support.studio import GROOVE, maze_cube, place_in_window


def test_a_puzzle_of_level_4_is_drawn_played_and_saved(display, data_dir):
    with Desktop(display, data_dir, "edit", "cube5") as game:
        place = partial(place_in_window, game)
        game.keys("q", "j")
        for z in (1, 2):
            for y in (1, 2, 3):
                game.drag(place((0, y, z)), place((4, y, z)))
            game.keys("k")
        game.keys("3")
        game.drag(place((1, 0, 3)), place((1, 4, 3)))
        game.keys("j")
        game.click(place((1, 3, 2)))
        game.click(place((1, 0, 2)))
        assert "It does not come apart" in game.words
        game.keys("e")
        for voxel in sorted(GROOVE):
            game.click(place(voxel))
        assert "Level 4" in game.words

        game.keys("y")
        game.until("hasattr(app.screen, 'context')")
        game.keys("y", "ctrl+s", "shift+m", "a", "z", "e", "Return")
        assert "Saved as maze.toml" in game.words
    saved = load(data_dir / "exports" / "maze.toml")
    assert saved.name == "Maze"
    assert tuple(saved.rules.shapes) == maze_cube().pieces
    assert analyse(saved).level == 4
