"""Times single turns of the real window's loop, from inside its process. It runs on Linux only.

| Part | Measures |
|---|---|
| turning | A whole turn while the camera moves, with `glFinish` in place of the flip |
| settling | The time from the last moving frame to the finished photograph |
| passes | Each pass at each level that keeps the full size, and a photograph, by the GPU's own clock |
| dragging | For how many frames a dragged piece goes on moving after the first that follows the pointer |
| games | Python's part of every turn in a whole game, with drawing taken out |
"""

import argparse
import math
import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from unittest import mock

import numpy as np
import pyglet

from burrwood.models import catalogue
from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.gl import launch
from support import looking
from support.benchmark import IS_TINY, sized
from support.desktop import x_display


@contextmanager
def opened(options):
    """Give the window, on a display of `options.rate` hertz, with `glFinish` in place of its flip."""
    profile = Profile(DataDir())
    profile.change(window_width=options.size[0], window_height=options.size[1], quality=options.quality)
    profile.change(reduce_motion=IS_TINY)
    game = launch.open_game(profile, None)
    from pyglet import gl

    print(gl.gl_info.get_renderer(), "at {} x {}".format(*game.window.get_framebuffer_size()))
    pyglet.clock.schedule_once = lambda *_call: None  # Nothing runs the clock, so its calls would pile up.
    game.flips = []
    game.window.flip = lambda: (game.flips.append(time.perf_counter()), gl.glFinish())
    game.tick()
    game.frame.display_rate = options.rate
    if options.level is not None:
        from burrwood.viewer.gl.quality import LEVELS

        game.adaptive_renderer.governor.motion = lambda _setting: LEVELS[options.level][0]
    try:
        yield game
    finally:
        game.close()


def show(game, puzzle, rests=True):
    game.app.open(puzzle)
    while not game.app.screen.shot():
        game.tick()
    next_frame(game, turn=0.1)
    while rests and not IS_TINY and (game.app.screen.due_in == 0 or game.adaptive_renderer.is_refining):
        game.tick()


def next_frame(game, turn):
    """Turn the camera. Return the frame's seconds: in all, before the flip, and of the processor."""
    if turn:
        game.app.screen.context.camera.turn(turn, 0)
    game.flips.clear()
    began, cpu = time.perf_counter(), time.process_time()
    while not game.flips:
        game.tick()
    return time.perf_counter() - began, game.flips[0] - began, time.process_time() - cpu


