"""The kinds of light. Their fields may be changed in any frame."""

from collections.abc import Sequence
from math import atan, cos, pi, sqrt, tan
from typing import Annotated, Any, NamedTuple

from microcosm64 import checks
from microcosm64.errors import ArgumentError, brief
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3
from microcosm64.render.lighting.gobo import Gobo
from microcosm64.render.lighting.views import FAR, cube_faces, looking_along

_NEAREST_CASTER = 0.02
_GUARD_BAND = 1.25
"""A shadow map sees this much wider than it must, so that its filter stays inside it."""


def _is_size(name: str, value: Sequence[float]) -> None:
    checks.vector(name, value, 2)
    checks.positive(f"each side of {name}", min(value))


_Reach = Annotated[float | None, checks.Optional(checks.positive)]
_Point = Annotated[Sequence[float], checks.vector]


class Shape(NamedTuple):
    """Where a light is, as `mc_Light` in lights.glsl has it."""

    kind: str
    position: Sequence[float]
    radius: float
    axis: Sequence[float] = (0, 0, 0)
    up: Sequence[float] = (0, 0, 0)
    reach: float | None = None


class Light:
    color: Annotated[Sequence[float], checks.color]
    shadow: bool
    gobo: Any = None

    def _shape(self) -> Shape:
        raise NotImplementedError

    def _shadow_views(self, origin: Vec3, shape: Shape) -> list[Mat4]:
        """What is inside its radius casts no shadow, so a bulb may stand round it."""
        return cube_faces(origin, max(shape.radius, _NEAREST_CASTER), 2 * atan(_GUARD_BAND))

    def _offset(self, shape: Shape, x: float, y: float) -> Vec3:
        """From its centre to a point on it, for x and y from -1 to 1."""
        ring = sqrt(max(1 - y * y, 0))
        return Vec3(ring * cos(x * pi), y, ring * cos((x + 0.5) * pi)) * shape.radius


@checks.validated
class Sun(Light):
    """A light from far off. A white matte surface that faces it shows `color`.

    `direction` points towards it. `radius` is its disc's, in radians: a larger one gives softer
    shadows. Those end at `shadow_reach` from the camera, or else at its `far`. The nearer they end,
    the finer and the quicker they are.
    """

    direction: Annotated[Sequence[float], checks.direction]
    radius: Annotated[float, checks.Range(0, 0.5)]
    shadow_reach: _Reach
    gobo: Annotated[Gobo | None, checks.Optional(checks.Kind([Gobo]))]

    def __init__(
        self,
        direction: Sequence[float],
        color: Sequence[float],
        *,
        shadow: bool = True,
        radius: float = 0.01,
        shadow_reach: float | None = None,
        gobo: Gobo | None = None,
    ) -> None:
        self.direction, self.color, self.shadow, self.radius = direction, color, shadow, radius
        self.shadow_reach, self.gobo = shadow_reach, gobo

    def _shape(self) -> Shape:
        direction = Vec3(*self.direction).normalized()
        if isinstance(self.gobo, Gobo):
            right = Vec3(0, 1, -1e-6).cross(direction).normalized()
            return Shape("SUN", direction, self.radius, right / self.gobo.size)
        return Shape("SUN", direction, self.radius)


@checks.validated
class PointLight(Light):
    """A glowing ball. A white matte surface that faces it shows `color` / distance².

    A larger `radius` gives softer shadows and wider highlights. With a `reach`, the light fades to
    nothing at that distance, and costs no time beyond it.
    """

    position: _Point
    radius: Annotated[float, checks.Range(0, 1e4)]
    reach: _Reach

    def __init__(
        self,
        position: Sequence[float],
        color: Sequence[float],
        *,
        shadow: bool = False,
        radius: float = 0.05,
        reach: float | None = None,
    ) -> None:
        self.position, self.color, self.shadow = position, color, shadow
        self.radius, self.reach = radius, reach

    def _shape(self) -> Shape:
        return Shape("POINT", self.position, self.radius, reach=self.reach)


