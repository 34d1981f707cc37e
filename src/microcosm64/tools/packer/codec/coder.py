"""Runs the model's kernels as the very machine code that a packed file has, with no checks."""

import ctypes
import mmap
from array import array
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

from microcosm64.compilers.kernels.cache import Built, machine_code
from microcosm64.kernels.frontend.planner import plan_of
from microcosm64.kernels.loader import MachineCode
from microcosm64.tools.packer.codec.alphabet import RANGES
from microcosm64.tools.packer.codec.arithmetic import decode, encode
from microcosm64.tools.packer.codec.model import Model
from microcosm64.tools.packer.codec.settings import Settings

MODEL_BYTES = ctypes.sizeof(Model)  # type: ignore[arg-type]
_SETTINGS_AT = Model.choices.offset  # type: ignore[misc, attr-defined]
_MOST_BYTES_A_BYTE = 25
"""A byte is at most 12 decisions, and none costs much over a probability's 16 bits."""


class Encoded(NamedTuple):
    stream: bytes
    sizes: "array[int]"
    """How long the stream was after each byte of the payload."""
    bits: "array[float]"
    """What each byte of the payload cost."""


def built(kernel: Any) -> Built:
    """The code of `encode` or of `decode`."""
    return _both_built()[kernel]


@cache
def _both_built() -> dict[Any, Built]:
    """A first `pack` waits for both, and each has a compiler process, so they go side by side."""
    kernels = encode, decode
    plans = [plan_of(each.python) for each in kernels]
    with ThreadPoolExecutor() as pool:
        codes = pool.map(partial(machine_code, checked=False), plans)
        return dict(zip(kernels, codes, strict=True))


def header(settings: Settings) -> bytes:
    """How a Model begins."""
    return bytes(_SETTINGS_AT) + bytes(settings) + RANGES


def _fresh_model(settings: Settings) -> mmap.mmap:
    memory = mmap.mmap(-1, MODEL_BYTES, mmap.MAP_PRIVATE)
    with suppress(OSError):  # large pages are much quicker, where the system has them
        memory.madvise(mmap.MADV_HUGEPAGE)
    memory.write(header(settings))
    return memory


def encoded(payload: bytes, settings: Settings) -> Encoded:
    count = len(payload)
    stream = bytearray(_MOST_BYTES_A_BYTE * (count + 1))
    sizes, bits = array("i", [0]) * count, array("d", [0]) * count
    length = MachineCode(*built(encode))(
        _fresh_model(settings), bytearray(payload), bytearray(count), stream, sizes, bits
    )
    return Encoded(bytes(stream[:length]), sizes, bits)


def decoded(stream: bytes, length: int, settings: Settings) -> bytes:
    text = bytearray(length)
    MachineCode(*built(decode))(_fresh_model(settings), bytearray(stream), text)
    return bytes(text)
