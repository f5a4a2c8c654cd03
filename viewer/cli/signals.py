"""Ending the program on Ctrl+C or a signal, whatever it is doing at the time.

Python turns a signal into an exception in the main thread, and that can be lost in two ways:

- The exception is swallowed. Python drops one that is raised in a finaliser or a ctypes callback,
  and some libraries, trimesh among them, catch `BaseException` around their optional imports.
- The handler never runs. If the signal arrives just before a blocking read, or at another thread,
  the read is not interrupted, and Python runs handlers only between two instructions.

So the signal is also recorded, and a watchdog thread keeps waking the main thread until it unwinds.
"""

import _thread
import os
import signal
import sys
import threading
import time

_RETRY_SECONDS = 0.05
_GRACE_SECONDS = 3.0  # A call into a compiled library cannot be interrupted, and is waited for this long.
_ENDINGS = (KeyboardInterrupt, SystemExit)


class SignalGuard:
    """Handles the signals that end the program. Making one installs it, so do that in the main thread."""

    def __init__(self) -> None:
        self.status: int | None = None  # The exit status, once a signal has asked for the end.
        self._is_finishing = False
        self._was_woken = False
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            # A signal that the parent process ignores, as nohup does, stays ignored.
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
                signal.signal(getattr(signal, name), self._on_signal)
        self._usual_hook = sys.unraisablehook
        sys.unraisablehook = self._on_dropped_exception

        # Python's own C handler writes each signal's number to this pipe, whichever thread it reaches.
        reader, writer = os.pipe()
        if sys.platform != "win32":
            os.set_blocking(writer, False)
            signal.signal(signal.SIGURG, self._on_wake)  # Nothing else uses it, and it ends nothing.
        signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
        threading.Thread(target=self._watch, args=[reader], name="signals", daemon=True).start()

    def finish(self, status: int) -> int:
        """Return the program's exit status, and give other threads a short time to end."""
        self._is_finishing = True
        status = self.status or status
        signal.signal(signal.SIGINT, lambda number, _frame: os._exit(128 + number))
        deadline = threading.Timer(_GRACE_SECONDS, os._exit, [status])
        deadline.daemon = True
        deadline.start()
        return status

    def _on_signal(self, number: int, frame: object) -> None:
        self.status = self.status or 128 + number
        self._on_wake(number, frame)

    def _on_wake(self, _number: int, _frame: object) -> None:
        self._was_woken = True
        if self.status and not self._is_finishing and not _is_unwinding():
            raise KeyboardInterrupt if self.status == 128 + signal.SIGINT else SystemExit(self.status)

    def _on_dropped_exception(self, dropped: "sys.UnraisableHookArgs") -> None:
        if not isinstance(dropped.exc_value, _ENDINGS):
            self._usual_hook(dropped)

    def _watch(self, reader: int) -> None:
        while True:
            (number,) = os.read(reader, 1)
            if number == getattr(signal, "SIGURG", None):
                continue
            # A command may have a handler of its own, so this stops once handlers have had their turn.
            self._was_woken = False
            deadline = time.monotonic() + _GRACE_SECONDS
            while not self._is_finishing and (self.status or not self._was_woken):
                if self.status and time.monotonic() > deadline:
                    os._exit(self.status)
                time.sleep(_RETRY_SECONDS)
                self._wake_main_thread()

    def _wake_main_thread(self) -> None:
        if self._is_finishing:
            return
        if sys.platform != "win32":
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGURG)
        elif self.status:
            _thread.interrupt_main(signal.SIGTERM)
        else:
            self._was_woken = True  # On Windows, Ctrl+C itself ends a read of the console.


def _is_unwinding() -> bool:
    """Return whether the main thread is cleaning up after an ending, and so must be left to finish."""
    error = sys.exception()
    while error and not isinstance(error, _ENDINGS):
        error = error.__context__
    return error is not None
