"""Draw the shipped pictures again: the gallery's thumbnails, and those in the docs.

The screenshots need Xvfb, so run it on Linux after the tests: .venv/bin/python scripts/pictures.py
To draw only some, name them: thumbnails, inside, animation or screenshots.
"""

import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from environment import ROOT
from PIL import Image

from burrwood.engine import Game
from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.gl.context import open_window
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import Camera, View
from burrwood.viewer.scene.environments import Environment, environment_for
from burrwood.viewer.scene.scene import Scene
from burrwood.viewer.screens import thumbnails

PICTURES = ROOT / "docs" / "pictures"

ANIMATED_PUZZLE = "interlock-4"
ANIMATION_SIZE = (720, 450)
ANIMATION_ZOOM = 0.78  # This leaves room beside the puzzle for the pieces that are set down.


def render(path: Path, size: tuple[int, int], *arguments: str) -> Image.Image:
    """Return the picture that `burrwood render` writes to `path`."""
    command = ["render", *arguments, "-o", str(path), "--force", "--size", "{}x{}".format(*size)]
    subprocess.run([sys.executable, "-m", "burrwood.viewer", *command], check=True, capture_output=True)
    with Image.open(path) as picture:
        return picture.convert("RGB")


def draw_thumbnails(scratch: Path) -> None:
    """Draw the gallery's picture of each shipped puzzle."""
    for puzzle in catalogue.IDS:
        picture = render(scratch / "still.png", thumbnails.SIZE, puzzle)
        (thumbnails.SHIPPED / f"{puzzle}.jpg").write_bytes(thumbnails.encode(picture))


def draw_inside(scratch: Path) -> None:
    """Draw the four views that look inside a puzzle, on one sheet."""
    views = ("--glass 6", "--explode 0.6", "--cut z=4", "--alone 3 --grid")
    sheet = Image.new("RGB", (1280, 800))
    for index, view in enumerate(views):
        picture = render(scratch / "still.png", (640, 400), "interlock-6", *view.split())
        sheet.paste(picture, (index % 2 * 640, index // 2 * 400))
    sheet.save(PICTURES / "inside.jpg", quality=88)


def final_row(game: Game[Any, Any], table: Environment) -> tuple[list[Scene], View]:
    """Return the scene and the view of the row in which the pieces lie after a win."""
    presenter = presenter_for(game.rules)
    pose = presenter.pose(game.states)
    camera = Camera(presenter.default_angles, presenter.lowest_tilt, presenter.subject(pose))
    camera.fit_frame(ANIMATION_SIZE, Rect(0, 0, *ANIMATION_SIZE), at_once=True)
    camera.follow(presenter.framing(pose, pose))
    camera.advance(math.inf)
    return [presenter.scene(pose)._replace(environment=table)], camera.view


def draw_animation(_scratch: Path) -> None:
    """Draw a solution as a GIF. Unlike `burrwood render`, it frames the puzzle and not the whole rails."""
    window = open_window(visible=False)
    # These load pyglet's OpenGL, which must wait for the window.
    from burrwood.viewer.gl import pictures
    from burrwood.viewer.gl.render_resources import RenderResources

    rules = catalogue.load(ANIMATED_PUZZLE).rules
    game = Game(rules)
    for move in solver_for(rules).solve(rules.start, Budget()).moves:
        game.play(move)
    presenter = presenter_for(rules)
    poses, seconds = zip(*pictures.frames_of(presenter, game.states), strict=True)
    table = environment_for(ANIMATED_PUZZLE)
    scenes, _view = pictures.compose(presenter, poses, table, ANIMATION_SIZE)
    _scenes, view = pictures.compose(presenter, poses[:1], table, ANIMATION_SIZE, zoom=ANIMATION_ZOOM)
    resources = RenderResources()
    shots = list(pictures.photograph(resources, scenes, view))
    shots += pictures.photograph(resources, *final_row(game, table))
    first, *rest = pictures.in_one_palette(iter(shots))
    durations = [round(each * 1000) for each in (*seconds[:-1], 0.3, seconds[-1])]
    first.save(PICTURES / "strongbox.gif", save_all=True, append_images=rest, duration=durations, loop=0)
    window.close()


def take_screenshots(scratch: Path) -> None:
    """Play the game in a window of its own, and photograph it."""
    sys.path.append(str(ROOT / "tests"))
    from support.desktop import Desktop, x_display

    with x_display() as display, Desktop(display, scratch / "home", "--lang", "en") as game:

        def save(name: str) -> None:
            game.move((640, 4))  # Here the pointer lights nothing up.
            game.screenshot().save(PICTURES / f"{name}.jpg", quality=90)

        game.keys("2")  # The puzzle of the day is drawn once it has been made and is in sight.
        game.settle()
        game.keys("1")
        game.click((20, 400))  # This takes the focus off the first button.
        save("gallery")
        game.keys("3")
        game.press("chapter 1 to 3")
        save("campaign")
        game.keys("n")
        game.press("shape tower")
        save("designer")

        game.keys("Escape", "1")
        game.press("interlock-6")
        game.until("hasattr(app.screen, 'context')")
        game.keys("3", "minus", "6", "e")
        save("knot")

        game.keys("p")
        game.press("peg-full")
        game.press("skip")
        game.keys("p")
        game.press("peg-full")  # Opened again, it keeps no room for the lesson.
        game.until("hasattr(app.screen, 'context')")
        game.keys("c")
        rules = catalogue.load("peg-full").rules
        for played, jump in enumerate(solver_for(rules).solve(rules.start, Budget()).moves):
            game.still()
            game.click_hole(jump.source)
            game.click_hole(jump.target)
            if played >= 6 and jump.source[1] == jump.target[1] >= 3:  # A jump across shows its arc best.
                break
            game.press("choose")
        save("pegs")


JOBS = {
    "thumbnails": draw_thumbnails,
    "inside": draw_inside,
    "animation": draw_animation,
    "screenshots": take_screenshots,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for job in sys.argv[1:] or JOBS:
            JOBS[job](Path(folder))
