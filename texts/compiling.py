"""Compiling hot loops with numba, once for each installation."""

from collections.abc import Callable
from typing import Any

import numba

_njit: Any = numba.njit


def compiled(**options: Any) -> Callable[[Any], Callable[..., Any]]:
    """Compile at the first call, and keep the code beside the source or in the user's cache.

    The cache notices a change only in the file of the function itself, not in those of its callees.
    """
    options |= {"nogil": True, "no_cfunc_wrapper": True}

    def compile_later(function: Any) -> Callable[..., Any]:
        try:
            return _njit(function, cache=True, **options)
        except RuntimeError:  # Neither place can be written to.
            return _njit(function, **options)

    return compile_later
