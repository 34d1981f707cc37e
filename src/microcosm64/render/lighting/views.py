"""Other views of a scene than the camera's: from a light, a probe or a mirror."""

from collections.abc import Callable, Sequence
from math import pi
from typing import Any

from microcosm64.gl.context import current_context
from microcosm64.gl.table import GL
from microcosm64.gl.target import Surface, Target
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3

Draw = Callable[[Surface], None]
"""Draws a scene into a surface, through the camera in that surface's uniforms."""

FAR = 1e5
"""The far plane of a view that has none to speak of."""


class Tile(Surface):
    """One square of an atlas that is `columns` of them wide."""

    def __init__(self, atlas: Target, index: int, columns: int, uniforms: dict[str, Any]) -> None:
        side = atlas.size[0] // columns
        self._atlas, self._corner = atlas, (index % columns * side, index // columns * side)
        self.size, self.uniforms = (side, side), uniforms

    @property
    def handle(self) -> int:
        return self._atlas.handle

    def bind(self) -> None:
        GL.BindFramebuffer(GL.FRAMEBUFFER, self.handle)
        GL.Viewport(*self._corner, *self.size)
        current_context().surface = self

    def _before_draw(self, program: Any) -> None:
        self._atlas._before_draw(program)


def looking_along(eye: Sequence[float], ahead: Vec3) -> Mat4:
    """A view matrix, for when it does not matter which way is up."""
    ahead = ahead.normalized()
    return Mat4.look_at(eye, ahead + eye, (0, 1, 0) if abs(ahead.y) < 0.999 else (0, 0, 1))


def cube_faces(eye: Sequence[float], near: float, fov: float = pi / 2) -> list[Mat4]:
    """View-projections along +x, -x, +y, -y, +z and -z, turned as a cubemap's faces are."""
    projection = Mat4.perspective(fov, 1, near, FAR)
    return [
        projection @ Mat4.look_at(eye, axis * side + eye, (0, -abs(axis.y - 1), axis.y * side))
        for axis in (Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1))
        for side in (1, -1)
    ]


def offscreen_camera(view_projection: Mat4, eye: Sequence[float]) -> dict[str, Any]:
    """The uniforms of `<view.glsl>`."""
    return {
        "view_projection": view_projection,
        "inverse_view_projection": view_projection.inverse(),
        "eye_position": eye,
        "mc_is_offscreen": True,
    }
