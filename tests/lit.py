"""Scenes for the lighting's tests, and the linear light that they give."""

from contextlib import contextmanager

import numpy as np

import microcosm64 as mc
from microcosm64.show.frame import FrameInfo
from microcosm64.show.loaded_show import LoadedShow

SIDE = 64
HALF_WIDTH = 4
"""Of what `DOWN` sees of the floor."""
DOWN = mc.Camera((0, 20, 0), up=(0, 0, -1), fov_y=2 * np.arctan(HALF_WIDTH / 20), far=60)
WHITE = 1, 1, 1


def matte(color=WHITE, **options):
    """Lambert's, with no highlight."""
    return mc.Material(color, roughness=1, ior=1, **options)


def floor(material=None, y=0, size=100):
    mesh = mc.GpuMesh(mc.mesh.plane(size))
    return mc.Prop(mesh, material or matte(), mc.Mat4.translation((0, y, 0)))


def block(center, half, material=None):
    return mc.Prop(mc.GpuMesh(mc.mesh.box(half)), material or matte(), mc.Mat4.translation(center))


def floor_points(side=SIDE):
    """Where each of `DOWN`'s pixels lies, in rows from the bottom."""
    steps = ((np.arange(side) + 0.5) / side * 2 - 1) * HALF_WIDTH
    x, z = np.meshgrid(steps, -steps)
    return np.dstack([x, 0 * x, z])


def at(light, x, z):
    """The pixel in which `DOWN` sees that point of the floor."""
    side = len(light)
    return light[int((1 - z / HALF_WIDTH) / 2 * side), int((1 + x / HALF_WIDTH) / 2 * side)]


@contextmanager
def stage(side=SIDE):
    """Gives `light(world, props, camera)`: the scene's own target, in rows from the bottom."""
    given, seen = {}, []

    def draw(frame):
        frame.look(given["camera"], clear=given["clear"], taa=False)
        given["world"].draw(frame, given["props"])
        seen[:] = [np.reshape(getattr(frame.target, given["texture"]).read(), (side, side, 4))]
        frame._viewport.renderer = frame._post = None  # the post stack has tests of its own

    def light(world, props, camera=DOWN, texture="color", clear=(0, 0, 0), **info):
        given.update(world=world, props=props, camera=camera, texture=texture, clear=clear)
        loaded.draw(window.output, FrameInfo(**{"time": 0} | info))
        return seen[0]

    with (
        mc.HeadlessWindow((side, side)) as window,
        LoadedShow(mc.Show(draw)) as loaded,
        loaded._resources.collecting(),
    ):
        yield light