def turning(game, options):
    for puzzle in options.puzzles:
        show(game, puzzle, rests=False)
        frames = [next_frame(game, turn=1) for _ in range(options.frames * 3 // 2)][-options.frames :]
        whole, sent, cpu = (1000 * statistics.median(column) for column in zip(*frames, strict=True))
        slow = 1000 * statistics.quantiles([frame[0] for frame in frames], n=20)[-1]
        shown = game.adaptive_renderer.shown
        print(
            f"{puzzle}: {whole:.1f} ms a frame, 95% within {slow:.1f}; {sent:.1f} before the flip;"
            f" {cpu:.1f} of the processor; drawn at {shown.size}, light at {shown.visibility.size},"
            f" {shown.quality.samples} samples"
        )


def settling(game, options):
    for puzzle in options.puzzles:
        show(game, puzzle)
        for _ in range(options.frames // 4 + 1):
            next_frame(game, turn=1)
        while game.app.screen.due_in == 0:
            game.tick()
        game.flips.clear()
        began = time.perf_counter()
        while game.adaptive_renderer.is_refining:
            game.tick()
        print(f"{puzzle}: settled in {time.perf_counter() - began:.2f} s and {len(game.flips)} frames")


def passes(game, options):
    from pyglet import gl

    from burrwood.viewer.gl import passes, quality
    from burrwood.viewer.gl.exposure import expose
    from burrwood.viewer.gl.gpu import Stopwatch, is_software
    from burrwood.viewer.gl.render_targets import TargetPool
    from burrwood.viewer.gl.stage import Stage

    stopwatch = Stopwatch()

    def milliseconds(steps):
        began = time.perf_counter()
        with stopwatch.timing():
            passes.finish(steps)
        gl.glFinish()
        # llvmpipe's clock misses most of a single pass.
        return 1000 * (time.perf_counter() - began if is_software() else stopwatch.read())

    pool = TargetPool()
    size = game.window.get_framebuffer_size()
    for puzzle in options.puzzles:
        show(game, puzzle)
        stage = Stage(game.adaptive_renderer.resources, *game.app.screen.shot())
        for number, (level, _rate) in enumerate(sized(quality.LEVELS, quality.LEVELS[:1])):
            if level.pixels == math.inf:
                targets = pool.targets(size, level)
                runs = [
                    [milliseconds(passes.run([each], stage, targets)) for each in passes.FRAME]
                    for _ in range(max(sized(3, 1), options.frames // 10))
                ]
                times = [statistics.median(column) for column in zip(*runs, strict=True)]
                parts = (f"{each.__name__} {ms:.2f}" for each, ms in zip(passes.FRAME, times, strict=True))
                print(f"{puzzle}, level {number}: {sum(times):.2f} ms; {', '.join(parts)}")
        plan = game.adaptive_renderer.governor.still(size, options.quality)
        steps = expose(stage, plan, pool.targets(size, plan.quality), pool.mean(size), fades_from=0)
        print(f"{puzzle}, photograph of {plan.samples} samples: {milliseconds(steps):.0f} ms")


def in_even_steps(game):
    """Return a context in which each turn of the loop advances the game by a sixtieth of a second."""
    advance = game.app.advance
    return mock.patch.object(game.app, "advance", lambda _seconds: advance(1 / 60))


def drawn_places(game):
    """Draw a frame, and return where on the screen it shows each piece."""
    game.on_expose()
    next_frame(game, turn=0)
    scene, view = game.app.screen.shot()
    return view.project(np.concatenate([batch.placements[:, :, 3] for batch in scene.batches]))


def thread_seconds(function, *arguments):
    began = time.thread_time()
    function(*arguments)
    return time.thread_time() - began


def dragging(game, _options):
    app = game.app
    drags = {
        "interlock-6": lambda: looking.slide_places(app, 3, -1),
        "peg-full": lambda: (looking.hole_place(app, (4, 2)), looking.hole_place(app, (4, 4))),
    }
    for puzzle, find_ends in list(drags.items())[: sized(2, 1)]:
        show(game, puzzle)
        start, end = np.array(find_ends())
        events = [thread_seconds(app.press, *start)]
        lags = []
        for share in np.linspace(0.5, 0.9, sized(6, 1)):
            before = drawn_places(game)
            events.append(thread_seconds(app.move, *start + share * (end - start)))
            with in_even_steps(game):
                frames = np.array([drawn_places(game) for _ in range(sized(12, 1))])
            assert np.abs(frames[-1] - before).max() > 1, "the piece did not move"
            lags.append(int((np.abs(frames - frames[-1]).max(axis=(1, 2)) > 1).sum()))
        app.screen.interrupt()
        app.release(*start)
        print(f"{puzzle}: frames behind the pointer after each step: {lags}")
        print(f"  longest event: {1000 * max(events):.1f} ms")


def play_through(game):
    """Let Show me play at 60 frames a second, and return the thread's own seconds in each turn."""
    turns = []
    context = game.app.screen.context
    for _ in range(60_000):
        game.app.jobs.wait(game.app.screen)
        began = time.thread_time()
        if not turns:
            game.app.screen.playback.show_solution()
        game.tick()
        turns.append(time.thread_time() - began)
        if context.game.won and game.app.due_in is None:
            return turns
    raise AssertionError("the game never ends")


def games(game, options):
    from pyglet import gl

    everything = []
    worst = {}
    drawing = ("glDrawElementsInstanced", "glClear", "glBlitFramebuffer", "glFinish")
    with (
        mock.patch.multiple(gl, **dict.fromkeys(drawing, lambda *_arguments: None)),
        in_even_steps(game),
    ):
        for puzzle in options.puzzles:
            show(game, puzzle)
            turns = play_through(game)
            everything += turns
            worst[puzzle] = max(turns)
            print(
                f"{puzzle}: {len(turns)} turns, median {1000 * statistics.median(turns):.2f} ms,"
                f" longest {1000 * max(turns):.1f} ms (turn {turns.index(max(turns))})"
            )
    cuts = statistics.quantiles(everything, n=100)
    print(
        f"all: median {1000 * cuts[49]:.2f} ms, 99% within {1000 * cuts[98]:.1f} ms,"
        f" longest {1000 * max(worst.values()):.1f} ms ({max(worst, key=worst.get)})"
    )


def main():
    parts = {part.__name__: part for part in (turning, settling, passes, dragging, games)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help="of those above; with none, all are run")
    parser.add_argument("--size", type=int, nargs=2, default=sized((1280, 800), (800, 600)))
    parser.add_argument("--rate", type=float, default=120, help="of the display, in hertz")
    parser.add_argument("--quality", default="auto", choices=("auto", "best", "fast"))
    parser.add_argument("--level", type=int, help="hold this level of quality in motion")
    parser.add_argument("--frames", type=int, default=sized(200, 2))
    parser.add_argument(
        "--puzzles",
        nargs="+",
        default=sized(["interlock-6", "peg-full"], ["interlock-3"]),
        help="ids, or 'all'",
    )
    parser.add_argument("--as-gpu", action="store_true", help="give Mesa a name that takes the GPU's path")
    options = parser.parse_args()
    if options.puzzles == ["all"]:
        options.puzzles = catalogue.IDS
    if options.as_gpu:
        os.environ["force_gl_renderer"] = "llvm pipe as a GPU"  # noqa: SIM112 - Mesa spells it so.
    with x_display(options.size) as display, tempfile.TemporaryDirectory() as data_dir:
        os.environ.update(DISPLAY=display, BURRWOOD_HOME=data_dir)
        with opened(options) as game:
            for name in options.parts or parts:
                parts[name](game, options)


if __name__ == "__main__":
    main()
