"""What freestanding code needs of x86-64 Windows."""

import ctypes
import sysconfig
from ctypes import c_void_p

IS_HOST = sysconfig.get_platform() == "win-amd64"
TRIPLE = "x86_64-pc-windows-msvc-elf"
"""Windows' calling convention and stack probes, in the kind of object file that `link` reads."""

_LIBRARIES = "ucrtbase", "ntdll"  # the maths, and the stack probe __chkstk
_PF_AVX2 = 40


def address_of(name: str) -> int | None:
    for library in map(ctypes.CDLL, _LIBRARIES):
        if hasattr(library, name):
            return ctypes.cast(library[name], c_void_p).value
    return None


def has_avx2() -> bool:
    return bool(ctypes.CDLL("kernel32").IsProcessorFeaturePresent(_PF_AVX2))
