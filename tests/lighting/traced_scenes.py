"""Six scenes, in the engine's own terms. path_tracer.py gives the same ones to Mitsuba."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import pi
from typing import NamedTuple

import numpy as np

import microcosm64 as mc


class Solid(NamedTuple):
    """A "ball" or a "box" that reaches `half` from its centre, turned about +y."""

    shape: str
    center: Sequence[float]
    half: float | Sequence[float]
    material: mc.Material
    turn: float = 0.0

    @property
    def model(self):
        return mc.Mat4.trs(self.center, mc.Quat.euler(0, self.turn, 0), self.half)


@dataclass(frozen=True)
class Scene:
    camera: mc.Camera
    solids: Sequence[Solid]
    lights: Sequence = ()
    panorama: Callable[[], np.ndarray] | None = None
    fog: mc.Fog | None = None
    room: tuple[Sequence[float], Sequence[float]] | None = None
    """The corners of an irradiance grid. With none, lamps give direct light alone in both."""


def matte(*color):
    return mc.Material(color, ior=1)


GREY, CLAY, BLUE = matte(0.6, 0.6, 0.6), matte(0.7, 0.3, 0.15), matte(0.15, 0.3, 0.6)
FLOOR = Solid("box", (0, -0.1, 0), (9, 0.1, 9), GREY)
WALL = Solid("box", (0, 4, -2.6), (9, 4, 0.1), GREY)
STILL_LIFE = (
    Solid("ball", (-1.1, 0.6, 0.3), 0.6, CLAY),
    Solid("box", (1.1, 0.5, -0.3), 0.5, BLUE, 0.5),
    Solid("box", (0.1, 0.9, 1.1), (0.06, 0.9, 0.06), GREY),
)
FROM_ABOVE = mc.Camera((0, 3.6, 4.2), (0, 0.4, -0.2), fov_y=0.6)


def point_light():
    """A ball of light, whose shadows start sharp and spread over two faces of its cube map."""
    lamp = mc.PointLight((-2.6, 2.2, 2.2), (10, 9.4, 8.6), shadow=True, radius=0.2)
    return Scene(FROM_ABOVE, (FLOOR, WALL, *STILL_LIFE), [lamp])


def spot():
    """Mitsuba's spot is a point, and its edge fades evenly with the angle, where ours eases."""
    cone = {"target": (0, 0, 0), "angle": 0.5, "softness": 0.2}
    lamp = mc.SpotLight((2.4, 3.6, 3), (14, 12, 9), **cone, shadow=True, radius=0)
    return Scene(FROM_ABOVE, (FLOOR, WALL, *STILL_LIFE), [lamp])


def area_light():
    """Two panels over a floor in three strips, each rougher than the one to its left.

    In a white furnace Mitsuba's plastic loses 8% at a roughness of 0.3, and 26% at 0.5.
    """
    strips = [
        Solid("box", (x, -0.1, 0), (half, 0.1, 9), mc.Material((0.3, 0.3, 0.3), roughness=rough))
        for x, half, rough in ((-4.6, 4, 0.1), (0, 0.6, 0.2), (4.6, 4, 0.3))
    ]
    panels = [
        mc.RectLight((0, 0.9, -2), (3.2, 2.4, 1.4), target=(0, 0.9, 0), size=(4.4, 1)),
        mc.RectLight((-2.6, 1.6, 1), (0.5, 1, 2), target=(0, 0, 1), size=(1.5, 1)),
    ]
    return Scene(mc.Camera((0, 1.7, 4.2), (0, 0, 0), fov_y=0.7), strips, panels)


