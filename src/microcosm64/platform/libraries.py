"""The system's shared libraries, through ctypes."""

import ctypes
from collections.abc import Callable
from typing import Any

from microcosm64.errors import WindowError
from microcosm64.platform import install_advice


def load_library(soname: str, packages: str) -> ctypes.CDLL:
    """Load a library, or say which Debian `packages` bring it."""
    try:
        return ctypes.CDLL(soname)
    except OSError:
        if not __debug__:
            raise WindowError("needs " + soname) from None
        raise WindowError(f"cannot load {soname}: {install_advice.for_library(packages)}") from None


def returning(result: Any, function: Any) -> Callable[..., Any]:
    """A C function whose result is not an int."""
    function.restype = result
    typed: Callable[..., Any] = function
    return typed


def int_array(*numbers: int) -> Any:
    """A C array, such as a list of attributes."""
    return (ctypes.c_int * len(numbers))(*numbers)


class Handle(ctypes.c_void_p):
    """A pointer that stays one. ctypes would turn a plain c_void_p into an int of 32 bits."""
