"""Draw every shipped picture again: the gallery's thumbnails, and those in the docs.

The screenshots need Xvfb, so run it on Linux after the tests: .venv/bin/python scripts/pictures.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT
from PIL import Image

from burrwood.engine.search import Budget
from burrwood.models import catalogue
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.screens import thumbnails

PICTURES = ROOT / "docs" / "pictures"


def render(path: Path, size: tuple[int, int], *arguments: str) -> Image.Image:
    command = ["render", *arguments, "-o", str(path), "--size", "{}x{}".format(*size)]
    subprocess.run([sys.executable, "-m", "burrwood.viewer", *command], check=True, capture_output=True)
    with Image.open(path) as picture:
        return picture.convert("RGB")


def draw_renders(scratch: Path) -> None:
    for puzzle in catalogue.IDS:
        picture = render(scratch / "still.png", thumbnails.SIZE, puzzle)
        (thumbnails.SHIPPED / f"{puzzle}.jpg").write_bytes(thumbnails.encode(picture))

    views = ("--glass 6", "--explode 0.6", "--cut z=4", "--alone 3 --grid")
    sheet = Image.new("RGB", (1280, 800))
    for index, view in enumerate(views):
        picture = render(scratch / "still.png", (640, 400), "interlock-6", *view.split())
        sheet.paste(picture, (index % 2 * 640, index // 2 * 400))
    sheet.save(PICTURES / "inside.jpg", quality=88)

    rules = catalogue.load("interlock-4").rules
    moves = solver_for(rules).solve(rules.start, Budget()).moves
    render(PICTURES / "strongbox.gif", (720, 450), "interlock-4", *map(str, moves))


def take_screenshots(data_dir: Path) -> None:
    sys.path.append(str(ROOT / "tests"))
    from support.desktop import Desktop, x_display

    with x_display() as display, Desktop(display, data_dir, "--lang", "en") as game:
        game.screenshot().save(PICTURES / "gallery.jpg", quality=88)
        game.keys("3", "3")
        game.screenshot().save(PICTURES / "campaign.jpg", quality=88)
        game.keys("n")
        game.press("shape tower")
        game.screenshot().save(PICTURES / "designer.jpg", quality=88)
        game.keys("Escape", "1")
        game.press("interlock-6")
        game.move((640, 30))
        game.keys("3", "minus", "6", "e")
        game.screenshot().save(PICTURES / "knot.jpg", quality=90)
        game.keys("p")
        game.press("peg-full")
        game.press("skip")
        game.keys("c", *["h"] * 3)
        for _jump in range(4):
            game.still()
            game.keys("h", "h", "h")
        game.still()
        game.keys("Tab", "Return", "Tab", "Return")
        game.move((640, 30))
        game.screenshot().save(PICTURES / "pegs.jpg", quality=90)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        draw_renders(Path(folder))
        take_screenshots(Path(folder) / "home")
