"""The one way in to the compiler. Importing this loads numba, so plain play and hints never do."""

import inspect
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba import boolean, int64
from numba.core import event
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]
index = np.uint64  # unsigned, so that the compiler adds no test for counting from the end

_Function = TypeVar("_Function")
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def compiled(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Compiled on first use and kept on disk. It lets go of the interpreter, so threads use every core."""
    # numba keeps code under the function's name, and misses a change to what another module gives it.
    function.__qualname__ += f"_{_edition(function.__module__):08x}"
    try:
        fast = numba.njit(cache=True, nogil=True)(function)
    except RuntimeError:  # no folder can be written, so it is compiled in each run
        fast = numba.njit(nogil=True)(function)
    return cast("Callable[_Arguments, _Result]", fast)


@cache
def _edition(name: str) -> int:
    """A checksum of a module's code and numbers, and of the modules of ours that it takes code from."""
    module, ours = sys.modules[name], name.partition(".")[0] + "."
    values = list(vars(module).values())
    givers = {str(getattr(value, "__module__", name)) for value in values} - {name}
    editions = [_edition(giver) for giver in sorted(givers) if giver.startswith(ours)]
    numbers = [value for value in values if isinstance(value, int)]
    return zlib.crc32(repr((inspect.getsource(module), numbers, editions)).encode())


def inner(function: _Function) -> _Function:
    """For compiled callers only. It may make no array, and so counts no references, which is slow."""
    return cast(
        "_Function", register_jitable(_nrt=False, no_cfunc_wrapper=True, error_model="numpy")(function)
    )


@contextmanager
def on_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Calls `notify` when something is first compiled within the block. Loading from disk does not count."""
    pending = [notify]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, _event: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield


def _count_bits(_typing: Any, _word: Any) -> Any:
    return int64(int64), lambda _context, builder, _signature, arguments: builder.ctpop(*arguments)


def _lowest_bit(_typing: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(*arguments, context.get_constant(boolean, False))

    return int64(int64), emit


count_bits = cast("Callable[[Any], int]", intrinsic(_count_bits))
lowest_bit = cast("Callable[[Any], int]", intrinsic(_lowest_bit))  # its number; 64 if there is none
