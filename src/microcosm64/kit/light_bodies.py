"""The panels and tubes that area lights show of themselves."""

from array import array
from collections.abc import Sequence
from math import pi

from microcosm64.gl.gpu_mesh import GpuMesh
from microcosm64.gl.target import Surface
from microcosm64.kit.batches import Batch
from microcosm64.kit.material import Material, Prop
from microcosm64.kit.prop_drawer import PropDrawer
from microcosm64.math.matrix import Mat4
from microcosm64.math.vectors import Vec3
from microcosm64.mesh.primitives import cylinder, plane
from microcosm64.render.lighting.lights import AreaLight
from microcosm64.render.lighting.views import looking_along


def draw_light_bodies(drawer: PropDrawer, scene: Surface, lights: Sequence[AreaLight]) -> None:
    """Only the camera sees them. A reflection has their light already, as a highlight."""
    instances: dict[str, array[float]] = {}
    for light in lights:
        kind, position, radius, axis, up, _ = light._shape()
        x, z = Vec3(*up), Vec3(*axis)
        y, area = z.cross(x).normalized(), 4 * x.length() * z.length()
        if kind == "TUBE":
            x, y = Vec3(*looking_along((0, 0, 0), z)[:12:4]) * radius, z
            z, area = x.cross(y.normalized()), 4 * radius * y.length()
        radiance = Vec3(*light.color) * (pi / area)
        numbers = *x, 0, *y, 0, *z, 0, *position, 1, *radiance, 0
        instances.setdefault(kind, array("f")).extend(numbers if light.visible else ())
    for kind, floats in instances.items():
        mesh = drawer.kept(kind, _tube if kind == "TUBE" else _panel)
        mesh.set_instances(floats)
        drawer.draw(scene, Batch(Prop(mesh, Material((1, 1, 1), unlit=True)), Mat4()))


def _tube() -> GpuMesh:
    return GpuMesh(cylinder(1, 2, 12))


def _panel() -> GpuMesh:
    return GpuMesh(plane(2))
