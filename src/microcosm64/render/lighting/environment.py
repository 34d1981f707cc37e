"""What surrounds a world, and lights it from every side."""

from collections.abc import Mapping, Sequence
from math import exp, pi, sqrt
from pathlib import Path
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.gl.program import Program
from microcosm64.gl.target import Target
from microcosm64.gl.texture import Texture
from microcosm64.math.vectors import Vec3
from microcosm64.packing import baked_data
from microcosm64.paths import StrPath, beside, caller_file
from microcosm64.render.lighting.lights import Sun
from microcosm64.render.lighting.radiance_atlas import RadianceAtlas


@checks.validated
class Environment:
    """Surroundings from a GLSL file that defines `vec3 environment(vec3 ray)`.

    That gives the linear light from the unit direction `ray`. `uniforms` go to it. `rotation` turns
    it about +y, in radians. The fields may be changed in any frame, and it is then filtered again.
    """

    intensity: Annotated[float, checks.Range(0, 1e6)]
    rotation: Annotated[float, checks.Range(-1e9, 1e9)]
    uniforms: dict[str, Any]

    def __init__(
        self,
        shader: StrPath,
        *,
        intensity: float = 1.0,
        rotation: float = 0.0,
        uniforms: Mapping[str, Any] | None = None,
    ) -> None:
        self._set_up(beside(caller_file(), shader), 256, intensity, rotation)
        self.uniforms = dict(uniforms or {})

    def _set_up(self, shader: StrPath, face_px: int, intensity: float, rotation: float) -> None:
        self._shader, self.intensity, self.rotation = shader, intensity, rotation
        self.uniforms = {}
        self._capture = Program([shader, "environment.frag"])
        self._atlas = RadianceAtlas(1, face_px)
        self._filtered_for: list[object] = []  # a list, which a copy of this object shares

    def _own_uniforms(self) -> dict[str, Any]:
        return self.uniforms

    def _prepare(self) -> dict[str, Any]:
        """Filter it if it has changed, and give the uniforms of ambient.glsl."""
        program, own = self._capture, self._own_uniforms()
        # The values are read back, since a track may set some of them.
        program._use(own)
        values = [uniform.get() for uniform in program._uniforms.by_key.values()]
        self._atlas._build()
        state = [program._handle, self._atlas._life, values]
        if state != self._filtered_for:
            self._atlas.capture(0, (0, 0, 0), 1, lambda face: program.draw(face, **own))
            self._filtered_for[:] = state
        return {
            "mc_environment_map": self._atlas,
            "mc_environment_color": (self.intensity,) * 3,
            "mc_environment_rotation": self.rotation,
        }


@checks.validated
class Panorama(Environment):
    """Surroundings from an equirectangular picture of linear light, `.hdr` or `.exr`.

    Its middle lies towards -z. With a `width` it is shrunk to that many pixels as it is read, which
    is how it fits in a packed file: each pixel takes four bytes before compression.
    """

    def __init__(
        self,
        path: StrPath,
        *,
        intensity: float = 1.0,
        rotation: float = 0.0,
        width: int | None = None,
    ) -> None:
        caller = caller_file()
        size, texels = baked_data((path, width), lambda: _read(beside(caller, path), width))
        self._rgbe = Texture(size, "rgba8", texels, filter="nearest")
        self._light = Target(size, "rgba16f", filter="mipmap", wrap="repeat")
        self._decode, self._decoded_in = Program("rgbe.frag"), object()
        self._set_up(_own_file("panorama.glsl"), 256, intensity, rotation)

    def _own_uniforms(self) -> dict[str, Any]:
        self._light._build()
        if self._decoded_in is not self._light._life:
            self._decode.draw(self._light, rgbe=self._rgbe)
            self._light.color.update_mipmaps()
            self._decoded_in = self._light._life
        return {"mc_panorama": self._light}


def _own_file(name: str) -> StrPath:
    """The world's background is built from it too, in another folder."""
    return beside(caller_file(), name)


def _read(file: Path, width: int | None) -> tuple[tuple[int, int], bytes]:
    from microcosm64.formats.panoramas import read_panorama

    return read_panorama(file, width)


# The Earth's air, in kilometres, after Hillaire's "A Scalable and Production Ready Sky and
# Atmosphere Rendering Technique" (2020).
_PLANET_KM, _AIR_HEIGHT_KM, _HAZE_HEIGHT_KM = 6360, 8, 1.2
_RAYLEIGH = Vec3(5.8e-3, 13.5e-3, 33.1e-3)
_OZONE, _OZONE_HEIGHT_KM = Vec3(0.65e-3, 1.881e-3, 0.085e-3) * 15, 25
_THICKEST_HAZE = 0.12


@checks.validated
class Sky(Environment):
    """A clear sky, from the scattering of sunlight in the Earth's air.

    `sun` is its `Sun`: list that among the world's lights, and change `sky.sun.direction` to move
    it. The sky sets its colour, which is `intensity` above the air, and redder as it sets. `haze`
    is from 0 to 1, and `ground_color` is the albedo of the land below the horizon.
    """

    sun: Annotated[Sun, checks.Kind([Sun])]
    haze: Annotated[float, checks.Range(0, 1)]
    ground_color: Annotated[Sequence[float], checks.color]

    def __init__(
        self,
        sun_direction: Sequence[float] = (-0.6, 0.55, 0.45),
        *,
        haze: float = 0.1,
        intensity: float = 2.0,
        ground_color: Sequence[float] = (0.2, 0.18, 0.15),
    ) -> None:
        self.sun, self.haze, self.ground_color = Sun(sun_direction, (0, 0, 0)), haze, ground_color
        self._set_up(_own_file("atmosphere.glsl"), 128, intensity, 0.0)
        self._own_uniforms()

    def _own_uniforms(self) -> dict[str, Any]:
        direction, mie = Vec3(*self.sun.direction).normalized(), self.haze * _THICKEST_HAZE
        depths = _RAYLEIGH * _air_mass(direction.y, _AIR_HEIGHT_KM)
        depths += _OZONE / sqrt(direction.y**2 + 2 * _OZONE_HEIGHT_KM / _PLANET_KM)
        depths += mie * _air_mass(direction.y, _HAZE_HEIGHT_KM)
        above_horizon = min(max(direction.y / max(self.sun.radius, 1e-3) / 2 + 0.5, 0), 1)
        sunlight = Vec3(*(exp(-depth) * above_horizon for depth in depths))
        self.sun.color = sunlight * self.intensity
        return {
            "mc_sky_sun": (*direction, self.sun.radius),
            "mc_sky_sunlight": sunlight,
            "mc_sky_ground": self.ground_color,
            "mc_sky_scattering": (*_RAYLEIGH, mie),
            "mc_sky_ozone": (*_OZONE, _OZONE_HEIGHT_KM),
            "mc_sky_sizes": (_AIR_HEIGHT_KM, _HAZE_HEIGHT_KM, _PLANET_KM),
        }


def _air_mass(up: float, height_km: float) -> float:
    """Kilometres of sea-level air on the way to space: see `mc_air_mass` in atmosphere.glsl."""
    level = sqrt(pi / 2 * _PLANET_KM / height_km)
    return height_km * level / ((level - 1) * max(up, 0) + 1)
