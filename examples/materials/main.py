"""Ten materials on one shape."""

from math import cos, sin, tau

import microcosm64 as mc

SIDE = 64
UV = [(n % SIDE / SIDE * tau, n // SIDE / SIDE * tau) for n in range(SIDE * SIDE)]
DENTS = [byte for u, v in UV for byte in (128 + 50 * sin(u), 128 + 50 * sin(v), 240, 255)]
HOLES = [byte for u, v in UV for byte in (255, 255, 255, 127.5 + 63 * (cos(u) + cos(v)))]
dents, holes = (
    mc.Texture((SIDE, SIDE), "rgba8", bytes(map(int, texels)), filter="mipmap", wrap="repeat")
    for texels in (DENTS, HOLES)
)

LAVA = mc.Material((0.03, 0.03, 0.03), roughness=0.6, surface="lava.glsl")
MATERIALS = [
    mc.Material((0.5, 0.01, 0.02), roughness=0.45, metallic=0.7, clearcoat=1),
    mc.Material((0.95, 0.6, 0.4), metallic=1, roughness=0.2, normal_map=dents, triplanar=True),
    mc.Material((0.45, 0.45, 0.45), metallic=1, roughness=0.2, thin_film=330),
    mc.Material((0.2, 0.5, 0.3), roughness=0.25, subsurface=(0.08, 0.4, 0.15)),
    LAVA,
    mc.Material((1, 1, 1), roughness=0.02, transmission=1, thickness=1, absorption=(1.2, 0.3, 0.1)),
    mc.Material((1, 0.75, 0.4), roughness=0.4, transmission=1, thickness=0.5),
    mc.Material((0.9, 0.85, 0.7), color_map=holes, cutout=0.3, two_sided=True, translucency=0.4),
    mc.Material((0.5, 0.15, 0.9), roughness=0.15, blend="alpha", alpha=0.5, two_sided=True),
    mc.Material((1.6, 0.9, 0.2), unlit=True),
]
MATERIALS[1].map_scale, MATERIALS[7].map_scale = 6, 12
BALL = mc.GpuMesh(mc.mesh.uv_sphere(0.5, 64, 32))
squares = bytes([150] * 4 + [255] * 8 + [150] * 4)
checks = mc.Texture((2, 2), "rgba8", squares, filter="nearest", wrap="repeat")
FLOOR = mc.Material((0.16, 0.15, 0.15), color_map=checks, triplanar=True, map_scale=1.2)
GROUND = mc.Prop(mc.GpuMesh(mc.mesh.plane(40)), FLOOR)

sky = mc.Sky((-0.75, 0.5, -0.15), intensity=2.4)
world = mc.World([sky.sun], sky)


def draw(frame: mc.Frame) -> None:
    t = frame.time
    frame.look(mc.Camera((sin(0.3 * t) - 0.6, 4.6, 9.6), (0, 0.3, 0), fov_y=0.4, far=100))
    frame.post.occlusion = 1.0
    LAVA.uniforms["heat"] = 1 + 0.4 * sin(2 * t)
    turn = mc.Quat.euler(0, 0.3 * t, 0)
    places = ((n % 5 * 1.25 - 2.5, 0.5, n // 5 * 2.8 - 1.7) for n in range(10))
    balls = (mc.Prop(BALL, m, mc.Mat4.trs(p, turn)) for m, p in zip(MATERIALS, places, strict=True))
    world.draw(frame, [GROUND, *balls])


show = mc.Show(draw, aspect=16 / 9)
