"""Runs the model's kernels as the very machine code that a packed file has, with no checks."""

import ctypes
import mmap
from array import array
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from microcosm64.compilers.kernels.cache import Built, machine_code
from microcosm64.kernels.frontend.planner import plan_of
from microcosm64.kernels.loader import MachineCode
from microcosm64.tools.packer.codec import model
from microcosm64.tools.packer.codec.settings import Settings

MODEL_BYTES = ctypes.sizeof(model.Model)  # type: ignore[arg-type]
_MOST_BYTES_A_BYTE = 16
"""A probability has 16 bits, so no bit costs more than that."""


class Encoded(NamedTuple):
    stream: bytes
    sizes: "array[int]"
    """How long the stream was after each byte of the payload."""


@cache
def built(kernel: Any) -> Built:
    return machine_code(plan_of(kernel.python), checked=False)


def _fresh_model(settings: Settings) -> mmap.mmap:
    memory = mmap.mmap(-1, MODEL_BYTES, mmap.MAP_PRIVATE)
    with suppress(OSError):  # large pages are much quicker, where the system has them
        memory.madvise(mmap.MADV_HUGEPAGE)
    memory.write(bytes(settings))
    return memory


def encoded(payload: bytes, settings: Settings) -> Encoded:
    count = len(payload) + 1  # the model looks at the byte to come
    stream, sizes = bytearray(_MOST_BYTES_A_BYTE * count), array("i", bytes(4 * len(payload)))
    length = MachineCode(*built(model.encode))(
        _fresh_model(settings), bytearray(payload), bytearray(count), stream, sizes
    )
    return Encoded(bytes(stream[:length]), sizes)


def decoded(stream: bytes, length: int, settings: Settings) -> bytes:
    text = memoryview(bytearray(length + 1))[:length]
    MachineCode(*built(model.decode))(_fresh_model(settings), bytearray(stream), text)
    return bytes(text)
