"""Compiles kernels: for this machine with Numba, or into freestanding x86-64 code."""

import platform
import sys
from collections.abc import Callable
from typing import Any, Literal

from microcosm64.kernels.kernel import Kernel
from microcosm64.kernels.loader import MachineCode
from microcosm64.tools.compiler.cache import machine_code
from microcosm64.tools.compiler.plan import plan_of
from microcosm64.tools.compiler.signature import checking_arguments

Way = Literal["numba", "machine"]


def compile_kernel(kernel: Kernel[..., Any], way: Way | None = None) -> Callable[..., Any]:
    """The kernel's `bind`: it checks the arguments, and gives a call that checks its indices.

    Where it can run, machine code is the usual way: once cached it loads without Numba, whose
    start alone takes half a second.
    """
    plan = plan_of(kernel.python)
    if way is None:
        way = "machine" if (sys.platform, platform.machine()) == ("linux", "x86_64") else "numba"
    if way == "machine":
        code = MachineCode(*machine_code(plan))
        return checking_arguments(kernel.python, plan.signature, code.bind)
    from microcosm64.tools.compiler.jit import binder_of

    return checking_arguments(kernel.python, plan.signature, binder_of(plan))
