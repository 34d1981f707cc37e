"""From a Python function to something callable: plans it, has it compiled, and checks each call.

A packed file has none of this, only the machine code.
"""

import ctypes
import functools
import platform
import sys
from collections.abc import Callable
from typing import Any, Literal

from microcosm64.compilers.kernels import windows
from microcosm64.compilers.kernels.cache import machine_code
from microcosm64.kernels.frontend.planner import plan_of
from microcosm64.kernels.frontend.signature import checking_arguments
from microcosm64.kernels.frontend.windows_loader import WindowsCode
from microcosm64.kernels.loader import MachineCode

Way = Literal["numba", "machine"]

_Code = WindowsCode if windows.IS_HOST else MachineCode


def usual_way() -> Way:
    """Machine code where it can run: once cached it loads without Numba, whose start alone takes
    half a second."""
    is_x86_linux = sys.platform == "linux" and platform.machine() == "x86_64"
    return "machine" if is_x86_linux or windows.IS_HOST else "numba"


def compile_kernel(function: Callable[..., Any], way: Way | None = None) -> Callable[..., Any]:
    """The kernel's `bind`: it checks the arguments, and gives a call that checks its indices."""
    plan = plan_of(function)
    if (way or usual_way()) == "machine":
        code = _Code(*machine_code(plan))
        return checking_arguments(function, plan.signature, code.bind)
    from microcosm64.compilers.kernels.jit import binder_of

    return checking_arguments(function, plan.signature, binder_of(plan))


def compile_callback(function: Callable[..., int], way: Way | None = None) -> int:
    """The address of the kernel as a C function, which any thread may call without the GIL.

    It takes numbers, and a pointer for each record, but no arrays. The code is never freed.
    """
    address, _owner = _callback(function, way or usual_way())
    return address


@functools.cache
def _callback(function: Callable[..., int], way: Way) -> tuple[int, object]:
    plan = plan_of(function)
    if way == "machine":
        code = _Code(*machine_code(plan, is_callback=True))
        return ctypes.cast(code._function, ctypes.c_void_p).value or 0, code
    from microcosm64.compilers.kernels.jit import callback_of

    return callback_of(plan)
