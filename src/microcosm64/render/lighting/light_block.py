"""A frame's lights as one uniform block, with an index of which of them reach where."""

from array import array
from collections.abc import Sequence
from itertools import accumulate
from math import floor, isfinite
from operator import xor
from typing import Any

from microcosm64 import checks
from microcosm64.errors import ArgumentError
from microcosm64.gl.blocks import UniformBlock
from microcosm64.render.lighting.lights import Light, Shape

MAX_LIGHTS, MAX_SHADOWS = 64, 8
KINDS = "SUN", "POINT", "SPOT", "RECT", "TUBE"
"""In the order of their numbers in lights.glsl."""
_SLABS = 64

_FIELDS = (
    "vec4 mc_lights[320];"  # five to a light
    "mat4 mc_shadow_views[48];"  # at most six to a light
    "uvec2 mc_slabs[192];"
)


def are_lights(name: str, lights: Sequence[Light]) -> None:
    checks.kind(name, lights, Sequence)
    for light in lights:
        checks.kind(f"each of {name}", light, Light)
    if len(lights) > MAX_LIGHTS:
        raise ArgumentError(f"{name} may hold {MAX_LIGHTS} lights, not {len(lights)}")
    if (shadows := sum(bool(light.shadow) for light in lights)) > MAX_SHADOWS:
        raise ArgumentError(f"{name} may hold {MAX_SHADOWS} lights with shadows, not {shadows}")


def features_of(lights: Sequence[Light]) -> set[str]:
    """The parts of the shader that these lights need."""
    features = set()
    for light in lights:
        shape = light._shape()
        features |= {"MC_LIGHTS", "MC_" + shape.kind}
        if shape.reach:
            features.add("MC_REACH")
        if light.shadow:
            features.add("MC_SHADOWS")
    return features


class LightBlock(UniformBlock):
    def __init__(self) -> None:
        super().__init__("mc_Lights", _FIELDS)

    def fill(
        self, lights: Sequence[Light], shadows: dict[int, tuple[float, ...]]
    ) -> dict[str, Any]:
        """`shadows` has what the atlas says of each light that has one. Gives the uniforms."""
        shapes, numbers = [light._shape() for light in lights], array("f")
        for index, (kind, position, radius, axis, up, reach) in enumerate(shapes):
            numbers.extend((*position, KINDS.index(kind)))
            numbers.extend((*lights[index].color, reach**-2 if reach else 0))
            numbers.extend((*axis, radius, *up))
            numbers.extend(shadows.get(index, (-1, 0, 0, 0, 0)))
            if __debug__ and not isfinite(sum(numbers[-20:])):
                kind = type(lights[index]).__name__
                raise ArgumentError(f"light {index}, a {kind}, has a NaN or an infinite number")
        self["mc_lights"] = numbers
        return {"mc_light_count": len(lights), **self._index(shapes)}

    def _index(self, shapes: list[Shape]) -> dict[str, Any]:
        """Cuts space into slabs along each axis, each with a bit for every light that reaches it.

        A point's lights are those in all three of its slabs. That holds for any camera, so mirrors
        and probes share it. The outermost slabs go on for ever.
        """
        bounded = [shape for shape in shapes if shape.reach] or shapes
        margin = min(shape.reach or 1 for shape in bounded)
        starts, scales, slabs = [], [], array("Q")
        for axis in range(3):
            places = [shape.position[axis] for shape in bounded]
            start = min(places) - margin
            scale = _SLABS / (max(places) + margin - start)
            flips = [0] * (_SLABS + 1)  # a light's bit comes on at one slab, and off at another
            for index, shape in enumerate(shapes):
                for side in 0, 1:
                    edge = shape.position[axis] + (shape.reach or 1e30) * (2 * side - 1)
                    slab = min(max(floor((edge - start) * scale), 0), _SLABS - 1)
                    flips[slab + side] ^= 1 << index
            slabs.extend(accumulate(flips[:_SLABS], xor))
            starts.append(start)
            scales.append(scale)
        self["mc_slabs"] = array("I", slabs.tobytes())
        return {"mc_slab_start": starts, "mc_slab_scale": scales}
