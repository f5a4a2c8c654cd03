"""The compiler's cache is used while it is right, and no fault of it stops the program."""

import errno
import importlib
import signal
import sys
import threading
import uuid

import pytest
from numba.core import caching

from burrwood.engine import jit
from burrwood.engine.search import Budget, Compiling, GaveUp
from support.full_disk import full_disk

CALLER = """
from burrwood.engine.jit import compiled
from {package}.callee import part
from {package}.sizes import SIZE

@compiled
def total():
    return part() + SIZE
"""
CALLEE = """
from burrwood.engine.jit import inner

@inner
def part():
    return {part}
"""


class Program:
    """A small package with compiled code, which can be started afresh as a new process would start it."""

    def __init__(self, folder):
        self.name = f"sums_{uuid.uuid4().hex}"
        self.folder = folder / self.name
        self.folder.mkdir()
        (self.folder / "caller.py").write_text(CALLER.format(package=self.name))
        self.edit(part=1, size=10)

    def edit(self, part, size):
        (self.folder / "callee.py").write_text(CALLEE.format(part=part))
        (self.folder / "sizes.py").write_text(f"SIZE = {size}")

    def start(self):
        """Return the compiled function, newly imported."""
        for module in [module for module in sys.modules if module.startswith(self.name)]:
            del sys.modules[module]
        importlib.invalidate_caches()
        jit._source_checksum.cache_clear()
        return importlib.import_module(f"{self.name}.caller").total

    def run(self):
        """Return the function's result, and whether its code came from the cache."""
        total = self.start()
        return total(), bool(total.stats.cache_hits)


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(caching.config, "CACHE_DIR", "")
    return Program(tmp_path)


def test_cached_code_is_used_until_anything_in_it_changes(program):
    assert program.run() == (11, False)
    assert program.run() == (11, True)
    program.edit(part=200, size=10)
    assert program.run() == (210, False)
    program.edit(part=200, size=20)
    assert program.run() == (220, False)


def with_a_changed_instruction(data):
    at = len(data) // 4  # The machine code comes first in a data file.
    return data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda _data: b"", lambda data: data[:-20], with_a_changed_instruction])
def test_a_damaged_cache_is_replaced(program, suffix, damage):
    program.run()
    (path,) = program.folder.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert program.run() == (11, False)
    assert program.run() == (11, True)


def test_a_full_disk_only_costs_the_cache(program):
    with full_disk():
        assert program.run() == (11, False)
    assert program.run() == (11, False)
    assert program.run() == (11, True)


def test_code_runs_where_no_folder_can_be_written(program, monkeypatch):
    def fail(*_arguments, **_options):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(caching.os, "makedirs", fail)
    assert program.run() == (11, False)
    assert jit.cache_folder() is None


def test_loading_from_the_cache_never_compiles(program):
    total = program.start()
    assert not jit.load_cached(total)
    assert not total.signatures
    jit.prepare(total, Budget())
    assert total.signatures
    assert jit.load_cached(program.start())


def test_compiling_shows_progress_and_outlives_a_cancelled_wait(program):
    total = program.start()
    may_end = threading.Event()
    calls = []

    def warm_up():
        calls.append(total())
        may_end.wait(60)

    def stop_once_compiled(budget):
        if calls and budget.progress(Compiling):
            budget.cancel()

    budget = Budget(0.5, stop_once_compiled)
    with pytest.raises(GaveUp):
        jit.prepare(warm_up, budget)
    assert calls == [11]  # So the wait ended because it was cancelled, and not for want of time.
    assert budget.progress(Compiling) is None
    assert budget.seconds_left > 0
    may_end.set()
    jit.prepare(warm_up, Budget())
    assert calls == [11]


def test_ctrl_c_is_not_swallowed_by_a_finaliser_in_the_compiler():
    may_end = threading.Event()

    class Finaliser:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    def warm_up():
        Finaliser()
        may_end.wait(60)

    with pytest.raises(KeyboardInterrupt):
        jit.prepare(warm_up, Budget())
    may_end.set()
