"""A meadow at sundown: grass, ferns and poppies in the wind, each from one GLSL file."""

from math import cos, sin

import microcosm64 as mc

GRASS = mc.ProceduralMesh("grass.glsl", grid=(1, 6), count=60_000, variants=64)
FERNS = mc.ProceduralMesh("fern.glsl", grid=(4, 13), count=900)
POPPIES = mc.ProceduralMesh("poppy.glsl", grid=(20, 10), count=4000, variants=32)
GROUND = mc.ProceduralMesh("ground.glsl", grid=(96, 96), cell_px=0)

LEAF = mc.Material((1, 1, 1), roughness=0.7, ior=1.2, translucency=0.6, two_sided=True)
FROND = mc.Material((1, 1, 1), ior=1.1, translucency=0.6, two_sided=True, cutout=0.5)
EARTH = mc.Material((0.06, 0.08, 0.02), roughness=1, ior=1)
PROPS = [mc.Prop(POPPIES, LEAF), mc.Prop(FERNS, FROND), mc.Prop(GRASS, LEAF)]
PROPS += [mc.Prop(GROUND, EARTH, casts_shadow=False)]

sky = mc.Sky((-0.3, 0.085, -1), haze=0.025, intensity=4.5)
world = mc.World([sky.sun], sky, mc.Fog(0.004, height=1, falloff=4, anisotropy=0.7, beams=True))


def draw(frame: mc.Frame) -> None:
    t = frame.time
    eye = 0.5 * sin(0.2 * t), 0.9 + 0.05 * cos(0.3 * t), 0
    frame.look(mc.Camera(eye, (0, 0.3, -6), fov_y=0.6, far=160))
    frame.post.occlusion, frame.post.depth_of_field, frame.post.focus = 0.8, 3.0, 2.4
    world.draw(frame, PROPS)


show = mc.Show(draw, aspect=16 / 9)
