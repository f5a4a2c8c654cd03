"""Each job at the usual size and at ten times it, and input past each limit. Name cases to run only those.

Every case has a process of its own, for its peak memory. Times are CPU time, but for those that must end
by the clock. It needs Linux or macOS.
"""

import contextlib
import gzip
import io
import itertools
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from burrwood.engine import limits
from burrwood.engine.search import Budget
from burrwood.models import load
from burrwood.models.kinds.interlock.layers import PIECE_MARKS
from burrwood.models.kinds.modes import STANDARD
from burrwood.models.kinds.registry import solver_for
from burrwood.models.play.profile import Profile
from burrwood.models.play.session import Session
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.cli.main import main
from burrwood.viewer.kinds.registry import presenter_for
from support.benchmark import IS_TINY, sized
from support.puzzles import write_puzzle

HINT_SECONDS = sized((0.01, 3), (0.01,))


def timed(label, job, times=1):
    began = time.process_time()
    for _ in range(times):
        result = job()
    print(f"{label} {(time.process_time() - began) / times * 1000:.3f} ms", end="; ")
    return result


def hint(rules):
    for seconds in HINT_SECONDS:
        solver = solver_for(rules)
        budget = Budget(seconds)
        status = solver.hint([rules.start], budget).status
        print(f"hint '{status}' after {budget.elapsed:.2f} of {seconds} s", end="; ")


def ragged_cube(side, count):
    """Pieces grown at random from seeds, which gives them far more faces than a design has."""
    rng = random.Random(0)
    cells = set(itertools.product(range(side), repeat=3))
    edge = list(zip(rng.sample(sorted(cells), count), PIECE_MARKS, strict=False))
    marks = {}
    while edge:
        at = rng.randrange(len(edge)) if len(marks) >= count else 0  # the seeds first
        (x, y, z), mark = edge.pop(at)
        if (x, y, z) in cells and (x, y, z) not in marks:
            marks[x, y, z] = mark
            near = ((x + 1, y, z), (x - 1, y, z), (x, y + 1, z), (x, y - 1, z), (x, y, z + 1), (x, y, z - 1))
            edge += [(cell, mark) for cell in near]
    layers = [["".join(marks[x, y, z] for x in range(side)) for y in range(side)] for z in range(side)]
    return {"layers": layers, "axes": rng.choices("xyz", k=count)}


