"""Numbers from NumPy or from lists, without importing NumPy."""

from array import array
from itertools import chain
from math import isfinite
from typing import Any

from microcosm64.errors import ArgumentError, brief


def flat_array(name: str, rows: Any, code: str, width: int) -> array:  # type: ignore[type-arg]
    """A copy of rows of `width` numbers, which may be laid end to end already."""
    if __debug__:
        _check_shape(name, rows, code, width)
    try:
        if hasattr(rows, "astype"):
            numbers = array(code, rows.astype(code).tobytes())
        else:
            is_nested = len(rows) and hasattr(rows[0], "__len__")
            numbers = array(code, chain.from_iterable(rows) if is_nested else iter(rows))
    except (TypeError, OverflowError):
        wanted = "numbers" if code == "f" else "whole numbers from 0"
        raise ArgumentError(f"{name} must hold {wanted}, not {brief(rows)}") from None
    if __debug__ and not isfinite(sum(numbers)):
        raise ArgumentError(f"{name} must hold finite numbers, not NaN or infinity")
    return numbers


def _check_shape(name: str, rows: Any, code: str, width: int) -> None:
    if hasattr(rows, "astype"):
        if rows.size and rows.dtype.kind not in ("fiu" if code == "f" else "iu"):
            wanted = "numbers" if code == "f" else "whole numbers"
            raise ArgumentError(f"{name} must hold {wanted}, not {rows.dtype}")
        if code != "f" and rows.size and not 0 <= rows.min() <= rows.max() < 2**32:
            raise ArgumentError(f"{name} holds an index that is negative or far too large")
        is_good = rows.shape[-1] == width if rows.ndim > 1 else rows.size % width == 0
    else:
        try:
            is_nested = len(rows) and hasattr(rows[0], "__len__")
            is_good = set(map(len, rows)) == {width} if is_nested else len(rows) % width == 0
        except (TypeError, KeyError):
            is_good = False
    if not is_good:
        raise ArgumentError(f"{name} must be rows of {width} numbers, not {brief(rows)}")
