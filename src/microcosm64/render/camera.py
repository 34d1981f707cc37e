"""A camera, and what it can see."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3


@dataclass(frozen=True)
class Camera:
    """A perspective camera at `position` that looks at `target`. It draws from `near` to `far`."""

    position: Sequence[float] = (0.0, 1.5, 6.0)
    target: Sequence[float] = (0.0, 0.0, 0.0)
    up: Sequence[float] = (0.0, 1.0, 0.0)
    fov_y: float = math.radians(55)
    """The angle from the picture's bottom to its top, in radians."""
    near: float = 0.05
    far: float = 200.0

    if __debug__:

        def __post_init__(self) -> None:
            for name, vector in (
                ("position", self.position),
                ("target", self.target),
                ("up", self.up),
            ):
                checks.vector(f"the camera's {name}", vector)
            checks.number("the camera's fov_y (in radians)", self.fov_y, 1e-4, 3.1)
            checks.positive("the camera's near", self.near)
            checks.number("the camera's far", self.far, self.near * 1.0001, 1e12)
            ahead = (Vec3(*self.target) - self.position).normalized()
            if not any(ahead):
                raise ArgumentError("the camera's target is at its position")
            if ahead.cross(Vec3(*self.up).normalized()).length() < 1e-9:
                raise ArgumentError("the camera's up is zero, or along the way that it looks")

    def view(self) -> Mat4:
        return Mat4.look_at(self.position, self.target, self.up)

    def projection(self, aspect: float) -> Mat4:
        return Mat4.perspective(self.fov_y, aspect, self.near, self.far)


class Frustum:
    """The volume that a view-projection matrix shows, as six planes (Gribb and Hartmann)."""

    def __init__(self, view_projection: Mat4) -> None:
        self._planes: list[tuple[float, ...]] = []
        """Left, right, bottom, top, near and far: each an inward unit normal, and an offset."""
        for axis in range(3):
            for side in 1, -1:
                pairs = zip(view_projection[3::4], view_projection[axis::4], strict=True)
                plane = [w + side * value for w, value in pairs]
                length = math.hypot(*plane[:3]) or 1.0
                self._planes.append(tuple(value / length for value in plane))

    def sees(self, center: Sequence[float], radius: float = 0.0) -> bool:
        """False only if the sphere is wholly outside. One just off a corner may still pass."""
        checks.vector("center", center)
        return min(self._depths(center)) >= -radius

    def _depths(self, point: Sequence[float]) -> list[float]:
        """How far inside each plane it is."""
        x, y, z = point
        return [a * x + b * y + c * z + d for a, b, c, d in self._planes]