def courtyard():
    """A sky with a small bright sun, over a chequered ground, with a red and a green window."""
    down, around = np.mgrid[0.5:256, 0.5:512] * pi / 256
    ray = np.dstack([-np.sin(down) * np.sin(around), np.cos(down), np.sin(down) * np.cos(around)])
    up = ray[..., 1:2]
    sky = np.array([0.5, 0.5, 0.5]) + np.sqrt(abs(up)) * [-0.42, -0.3, 0]
    chequer = (down // (pi / 8) + around // (pi / 8))[..., None] % 2
    light = np.where(up > 0, sky, np.array([0.2, 0.14, 0.08]) * (0.4 + chequer))
    light[ray @ mc.Vec3(-0.5, 0.6, 0.6).normalized() > np.cos(0.08)] = 60, 52, 40
    light[84:120, 400:440], light[96:124, 110:160] = (4, 0.5, 0.3), (0.3, 2.5, 0.8)
    return light


def metals():
    """Roughnesses from 0.1 to 0.5, past which Mitsuba's metals lose energy.

    Each ball is twice as large and as far off as the last. So they look like a row, but hardly
    mirror each other, which is a probe's work and not the panorama's.
    """
    eye, balls = mc.Vec3(0, 2, 14), []
    for n in range(5):
        gold = mc.Material((0.95, 0.8, 0.55), metallic=1, roughness=0.1 * (n + 1))
        size = 2.0 ** (n - 2)
        balls.append(Solid("ball", eye + (mc.Vec3(2.2 * (n - 2), 0, 0) - eye) * size, size, gold))
    return Scene(mc.Camera(eye, fov_y=0.168), balls, panorama=courtyard)


def cornell_box():
    white, red, green = matte(0.73, 0.71, 0.68), matte(0.63, 0.06, 0.05), matte(0.14, 0.45, 0.09)
    solids = (
        *(Solid("box", (0, y, 0), (1.1, 0.05, 1), white) for y in (-0.05, 2.05)),
        Solid("box", (0, 1, -1.05), (1.1, 1.1, 0.05), white),
        Solid("box", (-1.05, 1, 0), (0.05, 1, 1), red),
        Solid("box", (1.05, 1, 0), (0.05, 1, 1), green),
        Solid("box", (-0.33, 0.6, -0.28), (0.3, 0.6, 0.3), white, 0.32),
        Solid("box", (0.33, 0.3, 0.37), 0.3, white, -0.3),
    )
    panel = mc.RectLight((0, 1.98, 0), (0.9, 0.8, 0.6), size=(0.5, 0.4), shadow=True)
    camera = mc.Camera((0, 1, 3.7), (0, 1, 0), fov_y=0.68)
    return Scene(camera, solids, [panel], room=((-1, 0, -1), (1, 2, 1)))


def beam():
    """A wide beam, cut into shafts by three bars and a ball."""
    bars = [Solid("box", (x, 3.1, 0), (0.08, 0.04, 1), CLAY) for x in (-2.6, -2.1, -1.6)]
    ball = Solid("ball", (0.6, 1.2, 0), 0.45, BLUE)
    lamp = mc.SpotLight(
        (-3.4, 4.2, 0), (52, 46, 36), target=(0, 1, 0), angle=0.6, shadow=True, radius=0
    )
    camera = mc.Camera((0, 1.8, 6), (0, 1.6, 0), fov_y=0.65)
    return Scene(camera, (FLOOR, WALL, *bars, ball), [lamp], fog=mc.Fog(0.12, beams=True))


def with_lights(scene, **fields):
    for light in scene.lights:
        for name, value in fields.items():
            setattr(light, name, value)
    return scene


def with_roughness(scene, roughness):
    for solid in scene.solids:
        solid.material.roughness = roughness
    return scene


class Case(NamedTuple):
    make: Callable[[], Scene]
    size: tuple[int, int]
    most_flip: float
    spoil: Callable[[Scene], Scene]
    """Leaves out what the scene is there to test, after which it must miss its target."""


WIDE = 192, 128
CASES = {
    "A point light": Case(point_light, WIDE, 0.08, lambda s: with_lights(s, shadow=False)),
    "A spot": Case(spot, WIDE, 0.08, lambda s: with_lights(s, shadow=False)),
    "Area lights": Case(area_light, WIDE, 0.08, lambda s: with_roughness(s, 1)),
    "Metals": Case(metals, (384, 80), 0.08, lambda s: with_roughness(s, 0)),
    "A Cornell box": Case(cornell_box, (128, 128), 0.15, lambda s: replace(s, room=None)),
    "A beam": Case(beam, WIDE, 0.15, lambda s: with_lights(s, shadow=False)),
}
