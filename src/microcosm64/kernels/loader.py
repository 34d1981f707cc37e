"""Runs a kernel's freestanding x86-64 code. It needs nothing but libm."""

import ctypes
import mmap
import struct
from collections.abc import Callable, Sequence
from typing import Any


class MachineCode:
    """`image` starts with a slot of 8 bytes for each of its `imports`, and runs from `entry`.

    `signature` has a letter for each parameter and a last one for the result: d for a float, q
    for an int, ? for a bool, p for a record or an array, and x for no result. The code takes a
    pointer to 8-byte words: the result's, then one for each number and two, address and length in
    bytes, for each p.
    """

    def __init__(self, image: bytes, entry: int, imports: Sequence[str], signature: str) -> None:
        self._memory = mmap.mmap(-1, len(image), mmap.MAP_PRIVATE, prot=7)  # read, write and run
        self._memory.write(image)
        libm = ctypes.CDLL("libm.so.6")
        for slot, name in enumerate(imports):
            address = ctypes.cast(libm[name], ctypes.c_void_p).value
            struct.pack_into("Q", self._memory, 8 * slot, address)
        start = ctypes.addressof(ctypes.c_char.from_buffer(self._memory)) + entry
        self._function = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(start)  # frees the GIL
        self._parameters, self._result = signature[:-1], signature[-1]
        self._words = struct.Struct("8x" + self._parameters.replace("p", "QQ").replace("?", "q"))

    def __call__(self, *arguments: Any) -> Any:
        return self.bind(*arguments)()

    def bind(self, *arguments: Any) -> Callable[[], Any]:
        words: list[Any] = []
        held = []
        for letter, argument in zip(self._parameters, arguments, strict=True):
            if letter == "p":
                # While this view is held, no other thread can resize the buffer and so move it.
                held.append((ctypes.c_char * memoryview(argument).nbytes).from_buffer(argument))
                words += ctypes.addressof(held[-1]), len(held[-1])
            else:
                words.append(argument)
        block = ctypes.create_string_buffer(self._words.pack(*words))

        def call(held: object = held) -> Any:
            status = self._function(block)
            if status:
                raise IndexError("a kernel went past the end of an array, or raised an error")
            return None if self._result == "x" else struct.unpack_from(self._result, block)[0]

        return call