@checks.validated
class SpotLight(Light):
    """A `PointLight` that shines only in a cone towards `target`.

    `angle` is from the cone's axis to its edge, in radians. The light fades over the outer share
    `softness` of that angle.
    """

    position: _Point
    target: _Point
    angle: Annotated[float, checks.Range(0.001, 1.4)]
    softness: Annotated[float, checks.Range(0, 1)]
    radius: Annotated[float, checks.Range(0, 1e4)]
    reach: _Reach

    def __init__(
        self,
        position: Sequence[float],
        color: Sequence[float],
        *,
        target: Sequence[float] = (0.0, 0.0, 0.0),
        angle: float = 0.5,
        softness: float = 0.25,
        shadow: bool = False,
        radius: float = 0.05,
        reach: float | None = None,
    ) -> None:
        self.position, self.color, self.shadow = position, color, shadow
        self.target, self.angle, self.softness = target, angle, softness
        self.radius, self.reach = radius, reach

    def _shape(self) -> Shape:
        axis = _towards(self.position, self.target, "a SpotLight's target")
        outer, inner = cos(self.angle), cos(self.angle * (1 - self.softness))
        cone = outer, 1 / max(inner - outer, 1e-7), 0
        return Shape("SPOT", self.position, self.radius, axis, cone, self.reach)

    def _shadow_views(self, origin: Vec3, shape: Shape) -> list[Mat4]:
        fov, near = 2 * atan(tan(self.angle) * _GUARD_BAND), max(self.radius, _NEAREST_CASTER)
        return [Mat4.perspective(fov, 1, near, FAR) @ looking_along(origin, Vec3(*shape.axis))]


class AreaLight(Light):
    """Its shape's `axis` and `up` reach from its centre to its edges."""

    reach: _Reach
    visible: bool

    def _offset(self, shape: Shape, x: float, y: float) -> Vec3:
        return Vec3(*shape.axis) * x + Vec3(*shape.up) * y


@checks.validated
class RectLight(AreaLight):
    """A panel of `size` (width, height) that shines from the side that faces `target`.

    From far along its axis it gives what a `PointLight` of that `color` does, whatever its size.
    With `visible`, the panel itself is drawn.
    """

    position: _Point
    target: _Point
    size: Annotated[Sequence[float], _is_size]
    up: Annotated[Sequence[float], checks.direction]

    def __init__(
        self,
        position: Sequence[float],
        color: Sequence[float],
        *,
        target: Sequence[float] = (0.0, 0.0, 0.0),
        size: Sequence[float] = (1.0, 1.0),
        up: Sequence[float] = (0.0, 1.0, 0.0),
        shadow: bool = False,
        reach: float | None = None,
        visible: bool = True,
    ) -> None:
        """`up` is the way of its height. If it faces along `up`, its width lies along x."""
        self.position, self.color, self.shadow = position, color, shadow
        self.target, self.size, self.up = target, size, up
        self.reach, self.visible = reach, visible

    def _shape(self) -> Shape:
        ahead = _towards(self.position, self.target, "a RectLight's target")
        sides = (Vec3(*up).cross(ahead) for up in (self.up, (0, 0, 1), (0, 1, 0)))
        side = next(each for each in sides if each.length() > 1e-6).normalized()
        axis, up = side * (self.size[0] / 2), ahead.cross(side) * (self.size[1] / 2)
        return Shape("RECT", self.position, 0, axis, up, self.reach)


@checks.validated
class TubeLight(AreaLight):
    """A glowing tube from `start` to `end`, such as a neon light.

    From far off its side it gives what a `PointLight` of that `color` does. `reach` counts from its
    middle. With `visible`, the tube itself is drawn.
    """

    start: _Point
    end: _Point
    radius: Annotated[float, checks.Range(1e-4, 1e4)]

    def __init__(
        self,
        start: Sequence[float],
        end: Sequence[float],
        color: Sequence[float],
        *,
        radius: float = 0.02,
        shadow: bool = False,
        reach: float | None = None,
        visible: bool = True,
    ) -> None:
        self.start, self.end, self.color, self.radius = start, end, color, radius
        self.shadow, self.reach, self.visible = shadow, reach, visible

    def _shape(self) -> Shape:
        if __debug__:
            _towards(self.start, self.end, "a TubeLight's end")
        axis = (Vec3(*self.end) - self.start) / 2
        return Shape("TUBE", axis + self.start, self.radius, axis, reach=self.reach)


def _towards(start: Sequence[float], end: Sequence[float], name: str) -> Vec3:
    way = (Vec3(*end) - start).normalized()
    if __debug__ and not any(way):
        raise ArgumentError(f"{name} must be away from {brief(start)}, where the light is")
    return way