def loose_cube(side, count):
    """Blocks with room to slide into each other's way, which gives the search the most positions."""
    rng = random.Random(1)
    step = side // 6
    marks = dict(
        zip(rng.sample(list(itertools.product(range(6), repeat=3)), count), PIECE_MARKS, strict=False)
    )
    along = [at // step for at in range(side)]
    layers = [["".join(marks.get((x, y, z), ".") for x in along) for y in along] for z in along]
    return {"layers": layers, "axes": rng.choices("xyz", k=count)}


def board(columns, rows):
    return {"board": ["o" * columns] * 3 + ["ooo.".ljust(columns, "o")] + ["o" * columns] * (rows - 4)}


def puzzle(make, *size):
    path = write_puzzle(Path("large.toml"), **make(*size))
    rules = timed("load", partial(load, path)).rules
    move = rules.parse("2,4-4,4" if make is board else "1++")
    timed("first move", partial(rules.apply, rules.start, move))
    timed("next", partial(rules.apply, rules.start, move), 100)
    for small in ("peg-full", "interlock-3"):  # This keeps the imports out of the figure for carving.
        presenter_for(load(small).rules)
    presenter = timed("carving", partial(presenter_for, rules))
    timed("scene", lambda: presenter.scene(presenter.pose([rules.start])), 10)
    hint(rules)


def long_game(count):
    from support.driver import Driver

    def open_session():
        return Session(Profile(DataDir()), load("interlock-3"), STANDARD)

    session = open_session()
    shuffle = itertools.cycle(["1+", "1-"])
    timed("an action played and saved", lambda: session.act(next(shuffle)), count)
    timed("load", open_session)
    driver = Driver("interlock-3").keys("m")
    timed("an action in the window", lambda: driver.context.act(next(shuffle)), sized(200, 2))
    driver.settle()
    timed("a frame with the move list", lambda: driver.app.advance(0.01) or driver.app.canvas, sized(200, 2))
    timed("a hint", lambda: solver_for(session.rules).hint(driver.game.states, Budget(), False))
    assert driver.play("1++", "2+", "3++", "2++").game.won
    timed("the verdict", partial(driver.context.messages.verdict, driver.context.session), 200)


def filled(name, size, start=b"", filler=b" "):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(start + filler * (min(size, 30_000_000) // len(filler)))
        file.truncate(size)
    return name


def pipe(name):
    os.mkfifo(name)
    return name


def packed(text):
    Path("a.xmpuzzle").write_bytes(gzip.compress(text.encode(), 1))
    return "a.xmpuzzle"


def burrtools(side, count):
    shape = f'<voxel x="{side}" y="1" z="1" type="0">{"#" * side}</voxel>'
    problem = f'<problem><shapes><shape id="0" count="{count}"/></shapes><result id="0"/></problem>'
    parts = f'<gridType type="0"/><shapes>{shape}</shapes><problems>{problem}</problems>'
    return packed(f'<puzzle version="2">{parts}</puzzle>')


def toml(**keys):
    return ["show", str(write_puzzle(Path("a.toml"), **keys))]


def stored(*arguments):
    filled(*arguments)
    return ["play", "interlock-3", "--json"]


def mesh(name):
    return ["generate", "--pieces", "3", "--shape", name, "-o", "out.toml"]


def stl(faces):
    return filled("a.stl", 84 + 50 * faces, bytes(80) + faces.to_bytes(4, "little"), b"\0")


HUGE = 4_000_000_000
SAVE = "home/saves/interlock-3.standard.0.txt"
PAST_A_LIMIT = {
    "file": lambda: ["show", filled("a.toml", HUGE)],
    "pipe": lambda: ["show", pipe("a.toml")],
    "device": lambda: ["show", "/dev/zero"],
    "deep key": lambda: ["show", filled("a.toml", limits.FILE_BYTES, b"", b"a.")],
    "grid": lambda: toml(axes=["x"], layers=[["1"] * 100] * 1500),
    "pieces": lambda: toml(axes=["x"] * 150_000, layers=[["1"]]),
    "board": lambda: toml(board=["o"] * 190_000),
    "name": lambda: toml(board=["o"], name="\u0301\u0316" * 80_000),
    "picture": lambda: ["render", "interlock-3", "-o", "a.png", "--size", f"{limits.PICTURE_SIDE + 1}x16"],
    "gif": lambda: ["render", "interlock-3", *["1+", "1-"] * 500, "-o", "a.gif", "--size", "4000x4000"],
    "burrtools bytes": lambda: ["show", packed("<puzzle>" + " " * 3 * limits.BURRTOOLS_BYTES)],
    "burrtools pipe": lambda: ["show", pipe("a.xmpuzzle")],
    "burrtools side": lambda: ["show", burrtools(limits.BURRTOOLS_SIDE + 1, 1)],
    "burrtools pieces": lambda: ["show", burrtools(1, 999_999)],
    "mesh bytes": lambda: mesh(filled("a.stl", HUGE)),
    "mesh pipe": lambda: mesh(pipe("a.stl")),
    "mesh faces": lambda: mesh(stl(limits.MESH_FACES + 1)),
    "save": lambda: stored(SAVE, HUGE),
    "damaged save": lambda: stored(SAVE, limits.RECORD_BYTES, b"", b"x\n"),
    "settings": lambda: stored("home/settings.json", HUGE),
    "progress": lambda: stored("home/progress.jsonl", HUGE),
    "damaged progress": lambda: stored("home/progress.jsonl", 2_000_000, b"", b"x\n"),
    "long shelf": lambda: stored("home/progress.jsonl", len(lines := shelf(10_000)), lines),
}


def shelf(count):
    records = ({"format": 1, "event": "shelved", "puzzle": f"{number}.toml"} for number in range(count))
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def refusal(prepare):
    arguments = prepare()
    began = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(said := io.StringIO()):
        status = main(arguments)
    first = said.getvalue().partition("\n")[0].removeprefix("burrwood: ")[:70]
    print(f"status {status} in {time.perf_counter() - began:.2f} s, '{first}'", end="; ")


CASES = {
    **{f"ragged {side}-cube": partial(puzzle, ragged_cube, side, 6) for side in (6, 14, 30)},
    **{f"loose {side}-cube": partial(puzzle, loose_cube, side, min(35, 2 * side)) for side in (6, 30)},
    **{f"board of {x * y}": partial(puzzle, board, x, y) for x, y in ((6, 6), (20, 15))},
    **{f"{count} actions": partial(long_game, count) for count in (100, 10_000, 100_000)},
    **{f"limit: {name}": partial(refusal, prepare) for name, prepare in PAST_A_LIMIT.items()},
}


def run_here(name):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ.update(BURRWOOD_HOME="home", LANGUAGE="en", OPENBLAS_NUM_THREADS="1")
        CASES[name]()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"peak {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    if IS_TINY:  # One case of each kind, with no process of its own.
        for case in ("ragged 6-cube", "loose 6-cube", "board of 36", "100 actions", "limit: file"):
            run_here(case)
    elif sys.argv[1:2] == ["--here"]:
        run_here(sys.argv[2])
    else:
        for case in (name for name in CASES if any(word in name for word in sys.argv[1:] or [""])):
            print(f"{case}: ", end="", flush=True)
            try:
                subprocess.run(
                    [sys.executable, __file__, "--here", case], stdin=subprocess.DEVNULL, timeout=60
                )
            except subprocess.TimeoutExpired:
                print("NO ANSWER in a minute")
