"""Problem files for tests."""

import json

from support import ROOT

PROBLEMS = ROOT / "tests" / "fixtures" / "problems"
SOMA_FILE = PROBLEMS / "soma.toml"

# A cage with a tunnel, and a bead that may lie in any of four places. One of them is level 2.
CAGE = """\
format = 1
kind = "problem"
name = "Cage"
target = [
  ["####+", "#####", "#####"],
  ["#####", "#++##", "#####"],
  ["#####", "##+##", "#####"],
]

[[piece]]
name = "Cage"
layers = [
  ["####.", "#####", "#####"],
  ["#####", "#..##", "#####"],
  ["#####", "##.##", "#####"],
]

[[piece]]
layers = [["#"]]
count = 1
"""

_PENTOMINOES = (
    ".##/##./.#. ##### ####/#... ##../.### ##/##/#. ###/.#./.#. "
    "#.#/### #../#../### #../##./.## .#./###/.#. ####/.#.. ##./.#./.##"
)
PENTOMINO_ROWS = _PENTOMINOES.split()


def problem_text(target, *pieces):
    """Return a problem file. A flat shape may be given as its rows joined by "/"."""

    def layers(shape):
        return json.dumps([shape.split("/")] if isinstance(shape, str) else shape)

    tables = "".join(f"\n[[piece]]\nlayers = {layers(piece)}\n" for piece in pieces)
    return f'format = 1\nkind = "problem"\ntarget = {layers(target)}\n{tables}'


PENTOMINOES = problem_text("/".join(["#" * 10] * 6), *PENTOMINO_ROWS)


def written(folder, text, name="problem.toml"):
    """Return the path of a new file that holds `text`."""
    path = folder / name
    path.write_text(text, "utf-8")
    return path
