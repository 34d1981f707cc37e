"""Where each sub-frame looks: in the pixel, in the shutter's time, and on the lens."""

import cmath
import math
from dataclasses import dataclass, fields

from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3
from microcosm64.render.camera import Camera

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_GAP = 2.6
"""The radius that hides the gaps between n points on a disc of radius 1, times the root of n."""
_LEAST_DISPLAY_RESIDUAL = 0.9
"""The mean of display values clips a highlight before it is spread, which would put bokeh out. So
there the post stack, which works on linear light, does most of the spreading."""
_STEPS = [math.sqrt(prime) for prime in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)]


def sub_frames(count: int) -> list[tuple[float, float, float]]:
    """Each sub-frame's (x, y) from the pixel's centre, and how far into the shutter it is.

    It is a Latin hypercube: each of the three takes `count` evenly spaced values once. Their
    order comes from the plastic number's R2 sequence, which keeps the three unrelated.
    """
    plastic = 1.324717957244746
    axes = []
    for step in 1 / plastic, 1 / plastic**2:
        order = sorted(range(count), key=lambda index: index * step % 1)
        axes.append({index: (rank + 0.5) / count - 0.5 for rank, index in enumerate(order)})
    return [(axes[0][index], axes[1][index], index / count) for index in range(count)]


def residual_blur(count: int, is_linear: bool) -> float:
    """The share of a blur's radius that the post stack draws, so that no ghost copies show."""
    return min(max(_GAP / math.sqrt(count), 0 if is_linear else _LEAST_DISPLAY_RESIDUAL), 1.0)


def lens_points(count: int, residual: float) -> list[complex]:
    """Each sub-frame's place on a lens of radius 1. The first is its centre, and so is their mean.

    They lie on Vogel's spiral, shrunk so that with the residual blur they spread light as widely
    as the whole lens does. Of a few orders, theirs is the least related to `sub_frames`.
    """
    if residual == 1:
        return [0j] * count
    spiral = [cmath.rect(math.sqrt(n + 0.5), n * _GOLDEN_ANGLE) for n in range(1, count)]
    mean = sum(spiral) / len(spiral)
    spread = sum(abs(point - mean) ** 2 for point in spiral) / count
    scale = math.sqrt((1 - residual**2) / 2 / spread)
    points = [0j, *((point - mean) * scale for point in spiral)]
    axes = list(zip(*sub_frames(count), strict=True))

    def ordered(step: float) -> list[complex]:
        return [points[n] for n in sorted(range(count), key=lambda n: n * step % 1)]

    def covariance(order: list[complex]) -> float:
        return max(abs(sum(map(complex.__mul__, order, axis))) for axis in axes)

    return min(map(ordered, _STEPS), key=covariance)


@dataclass(frozen=True)
class LensCamera(Camera):
    """Another camera, moved across its lens and sheared so that the plane in focus stays put."""

    centered: Camera = Camera()  # noqa: RUF009 (it is immutable)
    offset: complex = 0j
    """Right and up, in world units."""
    focus: float = 1.0

    @classmethod
    def of(cls, camera: Camera, point: complex, blur: float, focus: float) -> "LensCamera":
        """`point` is on a lens of radius 1. The others are `Post.depth_of_field` and a distance."""
        offset = point * blur / 540 * focus / camera.projection(1)[5]
        shift = camera.view().inverse().direction((offset.real, offset.imag, 0))
        moved = {field.name: getattr(camera, field.name) for field in fields(Camera)}
        moved |= {name: Vec3(*moved[name]) + shift for name in ("position", "target")}
        return cls(**moved, centered=camera, offset=offset, focus=focus)

    def view(self) -> Mat4:
        return Mat4.translation((-self.offset.real, -self.offset.imag, 0)) @ self.centered.view()

    def projection(self, aspect: float) -> Mat4:
        lean = -self.offset / self.focus
        shear = Mat4((1, 0, 0, 0, 0, 1, 0, 0, lean.real, lean.imag, 1, 0, 0, 0, 0, 1))
        return self.centered.projection(aspect) @ shear
