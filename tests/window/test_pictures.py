"""`burrwood render`, with no display. `pytest --redraw` writes the reference pictures again."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from burrwood.models import catalogue
from burrwood.viewer.screens import thumbnails

REFERENCES = Path(__file__).parent / "references"
SCENES = {
    "knot": "interlock-6 3- 6+2",
    "below": "interlock-4 --turn 200 --tilt -40",
    "glass": "interlock-6 --glass 2",
    "exploded": "interlock-4 --explode 0.7",
    "cut": "interlock-4 --cut z=3",
    "alone": "interlock-3 --alone 2 --grid",
    "pegs": "peg-full 4,2-4,4 4,5-4,3 --zoom 1.2",
}


def render(path, arguments, size="320x200"):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [
        sys.executable,
        "-m",
        "burrwood.viewer",
        "render",
        *arguments.split(),
        "-o",
        path,
        "--size",
        size,
    ]
    subprocess.run(command, env=environment | {"BURRWOOD_DEBUG_GL": "1"}, check=True, capture_output=True)
    return Image.open(path)


def share_that_differs(first, second):
    """Drivers differ a little in every pixel. A wrong picture differs a lot in some."""
    first, second = (np.asarray(picture.convert("RGB").reduce(2), dtype=int) for picture in (first, second))
    return (np.abs(first - second).max(axis=2) > 16).mean()


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_looks_as_it_should(name, tmp_path, request):
    picture = render(tmp_path / "scene.png", SCENES[name])
    if request.config.getoption("--redraw"):
        picture.save(REFERENCES / f"{name}.png", optimize=True)
    assert share_that_differs(picture, Image.open(REFERENCES / f"{name}.png")) < 0.003


def test_the_tolerance_notices_one_step(tmp_path):
    assert (
        share_that_differs(
            render(tmp_path / "a.png", "interlock-6 3- 6+"), Image.open(REFERENCES / "knot.png")
        )
        > 0.003
    )


def test_a_file_is_replaced_only_with_force(tmp_path):
    (path := tmp_path / "mine.png").write_text("mine")
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        render(path, "interlock-3", "32x32")
    assert b"give --force" in refusal.value.stderr
    assert path.read_text() == "mine"
    assert render(path, "interlock-3 --force", "32x32").size == (32, 32)


def test_a_gif_shows_the_moves(tmp_path):
    animation = render(tmp_path / "moves.gif", "interlock-3 1++ 2+", "160x100")
    first = animation.convert("RGB")
    animation.seek(animation.n_frames - 1)
    assert animation.size == (160, 100)
    assert animation.n_frames > 10
    assert share_that_differs(first, animation) > 0.02


@pytest.mark.parametrize(
    "puzzle", [catalogue.IDS[0], catalogue.MORE_BOARDS[-1], catalogue.IN_THE_HAND.ids[-1]]
)
def test_the_shipped_thumbnails_are_up_to_date(puzzle, tmp_path):
    picture = render(tmp_path / "a.png", puzzle, "{}x{}".format(*thumbnails.SIZE))
    assert share_that_differs(picture, Image.open(thumbnails.SHIPPED / f"{puzzle}.jpg")) < 0.003
