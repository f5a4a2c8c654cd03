"""Work that nobody has asked for yet, done in a process of its own at a low priority.

The tasks in `work_ahead_helper` may load numba and compile for many seconds. On a thread, that would take
Python's interpreter lock from the frames, and would leave numba in the game's memory.

The process writes each report as a line of JSON. It reads the lines "pause" and "resume", and it ends as
soon as its input is closed, so it never outlives the game.
"""

import json
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress

from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.helper_process import start_helper

PAUSE = "pause"
RESUME = "resume"


class AheadTask:
    """Runs the task called `name` on `argument`. It starts once it has gone `delay` seconds unpaused.

    A task that fails just ends, as whoever needs its result can still work it out. Another thread calls
    `on_end` when it has ended. Any thread may call the methods.
    """

    def __init__(
        self,
        data_dir: DataDir,
        name: str,
        argument: str,
        delay: float = 0,
        on_end: Callable[[], object] = lambda: None,
    ) -> None:
        self.argument = argument
        self.report: dict[str, int] = {}
        """The latest thing that the task has said."""
        self.ended = threading.Event()
        self._name = name
        self._data_dir = data_dir
        self.process: subprocess.Popen[bytes] | None = None
        self._is_paused = False
        self._is_stopped = False
        self._delay = delay
        self._on_end = on_end
        self._changed = threading.Condition()
        threading.Thread(target=self._run, name="work ahead", daemon=True).start()

    def pause(self) -> None:
        """Make the task rest, using no processor time, until `resume`."""
        with self._changed:
            self._is_paused = True
            self._send(PAUSE)

    def resume(self) -> None:
        """Let a paused task go on."""
        with self._changed:
            self._is_paused = False
            self._send(RESUME)

    def stop(self) -> None:
        """End the task, whether or not it has started."""
        with self._changed:
            self._is_stopped = True
            self._changed.notify()
            if self.process:
                self.process.kill()

    def _send(self, line: str) -> None:
        self._changed.notify()
        if self.process and self.process.stdin:
            with suppress(OSError, ValueError):  # It has just ended.
                self.process.stdin.write(f"{line}\n".encode())
                self.process.stdin.flush()

    def _run(self) -> None:
        try:
            with suppress(OSError, ValueError):  # It cannot be started, or it wrote something else.
                if process := self._start_when_due():
                    with process:
                        for line in process.stdout or ():
                            self.report = json.loads(line)
        finally:
            self.ended.set()
            self._on_end()

    def _start_when_due(self) -> "subprocess.Popen[bytes] | None":
        """Wait until the task is due, and return its process. Return None if it was stopped first."""
        with self._changed:
            while not self._is_stopped:
                was_woken = self._changed.wait(None if self._is_paused else self._delay)
                if not (was_woken or self._is_paused or self._is_stopped):
                    home = {"BURRWOOD_HOME": str(self._data_dir.path)}
                    self.process = start_helper(
                        "work-ahead", self._name, self.argument, environment=home, is_low_priority=True
                    )
                    return self.process
        return None
