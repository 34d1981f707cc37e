"""Calls from a kernel into C. Nothing checks them, so they are for the engine alone."""

from ctypes import CFUNCTYPE, c_int64


def call(address: int, first: int, second: int, third: int) -> int:
    """Call the function at `address` with integers or pointers. It ignores those it does not take.

    The compiler makes this one instruction. The body is for a kernel that runs as plain Python.
    """
    result: int = CFUNCTYPE(*[c_int64] * 4)(address)(first, second, third)
    return result
