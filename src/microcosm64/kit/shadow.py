"""Shadow maps for the sun."""

from collections.abc import Callable, Sequence
from typing import Any

from microcosm64 import checks
from microcosm64.gl.context import current_context
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Sampler
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3


class SunShadow:
    """A map of `size` texels a side, over the sphere of that `center` and `radius`.

    A `still` map is drawn only when the sun or its sphere has changed, so what casts into it must
    not move.
    """

    def __init__(
        self,
        radius: float = 8.0,
        center: Sequence[float] = (0.0, 0.0, 0.0),
        *,
        size: int = 2048,
        still: bool = False,
    ) -> None:
        checks.positive("radius", radius)
        checks.vector("center", center)
        self.radius, self.center, self._still = radius, center, still
        self._map, self._sampler = Target((size, size), None, depth=True), Sampler(compare=True)
        self._aimed_for: object = None
        self._drawn_in: object = None
        self.uniforms: dict[str, Any] = {}
        """For a program that includes `<shadow.glsl>`."""

    def cast(self, sun_direction: Sequence[float], draw_casters: Callable[[], object]) -> None:
        """Call `draw_casters` with the map bound, and with the sun as `<view.glsl>`'s camera."""
        context, purpose = (
            current_context(),
            (tuple(sun_direction), self.radius, tuple(self.center)),
        )
        if purpose != self._aimed_for:
            self._aim(Vec3(*sun_direction).normalized())
            self._aimed_for, self._drawn_in = purpose, None
        self._map._build()
        if self._still and self._drawn_in is self._map._life:
            return
        bound_before = context.surface
        self._map.clear()
        draw_casters()
        if bound_before:
            bound_before.bind()
        self._drawn_in = self._map._life

    def _aim(self, sun: Vec3) -> None:
        checks.positive("sun_direction's length", sun.length())
        view = Mat4.look_at(sun, (0, 0, 0), (0, 1, 0) if abs(sun.y) < 0.999 else (0, 0, 1))
        # It moves by whole texels, or shadows' edges would crawl as it follows something.
        radius, texel = self.radius, 2 * self.radius / self._map.size[0]
        x, y, z = (round(value / texel) * texel for value in view.point(self.center))
        sides = x - radius, x + radius, y - radius, y + radius
        matrix = Mat4.orthographic(*sides, -z - 3 * radius, -z + 3 * radius) @ view
        self._map.uniforms = {"view_projection": matrix}
        self.uniforms = {
            "shadow_map": (self._map, self._sampler),
            "shadow_matrix": Mat4.trs((0.5, 0.5, 0.5), scale=0.5) @ matrix,
            "shadow_texel": texel,
        }
