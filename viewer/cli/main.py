"""The `burrwood` command, and every way in which it can end. docs/command-line.md is its manual.

The rest is imported late, so that Ctrl+C and a broken installation are met here like anything else.
"""

import errno
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence

UNFORESEEN, INTERRUPTED, PIPE_CLOSED = 70, 130, 141  # as sysexits.h and shells have them
_GRACE = 3.0  # seconds for other threads to finish; one that is compiling cannot be cancelled


def main(arguments: Sequence[str] | None = None) -> int:
    """With no `arguments` this is the whole program, and takes charge of the process."""
    _prepare_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and idle threads spin
    if arguments is not None:
        return _guarded(list(arguments))
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))
    try:
        status = _guarded(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else 1
    signal.signal(signal.SIGINT, lambda *_signal: os._exit(INTERRUPTED))
    _drop_unwritable_output()
    deadline = threading.Timer(_GRACE, os._exit, [status])
    deadline.daemon = True
    deadline.start()
    return status


def _guarded(arguments: list[str]) -> int:
    try:
        from burrwood.viewer.cli.group import run

        return run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        if os.environ.get("BURRWOOD_TRACEBACK"):
            raise
        return _unforeseen(error, arguments)


def _unforeseen(error: Exception, arguments: list[str]) -> int:
    import json

    from burrwood.models.text import plain_text
    from burrwood.viewer.cli import crash, diagnosis

    if arguments[:1] == ["doctor"]:  # which is wanted most when the commands cannot even be loaded
        facts = diagnosis.facts() | {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(facts) if "--json" in arguments else diagnosis.as_text(facts))
        return 0
    print(f"burrwood: {plain_text(crash.report(error, arguments))}", file=sys.stderr)
    return UNFORESEEN


def _is_closed_pipe(error: Exception) -> bool:
    is_as_windows_says = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and is_as_windows_says)


def _prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            # Windows gives pipes and files its old code page, which lacks most of our letters.
            is_legacy = os.name == "nt" and not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            # A console that lacks a letter is no reason to stop.
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="replace")


def _drop_unwritable_output() -> None:
    """Or Python would try it again as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
