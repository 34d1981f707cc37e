"""The air or the water that fills a world."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from microcosm64 import checks
from microcosm64.math.vectors import Vec3


@checks.validated
class ScreenBeams:
    """For a `Fog`'s `beams`: they are marched once, at `scale` percent of the frame's size.

    That is many times quicker than marching them for each surface. Their edges are a little soft,
    and mirrors and probes do not show them. `gain` multiplies their light.
    """

    scale: Annotated[float, checks.Range(10, 100)]
    gain: Annotated[float, checks.Range(0, 1e4)]

    def __init__(self, scale: float = 33, gain: float = 1.0) -> None:
        self.scale, self.gain = scale, gain


@checks.validated
@dataclass
class Fog:
    """Fog, haze or water. The fields may be changed in any frame."""

    density: Annotated[float, checks.Range(0, 1e6)] = 0.02
    """Per unit of length. Over 1 / `density`, about two thirds of a thing's light is lost."""
    _: KW_ONLY
    color: Annotated[Sequence[float], checks.color] = (1.0, 1.0, 1.0)
    """The share of that light which is scattered. The rest is absorbed."""
    absorption: Annotated[Sequence[float], checks.color] = (0.0, 0.0, 0.0)
    """More light that is lost, per unit of length. Clear water's is about (0.35, 0.06, 0.02)."""
    height: Annotated[float | None, checks.Range(-1e6, 1e6)] = None
    """The y up to which it is at full density. With None it fills all space."""
    falloff: Annotated[float, checks.Range(0, 1e6)] = 0.0
    """The rise above `height` over which it thins to about a third. 0 is a surface, as of water."""
    anisotropy: Annotated[float, checks.Range(-0.95, 0.95)] = 0.4
    """How much it scatters forwards, and so glows round a light. At 0 it scatters all ways."""
    beams: bool | ScreenBeams = False
    """Whether the lights shine in it, with their shadows. The environment always does."""

    def _uniforms(self) -> dict[str, Any]:
        return {
            "mc_fog_scattering": Vec3(*self.color) * self.density,
            "mc_fog_extinction": Vec3(*self.absorption) + self.density,
            "mc_fog_has_top": self.height is not None,
            "mc_fog_height": self.height or 0,
            "mc_fog_falloff": max(self.falloff, 1e-4),
            "mc_fog_anisotropy": self.anisotropy,
            "mc_fog_has_beams": self._has_own_beams(),
        }

    def _has_own_beams(self) -> bool:
        """Whether each surface marches them."""
        if isinstance(self.beams, ScreenBeams):
            return False
        return self.beams
