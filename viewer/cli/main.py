"""The `burrwood` command, and every way in which it can end. docs/command-line.md is its manual.

The commands are imported late, so that Ctrl+C and a broken installation are handled here too.
"""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from burrwood.viewer import helper_process
from burrwood.viewer.cli.signals import SignalGuard

# Exit statuses. The last three are as sysexits.h and the shells have them.
CANNOT_WRITE = 2
UNFORESEEN = 70
INTERRUPTED = 130
PIPE_CLOSED = 141

_WRITE_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status.

    With no `arguments` this is the whole program: it reads `sys.argv` and handles signals.
    """
    _prepare_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Our matrices are tiny, and idle threads spin.
    if arguments is not None:
        return _run(list(arguments))
    if sys.argv[1:2] == [helper_process.FLAG]:
        return _run_helper(sys.argv[2:])
    guard = SignalGuard()
    try:
        status = guard.finish(_run(sys.argv[1:], guard))
    except KeyboardInterrupt:
        status = guard.finish(INTERRUPTED)
    except SystemExit as ending:
        status = guard.finish(ending.code if isinstance(ending.code, int) else 1)
    _drop_unwritable_output()
    gc.freeze()  # Python's last search for garbage takes 0.2 s once numba is loaded.
    return status


def _run(arguments: list[str], guard: SignalGuard | None = None) -> int:
    try:
        from burrwood.viewer.cli.group import run

        return run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if guard and guard.status:  # A library has turned the interruption into an error of its own.
            return guard.status
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        if isinstance(error, OSError) and error.errno in _WRITE_FAILURES:
            return _report_write_failure(error)
        if os.environ.get("BURRWOOD_TRACEBACK"):
            raise
        return _report_unforeseen(error, arguments)


def _run_helper(arguments: list[str]) -> int:
    """Be one of the processes that `start_helper` starts, and return the exit status."""
    match arguments:
        case ["speaker", sample_rate]:
            from burrwood.viewer.gl import speaker

            speaker.main(int(sample_rate))
        case ["work-ahead", task, argument]:
            from burrwood.viewer.screens.gallery import work_ahead_helper

            work_ahead_helper.main(task, argument)
        case ["diagnosis", question]:
            from burrwood.viewer.cli import diagnosis

            diagnosis.answer(question)
        case _:
            return _run([helper_process.FLAG])  # It is refused as any unknown option is.
    return 0


def _report_write_failure(error: OSError) -> int:
    from burrwood.models.i18n import _

    with suppress(OSError):  # Standard error may be on the same full disk.
        cause = _("the output cannot be written ({cause})", cause=error.strerror)
        print(f"burrwood: {cause}", file=sys.stderr)
    return CANNOT_WRITE


def _report_unforeseen(error: Exception, arguments: list[str]) -> int:
    import json

    from burrwood.models.text import plain_text
    from burrwood.viewer.cli import crash, desktop_start, diagnosis

    if arguments[:1] == ["doctor"]:  # It is needed most when the commands cannot even be loaded.
        facts = diagnosis.facts() | {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(facts) if "--json" in arguments else diagnosis.as_text(facts))
        return 0
    message = plain_text(crash.report(error, arguments))
    print(f"burrwood: {message}", file=sys.stderr)
    if desktop_start.is_from_desktop(arguments):
        from burrwood.viewer.gl.message_box import show_error

        show_error(message)
    return UNFORESEEN


def _is_closed_pipe(error: Exception) -> bool:
    """Return whether the reader of our output has gone. Windows reports that as an invalid argument."""
    is_invalid_argument = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and is_invalid_argument)


def _prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            # Windows gives pipes and files its old code page, which lacks most of our letters.
            is_legacy = os.name == "nt" and not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            # A console that lacks a letter is no reason to stop.
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="replace")


def _drop_unwritable_output() -> None:
    """Discard output that cannot be written, or Python would try again as it exits, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
