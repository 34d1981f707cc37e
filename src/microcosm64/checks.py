"""Argument checks, so that each kind of mistake is worded once.

A check returns nothing and changes nothing: a program that passes them runs the same without.
"""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, NamedTuple, NoReturn, TypeVar, get_type_hints

from microcosm64.errors import ArgumentError, brief, suggestion

_Class = TypeVar("_Class", bound=type)

MAX_SIDE_PX = 32768
"""No driver draws a longer side. Most stop sooner, which is checked once there is a driver."""
_PLAIN_NAMES = {
    "Sized": "list",
    "Sequence": "list",
    "Iterable": "list",
    "Mapping": "dict",
    "Integral": "whole number",
}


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


def direction(name: str, value: Any) -> None:
    """Require three finite numbers that are not all zero."""
    vector(name, value)
    positive(f"the length of {name}", math.hypot(*value))


def color(name: str, value: Any) -> None:
    """Require three finite numbers, none of them negative."""
    vector(name, value)
    number(f"each part of {name}", min(value), 0, math.inf)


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


class Range(NamedTuple):
    """A field's rule: a number from `low` to `high`."""

    low: float
    high: float
    is_whole: bool = False

    def __call__(self, name: str, value: object) -> None:
        if self.is_whole:
            whole(name, value, int(self.low), int(self.high))
        else:
            number(name, value, self.low, self.high)


class OneOf(NamedTuple):
    """A field's rule: one of these values."""

    options: Collection[object]

    def __call__(self, name: str, value: object) -> None:
        choice(name, value, self.options)


class Optional(NamedTuple):
    """A field's rule: None, or what another rule allows."""

    rule: Callable[[str, Any], None]

    def __call__(self, name: str, value: object) -> None:
        if value is not None:
            self.rule(name, value)


class Kind(NamedTuple):
    """A field's rule: an instance of one of these classes."""

    classes: Collection[type]

    def __call__(self, name: str, value: object) -> None:
        if not isinstance(value, tuple(self.classes)):
            wanted = " or ".join(f"a {each.__name__}" for each in self.classes)
            raise ArgumentError(f"{name} must be {wanted}, not {brief(value)}")


def validated(cls: _Class) -> _Class:
    """Check each field whenever it is set, by the rules in its annotation.

    A rule is a function of a name and a value, as in `fog: Annotated[float, Range(0, 1)]`. A
    field's default always passes. A name that is no field is refused, unless a subclass sets it.
    So is a base's field that is annotated again as `NoReturn`.
    """
    if not __debug__:
        return cls
    fields = {
        name: (getattr(cls, name, ...), getattr(hint, "__metadata__", ()))
        for name, hint in get_type_hints(cls, include_extras=True).items()
        if hint is not NoReturn
    }

    def checked(self: object, name: str, value: object) -> None:
        if name in fields:
            default, rules = fields[name]
            for rule in () if value is default else rules:
                rule(f"{cls.__name__}.{name}", value)
        elif type(self) is cls and name[0] != "_":
            choice(f"a field of {cls.__name__}", name, fields)
        object.__setattr__(self, name, value)

    cls.__setattr__ = checked  # type: ignore[assignment]
    return cls
