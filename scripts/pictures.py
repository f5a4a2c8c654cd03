"""Draw the shipped pictures again: the gallery's thumbnails, and those in the docs.

The screenshots need Xvfb, so run it on Linux after the tests: .venv/bin/python scripts/pictures.py
To draw only some, name them: thumbnails, inside, animation or screenshots.
"""

import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from environment import ROOT
from PIL import Image, ImageDraw

from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.geometry.motion.easing import smooth
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.gl.context import open_window
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.scene import Array, Scene
from burrwood.viewer.screens import thumbnails

PICTURES = ROOT / "docs" / "pictures"

ANIMATED_PUZZLE = "interlock-4"
ANIMATION_SCALE = 0.5  # of the window
FRAME_SECONDS = 0.05

# The boxes of a pointing hand: its forefinger, three folded fingers, its thumb and its palm.
HAND = [(100, 115, 140, 270), (144, 185, 180, 270), (184, 195, 218, 270), (222, 208, 254, 290)]
HAND += [(62, 225, 120, 285), (100, 240, 254, 335)]


def render(path: Path, size: tuple[int, int], *arguments: str) -> Image.Image:
    """Return the picture that `burrwood render` writes to `path`."""
    command = ["render", *arguments, "-o", str(path), "--force", "--size", "{}x{}".format(*size)]
    subprocess.run([sys.executable, "-m", "burrwood.viewer", *command], check=True, capture_output=True)
    with Image.open(path) as picture:
        return picture.convert("RGB")


def draw_thumbnails(scratch: Path) -> None:
    """Draw the gallery's picture of each shipped puzzle."""
    for puzzle in catalogue.IDS:
        # A packing's picture must not show its solution.
        options = ["--build", "--zoom", "1.2"] if puzzle in catalogue.PACKING.ids else []
        picture = render(scratch / "still.png", thumbnails.SIZE, puzzle, *options)
        (thumbnails.SHIPPED / f"{puzzle}.jpg").write_bytes(thumbnails.encode(picture))


def draw_inside(scratch: Path) -> None:
    """Draw the four views that look inside a puzzle, on one sheet."""
    views = ("--glass 6", "--explode 0.6", "--cut z=4", "--alone 3 --grid")
    sheet = Image.new("RGB", (1280, 800))
    for index, view in enumerate(views):
        picture = render(scratch / "still.png", (640, 400), "interlock-6", *view.split())
        sheet.paste(picture, (index % 2 * 640, index // 2 * 400))
    sheet.save(PICTURES / "inside.jpg", quality=88)


def draw_animation(scratch: Path) -> None:
    """Draw a GIF in which the test hand takes a puzzle apart."""
    os.environ["BURRWOOD_HOME"] = str(scratch / "animation")
    window = open_window(visible=False)
    # These load pyglet's OpenGL, which must wait for the window.
    from burrwood.viewer.gl import pictures
    from burrwood.viewer.gl.render_resources import RenderResources

    frames = []
    durations = []
    for frame in film_hand(ANIMATED_PUZZLE):
        # A frame costs most while the camera moves, as all of it changes. So fewer are kept then.
        if frames and frame[1].key != frames[-1][1].key and durations[-1] < 2.5 * FRAME_SECONDS:
            durations[-1] += FRAME_SECONDS
        else:
            frames.append(frame)
            durations.append(FRAME_SECONDS)
    durations[0] = durations[-1] = 1.2
    resources = RenderResources()
    shots = []
    for scene, view, pointer, is_pressed in frames:
        shot = next(pictures.photograph(resources, [scene, scene], scaled(view, ANIMATION_SCALE)))
        draw_pointer(shot, pointer * ANIMATION_SCALE, is_pressed)
        shots.append(shot)
    first, *rest = pictures.in_one_palette(iter(shots))
    milliseconds = [round(1000 * seconds) for seconds in durations]
    first.save(PICTURES / "strongbox.gif", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    window.close()


def film_hand(puzzle: str) -> list[tuple[Scene, View, Array, bool]]:
    """Return each frame of a game, with where the pointer is and whether its button is down."""
    from support.driver import Driver
    from support.hand import Hand
    from support.puzzles import solution

    frames = []
    pointer = np.array([900.0, 560.0])

    def film(is_pressed: bool) -> None:
        frames.append((*driver.screen.shot(), pointer, is_pressed))

    class Filmed(Driver):
        def step(self, _seconds: float) -> None:
            super().step(FRAME_SECONDS)
            if frames and self.app.due_in == 0:
                film(is_pressed=False)

    def watch(place: list[float]) -> None:
        nonlocal pointer
        if not frames[-1][3]:  # A stroke begins, so show the pointer coming to the piece.
            scene, view, start, _is_pressed = frames[-1]
            frames.extend(
                (scene, view, start + (place - start) * smooth(step / 6), False) for step in range(1, 7)
            )
        is_short_stroke = len(frames) - max(at for at, frame in enumerate(frames) if not frame[3]) < 8
        if is_short_stroke or math.dist(pointer, place) > 20:
            pointer = np.array(place)
            film(is_pressed=True)

    driver = Filmed(puzzle)
    film(is_pressed=False)
    hand = Hand(driver, seed=2)
    hand.watch = watch
    hand.play(solution(driver.game.rules))
    return frames


def scaled(view: View, scale: float) -> View:
    """Return the same view for a picture of another size."""
    target = view.eye + view.basis[2] * view.distance
    size = view.size[0] * scale, view.size[1] * scale
    return View(view.angles, target, view.distance, size, Rect(*(side * scale for side in view.frame)))


def draw_pointer(picture: Image.Image, place: Array, is_pressed: bool) -> None:
    """Draw a hand with its forefinger at `place`, and a ring round that while it presses."""
    large = Image.new("RGBA", (400, 400))
    pen = ImageDraw.Draw(large)
    if is_pressed:
        pen.ellipse((60, 60, 180, 180), outline="white", width=12)
    for colour, grown in (("black", 8), ("white", 0)):
        for left, top, right, bottom in HAND:
            pen.rounded_rectangle(
                (left - grown, top - grown, right + grown, bottom + grown), 24 + grown, colour
            )
    small = large.resize((66, 66), Image.Resampling.LANCZOS)
    picture.paste(small, (round(place[0]) - 20, round(place[1]) - 20), small)


def take_screenshots(scratch: Path) -> None:
    """Play the game in a window of its own, and photograph it."""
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
    sys.path.append(str(ROOT / "tests"))
    with tempfile.TemporaryDirectory() as folder:
        for job in sys.argv[1:] or JOBS:
            JOBS[job](Path(folder))
