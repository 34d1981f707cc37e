"""Vectors. They are tuples, so anything that takes a vector takes a plain tuple too."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from operator import add, mul, neg, sub, truediv
from typing import Any, NamedTuple, TypeVar

from microcosm64.errors import ArgumentError, brief

_V = TypeVar("_V", bound="_Vector")
Operand = float | Sequence[float]


class _Vector(tuple[float, ...]):
    """The arithmetic goes component by component, and a number stands for all of them."""

    __slots__ = ()

    def _of(self: _V, components: Iterable[float]) -> _V:
        return tuple.__new__(type(self), components)

    def _with(self: _V, operation: Callable[[float, float], float], other: Any) -> _V:
        if not hasattr(other, "__len__"):
            other = (other,) * len(self)
        elif len(other) != len(self):
            raise ArgumentError(f"{self!r} and {other!r} differ in length")
        return tuple.__new__(type(self), map(operation, self, other))

    def __add__(self: _V, other: Operand) -> _V:  # type: ignore[override]
        return self._with(add, other)

    def __sub__(self: _V, other: Operand) -> _V:
        return self._with(sub, other)

    def __mul__(self: _V, other: Operand) -> _V:  # type: ignore[override]
        return self._with(mul, other)

    def __truediv__(self: _V, other: Operand) -> _V:
        return self._with(truediv, other)

    def __radd__(self: _V, other: Operand) -> _V:
        return self + other

    def __rsub__(self: _V, other: Operand) -> _V:
        return -self + other

    def __rmul__(self: _V, other: Operand) -> _V:  # type: ignore[override]
        return self * other

    def __neg__(self: _V) -> _V:
        return self._of(map(neg, self))

    def __abs__(self: _V) -> _V:
        return self._of(map(abs, self))

    def dot(self, other: Sequence[float]) -> float:
        return sum(self._with(mul, other))

    def length(self) -> float:
        return math.hypot(*self)

    def distance(self, other: Sequence[float]) -> float:
        return math.dist(self, other)

    def normalized(self: _V) -> _V:
        """Of length 1, or all zeros if it has next to no length."""
        length = math.hypot(*self)
        scale = 1 / length if length > 1e-20 else 0.0
        return tuple.__new__(type(self), [component * scale for component in self])

    def lerp(self: _V, other: Sequence[float], t: float) -> _V:
        return self._with(lambda a, b: a * (1 - t) + b * t, other)

    def min(self: _V, other: Operand) -> _V:
        return self._with(min, other)

    def max(self: _V, other: Operand) -> _V:
        return self._with(max, other)

    def clamp(self: _V, low: Operand = 0.0, high: Operand = 1.0) -> _V:
        return self.max(low).min(high)

    def reflect(self: _V, normal: Sequence[float]) -> _V:
        """Mirrored in a surface with that unit normal."""
        return self - self._of(normal) * (2 * self.dot(normal))


class _XY(NamedTuple):
    x: float = 0.0
    y: float = 0.0


class _XYZ(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0


class _XYZW(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 0.0


class Vec2(_Vector, _XY):
    """A tuple of two numbers, with arithmetic that goes part by part."""

    __slots__ = ()


class Vec3(_Vector, _XYZ):
    """A tuple of three numbers, with arithmetic that goes part by part."""

    __slots__ = ()

    def cross(self, other: Sequence[float]) -> Vec3:
        if len(other) != 3:
            raise ArgumentError(f"cross takes three numbers, not {brief(other)}")
        (ax, ay, az), (bx, by, bz) = self, other
        return Vec3(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)


class Vec4(_Vector, _XYZW):
    """A tuple of four numbers, with arithmetic that goes part by part."""

    __slots__ = ()
