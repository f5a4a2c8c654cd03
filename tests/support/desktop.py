"""A private X display with the real game on it, played with xdotool."""

import json
import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

from PIL import ImageGrab

from support import ROOT

TIMEOUT = 60


def missing_programs():
    return [name for name in ("Xvfb", "xdotool", "wish") if not shutil.which(name)]


@contextmanager
def x_display(size=(1280, 800), dpi=96):
    """Gives the display's name."""
    screen = "{}x{}x24".format(*size)
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        screen,
        "-dpi",
        str(dpi),
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Desktop:
    """The game in a process of its own. `arguments` go to the `burrwood` command."""

    python = (sys.executable,)

    def __init__(self, display, data_dir, *arguments, **variables):
        self.display = display
        self._environment = os.environ | {
            "DISPLAY": display,
            "BURRWOOD_HOME": str(data_dir),
            "PYTHONPATH": str(ROOT / "tests"),
            **variables,
        }
        self.xdotool("mousemove", 640, 30)  # with no window manager, keys go to the window under the pointer
        self.process = subprocess.Popen(
            [*self.python, "-m", "support.probe", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self._environment,
            text=True,
        )

    def __enter__(self):
        try:
            self.settle()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_error):
        with self.process:
            self.process.kill()

    def ask(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "the game does not answer"
        answer = self.process.stdout.readline()
        assert answer, "the game has stopped"
        return json.loads(answer)

    def until(self, expression):
        deadline = time.monotonic() + TIMEOUT
        while not self.ask(expression):
            assert time.monotonic() < deadline, f"never came true: {expression}"
            time.sleep(0.02)

    def settle(self):
        self.until("at_rest(window)")

    def still(self):
        """Wait for motion to end, but not for the fine picture."""
        self.until("app.screen.due_in is None and not app.jobs.is_busy")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self._environment, check=True)

    def keys(self, *keys):
        self.xdotool("key", *keys)

    def move(self, place):
        scale, corner = self.ask("window.handlers.scale, corner(window)")
        self.xdotool(
            "mousemove",
            "--",
            *(int(start + value * scale) for start, value in zip(corner, place, strict=True)),
        )

    def click(self, place):
        self.move(place)
        self.xdotool("mousedown", 1, "mouseup", 1)

    def press(self, name):
        self.still()
        self.click(self.ask(f"control_place(app, {name!r})"))

    def click_hole(self, hole):
        self.click(self.ask(f"hole_place(app, {hole})"))

    def drag(self, start, end, button=1, let_go=True):
        self.move(start)
        self.xdotool("mousedown", button)
        for share in (0.3, 0.7, 1):
            self.move([a + (b - a) * share for a, b in zip(start, end, strict=True)])
        if let_go:
            self.xdotool("mouseup", button)

    def drop(self, path):
        """Drop a file on the window. xdotool cannot do that, so the event's handler is called."""
        self.ask(f"window.handlers.on_file_drop(0, 0, [{str(path)!r}])")

    @property
    def state(self):
        self.still()
        return self.ask("app.screen.context.game.state")

    @property
    def words(self):
        self.still()
        return self.ask("words(app)")

    def screenshot(self):
        self.settle()
        return ImageGrab.grab(xdisplay=self.display)
