"""Particles: sparks on each kick, embers off a ring, lit smoke, and tumbling chips."""

from math import cos, pi, sin

import microcosm64 as mc

song = mc.Song(
    mc.Score(bpm=108, sections={"all": 8}),
    {"kick": mc.Part(mc.instruments.KICK, {"all": "X.x.X.xx"})},
)
RING = mc.mesh.torus(1.1, 0.07)
HEAT = [(30, 18, 7), (14, 4, 0.6), (5, 0.7, 0.06), (1, 0.05, 0)]
GLOW = mc.Material((1, 1, 1), unlit=True, blend="add")
SMOKE = mc.Material((0.5, 0.5, 0.55), roughness=1, ior=1, translucency=0.5, blend="alpha")
STEEL = mc.Material((0.6, 0.6, 0.65), metallic=1, roughness=0.35)
FLOOR = mc.Material((0.05, 0.05, 0.06), roughness=0.06, reflections=mc.Mirror(scale=50))

sparks = mc.Particles(
    450, bursts="kick", burst_s=0.1, life=(0.4, 1.3), spread=0.8, speed=(2, 8),
    gravity=(0, -6, 0), drag=1.2, size=0.006, color=HEAT, streak_s=0.03,
)  # fmt: skip
embers = mc.Particles(
    6000, RING, life=(1, 3), speed=0.05, gravity=(0, 1.6, 0), drag=1.5, curl=0.45, curl_size=2.5,
    size=0.004, color=HEAT[1:],
)  # fmt: skip
smoke = mc.Particles(
    40, radius=0.3, life=5, spread=1.4, speed=(0.4, 0.9), gravity=(0, 0.1, 0), drag=0.3,
    size=(0.4, 1.3), alpha=(0, 0.25, 0.12, 0), soft=0.5,
)  # fmt: skip
chips = mc.Particles(
    14, mesh=mc.GpuMesh(mc.mesh.box((1, 0.15, 0.6))), bursts="kick", life=1.6, speed=(3, 5),
    spread=0.7, gravity=(0, -6, 0), size=0.06, spin=12,
)  # fmt: skip
PROPS = [
    mc.Prop(mc.GpuMesh(mc.mesh.plane(80)), FLOOR),
    mc.Prop(mc.GpuMesh(RING), STEEL, mc.Mat4.translation((0, 0.07, 0))),
    mc.Prop(smoke, SMOKE, casts_shadow=False),
    mc.Prop(embers, GLOW),
    mc.Prop(sparks, GLOW),
    mc.Prop(chips, STEEL),
]
fire = mc.PointLight((0, 0.15, 0), (1, 1, 1))
moon = mc.Sun((-1, 1.2, 0.3), (0.1, 0.18, 0.35))
world = mc.World([fire, moon], environment=(0.004, 0.007, 0.016), fog=mc.Fog(0.03))


def draw(frame: mc.Frame) -> None:
    angle = 2 * pi * frame.phase
    frame.look(mc.Camera((6 * sin(angle), 1.3, 6 * cos(angle)), (0, 0.9, 0), fov_y=0.65))
    fire.color = mc.Vec3(1, 0.35, 0.08) * (0.5 + 2 * frame.pulse("kick"))
    world.draw(frame, PROPS)


show = mc.Show(draw, music=song, aspect=16 / 9)
