"""Python's values as the bytes that OpenGL takes."""

import ctypes
import struct
from collections.abc import Iterable
from numbers import Number
from typing import Any

from microcosm64.errors import ArgumentError, brief, number_type

Data = Any
"""Anything with the buffer protocol: bytes, a bytearray, an array.array, a NumPy array."""


def holds(data: object, code: str) -> bool:
    """Whether `data` is a buffer of plain bytes, or of items of the struct `code`."""
    try:
        view = memoryview(data)  # type: ignore[arg-type]
    except TypeError:
        return False
    is_untyped = view.format == "B" and isinstance(view.obj, (bytes, bytearray))
    return is_untyped or view.format.lstrip("@=<") == code


def require_array(name: str, data: Data, code: str | None = None) -> None:
    """Require a buffer. With a struct `code`, its items must be of that, or plain bytes."""
    try:
        given = memoryview(data).format
    except TypeError:
        wanted = f"an array of {number_type(code)}" if code else "an array"
        raise ArgumentError(f"{name} must be bytes or {wanted}, not {brief(data)}") from None
    if code and not holds(data, code):
        wanted, found = number_type(code), number_type(given)
        levels = ", on values from 0 to 255" if code == "B" else ""
        way = f": use .astype({wanted!r}){levels}" if hasattr(data, "astype") else ""
        raise ArgumentError(f"{name} must hold {wanted} values, not {found}{way}")


def as_bytes(data: Data) -> memoryview:
    """A flat view of `data`'s bytes."""
    if __debug__:
        require_array("data", data)
    view = memoryview(data)
    return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())


def pointer(view: memoryview) -> Any:
    """`view` as the argument of a C function. Only a slice of read-only memory is copied."""
    if not view.readonly:
        return (ctypes.c_char * view.nbytes).from_buffer(view)
    return view.obj if type(view.obj) is bytes and len(view.obj) == view.nbytes else bytes(view)


def pack(name: str, code: str, value: Any) -> bytes:
    """A number, or nested sequences of numbers, as 32-bit values of the struct `code`."""
    try:
        # Nearly every value is one number or a flat tuple, and is met many times in each frame.
        is_flat = isinstance(value, tuple) and value and type(value[0]) in (float, int)
        numbers = value if is_flat else _flatten(value)
        return struct.pack(f"={len(numbers)}{code}", *numbers)
    except (struct.error, OverflowError, TypeError):
        kind = "numbers" if code == "f" else "whole numbers"
        raise ArgumentError(
            f"{name} takes {kind} that fit in 32 bits, not {brief(value)}"
        ) from None


def _flatten(value: Any) -> list[Any]:
    if isinstance(value, (float, int, str, Number)) or not isinstance(value, Iterable):
        return [value]
    numbers = []
    for item in value:
        if type(item) in (float, int):  # by far the commonest, and much quicker to tell
            numbers.append(item)
        else:
            numbers += _flatten(item)
    return numbers
