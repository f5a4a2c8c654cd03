"""The helper process that an `AheadTask` runs. Its arguments are the name of a task and what to do it on."""

import json
import math
import os
import sys
import threading
from collections.abc import Callable
from datetime import date

from burrwood.engine.search import Budget, Compiling
from burrwood.models.generation import daily
from burrwood.models.kinds.interlock.hand_level import hand_level
from burrwood.models.kinds.registry import kind_of
from burrwood.models.play.shelf import Shelf
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.progress import Progress
from burrwood.viewer.screens.gallery.work_ahead import PAUSE

_COUNT_SECONDS = 20.0

Report = Callable[[dict[str, int]], None]


def make_daily(day: str, report: Report, may_run: threading.Event) -> None:
    """Make and store a day's interlocking puzzle. Report whether the designer is `compiling`."""
    from burrwood.engine import jit  # It loads numba.

    jit.compiler_may_run = may_run

    def pulse(budget: Budget) -> None:
        report({"compiling": budget.progress(Compiling) is not None})
        may_run.wait()

    daily.load("interlock", date.fromisoformat(day), DataDir(), Budget(math.inf, pulse))


def find_harder_solution(puzzle_id: str, report: Report, _may_run: threading.Event) -> None:
    """Count a problem, and report the `level` of the assembly that is played and any `harder` one."""
    from burrwood.models.problems.solutions import Solutions  # It is slow to load.

    data_dir = DataDir(read_only=True)
    source = Shelf(data_dir, Progress(data_dir)).open_source(puzzle_id)
    puzzle = source.load()
    pieces = kind_of(puzzle.rules).pieces(puzzle.rules)
    level = hand_level(pieces.shapes, Budget(_COUNT_SECONDS)) if pieces else None
    if not (level and source.problems and puzzle.origin):
        return
    solutions = Solutions(source.problems, puzzle.origin.problem)
    solutions.try_to_find(Budget(_COUNT_SECONDS))
    highest = solutions.tally.highest_level or 0
    if highest > level:
        report({"level": level, "harder": highest})


# Each task with its niceness. The player may come to wait for the first, and the second runs during a game.
TASKS = {"daily": (make_daily, 3), "harder solution": (find_harder_solution, 15)}


def main(name: str, argument: str) -> None:
    """Run one task, and obey the lines on standard input meanwhile."""
    task, niceness = TASKS[name]
    if sys.platform != "win32":
        os.nice(niceness)
    may_run = threading.Event()
    may_run.set()
    # On Windows, loading a library hangs while another thread is reading standard input, so a copy is read.
    orders = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_obey, args=[orders, may_run], daemon=True).start()
    latest: dict[str, int] = {}

    def report(facts: dict[str, int]) -> None:
        nonlocal latest
        if facts != latest:
            latest = facts
            print(json.dumps(facts), flush=True)

    task(argument, report, may_run)


def _obey(orders: int, may_run: threading.Event) -> None:
    """Pause and resume as the lines from the file descriptor `orders` say, and exit at their end."""
    while lines := os.read(orders, 4096).decode().split():
        if lines[-1] == PAUSE:
            may_run.clear()
        else:
            may_run.set()
    os._exit(0)  # The game has ended. Files are replaced in one step, so none is left half written.
