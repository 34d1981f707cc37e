"""4x4 matrices, in OpenGL's conventions: right-handed, and clip depth from -1 to 1."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, overload

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.math.quaternion import Quat
from microcosm64.math.vectors import Vec3, Vec4

_IDENTITY = (1.0, 0.0, 0.0, 0.0, 0.0) * 3 + (1.0,)


def _spread(scale: Any) -> Any:
    """Three numbers from three, or from one of a kind that is not Python's own."""
    return scale if hasattr(scale, "__len__") else (scale,) * 3


class Mat4(tuple[float, ...]):
    """Sixteen numbers, column by column. `Mat4()` is the identity, and `a @ b` does `b` first."""

    __slots__ = ()

    def __new__(cls, columns: Iterable[float] = _IDENTITY) -> Mat4:
        matrix = super().__new__(cls, columns)
        if len(matrix) != 16:
            raise ArgumentError(f"a Mat4 takes 16 numbers, not {len(matrix)}")
        return matrix

    @staticmethod
    def trs(
        translation: Sequence[float] = (0.0, 0.0, 0.0),
        rotation: Quat = Quat(),  # noqa: B008 (it is immutable)
        scale: float | Sequence[float] = 1.0,
    ) -> Mat4:
        """Scale, then rotate, then translate."""
        scales = (scale, scale, scale) if isinstance(scale, (float, int)) else _spread(scale)
        checks.vector("translation", translation)
        checks.vector("rotation, which is a Quat,", rotation, 4)
        checks.number(
            "the length of rotation, which is a unit Quat,", math.hypot(*rotation), 0.99, 1.01
        )
        checks.vector("scale", scales)
        (x, y, z, w), (sx, sy, sz) = rotation, scales
        xx, yy, zz, xy, xz, yz = 2 * x * x, 2 * y * y, 2 * z * z, 2 * x * y, 2 * x * z, 2 * y * z
        wx, wy, wz = 2 * w * x, 2 * w * y, 2 * w * z
        return Mat4((
            (1 - yy - zz) * sx, (xy + wz) * sx, (xz - wy) * sx, 0.0,
            (xy - wz) * sy, (1 - xx - zz) * sy, (yz + wx) * sy, 0.0,
            (xz + wy) * sz, (yz - wx) * sz, (1 - xx - yy) * sz, 0.0,
            *translation, 1.0,
        ))  # fmt: skip

    @staticmethod
    def translation(offset: Sequence[float]) -> Mat4:
        checks.vector("offset", offset)
        x, y, z = offset
        columns = 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, y, z, 1.0
        return tuple.__new__(Mat4, columns)  # its length is known

    @staticmethod
    def rotation(axis: Sequence[float], angle: float) -> Mat4:
        return Mat4.trs(rotation=Quat.axis_angle(axis, angle))

    @staticmethod
    def scaling(scale: float | Sequence[float]) -> Mat4:
        return Mat4.trs(scale=scale)

    @staticmethod
    def look_at(
        eye: Sequence[float], target: Sequence[float], up: Sequence[float] = (0.0, 1.0, 0.0)
    ) -> Mat4:
        """From the world to a view that looks down -Z, with +Y up."""
        back = Vec3(eye[0] - target[0], eye[1] - target[1], eye[2] - target[2]).normalized()
        right = Vec3(*up).cross(back).normalized()
        if not any(right):
            raise ArgumentError("target must differ from the eye, and up from the way between them")
        (a, b, c), (d, e, f), (g, h, i), (x, y, z) = right, back.cross(right), back, eye
        return Mat4((
            a, d, g, 0.0,
            b, e, h, 0.0,
            c, f, i, 0.0,
            -a * x - b * y - c * z, -d * x - e * y - f * z, -g * x - h * y - i * z, 1.0,
        ))  # fmt: skip

    @staticmethod
    def perspective(fov_y: float, aspect: float, near: float, far: float) -> Mat4:
        checks.number("fov_y (in radians)", fov_y, 1e-4, 3.14)
        checks.positive("aspect", aspect)
        checks.positive("near", near)
        checks.positive("far less near", far - near)
        zoom, depth = 1 / math.tan(fov_y / 2), near - far
        return Mat4((
            zoom / aspect, 0.0, 0.0, 0.0,
            0.0, zoom, 0.0, 0.0,
            0.0, 0.0, (far + near) / depth, -1.0,
            0.0, 0.0, 2 * far * near / depth, 0.0,
        ))  # fmt: skip

    @staticmethod
    def orthographic(
        left: float, right: float, bottom: float, top: float, near: float, far: float
    ) -> Mat4:
        scale = Vec3(2 / (right - left), 2 / (top - bottom), 2 / (near - far))
        return Mat4.trs(scale * (left + right, bottom + top, -near - far) * -0.5, scale=scale)

    @overload
    def __matmul__(self, other: Mat4) -> Mat4: ...

    @overload
    def __matmul__(self, other: Vec4) -> Vec4: ...

    def __matmul__(self, other: Sequence[float]) -> Mat4 | Vec4:
        if len(other) not in (4, 16) or isinstance(other, Quat):
            raise ArgumentError("@ takes a Mat4 or a Vec4: use .point() or .direction() for a Vec3")
        a, b, c, d, e, f, g, h, i, j, k, m, n, o, p, q = self
        product: list[float] = []
        for column in range(0, len(other), 4):
            x, y, z, w = other[column : column + 4]
            product += (
                a * x + e * y + i * z + n * w,
                b * x + f * y + j * z + o * w,
                c * x + g * y + k * z + p * w,
                d * x + h * y + m * z + q * w,
            )
        return Mat4(product) if len(other) == 16 else Vec4(*product)

    if __debug__:

        def __add__(self, other: Any) -> Any:
            raise ArgumentError("a Mat4 has no + or *: multiply with @")

        __mul__ = __rmul__ = __add__

    def is_mirror(self) -> bool:
        """Whether it turns right hands into left ones."""
        a, b, c, _, d, e, f, _, g, h, i = self[:11]
        return (b * f - c * e) * g + (c * d - a * f) * h + (a * e - b * d) * i < 0

    def point(self, point: Sequence[float]) -> Vec3:
        """Transform a position, and divide by w."""
        x, y, z, w = self @ Vec4(point[0], point[1], point[2], 1.0)
        return Vec3(x / w, y / w, z / w)

    def direction(self, direction: Sequence[float]) -> Vec3:
        """Transform a direction, which translation does not touch."""
        return Vec3(*(self @ Vec4(*direction))[:3])

    def transposed(self) -> Mat4:
        return Mat4(self[0::4] + self[1::4] + self[2::4] + self[3::4])

    def inverse(self) -> Mat4:
        """The inverse, or the identity if there is none."""
        # Laplace's expansion: the 2x2 minors of the first two columns, and of the last two.
        a, b, c, d, e, f, g, h, i, j, k, m, n, o, p, q = self
        s0, s1, s2 = a * f - e * b, a * g - e * c, a * h - e * d
        s3, s4, s5 = b * g - f * c, b * h - f * d, c * h - g * d
        c0, c1, c2 = i * o - n * j, i * p - n * k, i * q - n * m
        c3, c4, c5 = j * p - o * k, j * q - o * m, k * q - p * m
        determinant = s0 * c5 - s1 * c4 + s2 * c3 + s3 * c2 - s4 * c1 + s5 * c0
        if not determinant:
            return Mat4()
        adjugate = (
            f * c5 - g * c4 + h * c3, c * c4 - b * c5 - d * c3,
            o * s5 - p * s4 + q * s3, k * s4 - j * s5 - m * s3,
            g * c2 - e * c5 - h * c1, a * c5 - c * c2 + d * c1,
            p * s2 - n * s5 - q * s1, i * s5 - k * s2 + m * s1,
            e * c4 - f * c2 + h * c0, b * c2 - a * c4 - d * c0,
            n * s4 - o * s2 + q * s0, j * s2 - i * s4 - m * s0,
            f * c1 - e * c3 - g * c0, a * c3 - b * c1 + c * c0,
            o * s1 - n * s3 - p * s0, i * s3 - j * s1 + k * s0,
        )  # fmt: skip
        return Mat4([value / determinant for value in adjugate])
