"""A disk that fills up, by the system's own limit on the size of this process's files."""

import signal
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def full_disk(room=0):
    """Make every write fail, or stop short, where it would take a file past `room` bytes."""
    resource = pytest.importorskip("resource", reason="this system cannot limit the size of files")
    usual_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    usual_handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    wrote_no_bytecode = sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # A late import could leave half a file for later runs.
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual_limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual_limits)
        signal.signal(signal.SIGXFSZ, usual_handler)
        sys.dont_write_bytecode = wrote_no_bytecode
