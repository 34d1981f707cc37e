"""Rotations that can be blended."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.math.vectors import Vec3, Vec4


class Quat(NamedTuple):
    """A unit quaternion. `Quat()` turns nothing, and `a @ b` turns by `b` and then by `a`."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0

    @staticmethod
    def axis_angle(axis: Sequence[float], angle: float) -> Quat:
        """Counter-clockwise, as seen from the axis's tip."""
        checks.vector("axis", axis)
        x, y, z = axis
        length = math.hypot(x, y, z)
        if not length > 0:
            raise ArgumentError(f"a rotation's axis must have a length, not {brief(axis)}")
        scale = math.sin(angle / 2) / length
        return Quat(x * scale, y * scale, z * scale, math.cos(angle / 2))

    @staticmethod
    def euler(x: float, y: float, z: float) -> Quat:
        """About the fixed X axis, then Y, then Z."""
        turn = Quat.axis_angle
        return turn((0, 0, 1), z) @ turn((0, 1, 0), y) @ turn((1, 0, 0), x)

    @staticmethod
    def between(start: Sequence[float], end: Sequence[float]) -> Quat:
        """The least turn that takes the one direction to the other."""
        checks.vector("start", start)
        checks.vector("end", end)
        a, b = Vec3(*start).normalized(), Vec3(*end).normalized()
        if not (any(a) and any(b)):
            raise ArgumentError("a turn between directions needs both to have a length")
        axis = a.cross(b)
        angle = math.atan2(axis.length(), a.dot(b))
        if axis.length() < 1e-9:  # they are in line, so any axis across them will do
            axis = a.cross((1, 0, 0) if abs(a.x) < 0.5 else (0, 1, 0))
        return Quat.axis_angle(axis, angle)

    def __matmul__(self, other: Quat) -> Quat:
        if len(other) != 4:
            raise ArgumentError("@ takes another Quat: use .rotate() for a vector")
        (ax, ay, az, aw), (bx, by, bz, bw) = self, other
        return Quat(
            aw * bx + ax * bw + ay * bz - az * by,
            aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw,
            aw * bw - ax * bx - ay * by - az * bz,
        )

    def __mul__(self, other: Any) -> Any:
        raise ArgumentError("a Quat has no *: combine turns with @, and blend them with slerp")

    def normalized(self) -> Quat:
        unit = Vec4(*self).normalized()
        return Quat(*unit) if any(unit) else Quat()

    def rotate(self, vector: Sequence[float]) -> Vec3:
        axis = Vec3(*self[:3])
        twice = axis.cross(vector) * 2
        return twice * self.w + axis.cross(twice) + vector

    def slerp(self, other: Quat, t: float) -> Quat:
        """Turn towards `other` at a steady rate, the shorter way round."""
        start, end = Vec4(*self), Vec4(*other)
        end = -end if start.dot(end) < 0 else end
        angle = math.acos(min(start.dot(end), 1.0))
        # The sines would both be zero for two that are the same.
        a, b = (math.sin((1 - t) * angle), math.sin(t * angle)) if angle > 1e-6 else (1 - t, t)
        return Quat(*(start * a + end * b)).normalized()
