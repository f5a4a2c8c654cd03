"""How the engine uses numba, the compiler of its search loops.

Importing this module imports numba, which is slow, so starting a game or giving a hint never does.

Mark a function with `compiled` if Python calls it, or with `inner` if only compiled code does. Before the
first real call, pass `prepare` a function that makes a small call to each `compiled` one. The machine code
is kept on disk, so later runs only load it.

This module relies on some internals of numba's cache, which is why pyproject.toml bounds numba's version.
"""

import inspect
import pickle
import sys
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event, serialize
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

from burrwood.engine.search import Budget, Compiling

Array = NDArray[Any]

# Compiled code tests each signed index for counting from the end. Writing `array[index(n)]` saves the test.
index = np.uint64

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_POLL_SECONDS = 0.05

# The options for code that makes no array. numba's rewrites are for expressions on whole arrays.
_LEAN = {"_nrt": False, "no_rewrites": True, "no_cfunc_wrapper": True, "error_model": "numpy"}

compiler_may_run = threading.Event()
"""Clearing this pauses the compiler before its next pass, until it is set again."""
compiler_may_run.set()


# Marking functions


def compiled(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Return `function` compiled on first use, and cached on disk where that is possible.

    The compiled function releases the interpreter's lock, so several threads can run it at once.
    """
    return _cached(function)


def compiled_in_place(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Return `function` as `compiled` does, but with the limits of `inner`, which make it quicker."""
    return _cached(function, **_LEAN)


def _cached(function: Callable[_Arguments, _Result], **options: object) -> Callable[_Arguments, _Result]:
    # numba files the code under the function's name and notices changes to the function's own file only.
    function.__qualname__ += f"_{_source_checksum(function.__module__):08x}"
    dispatcher = numba.njit(nogil=True, **options)(function)
    with suppress(RuntimeError, OSError):  # With no folder to write to, it is compiled in each run.
        dispatcher._cache = _DiskCache(function)
    return cast("Callable[_Arguments, _Result]", dispatcher)


def inner(function: _Function) -> _Function:
    """Return `function`, made callable from compiled code.

    It is inlined into its callers, and compiled without reference counting, which is slow. So it must not
    create any array. Division by zero is not checked.
    """
    return cast("_Function", register_jitable(forceinline=True, **_LEAN)(function))


def subroutine(function: _Function) -> _Function:
    """Returns `function` as `inner` does, except that the compiler decides whether to inline it.

    Use it for a large function or a deep tree of calls, where forced inlining multiplies the time to compile.
    """
    return cast("_Function", register_jitable(**_LEAN)(function))


@cache
def _source_checksum(module_name: str) -> int:
    """Return a checksum of a module's source and integer constants, and of our modules that it uses."""
    module = sys.modules[module_name]
    our_prefix = module_name.partition(".")[0] + "."
    values = list(vars(module).values())
    used = {str(getattr(value, "__module__", module_name)) for value in values} - {module_name}
    checksums = [_source_checksum(name) for name in sorted(used) if name.startswith(our_prefix)]
    constants = [value for value in values if isinstance(value, int)]
    return zlib.crc32(repr((inspect.getsource(module), constants, checksums)).encode())


# The cache on disk


def cache_folder() -> str | None:
    """Return the folder that holds this module's machine code, or None if no folder can be written."""
    try:
        return str(_DiskCache(cache_folder).cache_path)
    except (RuntimeError, OSError):
        return None


class _CheckedFiles:
    """Wraps one function's index file (.nbi) and data files (.nbc), so that damage counts as a miss.

    numba would run damaged machine code, so each record carries a checksum. It also carries its own key,
    because a write that fails half way can leave the index pointing to the record of another key.
    """

    def __init__(self, files: Any) -> None:
        self._files = files

    def load(self, key: object) -> object:
        """Return what was saved under `key`, or None if that is missing or damaged."""
        with suppress(Exception):  # Unpickling damaged data can raise anything.
            record, checksum = self._files.load(key)
            if zlib.crc32(record) == checksum:
                version, saved_key, data = pickle.loads(record)
                if version == numba.__version__ and saved_key == key:
                    return data
        return None

    def save(self, key: object, data: object) -> None:
        """Save `data` under `key`, starting a new index if need be. Raises `OSError` if it cannot."""
        record = serialize.dumps((numba.__version__, key, data))
        checked = record, zlib.crc32(record)
        try:
            self._files.save(key, checked)
        except Exception:  # Saving reads the index first, which may be damaged.
            self.flush()
            self._files.save(key, checked)

    def flush(self) -> None:
        """Empty the index."""
        self._files.flush()


class _DiskCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache for one function, except that no fault of the disk stops the program."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file: Any = _CheckedFiles(self._cache_file)

    def save_overload(self, signature: object, result: object) -> None:
        """Save the machine code for one signature, if the disk allows."""
        with suppress(OSError):
            super().save_overload(signature, result)


# Loading and compiling


def prepare(warm_up: Callable[[], object], budget: Budget) -> None:
    """Load or compile all that `warm_up` calls, once in each process, and wait for that.

    The wait is not charged to `budget`, whose progress is `Compiling` while the compiler works. Raises
    `GaveUp` if the budget is cancelled; the compiler then goes on in the background for the next caller,
    until the program ends.
    """
    with budget.uncharged():
        loader = _start_loader(warm_up, may_compile=True)
        try:
            while not loader.ended.wait(_POLL_SECONDS):
                if loader.is_compiling:
                    budget.report(Compiling())
                budget.spend(0)
        finally:
            budget.withdraw(Compiling)
    if loader.error:
        raise loader.error


def load_cached(warm_up: Callable[[], object]) -> bool:
    """Load all that `warm_up` calls if that needs no compiling, and return whether it is ready."""
    loader = _start_loader(warm_up, may_compile=False)
    while not loader.ended.wait(_POLL_SECONDS):
        if loader.is_compiling:  # `prepare` has set the compiler to work.
            return False
    return loader.error is None


class _CompilerStopped(Exception):
    """Raised inside numba to end a compilation that is not wanted."""


class _Loader(threading.Thread):
    """Runs a warm-up function.

    It has a thread of its own because Python runs signal handlers on the main thread only. There,
    Ctrl+C often lands in one of numba's ctypes callbacks or finalisers, which swallow the exception.
    """

    def __init__(self, warm_up: Callable[[], object], may_compile: bool) -> None:
        super().__init__(name="compiler", daemon=False)
        self.may_compile = may_compile
        self.ended = threading.Event()
        self.error: Exception | None = None
        self.is_compiling = False  # False until something proves to be missing from the cache
        self._warm_up = warm_up

    def run(self) -> None:
        """Call the warm-up function, and keep any exception for the thread that waits."""
        try:
            self._warm_up()
        except Exception as error:
            self.error = error
        finally:
            self.ended.set()


_loaders: dict[Callable[[], object], _Loader] = {}
_loaders_lock = threading.Lock()


def _start_loader(warm_up: Callable[[], object], may_compile: bool) -> _Loader:
    """Return the loader that is running `warm_up` or has run it, or else starts one."""
    with _loaders_lock:
        loader = _loaders.get(warm_up)
        if loader and may_compile and not loader.may_compile:
            loader.ended.wait()
        if not loader or (loader.error and may_compile):
            loader = _loaders[warm_up] = _Loader(warm_up, may_compile)
            loader.start()
        return loader


class _CompilerListener(event.Listener):  # type: ignore[misc]
    """Follows each function and each compiler pass on a loader's thread, and stops unwanted work."""

    def on_start(self, started: Any) -> None:
        """Stop the compiler if the loader may not compile, or if the program is waiting to exit."""
        loader = threading.current_thread()
        if isinstance(loader, _Loader):
            while not compiler_may_run.wait(_POLL_SECONDS) and threading.main_thread().is_alive():
                pass  # A paused compiler must not keep the program from exiting.
            if not loader.may_compile or not threading.main_thread().is_alive():
                raise _CompilerStopped
            loader.is_compiling = True

    def on_end(self, ended: Any) -> None:
        """Do nothing. numba requires the method."""


event.register("numba:compile", _CompilerListener())
event.register("numba:run_pass", _CompilerListener())


# Processor instructions, for compiled code only


def _count_bits(_typing_context: Any, _word: Any) -> Any:
    """Return the signature and the code generator of `count_bits`."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(*arguments)

    return numba.int64(numba.int64), generate


def _lowest_bit(_typing_context: Any, _word: Any) -> Any:
    """Return the signature and the code generator of `lowest_bit`."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zero_is_undefined = context.get_constant(numba.boolean, False)
        return builder.cttz(*arguments, zero_is_undefined)

    return numba.int64(numba.int64), generate


# The number of bits that are set in a 64-bit word.
count_bits = cast("Callable[[Any], int]", intrinsic(_count_bits))
# The position of the lowest bit that is set in a 64-bit word, or 64 if none is.
lowest_bit = cast("Callable[[Any], int]", intrinsic(_lowest_bit))
