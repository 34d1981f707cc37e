"""`@kernel`."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar

_P = ParamSpec("_P")
_R = TypeVar("_R")


class Kernel(Generic[_P, _R]):
    """A function that is compiled at its first call, and cached on disk."""

    def __init__(self, function: Callable[_P, _R]) -> None:
        update_wrapper(self, function)
        self.python = function
        """The function as it was written, for a debugger."""
        self._compiled: Callable[..., Any] | None = None

    def __call__(self, *arguments: _P.args, **keywords: _P.kwargs) -> _R:
        return self.bind(*arguments, **keywords)()

    def bind(self, *arguments: _P.args, **keywords: _P.kwargs) -> Callable[[], _R]:
        """A call with these arguments, checked once, that can be made often at almost no cost."""
        if not self._compiled:
            from microcosm64.kernels.frontend import compile_kernel

            self._compiled = compile_kernel(self.python)
        call: Callable[[], _R] = self._compiled(*arguments, **keywords)
        return call


def shared(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Marks a helper that several kernels call, or that one calls often.

    Packed code keeps it out of line. Its copies are then alike, and compress to almost nothing.
    """
    if __debug__:
        vars(function)["is_shared"] = True
    return function


def kernel(function: Callable[_P, _R]) -> Kernel[_P, _R]:
    """Run a function as machine code.

    Every parameter is annotated: as a float, an int, a bool, a record or an `Array`. It may call
    `math`, other kernels and plain numeric functions, and may not allocate.
    """
    return Kernel(function)
