"""Runs a kernel's freestanding code on x86-64 Windows."""

import ctypes
import struct
import weakref
from collections.abc import Sequence
from ctypes import c_size_t, c_void_p

from microcosm64.compilers.kernels.windows import address_of
from microcosm64.kernels.loader import MachineCode

_COMMIT_AND_RESERVE, _RELEASE, _READ_WRITE, _READ_EXECUTE = 0x3000, 0x8000, 0x04, 0x20


class WindowsCode(MachineCode):
    """Only the loading differs. It is a class of its own to keep it out of packed files."""

    def __init__(self, image: bytes, entry: int, imports: Sequence[str], signature: str) -> None:
        slots = struct.pack(f"{len(imports)}Q", *map(address_of, imports))
        start = self._load(slots + image[len(slots) :])
        self._function = ctypes.CFUNCTYPE(ctypes.c_int, c_void_p)(start + entry)
        self._parameters, self._result = signature[:-1], signature[-1]
        self._words = struct.Struct("8x" + self._parameters.replace("p", "QQ").replace("?", "q"))

    def _load(self, image: bytes) -> int:
        system, size = ctypes.CDLL("kernel32"), c_size_t(len(image))
        system.VirtualAlloc.restype = c_void_p
        start: int = system.VirtualAlloc(None, size, _COMMIT_AND_RESERVE, _READ_WRITE)
        if not start:
            raise MemoryError
        memory, before = c_void_p(start), ctypes.c_uint32()
        # Not at exit, when a thread may still be running the code.
        weakref.finalize(self, system.VirtualFree, memory, c_size_t(0), _RELEASE).atexit = False
        ctypes.memmove(memory, image, len(image))
        if not system.VirtualProtect(memory, size, _READ_EXECUTE, ctypes.byref(before)):
            raise PermissionError("Windows does not let this program run code that it has made")
        system.FlushInstructionCache(c_void_p(-1), memory, size)  # -1 is this process
        return start
