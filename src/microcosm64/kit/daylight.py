"""A ready-made world: a sun, a painted sky with clouds, and haze."""

from collections.abc import Sequence
from typing import Annotated, Any, NoReturn

from microcosm64 import checks
from microcosm64.gl.program import Program
from microcosm64.gl.state import DrawState
from microcosm64.gl.target import Surface
from microcosm64.kit.batches import Batch
from microcosm64.kit.shadow import SunShadow
from microcosm64.kit.world import World
from microcosm64.math.vectors import Vec3
from microcosm64.render.lighting.lights import Light
from microcosm64.show.frame import Frame

_BEHIND = DrawState(depth_test=True)

_Vector = Annotated[Sequence[float], checks.vector]


@checks.validated
class Daylight(World):
    """Colours are linear light, in which white paper that faces the sun reads `sun_color`.

    At a distance of 1 / `fog`, about two thirds of a thing is lost in the haze. `clouds` is their
    cover, from 0 to 1. `lights` shine as well as the sun. The fields may be changed in any frame.
    """

    sun_direction: _Vector
    sun_color: _Vector
    sky_color: _Vector
    horizon_color: _Vector
    ground_color: _Vector
    fog: Annotated[float, checks.Range(0, 1e6)]  # type: ignore[assignment]
    clouds: Annotated[float, checks.Range(0, 1)]
    environment: NoReturn
    background: NoReturn
    shadow: Annotated[SunShadow, checks.Kind([SunShadow])]

    def __init__(
        self,
        sun_direction: Sequence[float] = (-0.6, 0.55, 0.45),
        *,
        sun_color: Sequence[float] = (1.7, 1.35, 0.95),
        sky_color: Sequence[float] = (0.03, 0.11, 0.34),
        horizon_color: Sequence[float] = (0.36, 0.41, 0.47),
        ground_color: Sequence[float] = (0.13, 0.1, 0.08),
        fog: float = 0.02,
        clouds: float = 0.4,
        shadow: SunShadow | None = None,
        lights: Sequence[Light] = (),
    ) -> None:
        self.sun_direction, self.sun_color, self.fog = sun_direction, sun_color, fog
        self.sky_color, self.horizon_color, self.ground_color = (
            sky_color,
            horizon_color,
            ground_color,
        )
        self.clouds = clouds
        self.shadow = shadow or SunShadow()
        self._sky = Program("sky.vert", "sky.frag")
        self._set_up(lights)
        self.shadow_scale = 100

    @property
    def uniforms(self) -> dict[str, Any]:
        """For a program of your own that includes `<daylight.glsl>`."""
        return {
            "sun_direction": Vec3(*self.sun_direction).normalized(),
            "sun_color": self.sun_color,
            "sky_color": self.sky_color,
            "horizon_color": self.horizon_color,
            "ground_color": self.ground_color,
            "fog": self.fog,
            "clouds": self.clouds,
            **self.shadow.uniforms,
        }

    def _prepare_surroundings(self, batches: list[Batch], frame: Frame | None) -> dict[str, Any]:
        self.shadow.cast(
            self.sun_direction, lambda: self._drawer.cast_shadows(self.shadow._map, batches)
        )
        if frame:
            frame.post.sun_direction = self.sun_direction
        return self.uniforms

    def _draw_background(self, target: Surface) -> None:
        self._sky.draw(target, _BEHIND)
