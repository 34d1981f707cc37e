"""A concrete hall at night: spotlights and their beams, neon, a wet floor and a chrome knot."""

from math import cos, pi, sin

import microcosm64 as mc

LOW, HIGH = (-7, 0, -12), (7, 7, 9)


def mottled(low: float, high: float, soft: float, octaves: int, seed: int) -> mc.Texture:
    """Grey noise between two levels, which passes from one to the other over the width `soft`."""
    noise = (mc.fbm2(n % 128 / 14, n // 128 / 14, octaves, seed=seed) for n in range(128 * 128))
    levels = (round(255 * mc.lerp(low, high, mc.smoothstep(-soft, soft, x))) for x in noise)
    texels = bytes(part for level in levels for part in (level, level, level, 255))
    return mc.Texture((128, 128), "rgba8", texels, filter="mipmap", wrap="mirror")


STAINS, PUDDLES = mottled(0.6, 1, 0.7, 5, seed=1), mottled(0.12, 1, 0.15, 4, seed=5)
CONCRETE = mc.Material((0.42, 0.41, 0.4), roughness=0.85, color_map=STAINS, triplanar=True)
WET = mc.Material((0.3, 0.3, 0.3), roughness=0.3, color_map=STAINS, triplanar=True)
WET.roughness_map, WET.reflections, WET.ior = PUDDLES, mc.Mirror(), 1.8
CONCRETE.map_scale, WET.map_scale = 0.25, 0.1
CHROME = mc.Material((0.95, 0.95, 0.95), metallic=1, roughness=0.07)
BOX, KNOT = mc.GpuMesh(mc.mesh.box(1)), mc.GpuMesh(mc.mesh.torus_knot(1.25, 0.26, sides=32))


def block(center: tuple[float, ...], half: tuple[float, ...]) -> mc.Prop:
    return mc.Prop(BOX, CONCRETE, mc.Mat4.trs(center, scale=half))


ROOM = [mc.Prop(mc.GpuMesh(mc.mesh.plane(26)), WET), block((0, 7.3, 0), (8, 0.3, 13))]
ROOM += [block((0, 3.5, z), (8, 3.5, 0.3)) for z in (-12.3, 9.3)]
ROOM += [block((x, 3.5, 0), (0.3, 3.5, 13)) for x in (-7.3, 7.3)]
ROOM += [block((0, 0.2, 0), (0.9, 0.2, 0.9))]
NEON = [mc.TubeLight((-3, 4.6, -11.8), (3, 4.6, -11.8), (7, 0.5, 1.6), radius=0.04)]
for z in -9, -5, -1, 3, 7:
    ROOM += [block((x, 3.5, z), (0.35, 3.5, 0.35)) for x in (-5, 5)]
    ROOM += [block((0, 6.65, z), (7, 0.35, 0.25))]
    NEON += [
        mc.TubeLight((x, 0.7, z), (x, 3.3, z), (0.05, 0.3, 0.55), reach=9) for x in (-4.5, 4.5)
    ]

COLORS = (90, 10, 30), (95, 42, 8), (10, 48, 100), (48, 18, 105)
SPOTS = [
    mc.SpotLight((x, 6, z), color, target=(0, 2, 0), angle=0.3, shadow=True, radius=0.1)
    for (x, z), color in zip([(-3.5, 1), (3.5, 1), (2.5, -4), (-2.5, -4)], COLORS, strict=True)
]
world = mc.World(
    NEON + SPOTS,
    fog=mc.Fog(0.028, beams=True),
    probes=[mc.ReflectionProbe((0, 2.2, 0), LOW, HIGH, ROOM)],
    bounce=mc.IrradianceGrid(LOW, HIGH, ROOM, counts=(5, 3, 7)),
)


def draw(frame: mc.Frame) -> None:
    t = frame.time
    frame.look(mc.Camera((3.2 * sin(0.15 * t + 0.2), 2.1, 8.4), (0, 1.9, 0), fov_y=0.92))
    frame.post.occlusion, frame.post.exposure = 1.0, 1.4
    for n, spot in enumerate(SPOTS):
        spot.target = 0.5 * cos(0.6 * t + n * pi / 2), 2, 0.5 * sin(0.45 * t + n * pi / 2)
    spin = mc.Mat4.trs((0, 2.05, 0), mc.Quat.euler(0.15 * sin(0.4 * t), 0.3 * t - 0.5, 0))
    world.draw(frame, [*ROOM, mc.Prop(KNOT, CHROME, spin)])


show = mc.Show(draw, aspect=16 / 9)
