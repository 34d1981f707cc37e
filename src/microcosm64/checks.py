"""Argument checks, so that each kind of mistake is worded once.

A check returns nothing and changes nothing: a program that passes them runs the same without.
"""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any

from microcosm64.errors import ArgumentError, brief, suggestion

MAX_SIDE_PX = 32768
"""No driver draws a longer side. Most stop sooner, which is checked once there is a driver."""
_PLAIN_NAMES = {"Sized": "list", "Iterable": "list", "Mapping": "dict", "Integral": "whole number"}


def number(name: str, value: Any, low: float, high: float) -> None:
    """Require a number from `low` to `high`, both included. NaN is never in range."""
    if not isinstance(value, (float, int, Real)) or not low <= float(value) <= high:
        raise ArgumentError(f"{name} must be a number from {low:g} to {high:g}, not {brief(value)}")


def whole(name: str, value: Any, low: int, high: int) -> None:
    """Require an integer from `low` to `high`, both included."""
    if not isinstance(value, (int, Integral)) or not low <= int(value) <= high:
        raise ArgumentError(
            f"{name} must be a whole number from {low} to {high}, not {brief(value)}"
        )


def choice(name: str, value: object, options: Collection[object]) -> None:
    """Require one of `options`."""
    if getattr(value, "ndim", 0) or value not in tuple(options):  # an array has no one truth
        known, hint = ", ".join(map(repr, options)), suggestion(value, options)
        raise ArgumentError(f"{name} must be one of {known}, not {brief(value)}{hint}")


def size(value: Any, dimensions: Collection[int] = (2,), most: int = MAX_SIDE_PX) -> None:
    """Require a size in pixels: (width, height), or as many sides as `dimensions` allows."""
    if not isinstance(value, (tuple, list)) or len(value) not in dimensions:
        raise ArgumentError(f"size must be (width, height) in pixels, not {brief(value)}")
    for name, side in zip(("width", "height", "depth"), value, strict=False):
        whole(f"the size's {name}", side, 1, most)


def vector(name: str, value: Any, length: int = 3) -> None:
    """Require that many finite numbers."""
    try:
        is_good = len(value) == length and all(map(math.isfinite, value))
    except TypeError:
        is_good = False
    if not is_good:
        raise ArgumentError(f"{name} must be {length} finite numbers, not {brief(value)}")


def positive(name: str, value: Any) -> None:
    """Require a finite number above zero."""
    if not isinstance(value, (float, Real)) or not 0 < float(value) < math.inf:
        raise ArgumentError(f"{name} must be a finite number above 0, not {brief(value)}")


def kind(name: str, value: object, wanted: type) -> None:
    """Require an instance of a class."""
    if not isinstance(value, wanted):
        word = _PLAIN_NAMES.get(wanted.__name__, wanted.__name__)
        raise ArgumentError(f"{name} must be a {word}, not {brief(value)}")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where an error inside the block belongs."""
    try:
        yield
    except ArgumentError as error:
        raise ArgumentError(f"{place}: {error}") from None
