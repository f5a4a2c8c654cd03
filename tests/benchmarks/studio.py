"""Measures how soon the real window shows an edit, its level and its count. It runs on Linux only.

The design is a 6-cube of six pieces from the designer, with free moves. Each edit paints a voxel for a piece
beside it, by keyboard, and is then undone, so half of the verdicts are on the whole puzzle. Times run from
the key's event in the game to the end of the first frame that shows the result. Each is given by the clock,
and as the processor time of all the game's threads, which other programs on the machine do not inflate.
"""

import random
import statistics
import tempfile
from pathlib import Path

from burrwood.engine.interlock.voxels import Axis
from burrwood.models import load
from support import ROOT
from support.benchmark import player_folder, sized
from support.desktop import Desktop, x_display

_PUZZLE = ROOT / "tests" / "fixtures" / "studio" / "cube6.toml"
_EDITS = sized(20, 1)

# This runs inside the game.
_TIMING = """
window.changes = []

def key(name, press=app.key):
    before = app.screen.editor.design
    began = time.perf_counter(), time.process_time()
    press(name)
    if app.screen.editor.design != before:
        window.changes.append({"began": began, "frames": 0})

def flip(show=window.window.flip):
    show()
    if not window.changes:
        return
    screen, change = app.screen, window.changes[-1]
    verdict = screen.verdict.shown
    is_current = verdict.design == screen.editor.design
    change["frames"] += "edit" not in change
    for name, is_shown in (
        ("edit", screen._drawing.sight.design == screen.editor.design),
        ("level", is_current and verdict.level is not None and "…" not in words(app).split("Level")[1][:3]),
        ("count", is_current and verdict.is_counted and "Counting" not in words(app)),
    ):
        if is_shown:
            clock, processor = change["began"]
            change.setdefault(name, (time.perf_counter() - clock, time.process_time() - processor))

app.key = key
window.window.flip = flip
"""


def main():
    shapes = load(_PUZZLE).rules.shapes
    owners = {voxel: piece for piece, shape in enumerate(shapes, 1) for voxel in shape}
    edits = sorted(
        (beside, piece)
        for voxel, piece in owners.items()
        for axis in Axis
        if owners.get(beside := axis.shift(voxel, 1), piece) != piece
    )
    with (
        tempfile.TemporaryDirectory() as home,
        x_display() as display,
        Desktop(display, player_folder(Path(home)), "edit", _PUZZLE) as game,
    ):
        game.ask(f"exec({_TIMING!r}, dict(app=app, window=window, time=time, words=words))")
        game.keys("Right")
        for voxel, piece in random.Random(1).sample(edits, _EDITS):
            game.ask(f"setattr(app.screen.editor, 'cursor', {voxel})")
            for keys in ((piece,), ("space",), ("ctrl+z",)):
                game.keys(*keys)
                game.settle()
        changes = game.ask("window.changes")
    print(
        f"{len(changes)} changes; the most frames until one showed: {max(each['frames'] for each in changes)}"
    )
    for name in ("edit", "level", "count"):
        for index, measure in enumerate(("clock", "processor")):
            seconds = [change[name][index] for change in changes]
            print(
                f"{name}, {measure}: median {statistics.median(seconds):.3f} s, slowest {max(seconds):.3f} s"
            )


if __name__ == "__main__":
    main()
