"""Light that has bounced, after Majercik and others' irradiance fields (2019).

Each probe sees the scene once, and keeps the direct light, the albedo, the normal and the distance
of what it sees. Each bounce is then two passes over those views, which draw no mesh.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import ceil, prod
from typing import Any

from microcosm64 import checks
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.math.vectors import Vec3
from microcosm64.render.lighting.reflection_probe import is_box
from microcosm64.render.lighting.views import Draw, Tile, cube_faces, offscreen_camera
from microcosm64.render.scene_target import SceneTarget

MAX_GRID_PROBES = 4096
# As in irradiance_grid.glsl and grid_views.glsl.
_COLUMNS, _FACE_PX, _IRRADIANCE_PX, _DISTANCE_PX = 32, 16, 9, 17


class IrradianceGrid:
    """The light that bounces off `props`, for whatever stands in the box from `low` to `high`.

    The box has `counts` cells along x, y and z, each with a probe in its middle. They are worked
    out once, in the light that the `World` was made with, through that many `bounces`.
    """

    def __init__(
        self,
        low: Sequence[float],
        high: Sequence[float],
        props: Iterable[Any],
        *,
        counts: Sequence[int] = (6, 4, 6),
        bounces: int = 4,
    ) -> None:
        if __debug__:
            is_box(low, high)
            checks.vector("counts", counts)
            for count in counts:
                checks.whole("each of counts", count, 1, MAX_GRID_PROBES)
        checks.whole("the number of probes", prod(counts), 1, MAX_GRID_PROBES)
        checks.whole("bounces", bounces, 1, 32)
        self._low, self._high, self._props = Vec3(*low), Vec3(*high), tuple(props)
        self._counts, self._bounces = counts, bounces
        self._cell = (self._high - low) / counts
        self._rows = ceil(prod(counts) / _COLUMNS)
        self._irradiance, self._distances = (
            Target((_COLUMNS * side, self._rows * side), "rgba16f")
            for side in (_IRRADIANCE_PX, _DISTANCE_PX)
        )
        self._measure = Program("grid_distances.frag")
        self._relight = Program("grid_relight.frag")
        self._gather = Program("grid_gather.frag")
        self._layout = {
            "mc_grid_low": self._low,
            "mc_grid_cell": self._cell,
            "mc_grid_counts": counts,
        }
        self._uniforms = {
            "mc_grid_irradiance": self._irradiance,
            "mc_grid_distances": self._distances,
            **self._layout,
        }

    def _bake(self, draw: Draw) -> None:
        width, height = 6 * _COLUMNS * _FACE_PX, self._rows * _FACE_PX
        views, lit = SceneTarget((width, height)), Target((width // 2, height // 2), "rgba16f")
        self._irradiance.clear()  # so that the views get direct light alone
        views.clear()
        near = min(self._cell) / 100
        for index, cell in enumerate(product(*map(range, reversed(self._counts)))):
            eye = self._low + (Vec3(*cell[::-1]) + 0.5) * self._cell
            for face, view_projection in enumerate(cube_faces(eye, near)):
                camera = offscreen_camera(view_projection, eye)
                draw(Tile(views, 6 * index + face, 6 * _COLUMNS, camera))
        self._measure.draw(self._distances, seen_light=views, **self._layout)
        for _ in range(self._bounces):
            self._relight.draw(lit, seen_light=views, seen_surface=views.motion, **self._uniforms)
            self._gather.draw(self._irradiance, seen_light=lit)
        views._free()
        lit._free()
