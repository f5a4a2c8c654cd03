"""The one way in to the compiler. Importing this loads numba, so plain play and hints never do."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def compiled(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Compiled on first use and kept on disk. It lets go of the interpreter, so threads use every core."""
    try:
        fast = numba.njit(cache=True, nogil=True)(function)
    except RuntimeError:  # no folder can be written, so it is compiled in each run
        fast = numba.njit(nogil=True)(function)
    return cast("Callable[_Arguments, _Result]", fast)
